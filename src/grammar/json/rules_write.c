/* From a model to its grammar. */
#include "grammar/json/rules.h"

#include <string.h>

enum {
    LONGEST_NAME = 40,
    MOST_UNROLLED = 2000 /* of the members that a container must have */
};

/* ---- Names ---- */

static inq_status add_name(inq_names *names, const char *stem, const char *ending, uint32_t *number)
{
    g_autofree char *plain = g_strdup_printf("%.*s%s", LONGEST_NAME, stem, ending);
    g_strcanon(plain, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-.", '_');
    g_autofree char *name = g_strconcat(g_ascii_isalpha(*plain) ? "" : "at-", plain, NULL);
    g_autofree char *fresh = g_strdup(name);
    for (unsigned count = 2;
         inq_names_find(names, fresh) != INQ_NONE || g_str_equal(fresh, INQ_JSON_DOUBT); count++) {
        g_free(fresh);
        fresh = g_strdup_printf("%s-%u", name, count);
    }
    return inq_names_add(names, fresh, number);
}

static inq_status reach(inq_json_census *census, uint32_t type, const char *stem,
                        const char *ending)
{
    if (type <= INQ_JSON_ANY && census->reached.size)
        return INQ_OK;
    if (census->users[type]++ > 0)
        return INQ_OK;
    INQ_TRY(add_name(census->names, stem, ending, &census->numbers[type]));
    return INQ_PUSH(census->reached, type);
}

inq_status inq_json_take_census(const inq_json_model *model, uint32_t root, inq_json_census *census)
{
    *census = (inq_json_census){0};
    INQ_TRY(inq_names_new(&census->names));
    INQ_TRY(INQ_NEW(census->numbers, model->types.size));
    INQ_TRY(INQ_NEW(census->users, model->types.size));
    memset(census->numbers, 0xff, model->types.size * sizeof *census->numbers);
    INQ_TRY(reach(census, root, "document", ""));
    for (uint32_t next = 0; next < census->reached.size; next++) {
        const uint32_t type = census->reached.at[next];
        g_autofree char *name = g_strdup(inq_names_at(census->names, next));
        for (size_t i = 0; i < model->types.at[type].shapes.size; i++) {
            const inq_json_shape *shape = inq_json_shape_in(model, type, i);
            for (size_t k = 0; k < shape->members.size; k++)
                INQ_TRY(reach(census, shape->members.at[k].type, shape->members.at[k].key, ""));
            INQ_TRY(reach(census, shape->keys, name, "-key"));
            INQ_TRY(reach(census, shape->rest, name,
                          shape->kind == INQ_JSON_ARRAY ? "-item" : "-value"));
        }
    }
    return INQ_OK;
}

void inq_json_census_clear(inq_json_census *census)
{
    inq_names_free(census->names);
    INQ_FREE(census->reached.at, census->numbers, census->users);
}

/* ---- Terms ---- */

inq_status inq_json_node(inq_algebra *algebra, const char *prefix, const char *name,
                         const uint32_t *arguments, size_t size, uint32_t *term)
{
    g_autofree char *label = g_strconcat(prefix, name, NULL);
    uint32_t op;
    if (size > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "an object cannot name more than %d keys",
                        INQ_MOST_TARGETS - 1);
    INQ_TRY(inq_operator_tree(algebra, label, (uint32_t)size, &op));
    return inq_term_make(algebra, op, arguments, term);
}

inq_status inq_json_shape_node(inq_algebra *algebra, const inq_json_shape *shape,
                               inq_indices *arguments, uint32_t *term)
{
    INQ_AUTO inq_text label = {0};
    for (size_t i = 0; i < shape->runs.size; i++) {
        inq_json_run_write(&shape->runs.at[i], &label);
        INQ_TRY(label.status);
        INQ_TRY(inq_json_node(algebra, "", label.at, NULL, 0, term));
        INQ_TRY(INQ_PUSH(*arguments, *term));
        inq_text_reset(&label);
    }
    inq_json_label_write(shape, &label);
    INQ_TRY(label.status);
    return inq_json_node(algebra, "", label.at, arguments->at, arguments->size, term);
}

/* ---- Rules ---- */

typedef struct {
    const inq_json_model *model;
    inq_json_census census; /* its names go on with those of members and rests */
    inq_grammar *grammar;
} rule_writer;

static inq_status add_rule(rule_writer *w, const char *head, uint32_t body)
{
    uint32_t state;
    INQ_TRY(inq_grammar_declare(w->grammar, head, 0, &state));
    return INQ_PUSH(w->grammar->productions, (inq_production){state, body});
}

static inq_status nonterminal(rule_writer *w, const char *name, uint32_t *term)
{
    uint32_t state;
    INQ_TRY(inq_grammar_declare(w->grammar, name, 0, &state));
    return inq_term_variable(&w->grammar->algebra, name, 0, term);
}

/* Such a type is written where it is used. */
static bool is_one_scalar(const rule_writer *w, uint32_t type)
{
    return w->model->types.at[type].shapes.size == 1 &&
           inq_json_shape_in(w->model, type, 0)->kind < INQ_JSON_ARRAY;
}

static inq_status type_term(rule_writer *w, uint32_t type, uint32_t *term)
{
    inq_algebra *algebra = &w->grammar->algebra;
    INQ_AUTO inq_indices runs = {0};
    if (type == INQ_JSON_ANY)
        return inq_json_node(algebra, "", "any", NULL, 0, term);
    if (is_one_scalar(w, type))
        return inq_json_shape_node(algebra, inq_json_shape_in(w->model, type, 0), &runs, term);
    return nonterminal(w, inq_names_at(w->census.names, w->census.numbers[type]), term);
}

static inq_status member_term(rule_writer *w, inq_json_member member, uint32_t *term)
{
    inq_algebra *algebra = &w->grammar->algebra;
    uint32_t value, present, absent, name;
    if (member.type == INQ_JSON_NEVER)
        return inq_json_node(algebra, INQ_JSON_ABSENT, member.key, NULL, 0, term);
    INQ_TRY(type_term(w, member.type, &value));
    INQ_TRY(inq_json_node(algebra, INQ_JSON_PRESENT, member.key, &value, 1, &present));
    *term = present;
    if (member.is_required)
        return INQ_OK;
    INQ_TRY(inq_json_node(algebra, INQ_JSON_ABSENT, member.key, NULL, 0, &absent));
    INQ_TRY(add_name(w->census.names, member.key, "-or-not", &name));
    INQ_TRY(add_rule(w, inq_names_at(w->census.names, name), absent));
    INQ_TRY(add_rule(w, inq_names_at(w->census.names, name), present));
    return nonterminal(w, inq_names_at(w->census.names, name), term);
}

static inq_status rest_term(rule_writer *w, const inq_json_shape *shape, const char *head,
                            uint32_t *term)
{
    inq_algebra *algebra = &w->grammar->algebra;
    const bool is_array = shape->kind == INQ_JSON_ARRAY;
    const char *label = is_array ? "item" : "other";
    uint32_t parts[3], name, body; /* a key, a value and the rest */
    INQ_TRY(inq_json_node(algebra, "", "end", NULL, 0, term));
    if (shape->rest == INQ_JSON_NEVER)
        return INQ_OK;
    INQ_TRY(add_name(w->census.names, head, is_array ? "-items" : "-others", &name));
    head = inq_names_at(w->census.names, name);
    INQ_TRY(add_rule(w, head, *term));
    if (!is_array)
        INQ_TRY(type_term(w, shape->keys, &parts[0]));
    INQ_TRY(type_term(w, shape->rest, &parts[1]));
    INQ_TRY(nonterminal(w, head, &parts[2]));
    INQ_TRY(inq_json_node(algebra, "", label, parts + is_array, 3U - is_array, &body));
    INQ_TRY(add_rule(w, head, body));

    /* The label has the bounds. The least is spelled out too, so that small terms have texts. */
    const double needed =
        is_array || !shape->members.size ? shape->range.least - (double)shape->members.size : 0;
    for (int i = 0; i < needed && i < MOST_UNROLLED; i++)
        INQ_TRY(inq_json_node(algebra, "", label, parts + is_array, 3U - is_array, &parts[2]));
    *term = parts[2];
    return INQ_OK;
}

static inq_status write_shape(rule_writer *w, const inq_json_shape *shape, const char *head)
{
    INQ_AUTO inq_indices arguments = {0};
    const size_t place = w->grammar->productions.size; /* before the rules of its parts */
    uint32_t term;
    INQ_TRY(add_rule(w, head, INQ_NONE));
    for (size_t i = 0; i < shape->members.size; i++) {
        INQ_TRY(member_term(w, shape->members.at[i], &term));
        INQ_TRY(INQ_PUSH(arguments, term));
    }
    if (shape->kind >= INQ_JSON_ARRAY) {
        INQ_TRY(rest_term(w, shape, head, &term));
        INQ_TRY(INQ_PUSH(arguments, term));
    }
    return inq_json_shape_node(&w->grammar->algebra, shape, &arguments,
                               &w->grammar->productions.at[place].body);
}

static inq_status write_type(rule_writer *w, uint32_t type)
{
    g_autofree char *head = g_strdup(inq_names_at(w->census.names, w->census.numbers[type]));
    uint32_t term;
    if (type == INQ_JSON_ANY) {
        INQ_TRY(type_term(w, type, &term));
        return add_rule(w, head, term);
    }
    for (size_t i = 0; i < w->model->types.at[type].shapes.size; i++)
        INQ_TRY(write_shape(w, inq_json_shape_in(w->model, type, i), head));
    return INQ_OK;
}

static void writer_clear(rule_writer *w)
{
    inq_json_census_clear(&w->census);
    inq_grammar_free(w->grammar);
}

inq_status inq_json_to_grammar(const inq_json_model *model, uint32_t root, inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(writer_clear) rule_writer w = {model};
    uint32_t start, term;
    INQ_TRY(inq_json_take_census(model, root, &w.census));
    INQ_TRY(inq_grammar_new(&w.grammar));
    INQ_TRY(inq_grammar_declare(w.grammar, inq_names_at(w.census.names, 0), 0, &start));
    w.grammar->rules.states.at[start].accepting = true;
    w.grammar->syntax = INQ_SYNTAX_JSON;
    for (size_t i = 0; i < w.census.reached.size; i++)
        if (i == 0 || !is_one_scalar(&w, w.census.reached.at[i]))
            INQ_TRY(write_type(&w, w.census.reached.at[i]));
    for (size_t i = 0; i < json_array_size(model->doubts); i++) {
        const char *doubt = json_string_value(json_array_get(model->doubts, i));
        INQ_TRY(inq_json_node(&w.grammar->algebra, "", doubt, NULL, 0, &term));
        INQ_TRY(add_rule(&w, INQ_JSON_DOUBT, term));
    }
    INQ_TRY(inq_grammar_finish(w.grammar));
    *grammar = g_steal_pointer(&w.grammar);
    return INQ_OK;
}
