/* The search gives the factors their values in order. Where every value of one would end a nogood,
 * the earlier parts of those nogoods are a nogood too. It learns that, and jumps back to its last
 * factor, so that factors which play no part are never tried in all their ways. */
#include "conflicts/factors/nogoods.h"

#include <string.h>

enum {
    MOST_LEARNED = 100000
};

inq_status inq_nogoods_init(inq_nogoods *nogoods, const inq_factors *factors)
{
    *nogoods = (inq_nogoods){factors};
    INQ_TRY(INQ_NEW(nogoods->first, factors->factor_of.size));
    INQ_TRY(INQ_NEW(nogoods->wished, factors->size));
    INQ_TRY(INQ_NEW(nogoods->is_fixed, factors->size));
    return INQ_NEW(nogoods->is_blamed, factors->size);
}

void inq_nogoods_clear(inq_nogoods *nogoods)
{
    INQ_FREE(nogoods->all.at, nogoods->values.at, nogoods->first, nogoods->wished,
             nogoods->is_fixed, nogoods->is_blamed);
}

inq_status inq_nogoods_push(inq_nogoods *nogoods, inq_indices combination)
{
    uint32_t *first = &nogoods->first[INQ_LAST(combination)];
    const inq_nogood nogood = {nogoods->values.size, combination.size, *first};
    INQ_TRY(INQ_APPEND(nogoods->values, combination.at, combination.size));
    INQ_TRY(INQ_PUSH(nogoods->all, nogood));
    *first = (uint32_t)nogoods->all.size;
    return INQ_OK;
}

void inq_nogoods_truncate(inq_nogoods *nogoods, size_t size)
{
    for (; nogoods->all.size > size; nogoods->all.size--) {
        const inq_nogood last = INQ_LAST(nogoods->all);
        nogoods->first[nogoods->values.at[last.start + last.size - 1]] = last.next;
        nogoods->values.size = last.start;
    }
}

/* A nogood that the configuration holds, and that ends at this factor; or an empty list. */
static inq_indices find_ending(const inq_nogoods *nogoods, const uint32_t *configuration,
                               uint32_t factor)
{
    for (uint32_t link = nogoods->first[configuration[factor]]; link;) {
        const inq_nogood *nogood = &nogoods->all.at[link - 1];
        const inq_indices values = {nogoods->values.at + nogood->start, nogood->size};
        if (inq_factors_hold(nogoods->factors, configuration, values))
            return values;
        link = nogood->next;
    }
    return (inq_indices){0};
}

bool inq_nogoods_bar(const inq_nogoods *nogoods, const uint32_t *configuration)
{
    for (uint32_t f = 0; nogoods->all.size > 0 && f < nogoods->factors->size; f++)
        if (configuration[f] != INQ_NONE && find_ending(nogoods, configuration, f).size > 0)
            return true;
    return false;
}

/* Gives the factor a value. If none will do, `is_blamed` marks the factors that are in the way. */
static bool choose_value(inq_nogoods *nogoods, uint32_t *configuration, uint32_t factor)
{
    const inq_factors *factors = nogoods->factors;
    const uint32_t count =
        nogoods->is_fixed[factor] ? 1 : inq_factors_count_values(factors, factor);
    for (uint32_t steps = 0; steps < count; steps++) {
        configuration[factor] = inq_factors_step(factors, nogoods->wished[factor], steps);
        const inq_indices nogood = find_ending(nogoods, configuration, factor);
        if (nogood.size == 0)
            return true;
        if (steps == 0)
            memset(nogoods->is_blamed, 0, factor * sizeof *nogoods->is_blamed);
        for (size_t i = 0; i < nogood.size; i++)
            nogoods->is_blamed[factors->factor_of.at[nogood.at[i]]] = true;
    }
    return false;
}

static inq_status search(inq_nogoods *nogoods, uint32_t *configuration, bool *solved)
{
    INQ_AUTO inq_indices learned = {0};
    for (uint32_t factor = 0, jumps = 0; factor < nogoods->factors->size;) {
        if (choose_value(nogoods, configuration, factor)) {
            factor++;
            continue;
        }
        learned.size = 0;
        for (uint32_t f = 0; f < factor; f++)
            if (nogoods->is_blamed[f] && !nogoods->is_fixed[f])
                INQ_TRY(INQ_PUSH(learned, configuration[f]));
        if (learned.size == 0)
            return INQ_OK;
        if (++jumps > MOST_LEARNED)
            return INQ_FAIL(INQ_TOO_LARGE, "the forbidden and failing combinations are too "
                                           "intricate to find a configuration without them");
        INQ_TRY(inq_nogoods_push(nogoods, learned));
        factor = nogoods->factors->factor_of.at[INQ_LAST(learned)];
    }
    *solved = true;
    return INQ_OK;
}

inq_status inq_nogoods_solve(inq_nogoods *nogoods, inq_indices fixed, uint32_t *configuration,
                             bool *solved)
{
    const inq_factors *factors = nogoods->factors;
    *solved = false;
    memset(nogoods->is_fixed, 0, factors->size * sizeof *nogoods->is_fixed);
    memcpy(nogoods->wished, configuration, factors->size * sizeof *configuration);
    for (size_t i = 0; i < fixed.size; i++) {
        nogoods->is_fixed[factors->factor_of.at[fixed.at[i]]] = true;
        nogoods->wished[factors->factor_of.at[fixed.at[i]]] = fixed.at[i];
    }
    if (!inq_factors_hold(factors, nogoods->wished, fixed))
        return INQ_OK;

    /* What is learned holds only beside these fixed values. */
    const size_t size = nogoods->all.size;
    const inq_status status = search(nogoods, configuration, solved);
    inq_nogoods_truncate(nogoods, size);
    return status;
}
