#include "tree/sites/profiles.h"

#include <string.h>

/* The width that every x86-64 and aarch64 processor has. Comparisons wait for memory anyway. */
typedef uint16_t lanes __attribute__((vector_size(16)));

enum {
    LANES = sizeof(lanes) / sizeof(uint16_t)
};

_Static_assert(INQ_MOST_LOCI / LANES <= UINT16_MAX, "a lane's count must not overflow");

static inq_differences compare(const void *self, uint32_t a, uint32_t b)
{
    const inq_profiles *p = self;
    const uint16_t *first = p->alleles.at + a * p->stride, *second = p->alleles.at + b * p->stride;
    lanes missing = {0}, not_different = {0};
    for (size_t i = 0; i < p->stride; i += LANES) {
        lanes x, y;
        memcpy(&x, first + i, sizeof x);
        memcpy(&y, second + i, sizeof y);
        const lanes absent = (lanes)((x == INQ_NO_ALLELE) | (y == INQ_NO_ALLELE));
        missing -= absent; /* true is -1 */
        not_different -= absent | (lanes)(x == y);
    }
    size_t shared = p->stride, different = p->stride;
    for (size_t lane = 0; lane < LANES; lane++) {
        shared -= missing[lane];
        different -= not_different[lane];
    }
    return (inq_differences){(double)different, shared};
}

static void spell(const void *self, uint32_t item, uint8_t *codes)
{
    const inq_profiles *p = self;
    const uint16_t *alleles = p->alleles.at + item * p->stride;
    const size_t loci = p->sites.count;
    for (size_t i = 0; i < loci; i++)
        codes[i] = alleles[i] == INQ_NO_ALLELE ? 0 : (uint8_t)(1 + alleles[i] % UINT8_MAX);
}

static void release(void *self)
{
    inq_profiles *p = self;
    inq_names_free(p->sites.names);
    INQ_FREE(p->alleles.at, p);
}

inq_status inq_profiles_new(size_t loci, inq_input *input, inq_profiles **profiles)
{
    g_autoptr(inq_names) names = NULL;
    inq_profiles *p;
    INQ_TRY(inq_names_new(&names));
    INQ_TRY(INQ_NEW(p, 1));
    p->sites = (inq_sites){.compare = compare,
                           .spell = spell,
                           .free = release,
                           .names = g_steal_pointer(&names),
                           .count = loci,
                           .width = loci,
                           .codes = UINT8_MAX + 1,
                           .least_difference = 1,
                           .difference = "allele difference"};
    p->stride = (loci + LANES - 1) / LANES * LANES;
    inq_input_hold_sites(&p->sites, input);
    *profiles = p;
    return INQ_OK;
}
