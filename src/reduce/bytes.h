/* Reducing a file of which nothing is known. */
#pragma once

#include "reduce/candidates.h"

INQ_MUST_CHECK inq_status inq_bytes_reduce(inq_candidates *candidates);
