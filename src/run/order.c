#include "run/runner.h"

#include <inquest/order.h>

#include <math.h>

static uint32_t count_role(const inq_order *order, inq_order_role role)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < inq_order_size(order); i++)
        count += inq_order_at(order, i).role == role;
    return count;
}

static void describe_evidence(inq_runner *runner, const inq_order *order, bool depends)
{
    inq_account *account = &runner->account;
    const inq_order_evidence evidence = inq_order_shown(order);
    if (runner->status == INQ_OK)
        account->outcome.verdict = depends ? "found" : "none found";
    inq_account_add_count(account, "orders", evidence.orders);
    inq_account_add(account, "covers_a_cleaner", json_boolean(evidence.covers_a_cleaner));
}

/* A pair of orders misses a victim with c cleaners c times in c + 2. The design's pairs together do
 * as well as one fewer independent ones would, as bench/order/planted.c shows. */
static double percent_exposed(uint32_t orders, double cleaners)
{
    const uint32_t pairs = orders / 2;
    return floor(1000 * (1 - pow(cleaners / (cleaners + 2), pairs - 1))) / 10;
}

static void show_coverage(inq_account *account, inq_order_evidence evidence)
{
    inq_account_show(account, "; %s", INQ_COUNTED(evidence.orders, "order"));
    if (evidence.covers_a_cleaner)
        inq_account_show(account, " expose every victim of a polluter with at most one cleaner");
    else if (evidence.orders >= 2)
        inq_account_show(account, " expose every victim of a polluter with no cleaner");
    else
        inq_account_show(account, " cannot expose every victim");
    if (evidence.covers_a_cleaner && evidence.orders >= 4)
        inq_account_show(account, "; they expose about %.1f%% with 3 cleaners, and %.0f%% with 10",
                         fmin(percent_exposed(evidence.orders, 3), 99.9),
                         fmin(percent_exposed(evidence.orders, 10), 99));
}

static void describe_suite(inq_runner *runner, const inq_order *order)
{
    inq_account *account = &runner->account;
    const inq_order_evidence evidence = inq_order_shown(order);
    const double size = inq_names_size(runner->options.names);
    const uint32_t victims = count_role(order, INQ_ORDER_VICTIM);
    const uint32_t brittle = count_role(order, INQ_ORDER_BRITTLE);
    describe_evidence(runner, order, victims + brittle > 0);
    inq_account_add_count(account, "executed", evidence.executed);

    inq_account_show(account, "%s and %s among %s", INQ_COUNTED(victims, "victim"),
                     INQ_COUNTED(brittle, "brittle test"), INQ_COUNTED(size, ""));
    if (inq_order_size(order) > victims + brittle)
        inq_account_show(account, ", and %s",
                         INQ_COUNTED(inq_order_size(order) - victims - brittle, "other failure"));
    inq_account_show(account, "; %s executed, %.1f times the suite",
                     INQ_COUNTED(evidence.executed, "test"), (double)evidence.executed / size);
    show_coverage(account, evidence);
    if (evidence.fatal)
        inq_account_show(account, "; %s ended a run, and then ran only last",
                         INQ_COUNTED(evidence.fatal, "test"));
    if (evidence.unseen)
        inq_account_show(account, "; %s never ran", INQ_COUNTED(evidence.unseen, "test"));
}

inq_status inq_runner_order(inq_runner *runner, const inq_order_options *options, inq_order **order)
{
    *order = NULL;
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_PERTURB, false));
    while (inq_runner_is_due(runner))
        runner->status =
            inq_order_learn(runner->oracle, runner->options.names, options, &runner->plan, order);
    if (*order)
        describe_suite(runner, *order);
    return inq_runner_end(runner);
}

/* ---- One verdict for each run ---- */

static void describe_sequences(inq_runner *runner, const inq_shuffle_options *options,
                               const inq_order *order)
{
    inq_account *account = &runner->account;
    const inq_order_evidence evidence = inq_order_shown(order);
    const uint32_t unreduced = count_role(order, INQ_ORDER_UNEXPLAINED);
    const uint32_t size = inq_order_size(order) - unreduced;
    describe_evidence(runner, order, size > 0);
    if (options->victim && count_role(order, INQ_ORDER_FAILING)) {
        inq_account_show(account, "the victim fails alone, and in %s",
                         INQ_COUNTED(evidence.orders, "order"));
        return;
    }
    if (runner->status != INQ_OK) {
        inq_account_show(account, "%s so far%s", INQ_COUNTED(inq_order_size(order), "sequence"),
                         unreduced ? ", of which the last is not yet reduced" : "");
        return;
    }
    const bool is_brittle = count_role(order, INQ_ORDER_BRITTLE) > 0;
    inq_account_show(account, "%s%s", is_brittle ? "the victim fails alone, and " : "",
                     INQ_COUNTED(size, is_brittle ? "sequence makes it pass|sequences make it pass"
                                                  : "sequence fails|sequences fail"));
    if (size)
        inq_account_show(account, ", with no item to spare");
    if (evidence.unrelated)
        inq_account_show(account, "; %s set aside",
                         INQ_COUNTED(evidence.unrelated,
                                     "failure of other items was|failures of other items were"));
    if (evidence.orders == 0 || is_brittle || (options->first && size))
        return;
    if (size)
        inq_account_show(account, "; the rest pass without the last %s of each",
                         options->victim ? "polluter" : "item");
    show_coverage(account, evidence);
}

inq_status inq_runner_shuffle(inq_runner *runner, const inq_shuffle_options *options,
                              inq_order **order)
{
    *order = NULL;
    const inq_shuffle_options settings = options ? *options : (inq_shuffle_options){0};
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_ANY, false));
    while (inq_runner_is_due(runner))
        runner->status = inq_shuffle_learn(runner->oracle, runner->options.names, &settings,
                                           &runner->plan, order);

    /* Such a command gives one answer to everything, and so no sequence of two items. */
    const inq_facts *facts = &runner->account.outcome.facts;
    const char *sign = facts->ignores_arguments ? "is a script that never reads its arguments"
                       : facts->prints_verdicts ? "prints verdicts, where only its status counts"
                                                : NULL;
    if (*order && inq_order_size(*order) == count_role(*order, INQ_ORDER_FAILING) && sign &&
        inq_runner_suspect(runner, sign))
        g_clear_pointer(order, inq_order_free);
    if (*order)
        describe_sequences(runner, &settings, *order);
    return inq_runner_end(runner);
}
