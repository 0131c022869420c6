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

enum {
    BATCH_DIVISOR = 8,   /* larger batches crowd the edges, and smaller ones need more rounds */
    REVIEW_DIVISOR = 12, /* a tree that has grown by this share is reviewed: after a full batch */
    RESCUE_DIVISOR = 20, /* so many leaves pay for one more search of a subtree, in thrift */
    FEW_MOVES_DIVISOR = 200, /* a regrafting that moves no more than this share is the last */
};

/* Where a tight budget goes. Searches come first, since nothing mends an item that got lost. The
 * other two are shares of what they can spare at the time. */
static const double SEARCH_SHARE = 0.95, REFINING_SHARE = 0.6, REGRAFTING_SHARE = 0.5;

/* Searches that are nearly at ease leave this share of their fund to refining, which gains more. */
static const double EASY_SAVINGS = 0.25;

/* Hastier searches would get so much wrong that it is better to leave some items to a guess. */
static const double LEAST_EASE = 0.22;

/* The leads, in standard deviations, that make a review interchange. The last one overrules a fresh
 * sample, which is the better judge where errors are shared among relatives, as in sequences. */
static const double INTERIM_LEAD = 0.2, FINAL_LEAD = 1;

/* How much dearer than the latest searches those to come may turn out. */
static const double SEARCH_MARGIN = 1.2;

/* How much of the work is done when the last item has joined. */
static const double GROWN = 0.6;

typedef struct {
    inq_delegates interim, final;
    uint32_t regrafts;
} effort;

/* Costly answers are made the most of, whatever time that takes. Cheap ones are simply asked, and
 * the more freely the fewer pairs there are: each doubling of the delegates gains less. */
static effort choose_effort(const inq_answers *answers)
{
    if (inq_answers_are_dear(answers))
        return (effort){{2, 16}, {8, 16}, 1};
    if (answers->size <= 1500)
        return (effort){{4, 16}, {INQ_MOST_DELEGATES, INQ_MOST_DELEGATES}, 4};
    if (answers->size <= 20000)
        return (effort){{4, 4}, {16, 16}, 3};
    return (effort){{4, 4}, {10, 10}, 1};
}

static uint32_t leaves(const inq_learner *learner)
{
    return learner->draft.size / 2 + 1;
}

static size_t waiting(const inq_learner *learner)
{
    return learner->queue.size + learner->postponed.size;
}

static double means(const inq_answers *answers)
{
    return (double)(inq_answers_share(answers, 1) - answers->asked);
}

/* Marks the open edges as stale, or all of them. */
static void reopen(inq_draft *draft, bool all)
{
    for (uint32_t node = 1; node < draft->size; node++)
        draft->nodes[node].stale |= all || inq_draft_is_open(draft, node);
}

/* A review takes several times as long as all else. Cheap answers need one only if many are
 * saturated, since a sample of those says little. */
static inq_status review(inq_learner *learner, double least_lead)
{
    const double MANY = 0.02;
    const inq_answers *answers = &learner->answers;
    if (!inq_answers_are_dear(answers) && answers->saturated < MANY)
        return INQ_OK;
    return inq_learner_review(learner, least_lead);
}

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
    reopen(&learner->draft, true);
    return inq_learner_refine(learner, choose_effort(&learner->answers).interim);
}

/* Steers the cost of a search towards what the fund can pay for each newcomer that is left. Cutting
 * searches off instead would misplace some badly, and each of those misleads more. */
static void pace(inq_learner *learner, double fund, double cost)
{
    if (!learner->answers.facts.budget || !waiting(learner))
        return;
    const double savings = EASY_SAVINGS * learner->ease * learner->ease;
    const double affordable = (1 - savings) * fmax(fund, 0) / (double)waiting(learner);
    const double change = fmin(fmax(affordable / cost, 0.8), 1.2);
    learner->ease = fmin(fmax(learner->ease * change, LEAST_EASE), 1);
    learner->draft.thrifty = learner->ease < 1;
    learner->answers.stinted |= learner->draft.thrifty;
}

static size_t batch_size(const inq_learner *learner)
{
    const size_t to_fill_a_round = learner->answers.facts.cheap ? 0 : learner->plan->round;
    const size_t size =
        INQ_MAX(leaves(learner) / BATCH_DIVISOR, INQ_MIN(to_fill_a_round, leaves(learner) / 2));
    return INQ_MIN(INQ_MAX(size, 1), learner->queue.size);
}

/* A hasty search can miss an item's relatives, and the item then founds a second branch of their
 * family. Such branches hang by long stems, and are cheap to mend while they are few. */
static inq_status rescue(inq_learner *learner)
{
    uint32_t moves;
    if (!learner->draft.thrifty)
        return INQ_OK;
    return inq_learner_regraft(learner, 1 + leaves(learner) / RESCUE_DIVISOR, &moves);
}

/* Refines with a share of what is left beyond the `reserve`. */
static inq_status refine_meanwhile(inq_learner *learner, double share, double reserve)
{
    inq_answers *answers = &learner->answers;
    INQ_TRY(inq_learner_calibrate(learner));
    INQ_TRY(rescue(learner));
    reopen(&learner->draft, false);
    const double spare = 1 - fmin(fmax(reserve, 0) / fmax(means(answers), 1), 1);
    answers->allowed = inq_answers_share(answers, share * spare);
    INQ_TRY(inq_learner_refine(learner, choose_effort(answers).interim));
    answers->allowed = inq_answers_share(answers, 1);
    return review(learner, INTERIM_LEAD);
}

static inq_status recall_postponed(inq_learner *learner, inq_call call)
{
    learner->call = call;
    INQ_TRY(INQ_APPEND(learner->queue, learner->postponed.at, learner->postponed.size));
    learner->postponed.size = 0;
    return INQ_OK;
}

/* Places newcomers until none is left, or nothing of the budget. */
static inq_status grow(inq_learner *learner)
{
    inq_answers *answers = &learner->answers;
    const double newcomers = (double)waiting(learner);
    double search_fund = SEARCH_SHARE * means(answers), cost = 1;
    uint32_t refined = leaves(learner), reviewed = refined;
    while (waiting(learner) && means(answers) > 0) {
        if (!learner->queue.size)
            INQ_TRY(recall_postponed(learner, INQ_LAST_CALL));

        /* Searches that the budget cannot see through would all be wasted. */
        const size_t size = (size_t)fmin((double)batch_size(learner), ceil(means(answers) / cost));
        const uint64_t asked = answers->asked;
        const size_t queued = learner->queue.size;
        INQ_TRY(inq_learner_place(learner, size));
        const double spent = (double)(answers->asked - asked);
        cost = fmax(spent / (double)(queued - learner->queue.size), 1);
        search_fund = fmin(search_fund - spent, means(answers));
        pace(learner, search_fund, cost);
        const double joined = 1 - (double)waiting(learner) / newcomers;
        learner->done = GROWN * joined;

        if (leaves(learner) > reviewed + reviewed / REVIEW_DIVISOR) {
            reviewed = leaves(learner);
            INQ_TRY(review(learner, INTERIM_LEAD));
        }
        if (leaves(learner) >= refined + refined / 2 &&
            waiting(learner) > leaves(learner) / BATCH_DIVISOR) {
            refined = leaves(learner);
            const double needed = SEARCH_MARGIN * cost * (double)waiting(learner);
            INQ_TRY(refine_meanwhile(learner, REFINING_SHARE * sqrt(joined),
                                     fmin(needed, search_fund)));
        }
    }
    return INQ_OK;
}

/* Those that the budget left out join last, where they cannot mislead any other. */
static inq_status guess(inq_learner *learner)
{
    INQ_TRY(recall_postponed(learner, INQ_GUESSING));
    while (learner->queue.size)
        INQ_TRY(inq_learner_place(learner, batch_size(learner)));
    return INQ_OK;
}

static inq_status polish(inq_learner *learner, bool support)
{
    inq_answers *answers = &learner->answers;
    const effort chosen = choose_effort(answers);
    INQ_TRY(refine_meanwhile(learner, 1, 0));
    for (uint32_t pass = 0; pass < chosen.regrafts; pass++) {
        uint32_t moves;
        learner->done += (1 - learner->done) / 4;
        answers->allowed = inq_answers_share(answers, REGRAFTING_SHARE);
        INQ_TRY(inq_learner_regraft(learner, SIZE_MAX, &moves));
        answers->allowed = inq_answers_share(answers, 1);
        if (moves <= leaves(learner) / FEW_MOVES_DIVISOR)
            break;
        INQ_TRY(inq_learner_refine(learner, chosen.interim));
    }
    learner->done += (1 - learner->done) / 2;
    INQ_TRY(review(learner, INTERIM_LEAD));
    reopen(&learner->draft, support);
    INQ_TRY(inq_learner_refine(learner, chosen.final));
    return review(learner, FINAL_LEAD);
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
    INQ_TRY(grow(learner));
    if (leaves(learner) > 2)
        INQ_TRY(polish(learner, options->support));
    INQ_TRY(guess(learner));
    INQ_TRY(inq_learner_summarise(learner, summary));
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
