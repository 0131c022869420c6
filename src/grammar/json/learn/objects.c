/* The objects around a seed. The seed is cut down to a base without needless keys, and each key of
 * any seed is then learned in that base. The shape is the product of what is found. Where a key
 * turns out to bear on others, the shape keeps the base's case of it, and the other cases become
 * seeds of further variants. */
#include "grammar/json/learn/keys.h"
#include "grammar/json/learn/shapes.h"

static void search_clear(inq_json_object_search *s)
{
    json_decref(s->base);
    json_decref(s->values);
    json_decref(s->fresh);
    json_decref(s->borrowed);
    inq_json_shape_clear(&s->shape);
}

/* ---- The base ---- */

static inq_status try_base(inq_json_object_search *s, json_t *owned, bool *is_taken)
{
    json_auto_t *smaller = NULL;
    INQ_TRY(inq_json_set(&smaller, owned));
    *is_taken = false;
    if (!inq_json_is_covered(s->place, smaller))
        INQ_TRY(inq_json_ask(s->place, smaller, is_taken));
    return *is_taken ? inq_json_set(&s->base, json_incref(smaller)) : INQ_OK;
}

/* A second turn drops the keys that only a dropped one needed. */
static inq_status find_base(inq_json_object_search *s, json_t *seed)
{
    bool is_taken;
    s->base = json_incref(seed);
    INQ_TRY(try_base(s, json_object(), &is_taken));
    for (size_t size = SIZE_MAX; json_object_size(s->base) < size;) {
        size = json_object_size(s->base);
        for (INQ_JSON_MEMBERS(key, seed))
            if (json_object_get(s->base, key))
                INQ_TRY(try_base(s, inq_json_with(s->base, key, NULL), &is_taken));
    }
    return INQ_OK;
}

static inq_status collect_values(inq_json_object_search *s)
{
    json_t *seeds = s->place->seeds;
    INQ_TRY(inq_json_set(&s->values, json_object()));
    for (size_t i = 0; i <= json_array_size(seeds); i++) {
        json_t *seed = i < json_array_size(seeds) ? json_array_get(seeds, i) : s->base;
        for (INQ_JSON_MEMBERS(key, seed)) {
            if (!json_object_get(s->values, key))
                INQ_TRY(inq_json_put(s->values, key, json_array()));
            json_t *values = json_object_get(s->values, key);
            if (json_array_insert(values, seed == s->base ? 0 : json_array_size(values),
                                  json_object_get(seed, key)) != 0)
                return inq_json_out_of_memory();
        }
    }
    return INQ_OK;
}

/* ---- Named keys ---- */

/* A key that can be exchanged for a fresh one is needed only for the count. */
static inq_status find_if_required(inq_json_object_search *s, inq_json_member *member)
{
    json_auto_t *without = NULL;
    bool accepted;
    if (!json_object_get(s->base, member->key))
        return INQ_OK;
    INQ_TRY(inq_json_set(&without, inq_json_with(s->base, member->key, NULL)));
    INQ_TRY(inq_json_ask(s->place, without, &accepted));
    if (!accepted && s->shape.rest != INQ_JSON_NEVER) {
        json_t *value = s->model->types.at[s->shape.rest].example;
        INQ_TRY(inq_json_ask_new(
            s->place, inq_json_with(without, json_string_value(s->fresh), value), &accepted));
        s->shape.range.least = accepted ? (double)json_object_size(s->base) : s->shape.range.least;
    }
    member->is_required = !accepted;
    return INQ_OK;
}

static inq_status add_case(inq_json_object_search *s, const char *key, json_t *value)
{
    json_auto_t *seed = NULL;
    INQ_TRY(inq_json_set(&seed, inq_json_with(s->base, key, value)));
    return inq_json_add_seed(s->place, seed);
}

/* Keeps only the base's case of the key. */
static inq_status select_case(inq_json_object_search *s, inq_json_tie tie, inq_json_member *member)
{
    json_t *own = json_object_get(s->base, member->key);
    const inq_json_type type = s->model->types.at[member->type];
    if (!own && member->type != INQ_JSON_NEVER)
        INQ_TRY(add_case(s, member->key, type.example));
    if (own && !member->is_required)
        INQ_TRY(add_case(s, member->key, NULL));
    member->is_required = own;
    member->type = own ? member->type : INQ_JSON_NEVER;
    INQ_AUTO inq_indices cases = {0};
    INQ_TRY(inq_json_list_cases(s->model, member->type, &cases));
    uint32_t kept = inq_json_find_shape(s->model, &cases, own);
    if (tie != INQ_TIE_VALUE || kept == INQ_NONE)
        return INQ_OK;
    for (size_t i = 0; i < cases.size; i++) {
        json_auto_t *other = NULL;
        INQ_TRY(inq_json_set(
            &other, inq_json_draw_shape(s->model, s->model->shapes.at[cases.at[i]], 0, NULL)));
        if (cases.at[i] != kept)
            INQ_TRY(add_case(s, member->key, other));
    }
    return inq_json_type_from(s->model, &(inq_indices){&kept, 1}, own, &member->type);
}

/* Numbers and strings lose what was found of them, which held only in this base. */
static inq_status loosen(inq_json_object_search *s, inq_json_member *member)
{
    INQ_AUTO inq_indices shapes = {0};
    const inq_json_type type = s->model->types.at[member->type];
    if (type.pending || member->type == INQ_JSON_NEVER)
        return INQ_OK;
    for (size_t i = 0; i < type.shapes.size; i++) {
        const inq_json_shape *own = s->model->shapes.at[type.shapes.at[i]];
        inq_json_shape all = inq_json_shape_of(own->kind);
        all.step = own->step;
        if (own->kind == INQ_JSON_NUMBER || own->kind == INQ_JSON_STRING)
            INQ_TRY(inq_json_add_shape(s->model, &all, &shapes));
        else
            INQ_TRY(INQ_PUSH(shapes, type.shapes.at[i]));
    }
    return inq_json_type_from(s->model, &shapes, type.example, &member->type);
}

/* Whether the key is accepted with one of its first values, with an empty one, or with the least
 * that an earlier variant takes. */
static inq_status is_allowed_here(inq_json_object_search *s, const char *key, bool *accepted)
{
    json_t *values = json_object_get(s->values, key), *first = json_array_get(values, 0);
    json_auto_t *chosen = NULL;
    INQ_TRY(inq_json_set(&chosen, inq_json_cycle(values, INQ_MIN(json_array_size(values),
                                                                 inq_json_tuning.few_refusals))));
    if (inq_json_is_container(first))
        INQ_TRY(inq_json_push(chosen, json_is_array(first) ? json_array() : json_object()));
    for (size_t i = 0; i < s->place->shapes.size; i++) {
        const inq_json_member *member =
            inq_json_member_of(s->model->shapes.at[s->place->shapes.at[i]], key);
        if (member && member->type != INQ_JSON_NEVER)
            INQ_TRY(inq_json_push(chosen, json_incref(s->model->types.at[member->type].example)));
    }
    *accepted = false;
    for (size_t i = 0; !*accepted && i < json_array_size(chosen); i++)
        INQ_TRY(inq_json_ask_new(s->place, inq_json_with(s->base, key, json_array_get(chosen, i)),
                                 accepted));
    return INQ_OK;
}

/* Whether an open object rejects the key with a value of another kind, or with null. */
static inq_status is_bound(inq_json_object_search *s, const char *key, bool *rejects)
{
    json_auto_t *odd = NULL;
    bool accepted;
    INQ_TRY(inq_json_set(
        &odd, inq_json_of_another_kind(json_array_get(json_object_get(s->values, key), 0))));
    INQ_TRY(inq_json_ask_new(s->place, inq_json_with(s->base, key, odd), &accepted));
    if (accepted)
        INQ_TRY(inq_json_ask_new(s->place, inq_json_with(s->base, key, json_null()), &accepted));
    *rejects = !accepted;
    return INQ_OK;
}

/* Spares a map most of its keys, and a closed variant those of the others. */
static inq_status needs_learning(inq_json_object_search *s, const char *key, bool *is_needed)
{
    json_t *values = json_object_get(s->values, key);
    const uint32_t type = inq_json_type_under(s->model, &s->shape, key);
    *is_needed = true;
    if (json_object_get(s->base, key) || s->place->learner->is_spent ||
        inq_json_tie_of(s->place, key) != INQ_TIE_NONE)
        return INQ_OK;
    if (type == INQ_JSON_NEVER)
        return s->place->shapes.size ? is_allowed_here(s, key, is_needed) : INQ_OK;
    *is_needed = s->plain_keys < inq_json_tuning.map_keys;
    if (type == INQ_JSON_ANY && !*is_needed)
        return is_bound(s, key, is_needed);
    for (size_t i = 0; i < json_array_size(values); i++)
        *is_needed |= !inq_json_has_type(s->model, type, json_array_get(values, i));
    return INQ_OK;
}

static inq_status learn_member(inq_json_object_search *s, const char *key)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place place = {0};
    const inq_json_tie tie = inq_json_tie_of(s->place, key);
    const uint32_t usual = inq_json_type_under(s->model, &s->shape, key);
    inq_json_member member = {key};
    bool is_needed;
    INQ_TRY(needs_learning(s, key, &is_needed));
    if (!is_needed)
        return INQ_OK;
    INQ_TRY(inq_json_place_member(s->place, s->base, key, key, &place));
    INQ_TRY(inq_json_set(&place.seeds, json_incref(json_object_get(s->values, key))));
    place.unseen_depth += json_object_get(s->borrowed, key) != NULL;
    place.alike = s->rest.type ? &s->rest : NULL;
    INQ_TRY(s->place->learner->learn(&place, &member.type));
    INQ_TRY(find_if_required(s, &member));
    if (tie != INQ_TIE_NONE)
        INQ_TRY(tie == INQ_TIE_UNKNOWN ? loosen(s, &member) : select_case(s, tie, &member));
    if (member.is_required || member.type != usual)
        return inq_json_add_member(s->model, &s->shape, member);
    s->plain_keys++;
    return INQ_OK;
}

inq_status inq_json_learn_object(inq_json_place *place, json_t *seed)
{
    INQ_AUTO_CLEAR(search_clear)
    inq_json_object_search s = {place, &place->learner->model,
                                .shape = inq_json_shape_of(INQ_JSON_OBJECT)};
    INQ_TRY(inq_json_set(&place->witness, json_incref(seed)));
    INQ_TRY(find_base(&s, seed));
    if (!place->shapes.size)
        INQ_TRY(inq_json_set(&s.model->types.at[place->type].example, json_incref(s.base)));
    INQ_TRY(collect_values(&s));
    INQ_TRY(inq_json_learn_further_keys(&s));
    INQ_TRY(inq_json_borrow_keys(&s));
    for (INQ_JSON_MEMBERS(key, s.values))
        INQ_TRY(learn_member(&s, key));
    if (!place->is_outdated)
        INQ_TRY(inq_json_find_ties(place, &s.shape, s.base));
    return inq_json_add_shape(s.model, &s.shape, &place->shapes);
}
