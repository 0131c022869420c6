/* All is read off the minimal automaton, so that it does not matter how a grammar was written. */
#include "grammar/xml/schema.h"

#include "base/random.h"
#include "grammar/format/xml.h"
#include "grammar/xml/terms.h"
#include "grammar/xml/tuning.h"

#include <stdlib.h>
#include <string.h>

void inq_xml_schema_clear(inq_xml_schema *s)
{
    for (size_t i = 0; i < s->elements.size; i++)
        INQ_FREE(s->elements.at[i].fields.at, s->elements.at[i].forms.at,
                 s->elements.at[i].types.at);
    INQ_FREE(s->places, s->form_sets.at, s->elements.at, s->types.at);
    inq_grammar_free(s->minimal);
    inq_uses_clear(&s->uses);
    inq_names_free(s->symbols);
    inq_table_clear(&s->sets);
    inq_expressions_clear(&s->expressions);
}

static uint32_t head_of(const inq_xml_schema *s, uint32_t rule)
{
    return s->minimal->rules.list.at[rule].head;
}

static const char *label_of(const inq_xml_schema *s, uint32_t rule)
{
    return inq_rules_operator(&s->minimal->rules, rule).label;
}

static bool appends(const inq_xml_schema *s, uint32_t rule)
{
    return inq_rules_side(&s->minimal->rules, rule).op == s->append;
}

static inq_status check_symbols(const inq_xml_schema *s, const char *format)
{
    const inq_rules *rules = &s->minimal->rules;
    if (!rules->list.size)
        return INQ_FAIL(INQ_BAD_INPUT, "the grammar accepts nothing, which %s cannot say", format);
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_operator_shape shape = inq_rules_operator(rules, rule);
        const inq_xml_span written = inq_xml_label_of(shape.label).written;
        g_autofree char *name = g_strndup(written.at, (size_t)written.size);
        const bool is_name = inq_xml_is_name(s->is_plain ? shape.label : name);
        const bool fits = shape.arity
                              ? inq_xml_appends(&shape) || (!s->is_plain && shape.arguments == 2 &&
                                                            inq_is_field_label(shape.label))
                              : is_name || (!s->is_plain && inq_is_value_symbol(shape.label));
        if (shape.kind != INQ_EDGE || shape.leaves || !fits)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "%s is for grammars of XML, and the symbol '%.80s' is no part of that",
                            format, shape.kind == INQ_EDGE ? shape.label : "&");
    }
    return INQ_OK;
}

static inq_status find_places(inq_xml_schema *s)
{
    const inq_rules *rules = &s->minimal->rules;
    INQ_TRY(INQ_NEW(s->places, rules->states.size));
    for (uint32_t state = 0; state < rules->states.size; state++)
        s->places[state] = inq_xml_place_hash(rules, &s->uses, state);
    return INQ_OK;
}

/* The states that an element passes through, by its fields or else by its children. */
static inq_status reach(const inq_xml_schema *s, bool by_fields, inq_table *states)
{
    for (uint32_t i = 0, number; i < inq_table_size(states); i++) {
        const uint32_t state = inq_number_at(states, i);
        for (INQ_USES_OF(use, &s->uses, state)) {
            const uint32_t head = head_of(s, use->rule);
            if (!use->position && appends(s, use->rule) != by_fields)
                INQ_TRY(inq_table_add(states, &head, sizeof head, &number));
        }
    }
    return INQ_OK;
}

/* ---- Forms ---- */

typedef struct {
    inq_xml_schema *schema;
    inq_xml_declaration *element;
    uint32_t *states; /* by symbol */
    inq_indices sets; /* of the fields so far */
} form_search;

static inq_status list_fields(const inq_xml_schema *s, inq_xml_declaration *element)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table states = {0};
    uint32_t number;
    INQ_TRY(inq_table_add(&states, &element->state, sizeof number, &number));
    INQ_TRY(reach(s, true, &states));
    for (uint32_t i = 0; i < inq_table_size(&states); i++) {
        for (INQ_USES_OF(use, &s->uses, inq_number_at(&states, i))) {
            const char *label = label_of(s, use->rule);
            size_t at = 0;
            while (at < element->fields.size &&
                   inq_xml_label_compare(element->fields.at[at], label) < 0)
                at++;
            if (appends(s, use->rule) || (at < element->fields.size &&
                                          !inq_xml_label_compare(element->fields.at[at], label)))
                continue;
            INQ_TRY(INQ_PUSH(element->fields, label));
            memmove(element->fields.at + at + 1, element->fields.at + at,
                    (element->fields.size - 1 - at) * sizeof label);
            element->fields.at[at] = label;
        }
    }
    return INQ_OK;
}

/* A hash of all that a state allows after the field `passed`. It is 0 if that is nothing. */
static uint64_t future_of(const inq_xml_schema *s, uint32_t state, const char *passed)
{
    uint64_t hash = s->places[state];
    for (INQ_USES_OF(use, &s->uses, state)) {
        const inq_application side = inq_rules_side(&s->minimal->rules, use->rule);
        if (!use->position &&
            (appends(s, use->rule) || inq_xml_label_compare(label_of(s, use->rule), passed) > 0))
            hash += inq_mix(inq_mix((uint64_t)(side.op + 1) << 32 | side.arguments[1]) +
                            head_of(s, use->rule));
    }
    return hash;
}

static inq_status add_form(form_search *f, uint32_t state)
{
    inq_xml_schema *s = f->schema;
    if (f->element->forms.size == inq_xml_tuning.most_boxes)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "an element's attributes combine in more than %u ways, the limit",
                        inq_xml_tuning.most_boxes);
    INQ_TRY(INQ_PUSH(f->element->forms, (inq_xml_form){state, (uint32_t)s->form_sets.size}));
    return f->sets.size ? INQ_APPEND(s->form_sets, f->sets.at, f->sets.size) : INQ_OK;
}

/* Divides the values of the next field, and its absence, by what may follow them. */
static inq_status find_forms(form_search *f, uint32_t state)
{
    inq_xml_schema *s = f->schema;
    if (f->sets.size == f->element->fields.size)
        return add_form(f, state);
    const char *label = f->element->fields.at[f->sets.size];
    const uint32_t size = inq_names_size(s->symbols);
    INQ_AUTO uint32_t *targets = NULL, *members = NULL;
    INQ_TRY(INQ_NEW(targets, size));
    INQ_TRY(INQ_NEW(members, size));
    uint32_t op = 0;
    while (strcmp(inq_operator_at(&s->minimal->algebra, op).label, label) != 0 ||
           inq_operator_at(&s->minimal->algebra, op).arity != 2)
        op++;
    const uint64_t own = future_of(s, state, label);
    targets[INQ_VALUE_ABSENT] = own ? state : INQ_NONE;
    for (uint32_t symbol = 1; symbol < size; symbol++) {
        const uint32_t to =
            inq_rules_step(&s->minimal->rules, op, (uint32_t[]){state, f->states[symbol]});
        targets[symbol] = to != INQ_NONE && future_of(s, to, label) == own ? targets[0] : to;
    }
    for (uint32_t first = 0; first < size; first++) {
        const uint32_t to = targets[first];
        uint32_t count = 0, set;
        if (to == INQ_NONE)
            continue;
        for (uint32_t symbol = first; symbol < size; symbol++)
            if (targets[symbol] == to)
                members[count++] = symbol, targets[symbol] = INQ_NONE;
        INQ_TRY(inq_table_add(&s->sets, members, count * sizeof *members, &set));
        INQ_TRY(INQ_PUSH(f->sets, set));
        INQ_TRY(find_forms(f, to));
        f->sets.size--;
    }
    return INQ_OK;
}

static inq_status find_types(inq_xml_schema *s, uint32_t number)
{
    inq_xml_declaration *element = &s->elements.at[number];
    INQ_AUTO_CLEAR(inq_table_clear) inq_table states = {0}, places = {0};
    uint32_t found;
    for (size_t i = 0; i < element->forms.size; i++)
        INQ_TRY(inq_table_add(&states, &element->forms.at[i].state, sizeof found, &found));
    INQ_TRY(reach(s, false, &states));
    for (uint32_t i = 0; i < inq_table_size(&states); i++) {
        const uint32_t state = inq_number_at(&states, i);
        if (!s->places[state])
            continue;
        INQ_TRY(inq_table_add(&places, &s->places[state], sizeof *s->places, &found));
        if (found < element->types.size)
            continue;
        INQ_TRY(INQ_PUSH(element->types, (uint32_t)s->types.size));
        INQ_TRY(INQ_PUSH(s->types, (inq_xml_type){number, state}));
    }
    return INQ_OK;
}

static int compare_elements(const void *one, const void *other)
{
    return strcmp(((const inq_xml_declaration *)one)->label,
                  ((const inq_xml_declaration *)other)->label);
}

static inq_status read_elements(form_search *f)
{
    inq_xml_schema *s = f->schema;
    const uint32_t constants =
        (uint32_t)s->minimal->rules.states.size; /* where `uses` files them */
    INQ_TRY(INQ_NEW(f->states, inq_names_size(s->symbols)));
    for (uint32_t symbol = 0; symbol < inq_names_size(s->symbols); symbol++)
        f->states[symbol] = INQ_NONE;
    for (INQ_USES_OF(use, &s->uses, constants)) {
        const char *label = label_of(s, use->rule);
        if (inq_is_value_symbol(label))
            f->states[inq_names_find(s->symbols, label)] = head_of(s, use->rule);
        else
            INQ_TRY(INQ_PUSH(s->elements, (inq_xml_declaration){label, head_of(s, use->rule)}));
    }
    if (s->elements.size)
        qsort(s->elements.at, s->elements.size, sizeof *s->elements.at, compare_elements);
    for (uint32_t i = 0; i < s->elements.size; i++) {
        f->element = &s->elements.at[i];
        INQ_TRY(list_fields(s, f->element));
        INQ_TRY(find_forms(f, f->element->state));
        if (!f->element->forms.size)
            return INQ_FAIL(INQ_BAD_INPUT,
                            "no document has the element '%.80s' as the grammar does; check the "
                            "order and the values of its attributes",
                            f->element->label);
        INQ_TRY(find_types(s, i));
    }
    return INQ_OK;
}

inq_status inq_xml_schema_read(const inq_grammar *grammar, const char *format, inq_xml_schema *s)
{
    if (grammar->syntax != INQ_SYNTAX_XML && grammar->syntax != INQ_SYNTAX_GRAPHS)
        return INQ_FAIL(INQ_BAD_INPUT, "%s is for grammars of XML, and this one is not", format);
    s->is_plain = grammar->syntax == INQ_SYNTAX_GRAPHS;
    INQ_TRY(inq_grammar_minimize(grammar, 0, &s->minimal));
    INQ_TRY(check_symbols(s, format));
    INQ_TRY(inq_operator_tree(&s->minimal->algebra, "@", 2, &s->append));
    INQ_TRY(inq_uses_index(&s->minimal->rules, &s->uses));
    INQ_TRY(find_places(s));
    INQ_TRY(inq_value_symbols_new(&s->symbols));
    INQ_TRY(inq_xml_add_symbols(&s->minimal->algebra, s->symbols));
    form_search search = {s};
    const inq_status status = read_elements(&search);
    INQ_FREE(search.states, search.sets.at);
    return status;
}
