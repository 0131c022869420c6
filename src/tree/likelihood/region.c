#include "tree/likelihood/region.h"

#include "tree/likelihood/tuning.h"

#include <math.h>

inq_status inq_rows_reserve(inq_rows *rows, size_t count)
{
    if (count <= rows->capacity)
        return INQ_OK;
    inq_free(rows->memory);
    *rows = (inq_rows){0};
    count += count / 4; /* pages that are never touched cost nothing, and new ones do */
    INQ_TRY(inq_allocate(&rows->memory, count + 1, sizeof(inq_row)));
    rows->at = (inq_row *)(rows->memory + -(uintptr_t)rows->memory % sizeof(inq_row));
    rows->capacity = count;
    return INQ_OK;
}

inq_status inq_region_begin(inq_region *region, size_t spare_partials)
{
    const size_t partial = inq_partial_rows(&region->sites);
    const size_t scratch = inq_scratch_rows(&region->sites), by_site = 2 * region->sites.blocks;
    INQ_TRY(inq_rows_reserve(
        &region->rows, scratch + by_site + (1 + spare_partials + region->vertices.size) * partial));
    region->sites.scratch = region->rows.at;
    region->by_site = (double *)(region->rows.at + scratch);
    region->table = region->rows.at + scratch + by_site;
    region->spare = region->table + partial;
    region->messages = region->spare + spare_partials * partial;
    region->gains = (inq_gains){0};
    return INQ_OK;
}

void inq_region_clear(inq_region *region)
{
    INQ_FREE(region->vertices.at, region->rows.memory);
}

const inq_row *inq_region_message(inq_region *region, uint32_t from, uint32_t to)
{
    inq_row *message = region->messages + from * inq_partial_rows(&region->sites);
    if (region->vertices.at[from].facing != to) {
        region->kernels->send(&region->sites, inq_region_side(region, from, to),
                              inq_region_length(region, from, to), message);
        region->vertices.at[from].facing = to;
    }
    return message;
}

inq_side inq_region_side(inq_region *region, uint32_t from, uint32_t to)
{
    if (inq_vertex_is_tip(&region->vertices.at[from]))
        return region->vertices.at[from].tip;
    uint32_t behind[2];
    inq_region_others(region, from, to, behind);
    return (inq_side){inq_region_message(region, behind[0], from),
                      inq_region_message(region, behind[1], from)};
}

void inq_region_join(inq_region *region, uint32_t u, uint32_t v)
{
    region->kernels->join(&region->sites, inq_region_side(region, u, v),
                          inq_region_side(region, v, u), region->table);
}

double inq_region_score(const inq_region *region, double length)
{
    return region->kernels->score(&region->sites, region->table, length, NULL);
}

/* Near a length t with k changes, the log-likelihood is about k log t - ct. Newton's method creeps
 * up such a curve and overshoots down it, so where the derivatives fit one, this goes to its top.
 */
static double next_length(double length, inq_derivatives at)
{
    if (!(at.curvature < 0))
        return at.slope > 0 ? 4 * length : at.slope < 0 ? length / 8 : length;
    const double newton = length - at.slope / at.curvature, pull = -at.curvature * length;
    if (newton <= 0 || at.slope > 0.9999 * pull)
        return at.slope > 0 ? newton + length : 0;
    return fmin(length * pull / (pull - at.slope), 3 * length + 0.02);
}

double inq_region_best_length(const inq_region *region, double start)
{
    const double shortest = region->shortest, longest = inq_likelihood_tuning.longest;
    double length = fmin(fmax(start, shortest), longest), low = 0, high = INFINITY;
    for (uint32_t step = 0; step < inq_likelihood_tuning.length_steps; step++) {
        const inq_derivatives at = region->kernels->derive(&region->sites, region->table, length);
        *(at.slope > 0 ? &low : &high) = length;
        double next = fmin(fmax(next_length(length, at), shortest), longest);
        if (next == length)
            break;
        if (next <= low || next >= high)
            next = sqrt(low * high);
        const double promise = fabs(at.slope * (next - length)) / 2;
        const bool is_near = next > length / 2 && next < 2 * length;
        length = next;
        if (is_near && promise < inq_likelihood_tuning.length_gain)
            break;
    }
    return length;
}

double inq_region_fit(inq_region *region, uint32_t u, uint32_t v)
{
    inq_region_join(region, u, v);
    const double length = inq_region_best_length(region, inq_region_length(region, u, v));
    inq_vertex *at = region->vertices.at;
    if (length != inq_region_length(region, u, v) || at[u].facing != v)
        at[u].facing = INQ_NONE;
    if (length != inq_region_length(region, u, v) || at[v].facing != u)
        at[v].facing = INQ_NONE;
    at[u].length[inq_vertex_slot(&at[u], v)] = at[v].length[inq_vertex_slot(&at[v], u)] = length;
    return length;
}
