#include "base/table.h"

#include <string.h>
#include <xxhash.h>

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

const void *inq_table_key(const inq_table *table, uint32_t number, size_t *size)
{
    const size_t start = number ? padded(table->ends.at[number - 1]) : 0;
    if (size)
        *size = table->ends.at[number] - start;
    return table->bytes.at + start;
}

/* The slot that holds the key, or the empty one where it belongs. */
static inq_table_slot *probe(const inq_table *table, const void *key, size_t size, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        inq_table_slot *slot = &table->slots[at & (table->slot_count - 1)];
        if (!slot->number_plus_one)
            return slot;
        if (slot->hash != hash)
            continue;
        size_t held_size;
        const void *held = inq_table_key(table, slot->number_plus_one - 1, &held_size);
        if (held_size == size && (size == 0 || memcmp(held, key, size) == 0))
            return slot;
    }
}

static inq_status grow(inq_table *table)
{
    if (inq_table_size(table) >= INT32_MAX)
        return INQ_FAIL(INQ_TOO_LARGE, "a table has outgrown its 2^31 entries");
    const size_t count = table->slot_count ? 2 * table->slot_count : 16;
    inq_table_slot *slots;
    INQ_TRY(INQ_NEW(slots, count));
    for (size_t i = 0; i < table->slot_count; i++) {
        if (!table->slots[i].number_plus_one)
            continue;
        size_t at = table->slots[i].hash;
        while (slots[at & (count - 1)].number_plus_one)
            at++;
        slots[at & (count - 1)] = table->slots[i];
    }
    inq_free(table->slots);
    table->slots = slots;
    table->slot_count = count;
    return INQ_OK;
}

inq_status inq_table_add(inq_table *table, const void *key, size_t size, uint32_t *number)
{
    if (3 * table->ends.size >= 2 * table->slot_count)
        INQ_TRY(grow(table));
    const uint32_t hash = (uint32_t)XXH3_64bits(key, size);
    inq_table_slot *slot = probe(table, key, size, hash);
    if (!slot->number_plus_one) {
        const size_t start = table->bytes.size;
        INQ_TRY(INQ_RESERVE(table->bytes, start + padded(size) + 1));
        INQ_TRY(INQ_PUSH(table->ends, start + size));
        table->bytes.size += padded(size);
        if (size)
            memcpy(table->bytes.at + start, key, size);
        memset(table->bytes.at + start + size, 0, padded(size) - size);
        *slot = (inq_table_slot){hash, inq_table_size(table)};
    }
    *number = slot->number_plus_one - 1;
    return INQ_OK;
}

uint32_t inq_table_find(const inq_table *table, const void *key, size_t size)
{
    if (!table->slots)
        return INQ_NONE;
    const inq_table_slot *slot = probe(table, key, size, (uint32_t)XXH3_64bits(key, size));
    return slot->number_plus_one ? slot->number_plus_one - 1 : INQ_NONE;
}

void inq_table_clear(inq_table *table)
{
    INQ_FREE(table->bytes.at, table->ends.at, table->slots);
    *table = (inq_table){0};
}
