/* The ISCAS .bench format: INPUT(a), OUTPUT(z) and z = NAND(a, b), with the constants and look-up
 * tables that ABC adds. */
#include "circuit/format/formats.h"

enum {
    WIDEST_TABLE = 16,
    ONE_OR_MORE = 2, /* stands for no exact number, since no kind needs just two inputs */
};

typedef struct {
    const char *name;
    inq_operator op;
    bool negated;
    size_t inputs; /* exactly, unless ONE_OR_MORE */
} gate_kind;

static const gate_kind kinds[] = {
    {"AND", .op = INQ_OP_AND, .inputs = ONE_OR_MORE},
    {"NAND", .op = INQ_OP_AND, .negated = true, .inputs = ONE_OR_MORE},
    {"OR", .op = INQ_OP_OR, .inputs = ONE_OR_MORE},
    {"NOR", .op = INQ_OP_OR, .negated = true, .inputs = ONE_OR_MORE},
    {"XOR", .op = INQ_OP_XOR, .inputs = ONE_OR_MORE},
    {"XNOR", .op = INQ_OP_XOR, .negated = true, .inputs = ONE_OR_MORE},
    {"BUFF", .op = INQ_OP_OR, .inputs = 1},
    {"BUF", .op = INQ_OP_OR, .inputs = 1},
    {"NOT", .op = INQ_OP_OR, .negated = true, .inputs = 1},
    {"GND", .op = INQ_OP_OR, .inputs = 0},
    {"VDD", .op = INQ_OP_OR, .negated = true, .inputs = 0},
};

/* Splits "HEAD(INSIDE)", leaving the head in `call`. Without brackets the inside is null. */
static inq_status split_call(const inq_netlist *netlist, char *call, char **inside)
{
    *inside = strchr(call, '(');
    if (*inside) {
        if (!g_str_has_suffix(call, ")"))
            return INQ_NETLIST_FAIL(netlist, "the line does not end with ')'");
        call[strlen(call) - 1] = '\0';
        *(*inside)++ = '\0';
        g_strstrip(*inside);
    }
    g_strstrip(call);
    return INQ_OK;
}

static inq_status check_name(const inq_netlist *netlist, const char *name)
{
    if (!*name)
        return INQ_NETLIST_FAIL(netlist, "a wire's name is missing");
    if (strpbrk(name, " \t,()="))
        return INQ_NETLIST_FAIL(netlist, "expected one wire's name, not '%s'", name);
    return INQ_OK;
}

/* Bit i of the number is the output for row i, whose lowest bit is the first input. */
static inq_status add_table(inq_netlist *netlist, const char *number)
{
    const size_t fan_in = netlist->inputs.size;
    if (g_ascii_strncasecmp(number, "0x", 2) != 0 || !number[2] || fan_in > WIDEST_TABLE ||
        number[2 + strspn(number + 2, "0123456789abcdefABCDEF")])
        return INQ_NETLIST_FAIL(netlist, "expected LUT 0xDIGITS and up to %d inputs in brackets",
                                WIDEST_TABLE);
    const size_t length = strlen(number);
    inq_netlist_step(netlist, INQ_STEP_NUMBER, 0);
    for (size_t row = 0; row < (size_t)1 << fan_in && row / 4 < length - 2; row++) {
        if (!(g_ascii_xdigit_value(number[length - 1 - row / 4]) >> row % 4 & 1))
            continue;
        inq_netlist_step(netlist, INQ_STEP_NUMBER, 1);
        for (size_t p = 0; p < fan_in; p++) {
            inq_netlist_test(netlist, netlist->inputs.at[p], row >> p & 1);
            inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_AND);
        }
        inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_OR);
    }
    return INQ_OK;
}

static inq_status add_gate(inq_netlist *netlist, const char *name)
{
    const gate_kind *kind = kinds;
    while (!inq_is_keyword(name, kind->name))
        if (++kind == kinds + INQ_COUNT_OF(kinds))
            return INQ_NETLIST_FAIL(netlist,
                                    "unknown gate '%s'; use AND, NAND, OR, NOR, "
                                    "XOR, XNOR, NOT, BUFF, LUT, VDD, GND or DFF",
                                    name);
    const size_t fan_in = netlist->inputs.size;
    if (kind->inputs == ONE_OR_MORE ? fan_in == 0 : fan_in != kind->inputs)
        return INQ_NETLIST_FAIL(netlist, "%s cannot have %zu input%s", kind->name, fan_in,
                                inq_plural(fan_in));
    inq_netlist_step(netlist, INQ_STEP_NUMBER, kind->op == INQ_OP_AND);
    for (size_t p = 0; p < fan_in; p++) {
        inq_netlist_step(netlist, INQ_STEP_READ, netlist->inputs.at[p]);
        inq_netlist_step(netlist, INQ_STEP_APPLY, kind->op);
    }
    if (kind->negated)
        inq_netlist_negate(netlist);
    return INQ_OK;
}

static inq_status read_gate(inq_netlist *netlist, const char *name, char *kind)
{
    char *inside;
    uint32_t wire;
    INQ_TRY(check_name(netlist, name));
    INQ_TRY(split_call(netlist, kind, &inside));
    if (inq_is_keyword(kind, "DFF") || inq_is_keyword(kind, "DFFRSE"))
        return inq_netlist_latch(netlist, name, 0);
    INQ_TRY(inq_netlist_define(netlist, name, &wire));
    for (char *list = inside && *inside ? inside : NULL, *input; (input = strsep(&list, ","));) {
        INQ_TRY(check_name(netlist, g_strstrip(input)));
        INQ_TRY(inq_netlist_input(netlist, input));
    }
    const bool is_table = g_ascii_strncasecmp(kind, "LUT", 3) == 0;
    INQ_TRY(is_table ? add_table(netlist, g_strchug(kind + 3)) : add_gate(netlist, kind));
    return inq_netlist_end(netlist, wire);
}

static inq_status read_declaration(inq_netlist *netlist, char *line)
{
    char *name;
    uint32_t wire;
    INQ_TRY(split_call(netlist, line, &name));
    if (!name || !(inq_is_keyword(line, "INPUT") || inq_is_keyword(line, "OUTPUT")))
        return INQ_NETLIST_FAIL(netlist,
                                "expected INPUT(wire), OUTPUT(wire) or wire = GATE(wires)");
    INQ_TRY(check_name(netlist, name));
    return inq_is_keyword(line, "INPUT") ? inq_netlist_define(netlist, name, &wire)
                                         : inq_netlist_output(netlist, name);
}

inq_status inq_bench_read(inq_netlist *netlist)
{
    inq_status status;
    for (char *line; (status = inq_netlist_line(netlist, &line)) == INQ_OK && line;) {
        char *left = g_strchomp(strsep(&line, "="));
        if (line)
            INQ_TRY(read_gate(netlist, left, line));
        else if (*left)
            INQ_TRY(read_declaration(netlist, left));
    }
    return status;
}
