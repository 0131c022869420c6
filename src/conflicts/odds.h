/* Which single items and pairs are still open, and how likely each is to be a conflict.
 *
 * Likelihoods are weights: a set whose open combinations weigh W passes with probability e^-W. */
#ifndef INQ_CONFLICTS_ODDS_H
#define INQ_CONFLICTS_ODDS_H

#include "conflicts/constraints.h"

typedef struct {
    double found, searched; /* conflicts, and the weight resolved on the way at a rate of 1 */
    double rate;
} inq_yield;

typedef struct {
    const inq_constraints *rules;
    uint64_t *singles;  /* the items that have been in no passing set */
    uint64_t *pairs;    /* by item, the set of its open partners; null if pairs are not tracked */
    uint32_t *partners; /* by item, their number */
    uint64_t open_pairs;

    inq_yield single, pair;
    double *proneness; /* by item; a pair weighs the rate times that of both its items */
    double *exposure;  /* by item, the weight of its resolved pairs but for its own proneness */
    uint64_t *hubs;    /* items that go by their own record, and stay out of the rate */
    uint32_t *degree;  /* by item, its pairs in conflict */
    double evenness;   /* how alike the items are thought to be */
    uint32_t found[3]; /* conflicts of one item, of two, and of more */
    uint32_t refit_at; /* the number of pairs at which `evenness` is next fitted */
} inq_odds;

INQ_MUST_CHECK inq_status inq_odds_init(inq_odds *odds, const inq_constraints *rules, bool singles,
                                        bool pairs);
void inq_odds_clear(inq_odds *odds);

static inline const uint64_t *inq_odds_partners(const inq_odds *odds, uint32_t item)
{
    return odds->pairs + item * odds->rules->words;
}

static inline bool inq_odds_is_open(const inq_odds *odds, uint32_t a, uint32_t b)
{
    return odds->pairs && inq_bits_has(inq_odds_partners(odds, a), b);
}

/* 0 for what is resolved. */
double inq_odds_single(const inq_odds *odds, uint32_t item);

/* The weight of the item's open pairs with the items of `set`. */
double inq_odds_pairs(const inq_odds *odds, uint32_t item, const uint64_t *set);

/* Resolves all that a passing set holds. */
void inq_odds_pass(inq_odds *odds, const uint64_t *set);

/* Counts a conflict that a search found, and resolves it. */
void inq_odds_conflict(inq_odds *odds, const uint32_t *items, size_t size);

/* Resolves an item with its pairs, or one pair, without learning from it. */
void inq_odds_close(inq_odds *odds, const uint32_t *items, size_t size);

/* Brings the rates and every item's proneness up to date. */
void inq_odds_refresh(inq_odds *odds);

/* The share of pairs that are resolved, or -1. */
double inq_odds_progress(const inq_odds *odds);

#endif
