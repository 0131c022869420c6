/* The tokens of a text in any language, with its brackets matched. They are a guess: a wrong one
 * costs some runs, and never a wrong result. */
#pragma once

#include "base/text.h"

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
    size_t unclosed_until[2]; /* by quotation mark; it keeps reading linear */
} inq_lexemes;

/* Borrows the text. */
INQ_MUST_CHECK inq_status inq_lexemes_read(inq_lexemes *lexemes, const inq_text *text);
void inq_lexemes_clear(inq_lexemes *lexemes);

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
