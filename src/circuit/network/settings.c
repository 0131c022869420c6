#include "circuit/network/settings.h"

#include "io/number.h"
#include "io/quote.h"

#include <string.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SEPARATORS " \t,;+&"

static bool is_among(const char *cell, const char *const *words)
{
    while (*words && g_ascii_strcasecmp(cell, *words) != 0)
        words++;
    return *words != NULL;
}

static bool is_blank(const char *cell)
{
    return is_among(cell, WORDS("", "NA", "N/A", "#N/A", "NaN", "ND", "null", "None"));
}

uint32_t inq_reading_level(const char *cell)
{
    double number;
    if (inq_number_parse(cell, true, &number))
        return number == 0 ? 0 : number == 1 ? 1 : INQ_NONE;
    if (is_among(cell, WORDS("off", "false", "no", "low", "inactive")))
        return 0;
    if (is_among(cell, WORDS("on", "true", "yes", "high", "active")))
        return 1;
    return is_blank(cell) || is_among(cell, WORDS("?", "*")) ? INQ_NO_LEVEL : INQ_NONE;
}

uint32_t inq_fixing_level(const char *cell)
{
    if (is_among(cell, WORDS("KO", "KD", "knockout", "knock-out", "knocked out", "knockdown",
                             "knock-down", "deleted", "inhibited", "-/-")))
        return 0;
    if (is_among(cell, WORDS("OE", "overexpression", "over-expression", "overexpressed",
                             "over-expressed", "stimulated")))
        return 1;
    return INQ_NONE;
}

static inq_status add_setting(char *name, uint32_t level, inq_name_scope wires,
                              inq_fixed_wires *settings)
{
    const char *bare = inq_csv_name(g_strstrip(name));
    uint32_t wire = inq_names_find(wires.known, bare);
    if (wire == INQ_NONE && (!wires.open || !*bare || strpbrk(bare, "\t\n,;")))
        return INQ_FAIL(INQ_BAD_INPUT, "there is no wire '%.200s'", bare);
    if (wire == INQ_NONE)
        INQ_TRY(inq_names_add(wires.open, bare, &wire));
    return INQ_PUSH(*settings, (inq_fixed_wire){wire, level});
}

/* A known name may hold separators, so the longest one is taken. */
static inq_status parse_names(char *text, uint32_t level, inq_name_scope wires,
                              inq_fixed_wires *settings)
{
    while (*(text += strspn(text, SEPARATORS))) {
        size_t size = strcspn(text, SEPARATORS);
        for (size_t end = size; text[end++];) {
            const char next = text[end];
            text[end] = '\0';
            if (strchr(SEPARATORS, next) && inq_names_find(wires.known, text) != INQ_NONE)
                size = end;
            text[end] = next;
        }
        const bool is_last = !text[size];
        text[size] = '\0';
        INQ_TRY(add_setting(text, level, wires, settings));
        text += size + !is_last;
    }
    return INQ_OK;
}

/* The level that the word at `at` gives to the name before it, or INQ_NONE. */
static uint32_t level_at(char *at, size_t *size)
{
    const bool is_value = *at == '=';
    if (!is_value && !strchr(" _-", *at))
        return INQ_NONE;
    char *word = at + 1 + (is_value ? strspn(at + 1, " ") : 0);
    char *end = word + strcspn(word, SEPARATORS);
    const char next = *end;
    *end = '\0';
    const uint32_t level = inq_fixing_level(word), value = inq_reading_level(word);
    *end = next;
    *size = (size_t)(end - at);
    return is_value && value < INQ_NO_LEVEL ? value : level;
}

static inq_status parse_pairs(char *text, inq_name_scope wires, inq_fixed_wires *settings)
{
    while (*(text += strspn(text, SEPARATORS))) {
        size_t size = 0;
        uint32_t level = INQ_NONE;
        char *at = text + 1;
        while (*at && (level = level_at(at, &size)) == INQ_NONE)
            at++;
        if (level == INQ_NONE)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "'%.200s' does not say how a wire is fixed; write NAME=0 or NAME KO, "
                            "NAME=1 or NAME OE, or none",
                            text);
        *at = '\0';
        INQ_TRY(add_setting(text, level, wires, settings));
        text = at + size;
    }
    return INQ_OK;
}

inq_status inq_settings_parse(const char *text, uint32_t level, inq_name_scope wires,
                              inq_fixed_wires *settings)
{
    enum {
        MOST_BYTES = 1 << 15
    };
    const bool is_control =
        is_blank(text) || is_among(text, WORDS("-", "WT", "wild type", "wild-type", "wildtype",
                                               "control", "ctrl", "unperturbed", "untreated"));
    if (is_control && (level == INQ_NO_LEVEL || inq_names_find(wires.known, text) == INQ_NONE))
        return INQ_OK;
    if (strlen(text) > MOST_BYTES)
        return INQ_FAIL(INQ_BAD_INPUT, "what is fixed takes over %d bytes, the limit", MOST_BYTES);
    INQ_AUTO char *copy = NULL;
    INQ_TRY(inq_string_copy(text, &copy));
    return level == INQ_NO_LEVEL ? parse_pairs(copy, wires, settings)
                                 : parse_names(copy, level, wires, settings);
}

inq_status inq_settings_apply(const inq_fixed_wire *settings, size_t size, const inq_names *wires,
                              uint8_t *fixed)
{
    memset(fixed, INQ_NO_LEVEL, inq_names_size(wires));
    for (size_t i = 0; i < size; i++) {
        if (fixed[settings[i].wire] == !settings[i].level)
            return INQ_FAIL(INQ_BAD_INPUT, "'%s' is fixed to both 0 and 1",
                            inq_names_at(wires, settings[i].wire));
        fixed[settings[i].wire] = (uint8_t)settings[i].level;
    }
    return INQ_OK;
}

inq_status inq_perturbation_parse(const char *text, const inq_names *wires, uint8_t *fixed)
{
    INQ_AUTO inq_fixed_wires settings = {0};
    INQ_TRY(inq_settings_parse(text, INQ_NO_LEVEL, (inq_name_scope){wires}, &settings));
    return inq_settings_apply(settings.at, settings.size, wires, fixed);
}
