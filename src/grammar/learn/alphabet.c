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
    char *label;
    INQ_TRY(split_symbol(symbol, &size, &arity));
    INQ_TRY(inq_string_copy(symbol, &label));
    label[size] = '\0';
    const inq_status status = inq_operator_tree(algebra, label, arity, op);
    inq_free(label);
    return status;
}

static inq_status add_symbol(inq_names *alphabet, const char *label, uint32_t arity)
{
    inq_text symbol = {0};
    uint32_t index;
    inq_text_format(&symbol, "%s/%" PRIu32, label, arity);
    const inq_status status =
        symbol.status == INQ_OK ? inq_names_add(alphabet, symbol.at, &index) : symbol.status;
    inq_free(symbol.at);
    return status;
}

/* A label is written as in a graph, so it is read as a graph of one edge. Left unquoted, several
 * symbols on one line would otherwise pass for one strange label. */
static inq_status read_symbol(char *line, inq_algebra *labels, inq_names *alphabet)
{
    size_t size;
    uint32_t arity, term;
    INQ_TRY(split_symbol(line, &size, &arity));
    line[size] = '\0';
    const inq_status status = inq_term_parse(labels, line, &term);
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
    inq_status status;
    inq_algebra labels = {0};
    inq_source_limit(source, 16 * INQ_MIB, INQ_MIB);
    INQ_CHECK(inq_names_new(alphabet));
    for (char *line; (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;) {
        line = without_comment(line);
        status = *line ? read_symbol(line, &labels, *alphabet) : INQ_OK;
        if (status == INQ_BAD_INPUT)
            inq_source_locate(source, inq_source_line_number(source), 0);
        INQ_CHECK(status);
    }
    if (status == INQ_OK && !inq_names_size(*alphabet))
        status = INQ_SOURCE_FAIL_AT(source, 0, 0, "no symbols: write one a line, as in f/2");
done:
    inq_algebra_clear(&labels);
    if (status != INQ_OK) {
        inq_names_free(*alphabet);
        *alphabet = NULL;
    }
    return status;
}

inq_status inq_grammar_alphabet(const inq_grammar *grammar, inq_names **alphabet)
{
    inq_status status = inq_names_new(alphabet);
    for (uint32_t rule = 0; status == INQ_OK && rule < grammar->rules.list.size; rule++) {
        const inq_operator_shape shape =
            inq_operator_at(&grammar->algebra, inq_rules_side(&grammar->rules, rule).op);
        if (shape.kind == INQ_EDGE)
            status = add_symbol(*alphabet, shape.label, shape.arity);
    }
    if (status != INQ_OK) {
        inq_names_free(*alphabet);
        *alphabet = NULL;
    }
    return status;
}
