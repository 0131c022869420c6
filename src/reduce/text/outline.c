#include "reduce/text/outline.h"

#include <string.h>

static inq_part_kind choose_kind(const inq_lexemes *l, uint32_t begin, uint32_t end,
                                 bool in_brackets)
{
    if (l->is_markup)
        return INQ_PART_ELEMENT;
    inq_separators seen = {0};
    for (uint32_t token = begin; token < end; token = inq_lexeme_next(l, token)) {
        const inq_lexeme *t = &l->tokens.at[token];
        const char first = inq_lexeme_initial(l, token);
        seen.lines += t->starts_line && t->kind != INQ_LEXEME_COMMENT;
        seen.semicolons += first == ';';
        seen.braces += first == '{';
        seen.commas += first == ',' && in_brackets;
    }
    return inq_outline_kind(seen);
}

/* A brace after another starts anew, as in JSON lines. */
bool inq_outline_continues(const char *text, size_t at)
{
    const char *token = text + at;
    static const char *const words[] = {"else",    "elif", "elsif", "except", "catch",
                                        "finally", "end",  "fi",    "done",   "esac"};
    for (size_t i = 0; i < INQ_COUNT_OF(words); i++)
        if (*token == *words[i] && strncmp(words[i], token, strlen(words[i])) == 0 &&
            !inq_is_word_byte(token[strlen(words[i])]))
            return true;
    return *token == '{' && inq_sign_before(text, at) != '}';
}

static bool continues(const inq_lexemes *l, uint32_t token)
{
    return inq_outline_continues(l->text, l->tokens.at[token].begin);
}

static size_t indentation(const inq_lexemes *l, uint32_t token)
{
    return l->tokens.at[token].begin - inq_lexeme_line_begin(l, token);
}

/* A block ends a statement, but not one such as `struct {...} name;`. */
static bool ends_statement(const inq_lexemes *l, uint32_t token, uint32_t next)
{
    const char first = inq_lexeme_initial(l, token), following = inq_lexeme_initial(l, next);
    if (first == ';')
        return following == '{' || !continues(l, next);
    return first == '{' && following != ';' && !continues(l, next) &&
           (l->tokens.at[next].starts_line || (token && inq_lexeme_initial(l, token - 1) == ')'));
}

static bool ends_part(const inq_lexemes *l, const inq_text_part *part, uint32_t token,
                      uint32_t next)
{
    const inq_lexeme *tokens = l->tokens.at;
    if (token == part->begin && tokens[token].kind == INQ_LEXEME_COMMENT)
        return true;
    switch (part->kind) {
    case INQ_PART_STATEMENT:
        return ends_statement(l, token, next);
    case INQ_PART_MEMBER:
        return inq_lexeme_initial(l, token) == ',';
    case INQ_PART_ELEMENT:
        return tokens[next].starts_line || inq_lexeme_initial(l, token) == '<' ||
               inq_lexeme_initial(l, next) == '<';
    default:
        return tokens[next].starts_line &&
               (!tokens[part->begin].starts_line ||
                (indentation(l, next) <= indentation(l, part->begin) && !continues(l, next)));
    }
}

/* The clauses that continue a part, as `else:` does, belong to its block. */
static inq_status split(const inq_lexemes *l, uint32_t begin, uint32_t end, bool in_brackets,
                        inq_text_parts *parts)
{
    inq_text_part part = {begin, .kind = choose_kind(l, begin, end, in_brackets)};
    for (uint32_t token = begin; token < end; token = part.end) {
        part.end = inq_lexeme_next(l, token);
        const bool is_dedented = !in_brackets && part.kind == INQ_PART_LINE && begin > 0 &&
                                 l->tokens.at[part.end].starts_line &&
                                 indentation(l, part.end) < indentation(l, part.begin);
        if (part.end == end || is_dedented || ends_part(l, &part, token, part.end)) {
            part.body = part.body ? part.body : part.end;
            INQ_TRY(INQ_PUSH(*parts, part));
            part = (inq_text_part){part.end, part.end, .kind = part.kind};
        } else if (part.kind == INQ_PART_LINE && !part.body && l->tokens.at[part.end].starts_line &&
                   indentation(l, part.end) > indentation(l, part.begin)) {
            part.body = part.end;
        }
    }
    return INQ_OK;
}

inq_status inq_outline_add_children(const inq_lexemes *l, inq_text_part part, inq_text_parts *parts)
{
    for (uint32_t token = part.begin; token < part.body; token = inq_lexeme_next(l, token))
        if (inq_lexeme_is_group(l, token))
            INQ_TRY(split(l, token + 1, l->tokens.at[token].last, true, parts));
    return split(l, part.body, part.end, part.body == 0 && l->in_brackets, parts);
}

static void reverse(inq_text_parts *parts, size_t begin)
{
    for (size_t end = parts->size; begin + 1 < end; begin++, end--) {
        const inq_text_part kept = parts->at[begin];
        parts->at[begin] = parts->at[end - 1];
        parts->at[end - 1] = kept;
    }
}

inq_status inq_outline_list(const inq_lexemes *l, inq_text_parts *parts)
{
    parts->size = 0;
    for (size_t next = 0; next <= parts->size; next++) {
        const size_t first = parts->size;
        INQ_TRY(
            inq_outline_add_children(l, next ? parts->at[next - 1] : inq_outline_root(l), parts));
        reverse(parts, first);
    }
    reverse(parts, 0);
    return INQ_OK;
}
