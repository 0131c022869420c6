/* Whether candidates fail, on a black box that may hide a failure or show one by chance.
 *
 * An input is a run of bytes: a file, or an array of indices. One failure is believed until a
 * repeat of the best input refutes it. The reduction then starts again on the answers that it has,
 * and a candidate needs more failures. A pass is only evidence, which the search weighs. */
#pragma once

#include <inquest/reduce.h>

#include "base/text.h"
#include "query/queries.h"

typedef enum {
    INQ_CANDIDATE_FAILS,
    INQ_CANDIDATE_PASSES,
    INQ_CANDIDATE_INVALID,
} inq_candidate_verdict;

typedef struct inq_candidates inq_candidates;

/* What differs between lists, files and diffs. */
typedef struct {
    /* The question about an input. It may borrow from the input until the next call. */
    inq_status (*spell)(void *self, const inq_text *input, inq_question *question);

    /* Fills in the result that the input stands for, with borrowed memory. */
    inq_status (*describe)(void *self, const inq_text *input, inq_reduction *result);

    /* Makes `best` as small as it can. */
    inq_status (*reduce)(void *self, inq_candidates *candidates);
    void *self;
    bool empty_passes; /* or else the black box is broken */
} inq_reducer;

struct inq_candidates {
    inq_queries queries;
    const inq_reducer *reducer;
    const inq_reduce_options *options;
    const inq_text *original;
    inq_text best;
    bool has_failed;
    bool has_varied; /* some reply was no failure */
    uint64_t improvements;
    uint64_t hits, misses; /* of repeats of inputs that are known to fail */
    uint64_t last_failure; /* the replies up to the latest one that was believed */
    uint64_t invalid;      /* replies of "cannot tell" */
    uint64_t rounds;
    uint32_t refutations;

    /* Page's cumulative sum of passes against failures. After a failure by chance nothing fails but
     * by chance, so the sum grows although the search seems to gain. */
    uint64_t excess_passes, next_control;
};

/* Runs a whole reduction. */
INQ_MUST_CHECK inq_status inq_candidates_run(inq_oracle *oracle, const inq_plan *plan,
                                             const inq_reducer *reducer,
                                             const inq_reduce_options *options,
                                             const inq_text *original, inq_reduction **result);

/* Queues a candidate, unless it has an answer and none is wanted `afresh`. */
INQ_MUST_CHECK inq_status inq_candidates_add(inq_candidates *candidates, const inq_text *input,
                                             bool afresh, uint32_t *number);

/* Asks what is queued. */
INQ_MUST_CHECK inq_status inq_candidates_ask(inq_candidates *candidates);

inq_candidate_verdict inq_candidates_verdict(const inq_candidates *candidates, uint32_t number);

/* Makes a candidate that has failed the best, unless repeats are due and go against it. */
INQ_MUST_CHECK inq_status inq_candidates_accept(inq_candidates *candidates, const inq_text *input,
                                                bool *accepted);

/* For a sign that failures hide: repeats the input until that would show. */
INQ_MUST_CHECK inq_status inq_candidates_suspect(inq_candidates *candidates);

/* Ends a round. After many passes and few failures, checks that the best input still fails. */
INQ_MUST_CHECK inq_status inq_candidates_control(inq_candidates *candidates);

/* The chance that an input which can fail passes; 0 while no answer has changed. */
double inq_candidates_miss_rate(const inq_candidates *candidates);

/* The passes after which a candidate can fail with a chance of at most `doubt`. Checks the best
 * input first, which also shows the rate. */
INQ_MUST_CHECK inq_status inq_candidates_count_witnesses(inq_candidates *candidates, double doubt,
                                                         uint32_t *witnesses);

/* A control question: INQ_BOX_BROKE if all these inputs fail, although the first is empty. Under
 * the promise of true answers, it is asked only if every run so far has failed. */
INQ_MUST_CHECK inq_status inq_candidates_check_passes(inq_candidates *candidates,
                                                      const inq_text *inputs, size_t size);
