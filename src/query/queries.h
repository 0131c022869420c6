/* How every learner asks. It adds the questions that it can form, each with the confidence that it
 * needs, flushes, and reads the verdicts. This layer cuts the questions into rounds, numbers their
 * attempts, remembers the answers, asks again after "cannot tell", and outvotes wrong answers.
 *
 * A learner is written as if verdicts were true, and fails with INQ_CONTRADICTION when they clash.
 * inq_queries_learn() then replays it from the start, with more answers behind each verdict. Within
 * one replay a verdict never changes: if a repeat overturns one, every later call fails with
 * INQ_CONTRADICTION, and the next replay begins. */
#pragma once

#include <inquest/oracle.h>

#include "base/table.h"
#include "query/noise.h"

#include <assert.h>

/* What a verdict takes. Under the plan's promise `reliable`, one answer is enough for all. */
typedef enum {
    INQ_BELIEVED,  /* one answer, whatever the noise, as for a teacher's counterexample */
    INQ_WORKING,   /* one answer until errors are seen, and then enough that a replay seldom errs */
    INQ_AFRESH,    /* the same, and an answer more than it has or awaits: a spot check */
    INQ_CONFIRMED, /* two answers at least: the result rests on it, and nothing else would tell */
    INQ_PROVED,    /* four at least: it is the evidence of a difference, or of a real clash */
} inq_confidence;

/* Boyer and Moore's majority vote on one value. */
typedef struct {
    double value;
    uint32_t lead; /* the answers for it, less all others */
} inq_vote;

/* What a question's latest answer did to the vote on its first value. */
typedef enum {
    INQ_VOTE_UPHELD,
    INQ_VOTE_CHALLENGED,
    INQ_VOTE_TURNED,
    INQ_VOTE_OUTDATED, /* it may be from before a change of the black box */
} inq_stand;

/* A question's history. */
typedef struct {
    uint32_t number;            /* in this replay, or INQ_NONE */
    uint16_t answered, skipped; /* its answers, and its replies of "cannot tell" */
    uint16_t min_answers;       /* the answers that it must have, while it is queued */
    uint8_t confidence;         /* likewise */
    uint8_t attempt_offset;     /* numbers that its attempts have left out */
    bool queued, decided, is_control;
    bool was_decided; /* in any replay */
    uint8_t stand;    /* an inq_stand */
} inq_query;

/* A copy of a question, as offsets into its list's storage. */
typedef struct {
    uint32_t number;
    inq_ask ask;
    size_t size, items, values, text; /* SIZE_MAX for a part that it lacks */
} inq_stored_question;

typedef struct {
    INQ_ARRAY(inq_stored_question) questions;
    inq_indices words;
    INQ_ARRAY(char) texts;
} inq_question_list;

/* A question whose answer needs no black box, such as an item's distance from itself. */
typedef struct {
    inq_question question;
    double value;
} inq_known_answer;

typedef struct {
    inq_question_list repeats; /* these go by entry, and not by number */
    uint64_t due;              /* the next is asked after so many replies */
    uint32_t turns, known_attempts;
    const inq_known_answer *awaited;
    inq_answer known_reply;
    bool known_has_passed, known_is_useless;
    bool has_turned; /* the vote on one of the repeats, in the latest round */
    enum {
        INQ_CLOSING_NOT_YET,
        INQ_CLOSING_DUE,
        INQ_CLOSING_ASKED
    } closing; /* those that end this replay */
} inq_controls;

/* The latest answers, as far back as they are all alike. */
typedef struct {
    inq_ask ask;
    double value;
    uint64_t size;
    uint64_t after;   /* the replies before them */
    uint64_t against; /* those of them that went against a vote */
} inq_streak;

/* What became of the answers that went against a vote. Errors by chance strike first and later
 * answers alike, so as many are outvoted as overturn it for good. After a change, none is outvoted.
 */
typedef struct {
    uint64_t outvoted;
    uint64_t excess; /* Page's cumulative sum for the first against the second */
} inq_dissent;

typedef struct {
    /* Set by the learner. All but the first two may be zero. Release with inq_queries_clear(). */
    inq_oracle *oracle;
    const inq_plan *plan;
    const inq_names *names; /* for messages */
    uint32_t open_round;    /* the size of a round, if the plan leaves it open; 0 means 64 */
    uint32_t width;         /* the values in an answer; 0 means 1 */
    uint8_t check_attempt;  /* the least number of an attempt for INQ_AFRESH */
    double tolerance;       /* numbers agree if they differ by at most this share */
    double margin;      /* and by this much more, as when they have a fixed number of decimals */
    bool needs_answers; /* a lasting "cannot tell" is INQ_BOX_BROKE, and not a verdict */
    double done;        /* its guess of the share done; negative if it has none */

    /* Optional, and borrowed: one, or two with different answers. They are asked at the start, now
     * and then, and at the end, beside repeats of earlier questions, and take no numbers. */
    const inq_known_answer *known;
    size_t known_size;

    /* A good black box may ignore those questions, or break on them. They are then first asked
     * when the answers so far are all alike, and only go on if all of them pass. */
    bool known_is_optional;

    bool skips_controls; /* the learner asks its own */

    /* Optional. Hears each reply as it is counted. */
    void (*heard)(void *context, uint32_t number, const inq_answer *answer);
    void *context;

    /* For the learner to read. */
    inq_noise noise;
    inq_error_rate errors;
    uint64_t replies; /* of all replays, with those of "cannot tell" */
    bool spent;       /* the budget has ended */

    /* All that was ever asked, by entry. A replay numbers its questions anew. */
    inq_table keys;
    INQ_ARRAY(inq_query) history;
    INQ_ARRAY(inq_vote) votes; /* `width` for each */
    inq_indices entries;       /* by number */
    inq_table counterexamples; /* a vote on one holds its number here, plus one */
    uint32_t recovered, lost;  /* attempts after "cannot tell": with an answer, and without */

    inq_question_list queue;
    bool waiting; /* the learner needs some answer of the queue before it can go on */
    INQ_ARRAY(inq_question) round;
    INQ_ARRAY(inq_answer) answers;
    inq_indices round_entries; /* INQ_NONE for a question with a known answer */

    inq_controls controls;
    inq_streak streak;
    inq_dissent dissent;
    uint64_t answers_heard;

    uint32_t clashes; /* replays that ended in one; the count starts anew at the first error seen */
    size_t longest;   /* the most questions of any replay */
    uint32_t weakest[2]; /* the least lead of its verdicts of 0, and of the others; 0 if none */
    bool cut_short;      /* the budget has left a question of this replay without its answers */
    bool stale;          /* this replay rests on a verdict that no longer stands */
    bool is_replayed;    /* so a clash has all answers repeated, and not only suspect ones */
    bool hopeless;       /* repeats cannot help */
} inq_queries;

/* Also adds `errors` to the plan's. */
void inq_queries_clear(inq_queries *queries);

/* Runs `learn` until it ends in a way that more answers would not change. Each call must first
 * release what the one before has left, and draw its random numbers anew from the plan's seed.
 * INQ_CONTRADICTION if a clash outlasts all repeats, or the black box is as good as a coin. */
INQ_MUST_CHECK inq_status inq_queries_learn(inq_queries *queries,
                                            inq_status (*learn)(void *context), void *context);

/* For a learner that has INQ_PROVED every answer of a clash, and set the message: fails so that the
 * other answers are not repeated too. */
INQ_MUST_CHECK inq_status inq_queries_real_clash(inq_queries *queries);

/* The same for a clash that another learner inside this one has proved, and put in words. */
static inline inq_status inq_queries_give_up(inq_queries *queries)
{
    queries->hopeless = !queries->stale;
    return INQ_CONTRADICTION;
}

static inline uint32_t inq_queries_round(const inq_queries *queries)
{
    const uint32_t open = queries->open_round ? queries->open_round : 64;
    return queries->plan->round ? queries->plan->round : open;
}

/* ---- Asking ---- */

/* Gives the question's number, and queues it unless its verdict has that confidence already. The
 * question is copied, and a full round is asked at once. Only a flush reports a spent budget. */
INQ_MUST_CHECK inq_status inq_queries_add(inq_queries *queries, const inq_question *question,
                                          inq_confidence confidence, uint32_t *number);

/* Asks until all that was added has a verdict. After INQ_BUDGET_SPENT some may have none. */
INQ_MUST_CHECK inq_status inq_queries_flush(inq_queries *queries);

/* Adds one question and flushes. The value is NaN if the black box cannot tell. */
INQ_MUST_CHECK inq_status inq_queries_ask(inq_queries *queries, const inq_question *question,
                                          inq_confidence confidence, double *value);

/* Has the next flush ask the control questions that end a run. inq_queries_learn() does so itself;
 * a learner that does it before its last flush saves a round. Any call that asks may fail with
 * INQ_BOX_BROKE, if the controls show the black box to be dead or changed. */
INQ_MUST_CHECK inq_status inq_queries_add_controls(inq_queries *queries);

/* ---- Asking by key ----
 * For a learner with a short form of its questions, which it can then read back. It need spell a
 * question out only if that is wanted. A key must mean the same question in every replay. */

/* Numbers run from 0, in the order in which this replay first enters the keys. */
INQ_MUST_CHECK inq_status inq_queries_enter(inq_queries *queries, const void *key, size_t size,
                                            uint32_t *number);

/* INQ_NONE if this replay has not entered the key. */
uint32_t inq_queries_find(const inq_queries *queries, const void *key, size_t size);

/* Whether the question must now be passed to inq_queries_queue(). If not, it has a verdict of that
 * confidence, or is queued for one, or the budget is spent. */
bool inq_queries_want(inq_queries *queries, uint32_t number, inq_confidence confidence);
INQ_MUST_CHECK inq_status inq_queries_queue(inq_queries *queries, uint32_t number,
                                            const inq_question *question);

static inline uint32_t inq_queries_size(const inq_queries *queries)
{
    return (uint32_t)queries->entries.size;
}

/* Valid until the next key is entered. `size` may be null. */
static inline const void *inq_queries_key(const inq_queries *queries, uint32_t number, size_t *size)
{
    return inq_table_key(&queries->keys, queries->entries.at[number], size);
}

/* ---- Verdicts ---- */

static inline inq_query *inq_queries_at(const inq_queries *queries, uint32_t number)
{
    return &queries->history.at[queries->entries.at[number]];
}

static inline size_t inq_queries_width(const inq_queries *queries)
{
    return queries->width ? queries->width : 1;
}

/* One for each value of the answer. */
static inline inq_vote *inq_queries_votes(const inq_queries *queries, uint32_t number)
{
    return &queries->votes.at[queries->entries.at[number] * inq_queries_width(queries)];
}

/* INQ_OPEN while there is no verdict. */
static inline inq_reply inq_queries_reply(const inq_queries *queries, uint32_t number)
{
    const inq_query *query = inq_queries_at(queries, number);
    return !query->decided ? INQ_OPEN : query->answered ? INQ_ANSWERED : INQ_CANNOT_TELL;
}

static inline double inq_queries_value(const inq_queries *queries, uint32_t number)
{
    assert(inq_queries_reply(queries, number) == INQ_ANSWERED);
    return inq_queries_votes(queries, number)->value;
}

/* Null if the teacher had none. Valid until the next question is asked. */
const char *inq_queries_counterexample(const inq_queries *queries, uint32_t number);

/* ---- Weighing answers of yes or no ----
 * For a learner that is not replayed, since it allows for wrong answers itself. It enters a key,
 * tests it, and while that is pending queues one attempt a round. Its verdicts may change. */

typedef enum {
    INQ_TEST_PENDING,
    INQ_TEST_NO,
    INQ_TEST_YES,
    INQ_TEST_SKIPPED, /* the black box cannot tell */
} inq_test;

/* So many answers and, once the black box is erratic, at most these odds of a wrong verdict. */
typedef struct {
    uint32_t answers;
    double wrong_no, wrong_yes;
} inq_error_bound;

inq_test inq_queries_test(const inq_queries *queries, uint32_t number, inq_error_bound bound);

/* How often the question was answered so. */
uint32_t inq_queries_count(const inq_queries *queries, uint32_t number, bool yes);

/* Fits the rates of error to all answers. `chances` are by number, as in an inq_tally. Tests rest
 * on the last fit, and so do the counts of errors that the plan gets. */
INQ_MUST_CHECK inq_status inq_queries_fit(inq_queries *queries, const float *chances);

/* Queues one more attempt at a question that is not queued. Asks nothing. */
INQ_MUST_CHECK inq_status inq_queries_queue_attempt(inq_queries *queries, uint32_t number,
                                                    const inq_question *question);

/* Asks the queued attempts. */
INQ_MUST_CHECK inq_status inq_queries_ask_attempts(inq_queries *queries);
