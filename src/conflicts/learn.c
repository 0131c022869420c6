/* The learner of conflicts, from start to end:
 *
 * 1. Ask all items together, and screen until every item and pair has passed or is a conflict
 *    (group/screening.c).
 * 2. Choose the items to drop, and ask the rest (drop.c).
 * 3. Ask a covering array, which repeats the passes of step 1 and reaches larger sizes
 * (covering.c).
 * 4. Ask alone the pairs that resemble the conflicts, in case they were masked (prediction.c).
 * 5. Audit the result (audit.c), and go back to 2 if anything has changed.
 *
 * Whenever a set fails, a search narrows it to a conflict (group/search.c). A baseline method first
 * goes through steps 1 to 3 in its own way, believing every answer. */
#include "conflicts/angluin_chen.h"
#include "conflicts/drop.h"
#include "conflicts/edges.h"
#include "conflicts/group/screening.h"
#include "conflicts/modifier.h"
#include "conflicts/prediction.h"
#include "conflicts/result.h"

#include <inttypes.h>

enum {
    MOST_ITEMS = 1000000,
    MOST_VERTICES = 100000,
    MOST_TRACKED = 20000, /* items whose pairs are screened; past that the cover finds all */
};

typedef struct {
    inq_group_testing testing;
    inq_group_searches searches;
    inq_completion completion;
    inq_conflict_advice advice;
    uint32_t unmasked; /* one more than the findings' version when masks were last sought */
} conflict_learner;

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

/* The items that stay also make a good first set of the covering array. */
static inq_status ask_kept(conflict_learner *l)
{
    inq_group_testing *testing = &l->testing;
    inq_independent_set *kept = &l->advice.kept;
    l->advice.kept_pass = false;
    INQ_TRY(inq_drop_choose(kept));
    if (testing->rules.items - kept->room > testing->rules.room || kept->items.size == 0)
        return INQ_OK;
    uint32_t set;
    INQ_TRY(inq_covering_join(&l->completion.covering, &testing->tests, kept->items, &set));
    inq_random_shuffle(&testing->random, kept->items.at, kept->items.size);
    INQ_TRY(inq_group_searches_run_one(&l->searches, kept->items, INQ_BOUND_SURE(1)));
    l->advice.kept_pass =
        inq_queries_test(&testing->tests.queries, set, INQ_BOUND_ROUGH) == INQ_TEST_NO;
    return INQ_OK;
}

static inq_status iterate(void *context)
{
    conflict_learner *l = context;
    inq_group_testing *testing = &l->testing;
    inq_conflict_audit *audit = &l->completion.audit;
    const inq_findings *findings = &testing->findings;
    if (!inq_findings_suffice(findings))
        INQ_TRY(ask_kept(l));
    INQ_TRY(inq_completion_cover(&l->completion));
    if (testing->masked && l->unmasked != findings->version + 1) {
        INQ_TRY(inq_covering_unmask(&l->searches));
        l->unmasked = findings->version + 1;
    }
    if (inq_tests_believe(&testing->tests))
        return INQ_OK;
    if (testing->size > 1 && !testing->plan->reliable && !inq_findings_suffice(findings))
        INQ_TRY(inq_ask_predicted_pairs(audit));
    if (!testing->rules.limited && !inq_findings_suffice(findings))
        INQ_TRY(inq_modifier_guess_needs(testing, &l->advice.guessed_needs));
    INQ_TRY(inq_conflict_audit_all(audit));

    /* A few passes may all be errors of a black box that always fails. */
    const inq_noise *noise = inq_group_noise(testing);
    const double passes = noise->seen.all[false] - noise->seen.wrong[false];
    return noise->erratic && passes < inq_conflicts_tuning.rate_answers && !l->advice.kept_pass
               ? inq_conflict_audit_empty_set(audit)
               : INQ_OK;
}

static inq_status learn_by_baseline(conflict_learner *l, inq_conflicts_method method)
{
    const bool ddmin = method == INQ_CONFLICTS_DDMIN;
    l->testing.tests.believing = true;
    l->searches.asks_every_part |= ddmin;
    INQ_TRY(ddmin ? inq_screen_all_items(&l->searches) : inq_angluin_chen(&l->searches));
    l->completion.screened = ddmin ? 0 : 2;
    INQ_TRY(inq_completion_run(&l->completion, iterate, l));
    l->testing.tests.believing = false;

    /* Angluin and Chen miss a pair if any of the many sets that hold it passes by mistake. */
    if (!l->testing.plan->reliable)
        l->completion.screened = 0;
    return INQ_OK;
}

static inq_status learn(conflict_learner *l, inq_conflicts_method method)
{
    inq_group_testing *testing = &l->testing;
    const bool baseline = method != INQ_CONFLICTS_WEIGHTED;
    const bool pairs = !baseline && testing->size > 1 && testing->rules.items <= MOST_TRACKED;
    INQ_TRY(inq_conflict_model_init(&testing->model, &testing->rules, true, pairs));
    INQ_TRY(inq_group_searches_init(&l->searches, testing, baseline));
    INQ_TRY(inq_conflict_audit_init(&l->completion.audit, &l->searches));
    INQ_TRY(inq_independent_init(&l->advice.kept, &testing->findings));
    if (testing->rules.order.size == 0) {
        INQ_TRY(inq_conflict_audit_empty_set(&l->completion.audit));
    } else if (baseline) {
        INQ_TRY(learn_by_baseline(l, method));
    } else {
        INQ_TRY(inq_screen_all_items(&l->searches));
        l->completion.screened = pairs ? 2 : testing->size == 1;
        if (l->completion.screened > 0)
            INQ_TRY(inq_screen_open(&l->searches));
    }
    return inq_completion_run(&l->completion, iterate, l);
}

inq_status inq_conflicts_learn(inq_oracle *oracle, const inq_names *names,
                               const inq_conflicts_options *options, const inq_plan *plan,
                               inq_conflicts **conflicts)
{
    *conflicts = NULL;
    inq_conflicts_options chosen = options ? *options : (inq_conflicts_options){0};
    chosen.size = chosen.size ? chosen.size : 2;
    INQ_TRY(check_options(&chosen, inq_names_size(names)));
    if (chosen.graph)
        return inq_conflicts_learn_edges(oracle, names, &chosen, plan, conflicts);

    conflict_learner l = {0};
    inq_status status = inq_group_testing_init(&l.testing, oracle, names, &chosen, plan);
    if (status == INQ_OK)
        status = learn(&l, chosen.method);
    status = inq_conflicts_conclude(status, &l.testing, &l.completion, &l.advice, conflicts);
    inq_independent_clear(&l.advice.kept);
    inq_free(l.advice.guessed_needs.at);
    inq_completion_clear(&l.completion);
    inq_group_searches_clear(&l.searches);
    inq_group_testing_clear(&l.testing);
    return status;
}
