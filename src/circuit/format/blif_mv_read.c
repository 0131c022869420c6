/* What BLIF-MV adds to BLIF: .mv gives wires more values, perhaps named, and a row's entry is a set
 * of them: - for all, 2, (0,2), {1-3}, or ! before any of these. */
#include "circuit/format/blif.h"

#include <glib.h>
#include <string.h>

static inq_status spell_symbol(inq_blif_reader *r, uint32_t wire, const char *name)
{
    inq_text_reset(&r->symbol);
    inq_text_format(&r->symbol, "%u %s", wire, name);
    return r->symbol.status;
}

static inq_status declare(inq_blif_reader *r, const char *name, uint32_t values, size_t symbols_at)
{
    uint32_t wire, number;
    INQ_TRY(inq_netlist_wire(r->netlist, name, &wire));
    r->netlist->nets.at[wire].values = values;
    for (size_t i = symbols_at; i < r->words.size; i++) {
        INQ_TRY(spell_symbol(r, wire, r->words.at[i]));
        INQ_TRY(inq_table_add(&r->symbols, r->symbol.at, r->symbol.size, &number));
        if (number < r->symbol_values.size)
            return INQ_SOURCE_FAIL(r->netlist->source, "'%s' already has a value named '%s'", name,
                                   r->words.at[i]);
        INQ_TRY(INQ_PUSH(r->symbol_values, (uint32_t)(i - symbols_at)));
    }
    return INQ_OK;
}

inq_status inq_blif_mv_declare(inq_blif_reader *r)
{
    char **words = r->words.at;
    size_t count_at = 2;
    while (count_at < r->words.size &&
           (g_str_has_suffix(words[count_at - 1], ",") || *words[count_at] == ','))
        count_at++;
    guint64 values;
    if (count_at >= r->words.size ||
        !g_ascii_string_to_unsigned(words[count_at], 10, 2, INQ_CIRCUIT_MOST_VALUES, &values,
                                    NULL) ||
        (r->words.size != count_at + 1 && r->words.size != count_at + 1 + values))
        return INQ_SOURCE_FAIL(r->netlist->source,
                               "expected .mv WIRE,WIRE COUNT with a count from "
                               "2 to %d, and a name for each value or none",
                               INQ_CIRCUIT_MOST_VALUES);
    for (size_t i = 1; i < count_at; i++)
        for (const char *name; (name = strsep(&words[i], ","));)
            if (*name)
                INQ_TRY(declare(r, name, (uint32_t)values, count_at + 1));
    return INQ_OK;
}

static inq_status read_value(inq_blif_reader *r, uint32_t wire, char *word, uint32_t *value)
{
    INQ_TRY(spell_symbol(r, wire, g_strstrip(word)));
    const uint32_t symbol = inq_table_find(&r->symbols, r->symbol.at, r->symbol.size);
    const uint32_t values = r->netlist->nets.at[wire].values;
    guint64 number;
    if (symbol != INQ_NONE)
        *value = r->symbol_values.at[symbol];
    else if (g_ascii_string_to_unsigned(word, 10, 0, values - 1, &number, NULL))
        *value = (uint32_t)number;
    else
        return INQ_SOURCE_FAIL(
            r->netlist->source,
            "'%s' is not one of the %u values of '%s'; .mv declares them, before "
            "the table",
            word, values, inq_names_at(r->netlist->names, wire));
    return INQ_OK;
}

/* Takes the brackets off `*word`, if it has this pair. */
static bool unwrap(char **word, char open, char close)
{
    const size_t length = strlen(*word);
    if (length < 2 || **word != open || (*word)[length - 1] != close)
        return false;
    (*word)[length - 1] = '\0';
    ++*word;
    return true;
}

/* Adds a value or range to the set on the stack. */
static inq_status read_member(inq_blif_reader *r, uint32_t wire, char *member)
{
    uint32_t low, high;
    if (strchr(g_strstrip(member), '-') && unwrap(&member, '{', '}')) {
        INQ_TRY(read_value(r, wire, strsep(&member, "-"), &low));
        INQ_TRY(read_value(r, wire, member, &high));
    } else {
        INQ_TRY(read_value(r, wire, member, &low));
        high = low;
    }
    if (low > high)
        return INQ_SOURCE_FAIL(r->netlist->source, "a range must start with its lower value");
    for (uint32_t value = low; value <= high; value++) {
        inq_netlist_test(r->netlist, wire, value);
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_OR);
    }
    return INQ_OK;
}

static inq_status read_set(inq_blif_reader *r, uint32_t wire, char *entry)
{
    const bool negated = *entry == '!';
    entry += negated;
    const bool all = strcmp(entry, "-") == 0;
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, all);
    if (!unwrap(&entry, '(', ')') && !strchr(entry, '-'))
        unwrap(&entry, '{', '}');
    for (char *member; !all && (member = strsep(&entry, ","));)
        INQ_TRY(read_member(r, wire, member));
    if (negated)
        inq_netlist_negate(r->netlist);
    return INQ_OK;
}

/* A value, or =WIRE for that of an input. */
static inq_status read_result(inq_blif_reader *r, char *entry)
{
    uint32_t operand;
    if (*entry != '=') {
        INQ_TRY(read_value(r, r->output, entry, &operand));
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, operand);
    } else {
        INQ_TRY(inq_netlist_wire(r->netlist, entry + 1, &operand));
        inq_netlist_step(r->netlist, INQ_STEP_READ, operand);
    }
    return INQ_OK;
}

inq_status inq_blif_mv_row(inq_blif_reader *r)
{
    if (r->words.size != r->inputs.size + 1)
        return INQ_SOURCE_FAIL(r->netlist->source,
                               "expected a row of %zu entries, one for each wire",
                               r->inputs.size + 1);
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 1);
    for (size_t p = 0; p < r->inputs.size; p++) {
        INQ_TRY(read_set(r, r->inputs.at[p], r->words.at[p]));
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_AND);
    }
    return read_result(r, INQ_LAST(r->words));
}

inq_status inq_blif_mv_default(inq_blif_reader *r)
{
    if (r->output == INQ_NONE || r->words.size != 2 || r->fallback != INQ_DIAGRAM_UNSET)
        return INQ_SOURCE_FAIL(r->netlist->source, "a table may have one .default, of one value");
    r->multi_valued = true;
    return read_value(r, r->output, r->words.at[1], &r->fallback);
}
