/* The method is exact within its class, and outside it is wrong without noticing. So unlike the
 * paper we put the result to two tests: it must explain every answer that led to it, and predict
 * fresh experiments. Nearly any wrong answer fails the first. The few that could pass it, since
 * inputs and rows of gates were read from them, are repeated at the end. */
#include "base/random.h"
#include "circuit/paths/paths.h"
#include "circuit/paths/tuning.h"
#include "circuit/replay.h"

/* Release the paths even if this fails. */
static inq_status find_paths(inq_injector *injector, const inq_circuit_options *options,
                             inq_paths *paths)
{
    *paths = (inq_paths){.injector = injector, .options = options};
    INQ_TRY(inq_circuit_new(injector->wires, &paths->circuit));
    return options->shortcut_width ? inq_paths_find_with_shortcuts(paths)
                                   : inq_paths_find_reduced(paths);
}

/* The ways to change up to `most` of the wires, each to one of `choices` values. */
static double count_variations(uint32_t wires, double choices, uint32_t most)
{
    double sum = 1, term = 1;
    for (uint32_t changes = 1; changes <= INQ_MIN(most, wires); changes++)
        sum += term *= choices * (wires - changes + 1) / changes;
    return sum;
}

static double estimate_questions(const inq_injector *injector, const inq_circuit_options *options)
{
    const uint32_t k = options->fan_in, b = options->shortcut_width, n = injector->size;
    double values = 0;
    for (uint32_t wire = 0; wire < n; wire++)
        values += (double)injector->wires->values[wire] / n;
    if (options->method == INQ_CIRCUIT_PATHS_FEW_FIXED)
        return n * count_variations(n - 1, values, 2 * k);
    const double paths = b ? n * (values + 1) * count_variations(n - 1, values, b) : n;
    return paths * count_variations(n - 1, values - 1, k);
}

static inq_status check_size(const inq_injector *injector, const inq_circuit_options *options)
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
    const double questions = estimate_questions(injector, options);
    if (questions > inq_paths_tuning.most_questions)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "Distinguishing Paths would ask about %.0e questions, and %.0e "
                        "is its limit; use the general method",
                        questions, inq_paths_tuning.most_questions);
    return INQ_OK;
}

/* Whether one input more is worth trying without having been asked to. */
static bool may_widen(const inq_injector *injector, const inq_circuit_options *options)
{
    inq_circuit_options wider = *options;
    wider.fan_in++;
    const bool cheap = inq_oracle_facts(injector->queries->oracle).cheap;
    return wider.fan_in <= INQ_PATHS_WIDEST && wider.fan_in < injector->size &&
           estimate_questions(injector, &wider) <=
               (cheap ? inq_paths_tuning.cheap_widening : inq_paths_tuning.widening);
}

/* The search is deterministic, so running it again reads each of its answers and asks nothing.
 * Those of searches with a smaller fan-in are in the log. */
static inq_status test_old_answers(const inq_paths *paths)
{
    inq_injector *injector = paths->injector;
    uint32_t output;
    for (size_t start = 0; start < injector->log.size; start += injector->size)
        INQ_TRY(inq_injector_output(injector, injector->log.at + start, &output));
    INQ_AUTO_CLEAR(inq_paths_clear) inq_paths again = {0};
    return find_paths(injector, paths->options, &again);
}

static void expand(const inq_experiment *given, uint32_t size, uint32_t *experiment)
{
    memset(experiment, 0xff, size * sizeof *experiment);
    for (size_t i = 0; i < given->size; i++)
        experiment[given->wires[i]] = given->values[i];
}

static inq_status test_counterexamples(const inq_paths *paths, uint32_t *experiment)
{
    const inq_experiments *given = paths->options->counterexamples;
    for (size_t i = 0; given && i < given->size; i++) {
        expand(&given->at[i], paths->circuit->size, experiment);
        uint32_t output;
        INQ_TRY(inq_injector_output(paths->injector, experiment, &output));
    }
    return INQ_OK;
}

/* A uniformly random experiment seldom shows a deep wire, so each is a path with some changes. */
static void draw_experiment(const inq_paths *paths, inq_random *random, uint32_t *experiment)
{
    const inq_injector *injector = paths->injector;
    const uint32_t *path =
        inq_path_at(paths, inq_random_below(random, inq_table_size(&paths->stored)));
    const double root = inq_random_real(random), changing = root * root;
    const double freeing = inq_random_real(random) * 0.75;
    for (uint32_t wire = 0; wire < injector->size; wire++) {
        if (path[wire] != INQ_PATH_OUTSIDE && inq_random_real(random) >= changing)
            experiment[wire] = path[wire];
        else if (inq_random_real(random) < freeing)
            experiment[wire] = INQ_NONE;
        else
            experiment[wire] = inq_random_below(random, injector->wires->values[wire]);
    }
    experiment[injector->wires->observed] = INQ_NONE;
}

/* Draws the same experiments twice: to queue them, and to read them. */
static inq_status test_afresh(const inq_paths *paths, uint32_t *experiment, uint64_t *passed)
{
    inq_injector *injector = paths->injector;
    const size_t old = inq_queries_size(injector->queries),
                 tests = INQ_MAX((size_t)inq_paths_tuning.tests_a_wire * injector->size,
                                 inq_paths_tuning.fewest_tests);
    inq_random random = inq_random_from(injector->queries->plan->seed), again = random;
    for (size_t i = 0; i < tests; i++) {
        draw_experiment(paths, &random, experiment);
        INQ_TRY(inq_injector_queue(injector, experiment));
    }
    for (size_t i = 0; i < tests; i++) {
        uint32_t output;
        draw_experiment(paths, &again, experiment);
        INQ_TRY(inq_injector_output(injector, experiment, &output));
    }
    *passed = inq_queries_size(injector->queries) - old;
    return INQ_OK;
}

/* Repeats the decisive experiments, and the evidence of a contradiction if there is any. */
static inq_status confirm(const inq_paths *paths, uint32_t *experiment)
{
    inq_injector *injector = paths->injector;
    for (size_t i = 0; i < injector->evidence->size; i++) {
        expand(&injector->evidence->at[i], injector->size, experiment);
        INQ_TRY(inq_injector_repeat(injector, experiment, INQ_PROVED));
    }
    for (uint32_t i = 0; i < inq_table_size(&paths->decisive); i++)
        INQ_TRY(
            inq_injector_repeat(injector, inq_table_key(&paths->decisive, i, NULL), INQ_CONFIRMED));
    INQ_TRY(inq_queries_add_controls(injector->queries));
    return inq_queries_flush(injector->queries);
}

/* A wire is finished once it has paths and all are processed, though more could follow. */
static inq_status list_unfinished(const inq_paths *paths, inq_circuit_summary *summary)
{
    const uint32_t size = paths->injector->size;
    INQ_TRY(INQ_NEW(summary->unfinished, size));
    uint32_t *finished = summary->unfinished; /* read just ahead of being overwritten */
    for (uint32_t path = 0; path < inq_table_size(&paths->stored); path++)
        finished[inq_path_wire(paths, path)] = path < paths->processed;
    for (uint32_t wire = 0; wire < size; wire++)
        if (!finished[wire])
            summary->unfinished[summary->unfinished_size++] = wire;
    return INQ_OK;
}

static inq_status find_and_test(inq_injector *injector, const inq_circuit_options *options,
                                inq_paths *paths, uint32_t *experiment, uint64_t *tests)
{
    injector->result = NULL;
    INQ_TRY(check_size(injector, options));
    INQ_TRY(find_paths(injector, options, paths));
    INQ_TRY(inq_circuit_finish(paths->circuit));
    injector->result = paths->circuit;
    INQ_TRY(test_old_answers(paths));
    INQ_TRY(test_counterexamples(paths, experiment));
    return test_afresh(paths, experiment, tests);
}

static inq_status report_contradiction(const inq_paths *paths, const char *cause)
{
    inq_injector *injector = paths->injector;
    inq_queries *queries = injector->queries;
    const inq_circuit_options *options = paths->options;

    /* No single experiment shows a cycle, but the decisive ones together do. */
    const uint32_t uncited = injector->evidence->size ? 0 : inq_table_size(&paths->decisive);
    for (uint32_t i = 0; i < uncited; i++)
        INQ_TRY(inq_injector_cite(injector, inq_table_key(&paths->decisive, i, NULL),
                                  injector->evidence));

    inq_message_set("%s. So the black box gives wrong answers, or is not a circuit of fan-in %u "
                    "and shortcut width %u: allow more of either, or use the general method",
                    cause, options->fan_in, options->shortcut_width);
    const bool is_real = inq_queries_size(queries) >= inq_paths_tuning.long_run;
    return is_real ? inq_queries_real_clash(queries) : INQ_CONTRADICTION;
}

/* Raises the fan-in after a contradiction, if it was not promised and the answers stand. */
static inq_status learn(inq_injector *injector, inq_circuit_options *options, inq_paths *paths,
                        uint32_t *experiment, uint64_t *tests)
{
    const bool promised = options->fan_in > 0;
    for (options->fan_in = promised ? options->fan_in : inq_paths_tuning.first_fan_in;;
         options->fan_in++) {
        injector->keeps_log = !promised && may_widen(injector, options);
        const inq_status status = find_and_test(injector, options, paths, experiment, tests);
        if (status != INQ_CONTRADICTION)
            return status == INQ_OK ? confirm(paths, experiment) : status;
        char cause[INQ_MESSAGE_SIZE];
        g_strlcpy(cause, inq_message(), sizeof cause);
        INQ_TRY(confirm(paths, experiment));
        if (!injector->keeps_log)
            return report_contradiction(paths, cause);
        inq_paths_clear(paths);
        inq_experiments_clear(injector->evidence);
    }
}

/* A budget that ends before a cycle is confirmed leaves no gate that can be relied on. */
static inq_status finish_early(inq_paths *paths, inq_circuit_summary *summary)
{
    char message[INQ_MESSAGE_SIZE];
    g_strlcpy(message, inq_message(), sizeof message);
    inq_experiments_clear(&summary->evidence);
    inq_status status = inq_circuit_finish(paths->circuit);
    if (status == INQ_CONTRADICTION) {
        memset(paths->circuit->gates, 0, paths->circuit->size * sizeof *paths->circuit->gates);
        paths->circuit->edges.size = paths->circuit->presumed.size = paths->processed = 0;
        status = inq_circuit_finish(paths->circuit);
    }
    INQ_TRY(status);
    inq_message_set("%s", message);
    return paths->injector->result ? INQ_OK : list_unfinished(paths, summary);
}

inq_status inq_circuit_learn_paths(inq_circuit_replay *replay)
{
    inq_circuit_summary *summary = replay->summary;
    inq_circuit_options options = *replay->options;
    INQ_AUTO_CLEAR(inq_injector_clear) inq_injector injector = {0};
    INQ_AUTO_CLEAR(inq_paths_clear) inq_paths paths = {0};
    INQ_AUTO uint32_t *experiment = NULL;
    replay->queries.open_round = inq_paths_tuning.open_round;
    replay->queries.needs_answers = true;
    INQ_TRY(inq_injector_init(&injector, &replay->queries, replay->wires, &summary->evidence));
    INQ_TRY(INQ_NEW(experiment, injector.size));
    const inq_status ending = learn(&injector, &options, &paths, experiment, &summary->tests);
    summary->fan_in = options.fan_in;
    INQ_TRY(ending == INQ_BUDGET_SPENT ? finish_early(&paths, summary) : ending);
    for (size_t edge = 0; edge < paths.circuit->presumed.size; edge++)
        summary->presumed += paths.circuit->presumed.at[edge];
    replay->circuit = g_steal_pointer(&paths.circuit);
    return ending;
}
