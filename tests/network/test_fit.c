#include "circuit/network/trials.h"
#include "network/laboratory.h"

#include <math.h>

/* A cascade with a loop that keeps itself on, and one that oscillates. */
static const char pathway[] = "ligand, 0\ndrug, 0\nreceptor, ligand & !brake\n"
                              "kinase, receptor & !drug\nmemory, kinase | helper\nhelper, memory\n"
                              "brake, kinase & stress\nstress, 0\nrepressor, !memory\n"
                              "target, !repressor & !stress\n";

static inq_status fit(inq_oracle *oracle, const inq_network *truth,
                      const inq_network_options *options, const inq_plan *plan, inq_network **found)
{
    INQ_AUTO_CLEAR(inq_network_summary_clear) inq_network_summary summary = {0};
    return inq_network_fit(oracle, inq_network_wires(truth), options, plan, found, &summary);
}

/* ---- The shared suite ---- */

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    g_autoptr(inq_names) names = test_names(size);
    INQ_AUTO inq_wire_rule *rules = NULL;
    assert_ok(INQ_NEW(rules, size));
    rules[0] = inq_rule_constant(size, false);
    for (size_t wire = 1; wire < size; wire++) {
        rules[wire] = (inq_wire_rule){1, {(uint16_t)inq_random_below(random, 2 * wire)}};
        if (wire > 2)
            inq_rule_insert(&rules[wire], 0, wire % 2 ? INQ_RULE_AND : INQ_RULE_OR,
                            (uint16_t)inq_random_below(random, 2 * wire));
    }
    inq_network *network;
    assert_ok(inq_network_from_rules(names, rules, &network));
    return network;
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_network_simulate(target, NULL, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    return fit(oracle, target, settings, plan, (inq_network **)result);
}

static bool matches(const void *target, const void *result)
{
    return test_prediction_score(target, result, 100, 0) == 1;
}

static double bound(const void *target)
{
    return 10 * inq_names_size(inq_network_wires(target));
}

static void release(void *network)
{
    inq_network_free(network);
}

static const test_learner learner = {NULL,    generate, simulate, learn,
                                     matches, bound,    release,  release};

static void passes_the_shared_suite(void **state)
{
    (void)state;
    test_learner_succeeds(&learner, 6, 4);
    test_learner_outvotes(&learner, 6, 6);
    test_learner_survives_slips(&learner, 6, 8);
    test_learner_notices_death(&learner, 6, 12);
}

/* The whole sweep would repeat the search for each allocation, so this one has two short rounds. */
static inq_status fit_briefly(void *context)
{
    inq_oracle *oracle = NULL;
    g_autoptr(inq_network) found = NULL;
    INQ_AUTO char *text = NULL;
    INQ_TRY(inq_network_simulate(context, NULL, &oracle));
    const inq_status status =
        fit(oracle, context, &(inq_network_options){.rounds = 2}, &(inq_plan){.round = 3}, &found);
    inq_oracle_free(oracle);
    INQ_TRY(status);
    return inq_network_write(found, "sbml", &text);
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    g_autoptr(inq_network) truth = test_network("a, 0\nb, !a\n");
    test_sweep_allocations(fit_briefly, truth);
}

/* ---- A laboratory ---- */

typedef struct {
    inq_oracle *oracle;
    const uint8_t *limits;
    uint32_t most_fixed;
    uint64_t asked, dies_at, breaks_at;
    double dead_value;
    bool ignores_arguments;
} watched_box;

static inq_status watch(void *context, const inq_question *question, inq_answer *answer)
{
    watched_box *box = context;
    if (++box->asked == box->breaks_at)
        return INQ_FAIL(INQ_BOX_BROKE, "broken on purpose");
    box->most_fixed = INQ_MAX(box->most_fixed, (uint32_t)question->size);
    for (size_t i = 0; box->limits && i < question->size; i++)
        require(
            !(box->limits[question->items[i]] & (question->values[i] ? INQ_NEVER_1 : INQ_NEVER_0)));
    const inq_question control = {INQ_ASK_PERTURB, .items = question->items,
                                  .values = question->values};
    INQ_TRY(inq_oracle_ask(box->oracle, box->ignores_arguments ? &control : question, 1, answer));
    for (uint32_t wire = 0; wire < answer->size; wire++) {
        if (box->dies_at && box->asked >= box->dies_at)
            answer->values[wire] = box->dead_value;
        if (box->limits && box->limits[wire] & INQ_UNREADABLE)
            answer->values[wire] = 7;
    }
    return INQ_OK;
}

typedef struct {
    inq_network *truth, *found;
    inq_network_summary summary;
    inq_facts facts;
    inq_error_rate errors;
} fit_result;

static void result_clear(fit_result *r)
{
    inq_network_free(r->truth);
    inq_network_free(r->found);
    inq_network_summary_clear(&r->summary);
}

static inq_status fit_pathway(watched_box *box, double noise, uint64_t budget,
                              const inq_network_options *options, inq_plan plan, fit_result *r)
{
    inq_oracle *oracle;
    r->truth = test_network(pathway);
    plan.errors = &r->errors;
    assert_ok(test_laboratory(r->truth, noise, plan.seed, &box->oracle));
    assert_ok(inq_oracle_from_callback(watch, box, 1, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    assert_ok(inq_oracle_add_budget(&oracle, budget));
    const inq_status status = inq_network_fit(oracle, inq_network_wires(r->truth), options, &plan,
                                              &r->found, &r->summary);
    r->facts = inq_oracle_facts(oracle);
    inq_oracle_free(oracle);
    inq_oracle_free(box->oracle);
    return status;
}

#define FIT_RESULT(name) INQ_AUTO_CLEAR(result_clear) fit_result name = {0}

static void recovers_feedback_from_wrong_readings(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 4; seed++) {
        FIT_RESULT(r);
        watched_box box = {0};
        assert_ok(fit_pathway(&box, 0.04, 203, &(inq_network_options){.max_fixed = 2, .rounds = 4},
                              (inq_plan){.seed = seed}, &r));
        assert_true(test_prediction_score(r.truth, r.found, 500, seed) > 0.97);
        assert_int_equal(box.most_fixed, 2);
        assert_int_equal(r.facts.questions, 203);
        assert_int_equal(r.facts.rounds, 4);
        assert_int_equal(r.summary.forecasts[r.summary.forecasts_size - 1].round, 4);
        assert_true(!r.summary.poor && fabs(r.summary.noise - 0.04) < 0.02);
    }
}

static bool has_edge(const inq_network *network, const char *source, const char *target)
{
    const uint32_t *inputs;
    const inq_names *wires = inq_network_wires(network);
    const uint32_t size =
        inq_circuit_inputs(network->circuit, inq_names_find(wires, target), &inputs);
    return inq_is_listed(inputs, size, inq_names_find(wires, source));
}

static void keeps_to_the_limits_of_wires(void **state)
{
    (void)state;
    g_autoptr(inq_network) truth = test_network(pathway);
    const inq_names *wires = inq_network_wires(truth);
    uint8_t limits[10] = {0};
    limits[inq_names_find(wires, "kinase")] = INQ_UNREADABLE;
    limits[inq_names_find(wires, "helper")] = INQ_UNFIXABLE;
    limits[inq_names_find(wires, "target")] = INQ_NEVER_1;
    FIT_RESULT(r);
    assert_ok(fit_pathway(&(watched_box){.limits = limits}, 0.01, 200,
                          &(inq_network_options){.limits = limits}, (inq_plan){0}, &r));
    assert_true(has_edge(r.found, "drug", "kinase") && has_edge(r.found, "kinase", "memory"));
}

static void uses_only_allowed_edges_and_is_then_poor(void **state)
{
    (void)state;
    inq_regulation edge = {0, 2, INQ_ACTIVATES};
    FIT_RESULT(r);
    assert_ok(fit_pathway(&(watched_box){0}, 0.01, 100,
                          &(inq_network_options){.allowed = &(inq_regulations){&edge, 1}},
                          (inq_plan){0}, &r));
    assert_int_equal(r.found->edges.size, 1);
    assert_true(has_edge(r.found, "ligand", "receptor"));
    assert_true(r.summary.poor && r.summary.misfit_size > 0);
}

static void calls_a_model_of_noise_poor(void **state)
{
    (void)state;
    FIT_RESULT(r);
    assert_ok(fit_pathway(&(watched_box){0}, 0.4, 100, NULL, (inq_plan){.reliable = true}, &r));
    assert_true(r.summary.poor);
}

static void refuses_a_dead_black_box(void **state)
{
    (void)state;
    const struct {
        watched_box box;
        const char *words;
        uint64_t least_doubtful;
    } cases[] = {
        {{.dies_at = 1}, "to be dead", 20},
        {{.dies_at = 88}, "to have died", 13},
        {{.dies_at = 1, .dead_value = NAN}, "read no wire", 20},
        {{.dies_at = 81, .dead_value = NAN}, "read no wire", 20},
        {{.dies_at = 30, .dead_value = 2}, "only 0 and 1"},
        {{.ignores_arguments = true}, "ignore its arguments", 20},
        {{.breaks_at = 50}, "on purpose"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        FIT_RESULT(r);
        watched_box box = cases[i].box;
        assert_fails(fit_pathway(&box, 0.03, 100, NULL, (inq_plan){0}, &r), INQ_BOX_BROKE,
                     cases[i].words);
        assert_true(!r.found && r.errors.doubtful >= cases[i].least_doubtful);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(passes_the_shared_suite),
        cmocka_unit_test(survives_failing_allocations),
        cmocka_unit_test(recovers_feedback_from_wrong_readings),
        cmocka_unit_test(keeps_to_the_limits_of_wires),
        cmocka_unit_test(uses_only_allowed_edges_and_is_then_poor),
        cmocka_unit_test(calls_a_model_of_noise_poor),
        cmocka_unit_test(refuses_a_dead_black_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
