/* Which single items and pairs are still open, and how likely each is to be a conflict. One is open
 * until it is in a passing set or in a finding.
 *
 * Chances are kept as weights: a set whose open combinations weigh W passes with probability e^-W.
 */
#pragma once

#include "conflicts/group/constraints.h"

typedef struct {
    double found, searched; /* conflicts, and the weight resolved on the way at a rate of 1 */
    double rate;
} inq_conflict_rate;

/* One word of a set of items, with their propensities summed. */
typedef struct {
    uint64_t bits;
    uint32_t count;
    double ordinary, hubs;
} inq_word_sum;

typedef struct {
    const inq_constraints *rules;
    uint64_t *singles;  /* the items that have been in no passing set */
    uint64_t *pairs;    /* by item, the set of its open partners; null if pairs are not tracked */
    uint32_t *partners; /* by item, their number */
    uint64_t open_pairs;

    inq_conflict_rate single, pair;
    double *propensity; /* by item; a pair weighs the rate times that of both its items */
    double *exposure;   /* by item, the weight of its resolved pairs if its propensity were 1 */
    uint64_t *hubs;     /* items with so many conflicts that each has a rate of its own */
    uint32_t *degree;   /* by item, its pairs in conflict */
    double shape;       /* of the propensities' prior; the greater, the more alike the items */
    uint32_t found[3];  /* conflicts of one item, of two, and of more */
    uint32_t refit_at;  /* the number of pairs at which `shape` is next fitted */
    inq_word_sum *sums; /* by word, the latest; neighbouring items often have the same partners */
} inq_conflict_model;

INQ_MUST_CHECK inq_status inq_conflict_model_init(inq_conflict_model *model,
                                                  const inq_constraints *rules, bool singles,
                                                  bool pairs);
void inq_conflict_model_clear(inq_conflict_model *model);

static inline uint64_t *inq_conflict_model_partners(const inq_conflict_model *model, uint32_t item)
{
    return model->pairs + item * model->rules->words;
}

static inline bool inq_conflict_model_is_open(const inq_conflict_model *model, uint32_t a,
                                              uint32_t b)
{
    return model->pairs && inq_bits_has(inq_conflict_model_partners(model, a), b);
}

/* The weight of the item alone; 0 if it is resolved. */
double inq_conflict_model_single(const inq_conflict_model *model, uint32_t item);

/* The weight of the item's open pairs with the items of `set`. */
double inq_conflict_model_pairs(const inq_conflict_model *model, uint32_t item,
                                const uint64_t *set);

/* Resolves all that a passing set holds. */
void inq_conflict_model_pass(inq_conflict_model *model, const uint64_t *set);

/* Learns from a conflict that a search found. */
void inq_conflict_model_count(inq_conflict_model *model, inq_indices conflict);

/* Resolves an item with its pairs, or one pair. */
void inq_conflict_model_close(inq_conflict_model *model, inq_indices items);

/* The chance that one more of the hub's pairs is a conflict. */
double inq_conflict_model_hub_rate(const inq_conflict_model *model, uint32_t hub);

/* Brings the rates and every item's propensity up to date. */
void inq_conflict_model_refresh(inq_conflict_model *model);

/* The share of pairs that are resolved, or -1. */
double inq_conflict_model_progress(const inq_conflict_model *model);
