/* The learner of conflicts asks all items together, and screens until every item and pair has
 * passed or is a conflict (group/screening.c). Covers and audits follow (completion.c). Whenever a
 * set fails, a search narrows it to a conflict (group/search.c).
 *
 * A baseline method first screens and covers in its own way, believing every answer. */
#include "conflicts/controls.h"
#include "conflicts/edges.h"
#include "conflicts/group/screening.h"
#include "conflicts/group/size_limit.h"
#include "conflicts/result.h"

#include <inttypes.h>

enum {
    MOST_ITEMS = 1000000,
    MOST_VERTICES = 100000,
};

static inq_status check_options(const inq_conflicts_options *options, uint32_t items)
{
    const uint32_t most = options->graph ? MOST_VERTICES : MOST_ITEMS;
    if (items > most)
        return INQ_FAIL(INQ_TOO_LARGE, "there are %" PRIu32 " items, and the most is %" PRIu32,
                        items, most);
    if (options->size > INQ_CONFLICTS_MOST_SIZE)
        return INQ_FAIL(INQ_TOO_LARGE, "the size of a combination can be at most %d",
                        INQ_CONFLICTS_MOST_SIZE);
    if (options->method > INQ_CONFLICTS_DDMIN)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no such method");
    if (options->method == INQ_CONFLICTS_ANGLUIN_CHEN &&
        (options->size > 2 || options->needs || (options->max_items && options->max_items < items)))
        return INQ_FAIL(INQ_BAD_INPUT, "Angluin and Chen's method finds single items and pairs, "
                                       "and knows no needs and no limit on a question's size");
    if (options->graph && (options->size != 2 || options->needs || options->always_size ||
                           options->masked || options->max_items == 1))
        return INQ_FAIL(INQ_BAD_INPUT, "a graph has pairs, and no needs, pins or masking");
    if (options->expected_pairs > 0 && !options->graph)
        return INQ_FAIL(INQ_BAD_INPUT, "only a graph has expected pairs");
    for (size_t i = 0; i < 2 * options->expected_pairs; i++)
        if (options->expected[i] >= items || options->expected[i] == options->expected[i ^ 1])
            return INQ_FAIL(INQ_BAD_INPUT, "expected pair %zu is not two items", i / 2);
    return INQ_OK;
}

static inq_status learn_by_baseline(inq_group_searches *searches, inq_completion *completion,
                                    bool ddmin)
{
    inq_group_testing *testing = searches->testing;
    testing->tests.believing = true;
    searches->asks_every_part |= ddmin;
    INQ_TRY(ddmin ? inq_screen_all_items(searches) : inq_angluin_chen(searches));
    completion->screened = ddmin ? 0 : 2;
    INQ_TRY(inq_completion_run(completion));
    testing->tests.believing = false;

    /* Angluin and Chen miss a pair if any of the many sets that hold it passes by mistake. */
    if (!testing->plan->reliable)
        completion->screened = 0;
    return INQ_OK;
}

static inq_status learn(inq_group_searches *searches, inq_completion *completion,
                        inq_conflicts_method method)
{
    inq_group_testing *testing = searches->testing;
    INQ_TRY(inq_completion_init(completion, searches));
    if (testing->rules.order.size == 0) {
        INQ_TRY(inq_group_check_empty_set(testing));
    } else if (method != INQ_CONFLICTS_WEIGHTED) {
        INQ_TRY(learn_by_baseline(searches, completion, method == INQ_CONFLICTS_DDMIN));
    } else {
        INQ_TRY(inq_screen_all_items(searches));
        completion->screened = testing->model.pairs ? 2 : testing->size == 1;
        if (completion->screened > 0)
            INQ_TRY(inq_screen_open(searches));
    }
    INQ_TRY(inq_completion_run(completion));
    return inq_size_limit_find_heaviest(testing, &completion->heaviest);
}

inq_status inq_conflicts_learn(inq_oracle *oracle, const inq_names *names,
                               const inq_conflicts_options *options, const inq_plan *plan,
                               inq_conflicts **conflicts)
{
    *conflicts = NULL;
    inq_conflicts_options chosen = options ? *options : (inq_conflicts_options){0};
    chosen.size = chosen.size ? chosen.size : 2;
    INQ_TRY(check_options(&chosen, inq_names_size(names)));

    INQ_AUTO_CLEAR(inq_group_testing_clear) inq_group_testing testing = {0};
    INQ_AUTO_CLEAR(inq_group_searches_clear) inq_group_searches searches = {0};
    INQ_AUTO_CLEAR(inq_completion_clear) inq_completion completion = {0};
    INQ_TRY(inq_group_testing_init(&testing, oracle, names, &chosen, plan));
    INQ_TRY(inq_group_searches_init(&searches, &testing, chosen.method != INQ_CONFLICTS_WEIGHTED));
    const inq_status status = chosen.graph
                                  ? inq_conflicts_learn_edges(&searches, &completion, &chosen)
                                  : learn(&searches, &completion, chosen.method);
    if (status == INQ_BUDGET_SPENT && completion.audit.testing)
        INQ_TRY(inq_conflict_audit_unfinished(&completion.audit));
    if (!plan->reliable &&
        (inq_has_result(status) || status == INQ_CONTRADICTION || status == INQ_BOX_BROKE))
        INQ_TRY(inq_queries_fit(&testing.tests.queries, testing.tests.chances.at));
    if (inq_has_result(status))
        INQ_TRY(inq_conflicts_conclude(&testing, &completion, status == INQ_OK, conflicts));
    return status;
}
