/* Variants of an object that differ only in which keys they have. The sets of keys that they allow
 * are a Boolean function, which people state by clauses of three kinds: one key needs another, two
 * exclude each other, and one of several is required. All such clauses that hold are collected, and
 * must together forbid every other set. */
#include "grammar/json/dependencies.h"

enum {
    MOST_TIED = 10
};

/* Holds for a set of keys that lacks one of `absent`, or has one of `present`. */
typedef struct {
    uint32_t absent, present;
} key_clause;

typedef struct {
    const char *keys[MOST_TIED];
    uint32_t size;
    bool is_allowed[1 << MOST_TIED];
    INQ_ARRAY(key_clause) clauses;
} key_function;

static void function_clear(key_function *f)
{
    inq_free(f->clauses.at);
}

/* ---- The function ---- */

static const inq_json_shape *object_at(const inq_json_model *model, const inq_indices *shapes,
                                       size_t index)
{
    const inq_json_shape *shape = model->shapes.at[shapes->at[index]];
    return shape->kind == INQ_JSON_OBJECT ? shape : NULL;
}

static bool needs(const inq_json_shape *shape, const char *key)
{
    const inq_json_member *member = inq_json_member_of(shape, key);
    return member && member->is_required;
}

/* False if the key has two types, or is one too many of those that differ among the variants. */
static bool unite_member(const inq_json_model *model, const inq_indices *shapes,
                         inq_json_member *member, key_function *f)
{
    bool is_tied = false;
    for (size_t i = 0; i < shapes->size; i++) {
        const inq_json_shape *shape = object_at(model, shapes, i);
        if (!shape)
            continue;
        const uint32_t type = inq_json_type_under(model, shape, member->key);
        if (type != member->type && type != INQ_JSON_NEVER && member->type != INQ_JSON_NEVER)
            return false;
        is_tied |= type != member->type || needs(shape, member->key) != member->is_required;
        member->type = INQ_MAX(member->type, type);
    }
    if (is_tied && f->size == MOST_TIED)
        return false;
    if (is_tied)
        f->keys[f->size++] = member->key;
    member->is_required &= !is_tied;
    return true;
}

static void allow_variant(const inq_json_model *model, const inq_json_shape *shape, key_function *f)
{
    key_clause fixed = {0};
    for (uint32_t i = 0; i < f->size; i++) {
        fixed.present |= (uint32_t)needs(shape, f->keys[i]) << i;
        fixed.absent |= (uint32_t)(inq_json_type_under(model, shape, f->keys[i]) == INQ_JSON_NEVER)
                        << i;
    }
    for (uint32_t set = 0; set < 1U << f->size; set++)
        f->is_allowed[set] |= (set & fixed.present) == fixed.present && !(set & fixed.absent);
}

/* ---- Clauses ---- */

static bool holds_for(key_clause clause, uint32_t set)
{
    return (clause.absent & ~set) || (clause.present & set);
}

/* Unless it is false, or says no more than an earlier one. */
static inq_status add_clause(key_function *f, key_clause clause)
{
    for (size_t i = 0; i < f->clauses.size; i++)
        if (!(f->clauses.at[i].absent & ~clause.absent) &&
            !(f->clauses.at[i].present & ~clause.present))
            return INQ_OK;
    for (uint32_t set = 0; set < 1U << f->size; set++)
        if (f->is_allowed[set] && !holds_for(clause, set))
            return INQ_OK;
    return INQ_PUSH(f->clauses, clause);
}

static inq_status find_clauses(key_function *f, bool *suffice)
{
    for (uint32_t set = 1; set < 1U << f->size; set++)
        INQ_TRY(add_clause(f, (key_clause){0, set}));
    for (uint32_t one = 1; one < 1U << f->size; one *= 2)
        for (uint32_t other = 1; other < 1U << f->size; other *= 2)
            if (one != other) {
                INQ_TRY(add_clause(f, (key_clause){one, other}));
                INQ_TRY(add_clause(f, (key_clause){one | other, 0}));
            }
    *suffice = true;
    for (uint32_t set = 0; set < 1U << f->size; set++) {
        bool holds = true;
        for (size_t i = 0; i < f->clauses.size; i++)
            holds &= holds_for(f->clauses.at[i], set);
        *suffice &= holds == f->is_allowed[set];
    }
    return INQ_OK;
}

/* ---- Keywords ---- */

/* The keys of a set, or else for each a schema that requires it. */
static json_t *list_keys(const key_function *f, uint32_t set, bool as_schemas)
{
    json_auto_t *list = json_array();
    for (uint32_t i = 0; i < f->size; i++)
        if (set >> i & 1 &&
            json_array_append_new(list, as_schemas ? json_pack("{s[s]}", "required", f->keys[i])
                                                   : json_string(f->keys[i])) != 0)
            return NULL;
    return json_incref(list);
}

static inq_status write_clauses(const key_function *f, json_t *keywords)
{
    json_auto_t *dependencies = json_object(), *all = json_array();
    for (uint32_t key = 0; key < f->size; key++) {
        uint32_t needed = 0;
        for (size_t i = 0; i < f->clauses.size; i++)
            needed |= f->clauses.at[i].absent == 1U << key ? f->clauses.at[i].present : 0;
        if (needed)
            INQ_TRY(inq_json_put(dependencies, f->keys[key], list_keys(f, needed, false)));
    }
    for (size_t i = 0; i < f->clauses.size; i++) {
        const key_clause clause = f->clauses.at[i];
        if (!clause.absent)
            INQ_TRY(
                inq_json_push(all, json_pack("{so}", "anyOf", list_keys(f, clause.present, true))));
        else if (!clause.present)
            INQ_TRY(inq_json_push(
                all, json_pack("{s{so}}", "not", "required", list_keys(f, clause.absent, false))));
    }
    if (json_object_size(dependencies))
        INQ_TRY(inq_json_put(keywords, "dependencies", json_incref(dependencies)));
    if (json_array_size(all) > 1)
        return inq_json_put(keywords, "allOf", json_incref(all));
    return json_array_size(all) && json_object_update(keywords, json_array_get(all, 0)) != 0
               ? inq_json_out_of_memory()
               : INQ_OK;
}

inq_status inq_json_find_dependencies(const inq_json_model *model, const inq_indices *shapes,
                                      inq_json_shape *whole, json_t **keywords)
{
    INQ_AUTO_CLEAR(function_clear) key_function f = {0};
    size_t variants = 0;
    bool suffice;
    for (size_t i = 0; i < shapes->size; i++) {
        const inq_json_shape *shape = object_at(model, shapes, i);
        if (!shape)
            continue;
        if (variants++ == 0)
            *whole = (inq_json_shape){shape->kind, shape->range, .rest = shape->rest,
                                      .keys = shape->keys};
        if (shape->rest != whole->rest || shape->keys != whole->keys ||
            shape->range.least != whole->range.least || shape->range.most != whole->range.most)
            return INQ_OK;
        for (size_t k = 0; k < shape->members.size; k++)
            if (!inq_json_member_of(whole, shape->members.at[k].key))
                INQ_TRY(INQ_PUSH(whole->members, shape->members.at[k]));
    }
    for (size_t i = 0; i < whole->members.size; i++)
        if (variants < 2 || !unite_member(model, shapes, &whole->members.at[i], &f))
            return INQ_OK;
    for (size_t i = 0; i < shapes->size; i++)
        if (object_at(model, shapes, i))
            allow_variant(model, object_at(model, shapes, i), &f);
    INQ_TRY(find_clauses(&f, &suffice));
    if (variants < 2 || !suffice)
        return INQ_OK;
    INQ_TRY(inq_json_set(keywords, json_object()));
    return write_clauses(&f, *keywords);
}
