#include "grammar/json/draw.h"

#include <string.h>

enum {
    USUAL_LENGTH = 8,     /* of a string, beyond the least */
    USUAL_MEMBERS = 3,    /* of an array, likewise */
    LONGEST_DRAWN = 300,  /* a greater bound is not drawn */
    MOST_LENGTH = 1 << 20 /* even if the least is more */
};

static bool one_in(inq_random *random, uint32_t count)
{
    return random && inq_random_below(random, count) == 0;
}

static size_t draw_count(inq_json_range range, size_t usual, inq_random *random)
{
    const size_t least = (size_t)fmin(range.least, MOST_LENGTH);
    if (range.most <= LONGEST_DRAWN && one_in(random, 6))
        return (size_t)range.most;
    return (size_t)fmin((double)(least + (random ? inq_random_below(random, usual + 1) : 0)),
                        range.most);
}

/* ---- Scalars ---- */

static json_t *draw_number(const inq_json_shape *shape, inq_random *random)
{
    const inq_json_range range = shape->range;
    const double step = shape->step != 0 ? shape->step : range.most - range.least < 1 ? 1e-4 : 0.01;
    const double scale = step < 1 ? round(1 / step) : 1, unit = step < 1 ? 1 : step;
    double least = round(range.least * scale / unit), most = round(range.most * scale / unit);
    least += !inq_json_in_range(range, least * unit / scale) && isfinite(least);
    most -= !inq_json_in_range(range, most * unit / scale) && isfinite(most);

    double units = fmin(fmax(0, least), most);
    if (isfinite(least) && one_in(random, 6))
        units = least;
    else if (isfinite(most) && one_in(random, 5))
        units = most;
    else if (random) {
        const double reach = (double)(10 << 3 * inq_random_below(random, 4)) * scale;
        const double low = fmax(units - reach, least), high = fmin(units + reach, most);
        units = low + floor(inq_random_real(random) * (high - low + 1));
    }
    const double number = units * unit / scale;
    return inq_json_number(isfinite(number) && inq_json_in_range(range, number) ? number
                           : isfinite(range.least)                              ? range.least
                                                                                : range.most);
}

/* Letters are likelier than signs, and these than all else. A null set has every character. */
static gunichar draw_character(const inq_charset *set, inq_random *random)
{
    static const gunichar rare[] = {0xe9, 0x20ac};
    for (int tries = 0; random && tries < 64; tries++) {
        const gunichar drawn = !tries && !one_in(random, 4) ? 'a' + inq_random_below(random, 26)
                               : one_in(random, 32)         ? rare[inq_random_below(random, 2)]
                                                            : ' ' + inq_random_below(random, 95);
        if (!set || inq_charset_has(set, drawn))
            return drawn;
    }
    if (!set || set->size < 2 || inq_charset_has(set, 'a'))
        return 'a';
    const uint32_t *bounds = &set->at[set->size - 2];
    return bounds[0] + (random ? inq_random_below(random, bounds[1] - bounds[0]) : 0);
}

static inq_status draw_run(const inq_charset *set, inq_json_range count, inq_random *random,
                           inq_indices *characters)
{
    for (size_t left = draw_count(count, USUAL_LENGTH, random); left > 0; left--)
        INQ_TRY(INQ_PUSH(*characters, draw_character(set, random)));
    return INQ_OK;
}

json_t *inq_json_draw_scalar(const inq_json_shape *shape, inq_random *random)
{
    if (shape->kind != INQ_JSON_STRING)
        return shape->literal ? json_incref(shape->literal) : draw_number(shape, random);
    if (shape->format) {
        const size_t count = INQ_COUNT_OF(shape->format->members);
        return json_string(shape->format->members[random ? inq_random_below(random, count) : 0]);
    }
    INQ_AUTO inq_indices characters = {0};
    inq_status status =
        shape->runs.size ? INQ_OK : draw_run(NULL, shape->range, random, &characters);
    for (size_t i = 0; status == INQ_OK && i < shape->runs.size; i++)
        status =
            draw_run(&shape->runs.at[i].characters, shape->runs.at[i].count, random, &characters);
    return status == INQ_OK ? inq_json_string_of(characters.at, characters.size) : NULL;
}

json_t *inq_json_draw_anything(inq_random *random)
{
    static const char *const texts[] = {"null",  "true",  "false",   "0",         "1",   "-1",
                                        "2.5",   "1000",  "\"\"",    "[]",        "[1]", "{}",
                                        "\"x\"", "\"7\"", "\"A b\"", "{\"x\": 1}"};
    const char *text = texts[random ? inq_random_below(random, INQ_COUNT_OF(texts)) : 0];
    return json_loads(text, JSON_DECODE_ANY, NULL);
}

/* ---- Arrays and objects ---- */

static inq_status draw_items(const inq_json_model *model, const inq_json_shape *shape,
                             uint32_t depth, inq_random *random, json_t *array)
{
    const size_t count = draw_count(shape->range, shape->members.size + USUAL_MEMBERS, random);
    for (size_t tries = 0, size; (size = json_array_size(array)) < count && tries < 4 * count;
         tries++) {
        const uint32_t type = inq_json_type_at(shape, size);
        json_auto_t *item = NULL;
        if (type == INQ_JSON_NEVER)
            break;
        const bool is_long = count > USUAL_LENGTH;
        INQ_TRY(
            inq_json_set(&item, inq_json_draw(model, type, is_long ? depth > 0 : depth, random)));
        if (!shape->is_unique || !inq_json_is_among(item, array))
            INQ_TRY(inq_json_push(array, json_incref(item)));
    }
    return INQ_OK;
}

json_t *inq_json_draw_key(const inq_json_model *model, const inq_json_shape *shape,
                          inq_random *random)
{
    const inq_json_shape word = {INQ_JSON_STRING, {3, INFINITY}};
    if (shape->keys == INQ_JSON_ANY)
        return inq_json_draw_scalar(&word, random);
    return inq_json_draw(model, shape->keys, 1, random);
}

static inq_status draw_members(const inq_json_model *model, const inq_json_shape *shape,
                               uint32_t depth, inq_random *random, json_t *object)
{
    const uint32_t rarity = 2 + (uint32_t)shape->members.size / USUAL_LENGTH;
    for (size_t i = 0; i < shape->members.size; i++) {
        const inq_json_member member = shape->members.at[i];
        if (member.is_required || (member.type != INQ_JSON_NEVER && one_in(random, rarity)))
            INQ_TRY(
                inq_json_put(object, member.key, inq_json_draw(model, member.type, depth, random)));
    }
    const double missing = shape->range.least - (double)json_object_size(object);
    for (size_t i = 0; shape->rest != INQ_JSON_NEVER && ((double)i < missing || one_in(random, 3));
         i++) {
        json_auto_t *key = NULL;
        INQ_TRY(inq_json_set(&key, inq_json_draw_key(model, shape, random)));
        if (json_is_string(key) && !inq_json_member_of(shape, json_string_value(key)))
            INQ_TRY(inq_json_put(object, json_string_value(key),
                                 inq_json_draw(model, shape->rest, depth, random)));
    }
    return INQ_OK;
}

json_t *inq_json_draw_shape(const inq_json_model *model, const inq_json_shape *shape,
                            uint32_t depth, inq_random *random)
{
    if (shape->kind < INQ_JSON_ARRAY)
        return inq_json_draw_scalar(shape, random);
    if (shape->objects_of)
        return inq_json_draw(model, shape->objects_of, depth, random);
    const bool is_array = shape->kind == INQ_JSON_ARRAY;
    json_auto_t *made = is_array ? json_array() : json_object();
    const inq_status status =
        (is_array ? draw_items : draw_members)(model, shape, depth ? depth - 1 : 0, random, made);
    return status == INQ_OK ? json_incref(made) : NULL;
}

json_t *inq_json_draw(const inq_json_model *model, uint32_t type, uint32_t depth,
                      inq_random *random)
{
    const inq_json_type *of = &model->types.at[type];
    if (type == INQ_JSON_ANY)
        return inq_json_draw_anything(random);
    if (of->pending || !of->shapes.size)
        return of->example ? json_incref(of->example) : json_null();
    const inq_json_shape *shape =
        inq_json_shape_in(model, type, random ? inq_random_below(random, of->shapes.size) : 0);
    if (depth == 0 && shape->kind >= INQ_JSON_ARRAY)
        return of->example ? json_incref(of->example) : json_null();
    return inq_json_draw_shape(model, shape, depth, random);
}

/* ---- Changes ---- */

size_t inq_json_count_parts(json_t *value)
{
    size_t count = 1;
    for (size_t i = 0; i < json_array_size(value); i++)
        count += inq_json_count_parts(json_array_get(value, i));
    for (INQ_JSON_MEMBERS(key, value))
        count += inq_json_count_parts(json_object_get(value, key));
    return count;
}

static const char *key_at(json_t *object, size_t index)
{
    for (INQ_JSON_MEMBERS(key, object))
        if (index-- == 0)
            return key;
    return NULL;
}

static json_t *member_at(json_t *value, size_t index)
{
    return json_is_array(value) ? json_array_get(value, index)
                                : json_object_get(value, key_at(value, index));
}

/* The member that holds a part, which is then counted within it. The value itself is part 0. */
static size_t find_holder(json_t *value, size_t *part)
{
    size_t index = 0;
    for (--*part; *part >= inq_json_count_parts(member_at(value, index)); index++)
        *part -= inq_json_count_parts(member_at(value, index));
    return index;
}

static json_t *part_at(json_t *value, size_t part)
{
    while (part)
        value = member_at(value, find_holder(value, &part));
    return value;
}

static json_t *draw_part(json_t *value, inq_random *random)
{
    return part_at(value, inq_random_below(random, inq_json_count_parts(value)));
}

static json_t *change_number(double number, inq_random *random)
{
    const double changed[] = {number + 1, number - 1, number + 0.5, -number, number * 100, 0};
    const double drawn = changed[inq_random_below(random, INQ_COUNT_OF(changed))];
    return inq_json_number(isfinite(drawn) ? drawn : 0);
}

/* Drops, doubles or replaces a stretch, which is mostly one character. */
static json_t *change_string(json_t *string, inq_random *random)
{
    INQ_AUTO inq_indices old = {0}, made = {0};
    if (inq_json_characters(string, &old) != INQ_OK ||
        INQ_RESERVE(made, 2 * old.size + 1) != INQ_OK)
        return NULL;
    const size_t first = inq_random_below(random, old.size + 1), left = old.size - first;
    const size_t end = first + (one_in(random, 3) ? inq_random_below(random, left + 1) : left > 0);
    const uint32_t change = inq_random_below(random, 3);
    for (size_t i = 0; i < (change == 1 ? end : first); i++)
        made.at[made.size++] = old.at[i];
    if (change == 2)
        made.at[made.size++] = ' ' + inq_random_below(random, 95);
    for (size_t i = change == 1 ? first : end; i < old.size; i++)
        made.at[made.size++] = old.at[i];
    return inq_json_string_of(made.at, made.size);
}

static json_t *change_array(json_t *array, json_t *donor, inq_random *random)
{
    const size_t size = json_array_size(array), index = size ? inq_random_below(random, size) : 0;
    json_auto_t *made = inq_json_cycle(array, size);
    if (size && one_in(random, 2))
        return json_array_remove(made, index) == 0 ? json_incref(made) : NULL;
    json_t *item =
        size && !one_in(random, 3) ? json_array_get(array, index) : draw_part(donor, random);
    return json_array_append(made, item) == 0 ? json_incref(made) : NULL;
}

static json_t *change_object(json_t *object, json_t *donor, inq_random *random)
{
    const size_t size = json_object_size(object);
    if (size && one_in(random, 2))
        return inq_json_with(object, key_at(object, inq_random_below(random, size)), NULL);
    for (int tries = 0; tries < 4; tries++) {
        json_t *part = draw_part(donor, random);
        const size_t keys = json_object_size(part);
        const char *key = keys ? key_at(part, inq_random_below(random, keys)) : NULL;
        if (key && !json_object_get(object, key))
            return inq_json_with(object, key, json_object_get(part, key));
    }
    return inq_json_with(object, "extra", draw_part(donor, random));
}

/* A null `other` leaves the part out. */
static json_t *replace_part(json_t *value, size_t part, json_t *other)
{
    const size_t index = find_holder(value, &part);
    json_auto_t *member =
        part ? replace_part(member_at(value, index), part, other) : json_incref(other);
    if (part && !member)
        return NULL;
    if (json_is_object(value))
        return inq_json_with(value, key_at(value, index), member);
    json_auto_t *made = inq_json_cycle(value, json_array_size(value));
    const int failure =
        member ? json_array_set(made, index, member) : json_array_remove(made, index);
    return failure ? NULL : json_incref(made);
}

json_t *inq_json_without_part(json_t *value, size_t part)
{
    return replace_part(value, part, NULL);
}

static json_t *change_value(json_t *value, json_t *donor, inq_random *random)
{
    if (one_in(random, 8))
        return json_incref(draw_part(donor, random));
    if (inq_json_kind_of(value) == INQ_JSON_LITERAL || one_in(random, 5))
        return inq_json_draw_anything(random);
    return json_is_number(value)   ? change_number(json_number_value(value), random)
           : json_is_string(value) ? change_string(value, random)
           : json_is_array(value)  ? change_array(value, donor, random)
                                   : change_object(value, donor, random);
}

json_t *inq_json_mutate(json_t *value, json_t *donor, inq_random *random)
{
    const size_t part = inq_random_below(random, inq_json_count_parts(value));
    json_auto_t *changed = change_value(part_at(value, part), donor, random);
    return changed && part ? replace_part(value, part, changed) : json_incref(changed);
}
