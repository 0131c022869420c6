#include "reduce/range.h"

#include "base/memory.h"
#include "reduce/tuning.h"

#include <math.h>
#include <string.h>

double inq_range_density(const inq_edit_range *range)
{
    return range->found > 0 ? range->found / (range->seen + 1) : range->prior;
}

/* The prior chance that so many edits can all be made. The density is only an estimate, which makes
 * the tail heavier than a geometric one. */
static double survival(const inq_edit_range *range, uint32_t size)
{
    const double weight = range->found + inq_reduce_tuning.density_weight;
    return pow(1 - size * log1p(-inq_range_density(range)) / weight, -weight);
}

/* The posterior weight of all numbers from `size` on. */
static double tail(const inq_edit_range *range, uint32_t size)
{
    double sum = 0, likelihood = 1, from = survival(range, size);
    for (const inq_block_pass *pass = range->passes; pass < range->passes + range->size; pass++) {
        if (range->end - pass->first > size) {
            const double to = survival(range, range->end - pass->first);
            sum += likelihood * (from - to);
            from = to;
        }
        likelihood *= pass->miss;
    }
    return sum + likelihood * from;
}

double inq_range_chance(const inq_edit_range *range, uint32_t size)
{
    return tail(range, size) / tail(range, 0);
}

uint32_t inq_range_quantile(const inq_edit_range *range, double chance)
{
    uint32_t low = 1, high = range->end - range->begin;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        *(inq_range_chance(range, middle) > chance ? &low : &high) = middle;
    }
    const double below = inq_range_chance(range, high);
    return below > 0 && chance - below < inq_range_chance(range, low) - chance ? high : low;
}

/* Where a pass of the block from `first` on stands, or would. */
static uint32_t place_of(const inq_edit_range *range, uint32_t first)
{
    uint32_t place = 0;
    while (place < range->size && range->passes[place].first > first)
        place++;
    return place;
}

bool inq_range_has_passed(const inq_edit_range *range, uint32_t first)
{
    const uint32_t place = place_of(range, first);
    return place < range->size && range->passes[place].first == first;
}

/* A full list forgets its longest block. */
void inq_range_add_pass(inq_edit_range *range, uint32_t first, double miss)
{
    const bool is_new = !inq_range_has_passed(range, first);
    if (is_new && range->size == INQ_RANGE_PASSES)
        range->size--;
    const uint32_t place = place_of(range, first);
    inq_block_pass *pass = &range->passes[place];
    if (is_new) {
        memmove(pass + 1, pass, (range->size++ - place) * sizeof *pass);
        *pass = (inq_block_pass){first, 1};
    }
    pass->miss *= miss;
}

void inq_range_cut(inq_edit_range *range, uint32_t first)
{
    const uint32_t refuted = first ? place_of(range, first - 1) : range->size;
    range->size -= refuted;
    memmove(range->passes, range->passes + refuted, range->size * sizeof *range->passes);
    range->seen += range->end - first;
    range->end = first;
}

void inq_range_give_up_last(inq_edit_range *range)
{
    const double memory = 1 - (1 - inq_reduce_tuning.memory) * inq_range_density(range);
    range->found = range->found * memory + 1;
    range->seen = range->seen * memory + 1;
    range->size = 0;
    range->end--;
}
