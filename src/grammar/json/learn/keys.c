#include "grammar/json/learn/keys.h"

#include "grammar/json/learn/shapes.h"

enum {
    KEYS_VARIED = 24,  /* in search of a pattern for further keys */
    MOST_GROUPED = 500 /* keys of other places, that are tried together on an open object */
};

/* ---- Further keys ---- */

/* The first value of each key comes before all second ones. */
static inq_status guess_values(const inq_json_object_search *s, inq_json_place *place)
{
    for (size_t turn = 0, size = SIZE_MAX; size != json_array_size(place->seeds); turn++) {
        size = json_array_size(place->seeds);
        for (INQ_JSON_MEMBERS(key, s->values)) {
            json_t *value = json_array_get(json_object_get(s->values, key), turn);
            if (value)
                INQ_TRY(inq_json_push(place->seeds, json_incref(value)));
        }
    }
    place->has_guesses = true;
    return INQ_OK;
}

static inq_status learn_rest(inq_json_object_search *s, json_t *first_seed)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place place = {0};
    inq_json_learner *l = s->place->learner;
    INQ_TRY(inq_json_place_member(s->place, s->base, json_string_value(s->fresh), "*", &place));
    if (first_seed)
        INQ_TRY(inq_json_add_seed(&place, first_seed));
    INQ_TRY(guess_values(s, &place));
    INQ_TRY(l->learn(&place, &s->shape.rest));
    if (l->findings.size && INQ_LAST(l->findings).type == s->shape.rest)
        s->rest = INQ_LAST(l->findings);
    return INQ_OK;
}

/* If further keys must match a pattern, one like a seed's key will. */
static inq_status find_similar_key(inq_json_object_search *s)
{
    int attempts = 0;
    for (INQ_JSON_MEMBERS(key, s->values)) {
        json_t *value = json_array_get(json_object_get(s->values, key), 0);
        json_auto_t *string = NULL;
        bool accepted = false;
        INQ_TRY(inq_json_set(&string, json_string(key)));
        INQ_TRY(inq_json_set(&s->fresh, inq_json_nudge(string, inq_json_length(string) - 1)));
        const char *similar = json_string_value(s->fresh);
        if (!json_object_get(s->values, similar) && attempts++ < KEYS_VARIED)
            INQ_TRY(inq_json_ask_new(s->place, inq_json_with(s->base, similar, value), &accepted));
        if (accepted)
            return learn_rest(s, value);
    }
    return INQ_OK;
}

static inq_status learn_keys(inq_json_object_search *s)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place place = {0};
    bool takes_any = false;
    INQ_TRY(
        inq_json_place_key(s->place, s->base, s->model->types.at[s->shape.rest].example, &place));
    if (s->shape.rest == INQ_JSON_ANY)
        INQ_TRY(inq_json_ask_new(&place, json_string(" A long, odd key: 7/\u20ac (and more)"),
                                 &takes_any));
    if (takes_any)
        return INQ_OK;
    place.named = s->values;
    INQ_TRY(inq_json_add_seed(&place, s->fresh));
    INQ_TRY(s->place->learner->learn(&place, &s->shape.keys));
    const inq_indices *shapes = &s->model->types.at[s->shape.keys].shapes;
    const inq_indices *all = &s->model->types.at[INQ_JSON_ANY].shapes;
    if (shapes->size && inq_is_listed(all->at, (uint32_t)all->size, shapes->at[0]))
        s->shape.keys = INQ_JSON_ANY;
    return INQ_OK;
}

static json_t *make_larger(const void *search, int64_t size)
{
    const inq_json_object_search *s = search;
    json_auto_t *made = inq_json_with(s->base, json_string_value(s->fresh), NULL);
    for (unsigned i = 0; (int64_t)json_object_size(made) < size; i++) {
        g_autofree char *key = g_strdup_printf("%s%u", json_string_value(s->fresh), i);
        if (json_object_set(made, key, s->model->types.at[s->shape.rest].example) != 0)
            return NULL;
    }
    return json_incref(made);
}

inq_status inq_json_learn_further_keys(inq_json_object_search *s)
{
    INQ_TRY(inq_json_set(&s->fresh, json_string("zqx")));
    while (json_object_get(s->values, json_string_value(s->fresh)))
        INQ_TRY(inq_json_set(&s->fresh, json_sprintf("%sx", json_string_value(s->fresh))));
    INQ_TRY(learn_rest(s, NULL));
    if (s->shape.rest == INQ_JSON_NEVER)
        INQ_TRY(find_similar_key(s));
    if (s->shape.rest != INQ_JSON_NEVER)
        INQ_TRY(learn_keys(s));
    if (s->shape.rest == INQ_JSON_NEVER || s->shape.keys != INQ_JSON_ANY)
        return INQ_OK;
    return inq_json_find_most(s->place, (inq_json_series){make_larger, s},
                              (int64_t)json_object_size(s->base) + 1, inq_json_tuning.far_members,
                              &s->shape.range.most);
}

/* ---- Keys of other places ---- */

static inq_status borrow(inq_json_object_search *s, const char *key)
{
    json_t *values = json_object_get(s->place->learner->values, key);
    INQ_TRY(inq_json_put(s->borrowed, key, json_null()));
    return inq_json_put(s->values, key, inq_json_cycle(values, json_array_size(values)));
}

/* An open object takes any value under a key that it does not know. So many keys are tried at once
 * with a value that a known one is unlikely to take, and halved if that is rejected. */
static inq_status find_known_keys(inq_json_object_search *s, json_t *keys, size_t first, size_t end)
{
    json_auto_t *object = NULL;
    bool accepted;
    INQ_TRY(inq_json_set(&object, inq_json_with(s->base, json_string_value(s->fresh), NULL)));
    for (size_t i = first; i < end; i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        json_t *usual = json_array_get(json_object_get(s->place->learner->values, key), 0);
        INQ_TRY(inq_json_put(object, key, inq_json_of_another_kind(usual)));
    }
    INQ_TRY(inq_json_ask(s->place, object, &accepted));
    if (accepted || first == end || s->place->learner->is_spent)
        return INQ_OK;
    if (end - first == 1)
        return borrow(s, json_string_value(json_array_get(keys, first)));
    INQ_TRY(find_known_keys(s, keys, first, first + (end - first) / 2));
    return find_known_keys(s, keys, first + (end - first) / 2, end);
}

static bool stands_beside_own(const inq_json_object_search *s, const char *key)
{
    for (INQ_JSON_MEMBERS(other, json_object_get(s->place->learner->beside, key)))
        if (json_object_get(s->values, other))
            return true;
    return false;
}

/* A closed object costs a question for each key, so it gets only those of objects like it. */
inq_status inq_json_borrow_keys(inq_json_object_search *s)
{
    json_t *all = s->place->learner->values;
    json_auto_t *keys = json_array();
    const bool is_open = s->shape.rest == INQ_JSON_ANY && s->shape.keys == INQ_JSON_ANY;
    INQ_TRY(inq_json_set(&s->borrowed, json_object()));
    if (s->place->unseen_depth >= inq_json_tuning.most_unseen_depth ||
        (!is_open && s->shape.rest != INQ_JSON_NEVER))
        return INQ_OK;
    for (INQ_JSON_MEMBERS(key, all))
        if (json_array_size(keys) < (is_open ? MOST_GROUPED : inq_json_tuning.borrowed_keys) &&
            !json_object_get(s->values, key) && (is_open || stands_beside_own(s, key)))
            INQ_TRY(inq_json_push(keys, json_string(key)));
    if (is_open)
        return find_known_keys(s, keys, 0, json_array_size(keys));
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        json_t *value = json_array_get(json_object_get(all, key), 0);
        bool accepted;
        INQ_TRY(inq_json_ask_new(s->place, inq_json_with(s->base, key, value), &accepted));
        if (accepted)
            INQ_TRY(borrow(s, key));
    }
    return INQ_OK;
}
