/* The searches advance side by side in lanes. At each step the threads take every lane as far as
 * the known answers allow, and what the lanes then wait for is asked as one round. No lane sees
 * another, so neither the threads nor the order of the answers can change the result. */
#include "tree/noisy/seek.h"

#include "tree/noisy/search.h"

enum {
    LANES = 1024,      /* unless the plan asks for larger rounds */
    THREAD_SHARE = 64, /* lanes in one thread's task */
    MOST_GUESSES = 4,  /* leaves that one lane may wait for, in a round that has room */
    MOST_STEPS = 100,  /* of a search that has heard a measurable distance */
    MOST_GROPES = 500, /* of one that has not */
    LAST_WORDS = 3,    /* steps left to a search that starts again */
    NEIGHBOURS = 4,    /* on each side of a subtree, whose known answers it hears first */
};

/* The credence of a suspect answer: it decides only for an item that has no other. */
static const double FAINT = 1e-4;

typedef struct {
    inq_quest *quest; /* null while the lane is free */
    inq_search search;
    inq_delegation seeker;
    uint32_t steps, gropes;
    bool started;
    bool oriented; /* some leaf has been near enough to measure */
    uint32_t awaited[MOST_GUESSES], waits;
} lane;

typedef struct {
    inq_learner *learner;
    lane *lanes;
    uint32_t *order; /* of the lanes: the busy ones first */
    size_t busy;
    uint32_t guesses;
    inq_pairs round;
    inq_circle *circles; /* by item, if subtrees are seeking and answers are dear */
} track;

static bool is_known(const inq_learner *learner, const lane *l, uint32_t leaf)
{
    for (uint32_t i = 0; i < l->seeker.size; i++)
        if (inq_answers_recall(&learner->answers, l->seeker.item[i],
                               learner->draft.nodes[leaf].item) == INQ_UNASKED)
            return false;
    return true;
}

static inq_status pass_over(lane *l, uint32_t leaf)
{
    return inq_search_hear(&l->search, leaf, 0, 0);
}

/* Tells the search what is known of the distance from the top of the seeker to a leaf. */
static inq_status hear(const inq_learner *learner, lane *l, uint32_t leaf)
{
    const inq_answers *answers = &learner->answers;
    const inq_delegation *seeker = &l->seeker;
    double sum = 0, weight = 0, at_face_value = 0;
    for (uint32_t i = 0; i < seeker->size; i++) {
        const float answer =
            inq_answers_recall(answers, seeker->item[i], learner->draft.nodes[leaf].item);
        if (!inq_answer_tells(answer))
            continue;
        if (answer == 0)
            l->quest->copy = learner->draft.nodes[leaf].item;
        l->oriented |= answer < answers->ceiling;
        const double share = seeker->weight[i] * (inq_answers_rely_on(answers, answer) ? 1 : FAINT);
        sum += share * (inq_answers_distance(answers, answer) - seeker->reach[i]);
        weight += share;
        at_face_value += seeker->weight[i];
    }
    l->gropes += !l->oriented;
    if (weight == 0)
        return pass_over(l, leaf);
    return inq_search_hear(&l->search, leaf, sum / weight, weight / at_face_value);
}

/* The steps after which a search ends at the latest. Thrift mostly makes searches easier to
 * satisfy, since a few long ones cost less than the items that they would lose. */
static double patience(const inq_learner *learner)
{
    return MOST_STEPS * fmin(2 * learner->ease, 1);
}

/* A newcomer that was turned away before goes on from what it heard then. */
static inq_status start_newcomer(const inq_learner *learner, lane *l)
{
    l->seeker.size = 1;
    l->seeker.item[0] = l->quest->item;
    l->seeker.weight[0] = 1;
    l->seeker.reach[0] = 0;
    INQ_TRY(inq_search_start(&l->search, &learner->draft, 0));
    l->search.minds_heights = inq_answers_are_dear(&learner->answers);
    const inq_answer_row *row = &learner->answers.rows[l->quest->item];
    for (uint32_t i = 0; i < row->capacity; i++) {
        const uint32_t partner = row->slots[i].partner;
        if (partner && learner->draft.leaf_of[partner - 1] != INQ_NONE)
            INQ_TRY(hear(learner, l, learner->draft.leaf_of[partner - 1]));
    }
    l->steps = (uint32_t)fmax(fmin(l->search.heard, patience(learner) - LAST_WORDS), 0);
    return INQ_OK;
}

/* The items that came later have asked about the seeker too, and their answers are free. */
static inq_status hear_circle(const inq_learner *learner, lane *l, const inq_circle *circle)
{
    for (uint32_t i = 0; i < circle->size; i++) {
        const uint32_t leaf = learner->draft.leaf_of[circle->item[i]];
        if (leaf != INQ_NONE && !inq_draft_holds(&learner->draft, l->quest->node, leaf))
            INQ_TRY(hear(learner, l, leaf));
    }
    return INQ_OK;
}

/* A subtree first hears its present neighbours, so that its present place has a fair hearing. */
static inq_status start_subtree(const track *t, lane *l)
{
    const inq_learner *learner = t->learner;
    const inq_draft *draft = &learner->draft;
    const uint32_t node = l->quest->node;
    inq_clade_delegate(draft, inq_clade_below(node),
                       inq_answers_are_dear(&learner->answers) ? 1 : 2, &l->seeker);
    for (uint32_t i = 0; i < l->seeker.size; i++)
        l->seeker.reach[i] -= draft->nodes[node].length;
    INQ_TRY(inq_search_start(&l->search, draft, node));
    INQ_TRY(pass_over(l, draft->nodes[node].tip));
    if (t->circles)
        INQ_TRY(hear_circle(learner, l, &t->circles[l->seeker.item[0]]));
    inq_clade neighbours[2];
    inq_clade_fork(draft, inq_clade_above(node), neighbours);
    for (int side = 0; side < 2; side++) {
        inq_delegation near;
        inq_clade_delegate(draft, neighbours[side], NEIGHBOURS, &near);
        for (uint32_t i = 0; i < near.size; i++)
            if (i == 0 || is_known(learner, l, draft->leaf_of[near.item[i]]))
                INQ_TRY(hear(learner, l, draft->leaf_of[near.item[i]]));
    }
    l->oriented = true;
    return INQ_OK;
}

/* The search's own, drawn towards that of earlier ones while it has few answers. */
static double noise(const inq_learner *learner, const inq_search *search)
{
    const double PRIOR_ANSWERS = 3;
    return (search->misfit + PRIOR_ANSWERS * learner->search_noise) /
           (INQ_MAX(search->heard, 2) - 2 + PRIOR_ANSWERS);
}

/* A newcomer that has found a close relative has little reason to look elsewhere, and one whose
 * edge would be unusually long has more. A subtree has been through that once already. */
static double unease(const inq_learner *learner, const lane *l)
{
    if (l->quest->item == INQ_NONE)
        return inq_answers_are_dear(&learner->answers) ? 0.5 : 1;
    const double padding = 0.3 * learner->pendant + 1e-9 * learner->typical;
    const double most = learner->draft.thrifty ? 3 : 2; /* haste leaves more to make up for */
    return fmin((inq_search_spot(&l->search).pendant + padding) / (learner->pendant + padding),
                most);
}

/* Looks for anything near enough to measure, in the largest groups first. In thrift, an item of a
 * small group gives up for now: for the same money, several others find their places. */
static uint32_t grope(const inq_learner *learner, const lane *l)
{
    const double THRIFTY_GROPES = 120, TOLERANCE = 8;
    l->quest->cut_short = learner->draft.thrifty && learner->call == INQ_FIRST_CALL &&
                          l->gropes >= THRIFTY_GROPES * learner->ease;
    if (l->quest->cut_short || l->gropes >= MOST_GROPES)
        return INQ_NONE;
    return inq_search_suggest(&l->search, noise(learner, &l->search), TOLERANCE, true);
}

/* Real errors have long tails, so a search goes on while any subtree is plausible under several
 * times the noise. Which to ask it decides more soberly. Both tolerances cool as patience runs out,
 * so that a long search narrows down instead of being cut off. */
static uint32_t next_leaf(const inq_learner *learner, lane *l)
{
    const double DOUBT = 8, CHOICE = 3.5, COLD = 0.1; /* multiples of the noise */
    inq_search *search = &l->search;
    inq_search_weigh(search);
    if (!l->oriented)
        return grope(learner, l);
    const double left = 1 - l->steps++ / patience(learner);
    if (left <= 0)
        return INQ_NONE;
    const double unit = noise(learner, search);
    const double doubt = (DOUBT * learner->ease * left * left + COLD) * unease(learner, l);
    const uint32_t leaf = inq_search_suggest(search, unit, doubt, false);
    if (leaf == INQ_NONE || l->quest->item == INQ_NONE)
        return leaf;
    return inq_search_suggest(search, unit, CHOICE * sqrt(learner->ease) * left + COLD, true);
}

static void conclude(const inq_learner *learner, lane *l)
{
    inq_search *search = &l->search;
    inq_quest *quest = l->quest;
    quest->spot = inq_search_spot(search);
    quest->noise = search->heard > 2 ? (float)(search->misfit / (search->heard - 2)) : NAN;
    if (quest->item == INQ_NONE) {
        const inq_draft *draft = &learner->draft;
        const double staying =
            fmin(inq_search_misfit_at(search, draft->nodes[quest->node].parent),
                 inq_search_misfit_at(search, inq_draft_sibling(draft, quest->node)));
        quest->gain = (float)((staying - search->misfit) / (2 * noise(learner, search)));
    }
    inq_search_close(search); /* or every lane would keep the room of its longest search */
    l->quest = NULL;
}

static inq_status advance(const track *t, lane *l)
{
    const inq_learner *learner = t->learner;
    if (!l->started)
        INQ_TRY(l->quest->item == INQ_NONE ? start_subtree(t, l) : start_newcomer(learner, l));
    l->started = true;
    for (uint32_t i = 0; i < l->waits; i++)
        INQ_TRY(hear(learner, l, l->awaited[i]));
    for (l->waits = 0; l->waits < t->guesses;) {
        const uint32_t leaf = next_leaf(learner, l);
        if (leaf == INQ_NONE)
            break;
        if (is_known(learner, l, leaf)) {
            INQ_TRY(hear(learner, l, leaf));
            continue;
        }
        l->awaited[l->waits++] = leaf;
        if (l->waits < t->guesses)
            INQ_TRY(pass_over(l, leaf));
    }
    if (!l->waits)
        conclude(learner, l);
    return INQ_OK;
}

static inq_status advance_share(void *context, size_t task, uint32_t thread)
{
    (void)thread;
    const track *t = context;
    for (size_t i = task * THREAD_SHARE; i < INQ_MIN((task + 1) * THREAD_SHARE, t->busy); i++)
        INQ_TRY(advance(t, &t->lanes[t->order[i]]));
    return INQ_OK;
}

/* Frees the lanes that have finished, and asks what the others wait for. */
static inq_status ask_round(track *t)
{
    inq_learner *learner = t->learner;
    inq_answers *answers = &learner->answers;
    const bool spent = answers->asked >= answers->allowed;
    size_t busy = 0;
    t->round.size = 0;
    for (size_t i = 0; i < t->busy; i++) {
        const uint32_t index = t->order[i];
        lane *l = &t->lanes[index];
        if (l->quest && spent) {
            answers->stinted = l->quest->cut_short = true;
            inq_search_weigh(&l->search);
            conclude(learner, l);
        }
        if (!l->quest)
            continue;
        for (uint32_t w = 0; w < l->waits; w++)
            for (uint32_t d = 0; d < l->seeker.size; d++)
                INQ_TRY(INQ_PUSH(t->round, (inq_pair){l->seeker.item[d],
                                                      learner->draft.nodes[l->awaited[w]].item}));
        t->order[i] = t->order[busy];
        t->order[busy++] = index;
    }
    t->busy = busy;
    INQ_TRY(inq_answers_fetch(answers, t->round.at, t->round.size));
    return inq_plan_report(learner->plan, learner->done);
}

inq_status inq_learner_seek(inq_learner *learner, inq_quest *quests, size_t size)
{
    inq_status status;
    const size_t wanted = learner->answers.facts.cheap ? 0 : learner->plan->round;
    const size_t width = INQ_MIN(size, INQ_MAX(LANES, wanted));
    track t = {learner};
    INQ_CHECK(INQ_NEW(t.lanes, width));
    INQ_CHECK(INQ_NEW(t.order, width));
    if (size && quests->item == INQ_NONE && inq_answers_are_dear(&learner->answers))
        INQ_CHECK(inq_answers_circles(&learner->answers, &t.circles));
    for (uint32_t i = 0; i < width; i++)
        t.order[i] = i;
    for (size_t next = 0; t.busy || next < size;) {
        for (; t.busy < width && next < size; t.busy++) {
            lane *l = &t.lanes[t.order[t.busy]];
            *l = (lane){&quests[next++]};
            l->quest->copy = INQ_NONE;
        }
        t.guesses = (uint32_t)INQ_MAX(1, INQ_MIN(wanted / t.busy, MOST_GUESSES));
        INQ_CHECK(inq_pool_run(learner->pool, (t.busy + THREAD_SHARE - 1) / THREAD_SHARE,
                               advance_share, &t));
        INQ_CHECK(ask_round(&t));
    }
done:
    for (size_t i = 0; t.lanes && i < width; i++)
        inq_search_close(&t.lanes[i].search);
    inq_free(t.lanes);
    inq_free(t.order);
    inq_free(t.circles);
    inq_free(t.round.at);
    return status;
}
