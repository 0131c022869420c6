/* Distinguishing Paths for circuits without shortcuts: Algorithm 1 and Theorem 17 of Reyzin (2007).
 *
 * No input of a wire is then a side wire of its paths, so with the wire left free the output is a
 * function of at most k outside wires. Invariant (Lemma 18): under a stored path the output depends
 * on the path's wire alone. At the end (Lemma 19) the paths tell apart all values that can be.
 *
 * Departures: the paper fixes k outside wires at a time, after which any k wires seem to determine
 * the output; it takes 2k. With the outside held at 0 instead of left free, k are enough. */
#include "circuit/paths/paths.h"

typedef struct {
    uint32_t size, at[INQ_PATHS_WIDEST];
} input_set;

typedef struct {
    inq_paths *paths;
    inq_injector *injector;
    const inq_circuit *circuit;
    uint32_t rest;  /* the value of outside wires, or INQ_NONE to leave them free */
    uint32_t *path; /* the one at hand, with its wire at the end */
    uint32_t *experiment;
    inq_indices outside;
    input_set *inputs;          /* for each wire, along all of its paths */
    inq_experiments *witnesses; /* for each wire, the pairs that showed them */
    input_set shown;            /* along the path at hand */
} reduced_search;

static const char *name_of(const reduced_search *s, uint32_t wire)
{
    return inq_names_at(s->circuit->names, wire);
}

static void set_up(const reduced_search *s, const uint32_t *path)
{
    for (uint32_t wire = 0; wire < s->circuit->size; wire++)
        s->experiment[wire] = path[wire] == INQ_PATH_OUTSIDE ? s->rest : path[wire];
}

/* Notes an input of the path's wire. */
static inq_status add_input(const reduced_search *s, uint32_t input)
{
    const uint32_t wire = s->path[s->circuit->size];
    input_set *inputs = &s->inputs[wire];
    if (inq_is_listed(inputs->at, inputs->size, input))
        return INQ_OK;
    if (inputs->size < s->paths->options->fan_in) {
        inputs->at[inputs->size++] = input;
        return INQ_OK;
    }
    *s->injector->evidence = s->witnesses[wire];
    s->witnesses[wire] = (inq_experiments){0};
    return INQ_FAIL(INQ_CONTRADICTION, "'%s' seems to have more than %u input%s", name_of(s, wire),
                    inputs->size, inq_plural(inputs->size));
}

static inq_status add_witness(const reduced_search *s)
{
    INQ_TRY(inq_paths_rely_on(s->paths, s->experiment));
    return inq_injector_cite(s->injector, s->experiment, &s->witnesses[s->path[s->circuit->size]]);
}

/* The experiment gives `output`. If putting one wire to rest changes that, the wire is an input. */
static inq_status test_input(reduced_search *s, uint32_t input, uint32_t output)
{
    const uint32_t value = s->experiment[input];
    if (inq_is_listed(s->shown.at, s->shown.size, input))
        return INQ_OK;
    uint32_t rested;
    s->experiment[input] = s->rest;
    INQ_TRY(inq_injector_output(s->injector, s->experiment, &rested));
    if (rested != output)
        INQ_TRY(add_witness(s));
    s->experiment[input] = value;
    if (rested == output)
        return INQ_OK;
    INQ_TRY(add_witness(s));
    INQ_TRY(add_input(s, input));
    assert(s->shown.size < s->paths->options->fan_in); /* all shown wires are inputs */
    s->shown.at[s->shown.size++] = input;
    return INQ_OK;
}

/* With no outside wire to spare, one experiment alone may show an input, so each is decisive. */
static inq_status queue_variations(const reduced_search *s, uint32_t most)
{
    inq_variation variation =
        inq_variation_of(s->experiment, s->circuit->values, &s->outside, most);
    do {
        INQ_TRY(inq_injector_queue(s->injector, s->experiment));
        if (s->outside.size <= s->paths->options->fan_in)
            INQ_TRY(inq_paths_rely_on(s->paths, s->experiment));
    } while (inq_variation_next(&variation));
    return INQ_OK;
}

static inq_status find_inputs_by_changes(reduced_search *s)
{
    const uint32_t k = s->paths->options->fan_in;
    INQ_TRY(queue_variations(s, k));
    inq_variation variation = inq_variation_of(s->experiment, s->circuit->values, &s->outside, k);
    do {
        uint32_t output;
        INQ_TRY(inq_injector_output(s->injector, s->experiment, &output));
        for (uint32_t i = 0; i < variation.changed.size; i++)
            INQ_TRY(test_input(s, inq_variation_wire(&variation, i), output));
    } while (inq_variation_next(&variation));
    return INQ_OK;
}

/* Whether the output stays as it is when up to k of `others` are fixed as well. */
static inq_status is_constant(const reduced_search *s, const inq_indices *others, bool *constant)
{
    uint32_t expected, output;
    INQ_TRY(inq_injector_output(s->injector, s->experiment, &expected));
    inq_variation variation =
        inq_variation_of(s->experiment, s->circuit->values, others, s->paths->options->fan_in);
    do {
        INQ_TRY(inq_injector_output(s->injector, s->experiment, &output));
        *constant = output == expected;
    } while (*constant && inq_variation_next(&variation));
    return INQ_OK;
}

/* If the shown wires do not determine the output, the experiment is left at one that proves it. */
static inq_status is_determining(const reduced_search *s, bool *determining)
{
    INQ_AUTO inq_indices others = {0};
    set_up(s, s->path);
    inq_setting_fill(s->experiment, s->shown.at, s->shown.size, 0);
    for (size_t i = 0; i < s->outside.size; i++)
        if (s->experiment[s->outside.at[i]] == INQ_NONE)
            INQ_TRY(INQ_PUSH(others, s->outside.at[i]));
    do
        INQ_TRY(is_constant(s, &others, determining));
    while (*determining &&
           inq_setting_next(s->experiment, s->circuit->values, s->shown.at, s->shown.size));
    return INQ_OK;
}

/* The inputs are a determining set, and every other one holds them, so they are the smallest. */
static inq_status find_determining_set(reduced_search *s)
{
    const uint32_t k = s->paths->options->fan_in, wire = s->path[s->circuit->size];
    INQ_TRY(queue_variations(s, 2 * k));
    inq_choice choice = {s->outside.size, k};
    bool determining;
    do {
        for (s->shown.size = 0; s->shown.size < choice.size; s->shown.size++)
            s->shown.at[s->shown.size] = s->outside.at[choice.at[s->shown.size]];
        INQ_TRY(is_determining(s, &determining));
    } while (!determining && inq_choice_next(&choice));

    inq_status status = INQ_OK;
    if (!determining)
        status = INQ_FAIL(INQ_CONTRADICTION, "no %u wire%s can determine '%s'", k, inq_plural(k),
                          name_of(s, wire));
    for (uint32_t i = 0; status == INQ_OK && i < s->shown.size; i++)
        status = add_input(s, s->shown.at[i]);
    if (status != INQ_OK)
        INQ_TRY(inq_injector_cite(s->injector, s->experiment, s->injector->evidence));
    return status;
}

/* Puts each setting of the other inputs at the side, and keeps those that show something new. */
static inq_status extend(const reduced_search *s, uint32_t position)
{
    input_set others = s->shown;
    const uint32_t input = others.at[position];
    others.at[position] = others.at[--others.size];
    inq_setting_fill(s->path, s->shown.at, s->shown.size, 0);
    do {
        uint32_t outputs[INQ_CIRCUIT_MOST_VALUES];
        set_up(s, s->path);
        INQ_TRY(inq_injector_signature(s->injector, s->experiment, input, outputs));
        if (inq_classes_refine(&s->paths->tables, input, outputs))
            INQ_TRY(inq_paths_store(s->paths, s->path, input));
    } while (inq_setting_next(s->path, s->circuit->values, others.at, others.size));
    return INQ_OK;
}

/* For each row of the gate, excludes the values that would give another output along this path. */
static inq_status narrow_rows(const reduced_search *s, uint32_t wire, const uint32_t *path,
                              bool *excluded)
{
    const input_set *inputs = &s->inputs[wire];
    uint32_t signature[INQ_CIRCUIT_MOST_VALUES], output;
    set_up(s, path);
    INQ_TRY(inq_injector_signature(s->injector, s->experiment, wire, signature));
    INQ_TRY(inq_paths_rely_on_values(s->paths, s->experiment, wire));
    inq_setting_fill(s->experiment, inputs->at, inputs->size, 0);
    do
        INQ_TRY(inq_injector_queue(s->injector, s->experiment));
    while (inq_setting_next(s->experiment, s->circuit->values, inputs->at, inputs->size));
    do {
        INQ_TRY(inq_injector_output(s->injector, s->experiment, &output));
        INQ_TRY(inq_paths_rely_on(s->paths, s->experiment));
        bool any_left = false;
        for (uint32_t value = 0; value < s->circuit->values[wire]; value++, excluded++) {
            *excluded |= signature[value] != output;
            any_left |= !*excluded;
        }
        if (!any_left) {
            INQ_TRY(inq_injector_cite(s->injector, s->experiment, s->injector->evidence));
            return INQ_FAIL(INQ_CONTRADICTION, "'%s', left free, acts like none of its values",
                            name_of(s, wire));
        }
    } while (inq_setting_next(s->experiment, s->circuit->values, inputs->at, inputs->size));
    return INQ_OK;
}

/* Built anew after each of the wire's paths, so that there is always a best result so far. */
static inq_status build_gate(const reduced_search *s, uint32_t wire)
{
    const input_set *inputs = &s->inputs[wire];
    const uint32_t values = s->circuit->values[wire];
    size_t rows = 1;
    for (uint32_t i = 0; i < inputs->size; i++)
        rows *= s->circuit->values[inputs->at[i]];
    INQ_AUTO bool *excluded = NULL;
    INQ_AUTO uint8_t *table = NULL;
    INQ_TRY(INQ_NEW(excluded, rows * values));
    INQ_TRY(INQ_NEW(table, rows));
    for (uint32_t path = 0; path <= s->paths->processed; path++)
        if (inq_path_wire(s->paths, path) == wire)
            INQ_TRY(narrow_rows(s, wire, inq_path_at(s->paths, path), excluded));
    for (size_t row = 0; row < rows; row++)
        while (excluded[row * values + table[row]])
            table[row]++;
    return inq_circuit_set_table(s->paths->circuit, wire, inputs->at, NULL, inputs->size, table);
}

static inq_status process(reduced_search *s, uint32_t path)
{
    const uint32_t size = s->circuit->size;
    memcpy(s->path, inq_path_at(s->paths, path), (size + 1) * sizeof *s->path);
    s->outside.size = s->shown.size = 0;
    for (uint32_t wire = 0; wire < size; wire++)
        if (s->path[wire] == INQ_PATH_OUTSIDE)
            INQ_TRY(INQ_PUSH(s->outside, wire));
    set_up(s, s->path);
    INQ_TRY(s->rest == INQ_NONE ? find_determining_set(s) : find_inputs_by_changes(s));
    for (uint32_t position = 0; position < s->shown.size; position++)
        INQ_TRY(extend(s, position));
    return build_gate(s, inq_path_wire(s->paths, path));
}

static void search_clear(reduced_search *s)
{
    for (uint32_t wire = 0; s->witnesses && wire < s->circuit->size; wire++)
        inq_experiments_clear(&s->witnesses[wire]);
    INQ_FREE(s->path, s->experiment, s->outside.at, s->inputs, s->witnesses);
}

inq_status inq_paths_find_reduced(inq_paths *paths)
{
    inq_injector *injector = paths->injector;
    const inq_circuit *circuit = paths->circuit;
    const bool few_fixed = paths->options->method == INQ_CIRCUIT_PATHS_FEW_FIXED;
    INQ_AUTO_CLEAR(search_clear)
    reduced_search s = {
        .paths = paths, .injector = injector, .circuit = circuit, .rest = few_fixed ? INQ_NONE : 0};
    INQ_TRY(INQ_NEW(s.path, (size_t)circuit->size + 1));
    INQ_TRY(INQ_NEW(s.experiment, circuit->size));
    INQ_TRY(INQ_NEW(s.inputs, circuit->size));
    INQ_TRY(INQ_NEW(s.witnesses, circuit->size));
    INQ_TRY(inq_classes_new(circuit->values, circuit->size, &paths->tables));

    uint32_t outputs[INQ_CIRCUIT_MOST_VALUES];
    INQ_TRY(inq_injector_signature(injector, s.experiment, circuit->observed, outputs));
    inq_classes_refine(&paths->tables, circuit->observed, outputs);
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        s.path[wire] = INQ_PATH_OUTSIDE;
    INQ_TRY(inq_paths_store(paths, s.path, circuit->observed));
    for (; paths->processed < inq_table_size(&paths->stored); paths->processed++)
        INQ_TRY(process(&s, paths->processed));
    return INQ_OK;
}
