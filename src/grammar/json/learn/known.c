#include "grammar/json/learn/known.h"

#include <string.h>
#include <xxhash.h>

#define PROBES "[null, true, false, 1, \"a\", [], {}]"

enum {
    EMPTY_ARRAY = 1 << 5,
    EMPTY_OBJECT = 1 << 6,
    ALL_PROBES = (1 << 7) - 1,
    COMPARED = 4, /* keys of a seed, before its place is taken to recur */
    BORROWED = 3, /* objects of the places above */
    FINDINGS_TRIED = 3
};

/* ---- Probes ---- */

static inq_status ask_probes(inq_json_place *place, json_t *probes)
{
    INQ_TRY(inq_json_ask_ahead(place, probes, INQ_CONFIRMED));
    for (size_t i = 0; i < json_array_size(probes); i++) {
        bool accepted;
        INQ_TRY(inq_json_ask(place, json_array_get(probes, i), &accepted));
        place->probes |= (uint32_t)accepted << i;
    }
    return INQ_OK;
}

/* An object with the keys of all seeds, and values of other kinds than theirs. */
static inq_status scramble_seeds(const inq_json_place *place, json_t *object)
{
    for (size_t i = 0; i < json_array_size(place->seeds); i++) {
        json_t *seed = json_array_get(place->seeds, i);
        for (INQ_JSON_MEMBERS(key, seed))
            INQ_TRY(
                inq_json_put(object, key, inq_json_of_another_kind(json_object_get(seed, key))));
    }
    return inq_json_put(object, "Odd key", json_pack("{sn}", ""));
}

/* The value with each scalar of another kind. */
static json_t *scramble_scalars(json_t *value)
{
    if (!inq_json_is_container(value))
        return inq_json_of_another_kind(value);
    json_auto_t *made = json_is_array(value) ? json_array() : json_object();
    if (json_array_size(value) &&
        json_array_append_new(made, scramble_scalars(json_array_get(value, 0))) != 0)
        return NULL;
    for (INQ_JSON_MEMBERS(key, value))
        if (json_object_set_new(made, key, scramble_scalars(json_object_get(value, key))) != 0)
            return NULL;
    return json_incref(made);
}

/* A schema may name no type, and still bind what lies deep in a seed. */
static inq_status takes_anything(inq_json_place *place, bool *accepted)
{
    json_auto_t *values = NULL;
    *accepted = place->probes == ALL_PROBES;
    if (!*accepted)
        return INQ_OK;
    INQ_TRY(inq_json_parse("[{}, -123456.5, \"\", [1, 1, \"b\", {}, [null]]]", &values));
    INQ_TRY(scramble_seeds(place, json_array_get(values, 0)));
    json_t *first = json_array_get(place->seeds, 0);
    json_t *last = json_array_get(place->seeds, json_array_size(place->seeds) - 1);
    if (inq_json_is_container(first) && !place->has_guesses) {
        INQ_TRY(inq_json_push(values, scramble_scalars(first)));
        INQ_TRY(inq_json_push(values, json_incref(last)));
    }
    for (size_t i = 0; *accepted && i < json_array_size(values); i++)
        INQ_TRY(inq_json_ask(place, json_array_get(values, i), accepted));
    return INQ_OK;
}

static json_t *first_seed_of(const inq_json_place *place, inq_json_kind kind)
{
    for (size_t i = 0; i < json_array_size(place->seeds); i++)
        if (inq_json_kind_of(json_array_get(place->seeds, i)) == kind)
            return json_array_get(place->seeds, i);
    return NULL;
}

static inq_status try_guess(inq_json_place *place, json_t *owned)
{
    json_auto_t *guess = NULL;
    bool accepted;
    INQ_TRY(inq_json_set(&guess, owned));
    INQ_TRY(inq_json_ask(place, guess, &accepted));
    place->unseen_depth += accepted;
    return accepted ? inq_json_add_seed(place, guess) : INQ_OK;
}

/* Containers that must not be empty are guessed: a list of a seed, and the objects above. */
static inq_status add_unseen(inq_json_place *place, json_t *probes)
{
    const bool may_guess = place->unseen_depth < inq_json_tuning.most_unseen_depth;
    json_t *first = json_array_get(place->seeds, 0);
    if (may_guess && first && !place->has_guesses && !(place->probes & EMPTY_ARRAY) &&
        !first_seed_of(place, INQ_JSON_ARRAY))
        INQ_TRY(try_guess(place, json_pack("[O]", first)));
    int borrowed = 0;
    for (const inq_json_place *above = place->parent;
         may_guess && above && borrowed < BORROWED && !(place->probes & EMPTY_OBJECT) &&
         !place->has_guesses && !first_seed_of(place, INQ_JSON_OBJECT);
         above = above->parent)
        if (json_is_object(above->witness) && ++borrowed)
            INQ_TRY(try_guess(place, json_incref(above->witness)));
    place->unseen_depth += !first;
    for (size_t i = 0; i < json_array_size(probes); i++)
        if (place->probes >> i & 1)
            INQ_TRY(inq_json_add_seed(place, json_array_get(probes, i)));
    return INQ_OK;
}

/* ---- Recursion ---- */

static char *name_recursion(const char *path, const inq_json_place *above, bool only_objects)
{
    return g_strdup_printf("%u %d %s", above->depth, only_objects, path);
}

static inq_status compare_on(inq_json_place *place, inq_json_place *above, json_t *owned,
                             bool *agree)
{
    json_auto_t *value = NULL;
    bool accepted;
    INQ_TRY(inq_json_set(&value, owned));
    if (!*agree)
        return INQ_OK;
    INQ_TRY(inq_json_ask(above, value, &accepted));
    return inq_json_expect(place, value, accepted, agree);
}

/* On a seed, and on copies with a member of another kind. */
static inq_status compare_around(inq_json_place *place, inq_json_place *above, json_t *seed,
                                 bool *agree)
{
    int count = 0;
    INQ_TRY(compare_on(place, above, json_incref(seed), agree));
    if (json_array_size(seed))
        INQ_TRY(compare_on(place, above,
                           json_pack("[o]", inq_json_of_another_kind(json_array_get(seed, 0))),
                           agree));
    for (INQ_JSON_MEMBERS(key, seed)) {
        json_auto_t *wrong = NULL;
        INQ_TRY(inq_json_set(&wrong, inq_json_of_another_kind(json_object_get(seed, key))));
        if (count++ < COMPARED)
            INQ_TRY(compare_on(place, above, inq_json_with(seed, key, wrong), agree));
    }
    return INQ_OK;
}

/* The first seed and the late ones are compared. What is asked above has no place in the log of a
 * place below it. */
static inq_status seems_to_recur(inq_json_place *place, inq_json_place *above, bool only_objects,
                                 bool *agree)
{
    inq_json_learner *l = place->learner;
    g_autofree char *name = name_recursion(place->path.at, above, only_objects);
    const size_t logged = l->log.size, size = json_array_size(place->seeds);
    const uint32_t differing =
        (above->probes ^ place->probes) & (only_objects ? EMPTY_OBJECT : ALL_PROBES);
    json_t *first =
        only_objects ? first_seed_of(place, INQ_JSON_OBJECT) : json_array_get(place->seeds, 0);
    *agree = !differing && (!only_objects || json_is_object(above->witness)) && !l->is_spent &&
             !json_object_get(l->refuted, name);
    INQ_TRY(compare_around(place, above, above->witness, agree));
    if (first)
        INQ_TRY(compare_around(place, above, first, agree));
    for (size_t i = size - INQ_MIN(size, inq_json_tuning.late_seeds); i < size; i++)
        if (!only_objects || json_is_object(json_array_get(place->seeds, i)))
            INQ_TRY(compare_on(place, above, json_incref(json_array_get(place->seeds, i)), agree));
    l->log.size = logged;
    return INQ_OK;
}

/* The seeds of this place become those of the one above, which must then start again. */
static inq_status recur(inq_json_place *place, inq_json_place *above, bool only_objects)
{
    for (size_t i = 0, refusals = 0;
         i < json_array_size(place->seeds) && refusals < inq_json_tuning.most_refusals; i++) {
        json_t *seed = json_array_get(place->seeds, i);
        bool accepted = true;
        if ((only_objects && !json_is_object(seed)) || inq_json_is_among(seed, above->seeds))
            continue;
        if (place->has_guesses)
            INQ_TRY(inq_json_ask(place, seed, &accepted));
        if (accepted)
            INQ_TRY(inq_json_push(above->seeds, json_incref(seed)));
        above->is_outdated |= accepted;
        refusals += !accepted;
    }
    return inq_json_push(above->recursions, json_pack("[sssb]", place->before.at, place->after.at,
                                                      place->path.at, only_objects));
}

inq_status inq_json_find_recursion(inq_json_place *place, bool only_objects, uint32_t *type)
{
    *type = INQ_NONE;
    for (inq_json_place *above = place->parent; above; above = above->parent) {
        bool agree;
        INQ_TRY(seems_to_recur(place, above, only_objects, &agree));
        if (agree) {
            *type = above->type;
            return recur(place, above, only_objects);
        }
    }
    return INQ_OK;
}

inq_status inq_json_check_recursions(inq_json_place *place, inq_json_finding finding)
{
    inq_json_learner *l = place->learner;
    for (size_t i = 0; i < json_array_size(place->recursions); i++) {
        INQ_AUTO_CLEAR(inq_json_place_clear) inq_json_place below = {l};
        const char *before, *after, *path;
        const size_t logged = l->logged.size;
        bool agrees;
        int only_objects;
        json_unpack(json_array_get(place->recursions, i), "[sssb]", &before, &after, &path,
                    &only_objects);
        finding.only_objects = only_objects;
        inq_text_add(&below.before, before);
        inq_text_add(&below.after, after);
        INQ_TRY(below.before.status != INQ_OK ? below.before.status : below.after.status);
        INQ_TRY(inq_json_replay(&below, finding, &agrees));
        l->log.size = finding.end;
        l->logged.size = logged;
        g_autofree char *name = name_recursion(path, place, only_objects);
        if (!agrees)
            INQ_TRY(inq_json_put(l->refuted, name, json_null()));
        place->is_outdated |= !agrees;
    }
    return INQ_OK;
}

/* ---- Types of earlier places ---- */

/* The type must be right about the late seeds, and about all that it lacks. */
static inq_status try_finding(inq_json_place *place, inq_json_finding finding, uint32_t *type)
{
    const size_t size = json_array_size(place->seeds);
    bool agrees = true;
    for (size_t i = size, asked = 0; agrees && i-- > 0 && asked < inq_json_tuning.most_refusals;) {
        json_t *seed = json_array_get(place->seeds, i);
        const bool is_member = inq_json_has_type(&place->learner->model, finding.type, seed);
        if (is_member && i + inq_json_tuning.late_seeds < size)
            continue;
        INQ_TRY(inq_json_expect(place, seed, is_member, &agrees));
        asked++;
    }
    if (agrees)
        INQ_TRY(inq_json_replay(place, finding, &agrees));
    *type = agrees ? finding.type : INQ_NONE;
    return INQ_OK;
}

/* An open object takes any seed, so it must also name the seed's keys. */
static bool names_keys(const inq_json_model *model, uint32_t type, json_t *seed)
{
    const uint32_t shape = inq_json_find_shape(model, &model->types.at[type].shapes, seed);
    if (shape == INQ_NONE || model->shapes.at[shape]->rest != INQ_JSON_ANY)
        return shape != INQ_NONE;
    for (INQ_JSON_MEMBERS(key, seed))
        if (!inq_json_member_of(model->shapes.at[shape], key))
            return false;
    return true;
}

static inq_status try_findings(inq_json_place *place, uint32_t *type)
{
    const inq_json_learner *l = place->learner;
    const uint64_t key = XXH3_64bits(place->key, strlen(place->key));
    json_t *first = json_array_get(place->seeds, 0);
    uint32_t types[FINDINGS_TRIED], count = 0;
    if (place->alike && place->alike->probes == place->probes)
        INQ_TRY(try_finding(place, *place->alike, type));
    for (size_t i = l->findings.size; *type == INQ_NONE && count < FINDINGS_TRIED && i-- > 0;) {
        const inq_json_finding finding = l->findings.at[i];
        if (finding.probes != place->probes || inq_is_listed(types, count, finding.type) ||
            (finding.key != key && !(first && names_keys(&l->model, finding.type, first))))
            continue;
        types[count++] = finding.type;
        INQ_TRY(try_finding(place, finding, type));
    }
    return INQ_OK;
}

inq_status inq_json_find_known_type(inq_json_place *place, uint32_t *type)
{
    json_auto_t *probes = NULL;
    bool holds;
    INQ_TRY(inq_json_parse(PROBES, &probes));
    INQ_TRY(ask_probes(place, probes));
    INQ_TRY(takes_anything(place, &holds));
    *type = holds ? INQ_JSON_ANY : INQ_NONE;
    if (!holds)
        INQ_TRY(inq_json_find_recursion(place, false, type));
    if (*type == INQ_NONE && !place->learner->is_spent)
        INQ_TRY(try_findings(place, type));
    return *type == INQ_NONE ? add_unseen(place, probes) : INQ_OK;
}
