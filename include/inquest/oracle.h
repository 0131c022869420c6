/* The one interface between learners and whatever answers them.
 *
 * A learner asks rounds of questions. A round travels down a stack of oracles,
 *
 *     cache -> budget -> journal -> meter -> black box
 *
 * and each fills in the answers it knows and passes the same round on. */
#ifndef INQUEST_ORACLE_H
#define INQUEST_ORACLE_H

#include <inquest/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INQ_ASK_DISTANCE,     /* between two items: a number, or INFINITY if too far to measure */
    INQ_ASK_ANY,          /* do the items hold an edge or conflict: 1 or 0 */
    INQ_ASK_COUNT,        /* the number, or total weight, of edges among the items */
    INQ_ASK_INJECT,       /* the observed wire's value, with `items` fixed to `values` */
    INQ_ASK_MEMBER,       /* is the graph in `text` accepted: 1 or 0 */
    INQ_ASK_EQUIVALENT,   /* is the grammar in `text` right: a counterexample, or none */
    INQ_ASK_PERTURB,      /* each wire's steady value, with `items` fixed to `values` */
    INQ_ASK_MEASURE,      /* a number for the items, such as the time that a version takes */
    INQ_ASK_SAME,         /* are two items one thing: 1 or 0 */
    INQ_ASK_FAILS,        /* does a file with the contents `text` show the failure: 1 or 0 */
    INQ_ASK_FAILS_BASE64, /* the same for any bytes, which `text` holds in Base64 */
    INQ_ASK_DOCUMENT,     /* is exactly the string or document in `text` accepted: 1 or 0 */
} inq_ask;

/* What a question of some kind holds. */
typedef enum {
    INQ_PAYLOAD_PAIR,       /* two `items`, which may be the same */
    INQ_PAYLOAD_SET,        /* any number of `items` */
    INQ_PAYLOAD_ASSIGNMENT, /* `items`, and one of `values` for each */
    INQ_PAYLOAD_TEXT,       /* `text` */
} inq_payload;

/* Where its answer stands. */
typedef enum {
    INQ_ANSWER_YES_OR_NO,      /* `value` is 1 or 0 */
    INQ_ANSWER_NUMBER,         /* `value` */
    INQ_ANSWER_COUNTEREXAMPLE, /* `counterexample`, which is null if there is none */
    INQ_ANSWER_VALUES,         /* `values`: one for each item in order, or NaN if it was not read */
} inq_answer_type;

/* The kind's name in the worker protocol: "distance", "any" and so on. Null past the last kind. */
INQ_API const char *inq_ask_name(inq_ask ask);
INQ_API bool inq_ask_from_name(const char *name, inq_ask *ask);
INQ_API inq_payload inq_ask_payload(inq_ask ask);
INQ_API inq_answer_type inq_ask_answer_type(inq_ask ask);

typedef struct {
    inq_ask ask;
    uint32_t attempt;       /* 0 at first; a learner raises it to have a question asked afresh */
    size_t size;            /* of `items` and `values` */
    const uint32_t *items;  /* ascending unless order is under test; only a pair may repeat one */
    const uint32_t *values; /* null unless the payload is an assignment */
    const char *text;       /* null unless the payload is a text */
} inq_question;

typedef enum {
    INQ_OPEN,        /* not answered yet */
    INQ_ANSWERED,    /* the answer stands where the kind's inq_answer_type says */
    INQ_CANNOT_TELL, /* the black box ran, and could not decide */
    INQ_WITHHELD,    /* a wrapper keeps it from the oracles below; learners never see this */
} inq_reply;

typedef struct {
    inq_reply reply;
    double value; /* never NaN, and a whole number below 2^53 unless a distance or measure */
    char *counterexample;
    double *values;
    uint32_t size; /* of `values` */
} inq_answer;

/* Gives a zeroed answer `size` values, all NaN. One that has values keeps the first of them. */
INQ_API INQ_MUST_CHECK inq_status inq_answer_new_values(inq_answer *answer, uint32_t size);

/* Releases the counterexample and the values, and leaves an open answer. The asker does this, even
 * if the round failed. An answer of yes or no, or of a number, holds nothing to release. */
INQ_API void inq_answer_clear(inq_answer *answer);

typedef struct inq_oracle inq_oracle;

/* Asks one round. On INQ_OK no answer is open. Otherwise some may have arrived all the same:
 * after INQ_BUDGET_SPENT a learner uses those and returns its best result so far. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_ask(inq_oracle *oracle, const inq_question *questions,
                                                 size_t size, inq_answer *answers);

/* Releases the oracle and all that it wraps. */
INQ_API void inq_oracle_free(inq_oracle *oracle);

enum {
    INQ_RARE_TRAITS = 8
};

/* What a stack of oracles is like, and what it has cost so far. */
typedef struct {
    uint64_t questions;    /* answers that came from the black box */
    uint64_t equivalences; /* how many of those were to equivalence questions */
    uint64_t reused;       /* answers that came from a journal */
    uint64_t rounds;       /* rounds that reached the black box */
    uint64_t budget;       /* answers allowed in all, or 0 for no limit */
    bool reentrant;        /* threads may ask at once, and a question always has one answer */
    bool cheap;            /* an answer costs about as much as choosing the question */

    /* Likely causes, should a command give one answer to everything. */
    bool ignores_arguments; /* it is a shell script that never mentions them */
    bool prints_verdicts;   /* it has printed both true and false, or the like, with status 0 */

    /* The end of what the black box last wrote there, or null. Valid until it is asked again. */
    const char *standard_error;

    /* The files that it may read, ending with null; or null. {1} in a path stands for each item. A
     * journal asks again about those that have changed, as about those that the items name. */
    const char *const *files;
    const char *directory; /* where relative paths start, or null for the working directory */

    /* Optional, for distances that rest on more or less data. The weight of a pair is the number of
     * differences to expect for each unit of distance, so that a distance d has a variance of about
     * d / weight: for changes at a site, it is the number of sites that both items have. That of an
     * item with itself is what the item has. An estimate will do. It is no question: it must be
     * quick, symmetric, never negative, the same each time, and safe to call from any thread. */
    double (*weight)(const void *context, uint32_t a, uint32_t b);

    /* Optional, to help a tree's learner find an item's relatives. A trait is any number
     * but 0 that a few related items share, such as a mutation. `traits` has INQ_RARE_TRAITS zeros
     * for each item, to be replaced by its rarest, with the rarest first. Called at most once. */
    inq_status (*rare_traits)(const void *context, uint32_t *traits);
    const void *context; /* of those two */

    /* How a command's latest run ended: its status, 128 + N for signal N, or -1 for a time-out. */
    int exit_status;
} inq_facts;

INQ_API inq_facts inq_oracle_facts(const inq_oracle *oracle);

/* How often a black box erred, as far as a learner could see. */
typedef struct {
    uint64_t checked; /* answers that were compared with a repeat, or with the result */
    uint64_t wrong;   /* those of them that were outvoted */

    /* If the black box was found dead or changed, so many of the latest answers are in doubt. */
    uint64_t doubtful;
} inq_error_rate;

/* How a learner goes about its work. The same seed, round size, budget and answers give the same
 * questions and the same result, whatever the number of threads. All zeros is a good default. */
typedef struct {
    uint64_t seed;
    uint32_t round;   /* questions to form before needing their answers; 0 leaves it open */
    uint32_t threads; /* for the learner's own work, if the oracle is re-entrant; 0 means 1 */

    /* Optional. Called on the learner's thread, often, with its guess of the share done, or a
     * negative number if it has none. A status other than INQ_OK stops the learner. */
    inq_status (*progress)(void *context, double done);
    void *context;

    /* A promise that every answer is true, which spares all repeats and control questions. Without
     * it a learner repeats what its result rests on, and outvotes wrong answers once it sees any.
     */
    bool reliable;
    inq_error_rate *errors; /* optional; the learner adds its counts, however it ends */

    /* Optional. Hears at once of a sign that the black box is dead, where that is too weak to end
     * the run. It gets `context`, and `option` is as inq_message_option() gives it. */
    void (*note)(void *context, const char *text, const char *option);
} inq_plan;

/* ---- Black boxes inside the process ---- */

/* Answers one question. `answer` arrives as INQ_ANSWERED with value 0. A counterexample is made
 * with inq_string_copy(), and values with inq_answer_new_values(). A status other than INQ_OK ends
 * the round, and the learner returns it. */
typedef inq_status (*inq_callback)(void *context, const inq_question *question, inq_answer *answer);

/* With `jobs` above 1, that many threads call `callback` at once. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_from_callback(inq_callback callback, void *context,
                                                           uint32_t jobs, inq_oracle **oracle);

/* ---- Wrappers ----
 * Each replaces *oracle by a wrapper that owns it, and leaves it as it was on failure. Add them
 * from the black box outwards: meter, journal (inquest/journal.h), budget, cache. */

/* Called as answers arrive and several times a second while they are awaited, with the number so
 * far. A status other than INQ_OK stops the round. */
typedef inq_status (*inq_watcher)(void *context, uint64_t questions);

/* Counts questions and rounds for inq_oracle_facts(). Re-entrant if `watcher` is null. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_add_meter(inq_oracle **oracle, inq_watcher watcher,
                                                       void *context);

/* Lets `limit` questions through in all, the earliest first, then fails with INQ_BUDGET_SPENT.
 * Re-entrant, but a learner that asks from several threads must itself stay within the budget to
 * be deterministic. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_add_budget(inq_oracle **oracle, uint64_t limit);

/* Remembers each answer by a 128-bit hash of question and attempt. Not re-entrant. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_add_cache(inq_oracle **oracle);

/* ---- Writing an oracle that answers whole rounds ---- */

typedef struct inq_listener inq_listener;

typedef struct {
    size_t size;
    const inq_question *questions;
    inq_answer *answers;
    const inq_listener *listeners; /* the wrappers above that follow the round as it fills */
} inq_round;

typedef struct {
    /* Delivers an answer to each question that is INQ_OPEN, in any order, on the calling thread. */
    inq_status (*answer)(void *self, const inq_round *round);
    void (*describe)(const void *self, inq_facts *facts); /* optional */
    void (*free)(void *self);                             /* optional */
} inq_oracle_type;

/* Borrows `type` and takes over `self`, which is freed on failure too. */
INQ_API INQ_MUST_CHECK inq_status inq_oracle_new(const inq_oracle_type *type, void *self,
                                                 inq_oracle **oracle);

/* Hands over one answer, with its counterexample or values. INQ_BOX_BROKE if it is not of the
 * question's kind. `values` and `size` are ignored unless the kind has INQ_ANSWER_VALUES. */
INQ_API INQ_MUST_CHECK inq_status inq_round_deliver(const inq_round *round, size_t index,
                                                    inq_answer answer);

/* Call this before each wait, and several times a second during it. The journal then commits what
 * has arrived, and the caller gets its chance to stop the round. */
INQ_API INQ_MUST_CHECK inq_status inq_round_pause(const inq_round *round);

#ifdef __cplusplus
}
#endif

#endif
