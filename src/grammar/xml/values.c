#include "grammar/xml/values.h"

#include <string.h>

#define DIGITS "0123456789"

/* An instance is its number between the two affixes. */
static const struct {
    const char *label, *before, *after, *large;
} classes[] = {
    [INQ_VALUE_ABSENT] = {"#absent"},
    [INQ_VALUE_EMPTY] = {"#empty", .large = ""},
    [INQ_VALUE_ZERO] = {"#zero", .large = "0"},
    [INQ_VALUE_POSITIVE] = {"#positive", "", "", "30210"},
    [INQ_VALUE_NEGATIVE] = {"#negative", "-", "", "-30210"},
    [INQ_VALUE_DECIMAL] = {"#decimal", "", ".5", "30210.25"},
    [INQ_VALUE_NEGATIVE_DECIMAL] = {"#negative-decimal", "-", ".5", "-30210.25"},
    [INQ_VALUE_DATE] = {"#date", "", "-02-03", "2999-12-31"},
    [INQ_VALUE_DATE_TIME] = {"#date-time", "", "-02-03T04:05:06", "2999-12-31T23:59:59Z"},
    [INQ_VALUE_NAME] = {"#name", "n", "", "Long_name-2.b"},
    [INQ_VALUE_TOKEN] = {"#token", "", "th", "3-Long_token"},
    [INQ_VALUE_TOKENS] = {"#tokens", "word ", "", "Three more words"},
    [INQ_VALUE_UNSPACED] = {"#unspaced", "path/", "", "a:/B/c?d=e,f"},
    [INQ_VALUE_TEXT] = {"#any-text", "Text, no. ", "!", "Any text; (1 + 2)"},
};

inq_status inq_value_symbols_new(inq_names **symbols)
{
    INQ_TRY(inq_names_new(symbols));
    for (uint32_t i = 0, number; i < INQ_VALUE_CLASSES; i++)
        INQ_TRY(inq_names_add(*symbols, classes[i].label, &number));
    return INQ_OK;
}

static inq_value_class class_named(const char *label)
{
    inq_value_class found = INQ_VALUE_TEXT;
    while (found && strcmp(classes[found].label, label) != 0)
        found--;
    return found;
}

bool inq_is_value_symbol(const char *label)
{
    return label[0] == '=' || label[0] == '~' || (label[0] == '#' && class_named(label));
}

static bool is_number(const char *value, inq_value_class *found)
{
    const bool negative = *value == '-';
    value += negative || *value == '+';
    const size_t whole = strspn(value, DIGITS);
    const size_t fraction = value[whole] == '.' ? strspn(value + whole + 1, DIGITS) : 0;
    if (value[whole] == '.')
        *found = negative ? INQ_VALUE_NEGATIVE_DECIMAL : INQ_VALUE_DECIMAL;
    else if (strspn(value, "0") == whole)
        *found = INQ_VALUE_ZERO;
    else
        *found = negative ? INQ_VALUE_NEGATIVE : INQ_VALUE_POSITIVE;
    return whole + fraction && !value[whole + (value[whole] == '.') + fraction];
}

static bool is_date(const char *value, inq_value_class *found)
{
    if (!g_pattern_match_simple("?\??\?-?\?-??*", value) || strspn(value, DIGITS "-") != 10)
        return false;
    *found = value[10] ? INQ_VALUE_DATE_TIME : INQ_VALUE_DATE;
    g_autofree char *whole = g_strconcat(value, value[10] ? "" : "T00:00:00", NULL);
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(whole, zone);
    return time && g_pattern_match_simple("T??:??:??*", whole + 10);
}

inq_value_class inq_value_class_of(const char *value)
{
    if (!value)
        return INQ_VALUE_ABSENT;
    g_autofree char *bare = g_strstrip(g_strdup(value));
    inq_value_class found;
    if (!*bare)
        return INQ_VALUE_EMPTY;
    if (is_number(bare, &found) || is_date(bare, &found))
        return found;
    bool spaced = false, other = false;
    for (const char *at = bare; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        spaced |= g_ascii_isspace(*at);
        other |= !g_ascii_isspace(*at) && !g_unichar_isalpha(c) && !g_unichar_isdigit(c) &&
                 !g_unichar_ismark(c) && !strchr("-._:", *at);
    }
    if (other || spaced)
        return !other ? INQ_VALUE_TOKENS : spaced ? INQ_VALUE_TEXT : INQ_VALUE_UNSPACED;
    const bool starts = *bare == '_' || g_unichar_isalpha(g_utf8_get_char(bare));
    return starts && !strchr(bare, ':') ? INQ_VALUE_NAME : INQ_VALUE_TOKEN;
}

char *inq_value_literal(const char *value)
{
    return g_strchomp(g_strconcat("=", value + strspn(value, INQ_XML_SPACES), NULL));
}

/* A shape lies within one class, so 0 and a date have none. */
char *inq_value_shape(const char *value)
{
    if (!strpbrk(value, DIGITS))
        return NULL;
    g_autofree char *shape = g_strdelimit(inq_value_literal(value), DIGITS, '9');
    shape[0] = '~';
    return inq_value_class_of(shape + 1) == inq_value_class_of(value) ? g_steal_pointer(&shape)
                                                                      : NULL;
}

uint32_t inq_value_wider(const inq_names *symbols, const char *label)
{
    if (label[0] == '#')
        return INQ_NONE;
    g_autofree char *shape = label[0] == '=' ? inq_value_shape(label + 1) : NULL;
    const uint32_t symbol = shape ? inq_names_find(symbols, shape) : INQ_NONE;
    return symbol == INQ_NONE ? inq_value_class_of(label + 1) : symbol;
}

uint32_t inq_value_read(const inq_names *symbols, const char *value)
{
    if (!value)
        return INQ_VALUE_ABSENT;
    g_autofree char *literal = inq_value_literal(value);
    const uint32_t symbol = inq_names_find(symbols, literal);
    return symbol == INQ_NONE ? inq_value_wider(symbols, literal) : symbol;
}

char *inq_value_large_instance(const char *label)
{
    return g_strdup(label[0] == '#' ? classes[class_named(label)].large : label + 1);
}

char *inq_value_instance(const char *label, uint32_t number)
{
    const inq_value_class found = class_named(label);
    if (classes[found].before) {
        const bool is_year = found == INQ_VALUE_DATE || found == INQ_VALUE_DATE_TIME;
        return g_strdup_printf("%s%u%s", classes[found].before,
                               is_year ? 2001 + number % 998 : 1 + number, classes[found].after);
    }
    char *value = inq_value_large_instance(label);
    for (size_t i = label[0] == '~' ? strlen(value) : 0; i--;) {
        if (value[i] == '9') {
            value[i] = (char)('1' + number % 9);
            number /= 9;
        }
    }
    return value;
}

char *inq_value_pick(const inq_names *symbols, uint32_t symbol, uint32_t number)
{
    const char *label = inq_names_at(symbols, symbol);
    for (uint32_t step = 0; step < 1 << 14; step += 1 + step / 2) {
        g_autofree char *value = inq_value_instance(label, number + step);
        if (inq_value_read(symbols, value) == symbol)
            return g_steal_pointer(&value);
    }
    return inq_value_instance(label, number);
}
