/* All is read off the minimal automaton, so that it does not matter how a grammar was written. */
#include "grammar/xml/schema.h"

#include "base/random.h"
#include "grammar/expression/automaton.h"
#include "grammar/format/xml.h"
#include "grammar/xml/terms.h"
#include "grammar/xml/tuning.h"

#include <stdlib.h>
#include <string.h>

void inq_xml_schema_clear(inq_xml_schema *s)
{
    for (size_t i = 0; i < s->elements.size; i++)
        INQ_FREE(s->elements.at[i].fields.at, s->elements.at[i].forms.at, s->elements.at[i].types.at);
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
        const bool fits =
            shape.arity ? inq_xml_appends(&shape) || (!s->is_plain && shape.arguments == 2 &&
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
            while (at < element->fields.size && inq_xml_label_compare(element->fields.at[at], label) < 0)
                at++;
            if (appends(s, use->rule) ||
                (at < element->fields.size && !inq_xml_label_compare(element->fields.at[at], label)))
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
        if (!use->position && (appends(s, use->rule) ||
                               inq_xml_label_compare(label_of(s, use->rule), passed) > 0))
            hash += inq_mix(inq_mix((uint64_t)(side.op + 1) << 32 | side.arguments[1]) +
                            head_of(s, use->rule));
    }
    return hash;
}

static inq_status add_form(form_search *f, uint32_t state)
{
    inq_xml_schema *s = f->schema;
    if (f->element->forms.size == inq_xml_tuning.most_boxes)
        return INQ_FAIL(INQ_TOO_LARGE, "an element's attributes combine in more than %u ways, the limit",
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
        const uint32_t to = inq_rules_step(&s->minimal->rules, op, (uint32_t[]){state, f->states[symbol]});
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
    const uint32_t constants = (uint32_t)s->minimal->rules.states.size; /* where `uses` files them */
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

/* ---- Content ---- */

/* A subset construction, since several types may be read as one element. */
typedef struct {
    inq_xml_schema *schema;
    bool by_name;
    inq_table subsets;
    inq_indices from, to;
    inq_word_automaton automaton;
} content_search;

static void search_clear(content_search *c)
{
    inq_table_clear(&c->subsets);
    INQ_FREE(c->from.at, c->to.at);
    inq_word_automaton_clear(&c->automaton);
}

static inq_status add_member(content_search *c, uint32_t state)
{
    const bool is_new = state != INQ_NONE && !inq_is_listed(c->to.at, (uint32_t)c->to.size, state);
    return is_new ? INQ_APPEND(c->to, &state, 1) : INQ_OK;
}

static inq_status take_subset(content_search *c, uint32_t *subset)
{
    const size_t size = c->to.size;
    c->to.size = 0;
    if (!size)
        return INQ_OK;
    inq_indices_sort(c->to.at, size);
    INQ_TRY(inq_table_add(&c->subsets, c->to.at, size * sizeof *c->to.at, subset));
    if (*subset == inq_xml_tuning.most_subsets)
        return INQ_FAIL(INQ_TOO_LARGE, "an element's content needs more than %u states, the limit",
                        inq_xml_tuning.most_subsets);
    return INQ_OK;
}

static inq_status add_moves(content_search *c, uint32_t subset)
{
    const inq_xml_schema *s = c->schema;
    for (uint32_t symbol = 0; symbol < c->automaton.symbols; symbol++) {
        const inq_indices types = c->by_name ? s->elements.at[symbol].types : (inq_indices){&symbol, 1};
        for (size_t i = 0; i < types.size * c->from.size; i++) {
            const uint32_t pair[] = {c->from.at[i / types.size], s->types.at[types.at[i % types.size]].state};
            INQ_TRY(add_member(c, inq_rules_step(&s->minimal->rules, s->append, pair)));
        }
        INQ_TRY(take_subset(c, &inq_word_moves(&c->automaton, subset)[symbol]));
    }
    return INQ_OK;
}

inq_status inq_xml_content(inq_xml_schema *s, const inq_xml_form *forms, size_t size,
                           const inq_indices *types, bool by_name, uint32_t *expression)
{
    INQ_AUTO_CLEAR(search_clear) content_search c = {s, by_name};
    uint32_t start;
    c.automaton.symbols = (uint32_t)(by_name ? s->elements.size : s->types.size);
    for (size_t i = 0; i < size; i++)
        INQ_TRY(add_member(&c, forms[i].state));
    INQ_TRY(take_subset(&c, &start));
    for (uint32_t subset = 0; subset < inq_table_size(&c.subsets); subset++) {
        const uint32_t *states = inq_xml_set_at(&c.subsets, subset, &size);
        bool accepts = false;
        c.from.size = 0;
        INQ_TRY(INQ_APPEND(c.from, states, size));
        for (size_t i = 0; i < size * types->size; i++)
            accepts |= s->places[states[i % size]] == s->places[s->types.at[types->at[i / size]].state];
        INQ_TRY(inq_word_automaton_add(&c.automaton, accepts));
        INQ_TRY(add_moves(&c, subset));
    }
    return inq_expression_of(&s->expressions, &c.automaton, expression);
}

/* ---- Values ---- */

static bool has(inq_value_set set, uint32_t symbol)
{
    return set.symbols[inq_sorted_place(set.symbols, set.size, symbol)] == symbol;
}

inq_status inq_xml_unite_sets(inq_xml_schema *schema, uint32_t one, uint32_t other, uint32_t *both)
{
    const inq_value_set sets[] = {inq_xml_values(schema, one), inq_xml_values(schema, other)};
    INQ_AUTO inq_indices symbols = {0};
    INQ_TRY(INQ_APPEND(symbols, sets[0].symbols, sets[0].size));
    for (size_t i = 0; i < sets[1].size; i++)
        if (!has(sets[0], sets[1].symbols[i]))
            INQ_TRY(INQ_PUSH(symbols, sets[1].symbols[i]));
    inq_indices_sort(symbols.at, symbols.size);
    return inq_table_add(&schema->sets, symbols.at, symbols.size * sizeof *symbols.at, both);
}

inq_status inq_xml_merge_forms(inq_xml_schema *schema, size_t fields, inq_xml_form *form,
                               inq_xml_form other, bool *merged)
{
    inq_indices *sets = &schema->form_sets;
    size_t differences = 0;
    for (size_t i = 0; i < fields; i++)
        differences += sets->at[form->first + i] != sets->at[other.first + i];
    *merged = differences <= 1;
    if (!*merged)
        return INQ_OK;
    for (uint32_t i = 0, both; i < fields; i++) {
        INQ_TRY(inq_xml_unite_sets(schema, sets->at[form->first + i], sets->at[other.first + i], &both));
        INQ_TRY(INQ_PUSH(*sets, both));
    }
    form->first = (uint32_t)(sets->size - fields);
    return INQ_OK;
}

int inq_xml_deviation(const inq_xml_schema *schema, inq_value_set set, uint32_t symbol)
{
    const uint32_t wider = inq_value_wider(schema->symbols, inq_names_at(schema->symbols, symbol));
    return wider == INQ_NONE ? 0 : has(set, symbol) - has(set, wider);
}

inq_value_set inq_xml_values(const inq_xml_schema *schema, uint32_t number)
{
    inq_value_set set = {0};
    set.symbols = inq_xml_set_at(&schema->sets, number, &set.size);
    set.is_optional = has(set, INQ_VALUE_ABSENT);
    for (uint32_t symbol = 1; symbol < inq_names_size(schema->symbols); symbol++) {
        const int deviation = inq_xml_deviation(schema, set, symbol);
        set.classes |= symbol < INQ_VALUE_CLASSES && has(set, symbol) ? 1U << symbol : 0;
        set.has_extras |= deviation > 0;
        set.has_exceptions |= deviation < 0;
    }
    return set;
}

char *inq_xml_loosening(const char *element, const char *field, const char *what)
{
    const inq_xml_span name = inq_xml_label_of(element).written;
    const inq_xml_label label = inq_xml_label_of(field ? field : INQ_XML_TEXT);
    if (!label.is_text)
        return g_strdup_printf("the attribute %.*s of <%.*s> %s\n", label.written.size,
                               label.written.at, name.size, name.at, what);
    return g_strdup_printf("%s<%.*s> %s\n", field ? "the text of " : "", name.size, name.at, what);
}

/* An ID is an attribute that takes just names, is unique in the whole document, and is the only
 * one of its element. */
static bool can_be_id(const inq_xml_schema *s, const char *space)
{
    for (size_t e = 0; e < s->elements.size; e++) {
        const inq_xml_declaration *element = &s->elements.at[e];
        for (size_t i = 0, ids = 0; i < element->fields.size; i++) {
            const inq_xml_label label = inq_xml_label_of(element->fields.at[i]);
            if (strcmp(label.space, space) != 0)
                continue;
            ids += inq_field_identifies(label.role);
            if (label.is_text || label.role == INQ_FIELD_LOCAL_IDENTIFIER || ids > 1)
                return false;
            for (size_t k = 0; inq_field_identifies(label.role) && k < element->forms.size; k++) {
                const inq_value_set set = inq_xml_values(s, s->form_sets.at[element->forms.at[k].first + i]);
                if (set.size > set.is_optional && (set.classes != INQ_CLASS(NAME) || set.has_extras))
                    return false;
            }
        }
    }
    return true;
}

const char *inq_xml_id_space(const inq_xml_schema *schema)
{
    for (size_t e = 0; e < schema->elements.size; e++) {
        for (size_t i = 0; i < schema->elements.at[e].fields.size; i++) {
            const inq_xml_label label = inq_xml_label_of(schema->elements.at[e].fields.at[i]);
            if (label.role == INQ_FIELD_IDENTIFIER && can_be_id(schema, label.space))
                return label.space;
        }
    }
    return "";
}
