#include "grammar/strings/characters.h"

#include <string.h>

/* Truth tables, by 2 * (in the left set) + (in the right set). */
enum {
    BOTH = 8,
    LEFT_ONLY = 4,
    RIGHT_ONLY = 2,
    EITHER = BOTH | LEFT_ONLY | RIGHT_ONLY
};

static const char controls[] = "\t\n\f\r", control_letters[] = "tnfr";

bool inq_charset_has(const inq_charset *set, gunichar character)
{
    size_t passed = 0;
    while (passed < set->size && set->at[passed] <= character)
        passed++;
    return passed % 2;
}

inq_status inq_charset_extend(inq_charset *set, gunichar first, gunichar end)
{
    if (set->size && INQ_LAST(*set) == first)
        set->size--;
    else
        INQ_TRY(INQ_PUSH(*set, first));
    return INQ_PUSH(*set, end);
}

/* `result` may be one of the two. */
static inq_status combine(const inq_charset *left, int table, const inq_charset *right,
                          inq_charset *result)
{
    INQ_AUTO inq_charset made = {0};
    for (size_t l = 0, r = 0; l < left->size || r < right->size;) {
        const gunichar next = INQ_MIN(l < left->size ? left->at[l] : INQ_NONE,
                                      r < right->size ? right->at[r] : INQ_NONE);
        l += l < left->size && left->at[l] == next;
        r += r < right->size && right->at[r] == next;
        if ((size_t)(table >> (l % 2 * 2 + r % 2) & 1) != made.size % 2)
            INQ_TRY(INQ_PUSH(made, next));
    }
    result->size = 0;
    return INQ_APPEND(*result, made.at, made.size);
}

/* ---- Labels ---- */

static gunichar read_member(const char **at)
{
    const bool is_escaped = **at == '\\' && (*at)[1];
    const char *start = *at + is_escaped;
    *at = g_utf8_next_char(start);
    if (is_escaped && *start == 'x' && g_ascii_isxdigit(start[1]) && g_ascii_isxdigit(start[2])) {
        *at += 2;
        return (gunichar)(g_ascii_xdigit_value(start[1]) * 16 + g_ascii_xdigit_value(start[2]));
    }
    if (is_escaped && strchr(control_letters, *start))
        return (gunichar)controls[strchr(control_letters, *start) - control_letters];
    return is_escaped && g_ascii_isalnum(*start) ? INQ_NONE : g_utf8_get_char(start);
}

inq_status inq_charset_read(const char *label, inq_charset *set)
{
    set->size = 0;
    if (*label && !*g_utf8_next_char(label))
        return inq_charset_extend(set, g_utf8_get_char(label), g_utf8_get_char(label) + 1);
    const bool is_negated = g_str_has_prefix(label, "[^");
    const char *at = *label == '[' ? label + 1 + is_negated : "";
    while (*at && *at != ']') {
        uint32_t range[2];
        range[0] = range[1] = read_member(&at);
        if (*at == '-' && at[1] && at[1] != ']') {
            at++;
            range[1] = read_member(&at);
        }
        if (range[0] > range[1] || range[1]++ == INQ_NONE)
            at = "";
        else if (!set->size || INQ_LAST(*set) <= range[0])
            INQ_TRY(inq_charset_extend(set, range[0], range[1]));
        else
            INQ_TRY(combine(set, EITHER, &(inq_charset){range, 2}, set));
    }
    if (is_negated)
        INQ_TRY(combine(set, RIGHT_ONLY, &(inq_charset){(uint32_t[]){0, INQ_CODE_POINTS}, 2}, set));
    if (strcmp(at, "]") != 0 || !set->size)
        return INQ_FAIL(INQ_BAD_INPUT, "'%.80s' is neither a character nor a class such as [a-z]",
                        label);
    return INQ_OK;
}

void inq_character_write(gunichar character, const char *special, inq_text *text)
{
    const char *control = character && character < ' ' ? strchr(controls, (int)character) : NULL;
    if (control)
        inq_text_format(text, "\\%c", control_letters[control - controls]);
    else if (character < ' ' || (character > '~' && character <= 0xa0))
        inq_text_format(text, "\\x%02x", character);
    else if (character <= '~' && strchr(special, (int)character))
        inq_text_format(text, "\\%c", (char)character);
    else
        inq_text_add_unichar(text, character);
}

/* UTF-8 has no surrogates, so a range cannot end on one. */
static void write_range(gunichar first, gunichar last, inq_text *text)
{
    static const char special[] = "\\[]^-/";
    first = g_unichar_validate(first) ? first : 0xe000;
    last = g_unichar_validate(last) ? last : 0xd7ff;
    if (first <= last)
        inq_character_write(first, special, text);
    if (first + 1 < last)
        inq_text_add_char(text, '-');
    if (first < last)
        inq_character_write(last, special, text);
}

void inq_charset_write(const inq_charset *set, inq_text *text)
{
    const bool is_negated = INQ_LAST(*set) == INQ_CODE_POINTS && (set->size > 2 || set->at[0]);
    inq_text_add(text, is_negated ? "[^" : "[");
    if (is_negated && set->at[0])
        write_range(0, set->at[0] - 1, text);
    for (size_t i = is_negated; i + 1 < set->size; i += 2)
        write_range(set->at[i], set->at[i + 1] - 1, text);
    inq_text_add_char(text, ']');
}

/* ---- Partitions ---- */

void inq_charsets_clear(inq_charsets *classes)
{
    for (size_t i = 0; i < classes->size; i++)
        inq_free(classes->at[i].at);
    inq_free(classes->at);
    *classes = (inq_charsets){0};
}

static inq_status add_class(inq_charsets *classes, const inq_charset *set)
{
    INQ_TRY(INQ_PUSH(*classes, (inq_charset){0}));
    return INQ_APPEND(INQ_LAST(*classes), set->at, set->size);
}

inq_status inq_charsets_refine(inq_charsets *classes, const inq_charset *set)
{
    INQ_AUTO inq_charset rest = {0}, common = {0};
    INQ_TRY(INQ_APPEND(rest, set->at, set->size));
    for (size_t i = classes->size; i-- > 0;) {
        inq_charset *class = &classes->at[i];
        INQ_TRY(combine(class, BOTH, &rest, &common));
        if (!common.size)
            continue;
        INQ_TRY(combine(&rest, LEFT_ONLY, &common, &rest));
        INQ_TRY(combine(class, LEFT_ONLY, &common, class));
        INQ_TRY(class->size ? add_class(classes, &common)
                            : INQ_APPEND(*class, common.at, common.size));
    }
    return rest.size ? add_class(classes, &rest) : INQ_OK;
}

inq_status inq_charsets_unite(const inq_charsets *classes, const uint32_t *chosen, size_t size,
                              inq_charset *set)
{
    set->size = 0;
    for (size_t i = 0; i < size; i++)
        INQ_TRY(combine(set, EITHER, &classes->at[chosen[i]], set));
    return INQ_OK;
}
