/* Keys of questions that depend on the items' lines and their order, not on their indices. Journals
 * and sheets hold these keys, so they must never change. */
#pragma once

#include <inquest/oracle.h>

#include "base/memory.h"

typedef struct {
    uint64_t low, high;
} inq_key;

/* All zeros is a maker that knows no item. */
typedef struct {
    INQ_ARRAY(uint64_t) hashes; /* of each item's line */
    INQ_ARRAY(uint64_t) words;  /* scratch space */
} inq_key_maker;

/* `lines` holds each item's line. It may grow between calls, but not change otherwise. */
INQ_MUST_CHECK inq_status inq_key_make(inq_key_maker *maker, const inq_names *lines,
                                       const inq_question *question, inq_key *key);
void inq_key_maker_clear(inq_key_maker *maker);
