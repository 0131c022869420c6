#pragma once

#include <stdbool.h>

/* Reads a word that is one finite decimal number and nothing else, in any locale. With
 * `decimal_comma`, a comma may stand for the point. */
bool inq_number_parse(const char *word, bool decimal_comma, double *number);
