/* Distinguishing Paths for shortcut width b. Reyzin (2007) states the bound, (ns)^O(k+b), without
 * an algorithm; this one is ours.
 *
 * A side wire of w's path may now be an ancestor of w, so that injecting w's inputs blocks the
 * path. At most b wires are like that, but which is unknown. So w gets a table for every *context*,
 * a setting of up to b wires, with paths that agree with the context. Paths fix all wires off their
 * chain, and are tight: no chain wire can be fixed too, so each is a true descendant.
 *
 * Why the tables become complete: let values x and y of u be distinguishable in a context, along a
 * chain on which w comes next and takes the values p and q. By induction w has a path that shows p
 * against q when those b ancestors are as they were, and u is y. Set w's other inputs as
 * they were. Then (x, p) against (y, q) shows, with w free; or else (x, p) against (y, p) does,
 * with w fixed. Both are tried.
 *
 * The same holds with more wires in the context. That is needed when a gate presumes an input that
 * might be no ancestor: such inputs are added to the contexts, and the search is run again. */
#include "circuit/paths/paths.h"
#include "oracle/oracle.h"

typedef struct {
    uint32_t wire, value;
} context_entry;

typedef struct {
    inq_paths *paths;
    inq_injector *injector;
    const inq_circuit *circuit;
    inq_table contexts;            /* arrays of injections, by ascending wire */
    INQ_ARRAY(inq_classes) tables; /* for each context */
    bool *proven;
    uint32_t *experiment, *candidate;
    inq_indices fixed;
} shortcut_search;

/* The wires that the candidate fixes become a context. */
static inq_status add_context(shortcut_search *s)
{
    context_entry context[INQ_MOST_CHANGES];
    uint32_t size = 0, number;
    for (uint32_t wire = 0; wire < s->circuit->size; wire++)
        if (s->candidate[wire] != INQ_NONE)
            context[size++] = (context_entry){wire, s->candidate[wire]};
    INQ_TRY(inq_table_add(&s->contexts, context, size * sizeof *context, &number));
    if (number < s->tables.size)
        return INQ_OK;
    INQ_TRY(INQ_RESIZE(s->tables, number + 1));
    return inq_classes_new(s->circuit->values, s->circuit->size, &s->tables.at[number]);
}

/* Adds each setting of the held wires together with up to b others. */
static inq_status add_contexts(shortcut_search *s, const uint32_t *held, uint32_t size)
{
    const inq_circuit *circuit = s->circuit;
    memset(s->candidate, 0xff, circuit->size * sizeof *s->candidate);
    inq_setting_fill(s->candidate, held, size, 0);
    s->fixed.size = 0;
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        if (s->candidate[wire] == INQ_NONE && wire != circuit->observed)
            INQ_TRY(INQ_PUSH(s->fixed, wire));
    inq_variation others = inq_variation_of(s->candidate, circuit->values, &s->fixed,
                                            s->paths->options->shortcut_width);
    do {
        do
            INQ_TRY(add_context(s));
        while (inq_variation_next(&others));
    } while (inq_setting_next(s->candidate, circuit->values, held, size));
    return INQ_OK;
}

static bool splits_a_class(const shortcut_search *s, const inq_classes *table, uint32_t wire,
                           const uint32_t *outputs)
{
    for (uint32_t value = 1; value < s->circuit->values[wire]; value++)
        if (outputs[value] != outputs[inq_classes_of(table, wire)[value]])
            return true;
    return false;
}

/* Fixes one more wire of the candidate's chain, if it still splits a class then. */
static inq_status tighten(const shortcut_search *s, const inq_classes *table, uint32_t wire,
                          bool *tightened)
{
    uint32_t outputs[INQ_SHORTCUTS_MOST_VALUES];
    *tightened = true;
    for (uint32_t link = 0; link < s->circuit->size; link++) {
        if (s->candidate[link] != INQ_NONE || link == wire)
            continue;
        for (s->candidate[link] = 0; s->candidate[link] < s->circuit->values[link];
             s->candidate[link]++) {
            INQ_TRY(inq_injector_signature(s->injector, s->candidate, wire, outputs));
            if (splits_a_class(s, table, wire, outputs))
                return INQ_OK;
        }
        s->candidate[link] = INQ_NONE;
    }
    *tightened = false;
    return INQ_OK;
}

/* Makes the candidate a copy of the experiment within a context, unless that holds the wire. */
static bool enter_context(const shortcut_search *s, uint32_t number, uint32_t wire)
{
    size_t bytes;
    const context_entry *context = inq_table_key(&s->contexts, number, &bytes);
    memcpy(s->candidate, s->experiment, s->circuit->size * sizeof *s->candidate);
    for (size_t i = 0; i < bytes / sizeof *context; i++) {
        if (context[i].wire == wire)
            return false;
        s->candidate[context[i].wire] = context[i].value;
    }
    return true;
}

/* Tries the experiment as a path for the wire, in each context where it may split a class. */
static inq_status try_as_path(const shortcut_search *s, uint32_t wire)
{
    uint32_t unconstrained[INQ_SHORTCUTS_MOST_VALUES], outputs[INQ_SHORTCUTS_MOST_VALUES];
    INQ_TRY(inq_injector_signature(s->injector, s->experiment, wire, unconstrained));
    if (memcmp(unconstrained, unconstrained + 1,
               (s->circuit->values[wire] - 1) * sizeof *unconstrained) == 0)
        return INQ_OK; /* all alike, as for most wires */
    for (uint32_t context = 0; context < s->tables.size; context++) {
        inq_classes *table = &s->tables.at[context];
        while (splits_a_class(s, table, wire, unconstrained) && enter_context(s, context, wire)) {
            INQ_TRY(inq_injector_signature(s->injector, s->candidate, wire, outputs));
            if (!splits_a_class(s, table, wire, outputs))
                break;
            for (bool tightened = true; tightened;)
                INQ_TRY(tighten(s, table, wire, &tightened));
            INQ_TRY(inq_injector_signature(s->injector, s->candidate, wire, outputs));
            inq_classes_refine(table, wire, outputs);
            INQ_TRY(inq_paths_store(s->paths, s->candidate, wire));
        }
    }
    return INQ_OK;
}

/* An input is proven when it alone changes, and no value of the wire explains both sides. */
static inq_status try_input(const shortcut_search *s, uint32_t wire, uint32_t input)
{
    uint32_t *experiment = s->experiment;
    const uint32_t kept = experiment[input];
    uint64_t common = UINT64_MAX, possible;
    for (experiment[input] = 0; experiment[input] < s->circuit->values[input];
         experiment[input]++) {
        INQ_TRY(inq_paths_observe(s->paths, experiment, wire, &possible));
        common &= possible;
    }
    experiment[input] = kept;
    bool *proven = &s->proven[(size_t)wire * s->circuit->size + input];
    if (common == 0 && !*proven)
        INQ_TRY(inq_paths_rely_on_values(s->paths, experiment, input));
    *proven |= common == 0;

    INQ_TRY(try_as_path(s, input));
    for (experiment[wire] = 0; experiment[wire] < s->circuit->values[wire]; experiment[wire]++)
        INQ_TRY(try_as_path(s, input));
    experiment[wire] = INQ_NONE;
    return INQ_OK;
}

static inq_status process(shortcut_search *s, uint32_t path)
{
    const uint32_t wire = inq_path_wire(s->paths, path), k = s->paths->options->fan_in;
    INQ_TRY(inq_plan_report(s->injector->queries->plan, -1));
    INQ_TRY(inq_paths_load(s->paths, path, s->experiment, &s->fixed));

    /* If the chain could read every fixed wire, one experiment alone may show an input. */
    const bool all_matter = s->fixed.size <= 1 + (k - 1) * (s->circuit->size - s->fixed.size);
    inq_variation variation = inq_variation_of(s->experiment, s->circuit->values, &s->fixed, k);
    do {
        INQ_TRY(inq_injector_queue(s->injector, s->experiment));
        INQ_TRY(inq_injector_queue_values(s->injector, s->experiment, wire));
        if (all_matter)
            INQ_TRY(inq_paths_rely_on(s->paths, s->experiment));
    } while (inq_variation_next(&variation));

    variation.changed.most = k - 1;
    do
        for (size_t i = 0; i < s->fixed.size; i++)
            INQ_TRY(try_input(s, wire, s->fixed.at[i]));
    while (inq_variation_next(&variation));
    return INQ_OK;
}

static inq_status add_presumed_contexts(shortcut_search *s)
{
    const inq_circuit *circuit = s->circuit;
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        const inq_gate gate = circuit->gates[wire];
        uint32_t held[INQ_PATHS_WIDEST], size = 0;
        for (size_t edge = gate.first; edge < gate.first + gate.fan_in; edge++)
            if (circuit->presumed.at[edge])
                held[size++] = circuit->edges.at[edge];
        if (size > 0)
            INQ_TRY(add_contexts(s, held, size));
    }
    return INQ_OK;
}

static inq_status find_paths(shortcut_search *s, uint32_t *reached)
{
    memset(s->experiment, 0, s->circuit->size * sizeof *s->experiment);
    INQ_TRY(try_as_path(s, s->circuit->observed));
    for (*reached = 0; *reached < inq_table_size(&s->paths->stored);)
        INQ_TRY(process(s, (*reached)++));
    return INQ_OK;
}

static void search_clear(shortcut_search *s)
{
    for (size_t context = 0; context < s->tables.size; context++)
        inq_classes_clear(&s->tables.at[context]);
    inq_table_clear(&s->contexts);
    INQ_FREE(s->tables.at, s->proven, s->experiment, s->candidate, s->fixed.at);
}

inq_status inq_paths_find_with_shortcuts(inq_paths *paths)
{
    const size_t size = paths->circuit->size;
    INQ_AUTO_CLEAR(search_clear)
    shortcut_search s = {.paths = paths, .injector = paths->injector, .circuit = paths->circuit};
    for (uint32_t wire = 0; wire < size; wire++)
        if (s.circuit->values[wire] > INQ_SHORTCUTS_MOST_VALUES)
            return INQ_FAIL(INQ_TOO_LARGE, "with shortcuts, a wire may have at most %d values",
                            INQ_SHORTCUTS_MOST_VALUES);
    INQ_TRY(INQ_NEW(s.proven, size * size));
    INQ_TRY(INQ_NEW(s.experiment, size));
    INQ_TRY(INQ_NEW(s.candidate, size + 1));
    INQ_TRY(add_contexts(&s, NULL, 0));
    for (size_t contexts = 0; contexts < s.tables.size;) {
        contexts = s.tables.size;
        uint32_t reached = 0;
        const inq_status status = find_paths(&s, &reached);
        if (status != INQ_BUDGET_SPENT)
            INQ_TRY(status);
        INQ_TRY(inq_paths_choose_gates(s.paths, reached, s.proven));
        INQ_TRY(status);
        INQ_TRY(add_presumed_contexts(&s));
    }
    return INQ_OK;
}
