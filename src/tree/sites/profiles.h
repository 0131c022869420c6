/* Allele profiles: a number for each item at each locus, of which only equality matters. */
#pragma once

#include "tree/sites/sites.h"

enum {
    INQ_MOST_LOCI = 1 << 18,
    INQ_NO_ALLELE = 0,
};

typedef struct {
    inq_sites sites;
    size_t stride;               /* of a profile, padded with INQ_NO_ALLELE */
    INQ_ARRAY(uint16_t) alleles; /* profile after profile */
} inq_profiles;

/* Makes profiles without items yet, which `input` owns. */
INQ_MUST_CHECK inq_status inq_profiles_new(size_t loci, inq_input *input, inq_profiles **profiles);
