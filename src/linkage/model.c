/* The odds of a match start from a logistic regression on the features of two groups, and each
 * answer about another pair of their records multiplies them. The regression learns from the first
 * question of each comparison, labelled by how the records are grouped now. The rates of error come
 * from the answers that those groups contradict. */
#include "linkage/model.h"

#include "linkage/tuning.h"

#include <math.h>
#include <string.h>

enum {
    WEIGHTS = INQ_MATCH_WEIGHTS
};

/* Normal priors on the weights of: 1, similarity, rank, the larger size and the smaller. */
typedef struct {
    double mean[WEIGHTS], deviation[WEIGHTS];
} weight_prior;

static const weight_prior suggested_prior = {{0, 8, -1, 0.3, 0}, {2.5, 5, 0.7, 0.5, 0.5}};
static const weight_prior blind_prior = {{-4, 0, 0, 1, 0}, {3, 1, 1, 0.3, 0.3}};

static void spread_features(const inq_match_features *features, double x[WEIGHTS])
{
    x[0] = 1;
    x[1] = features->similarity > 0 ? features->similarity - 0.5 : 0;
    x[2] = log1p(features->rank);
    x[3] = log(features->larger);
    x[4] = log(features->smaller);
}

static double predict(const inq_match_regression *regression, const double x[WEIGHTS])
{
    double sum = 0;
    for (int i = 0; i < WEIGHTS; i++)
        sum += regression->weights[i] * x[i];
    return sum;
}

double inq_match_chance(double log_odds)
{
    return 1 / (1 + exp(-log_odds));
}

/* A record cannot match many groups, which bounds the odds of one that is chosen blindly. Without
 * the bound, a judge's false answers of yes would pass for as many matches. */
double inq_match_prior(const inq_match_model *model, const inq_match_features *features)
{
    double x[WEIGHTS];
    spread_features(features, x);
    if (features->similarity > 0)
        return fmin(predict(&model->suggested, x), log(inq_linkage_tuning.most_prior_odds));
    const double least =
        model->is_audited ? -INFINITY : log(inq_linkage_tuning.least_blind_mates / model->groups);
    const double most = log(inq_linkage_tuning.most_blind_mates * features->larger / model->groups);
    return fmin(fmax(predict(&model->blind, x), least), most);
}

bool inq_match_is_exhausted(inq_pair_votes votes, uint64_t pairs)
{
    return inq_pair_votes_total(votes) >= pairs ||
           votes.unsure >= inq_linkage_tuning.most_unsure * (1 + votes.yes);
}

bool inq_match_holds(const inq_match_model *model, double prior, inq_pair_votes votes,
                     uint64_t pairs)
{
    return votes.yes >= (pairs > 2 ? 2 : 1) && prior + inq_match_evidence(model->seen, votes) > 0;
}

/* A lone yes counts as a pair, whether or not it has made one. */
static uint32_t count_mates(const inq_judgement *judgement, const inq_union_find *groups)
{
    const uint32_t a = groups->leader[judgement->pair[0]], b = groups->leader[judgement->pair[1]];
    if (a == b)
        return INQ_MAX(groups->size[a], 2) - 1;
    return judgement->judged == INQ_JUDGED_SAME && groups->size[a] + groups->size[b] == 2;
}

/* The chance that a question was about a match. A small group may itself be an error. */
static double label(const inq_match_model *model, const inq_judgement *judgement)
{
    const double mates = judgement->mates;
    if (mates == 0)
        return 0;
    const double prior = inq_match_prior(model, &judgement->features);

    const double against_one_stranger = prior + mates * model->seen.yes;
    const double against_all_strangers = mates * (prior + (mates + 1) / 2 * model->seen.yes);
    return inq_match_chance(fmin(against_one_stranger, against_all_strangers));
}

/* ---- The rates of error ---- */

/* Each rate starts from the mean of both, since one kind of pair may be rare. */
inq_answer_weights inq_answer_weights_from(const inq_error_counts *counts, double unseen,
                                           double least)
{
    const double start = inq_linkage_tuning.prior_checks;
    const double mean =
        (counts->wrong[0] + counts->wrong[1] + unseen) / (counts->all[0] + counts->all[1] + start);
    double rates[2];
    for (int truth = 0; truth < 2; truth++) {
        const double rate = (counts->wrong[truth] + start * mean) / (counts->all[truth] + start);
        rates[truth] = fmin(fmax(rate, least), 0.4);
    }
    return (inq_answer_weights){log((1 - rates[1]) / rates[0]), log(rates[1] / (1 - rates[0]))};
}

/* Nothing checks the answer about two records that stand alone, or that make up a group. Once
 * errors are seen elsewhere, such answers still limit how often a yes can be false. */
static void fit_errors(inq_match_model *model, inq_judge *judge, const inq_union_find *groups)
{
    inq_error_counts counts = {0};
    const bool errs = model->errors.wrong > 0;
    model->errors = (inq_error_rate){0};
    for (size_t i = 0; i < judge->judgements.size; i++) {
        inq_judgement *judgement = &judge->judgements.at[i];
        judgement->mates = count_mates(judgement, groups);
        const inq_pair_votes votes = inq_judgement_votes(judgement);
        const uint32_t a = groups->leader[judgement->pair[0]];
        const uint32_t b = groups->leader[judgement->pair[1]];
        const uint32_t wrong = a == b ? votes.no : votes.yes;
        if (judgement->is_check || groups->size[a] + (a == b ? 0 : groups->size[b]) > 2) {
            model->errors.checked += votes.yes + votes.no;
            model->errors.wrong += wrong;
            counts.all[a == b] += votes.yes + votes.no;
            counts.wrong[a == b] += wrong;
        } else if (errs) {
            const double false_yes = votes.yes ? 1 - label(model, judgement) : 0;
            counts.all[false] += votes.no + false_yes;
            counts.wrong[false] += false_yes;
        }
    }
    model->seen = inq_answer_weights_from(&counts, 0, 1e-12);
    model->expected = judge->queries.plan->reliable
                          ? model->seen
                          : inq_answer_weights_from(&counts, inq_linkage_tuning.prior_errors, 0);
    model->feared = inq_answer_weights_from(&counts, 1, inq_linkage_tuning.least_feared_rate);
}

/* ---- The regression ---- */

/* Solves a positive definite system whose last column is its right side, and then its solution. */
static void solve(double system[WEIGHTS][WEIGHTS + 1])
{
    for (int pivot = 0; pivot < WEIGHTS; pivot++) {
        for (int column = WEIGHTS; column >= pivot; column--)
            system[pivot][column] /= system[pivot][pivot];
        for (int row = 0; row < WEIGHTS; row++)
            for (int column = WEIGHTS; column >= pivot && row != pivot; column--)
                system[row][column] -= system[row][pivot] * system[pivot][column];
    }
}

/* One step of Newton's method, cut short where it might overshoot. */
static void improve(inq_match_model *model, bool is_blind, const inq_judge *judge)
{
    inq_match_regression *regression = is_blind ? &model->blind : &model->suggested;
    const weight_prior *prior = is_blind ? &blind_prior : &suggested_prior;
    double system[WEIGHTS][WEIGHTS + 1] = {{0}};
    for (int i = 0; i < WEIGHTS; i++) {
        system[i][i] = 1 / (prior->deviation[i] * prior->deviation[i]);
        system[i][WEIGHTS] = (prior->mean[i] - regression->weights[i]) * system[i][i];
    }
    regression->asked = regression->matches = 0;
    for (size_t k = 0; k < judge->judgements.size; k++) {
        const inq_judgement *judgement = &judge->judgements.at[k];
        if (!judgement->is_first || (judgement->features.similarity == 0) != is_blind)
            continue;
        regression->asked++;
        if (judgement->judged != INQ_JUDGED_SAME && judgement->judged != INQ_JUDGED_DIFFERENT)
            continue;
        double x[WEIGHTS];
        spread_features(&judgement->features, x);
        const double chance = inq_match_chance(predict(regression, x));
        const double match = label(model, judgement);
        regression->matches += match > 1 - inq_linkage_tuning.doubt;
        for (int i = 0; i < WEIGHTS; i++) {
            for (int j = 0; j < WEIGHTS; j++)
                system[i][j] += chance * (1 - chance) * x[i] * x[j];
            system[i][WEIGHTS] += (match - chance) * x[i];
        }
    }
    solve(system);
    double length = 1;
    for (int i = 0; i < WEIGHTS; i++)
        length = fmax(length, fabs(system[i][WEIGHTS]) / prior->deviation[i] * 2);
    for (int i = 0; i < WEIGHTS; i++)
        regression->weights[i] += system[i][WEIGHTS] / length;
}

void inq_match_model_fit(inq_match_model *model, inq_judge *judge, const inq_union_find *groups)
{
    if (model->fitted == 0) {
        memcpy(model->suggested.weights, suggested_prior.mean, sizeof suggested_prior.mean);
        memcpy(model->blind.weights, blind_prior.mean, sizeof blind_prior.mean);
    }
    model->fitted = judge->judgements.size;
    model->groups = groups->count;
    model->mates = 0;
    model->loners = 0;
    for (uint32_t record = 0; record < judge->size; record++) {
        const uint32_t mates = groups->size[groups->leader[record]] - 1;
        model->mates += (double)mates / judge->size;
        model->loners += mates == 0;
    }
    fit_errors(model, judge, groups);
    for (uint32_t step = 0; step < inq_linkage_tuning.newton_steps; step++) {
        improve(model, false, judge);
        improve(model, true, judge);
    }
}
