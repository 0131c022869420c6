/* The inside of a distance matrix, and how its readers fill it. */
#pragma once

#include "tree/tree.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_matrix, inq_matrix_free)

/* Only one triangle is kept, the one that arrives first: the upper of a square matrix. */
struct inq_matrix {
    inq_names *names;
    INQ_ARRAY(double *) rows; /* the upper from the diagonal on, or the lower up to it */
    size_t width;             /* of an upper triangle; 0 for a lower one */
    double largest;
};

/* A row as the file has it. Entries outside it count as left out. */
typedef struct {
    const char *name;
    const double *entries; /* NAN where one is left out */
    size_t first, size;    /* its first column, and the number of entries */
    size_t line;
} inq_matrix_row;

/* Reads a number, or a word such as NA as INFINITY, or an empty one as NAN. */
bool inq_matrix_parse(const char *word, bool decimal_comma, double *entry);

/* Averages a pair's entry with the one kept, if that is finite, and updates the largest so far.
 * False if they plainly disagree. */
bool inq_matrix_merge(double *kept, double entry, double *largest);

/* The first row decides which triangle is kept. It must reach the last column, if the upper. */
INQ_MUST_CHECK inq_status inq_matrix_add(inq_matrix *matrix, inq_source *source,
                                         inq_matrix_row row);

/* INQ_TOO_LARGE if a matrix may not have this many rows. */
INQ_MUST_CHECK inq_status inq_matrix_allow(const inq_source *source, size_t rows);

/* Fails for a row that comes after as many as there are columns. */
INQ_MUST_CHECK inq_status inq_matrix_refuse_row(const inq_source *source, size_t line,
                                                size_t columns);
