#include "reduce/text/editor.h"

#include "reduce/tuning.h"

#include <glib.h>
#include <string.h>

void inq_editor_clear(inq_text_editor *e)
{
    inq_edit_search_clear(&e->search);
    inq_lexemes_clear(&e->lexemes);
    inq_table_clear(&e->given_up);
    INQ_FREE(e->parts.at, e->removals.at, e->keys.at);
}

inq_status inq_editor_give_up(inq_text_editor *e, uint32_t edit)
{
    return inq_table_add(&e->given_up, &e->keys.at[edit], sizeof *e->keys.at, &(uint32_t){0});
}

inq_status inq_editor_begin(inq_text_editor *e)
{
    INQ_TRY(inq_edit_search_begin_within(&e->search, e->margins));
    e->keys.size = e->removals.size = e->offered = 0;
    INQ_TRY(INQ_RESERVE(e->parts, 1)); /* the passes walk it by pointer, even if it is empty */
    return inq_lexemes_read(&e->lexemes, &e->search.draft.base);
}

inq_status inq_editor_remove(inq_text_editor *e, uint32_t begin, uint32_t end)
{
    if (begin == end)
        return INQ_OK;
    const inq_lexemes *l = &e->lexemes;
    const inq_lexeme *first = &l->tokens.at[begin], *next = &l->tokens.at[end];
    size_t from = first->begin, to = next->begin;
    if (first->starts_line && next->starts_line) {
        from = inq_lexeme_line_begin(l, begin);
        to = inq_lexeme_line_begin(l, end);
    } else if (!first->starts_line &&
               (next->starts_line || (next[-1].end == to && next->kind != INQ_LEXEME_WORD))) {
        from = first[-1].end;
        to = next[-1].end;
    }
    const bool joins = from && inq_is_word_byte(l->text[from - 1]) && inq_is_word_byte(l->text[to]);
    return inq_draft_add_splice(&e->search.draft, from, to, joins ? " " : "");
}

inq_status inq_editor_replace(inq_text_editor *e, uint32_t begin, uint32_t end, const char *text)
{
    const inq_lexeme *tokens = e->lexemes.tokens.at;
    return inq_draft_add_splice(&e->search.draft, tokens[begin].begin, tokens[end - 1].end, text);
}

inq_status inq_editor_end_keyed(inq_text_editor *e, uint64_t key)
{
    inq_draft *draft = &e->search.draft;
    const size_t first = draft->edits.size ? INQ_LAST(draft->edits).end : 0;
    if (first == draft->splices.size ||
        inq_table_find(&e->given_up, &key, sizeof key) != INQ_NONE) {
        draft->splices.size = first;
        return INQ_OK;
    }
    INQ_TRY(INQ_PUSH(e->keys, key));
    return inq_draft_end_edit(draft);
}

/* The ends of a long splice stand for it, since hashing all of each nested part is quadratic. */
static uint64_t hash_splice(const inq_text *base, const inq_splice *splice, uint64_t seed)
{
    const size_t reach = inq_reduce_tuning.surroundings;
    const size_t from = splice->begin - INQ_MIN(splice->begin, reach);
    const size_t to = INQ_MIN(splice->end + reach, base->size), most = INQ_MIN(to - from, 256);
    const uint64_t shape[] = {splice->begin - from, splice->end - from,
                              (uint8_t)*splice->replacement};
    seed = XXH3_64bits_withSeed(shape, sizeof shape, seed);
    seed = XXH3_64bits_withSeed(base->at + from, most, seed);
    return XXH3_64bits_withSeed(base->at + to - most, most, seed);
}

inq_status inq_editor_end_edit(inq_text_editor *e)
{
    const inq_draft *draft = &e->search.draft;
    uint64_t key = 0;
    for (size_t i = draft->edits.size ? INQ_LAST(draft->edits).end : 0; i < draft->splices.size;
         i++)
        key = hash_splice(&draft->base, &draft->splices.at[i], key);
    return inq_editor_end_keyed(e, key);
}

inq_status inq_editor_offer(inq_text_editor *e, double density)
{
    const size_t first = e->offered;
    e->offered = e->keys.size;
    return inq_edit_search_add(&e->search, first, e->offered, density);
}
