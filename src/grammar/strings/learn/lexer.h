/* Which characters of a string open and close a pair of brackets. */
#pragma once

#include "grammar/strings/pushdown.h"

enum {
    INQ_MOST_BRACKETS = 16,
    INQ_MOST_QUOTES = 8,
    INQ_LONGEST_BRACKET = 15
};

/* One character, or several such as "begin". The last one opens or closes. */
typedef struct {
    gunichar characters[INQ_LONGEST_BRACKET + 1];
    inq_string_role role;
} inq_bracket;

/* Brackets do not count in a quotation or a comment. Its marks are one or two ASCII characters. One
 * without a `close` is a single character. */
typedef struct {
    char open[3], close[3], escape;
} inq_quotation;

/* All zeros has no brackets. */
typedef struct {
    inq_bracket brackets[INQ_MOST_BRACKETS];
    inq_quotation quotations[INQ_MOST_QUOTES];
    uint32_t bracket_count, quotation_count;
} inq_lexer;

/* All zeros is the start, and the state after a bracket. */
typedef struct {
    uint8_t quotation; /* counted from 1 */
    bool is_escaped;
    uint8_t bracket, matched; /* so many characters of that bracket have been read */
    bool is_in_word;          /* where no bracket such as "begin" can start */
    char mark;                /* the last character, if it may begin a mark of two */
    uint8_t unused[2];
} inq_lexer_state;

static inline bool inq_is_word_character(gunichar character)
{
    return character < 0x80 && (g_ascii_isalnum(character) || character == '_');
}

inq_string_role inq_lexer_step(const inq_lexer *lexer, inq_lexer_state *state, gunichar character);

/* Whether the lexer needs the character to be a class of its own. */
bool inq_lexer_uses(const inq_lexer *lexer, gunichar character);

/* Of some bytes: how many brackets they close that they did not open, and how many they leave open.
 */
typedef struct {
    size_t closes, opens;
} inq_imbalance;

inq_imbalance inq_lexer_imbalance(const inq_lexer *lexer, const char *string, size_t size);
bool inq_lexer_balances(const inq_lexer *lexer, const char *string);

/* Passes over a bracket that is there already. False if it is too long, or one too many. */
bool inq_lexer_add(inq_lexer *lexer, const char *bracket, size_t size, inq_string_role role);
