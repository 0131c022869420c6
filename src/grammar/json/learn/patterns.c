/* The pattern of a string. The seed is first made as uniform as the black box allows, so that
 * "AB-1234" becomes "AA-1111". Each run of one character then gets its class and its counts, one
 * change at a time. */
#include "grammar/json/learn/patterns.h"

#include <string.h>

enum {
    TESTS_A_RUN = 4,
    LEAST_TESTS = 12,
    GROUP_REPEATS = 5
};

typedef struct {
    inq_json_place *place;
    bool is_cautious;            /* digits stay digits, and letters keep their case */
    inq_indices text;            /* accepted */
    size_t start, end, position; /* of the run and the character in question */
    inq_json_shape shape;
} pattern_search;

static void search_clear(pattern_search *s)
{
    inq_free(s->text.at);
    inq_json_shape_clear(&s->shape);
}

/* Of digits, small letters and capitals. Other characters are each a kind of their own. */
static gunichar first_of_kind(gunichar character)
{
    const char ascii = character < 0x80 ? (char)character : 0;
    return g_ascii_isdigit(ascii)   ? '0'
           : g_ascii_islower(ascii) ? 'a'
           : g_ascii_isupper(ascii) ? 'A'
                                    : character;
}

static bool is_letter_or_digit(gunichar character)
{
    return character < 0x80 && g_ascii_isalnum((char)character);
}

static json_t *make_replaced(const void *search, int64_t character)
{
    const pattern_search *s = search;
    const uint32_t kept = s->text.at[s->position];
    s->text.at[s->position] = (uint32_t)character;
    json_t *made = inq_json_string_of(s->text.at, s->text.size);
    s->text.at[s->position] = kept;
    return made;
}

/* The text with `count` times the `size` characters at `start`, in the stead of those up to `end`.
 */
static json_t *repeat(const pattern_search *s, size_t size, int64_t count)
{
    INQ_AUTO inq_indices made = {0};
    inq_status status = INQ_APPEND(made, s->text.at, s->start);
    for (; status == INQ_OK && count > 0; count--)
        status = INQ_APPEND(made, s->text.at + s->start, size);
    if (status != INQ_OK || INQ_APPEND(made, s->text.at + s->end, s->text.size - s->end) != INQ_OK)
        return NULL;
    return inq_json_string_of(made.at, made.size);
}

static json_t *make_repeated(const void *search, int64_t count)
{
    return repeat(search, 1, count);
}

/* Stops short of a string that an earlier shape has, whose pattern would only be found again. */
static inq_status make_uniform(pattern_search *s)
{
    for (s->position = 1; s->position < s->text.size; s->position++) {
        const gunichar before = s->text.at[s->position - 1], own = s->text.at[s->position];
        json_auto_t *changed = NULL;
        bool accepted = false;
        if (before == own || (before < 0x80 && !is_letter_or_digit(before)) ||
            (s->is_cautious && first_of_kind(before) != first_of_kind(own)))
            continue;
        INQ_TRY(inq_json_set(&changed, make_replaced(s, before)));
        if (!inq_json_is_covered(s->place, changed))
            INQ_TRY(inq_json_ask(s->place, changed, &accepted));
        s->text.at[s->position] = accepted ? before : own;
    }
    return INQ_OK;
}

static inq_status takes(pattern_search *s, gunichar character, bool *accepted)
{
    return inq_json_ask_new(s->place, make_replaced(s, character), accepted);
}

/* Marks a stretch of digits or letters, around the own character or else from one end. */
static inq_status find_stretch(pattern_search *s, gunichar first, gunichar last, bool *allowed)
{
    const gunichar own = s->text.at[s->position];
    const inq_json_series series = {make_replaced, s};
    int64_t low = own, high = own;
    if (own < first || own > last) {
        bool has_first = false, has_last = false;
        if (!s->is_cautious)
            INQ_TRY(takes(s, first, &has_first));
        if (!s->is_cautious && !has_first)
            INQ_TRY(takes(s, last, &has_last));
        if (!has_first && !has_last)
            return INQ_OK;
        low = high = has_first ? first : last;
    }
    INQ_TRY(inq_json_find_edge(s->place, series, low, first, &low));
    INQ_TRY(inq_json_find_edge(s->place, series, high, last, &high));
    memset(allowed + low, true, (size_t)(high - low + 1));
    return INQ_OK;
}

static inq_status find_signs(pattern_search *s, bool *allowed)
{
    json_auto_t *values = json_array();
    for (const char *sign = INQ_JSON_SIGNS; *sign; sign++)
        INQ_TRY(inq_json_push(values, make_replaced(s, *sign)));
    INQ_TRY(inq_json_ask_ahead(s->place, values, INQ_CONFIRMED));
    for (const char *sign = INQ_JSON_SIGNS; *sign; sign++)
        INQ_TRY(takes(s, (gunichar)*sign, &allowed[(int)*sign]));
    return INQ_OK;
}

/* All beyond ASCII go together, unless the seed has one. */
static inq_status find_others(pattern_search *s, bool *allowed, int64_t range[2])
{
    const gunichar own = s->text.at[s->position];
    const inq_json_series series = {make_replaced, s};
    bool has_all = false;
    if (!s->is_cautious)
        INQ_TRY(takes(s, 0x20ac, &has_all));
    if (has_all)
        INQ_TRY(takes(s, 0xe9, &has_all));
    if (has_all) {
        memset(allowed, true, ' ');
        allowed[0x7f] = true;
        range[0] = 0x80, range[1] = INQ_CODE_POINTS - 1;
        INQ_TRY(takes(s, '\t', &allowed['\t']));
        allowed['\n'] = allowed['\r'] = allowed['\t'];
    } else if (own >= 0x80) {
        INQ_TRY(inq_json_find_edge(s->place, series, own, 0x80, &range[0]));
        INQ_TRY(inq_json_find_edge(s->place, series, own, INQ_CODE_POINTS - 1, &range[1]));
    }
    return INQ_OK;
}

/* Signs are tried only where a class holds several kinds, or the run may be longer. */
static inq_status find_class(pattern_search *s, size_t position, bool is_open, inq_charset *set)
{
    const gunichar own = s->text.at[position];
    bool allowed[0x80] = {false};
    int64_t others[2] = {0, -1};
    s->position = position;
    INQ_TRY(find_stretch(s, '0', '9', allowed));
    INQ_TRY(find_stretch(s, 'A', 'Z', allowed));
    INQ_TRY(find_stretch(s, 'a', 'z', allowed));
    const int kinds = allowed['9'] + allowed['Z'] + allowed['z'];
    if (!s->is_cautious && (kinds > 1 || (kinds && is_open) || own == '+'))
        INQ_TRY(find_signs(s, allowed));
    if (kinds > 1 || own >= 0x80)
        INQ_TRY(find_others(s, allowed, others));
    for (gunichar character = 0; character < 0x80; character++)
        if (allowed[character] || character == own)
            INQ_TRY(inq_charset_extend(set, character, character + 1));
    if (others[0] > others[1])
        return INQ_OK;
    return inq_charset_extend(set, (gunichar)others[0], (gunichar)others[1] + 1);
}

/* Joins the run to the one before, if they have one class. */
static inq_status add_run(pattern_search *s, size_t position, bool is_open, inq_json_range count)
{
    INQ_TRY(INQ_PUSH(s->shape.runs, (inq_json_run){.count = count}));
    inq_json_run *run = &INQ_LAST(s->shape.runs), *before = s->shape.runs.size > 1 ? run - 1 : NULL;
    INQ_TRY(find_class(s, position, is_open, &run->characters));
    if (before && before->characters.size == run->characters.size &&
        memcmp(before->characters.at, run->characters.at,
               run->characters.size * sizeof(uint32_t)) == 0) {
        before->count.least += count.least;
        before->count.most += count.most;
        inq_free(run->characters.at);
        s->shape.runs.size--;
    }
    return INQ_OK;
}

/* The first character may have a class of its own, as in an identifier. */
static inq_status learn_run(pattern_search *s)
{
    const inq_json_series series = {make_repeated, s};
    const int64_t size = (int64_t)(s->end - s->start);
    int64_t least;
    double most;
    INQ_TRY(inq_json_find_edge(s->place, series, size, 0, &least));
    INQ_TRY(inq_json_find_most(s->place, series, size, inq_json_tuning.far_length, &most));
    if (size == 1 && most > 1 && is_letter_or_digit(s->text.at[s->start])) {
        INQ_TRY(INQ_PUSH(s->text, 0));
        memmove(s->text.at + s->end, s->text.at + s->start,
                (s->text.size - s->end) * sizeof *s->text.at);
        s->end++;
    }
    const bool is_open = (double)least < most;
    const double first = least > 0 && most > 1;
    if (first > 0)
        INQ_TRY(add_run(s, s->start, is_open, (inq_json_range){1, 1}));
    return add_run(s, s->end - 1, is_open, (inq_json_range){(double)least - first, most - first});
}

static bool has_one_member(const inq_json_shape *shape)
{
    for (size_t i = 0; i < shape->runs.size; i++)
        if (inq_charset_single(&shape->runs.at[i].characters) == INQ_NONE ||
            shape->runs.at[i].count.least < shape->runs.at[i].count.most)
            return false;
    return true;
}

/* No pattern here can say that a separator and what follows it may come again and again. */
static inq_status check_groups(pattern_search *s)
{
    bool is_rejected = true;
    for (s->start = 0; is_rejected && s->start < s->text.size; s->start = s->end) {
        json_auto_t *repeated = NULL;
        s->end = s->start + 1;
        while (s->end < s->text.size && (is_letter_or_digit(s->text.at[s->end]) ||
                                         !is_letter_or_digit(s->text.at[s->end - 1])))
            s->end++;
        INQ_TRY(inq_json_set(&repeated, repeat(s, s->end - s->start, GROUP_REPEATS)));
        if (!inq_json_fits(&s->place->learner->model, &s->shape, repeated) &&
            !inq_json_is_covered(s->place, repeated))
            INQ_TRY(inq_json_expect(s->place, repeated, false, &is_rejected));
    }
    return is_rejected ? INQ_OK : inq_json_doubt(s->place, INQ_JSON_UNKNOWN_FORM);
}

inq_status inq_json_try_pattern(inq_json_place *place, json_t *seed, bool is_cautious, bool *holds)
{
    INQ_AUTO_CLEAR(search_clear)
    pattern_search s = {place, is_cautious, .shape = inq_json_shape_of(INQ_JSON_STRING)};
    json_auto_t *rejected = NULL;
    INQ_TRY(inq_json_characters(seed, &s.text));
    INQ_TRY(make_uniform(&s));
    for (; s.end < s.text.size; s.start = s.end) {
        while (s.end < s.text.size && s.text.at[s.end] == s.text.at[s.start])
            s.end++;
        INQ_TRY(learn_run(&s));
    }
    INQ_TRY(inq_json_test_shape(
        place, &s.shape, LEAST_TESTS + TESTS_A_RUN * (uint32_t)s.shape.runs.size, &rejected));
    *holds = !rejected;
    if (*holds)
        INQ_TRY(check_groups(&s));
    if (*holds && has_one_member(&s.shape))
        return inq_json_add_literal(&place->learner->model, seed, &place->shapes);
    return *holds ? inq_json_add_shape(&place->learner->model, &s.shape, &place->shapes) : INQ_OK;
}
