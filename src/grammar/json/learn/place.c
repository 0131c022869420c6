#include "grammar/json/learn/place.h"

#include "io/quote.h"

#include <string.h>
#include <xxhash.h>

enum {
    TYPICAL = 2,     /* verdicts of each kind */
    REPLAY_BATCH = 8 /* questions, after which a replay may end */
};

/* ---- Places ---- */

inq_status inq_json_place_root(inq_json_learner *learner, inq_json_place *place)
{
    *place = (inq_json_place){learner, .key = ""};
    INQ_TRY(inq_json_set(&place->ties, json_object()));
    INQ_TRY(inq_json_set(&place->recursions, json_array()));
    return inq_json_set(&place->seeds, json_array());
}

static inq_status open_place(inq_json_place *parent, const char *step, inq_json_place *place)
{
    INQ_TRY(inq_json_place_root(parent->learner, place));
    place->parent = parent;
    place->depth = parent->depth + 1;
    place->unseen_depth = parent->unseen_depth;
    inq_text_format(&place->path, "%s/%s", inq_text_string(&parent->path), step);
    inq_text_add(&place->before, inq_text_string(&parent->before));
    return place->path.status;
}

static inq_status close_place(const char *bracket, inq_json_place *place)
{
    inq_text_format(&place->after, "%s%s", bracket, inq_text_string(&place->parent->after));
    return place->before.status != INQ_OK ? place->before.status : place->after.status;
}

/* Writes the members on both sides of `hole`, which comes last if it is none of them. */
static void write_other_members(json_t *object, const char *hole, inq_json_place *place)
{
    bool is_after = false;
    inq_text_add_char(&place->before, '{');
    for (INQ_JSON_MEMBERS(key, object)) {
        inq_text *text = is_after ? &place->after : &place->before;
        if (g_strcmp0(key, hole) == 0) {
            is_after = true;
            continue;
        }
        inq_text_add(text, is_after ? ", " : "");
        inq_quote_json(text, key);
        inq_text_add(text, ": ");
        inq_json_write(json_object_get(object, key), text);
        inq_text_add(text, is_after ? "" : ", ");
    }
}

inq_status inq_json_place_member(inq_json_place *parent, json_t *object, const char *key,
                                 const char *step, inq_json_place *place)
{
    INQ_TRY(open_place(parent, step, place));
    place->key = key;
    write_other_members(object, key, place);
    inq_quote_json(&place->before, key);
    inq_text_add(&place->before, ": ");
    return close_place("}", place);
}

inq_status inq_json_place_key(inq_json_place *parent, json_t *object, json_t *value,
                              inq_json_place *place)
{
    INQ_TRY(open_place(parent, "(a key)", place));
    write_other_members(object, NULL, place);
    inq_text_add(&place->after, ": ");
    inq_json_write(value, &place->after);
    return close_place("}", place);
}

inq_status inq_json_place_item(inq_json_place *parent, json_t *array, size_t index,
                               const char *step, inq_json_place *place)
{
    INQ_TRY(open_place(parent, step, place));
    inq_text_add_char(&place->before, '[');
    for (size_t i = 0; i < json_array_size(array); i++) {
        inq_text_add(&place->after, i > index ? ", " : "");
        if (i != index)
            inq_json_write(json_array_get(array, i), i < index ? &place->before : &place->after);
        inq_text_add(&place->before, i < index ? ", " : "");
    }
    return close_place("]", place);
}

void inq_json_place_clear(inq_json_place *place)
{
    INQ_FREE(place->before.at, place->after.at, place->path.at, place->shapes.at);
    json_decref(place->seeds);
    json_decref(place->witness);
    json_decref(place->ties);
    json_decref(place->recursions);
}

inq_status inq_json_add_seed(inq_json_place *place, json_t *value)
{
    if (inq_json_is_among(value, place->seeds))
        return INQ_OK;
    return inq_json_push(place->seeds, json_incref(value));
}

inq_status inq_json_doubt(inq_json_place *place, const char *words)
{
    json_t *doubts = place->learner->model.doubts;
    json_auto_t *doubt = NULL;
    INQ_TRY(inq_json_set(
        &doubt, json_sprintf("At %s, %s.", place->depth ? place->path.at : "the top", words)));
    if (place->learner->is_spent || inq_json_is_among(doubt, doubts))
        return INQ_OK;
    return inq_json_push(doubts, json_incref(doubt));
}

/* ---- Questions ---- */

static inq_text *begin_question(const inq_json_place *place)
{
    inq_text *question = &place->learner->question;
    inq_text_reset(question);
    inq_text_add(question, inq_text_string(&place->before));
    return question;
}

static inq_status spell(const inq_json_place *place, json_t *value)
{
    inq_text *question = begin_question(place);
    inq_json_write(value, question);
    inq_text_add(question, inq_text_string(&place->after));
    return question->status;
}

static inq_status queue(inq_json_learner *l, inq_confidence confidence, uint32_t *number)
{
    const XXH128_hash_t key = XXH3_128bits(l->question.at, l->question.size);
    INQ_TRY(inq_queries_enter(l->queries, &key, sizeof key, number));
    if (!inq_queries_want(l->queries, *number, confidence))
        return INQ_OK;
    return inq_queries_queue(l->queries, *number,
                             &(inq_question){.ask = INQ_ASK_DOCUMENT, .text = l->question.at});
}

/* Leaves `accepted` as it is if the budget allows no verdict. */
static inq_status decide(inq_json_learner *l, inq_confidence confidence, bool *accepted)
{
    uint32_t number;
    INQ_TRY(queue(l, confidence, &number));
    const inq_status status = inq_queries_flush(l->queries);
    l->is_spent |= status == INQ_BUDGET_SPENT;
    if (!inq_has_result(status))
        return status;
    const inq_reply reply = inq_queries_reply(l->queries, number);
    if (reply != INQ_OPEN)
        *accepted = reply == INQ_ANSWERED && inq_queries_value(l->queries, number) != 0;
    return INQ_OK;
}

static inq_status log_verdict(inq_json_place *place, bool accepted)
{
    inq_json_learner *l = place->learner;
    if (l->question.size > inq_json_tuning.longest_logged + place->before.size + place->after.size)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(l->log, (inq_json_log_entry){l->logged.size, l->question.size, place->depth,
                                                  accepted, place->verdicts[accepted] < TYPICAL}));
    place->verdicts[accepted]++;
    inq_text_add_bytes(&l->logged, l->question.at, l->question.size);
    return l->logged.status;
}

/* Whether the question makes an item of a list the same as another. That item is then known to be
 * good, and the black box might reject it only because items must differ. */
static inq_status repeats_an_item(const inq_json_place *place, bool *repeats)
{
    const inq_text *question = &place->learner->question;
    for (*repeats = false; place && !*repeats; place = place->parent) {
        if (!json_array_size(place->neighbours))
            continue;
        INQ_AUTO inq_text text = {0};
        json_auto_t *item = NULL;
        inq_text_add_bytes(&text, question->at + place->before.size,
                           question->size - place->before.size - place->after.size);
        INQ_TRY(text.status);
        INQ_TRY(inq_json_parse(text.at, &item));
        *repeats = inq_json_is_among(item, place->neighbours);
    }
    return INQ_OK;
}

inq_status inq_json_ask(inq_json_place *place, json_t *value, bool *accepted)
{
    *accepted = false;
    INQ_TRY(spell(place, value));
    INQ_TRY(repeats_an_item(place, accepted));
    if (*accepted)
        return INQ_OK;
    INQ_TRY(decide(place->learner, INQ_CONFIRMED, accepted));
    return log_verdict(place, *accepted);
}

inq_status inq_json_ask_new(inq_json_place *place, json_t *value, bool *accepted)
{
    const inq_status status = inq_json_ask(place, value, accepted);
    json_decref(value);
    return status;
}

static inq_status check_verdict(inq_json_place *place, bool expected, bool *agrees)
{
    bool accepted = expected, repeats;
    INQ_TRY(repeats_an_item(place, &repeats));
    if (repeats) {
        *agrees = expected;
        return INQ_OK;
    }
    INQ_TRY(decide(place->learner, INQ_WORKING, &accepted));
    if (accepted != expected)
        INQ_TRY(decide(place->learner, INQ_CONFIRMED, &accepted));
    *agrees = accepted == expected;
    return log_verdict(place, accepted);
}

inq_status inq_json_expect(inq_json_place *place, json_t *value, bool expected, bool *agrees)
{
    *agrees = true;
    if (place->named && json_object_get(place->named, json_string_value(value)))
        return INQ_OK;
    INQ_TRY(spell(place, value));
    return check_verdict(place, expected, agrees);
}

inq_status inq_json_ask_ahead(inq_json_place *place, json_t *values, inq_confidence confidence)
{
    uint32_t number;
    for (size_t i = 0; i < json_array_size(values); i++) {
        INQ_TRY(spell(place, json_array_get(values, i)));
        INQ_TRY(queue(place->learner, confidence, &number));
    }
    return INQ_OK;
}

inq_status inq_json_add_late_seeds(const inq_json_place *place, const inq_json_shape *shape,
                                   json_t *members)
{
    size_t added = 0;
    for (size_t i = json_array_size(place->seeds); i-- > 0 && added < inq_json_tuning.late_seeds;) {
        json_t *seed = json_array_get(place->seeds, i);
        if (inq_json_fits(&place->learner->model, shape, seed)) {
            INQ_TRY(inq_json_push(members, json_incref(seed)));
            added++;
        }
    }
    return INQ_OK;
}

inq_status inq_json_test_shape(inq_json_place *place, const inq_json_shape *shape, uint32_t count,
                               json_t **rejected)
{
    const inq_json_model *model = &place->learner->model;
    json_auto_t *members = json_array();
    bool agrees = true;
    INQ_TRY(inq_json_add_late_seeds(place, shape, members));
    for (uint32_t i = 0; i < count; i++) {
        json_auto_t *drawn = NULL;
        INQ_TRY(inq_json_set(&drawn, inq_json_draw_shape(model, shape, 2, &place->random)));
        if (inq_json_fits(model, shape, drawn))
            INQ_TRY(inq_json_push(members, json_incref(drawn)));
    }
    INQ_TRY(inq_json_ask_ahead(place, members, INQ_WORKING));
    for (size_t i = 0; agrees && i < json_array_size(members); i++) {
        INQ_TRY(inq_json_expect(place, json_array_get(members, i), true, &agrees));
        *rejected = agrees ? NULL : json_incref(json_array_get(members, i));
    }
    return INQ_OK;
}

/* ---- Replays ---- */

static inq_status spell_again(const inq_json_place *place, inq_json_finding finding, size_t index)
{
    const inq_json_learner *l = place->learner;
    inq_text *question = begin_question(place);
    inq_text_add_bytes(question, l->logged.at + l->log.at[index].start + finding.before,
                       l->log.at[index].size - finding.before - finding.after);
    inq_text_add(question, inq_text_string(&place->after));
    return question->status;
}

/* Those of the place itself come first, since they are the likeliest to differ. */
static inq_status choose_replayed(const inq_json_learner *l, inq_json_finding finding,
                                  inq_indices *chosen)
{
    for (int deeper = 0; deeper < 2; deeper++)
        for (size_t i = finding.first; i < finding.end; i++) {
            const inq_json_log_entry entry = l->log.at[i];
            const char *text = l->logged.at + entry.start;
            if ((entry.depth != finding.depth) != deeper ||
                (finding.only_objects && text[finding.before] != '{'))
                continue;
            if (!deeper || entry.is_typical ||
                XXH3_64bits(text, entry.size) % inq_json_tuning.replayed_share == 0)
                INQ_TRY(INQ_PUSH(*chosen, (uint32_t)i));
        }
    return INQ_OK;
}

inq_status inq_json_replay(inq_json_place *place, inq_json_finding finding, bool *agrees)
{
    inq_json_learner *l = place->learner;
    INQ_AUTO inq_indices chosen = {0};
    uint32_t number;
    INQ_TRY(choose_replayed(l, finding, &chosen));
    *agrees = true;
    for (size_t i = 0; *agrees && i < chosen.size; i++) {
        for (size_t k = i; i % REPLAY_BATCH == 0 && k < INQ_MIN(i + REPLAY_BATCH, chosen.size);
             k++) {
            INQ_TRY(spell_again(place, finding, chosen.at[k]));
            INQ_TRY(queue(l, INQ_WORKING, &number));
        }
        const inq_json_log_entry original = l->log.at[chosen.at[i]];
        const size_t logged = l->log.size;
        INQ_TRY(spell_again(place, finding, chosen.at[i]));
        INQ_TRY(check_verdict(place, original.accepted, agrees));
        if (l->log.size > logged)
            INQ_LAST(l->log).depth += original.depth - finding.depth;
    }
    return INQ_OK;
}
