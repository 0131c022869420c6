#pragma once

#include "linkage/linker.h"

/* Moves records out of small groups, into those that the answers favour. A review must follow. */
INQ_MUST_CHECK inq_status inq_linker_move(inq_linker *linker);
