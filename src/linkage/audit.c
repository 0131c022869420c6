/* A record with useless text is left alone, just as one without a duplicate is. So where many stand
 * alone, random lone records are compared with the groups of random records. A sequential
 * probability ratio test (Wald, 1945) decides between two hypotheses: that a lone record has a
 * duplicate or so on average, and that the text misses a negligible share of all matches.
 *
 * Among n records, about one probe in n is a match under the first. The test therefore takes a few
 * times n questions, and leaves out groups that are too small to confirm so rare a match. */
#include "linkage/audit.h"

#include "linkage/proposals.h"
#include "linkage/review.h"
#include "linkage/tuning.h"

#include <math.h>

enum {
    MOST_ANSWERS = 5 /* of one probe */
};

typedef struct {
    uint32_t loner, target; /* records */
} probe;

typedef struct {
    inq_linker *linker;
    inq_indices loners, targets;
    INQ_ARRAY(probe) open;
    uint32_t closed[MOST_ANSWERS + 1][MOST_ANSWERS + 1]; /* probes, by their yes and no */
    size_t draws;
} loner_audit;

static void loner_audit_clear(loner_audit *a)
{
    INQ_FREE(a->loners.at, a->targets.at, a->open.at);
}

/* The chance that a probe is a match, under the first hypothesis. */
static double chance_if_useless(const inq_linker *linker)
{
    return inq_linkage_tuning.hidden_mates / linker->judge.size;
}

static double chance_if_telling(const inq_linker *linker)
{
    const double found = linker->judge.size - linker->groups.sets.count + 1;
    const double excused = inq_linkage_tuning.missed_share * found / (linker->model.loners + 1);
    return fmin(excused, inq_linkage_tuning.most_excused) * chance_if_useless(linker);
}

/* As if so many more of the checked answers had been a false yes. Nothing checks a yes about two
 * lone records, and a rate of error that is too low to have shown could explain them all. */
static inq_answer_weights weigh_answers(const inq_linker *linker, double unseen)
{
    const inq_match_model *model = &linker->model;
    if (linker->plan->reliable)
        return model->seen;
    const double checked = (double)model->errors.checked + inq_linkage_tuning.prior_checks;
    const double rate = exp(-model->expected.yes) + unseen / checked;
    return (inq_answer_weights){-log(rate), model->expected.no};
}

/* The log likelihood ratio, by the latest rates of error. */
static double evidence_against_text(const loner_audit *a, double unseen)
{
    const inq_answer_weights weights = weigh_answers(a->linker, unseen);
    const double useless = chance_if_useless(a->linker), telling = chance_if_telling(a->linker);
    double sum = 0;
    for (uint32_t yes = 0; yes <= MOST_ANSWERS; yes++) {
        for (uint32_t no = 0; yes + no <= MOST_ANSWERS; no++) {
            const double gain = expm1(inq_match_evidence(weights, (inq_pair_votes){yes, no}));
            sum += a->closed[yes][no] * (log1p(useless * gain) - log1p(telling * gain));
        }
    }
    return sum;
}

static bool is_rejected(const loner_audit *a, double unseen)
{
    return evidence_against_text(a, unseen) > log(inq_linkage_tuning.firm_odds);
}

/* The evidence that clears the text. The fewer records stand alone, the less is at stake. */
static double evidence_needed(const inq_linker *linker)
{
    const double share = (double)linker->model.loners / linker->judge.size;
    const double few = inq_linkage_tuning.few_loners, many = inq_linkage_tuning.many_loners;
    return log(inq_linkage_tuning.audit_odds) * fmin((share - few) / (many - few), 1);
}

static inq_status list_records(loner_audit *a)
{
    const inq_linker *linker = a->linker;
    const double least_size = log(inq_linkage_tuning.audit_reach / chance_if_useless(linker)) /
                              weigh_answers(linker, 1).yes;
    a->loners.size = a->targets.size = 0;
    for (uint32_t record = 0; record < linker->judge.size; record++) {
        const uint32_t size = inq_record_groups_size(&linker->groups, record);
        if (size == 1)
            INQ_TRY(INQ_PUSH(a->loners, record));
        if (INQ_MIN(size, MOST_ANSWERS) >= least_size)
            INQ_TRY(INQ_PUSH(a->targets, record));
    }
    return INQ_OK;
}

static inq_status queue_probe(loner_audit *a, probe p, bool is_first)
{
    const uint32_t size = inq_record_groups_size(&a->linker->groups, p.target);
    return inq_judge_queue(&a->linker->judge, (inq_judgement){
                                                  .pair = {p.loner, p.target},
                                                  .features = {.larger = size, .smaller = 1},
                                                  .is_first = is_first,
                                                  .is_check = size > 1,
                                              });
}

static uint32_t draw(loner_audit *a, const inq_indices *records)
{
    return records->at[inq_random_below(&a->linker->random, (uint32_t)records->size)];
}

static inq_status open_probes(loner_audit *a)
{
    inq_linker *linker = a->linker;
    const size_t room = inq_linker_batch(linker, linker->judge.judgements.size);
    INQ_TRY(list_records(a));
    if (a->loners.size == 0 || a->targets.size == 0)
        return INQ_OK;
    const double most_draws = fmin(inq_linkage_tuning.most_probes * linker->judge.size,
                                   (double)a->loners.size * (double)a->targets.size);
    for (; inq_judge_queued(&linker->judge) < room && (double)a->draws < most_draws; a->draws++) {
        const uint32_t loner = draw(a, &a->loners);
        const probe p = {loner, draw(a, &a->targets)};
        if (p.loner == p.target || inq_linker_affinity(linker, p.loner, p.target).has_met)
            continue;
        INQ_TRY(INQ_PUSH(a->open, p));
        INQ_TRY(queue_probe(a, p, true));
    }
    return INQ_OK;
}

/* A probe goes on until no leads. A sure match is joined at once, lest its answers pass for errors.
 */
static inq_status advance_probes(loner_audit *a)
{
    inq_linker *linker = a->linker;
    inq_record_groups *groups = &linker->groups;
    const double prior = log(chance_if_telling(linker));
    size_t kept = 0;
    INQ_TRY(inq_record_groups_count(groups, &linker->judge));
    for (size_t i = 0; i < a->open.size; i++) {
        const probe p = a->open.at[i];
        const inq_affinity affinity = inq_linker_affinity(linker, p.loner, p.target);
        const inq_pair_votes votes = affinity.votes;
        const uint64_t answers = inq_pair_votes_total(votes);
        if (inq_record_groups_size(groups, p.loner) > 1 || answers > MOST_ANSWERS)
            continue;
        if (votes.yes && affinity.lead >= 0 && affinity.unasked != INQ_NONE &&
            answers < MOST_ANSWERS && !linker->plan->reliable) {
            a->open.at[kept++] = p;
            INQ_TRY(queue_probe(a, (probe){p.loner, affinity.unasked}, false));
            continue;
        }
        a->closed[votes.yes][votes.no]++;
        if (inq_match_holds(&linker->model, prior, votes, inq_record_groups_size(groups, p.target)))
            INQ_TRY(inq_record_groups_join(groups, p.loner, p.target));
    }
    a->open.size = kept;
    return INQ_OK;
}

/* A match among the earlier probes is no reason to skip the audit, since it may prove false. */
inq_status inq_linker_audit(inq_linker *linker)
{
    const double needed = evidence_needed(linker), groups = linker->groups.sets.count;
    if (needed <= 0 || linker->options->exhaustive ||
        inq_linker_probes_left(linker) >= groups * (groups - 1) / 2)
        return INQ_OK;
    INQ_AUTO_CLEAR(loner_audit_clear) loner_audit a = {linker};
    INQ_TRY(inq_record_groups_recount(&linker->groups, &linker->judge));
    for (;;) {
        const double spent =
            (double)a.draws / inq_linkage_tuning.audit_patience / linker->judge.size;
        linker->has_failed_audit = is_rejected(&a, inq_linkage_tuning.unseen_errors);
        if (!linker->has_failed_audit && evidence_against_text(&a, 0) > -needed * (1 - spent))
            INQ_TRY(open_probes(&a));
        if (inq_judge_queued(&linker->judge) == 0)
            break;
        INQ_TRY(inq_judge_ask(&linker->judge));
        INQ_TRY(advance_probes(&a));
        inq_linker_refit(linker, inq_linkage_tuning.refit_growth);
    }
    linker->has_failed_audit |= is_rejected(&a, 1); /* the probes may have run out */
    linker->model.is_audited = evidence_against_text(&a, 0) < 0;
    return inq_linker_review(linker, true);
}
