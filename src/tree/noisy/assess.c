/* What all the answers, in the end, say of the items: which are identical after all, which have no
 * known place, and which groups have nothing measured between them. */
#include "base/union_find.h"
#include "tree/noisy/learner.h"

enum {
    UNDERSTUDIES = 4 /* twins to try, in turn, for a missing distance */
};

typedef enum {
    UNTOLD,
    ALIKE,
    DIFFERENT
} likeness;

/* By their own distance and those to third items. A 0 is not enough, since a fragment of a sequence
 * can be at distance 0 from two that differ. */
static likeness compare(const inq_answers *answers, uint32_t a, uint32_t b)
{
    const uint32_t earlier = INQ_MIN(a, b);
    const inq_answer_row *row = &answers->rows[INQ_MAX(a, b)];
    likeness found = UNTOLD;
    for (uint32_t i = 0; i < row->capacity && found != DIFFERENT; i++) {
        const inq_answer_slot slot = row->slots[i];
        if (!slot.partner || !inq_answers_measure(answers, slot.answer))
            continue;
        const uint32_t third = slot.partner - 1;
        const float other = third == earlier ? 0 : inq_answers_recall(answers, earlier, third);
        if (inq_answers_measure(answers, other))
            found = other == slot.answer ? ALIKE : DIFFERENT;
    }
    return found;
}

/* Two items that look alike may lack just the distance that would show it. Their twins may not. */
static inq_status ask_understudies(inq_learner *learner, uint32_t turn)
{
    inq_status status;
    inq_answers *answers = &learner->answers;
    inq_pairs pairs = {0};
    uint32_t *understudy; /* a random twin of each original, or itself */
    INQ_TRY(INQ_NEW(understudy, answers->size));
    for (uint32_t item = 0; item < answers->size; item++)
        understudy[item] = item;
    for (uint32_t item = 0; item < answers->size; item++) {
        const uint32_t original = inq_learner_original(learner, item), rival = understudy[original];
        const uint64_t draw = (uint64_t)turn << 32;
        if (item != original && (rival == original || inq_mix(draw | item) < inq_mix(draw | rival)))
            understudy[original] = item;
    }
    for (inq_answer_walk w = {0}; inq_answers_next(answers, &w);) {
        if (inq_answers_measure(answers, w.pair.answer))
            continue;
        const uint32_t a = inq_learner_original(learner, w.pair.a);
        const uint32_t b = inq_learner_original(learner, w.pair.b);
        if (a == b || (understudy[a] == a && understudy[b] == b) || compare(answers, a, b) != ALIKE)
            continue;
        const inq_pair others[] = {
            {a, understudy[b]}, {understudy[a], b}, {understudy[a], understudy[b]}};
        INQ_CHECK(INQ_APPEND(pairs, others, INQ_COUNT_OF(others)));
    }
    INQ_CHECK(inq_answers_fetch(answers, pairs.at, pairs.size));
done:
    inq_free(understudy);
    inq_free(pairs.at);
    return status;
}

/* One missing answer is enough to part twins in the survey. The better placed stands for both. */
static void reunite_twins(inq_learner *learner)
{
    for (inq_answer_walk w = {0}; inq_answers_next(&learner->answers, &w);) {
        if (w.pair.answer != 0)
            continue;
        const uint32_t a = inq_learner_original(learner, w.pair.a);
        const uint32_t b = inq_learner_original(learner, w.pair.b);
        const uint32_t earlier = INQ_MIN(a, b), later = INQ_MAX(a, b);
        if (a == b || later < learner->draft.given || compare(&learner->answers, a, b) == DIFFERENT)
            continue;
        if (learner->guessed[earlier])
            learner->twin_of[earlier] = later;
        else
            learner->twin_of[later] = earlier;
    }
}

/* What the answers say of one item and its twins, beside all others. */
typedef struct {
    uint32_t told;
    bool measured; /* some other item is near enough */
} evidence;

static void weigh_evidence(inq_learner *learner, uint32_t item, evidence known, size_t originals)
{
    inq_draft *draft = &learner->draft;

    /* It takes two distances to fix a point, once there is more than one edge to choose from. */
    learner->guessed[item] |= !known.measured || known.told < INQ_MIN(originals - 1, 2);

    /* The least length that fits would show it as a relative of the nearest. */
    if (!known.measured && known.told > 0) {
        inq_node *stem = &draft->nodes[INQ_MAX(draft->leaf_of[item], 1)];
        stem->length = fmaxf(stem->length, learner->answers.stand_in);
    }
}

static inq_status find_guesses(inq_learner *learner)
{
    const uint32_t size = learner->answers.size;
    evidence *known;
    INQ_TRY(INQ_NEW(known, size));
    for (inq_answer_walk w = {0}; inq_answers_next(&learner->answers, &w);) {
        evidence *ends[] = {&known[inq_learner_original(learner, w.pair.a)],
                            &known[inq_learner_original(learner, w.pair.b)]};
        for (int end = 0; end < 2 && ends[0] != ends[1]; end++) {
            ends[end]->told += inq_answer_tells(w.pair.answer);
            ends[end]->measured |= inq_answers_measure(&learner->answers, w.pair.answer);
        }
    }
    size_t originals = 0;
    for (uint32_t item = 0; item < size; item++)
        originals += learner->twin_of[item] == INQ_NONE;
    for (uint32_t item = learner->draft.given; originals > 1 && item < size; item++)
        if (learner->twin_of[item] == INQ_NONE)
            weigh_evidence(learner, item, known[item], originals);
    for (uint32_t item = 0; item < size; item++)
        learner->guessed[item] = learner->guessed[inq_learner_original(learner, item)];
    inq_free(known);
    return INQ_OK;
}

inq_status inq_learner_assess(inq_learner *learner, inq_tree_summary *summary)
{
    const inq_answers *answers = &learner->answers;
    for (uint32_t turn = 0; turn < UNDERSTUDIES; turn++) {
        const uint64_t asked = answers->asked;
        INQ_TRY(ask_understudies(learner, turn));
        reunite_twins(learner);
        if (answers->asked == asked)
            break;
    }
    INQ_TRY(find_guesses(learner));

    inq_union_find linked;
    INQ_TRY(inq_union_find_init(&linked, answers->size));
    for (uint32_t item = 1; item < learner->draft.given; item++)
        inq_union_find_join(&linked, item, 0);
    for (inq_answer_walk w = {0}; inq_answers_next(answers, &w);) {
        summary->saturated += w.pair.answer >= answers->ceiling;
        summary->unmeasurable += isnan(w.pair.answer) != 0;
        if (inq_answers_measure(answers, w.pair.answer))
            inq_union_find_join(&linked, w.pair.b, w.pair.a);
    }
    summary->groups = inq_union_find_count_without(&linked, learner->guessed);
    inq_union_find_clear(&linked);
    return INQ_OK;
}
