/* Documents in the symbols of a grammar. A document need not use the grammar's prefixes, and says
 * nothing of roles, so its labels are looked up by their expanded names. */
#include "grammar/format/formats.h"
#include "grammar/xml/order.h"
#include "grammar/xml/terms.h"
#include "grammar/xml/xml.h"

#include <stdlib.h>
#include <string.h>

/* The labels and value symbols of some grammars. */
typedef struct {
    inq_string_pool pool;
    inq_names *symbols;
    inq_table names;                /* of each element, and of each field after its element's */
    INQ_ARRAY(const char *) labels; /* by name: the first that has it */
} xml_vocabulary;

static void vocabulary_clear(xml_vocabulary *v)
{
    inq_string_pool_clear(&v->pool);
    inq_names_free(v->symbols);
    inq_table_clear(&v->names);
    inq_free(v->labels.at);
}

/* Gives the first label with this one's name. `element` is null for the label of an element. */
static inq_status look_up(xml_vocabulary *v, const char *element, const char **label)
{
    g_autofree char *own = inq_xml_expanded_name(*label);
    g_autofree char *outer = element ? inq_xml_expanded_name(element) : NULL;
    g_autofree char *name = g_strconcat(own, " ", outer, NULL);
    uint32_t number;
    INQ_TRY(inq_table_add(&v->names, name, strlen(name), &number));
    if (number == v->labels.size) {
        INQ_TRY(inq_string_pool_add(&v->pool, *label, label));
        INQ_TRY(INQ_PUSH(v->labels, *label));
    }
    *label = v->labels.at[number];
    return INQ_OK;
}

static bool is_element(const inq_operator_shape *shape)
{
    return shape->kind == INQ_EDGE && !shape->arity && !inq_is_value_symbol(shape->label);
}

static bool is_field(const inq_operator_shape *shape)
{
    return shape->arguments == 2 && !shape->leaves && inq_is_field_label(shape->label);
}

/* Follows an element through its fields. `labels` is by rule, and gets the first such label. */
static inq_status add_element(xml_vocabulary *v, const inq_rules *rules, const inq_uses *uses,
                              uint32_t constant, const char **labels)
{
    const char *element = inq_rules_operator(rules, constant).label;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table states = {0};
    uint32_t number;
    INQ_TRY(look_up(v, NULL, &element));
    labels[constant] = element;
    INQ_TRY(inq_table_add(&states, &rules->list.at[constant].head, sizeof number, &number));
    for (uint32_t i = 0; i < inq_table_size(&states); i++) {
        const uint32_t state = inq_number_at(&states, i);
        for (INQ_USES_OF(use, uses, state)) {
            const inq_operator_shape shape = inq_rules_operator(rules, use->rule);
            if (use->position || !is_field(&shape))
                continue;
            labels[use->rule] = shape.label;
            INQ_TRY(look_up(v, element, &labels[use->rule]));
            INQ_TRY(
                inq_table_add(&states, &rules->list.at[use->rule].head, sizeof number, &number));
        }
    }
    return INQ_OK;
}

/* `labels` gets, for each rule of an element or field, its label in the vocabulary. */
static inq_status add_grammar(xml_vocabulary *v, const inq_grammar *grammar, const char ***labels)
{
    if (!v->symbols)
        INQ_TRY(inq_value_symbols_new(&v->symbols));
    if (!grammar)
        return INQ_OK;
    const inq_rules *rules = &grammar->rules;
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses uses = {0};
    INQ_TRY(INQ_NEW(*labels, rules->list.size));
    INQ_TRY(inq_xml_add_symbols(&grammar->algebra, v->symbols));
    INQ_TRY(inq_uses_index(rules, &uses));
    for (INQ_USES_OF(use, &uses, (uint32_t)rules->states.size)) {
        const inq_operator_shape shape = inq_rules_operator(rules, use->rule);
        if (is_element(&shape))
            INQ_TRY(add_element(v, rules, &uses, use->rule, *labels));
    }
    return INQ_OK;
}

static int compare_fields(const void *one, const void *other)
{
    return inq_xml_label_compare(((const inq_xml_field *)one)->label,
                                 ((const inq_xml_field *)other)->label);
}

static inq_status encode(const inq_grammar *grammar, const char *text, inq_algebra *algebra,
                         uint32_t *term)
{
    INQ_AUTO_CLEAR(vocabulary_clear) xml_vocabulary v = {0};
    INQ_AUTO_CLEAR(inq_xml_document_clear) inq_xml_document document = {0};
    INQ_AUTO const char **labels = NULL;
    INQ_TRY(add_grammar(&v, grammar, &labels));
    INQ_TRY(inq_xml_document_parse(text, &v.pool, &document));
    for (size_t i = 0; i < document.elements.size; i++) {
        inq_xml_element *element = &document.elements.at[i];
        INQ_TRY(look_up(&v, NULL, &element->label));
        for (INQ_FIELDS_OF(field, &document, i))
            if (field->value)
                INQ_TRY(look_up(&v, element->label, &field->label));
        qsort(document.fields.at + element->first, element->size, sizeof(inq_xml_field),
              compare_fields);
    }
    INQ_TRY(inq_xml_check_links(&document));
    INQ_TRY(inq_xml_reorder(&document, NULL));
    return inq_xml_document_term(&document, v.symbols, algebra, term);
}

static inq_status decode(const inq_grammar *grammar, const inq_algebra *algebra, uint32_t term,
                         inq_random *random, inq_text *text)
{
    INQ_AUTO_CLEAR(vocabulary_clear) xml_vocabulary v = {0};
    INQ_AUTO_CLEAR(inq_xml_document_clear) inq_xml_document document = {0};
    INQ_AUTO uint32_t *symbols = NULL;
    INQ_TRY(inq_value_symbols_new(&v.symbols));
    if (grammar)
        INQ_TRY(inq_xml_add_symbols(&grammar->algebra, v.symbols));
    INQ_TRY(inq_xml_term_document(algebra, term, &v.pool, &document));
    INQ_TRY(inq_xml_check_order(&document));
    INQ_TRY(inq_xml_reorder(&document, random));
    INQ_TRY(INQ_NEW(symbols, document.fields.size));
    for (size_t i = 0; i < document.fields.size; i++) {
        inq_xml_field *field = &document.fields.at[i];
        INQ_TRY(inq_names_add(v.symbols, field->value, &symbols[i]));
        char *value =
            inq_value_pick(v.symbols, symbols[i], random ? inq_random_below(random, 99) : 0);
        INQ_TRY(inq_string_pool_take(&v.pool, value, &field->value));
        field->choices = &symbols[i];
        field->choice_count = 1;
    }
    INQ_TRY(inq_xml_mend_links(&document, v.symbols, &v.pool));
    return inq_xml_document_write(&document, text);
}

/* ---- Two grammars ---- */

/* An algebra, and the rules that are being built over it. */
typedef struct {
    inq_algebra algebra;
    inq_rules rules;
} rule_builder;

static void builder_clear(rule_builder *b)
{
    inq_rules_clear(&b->rules);
    inq_algebra_clear(&b->algebra);
}

/* Copies a rule with another head, and with another label if one is given. */
static inq_status copy_rule(rule_builder *b, const inq_rules *rules, uint32_t rule, uint32_t head,
                            const char *label)
{
    inq_operator_shape shape = inq_rules_operator(rules, rule);
    uint32_t op;
    shape.label = label ? label : shape.label;
    INQ_TRY(inq_operator_add(&b->algebra, &shape, &op));
    return inq_rules_add(&b->rules, head, op, inq_rules_side(rules, rule).arguments);
}

/* Gives each symbol that only the other grammar has the rules of what it is read as here. */
static inq_status add_narrower(rule_builder *b, const inq_grammar *grammar, const inq_names *all)
{
    g_autoptr(inq_names) own = NULL;
    INQ_TRY(inq_value_symbols_new(&own));
    INQ_TRY(inq_xml_add_symbols(&grammar->algebra, own));
    for (uint32_t symbol = 0, wider, op; symbol < inq_names_size(all); symbol++) {
        const char *label = inq_names_at(all, symbol);
        if (inq_names_find(own, label) != INQ_NONE)
            continue;
        INQ_TRY(inq_operator_tree(&b->algebra, inq_names_at(own, inq_value_wider(own, label)), 0,
                                  &wider));
        INQ_TRY(inq_operator_tree(&b->algebra, label, 0, &op));
        for (uint32_t rule = inq_rules_find(&b->rules, wider, NULL); rule != INQ_NONE;
             rule = b->rules.list.at[rule].next)
            INQ_TRY(inq_rules_add(&b->rules, b->rules.list.at[rule].head, op, NULL));
    }
    return INQ_OK;
}

static inq_status refuse_order(const char *label)
{
    const inq_xml_span name = inq_xml_label_of(label).written;
    return INQ_FAIL(INQ_BAD_INPUT,
                    "the grammars cannot be compared, since only one of them has the children of "
                    "<%.*s> in any order",
                    name.size, name.at);
}

static inq_status relabel(rule_builder *b, const inq_grammar *grammar, const char **labels,
                          const inq_names *symbols)
{
    const inq_rules *rules = &grammar->rules;
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const char *own = inq_rules_operator(rules, rule).label;
        if (labels[rule] && inq_xml_is_unordered(labels[rule]) != inq_xml_is_unordered(own))
            return refuse_order(own);
        INQ_TRY(copy_rule(b, rules, rule, rules->list.at[rule].head, labels[rule]));
    }
    return add_narrower(b, grammar, symbols);
}

/* Leaves the trees of elements: an element reaches at once each state that its fields lead to. */
static inq_status drop_fields(rule_builder *b, const inq_rules *rules)
{
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses uses = {0};
    INQ_TRY(inq_uses_index(rules, &uses));
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_operator_shape shape = inq_rules_operator(rules, rule);
        const size_t first = b->rules.list.size;
        if (inq_xml_appends(&shape))
            INQ_TRY(copy_rule(b, rules, rule, rules->list.at[rule].head, NULL));
        if (!is_element(&shape))
            continue;
        if (inq_xml_is_unordered(shape.label))
            return refuse_order(shape.label);
        const inq_xml_span written = inq_xml_label_of(shape.label).written;
        g_autofree char *name = g_strndup(written.at, (size_t)written.size);
        INQ_TRY(copy_rule(b, rules, rule, rules->list.at[rule].head, name));
        for (size_t i = first; i < b->rules.list.size; i++) {
            const uint32_t state = b->rules.list.at[i].head;
            for (INQ_USES_OF(use, &uses, state)) {
                const inq_operator_shape next = inq_rules_operator(rules, use->rule);
                if (!use->position && is_field(&next))
                    INQ_TRY(copy_rule(b, rules, rule, rules->list.at[use->rule].head, name));
            }
        }
    }
    return INQ_OK;
}

/* Against a plain grammar of trees, only the trees of elements are compared. */
static inq_status align(const inq_grammar *const given[2], inq_grammar *aligned[2])
{
    const bool are_documents = given[0]->syntax == given[1]->syntax;
    INQ_AUTO_CLEAR(vocabulary_clear) xml_vocabulary v = {0};
    INQ_AUTO const char **first = NULL, **second = NULL;
    INQ_TRY(add_grammar(&v, given[0], &first));
    INQ_TRY(add_grammar(&v, given[1], &second));
    for (int i = 0; i < 2; i++) {
        const inq_rules *rules = &given[i]->rules;
        INQ_AUTO_CLEAR(builder_clear) rule_builder b = {.rules.algebra = &b.algebra};
        if (given[i]->syntax != INQ_SYNTAX_XML) {
            INQ_TRY(inq_grammar_normalize(given[i], &aligned[i]));
            continue;
        }
        INQ_TRY(INQ_APPEND(b.rules.states, rules->states.at, rules->states.size));
        INQ_TRY(are_documents ? relabel(&b, given[i], i ? second : first, v.symbols)
                              : drop_fields(&b, rules));
        INQ_TRY(inq_grammar_from_rules(&b.rules, NULL, &aligned[i]));
        aligned[i]->syntax = INQ_SYNTAX_XML;
    }
    return INQ_OK;
}

const inq_text_codec inq_xml_codec = {encode, decode, align};
