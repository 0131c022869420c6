/* A first look at the answers: what kind they are, on what scale, and which items are identical.
 *
 * Identical items are set aside before the tree is built, so that they end at length 0
 * and cost a question or two each, however many there are.
 *
 * They give the same answer to every question. So items are grouped by their distance to the first,
 * each group is divided by the distance to one of its members, and so on; whoever is at distance 0
 * from that member is its twin. The first division takes no 0 on trust, because a fragment of a
 * sequence can be at distance 0 from two that differ. */
#include "tree/noisy/learner.h"

#include <stdlib.h>

enum {
    /* Groups that outlast this many divisions hold items too far apart to tell anything from. */
    MOST_DIVISIONS = 8,
    SAMPLE = 32, /* items enough for a rough median */
};

/* A suspect is a pair (pivot, item): those with the same pivot and answer form a group. */
static int compare_groups(const inq_pair *x, const inq_pair *y)
{
    if (x->a != y->a)
        return x->a < y->a ? -1 : 1;
    return (x->answer > y->answer) - (x->answer < y->answer);
}

/* Latest first, so that item 0 is no pivot for the second time. */
static int compare_suspects(const void *left, const void *right)
{
    const inq_pair *x = left, *y = right;
    const int order = compare_groups(x, y);
    return order ? order : (x->b < y->b) - (x->b > y->b);
}

/* Makes the first of each group the pivot of the others. Returns the number of those. */
static size_t choose_pivots(inq_pair *suspects, size_t size)
{
    qsort(suspects, size, sizeof *suspects, compare_suspects);
    size_t kept = 0;
    inq_pair leader = {INQ_NONE};
    for (size_t i = 0; i < size; i++) {
        if (compare_groups(&leader, &suspects[i]) == 0)
            suspects[kept++] = (inq_pair){leader.b, suspects[i].b};
        else
            leader = suspects[i];
    }
    return kept;
}

/* Sorting needs an order, and NAN has none. */
static inq_pair as_suspect(inq_pair pair)
{
    return (inq_pair){pair.a, pair.b, isnan(pair.answer) ? INFINITY : pair.answer};
}

/* Saturated answers are all alike, and a budget is not spent on dividing such a group. The searches
 * find most of its twins anyway. */
static bool is_worth_dividing(const inq_answers *answers, float answer)
{
    return answer != INQ_UNASKED && !(answers->facts.budget && answer >= answers->largest);
}

static inq_status find_twins(inq_learner *learner, inq_pair *suspects, size_t size)
{
    for (int division = 0; division < MOST_DIVISIONS; division++) {
        size_t kept = 0;
        for (size_t i = 0; i < size; i++)
            if (is_worth_dividing(&learner->answers, suspects[i].answer) &&
                learner->twin_of[suspects[i].b] == INQ_NONE)
                suspects[kept++] = as_suspect(suspects[i]);
        size = choose_pivots(suspects, kept);
        INQ_TRY(inq_answers_fetch(&learner->answers, suspects, size));
        for (size_t i = 0; i < size; i++)
            if (suspects[i].answer == 0)
                learner->twin_of[suspects[i].b] = suspects[i].a;
    }
    return INQ_OK;
}

inq_status inq_learner_survey(inq_learner *learner)
{
    inq_status status;
    inq_answers *answers = &learner->answers;
    const uint32_t given = learner->draft.given, sample = INQ_MIN(answers->size, SAMPLE);
    inq_pair *pairs;
    INQ_TRY(INQ_NEW(pairs, answers->size));
    for (uint32_t item = 0; item < answers->size; item++)
        pairs[item] = (inq_pair){0, item};
    INQ_CHECK(inq_answers_fetch(answers, pairs, sample));
    INQ_CHECK(inq_answers_refuse_similarities(answers));
    INQ_CHECK(inq_answers_fetch(answers, pairs + given, answers->size - given));
    pairs[0].answer = 0;
    answers->allowed = inq_answers_share(answers, 1.0 / 8);
    INQ_CHECK(find_twins(learner, pairs + given, answers->size - given));
done:
    answers->allowed = inq_answers_share(answers, 1);
    inq_free(pairs);
    return status;
}

inq_status inq_learner_calibrate(inq_learner *learner)
{
    const double LEAF_NOISE = 0.05; /* of the typical distance */
    inq_answers *answers = &learner->answers;
    INQ_TRY(inq_answers_find_ceiling(answers));

    /* The first items are a random sample. */
    float distances[SAMPLE * SAMPLE / 2];
    size_t size = 0;
    for (uint32_t b = 1; b < INQ_MIN(answers->size, SAMPLE); b++) {
        for (uint32_t a = 0; a < b; a++) {
            const float answer = inq_answers_recall(answers, a, b);
            if (answer > 0)
                distances[size++] = inq_answers_distance(answers, answer);
        }
    }
    learner->typical = size ? inq_median(distances, size) : answers->stand_in;
    learner->draft.leaf_noise = (float)(LEAF_NOISE * learner->typical);
    return INQ_OK;
}

bool inq_learner_agrees_with_given(const inq_learner *learner)
{
    const float SLACK = 0.15F;
    const inq_draft *draft = &learner->draft;
    float ratios[SAMPLE];
    size_t size = 0;
    for (uint32_t item = 1; item < INQ_MIN(draft->given, SAMPLE); item++) {
        const float answer = inq_answers_recall(&learner->answers, 0, item);
        if (answer > 0 && answer < learner->answers.ceiling)
            ratios[size++] = draft->nodes[draft->leaf_of[item]].depth / answer;
    }
    return size == 0 || fabsf(inq_median(ratios, size) - 1) <= SLACK;
}
