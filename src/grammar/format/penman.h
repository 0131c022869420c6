/* How a PENMAN graph is a graph of the class.
 *
 * The tree is followed as written, so inverse roles, the order of roles and duplicates all stay.
 * A variable that is mentioned again gets one shared leaf, its handle.
 *
 *     /concept(handle, first role)    a variable; either target may be missing
 *     :role(value, next role)         the value is a variable, a handle or a constant
 *     =constant
 *     ~(handles..., role)             restores the order of handles where references cross
 *
 * The alignment of a reference, as in `:ARG0 b~e.3`, follows the role's label after a space. */
#pragma once

#include <stddef.h>

/* The length of the symbol or string at `text`, with any alignment; 0 if there is none, or if its
 * quote is not closed. */
size_t inq_penman_token(const char *text);
