#include "grammar/strings/learn/alphabet.h"

enum {
    CONTROL,
    SEPARATOR, /* the four controls that some languages take for spaces */
    DIGIT,     /* ten kinds, by their values */
    SPACE = DIGIT + 10,
    CAPITAL,
    SMALL_LETTER,
    OTHER_LETTER,
    OTHER,
    KINDS,
    LAST_PLANES = 0x40000 /* from here on all are OTHER */
};

/* From here on, the first of each kind that is in no example stands for it. */
static const gunichar first_of_kind[KINDS] = {
    [CONTROL] = 0x01,       [SEPARATOR] = 0x1c,      [SPACE] = 0x2002, [CAPITAL] = 0x416,
    [SMALL_LETTER] = 0x436, [OTHER_LETTER] = 0x4e2d, [OTHER] = 0x2190};

static uint32_t kind_of(gunichar character)
{
    if (character < 0x80)
        return character >= 0x1c && character <= 0x1f ? SEPARATOR : CONTROL;
    switch (g_unichar_type(character)) {
    case G_UNICODE_DECIMAL_NUMBER:
        return DIGIT + (uint32_t)g_unichar_digit_value(character);
    case G_UNICODE_SPACE_SEPARATOR:
    case G_UNICODE_LINE_SEPARATOR:
    case G_UNICODE_PARAGRAPH_SEPARATOR:
        return SPACE;
    case G_UNICODE_UPPERCASE_LETTER:
        return CAPITAL;
    case G_UNICODE_LOWERCASE_LETTER:
        return SMALL_LETTER;
    default:
        return character == 0x85 ? SPACE : g_unichar_isalpha(character) ? OTHER_LETTER : OTHER;
    }
}

void inq_string_alphabet_clear(inq_string_alphabet *alphabet)
{
    inq_table_clear(&alphabet->characters);
    INQ_FREE(alphabet->classes.at, alphabet->representatives.at);
    *alphabet = (inq_string_alphabet){0};
}

static inq_status add_all(inq_table *characters, const char *string)
{
    for (uint32_t number; *string; string = g_utf8_next_char(string))
        INQ_TRY(inq_table_add(characters, &(gunichar){g_utf8_get_char(string)}, sizeof(gunichar),
                              &number));
    return INQ_OK;
}

static inq_status add_characters(inq_table *characters, const inq_names *examples)
{
    uint32_t number;
    INQ_TRY(add_all(characters, "1234567890abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~\t\n\r\v\f\x7f"));
    for (uint32_t i = 0; i < inq_names_size(examples); i++)
        INQ_TRY(add_all(characters, inq_names_at(examples, i)));
    for (uint32_t kind = 0; kind < KINDS; kind++) {
        gunichar character = first_of_kind[kind];
        while (inq_table_find(characters, &character, sizeof character) != INQ_NONE ||
               (kind_of(character) != kind && character < LAST_PLANES))
            character++;
        INQ_TRY(inq_table_add(characters, &character, sizeof character, &number));
    }
    return INQ_OK;
}

inq_status inq_string_alphabet_init(inq_string_alphabet *alphabet, const inq_names *examples,
                                    const inq_lexer *lexer)
{
    uint32_t shared[] = {INQ_NONE, INQ_NONE, INQ_NONE, INQ_NONE};
    INQ_TRY(add_characters(&alphabet->characters, examples));
    for (uint32_t i = 0; i < inq_table_size(&alphabet->characters); i++) {
        const gunichar character = inq_string_alphabet_at(alphabet, i);
        const char c = (char)(character < 0x80 ? character : 0);
        const int group = g_ascii_isdigit(c)   ? 1
                          : g_ascii_islower(c) ? 2
                          : g_ascii_isupper(c) ? 3
                                               : 0;
        uint32_t own = INQ_NONE;
        uint32_t *class = c == '0' || inq_lexer_uses(lexer, character) ? &own : &shared[group];
        if (*class == INQ_NONE) {
            *class = (uint32_t)alphabet->representatives.size;
            INQ_TRY(INQ_PUSH(alphabet->representatives, character));
        }
        INQ_TRY(INQ_PUSH(alphabet->classes, *class));
    }
    return INQ_OK;
}

uint32_t inq_string_alphabet_find(const inq_string_alphabet *alphabet, gunichar character)
{
    const uint32_t number = inq_table_find(&alphabet->characters, &character, sizeof character);
    return number != INQ_NONE ? number
                              : inq_table_size(&alphabet->characters) - KINDS + kind_of(character);
}

inq_status inq_string_alphabet_sets(const inq_string_alphabet *alphabet, const uint32_t *places,
                                    inq_charsets *sets)
{
    /* Usually all beyond ASCII is one class, and need not be gone through. */
    gunichar last = 0x80;
    for (uint32_t i = 0; i < alphabet->classes.size; i++)
        if (inq_string_alphabet_at(alphabet, i) >= 0x80 &&
            places[alphabet->classes.at[i]] != places[INQ_LAST(alphabet->classes)])
            last = INQ_MAX(last, INQ_MAX(LAST_PLANES, inq_string_alphabet_at(alphabet, i) + 1));
    last = INQ_MIN(last, INQ_CODE_POINTS - 1);
    for (gunichar c = 0; c <= last; c++) {
        const uint32_t class = inq_string_alphabet_class(alphabet, c);
        INQ_TRY(
            inq_charset_extend(&sets->at[places[class]], c, c < last ? c + 1 : INQ_CODE_POINTS));
    }
    return INQ_OK;
}
