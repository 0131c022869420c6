/* Whether a value has a type, and if not, why. */
#include "grammar/json/model.h"

#include "io/quote.h"

#include <string.h>

#define LEAP_YEAR "([0-9]{2}(0[48]|[2468][048]|[13579][26])|([02468][048]|[13579][26])00)"
#define DATE                                                                                      \
    "([0-9]{4}-((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])" \
    "-31)|" LEAP_YEAR "-02-29)"
#define HOUR_AND_MINUTE "([01][0-9]|2[0-3]):[0-5][0-9]"
#define OCTET "(25[0-5]|2[0-4][0-9]|1[0-9]{2}|[1-9]?[0-9])"

const inq_json_format inq_json_formats[] = {
    {"date",
     "^" DATE "$",
     {"2001-01-01", "1999-12-31", "2024-02-29", "1970-06-15", "2038-10-09", "1815-04-30"},
     {"2001-13-01", "2001-01-32", "2023-02-29", "2001-01-01x"}},
    {"date-time",
     "^" DATE "T" HOUR_AND_MINUTE ":[0-5][0-9](\\.[0-9]+)?(Z|[+-]" HOUR_AND_MINUTE ")$",
     {"2001-01-01T00:00:00Z", "1999-12-31T23:59:59Z", "2024-02-29T12:30:05.250Z",
      "1970-06-15T08:00:00+02:00", "2038-10-09T17:45:10-07:00", "1815-04-30T01:02:03.5+05:30"},
     {"2001-13-01T00:00:00Z", "2001-01-01T25:00:00Z", "2001-01-01T00:61:00Z", "2001-01-01Tx"}},
    {"ipv4",
     "^" OCTET "(\\." OCTET "){3}$",
     {"192.0.2.1", "198.51.100.255", "203.0.113.0", "0.0.0.0", "255.255.255.255", "192.0.2.87"},
     {"192.0.2.256", "300.0.2.1", "192.0.2", "192.0.2.1.1"}},
    {NULL},
};

inq_json_kind inq_json_kind_of(const json_t *value)
{
    return json_is_number(value)   ? INQ_JSON_NUMBER
           : json_is_string(value) ? INQ_JSON_STRING
           : json_is_array(value)  ? INQ_JSON_ARRAY
           : json_is_object(value) ? INQ_JSON_OBJECT
                                   : INQ_JSON_LITERAL;
}

/* A step below 1 is meant as a decimal, as 0.01 is, which no double equals. */
bool inq_json_is_multiple(double number, double step)
{
    if (step == 0 || step >= 1)
        return step == 0 || fmod(number, step) == 0;
    return round(number / step) / (1 / step) == number;
}

/* ---- Strings ---- */

/* Moves `reached` on by one run. It says of each position whether the runs so far can end there. */
static void follow_run(const inq_json_run *run, const gunichar *characters, size_t size,
                       const bool *reached, bool *next)
{
    size_t stretch = 0, latest = SIZE_MAX; /* where members begin, and the last start far enough */
    for (size_t end = 0; end <= size; end++) {
        if (end && !inq_charset_has(&run->characters, characters[end - 1]))
            stretch = end;
        if ((double)end >= run->count.least && reached[end - (size_t)run->count.least])
            latest = end - (size_t)run->count.least;
        next[end] =
            latest != SIZE_MAX && latest >= stretch && (double)(end - latest) <= run->count.most;
    }
}

static bool fits_runs(const inq_json_shape *shape, json_t *string)
{
    const size_t size = inq_json_length(string);
    gunichar *characters = g_new(gunichar, size + 1);
    bool *rows = g_new0(bool, 2 * (size + 1));
    const char *at = json_string_value(string);
    for (size_t i = 0; i < size; i++, at = g_utf8_next_char(at))
        characters[i] = g_utf8_get_char(at);
    rows[0] = true;
    for (size_t i = 0; i < shape->runs.size; i++)
        follow_run(&shape->runs.at[i], characters, size, rows + i % 2 * (size + 1),
                   rows + (i + 1) % 2 * (size + 1));
    const bool fits = rows[shape->runs.size % 2 * (size + 1) + size];
    g_free(characters);
    g_free(rows);
    return fits;
}

static bool fits_string(const inq_json_shape *shape, json_t *string)
{
    const char *text = json_string_value(string);
    if (shape->format)
        return strlen(text) == json_string_length(string) &&
               g_regex_match_simple(shape->format->pattern, text, G_REGEX_DOLLAR_ENDONLY, 0);
    return !shape->runs.size || fits_runs(shape, string);
}

/* ---- Arrays and objects ---- */

uint32_t inq_json_type_under(const inq_json_model *model, const inq_json_shape *shape,
                             const char *key)
{
    const inq_json_member *member = inq_json_member_of(shape, key);
    if (member || shape->keys == INQ_JSON_ANY)
        return member ? member->type : shape->rest;
    json_auto_t *string = json_string(key);
    return inq_json_has_type(model, shape->keys, string) ? shape->rest : INQ_JSON_NEVER;
}

static const char *find_missing(const inq_json_shape *shape, json_t *object)
{
    for (size_t i = 0; i < shape->members.size; i++)
        if (shape->members.at[i].is_required && !json_object_get(object, shape->members.at[i].key))
            return shape->members.at[i].key;
    return NULL;
}

/* The first key with a wrong value, among those with a container or those with none. */
static const char *find_wrong_key(const inq_json_model *model, const inq_json_shape *shape,
                                  json_t *object, bool containers)
{
    for (INQ_JSON_MEMBERS(key, object)) {
        json_t *value = json_object_get(object, key);
        if (inq_json_is_container(value) == containers &&
            !inq_json_has_type(model, inq_json_type_under(model, shape, key), value))
            return key;
    }
    return NULL;
}

static size_t find_wrong_item(const inq_json_model *model, const inq_json_shape *shape,
                              json_t *array)
{
    for (size_t i = 0; i < json_array_size(array); i++)
        if (!inq_json_has_type(model, inq_json_type_at(shape, i), json_array_get(array, i)))
            return i;
    return SIZE_MAX;
}

bool inq_json_fits(const inq_json_model *model, const inq_json_shape *shape, json_t *value)
{
    if (shape->kind == INQ_JSON_LITERAL)
        return inq_json_equal(shape->literal, value);
    if (shape->kind != inq_json_kind_of(value))
        return false;
    if (shape->objects_of)
        return inq_json_has_type(model, shape->objects_of, value);
    if (shape->kind == INQ_JSON_NUMBER)
        return inq_json_in_range(shape->range, json_number_value(value)) &&
               inq_json_is_multiple(json_number_value(value), shape->step);
    if (!inq_json_in_range(shape->range, (double)inq_json_length(value)))
        return false;
    if (shape->kind == INQ_JSON_STRING)
        return fits_string(shape, value);
    if (shape->kind == INQ_JSON_ARRAY)
        return find_wrong_item(model, shape, value) == SIZE_MAX &&
               !(shape->is_unique && inq_json_has_repeats(value));

    /* Scalars first, so that a wrong variant is given up without descending. */
    return !find_missing(shape, value) && !find_wrong_key(model, shape, value, false) &&
           !find_wrong_key(model, shape, value, true);
}

uint32_t inq_json_find_shape(const inq_json_model *model, const inq_indices *shapes, json_t *value)
{
    for (size_t i = 0; i < shapes->size; i++)
        if (inq_json_fits(model, model->shapes.at[shapes->at[i]], value))
            return shapes->at[i];
    return INQ_NONE;
}

bool inq_json_has_type(const inq_json_model *model, uint32_t type, json_t *value)
{
    const inq_json_type *of = &model->types.at[type];
    if (of->pending)
        return inq_json_is_among(value, of->pending) || inq_json_equal(value, of->example);
    return type == INQ_JSON_ANY || inq_json_find_shape(model, &of->shapes, value) != INQ_NONE;
}

/* ---- Explanations ---- */

/* Of the shapes of the value's kind, the one that the most of its members fit; or null. */
static const inq_json_shape *find_nearest(const inq_json_model *model, uint32_t type, json_t *value)
{
    const inq_json_shape *nearest = NULL;
    for (size_t i = 0, best = 0; i < model->types.at[type].shapes.size; i++) {
        const inq_json_shape *shape = inq_json_shape_in(model, type, i);
        size_t score = 1;
        for (INQ_JSON_MEMBERS(key, value))
            score += inq_json_has_type(model, inq_json_type_under(model, shape, key),
                                       json_object_get(value, key));
        if (shape->kind == inq_json_kind_of(value) && score > best) {
            nearest = shape;
            best = score;
        }
    }
    return nearest;
}

/* Follows a wrong member, if there is one, and adds its key to the path. */
static bool descend(const inq_json_model *model, const inq_json_shape *shape, uint32_t *type,
                    json_t **value, inq_text *path)
{
    const size_t item = find_wrong_item(model, shape, *value);
    const char *key = find_wrong_key(model, shape, *value, false);
    key = key ? key : find_wrong_key(model, shape, *value, true);
    if (key) {
        g_autofree char *escaped = strpbrk(key, "\t\r\n") ? g_strescape(key, NULL) : NULL;
        inq_text_format(path, "/%s", escaped ? escaped : key);
        *type = inq_json_type_under(model, shape, key);
        *value = json_object_get(*value, key);
    } else if (item != SIZE_MAX) {
        inq_text_format(path, "/%zu", item);
        *type = inq_json_type_at(shape, item);
        *value = json_array_get(*value, item);
    }
    return key || item != SIZE_MAX;
}

void inq_json_explain(const inq_json_model *model, uint32_t type, json_t *value, inq_text *text)
{
    const size_t start = text->size;
    const inq_json_shape *shape;
    while ((shape = find_nearest(model, type, value)) &&
           descend(model, shape, &type, &value, text)) {
    }
    inq_text_add(text, text->size == start ? "the document " : " ");
    if (type == INQ_JSON_NEVER) {
        inq_text_add(text, "is not allowed");
    } else if (shape && json_is_object(value) && find_missing(shape, value)) {
        inq_text_add(text, "lacks the key ");
        inq_quote_json(text, find_missing(shape, value));
    } else {
        inq_text_add(text, "cannot be ");
        inq_json_write_briefly(value, text);
        if (shape && shape->kind != INQ_JSON_LITERAL && !shape->runs.size) {
            inq_text_add(text, "; it takes ");
            inq_json_label_write(shape, text);
        }
    }
}
