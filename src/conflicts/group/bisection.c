/* The shortest prefix of the candidates that fails beside the core ends with an item of a conflict.
 * That item joins the core, and the search goes on among those before it. The core with all
 * candidates has always been seen to fail, so this ends with a failing core on any black box,
 * monotone or not, and for a conflict of any size.
 *
 * The posterior only says where to cut, which is where it halves the chance. The last few
 * candidates are guessed instead, since the question that picks one then confirms it too. */
#include "conflicts/group/bisection.h"

#include <math.h>

static void swap_to_front(inq_cuts *cuts, uint32_t cut)
{
    uint32_t *candidates = cuts->group->items.at + cuts->core;
    const uint32_t item = candidates[cut - 1];
    candidates[cut - 1] = candidates[0];
    candidates[0] = item;
}

/* Asks for one answer more than the posterior has. A failing guess ends the search, so it must be
 * firm. */
static inq_test test_cut(inq_bisection *b, uint32_t cut)
{
    inq_cuts *cuts = &b->cuts;
    const inq_finding_kind sought = cuts->group->sought;
    const inq_cut *at = &cuts->all.at[cut];
    if (!b->guessing)
        return inq_padding_seek(b->padding, sought, inq_cuts_items(cuts, cut),
                                (inq_error_bound){at->passes + at->failures + 1U, 1, 1});
    const inq_error_bound bound = {at->guess_passes + 1U, 1, INQ_BOUND_FIRM.wrong_yes};
    swap_to_front(cuts, cut);
    const inq_test verdict = inq_padding_seek(b->padding, sought, inq_cuts_items(cuts, 1), bound);
    swap_to_front(cuts, cut);
    return verdict;
}

/* Copies the cut's answers. A verdict that did not come from those counts as one more. */
static inq_status count_answers(inq_bisection *b, uint32_t cut, inq_test verdict)
{
    inq_tests *tests = &b->padding->testing->tests;
    inq_cut *at = &b->cuts.all.at[cut];
    uint32_t number;
    INQ_TRY(inq_tests_enter(tests, inq_cuts_items(&b->cuts, cut), &number));
    if (b->cuts.group->sought == INQ_FOUND_CONFLICT &&
        inq_queries_at(&tests->queries, number)->answered > at->passes + at->failures) {
        at->passes = (uint16_t)inq_tests_passes(tests, number);
        at->failures = (uint16_t)inq_tests_failures(tests, number);
    } else {
        ++*(verdict == INQ_TEST_YES ? &at->failures : &at->passes);
    }
    return INQ_OK;
}

static inq_status take_verdicts(inq_bisection *b)
{
    inq_cuts *cuts = &b->cuts;
    for (size_t i = 0; i < b->asked.size; i++)
        if (test_cut(b, b->asked.at[i]) == INQ_TEST_PENDING)
            b->state = INQ_BISECTION_WAITING;
    if (b->state == INQ_BISECTION_WAITING)
        return INQ_OK;
    for (size_t i = 0; i < b->asked.size && b->state == INQ_BISECTION_READY; i++) {
        const uint32_t cut = b->asked.at[i];
        const inq_test verdict = test_cut(b, cut);
        b->passed |= verdict == INQ_TEST_NO;
        if (!b->guessing) {
            INQ_TRY(count_answers(b, cut, verdict));
        } else if (verdict == INQ_TEST_NO) {
            cuts->all.at[cut].guess_passes++;
        } else {
            swap_to_front(cuts, cut);
            cuts->group->items.size = cuts->core + 1;
            b->state = INQ_BISECTION_CORE;
        }
    }
    b->asked.size = 0;
    return INQ_OK;
}

/* Takes the cut to be the first that fails, once it has been seen to. */
static inq_status accept_cut(inq_bisection *b, uint32_t cut)
{
    inq_cuts *cuts = &b->cuts;
    inq_group *group = cuts->group;
    const bool infers = inq_cut_prior_infers(cuts->prior);
    const bool erratic = inq_group_noise(cuts->prior->testing)->erratic;

    /* The last cut may pass if its failure was only inferred, or seen in other sets. */
    if (cut > cuts->last || (!erratic && cuts->all.at[cut].passes > 0)) {
        b->state = INQ_BISECTION_SPURIOUS;
        return INQ_OK;
    }
    /* If nothing has failed since the core last grew, that failure may have been spurious. */
    const bool doubted = cuts->core > 0 && cut > 0 && cut == cuts->last &&
                         group->sought == INQ_FOUND_CONFLICT && !erratic;
    if (cuts->all.at[cut].failures < 1 + doubted && !infers)
        return INQ_PUSH(b->asked, cut);
    inq_cuts_note_position(cuts, cut);
    group->items.size = cuts->core + cut;
    if (cut == 0) {
        b->state = INQ_BISECTION_CORE;
        return INQ_OK;
    }
    const uint32_t item = INQ_LAST(group->items);
    uint32_t *candidates = group->items.at + cuts->core++;
    memmove(candidates + 1, candidates, (cut - 1) * sizeof *candidates);
    *candidates = item;
    if (cuts->core == 2 && infers) {
        group->items.size = 2;
        b->state = INQ_BISECTION_INFERRED;
        return INQ_OK;
    }
    b->passed = false;
    return inq_cuts_prepare(cuts);
}

/* Several guesses must have most of the chance between them, or as many cuts would tell more. */
static inq_status choose_guesses(inq_bisection *b, uint32_t ways)
{
    const inq_cuts *cuts = &b->cuts;
    const double least = inq_conflicts_tuning.guess_chance;
    double chances = 0;
    for (uint32_t cut = cuts->low; cut <= cuts->high && b->asked.size < ways; cut++) {
        const double chance = inq_cuts_guess_chance(cuts, cut);
        if (chance * ways >= least) {
            INQ_TRY(INQ_PUSH(b->asked, cut));
            chances += chance;
        }
    }
    if (ways > 1 && chances < 1 - (1 - least) / ways)
        b->asked.size = 0;
    return INQ_OK;
}

/* Chooses the cuts that divide the chance into `ways` + 1 equal parts. */
static inq_status choose_cuts(inq_bisection *b, uint32_t ways)
{
    const inq_cuts *cuts = &b->cuts;
    const double nearer = 1 - inq_conflicts_tuning.longer_cut_gain;
    double left = 1;
    for (uint32_t cut = cuts->low; cut < cuts->high && ways > 0; ways--) {
        const double aim = left / (ways + 1);
        uint32_t best = cut;
        double sum = cuts->all.at[cut].chance, taken = sum;
        for (uint32_t next = cut + 1; next < cuts->high && sum < aim; next++) {
            sum += cuts->all.at[next].chance;
            if (fabs(sum - aim) < fabs(taken - aim) * nearer || taken == 0) {
                best = next;
                taken = sum;
            }
        }
        INQ_TRY(INQ_PUSH(b->asked, best));
        left -= taken;
        cut = best + 1;
    }
    assert(b->asked.size > 0); /* or the search would stand still */
    return INQ_OK;
}

inq_status inq_bisection_fail_no_pair(const inq_group_testing *testing, inq_indices items)
{
    return inq_group_testing_fail(testing, INQ_CONTRADICTION,
                                  "the answers fit no graph: there is an edge among ", items,
                                  ", but in no pair");
}

inq_status inq_bisection_step(inq_bisection *bisection, uint32_t ways)
{
    inq_cuts *cuts = &bisection->cuts;
    const bool infers = inq_cut_prior_infers(cuts->prior);
    bisection->state = INQ_BISECTION_READY;
    if (bisection->asked.size > 0)
        return take_verdicts(bisection);
    if (!inq_cuts_assess(cuts))
        return inq_bisection_fail_no_pair(cuts->prior->testing, inq_cuts_items(cuts, cuts->high));
    if (cuts->core > 0 && !infers)
        INQ_TRY(choose_guesses(bisection, ways));
    bisection->guessing = bisection->asked.size > 0;
    if (bisection->guessing)
        return INQ_OK;
    const inq_cut *all = cuts->all.at;
    uint32_t likeliest = cuts->high, possible = 0;
    for (uint32_t cut = cuts->low; cut <= cuts->high; cut++) {
        likeliest = all[cut].chance > all[likeliest].chance ? cut : likeliest;
        possible += all[cut].chance > 0;
    }
    if (possible == 1 || (all[likeliest].chance >= inq_conflicts_tuning.join_chance && !infers))
        return accept_cut(bisection, likeliest);
    return choose_cuts(bisection, ways);
}
