/* Keys that bear on each other. Each was learned with the others as the base has them, so objects
 * are tested in which many differ from the base at once. A rejected one is brought back to the base
 * key by key, for as long as it stays rejected. The keys that are left are tied. */
#include "grammar/json/learn/shapes.h"

#include "io/quote.h"

enum {
    MOST_FULL_ROWS = 32, /* which have all keys, and go through the cases of each */
    LEAST_ROWS = 6,      /* beyond those */
    MOST_ROWS = 24
};

typedef struct {
    inq_json_place *place;
    inq_json_model *model;
    const inq_json_shape *shape;
    json_t *base;
    INQ_ARRAY(inq_indices) cases; /* by member */
} tie_search;

static void search_clear(tie_search *s)
{
    for (size_t i = 0; i < s->cases.size; i++)
        inq_free(s->cases.at[i].at);
    inq_free(s->cases.at);
}

inq_status inq_json_list_cases(inq_json_model *model, uint32_t type, inq_indices *cases)
{
    for (size_t i = 0; type != INQ_JSON_ANY && i < model->types.at[type].shapes.size; i++) {
        const inq_json_shape *shape = inq_json_shape_in(model, type, i);
        const double steps = (shape->range.most - shape->range.least) / fmax(shape->step, 1);
        if (shape->step < 1 || steps >= inq_json_tuning.most_cases) {
            INQ_TRY(INQ_PUSH(*cases, model->types.at[type].shapes.at[i]));
            continue;
        }
        for (int k = 0; k <= steps; k++) {
            json_auto_t *number = NULL;
            INQ_TRY(inq_json_set(&number, inq_json_number(shape->range.least + k * shape->step)));
            INQ_TRY(inq_json_add_literal(model, number, cases));
        }
    }
    return INQ_OK;
}

/* Numbers are mostly at a bound, which may have been only the value of another key. In full rows a
 * container is that of the seed, which has more in it than a random one. */
static json_t *draw_case(const tie_search *s, size_t index, size_t turn, bool is_full)
{
    const inq_json_member member = s->shape->members.at[index];
    const inq_indices *cases = &s->cases.at[index];
    inq_random *random = &s->place->random;
    if (!cases->size)
        return inq_json_draw(s->model, member.type, 0, random);
    const inq_json_shape *shape = s->model->shapes.at[cases->at[turn % cases->size]];
    json_t *own = json_object_get(s->place->witness, member.key);
    if (is_full && inq_json_is_container(own) && inq_json_fits(s->model, shape, own))
        return json_incref(own);
    const double bound = inq_random_below(random, 2) ? shape->range.least : shape->range.most;
    if (shape->kind == INQ_JSON_NUMBER && isfinite(bound) && inq_json_in_range(shape->range, bound))
        return inq_json_number(bound);
    return inq_json_draw_shape(s->model, shape, 0, random);
}

static inq_status draw_row(const tie_search *s, size_t row, bool is_full, json_t *rows)
{
    inq_random *random = &s->place->random;
    json_auto_t *made = json_object();
    if (json_object_update(made, s->base) != 0)
        return inq_json_out_of_memory();
    for (size_t i = 0; i < s->shape->members.size; i++) {
        const inq_json_member member = s->shape->members.at[i];
        if (member.type == INQ_JSON_NEVER ||
            inq_json_tie_of(s->place, member.key) == INQ_TIE_UNKNOWN)
            continue;
        if (is_full || member.is_required || inq_random_below(random, 3))
            INQ_TRY(
                inq_json_put(made, member.key,
                             draw_case(s, i, is_full ? row : inq_random_bits(random), is_full)));
        else
            json_object_del(made, member.key);
    }
    return inq_json_fits(s->model, s->shape, made) ? inq_json_push(rows, json_incref(made))
                                                   : INQ_OK;
}

static inq_status draw_rows(const tie_search *s, json_t *rows)
{
    size_t full = 1;
    for (size_t i = 0; i < s->shape->members.size; i++)
        full = INQ_MAX(full, s->cases.at[i].size);
    full = INQ_MIN(full, MOST_FULL_ROWS);
    const size_t count = full + INQ_MIN(LEAST_ROWS + 2 * s->shape->members.size, MOST_ROWS);
    for (size_t row = 0; row < count; row++)
        INQ_TRY(draw_row(s, row, row < full, rows));
    return inq_json_add_late_seeds(s->place, s->shape, rows);
}

static bool differs(const tie_search *s, json_t *row, const char *key)
{
    json_t *own = json_object_get(s->base, key), *other = json_object_get(row, key);
    return own != other && !inq_json_equal(own, other);
}

static inq_status move_to_base(const tie_search *s, json_t **row)
{
    for (size_t i = s->shape->members.size; i-- > 0;) {
        const char *key = s->shape->members.at[i].key;
        json_auto_t *nearer = NULL;
        bool accepted = true;
        INQ_TRY(inq_json_set(&nearer, inq_json_with(*row, key, json_object_get(s->base, key))));
        if (differs(s, *row, key) && inq_json_fits(s->model, s->shape, nearer))
            INQ_TRY(inq_json_ask(s->place, nearer, &accepted));
        if (!accepted)
            INQ_TRY(inq_json_set(row, json_incref(nearer)));
    }
    return INQ_OK;
}

/* The tie that would tell the row from the base by this key. */
static inq_json_tie tie_by(const tie_search *s, json_t *row, size_t index)
{
    const char *key = s->shape->members.at[index].key;
    json_t *own = json_object_get(s->base, key), *other = json_object_get(row, key);
    const inq_indices *shapes = &s->cases.at[index];
    if (!own || !other)
        return INQ_TIE_PRESENCE;
    return inq_json_find_shape(s->model, shapes, own) !=
                   inq_json_find_shape(s->model, shapes, other)
               ? INQ_TIE_VALUE
               : INQ_TIE_UNKNOWN;
}

static inq_status note_tie(const tie_search *s, const char *key, inq_json_tie tie)
{
    s->place->is_outdated = true;
    return inq_json_put(s->place->ties, key, json_integer(tie));
}

/* One key that is left alone has a wrong type, which the last tests will show. */
static inq_status blame(const tie_search *s, json_t *row)
{
    const char *best = NULL;
    inq_json_tie best_tie = INQ_TIE_NONE;
    size_t left = 0;
    for (size_t i = 0; i < s->shape->members.size; i++) {
        const inq_json_member member = s->shape->members.at[i];
        const inq_json_tie tie = tie_by(s, row, i);
        left += differs(s, row, member.key);
        if (differs(s, row, member.key) && tie != INQ_TIE_UNKNOWN && tie > best_tie &&
            tie > inq_json_tie_of(s->place, member.key)) {
            best = member.key;
            best_tie = tie;
        }
    }
    if (left < 2 || best)
        return left < 2 ? INQ_OK : note_tie(s, best, best_tie);
    for (size_t i = 0; i < s->shape->members.size; i++)
        if (differs(s, row, s->shape->members.at[i].key))
            INQ_TRY(note_tie(s, s->shape->members.at[i].key, INQ_TIE_UNKNOWN));
    return INQ_OK;
}

static inq_status doubt_unknown_ties(inq_json_place *place)
{
    INQ_AUTO inq_text words = {0};
    for (INQ_JSON_MEMBERS(key, place->ties))
        if (inq_json_tie_of(place, key) == INQ_TIE_UNKNOWN) {
            inq_text_add(&words, words.size ? " and " : "the values of ");
            inq_quote_json(&words, key);
        }
    if (!words.size)
        return words.status;
    inq_text_add(&words, " depend on each other, which is not checked");
    INQ_TRY(words.status);
    return inq_json_doubt(place, words.at);
}

/* A key that the base needs may be needless beside another, as where one of two is required. */
static inq_status drop_required(const tie_search *s, json_t *full)
{
    for (size_t i = 0;
         json_object_size(full) > json_object_size(s->base) && i < s->shape->members.size; i++) {
        json_auto_t *without = NULL;
        bool accepted = false;
        INQ_TRY(inq_json_set(&without, inq_json_with(full, s->shape->members.at[i].key, NULL)));
        if (s->shape->members.at[i].is_required && !inq_json_is_covered(s->place, without))
            INQ_TRY(inq_json_ask(s->place, without, &accepted));
        if (accepted)
            INQ_TRY(inq_json_add_seed(s->place, without));
    }
    return INQ_OK;
}

inq_status inq_json_find_ties(inq_json_place *place, const inq_json_shape *shape, json_t *base)
{
    INQ_AUTO_CLEAR(search_clear) tie_search s = {place, &place->learner->model, shape, base};
    json_auto_t *rows = json_array();
    if (shape->members.size < 2)
        return INQ_OK;
    INQ_TRY(doubt_unknown_ties(place));
    INQ_TRY(INQ_RESIZE(s.cases, shape->members.size));
    for (size_t i = 0; i < shape->members.size; i++)
        INQ_TRY(inq_json_list_cases(s.model, shape->members.at[i].type, &s.cases.at[i]));
    INQ_TRY(draw_rows(&s, rows));
    INQ_TRY(inq_json_ask_ahead(place, rows, INQ_WORKING));
    for (size_t i = 0; !place->is_outdated && i < json_array_size(rows); i++) {
        json_auto_t *row = json_incref(json_array_get(rows, i));
        bool accepted;
        INQ_TRY(inq_json_expect(place, row, true, &accepted));
        if (accepted)
            continue;
        INQ_TRY(move_to_base(&s, &row));
        INQ_TRY(blame(&s, row));
    }
    return place->is_outdated ? INQ_OK : drop_required(&s, json_array_get(rows, 0));
}
