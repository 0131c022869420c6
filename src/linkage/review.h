#pragma once

#include "linkage/linker.h"

/* Splits the groups that their answers do not hold together. If it `may_ask`, it goes on until
 * every cut of every group is firm, or has no pair left to ask. */
INQ_MUST_CHECK inq_status inq_linker_review(inq_linker *linker, bool may_ask);
