/* A value of one type that has none of some others, found from the top down. Sets of states, as
 * the search for graphs uses them, would be exponential in the number of open objects.
 *
 * Of a container, the smallest candidate is built. If it fits a rival shape, each demand that would
 * break that shape is tried in turn. A goal that depends on itself has no value in that pass, and
 * passes go on while they find new values. Scalars are tried at and around all bounds. */
#include "grammar/json/difference.h"

#include "grammar/json/draw.h"

enum {
    DRAWS = 200,          /* of a scalar, or of items that must differ */
    MOST_LENGTH = 100000, /* of a string or container */
    MOST_GOALS_OPEN = 500,
    MOST_CANDIDATES = 2000000
};

typedef struct {
    const inq_json_model *model;
    inq_random random;
    inq_table goals; /* each key is some types to avoid, and then the type to have */
    json_t *values;  /* by goal: an array of its one value, or else the last pass that tried it */
    json_int_t pass;
    bool has_grown;
    uint32_t open, candidates;
} difference_search;

/* What is asked of one member. */
typedef struct {
    inq_indices avoided; /* if there are any, it must be present */
    bool is_absent;
} member_demand;

typedef struct {
    const inq_json_shape *shape;
    INQ_ARRAY(const inq_json_shape *) rivals;
    json_t *keys; /* of the demands; for an array, as many nulls */
    INQ_ARRAY(member_demand) demands;
    double least; /* members */
    bool repeats;
    json_t *value; /* the result */
} shape_goal;

/* The value is borrowed. */
static inq_status solve(difference_search *s, uint32_t type, const inq_indices *avoided,
                        json_t **value);

static const inq_json_shape *find_rival(const difference_search *s, const shape_goal *g,
                                        json_t *value)
{
    for (size_t i = 0; i < g->rivals.size; i++)
        if (inq_json_fits(s->model, g->rivals.at[i], value))
            return g->rivals.at[i];
    return NULL;
}

/* ---- Scalars ---- */

static inq_status offer(difference_search *s, shape_goal *g, json_t *owned)
{
    json_auto_t *value = NULL;
    INQ_TRY(inq_json_set(&value, owned));
    if (!g->value && inq_json_fits(s->model, g->shape, value) && !find_rival(s, g, value))
        g->value = json_incref(value);
    return INQ_OK;
}

static inq_status offer_around(difference_search *s, shape_goal *g, double bound)
{
    static const double fractions[] = {1, 0.5, 1e-3, 1e-7};
    for (size_t i = 0; fabs(bound) < 1e300 && i < INQ_COUNT_OF(fractions); i++) {
        const double step = g->shape->step != 0 ? g->shape->step : fractions[i];
        for (int offset = -1; offset <= 1; offset++) {
            const double units = round(bound / step) + offset;
            const double number = step < 1 ? units / round(1 / step) : units * step;
            INQ_TRY(offer(s, g, inq_json_number(isfinite(number) ? number : 0)));
        }
    }
    return INQ_OK;
}

/* The string with the fewest characters, but for `count` times `character` in one run. */
static inq_status offer_run(difference_search *s, shape_goal *g, size_t run, gunichar character,
                            double count)
{
    INQ_AUTO inq_indices characters = {0};
    for (size_t i = 0; !g->value && i < INQ_MAX(g->shape->runs.size, 1); i++) {
        const inq_json_run *own = i == run ? NULL : &g->shape->runs.at[i];
        const double size = own ? own->count.least : count;
        for (int k = 0; size <= MOST_LENGTH && k < size; k++)
            INQ_TRY(INQ_PUSH(characters, own && own->characters.size ? INQ_LAST(own->characters) - 1
                                                                     : character));
    }
    return offer(s, g, inq_json_string_of(characters.at, characters.size));
}

/* Tries the ends of the other shape's counts and classes in one run of the goal's own. */
static inq_status offer_strings(difference_search *s, shape_goal *g, size_t run,
                                const inq_json_shape *other)
{
    const inq_json_run *own = g->shape->runs.size ? &g->shape->runs.at[run] : NULL;
    const double least = fmax(own ? own->count.least : g->shape->range.least, 1);
    const gunichar plain = !own || !own->characters.size || inq_charset_has(&own->characters, 'a')
                               ? 'a'
                               : INQ_LAST(own->characters) - 1;
    double all = 0;
    for (size_t i = 0; i <= other->runs.size; i++) {
        const inq_json_run whole = {.count = other->range};
        const inq_json_run *theirs = i < other->runs.size ? &other->runs.at[i] : &whole;
        for (size_t k = 0; k < 2 * theirs->characters.size; k++) {
            const gunichar character = theirs->characters.at[k / 2] - k % 2;
            if (character && g_unichar_validate(character))
                INQ_TRY(offer_run(s, g, run, character, least));
        }
        all += theirs == &whole ? 0 : theirs->count.most;
        INQ_TRY(offer_run(s, g, run, plain, theirs->count.most));
        INQ_TRY(offer_run(s, g, run, plain, theirs->count.most + 1));
    }
    return offer_run(s, g, run, plain, all + 1);
}

static inq_status solve_scalar(difference_search *s, shape_goal *g)
{
    const inq_json_shape *shape = g->shape;
    INQ_TRY(offer(s, g, inq_json_draw_scalar(shape, NULL)));
    for (size_t i = 0; !g->value && i <= g->rivals.size; i++) {
        const inq_json_shape *other = i < g->rivals.size ? g->rivals.at[i] : shape;
        if (shape->kind == INQ_JSON_NUMBER) {
            INQ_TRY(offer_around(s, g, json_number_value(other->literal)));
            INQ_TRY(offer_around(s, g, other->range.least));
            INQ_TRY(offer_around(s, g, other->range.most));
        }
        for (size_t run = 0; shape->kind == INQ_JSON_STRING && run < INQ_MAX(shape->runs.size, 1);
             run++)
            INQ_TRY(offer_strings(s, g, run, other));
    }
    for (int i = 0; !g->value && !shape->literal && i < DRAWS; i++)
        INQ_TRY(offer(s, g, inq_json_draw_scalar(shape, &s->random)));
    return INQ_OK;
}

/* ---- Containers ---- */

static const char *key_of(const shape_goal *g, size_t demand)
{
    return json_string_value(json_array_get(g->keys, demand));
}

static uint32_t type_in(const difference_search *s, const shape_goal *g,
                        const inq_json_shape *shape, size_t demand)
{
    return shape->kind == INQ_JSON_ARRAY ? inq_json_type_at(shape, demand)
                                         : inq_json_type_under(s->model, shape, key_of(g, demand));
}

static bool is_required(const inq_json_shape *shape, const char *key)
{
    const inq_json_member *member = key ? inq_json_member_of(shape, key) : NULL;
    return member && member->is_required;
}

static inq_status build_array(difference_search *s, const shape_goal *g, json_t *array)
{
    double size = g->least;
    for (size_t i = 0; i < g->demands.size; i++)
        size = g->demands.at[i].avoided.size ? fmax(size, (double)i + 1) : size;
    for (size_t i = 0; size <= MOST_LENGTH && (double)i < size; i++) {
        const inq_indices none = {0},
                          *avoided = i < g->demands.size ? &g->demands.at[i].avoided : &none;
        const uint32_t type = inq_json_type_at(g->shape, i);
        json_t *found;
        INQ_TRY(solve(s, type, avoided, &found));
        if (!found)
            return INQ_OK;
        json_auto_t *item = json_incref(found);
        for (int k = 0; g->shape->is_unique && k < DRAWS && inq_json_is_among(item, array); k++)
            INQ_TRY(inq_json_set(&item, inq_json_draw(s->model, type, 3, &s->random)));
        INQ_TRY(inq_json_push(array, json_incref(item)));
    }
    const size_t built = json_array_size(array);
    if (g->repeats && built && !inq_json_has_repeats(array))
        return inq_json_push(array, json_incref(json_array_get(array, built - 1)));
    return INQ_OK;
}

static inq_status build_object(difference_search *s, const shape_goal *g, json_t *object)
{
    json_t *found;
    for (size_t i = 0; i < 2 * g->demands.size; i++) {
        const size_t index = i % g->demands.size;
        const member_demand *demand = &g->demands.at[index];
        const bool is_wanted = i < g->demands.size
                                   ? demand->avoided.size || is_required(g->shape, key_of(g, index))
                                   : (double)json_object_size(object) < g->least;
        if (!is_wanted || demand->is_absent)
            continue;
        INQ_TRY(solve(s, type_in(s, g, g->shape, index), &demand->avoided, &found));
        if (found)
            INQ_TRY(inq_json_put(object, key_of(g, index), json_incref(found)));
    }
    for (int i = 0; i < MOST_LENGTH && (double)json_object_size(object) < g->least; i++) {
        json_auto_t *key = NULL;
        INQ_TRY(solve(s, g->shape->rest, &(inq_indices){0}, &found));
        INQ_TRY(inq_json_set(&key, inq_json_draw_key(s->model, g->shape, &s->random)));
        if (!found || !json_is_string(key))
            break;
        INQ_TRY(inq_json_put(object, json_string_value(key), json_incref(found)));
    }
    return INQ_OK;
}

static inq_status try_demands(difference_search *s, shape_goal *g, size_t depth);

static inq_status break_member(difference_search *s, shape_goal *g, const inq_json_shape *rival,
                               size_t index, size_t depth)
{
    member_demand *demand = &g->demands.at[index];
    json_t *found;
    if (demand->is_absent)
        return INQ_OK;
    if (!demand->avoided.size && is_required(rival, key_of(g, index)) &&
        !is_required(g->shape, key_of(g, index))) {
        demand->is_absent = true;
        INQ_TRY(try_demands(s, g, depth));
        demand->is_absent = false;
    }
    INQ_TRY(INQ_PUSH(demand->avoided, type_in(s, g, rival, index)));
    INQ_TRY(solve(s, type_in(s, g, g->shape, index), &demand->avoided, &found));
    if (found)
        INQ_TRY(try_demands(s, g, depth));
    demand->avoided.size--;
    return INQ_OK;
}

/* `depth` demands have been made, and each should have broken one rival. */
static inq_status try_demands(difference_search *s, shape_goal *g, size_t depth)
{
    const bool is_array = g->shape->kind == INQ_JSON_ARRAY;
    json_auto_t *value = NULL;
    if (g->value || depth > g->rivals.size)
        return INQ_OK;
    if (++s->candidates > MOST_CANDIDATES)
        return INQ_FAIL(INQ_TOO_LARGE, "the grammars have too many variants to be compared");
    INQ_TRY(inq_json_set(&value, is_array ? json_array() : json_object()));
    INQ_TRY((is_array ? build_array : build_object)(s, g, value));
    if (!inq_json_fits(s->model, g->shape, value))
        return INQ_OK;
    const inq_json_shape *rival = find_rival(s, g, value);
    const double least = g->least;
    if (!rival)
        return inq_json_set(&g->value, json_incref(value));
    for (size_t i = 0; !rival->literal && i < g->demands.size; i++)
        INQ_TRY(break_member(s, g, rival, i, depth + 1));
    if (rival->is_unique && !g->shape->is_unique && !g->repeats) {
        g->repeats = true;
        g->least = fmax(least, 1);
        INQ_TRY(try_demands(s, g, depth + 1));
        g->repeats = false;
    }
    g->least = (rival->literal ? (double)inq_json_length(value) : rival->range.most) + 1;
    if (isfinite(g->least) && g->least <= g->shape->range.most)
        INQ_TRY(try_demands(s, g, depth + 1));
    g->least = least;
    return INQ_OK;
}

static inq_status add_key(shape_goal *g, json_t *owned)
{
    json_auto_t *key = NULL;
    INQ_TRY(inq_json_set(&key, owned));
    if (!json_is_string(key) || inq_json_is_among(key, g->keys))
        return INQ_OK;
    return inq_json_push(g->keys, json_incref(key));
}

/* The keys that any of the shapes names, and for each shape a further key or position. */
static inq_status list_keys(difference_search *s, shape_goal *g)
{
    const bool is_array = g->shape->kind == INQ_JSON_ARRAY;
    for (size_t i = 0; i <= g->rivals.size; i++) {
        const inq_json_shape *shape = i ? g->rivals.at[i - 1] : g->shape;
        json_t *key;
        if (shape->kind != g->shape->kind)
            continue;
        for (size_t k = 0; k < shape->members.size + is_array; k++)
            INQ_TRY(is_array ? inq_json_push(g->keys, json_null())
                             : add_key(g, json_string(shape->members.at[k].key)));
        if (is_array || g->shape->rest == INQ_JSON_NEVER)
            continue;
        INQ_TRY(add_key(g, inq_json_draw_key(s->model, g->shape, i ? &s->random : NULL)));
        INQ_TRY(solve(s, g->shape->keys, &(inq_indices){(uint32_t[]){shape->keys}, 1}, &key));
        if (key)
            INQ_TRY(add_key(g, json_incref(key)));
    }
    return INQ_RESIZE(g->demands, json_array_size(g->keys));
}

/* ---- Goals ---- */

static void goal_clear(shape_goal *g)
{
    for (size_t i = 0; i < g->demands.size; i++)
        inq_free(g->demands.at[i].avoided.at);
    INQ_FREE(g->rivals.at, g->demands.at);
    json_decref(g->keys);
    json_decref(g->value);
}

static inq_status solve_shape(difference_search *s, const inq_json_shape *shape,
                              const inq_indices *avoided, json_t **value)
{
    INQ_AUTO_CLEAR(goal_clear) shape_goal g = {shape, .least = shape->range.least};
    for (size_t i = 0; i < avoided->size; i++)
        for (size_t k = 0; k < s->model->types.at[avoided->at[i]].shapes.size; k++)
            INQ_TRY(INQ_PUSH(g.rivals, inq_json_shape_in(s->model, avoided->at[i], k)));
    for (size_t i = 0; i < g.rivals.size; i++)
        if (g.rivals.at[i] == shape)
            return INQ_OK;
    if (shape->kind < INQ_JSON_ARRAY) {
        INQ_TRY(solve_scalar(s, &g));
    } else {
        INQ_TRY(inq_json_set(&g.keys, json_array()));
        INQ_TRY(list_keys(s, &g));
        INQ_TRY(try_demands(s, &g, 0));
    }
    *value = g_steal_pointer(&g.value);
    return INQ_OK;
}

static inq_status find_goal(difference_search *s, uint32_t type, const inq_indices *avoided,
                            uint32_t *goal)
{
    INQ_AUTO inq_indices key = {0};
    for (size_t i = 0; i < avoided->size; i++)
        if (!inq_is_listed(key.at, (uint32_t)key.size, avoided->at[i]))
            INQ_TRY(INQ_PUSH(key, avoided->at[i]));
    inq_indices_sort(key.at, key.size);
    INQ_TRY(INQ_PUSH(key, type));
    INQ_TRY(inq_table_add(&s->goals, key.at, key.size * sizeof *key.at, goal));
    return *goal < json_array_size(s->values) ? INQ_OK : inq_json_push(s->values, json_integer(0));
}

static inq_status solve(difference_search *s, uint32_t type, const inq_indices *avoided,
                        json_t **value)
{
    uint32_t goal;
    *value = NULL;
    INQ_TRY(find_goal(s, type, avoided, &goal));
    json_t *known = json_array_get(s->values, goal);
    *value = json_array_get(known, 0);
    if (*value || json_integer_value(known) == s->pass)
        return INQ_OK;
    if (++s->open > MOST_GOALS_OPEN)
        return INQ_FAIL(INQ_TOO_LARGE, "the grammars are nested too deeply to be compared");
    json_integer_set(known, s->pass);
    for (size_t i = 0; !*value && i < s->model->types.at[type].shapes.size; i++)
        INQ_TRY(solve_shape(s, inq_json_shape_in(s->model, type, i), avoided, value));
    s->open--;
    s->has_grown |= *value != NULL;
    if (*value && json_array_set_new(s->values, goal, json_pack("[o]", *value)) != 0)
        return inq_json_out_of_memory();
    return INQ_OK;
}

static void search_clear(difference_search *s)
{
    inq_table_clear(&s->goals);
    json_decref(s->values);
}

inq_status inq_json_find_difference(const inq_json_model *model, uint32_t one, uint32_t other,
                                    json_t **witness)
{
    INQ_AUTO_CLEAR(search_clear) difference_search s = {model, .has_grown = true};
    json_t *found = NULL;
    INQ_TRY(inq_json_set(&s.values, json_array()));
    for (s.pass = 1; !found && s.has_grown; s.pass++) {
        s.has_grown = false;
        s.random = inq_random_from(0);
        INQ_TRY(solve(&s, one, &(inq_indices){&other, 1}, &found));
    }
    *witness = json_incref(found);
    return INQ_OK;
}
