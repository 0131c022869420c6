/* Bottom-up tree automata in the Timbuk format, as libvata reads and writes them. The lists of
 * symbols and of states are often left empty in such files, so the transitions alone say what there
 * is. Only an arity that goes against a declared one is refused. */
#include "grammar/format/formats.h"

#include <inttypes.h>
#include <string.h>

#define BLANKS " \t\n"
#define DELIMITERS BLANKS "(),#"

typedef struct {
    const inq_source *source;
    const char *at;
    size_t line;
    inq_text word;
    inq_table labels, symbols; /* as declared: "f" and "f:2" */
    inq_grammar *table;        /* with rules, but without productions */
} timbuk_reader;

#define FAIL(r, ...) INQ_SOURCE_FAIL_AT((r)->source, (r)->line, 0, __VA_ARGS__)

static char peek(timbuk_reader *r)
{
    while (*r->at && strchr(BLANKS "#", *r->at)) {
        r->line += *r->at == '\n';
        r->at += *r->at == '#' ? strcspn(r->at, "\n") : 1;
    }
    return *r->at;
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (!strchr(DELIMITERS, at[length]) && strncmp(at + length, "->", 2) != 0)
        length++;
    return length;
}

/* Steps over a keyword or a sign, if it comes next. */
static bool takes(timbuk_reader *r, const char *token)
{
    const size_t length = strlen(token);
    if (peek(r) != *token || strncmp(r->at, token, length) != 0 ||
        (g_ascii_isalpha(*token) && word_length(r->at) != length))
        return false;
    r->at += length;
    return true;
}

static inq_status expected(timbuk_reader *r, const char *what)
{
    if (!peek(r))
        return FAIL(r, "expected %s, but the file ends", what);
    char found[4 * 20 + 1];
    g_utf8_strncpy(found, r->at, 20);
    return FAIL(r, "expected %s, but found '%.*s'", what, (int)strcspn(found, "\n"), found);
}

static inq_status read_word(timbuk_reader *r, const char *what)
{
    const size_t length = peek(r) ? word_length(r->at) : 0;
    if (!length)
        return expected(r, what);
    inq_text_reset(&r->word);
    inq_text_add_bytes(&r->word, r->at, length);
    r->at += length;
    return r->word.status;
}

static inq_status read_state(timbuk_reader *r, const char *what, uint32_t *state)
{
    INQ_TRY(read_word(r, what));
    if (r->word.size > 2 && g_str_has_suffix(r->word.at, ":0"))
        r->word.at[r->word.size - 2] = '\0';
    return inq_grammar_declare(r->table, r->word.at, 0, state);
}

static inq_status read_symbol(timbuk_reader *r)
{
    INQ_TRY(read_word(r, "a symbol such as f:2, or 'Automaton'"));
    const char *colon = strrchr(r->word.at, ':');
    uint32_t number;
    if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 0, UINT32_MAX, NULL, NULL))
        return FAIL(r, "'%.80s' is neither a symbol such as f:2, nor 'Automaton'", r->word.at);
    INQ_TRY(inq_table_add(&r->labels, r->word.at, (size_t)(colon - r->word.at), &number));
    return inq_table_add(&r->symbols, r->word.at, r->word.size, &number);
}

static inq_status read_header(timbuk_reader *r)
{
    uint32_t state;
    if (!takes(r, "Ops"))
        return expected(r, "'Ops'");
    while (!takes(r, "Automaton"))
        INQ_TRY(read_symbol(r));
    if (!takes(r, "States")) {
        INQ_TRY(read_word(r, "the automaton's name"));
        if (!takes(r, "States"))
            return expected(r, "'States'");
    }
    while (!takes(r, "Final"))
        INQ_TRY(read_state(r, "a state, or 'Final States'", &state));
    if (!takes(r, "States"))
        return expected(r, "'States' after 'Final'");
    while (!takes(r, "Transitions")) {
        INQ_TRY(read_state(r, "a state, or 'Transitions'", &state));
        r->table->rules.states.at[state].accepting = true;
    }
    return INQ_OK;
}

static inq_status make_operator(timbuk_reader *r, const char *label, size_t length, uint32_t arity,
                                uint32_t *op)
{
    inq_text_reset(&r->word);
    inq_text_add_bytes(&r->word, label, length);
    inq_text_format(&r->word, ":%" PRIu32, arity);
    INQ_TRY(r->word.status);
    const bool is_declared = inq_table_find(&r->symbols, r->word.at, r->word.size) != INQ_NONE;
    r->word.at[length] = '\0';
    if (!is_declared && inq_table_find(&r->labels, label, length) != INQ_NONE)
        return FAIL(r, "%.80s has %" PRIu32 " argument%s here, but another number under 'Ops'",
                    r->word.at, arity, inq_plural(arity));
    return inq_operator_tree(&r->table->algebra, r->word.at, arity, op);
}

static inq_status read_transition(timbuk_reader *r)
{
    uint32_t arguments[INQ_MOST_TARGETS], arity = 0, op, head;
    INQ_TRY(read_word(r, "a transition such as f(p, q) -> r"));
    const size_t length = r->word.size;
    const char *label = r->at - length;
    if (takes(r, "(")) {
        while (!takes(r, ")")) {
            if (arity && !takes(r, ","))
                return expected(r, "',' or ')'");
            if (arity == INQ_MOST_TARGETS)
                return INQ_FAIL(INQ_TOO_LARGE, "%s:%zu: more than %d arguments, the limit",
                                inq_source_name(r->source), r->line, INQ_MOST_TARGETS);
            INQ_TRY(read_state(r, "a state", &arguments[arity++]));
        }
    }
    if (!takes(r, "->"))
        return expected(r, "'->'");
    INQ_TRY(make_operator(r, label, length, arity, &op));
    INQ_TRY(read_state(r, "a state", &head));
    return inq_rules_add(&r->table->rules, head, op, arguments);
}

bool inq_timbuk_recognises(const char *start)
{
    timbuk_reader r = {.at = start};
    return takes(&r, "Ops") && !strchr("[(&", peek(&r));
}

static void reader_clear(timbuk_reader *r)
{
    inq_free(r->word.at);
    inq_table_clear(&r->labels);
    inq_table_clear(&r->symbols);
    inq_grammar_free(r->table);
}

inq_status inq_timbuk_read(inq_source *source, inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(reader_clear) timbuk_reader r = {.source = source, .line = 1};
    char *text;
    INQ_TRY(inq_grammar_new(&r.table));
    INQ_TRY(inq_source_rest(source, &text, NULL));
    r.at = text;
    INQ_TRY(read_header(&r));
    while (peek(&r))
        INQ_TRY(read_transition(&r));
    return inq_grammar_normalize(r.table, grammar);
}

static inq_status write_symbols(const inq_grammar *grammar, inq_text *text)
{
    inq_text_add(text, "Ops");
    for (uint32_t op = 0; op < inq_table_size(&grammar->algebra.operators); op++) {
        const inq_operator_shape shape = inq_operator_at(&grammar->algebra, op);
        if (shape.kind == INQ_BUNDLE || shape.leaves)
            return INQ_FAIL(INQ_BAD_INPUT, "Timbuk holds only grammars of trees, without leaves or "
                                           "bundles");
        if (shape.kind != INQ_EDGE)
            continue;
        if (!*shape.label || shape.label[word_length(shape.label)])
            return INQ_FAIL(INQ_BAD_INPUT, "Timbuk cannot hold the label '%.80s'", shape.label);
        inq_text_format(text, " %s:%" PRIu32, shape.label, shape.arity);
    }
    return INQ_OK;
}

inq_status inq_timbuk_write(const inq_grammar *grammar, inq_text *text)
{
    const inq_rules *rules = &grammar->rules;
    INQ_TRY(write_symbols(grammar, text));
    inq_text_add(text, "\n\nAutomaton A\nStates");
    for (size_t state = 0; state < rules->states.size; state++)
        inq_text_format(text, " q%zu", state);
    inq_text_add(text, "\nFinal States");
    for (size_t state = 0; state < rules->states.size; state++)
        if (rules->states.at[state].accepting)
            inq_text_format(text, " q%zu", state);
    inq_text_add(text, "\nTransitions\n");
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        inq_text_add(text, inq_operator_at(&grammar->algebra, side.op).label);
        for (uint32_t i = 0; i < side.size; i++)
            inq_text_format(text, "%cq%" PRIu32, i ? ',' : '(', side.arguments[i]);
        inq_text_format(text, "%s -> q%" PRIu32 "\n", side.size ? ")" : "",
                        rules->list.at[rule].head);
    }
    return INQ_OK;
}
