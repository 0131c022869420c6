/* From what two sequences have in common to their evolutionary distance. */
#pragma once

#include "tree/alignment/compare.h"

/* Henikoff and Henikoff's BLOSUM62 (1992), in half bits, in the order of INQ_AMINO_LETTERS. Only
 * the diagonal and what lies below it are filled. */
extern const int8_t inq_blosum62[INQ_AMINO_ACIDS][INQ_AMINO_ACIDS];

typedef struct {
    inq_model model; /* never the default */
    bool is_protein;
    inq_costs costs;
    double gamma; /* the shape of the rates among sites, or 0 if all are equal */
} inq_correction;

/* Refuses a model that is for the other kind of letters. */
INQ_MUST_CHECK inq_status inq_correction_for(inq_model model, double gamma, bool protein,
                                             inq_correction *correction);

/* INFINITY if saturated. Some column must be shared. */
double inq_correction_apply(const inq_correction *correction, inq_comparison counts);

/* inq_oracle_from_alignment(), with `gamma` as in inq_input_options. */
INQ_MUST_CHECK inq_status inq_oracle_from_columns(const inq_alignment *alignment, inq_model model,
                                                  double gamma, inq_oracle **oracle);
