#include "oracle/key.h"

#include "io/items.h"

#include <glib.h>
#include <string.h>
#include <xxhash.h>

inq_status inq_key_maker_add(inq_key_maker *maker, const char *line)
{
    return INQ_PUSH(maker->hashes, GUINT64_TO_LE(XXH3_64bits(line, strlen(line))));
}

static inq_status add_line(void *maker, char *line)
{
    return inq_key_maker_add(maker, line);
}

inq_status inq_key_maker_add_items(inq_key_maker *maker, const inq_items *items)
{
    return inq_items_visit_lines(items, add_line, maker);
}

inq_status inq_key_make(inq_key_maker *maker, const inq_question *question, inq_key *key)
{
    INQ_TRY(INQ_RESERVE(maker->words, 2 * question->size + 1));
    size_t size = 0;
    for (size_t i = 0; i < question->size; i++) {
        maker->words.at[size++] = maker->hashes.at[question->items[i]];
        if (question->values)
            maker->words.at[size++] = GUINT64_TO_LE(question->values[i]);
    }
    const uint64_t seed = (uint64_t)question->attempt << 8 | question->ask;
    const XXH128_hash_t hash =
        question->text ? XXH3_128bits_withSeed(question->text, strlen(question->text), seed)
                       : XXH3_128bits_withSeed(maker->words.at, size * sizeof(uint64_t), seed);
    *key = (inq_key){GUINT64_TO_LE(hash.low64), GUINT64_TO_LE(hash.high64)};
    return INQ_OK;
}

void inq_key_maker_clear(inq_key_maker *maker)
{
    inq_free(maker->hashes.at);
    inq_free(maker->words.at);
    *maker = (inq_key_maker){0};
}
