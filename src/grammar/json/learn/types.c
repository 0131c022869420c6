/* The type of one place. Each accepted seed that no shape has yet is generalised to a new one. A
 * pass starts again whenever it finds out something that its earlier shapes should have known. That
 * costs few questions, since the answers are remembered. */
#include "grammar/json/learn/types.h"

#include "grammar/json/learn/known.h"
#include "grammar/json/learn/shapes.h"

#include <string.h>
#include <xxhash.h>

enum {
    MUTANTS = 16,   /* of the strings of a pattern */
    MOST_PAIRS = 64 /* of variants, whose members are crossed */
};

static inq_status remove_repeated_seeds(inq_json_place *place)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table seen = {0};
    INQ_AUTO inq_text text = {0};
    json_auto_t *distinct = json_array();
    for (size_t i = 0; i < json_array_size(place->seeds); i++) {
        uint32_t number;
        inq_text_reset(&text);
        inq_json_write(json_array_get(place->seeds, i), &text);
        INQ_TRY(text.status);
        const XXH128_hash_t hash = XXH3_128bits(text.at, text.size);
        INQ_TRY(inq_table_add(&seen, &hash, sizeof hash, &number));
        if (number == json_array_size(distinct))
            INQ_TRY(inq_json_push(distinct, json_incref(json_array_get(place->seeds, i))));
    }
    return inq_json_set(&place->seeds, json_incref(distinct));
}

/* ---- One seed ---- */

/* Keeps two items of each array. */
static json_t *abridge(json_t *value)
{
    if (!inq_json_is_container(value))
        return json_incref(value);
    json_auto_t *made = json_is_array(value) ? json_array() : json_object();
    for (size_t i = 0; i < INQ_MIN(json_array_size(value), 2); i++)
        if (json_array_append_new(made, abridge(json_array_get(value, i))) != 0)
            return NULL;
    for (INQ_JSON_MEMBERS(key, value))
        if (json_object_set_new(made, key, abridge(json_object_get(value, key))) != 0)
            return NULL;
    return json_incref(made);
}

static inq_status shorten(inq_json_place *place, json_t **seed)
{
    json_auto_t *shorter = NULL;
    bool accepted = false;
    if (json_dumpb(*seed, NULL, 0, JSON_ENCODE_ANY) <= inq_json_tuning.long_value)
        return INQ_OK;
    INQ_TRY(inq_json_set(&shorter, abridge(*seed)));
    if (!inq_json_is_covered(place, shorter))
        INQ_TRY(inq_json_ask(place, shorter, &accepted));
    return accepted ? inq_json_set(seed, json_incref(shorter)) : INQ_OK;
}

static size_t count_shapes(const inq_json_place *place, inq_json_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < place->shapes.size; i++)
        count += place->learner->model.shapes.at[place->shapes.at[i]]->kind == kind;
    return count;
}

static bool may_generalise(const inq_json_place *place, json_t *seed)
{
    return !inq_json_is_container(seed) ||
           (place->depth < inq_json_tuning.most_depth &&
            place->unseen_depth <= inq_json_tuning.most_unseen_depth &&
            count_shapes(place, inq_json_kind_of(seed)) < inq_json_tuning.most_variants);
}

static inq_status try_seed(inq_json_place *place, json_t *value)
{
    bool is_rejected = true;
    if (!inq_json_is_covered(place, value))
        INQ_TRY(inq_json_expect(place, value, false, &is_rejected));
    return is_rejected ? INQ_OK : inq_json_add_seed(place, value);
}

/* Keys of one object often share an enumeration, as "from" and "to" do. */
static inq_status borrow_strings(inq_json_place *place)
{
    json_t *beside = json_object_get(place->learner->beside, place->key);
    for (INQ_JSON_MEMBERS(key, beside)) {
        json_t *values = json_object_get(place->learner->values, key);
        for (size_t i = 0; json_is_string(json_array_get(values, i)); i++) {
            INQ_TRY(try_seed(place, json_array_get(values, i)));
            if (!inq_json_is_among(json_array_get(values, i), place->seeds))
                break;
        }
    }
    return INQ_OK;
}

/* A value of an enumeration suggests the others that the examples have under that key. */
static inq_status add_literal(inq_json_place *place, json_t *seed)
{
    json_t *others = json_object_get(place->learner->values, place->key);
    const inq_json_kind kind = inq_json_kind_of(seed);
    const bool enumerates = kind == INQ_JSON_NUMBER || kind == INQ_JSON_STRING;
    if (enumerates && !place->named && !place->has_enumeration) {
        for (size_t i = 0; i < json_array_size(others); i++)
            if (inq_json_kind_of(json_array_get(others, i)) == kind)
                INQ_TRY(inq_json_add_seed(place, json_array_get(others, i)));
        if (kind == INQ_JSON_STRING)
            INQ_TRY(borrow_strings(place));
    }
    place->has_enumeration |= enumerates;
    return inq_json_add_literal(&place->learner->model, seed, &place->shapes);
}

/* The objects may be those of a place above, which differs in what else it takes. */
static inq_status learn_objects(inq_json_place *place, json_t *seed)
{
    inq_json_shape shape = inq_json_shape_of(INQ_JSON_OBJECT);
    uint32_t above = INQ_NONE;
    if (count_shapes(place, INQ_JSON_OBJECT) == 0)
        INQ_TRY(inq_json_find_recursion(place, true, &above));
    if (above == INQ_NONE)
        return inq_json_learn_object(place, seed);
    shape.objects_of = above;
    return inq_json_add_shape(&place->learner->model, &shape, &place->shapes);
}

static inq_status cover(inq_json_place *place, json_t *seed)
{
    static inq_status (*const learners[])(inq_json_place *,
                                          json_t *) = {[INQ_JSON_NUMBER] = inq_json_learn_number,
                                                       [INQ_JSON_STRING] = inq_json_learn_string,
                                                       [INQ_JSON_ARRAY] = inq_json_learn_array,
                                                       [INQ_JSON_OBJECT] = learn_objects};
    inq_json_model *model = &place->learner->model;
    const inq_json_kind kind = inq_json_kind_of(seed);
    while (!place->is_outdated && !inq_json_is_covered(place, seed)) {
        json_auto_t *start = json_incref(seed);
        const size_t before = place->shapes.size;
        INQ_TRY(shorten(place, &start));
        if (!before)
            INQ_TRY(inq_json_set(&model->types.at[place->type].example, json_incref(start)));
        if (!may_generalise(place, seed))
            INQ_TRY(inq_json_doubt(
                place, "there are too many variants or levels, so only some are allowed"));
        else if (learners[kind])
            INQ_TRY(learners[kind](place, start));
        if (!inq_json_is_covered(place, seed) &&
            (place->shapes.size == before || !inq_json_is_container(seed)))
            INQ_TRY(add_literal(place, seed));
    }
    return INQ_OK;
}

/* ---- Seeds that no example has ---- */

/* A pattern may be only a part of the true one, as where a group can be repeated. */
static inq_status mutate_strings(inq_json_place *place, const inq_json_shape *shape)
{
    for (int i = 0; i < MUTANTS && place->patterns <= inq_json_tuning.most_patterns; i++) {
        json_auto_t *value = NULL;
        INQ_TRY(inq_json_set(&value, inq_json_draw_scalar(shape, &place->random)));
        INQ_TRY(inq_json_set(&value, inq_json_mutate(value, value, &place->random)));
        if (json_is_string(value))
            INQ_TRY(try_seed(place, value));
    }
    return INQ_OK;
}

/* Two groups of keys that each go together may also go with each other. */
static inq_status cross_objects(inq_json_place *place, const inq_json_shape *one,
                                const inq_json_shape *other)
{
    const inq_json_model *model = &place->learner->model;
    json_auto_t *crossed = NULL;
    if (one->kind != INQ_JSON_OBJECT)
        return INQ_OK;
    INQ_TRY(inq_json_set(&crossed, inq_json_draw_shape(model, one, 0, NULL)));
    if (json_object_update_new(crossed, inq_json_draw_shape(model, other, 0, NULL)) != 0)
        return inq_json_out_of_memory();
    return try_seed(place, crossed);
}

/* From the shapes that have come since `first`. */
static inq_status explore(inq_json_place *place, size_t first)
{
    inq_json_shape *const *shapes = place->learner->model.shapes.at;
    for (size_t i = first, pairs = 0; i < place->shapes.size; i++) {
        const inq_json_shape *shape = shapes[place->shapes.at[i]];
        if (shape->runs.size)
            INQ_TRY(mutate_strings(place, shape));
        for (size_t k = 0; shape->kind == INQ_JSON_OBJECT && shape->members.size && k < i; k++)
            if (shapes[place->shapes.at[k]]->members.size && pairs++ < MOST_PAIRS)
                INQ_TRY(cross_objects(place, shapes[place->shapes.at[k]], shape));
    }
    return INQ_OK;
}

/* ---- Passes ---- */

/* Seeds of other variants are mostly rejected, so past some refusals only later ones are tried. */
static inq_status cover_seeds(inq_json_place *place, size_t given)
{
    size_t refusals = 0, explored = 0;
    for (size_t i = 0; !place->is_outdated && i < json_array_size(place->seeds); i++) {
        json_t *seed = json_array_get(place->seeds, i);
        const uint32_t most = place->has_guesses && !place->shapes.size
                                  ? inq_json_tuning.few_refusals
                                  : inq_json_tuning.most_refusals;
        if ((refusals < most || i >= given) && !inq_json_is_covered(place, seed)) {
            bool accepted;
            INQ_TRY(inq_json_ask(place, seed, &accepted));
            if (accepted || (place->learner->is_spent && !place->has_guesses && i < given))
                INQ_TRY(cover(place, seed));
            refusals += !accepted;
        }
        if (i + 1 == json_array_size(place->seeds) && !place->is_outdated) {
            INQ_TRY(explore(place, explored));
            explored = place->shapes.size;
        }
    }
    return INQ_OK;
}

static inq_status learn_shapes(inq_json_place *place, size_t given, inq_json_finding *finding)
{
    inq_json_learner *l = place->learner;
    const size_t log = l->log.size, logged = l->logged.size, findings = l->findings.size;
    const size_t doubts = json_array_size(l->model.doubts);
    const uint64_t seed =
        XXH3_64bits_withSeed(place->path.at, place->path.size, l->queries->plan->seed);
    for (uint32_t pass = 0; pass == 0 || place->is_outdated; pass++) {
        if (pass == inq_json_tuning.most_passes)
            return INQ_FAIL(INQ_TOO_LARGE,
                            "the values at %.200s/ depend on each other in too many ways",
                            inq_text_string(&place->path));
        l->log.size = log, l->logged.size = logged, l->findings.size = findings;
        while (json_array_size(l->model.doubts) > doubts)
            json_array_remove(l->model.doubts, doubts);
        json_array_clear(place->recursions);
        place->shapes.size = place->patterns = 0;
        place->is_outdated = false;
        place->random = inq_random_from(seed);
        INQ_TRY(cover_seeds(place, given));
        finding->end = l->log.size;
        if (!place->is_outdated)
            INQ_TRY(inq_json_check_recursions(place, *finding));
    }
    return inq_json_merge_shapes(&l->model, &place->shapes);
}

/* Puts the objects of a finished type in the stead of each shape that stood for them. */
static inq_status resolve_objects(inq_json_model *model, uint32_t finished)
{
    for (uint32_t type = finished + 1; type < model->types.size; type++) {
        inq_indices *shapes = &model->types.at[type].shapes;
        for (size_t i = shapes->size; i-- > 0;) {
            if (model->shapes.at[shapes->at[i]]->objects_of != finished)
                continue;
            memmove(shapes->at + i, shapes->at + i + 1, (--shapes->size - i) * sizeof *shapes->at);
            for (size_t k = 0; k < model->types.at[finished].shapes.size; k++) {
                const inq_json_shape *shape = inq_json_shape_in(model, finished, k);
                if (shape->kind == INQ_JSON_OBJECT || json_is_object(shape->literal))
                    INQ_TRY(INQ_PUSH(*shapes, model->types.at[finished].shapes.at[k]));
            }
        }
    }
    return INQ_OK;
}

inq_status inq_json_learn_type(inq_json_place *place, uint32_t *type)
{
    inq_json_learner *l = place->learner;
    inq_json_finding finding = {.depth = place->depth,
                                .key = XXH3_64bits(place->key, strlen(place->key)),
                                .before = place->before.size,
                                .after = place->after.size,
                                .first = l->log.size};
    INQ_TRY(remove_repeated_seeds(place));
    const size_t given = json_array_size(place->seeds);
    *type = INQ_NONE;
    if (!place->named)
        INQ_TRY(inq_json_find_known_type(place, type));
    if (*type != INQ_NONE)
        return INQ_OK;

    INQ_TRY(inq_json_new_type(&l->model, &place->type));
    l->model.types.at[place->type].pending = place->seeds;
    const inq_status status = learn_shapes(place, given, &finding);
    inq_json_type *learned = &l->model.types.at[place->type];
    learned->pending = NULL;
    INQ_TRY(status);
    INQ_TRY(INQ_APPEND(learned->shapes, place->shapes.at, place->shapes.size));
    INQ_TRY(resolve_objects(&l->model, place->type));
    *type = finding.type = inq_json_first_equal(&l->model, place->type);
    finding.probes = place->probes;
    return *type > INQ_JSON_ANY && !place->named ? INQ_PUSH(l->findings, finding) : INQ_OK;
}
