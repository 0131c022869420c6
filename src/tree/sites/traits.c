#include "tree/sites/sites.h"

/* Keeps the rarest, in order. */
static void offer(uint32_t trait, const uint32_t *holders, uint32_t *rarest)
{
    size_t at = INQ_RARE_TRAITS;
    for (; at > 0 && (!rarest[at - 1] || holders[rarest[at - 1]] > holders[trait]); at--)
        if (at < INQ_RARE_TRAITS)
            rarest[at] = rarest[at - 1];
    if (at < INQ_RARE_TRAITS)
        rarest[at] = trait;
}

/* A trait is a code at a site. The code 0 is no state, so no trait has the number 0. */
inq_status inq_sites_rare_traits(const inq_sites *sites, uint32_t *traits)
{
    const uint32_t size = inq_names_size(sites->names);
    const uint32_t width = (uint32_t)INQ_MIN(sites->width, UINT32_MAX / sites->codes);
    INQ_AUTO uint8_t *codes = NULL;
    INQ_AUTO uint32_t *holders = NULL;
    INQ_TRY(INQ_NEW(codes, sites->width));
    INQ_TRY(INQ_NEW(holders, (size_t)width * sites->codes));
    for (uint32_t item = 0; item < size; item++) {
        sites->spell(sites, item, codes);
        for (uint32_t site = 0; site < width; site++)
            holders[site * sites->codes + codes[site]]++;
    }
    for (uint32_t item = 0; item < size; item++) {
        sites->spell(sites, item, codes);
        for (uint32_t site = 0; site < width; site++) {
            const uint32_t trait = site * sites->codes + codes[site];
            if (holders[trait] <= size / 8 && holders[trait] > 1 && codes[site])
                offer(trait, holders, traits + (size_t)item * INQ_RARE_TRAITS);
        }
    }
    return INQ_OK;
}
