/* JSON values, as jansson holds them. A value is not changed once it is shared. A function that
 * returns one gives a new reference, or null if memory has run out; whatever takes that reference
 * over then fails with INQ_NO_MEMORY. */
#pragma once

#include "base/text.h"

#include <jansson.h>

INQ_MUST_CHECK inq_status inq_json_parse(const char *text, json_t **value);

/* On one line, and with the fewest digits that keep each number. */
void inq_json_write(json_t *value, inq_text *text);

/* The same for people: what does not fit on a line gets one for each member. */
void inq_json_write_indented(json_t *value, inq_text *text);

/* The same for a message, cut short if it is long. */
void inq_json_write_briefly(json_t *value, inq_text *text);

/* As in JSON Schema, where 1.0 is 1. */
bool inq_json_equal(json_t *one, json_t *other);
bool inq_json_is_among(json_t *value, json_t *array);
bool inq_json_has_repeats(json_t *array);

static inline bool inq_json_is_container(const json_t *value)
{
    return json_is_array(value) || json_is_object(value);
}

/* The characters of a string, or the members of an array or object. */
size_t inq_json_length(json_t *value);

/* An integer if it is whole. */
json_t *inq_json_number(double number);

/* A value that few places take which take this one. */
static inline json_t *inq_json_of_another_kind(const json_t *value)
{
    return inq_json_is_container(value) ? json_real(-2.5) : json_pack("[n]");
}

/* Adds the code points of a string. */
INQ_MUST_CHECK inq_status inq_json_characters(json_t *string, inq_indices *characters);
json_t *inq_json_string_of(const uint32_t *characters, size_t size);

/* A copy of an object with `value` under `key`, or without the key if that is null. */
json_t *inq_json_with(json_t *object, const char *key, json_t *value);

/* The first `size` items, which start again if there are too few. */
json_t *inq_json_cycle(json_t *array, size_t size);

static inline inq_status inq_json_out_of_memory(void)
{
    return INQ_FAIL(INQ_NO_MEMORY, "out of memory");
}

/* These three take over the reference to `value`. The first releases what `slot` held. */
INQ_MUST_CHECK static inline inq_status inq_json_set(json_t **slot, json_t *value)
{
    json_decref(*slot);
    *slot = value;
    return value ? INQ_OK : inq_json_out_of_memory();
}

INQ_MUST_CHECK static inline inq_status inq_json_push(json_t *array, json_t *value)
{
    return json_array_append_new(array, value) == 0 ? INQ_OK : inq_json_out_of_memory();
}

INQ_MUST_CHECK static inline inq_status inq_json_put(json_t *object, const char *key, json_t *value)
{
    return json_object_set_new(object, key, value) == 0 ? INQ_OK : inq_json_out_of_memory();
}

/* As in: for (INQ_JSON_MEMBERS(key, object)). */
#define INQ_JSON_MEMBERS(key, object)                                   \
    const char *(key) = json_object_iter_key(json_object_iter(object)); \
    (key);                                                              \
    (key) = json_object_iter_key(json_object_iter_next(object, json_object_key_to_iter(key)))
