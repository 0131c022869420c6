/* The likelihood at an edge, for any length, from a table.
 *
 * A slice of it has a row for each eigenvalue but 0, to be multiplied by its decay; then the
 * likelihood at length 0; then the scale, which the slices of a block share. */
#pragma once

#include "tree/likelihood/template/partials.h"

INLINE void share_scale(size_t states, size_t part, inq_row *block)
{
    ints most = (ints)get(block + states, part);
    for (size_t category = 1; category < INQ_CATEGORIES; category++)
        most = larger(most, (ints)get(block + category * (states + 1) + states, part));
    for (size_t category = 0; category < INQ_CATEGORIES; category++) {
        inq_row *rows = block + category * (states + 1);
        const floats share = share_of((ints)get(rows + states, part) - most) / INQ_CATEGORIES;
        UNROLLED
        for (size_t i = 0; i < states; i++)
            put(rows + i, part, get(rows + i, part) * share);
        put(rows + states, part, (floats)most);
    }
}

INLINE void join_slice(size_t states, const inq_substitution *restrict model, inq_side a,
                       inq_side b, size_t part, inq_row *restrict rows)
{
    floats x[INQ_MOST_STATES], y[INQ_MOST_STATES];
    ints scale = load(states, a, part, x);
    scale += load(states, b, part, y);
    if (is_blank(a) || is_blank(b)) {
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            put(rows + k, part, (floats){0});
    } else {
        floats of_x[INQ_MOST_STATES], of_y[INQ_MOST_STATES];
        multiply(states - 1, states, model->to_eigen, x, of_x);
        multiply(states - 1, states, model->to_eigen, y, of_y);
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            put(rows + k, part, of_x[k] * of_y[k]);
    }
    UNROLLED
    for (size_t i = 0; i < states; i++)
        y[i] *= x[i];
    put(rows + states - 1, part, dot(states, model->to_eigen[states - 1], y));
    put(rows + states, part, (floats)scale);
}

INLINE void join_in(size_t states, const inq_site_model *shared, inq_side a, inq_side b,
                    inq_row *table)
{
    const inq_site_model sites = *shared;
    for (size_t block = 0; block < sites.blocks; block++) {
        for (size_t part = 0, first = block * sites.categories; part < PARTS; part++) {
            for (size_t slice = first; slice < first + sites.categories; slice++)
                join_slice(states, sites.model, slice_of(states, a, block, slice),
                           slice_of(states, b, block, slice), part, table + slice * (states + 1));
            if (sites.categories > 1)
                share_scale(states, part, table + first * (states + 1));
        }
    }
}

TARGET static void join(const inq_site_model *sites, inq_side a, inq_side b, inq_row *table)
{
    BY_STATES(join_in, sites, a, b, table);
}

INLINE floats likelihood_at(size_t states, const inq_site_model *sites, const inq_row *table,
                            const float *decays, size_t block, size_t part)
{
    floats sum = {0};
    for (size_t slice = block * sites->categories; slice < (block + 1) * sites->categories;
         slice++) {
        const inq_row *rows = table + slice * (states + 1);
        floats likelihood = get(rows + states - 1, part);
        UNROLLED
        for (size_t k = 0; k < states - 1; k++)
            likelihood = add_product(likelihood, get(rows + k, part),
                                     decays_of(states, sites, decays, slice)[k]);
        sum += likelihood;
    }
    return positive(sum);
}

INLINE ints scale_at(size_t states, const inq_site_model *sites, const inq_row *table, size_t block,
                     size_t part)
{
    return (ints)get(table + block * sites->categories * (states + 1) + states, part);
}

INLINE double score_in(size_t states, const inq_site_model *shared, const inq_row *table,
                       double length, double *by_site)
{
    const inq_site_model sites = *shared;
    const float *decays = decays_for(shared, length, 0);
    double sums[INQ_LANES] = {0};
    for (size_t block = 0; block < sites.blocks; block++)
        for (size_t part = 0; part < PARTS; part++)
            add_logarithms(&sites, block * INQ_LANES + part * WIDTH,
                           likelihood_at(states, &sites, table, decays, block, part),
                           scale_at(states, &sites, table, block, part), sums, by_site);
    return log_likelihood_of(sums);
}

TARGET static double score(const inq_site_model *sites, const inq_row *table, double length,
                           double *by_site)
{
    return BY_STATES(score_in, sites, table, length, by_site);
}

INLINE inq_derivatives derive_in(size_t states, const inq_site_model *shared, const inq_row *table,
                                 double length)
{
    const inq_site_model sites = *shared;
    const float *eigenvalue = sites.model->eigenvalue;
    const float *decays = decays_for(shared, length, 0);
    inq_row slopes = {0}, curvatures = {0};
    for (size_t block = 0; block < sites.blocks; block++) {
        for (size_t part = 0, first = block * sites.categories; part < PARTS; part++) {
            floats likelihood = {0}, slope = {0}, curvature = {0};
            for (size_t slice = first; slice < first + sites.categories; slice++) {
                const inq_row *rows = table + slice * (states + 1);
                const float *decay = decays_of(states, &sites, decays, slice);
                const float rate = sites.rates[rate_of(&sites, slice)];
                floats once = {0}, twice = {0};
                likelihood += get(rows + states - 1, part);
                UNROLLED
                for (size_t k = 0; k < states - 1; k++) {
                    const floats lost = get(rows + k, part) * decay[k];
                    const floats term = (get(rows + k, part) + lost) * eigenvalue[k];
                    likelihood += lost;
                    once += term;
                    twice = add_product(twice, term, eigenvalue[k]);
                }
                slope += once * rate;
                curvature += twice * (rate * rate);
            }
            const floats weight = weights_at(&sites, block * INQ_LANES + part * WIDTH);
            const floats inverse = 1 / positive(likelihood);
            slope *= inverse;
            put(&slopes, part, get(&slopes, part) + weight * slope);
            put(&curvatures, part,
                get(&curvatures, part) + weight * (curvature * inverse - slope * slope));
        }
    }
    return (inq_derivatives){sum_of_row(&slopes), sum_of_row(&curvatures)};
}

TARGET static inq_derivatives derive(const inq_site_model *sites, const inq_row *table,
                                     double length)
{
    return BY_STATES(derive_in, sites, table, length);
}
