/* Noticing similarities that were given as distances. They would yield a tree all the same, and
 * nothing in it would be right. */
#include "tree/noisy/answers.h"

enum {
    JURY = 20,         /* items whose quartets are looked at */
    FEWEST_VOTES = 40, /* fewer quartets can agree by chance */
    MAJORITY = 4,      /* times as many votes as the other side has */
    LOPSIDED = 3, /* a quartet votes if one gap between its sums is this many times the other */
};

/* Nothing is nearer to an item than itself, and nothing more similar. */
static inq_status judge_by_self(const inq_answers *answers, uint32_t size, float own)
{
    size_t lesser = 0, greater = 0;
    for (uint32_t item = 1; item < size; item++) {
        const float answer = inq_answers_recall(answers, 0, item);
        lesser += inq_answer_tells(answer) && answer <= own;
        greater += answer > own && answer < INFINITY;
    }
    if (own == 0 || lesser < greater)
        return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT,
                    "the distance from '%s' to itself is given as %g, no less than to others; if "
                    "the answers are similarities, add --similarity %g",
                    inq_names_at(answers->names, answers->items[0]), own, own);
}

typedef struct {
    size_t distance, similarity;
} votes;

/* Of a quartet's three sums, distances make the two greatest equal, and similarities the two least.
 */
static void vote(float x, float y, float z, votes *tally)
{
    if (isnan(x + y + z))
        return;
    const float middle = fmaxf(fminf(x, y), fminf(fmaxf(x, y), z));
    const float below = middle - fminf(fminf(x, y), z), above = fmaxf(fmaxf(x, y), z) - middle;
    tally->distance += below > LOPSIDED * above;
    tally->similarity += above > LOPSIDED * below;
}

static inq_status judge_by_quartets(inq_answers *answers, uint32_t size)
{
    inq_pair pairs[JURY * JURY / 2];
    size_t count = 0;
    for (uint32_t b = 1; b < size; b++)
        for (uint32_t a = 0; a < b; a++)
            pairs[count++] = (inq_pair){a, b};
    INQ_TRY(inq_answers_fetch(answers, pairs, count));

    /* The largest answer is left out, since it may stand for all that are too far to measure. */
    float known[JURY][JURY] = {0};
    for (const inq_pair *p = pairs; p < pairs + count; p++)
        known[p->a][p->b] =
            inq_answer_tells(p->answer) && p->answer < answers->largest ? p->answer : NAN;
    votes tally = {0};
    for (uint32_t a = 0; a < size; a++)
        for (uint32_t b = a + 1; b < size; b++)
            for (uint32_t c = b + 1; c < size; c++)
                for (uint32_t d = c + 1; d < size; d++)
                    vote(known[a][b] + known[c][d], known[a][c] + known[b][d],
                         known[a][d] + known[b][c], &tally);
    if (tally.similarity < FEWEST_VOTES || tally.similarity <= MAJORITY * tally.distance)
        return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT,
                    "the answers behave as similarities do, not as distances; add --similarity "
                    "with the greatest possible, such as 100, or if they are distances, give 0 for "
                    "each item and itself");
}

inq_status inq_answers_refuse_similarities(inq_answers *answers)
{
    const uint32_t size = INQ_MIN(answers->size, JURY);
    const float own = inq_answers_recall(answers, 0, 0);
    if (inq_answer_tells(own) && own < INFINITY)
        return judge_by_self(answers, size, own);
    return judge_by_quartets(answers, size); /* as for a matrix without its diagonal */
}
