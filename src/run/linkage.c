#include "linkage/linkage.h"

#include "run/runner.h"

enum {
    DOUBTS_SHOWN = 5,      /* the result has them all */
    FEWEST_TO_SUSPECT = 5, /* records, for it to be odd that they are all one thing */
};

static void advise_of_doubts(inq_account *account, const inq_linkage *linkage)
{
    for (size_t i = 0; i < INQ_MIN(linkage->doubts.size, DOUBTS_SHOWN); i++) {
        const inq_linkage_doubt *doubt = &linkage->doubts.at[i];
        const bool is_grouped = linkage->group[doubt->first] == linkage->group[doubt->second];
        g_string_append_printf(
            account->advice,
            "doubtful: %.200s and %.200s are %s, and %.0f%% likely to be the same\n",
            inq_names_at(linkage->names, doubt->first), inq_names_at(linkage->names, doubt->second),
            is_grouped ? "grouped" : "kept apart", CLAMP(100 * doubt->chance, 1, 99));
    }
}

static void describe_loners(inq_account *account, const inq_linkage *linkage)
{
    inq_account_add_count(account, "alone", linkage->loners);
    inq_account_add_count(account, "most_missed", linkage->most_missed);
    if (linkage->loners == 0)
        return;
    inq_account_show(account, "; %s alone",
                     INQ_COUNTED(linkage->loners, "record stands|records stand"));
    if (linkage->most_missed < linkage->loners)
        inq_account_show(account, ", and by a sample of pairs hide from 0 to about %s",
                         INQ_COUNTED(linkage->most_missed, "duplicate"));
    else if (linkage->is_yes_weak && !linkage->chance_size)
        inq_account_show(account, " and may hide duplicates that one yes from this judge "
                                  "could not prove");
    else
        inq_account_show(account, " and may hide duplicates");
}

static void describe(inq_account *account, const inq_linkage *linkage, bool finished)
{
    const size_t doubts = linkage->doubts.size;
    inq_account_add_count(account, "components", linkage->size);
    inq_account_add_count(account, "doubtful", doubts);
    inq_account_add(account, "exhaustive", json_boolean(linkage->is_exhaustive));
    inq_account_show(account, "%s in %s", INQ_COUNTED(inq_names_size(linkage->names), "record"),
                     INQ_COUNTED(linkage->size, "group"));
    if (!finished) {
        inq_account_show(account, " so far, which may yet merge or split");
        if (linkage->is_past_text)
            g_string_append(account->advice, "the similar pairs are done; the remaining questions "
                                             "look for duplicates with unlike text\n");
        return;
    }
    account->outcome.verdict = doubts ? "some doubt" : "grouped";
    if (!linkage->is_exhaustive)
        inq_account_show(account, ", if records with unlike text differ");
    if (doubts)
        inq_account_show(account, "; %s doubtful", INQ_COUNTED(doubts, "pair is|pairs are"));
    if (!linkage->is_exhaustive)
        describe_loners(account, linkage);
    if (linkage->chance_size)
        inq_account_show(
            account,
            "; the judge errs too often to tell groups of up to %u records from chance; "
            "so those with unlike text may be missed or wrong",
            linkage->chance_size);
    advise_of_doubts(account, linkage);
}

inq_status inq_runner_linkage(inq_runner *runner, const inq_linkage_options *options,
                              inq_linkage **linkage)
{
    *linkage = NULL;
    INQ_TRY(inq_runner_begin(runner, INQ_ASK_SAME, false));
    if (!runner->options.items) {
        INQ_TRY(inq_items_from_names(runner->options.names, &runner->own_items));
        runner->options.items = runner->own_items;
    }
    while (inq_runner_is_due(runner))
        runner->status = inq_linkage_learn(runner->oracle, runner->options.items, options,
                                           &runner->plan, linkage);
    inq_runner_count_pairs(runner);

    const uint32_t size = inq_names_size(runner->options.names);
    const bool is_all_yes = *linkage && (*linkage)->size == 1 && !runner->plan.errors->wrong;
    if (is_all_yes &&
        (size >= FEWEST_TO_SUSPECT || runner->account.outcome.facts.ignores_arguments) &&
        inq_runner_suspect(runner, "says of all records that they are the same"))
        g_clear_pointer(linkage, inq_linkage_free);
    if (*linkage)
        describe(&runner->account, *linkage, runner->status == INQ_OK);
    return inq_runner_end(runner);
}
