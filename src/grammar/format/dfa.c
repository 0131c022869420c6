/* An accepting state is a double circle. An initial state has an edge without a label, from a node
 * that is there only to hold it. */
#include "grammar/format/dfa.h"

#include "io/dot.h"
#include "io/quote.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#define EMPTY_WORD "nil"

enum {
    LABEL,
    SHAPE,
    PERIPHERIES
};

typedef struct {
    const inq_source *source;
    inq_dot dot;
    inq_algebra algebra;
    inq_rules rules;
    inq_names *names;
    uint32_t *states; /* by node; INQ_NONE for one that no edge enters */
    inq_text letter;
} reader;

/* Of the first letter in a label such as "a, b". A comma between brackets is part of a letter, and
 * so is one at its start. */
static size_t letter_length(const char *label)
{
    size_t length = 0;
    for (int depth = 0; label[length] && (label[length] != ',' || depth || !length); length++)
        depth += !!strchr("([{", label[length]) - (depth && strchr(")]}", label[length]));
    return length;
}

static bool is_epsilon(const char *letter)
{
    return strcmp(letter, "ε") == 0 || strcmp(letter, "&epsilon;") == 0;
}

static inq_status add_transitions(reader *r, const inq_dot_edge *edge, const char *label)
{
    while (*(label += strspn(label, " "))) {
        const size_t length = letter_length(label);
        uint32_t op;
        inq_text_reset(&r->letter);
        inq_text_add_bytes(&r->letter, label, length);
        INQ_TRY(r->letter.status);
        if (is_epsilon(g_strchomp(r->letter.at)))
            return INQ_SOURCE_FAIL_AT(r->source, edge->line, 0,
                                      "a transition on the empty word; remove these first");
        INQ_TRY(inq_operator_tree(&r->algebra, r->letter.at, 1, &op));
        if (r->states[edge->from] != INQ_NONE)
            INQ_TRY(inq_rules_add(&r->rules, r->states[edge->to], op, &r->states[edge->from]));
        label += length + (label[length] == ',');
    }
    return INQ_OK;
}

/* A node that no edge enters is the holder of an initial edge, or else out of reach. */
static inq_status add_state(reader *r, uint32_t node)
{
    const inq_dot_values values = r->dot.values.at[node];
    const bool accepting =
        g_str_has_prefix(inq_names_at(r->dot.strings, values.at[SHAPE]), "double") ||
        strcmp(inq_names_at(r->dot.strings, values.at[PERIPHERIES]), "2") == 0;
    INQ_TRY(inq_names_add(r->names, inq_names_at(r->dot.nodes, node), &r->states[node]));
    return inq_rules_add_state(&r->rules, 0, accepting, NULL);
}

static inq_status add_states(reader *r)
{
    INQ_TRY(INQ_NEW(r->states, r->dot.values.size));
    memset(r->states, 0xff, r->dot.values.size * sizeof *r->states);
    for (size_t i = 0; i < r->dot.edges.size; i++)
        if (r->states[r->dot.edges.at[i].to] == INQ_NONE)
            INQ_TRY(add_state(r, r->dot.edges.at[i].to));
    bool accepts = r->dot.edges.size == 0;
    for (size_t state = 0; state < r->rules.states.size; state++)
        accepts |= r->rules.states.at[state].accepting;
    if (!accepts)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                  "not an automaton: no state has shape=doublecircle");
    return INQ_OK;
}

static inq_status add_edges(reader *r)
{
    uint32_t empty_word;
    bool begins = r->dot.edges.size == 0;
    INQ_TRY(inq_operator_tree(&r->algebra, EMPTY_WORD, 0, &empty_word));
    for (size_t i = 0; i < r->dot.edges.size; i++) {
        const inq_dot_edge *edge = &r->dot.edges.at[i];
        const char *label = inq_names_at(r->dot.strings, edge->values.at[LABEL]);
        if (label[strspn(label, " ")]) {
            INQ_TRY(add_transitions(r, edge, label));
        } else if (r->states[edge->from] == INQ_NONE) {
            INQ_TRY(inq_rules_add(&r->rules, r->states[edge->to], empty_word, NULL));
            begins = true;
        } else {
            return INQ_SOURCE_FAIL_AT(
                r->source, edge->line, 0, "the edge %.80s -> %.80s has no label",
                inq_names_at(r->dot.nodes, edge->from), inq_names_at(r->dot.nodes, edge->to));
        }
    }
    if (!begins)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                  "no initial state: add an edge without a label, as in "
                                  "__start0 -> s0");
    return INQ_OK;
}

inq_status inq_dfa_read(inq_source *source, inq_grammar **grammar)
{
    static const char *const attributes[] = {
        [LABEL] = "label", [SHAPE] = "shape", [PERIPHERIES] = "peripheries", NULL};
    inq_status status;
    reader r = {.source = source, .rules = {.algebra = &r.algebra}};
    INQ_CHECK(inq_dot_read(source, attributes, &r.dot));
    if (!r.dot.directed)
        INQ_CHECK(INQ_SOURCE_FAIL_AT(source, 0, 0, "an automaton must be a digraph"));
    INQ_CHECK(inq_names_new(&r.names));
    INQ_CHECK(add_states(&r));
    INQ_CHECK(add_edges(&r));
    status = inq_grammar_from_rules(&r.rules, r.names, grammar);
done:
    inq_dot_clear(&r.dot);
    inq_rules_clear(&r.rules);
    inq_algebra_clear(&r.algebra);
    inq_names_free(r.names);
    inq_free(r.states);
    inq_free(r.letter.at);
    return status;
}

/* Whether the label would be read back as this one letter. */
static bool is_letter(const char *label)
{
    const size_t length = strlen(label);
    return length && letter_length(label) == length && !is_epsilon(label) && *label != ' ' &&
           !g_ascii_isspace(label[length - 1]) && !strchr(label, '\n');
}

inq_status inq_dfa_write(const inq_grammar *grammar, inq_text *text)
{
    const inq_rules *rules = &grammar->rules;
    inq_text_add(text, "digraph automaton {\n__start0 [label=\"\", shape=none];\n");
    for (size_t state = 0; state < rules->states.size; state++)
        inq_text_format(text, "s%zu [label=s%zu, shape=%scircle];\n", state, state,
                        rules->states.at[state].accepting ? "double" : "");
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        const inq_operator_shape shape = inq_operator_at(&grammar->algebra, side.op);
        const uint32_t head = rules->list.at[rule].head;
        if (shape.leaves || side.size > 1 ||
            (side.size ? !is_letter(shape.label) : strcmp(shape.label, EMPTY_WORD) != 0))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "an automaton holds only words such as b(a(" EMPTY_WORD
                            ")), and '%.80s' is no letter of one",
                            shape.kind == INQ_BUNDLE ? "&" : shape.label);
        if (side.size)
            inq_text_format(text, "s%" PRIu32, side.arguments[0]);
        inq_text_format(text, "%s -> s%" PRIu32 " [label=", side.size ? "" : "__start0", head);
        inq_quote_dot(text, side.size ? shape.label : "");
        inq_text_add(text, "];\n");
    }
    inq_text_add(text, "}\n");
    return INQ_OK;
}
