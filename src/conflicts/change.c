#include "conflicts/change.h"

#include <inttypes.h>

/* A set that lacks a need, which was guessed since, cannot be asked again. */
inq_status inq_group_repeat_steadiest(inq_tests *tests, bool failure)
{
    const inq_constraints *rules = tests->rules;
    INQ_AUTO_CLEAR(inq_item_set_clear) inq_item_set items = {0};
    INQ_TRY(inq_item_set_init(&items, rules));
    uint32_t best = 0;
    double most = 0;
    for (uint32_t set = 0; set < tests->all.size; set++) {
        const double share = inq_queries_count(&tests->queries, set, failure) /
                             (inq_queries_at(&tests->queries, set)->answered + 1.0);
        if (share <= most)
            continue;
        items.list.size = inq_bits_list(inq_tests_bits(tests, set), rules->words, items.list.at);
        inq_constraints_close(rules, items.list, items.bits);
        if (inq_bits_count(items.bits, rules->words) == items.list.size) {
            best = set;
            most = share;
        }
    }
    items.list.size = inq_bits_list(inq_tests_bits(tests, best), rules->words, items.list.at);
    INQ_TRY(inq_tests_repeat(tests, items.list));
    return inq_tests_ask(tests);
}

/* The answers that bear on a change. Where questions are small, those before the first failure
 * may have held no conflict, and say nothing. */
static uint64_t count_answers(const inq_tests *tests)
{
    const bool skips = tests->rules->limited && !tests->failing;
    return tests->passes + tests->failures - (skips ? tests->first_passes : 0);
}

/* The chance that all the other answers come before the streak, if their order is random. */
static double chance_of_streak(const inq_tests *tests)
{
    const uint64_t all = count_answers(tests);
    double chance = 1;
    for (uint64_t i = 0; i < (tests->failing ? tests->passes : tests->failures); i++)
        chance *= (double)(all - tests->streak - i) / (double)(all - i);
    return chance;
}

static inq_status fail_changed(inq_group_testing *testing)
{
    const inq_tests *tests = &testing->tests;
    const uint64_t before = tests->passes + tests->failures - tests->streak;
    testing->tests.queries.errors.doubtful = tests->streak;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "the black box keeps state: nothing has %s since run %" PRIu64 ", not even "
                    "the same items, in %" PRIu64 " more runs. %s",
                    tests->failing ? "passed" : "failed", before, tests->streak,
                    tests->failing ? "A run may have filled a disk, left a lock or stopped a "
                                     "server; start each run afresh"
                                   : "A cache, a built file or a database may outlast a run; "
                                     "start each run afresh, as with make -B or a new folder");
}

inq_status inq_group_check_change(inq_group_testing *testing)
{
    inq_tests *tests = &testing->tests;
    const bool failing = tests->failing;
    const uint64_t others = failing ? tests->passes : tests->failures;
    if (testing->plan->reliable || others == 0)
        return INQ_OK;
    for (uint32_t asked = 1; asked <= inq_conflicts_tuning.longest_streak; asked++) {
        INQ_TRY(inq_group_repeat_steadiest(tests, !failing));
        if ((failing ? tests->passes : tests->failures) > others)
            return INQ_OK;
        if (INQ_MIN(asked, tests->streak) < inq_conflicts_tuning.change_answers)
            continue;
        if (chance_of_streak(tests) <= inq_conflicts_tuning.sure ||
            (!failing && testing->findings.conflicts > 0))
            return fail_changed(testing);
        if (tests->streak >= inq_conflicts_tuning.longest_streak)
            break;
    }

    const bool only_at_first = !failing && count_answers(tests) == tests->streak + 1;
    return only_at_first || chance_of_streak(tests) <= inq_conflicts_tuning.change_risk
               ? fail_changed(testing)
               : INQ_OK;
}
