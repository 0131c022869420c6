/* A run of Distinguishing Paths. The method is exact within its class, and outside it is wrong
 * without noticing, so unlike the paper we put the result to two tests: it must explain every
 * answer that led to it, and predict fresh experiments. */
#include "circuit/paths/paths.h"

#include "base/random.h"

#include <string.h>

enum {
    USUAL_FAN_IN = 2,

    /* Little beside the method's own thousands a wire; and for a small circuit, most of the
     * experiments that there are. */
    TESTS_A_WIRE = 256,
    FEWEST_TESTS = 4096,
};

/* Each answer is remembered, so this many take some gigabytes. */
static const double most_questions = 5e7;

/* What a guess at the fan-in may cost: a second or two of simulation, or minutes of a command. */
static const double modest_cheap_questions = 2e6, modest_questions = 2e4;

inq_status inq_paths_store(inq_paths *paths, uint32_t *experiment, uint32_t wire)
{
    const uint32_t kept = experiment[wire], size = paths->lab->size;
    experiment[wire] = INQ_NONE;
    experiment[size] = wire;
    uint32_t number;
    const inq_status status =
        inq_table_add(&paths->stored, experiment, (size + 1) * sizeof *experiment, &number);
    experiment[wire] = kept;
    return status;
}

inq_status inq_paths_find(inq_lab *lab, const inq_wires *wires, const inq_circuit_options *options,
                          inq_paths *paths)
{
    *paths = (inq_paths){lab, options};
    INQ_TRY(inq_circuit_new(wires, &paths->circuit));

    return options->shortcut_width ? inq_paths_find_with_shortcuts(paths)
                                   : inq_paths_find_reduced(paths);
}

void inq_paths_clear(inq_paths *paths)
{
    inq_circuit_free(paths->circuit);
    inq_table_clear(&paths->stored);
    inq_classes_clear(&paths->tables);
}

/* The ways to change up to `most` of the wires, each to one of `choices` values. */
static double count_variations(uint32_t wires, double choices, uint32_t most)
{
    double sum = 1, term = 1;
    for (uint32_t changes = 1; changes <= INQ_MIN(most, wires); changes++)
        sum += term *= choices * (wires - changes + 1) / changes;
    return sum;
}

static double estimate_questions(const inq_lab *lab, const inq_circuit_options *options)
{
    const uint32_t k = options->fan_in, b = options->shortcut_width, n = lab->size;
    double values = 0;
    for (uint32_t wire = 0; wire < n; wire++)
        values += (double)lab->values[wire] / n;
    if (options->method == INQ_CIRCUIT_PATHS_FEW_FIXED)
        return n * count_variations(n - 1, values, 2 * k);
    const double paths = b ? n * (values + 1) * count_variations(n - 1, values, b) : n;
    return paths * count_variations(n - 1, values - 1, k);
}

static inq_status check_size(const inq_lab *lab, const inq_circuit_options *options)
{
    if (options->method == INQ_CIRCUIT_PATHS_FEW_FIXED && options->shortcut_width)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "the form of Distinguishing Paths that fixes few wires allows "
                        "no shortcuts; use distinguishing-paths");
    if (options->fan_in > INQ_PATHS_WIDEST || options->shortcut_width > INQ_PATHS_WIDEST)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "Distinguishing Paths takes a fan-in and shortcut width of at "
                        "most %d; use the general method",
                        INQ_PATHS_WIDEST);
    const double questions = estimate_questions(lab, options);
    if (questions > most_questions)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "Distinguishing Paths would ask about %.0e questions, and %.0e "
                        "is its limit; use the general method",
                        questions, most_questions);
    return INQ_OK;
}

/* Whether one input more is worth trying without having been asked to. */
static bool may_widen(const inq_lab *lab, const inq_circuit_options *options)
{
    inq_circuit_options wider = *options;
    wider.fan_in++;
    const bool cheap = inq_oracle_facts(lab->oracle).cheap;
    return wider.fan_in <= INQ_PATHS_WIDEST && wider.fan_in < lab->size &&
           estimate_questions(lab, &wider) <= (cheap ? modest_cheap_questions : modest_questions);
}

/* The search is deterministic, so running it again reads each of its answers and asks nothing.
 * Those of searches with a smaller fan-in are in the log. */
static inq_status test_old_answers(const inq_paths *paths, const inq_wires *wires)
{
    inq_lab *lab = paths->lab;
    uint32_t output;
    for (size_t start = 0; start < lab->log.size; start += lab->size)
        INQ_TRY(inq_lab_output(lab, lab->log.at + start, &output));
    inq_paths again;
    const inq_status status = inq_paths_find(lab, wires, paths->options, &again);
    inq_paths_clear(&again);
    return status;
}

static inq_status test_counterexamples(const inq_paths *paths, uint32_t *experiment)
{
    const inq_experiments *given = paths->options->counterexamples;
    for (size_t i = 0; given && i < given->size; i++) {
        memset(experiment, 0xff, paths->lab->size * sizeof *experiment);
        for (size_t j = 0; j < given->at[i].size; j++)
            experiment[given->at[i].wires[j]] = given->at[i].values[j];
        uint32_t output;
        INQ_TRY(inq_lab_output(paths->lab, experiment, &output));
    }
    return INQ_OK;
}

/* Blind experiments seldom reach a deep wire, so each one strays from a path, by a little or a lot.
 */
static void draw_experiment(const inq_paths *paths, inq_random *random, uint32_t *experiment)
{
    const inq_lab *lab = paths->lab;
    const uint32_t *path =
        inq_path_at(paths, inq_random_below(random, inq_table_size(&paths->stored)));
    const double whim = inq_random_real(random), straying = whim * whim;
    const double freeing = inq_random_real(random) * 0.75;
    for (uint32_t wire = 0; wire < lab->size; wire++) {
        if (path[wire] != INQ_PATH_OUTSIDE && inq_random_real(random) >= straying)
            experiment[wire] = path[wire];
        else if (inq_random_real(random) < freeing)
            experiment[wire] = INQ_NONE;
        else
            experiment[wire] = inq_random_below(random, lab->values[wire]);
    }
    experiment[lab->observed] = INQ_NONE;
}

/* Draws the same experiments twice: to queue them, and to read them. */
static inq_status test_afresh(const inq_paths *paths, uint32_t *experiment, uint64_t *passed)
{
    inq_lab *lab = paths->lab;
    const size_t old = lab->outputs.size,
                 tests = INQ_MAX((size_t)TESTS_A_WIRE * lab->size, FEWEST_TESTS);
    inq_random random = inq_random_from(lab->plan->seed), again = random;
    inq_status status = INQ_OK;
    for (size_t i = 0; status == INQ_OK && i < tests; i++) {
        draw_experiment(paths, &random, experiment);
        status = inq_lab_queue(lab, experiment);
    }
    if (status != INQ_BUDGET_SPENT)
        INQ_TRY(status);
    for (size_t i = 0; i < tests; i++) {
        uint32_t output;
        draw_experiment(paths, &again, experiment);
        INQ_TRY(inq_lab_output(lab, experiment, &output));
    }
    *passed = lab->outputs.size - old;
    return INQ_OK;
}

static inq_status test(const inq_paths *paths, const inq_wires *wires, uint64_t *passed)
{
    inq_status status;
    uint32_t *experiment = NULL;
    paths->lab->result = paths->circuit;
    INQ_CHECK(INQ_NEW(experiment, paths->lab->size));
    INQ_CHECK(test_old_answers(paths, wires));
    INQ_CHECK(test_counterexamples(paths, experiment));
    INQ_CHECK(test_afresh(paths, experiment, passed));
done:
    inq_free(experiment);
    return status;
}

/* A wire is finished once it has paths and all are processed, though a later one could reopen it.
 */
static inq_status list_unfinished(const inq_paths *paths, inq_circuit_summary *summary)
{
    const uint32_t size = paths->lab->size;
    INQ_TRY(INQ_NEW(summary->unfinished, size));
    uint32_t *finished = summary->unfinished; /* read just ahead of being overwritten */
    for (uint32_t path = 0; path < inq_table_size(&paths->stored); path++)
        finished[inq_path_wire(paths, path)] = path < paths->processed;
    for (uint32_t wire = 0; wire < size; wire++)
        if (!finished[wire])
            summary->unfinished[summary->unfinished_size++] = wire;
    return INQ_OK;
}

static inq_status learn(inq_lab *lab, const inq_wires *wires, const inq_circuit_options *options,
                        inq_paths *paths, inq_circuit_summary *summary)
{
    *paths = (inq_paths){0};
    INQ_TRY(check_size(lab, options));
    const inq_status status = inq_paths_find(lab, wires, options, paths);
    INQ_TRY(status == INQ_BUDGET_SPENT ? list_unfinished(paths, summary) : status);
    INQ_TRY(inq_circuit_finish(paths->circuit));
    for (size_t edge = 0; edge < paths->circuit->presumed.size; edge++)
        summary->presumed += paths->circuit->presumed.at[edge];
    return status == INQ_OK ? test(paths, wires, &summary->tests) : status;
}

inq_status inq_circuit_learn_paths(inq_oracle *oracle, const inq_wires *wires,
                                   const inq_circuit_options *options, const inq_plan *plan,
                                   inq_circuit **circuit, inq_circuit_summary *summary)
{
    inq_circuit_options promised = *options;
    if (!promised.fan_in)
        promised.fan_in = USUAL_FAN_IN;
    inq_lab lab = {oracle,
                   plan,
                   wires,
                   wires->values,
                   inq_names_size(wires->names),
                   wires->observed,
                   &summary->evidence};
    inq_paths paths;
    inq_status status;
    for (;; promised.fan_in++) {
        lab.keeps_log = !options->fan_in && may_widen(&lab, &promised);
        lab.result = NULL;
        status = learn(&lab, wires, &promised, &paths, summary);
        if (status != INQ_CONTRADICTION || !lab.keeps_log)
            break;
        inq_paths_clear(&paths);
        inq_circuit_summary_clear(summary);
    }
    summary->fan_in = promised.fan_in;
    if (status == INQ_OK || status == INQ_BUDGET_SPENT) {
        *circuit = paths.circuit;
        paths.circuit = NULL;
    } else if (status == INQ_CONTRADICTION) {
        inq_message_set("%s. So the black box is noisy, or not a circuit of fan-in %u and shortcut "
                        "width %u: raise --fan-in or --shortcut-width, or use the general method",
                        inq_message(), promised.fan_in, promised.shortcut_width);
    }
    inq_paths_clear(&paths);
    inq_lab_clear(&lab);
    return status;
}
