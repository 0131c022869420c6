/* When to search, refine and review, and how a budget is shared among them. */
#include "tree/noisy/learner.h"

enum {
    BATCH_DIVISOR = 8,   /* larger batches crowd the edges, and smaller ones need more rounds */
    REVIEW_DIVISOR = 12, /* a tree that has grown by this share is reviewed: after a full batch */
    RESCUE_DIVISOR = 20, /* so many leaves pay for one more search of a subtree, in thrift */
    FEW_MOVES_DIVISOR = 200, /* a regrafting that moves no more than this share is the last */
};

/* Where a tight budget goes. Searches come first, since an item that got lost is dear to mend. The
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

inq_status inq_learner_remeasure(inq_learner *learner)
{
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

inq_status inq_learner_complete(inq_learner *learner, bool support)
{
    INQ_TRY(grow(learner));
    if (leaves(learner) > 2)
        INQ_TRY(polish(learner, support));
    return guess(learner);
}
