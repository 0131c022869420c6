/* A test of whether the lone records stand alone only because their text is useless. */
#pragma once

#include "linkage/linker.h"

/* Sets `has_failed_audit` if they do. Asks nothing if few stand alone, or if every two groups are
 * to be compared in any case. */
INQ_MUST_CHECK inq_status inq_linker_audit(inq_linker *linker);
