#include "oracle/question.h"

#include "io/items.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

void inq_question_describe(const inq_question *question, const inq_names *names, size_t most,
                           inq_text *text)
{
    inq_text_format(text, "%s of ", inq_ask_name(question->ask));
    if (question->text) {
        const size_t length = strcspn(question->text, "\n");
        const char *cut = question->text + INQ_MIN(length, 20 * most);
        while ((*cut & 0xc0) == 0x80)
            cut--;
        inq_text_add_bytes(text, question->text, (size_t)(cut - question->text));
        inq_text_add(text, *cut ? "..." : "");
    } else if (question->size == 0) {
        inq_text_add(text, "nothing");
    }
    for (size_t i = 0; i < INQ_MIN(question->size, most); i++) {
        const char *name = inq_names_at(names, question->items[i]);
        inq_text_format(text, "%s%.*s", i ? ", " : "", (int)strcspn(name, "\t"), name);
        if (question->values)
            inq_text_format(text, "=%" PRIu32, question->values[i]);
    }
    if (question->size > most)
        inq_text_format(text, " and %zu more", question->size - most);
}

static uint64_t mark_of(const char *string)
{
    return GUINT64_TO_LE(XXH3_64bits(string, strlen(string)));
}

inq_status inq_key_maker_add(inq_key_maker *maker, const char *line)
{
    return INQ_PUSH(maker->marks, mark_of(line));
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
        maker->words.at[size++] = maker->marks.at[question->items[i]];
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
    inq_free(maker->marks.at);
    inq_free(maker->words.at);
    *maker = (inq_key_maker){0};
}
