/* An item's distance to itself tells most, since nothing is nearer to an item and nothing more
 * similar. Without it, as in a matrix that has no diagonal, the other answers must tell. */
#include "tree/survey.h"

#include "base/memory.h"

#include <inttypes.h>
#include <math.h>

/* The item's row of `known`, or INQ_SURVEY_ITEMS if there is no room for it. */
static uint32_t admit(inq_distance_survey *survey, uint32_t item)
{
    uint32_t row = 0;
    while (row < survey->size && survey->items[row] != item)
        row++;
    if (row == survey->size && row < INQ_SURVEY_ITEMS)
        survey->items[survey->size++] = item;
    return row;
}

void inq_survey_add(inq_distance_survey *survey, uint32_t a, uint32_t b, double distance)
{
    if (!isfinite(distance)) {
        survey->missing++;
        return;
    }
    survey->least = survey->measured++ ? fmin(survey->least, distance) : distance;
    survey->at_most = distance > survey->most ? 1 : survey->at_most + (distance == survey->most);
    survey->most = fmax(survey->most, distance);
    if (a == survey->item || b == survey->item) {
        survey->nearer += distance < survey->own;
        survey->equal += distance == survey->own;
        survey->farther += distance > survey->own;
    }
    if (distance <= 0)
        return;
    const uint32_t row = admit(survey, a), column = admit(survey, b);
    if (row < INQ_SURVEY_ITEMS && column < INQ_SURVEY_ITEMS)
        survey->known[row][column] = survey->known[column][row] = distance;
}

/* ---- A black box that is broken ---- */

static inq_status refuse_broken(const inq_distance_survey *survey, bool is_whole)
{
    const bool has_many = inq_names_size(survey->names) >= inq_survey_tuning.fewest_alike;
    if (!survey->measured && survey->missing && !isfinite(survey->own) &&
        (is_whole || (!survey->is_trusted && survey->missing >= inq_survey_tuning.dead_answers)))
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box gave no distance for any of %" PRIu64 " pair%s, nor for an "
                        "item and itself; it seems to be dead, or to print its answer elsewhere",
                        survey->missing, inq_plural(survey->missing));
    if (!survey->measured && survey->missing && is_whole && has_many)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box gave no distance for any of %" PRIu64 " pairs of different "
                        "items; it fails on them, or they are all too far apart for it",
                        survey->missing);

    const bool is_constant = survey->measured && !survey->missing && survey->least == survey->own &&
                             survey->most == survey->own;
    if (!is_constant)
        return INQ_OK;
    const double greatest = survey->options->similarity;
    const double answer = greatest > 0 ? greatest - survey->own : survey->own;
    if (survey->own > 0)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box answered %g to every question, also for an item and itself; "
                        "it seems to ignore its arguments",
                        answer);
    if (!is_whole || !has_many || survey->is_trusted)
        return INQ_OK;
    return INQ_FAIL_OPTION(INQ_BOX_BROKE, "reliable",
                           "the black box answered %g to every question; it seems to ignore an "
                           "argument. If the items are all identical, promise that it is right",
                           answer);
}

/* ---- By an item and itself ---- */

/* A distance a little above 0 is no fault, if it is the least. */
static inq_status judge_by_self(const inq_distance_survey *survey)
{
    const double own = survey->own, greatest = survey->options->similarity;
    const char *name = inq_names_at(survey->names, survey->item);
    if (greatest > 0 && own > greatest / 2)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                               "the answer for '%s' and itself is %g, far below %g; give that as "
                               "the greatest similarity, or none if the answers are distances",
                               name, greatest - own, greatest);
    const bool is_least = !survey->nearer && (survey->farther || own < survey->most);
    if (own <= 0 || is_least || !survey->measured ||
        survey->nearer + survey->equal < survey->farther)
        return INQ_OK;
    if (survey->is_outside && survey->farther > survey->nearer / 4)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the answer for '%s' and itself is neither the least nor the greatest; the "
                        "black box seems to ignore one of its arguments, or to answer at random",
                        name);
    if (greatest > 0)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                               "'%s' is no more similar to itself than to others; if the answers "
                               "are distances, give no greatest similarity",
                               name);
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                           "the distance from '%s' to itself is given as %g, no less than to "
                           "others; if the answers are similarities, give %g as the greatest",
                           name, own, own);
}

/* ---- By the other answers ---- */

typedef struct {
    size_t distance, similarity;
} quartet_votes;

/* A largest answer that recurs is left out: it may stand for all that are too far to measure. */
static double entry(const inq_distance_survey *survey, uint32_t a, uint32_t b)
{
    const double known = survey->known[a][b];
    return known > 0 && (known < survey->most || survey->at_most == 1) ? known : NAN;
}

/* Distances make the two greatest of a quartet's three sums equal, and similarities the least. */
static void vote(double x, double y, double z, quartet_votes *votes)
{
    if (isnan(x + y + z))
        return;
    const double middle = fmax(fmin(x, y), fmin(fmax(x, y), z));
    const double below = middle - fmin(fmin(x, y), z), above = fmax(fmax(x, y), z) - middle;
    votes->distance += below > inq_survey_tuning.gap_ratio * above;
    votes->similarity += above > inq_survey_tuning.gap_ratio * below;
}

static quartet_votes poll_quartets(const inq_distance_survey *s)
{
    quartet_votes votes = {0};
    for (uint32_t a = 0; a < s->size; a++)
        for (uint32_t b = a + 1; b < s->size; b++)
            for (uint32_t c = b + 1; c < s->size; c++)
                for (uint32_t d = c + 1; d < s->size; d++)
                    vote(entry(s, a, b) + entry(s, c, d), entry(s, a, c) + entry(s, b, d),
                         entry(s, a, d) + entry(s, b, c), &votes);
    return votes;
}

static bool wins(size_t votes, size_t against, double majority)
{
    return votes >= inq_survey_tuning.fewest_quartets && (double)votes > majority * (double)against;
}

/* Identities are mostly high, and what they lack of the greatest obeys the triangle inequality.
 * Answers of 0 and of the greatest are common among distances too, and say nothing. */
static bool could_be_identities(const inq_distance_survey *survey, double greatest)
{
    size_t high = 0, low = 0, broken = 0;
    for (uint32_t a = 0; a < survey->size; a++) {
        for (uint32_t b = 0; b < a; b++) {
            const double side = survey->known[a][b];
            if (side <= 0 || side == greatest)
                continue;
            ++*(side > inq_survey_tuning.least_identity * greatest ? &high : &low);
            bool breaks = false;
            for (uint32_t via = 0; via < survey->size; via++) {
                const double x = survey->known[a][via], y = survey->known[via][b];
                breaks |= x + y - side > (1 + inq_survey_tuning.triangle_slack) * greatest &&
                          x < greatest && y < greatest;
            }
            broken += breaks;
        }
    }
    return survey->most <= greatest && survey->most > inq_survey_tuning.best_identity * greatest &&
           high > low && (double)broken < inq_survey_tuning.broken_share * (double)(high + low);
}

static inq_status judge_by_others(const inq_distance_survey *survey)
{
    const quartet_votes votes = poll_quartets(survey);
    const double greatest = survey->most <= 1 ? 1 : 100;
    const bool are_distances =
        wins(votes.distance, votes.similarity, inq_survey_tuning.acquitting_majority) ||
        (votes.distance >= inq_survey_tuning.fewest_unanimous && !votes.similarity);
    if (!are_distances && could_be_identities(survey, greatest))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                               "the answers run from %g to %g, and look like %s. Say that they are "
                               "distances, or else give %g as the greatest similarity",
                               survey->least, survey->most,
                               greatest == 1 ? "fractions of identity" : "percent identities",
                               greatest);
    if (wins(votes.similarity, votes.distance, inq_survey_tuning.refusing_majority))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                               "the answers behave as similarities do. Say that they are "
                               "distances, or else give the greatest possible similarity");
    return INQ_OK;
}

/* Fractions that were given as percentages would all lie near the greatest distance. */
static inq_status judge_greatest(const inq_distance_survey *survey)
{
    const double greatest = survey->options->similarity, best = greatest - survey->least;
    if (greatest != 100 || !survey->measured || best <= 0 || best > 1)
        return INQ_OK;
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                           "no answer is above %g, so these are no percentages; give 1 as the "
                           "greatest similarity, or none if the answers are distances",
                           best);
}

inq_status inq_survey_judge(const inq_distance_survey *survey, bool is_whole)
{
    if (survey->is_outside)
        INQ_TRY(refuse_broken(survey, is_whole));
    if (survey->options->distances)
        return INQ_OK;
    if (isfinite(survey->own))
        return judge_by_self(survey);
    if (survey->options->similarity == 0)
        return judge_by_others(survey);
    const quartet_votes votes = poll_quartets(survey);
    if (wins(votes.similarity, votes.distance, inq_survey_tuning.refusing_majority))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                               "the answers behave as distances do; give no greatest similarity");
    return is_whole ? judge_greatest(survey) : INQ_OK;
}
