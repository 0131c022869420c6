/* The search believes every answer. It asks no single item, and infers an edge once every other
 * pair of a failing set is ruled out. Under the plan's promise `reliable` that is all. Otherwise
 * covers and audits follow, as for any conflicts, and they mend what wrong answers have done. */
#include "conflicts/edges.h"

#include "conflicts/group/screening.h"

/* Fails on a finding that no graph can have. */
static inq_status admit(void *context, inq_finding_kind kind, inq_indices items)
{
    if (kind == INQ_FOUND_UNTESTABLE && items.size <= 2)
        return inq_group_testing_fail(context, INQ_BOX_BROKE, "the black box cannot tell about ",
                                      items, ", nor about sets around that");
    if (kind == INQ_FOUND_CONFLICT && items.size != 2)
        return inq_bisection_fail_no_pair(context, items);
    return INQ_OK;
}

/* These tell nothing of how common other edges are, so the model does not count them. */
static inq_status ask_expected(inq_group_testing *testing, const uint32_t *expected, size_t pairs)
{
    INQ_AUTO uint32_t *ends = NULL;
    INQ_TRY(INQ_CLONE(ends, expected, 2 * pairs));
    for (size_t i = 0; i < pairs; i++)
        inq_tests_verdict(&testing->tests, (inq_indices){ends + 2 * i, 2}, INQ_BOUND_ROUGH);
    const inq_status status = inq_tests_ask(&testing->tests);
    for (size_t i = 0; i < pairs && inq_has_result(status); i++) {
        const inq_indices pair = {ends + 2 * i, 2};
        if (inq_conflict_model_is_open(&testing->model, pair.at[0], pair.at[1]) &&
            inq_tests_verdict(&testing->tests, pair, INQ_BOUND_ROUGH) == INQ_TEST_YES) {
            INQ_TRY(inq_findings_add(&testing->findings, INQ_FOUND_CONFLICT, pair));
            inq_conflict_model_close(&testing->model, pair);
        }
    }
    return status;
}

static inq_status search(inq_group_searches *searches, inq_covering *covering,
                         const inq_conflicts_options *options)
{
    if (options->method == INQ_CONFLICTS_ANGLUIN_CHEN)
        return inq_angluin_chen(searches);
    if (options->method == INQ_CONFLICTS_DDMIN) {
        INQ_TRY(inq_screen_all_items(searches));
        return inq_covering_run(covering, searches, 1);
    }
    INQ_TRY(ask_expected(searches->testing, options->expected, options->expected_pairs));
    INQ_TRY(inq_screen_all_items(searches));
    return inq_screen_open(searches);
}

/* Wrong answers can make any finding for a while, so only those that last are judged. */
static inq_status verify(inq_group_searches *searches, inq_completion *completion)
{
    inq_group_testing *testing = searches->testing;
    testing->tests.believing = searches->prior.only_open_pairs = false;
    searches->asks_every_part = true; /* which is free, since single items pass by promise */
    INQ_TRY(inq_completion_init(completion, searches));
    inq_status status = inq_screen_open(searches); /* what a clash has left open */
    if (status == INQ_OK)
        status = inq_completion_run(completion);
    for (uint32_t i = 0; i < testing->findings.all.size; i++) {
        const inq_finding finding = testing->findings.all.at[i];
        if (status == INQ_OK)
            INQ_TRY(admit(testing, finding.kind, finding.items));
        else if (finding.items.size != 2)
            inq_findings_refute(&testing->findings, i);
    }
    return status;
}

inq_status inq_conflicts_learn_edges(inq_group_searches *searches, inq_completion *completion,
                                     const inq_conflicts_options *options)
{
    inq_group_testing *testing = searches->testing;
    searches->admit = admit;
    searches->context = testing;
    searches->prior.only_open_pairs = true;
    testing->tests.least_size = 2;
    testing->tests.believing = true;
    testing->tests.transient = testing->plan->reliable && options->method != INQ_CONFLICTS_DDMIN;
    completion->covers = 1;

    const inq_status status = search(searches, &completion->covering, options);
    if (testing->plan->reliable || (status != INQ_OK && status != INQ_CONTRADICTION))
        return status;
    return verify(searches, completion);
}
