#include "reduce/text/plain.h"

#include "reduce/tuning.h"

#include <glib.h>
#include <string.h>

static inq_status add_removal(inq_text_editor *e, size_t begin, size_t end)
{
    INQ_TRY(inq_draft_add_splice(&e->search.draft, begin, end, ""));
    return inq_editor_end_edit(e);
}

/* Each function finds the end of the piece that starts at `at`. */
typedef size_t (*piece_finder)(const char *text, size_t at);

/* A word, an escape or a sign. */
static size_t word_piece(const char *text, size_t at)
{
    if (inq_is_word_byte(text[at]))
        return inq_word_end(text, at);
    return inq_character_end(text, at + (text[at] == '\\' && text[at + 1]));
}

static size_t attribute_piece(const char *text, size_t at)
{
    at += strspn(text + at, " \t\r\n");
    for (char quote = '\0'; text[at] && (quote || !strchr(" \t\r\n>", text[at])); at++)
        if (quote ? text[at] == quote : text[at] == '"' || text[at] == '\'')
            quote = quote ? '\0' : text[at];
    return at;
}

static inq_status add_pieces(inq_text_editor *e, size_t begin, size_t end, piece_finder find)
{
    for (size_t next; begin < end; begin = next) {
        next = INQ_MIN(INQ_MAX(find(e->lexemes.text, begin), begin + 1), end);
        INQ_TRY(add_removal(e, begin, next));
    }
    return inq_editor_offer(e, 0);
}

static inq_status add_tag(inq_text_editor *e, const inq_lexeme *tag)
{
    const char *text = e->lexemes.text;
    const size_t name_end = tag->begin + strcspn(text + tag->begin, " \t\r\n>");
    const size_t end = tag->end - 1 - (text[tag->end - 2] == '/' || text[tag->end - 2] == '?');
    for (size_t at = name_end; at < end; at++) {
        const char *close =
            strchr("\"'", text[at]) ? memchr(text + at + 1, text[at], end - at) : NULL;
        if (close) {
            INQ_TRY(add_pieces(e, at + 1, (size_t)(close - text), word_piece));
            at = (size_t)(close - text);
        }
    }
    return add_pieces(e, name_end, end, attribute_piece);
}

static inq_status add_long_words(inq_text_editor *e, const inq_lexeme *token)
{
    for (size_t at = token->begin, end; at < token->end; at = end + 1) {
        end = inq_word_end(e->lexemes.text, at);
        if (end - at > inq_reduce_tuning.long_word)
            INQ_TRY(add_pieces(e, at, end, inq_character_end));
    }
    return INQ_OK;
}

inq_status inq_pass_insides(inq_text_editor *e)
{
    const inq_lexemes *l = &e->lexemes;
    for (const inq_lexeme *token = l->tokens.at; token < l->tokens.at + l->tokens.size; token++) {
        INQ_TRY(add_long_words(e, token));
        const char *text = l->text + token->begin;
        const size_t quotes = token->end - token->begin > 2 && text[0] == text[1] ? 3 : 1;
        if (token->kind == INQ_LEXEME_TAG)
            INQ_TRY(add_tag(e, token));
        else if (token->kind == INQ_LEXEME_STRING)
            INQ_TRY(add_pieces(e, token->begin + quotes, token->end - quotes, word_piece));
        else if (token->kind == INQ_LEXEME_COMMENT)
            INQ_TRY(add_pieces(e, token->begin, token->end, word_piece));
    }
    return INQ_OK;
}

/* Indentation matters everywhere or nowhere, so it is one edit. */
inq_status inq_pass_spaces(inq_text_editor *e)
{
    const inq_lexemes *l = &e->lexemes;
    const inq_lexeme *tokens = l->tokens.at;
    for (uint32_t token = 0; token < l->tokens.size; token++) {
        const size_t from = token ? tokens[token - 1].end : 0;
        size_t to =
            tokens[token].starts_line ? inq_lexeme_line_begin(l, token) : tokens[token].begin;
        if (token && to > from)
            to -= 1U + (to - from > 1 && l->text[to - 2] == '\r');
        INQ_TRY(add_removal(e, from, to));
    }
    INQ_TRY(inq_editor_offer(e, 0));
    for (uint32_t token = 0; token < l->tokens.size; token++)
        if (tokens[token].starts_line)
            INQ_TRY(inq_draft_add_splice(&e->search.draft, inq_lexeme_line_begin(l, token),
                                         tokens[token].begin, ""));
    INQ_TRY(inq_editor_end_edit(e));
    return inq_editor_offer(e, 1);
}

inq_status inq_pass_lines(inq_text_editor *e)
{
    const inq_text *text = &e->search.draft.base;
    for (size_t at = 0, end; at < text->size; at = end) {
        const char *line_end = memchr(text->at + at, '\n', text->size - at);
        end = line_end ? (size_t)(line_end - text->at) + 1 : text->size;
        INQ_TRY(add_removal(e, at, end));
    }
    return inq_editor_offer(e, inq_reduce_tuning.dense);
}

inq_status inq_pass_characters(inq_text_editor *e)
{
    const inq_lexemes *l = &e->lexemes;
    const size_t size = e->search.draft.base.size;
    for (size_t at = 0; size <= inq_reduce_tuning.tiny_text && at < size;
         at = inq_character_end(l->text, at))
        INQ_TRY(add_removal(e, at, inq_character_end(l->text, at)));
    for (uint32_t token = 0; token < l->tokens.size; token = inq_lexeme_next(l, token)) {
        const inq_lexeme *open = &l->tokens.at[token], *close = &l->tokens.at[open->last];
        if (close > open) {
            INQ_TRY(add_removal(e, open->begin, open->end));
            INQ_TRY(add_removal(e, close->begin, close->end));
        } else if (open->kind == INQ_LEXEME_STRING || open->kind == INQ_LEXEME_TAG) {
            INQ_TRY(add_removal(e, open->begin, open->begin + 1));
        }
    }
    return inq_editor_offer(e, 1);
}
