/* BLIF and BLIF-MV: the top model of a file, with its parts put in. In both a row gives a value to
 * the settings that it matches, and all others get a default. */
#include "circuit/format/formats.h"

#include "circuit/format/blif_file.h"
#include "circuit/format/cells.h"

typedef struct {
    inq_netlist *netlist;
    inq_blif_file file;
    inq_text line;
    INQ_ARRAY(char *) words;
    INQ_ARRAY(inq_pin) pins;

    /* The gate whose rows are being read. */
    uint32_t output;   /* INQ_NONE between gates */
    uint32_t fallback; /* its value where no row applies, or INQ_DIAGRAM_UNSET */

    uint32_t latch; /* the one whose initial value the next row gives, or INQ_NONE */

    bool multi_valued; /* rows are those of BLIF-MV */
    inq_table symbols; /* "WIRE NAME" for each named value, and beside them the values */
    inq_indices symbol_values;
    inq_text symbol;
} blif_reader;

/* These say nothing about what a circuit computes. */
static const char *const ignored[] = {
    ".model",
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
    ".root",
    NULL,
};

/* ---- What BLIF-MV adds ----
 * .mv gives wires more values, perhaps named, and a row's entry is a set of them: - for all, 2,
 * (0,2), {1-3}, or ! before any of these. */

static inq_status spell_symbol(blif_reader *r, uint32_t wire, const char *name)
{
    inq_text_reset(&r->symbol);
    inq_text_format(&r->symbol, "%u %s", wire, name);
    return r->symbol.status;
}

static inq_status declare(blif_reader *r, const char *name, uint32_t values, size_t symbols_at)
{
    uint32_t wire, number;
    INQ_TRY(inq_netlist_wire(r->netlist, name, &wire));
    uint32_t *declared = &r->netlist->nets.at[wire].values;
    if (*declared != 2 && *declared != values)
        return INQ_NETLIST_FAIL(r->netlist, "'%s' already has %u values",
                                inq_names_at(r->netlist->names, wire), *declared);
    *declared = values;
    for (size_t i = symbols_at; i < r->words.size; i++) {
        INQ_TRY(spell_symbol(r, wire, r->words.at[i]));
        INQ_TRY(inq_table_add(&r->symbols, r->symbol.at, r->symbol.size, &number));
        if (number == r->symbol_values.size)
            INQ_TRY(INQ_PUSH(r->symbol_values, (uint32_t)(i - symbols_at)));
        if (r->symbol_values.at[number] != i - symbols_at)
            return INQ_NETLIST_FAIL(r->netlist, "'%s' already has another value named '%s'", name,
                                    r->words.at[i]);
    }
    return INQ_OK;
}

static inq_status read_mv(blif_reader *r)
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
        return INQ_NETLIST_FAIL(r->netlist,
                                "expected .mv WIRE,WIRE COUNT with a count from "
                                "2 to %d, and a name for each value or none",
                                INQ_CIRCUIT_MOST_VALUES);
    for (size_t i = 1; i < count_at; i++)
        for (const char *name; (name = strsep(&words[i], ","));)
            if (*name)
                INQ_TRY(declare(r, name, (uint32_t)values, count_at + 1));
    return INQ_OK;
}

static inq_status read_value(blif_reader *r, uint32_t wire, char *word, uint32_t *value)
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
        return INQ_NETLIST_FAIL(
            r->netlist,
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
static inq_status read_member(blif_reader *r, uint32_t wire, char *member)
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
        return INQ_NETLIST_FAIL(r->netlist, "a range must start with its lower value");
    for (uint32_t value = low; value <= high; value++) {
        inq_netlist_test(r->netlist, wire, value);
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_OR);
    }
    return INQ_OK;
}

static inq_status read_set(blif_reader *r, uint32_t wire, char *entry)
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

static inq_status read_mv_row(blif_reader *r)
{
    if (r->words.size != r->netlist->inputs.size + 1)
        return INQ_NETLIST_FAIL(r->netlist, "expected a row of %zu entries, one for each wire",
                                r->netlist->inputs.size + 1);
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 1);
    for (size_t p = 0; p < r->netlist->inputs.size; p++) {
        INQ_TRY(read_set(r, r->netlist->inputs.at[p], r->words.at[p]));
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_AND);
    }

    /* The result is a value, or =WIRE for that of an input. */
    char *result = INQ_LAST(r->words);
    const bool copies = *result == '=';
    uint32_t operand;
    INQ_TRY(copies ? inq_netlist_wire(r->netlist, result + 1, &operand)
                   : read_value(r, r->output, result, &operand));
    inq_netlist_step(r->netlist, copies ? INQ_STEP_READ : INQ_STEP_NUMBER, operand);
    return INQ_OK;
}

static inq_status read_default(blif_reader *r)
{
    if (r->output == INQ_NONE || r->words.size != 2 || r->fallback != INQ_DIAGRAM_UNSET)
        return INQ_NETLIST_FAIL(r->netlist, "a table may have one .default, of one value");
    r->multi_valued = true;
    return read_value(r, r->output, r->words.at[1], &r->fallback);
}

static inq_status start_reset(blif_reader *r)
{
    if (r->words.size != 2)
        return INQ_NETLIST_FAIL(r->netlist, ".reset must name one latch, and give it a constant");
    return inq_netlist_wire(r->netlist, r->words.at[1], &r->latch);
}

/* A latch that may start anywhere rests at 0. ABC writes 2 for that, as in BLIF. */
static inq_status read_reset_row(blif_reader *r)
{
    const uint32_t latch = r->latch;
    inq_net *net = &r->netlist->nets.at[latch];
    char *word = INQ_LAST(r->words);
    r->latch = INQ_NONE;
    if (strcmp(word, "-") == 0 || (net->values == 2 && strcmp(word, "2") == 0))
        return INQ_OK;
    return read_value(r, latch, word, &net->rest);
}

/* ---- Lines and gates ---- */

/* Words end at spaces, except inside BLIF-MV's sets, as in (1, 2). */
static inq_status split_words(blif_reader *r, uint32_t line)
{
    r->netlist->line = r->file.lines.at[line].number;
    r->words.size = 0;
    inq_text_reset(&r->line);
    inq_text_add(&r->line, r->file.text.at + r->file.lines.at[line].start);
    INQ_TRY(r->line.status);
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

static inq_status end_gate(blif_reader *r)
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

static inq_status start_gate(blif_reader *r)
{
    const size_t last = r->words.size - 1;
    if (last == 0)
        return INQ_NETLIST_FAIL(r->netlist, "%s needs a wire", r->words.at[0]);
    INQ_TRY(inq_netlist_define(r->netlist, r->words.at[last], &r->output));
    r->fallback = INQ_DIAGRAM_UNSET;
    for (size_t i = 1; i < last; i++) {
        if (strcmp(r->words.at[i], "->") == 0) {
            if (i + 1 == last)
                break;
            return INQ_NETLIST_FAIL(r->netlist, "give each output a table of its own");
        }
        INQ_TRY(inq_netlist_input(r->netlist, r->words.at[i]));
    }
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, INQ_DIAGRAM_UNSET);
    return INQ_OK;
}

static inq_status read_cube(blif_reader *r)
{
    const size_t fan_in = r->netlist->inputs.size;
    const char *cube = fan_in ? r->words.at[0] : "", *result = INQ_LAST(r->words);
    if (r->words.size != (fan_in ? 2 : 1) || strspn(cube, "01-") != fan_in || cube[fan_in] ||
        strspn(result, "01") != 1 || result[1])
        return INQ_NETLIST_FAIL(r->netlist,
                                "expected a row: 0, 1 or - for each of %zu input%s, then 0 or 1",
                                fan_in, inq_plural(fan_in));
    const uint32_t value = *result == '1';
    if (r->fallback == value)
        return INQ_NETLIST_FAIL(r->netlist, "a gate's rows must all end in 1, or all in 0");
    r->fallback = !value;

    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 1);
    for (size_t p = 0; p < fan_in; p++) {
        if (cube[p] != '-') {
            inq_netlist_test(r->netlist, r->netlist->inputs.at[p], cube[p] == '1');
            inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_AND);
        }
    }
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, value);
    return INQ_OK;
}

static inq_status read_row(blif_reader *r)
{
    if (r->output == INQ_NONE)
        return INQ_NETLIST_FAIL(r->netlist, "a row must follow .names or .table");
    INQ_TRY(r->multi_valued ? read_mv_row(r) : read_cube(r));
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_THEN);
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_MERGE);
    return r->netlist->status;
}

static inq_status read_latch(const blif_reader *r)
{
    if (r->words.size < 3)
        return INQ_NETLIST_FAIL(r->netlist, ".latch needs an input and an output");
    const bool starts_high = r->words.size % 2 == 0 && strcmp(INQ_LAST(r->words), "1") == 0;
    return inq_netlist_latch(r->netlist, r->words.at[2], starts_high);
}

static bool is(const blif_reader *r, const char *command)
{
    return strcmp(r->words.at[0], command) == 0;
}

/* Yosys's .conn and ABC's .barbuf copy their first wire to their second. */
static inq_status read_buffer(const blif_reader *r)
{
    if (r->words.size != 3)
        return INQ_NETLIST_FAIL(r->netlist, "%s needs two wires", r->words.at[0]);
    inq_pin pins[] = {{"a", r->words.at[1]}, {"y", r->words.at[2]}};
    return inq_cell_add(r->netlist, "buf", pins, INQ_COUNT_OF(pins));
}

static bool declares_ports(const blif_reader *r)
{
    return is(r, ".inputs") || is(r, ".outputs") || is(r, ".clock");
}

/* Those of a part are its caller's wires. */
static inq_status read_ports(const blif_reader *r)
{
    for (size_t i = 1; i < r->words.size && !r->netlist->scope; i++) {
        uint32_t wire;
        INQ_TRY(is(r, ".outputs") ? inq_netlist_output(r->netlist, r->words.at[i])
                                  : inq_netlist_define(r->netlist, r->words.at[i], &wire));
    }
    return INQ_OK;
}

/* Reads PIN=WIRE from the words after a model's name. BLIF-MV names the instance before them. */
static inq_status read_pins(blif_reader *r, const char **instance)
{
    if (r->words.size < 2)
        return INQ_NETLIST_FAIL(r->netlist, "%s needs the name of a model", r->words.at[0]);
    r->pins.size = 0;
    *instance = r->words.size > 2 && !strchr(r->words.at[2], '=') ? r->words.at[2] : NULL;
    for (size_t i = *instance ? 3 : 2; i < r->words.size; i++) {
        char *wire = r->words.at[i];
        const char *name = strsep(&wire, "=");
        if (!*name || !wire)
            return INQ_NETLIST_FAIL(r->netlist, "expected PIN=WIRE, not '%s'", name);
        if (*wire)
            INQ_TRY(INQ_PUSH(r->pins, (inq_pin){name, wire}));
    }
    return INQ_OK;
}

static inq_status read_cell(blif_reader *r)
{
    const char *instance;
    INQ_TRY(read_pins(r, &instance));
    return inq_cell_add(r->netlist, r->words.at[1], r->pins.at, r->pins.size);
}

static inq_status read_line(blif_reader *r)
{
    const char *command = r->words.at[0];
    if (r->latch != INQ_NONE)
        return read_reset_row(r);
    if (*command != '.')
        return read_row(r);
    if (is(r, ".default") || is(r, ".def"))
        return read_default(r);
    INQ_TRY(end_gate(r));
    r->multi_valued |= is(r, ".mv") || is(r, ".table");
    if (is(r, ".names") || is(r, ".table"))
        return start_gate(r);
    if (declares_ports(r))
        return read_ports(r);
    if (is(r, ".mv"))
        return read_mv(r);
    if (is(r, ".latch"))
        return read_latch(r);
    if (is(r, ".reset") || is(r, ".r"))
        return start_reset(r);
    if (is(r, ".subckt") || is(r, ".gate"))
        return read_cell(r);
    if (is(r, ".conn") || is(r, ".barbuf"))
        return read_buffer(r);
    if (g_strv_contains(ignored, command))
        return INQ_OK;
    return INQ_NETLIST_FAIL(r->netlist, "%s is not read; %s", command,
                            is(r, ".search") ? "copy that file's models into this one"
                                             : "describe the circuit by .names or .table gates");
}

/* ---- Models and their parts ---- */

static void scope_clear(inq_netlist_scope *scope)
{
    inq_table_clear(&scope->ports);
    INQ_FREE(scope->prefix.at, scope->wires.at);
}

/* An instance without a name is called after its model and its place among its caller's parts. */
static inq_status open_scope(blif_reader *r, uint32_t line, uint32_t place,
                             inq_netlist_scope *scope)
{
    const char *instance;
    INQ_TRY(read_pins(r, &instance));
    size_t length = instance ? strlen(instance) : 0;
    if (!instance && line + 1 < r->file.lines.size)
        instance = inq_blif_argument(&r->file, line + 1, ".cname", &length);
    inq_text_add(&scope->prefix, r->netlist->scope ? r->netlist->scope->prefix.at : "");
    if (instance)
        inq_text_format(&scope->prefix, "%.*s.", (int)length, instance);
    else
        inq_text_format(&scope->prefix, "%s_%u.", r->words.at[1], place);
    INQ_TRY(scope->prefix.status);
    INQ_TRY(inq_netlist_charge(r->netlist, (double)scope->prefix.size));

    for (size_t i = 0; i < r->pins.size; i++) {
        const inq_pin pin = r->pins.at[i];
        uint32_t port, wire;
        INQ_TRY(inq_table_add(&scope->ports, pin.name, strlen(pin.name), &port));
        if (port < i)
            return INQ_NETLIST_FAIL(r->netlist, "the port '%s' is connected twice", pin.name);
        INQ_TRY(inq_netlist_wire(r->netlist, pin.wire, &wire));
        INQ_TRY(INQ_PUSH(scope->wires, wire));
    }
    return INQ_OK;
}

static inq_status check_ports(blif_reader *r, uint32_t call, const inq_netlist_scope *scope)
{
    INQ_AUTO bool *declared = NULL;
    INQ_TRY(INQ_NEW(declared, scope->wires.size));
    const inq_blif_model part = r->file.models.at[r->file.lines.at[call].part];
    for (uint32_t line = part.first; line < part.end; line++) {
        INQ_TRY(split_words(r, line));
        for (size_t i = 1; i < r->words.size && declares_ports(r); i++) {
            const char *name = r->words.at[i];
            const uint32_t port = inq_table_find(&scope->ports, name, strlen(name));
            if (port != INQ_NONE)
                declared[port] = true;
        }
    }
    r->netlist->line = r->file.lines.at[call].number;
    for (uint32_t port = 0; port < scope->wires.size; port++) {
        size_t length;
        const char *name = inq_table_key(&scope->ports, port, &length);
        if (!declared[port])
            return INQ_NETLIST_FAIL(r->netlist, "this model has no port '%.*s'", (int)length, name);
    }
    return INQ_OK;
}

static inq_status read_model(blif_reader *r, uint32_t number);

static inq_status read_part(blif_reader *r, uint32_t line, uint32_t place)
{
    INQ_AUTO_CLEAR(scope_clear) inq_netlist_scope scope = {0};
    INQ_TRY(end_gate(r));
    INQ_TRY(open_scope(r, line, place, &scope));
    INQ_TRY(check_ports(r, line, &scope));
    const inq_netlist_scope *outer = r->netlist->scope;
    r->netlist->scope = &scope;
    const inq_status status = read_model(r, r->file.lines.at[line].part);
    r->netlist->scope = outer;
    return status;
}

static inq_status read_model(blif_reader *r, uint32_t number)
{
    const inq_blif_model model = r->file.models.at[number];
    for (uint32_t line = model.first, parts = 0; line < model.end; line++) {
        INQ_TRY(split_words(r, line));
        INQ_TRY(r->file.lines.at[line].part == INQ_NONE ? read_line(r)
                                                        : read_part(r, line, ++parts));
    }
    return end_gate(r);
}

/* Yosys can leave out the definitions of its constants, in parts too. */
static void define_constants(const inq_netlist *netlist)
{
    for (uint32_t wire = 0; wire < netlist->nets.size; wire++) {
        const char *name = strrchr(inq_names_at(netlist->names, wire), '$');
        inq_net *net = &netlist->nets.at[wire];
        if (name && !net->defined &&
            g_strv_contains((const char *[]){"$false", "$true", "$undef", NULL}, name)) {
            net->defined = true;
            net->rest = strcmp(name, "$true") == 0;
        }
    }
}

static void reader_clear(blif_reader *r)
{
    inq_blif_file_clear(&r->file);
    inq_table_clear(&r->symbols);
    INQ_FREE(r->line.at, r->words.at, r->pins.at, r->symbol_values.at, r->symbol.at);
}

inq_status inq_blif_read(inq_netlist *netlist)
{
    INQ_AUTO_CLEAR(reader_clear)
    blif_reader r = {.netlist = netlist, .output = INQ_NONE, .latch = INQ_NONE};
    INQ_TRY(inq_blif_file_read(netlist, &r.file));
    INQ_TRY(read_model(&r, r.file.top));
    define_constants(netlist);
    return INQ_OK;
}
