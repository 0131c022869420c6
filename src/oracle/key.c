#include "oracle/key.h"

#include <glib.h>
#include <string.h>
#include <xxhash.h>

/* XXH3 merely adds its seed to a short input, so the repeat of one string would get the key of a
 * similar one. A text is therefore hashed before the seed comes in, except in the two kinds whose
 * keys format 1 has fixed. */
static XXH128_hash_t hash_text(const inq_question *question, uint64_t seed)
{
    const size_t size = strlen(question->text);
    if (question->ask == INQ_ASK_MEMBER || question->ask == INQ_ASK_EQUIVALENT)
        return XXH3_128bits_withSeed(question->text, size, seed);
    XXH128_canonical_t digest;
    XXH128_canonicalFromHash(&digest, XXH3_128bits(question->text, size));
    return XXH3_128bits_withSeed(&digest, sizeof digest, seed);
}

inq_status inq_key_make(inq_key_maker *maker, const inq_names *lines, const inq_question *question,
                        inq_key *key)
{
    while (maker->hashes.size < inq_names_size(lines)) {
        const char *line = inq_names_at(lines, (uint32_t)maker->hashes.size);
        INQ_TRY(INQ_PUSH(maker->hashes, GUINT64_TO_LE(XXH3_64bits(line, strlen(line)))));
    }

    INQ_TRY(INQ_RESERVE(maker->words, 2 * question->size + 1));
    size_t size = 0;
    for (size_t i = 0; i < question->size; i++) {
        maker->words.at[size++] = maker->hashes.at[question->items[i]];
        if (question->values)
            maker->words.at[size++] = GUINT64_TO_LE(question->values[i]);
    }
    const uint64_t seed = (uint64_t)question->attempt << 8 | question->ask;
    const XXH128_hash_t hash =
        question->text ? hash_text(question, seed)
                       : XXH3_128bits_withSeed(maker->words.at, size * sizeof(uint64_t), seed);
    *key = (inq_key){GUINT64_TO_LE(hash.low64), GUINT64_TO_LE(hash.high64)};
    return INQ_OK;
}

void inq_key_maker_clear(inq_key_maker *maker)
{
    INQ_FREE(maker->hashes.at, maker->words.at);
    *maker = (inq_key_maker){0};
}
