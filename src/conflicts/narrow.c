/* From a failing set to a conflict in it, by binary search over prefixes.
 *
 * The shortest prefix of the pool that fails beside the core ends with an item of a conflict. That
 * item joins the core, and the search goes on among those before it. The core with the whole pool
 * has always been seen to fail, so this ends with a failing core on any black box, monotone or not,
 * and for a conflict of any size.
 *
 * The model only says where to cut (cuts.c), which is where it halves the chance. The last few
 * candidates are guessed instead, since the question that picks one then confirms it too. */
#include "conflicts/sleuth.h"

#include <math.h>
#include <string.h>

/* A candidate with this chance is guessed: that is best for three alike, and not for four. */
#define GUESS_CHANCE 0.3

/* An item joins the core at this chance. If it does not belong, shrinking removes it. */
#define JOIN_CHANCE 0.95

/* A longer cut must be this much nearer to the aim, so that none ends with an unlikely item, which
 * would take another question to be rid of. */
#define NEARER 0.001

inq_status inq_narrow_start(inq_sleuth *s, inq_chase *chase)
{
    chase->stage = INQ_CHASE_NARROWING;
    if (!s->rules.plain) {
        chase->items.size = 0;
        inq_sleuth_list(s, chase->set);
        inq_random_shuffle(&s->random, s->list.at, s->list.size);
        INQ_TRY(INQ_APPEND(chase->items, s->list.at, s->list.size));
    }
    inq_odds_refresh(&s->odds);
    return inq_cuts_prepare(s, chase);
}

static void swap_to_front(inq_chase *chase, uint32_t cut)
{
    uint32_t *pool = chase->items.at + chase->core;
    const uint32_t item = pool[cut - 1];
    pool[cut - 1] = pool[0];
    pool[0] = item;
}

/* Asks for one run more than the chase has taken in. A failing guess ends the search, so it must
 * be firm. */
static inq_set_verdict probe(inq_sleuth *s, inq_chase *chase, uint32_t cut)
{
    const inq_runs runs =
        chase->guessing ? chase->cuts.at[cut].guess_runs : chase->cuts.at[cut].runs;
    inq_rigour rigour = {runs.passes + runs.failures + 1u, 1, 1};
    if (!chase->guessing)
        return inq_chase_probe(s, chase, chase->items.at, chase->core + cut, rigour);
    rigour.wrong_failure = INQ_RIGOUR_FIRM.wrong_failure;
    swap_to_front(chase, cut);
    const inq_set_verdict verdict =
        inq_chase_probe(s, chase, chase->items.at, chase->core + 1, rigour);
    swap_to_front(chase, cut);
    return verdict;
}

/* A verdict that did not come from the cut's own runs counts as one. */
static inq_status take_runs(inq_sleuth *s, inq_chase *chase, uint32_t cut, inq_set_verdict verdict)
{
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&s->logbook, chase->items.at, chase->core + cut, &entry));
    const inq_tally *tally = &s->logbook.tallies.at[entry];
    inq_runs *runs = &chase->cuts.at[cut].runs;
    if (!chase->obstacle &&
        tally->passes + tally->failures > (uint32_t)runs->passes + runs->failures)
        *runs = (inq_runs){(uint16_t)tally->passes, (uint16_t)tally->failures};
    else
        ++*(verdict == INQ_SET_FAILS ? &runs->failures : &runs->passes);
    return INQ_OK;
}

static inq_status take_verdicts(inq_sleuth *s, inq_chase *chase)
{
    for (size_t i = 0; i < chase->asked.size; i++)
        chase->waiting |= probe(s, chase, chase->asked.at[i]) == INQ_SET_PENDING;
    if (chase->waiting)
        return INQ_OK;
    for (size_t i = 0; i < chase->asked.size && chase->stage == INQ_CHASE_NARROWING; i++) {
        const uint32_t cut = chase->asked.at[i];
        const inq_set_verdict verdict = probe(s, chase, cut);
        chase->passed |= verdict == INQ_SET_PASSES;
        if (!chase->guessing) {
            INQ_TRY(take_runs(s, chase, cut, verdict));
        } else if (verdict == INQ_SET_PASSES) {
            chase->cuts.at[cut].guess_runs.passes++;
        } else {
            swap_to_front(chase, cut);
            chase->items.size = chase->core + 1;
            chase->stage = INQ_CHASE_SHRINKING;
        }
    }
    chase->asked.size = 0;
    return INQ_OK;
}

/* The cut is the first that fails. */
static inq_status settle(inq_sleuth *s, inq_chase *chase, uint32_t cut)
{
    if (cut > inq_chase_last_cut(chase)) {
        chase->stage = INQ_CHASE_OVER;
        return INQ_OK;
    }
    /* If nothing has failed since the core last grew, that failure may have come from nowhere. */
    const bool doubted = chase->core > 0 && cut > 0 && cut == inq_chase_last_cut(chase) &&
                         !chase->obstacle && !s->logbook.erratic;
    if (chase->cuts.at[cut].runs.failures < 1 + doubted && !inq_sleuth_may_infer(s))
        return INQ_PUSH(chase->asked, cut);
    if (chase->core == 0 && chase->scale > 0)
        inq_cuts_note_sighting(s, chase, cut);
    chase->items.size = chase->core + cut;
    if (cut == 0) {
        chase->stage = INQ_CHASE_SHRINKING;
        return INQ_OK;
    }
    const uint32_t item = INQ_LAST(chase->items);
    uint32_t *pool = chase->items.at + chase->core++;
    memmove(pool + 1, pool, (cut - 1) * sizeof *pool);
    *pool = item;
    if (chase->core == 2 && inq_sleuth_may_infer(s)) {
        chase->stage = INQ_CHASE_OVER;
        return inq_sleuth_record(s, INQ_FOUND_CONFLICT, chase->items.at, 2);
    }
    return inq_cuts_prepare(s, chase);
}

/* Several guesses must have most of the chance between them, or as many cuts would tell more. */
static inq_status choose_guesses(const inq_sleuth *s, inq_chase *chase, uint32_t ways)
{
    double chances = 0;
    for (uint32_t cut = chase->low;
         cut <= INQ_MIN(chase->high, inq_chase_last_cut(chase)) && chase->asked.size < ways;
         cut++) {
        const double chance = s->weights[cut] * inq_cuts_guess_share(s, &chase->cuts.at[cut]);
        if (chance * ways >= GUESS_CHANCE) {
            INQ_TRY(INQ_PUSH(chase->asked, cut));
            chances += chance;
        }
    }
    if (ways > 1 && chances < 1 - (1 - GUESS_CHANCE) / ways)
        chase->asked.size = 0;
    return INQ_OK;
}

/* Each cut leaves an equal share of what remains to the ways after it. */
static inq_status choose_cuts(const inq_sleuth *s, inq_chase *chase, uint32_t ways)
{
    double left = 1;
    for (uint32_t cut = chase->low; cut < chase->high && ways > 0; ways--) {
        const double aim = left / (ways + 1);
        uint32_t best = cut;
        double sum = s->weights[cut], taken = sum;
        for (uint32_t next = cut + 1; next < chase->high && sum < aim; next++) {
            sum += s->weights[next];
            if (fabs(sum - aim) < fabs(taken - aim) * (1 - NEARER) || taken == 0) {
                best = next;
                taken = sum;
            }
        }
        INQ_TRY(INQ_PUSH(chase->asked, best));
        left -= taken;
        cut = best + 1;
    }
    return INQ_OK;
}

inq_status inq_narrow_step(inq_sleuth *s, inq_chase *chase, uint32_t ways)
{
    if (chase->asked.size > 0)
        return take_verdicts(s, chase);
    if (!inq_cuts_assess(s, chase))
        return inq_sleuth_break_promise(s, INQ_FOUND_CONFLICT, chase->items.at,
                                        chase->core + chase->high);
    if (chase->core > 0 && !inq_sleuth_may_infer(s))
        INQ_TRY(choose_guesses(s, chase, ways));
    chase->guessing = chase->asked.size > 0;
    if (chase->guessing)
        return INQ_OK;
    uint32_t likeliest = chase->high, candidates = 0;
    for (uint32_t cut = chase->low; cut <= chase->high; cut++) {
        likeliest = s->weights[cut] > s->weights[likeliest] ? cut : likeliest;
        candidates += s->weights[cut] > 0;
    }
    if (candidates == 1 || (s->weights[likeliest] >= JOIN_CHANCE && !inq_sleuth_may_infer(s)))
        return settle(s, chase, likeliest);
    return choose_cuts(s, chase, ways);
}
