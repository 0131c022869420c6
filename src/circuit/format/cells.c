#include "circuit/format/cells.h"

#include <stdlib.h>

typedef enum {
    CELL_CONSTANT,
    CELL_BUFFER,      /* digits in its name give its strength */
    CELL_GATE,        /* they count its inputs */
    CELL_ORDERED,     /* it has two inputs, A and B */
    CELL_TWO_LEVELS,  /* each digit counts the inputs of an inner gate, as in AOI21 */
    CELL_MULTIPLEXER, /* the selectors come after the data */
} cell_shape;

typedef struct {
    const char *stem;
    cell_shape shape;
    inq_operator op;
    bool negated;
} cell_kind;

static const cell_kind kinds[] = {
    {"zero", CELL_CONSTANT, INQ_OP_OR},
    {"const0", CELL_CONSTANT, INQ_OP_OR},
    {"one", CELL_CONSTANT, INQ_OP_OR, .negated = true},
    {"const1", CELL_CONSTANT, INQ_OP_OR, .negated = true},
    {"buf", CELL_BUFFER, INQ_OP_OR},
    {"buffer", CELL_BUFFER, INQ_OP_OR},
    {"inv", CELL_BUFFER, INQ_OP_OR, .negated = true},
    {"not", CELL_BUFFER, INQ_OP_OR, .negated = true},
    {"and", CELL_GATE, INQ_OP_AND},
    {"nand", CELL_GATE, INQ_OP_AND, .negated = true},
    {"or", CELL_GATE, INQ_OP_OR},
    {"nor", CELL_GATE, INQ_OP_OR, .negated = true},
    {"xor", CELL_GATE, INQ_OP_XOR},
    {"xnor", CELL_GATE, INQ_OP_XOR, .negated = true},
    {"andnot", CELL_ORDERED, INQ_OP_GREATER},
    {"ornot", CELL_ORDERED, INQ_OP_LESS, .negated = true},
    {"aoi", CELL_TWO_LEVELS, INQ_OP_OR, .negated = true},
    {"oai", CELL_TWO_LEVELS, INQ_OP_AND, .negated = true},
    {"mux", .shape = CELL_MULTIPLEXER},
    {"nmux", .shape = CELL_MULTIPLEXER, .negated = true},
};

/* Yosys counts all inputs of an AOI or OAI, and the MCNC library has two layouts of XOR and XNOR.
 */
static const char *const synonyms[][2] = {
    {"aoi3", "aoi21"}, {"aoi4", "aoi22"}, {"oai3", "oai21"},   {"oai4", "oai22"},
    {"xor2a", "xor2"}, {"xor2b", "xor2"}, {"xnor2a", "xnor2"}, {"xnor2b", "xnor2"},
};

static const char *const flip_flop_stems[] = {"dff",    "sdff",    "adff", "aldff",
                                              "dlatch", "adlatch", "sr_",  "ff_"};

static const char *const output_pins[] = {"o", "out", "x", "y", "z", "zn"};

typedef struct {
    const cell_kind *kind;
    const char *digits; /* what follows the stem */
    const inq_pin *inputs;
    size_t fan_in;
} cell;

/* After the digits only a strength may follow, as in NAND2_X1. Other letters may mean inverted
 * inputs, as in nand2b. */
static bool find_kind(const char *name, cell *c)
{
    for (size_t i = 0; i < INQ_COUNT_OF(synonyms); i++)
        if (strcmp(name, synonyms[i][0]) == 0)
            name = synonyms[i][1];
    for (c->kind = kinds; c->kind < kinds + INQ_COUNT_OF(kinds); c->kind++) {
        if (!g_str_has_prefix(name, c->kind->stem))
            continue;
        c->digits = name + strlen(c->kind->stem);
        if (!c->digits[strspn(c->digits, G_CSET_DIGITS "_x")])
            return true;
    }
    return false;
}

/* Libraries name the inputs of an AOI21 A, B and C, or else letter each inner gate, as in A, B1 and
 * B2. Gives the number of inputs of the inner gate that starts at input `first`. */
static size_t inner_fan_in(const cell *c, size_t gate, size_t first)
{
    if (!c->inputs[0].name[1] && !c->inputs[c->fan_in - 1].name[1])
        return (size_t)g_ascii_digit_value(c->digits[gate]);
    size_t end = first;
    while (end < c->fan_in && c->inputs[end].name[0] == c->inputs[first].name[0])
        end++;
    return end - first;
}

static bool inner_gates_fit(const cell *c)
{
    int missing[10] = {0}; /* inner gates, by their number of inputs */
    size_t gates = 0, first = 0;
    for (; g_ascii_isdigit(c->digits[gates]) && first < c->fan_in; gates++) {
        const size_t size = inner_fan_in(c, gates, first);
        if (size == 0 || size >= INQ_COUNT_OF(missing))
            return false;
        missing[g_ascii_digit_value(c->digits[gates])]++;
        missing[size]--;
        first += size;
    }
    for (size_t size = 0; size < INQ_COUNT_OF(missing); size++)
        if (missing[size])
            return false;
    return gates > 1 && first == c->fan_in && !g_ascii_isdigit(c->digits[gates]);
}

static size_t count_selectors(const cell *c)
{
    return g_bit_storage(c->fan_in) - 1;
}

static bool pins_fit(const cell *c)
{
    const size_t number = strtoul(c->digits, NULL, 10);
    switch (c->kind->shape) {
    case CELL_CONSTANT:
        return c->fan_in == 0;
    case CELL_BUFFER:
        return c->fan_in == 1;
    case CELL_GATE:
        return c->fan_in == (number ? number : 2);
    case CELL_ORDERED:
        return c->fan_in == 2 && inq_is_keyword(c->inputs[0].name, "a");
    case CELL_TWO_LEVELS:
        return inner_gates_fit(c);
    case CELL_MULTIPLEXER: /* not a MUX2, which inverts in some libraries */
        return number != 2 && !strchr(c->digits, 'x') && c->fan_in >= 3 &&
               c->fan_in == (1U << count_selectors(c)) + count_selectors(c) &&
               inq_is_keyword(c->inputs[c->fan_in - count_selectors(c)].name, "s");
    }
    return false;
}

static void push_gate(inq_netlist *netlist, inq_operator op, const uint32_t *inputs, size_t size)
{
    inq_netlist_step(netlist, size ? INQ_STEP_READ : INQ_STEP_NUMBER, size ? inputs[0] : 0);
    for (size_t p = 1; p < size; p++) {
        inq_netlist_step(netlist, INQ_STEP_READ, inputs[p]);
        inq_netlist_step(netlist, INQ_STEP_APPLY, op);
    }
}

static void push_two_levels(inq_netlist *netlist, const cell *c)
{
    const inq_operator outer = c->kind->op, inner = outer == INQ_OP_OR ? INQ_OP_AND : INQ_OP_OR;
    inq_netlist_step(netlist, INQ_STEP_NUMBER, outer == INQ_OP_AND);
    for (size_t gate = 0, first = 0, size; first < c->fan_in; gate++, first += size) {
        size = inner_fan_in(c, gate, first);
        push_gate(netlist, inner, netlist->inputs.at + first, size);
        inq_netlist_step(netlist, INQ_STEP_APPLY, outer);
    }
}

static void push_multiplexer(inq_netlist *netlist, size_t selectors)
{
    const uint32_t *inputs = netlist->inputs.at, data = 1U << selectors;
    inq_netlist_step(netlist, INQ_STEP_NUMBER, 0);
    for (uint32_t chosen = 0; chosen < data; chosen++) {
        inq_netlist_step(netlist, INQ_STEP_READ, inputs[chosen]);
        for (size_t s = 0; s < selectors; s++) {
            inq_netlist_test(netlist, inputs[data + s], chosen >> s & 1);
            inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_AND);
        }
        inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_OR);
    }
}

static inq_status add_gate(inq_netlist *netlist, const cell *c, const char *output)
{
    uint32_t wire;
    INQ_TRY(inq_netlist_define(netlist, output, &wire));
    for (size_t p = 0; p < c->fan_in; p++)
        INQ_TRY(inq_netlist_input(netlist, c->inputs[p].wire));
    if (c->kind->shape == CELL_TWO_LEVELS)
        push_two_levels(netlist, c);
    else if (c->kind->shape == CELL_MULTIPLEXER)
        push_multiplexer(netlist, count_selectors(c));
    else
        push_gate(netlist, c->kind->op, netlist->inputs.at, c->fan_in);
    if (c->kind->negated)
        inq_netlist_negate(netlist);
    return inq_netlist_end(netlist, wire);
}

static bool is_flip_flop(const char *name)
{
    for (size_t i = 0; i < INQ_COUNT_OF(flip_flop_stems); i++)
        if (g_str_has_prefix(name, flip_flop_stems[i]))
            return true;
    return false;
}

static bool is_output(const inq_pin *pin)
{
    for (size_t i = 0; i < INQ_COUNT_OF(output_pins); i++)
        if (inq_is_keyword(pin->name, output_pins[i]))
            return true;
    return false;
}

/* Inputs by name, and then outputs. */
static int compare_pins(const void *left, const void *right)
{
    const inq_pin *a = left, *b = right;
    const int order = is_output(a) - is_output(b);
    return order ? order : g_ascii_strcasecmp(a->name, b->name);
}

/* Yosys's cells for whole words, such as $and, have a pin A[0] and so on for each bit. */
static bool has_one_bit_output(const inq_pin *pins, size_t size)
{
    for (size_t p = 0; p < size; p++)
        if (strchr(pins[p].name, '[') || is_output(&pins[p]) != (p + 1 == size))
            return false;
    return true;
}

static inq_status refuse(const inq_netlist *netlist, const char *name)
{
    return INQ_NETLIST_FAIL(netlist, "'%s' is neither a model in this file nor a known cell; %s",
                            name,
                            *name == '$' ? "have Yosys break it into gates, with synth or techmap"
                                         : "add its .model, or turn cells into plain gates with "
                                           "ABC's unmap, or Yosys's read_liberty and flatten");
}

inq_status inq_cell_add(inq_netlist *netlist, const char *name, inq_pin *pins, size_t size)
{
    if (size == 0)
        return refuse(netlist, name);
    g_autofree char *plain = g_ascii_strdown(name + strspn(name, "$_"), -1);
    if (is_flip_flop(plain))
        for (size_t p = 0; p < size; p++)
            if (inq_is_keyword(pins[p].name, "q"))
                return inq_netlist_latch(netlist, pins[p].wire, 0);
    if (g_str_has_suffix(plain, "_"))
        plain[strlen(plain) - 1] = '\0';
    qsort(pins, size, sizeof *pins, compare_pins);
    cell c = {.inputs = pins, .fan_in = size - 1};
    if (!has_one_bit_output(pins, size) || !find_kind(plain, &c) || !pins_fit(&c))
        return refuse(netlist, name);
    return add_gate(netlist, &c, pins[c.fan_in].wire);
}
