#include "reduce/text/words.h"

#include "reduce/tuning.h"

#include <glib.h>
#include <string.h>

enum {
    LETTERS = 26
};

typedef struct {
    uint32_t word, begin;
} word_use;

/* Words inside strings, comments and tags count too. */
typedef struct {
    inq_table words;
    INQ_ARRAY(word_use) uses; /* by word, and then by place */
} word_index;

static void index_clear(word_index *index)
{
    inq_table_clear(&index->words);
    inq_free(index->uses.at);
}

static int compare_uses(const void *first, const void *second)
{
    const word_use *a = first, *b = second;
    return a->word != b->word ? INQ_ORDER(a->word, b->word) : INQ_ORDER(a->begin, b->begin);
}

static void sort_uses(word_index *index)
{
    if (index->uses.size)
        qsort(index->uses.at, index->uses.size, sizeof *index->uses.at, compare_uses);
}

static inq_status index_words(const inq_text_editor *e, word_index *index)
{
    const inq_text *text = &e->search.draft.base;
    for (size_t at = e->lexemes.tokens.at->begin; at < text->size; at++) {
        word_use use = {.begin = (uint32_t)at};
        at = inq_word_end(text->at, at);
        if (at == use.begin)
            continue;
        INQ_TRY(inq_table_add(&index->words, text->at + use.begin, at - use.begin, &use.word));
        INQ_TRY(INQ_PUSH(index->uses, use));
    }
    sort_uses(index);
    return INQ_OK;
}

/* The first use of the next word. */
static size_t next_word(const word_index *index, size_t first)
{
    size_t end = first;
    while (end < index->uses.size && index->uses.at[end].word == index->uses.at[first].word)
        end++;
    return end;
}

/* Replaces the bytes from `begin` to `end` of a word, in this use and all later ones. */
static inq_status change_word(inq_text_editor *e, const word_index *index, size_t first,
                              size_t begin, size_t end, const char *replacement)
{
    for (size_t i = first, last = next_word(index, first); i < last; i++) {
        const size_t at = index->uses.at[i].begin;
        INQ_TRY(inq_draft_add_splice(&e->search.draft, at + begin, at + end, replacement));
    }
    size_t size;
    const void *word = inq_table_key(&index->words, index->uses.at[first].word, &size);
    const uint64_t change = (uint64_t)begin << 32 | end << 2 | strlen(replacement);
    return inq_editor_end_keyed(e, XXH3_64bits_withSeed(word, size, change));
}

/* The names are a to z, aa to zz, and so on. Returns false past three letters. */
static bool find_free_name(const word_index *index, uint32_t *number, char name[4])
{
    for (;; ++*number) {
        size_t size = 0;
        for (uint32_t rest = *number + 1; rest; rest = (rest - 1) / LETTERS) {
            if (size == 3)
                return false;
            name[size++] = (char)('a' + (rest - 1) % LETTERS);
        }
        name[size] = '\0';
        if (inq_table_find(&index->words, name, size) == INQ_NONE)
            return true;
    }
}

inq_status inq_pass_rename(inq_text_editor *e)
{
    INQ_AUTO_CLEAR(index_clear) word_index index = {0};
    INQ_TRY(index_words(e, &index));
    char name[4];
    uint32_t number = 0;
    for (size_t use = 0; use < index.uses.size && find_free_name(&index, &number, name);
         use = next_word(&index, use)) {
        size_t size;
        const char *word = inq_table_key(&index.words, index.uses.at[use].word, &size);
        const size_t edits = e->keys.size;
        if (size > strlen(name) && !g_ascii_isdigit(*word))
            INQ_TRY(change_word(e, &index, use, 0, size, name));
        number += e->keys.size > edits;
    }
    return inq_editor_offer(e, 0.5);
}

inq_status inq_pass_trim(inq_text_editor *e)
{
    INQ_AUTO_CLEAR(index_clear) word_index index = {0};
    INQ_TRY(index_words(e, &index));
    for (size_t use = 0; use < index.uses.size; use = next_word(&index, use)) {
        const char *word = e->lexemes.text + index.uses.at[use].begin;
        const size_t size = inq_word_end(word, 0), second = inq_character_end(word, 0);
        size_t last = size - 1;
        while (last > 0 && (word[last] & 0xc0) == 0x80)
            last--;
        if (second == size)
            continue;
        INQ_TRY(change_word(e, &index, use, 0, second, ""));
        INQ_TRY(change_word(e, &index, use, last, size, ""));
    }
    return inq_editor_offer(e, 1);
}

/* In C, a type that is defined as `... name;` and only passed around can be any other. */
inq_status inq_pass_types(inq_text_editor *e)
{
    INQ_AUTO_CLEAR(index_clear) word_index index = {0};
    INQ_TRY(index_words(e, &index));
    const char *text = e->lexemes.text;
    if (inq_table_find(&index.words, "typedef", strlen("typedef")) == INQ_NONE)
        return INQ_OK;
    for (size_t use = 0; use < index.uses.size; use = next_word(&index, use)) {
        const char *word = text + index.uses.at[use].begin;
        const size_t size = inq_word_end(word, 0);
        if (size <= strlen("int") || word[size] != ';' || next_word(&index, use) == use + 1)
            continue;
        const char *after = text + index.uses.at[use + 1].begin + size;
        after += strspn(after, " ");
        if (inq_is_word_byte(*after) || *after == '*' || *after == ',' || *after == ')')
            INQ_TRY(change_word(e, &index, use + 1, 0, size, "int"));
    }
    return inq_editor_offer(e, 1);
}

/* ---- Arguments ---- */

/* The uses of names before round brackets, each with the number of the bracket's token. */
static inq_status index_calls(const inq_lexemes *l, word_index *index)
{
    for (uint32_t token = 1; token < l->tokens.size; token++) {
        const inq_lexeme *name = &l->tokens.at[token - 1];
        if (name->kind != INQ_LEXEME_WORD || inq_lexeme_initial(l, token) != '(' ||
            !inq_lexeme_is_group(l, token))
            continue;
        word_use use = {.begin = token};
        INQ_TRY(inq_table_add(&index->words, l->text + name->begin, name->end - name->begin,
                              &use.word));
        INQ_TRY(INQ_PUSH(index->uses, use));
    }
    sort_uses(index);
    return INQ_OK;
}

/* Removes the arguments from `first` to `end`, as far as the bracket has them, and their commas. */
static inq_status remove_arguments(inq_text_editor *e, uint32_t bracket, uint32_t first,
                                   uint32_t end)
{
    const inq_lexemes *l = &e->lexemes;
    const uint32_t close = l->tokens.at[bracket].last;
    uint32_t from = first ? close : bracket + 1, commas = 0;
    for (uint32_t token = bracket + 1; token < close; token = inq_lexeme_next(l, token)) {
        if (inq_lexeme_initial(l, token) != ',')
            continue;
        if (++commas == first)
            from = token;
        if (commas == end)
            return inq_editor_remove(e, from, token + !first);
    }
    return inq_editor_remove(e, from, close);
}

static inq_status change_calls(inq_text_editor *e, const word_index *index, size_t use,
                               uint32_t first, uint32_t end)
{
    for (size_t last = next_word(index, use); use < last; use++)
        INQ_TRY(remove_arguments(e, index->uses.at[use].begin, first, end));
    return inq_editor_end_edit(e);
}

inq_status inq_pass_arguments(inq_text_editor *e)
{
    INQ_AUTO_CLEAR(index_clear) word_index index = {0};
    INQ_TRY(index_calls(&e->lexemes, &index));
    for (size_t use = 0; use < index.uses.size; use = next_word(&index, use)) {
        if (next_word(&index, use) == use + 1)
            continue;
        for (uint32_t place = 0; place < inq_reduce_tuning.most_arguments; place++)
            INQ_TRY(change_calls(e, &index, use, place, place + 1));
        INQ_TRY(remove_arguments(e, index.uses.at[use].begin, 0, UINT32_MAX));
        INQ_TRY(inq_editor_end_edit(e));
    }
    return inq_editor_offer(e, 1);
}
