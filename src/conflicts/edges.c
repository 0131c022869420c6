/* The search believes every answer. It asks no single item, and infers an edge once every other
 * pair of a failing set is ruled out. Under the plan's promise `reliable` that is all. Otherwise
 * covers and audits follow, as for any conflicts, and they mend what wrong answers have done. */
#include "conflicts/edges.h"

#include "conflicts/angluin_chen.h"
#include "conflicts/group/screening.h"
#include "conflicts/result.h"

typedef struct {
    const inq_conflicts_options *options;
    inq_group_testing testing;
    inq_group_searches searches;
    inq_completion completion;
} edge_learner;

/* Fails on a finding that no graph can have. */
static inq_status admit(void *context, inq_finding_kind kind, const uint32_t *items, size_t size)
{
    if (kind == INQ_FOUND_UNTESTABLE && size <= 2) {
        inq_group_testing_blame(context, "the black box cannot tell about ", items, size,
                                ", nor about sets around that");
        return INQ_BOX_BROKE;
    }
    return kind == INQ_FOUND_CONFLICT && size != 2
               ? inq_bisection_fail_no_pair(context, items, size)
               : INQ_OK;
}

/* These tell nothing of how common other edges are, so the model does not count them. */
static inq_status ask_expected(inq_group_testing *testing, const uint32_t *ends, size_t pairs)
{
    for (size_t i = 0; i < pairs; i++)
        inq_tests_verdict(&testing->tests, ends + 2 * i, 2, INQ_BOUND_ROUGH);
    const inq_status status = inq_tests_ask(&testing->tests);
    for (size_t i = 0; i < pairs && inq_has_result(status); i++) {
        const uint32_t *pair = ends + 2 * i;
        if (inq_conflict_model_is_open(&testing->model, pair[0], pair[1]) &&
            inq_tests_verdict(&testing->tests, pair, 2, INQ_BOUND_ROUGH) == INQ_TEST_YES) {
            INQ_TRY(inq_findings_add(&testing->findings, INQ_FOUND_CONFLICT, pair, 2));
            inq_conflict_model_close(&testing->model, pair, 2);
        }
    }
    return status;
}

static inq_status search(edge_learner *l)
{
    const inq_conflicts_options *options = l->options;
    if (options->method == INQ_CONFLICTS_ANGLUIN_CHEN)
        return inq_angluin_chen(&l->searches);
    if (options->method == INQ_CONFLICTS_DDMIN) {
        INQ_TRY(inq_screen_all_items(&l->searches));
        return inq_covering_run(&l->completion.covering, &l->searches, 1);
    }
    INQ_TRY(ask_expected(&l->testing, options->expected, options->expected_pairs));
    INQ_TRY(inq_screen_all_items(&l->searches));
    return inq_screen_open(&l->searches);
}

static inq_status iterate(void *context)
{
    inq_completion *completion = context;
    INQ_TRY(inq_completion_cover(completion));
    return inq_conflict_audit_all(&completion->audit);
}

/* Wrong answers can make any finding for a while, so only those that stand in the end are judged.
 */
static inq_status verify(edge_learner *l)
{
    inq_findings *findings = &l->testing.findings;
    l->testing.tests.believing = l->searches.prior.only_open_pairs = false;
    l->searches.asks_every_part = true; /* which is free, since single items pass by promise */
    INQ_TRY(inq_conflict_audit_init(&l->completion.audit, &l->searches));
    inq_status status = inq_screen_open(&l->searches); /* what a clash has left open */
    if (status == INQ_OK)
        status = inq_completion_run(&l->completion, iterate, &l->completion);
    for (uint32_t i = 0; i < findings->all.size; i++) {
        const inq_finding finding = findings->all.at[i];
        if (status == INQ_OK)
            status =
                admit(&l->testing, finding.kind, inq_findings_items(findings, i), finding.size);
        else if (finding.size != 2)
            inq_findings_refute(findings, i);
    }
    return status;
}

static inq_status learn(edge_learner *l)
{
    inq_group_testing *testing = &l->testing;
    const inq_conflicts_method method = l->options->method;
    INQ_TRY(inq_conflict_model_init(&testing->model, &testing->rules, false,
                                    method == INQ_CONFLICTS_WEIGHTED));
    INQ_TRY(inq_group_searches_init(&l->searches, testing, method != INQ_CONFLICTS_WEIGHTED));
    l->searches.admit = admit;
    l->searches.context = testing;
    l->searches.prior.only_open_pairs = true;
    testing->tests.least_size = 2;
    testing->tests.believing = true;
    testing->tests.transient = testing->plan->reliable && method != INQ_CONFLICTS_DDMIN;
    l->completion.covers = 1;

    const inq_status status = search(l);
    if (testing->plan->reliable || (status != INQ_OK && status != INQ_CONTRADICTION))
        return status;
    return verify(l);
}

inq_status inq_conflicts_learn_edges(inq_oracle *oracle, const inq_names *names,
                                     const inq_conflicts_options *options, const inq_plan *plan,
                                     inq_conflicts **conflicts)
{
    edge_learner l = {options};
    inq_status status = inq_group_testing_init(&l.testing, oracle, names, options, plan);
    if (status == INQ_OK)
        status = learn(&l);
    status = inq_conflicts_conclude(status, &l.testing, &l.completion, NULL, conflicts);
    inq_completion_clear(&l.completion);
    inq_group_searches_clear(&l.searches);
    inq_group_testing_clear(&l.testing);
    return status;
}
