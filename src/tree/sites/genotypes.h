/* Genotypes of two alleles at each site. Two samples differ there by the share of their alleles
 * that they do not have in common: 0, a half or 1. A haploid call counts as two of a kind. */
#pragma once

#include "tree/sites/sites.h"

/* Both alleles are INQ_NONE if it was not called. */
typedef struct {
    uint32_t first, second;
} inq_genotype;

typedef struct inq_genotypes inq_genotypes;

/* Makes genotypes without sites yet, which `input` owns. Copies the names. */
INQ_MUST_CHECK inq_status inq_genotypes_new(const inq_names *samples, inq_input *input,
                                            inq_genotypes **genotypes);

/* Adds a site, with a call for each sample, unless all that were called are alike. */
INQ_MUST_CHECK inq_status inq_genotypes_add(inq_genotypes *genotypes, const inq_genotype *calls);

/* Call this last. If no site varies, one is kept, so that the samples can be seen to be equal. */
INQ_MUST_CHECK inq_status inq_genotypes_finish(inq_genotypes *genotypes);
