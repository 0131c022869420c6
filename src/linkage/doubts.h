#pragma once

#include "linkage/linkage.h"
#include "linkage/linker.h"

/* Completes a result that holds the linker's groups: its doubts, and what it may have missed. */
INQ_MUST_CHECK inq_status inq_linker_list_doubts(inq_linker *linker, inq_linkage *linkage);
