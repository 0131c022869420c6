#include "reduce/text/tokens.h"

#include <glib.h>
#include <string.h>

enum {
    LONGEST_LITERAL = 1024 /* bytes; the limit keeps reading linear */
};

static const struct {
    const char *open, *close;
    inq_lexeme_kind kind;
    bool is_markup;
} long_forms[] = {
    {"/*", "*/", INQ_LEXEME_COMMENT},
    {"\"\"\"", "\"\"\"", INQ_LEXEME_STRING},
    {"'''", "'''", INQ_LEXEME_STRING},
    {"<!--", "-->", INQ_LEXEME_COMMENT, true},
    {"<![CDATA[", "]]>", INQ_LEXEME_COMMENT, true},
};

static size_t long_token_end(inq_lexemes *l, size_t at, uint8_t *kind)
{
    for (size_t i = 0; i < INQ_COUNT_OF(long_forms); i++) {
        const char *open = long_forms[i].open, *close = long_forms[i].close;
        if (memcmp(l->text + at, open, 2) != 0 || long_forms[i].is_markup != l->is_markup ||
            l->unclosed_forms >> i & 1 || strncmp(l->text + at, open, strlen(open)) != 0)
            continue;
        const char *found = strstr(l->text + at + strlen(open), close);
        if (found) {
            *kind = (uint8_t)long_forms[i].kind;
            return (size_t)(found - l->text) + strlen(close);
        }
        l->unclosed_forms |= 1U << i;
    }
    return 0;
}

/* 0 unless the quotation is closed on its line. If it is not, nor is one at an escaped mark in it.
 */
static size_t string_end(inq_lexemes *l, size_t at)
{
    const char *text = l->text, quote = text[at];
    size_t *unclosed_until = &l->unclosed_until[quote == '"'];
    if (at < *unclosed_until)
        return 0;
    for (at++; text[at] && text[at] != '\n'; at++) {
        if (text[at] == quote)
            return at + 1;
        at += text[at] == '\\' && text[at + 1];
    }
    *unclosed_until = at;
    return 0;
}

static size_t line_comment_end(const char *text, size_t at)
{
    do
        at += 1 + strcspn(text + at + 1, "\r\n");
    while (text[at] && text[at - 1] == '\\');
    return at;
}

static size_t tag_end(inq_lexemes *l, size_t at)
{
    const char *text = l->text;
    for (at++; text[at] && text[at] != '<'; at++) {
        if (text[at] == '>')
            return at + 1;
        const size_t end = text[at] == '"' || text[at] == '\'' ? string_end(l, at) : 0;
        at = end ? end - 1 : at;
    }
    return 0;
}

char inq_sign_before(const char *text, size_t at)
{
    while (at > 0 && g_ascii_isspace(text[at - 1]))
        at--;
    return at ? text[at - 1] : '\0';
}

/* Python divides by //, and URLs hold it, so only one that starts a line or follows a statement
 * opens a comment. */
static bool opens_line_comment(const inq_lexemes *l, const inq_lexeme *token)
{
    const char *at = l->text + token->begin;
    if (*at == '#')
        return token->starts_line || (at[-1] == ' ' && at[1] == ' ');
    return at[0] == '/' && at[1] == '/' &&
           (token->starts_line || strchr(";,{}", inq_sign_before(l->text, token->begin)));
}

static bool follows_operator(const char *text, size_t at)
{
    static const char keyword[] = "return";
    const size_t length = sizeof keyword - 1;
    while (at > 0 && text[at - 1] == ' ')
        at--;
    return (at > 0 && strchr("(,=:[!&|?{};>", text[at - 1])) ||
           (at >= length && memcmp(text + at - length, keyword, length) == 0);
}

/* The end of a regular expression such as /["(]/g, whose marks need not come in pairs. 0 for one
 * without such marks, since that may as well be a path. */
static size_t pattern_end(const char *text, size_t begin)
{
    bool in_class = false, has_marks = false;
    size_t at = begin + 1;
    for (; text[at] != '/' || in_class; at++) {
        if (!text[at] || text[at] == '\n' || at - begin > LONGEST_LITERAL)
            return 0;
        has_marks |= strchr("\\[]{}\"'", text[at]) != NULL;
        in_class = text[at] == '[' || (in_class && text[at] != ']');
        at += text[at] == '\\' && text[at + 1];
    }
    at += 1 + strspn(text + at + 1, "gimsuy");
    return has_marks && strchr(".,;:)]}&|? \r\n", text[at]) ? at : 0;
}

/* The end of a template such as `can't ${verb}` in minified code, where a stray quotation mark
 * would upset all that follows. 0 if a line ends soon, as in a shell script or Markdown. */
static size_t template_end(const char *text, size_t begin)
{
    const size_t reach = strnlen(text + begin, LONGEST_LITERAL);
    if (memchr(text + begin, '\n', reach))
        return 0;
    for (size_t at = begin + 1, depth = 0; at < begin + reach; at++) {
        if (text[at] == '`' && !depth)
            return at + 1;
        depth += text[at] == '{' && (depth || text[at - 1] == '$');
        depth -= text[at] == '}' && depth;
        at += text[at] == '\\';
    }
    return 0;
}

size_t inq_lexeme_read(inq_lexemes *l, inq_lexeme *token)
{
    const char *text = l->text, first = text[token->begin];
    token->kind = INQ_LEXEME_WORD;
    if (inq_is_word_byte(first))
        return inq_word_end(text, token->begin);
    const bool may_be_long = first == '/' || first == '"' || first == '\'' || first == '<';
    size_t end = may_be_long ? long_token_end(l, token->begin, &token->kind) : 0;
    if (end)
        return end;
    if (l->is_markup) {
        token->kind = INQ_LEXEME_TAG;
        end = first == '<' ? tag_end(l, token->begin) : 0;
    } else if (first == '"' || first == '\'') {
        token->kind = INQ_LEXEME_STRING;
        end = string_end(l, token->begin);
    } else if (opens_line_comment(l, token)) {
        token->kind = INQ_LEXEME_COMMENT;
        end = line_comment_end(text, token->begin);
    } else if (first == '/' && follows_operator(text, token->begin)) {
        token->kind = INQ_LEXEME_STRING;
        end = pattern_end(text, token->begin);
    } else if (first == '`') {
        token->kind = INQ_LEXEME_STRING;
        end = template_end(text, token->begin);
    }
    if (!end)
        token->kind = INQ_LEXEME_SIGN;
    return end ? end : token->begin + 1;
}

bool inq_bracket_closes(const char *close, const char *open)
{
    if (*close != '<')
        return *open == (*close == ')' ? '(' : *close == ']' ? '[' : '{');
    for (open++, close += 2; !g_ascii_isspace(*open) && *open != '/' && *open != '>';
         open++, close++)
        if (*open != *close)
            return false;
    return g_ascii_isspace(*close) || *close == '>';
}

static inq_status match(inq_lexemes *l, const inq_lexeme *token)
{
    const char *at = l->text + token->begin;
    bool opens, is_closing;
    if (l->is_markup) {
        is_closing = token->kind == INQ_LEXEME_TAG && at[1] == '/';
        opens = token->kind == INQ_LEXEME_TAG && !is_closing && l->text[token->end - 2] != '/';
    } else {
        is_closing = *at == ')' || *at == ']' || *at == '}';
        opens = *at == '(' || *at == '[' || *at == '{';
    }
    if (opens)
        return INQ_PUSH(l->open, token->last);
    for (size_t back = 1; is_closing && back <= INQ_MIN(l->open.size, INQ_MOST_UNCLOSED); back++) {
        inq_lexeme *open = &l->tokens.at[l->open.at[l->open.size - back]];
        if (inq_bracket_closes(at, l->text + open->begin)) {
            open->last = token->last;
            l->open.size -= back;
            break;
        }
    }
    return INQ_OK;
}

size_t inq_lexemes_start(inq_lexemes *l, const inq_text *text)
{
    l->text = text->at;
    l->tokens.size = l->open.size = l->unclosed_until[0] = l->unclosed_until[1] = 0;
    l->unclosed_forms = 0;
    const size_t at = strncmp(text->at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    l->is_markup = text->at[at + strspn(text->at + at, " \t\r\n")] == '<';
    return at;
}

inq_status inq_lexemes_read(inq_lexemes *l, const inq_text *text)
{
    for (size_t at = inq_lexemes_start(l, text);;) {
        inq_lexeme token = {.last = (uint32_t)l->tokens.size, .starts_line = !l->tokens.size};
        for (; g_ascii_isspace(text->at[at]); at++)
            token.starts_line |= text->at[at] == '\n';
        token.begin = token.end = (uint32_t)at;
        if (at == text->size) {
            token.starts_line = true;
            token.kind = INQ_LEXEME_SIGN;
            return INQ_PUSH(l->tokens, token);
        }
        token.end = (uint32_t)inq_lexeme_read(l, &token);
        if (token.kind != INQ_LEXEME_WORD)
            INQ_TRY(match(l, &token));
        INQ_TRY(INQ_PUSH(l->tokens, token));
        at = token.end;
    }
}

void inq_lexemes_clear(inq_lexemes *lexemes)
{
    INQ_FREE(lexemes->tokens.at, lexemes->open.at);
}

size_t inq_lexeme_line_begin(const inq_lexemes *lexemes, uint32_t token)
{
    size_t at = lexemes->tokens.at[token].begin;
    while (at > 0 && (lexemes->text[at - 1] == ' ' || lexemes->text[at - 1] == '\t'))
        at--;
    return at;
}
