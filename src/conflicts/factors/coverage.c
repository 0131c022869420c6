/* A configuration starts from one wanted tuple, so that each makes progress. It takes in further
 * wanted tuples that fit, and is then improved one factor at a time. The best of several is run. */
#include "conflicts/factors/coverage.h"

#include "conflicts/factors/tuning.h"

#include <inttypes.h>
#include <string.h>

enum {
    MOST_TUPLES = 1 << 26,
    IMPOSSIBLE = 1 << 30, /* a count that no array reaches */
};

/* ---- Numbering the tuples ----
 * A tuple's number is the sum, over its kth value for each k, of the combinations of k values that
 * all come before that value. */

static size_t *row_of(const inq_tuple_counts *c, uint32_t k)
{
    return c->before + k * (c->factors->factor_of.size + 1);
}

inq_status inq_tuple_counts_init(inq_tuple_counts *coverage, const inq_factors *factors,
                                 uint32_t strength)
{
    *coverage = (inq_tuple_counts){factors, strength, .times = 1};
    const size_t values = factors->factor_of.size;
    INQ_TRY(INQ_NEW(coverage->before, (strength + 1) * (values + 1)));
    for (uint32_t k = 1; k <= strength; k++) {
        size_t *row = row_of(coverage, k);
        for (size_t v = 0; v < values; v++) {
            const uint32_t first = factors->starts.at[factors->factor_of.at[v]];
            const size_t ending = k == 1 ? 1 : row_of(coverage, k - 1)[first];
            row[v + 1] = INQ_MIN(row[v] + ending, MOST_TUPLES + 1);
        }
    }
    coverage->size = row_of(coverage, strength)[values];
    if (coverage->size > MOST_TUPLES)
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "size",
                               "there are more than %s of %" PRIu32 " values; seek smaller ones",
                               INQ_COUNTED(MOST_TUPLES, "combination"), strength);
    return INQ_NEW(coverage->counts, coverage->size);
}

void inq_tuple_counts_clear(inq_tuple_counts *coverage)
{
    INQ_FREE(coverage->counts, coverage->before);
}

void inq_tuple_counts_spell(const inq_tuple_counts *coverage, size_t tuple, uint32_t *values)
{
    size_t high = coverage->factors->factor_of.size;
    for (uint32_t k = coverage->strength; k > 0; k--) {
        const size_t *row = row_of(coverage, k);
        size_t low = 0;
        while (high - low > 1) {
            const size_t middle = (low + high) / 2;
            *(row[middle] <= tuple ? &low : &high) = middle;
        }
        values[k - 1] = (uint32_t)low;
        tuple -= row[low];
    }
}

/* ---- The tuples of a configuration ---- */

typedef struct {
    inq_tuple_counts *coverage;
    const uint32_t *configuration;
    int32_t added;  /* to the count of each */
    uint64_t wants; /* how many more times they were wanted, in all */
} tuple_walk;

/* Chooses k more factors below `end`, of which one is `needed` unless that is INQ_NONE. */
static void walk(tuple_walk *w, uint32_t k, uint32_t end, uint32_t needed, size_t tuple)
{
    const size_t *row = row_of(w->coverage, k);
    const uint32_t times = w->coverage->times;
    if (k == 1 && needed != INQ_NONE)
        end = needed + 1;
    for (uint32_t f = INQ_MAX(k - 1, needed == INQ_NONE ? 0 : needed); f < end; f++) {
        const size_t next = tuple + row[w->configuration[f]];
        if (k > 1) {
            walk(w, k - 1, f, f == needed ? INQ_NONE : needed, next);
            continue;
        }
        uint32_t *count = &w->coverage->counts[next];
        w->wants += times - INQ_MIN(*count, times);
        *count += (uint32_t)w->added;
    }
}

/* Of the tuples with this factor, or of all if it is INQ_NONE. */
static uint64_t gain_of(inq_tuple_counts *c, const uint32_t *configuration, uint32_t factor)
{
    tuple_walk w = {c, configuration};
    walk(&w, c->strength, c->factors->size, factor, 0);
    return w.wants;
}

void inq_tuple_counts_add(inq_tuple_counts *coverage, const uint32_t *configuration, int32_t times)
{
    if (times != 0)
        walk(&(tuple_walk){coverage, configuration, times}, coverage->strength,
             coverage->factors->size, INQ_NONE, 0);
}

/* ---- Building ---- */

typedef struct {
    inq_tuple_counts *coverage;
    inq_nogoods *nogoods;
    inq_random *random;
    inq_indices fixed; /* the caller's, and then the first tuple's */
    uint32_t *trial;
} row_builder;

/* The next wanted tuple, going round from *tuple for at most *left steps. */
static bool seek_wanted(const inq_tuple_counts *c, size_t *tuple, size_t *left)
{
    while (*left > 0) {
        --*left;
        *tuple = *tuple + 1 == c->size ? 0 : *tuple + 1;
        if (c->counts[*tuple] < c->times)
            return true;
    }
    return false;
}

/* Gives the trial these values, unless it has another of some factor. */
static void take_in(row_builder *b, const uint32_t *values, size_t size)
{
    const uint32_t *factor_of = b->coverage->factors->factor_of.at;
    for (size_t i = 0; i < size; i++)
        if (b->trial[factor_of[values[i]]] != INQ_NONE &&
            b->trial[factor_of[values[i]]] != values[i])
            return;
    for (size_t i = 0; i < size; i++)
        b->trial[factor_of[values[i]]] = values[i];
}

static void pack(row_builder *b)
{
    const inq_tuple_counts *c = b->coverage;
    const inq_factors *factors = c->factors;
    memset(b->trial, 0xff, factors->size * sizeof *b->trial);
    take_in(b, b->fixed.at, b->fixed.size);
    size_t tuple = inq_random_below(b->random, c->size), left = c->size;
    for (uint32_t tries = inq_factors_tuning.packed_tuples * factors->size;
         tries > 0 && seek_wanted(c, &tuple, &left); tries--) {
        uint32_t values[INQ_CONFLICTS_MOST_SIZE];
        inq_tuple_counts_spell(c, tuple, values);
        take_in(b, values, c->strength);
    }
    for (uint32_t f = 0; f < factors->size; f++)
        if (b->trial[f] == INQ_NONE)
            b->trial[f] = factors->starts.at[f] +
                          inq_random_below(b->random, inq_factors_count_values(factors, f));
}

/* Ties go to a random value, which lets the next factors find a way off a plateau. */
static void improve(row_builder *b, uint32_t factor)
{
    const inq_factors *factors = b->coverage->factors;
    const uint32_t count = inq_factors_count_values(factors, factor);
    uint32_t best = b->trial[factor];
    assert(count > 0);
    if (inq_is_listed(b->fixed.at, (uint32_t)b->fixed.size, best))
        return;
    const uint32_t from = inq_factors_step(factors, best, inq_random_below(b->random, count));
    uint64_t least = 0;
    for (uint32_t steps = 0; steps < count; steps++) {
        b->trial[factor] = inq_factors_step(factors, from, steps);
        const uint64_t gain = gain_of(b->coverage, b->trial, factor);
        if (gain >= least && !inq_nogoods_bar(b->nogoods, b->trial)) {
            least = gain + 1;
            best = b->trial[factor];
        }
    }
    b->trial[factor] = best;
}

static inq_status build_best(row_builder *b, uint32_t *configuration)
{
    inq_tuple_counts *c = b->coverage;
    const uint32_t size = c->factors->size;
    assert(size > 0);
    const uint64_t trials =
        CLAMP(inq_factors_tuning.trial_tuples / c->size, 1, inq_factors_tuning.most_trials);
    for (uint64_t trial = 0, best = 0; trial < trials; trial++) {
        bool solved;
        pack(b);
        INQ_TRY(inq_nogoods_solve(b->nogoods, b->fixed, b->trial, &solved));
        const uint32_t from = inq_random_below(b->random, size);
        for (uint32_t i = 0; i < inq_factors_tuning.sweeps * size; i++)
            improve(b, (from + i) % size);
        const uint64_t gain = gain_of(c, b->trial, INQ_NONE);
        if (gain > best)
            memcpy(configuration, b->trial, size * sizeof *b->trial);
        best = INQ_MAX(best, gain);
    }
    return INQ_OK;
}

static void clear_builder(row_builder *b)
{
    INQ_FREE(b->fixed.at, b->trial);
}

inq_status inq_tuple_counts_next(inq_tuple_counts *coverage, inq_nogoods *nogoods,
                                 inq_indices fixed, inq_random *random, uint32_t *configuration,
                                 bool *built)
{
    INQ_AUTO_CLEAR(clear_builder) row_builder b = {coverage, nogoods, random};
    INQ_TRY(INQ_NEW(b.trial, coverage->factors->size));
    INQ_TRY(INQ_APPEND(b.fixed, fixed.at, fixed.size));
    INQ_TRY(INQ_RESIZE(b.fixed, fixed.size + coverage->strength));
    *built = false;
    for (size_t tuple = inq_random_below(random, coverage->size), left = coverage->size;
         seek_wanted(coverage, &tuple, &left);) {
        inq_tuple_counts_spell(coverage, tuple, b.fixed.at + fixed.size);
        memcpy(b.trial, coverage->factors->starts.at, coverage->factors->size * sizeof *b.trial);
        INQ_TRY(inq_nogoods_solve(nogoods, b.fixed, b.trial, built));
        if (*built)
            return build_best(&b, configuration);
        coverage->counts[tuple] += IMPOSSIBLE;
    }
    return INQ_OK;
}
