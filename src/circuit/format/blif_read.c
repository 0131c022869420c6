/* BLIF and BLIF-MV: the first model of a file, which must be flat. In both a row gives a value to
 * the settings that it matches, and all others get a default. */
#include "circuit/format/blif.h"

#include <glib.h>
#include <string.h>

/* These say nothing about what a circuit computes. */
static const char *const ignored[] = {".model",
                                      ".attr",
                                      ".param",
                                      ".cname",
                                      ".area",
                                      ".delay",
                                      ".wire",
                                      ".wire_load_slope",
                                      ".input_arrival",
                                      ".default_input_arrival",
                                      ".output_required",
                                      ".default_output_required",
                                      ".input_drive",
                                      ".default_input_drive",
                                      ".output_load",
                                      ".default_output_load",
                                      ".max_input_load",
                                      ".default_max_input_load",
                                      ".cycle",
                                      ".clock_event",
                                      ".spec",
                                      NULL};

/* Words end at spaces, except inside BLIF-MV's sets, as in (1, 2). */
static inq_status split_words(inq_blif_reader *r)
{
    r->words.size = 0;
    const bool has_sets = r->multi_valued && r->line.at[0] != '.';
    for (char *at = r->line.at; *(at += strspn(at, " \t"));) {
        INQ_TRY(INQ_PUSH(r->words, at));
        for (long open = 0; *at && (open > 0 || !g_ascii_isspace(*at)); at++)
            open += has_sets * ((*at == '(' || *at == '{') - (*at == ')' || *at == '}'));
        if (*at)
            *at++ = '\0';
    }
    return INQ_OK;
}

/* The words of the next line that has any; none at the end. */
static inq_status next_words(inq_blif_reader *r)
{
    inq_text_reset(&r->line);
    for (bool continued = true; continued;) {
        char *line;
        INQ_TRY(inq_netlist_line(r->netlist, &line));
        if (!line)
            break;
        inq_text_add(&r->line, line);
        INQ_TRY(r->line.status);
        continued = r->line.size == 0 || g_str_has_suffix(line, "\\");
        if (continued && *line)
            r->line.at[--r->line.size] = '\0';
    }
    r->words.size = 0;
    return r->line.size ? split_words(r) : INQ_OK;
}

static inq_status end_gate(inq_blif_reader *r)
{
    const uint32_t wire = r->output;
    if (wire == INQ_NONE)
        return INQ_OK;
    r->output = INQ_NONE;
    const bool is_empty_cover = !r->multi_valued && r->fallback == INQ_DIAGRAM_UNSET;
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, is_empty_cover ? 0 : r->fallback);
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_ELSE);
    return inq_netlist_end(r->netlist, wire);
}

static inq_status start_gate(inq_blif_reader *r)
{
    const size_t last = r->words.size - 1;
    if (last == 0)
        return INQ_SOURCE_FAIL(r->netlist->source, "%s needs a wire", r->words.at[0]);
    INQ_TRY(inq_netlist_define(r->netlist, r->words.at[last], &r->output));
    r->inputs.size = 0;
    r->fallback = INQ_DIAGRAM_UNSET;
    for (size_t i = 1; i < last; i++) {
        if (strcmp(r->words.at[i], "->") == 0) {
            if (i + 1 == last)
                break;
            return INQ_SOURCE_FAIL(r->netlist->source, "give each output a table of its own");
        }
        uint32_t wire;
        INQ_TRY(inq_netlist_wire(r->netlist, r->words.at[i], &wire));
        INQ_TRY(INQ_PUSH(r->inputs, wire));
        inq_netlist_step(r->netlist, INQ_STEP_MENTION, wire);
    }
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, INQ_DIAGRAM_UNSET);
    return INQ_OK;
}

static inq_status read_cube(inq_blif_reader *r)
{
    const size_t fan_in = r->inputs.size;
    const char *cube = fan_in ? r->words.at[0] : "", *result = INQ_LAST(r->words);
    if (r->words.size != (fan_in ? 2 : 1) || strspn(cube, "01-") != fan_in || cube[fan_in] ||
        strspn(result, "01") != 1 || result[1])
        return INQ_SOURCE_FAIL(r->netlist->source,
                               "expected a row: 0, 1 or - for each of %zu input%s, then 0 or 1",
                               fan_in, inq_plural(fan_in));
    const uint32_t value = *result == '1';
    if (r->fallback == value)
        return INQ_SOURCE_FAIL(r->netlist->source, "a gate's rows must all end in 1, or all in 0");
    r->fallback = !value;

    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 1);
    for (size_t p = 0; p < fan_in; p++) {
        if (cube[p] != '-') {
            inq_netlist_test(r->netlist, r->inputs.at[p], cube[p] == '1');
            inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_AND);
        }
    }
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, value);
    return INQ_OK;
}

static inq_status read_row(inq_blif_reader *r)
{
    if (r->output == INQ_NONE)
        return INQ_SOURCE_FAIL(r->netlist->source, "a row must follow .names or .table");
    INQ_TRY(r->multi_valued ? inq_blif_mv_row(r) : read_cube(r));
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_THEN);
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_MERGE);
    return r->netlist->status;
}

static inq_status read_latch(const inq_blif_reader *r)
{
    if (r->words.size < 3)
        return INQ_SOURCE_FAIL(r->netlist->source, ".latch needs an input and an output");
    const bool starts_high = r->words.size % 2 == 0 && strcmp(INQ_LAST(r->words), "1") == 0;
    return inq_netlist_latch(r->netlist, r->words.at[2], starts_high);
}

static bool is(const inq_blif_reader *r, const char *command)
{
    return strcmp(r->words.at[0], command) == 0;
}

static inq_status read_ports(const inq_blif_reader *r)
{
    for (size_t i = 1; i < r->words.size; i++) {
        uint32_t wire;
        INQ_TRY(is(r, ".outputs") ? inq_netlist_output(r->netlist, r->words.at[i])
                                  : inq_netlist_define(r->netlist, r->words.at[i], &wire));
    }
    return INQ_OK;
}

static inq_status read_line(inq_blif_reader *r)
{
    const char *command = r->words.at[0];
    if (*command != '.')
        return read_row(r);
    if (is(r, ".default") || is(r, ".def"))
        return inq_blif_mv_default(r);
    INQ_TRY(end_gate(r));
    r->multi_valued |= is(r, ".mv") || is(r, ".table");
    if (is(r, ".names") || is(r, ".table"))
        return start_gate(r);
    if (is(r, ".inputs") || is(r, ".outputs") || is(r, ".clock"))
        return read_ports(r);
    if (is(r, ".mv"))
        return inq_blif_mv_declare(r);
    if (is(r, ".latch"))
        return read_latch(r);
    if (g_strv_contains(ignored, command))
        return INQ_OK;
    return INQ_SOURCE_FAIL(r->netlist->source,
                           "%s is not read; flatten the circuit into .names or "
                           ".table gates, with ABC or Yosys",
                           command);
}

inq_status inq_blif_read(inq_netlist *netlist)
{
    inq_status status;
    inq_blif_reader r = {netlist, .output = INQ_NONE};
    INQ_CHECK(next_words(&r));
    while (r.words.size && !is(&r, ".end") && !is(&r, ".exdc")) {
        INQ_CHECK(read_line(&r));
        INQ_CHECK(next_words(&r));
    }
    INQ_CHECK(end_gate(&r));
done:
    inq_free(r.line.at);
    inq_free(r.words.at);
    inq_free(r.inputs.at);
    inq_table_clear(&r.symbols);
    inq_free(r.symbol_values.at);
    inq_free(r.symbol.at);
    return status;
}
