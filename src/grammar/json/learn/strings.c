/* The strings around a seed: any characters, a known format, or a pattern. */
#include "grammar/json/learn/patterns.h"
#include "grammar/json/learn/shapes.h"

#include <string.h>

enum {
    FREE_TESTS = 3
};

json_t *inq_json_nudge(json_t *string, size_t position)
{
    INQ_AUTO inq_indices characters = {0};
    if (inq_json_characters(string, &characters) != INQ_OK)
        return NULL;
    if (position < characters.size) {
        uint32_t *own = &characters.at[position];
        *own += *own && *own < 0x80 && strchr("9fFzZ", (int)*own) ? UINT32_MAX : 1;
    }
    return inq_json_string_of(characters.at, characters.size);
}

/* ---- Any characters ---- */

static json_t *make_mixed(const void *offset, int64_t length)
{
    static const char signs[] = INQ_JSON_SIGNS;
    static const gunichar others[] = {0xe9, 'Z', '7', 'q', 0x20ac};
    INQ_AUTO inq_indices characters = {0};
    if (INQ_RESIZE(characters, (size_t)length) != INQ_OK)
        return NULL;
    for (size_t i = 0, turn = *(const size_t *)offset; i < characters.size; i++, turn++)
        characters.at[i] = turn % 2 ? others[turn / 2 % INQ_COUNT_OF(others)]
                                    : (gunichar)signs[turn / 2 % (sizeof signs - 1)];
    return inq_json_string_of(characters.at, characters.size);
}

static json_t *make_plain(size_t length)
{
    const inq_json_shape shape = {INQ_JSON_STRING, {(double)length, (double)length}};
    return inq_json_draw_scalar(&shape, NULL);
}

static inq_status try_any_characters(inq_json_place *place, json_t *seed, bool *holds)
{
    inq_json_shape shape = inq_json_shape_of(INQ_JSON_STRING);
    const int64_t length = INQ_MAX((int64_t)inq_json_length(seed), 1);
    const inq_json_series series = {make_mixed, &(size_t){1}};
    json_auto_t *rejected = NULL;
    int64_t least;
    INQ_TRY(inq_json_ask_new(place, make_mixed(&(size_t){1}, length), holds));
    if (*holds)
        INQ_TRY(inq_json_ask_new(place, make_mixed(&(size_t){0}, length), holds));
    if (!*holds)
        return INQ_OK;
    INQ_TRY(inq_json_find_edge(place, series, length, 0, &least));
    INQ_TRY(
        inq_json_find_most(place, series, length, inq_json_tuning.far_length, &shape.range.most));
    shape.range.least = (double)least;

    /* What looks like a bound may be the place of a character that is not allowed. */
    bool goes_on = false;
    if (isfinite(shape.range.most))
        INQ_TRY(inq_json_ask_new(place, make_plain((size_t)shape.range.most + 1), &goes_on));
    if (!goes_on)
        INQ_TRY(inq_json_test_shape(place, &shape, FREE_TESTS, &rejected));
    *holds = !goes_on && !rejected;
    return *holds ? inq_json_add_shape(&place->learner->model, &shape, &place->shapes) : INQ_OK;
}

/* ---- Formats and enumerations ---- */

static inq_status try_format(inq_json_place *place, const inq_json_format *format, json_t *seed,
                             bool *holds)
{
    inq_json_shape shape = inq_json_shape_of(INQ_JSON_STRING);
    bool accepted;
    shape.format = format;
    *holds = inq_json_fits(&place->learner->model, &shape, seed);
    for (size_t i = 0; *holds && i < INQ_COUNT_OF(format->members); i++)
        INQ_TRY(inq_json_ask_new(place, json_string(format->members[i]), holds));
    for (size_t i = 0; *holds && i < INQ_COUNT_OF(format->near_misses); i++) {
        INQ_TRY(inq_json_ask_new(place, json_string(format->near_misses[i]), &accepted));
        *holds = !accepted;
    }
    return *holds ? inq_json_add_shape(&place->learner->model, &shape, &place->shapes) : INQ_OK;
}

static inq_status stands_alone(inq_json_place *place, json_t *seed, bool *is_alone)
{
    const size_t length = inq_json_length(seed), positions[] = {length - 1, 0, length / 2};
    bool accepted = false;
    for (size_t i = 0; !accepted && length && i < INQ_COUNT_OF(positions); i++)
        INQ_TRY(inq_json_ask_new(place, inq_json_nudge(seed, positions[i]), &accepted));
    *is_alone = !accepted;
    return INQ_OK;
}

/* ---- Patterns ---- */

static inq_status learn_pattern(inq_json_place *place, json_t *seed)
{
    const size_t before = place->shapes.size;
    bool holds = false;
    const bool may_try = place->patterns < inq_json_tuning.most_patterns &&
                         inq_json_length(seed) <= inq_json_tuning.longest_pattern;
    if (may_try)
        INQ_TRY(inq_json_try_pattern(place, seed, false, &holds));
    place->patterns += !holds || place->shapes.size == before ||
                       !place->learner->model.shapes.at[INQ_LAST(place->shapes)]->literal;
    if (holds && !inq_json_is_covered(place, seed))
        return inq_json_learn_string(place, seed);
    if (holds)
        return INQ_OK;
    if (may_try)
        INQ_TRY(inq_json_try_pattern(place, seed, true, &holds));
    return inq_json_doubt(place, INQ_JSON_UNKNOWN_FORM);
}

inq_status inq_json_learn_string(inq_json_place *place, json_t *seed)
{
    bool is_done;
    INQ_TRY(try_any_characters(place, seed, &is_done));
    for (const inq_json_format *format = inq_json_formats; !is_done && format->name; format++)
        INQ_TRY(try_format(place, format, seed, &is_done));
    if (!is_done)
        INQ_TRY(stands_alone(place, seed, &is_done));
    return is_done ? INQ_OK : learn_pattern(place, seed);
}
