/* The gradient by the rate matrix is an integral over the point of the edge where a change happens,
 * taken by Gauss's rule. */
#pragma once

#include "tree/likelihood/template/tables.h"

enum {
    POINTS = 3
};

/* The integrals for one rate, by pair of eigenvalues. */
typedef struct {
    float of[INQ_BASES][INQ_BASES];
} integrals;

INLINE integrals integrate(const inq_site_model *sites, const float *const *decays, size_t slice)
{
    static const float gauss_weight[POINTS] = {5.F / 18, 8.F / 18, 5.F / 18};
    const float rate = sites->rates[rate_of(sites, slice)];
    float kept[POINTS][INQ_BASES];
    integrals result = {0};
    UNROLLED
    for (size_t p = 0; p < POINTS; p++) {
        const float *decay = decays_of(INQ_BASES, sites, decays[p], slice);
        memcpy(kept[p], (float[]){1 + decay[0], 1 + decay[1], 1 + decay[2], 1}, sizeof kept[p]);
    }
    UNROLLED
    for (size_t p = 0; p < POINTS; p++) {
        UNROLLED
        for (size_t k = 0; k < INQ_BASES; k++)
            for (size_t l = 0; l < INQ_BASES; l++)
                result.of[k][l] += rate * gauss_weight[p] * kept[p][k] * kept[POINTS - 1 - p][l];
    }
    return result;
}

INLINE void add_slice(const inq_substitution *model, const integrals *along, inq_side a, inq_side b,
                      size_t part, floats weight, ints most, inq_row sums[INQ_BASES][INQ_BASES])
{
    floats x[INQ_BASES], y[INQ_BASES], of_y[INQ_BASES];
    weight *= share_of(load(INQ_BASES, a, part, x) + load(INQ_BASES, b, part, y) - most);
    UNROLLED
    for (size_t l = 0; l < INQ_BASES; l++)
        of_y[l] = dot(INQ_BASES, model->to_eigen[l], y);
    UNROLLED
    for (size_t k = 0; k < INQ_BASES; k++) {
        const floats of_x = dot(INQ_BASES, model->to_eigen[k], x) * weight;
        UNROLLED
        for (size_t l = 0; l < INQ_BASES; l++)
            put(&sums[k][l], part, get(&sums[k][l], part) + of_x * of_y[l] * along->of[k][l]);
    }
}

TARGET static void add_gradient(const inq_site_model *sites, inq_side a, inq_side b,
                                const inq_row *table, double length, inq_gradient *gradient)
{
    static const double gauss_point[POINTS] = {0.1127016654, 0.5, 0.8872983346};
    const float *decays[POINTS], *whole = decays_for(sites, length, POINTS);
    for (size_t p = 0; p < POINTS; p++)
        decays[p] = decays_for(sites, length * gauss_point[p], p);
    integrals along[INQ_CATEGORIES];
    for (size_t category = 0; category < sites->categories; category++)
        along[category] = integrate(sites, decays, category);

    inq_row sums[INQ_BASES][INQ_BASES] = {0};
    for (size_t block = 0; block < sites->blocks; block++) {
        const size_t first = block * sites->categories;
        if (is_blank(slice_of(INQ_BASES, a, block, first)) ||
            is_blank(slice_of(INQ_BASES, b, block, first)))
            continue;
        if (sites->by_block)
            along[0] = integrate(sites, decays, block);
        for (size_t part = 0; part < PARTS; part++) {
            const ints most = scale_at(INQ_BASES, sites, table, block, part);
            const floats weight = weights_at(sites, block * INQ_LANES + part * WIDTH) /
                                  likelihood_at(INQ_BASES, sites, table, whole, block, part);
            for (size_t i = 0; i < sites->categories; i++)
                add_slice(sites->model, &along[i], slice_of(INQ_BASES, a, block, first + i),
                          slice_of(INQ_BASES, b, block, first + i), part, weight, most, sums);
        }
    }
    for (size_t k = 0; k < INQ_BASES; k++)
        for (size_t l = 0; l < INQ_BASES; l++)
            gradient->of[k][l] += sum_of_row(&sums[k][l]) * length / sites->categories;
}
