/* Acting on what searches find: newcomers are attached, and misplaced subtrees moved. */
#include "tree/noisy/seek.h"

#include <stdlib.h>

enum {
    PATIENT_TURNS = 4
};

/* The log-likelihood that a move must win. Lesser gains are left to the interchanges. A search
 * that was cut short has seen little of where it would go, and must win more. */
static const float LEAST_GAIN = 2, LEAST_HASTY_GAIN = 10;

/* Learns from these searches what the next ones may expect. */
static inq_status gauge(inq_learner *learner, const inq_quest *quests, size_t count)
{
    const double ROUNDING = 1e-10;
    float *values;
    size_t size = 0;
    INQ_TRY(INQ_NEW(values, count));
    for (size_t i = 0; i < count; i++)
        if (!isnan(quests[i].noise))
            values[size++] = quests[i].noise;
    learner->search_noise =
        fmax(inq_median_blend(learner->search_noise, values, size), ROUNDING * learner->typical);
    for (size_t i = 0; i < count; i++)
        values[i] = quests[i].spot.pendant;
    learner->pendant = inq_median_blend(learner->pendant, values, count);
    inq_free(values);
    return INQ_OK;
}

/* Finds the twins that the survey missed, such as those of given items. As there, a 0 counts only
 * if both are equally far from a witness: the root, or failing that the other leaf that all ask. */
static inq_status confirm_copies(inq_learner *learner, const inq_quest *quests, size_t count)
{
    inq_status status;
    const inq_node *nodes = learner->draft.nodes;
    inq_pairs pairs = {0};
    for (const inq_quest *quest = quests; quest < quests + count; quest++) {
        if (quest->copy == INQ_NONE)
            continue;
        const uint32_t witness = nodes[quest->copy == nodes[0].item ? nodes[1].tip : 0].item;
        INQ_CHECK(INQ_PUSH(pairs, (inq_pair){quest->item, witness}));
        INQ_CHECK(INQ_PUSH(pairs, (inq_pair){quest->copy, witness}));
    }
    INQ_CHECK(inq_answers_fetch(&learner->answers, pairs.at, pairs.size));
    for (size_t i = 0; i < pairs.size; i += 2)
        if (inq_answer_tells(pairs.at[i].answer) && pairs.at[i].answer == pairs.at[i + 1].answer)
            learner->twin_of[pairs.at[i].a] = pairs.at[i + 1].a;
done:
    inq_free(pairs.at);
    return status;
}

/* Newcomers that want the same edge know nothing of each other, so all but one search again. Those
 * turned away time after time are let in by growing numbers, which bounds the repeats. */
static bool is_admitted(const inq_newcomer *newcomer, uint32_t rivals)
{
    const uint32_t impatience = INQ_MAX(newcomer->turned_away, PATIENT_TURNS) - PATIENT_TURNS;
    return (uint64_t)rivals >> impatience == 0;
}

inq_status inq_learner_place(inq_learner *learner, size_t count)
{
    inq_status status;
    inq_quest *quests = NULL;
    uint32_t *admitted = NULL; /* to each edge */
    const inq_newcomer *newcomers = learner->queue.at + learner->queue.size - count;
    INQ_CHECK(INQ_NEW(quests, count));
    INQ_CHECK(INQ_NEW(admitted, learner->draft.size));
    for (size_t i = 0; i < count; i++)
        quests[i].item = newcomers[i].item;
    INQ_CHECK(inq_learner_seek(learner, quests, count));
    INQ_CHECK(gauge(learner, quests, count));
    INQ_CHECK(confirm_copies(learner, quests, count));

    learner->queue.size -= count;
    for (size_t i = 0; i < count; i++) {
        const inq_quest *quest = &quests[i];
        if (learner->twin_of[quest->item] != INQ_NONE)
            continue;
        learner->guessed[quest->item] = quest->cut_short;
        if (quest->cut_short && learner->call != INQ_GUESSING) {
            INQ_CHECK(INQ_PUSH(learner->postponed, (inq_newcomer){quest->item}));
        } else if (is_admitted(&newcomers[i], admitted[quest->spot.node])) {
            admitted[quest->spot.node]++;
            inq_draft_attach(&learner->draft, quest->item, quest->spot);
        } else {
            learner->queue.at[learner->queue.size++] =
                (inq_newcomer){quest->item, newcomers[i].turned_away + 1};
        }
    }
    inq_draft_arrange(&learner->draft);
done:
    inq_free(quests);
    inq_free(admitted);
    return status;
}

static int greatest_gain_first(const void *left, const void *right)
{
    const inq_quest *x = left, *y = right;
    if (x->gain != y->gain)
        return x->gain > y->gain ? -1 : 1;
    return x->node < y->node ? -1 : 1;
}

/* An earlier move may have changed either end of this one, or brought its goal into the subtree. */
static bool is_still_open(const inq_draft *draft, const inq_quest *move)
{
    const inq_node *nodes = draft->nodes;
    const uint32_t joint = nodes[move->node].parent;
    if (nodes[move->node].stale || nodes[move->spot.node].stale || nodes[joint].stale ||
        move->spot.node == joint || move->spot.node == inq_draft_sibling(draft, move->node))
        return false;
    uint32_t above = move->spot.node;
    while (above && above != move->node)
        above = nodes[above].parent;
    return above == 0;
}

inq_status inq_learner_regraft(inq_learner *learner, size_t most, uint32_t *moves)
{
    inq_status status;
    inq_draft *draft = &learner->draft;
    inq_quest *quests;
    size_t size = 0, wishes = 0;
    INQ_TRY(INQ_NEW(quests, draft->size));
    for (uint32_t node = 2; node < draft->size; node++) {
        draft->nodes[node].stale = false;
        if (!draft->nodes[node].given)
            quests[size++] = (inq_quest){INQ_NONE, node, .gain = draft->nodes[node].length};
    }
    if (size > most) { /* until it has searched, its stem stands for the gain of a subtree */
        qsort(quests, size, sizeof *quests, greatest_gain_first);
        size = most;
    }
    INQ_CHECK(inq_learner_seek(learner, quests, size));
    for (size_t i = 0; i < size; i++)
        if (quests[i].gain > (quests[i].cut_short ? LEAST_HASTY_GAIN : LEAST_GAIN))
            quests[wishes++] = quests[i];
    qsort(quests, wishes, sizeof *quests, greatest_gain_first);
    *moves = 0;
    for (size_t i = 0; i < wishes; i++) {
        if (is_still_open(draft, &quests[i])) {
            inq_draft_move(draft, quests[i].node, quests[i].spot);
            ++*moves;
        }
    }
    inq_draft_arrange(draft);
done:
    inq_free(quests);
    return status;
}
