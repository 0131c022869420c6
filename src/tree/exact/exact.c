/* Learning from exact distances: build, check, and on a misfit allow for coarser rounding.
 *
 * No one tolerance serves both an edge of 1e-9 in full-precision answers and a polytomy in answers
 * printed to six digits. So we begin by trusting every digit. Rounded answers soon betray
 * themselves, and the tree is then built again, mostly from answers already had. */
#include "tree/exact/exact.h"

#include "base/union_find.h"
#include "tree/exact/scaffold.h"

#include <math.h>

static inq_status begin(inq_scaffold *s, const inq_tree_options *options)
{
    if (options->method == INQ_TREE_LONGEST_PATH)
        return inq_peel_longest_paths(s);
    const uint32_t root = s->size > 2 ? inq_random_below(&s->random, s->size) : 0;
    return options->add_to ? inq_scaffold_adopt(s, options->add_to) : inq_scaffold_plant(s, root);
}

static inq_status attempt(inq_scaffold *s, const inq_tree_options *options,
                          inq_tree_summary *summary)
{
    for (size_t entry = 0; entry < s->ledger->entries.size; entry++)
        s->ledger->entries.at[entry].used = false;
    *summary = (inq_tree_summary){0};
    INQ_TRY(inq_scaffold_ask(s));
    INQ_TRY(begin(s, options));
    INQ_TRY(inq_insert_items(s));
    return inq_scaffold_verify(s, options->check_all, summary);
}

/* The next rounding that allows more than this one, or INQ_ROUNDINGS. */
static inq_rounding coarser(const inq_ledger *ledger, inq_rounding rounding)
{
    const double unit = inq_ledger_unit(ledger, rounding);
    do
        rounding++;
    while (rounding < INQ_ROUNDINGS && inq_ledger_unit(ledger, rounding) <= unit);
    return rounding;
}

/* Similarities fit no tree either, and are the likelier mistake. */
static inq_status explain(inq_scaffold *s, inq_tree_summary *summary)
{
    const inq_ledger *ledger = s->ledger;
    const uint32_t twice[] = {s->root, s->root};
    inq_answer self = {INQ_CANNOT_TELL};
    if (ledger->similarity == 0 && inq_oracle_facts(ledger->oracle).cheap) {
        const inq_question question = {INQ_ASK_DISTANCE, .size = 2, .items = twice};
        const inq_status status = inq_oracle_ask(ledger->oracle, &question, 1, &self);
        INQ_TRY(status == INQ_BUDGET_SPENT ? INQ_OK : status);
    }
    if (self.reply == INQ_ANSWERED && self.value > 0 && self.value >= ledger->largest)
        return INQ_FAIL(INQ_BAD_INPUT,
                        "'%s' is %g from itself, so these look like similarities; add "
                        "--similarity %g",
                        inq_names_at(ledger->names, s->root), self.value, self.value);
    return inq_scaffold_explain(s, summary);
}

static void summarize(const inq_scaffold *s, bool verified, inq_tree_summary *summary)
{
    inq_ledger_tally(s->ledger, summary);
    summary->phases = s->phases;
    if (s->rounding != INQ_ROUNDED_TO_DOUBLE)
        summary->rounding = inq_ledger_unit(s->ledger, s->rounding);
    if (!verified)
        summary->checked = 0;
}

static inq_status count_groups(const inq_scaffold *s, const inq_tree *tree, uint32_t *groups)
{
    const inq_ledger *ledger = s->ledger;
    inq_union_find linked;
    INQ_TRY(inq_union_find_init(&linked, s->size));
    for (size_t i = 0; i < s->settled.size && !s->items[s->settled.at[i]].birth; i++)
        inq_union_find_join(&linked, s->settled.at[i], s->root);
    for (size_t entry = 0; entry < ledger->entries.size; entry++) {
        const uint32_t *pair = inq_ledger_pair(ledger, entry);
        if (!isnan(ledger->entries.at[entry].distance))
            inq_union_find_join(&linked, pair[0], pair[1]);
    }
    *groups = inq_union_find_count_without(&linked, tree->guessed);
    inq_union_find_clear(&linked);
    return INQ_OK;
}

static inq_status finish(const inq_scaffold *s, inq_tree **tree, inq_tree_summary *summary)
{
    INQ_TRY(inq_scaffold_export(s, tree));
    const inq_status status = count_groups(s, *tree, &summary->groups);
    if (status != INQ_OK) {
        inq_tree_free(*tree);
        *tree = NULL;
    }
    return status;
}

inq_status inq_tree_learn_exact(inq_oracle *oracle, const inq_names *names,
                                const inq_tree_options *options, const inq_plan *plan,
                                inq_tree **tree, inq_tree_summary *summary)
{
    inq_ledger ledger = {oracle, names, plan, options->similarity};
    inq_scaffold scaffold = {0};
    inq_status status;
    inq_rounding rounding = INQ_ROUNDED_TO_DOUBLE;
    do {
        inq_scaffold_clear(&scaffold);
        scaffold = (inq_scaffold){&ledger, rounding, .random = inq_random_from(plan->seed),
                                  .size = inq_names_size(names)};
        status = attempt(&scaffold, options, summary);
        rounding = coarser(&ledger, rounding);
    } while (scaffold.has_misfit && rounding < INQ_ROUNDINGS);

    if (scaffold.has_misfit)
        status = explain(&scaffold, summary);
    summarize(&scaffold, status == INQ_OK, summary);
    if (status == INQ_OK || status == INQ_BUDGET_SPENT) {
        const inq_status exported = finish(&scaffold, tree, summary);
        status = exported == INQ_OK ? status : exported;
    }
    inq_scaffold_clear(&scaffold);
    inq_ledger_clear(&ledger);
    return status;
}
