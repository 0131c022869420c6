/* A hash table that numbers keys from 0 in the order of their arrival. Values belong in an array
 * beside it. A key is any run of bytes, so a struct used as one must have no padding. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint32_t hash;
    uint32_t number_plus_one; /* 0 in an empty slot */
} inq_table_slot;

/* All zeros is an empty table. */
typedef struct {
    INQ_ARRAY(char) bytes;  /* the keys, each padded with zeros to a multiple of 4 bytes */
    INQ_ARRAY(size_t) ends; /* where each key ends, before its padding */
    inq_table_slot *slots;
    size_t slot_count; /* a power of two */
} inq_table;

/* Gives the key's number, adding the key if it is new. `key` must lie outside the table. */
INQ_MUST_CHECK inq_status inq_table_add(inq_table *table, const void *key, size_t size,
                                        uint32_t *number);

/* The key's number, or INQ_NONE. */
uint32_t inq_table_find(const inq_table *table, const void *key, size_t size);

/* The key, aligned for uint32_t and valid until the next addition. `size` may be null. */
const void *inq_table_key(const inq_table *table, uint32_t number, size_t *size);

static inline uint32_t inq_table_size(const inq_table *table)
{
    return (uint32_t)table->ends.size;
}

/* Releases the memory and leaves an empty table. */
void inq_table_clear(inq_table *table);
