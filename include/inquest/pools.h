/* Pooled tests in few rounds: which items fail alone or in pairs, or which edges a graph has.
 *
 * Each round is as large as it needs to be. All answers are decoded together, so wrong ones are
 * outweighed by other pools. The number of findings and the rates of error are estimated from the
 * answers, and every finding comes with its probability. */
#ifndef INQUEST_POOLS_H
#define INQUEST_POOLS_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INQ_POOLS_ITEMS,     /* items that fail alone, by INQ_ASK_ANY: classic group testing */
    INQ_POOLS_CONFLICTS, /* those, and pairs of other items that fail together */
    INQ_POOLS_GRAPH,     /* edges, by INQ_ASK_ANY */
    INQ_POOLS_COUNTS,    /* edges and loops with positive whole weights, by INQ_ASK_COUNT */
} inq_pools_kind;

enum {
    INQ_POOLS_MOST_ITEMS = 100000,
    INQ_POOLS_MOST_PAIRED_ITEMS = 5000, /* for all kinds but the first */
    INQ_POOLS_MOST_WEIGHT = 100,
};

/* All but `kind` and `rounds` may be zero. */
typedef struct {
    inq_pools_kind kind;
    uint32_t rounds;    /* the most to use */
    uint32_t max_items; /* the most items in a pool; 0 for no limit */
    uint32_t expected;  /* a guess of the number of findings, which sizes the first round */
    bool simple;        /* a promise for counts: there is no loop, and every edge counts 1 */

    /* The rounds that the pools are laid out for; 0 means `rounds`. To go on with a run that ended
     * in doubt, keep this and raise `rounds`. A runner takes it from its journal or sheet. */
    uint32_t planned_rounds;
} inq_pools_options;

typedef struct {
    uint32_t expected; /* the guess of the number of findings */
    uint64_t first;    /* the pools of the first round */
    uint64_t total;    /* roughly, those of all rounds, if the guess holds and 2% of answers err */
} inq_pools_estimate;

/* Asks nothing. Refuses the same options as inq_pools_learn(). */
INQ_API INQ_MUST_CHECK inq_status inq_pools_forecast(uint32_t items,
                                                     const inq_pools_options *options,
                                                     const inq_plan *plan,
                                                     inq_pools_estimate *estimate);

typedef struct inq_pools inq_pools;

/* INQ_OK if the result is exact with a probability of at least 95%, given that wrong answers strike
 * by chance. The plan's `round` plays no part. The cost is measured, not proved. Pairs among n
 * items take about 20 n^2 bytes.
 *
 * INQ_BUDGET_SPENT if the rounds or the budget end in doubt; *pools is then the likeliest result.
 * INQ_BOX_BROKE if the black box is dead or has died, and INQ_CONTRADICTION if too many of its
 * answers fit no result. INQ_TOO_LARGE past the limits above, or a million pools in a round. */
INQ_API INQ_MUST_CHECK inq_status inq_pools_learn(inq_oracle *oracle, const inq_names *names,
                                                  const inq_pools_options *options,
                                                  const inq_plan *plan, inq_pools **pools);

/* The same through a runner, whose `note` hears the forecast before the first round. Release the
 * result whatever the status. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_pools(inq_runner *runner,
                                                   const inq_pools_options *options,
                                                   inq_pools **pools);
INQ_API void inq_pools_free(inq_pools *pools);

/* ---- The result ---- */

typedef struct {
    uint32_t first, second; /* ascending; equal for an item alone, or a loop */
    uint32_t weight;        /* 1 unless counts say more */
    bool found;             /* it is likelier there than not, and so part of the result */
    bool doubtful;          /* the other case has a probability of 1% or more */
    double probability;     /* that it is there, with this weight */
} inq_pools_candidate;

/* The findings in the order of the result, and after them all else that is doubtful. */
INQ_API const inq_pools_candidate *inq_pools_candidates(const inq_pools *pools, size_t *size);

typedef struct {
    uint32_t found, doubtful; /* among the candidates */
    uint32_t rounds;          /* that the result rests on, reused ones included */
    double probability;       /* that the result is exact, at least */
    double false_findings;    /* how many of the findings to expect to be wrong */
    double missed_findings;   /* and how many to be missing */
    uint64_t next_round;      /* after doubt, the pools that one more round would take; or 0 */

    /* Estimates of the share of wrong answers, in pools that hold a finding and in the others. */
    double miss_rate, spurious_rate;

    /* Pools that went against the result in every repeat, if they are more than chance explains.
     * They are a sign of conflicts of more items, or of items that mask others. */
    uint32_t unexplained;
} inq_pools_evidence;

INQ_API inq_pools_evidence inq_pools_shown(const inq_pools *pools);

/* The formats are those of inq_conflicts_write() or inq_graph_write(), and "probabilities", a CSV
 * table of the candidates. JSON also has "probabilities": [number], one for each finding, and
 * "doubtful": [{"items": [name], "probability": number, "found": boolean}]. */
INQ_API INQ_MUST_CHECK inq_status inq_pools_write(const inq_pools *pools, const char *format,
                                                  char **text);

#ifdef __cplusplus
}
#endif

#endif
