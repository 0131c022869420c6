/* A record's terms are its runs of three and of five characters, without case, accents or
 * punctuation. The short ones survive misspellings, and the long ones are rare enough to search by
 * in a long list. Chinese and Japanese say more in a character, so there single characters and
 * pairs are terms too. */
#include "linkage/terms.h"

#include "base/table.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

enum {
    LONG_GRAM = 5
};

typedef struct {
    inq_term_index *index;
    inq_table hashes;
    inq_indices counts, latest; /* by term: its records, and the last of them plus one */
    uint32_t record;
} index_builder;

static void index_builder_clear(index_builder *b)
{
    inq_table_clear(&b->hashes);
    INQ_FREE(b->counts.at, b->latest.at);
}

void inq_text_add_record(inq_text *text, const inq_items *items, uint32_t item,
                         const char *separator)
{
    const char *field = inq_items_field(items, item, 0);
    if (!field)
        inq_text_add(text, inq_names_at(inq_items_names(items), item));
    for (size_t i = 0; field; field = inq_items_field(items, item, ++i)) {
        inq_text_add(text, i ? separator : "");
        inq_text_add(text, field);
    }
}

static inq_status add_term(index_builder *b, uint64_t hash)
{
    uint32_t term;
    INQ_TRY(inq_table_add(&b->hashes, &hash, sizeof hash, &term));
    if (term == b->counts.size) {
        INQ_TRY(INQ_PUSH(b->counts, 0));
        INQ_TRY(INQ_PUSH(b->latest, 0));
    }
    if (b->latest.at[term] == b->record + 1)
        return INQ_OK;
    b->latest.at[term] = b->record + 1;
    b->counts.at[term]++;
    return INQ_PUSH(b->index->terms, term);
}

static bool is_accent(gunichar letter)
{
    return letter >= 0x300 && letter < 0x370;
}

/* The last `length` letters of the window, as a term. */
static inq_status add_gram(index_builder *b, const gunichar window[LONG_GRAM], size_t length)
{
    return add_term(b, XXH3_64bits(window + LONG_GRAM - length, length * sizeof *window));
}

static inq_status add_terms(index_builder *b, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    g_autofree char *folded = g_utf8_casefold(plain, -1);
    gunichar window[LONG_GRAM] = {[LONG_GRAM - 1] = ' '}, *last = &window[LONG_GRAM - 1];
    for (const char *at = folded;; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool is_in_word = g_unichar_isalnum(letter) || g_unichar_ismark(letter);
        if (!is_accent(letter) && (is_in_word || *last != ' ')) {
            memmove(window, window + 1, sizeof window - sizeof *window);
            *last = is_in_word ? letter : ' ';
            for (size_t length = g_unichar_iswide(*last) ? 1 : 3; length <= 3; length++)
                INQ_TRY(add_gram(b, window, length));
            if (window[0])
                INQ_TRY(add_gram(b, window, LONG_GRAM));
        }
        if (!letter)
            return INQ_OK;
    }
}

/* Numbers the terms anew, from the rarest, by a counting sort. */
static inq_status rank_terms(index_builder *b, uint32_t records)
{
    inq_term_index *index = b->index;
    INQ_AUTO uint32_t *places = NULL;
    INQ_TRY(INQ_NEW(places, (size_t)records + 2));
    INQ_TRY(INQ_NEW(index->weights, index->term_count));
    INQ_TRY(INQ_NEW(index->posting_starts, (size_t)index->term_count + 2));
    for (uint32_t term = 0; term < index->term_count; term++)
        places[b->counts.at[term] + 1]++;
    for (uint32_t count = 0; count < records; count++)
        places[count + 1] += places[count];
    uint32_t *ranks = b->latest.at;
    for (uint32_t term = 0; term < index->term_count; term++) {
        const uint32_t count = b->counts.at[term];
        const double rarity = log((records + 1.0) / count);
        ranks[term] = places[count]++;
        index->weights[ranks[term]] = (float)(rarity * rarity);
        index->posting_starts[ranks[term] + 2] = count;
    }
    for (size_t i = 0; i < index->terms.size; i++)
        index->terms.at[i] = ranks[index->terms.at[i]];
    return INQ_OK;
}

/* Each term's start stands one place late, and moves to the next term's as its records arrive. */
static inq_status post_records(inq_term_index *index, uint32_t records)
{
    INQ_TRY(INQ_NEW(index->postings, index->terms.size));
    INQ_TRY(INQ_NEW(index->scales, records));
    size_t *ends = index->posting_starts + 1;
    for (uint32_t term = 0; term < index->term_count; term++)
        ends[term + 1] += ends[term];
    for (uint32_t record = 0; record < records; record++) {
        const size_t start = index->starts[record], end = index->starts[record + 1];
        if (start == end)
            continue;
        inq_indices_sort(index->terms.at + start, end - start);
        double square = 0;
        for (size_t i = start; i < end; i++) {
            index->postings[ends[index->terms.at[i]]++] = record;
            square += index->weights[index->terms.at[i]];
        }
        index->scales[record] = (float)(1 / sqrt(square));
    }
    return INQ_OK;
}

/* A term of one record lengthens its vector, and plays no further part. */
static void drop_unshared_terms(inq_term_index *index, uint32_t records)
{
    size_t kept = 0;
    for (size_t record = 0, i = 0; record < records; record++) {
        for (; i < index->starts[record + 1]; i++) {
            const size_t *postings = &index->posting_starts[index->terms.at[i]];
            if (postings[1] - postings[0] > 1)
                index->terms.at[kept++] = index->terms.at[i];
        }
        index->starts[record + 1] = kept;
    }
    index->terms.size = kept;
}

inq_status inq_term_index_build(inq_term_index *index, const inq_items *items,
                                const char *const *texts)
{
    const uint32_t records = inq_names_size(inq_items_names(items));
    INQ_AUTO_CLEAR(index_builder_clear) index_builder b = {index};
    INQ_AUTO inq_text text = {0};
    INQ_TRY(INQ_NEW(index->starts, (size_t)records + 1));
    INQ_TRY(INQ_RESERVE(b.counts, records + 1));
    INQ_TRY(INQ_RESERVE(b.latest, records + 1));
    for (; b.record < records; b.record++) {
        inq_text_reset(&text);
        if (!texts)
            inq_text_add_record(&text, items, b.record, " ");
        INQ_TRY(text.status);
        INQ_TRY(add_terms(&b, texts ? texts[b.record] : inq_text_string(&text)));
        index->starts[b.record + 1] = index->terms.size;
    }
    index->term_count = inq_table_size(&b.hashes);
    INQ_TRY(rank_terms(&b, records));
    INQ_TRY(post_records(index, records));
    drop_unshared_terms(index, records);
    return INQ_OK;
}

void inq_term_index_clear(inq_term_index *index)
{
    INQ_FREE(index->terms.at, index->starts, index->postings, index->posting_starts, index->weights,
             index->scales);
}
