/* SBML Level 3 with the package for qualitative models. A species is a wire, and a transition is
 * the rule of its outputs: a default level, and levels under conditions in MathML. */
#include "circuit/format/formats.h"

#include "io/xml.h"

typedef struct {
    const char *name;
    inq_operator op;
    bool negated;
    uint32_t operands; /* exactly, or 0 for any number; those with two compare levels */
} math_operator;

static const math_operator operations[] = {
    {"and", .op = INQ_OP_AND},
    {"or", .op = INQ_OP_OR},
    {"xor", .op = INQ_OP_XOR},
    {"not", .op = INQ_OP_OR, .negated = true, .operands = 1},
    {"eq", .op = INQ_OP_EQUAL, .operands = 2},
    {"neq", .op = INQ_OP_EQUAL, .negated = true, .operands = 2},
    {"lt", .op = INQ_OP_LESS, .operands = 2},
    {"geq", .op = INQ_OP_LESS, .negated = true, .operands = 2},
    {"gt", .op = INQ_OP_GREATER, .operands = 2},
    {"leq", .op = INQ_OP_GREATER, .negated = true, .operands = 2},
};

static const math_operator condition = {"math", .op = INQ_OP_OR, .operands = 1};

/* An open <apply>, or the <math> around them all. */
typedef struct {
    const math_operator *operation;
    uint32_t operands;
    uint32_t species, level; /* those that it compares */
} math_application;

typedef struct {
    inq_netlist *netlist;
    INQ_ARRAY(bool) open_ended; /* for each species: it has no maxLevel */
    size_t skipping;            /* the depth inside notes and annotations */
    inq_table thresholds;       /* inputs by id, and beside them their levels */
    inq_indices threshold_levels;
    bool has_names; /* the species go by their names */

    /* The transition at hand. */
    inq_indices outputs;
    uint32_t first_step, fallback, level, highest_level;
    bool in_transition, in_term, has_inputs;
    INQ_ARRAY(math_application) applications;
    inq_text word;
} sbml_reader;

static bool is(const char *name, const char *local)
{
    return strcmp(inq_xml_local(name), local) == 0;
}

static inq_status parse_level(const char *text, const char *what, uint32_t *level)
{
    guint64 number;
    if (!text ||
        !g_ascii_string_to_unsigned(text, 10, 0, INQ_CIRCUIT_MOST_VALUES - 1, &number, NULL))
        return INQ_FAIL(INQ_BAD_INPUT, "%s must be a whole number from 0 to %d", what,
                        INQ_CIRCUIT_MOST_VALUES - 1);
    *level = (uint32_t)number;
    return INQ_OK;
}

static inq_status find_species(const sbml_reader *r, const char *id, uint32_t *wire)
{
    *wire = inq_netlist_find_alias(r->netlist, id ? id : "");
    if (*wire == INQ_NONE)
        *wire = inq_names_find(r->netlist->names, id ? id : "");
    if (*wire == INQ_NONE)
        return INQ_FAIL(INQ_BAD_INPUT, "'%s' is not among the species declared above",
                        id ? id : "");
    return INQ_OK;
}

/* A species without maxLevel has as many levels as the model mentions. */
static void admit_level(const sbml_reader *r, uint32_t wire, uint32_t level)
{
    inq_net *net = &r->netlist->nets.at[wire];
    if (r->open_ended.at[wire])
        net->values = INQ_MAX(net->values, level + 1);
}

static inq_status open_species(sbml_reader *r, const char **attributes)
{
    const char *id = inq_xml_attribute(attributes, "id");
    const char *most = inq_xml_attribute(attributes, "maxLevel");
    if (!id || !*id || strpbrk(id, "\t\n\r"))
        return INQ_FAIL(INQ_BAD_INPUT, "a species needs an id");
    const char *name = r->has_names ? inq_xml_attribute(attributes, "name") : NULL;
    if (name && *name == '_' && inq_boolnet_misreads(name))
        name++;
    if (name && *name && !strpbrk(name, "\t\n\r") && strcmp(name, id) != 0)
        INQ_TRY(inq_netlist_alias(r->netlist, id, name));
    uint32_t wire, level = 1;
    INQ_TRY(inq_netlist_wire(r->netlist, id, &wire));
    if (wire < r->open_ended.size)
        return INQ_FAIL(INQ_BAD_INPUT, "the species '%s' is declared twice", id);
    if (most)
        INQ_TRY(parse_level(most, "maxLevel", &level));
    r->netlist->nets.at[wire] = (inq_net){.values = INQ_MAX(level, 1) + 1};
    INQ_TRY(INQ_PUSH(r->open_ended, !most));

    /* It rests at its initial level, unless a transition gives it a rule. */
    const char *initial = inq_xml_attribute(attributes, "initialLevel");
    if (!initial)
        return INQ_OK;
    INQ_TRY(parse_level(initial, "initialLevel", &level));
    admit_level(r, wire, level);
    r->netlist->nets.at[wire].rest = level;
    return INQ_OK;
}

static inq_status open_port(sbml_reader *r, const char **attributes, bool is_output)
{
    const char *species = inq_xml_attribute(attributes, "qualitativeSpecies");
    const char *effect = inq_xml_attribute(attributes, "transitionEffect");
    uint32_t wire;
    INQ_TRY(find_species(r, species, &wire));
    if (effect && strcmp(effect, is_output ? "assignmentLevel" : "none") != 0)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the effect '%s' belongs to a Petri net, not a logical model", effect);
    if (is_output) {
        if (r->netlist->nets.at[wire].defined)
            return INQ_FAIL(INQ_BAD_INPUT, "'%s' already has a transition; keep one of the two",
                            species);
        r->netlist->nets.at[wire].defined = true;
        return INQ_PUSH(r->outputs, wire);
    }

    r->has_inputs = true;
    const char *id = inq_xml_attribute(attributes, "id");
    const char *threshold = inq_xml_attribute(attributes, "thresholdLevel");
    if (!id || !threshold)
        return INQ_OK;
    uint32_t number;
    INQ_TRY(inq_table_add(&r->thresholds, id, strlen(id), &number));
    INQ_TRY(INQ_RESIZE(r->threshold_levels, inq_table_size(&r->thresholds)));
    return parse_level(threshold, "thresholdLevel", &r->threshold_levels.at[number]);
}

static void open_transition(sbml_reader *r)
{
    r->outputs.size = 0;
    r->first_step = (uint32_t)r->netlist->steps.size;
    r->fallback = INQ_DIAGRAM_UNSET;
    r->highest_level = 0;
    r->has_inputs = false;
    r->in_transition = true;
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, INQ_DIAGRAM_UNSET);
}

static inq_status close_transition(sbml_reader *r)
{
    inq_netlist *netlist = r->netlist;
    r->in_transition = false;
    INQ_TRY(netlist->status);
    if (netlist->steps.size == r->first_step + 1 && r->fallback == INQ_DIAGRAM_UNSET)
        return r->has_inputs ? INQ_FAIL(INQ_BAD_INPUT, "the transition has inputs but no function")
                             : INQ_OK;
    inq_netlist_step(netlist, INQ_STEP_NUMBER, r->fallback);
    inq_netlist_step(netlist, INQ_STEP_APPLY, INQ_OP_ELSE);
    for (size_t i = 0; i < r->outputs.size; i++) {
        admit_level(r, r->outputs.at[i], r->highest_level);
        netlist->nets.at[r->outputs.at[i]].first = r->first_step;
        INQ_TRY(inq_netlist_end(netlist, r->outputs.at[i]));
    }
    return INQ_OK;
}

static inq_status open_term(sbml_reader *r, const char **attributes, bool is_default)
{
    INQ_TRY(parse_level(inq_xml_attribute(attributes, "resultLevel"), "resultLevel", &r->level));
    r->highest_level = INQ_MAX(r->highest_level, r->level);
    if (is_default) {
        r->fallback = r->level;
        return INQ_OK;
    }
    r->in_term = true;
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 0);
    return INQ_PUSH(r->applications, (math_application){.operation = &condition});
}

static inq_status close_term(sbml_reader *r)
{
    r->in_term = false;
    if (r->applications.at[--r->applications.size].operands != 1)
        return INQ_FAIL(INQ_BAD_INPUT, "a function term needs one condition");
    inq_netlist_step(r->netlist, INQ_STEP_NUMBER, r->level);
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_THEN);
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_MERGE);
    return INQ_OK;
}

/* Hands what was just pushed to the innermost application. */
static inq_status add_operand(const sbml_reader *r, bool is_level)
{
    math_application *a = &INQ_LAST(r->applications);
    if (!a->operation)
        return INQ_FAIL(INQ_BAD_INPUT, "<apply> must start with an operator");
    if (is_level && a->operation->operands != 2) {
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 0);
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_GREATER);
    }
    if (++a->operands > a->operation->operands && a->operation->operands > 0)
        return INQ_FAIL(INQ_BAD_INPUT, "<%s> has too many operands", a->operation->name);
    if (a->operation->operands != 2 || a->operands == 2)
        inq_netlist_step(r->netlist, INQ_STEP_APPLY, a->operation->op);
    return INQ_OK;
}

static inq_status close_token(sbml_reader *r, bool is_number)
{
    const char *word = r->word.size ? g_strstrip(r->word.at) : "";
    math_application *a = &INQ_LAST(r->applications);
    const uint32_t threshold = inq_table_find(&r->thresholds, word, strlen(word));
    if (is_number) {
        INQ_TRY(parse_level(word, "a number", &a->level));
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, a->level);
    } else if (threshold != INQ_NONE) {
        a->level = r->threshold_levels.at[threshold];
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, a->level);
    } else {
        INQ_TRY(find_species(r, word, &a->species));
        inq_netlist_step(r->netlist, INQ_STEP_READ, a->species);
    }
    return add_operand(r, true);
}

static inq_status close_application(sbml_reader *r)
{
    const math_application a = r->applications.at[--r->applications.size];
    if (!a.operation || a.operands < a.operation->operands)
        return INQ_FAIL(INQ_BAD_INPUT, "<apply> lacks an operator or an operand");
    if (a.operation->operands == 2 && a.species != INQ_NONE)
        admit_level(r, a.species, a.level);
    if (a.operation->negated)
        inq_netlist_negate(r->netlist);
    return add_operand(r, false);
}

static inq_status open_math(sbml_reader *r, const char *name)
{
    inq_text_reset(&r->word);
    if (is(name, "math") || is(name, "ci") || is(name, "cn"))
        return INQ_OK;
    if (is(name, "apply"))
        return INQ_PUSH(r->applications, (math_application){.species = INQ_NONE});
    if (is(name, "true") || is(name, "false")) {
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, is(name, "true"));
        return add_operand(r, false);
    }
    math_application *a = &INQ_LAST(r->applications);
    for (size_t i = 0; !a->operation && i < INQ_COUNT_OF(operations); i++) {
        if (is(name, operations[i].name)) {
            a->operation = &operations[i];
            if (a->operation->operands != 2)
                inq_netlist_step(r->netlist, INQ_STEP_NUMBER, a->operation->op == INQ_OP_AND);
            return INQ_OK;
        }
    }
    return INQ_FAIL(INQ_BAD_INPUT,
                    "<%s> is out of place: a condition compares levels, and joins "
                    "comparisons by and, or, xor and not",
                    name);
}

static inq_status open_element(void *context, const char *name, const char **attributes)
{
    sbml_reader *r = context;
    if (r->skipping || is(name, "notes") || is(name, "annotation")) {
        r->skipping++;
        return INQ_OK;
    }
    if (r->in_term)
        return open_math(r, name);
    if (is(name, "model"))
        r->has_names = !g_strcmp0(inq_xml_attribute(attributes, "metaid"), INQ_SBML_NAMES_MARK);
    if (!r->in_transition && is(name, "qualitativeSpecies"))
        return open_species(r, attributes);
    if (is(name, "transition")) {
        if (r->in_transition)
            return INQ_FAIL(INQ_BAD_INPUT, "a transition cannot hold another");
        open_transition(r);
    }
    if (r->in_transition && (is(name, "input") || is(name, "output")))
        return open_port(r, attributes, is(name, "output"));
    if (r->in_transition && (is(name, "defaultTerm") || is(name, "functionTerm")))
        return open_term(r, attributes, is(name, "defaultTerm"));
    return INQ_OK;
}

static inq_status close_element(void *context, const char *name)
{
    sbml_reader *r = context;
    if (r->skipping) {
        r->skipping--;
        return INQ_OK;
    }
    if (!r->in_term)
        return is(name, "transition") ? close_transition(r) : INQ_OK;
    if (is(name, "ci") || is(name, "cn"))
        return close_token(r, is(name, "cn"));
    if (is(name, "apply"))
        return close_application(r);
    return is(name, "functionTerm") ? close_term(r) : INQ_OK;
}

static inq_status take_text(void *context, const char *bytes, size_t size)
{
    sbml_reader *r = context;
    if (r->in_term)
        inq_text_add_bytes(&r->word, bytes, size);
    return r->word.status;
}

inq_status inq_sbml_read(inq_netlist *netlist)
{
    static const inq_xml_handlers handlers = {open_element, close_element, take_text};
    sbml_reader r = {.netlist = netlist};
    netlist->is_gene_network = true;
    const inq_status status = inq_xml_read(netlist->source, &handlers, &r);
    inq_table_clear(&r.thresholds);
    INQ_FREE(r.open_ended.at, r.threshold_levels.at, r.outputs.at, r.applications.at, r.word.at);
    if (status != INQ_OK || netlist->nets.size > 0)
        return status;
    return INQ_SOURCE_FAIL_AT(netlist->source, 0, 0,
                              "there are no qualitative species: "
                              "only SBML with the qual package describes a logical model");
}
