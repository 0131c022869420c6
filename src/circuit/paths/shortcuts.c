/* Distinguishing Paths for shortcut width b. Reyzin (2007) states the bound, (ns)^O(k+b), without
 * an algorithm; this one is ours.
 *
 * A side wire of w's path may now be an ancestor of w, so that setting w's inputs spoils the path.
 * At most b wires are like that, but which is unknown. So w gets a table for every *context*, a
 * setting of up to b wires, with paths that agree with the context. Paths fix all wires off their
 * chain, and are tight: no chain wire can be fixed too, so each is a true descendant.
 *
 * Why the tables become complete: let values x and y of u be distinguishable in a context, along a
 * chain on which w comes next and takes the values p and q. By induction w has a path that shows p
 * against q when its b troublesome ancestors are as they were, and u is y. Set w's other inputs as
 * they were. Then (x, p) against (y, q) shows, with w free; or else (x, p) against (y, p) does,
 * with w fixed. Both are tried.
 *
 * The same holds with more wires in the context. That is needed when a gate presumes an input that
 * might be no ancestor: such inputs are added to the contexts, and the search goes round again. */
#include "circuit/paths/shortcuts.h"

#include "oracle/oracle.h"

#include <string.h>

typedef struct {
    uint32_t wire, value;
} setting;

typedef struct {
    inq_paths *paths;
    inq_lab *lab;
    inq_table contexts;            /* arrays of settings, by ascending wire */
    INQ_ARRAY(inq_classes) tables; /* for each context */
    bool *proven;
    uint32_t *experiment, *candidate;
    inq_indices fixed;
} search;

inq_status inq_paths_load(const inq_paths *paths, uint32_t path, uint32_t *experiment,
                          inq_indices *fixed)
{
    memcpy(experiment, inq_path_at(paths, path), paths->lab->size * sizeof *experiment);
    fixed->size = 0;
    for (uint32_t wire = 0; wire < paths->lab->size; wire++)
        if (experiment[wire] != INQ_NONE)
            INQ_TRY(INQ_PUSH(*fixed, wire));
    return INQ_OK;
}

inq_status inq_paths_observe(inq_lab *lab, uint32_t *experiment, uint32_t wire, uint64_t *possible)
{
    uint32_t output, outputs[INQ_SHORTCUTS_MOST_VALUES];
    INQ_TRY(inq_lab_output(lab, experiment, &output));
    INQ_TRY(inq_lab_sweep(lab, experiment, wire, outputs));
    *possible = 0;
    for (uint32_t value = 0; value < lab->values[wire]; value++)
        *possible |= (uint64_t)(outputs[value] == output) << value;
    return INQ_OK;
}

/* The wires that the candidate fixes become a context. */
static inq_status add_context(search *s)
{
    setting context[INQ_MOST_CHANGES];
    uint32_t size = 0, number;
    for (uint32_t wire = 0; wire < s->lab->size; wire++)
        if (s->candidate[wire] != INQ_NONE)
            context[size++] = (setting){wire, s->candidate[wire]};
    INQ_TRY(inq_table_add(&s->contexts, context, size * sizeof *context, &number));
    if (number < s->tables.size)
        return INQ_OK;
    INQ_TRY(INQ_RESIZE(s->tables, number + 1));
    return inq_classes_new(s->lab->values, s->lab->size, &s->tables.at[number]);
}

/* Adds each setting of the pinned wires together with up to b others. */
static inq_status add_contexts(search *s, const uint32_t *pinned, uint32_t size)
{
    const inq_lab *lab = s->lab;
    memset(s->candidate, 0xff, lab->size * sizeof *s->candidate);
    inq_setting_fill(s->candidate, pinned, size, 0);
    s->fixed.size = 0;
    for (uint32_t wire = 0; wire < lab->size; wire++)
        if (s->candidate[wire] == INQ_NONE && wire != lab->observed)
            INQ_TRY(INQ_PUSH(s->fixed, wire));
    inq_variation others =
        inq_variation_of(s->candidate, lab->values, &s->fixed, s->paths->options->shortcut_width);
    do {
        do
            INQ_TRY(add_context(s));
        while (inq_variation_next(&others));
    } while (inq_setting_next(s->candidate, lab->values, pinned, size));
    return INQ_OK;
}

static bool is_news(const search *s, const inq_classes *table, uint32_t wire,
                    const uint32_t *outputs)
{
    for (uint32_t value = 1; value < s->lab->values[wire]; value++)
        if (outputs[value] != outputs[inq_classes_of(table, wire)[value]])
            return true;
    return false;
}

/* Fixes one more wire of the candidate's chain, if it still shows something new then. */
static inq_status tighten(const search *s, const inq_classes *table, uint32_t wire, bool *tightened)
{
    uint32_t outputs[INQ_SHORTCUTS_MOST_VALUES];
    *tightened = true;
    for (uint32_t link = 0; link < s->lab->size; link++) {
        if (s->candidate[link] != INQ_NONE || link == wire)
            continue;
        for (s->candidate[link] = 0; s->candidate[link] < s->lab->values[link];
             s->candidate[link]++) {
            INQ_TRY(inq_lab_sweep(s->lab, s->candidate, wire, outputs));
            if (is_news(s, table, wire, outputs))
                return INQ_OK;
        }
        s->candidate[link] = INQ_NONE;
    }
    *tightened = false;
    return INQ_OK;
}

/* Makes the candidate a copy of the experiment within a context, unless that holds the wire. */
static bool enter_context(const search *s, uint32_t number, uint32_t wire)
{
    size_t bytes;
    const setting *context = inq_table_key(&s->contexts, number, &bytes);
    memcpy(s->candidate, s->experiment, s->lab->size * sizeof *s->candidate);
    for (size_t i = 0; i < bytes / sizeof *context; i++) {
        if (context[i].wire == wire)
            return false;
        s->candidate[context[i].wire] = context[i].value;
    }
    return true;
}

/* Tries the experiment as a path for the wire, in each context to which it promises news. */
static inq_status offer(const search *s, uint32_t wire)
{
    uint32_t promised[INQ_SHORTCUTS_MOST_VALUES], outputs[INQ_SHORTCUTS_MOST_VALUES];
    INQ_TRY(inq_lab_sweep(s->lab, s->experiment, wire, promised));
    if (memcmp(promised, promised + 1, (s->lab->values[wire] - 1) * sizeof *promised) == 0)
        return INQ_OK; /* all alike, as for most wires */
    for (uint32_t context = 0; context < s->tables.size; context++) {
        inq_classes *table = &s->tables.at[context];
        while (is_news(s, table, wire, promised) && enter_context(s, context, wire)) {
            INQ_TRY(inq_lab_sweep(s->lab, s->candidate, wire, outputs));
            if (!is_news(s, table, wire, outputs))
                break;
            for (bool tightened = true; tightened;)
                INQ_TRY(tighten(s, table, wire, &tightened));
            INQ_TRY(inq_lab_sweep(s->lab, s->candidate, wire, outputs));
            inq_classes_refine(table, wire, outputs);
            INQ_TRY(inq_paths_store(s->paths, s->candidate, wire));
        }
    }
    return INQ_OK;
}

/* An input is proven when it alone changes, and no value of the wire explains both sides. */
static inq_status try_input(const search *s, uint32_t wire, uint32_t input)
{
    uint32_t *experiment = s->experiment;
    const uint32_t kept = experiment[input];
    uint64_t common = UINT64_MAX, possible;
    for (experiment[input] = 0; experiment[input] < s->lab->values[input]; experiment[input]++) {
        INQ_TRY(inq_paths_observe(s->lab, experiment, wire, &possible));
        common &= possible;
    }
    experiment[input] = kept;
    s->proven[(size_t)wire * s->lab->size + input] |= common == 0;

    INQ_TRY(offer(s, input));
    for (experiment[wire] = 0; experiment[wire] < s->lab->values[wire]; experiment[wire]++)
        INQ_TRY(offer(s, input));
    experiment[wire] = INQ_NONE;
    return INQ_OK;
}

static inq_status process(search *s, uint32_t path)
{
    const uint32_t wire = inq_path_wire(s->paths, path), k = s->paths->options->fan_in;
    INQ_TRY(inq_plan_report(s->lab->plan, -1));
    INQ_TRY(inq_paths_load(s->paths, path, s->experiment, &s->fixed));
    inq_variation variation = inq_variation_of(s->experiment, s->lab->values, &s->fixed, k);
    do {
        INQ_TRY(inq_lab_queue(s->lab, s->experiment));
        INQ_TRY(inq_lab_queue_sweep(s->lab, s->experiment, wire));
    } while (inq_variation_next(&variation));

    variation.changed.most = k - 1;
    do
        for (size_t i = 0; i < s->fixed.size; i++)
            INQ_TRY(try_input(s, wire, s->fixed.at[i]));
    while (inq_variation_next(&variation));
    return INQ_OK;
}

static inq_status pin_presumed_inputs(search *s)
{
    const inq_circuit *circuit = s->paths->circuit;
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        const inq_gate gate = circuit->gates[wire];
        uint32_t pinned[INQ_PATHS_WIDEST], size = 0;
        for (size_t edge = gate.first; edge < gate.first + gate.fan_in; edge++)
            if (circuit->presumed.at[edge])
                pinned[size++] = circuit->edges.at[edge];
        if (size > 0)
            INQ_TRY(add_contexts(s, pinned, size));
    }
    return INQ_OK;
}

static inq_status find_paths(search *s, uint32_t *reached)
{
    memset(s->experiment, 0, s->lab->size * sizeof *s->experiment);
    INQ_TRY(offer(s, s->lab->observed));
    for (*reached = 0; *reached < inq_table_size(&s->paths->stored);)
        INQ_TRY(process(s, (*reached)++));
    return INQ_OK;
}

static inq_status go_round(search *s)
{
    INQ_TRY(add_contexts(s, NULL, 0));
    for (size_t contexts = 0; contexts < s->tables.size;) {
        contexts = s->tables.size;
        uint32_t reached = 0;
        const inq_status status = find_paths(s, &reached);
        if (status != INQ_BUDGET_SPENT)
            INQ_TRY(status);
        INQ_TRY(inq_paths_choose_gates(s->paths, reached, s->proven));
        INQ_TRY(status);
        INQ_TRY(pin_presumed_inputs(s));
    }
    return INQ_OK;
}

inq_status inq_paths_find_with_shortcuts(inq_paths *paths)
{
    inq_status status;
    const size_t size = paths->lab->size;
    search s = {paths, paths->lab};
    for (uint32_t wire = 0; wire < size; wire++)
        if (s.lab->values[wire] > INQ_SHORTCUTS_MOST_VALUES)
            return INQ_FAIL(INQ_TOO_LARGE, "with shortcuts, a wire may have at most %d values",
                            INQ_SHORTCUTS_MOST_VALUES);
    INQ_CHECK(INQ_NEW(s.proven, size * size));
    INQ_CHECK(INQ_NEW(s.experiment, size));
    INQ_CHECK(INQ_NEW(s.candidate, size + 1));
    INQ_CHECK(go_round(&s));
done:
    for (size_t context = 0; context < s.tables.size; context++)
        inq_classes_clear(&s.tables.at[context]);
    inq_table_clear(&s.contexts);
    inq_free(s.tables.at);
    inq_free(s.proven);
    inq_free(s.experiment);
    inq_free(s.candidate);
    inq_free(s.fixed.at);
    return status;
}
