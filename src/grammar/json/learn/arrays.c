/* The arrays around a seed: a list of items of one type, or a tuple. */
#include "grammar/json/learn/shapes.h"

#include <stdio.h>

enum {
    TESTS = 6,
    SHORT_TUPLE = 4 /* an array of at most this fixed length has a type for each position */
};

typedef enum {
    LIST,
    UNIFORM_LIST, /* whose first item decides on the type of all */
    TUPLE,
} array_form;

static json_t *make_cycle(const void *items, int64_t size)
{
    return inq_json_cycle((json_t *)items, (size_t)size);
}

/* Seeds the place with the items of all arrays from position `first` up to `end`. */
static inq_status add_items(inq_json_place *place, json_t *own, size_t first, size_t end)
{
    json_t *arrays = place->parent->seeds;
    for (size_t i = 0; i <= json_array_size(arrays); i++) {
        json_t *array = i ? json_array_get(arrays, i - 1) : own;
        for (size_t k = first; k < INQ_MIN(end, json_array_size(array)); k++)
            INQ_TRY(inq_json_push(place->seeds, json_incref(json_array_get(array, k))));
    }
    return INQ_OK;
}

/* ---- Lists ---- */

/* Accepted items that all differ, after those of the seed. */
static inq_status find_distinct(inq_json_place *place, uint32_t type, json_t *items)
{
    const inq_json_model *model = &place->learner->model;
    for (int64_t i = 0; i < 2 * inq_json_tuning.far_members &&
                        (int64_t)json_array_size(items) < inq_json_tuning.far_members;
         i++) {
        json_t *pending = model->types.at[type].pending;
        json_auto_t *item = NULL;
        INQ_TRY(inq_json_set(&item, (size_t)i < json_array_size(pending)
                                        ? json_incref(json_array_get(pending, (size_t)i))
                                        : inq_json_draw(model, type, 1, &place->random)));
        if (!inq_json_is_among(item, items) && inq_json_has_type(model, type, item))
            INQ_TRY(inq_json_push(items, json_incref(item)));
    }
    return INQ_OK;
}

/* The array is rejected with a repeated item, so either items must differ or it is full. */
static inq_status bound_distinct(inq_json_place *place, json_t *seed, inq_json_shape *shape)
{
    json_auto_t *items = NULL, *swapped = NULL;
    const size_t size = json_array_size(seed);
    int64_t edge;
    bool is_item;
    INQ_TRY(inq_json_set(&items, inq_json_cycle(seed, size)));
    INQ_TRY(find_distinct(place, shape->rest, items));
    const int64_t far = (int64_t)json_array_size(items);
    INQ_TRY(
        inq_json_find_edge(place, (inq_json_series){make_cycle, items}, (int64_t)size, far, &edge));
    shape->is_unique = edge > 1 || edge == far;
    if (edge == far)
        return INQ_OK;
    INQ_TRY(inq_json_set(&swapped, inq_json_cycle(items, (size_t)edge - 1)));
    INQ_TRY(inq_json_push(swapped, json_incref(json_array_get(items, (size_t)edge))));
    INQ_TRY(inq_json_ask(place, swapped, &is_item));
    shape->range.most = is_item ? (double)edge : INFINITY;
    return INQ_OK;
}

static inq_status learn_list(inq_json_place *place, json_t *seed, array_form form,
                             inq_json_shape *shape)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place item = {0};
    json_auto_t *context = NULL, *one = NULL, *first = NULL;
    const size_t size = (size_t)fmax(shape->range.least, form == UNIFORM_LIST ? 2 : 1);
    bool repeats;
    INQ_TRY(inq_json_set(&context, inq_json_cycle(seed, size - 1)));
    INQ_TRY(inq_json_place_item(place, context, size - 1, "*", &item));
    item.key = place->key;
    item.neighbours = context;
    INQ_TRY(add_items(&item, seed, 0, SIZE_MAX));
    INQ_TRY(place->learner->learn(&item, &shape->rest));
    if (shape->rest == INQ_JSON_NEVER) {
        shape->range.most = shape->range.least;
        return INQ_OK;
    }
    json_t *example = place->learner->model.types.at[shape->rest].example;
    const int64_t twice = INQ_MAX((int64_t)size, 2);
    INQ_TRY(inq_json_set(&one, json_pack("[O]", example)));
    INQ_TRY(inq_json_ask_new(place, make_cycle(one, twice), &repeats));
    if (repeats)
        return inq_json_find_most(place, (inq_json_series){make_cycle, one}, twice,
                                  inq_json_tuning.far_items, &shape->range.most);
    INQ_TRY(inq_json_set(&first, inq_json_cycle(json_array_size(seed) ? seed : one,
                                                INQ_MAX(json_array_size(seed), 1))));
    return bound_distinct(place, first, shape);
}

/* ---- Tuples ---- */

static inq_status learn_position(inq_json_place *place, json_t *seed, size_t index, size_t end,
                                 inq_json_shape *shape, uint32_t *type)
{
    INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place item = {0};
    json_auto_t *context = NULL;
    g_autofree char *step = end == SIZE_MAX ? g_strdup("*") : g_strdup_printf("%zu", index);
    INQ_TRY(
        inq_json_set(&context, inq_json_cycle(seed, INQ_MAX((size_t)shape->range.least, index))));
    INQ_TRY(inq_json_place_item(place, context, index, step, &item));
    item.has_guesses = end == SIZE_MAX && index == json_array_size(seed);
    INQ_TRY(add_items(&item, seed, index - item.has_guesses, end));
    return place->learner->learn(&item, type);
}

static json_t *make_longer(const void *array, int64_t size)
{
    const size_t own = json_array_size(array);
    json_auto_t *made = inq_json_cycle((json_t *)array, own);
    for (size_t i = own; i < (size_t)size; i++)
        if (json_array_append(made, json_array_get(array, own - 1)) != 0)
            return NULL;
    return json_incref(made);
}

static inq_status learn_tuple(inq_json_place *place, json_t *seed, inq_json_shape *shape)
{
    inq_json_model *model = &place->learner->model;
    const size_t size = INQ_MIN(json_array_size(seed), inq_json_tuning.most_positions);
    json_auto_t *longer = NULL;
    for (size_t i = 0; i < size; i++) {
        g_autofree char *key = g_strdup_printf("%zu", i);
        inq_json_member member = {key, .is_required = (double)i < shape->range.least};
        INQ_TRY(learn_position(place, seed, i, i + 1, shape, &member.type));
        INQ_TRY(inq_json_add_member(model, shape, member));
    }
    INQ_TRY(learn_position(place, seed, size, SIZE_MAX, shape, &shape->rest));
    if (shape->rest == INQ_JSON_NEVER) {
        shape->range.most = fmax((double)size, shape->range.least);
        bool is_uniform = true;
        for (size_t i = 1; i < size; i++)
            is_uniform &= shape->members.at[i].type == shape->members.at[0].type;
        shape->rest = is_uniform ? shape->members.at[0].type : INQ_JSON_NEVER;
    } else {
        INQ_TRY(inq_json_set(&longer, inq_json_cycle(seed, size)));
        INQ_TRY(inq_json_push(longer, json_incref(model->types.at[shape->rest].example)));
        INQ_TRY(inq_json_find_most(place, (inq_json_series){make_longer, longer},
                                   (int64_t)fmax((double)size + 1, shape->range.least),
                                   inq_json_tuning.far_items, &shape->range.most));
    }
    while (shape->members.size && INQ_LAST(shape->members).type == shape->rest)
        shape->members.size--;
    return INQ_OK;
}

/* ---- Which of them ---- */

static inq_status guess_form(inq_json_place *place, json_t *seed, array_form *form)
{
    const size_t size = json_array_size(seed);
    json_auto_t *changed = NULL;
    bool accepted, grows = true;
    *form = LIST;
    if (size < 2)
        return INQ_OK;
    INQ_TRY(inq_json_set(&changed, inq_json_cycle(seed, size + 1)));
    if (size <= SHORT_TUPLE)
        INQ_TRY(inq_json_ask(place, changed, &grows));
    json_array_remove(changed, 0);
    INQ_TRY(inq_json_ask(place, changed, &accepted));
    if (!accepted || grows) {
        *form = accepted ? LIST : TUPLE;
        return INQ_OK;
    }
    json_array_set(changed, 0, json_array_get(seed, 0));
    INQ_TRY(inq_json_ask(place, changed, &accepted));
    *form = accepted ? TUPLE : LIST;
    return INQ_OK;
}

/* An empty array says nothing about tuples, so another seed is learned first if there is one. */
static inq_status choose_seed(inq_json_place *place, json_t **seed)
{
    bool accepted = false;
    for (size_t i = 0, attempts = 0; !json_array_size(*seed) && i < json_array_size(place->seeds) &&
                                     attempts < inq_json_tuning.few_refusals;
         i++) {
        json_t *other = json_array_get(place->seeds, i);
        if (!json_array_size(other) || inq_json_is_covered(place, other))
            continue;
        INQ_TRY(inq_json_ask(place, other, &accepted));
        *seed = accepted ? other : *seed;
        attempts++;
    }
    return INQ_OK;
}

/* A doubt about the items would fail the tests of every form. */
static inq_status try_form(inq_json_place *place, json_t *seed, array_form form,
                           inq_json_shape *shape, bool *holds)
{
    const size_t doubts = json_array_size(place->learner->model.doubts);
    json_auto_t *rejected = NULL;
    int64_t least;
    inq_json_shape_clear(shape);
    INQ_TRY(inq_json_find_edge(place, (inq_json_series){make_cycle, seed},
                               (int64_t)json_array_size(seed), 0, &least));
    shape->range.least = (double)least;
    INQ_TRY(form == TUPLE ? learn_tuple(place, seed, shape) : learn_list(place, seed, form, shape));
    if (json_array_size(place->learner->model.doubts) == doubts)
        INQ_TRY(inq_json_test_shape(place, shape, TESTS, &rejected));
    *holds = !rejected;
    return INQ_OK;
}

inq_status inq_json_learn_array(inq_json_place *place, json_t *seed)
{
    INQ_AUTO_CLEAR(inq_json_shape_clear) inq_json_shape shape = inq_json_shape_of(INQ_JSON_ARRAY);
    array_form form;
    bool holds;
    INQ_TRY(choose_seed(place, &seed));
    INQ_TRY(inq_json_set(&place->witness, json_incref(seed)));
    INQ_TRY(guess_form(place, seed, &form));
    INQ_TRY(try_form(place, seed, form, &shape, &holds));
    if (!holds && form == LIST && json_array_size(seed))
        INQ_TRY(try_form(place, seed, UNIFORM_LIST, &shape, &holds));
    if (!holds) {
        INQ_TRY(try_form(place, seed, form, &shape, &holds));
        INQ_TRY(
            inq_json_doubt(place, "the items depend on each other in a way that was not found"));
    }
    return inq_json_add_shape(&place->learner->model, &shape, &place->shapes);
}
