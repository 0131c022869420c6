#include "tree/sites/sites.h"

#include "tree/distance.h"

#include <math.h>

typedef struct {
    inq_distances distances;
    const inq_sites *sites;
    float *known; /* the share of the sites at which each item has a state */
} site_distances;

/* Unscaled, an item with many missing sites would seem near to all others. */
static double measure(const void *self, uint32_t a, uint32_t b)
{
    const inq_sites *sites = ((const site_distances *)self)->sites;
    const inq_differences counts = sites->compare(sites, a, b);
    if (counts.shared == 0)
        return a == b ? 0 : NAN;
    return counts.different * (double)sites->count / (double)counts.shared;
}

/* An estimate, as if each item lacked its sites at random. */
static double weigh(const void *self, uint32_t a, uint32_t b)
{
    const float *known = ((const site_distances *)self)->known;
    return a == b ? known[a] : known[a] * known[b];
}

static inq_status find_traits(const void *self, uint32_t *traits)
{
    return inq_sites_rare_traits(((const site_distances *)self)->sites, traits);
}

static void free_distances(void *self)
{
    site_distances *made = self;
    INQ_FREE(made->known, made);
}

static inq_status new_oracle(const inq_input *input, inq_oracle **oracle)
{
    const inq_sites *sites = input->sites;
    const uint32_t size = inq_names_size(input->names);
    INQ_AUTO site_distances *made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    *made = (site_distances){
        {size, measure, free_distances, .weight = weigh, .rare_traits = find_traits}, sites};
    INQ_TRY(INQ_NEW(made->known, size));
    for (uint32_t item = 0; sites->count && item < size; item++)
        made->known[item] = (float)sites->compare(sites, item, item).shared / (float)sites->count;
    return inq_oracle_from_distances((inq_distances *)g_steal_pointer(&made), oracle);
}

static void release(void *sites)
{
    inq_sites_free(sites);
}

void inq_input_hold_sites(inq_sites *sites, inq_input *input)
{
    static const inq_input_kind kind = {new_oracle, release};
    input->kind = &kind;
    input->data = sites;
    input->sites = sites;
    input->names = sites->names;
}
