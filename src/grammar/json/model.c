#include "grammar/json/model.h"

#include <string.h>

const char *const inq_json_kind_names[] = {[INQ_JSON_LITERAL] = "=",
                                           [INQ_JSON_NUMBER] = "number",
                                           [INQ_JSON_STRING] = "string",
                                           [INQ_JSON_ARRAY] = "array",
                                           [INQ_JSON_OBJECT] = "object"};

/* ---- Labels ---- */

static void write_bound(double bound, inq_text *text)
{
    if (isinf(bound))
        return;
    json_auto_t *number = inq_json_number(bound);
    inq_json_write(number, text);
}

static void write_range(inq_json_range range, inq_text *text)
{
    write_bound(range.least, text);
    inq_text_format(text, "%s..%s", range.excludes_least ? "<" : "",
                    range.excludes_most ? "<" : "");
    write_bound(range.most, text);
}

void inq_json_label_write(const inq_json_shape *shape, inq_text *text)
{
    inq_text_add(text, shape->format      ? shape->format->name
                       : shape->step == 1 ? "integer"
                                          : inq_json_kind_names[shape->kind]);
    if (shape->kind == INQ_JSON_LITERAL) {
        inq_json_write(shape->literal, text);
        return;
    }
    if (shape->range.least != inq_json_shape_of(shape->kind).range.least ||
        isfinite(shape->range.most)) {
        inq_text_add_char(text, ' ');
        write_range(shape->range, text);
    }
    if (shape->step != 0 && shape->step != 1) {
        inq_text_add(text, " by ");
        write_bound(shape->step, text);
    }
    if (shape->is_unique)
        inq_text_add(text, " unique");
}

void inq_json_run_write(const inq_json_run *run, inq_text *text)
{
    write_range(run->count, text);
    inq_text_add(text, " of ");
    inq_charset_write(&run->characters, text);
}

/* ---- Shapes ---- */

inq_json_shape inq_json_shape_of(inq_json_kind kind)
{
    return (inq_json_shape){kind,
                            {kind == INQ_JSON_NUMBER ? -INFINITY : 0, INFINITY},
                            .rest = kind >= INQ_JSON_ARRAY ? INQ_JSON_ANY : INQ_JSON_NEVER,
                            .keys = INQ_JSON_ANY};
}

void inq_json_shape_clear(inq_json_shape *shape)
{
    for (size_t i = 0; i < shape->runs.size; i++)
        inq_free(shape->runs.at[i].characters.at);
    json_decref(shape->literal);
    INQ_FREE(shape->runs.at, shape->members.at);
    *shape = inq_json_shape_of(shape->kind);
}

inq_status inq_json_add_member(inq_json_model *model, inq_json_shape *shape, inq_json_member member)
{
    INQ_TRY(inq_json_put(model->keys, member.key, json_null()));
    member.key = json_object_iter_key(json_object_iter_at(model->keys, member.key));
    return INQ_PUSH(shape->members, member);
}

inq_json_member *inq_json_member_of(const inq_json_shape *shape, const char *key)
{
    for (size_t i = 0; i < shape->members.size; i++)
        if (strcmp(shape->members.at[i].key, key) == 0)
            return &shape->members.at[i];
    return NULL;
}

static void write_signature(const inq_json_shape *shape, inq_text *text)
{
    inq_json_label_write(shape, text);
    inq_text_format(text, " %u %u %u", shape->rest, shape->keys, shape->objects_of);
    for (size_t i = 0; i < shape->runs.size; i++)
        inq_json_run_write(&shape->runs.at[i], text);
    for (size_t i = 0; i < shape->members.size; i++) {
        const inq_json_member member = shape->members.at[i];
        inq_text_format(text, " %u %d %zu %s", member.type, member.is_required, strlen(member.key),
                        member.key);
    }
}

inq_status inq_json_add_shape(inq_json_model *model, inq_json_shape *shape, inq_indices *shapes)
{
    INQ_AUTO inq_text signature = {0};
    uint32_t number;
    write_signature(shape, &signature);
    INQ_TRY(signature.status);
    INQ_TRY(inq_table_add(&model->signatures, signature.at, signature.size, &number));
    if (number == model->shapes.size) {
        INQ_TRY(INQ_RESERVE(model->shapes, number + 1));
        INQ_TRY(INQ_CLONE(model->shapes.at[number], shape, 1));
        model->shapes.size++;
        *shape = inq_json_shape_of(shape->kind);
    }
    inq_json_shape_clear(shape);
    if (inq_is_listed(shapes->at, (uint32_t)shapes->size, number))
        return INQ_OK;
    return INQ_PUSH(*shapes, number);
}

inq_status inq_json_add_literal(inq_json_model *model, json_t *value, inq_indices *shapes)
{
    INQ_AUTO_CLEAR(inq_json_shape_clear) inq_json_shape shape = inq_json_shape_of(INQ_JSON_LITERAL);
    shape.literal = json_incref(value);
    return inq_json_add_shape(model, &shape, shapes);
}

/* ---- Types ---- */

inq_status inq_json_new_type(inq_json_model *model, uint32_t *type)
{
    *type = (uint32_t)model->types.size;
    return INQ_PUSH(model->types, (inq_json_type){0});
}

static bool are_same_set(const inq_indices *one, const inq_indices *other)
{
    for (size_t i = 0; one->size == other->size && i < one->size; i++)
        if (!inq_is_listed(other->at, (uint32_t)other->size, one->at[i]))
            return false;
    return one->size == other->size;
}

uint32_t inq_json_first_equal(const inq_json_model *model, uint32_t type)
{
    const inq_json_type *types = model->types.at;
    for (uint32_t other = 0; other < type; other++)
        if (!types[other].pending && are_same_set(&types[other].shapes, &types[type].shapes))
            return other;
    return type;
}

inq_status inq_json_model_init(inq_json_model *model)
{
    *model = (inq_json_model){0};
    INQ_TRY(inq_json_set(&model->keys, json_object()));
    INQ_TRY(inq_json_set(&model->doubts, json_array()));
    INQ_TRY(INQ_RESIZE(model->types, INQ_JSON_ANY + 1));
    inq_json_type *any = &model->types.at[INQ_JSON_ANY];
    any->example = json_null();
    INQ_TRY(inq_json_add_literal(model, json_null(), &any->shapes));
    INQ_TRY(inq_json_add_literal(model, json_true(), &any->shapes));
    INQ_TRY(inq_json_add_literal(model, json_false(), &any->shapes));
    for (inq_json_kind kind = INQ_JSON_NUMBER; kind <= INQ_JSON_OBJECT; kind++) {
        inq_json_shape all = inq_json_shape_of(kind);
        INQ_TRY(inq_json_add_shape(model, &all, &any->shapes));
    }
    return INQ_OK;
}

void inq_json_model_clear(inq_json_model *model)
{
    for (size_t i = 0; i < model->types.size; i++) {
        inq_free(model->types.at[i].shapes.at);
        json_decref(model->types.at[i].example);
    }
    for (size_t i = 0; i < model->shapes.size; i++) {
        inq_json_shape_clear(model->shapes.at[i]);
        inq_free(model->shapes.at[i]);
    }
    INQ_FREE(model->types.at, model->shapes.at);
    inq_table_clear(&model->signatures);
    json_decref(model->keys);
    json_decref(model->doubts);
    *model = (inq_json_model){0};
}
