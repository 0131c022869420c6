/* Documents as terms, in the symbols of rules.h. Several symbols may stand for one value, so a
 * document is read from the top, by the first shape that it fits at each level. */
#include "grammar/json/difference.h"
#include "grammar/json/draw.h"
#include "grammar/json/json.h"
#include "grammar/json/rules.h"

#include <string.h>

enum {
    MOST_DEPTH = 2048 /* as for jansson's reader */
};

/* ---- From a value to a term ---- */

/* Without a grammar, each scalar stands for itself. */
typedef struct {
    const inq_json_model *model;
    inq_algebra *algebra;
    bool is_plain;
} term_maker;

static inq_status encode_value(const term_maker *m, uint32_t type, json_t *value, uint32_t *term);

static inq_status encode_member(const term_maker *m, inq_json_member member, json_t *value,
                                uint32_t *term)
{
    if (!value)
        return inq_json_node(m->algebra, INQ_JSON_ABSENT, member.key, NULL, 0, term);
    INQ_TRY(encode_value(m, member.type, value, term));
    return inq_json_node(m->algebra, INQ_JSON_PRESENT, member.key, term, 1, term);
}

static inq_status encode_rest(const term_maker *m, const inq_json_shape *shape, json_t *value,
                              uint32_t *term)
{
    INQ_AUTO inq_indices parts = {0};
    const size_t width = json_is_array(value) ? 1 : 2;
    for (size_t i = shape->members.size; i < json_array_size(value); i++) {
        INQ_TRY(encode_value(m, shape->rest, json_array_get(value, i), term));
        INQ_TRY(INQ_PUSH(parts, *term));
    }
    for (INQ_JSON_MEMBERS(key, value)) {
        json_auto_t *string = NULL;
        if (inq_json_member_of(shape, key))
            continue;
        INQ_TRY(inq_json_set(&string, json_string(key)));
        INQ_TRY(encode_value(m, shape->keys, string, term));
        INQ_TRY(INQ_PUSH(parts, *term));
        INQ_TRY(encode_value(m, shape->rest, json_object_get(value, key), term));
        INQ_TRY(INQ_PUSH(parts, *term));
    }
    INQ_TRY(inq_json_node(m->algebra, "", "end", NULL, 0, term));
    while (parts.size) {
        INQ_TRY(INQ_PUSH(parts, *term));
        parts.size -= width + 1;
        INQ_TRY(inq_json_node(m->algebra, "", width == 1 ? "item" : "other", parts.at + parts.size,
                              width + 1, term));
    }
    return INQ_OK;
}

static inq_status encode_value(const term_maker *m, uint32_t type, json_t *value, uint32_t *term)
{
    const inq_json_shape plain = inq_json_is_container(value)
                                     ? inq_json_shape_of(inq_json_kind_of(value))
                                     : (inq_json_shape){INQ_JSON_LITERAL, .literal = value};
    const inq_json_shape *shape = &plain;
    INQ_AUTO inq_indices arguments = {0};
    if (!m->is_plain && type == INQ_JSON_ANY)
        return inq_json_node(m->algebra, "", "any", NULL, 0, term);
    if (!m->is_plain) {
        const inq_indices *shapes = &m->model->types.at[type].shapes;
        shape =
            m->model->shapes.at[shapes->size == 1 ? shapes->at[0]
                                                  : inq_json_find_shape(m->model, shapes, value)];
    }
    for (size_t i = 0; i < shape->members.size; i++) {
        const inq_json_member member = shape->members.at[i];
        INQ_TRY(encode_member(m, member,
                              json_is_array(value) ? json_array_get(value, i)
                                                   : json_object_get(value, member.key),
                              term));
        INQ_TRY(INQ_PUSH(arguments, *term));
    }
    if (shape->kind >= INQ_JSON_ARRAY) {
        INQ_TRY(encode_rest(m, shape, value, term));
        INQ_TRY(INQ_PUSH(arguments, *term));
    }
    return inq_json_shape_node(m->algebra, shape, &arguments, term);
}

static inq_status encode(const inq_grammar *grammar, const char *text, inq_algebra *algebra,
                         uint32_t *term)
{
    INQ_AUTO_CLEAR(inq_json_model_clear) inq_json_model model = {0};
    INQ_AUTO inq_text reason = {0};
    json_auto_t *value = NULL;
    uint32_t root = INQ_JSON_ANY;
    INQ_TRY(inq_json_parse(text, &value));
    if (grammar) {
        INQ_TRY(inq_json_model_init(&model));
        INQ_TRY(inq_json_from_grammar(grammar, &model, &root));
    }
    if (!grammar || inq_json_has_type(&model, root, value))
        return encode_value(&(term_maker){&model, algebra, !grammar}, root, value, term);
    inq_json_explain(&model, root, value, &reason);
    INQ_TRY(reason.status);
    return INQ_FAIL(INQ_BAD_INPUT, "%s", reason.at);
}

/* ---- From a term to a value ---- */

typedef struct {
    const inq_algebra *algebra;
    inq_random *random;
    int depth;
} value_maker;

static inq_status decode_value(value_maker m, uint32_t term, json_t **value);

static inq_status refuse_term(const value_maker *m, uint32_t term)
{
    return INQ_FAIL(INQ_BAD_INPUT, "JSON cannot hold \"%.80s\" in this place",
                    inq_term_operator(m->algebra, term).label);
}

/* Leaves out what the shape has no room for. */
static inq_status decode_member(const value_maker *m, const inq_json_shape *shape, const char *key,
                                uint32_t term, json_t *container)
{
    json_auto_t *value = NULL;
    INQ_TRY(decode_value(*m, term, &value));
    if ((double)inq_json_length(container) >= shape->range.most ||
        (shape->is_unique && inq_json_is_among(value, container)))
        return INQ_OK;
    return json_is_array(container) ? inq_json_push(container, json_incref(value))
                                    : inq_json_put(container, key, json_incref(value));
}

static inq_status decode_key(const value_maker *m, uint32_t term, json_t **key)
{
    const inq_json_shape object = inq_json_shape_of(INQ_JSON_OBJECT);
    if (g_str_equal(inq_term_operator(m->algebra, term).label, "any"))
        return inq_json_set(key, inq_json_draw_key(NULL, &object, m->random));
    INQ_TRY(decode_value(*m, term, key));
    return json_is_string(*key) ? INQ_OK : refuse_term(m, term);
}

/* A member, or a rest. */
static inq_status decode_part(const value_maker *m, const inq_json_shape *shape, uint32_t term,
                              json_t *container)
{
    const bool is_array = json_is_array(container);
    for (;;) {
        const inq_application node = inq_term_at(m->algebra, term);
        const char *label = inq_term_operator(m->algebra, term).label;
        json_auto_t *key = NULL;
        if (!node.size && (g_str_equal(label, "end") || g_str_has_prefix(label, INQ_JSON_ABSENT)))
            return INQ_OK;
        if (node.size == 1 && g_str_has_prefix(label, INQ_JSON_PRESENT))
            return decode_member(m, shape, label + strlen(INQ_JSON_PRESENT), node.arguments[0],
                                 container);
        if (!g_str_equal(label, is_array ? "item" : "other") || node.size != 3U - is_array)
            return refuse_term(m, term);
        if (!is_array)
            INQ_TRY(decode_key(m, node.arguments[0], &key));
        INQ_TRY(
            decode_member(m, shape, json_string_value(key), node.arguments[!is_array], container));
        term = node.arguments[node.size - 1];
    }
}

static inq_status decode_value(value_maker m, uint32_t term, json_t **value)
{
    INQ_AUTO_CLEAR(inq_json_shape_clear) inq_json_shape shape = {0};
    const inq_application node = inq_term_at(m.algebra, term);
    const char *label = inq_term_operator(m.algebra, term).label;
    if (++m.depth > MOST_DEPTH)
        return INQ_FAIL(INQ_BAD_INPUT, "JSON is not nested more than %d deep", MOST_DEPTH);
    if (g_str_equal(label, "any"))
        return inq_json_set(value, inq_json_draw_anything(m.random));
    INQ_TRY(inq_json_label_read(label, &shape));
    if (shape.kind < INQ_JSON_ARRAY) {
        for (uint32_t i = 0; i < node.size; i++)
            INQ_TRY(
                inq_json_run_read(inq_term_operator(m.algebra, node.arguments[i]).label, &shape));
        return inq_json_set(value, inq_json_draw_scalar(&shape, m.random));
    }
    INQ_TRY(inq_json_set(value, shape.kind == INQ_JSON_ARRAY ? json_array() : json_object()));
    for (uint32_t i = 0; i < node.size; i++)
        INQ_TRY(decode_part(&m, &shape, node.arguments[i], *value));
    return INQ_OK;
}

static inq_status decode(const inq_grammar *grammar, const inq_algebra *algebra, uint32_t term,
                         inq_random *random, inq_text *text)
{
    json_auto_t *value = NULL;
    (void)grammar;
    INQ_TRY(decode_value((value_maker){algebra, random}, term, &value));
    inq_json_write(value, text);
    return text->status;
}

/* ---- Near misses and differences ---- */

static inq_status change(inq_random *random, inq_text *text)
{
    json_auto_t *value = NULL;
    INQ_TRY(inq_json_parse(inq_text_string(text), &value));
    INQ_TRY(inq_json_set(&value, inq_json_mutate(value, value, random)));
    inq_text_reset(text);
    inq_json_write(value, text);
    return text->status;
}

static inq_status differ(const inq_grammar *const given[2], inq_text *text, bool *in_first)
{
    INQ_AUTO_CLEAR(inq_json_model_clear) inq_json_model model = {0};
    INQ_AUTO inq_text written = {0};
    uint32_t roots[2];
    INQ_TRY(inq_json_model_init(&model));
    for (int i = 0; i < 2; i++)
        INQ_TRY(inq_json_from_grammar(given[i], &model, &roots[i]));
    for (int i = 0; i < 2; i++) {
        json_auto_t *witness = NULL;
        INQ_TRY(inq_json_find_difference(&model, roots[i], roots[!i], &witness));
        if (!witness)
            continue;
        inq_text_reset(&written);
        inq_json_write(witness, &written);
        INQ_TRY(written.status);
        if (!text->size || written.size < text->size) {
            inq_text_reset(text);
            inq_text_add(text, written.at);
            *in_first = i == 0;
        }
    }
    return text->status;
}

const inq_text_codec inq_json_codec = {encode, decode, .differ = differ, .change = change};
