/* Reducing a text in any language. */
#pragma once

#include "reduce/candidates.h"

INQ_MUST_CHECK inq_status inq_text_reduce(inq_candidates *candidates);
