/* Probabilistic bisection, with the rates of error unknown.
 *
 * Each suspect has a chance of being the culprit, and so has the case that the ends do not differ.
 * The learner asks where those chances are halved, and stops once a single item has nearly all. No
 * answer is ever final, so it needs no replays: a repeat is simply the best next question. Under
 * the promise of true answers a chance is zero or not, and this is plain bisection. */
#include "bisect/choice.h"
#include "bisect/culprit.h"
#include "bisect/tuning.h"
#include "query/attempts.h"

#include <math.h>
#include <string.h>

typedef struct {
    inq_queries queries;
    inq_posterior posterior;
    inq_indices round;
    inq_status added; /* the first failure to take in a reply */
    uint32_t silence; /* "cannot tell" about tested items, since the last answer */
} search;

static void search_clear(search *s)
{
    inq_queries_clear(&s->queries);
    inq_posterior_clear(&s->posterior);
    inq_free(s->round.at);
}

/* ---- Asking ---- */

static uint32_t item_of(const search *s, uint32_t number)
{
    uint32_t item;
    memcpy(&item, inq_queries_key(&s->queries, number, NULL), sizeof item);
    return item;
}

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    search *s = context;
    const uint32_t item = item_of(s, number);
    if (answer->reply == INQ_ANSWERED)
        s->silence = 0;
    else
        s->silence += s->posterior.states[item] == INQ_ITEM_TESTED;
    if (s->added == INQ_OK)
        s->added = inq_posterior_add(&s->posterior, item, answer);
}

/* Asks about the items of the round, and empties it. */
static inq_status ask(search *s)
{
    const inq_ask kind = s->posterior.measure ? INQ_ASK_MEASURE : INQ_ASK_ANY;
    const uint32_t *items = s->round.at;
    inq_indices_sort(s->round.at, s->round.size);
    for (uint32_t first = 0, end = 0, number; first < s->round.size; first = end) {
        while (end < s->round.size && items[end] == items[first])
            end++;
        const inq_question question = {kind, .size = 1, .items = &items[first]};
        INQ_TRY(inq_queries_enter(&s->queries, &items[first], sizeof *items, &number));
        INQ_TRY(
            inq_attempts_plan(&s->queries, s->queries.entries.at[number], &question, end - first));
    }
    s->round.size = 0;
    INQ_TRY(inq_attempts_ask(&s->queries));
    INQ_TRY(s->added);
    return s->queries.spent ? INQ_BUDGET_SPENT : INQ_OK;
}

/* A skipped item may answer next time, as after a time-out. */
static inq_status retry_if_skipped(search *s, uint32_t item)
{
    const uint32_t number = inq_queries_find(&s->queries, &item, sizeof item);
    if (s->posterior.reliable || s->posterior.states[item] != INQ_ITEM_SKIPPED ||
        inq_attempts_are_futile(&s->queries, inq_queries_at(&s->queries, number)))
        return INQ_OK;
    return INQ_PUSH(s->round, item);
}

/* ---- The ends ---- */

/* Adds to the round what each end lacks of so many answers. */
static inq_status want_ends(search *s, uint32_t answers)
{
    const inq_posterior *p = &s->posterior;
    for (int end = 0; end < 2; end++)
        for (uint32_t had = inq_posterior_total(p, p->ends[end]).count; had < answers; had++)
            INQ_TRY(INQ_PUSH(s->round, p->ends[end]));
    return INQ_OK;
}

/* How many of the latest answers are equal. */
static size_t count_alike(const inq_posterior *p)
{
    size_t first = p->readings.size;
    while (first > 0 && p->readings.at[first - 1].value == INQ_LAST(p->readings).value)
        first--;
    return p->readings.size - first;
}

static bool are_all_alike(const inq_posterior *p)
{
    return count_alike(p) == p->readings.size;
}

/* Has so many of the latest answers set aside. Replies of "cannot tell" may stand among them. */
static void doubt_latest(search *s, size_t answers)
{
    s->queries.errors.doubtful = answers + s->queries.replies - s->posterior.readings.size;
}

/* The chance that the ends do not differ. If one is skipped, that includes the culprits which leave
 * all tested items on one side. */
static double chance_of_no_change(const inq_posterior *p)
{
    double chance = p->flat;
    if (p->ends[0] == 0 && p->ends[1] == p->size - 1)
        return chance;
    for (const inq_suspects *group = p->groups.at; group < p->groups.at + p->groups.size; group++) {
        size_t after = 0;
        for (size_t i = 0; i < p->readings.size; i++)
            after += inq_history_descends(p->history, p->readings.at[i].item, group->member);
        if ((after == 0 && group->member > p->ends[1]) ||
            (after == p->readings.size && group->member <= p->ends[0]))
            chance += group->chance;
    }
    return chance;
}

/* Fails once both ends have answered. */
static inq_status blame_ends(search *s)
{
    inq_posterior *p = &s->posterior;
    INQ_TRY(want_ends(s, 1));
    INQ_TRY(retry_if_skipped(s, 0));
    INQ_TRY(retry_if_skipped(s, p->size - 1));
    if (s->round.size)
        return INQ_OK;
    const size_t alike = count_alike(p);
    const bool has_died = !are_all_alike(p) && alike >= inq_bisect_tuning.dead_answers;
    if (has_died || are_all_alike(p))
        doubt_latest(s, alike);
    const inq_status status = inq_culprit_fail_at_ends(p, s->queries.names);
    if (has_died && status == INQ_CONTRADICTION)
        inq_message_set("%s; the last %zu answers were all alike, so the black box may have died "
                        "or changed",
                        inq_message(), alike);
    return status;
}

/* ---- The closing check ---- */

/* Whether the reading `back` places before the last is a failure, or nearer to the later level. */
static bool seems_after(const inq_posterior *p, const inq_shift *step, size_t back)
{
    const double value = p->readings.at[p->readings.size - 1 - back].value;
    return fabs(value - step->after) < fabs(value - step->before);
}

static uint32_t latest_on_side(const inq_posterior *p, bool side)
{
    for (size_t i = p->readings.size; i-- > 0;)
        if (inq_posterior_is_after(p, p->readings.at[i].item) == side)
            return p->readings.at[i].item;
    return p->ends[side];
}

/* A black box that has died, or a machine that has slowed down, gives one answer from then on, and
 * that too leads to a culprit. So a run ends only on two answers that differ. This asks for the
 * other answer until it comes, or is long overdue. */
static inq_status check_alive(search *s, bool *has_asked)
{
    inq_posterior *p = &s->posterior;
    const inq_shift step = p->measure ? inq_posterior_step(p) : (inq_shift){.after = 1};
    const bool stuck = seems_after(p, &step, 0);
    *has_asked = seems_after(p, &step, 1) == stuck;
    if (!*has_asked)
        return INQ_OK;
    const uint32_t item = latest_on_side(p, !stuck);
    const double due =
        (1 - (stuck ? p->spurious : p->hidden)) * (1 - inq_bisect_tuning.rate_margin);
    for (double chance = 1; chance > inq_bisect_tuning.false_alarm;) {
        const size_t before = p->readings.size;
        INQ_TRY(INQ_PUSH(s->round, item));
        INQ_TRY(ask(s));
        if (seems_after(p, &step, 0) != stuck)
            return INQ_OK;
        chance *= p->readings.size > before ? 1 - due : 1 - due / 4;
    }
    size_t alike = 0;
    while (alike < p->readings.size && seems_after(p, &step, alike) == stuck)
        alike++;
    doubt_latest(s, alike);
    return INQ_FAIL(INQ_BOX_BROKE,
                    "the black box has died or changed: its last %zu answers were all alike, even "
                    "for %.200s, which had others before; look for state that runs leave behind",
                    alike, inq_names_at(s->queries.names, item));
}

/* ---- Planning a round ---- */

static inq_status check_limits(search *s)
{
    const inq_posterior *p = &s->posterior;
    const uint64_t replies = s->queries.replies;
    if (p->ends[0] == p->ends[1] ||
        (p->readings.size == 0 && replies >= inq_bisect_tuning.most_silence)) {
        s->queries.errors.doubtful = replies;
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box cannot tell about %s of the %s that it was given",
                        p->readings.size ? "all but one" : "any",
                        INQ_COUNTED(inq_queries_size(&s->queries), "item"));
    }
    if (s->silence >= inq_bisect_tuning.most_silence) {
        doubt_latest(s, 0);
        return INQ_FAIL(INQ_BOX_BROKE, "the black box has died or changed: it can no longer tell "
                                       "even about items that it has answered for");
    }
    const uint64_t most =
        p->measure ? inq_bisect_tuning.most_measures : inq_bisect_tuning.most_tests;
    if (p->readings.size <
        INQ_MAX(most, (uint64_t)inq_bisect_tuning.least_rounds * inq_queries_round(&s->queries)))
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION, "no single item explains %s; %s",
                    INQ_COUNTED(p->readings.size, "answer"),
                    p->measure ? "the number may change little by little, or be too noisy"
                               : "failures may have several causes, or be too rare");
}

/* Divides the likeliest group. If only skipped items could, they get another chance. */
static inq_status plan_within_best(search *s)
{
    const inq_posterior *p = &s->posterior;
    const uint32_t most = inq_queries_round(&s->queries);
    INQ_TRY(inq_choose_within_best(p, most, &s->round));
    if (s->round.size)
        return INQ_OK;
    uint32_t chosen = 0; /* the suspects so far; the last of them divides nothing */
    for (uint32_t item = 1; item < p->size && s->round.size < most; item++)
        if (p->group_of[item] == p->best && ++chosen < p->groups.at[p->best].size)
            INQ_TRY(retry_if_skipped(s, item));
    return INQ_OK;
}

/* A pass and a failure between the ends vouch for them, so at most one needs a question. */
static inq_status plan_on_trust(search *s)
{
    const inq_posterior *p = &s->posterior;
    if (p->best == INQ_NONE) {
        const inq_item_total first = inq_posterior_total(p, p->ends[0]);
        const inq_item_total last = inq_posterior_total(p, p->ends[1]);
        if (first.count && last.count &&
            (p->measure ? first.sum != last.sum : first.sum < last.sum))
            return INQ_FAIL(INQ_CONTRADICTION,
                            "no single item explains the answers: the change comes and goes");
        return blame_ends(s);
    }
    INQ_TRY(plan_within_best(s));
    if (s->round.size || !are_all_alike(p))
        return INQ_OK;
    const uint32_t end = p->ends[p->readings.size == 0 || p->readings.at[0].value == 0];
    if (p->states[end] == INQ_ITEM_TESTED)
        return blame_ends(s);
    return INQ_PUSH(s->round, end);
}

static inq_status plan_tests(search *s)
{
    const inq_posterior *p = &s->posterior;
    const double flat = chance_of_no_change(p);
    if (flat >= inq_bisect_tuning.flat_confidence)
        return blame_ends(s);
    if (flat > inq_bisect_tuning.flat_doubt)
        return inq_choose_ends(p, inq_queries_round(&s->queries), &s->round);
    if (p->groups.at[p->best].chance >= inq_bisect_tuning.confidence &&
        flat < inq_bisect_tuning.flat_risk && !are_all_alike(p))
        return plan_within_best(s);
    return inq_choose_cuts(p, inq_queries_round(&s->queries), &s->round);
}

static inq_status plan_measures(search *s)
{
    const inq_posterior *p = &s->posterior;
    const inq_suspects *best = &p->groups.at[p->best];
    const double flat = chance_of_no_change(p);
    const bool is_constant = are_all_alike(p) && p->readings.size >= inq_bisect_tuning.dead_answers;
    if (flat >= inq_bisect_tuning.flat_measure_confidence || is_constant)
        return blame_ends(s);
    if (best->chance >= inq_bisect_tuning.confidence && !are_all_alike(p))
        return plan_within_best(s);
    const bool is_main_doubt = best->size == 1 && flat > (1 - best->chance) / 2;
    if (flat > inq_bisect_tuning.flat_measure_doubt || is_main_doubt)
        return inq_choose_ends(p, inq_queries_round(&s->queries), &s->round);
    return inq_choose_cuts(p, inq_queries_round(&s->queries), &s->round);
}

/* Leaves the round empty if the culprit is known as well as it can be. */
static inq_status plan_round(search *s)
{
    const inq_posterior *p = &s->posterior;
    INQ_TRY(check_limits(s));
    if (p->measure)
        INQ_TRY(want_ends(s, p->reliable ? 1 : inq_bisect_tuning.end_measures));
    if (s->round.size)
        return INQ_OK;
    return p->reliable ? plan_on_trust(s) : p->measure ? plan_measures(s) : plan_tests(s);
}

/* Halving the suspects and raising the odds of the best both count, by their bits. */
static double share_done(const inq_posterior *p)
{
    if (p->best == INQ_NONE)
        return -1;
    const inq_suspects *best = &p->groups.at[p->best];
    const double chance = fmin(best->chance / best->size, inq_bisect_tuning.confidence);
    const double goal = p->reliable ? 1 : 1 / (1 - inq_bisect_tuning.confidence);
    const double odds = p->reliable ? chance : chance / (1 - chance);
    return fmax(log(odds * p->size) / log(goal * p->size), 0);
}

static inq_status find_culprit(search *s)
{
    for (bool has_asked = true; has_asked;) {
        inq_posterior_update(&s->posterior, s->queries.noise.erratic);
        s->queries.done = share_done(&s->posterior);
        INQ_TRY(plan_round(s));
        has_asked = s->round.size > 0;
        if (has_asked)
            INQ_TRY(ask(s));
        else if (!s->posterior.reliable)
            INQ_TRY(check_alive(s, &has_asked));
    }
    return INQ_OK;
}

inq_status inq_bisect(inq_oracle *oracle, const inq_names *names, const inq_bisect_options *options,
                      const inq_plan *plan, inq_culprit **culprit)
{
    *culprit = NULL;
    const inq_bisect_options given = options ? *options : (inq_bisect_options){0};
    INQ_TRY(inq_history_check(given.history, names));
    INQ_AUTO_CLEAR(search_clear)
    search s = {{oracle, plan, names, .open_round = 1, .heard = hear, .context = &s},
                {given.history, inq_names_size(names), given.measure, plan->reliable}};
    INQ_TRY(inq_posterior_open(&s.posterior));
    const inq_status status = find_culprit(&s);

    /* The query layer takes any two numbers that differ for an error. */
    s.queries.errors = (inq_error_rate){.doubtful = s.queries.errors.doubtful};
    if (status == INQ_BUDGET_SPENT)
        inq_posterior_update(&s.posterior, s.queries.noise.erratic);
    if (inq_has_result(status) && s.posterior.best != INQ_NONE)
        INQ_TRY(inq_culprit_make(&s.posterior, status == INQ_OK, &s.queries.errors, culprit));
    return status;
}
