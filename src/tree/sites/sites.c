#include "tree/sites/sites.h"

#include "tree/distance.h"

#include <math.h>

typedef struct {
    inq_distances distances;
    const inq_sites *sites;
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

static inq_status new_oracle(const inq_input *input, inq_oracle **oracle)
{
    site_distances *made;
    INQ_TRY(INQ_NEW(made, 1));
    *made = (site_distances){{inq_names_size(input->names), measure, inq_free}, input->sites};
    return inq_oracle_from_distances(&made->distances, oracle);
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
