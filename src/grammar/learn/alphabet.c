/* Symbols as "label/arity". The last slash divides them, so a label may hold any text. */
#include "grammar/learn/alphabet.h"

#include <inquest/grammar_learn.h>

#include "grammar/grammar.h"
#include "grammar/scanner.h"
#include "io/source.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

static inq_status split_symbol(const char *symbol, size_t *label_size, uint32_t *arity)
{
    const char *slash = strrchr(symbol, '/');
    guint64 number;
    if (!slash || slash == symbol ||
        !g_ascii_string_to_unsigned(slash + 1, 10, 0, INQ_MOST_TARGETS, &number, NULL))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "'%.80s' is not a symbol: write a label, a slash and an arity of at most "
                        "%d, as in f/2",
                        symbol, INQ_MOST_TARGETS);
    *label_size = (size_t)(slash - symbol);
    *arity = (uint32_t)number;
    return INQ_OK;
}

inq_status inq_symbol_operator(inq_algebra *algebra, const char *symbol, uint32_t *op)
{
    size_t size;
    uint32_t arity;
    INQ_AUTO char *label = NULL;
    INQ_TRY(split_symbol(symbol, &size, &arity));
    INQ_TRY(inq_string_copy(symbol, &label));
    label[size] = '\0';
    return inq_operator_tree(algebra, label, arity, op);
}

static inq_status add_symbol(inq_names *alphabet, const char *label, uint32_t arity)
{
    INQ_AUTO inq_text symbol = {0};
    uint32_t index;
    inq_text_format(&symbol, "%s/%" PRIu32, label, arity);
    INQ_TRY(symbol.status);
    return inq_names_add(alphabet, symbol.at, &index);
}

/* A label is written as in a graph, so it is read as a graph of one edge. Left unquoted, several
 * symbols on one line would otherwise pass for one strange label. */
static inq_status read_symbol(char *line, inq_algebra *labels, inq_names *alphabet)
{
    size_t size;
    uint32_t arity, term;
    INQ_TRY(split_symbol(line, &size, &arity));
    line[size] = '\0';
    const inq_status status = inq_term_parse(labels, line, INQ_NO_VARIABLES, &term);
    if (status == INQ_BAD_INPUT || (status == INQ_OK && (inq_term_edges(labels, term) != 1 ||
                                                         inq_term_operator(labels, term).arity)))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "'%.80s' is not one label: give one symbol a line, and put a label with "
                        "spaces or punctuation in double quotes",
                        line);
    INQ_TRY(status);
    return add_symbol(alphabet, inq_term_operator(labels, term).label, arity);
}

/* Ends the line at a '#' outside a quoted label. */
static char *without_comment(char *line)
{
    line = g_strchug(line);
    char *comment = strchr(*line == '"' ? strrchr(line, '"') : line, '#');
    if (comment)
        *comment = '\0';
    return g_strchomp(line);
}

inq_status inq_alphabet_read(inq_source *source, inq_names **alphabet)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra labels = {0};
    g_autoptr(inq_names) symbols = NULL;
    inq_status status;
    *alphabet = NULL;
    inq_source_limit(source, 16 * INQ_MIB, INQ_MIB);
    INQ_TRY(inq_names_new(&symbols));
    for (char *line; (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;) {
        line = without_comment(line);
        status = *line ? read_symbol(line, &labels, symbols) : INQ_OK;
        if (status == INQ_BAD_INPUT)
            inq_source_locate(source, inq_source_line_number(source), 0);
        INQ_TRY(status);
    }
    INQ_TRY(status);
    if (!inq_names_size(symbols))
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "no symbols: write one a line, as in f/2");
    *alphabet = g_steal_pointer(&symbols);
    return INQ_OK;
}

inq_status inq_grammar_alphabet(const inq_grammar *grammar, inq_names **alphabet)
{
    g_autoptr(inq_names) symbols = NULL;
    *alphabet = NULL;
    INQ_TRY(inq_names_new(&symbols));
    for (uint32_t rule = 0; rule < grammar->rules.list.size; rule++) {
        const inq_operator_shape shape = inq_rules_operator(&grammar->rules, rule);
        if (shape.kind == INQ_EDGE)
            INQ_TRY(add_symbol(symbols, shape.label, shape.arity));
    }
    *alphabet = g_steal_pointer(&symbols);
    return INQ_OK;
}
