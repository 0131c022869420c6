#include "oracle/question.h"

#include "io/quote.h"

#include <inttypes.h>
#include <string.h>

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

void inq_question_show_text(const inq_question *question, inq_text *text)
{
    if (inq_kinds[question->ask].is_exact)
        inq_quote_json(text, question->text);
    else
        inq_text_add(text, question->text);
}

XXH128_hash_t inq_question_hash(const inq_question *question)
{
    if (question->text)
        return XXH3_128bits_withSeed(question->text, strlen(question->text), question->ask);
    const size_t bytes = question->size * sizeof *question->items;
    const XXH128_hash_t parts[] = {
        XXH3_128bits(question->items, bytes),
        XXH3_128bits(question->values, question->values ? bytes : 0),
    };
    return XXH3_128bits_withSeed(parts, sizeof parts, question->ask);
}
