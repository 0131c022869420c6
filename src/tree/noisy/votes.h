/* Majority votes on distances that may have continuous noise as well as gross errors.
 *
 * Two answers agree if they differ by no more than repeats usually do. That is learned from the
 * repeats themselves, so every answer is kept and the votes are counted anew as it changes. If the
 * black box repeats itself exactly, any difference is an error; if it never does, only a far one.
 */
#pragma once

#include "tree/noisy/cache.h"

typedef struct {
    uint32_t a, b;
    uint32_t attempts, size; /* "cannot tell" is an attempt without an answer */
    float answers[INQ_MOST_VOTES];
    float winner;      /* the earliest answer that most agree with */
    uint32_t agreeing; /* with it, itself included */
    uint32_t wrong;    /* the others, if they are a minority */
} inq_distance_vote;

typedef struct {
    inq_distance_cache *cache;
    double typical; /* a distance; short ones have noise in proportion to this too */

    inq_table pairs;
    INQ_ARRAY(inq_distance_vote) by_pair;
    double spread;  /* the usual difference between repeats, as a share */
    uint64_t wrong; /* answers that a majority has outvoted */
} inq_distance_votes;

/* The lead that makes it unlikely, given the errors seen so far, that any vote is wrong. */
uint32_t inq_votes_safe_lead(const inq_distance_votes *votes);

/* Whether the pair's vote has been won by this lead, or given up. */
bool inq_votes_are_decided(const inq_distance_votes *votes, uint32_t a, uint32_t b, uint32_t lead);

/* Repeats these distinct known pairs until each is decided or the allowance is spent, and corrects
 * the cache. The first pairs are served first, and those without an answer are passed over. */
INQ_MUST_CHECK inq_status inq_votes_take(inq_distance_votes *votes, const inq_ranked_pair *pairs,
                                         size_t size, uint32_t lead);

/* As inq_cache_fetch(), but while errors are frequent each new answer is confirmed at once. That
 * costs less than the long searches and the repairs that the errors would cause. */
INQ_MUST_CHECK inq_status inq_votes_fetch(inq_distance_votes *votes, inq_ranked_pair *pairs,
                                          size_t size);

/* INQ_CONTRADICTION if repeats differ so often or so widely that they cannot help. */
INQ_MUST_CHECK inq_status inq_votes_refuse_coin(const inq_distance_votes *votes);

/* The wrong answers so far, of all that were asked. */
static inline inq_error_rate inq_votes_errors(const inq_distance_votes *votes)
{
    return (inq_error_rate){votes->cache->asked, votes->wrong + votes->cache->impossible};
}

static inline bool inq_votes_has_errors(const inq_distance_votes *votes)
{
    return inq_votes_errors(votes).wrong > 0;
}

void inq_votes_clear(inq_distance_votes *votes);
