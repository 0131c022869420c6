/* The tokens of a text in any language, with its brackets matched. They are a guess: a wrong one
 * costs some runs, and never a wrong result. */
#pragma once

#include "base/text.h"

enum {
    INQ_MOST_UNCLOSED = 8 /* brackets or tags that a closing one may pass over */
};

typedef enum {
    INQ_LEXEME_WORD,
    INQ_LEXEME_SIGN,
    INQ_LEXEME_STRING,
    INQ_LEXEME_COMMENT,
    INQ_LEXEME_TAG, /* of XML or HTML */
} inq_lexeme_kind;

typedef struct {
    uint32_t begin, end;
    uint32_t last; /* the token that closes this one's group; itself if it opens none */
    uint8_t kind;
    bool starts_line;
} inq_lexeme;

/* All zeros is empty. The tokens end with an empty one, which starts a line. */
typedef struct {
    const char *text;
    INQ_ARRAY(inq_lexeme) tokens;
    inq_indices open;
    bool is_markup;
    bool in_brackets; /* for the caller to set: the text is a section of what a bracket holds */

    /* A closing mark that was found missing is not sought again, which keeps reading linear. */
    size_t unclosed_until[2]; /* by quotation mark */
    uint32_t unclosed_forms;  /* a bit for each form of comment or string that may span lines */
} inq_lexemes;

/* Borrows the text. */
INQ_MUST_CHECK inq_status inq_lexemes_read(inq_lexemes *lexemes, const inq_text *text);
void inq_lexemes_clear(inq_lexemes *lexemes);

/* Borrows the text, to read single tokens. Returns its start, after any byte order mark. */
size_t inq_lexemes_start(inq_lexemes *lexemes, const inq_text *text);

/* Given a token's `begin` and `starts_line`, sets its kind and returns its end. */
size_t inq_lexeme_read(inq_lexemes *lexemes, inq_lexeme *token);

/* The last byte before `at` that is no white space, or 0. */
char inq_sign_before(const char *text, size_t at);

/* Whether two brackets or tags make a pair. */
bool inq_bracket_closes(const char *close, const char *open);

static inline bool inq_is_word_byte(char byte)
{
    const unsigned char code = (unsigned char)byte;
    return (unsigned)(code | 0x20) - 'a' < 26 || (unsigned)code - '0' < 10 || code == '_' ||
           code >= 0x80;
}

static inline size_t inq_word_end(const char *text, size_t at)
{
    while (inq_is_word_byte(text[at]))
        at++;
    return at;
}

/* Keeps the bytes of a UTF-8 character together. */
static inline size_t inq_character_end(const char *text, size_t at)
{
    while ((text[++at] & 0xc0) == 0x80)
        continue;
    return at;
}

static inline bool inq_lexeme_is_group(const inq_lexemes *lexemes, uint32_t token)
{
    return lexemes->tokens.at[token].last > token;
}

static inline char inq_lexeme_initial(const inq_lexemes *lexemes, uint32_t token)
{
    return lexemes->text[lexemes->tokens.at[token].begin];
}

/* The token after this one, and after its group. */
static inline uint32_t inq_lexeme_next(const inq_lexemes *lexemes, uint32_t token)
{
    return lexemes->tokens.at[token].last + 1;
}

/* Where the indentation before a token starts. */
size_t inq_lexeme_line_begin(const inq_lexemes *lexemes, uint32_t token);
