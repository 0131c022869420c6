#pragma once

#include "base/text.h"

/* Adds two records as the columns of a table, for a terminal of this width. */
void inq_side_by_side(inq_text *text, const inq_items *items, const uint32_t pair[2], int width);
