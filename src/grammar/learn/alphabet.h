#pragma once

#include "grammar/algebra.h"

/* The tree operator of "label/arity". */
INQ_MUST_CHECK inq_status inq_symbol_operator(inq_algebra *algebra, const char *symbol,
                                              uint32_t *op);
