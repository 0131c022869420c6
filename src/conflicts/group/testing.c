#include "conflicts/group/testing.h"

#include "base/text.h"

enum {
    NAMES_SHOWN = 10
};

inq_status inq_group_testing_init(inq_group_testing *testing, inq_oracle *oracle,
                                  const inq_names *names, const inq_conflicts_options *options,
                                  const inq_plan *plan)
{
    testing->plan = plan;
    testing->size = options->size;
    testing->masked = options->masked;
    testing->random = inq_random_from(plan->seed);
    INQ_TRY(
        inq_constraints_init(&testing->rules, inq_names_size(names), options, &testing->random));
    INQ_TRY(inq_findings_init(&testing->findings, &testing->rules));
    testing->findings.first_only = options->first;
    testing->tests = (inq_tests){{oracle, plan, names}, &testing->rules, &testing->model};
    return inq_tests_init(&testing->tests);
}

void inq_group_testing_clear(inq_group_testing *testing)
{
    inq_tests_clear(&testing->tests);
    inq_conflict_model_clear(&testing->model);
    inq_findings_clear(&testing->findings);
    inq_constraints_clear(&testing->rules);
}

void inq_group_testing_blame(const inq_group_testing *testing, const char *before,
                             const uint32_t *items, size_t size, const char *after)
{
    inq_text names = {0};
    inq_text_add_names(&names, testing->tests.queries.names, items, size, NAMES_SHOWN);
    inq_message_set("%s%s%s", before, inq_text_string(&names), after);
    inq_free(names.at);
}
