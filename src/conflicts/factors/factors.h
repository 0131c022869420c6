/* The inside of a list of factors.
 *
 * Throughout this folder a value is an item's number, a configuration is an array of values by
 * factor, and a combination is a list of ascending values, which is borrowed if passed by value. */
#pragma once

#include <inquest/factors.h>

#include "base/memory.h"

#include <glib.h>

struct inq_factors {
    inq_names *titles, *names; /* of the factors, and of the values */
    inq_indices starts;        /* of each factor's values, and the end of the last */
    inq_indices factor_of;     /* by value */
    uint32_t size;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_factors, inq_factors_free)

static inline uint32_t inq_factors_count_values(const inq_factors *factors, uint32_t factor)
{
    return factors->starts.at[factor + 1] - factors->starts.at[factor];
}

/* The value so many steps after this one, going round within its factor. */
static inline uint32_t inq_factors_step(const inq_factors *factors, uint32_t value, uint32_t steps)
{
    const uint32_t factor = factors->factor_of.at[value], first = factors->starts.at[factor];
    return first + (value - first + steps) % inq_factors_count_values(factors, factor);
}

static inline bool inq_factors_hold(const inq_factors *factors, const uint32_t *configuration,
                                    inq_indices combination)
{
    for (size_t i = 0; i < combination.size; i++)
        if (configuration[factors->factor_of.at[combination.at[i]]] != combination.at[i])
            return false;
    return true;
}
