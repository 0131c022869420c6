/* Reversible models of substitution, and the gamma distribution of rates among sites. */
#pragma once

#include <stdint.h>

enum {
    INQ_BASES = 4, /* in the order ACGT */
    INQ_MOST_STATES = 20,
    INQ_CATEGORIES = 4,    /* of the gamma distribution */
    INQ_MATRIX_WIDTH = 32, /* the states, padded to whole vectors */
};

typedef float inq_state_matrix[INQ_MOST_STATES][INQ_MATRIX_WIDTH];

/* The rate matrix is from_eigen * diag(eigenvalue) * to_eigen, scaled to one change in unit time.
 * The eigenvalue 0 comes last. */
typedef struct {
    uint32_t states;
    double frequency[INQ_MOST_STATES];
    double exchange[INQ_MOST_STATES][INQ_MOST_STATES]; /* symmetric */
    float eigenvalue[INQ_MOST_STATES];
    inq_state_matrix to_eigen, from_eigen;

    /* The last step that inq_substitution_improve() found, and how many times it was taken. */
    double step[INQ_BASES][INQ_BASES], stride;
} inq_substitution;

/* The derivatives of a log-likelihood by the entries of the rate matrix, in its eigenbasis. */
typedef struct {
    double of[INQ_BASES][INQ_BASES];
} inq_gradient;

void inq_substitution_lg(inq_substitution *model);

/* GTR with the frequencies of these counts, and equal rates of exchange. */
void inq_substitution_gtr(inq_substitution *model, const double counts[INQ_BASES]);

/* Improves GTR's rates by a step of expectation maximization (Holmes and Rubin, 2002). */
void inq_substitution_improve(inq_substitution *model, const inq_gradient *gradient);

/* The mean of each quarter of the gamma distribution with mean 1 (Yang, 1994). */
void inq_gamma_rates(double shape, double rates[INQ_CATEGORIES]);
