#include "reduce/text/tokens.h"

#include <glib.h>
#include <string.h>

enum {
    MOST_UNCLOSED = 8 /* brackets or tags that a closing one may pass over */
};

/* Once a closing mark is found missing, it is not sought again. That keeps reading linear. */
typedef struct {
    const char *open, *close;
    inq_lexeme_kind kind;
    bool is_markup, is_missing;
} long_token;

static size_t long_token_end(const inq_lexemes *l, long_token *forms, size_t at, uint8_t *kind)
{
    for (long_token *form = forms; form->open; form++) {
        if (memcmp(l->text + at, form->open, 2) != 0 || form->is_markup != l->is_markup ||
            form->is_missing || strncmp(l->text + at, form->open, strlen(form->open)) != 0)
            continue;
        const char *close = strstr(l->text + at + strlen(form->open), form->close);
        form->is_missing = !close;
        if (close) {
            *kind = (uint8_t)form->kind;
            return (size_t)(close - l->text) + strlen(form->close);
        }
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
        if ((text[at] == '"' || text[at] == '\'') && string_end(l, at))
            at = string_end(l, at) - 1;
    }
    return 0;
}

/* Python divides by //, and URLs hold it, so only one that starts a line or follows a statement
 * opens a comment. */
static bool opens_line_comment(const inq_lexemes *l, const inq_lexeme *token)
{
    const char *at = l->text + token->begin;
    if (*at == '#')
        return token->starts_line || (at[-1] == ' ' && at[1] == ' ');
    return at[0] == '/' && at[1] == '/' &&
           (token->starts_line || strchr(";,{}", l->text[INQ_LAST(l->tokens).end - 1]));
}

/* Returns the token's end. */
static size_t read_token(inq_lexemes *l, long_token *forms, inq_lexeme *token)
{
    const char *text = l->text, first = text[token->begin];
    token->kind = INQ_LEXEME_WORD;
    if (inq_is_word_byte(first))
        return inq_word_end(text, token->begin);
    const bool may_be_long = first == '/' || first == '"' || first == '\'' || first == '<';
    size_t end = may_be_long ? long_token_end(l, forms, token->begin, &token->kind) : 0;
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
    }
    if (!end)
        token->kind = INQ_LEXEME_SIGN;
    return end ? end : token->begin + 1;
}

static bool closes(const char *close, const char *open)
{
    if (*close != '<')
        return *open == (*close == ')' ? '(' : *close == ']' ? '[' : '{');
    const size_t size = strcspn(open + 1, " \t\r\n/>");
    return strncmp(open + 1, close + 2, size) == 0 && strchr(" \t\r\n>", close[2 + size]);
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
    for (size_t back = 1; is_closing && back <= INQ_MIN(l->open.size, MOST_UNCLOSED); back++) {
        inq_lexeme *open = &l->tokens.at[l->open.at[l->open.size - back]];
        if (closes(at, l->text + open->begin)) {
            open->last = token->last;
            l->open.size -= back;
            break;
        }
    }
    return INQ_OK;
}

inq_status inq_lexemes_read(inq_lexemes *l, const inq_text *text)
{
    long_token forms[] = {
        {"/*", "*/", INQ_LEXEME_COMMENT},
        {"\"\"\"", "\"\"\"", INQ_LEXEME_STRING},
        {"'''", "'''", INQ_LEXEME_STRING},
        {"<!--", "-->", INQ_LEXEME_COMMENT, true},
        {"<![CDATA[", "]]>", INQ_LEXEME_COMMENT, true},
        {NULL},
    };
    l->text = text->at;
    l->tokens.size = l->open.size = l->unclosed_until[0] = l->unclosed_until[1] = 0;
    size_t at = strncmp(text->at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    l->is_markup = text->at[at + strspn(text->at + at, " \t\r\n")] == '<';
    for (;;) {
        inq_lexeme token = {.last = (uint32_t)l->tokens.size, .starts_line = !l->tokens.size};
        for (; g_ascii_isspace(text->at[at]); at++)
            token.starts_line |= text->at[at] == '\n';
        token.begin = token.end = (uint32_t)at;
        if (at == text->size) {
            token.starts_line = true;
            token.kind = INQ_LEXEME_SIGN;
            return INQ_PUSH(l->tokens, token);
        }
        token.end = (uint32_t)read_token(l, forms, &token);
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
