/* Writes a grammar as JSON Schema, in draft 7, which the most validators read. */
#include "grammar/json/dependencies.h"
#include "grammar/json/json.h"
#include "grammar/json/regex.h"
#include "grammar/json/rules.h"

#include <string.h>

enum {
    MOST_REPEATED_SHAPES = 4, /* a type of more is defined once, like an object */
    JSON_TYPES = 6,
    MOST_LISTED = 12, /* numbers of a range */
    MOST_DEPTH = 64   /* of schemas within one definition */
};

/* A failure to allocate sticks. */
typedef struct {
    inq_json_model model;
    uint32_t root;
    inq_json_census census;
    inq_indices defined; /* the types that are referred to */
    uint32_t depth;
    inq_status status;
} schema_writer;

static json_t *type_schema(schema_writer *w, uint32_t type);

static void note(schema_writer *w, inq_status status)
{
    w->status = w->status == INQ_OK ? status : w->status;
}

static void put(schema_writer *w, json_t *schema, const char *keyword, json_t *value)
{
    note(w, inq_json_put(schema, keyword, value));
}

static void push(schema_writer *w, json_t *list, json_t *value)
{
    note(w, inq_json_push(list, value));
}

static void put_unless_empty(schema_writer *w, json_t *schema, const char *keyword, json_t *value)
{
    if (!value || inq_json_length(value))
        put(w, schema, keyword, value);
    else
        json_decref(value);
}

static void put_counts(schema_writer *w, json_t *schema, inq_json_range range, const char *least,
                       const char *most)
{
    if (range.least > 0)
        put(w, schema, least, inq_json_number(range.least));
    if (isfinite(range.most))
        put(w, schema, most, inq_json_number(range.most));
}

/* ---- Scalars ---- */

static void put_number(schema_writer *w, json_t *schema, const inq_json_shape *shape)
{
    const inq_json_range range = shape->range;
    if (isfinite(range.least))
        put(w, schema, range.excludes_least ? "exclusiveMinimum" : "minimum",
            inq_json_number(range.least));
    if (isfinite(range.most))
        put(w, schema, range.excludes_most ? "exclusiveMaximum" : "maximum",
            inq_json_number(range.most));
    if (shape->step != 0 && shape->step != 1)
        put(w, schema, "multipleOf", inq_json_number(shape->step));
}

/* A format comes with its pattern, since many validators check no format. */
static void put_string(schema_writer *w, json_t *schema, const inq_json_shape *shape)
{
    put_counts(w, schema, shape->range, "minLength", "maxLength");
    if (shape->format) {
        put(w, schema, "format", json_string(shape->format->name));
        put(w, schema, "pattern", json_string(shape->format->pattern));
    } else if (shape->runs.size) {
        put(w, schema, "pattern", inq_json_regex_of(shape));
    }
}

/* ---- Containers ---- */

static void put_array(schema_writer *w, json_t *schema, const inq_json_shape *shape)
{
    json_t *positions = json_array();
    for (size_t i = 0; i < shape->members.size; i++)
        push(w, positions, type_schema(w, shape->members.at[i].type));
    put_unless_empty(w, schema, "items", positions);
    if (shape->rest != INQ_JSON_ANY && shape->range.most > (double)shape->members.size)
        put(w, schema, shape->members.size ? "additionalItems" : "items",
            type_schema(w, shape->rest));
    put_counts(w, schema, shape->range, "minItems", "maxItems");
    if (shape->is_unique)
        put(w, schema, "uniqueItems", json_true());
}

/* patternProperties would also bind the named keys that match. */
static bool has_key_pattern(const schema_writer *w, const inq_json_shape *shape)
{
    if (w->model.types.at[shape->keys].shapes.size != 1)
        return false;
    const inq_json_shape *keys = inq_json_shape_in(&w->model, shape->keys, 0);
    for (size_t i = 0; i < shape->members.size; i++) {
        json_auto_t *key = json_string(shape->members.at[i].key);
        if (inq_json_fits(&w->model, keys, key))
            return false;
    }
    return keys->runs.size && keys->range.least == 0 && isinf(keys->range.most);
}

static void put_other_keys(schema_writer *w, json_t *schema, const inq_json_shape *shape)
{
    if (shape->rest != INQ_JSON_NEVER && has_key_pattern(w, shape)) {
        json_auto_t *pattern = inq_json_regex_of(inq_json_shape_in(&w->model, shape->keys, 0));
        put(w, schema, "patternProperties",
            json_pack("{so}", json_string_value(pattern), type_schema(w, shape->rest)));
        put(w, schema, "additionalProperties", json_false());
        return;
    }
    if (shape->rest != INQ_JSON_ANY)
        put(w, schema, "additionalProperties", type_schema(w, shape->rest));
    if (shape->rest == INQ_JSON_NEVER || shape->keys == INQ_JSON_ANY)
        return;
    json_auto_t *named = json_array();
    for (size_t i = 0; i < shape->members.size; i++)
        push(w, named, json_string(shape->members.at[i].key));
    json_t *names = type_schema(w, shape->keys);
    put(w, schema, "propertyNames",
        shape->members.size ? json_pack("{s[{sO}o]}", "anyOf", "enum", named, names) : names);
}

static void put_object(schema_writer *w, json_t *schema, const inq_json_shape *shape)
{
    json_t *properties = json_object(), *required = json_array();
    for (size_t i = 0; i < shape->members.size; i++) {
        const inq_json_member member = shape->members.at[i];
        put(w, properties, member.key, type_schema(w, member.type));
        if (member.is_required)
            push(w, required, json_string(member.key));
    }
    put_unless_empty(w, schema, "properties", properties);
    put_unless_empty(w, schema, "required", required);
    put_other_keys(w, schema, shape);
    put_counts(w, schema, shape->range, "minProperties", "maxProperties");
}

/* ---- Types ---- */

static json_t *shape_schema(schema_writer *w, const inq_json_shape *shape)
{
    static void (*const putters[])(schema_writer *, json_t *,
                                   const inq_json_shape *) = {[INQ_JSON_NUMBER] = put_number,
                                                              [INQ_JSON_STRING] = put_string,
                                                              [INQ_JSON_ARRAY] = put_array,
                                                              [INQ_JSON_OBJECT] = put_object};
    const bool is_whole = shape->step != 0 && shape->step == floor(shape->step);
    json_t *schema =
        json_pack("{ss}", "type", is_whole ? "integer" : inq_json_kind_names[shape->kind]);
    putters[shape->kind](w, schema, shape);
    return schema;
}

/* Numbers are kept in ascending order. */
static void add_literal(schema_writer *w, json_t *literals, json_t *value)
{
    size_t place = 0;
    while (place < json_array_size(literals) &&
           !(json_is_number(value) && json_is_number(json_array_get(literals, place)) &&
             json_number_value(json_array_get(literals, place)) > json_number_value(value)))
        place++;
    if (inq_json_is_among(value, literals))
        json_decref(value);
    else if (json_array_insert_new(literals, place, value) != 0)
        note(w, inq_json_out_of_memory());
}

/* Where they are no part of an enumeration, null and the two truth values are types. */
static void push_literals(schema_writer *w, json_t *literals, json_t *choices)
{
    const size_t size = json_array_size(literals);
    const bool has_null = inq_json_is_among(json_null(), literals);
    const bool has_both =
        inq_json_is_among(json_true(), literals) && inq_json_is_among(json_false(), literals);
    if (size > (size_t)has_null + 2 * (size_t)has_both) {
        push(w, choices,
             size > 1 ? json_pack("{sO}", "enum", literals)
                      : json_pack("{sO}", "const", json_array_get(literals, 0)));
        return;
    }
    if (has_both)
        push(w, choices, json_pack("{ss}", "type", "boolean"));
    if (has_null)
        push(w, choices, json_pack("{ss}", "type", "null"));
}

/* Choices of different types can share a schema, if each keyword binds only its own type. */
static json_t *join_choices(schema_writer *w, json_t *choices)
{
    json_auto_t *types = json_array(), *joined = json_pack("{sn}", "type");
    size_t numbers = 0;
    bool has_integer = false;
    if (json_array_size(choices) == 1)
        return json_incref(json_array_get(choices, 0));
    for (size_t i = 0; i < json_array_size(choices); i++) {
        json_t *choice = json_array_get(choices, i), *type = json_object_get(choice, "type");
        const char *name = json_string_value(type);
        has_integer |= g_strcmp0(name, "integer") == 0;
        numbers += g_strcmp0(name, "integer") == 0 || g_strcmp0(name, "number") == 0;
        if (!type || numbers > 1 || json_object_get(choice, "not") ||
            json_object_get(choice, "allOf") || inq_json_is_among(type, types))
            return json_pack("{sO}", "anyOf", choices);
        push(w, types, json_incref(type));
        if (json_object_update(joined, choice) != 0)
            return NULL;
    }
    if (json_array_size(types) == JSON_TYPES && !has_integer)
        json_object_del(joined, "type");
    else
        put(w, joined, "type", json_incref(types));
    return json_incref(joined);
}

/* A short range among the numbers of an enumeration is listed with them. */
static bool list_numbers(schema_writer *w, const inq_json_shape *shape, json_t *literals)
{
    const double steps = (shape->range.most - shape->range.least) / fmax(shape->step, 1);
    bool has_number = false;
    for (size_t i = 0; i < json_array_size(literals); i++)
        has_number |= json_is_number(json_array_get(literals, i));
    if (!has_number || shape->step < 1 || !(steps < MOST_LISTED) ||
        !inq_json_is_multiple(shape->range.least, shape->step))
        return false;
    for (int i = 0; i <= steps; i++) {
        const double number = shape->range.least + i * shape->step;
        if (inq_json_in_range(shape->range, number))
            add_literal(w, literals, inq_json_number(number));
    }
    return true;
}

static void push_shapes(schema_writer *w, const inq_indices *shapes, json_t *choices)
{
    INQ_AUTO_CLEAR(inq_json_shape_clear) inq_json_shape whole = {0};
    json_auto_t *literals = json_array(), *keywords = NULL;
    note(w, inq_json_find_dependencies(&w->model, shapes, &whole, &keywords));
    if (keywords) {
        json_t *schema = shape_schema(w, &whole);
        note(w, json_object_update(schema, keywords) == 0 ? INQ_OK : inq_json_out_of_memory());
        push(w, choices, schema);
    }
    for (size_t i = 0; i < shapes->size; i++)
        if (w->model.shapes.at[shapes->at[i]]->literal)
            add_literal(w, literals, json_incref(w->model.shapes.at[shapes->at[i]]->literal));
    for (size_t i = 0; i < shapes->size; i++) {
        const inq_json_shape *shape = w->model.shapes.at[shapes->at[i]];
        if (!shape->literal && !(keywords && shape->kind == INQ_JSON_OBJECT) &&
            !list_numbers(w, shape, literals))
            push(w, choices, shape_schema(w, shape));
    }
    push_literals(w, literals, choices);
}

/* Another type that begins with named members and whose shapes this one all has, or INQ_NONE. */
static uint32_t find_part(const schema_writer *w, uint32_t type)
{
    const inq_indices *own = &w->model.types.at[type].shapes;
    for (size_t i = 0; own->size > 1 && i < w->census.reached.size; i++) {
        const inq_indices *shapes = &w->model.types.at[w->census.reached.at[i]].shapes;
        bool is_part = shapes->size && shapes->size < own->size &&
                       w->model.shapes.at[shapes->at[0]]->members.size;
        for (size_t k = 0; is_part && k < shapes->size; k++)
            is_part = inq_is_listed(own->at, (uint32_t)own->size, shapes->at[k]);
        if (is_part)
            return w->census.reached.at[i];
    }
    return INQ_NONE;
}

static json_t *spell_out(schema_writer *w, uint32_t type)
{
    INQ_AUTO inq_indices others = {0};
    json_auto_t *choices = json_array();
    if (type <= INQ_JSON_ANY)
        return type == INQ_JSON_ANY ? json_object() : json_pack("{s{}}", "not");
    const uint32_t part = find_part(w, type);
    const inq_indices *own = &w->model.types.at[type].shapes;
    const inq_indices *shared = &w->model.types.at[part == INQ_NONE ? INQ_JSON_NEVER : part].shapes;
    for (size_t i = 0; i < own->size; i++)
        if (!inq_is_listed(shared->at, (uint32_t)shared->size, own->at[i]))
            note(w, INQ_PUSH(others, own->at[i]));
    w->depth++;
    if (part != INQ_NONE)
        push(w, choices, type_schema(w, part));
    push_shapes(w, &others, choices);
    w->depth--;
    return join_choices(w, choices);
}

/* The shapes of a part are written once, so the users of what they hold count once. */
static void count_users(schema_writer *w)
{
    for (size_t i = 0; i < w->census.reached.size; i++) {
        const uint32_t part = find_part(w, w->census.reached.at[i]);
        if (part == INQ_NONE)
            continue;
        w->census.users[part]++;
        for (size_t k = 0; k < w->model.types.at[part].shapes.size; k++) {
            const inq_json_shape *shape = inq_json_shape_in(&w->model, part, k);
            for (size_t m = 0; m < shape->members.size; m++)
                w->census.users[shape->members.at[m].type]--;
        }
    }
}

/* Such as any string. A list of those reads better in place than under the name of its first key.
 */
static bool is_plain_scalar(const schema_writer *w, uint32_t type)
{
    if (w->model.types.at[type].shapes.size != 1)
        return false;
    const inq_json_shape *shape = inq_json_shape_in(&w->model, type, 0);
    return shape->kind != INQ_JSON_ARRAY && shape->kind != INQ_JSON_OBJECT && !shape->format;
}

static bool is_worth_a_name(const schema_writer *w, uint32_t type)
{
    const size_t size = w->model.types.at[type].shapes.size;
    for (size_t i = 0; i < size; i++) {
        const inq_json_shape *shape = inq_json_shape_in(&w->model, type, i);
        if (shape->format || shape->members.size || shape->keys > INQ_JSON_ANY ||
            (shape->rest > INQ_JSON_ANY && !is_plain_scalar(w, shape->rest)))
            return true;
    }
    return size > MOST_REPEATED_SHAPES;
}

static const char *name_of(const schema_writer *w, uint32_t type)
{
    return inq_names_at(w->census.names, w->census.numbers[type]);
}

static json_t *type_schema(schema_writer *w, uint32_t type)
{
    if (type <= INQ_JSON_ANY)
        return json_boolean(type == INQ_JSON_ANY);
    if (type == w->root)
        return json_pack("{ss}", "$ref", "#");
    if (!is_worth_a_name(w, type) || (w->census.users[type] == 1 && w->depth < MOST_DEPTH))
        return spell_out(w, type);
    if (!inq_is_listed(w->defined.at, (uint32_t)w->defined.size, type))
        note(w, INQ_PUSH(w->defined, type));
    return json_pack("{ss+}", "$ref", "#/definitions/", name_of(w, type));
}

static inq_status put_doubts(const inq_grammar *grammar, json_t *schema, inq_text *loosened)
{
    INQ_AUTO char *doubts = NULL;
    INQ_TRY(inq_grammar_doubts(grammar, &doubts));
    if (!*doubts)
        return INQ_OK;
    inq_text_add(loosened,
                 "the schema is known to differ from the black box; its $comment says where\n");
    return inq_json_put(schema, "$comment",
                        json_string(g_strchomp(g_strdelimit(doubts, "\n", ' '))));
}

static void writer_clear(schema_writer *w)
{
    inq_json_model_clear(&w->model);
    inq_json_census_clear(&w->census);
    inq_free(w->defined.at);
}

inq_status inq_json_schema_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    INQ_AUTO_CLEAR(writer_clear) schema_writer w = {0};
    INQ_TRY(inq_json_model_init(&w.model));
    INQ_TRY(inq_json_from_grammar(grammar, &w.model, &w.root));
    INQ_TRY(inq_json_take_census(&w.model, w.root, &w.census));
    count_users(&w);
    json_auto_t *schema = json_pack("{ss}", "$schema", "http://json-schema.org/draft-07/schema#");
    INQ_TRY(put_doubts(grammar, schema, loosened));
    if (json_object_update_new(schema, spell_out(&w, w.root)) != 0)
        return inq_json_out_of_memory();
    json_t *definitions = json_object();
    for (size_t i = 0; i < w.defined.size; i++)
        put(&w, definitions, name_of(&w, w.defined.at[i]), spell_out(&w, w.defined.at[i]));
    put_unless_empty(&w, schema, "definitions", definitions);
    INQ_TRY(w.status);
    inq_json_write_indented(schema, text);
    inq_text_add_char(text, '\n');
    return text->status != INQ_OK ? text->status : loosened->status;
}
