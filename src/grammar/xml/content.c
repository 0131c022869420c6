/* The content models of a schema. */
#include "grammar/expression/automaton.h"
#include "grammar/xml/schema.h"
#include "grammar/xml/tuning.h"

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
        const inq_indices types =
            c->by_name ? s->elements.at[symbol].types : (inq_indices){&symbol, 1};
        for (size_t i = 0; i < types.size * c->from.size; i++) {
            const uint32_t pair[] = {c->from.at[i / types.size],
                                     s->types.at[types.at[i % types.size]].state};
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
            accepts |=
                s->places[states[i % size]] == s->places[s->types.at[types->at[i / size]].state];
        INQ_TRY(inq_word_automaton_add(&c.automaton, accepts));
        INQ_TRY(add_moves(&c, subset));
    }
    return inq_expression_of(&s->expressions, &c.automaton, expression);
}
