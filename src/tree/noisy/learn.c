/* A tree from distances that only estimate path lengths, in O(n log n) questions.
 *
 * Items join in random order, in batches that are a fixed share of the tree so far. Each finds its
 * edge by a search that weighs all its answers together (search.c), so no single one can mislead
 * it. Whenever the tree has grown by half, minimum evolution corrects what the searches got nearly
 * right (refine.c). At the end every subtree searches once more, for what they got quite wrong.
 * Where answers are dear, the tree is also fitted to all of them after each batch (review.c).
 *
 * Inserting by a search of the tree is Hein's idea (1989). The rest is our own; Reyzin treats only
 * exact distances. */
#include "tree/noisy/noisy.h"

#include "tree/noisy/learner.h"

#include <inttypes.h>

/* Starts the draft with the first two items. */
static inq_status plant(inq_learner *learner)
{
    inq_answers *answers = &learner->answers;
    inq_pair first = {learner->queue.at[--learner->queue.size].item};
    learner->draft.leaf_of[first.a] = inq_draft_add(&learner->draft, INQ_NONE, first.a, 0);
    if (!learner->queue.size)
        return INQ_OK;
    first.b = learner->queue.at[--learner->queue.size].item;
    INQ_TRY(inq_answers_fetch(answers, &first, 1));
    INQ_TRY(inq_learner_calibrate(learner));
    const bool tells = inq_answer_tells(first.answer);
    inq_draft_add(&learner->draft, 0, first.b,
                  tells ? inq_answers_distance(answers, first.answer) : answers->stand_in);
    inq_draft_arrange(&learner->draft);
    return INQ_OK;
}

/* Fills the queue, and readies a draft for it: the given tree, or one of two items. */
static inq_status begin(inq_learner *learner, bool has_lengths)
{
    if (learner->answers.size > 1)
        INQ_TRY(inq_learner_survey(learner));
    INQ_TRY(inq_learner_calibrate(learner));
    learner->ease = 1;
    learner->pendant = learner->typical / 3;
    learner->quartet_noise = 1e-3; /* as of 1,000 sites, until the answers show better */
    learner->search_noise = learner->quartet_noise * learner->typical;
    for (uint32_t item = learner->answers.size; item-- > learner->draft.given;)
        if (learner->twin_of[item] == INQ_NONE)
            INQ_TRY(INQ_PUSH(learner->queue, (inq_newcomer){item}));
    if (!learner->draft.given)
        return plant(learner);

    inq_draft_arrange(&learner->draft);
    if (has_lengths && inq_learner_agrees_with_given(learner))
        return INQ_OK;
    return inq_learner_remeasure(learner);
}

/* Lists the items in random order, but those of the given tree first, and takes that tree in. */
static inq_status rank_items(inq_learner *learner, const inq_tree *given, uint32_t *items)
{
    inq_status status;
    const uint32_t size = learner->answers.size;
    inq_random random = inq_random_from(learner->plan->seed);
    inq_random_order(&random, items, size);
    if (!given)
        return INQ_OK;
    uint32_t *ranks = NULL, *node_of = NULL;
    INQ_CHECK(inq_tree_match(given, learner->answers.names, &ranks));
    INQ_CHECK(INQ_NEW(node_of, size));
    for (uint32_t node = 1; node < given->nodes.size; node++)
        if (ranks[node] != INQ_NONE)
            node_of[ranks[node]] = node;
    uint32_t ranked = 0;
    for (uint32_t i = 0; i < size; i++) {
        const uint32_t item = items[i];
        if (node_of[item]) {
            ranks[node_of[item]] = ranked;
            items[i] = items[ranked];
            items[ranked++] = item;
        }
    }
    if (ranked > 1) { /* a single leaf has no shape to keep */
        learner->draft.given = ranked;
        INQ_CHECK(inq_learner_import(learner, given, ranks));
    }
done:
    inq_free(ranks);
    inq_free(node_of);
    return status;
}

static inq_status learn(inq_learner *learner, const inq_tree_options *options, uint32_t *items,
                        inq_tree **tree, inq_tree_summary *summary)
{
    const uint32_t size = learner->answers.size;
    INQ_TRY(inq_answers_open(&learner->answers));
    INQ_TRY(inq_draft_open(&learner->draft, size));
    INQ_TRY(INQ_NEW(learner->twin_of, size));
    INQ_TRY(INQ_NEW(learner->guessed, size));
    for (uint32_t item = 0; item < size; item++)
        learner->twin_of[item] = INQ_NONE;
    INQ_TRY(rank_items(learner, options->add_to, items));
    INQ_TRY(begin(learner, options->add_to && options->add_to->digits));
    INQ_TRY(inq_learner_complete(learner, options->support));
    INQ_TRY(inq_learner_assess(learner, summary));
    INQ_TRY(inq_learner_export(learner, options->support, tree));
    if (learner->answers.stinted)
        return INQ_FAIL(INQ_BUDGET_SPENT,
                        "the budget of %" PRIu64 " answer%s allowed only a rougher tree",
                        learner->answers.facts.budget, inq_plural(learner->answers.facts.budget));
    return INQ_OK;
}

inq_status inq_tree_learn_noisy(inq_oracle *oracle, const inq_names *names,
                                const inq_tree_options *options, const inq_plan *plan,
                                inq_tree **tree, inq_tree_summary *summary)
{
    inq_status status;
    const inq_facts facts = inq_oracle_facts(oracle);
    inq_learner learner = {plan};
    uint32_t *items = NULL;
    *tree = NULL;
    INQ_CHECK(inq_pool_new(facts.reentrant ? plan->threads : 1, &learner.pool));
    INQ_CHECK(INQ_NEW(items, inq_names_size(names)));
    learner.answers =
        (inq_answers){oracle, facts, names, items, inq_names_size(names), learner.pool};
    status = learn(&learner, options, items, tree, summary);
done:
    inq_answers_close(&learner.answers);
    inq_draft_close(&learner.draft);
    inq_pool_free(learner.pool);
    inq_table_clear(&learner.given_splits);
    inq_free(learner.twin_of);
    inq_free(learner.guessed);
    inq_free(learner.queue.at);
    inq_free(learner.postponed.at);
    inq_free(items);
    return status;
}
