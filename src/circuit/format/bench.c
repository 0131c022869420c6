/* The ISCAS .bench format: INPUT(a), OUTPUT(z) and z = NAND(a, b), with the constants and look-up
 * tables that ABC adds. */
#include "circuit/format/formats.h"

#include <glib.h>
#include <string.h>

enum {
    WIDEST_TABLE = 16
};

typedef struct {
    const char *name;
    inq_operator op;
    bool negated;
    size_t least_inputs, most_inputs;
} gate_kind;

static const gate_kind kinds[] = {
    {"AND", INQ_OP_AND, false, 1, SIZE_MAX}, {"NAND", INQ_OP_AND, true, 1, SIZE_MAX},
    {"OR", INQ_OP_OR, false, 1, SIZE_MAX},   {"NOR", INQ_OP_OR, true, 1, SIZE_MAX},
    {"XOR", INQ_OP_XOR, false, 1, SIZE_MAX}, {"XNOR", INQ_OP_XOR, true, 1, SIZE_MAX},
    {"BUFF", INQ_OP_OR, false, 1, 1},        {"BUF", INQ_OP_OR, false, 1, 1},
    {"NOT", INQ_OP_OR, true, 1, 1},          {"GND", INQ_OP_OR, false, 0, 0},
    {"VDD", INQ_OP_OR, true, 0, 0},
};

typedef struct {
    inq_netlist *netlist;
    inq_indices inputs;
} reader;

static bool is_word(const char *word, const char *keyword)
{
    return g_ascii_strcasecmp(word, keyword) == 0;
}

/* Splits "HEAD(INSIDE)", leaving the head in `call`. Without brackets the inside is null. */
static inq_status split_call(const reader *r, char *call, char **inside)
{
    *inside = strchr(call, '(');
    if (*inside) {
        if (!g_str_has_suffix(call, ")"))
            return INQ_SOURCE_FAIL(r->netlist->source, "the line does not end with ')'");
        call[strlen(call) - 1] = '\0';
        *(*inside)++ = '\0';
        g_strstrip(*inside);
    }
    g_strstrip(call);
    return INQ_OK;
}

static inq_status check_name(const reader *r, const char *name)
{
    if (!*name)
        return INQ_SOURCE_FAIL(r->netlist->source, "a wire's name is missing");
    if (strpbrk(name, " \t,()="))
        return INQ_SOURCE_FAIL(r->netlist->source, "expected one wire's name, not '%s'", name);
    return INQ_OK;
}

static inq_status read_inputs(reader *r, char *list)
{
    r->inputs.size = 0;
    if (list && !*list)
        return INQ_OK;
    for (char *name; (name = strsep(&list, ","));) {
        uint32_t wire;
        INQ_TRY(check_name(r, g_strstrip(name)));
        INQ_TRY(inq_netlist_wire(r->netlist, name, &wire));
        INQ_TRY(INQ_PUSH(r->inputs, wire));
        inq_netlist_step(r->netlist, INQ_STEP_MENTION, wire);
    }
    return INQ_OK;
}

/* Bit i of the number is the output for row i, whose lowest bit is the first input. */
static inq_status add_table(const reader *r, const char *number)
{
    const size_t fan_in = r->inputs.size;
    if (g_ascii_strncasecmp(number, "0x", 2) != 0 || !number[2] || fan_in > WIDEST_TABLE ||
        number[2 + strspn(number + 2, "0123456789abcdefABCDEF")])
        return INQ_SOURCE_FAIL(r->netlist->source,
                               "expected LUT 0xDIGITS and up to %d inputs in brackets",
                               WIDEST_TABLE);
    const size_t length = strlen(number);
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 0);
    for (size_t row = 0; row < (size_t)1 << fan_in && row / 4 < length - 2; row++) {
        if (!(g_ascii_xdigit_value(number[length - 1 - row / 4]) >> row % 4 & 1))
            continue;
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 1);
        for (size_t p = 0; p < fan_in; p++) {
            inq_netlist_test(r->netlist, r->inputs.at[p], row >> p & 1);
            inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_AND);
        }
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_OR);
    }
    return INQ_OK;
}

static inq_status add_gate(const reader *r, const char *name)
{
    const gate_kind *kind = kinds;
    while (!is_word(name, kind->name))
        if (++kind == kinds + INQ_COUNT_OF(kinds))
            return INQ_SOURCE_FAIL(r->netlist->source,
                                   "unknown gate '%s'; use AND, NAND, OR, NOR, "
                                   "XOR, XNOR, NOT, BUFF, LUT, VDD, GND or DFF",
                                   name);
    if (r->inputs.size < kind->least_inputs || r->inputs.size > kind->most_inputs)
        return INQ_SOURCE_FAIL(r->netlist->source, "%s cannot have %zu input%s", kind->name,
                               r->inputs.size, inq_plural(r->inputs.size));
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, kind->op == INQ_OP_AND);
    for (size_t p = 0; p < r->inputs.size; p++) {
        inq_netlist_step(r->netlist, INQ_STEP_READ, r->inputs.at[p]);
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, kind->op);
    }
    if (kind->negated)
        inq_netlist_negate(r->netlist);
    return INQ_OK;
}

static inq_status read_gate(reader *r, const char *name, char *kind)
{
    char *inside;
    uint32_t wire;
    INQ_TRY(check_name(r, name));
    INQ_TRY(split_call(r, kind, &inside));
    if (is_word(kind, "DFF"))
        return inq_netlist_latch(r->netlist, name, 0);
    INQ_TRY(inq_netlist_define(r->netlist, name, &wire));
    INQ_TRY(read_inputs(r, inside));
    const bool is_table = g_ascii_strncasecmp(kind, "LUT", 3) == 0;
    INQ_TRY(is_table ? add_table(r, g_strchug(kind + 3)) : add_gate(r, kind));
    return inq_netlist_end(r->netlist, wire);
}

static inq_status read_declaration(const reader *r, char *line)
{
    char *name;
    uint32_t wire;
    INQ_TRY(split_call(r, line, &name));
    if (!name || !(is_word(line, "INPUT") || is_word(line, "OUTPUT")))
        return INQ_SOURCE_FAIL(r->netlist->source,
                               "expected INPUT(wire), OUTPUT(wire) or wire = GATE(wires)");
    INQ_TRY(check_name(r, name));
    return is_word(line, "INPUT") ? inq_netlist_define(r->netlist, name, &wire)
                                  : inq_netlist_output(r->netlist, name);
}

inq_status inq_bench_read(inq_netlist *netlist)
{
    inq_status status;
    reader r = {netlist};
    for (char *line; (status = inq_netlist_line(netlist, &line)) == INQ_OK && line;) {
        char *left = g_strchomp(strsep(&line, "="));
        if (line)
            INQ_CHECK(read_gate(&r, left, line));
        else if (*left)
            INQ_CHECK(read_declaration(&r, left));
    }
done:
    inq_free(r.inputs.at);
    return status;
}
