#include "conflicts/group/testing.h"

#include "base/text.h"

enum {
    NAMES_SHOWN = 10,
    MOST_TRACKED = 20000, /* items whose pairs are screened; past that the cover finds all */
};

inq_status inq_group_testing_init(inq_group_testing *testing, inq_oracle *oracle,
                                  const inq_names *names, const inq_conflicts_options *options,
                                  const inq_plan *plan)
{
    inq_constraints *rules = &testing->rules;
    *testing = (inq_group_testing){
        .plan = plan,
        .size = options->size,
        .masked = options->masked,
        .graph = options->graph,
        .random = inq_random_from(plan->seed),
        .tests = {.queries = {.oracle = oracle, .plan = plan, .names = names},
                  .rules = rules,
                  .model = &testing->model},
    };
    INQ_TRY(inq_constraints_init(rules, inq_names_size(names), options, &testing->random));
    INQ_TRY(inq_findings_init(&testing->findings, rules, options->first));
    const bool pairs = options->method == INQ_CONFLICTS_WEIGHTED && options->size > 1 &&
                       (options->graph || rules->items <= MOST_TRACKED);
    INQ_TRY(inq_conflict_model_init(&testing->model, rules, !options->graph, pairs));
    return inq_tests_init(&testing->tests);
}

void inq_group_testing_clear(inq_group_testing *testing)
{
    inq_free(testing->too_large.at);
    inq_tests_clear(&testing->tests);
    inq_conflict_model_clear(&testing->model);
    inq_findings_clear(&testing->findings);
    inq_constraints_clear(&testing->rules);
}

inq_status inq_group_testing_fail(const inq_group_testing *testing, inq_status status,
                                  const char *before, inq_indices items, const char *after)
{
    INQ_AUTO inq_text names = {0};
    inq_text_add_names(&names, testing->tests.queries.names, items.at, items.size, NAMES_SHOWN);
    return INQ_FAIL(status, "%s%s%s", before, inq_text_string(&names), after);
}
