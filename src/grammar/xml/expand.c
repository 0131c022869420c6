/* The rule of each kind is replaced by rules for its element and fields. A box is a chain of
 * states, one after each field, and a step may pass over fields that are optional. */
#include "grammar/xml/expand.h"

#include <stdlib.h>

typedef struct {
    const inq_xml_kinds *kinds;
    inq_algebra algebra;
    inq_rules rules;
    inq_names *names;   /* of the states */
    inq_table values;   /* the sets of symbols that have a state */
    inq_indices states; /* of those */
} grammar_expander;

static void expander_clear(grammar_expander *e)
{
    inq_rules_clear(&e->rules);
    inq_algebra_clear(&e->algebra);
    inq_names_free(e->names);
    inq_table_clear(&e->values);
    inq_free(e->states.at);
}

/* Takes over `name`. If another state has it, a number is added. */
static inq_status add_state(grammar_expander *e, char *name, bool accepting, uint32_t *state)
{
    g_autofree char *stem = name, *unique = g_strdup(name);
    for (uint32_t number = 2; inq_names_find(e->names, unique) != INQ_NONE; number++) {
        g_free(unique);
        unique = g_strdup_printf("%s.%u", stem, number);
    }
    INQ_TRY(inq_names_add(e->names, unique, state));
    return INQ_PUSH(e->rules.states, (inq_state){0, accepting});
}

static char *name_after(const char *element, const char *field)
{
    const inq_xml_span one = inq_xml_label_of(element).local, other = inq_xml_label_of(field).local;
    char *name = g_strdup_printf("%.*s%s%.*s", one.size, one.at, other.size ? "." : "",
                                 other.size - (*field == '#'), other.at + (*field == '#'));
    name[0] = g_ascii_toupper(name[0]);
    return name;
}

static inq_status add_rule(grammar_expander *e, uint32_t head, const char *label,
                           const uint32_t *arguments)
{
    uint32_t op;
    INQ_TRY(inq_operator_tree(&e->algebra, label, arguments ? 2 : 0, &op));
    return inq_rules_add(&e->rules, head, op, arguments);
}

static inq_status state_of_values(grammar_expander *e, const uint32_t *symbols, size_t size,
                                  uint32_t *state)
{
    const inq_names *labels = e->kinds->survey->symbols;
    uint32_t number;
    INQ_TRY(inq_table_add(&e->values, symbols, size * sizeof *symbols, &number));
    if (number < e->states.size) {
        *state = e->states.at[number];
        return INQ_OK;
    }
    const bool is_any = inq_is_listed(symbols, (uint32_t)size, INQ_VALUE_TEXT);
    INQ_TRY(add_state(e, g_strdup(is_any ? "Text" : "Value"), false, state));
    for (size_t i = 0; i < size; i++)
        INQ_TRY(add_rule(e, *state, inq_names_at(labels, symbols[i]), NULL));
    return INQ_PUSH(e->states, *state);
}

typedef struct {
    const char *label;
    bool is_optional;
    uint32_t values, after; /* states */
} chain_link;

/* The chain starts with the element. A link leads to `head` too if all later ones are optional. */
static inq_status add_chain(grammar_expander *e, chain_link *chain, size_t size, uint32_t head)
{
    size_t last_required = 0;
    for (size_t i = 0; i < size; i++) {
        last_required = chain[i].is_optional ? last_required : i;
        if (i + 1 < size)
            INQ_TRY(add_state(e, name_after(chain[0].label, i ? chain[i].label : "@start"), false,
                              &chain[i].after));
    }
    for (size_t i = 0; i < size; i++) {
        for (int ends = i + 1 == size; ends <= (i >= last_required); ends++) {
            const uint32_t to = ends ? head : chain[i].after;
            if (!i)
                INQ_TRY(add_rule(e, to, chain[0].label, NULL));
            for (size_t from = i; from--; from *= chain[from].is_optional)
                INQ_TRY(add_rule(e, to, chain[i].label,
                                 (uint32_t[]){chain[from].after, chain[i].values}));
        }
    }
    return INQ_OK;
}

static inq_status add_box(grammar_expander *e, inq_xml_box box, uint32_t head)
{
    const inq_xml_kinds *k = e->kinds;
    const inq_xml_name *name = &k->survey->names.at[k->kinds.at[box.kind].name];
    INQ_AUTO INQ_ARRAY(chain_link) chain = {0};
    INQ_TRY(INQ_PUSH(chain, (chain_link){name->label}));
    for (size_t i = 0, size; i < name->slots.size; i++) {
        const uint32_t *set = inq_xml_set_at(&k->sets, k->box_sets.at[box.first + i], &size);
        chain_link link = {k->survey->slots.at[name->slots.at[i]].label,
                           set[0] == INQ_VALUE_ABSENT};
        if (size == link.is_optional)
            continue;
        INQ_TRY(state_of_values(e, set + link.is_optional, size - link.is_optional, &link.values));
        INQ_TRY(INQ_PUSH(chain, link));
    }
    return add_chain(e, chain.at, chain.size, head);
}

static uint32_t kind_of(const inq_rules *trees, uint32_t rule)
{
    return (uint32_t)strtoul(inq_rules_operator(trees, rule).label, NULL, 10);
}

/* A state is named after the first element that reaches it. */
static inq_status copy_states(grammar_expander *e, const inq_rules *trees)
{
    const inq_xml_kinds *k = e->kinds;
    INQ_AUTO const char **elements = NULL;
    INQ_TRY(INQ_NEW(elements, trees->states.size));
    for (bool grows = true; grows;) {
        grows = false;
        for (uint32_t rule = 0; rule < trees->list.size; rule++) {
            const inq_application side = inq_rules_side(trees, rule);
            const char **element = &elements[trees->list.at[rule].head];
            if (*element)
                continue;
            *element = side.size
                           ? elements[side.arguments[0]]
                           : k->survey->names.at[k->kinds.at[kind_of(trees, rule)].name].label;
            grows |= *element != NULL;
        }
    }
    for (uint32_t state = 0, same; state < trees->states.size; state++)
        INQ_TRY(add_state(e, name_after(elements[state], ""), trees->states.at[state].accepting,
                          &same));
    return INQ_OK;
}

static inq_status copy_rules(grammar_expander *e, const inq_rules *trees)
{
    for (uint32_t rule = 0; rule < trees->list.size; rule++) {
        const inq_application side = inq_rules_side(trees, rule);
        const uint32_t head = trees->list.at[rule].head;
        const uint32_t kind = side.size ? INQ_NONE : kind_of(trees, rule);
        if (side.size)
            INQ_TRY(add_rule(e, head, "@", side.arguments));
        for (size_t i = 0; !side.size && i < e->kinds->boxes.size; i++)
            if (e->kinds->boxes.at[i].kind == kind)
                INQ_TRY(add_box(e, e->kinds->boxes.at[i], head));
    }
    return INQ_OK;
}

inq_status inq_xml_expand(const inq_xml_kinds *kinds, const inq_grammar *trees,
                          inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(expander_clear) grammar_expander e = {kinds, .rules.algebra = &e.algebra};
    INQ_TRY(inq_names_new(&e.names));
    if (trees && trees->rules.list.size) {
        INQ_TRY(copy_states(&e, &trees->rules));
        INQ_TRY(copy_rules(&e, &trees->rules));
    }
    INQ_TRY(inq_grammar_from_rules(&e.rules, e.names, grammar));
    (*grammar)->syntax = INQ_SYNTAX_XML;
    return INQ_OK;
}
