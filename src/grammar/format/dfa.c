/* Finite automata in DOT, as AALpy and LearnLib draw them. A word is a unary tree with its first
 * letter lowest: a b is b(a(nil)). An accepting state is a double circle. An initial state has an
 * edge without a label, from a node that is there only to hold it. */
#include "grammar/format/formats.h"

#include "io/dot.h"
#include "io/quote.h"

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
    const inq_dot *dot;
    inq_grammar *table; /* with rules, but without productions */
    uint32_t *states;   /* by node; INQ_NONE for one that no edge enters */
} dfa_reader;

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

/* A label cannot show a space or a control character, so Unicode's picture of it stands there. */
enum {
    FIRST_PICTURE = 0x2400
};

static bool is_in_blank_range(const char *letter, gunichar first)
{
    return *letter && !*g_utf8_next_char(letter) && g_utf8_get_char(letter) - first <= ' ';
}

static inq_status add_transitions(dfa_reader *r, const inq_dot_edge *edge, const char *label)
{
    while (*(label += strspn(label, " "))) {
        const size_t length = letter_length(label);
        INQ_AUTO inq_text letter = {0};
        uint32_t op;
        inq_text_add_bytes(&letter, label, length);
        INQ_TRY(letter.status);
        if (is_epsilon(g_strchomp(letter.at)))
            return INQ_SOURCE_FAIL_AT(r->source, edge->line, 0,
                                      "a transition on the empty word; remove these first");
        if (is_in_blank_range(letter.at, FIRST_PICTURE))
            g_strlcpy(letter.at, (char[]){(char)(g_utf8_get_char(letter.at) - FIRST_PICTURE), '\0'},
                      2);
        INQ_TRY(inq_operator_tree(&r->table->algebra, letter.at, 1, &op));
        if (r->states[edge->from] != INQ_NONE)
            INQ_TRY(
                inq_rules_add(&r->table->rules, r->states[edge->to], op, &r->states[edge->from]));
        label += length + (label[length] == ',');
    }
    return INQ_OK;
}

/* A node that no edge enters is the holder of an initial edge, or else out of reach. */
static inq_status add_state(dfa_reader *r, uint32_t node)
{
    const inq_dot_values values = r->dot->values.at[node];
    const bool accepting =
        g_str_has_prefix(inq_names_at(r->dot->strings, values.at[SHAPE]), "double") ||
        strcmp(inq_names_at(r->dot->strings, values.at[PERIPHERIES]), "2") == 0;
    INQ_TRY(inq_grammar_declare(r->table, inq_names_at(r->dot->nodes, node), 0, &r->states[node]));
    INQ_LAST(r->table->rules.states).accepting = accepting;
    return INQ_OK;
}

static inq_status add_states(dfa_reader *r)
{
    memset(r->states, 0xff, r->dot->values.size * sizeof *r->states);
    for (size_t i = 0; i < r->dot->edges.size; i++)
        if (r->states[r->dot->edges.at[i].to] == INQ_NONE)
            INQ_TRY(add_state(r, r->dot->edges.at[i].to));
    bool accepts = r->dot->edges.size == 0;
    for (size_t state = 0; state < r->table->rules.states.size; state++)
        accepts |= r->table->rules.states.at[state].accepting;
    if (!accepts)
        return INQ_SOURCE_FAIL_AT(r->source, 0, 0,
                                  "not an automaton: no state has shape=doublecircle");
    return INQ_OK;
}

static inq_status add_edges(dfa_reader *r)
{
    uint32_t empty_word;
    bool begins = r->dot->edges.size == 0;
    INQ_TRY(inq_operator_tree(&r->table->algebra, EMPTY_WORD, 0, &empty_word));
    for (size_t i = 0; i < r->dot->edges.size; i++) {
        const inq_dot_edge *edge = &r->dot->edges.at[i];
        const char *label = inq_names_at(r->dot->strings, edge->values.at[LABEL]);
        if (label[strspn(label, " ")]) {
            INQ_TRY(add_transitions(r, edge, label));
        } else if (r->states[edge->from] == INQ_NONE) {
            INQ_TRY(inq_rules_add(&r->table->rules, r->states[edge->to], empty_word, NULL));
            begins = true;
        } else {
            return INQ_SOURCE_FAIL_AT(
                r->source, edge->line, 0, "the edge %.80s -> %.80s has no label",
                inq_names_at(r->dot->nodes, edge->from), inq_names_at(r->dot->nodes, edge->to));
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
    INQ_AUTO_CLEAR(inq_dot_clear) inq_dot dot = {0};
    g_autoptr(inq_grammar) table = NULL;
    INQ_AUTO uint32_t *states = NULL;
    INQ_TRY(inq_dot_read(source, attributes, &dot));
    if (!dot.directed)
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "an automaton must be a digraph");
    INQ_TRY(inq_grammar_new(&table));
    INQ_TRY(INQ_NEW(states, dot.values.size));
    dfa_reader r = {.source = source, .dot = &dot, .table = table, .states = states};
    INQ_TRY(add_states(&r));
    INQ_TRY(add_edges(&r));
    return inq_grammar_normalize(table, grammar);
}

/* Whether the label would be read back as this one letter. */
static bool is_letter(const char *label)
{
    const size_t length = strlen(label);
    return length && !is_in_blank_range(label, FIRST_PICTURE) && letter_length(label) == length &&
           !is_epsilon(label) && *label != ' ' && !g_ascii_isspace(label[length - 1]) &&
           !strchr(label, '\n');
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
        char picture[8] = "";
        if (is_in_blank_range(shape.label, 0))
            g_unichar_to_utf8(FIRST_PICTURE + (gunichar)*shape.label, picture);
        if (shape.leaves || side.size > 1 ||
            (side.size ? !*picture && !is_letter(shape.label)
                       : strcmp(shape.label, EMPTY_WORD) != 0))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "an automaton holds only words such as b(a(" EMPTY_WORD
                            ")), and '%.80s' is no letter of one",
                            shape.kind == INQ_BUNDLE ? "&" : shape.label);
        if (side.size)
            inq_text_format(text, "s%" PRIu32, side.arguments[0]);
        inq_text_format(text, "%s -> s%" PRIu32 " [label=", side.size ? "" : "__start0", head);
        inq_quote_dot(text, !side.size ? "" : *picture ? picture : shape.label);
        inq_text_add(text, "];\n");
    }
    inq_text_add(text, "}\n");
    return INQ_OK;
}
