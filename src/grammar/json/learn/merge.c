/* Fewer shapes for one set of values. A shape goes if another holds it, and two objects that differ
 * under one key become one. */
#include "grammar/json/learn/shapes.h"

inq_status inq_json_type_from(inq_json_model *model, const inq_indices *shapes, json_t *example,
                              uint32_t *type)
{
    INQ_TRY(inq_json_new_type(model, type));
    inq_json_type *made = &model->types.at[*type];
    made->example = json_incref(example);
    INQ_TRY(INQ_APPEND(made->shapes, shapes->at, shapes->size));
    *type = inq_json_first_equal(model, *type);
    return INQ_OK;
}

static bool is_within_range(inq_json_range one, inq_json_range other)
{
    return (one.least > other.least ||
            (one.least == other.least && one.excludes_least >= other.excludes_least)) &&
           (one.most < other.most ||
            (one.most == other.most && one.excludes_most >= other.excludes_most));
}

static bool is_within_shape(const inq_json_model *model, const inq_json_shape *one,
                            const inq_json_shape *other, uint32_t depth);

/* False if it cannot be shown within so many levels. */
static bool is_within_type(const inq_json_model *model, uint32_t one, uint32_t other,
                           uint32_t depth)
{
    if (one == other || one == INQ_JSON_NEVER || other == INQ_JSON_ANY)
        return true;
    bool is_within = depth > 0 && !model->types.at[one].pending;
    for (size_t i = 0; is_within && i < model->types.at[one].shapes.size; i++) {
        is_within = false;
        for (size_t k = 0; !is_within && k < model->types.at[other].shapes.size; k++)
            is_within = is_within_shape(model, inq_json_shape_in(model, one, i),
                                        inq_json_shape_in(model, other, k), depth - 1);
    }
    return is_within;
}

static inq_json_member member_under(const inq_json_model *model, const inq_json_shape *shape,
                                    const char *key)
{
    const inq_json_member *member = inq_json_member_of(shape, key);
    return member ? *member : (inq_json_member){key, inq_json_type_under(model, shape, key)};
}

/* Goes through the keys of both shapes, and so through some twice. */
static const char *key_in_either(const inq_json_shape *one, const inq_json_shape *other,
                                 size_t index)
{
    const size_t own = one->members.size;
    if (index >= own + other->members.size)
        return NULL;
    return index < own ? one->members.at[index].key : other->members.at[index - own].key;
}

static bool is_within_shape(const inq_json_model *model, const inq_json_shape *one,
                            const inq_json_shape *other, uint32_t depth)
{
    if (one == other || one->literal)
        return one == other || inq_json_fits(model, other, one->literal);
    if (one->kind != other->kind || !is_within_range(one->range, other->range) || one->objects_of ||
        other->objects_of || other->runs.size || other->format ||
        (other->is_unique && !one->is_unique))
        return false;
    if (one->kind == INQ_JSON_NUMBER)
        return other->step == 0 || (one->step != 0 && inq_json_is_multiple(one->step, other->step));
    const char *key;
    for (size_t i = 0; (key = key_in_either(one, other, i)); i++) {
        const inq_json_member own = member_under(model, one, key),
                              theirs = member_under(model, other, key);
        if (own.is_required < theirs.is_required ||
            !is_within_type(model, own.type, theirs.type, depth))
            return false;
    }
    return is_within_type(model, one->rest, other->rest, depth) &&
           (one->rest == INQ_JSON_NEVER || is_within_type(model, one->keys, other->keys, depth));
}

/* The one key under which two objects differ, or null. Keys are held by the model, so equal ones
 * are one pointer. */
static const char *find_only_difference(const inq_json_model *model, const inq_json_shape *one,
                                        const inq_json_shape *other)
{
    const char *found = NULL, *key;
    if (one->kind != INQ_JSON_OBJECT || other->kind != INQ_JSON_OBJECT || one->objects_of ||
        other->objects_of || one->rest != other->rest || one->keys != other->keys ||
        one->range.least != other->range.least || one->range.most != other->range.most)
        return NULL;
    for (size_t i = 0; (key = key_in_either(one, other, i)); i++) {
        const inq_json_member own = member_under(model, one, key),
                              theirs = member_under(model, other, key);
        if (own.type == theirs.type && own.is_required == theirs.is_required)
            continue;
        const bool needs_shapes = own.type != theirs.type && own.type && theirs.type;
        if ((found && found != key) || (needs_shapes && (model->types.at[own.type].pending ||
                                                         model->types.at[theirs.type].pending)))
            return NULL;
        found = key;
    }
    return found;
}

static inq_status unite_types(inq_json_model *model, uint32_t one, uint32_t other, uint32_t *type)
{
    INQ_AUTO inq_indices shapes = {0};
    const inq_json_type *types = model->types.at;
    *type = one == INQ_JSON_NEVER ? other : one;
    if (one == other || one == INQ_JSON_NEVER || other == INQ_JSON_NEVER)
        return INQ_OK;
    INQ_TRY(INQ_APPEND(shapes, types[one].shapes.at, types[one].shapes.size));
    INQ_TRY(INQ_APPEND(shapes, types[other].shapes.at, types[other].shapes.size));
    INQ_TRY(inq_json_merge_shapes(model, &shapes));
    return inq_json_type_from(model, &shapes, model->types.at[one].example, type);
}

static inq_status unite_objects(inq_json_model *model, const inq_json_shape *one,
                                const inq_json_shape *other, const char *differing,
                                uint32_t *number)
{
    INQ_AUTO_CLEAR(inq_json_shape_clear)
    inq_json_shape united = {INQ_JSON_OBJECT, one->range, .rest = one->rest, .keys = one->keys};
    INQ_AUTO inq_indices added = {0};
    const char *key;
    for (size_t i = 0; (key = key_in_either(one, other, i)); i++) {
        inq_json_member member = member_under(model, one, key);
        const inq_json_member theirs = member_under(model, other, key);
        member.is_required &= theirs.is_required;
        if (key == differing)
            INQ_TRY(unite_types(model, member.type, theirs.type, &member.type));
        if (!inq_json_member_of(&united, key) &&
            (member.is_required || member.type != inq_json_type_under(model, &united, key)))
            INQ_TRY(inq_json_add_member(model, &united, member));
    }
    INQ_TRY(inq_json_add_shape(model, &united, &added));
    *number = added.at[0];
    return INQ_OK;
}

/* Puts into `kept` a shape for both, if there is one. */
static inq_status merge_pair(inq_json_model *model, uint32_t *kept, uint32_t dropped,
                             bool *is_merged)
{
    const inq_json_shape *one = model->shapes.at[*kept], *other = model->shapes.at[dropped];
    *is_merged = true;
    if (is_within_shape(model, other, one, inq_json_tuning.test_depth))
        return INQ_OK;
    if (is_within_shape(model, one, other, inq_json_tuning.test_depth)) {
        *kept = dropped;
        return INQ_OK;
    }
    const char *key = find_only_difference(model, one, other);
    *is_merged = key;
    return key ? unite_objects(model, one, other, key, kept) : INQ_OK;
}

inq_status inq_json_merge_shapes(inq_json_model *model, inq_indices *shapes)
{
    for (size_t size = SIZE_MAX; shapes->size < size;) {
        size = shapes->size;
        shapes->size = 0;
        for (size_t i = 0; i < size; i++) {
            bool is_merged = false;
            for (size_t k = 0; !is_merged && k < shapes->size; k++)
                INQ_TRY(merge_pair(model, &shapes->at[k], shapes->at[i], &is_merged));
            if (!is_merged)
                shapes->at[shapes->size++] = shapes->at[i];
        }
    }
    return INQ_OK;
}
