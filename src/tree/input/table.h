/* A first look at a table, to tell pairs and profiles from a matrix. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* A cell in the head of a file, without quotation marks and spaces around it. */
typedef struct {
    const char *at;
    size_t size;
} inq_table_cell;

enum {
    INQ_CELLS_SEEN = 8,
    INQ_ROWS_SEEN = 40,
};

typedef struct {
    size_t width;
    inq_table_cell cells[INQ_CELLS_SEEN]; /* the first ones; empty past the width */
    size_t fractions;                     /* cells but the first whose number is not whole */
    bool is_binary;                       /* each number in them is 0 or 1 */
} inq_row_start;

/* The first rows that have two cells or more, and do not start with "##". */
typedef struct {
    char delimiter; /* a space if there is no other */
    size_t size;
    bool is_cut; /* the last row may go on */
    inq_row_start rows[INQ_ROWS_SEEN];
} inq_table_start;

void inq_table_look(const char *head, inq_table_start *table);

bool inq_cell_is_numeric(inq_table_cell cell);
bool inq_cells_are_equal(inq_table_cell a, inq_table_cell b);

/* Whether it is one of these words, which are parted by spaces, in any case. */
bool inq_cell_is_among(inq_table_cell cell, const char *words);

static inline inq_table_cell inq_cell_of(const char *text)
{
    return (inq_table_cell){text, strlen(text)};
}

static inline bool inq_word_is_among(const char *word, const char *words)
{
    return inq_cell_is_among(inq_cell_of(word), words);
}
