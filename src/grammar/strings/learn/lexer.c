#include "grammar/strings/learn/lexer.h"

#include <string.h>

static bool completes(const char *mark, inq_lexer_state state, gunichar character)
{
    return mark[1] ? state.mark == mark[0] && character == (gunichar)mark[1]
                   : character == (gunichar)mark[0];
}

static char begins(const char *mark, gunichar character)
{
    return (char)(mark[1] && character == (gunichar)mark[0] ? character : 0);
}

static void step_in_quotation(const inq_quotation *quotation, inq_lexer_state *state,
                              gunichar character)
{
    if (!*quotation->close ||
        (!state->is_escaped && completes(quotation->close, *state, character))) {
        *state = (inq_lexer_state){0};
        return;
    }
    state->is_escaped = !state->is_escaped && character == (gunichar)quotation->escape;
    state->mark = begins(quotation->close, character);
}

static bool is_word(const inq_bracket *bracket)
{
    return bracket->characters[1] && inq_is_word_character(bracket->characters[0]);
}

/* The first bracket that goes on from what was matched with this character, or null. */
static const inq_bracket *continue_match(const inq_lexer *lexer, inq_lexer_state state,
                                         gunichar character)
{
    for (const inq_bracket *b = lexer->brackets; b < lexer->brackets + lexer->bracket_count; b++)
        if (b->characters[state.matched] == character &&
            (state.matched || !state.is_in_word || !is_word(b)) &&
            memcmp(b->characters, lexer->brackets[state.bracket].characters,
                   state.matched * sizeof character) == 0)
            return b;
    return NULL;
}

static bool has_words(const inq_lexer *lexer)
{
    for (uint32_t i = 0; i < lexer->bracket_count; i++)
        if (is_word(&lexer->brackets[i]))
            return true;
    return false;
}

inq_string_role inq_lexer_step(const inq_lexer *lexer, inq_lexer_state *state, gunichar character)
{
    if (state->quotation) {
        step_in_quotation(&lexer->quotations[state->quotation - 1], state, character);
        return INQ_ROLE_PLAIN;
    }
    char mark = 0;
    for (uint32_t i = 0; i < lexer->quotation_count; i++) {
        if (completes(lexer->quotations[i].open, *state, character)) {
            *state = (inq_lexer_state){.quotation = (uint8_t)(i + 1)};
            return INQ_ROLE_PLAIN;
        }
        if (!mark)
            mark = begins(lexer->quotations[i].open, character);
    }
    const inq_bracket *bracket = continue_match(lexer, *state, character);
    if (!bracket && state->matched) {
        state->matched = 0;
        bracket = continue_match(lexer, *state, character);
    }
    const uint8_t matched = (uint8_t)(state->matched + 1);
    *state = (inq_lexer_state){0};
    if (bracket && !bracket->characters[matched])
        return bracket->role;
    if (bracket)
        *state =
            (inq_lexer_state){.bracket = (uint8_t)(bracket - lexer->brackets), .matched = matched};
    state->mark = mark;
    state->is_in_word = inq_is_word_character(character) && has_words(lexer);
    return INQ_ROLE_PLAIN;
}

bool inq_lexer_uses(const inq_lexer *lexer, gunichar character)
{
    bool uses = character == '_' && has_words(lexer);
    for (uint32_t i = 0; i < lexer->bracket_count; i++)
        uses |= inq_is_listed(lexer->brackets[i].characters, INQ_LONGEST_BRACKET, character);
    for (uint32_t i = 0; character < 0x80 && i < lexer->quotation_count; i++)
        uses |= memchr(&lexer->quotations[i], (int)character, sizeof(inq_quotation)) != NULL;
    return uses;
}

inq_imbalance inq_lexer_imbalance(const inq_lexer *lexer, const char *string, size_t size)
{
    inq_imbalance found = {0};
    inq_lexer_state state = {0};
    for (const char *at = string; at < string + size; at = g_utf8_next_char(at)) {
        const inq_string_role role = inq_lexer_step(lexer, &state, g_utf8_get_char(at));
        if (role == INQ_ROLE_OPEN)
            found.opens++;
        else if (role == INQ_ROLE_CLOSE && found.opens)
            found.opens--;
        else if (role == INQ_ROLE_CLOSE)
            found.closes++;
    }
    return found;
}

bool inq_lexer_balances(const inq_lexer *lexer, const char *string)
{
    const inq_imbalance found = inq_lexer_imbalance(lexer, string, strlen(string));
    return !found.opens && !found.closes;
}

bool inq_lexer_add(inq_lexer *lexer, const char *bracket, size_t size, inq_string_role role)
{
    inq_bracket added = {.role = role};
    if (!size || g_utf8_strlen(bracket, (gssize)size) > INQ_LONGEST_BRACKET)
        return false;
    gunichar *next = added.characters;
    for (const char *at = bracket; at < bracket + size; at = g_utf8_next_char(at))
        *next++ = g_utf8_get_char(at);
    for (uint32_t i = 0; i < lexer->bracket_count; i++)
        if (memcmp(lexer->brackets[i].characters, added.characters, sizeof added.characters) == 0)
            return lexer->brackets[i].role == role;
    if (lexer->bracket_count == INQ_MOST_BRACKETS)
        return false;
    lexer->brackets[lexer->bracket_count++] = added;
    return true;
}
