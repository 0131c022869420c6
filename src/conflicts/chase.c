/* Chases, side by side. Each goes as far as the logbook's verdicts take it and then waits; when all
 * wait, the round is run. A chase ends early if another finds what its set holds. */
#include "conflicts/sleuth.h"

#include "base/text.h"

enum {
    MOST_CHASES = 1024,
    MOST_PART_RUNS = 32,
    NAMES_SHOWN = 10,
};

void inq_chase_clear(inq_chase *chase)
{
    inq_free(chase->items.at);
    inq_free(chase->set);
    inq_free(chase->cuts.at);
    inq_free(chase->asked.at);
}

/* How many sets around one that cannot be told to try: more, where that has been of use. */
static uint32_t patience(const inq_sleuth *s)
{
    return s->padding_helps ? 8 : 3;
}

/* As inq_logbook_consult(), but where the black box cannot tell, it tries with an item more. One
 * pass clears the items. A failure may be the padding's doing, so it takes two. */
static inq_set_verdict consult_padded(inq_sleuth *s, const uint32_t *items, size_t size,
                                      inq_rigour rigour)
{
    inq_set_verdict verdict = inq_logbook_consult(&s->logbook, items, size, rigour);
    if (verdict != INQ_SET_UNTOLD)
        return verdict;
    inq_blend *blend = &s->blend;
    uint32_t untold = 0, failures = 0;
    for (size_t i = 0; i < s->rules.order.size && untold < patience(s) + rigour.runs - 1;) {
        inq_blend_restart(blend);
        if (inq_blend_add(blend, items, size) != INQ_BLEND_FITS)
            break;
        const size_t bare = blend->items.size;
        while (i < s->rules.order.size && blend->items.size == bare)
            inq_blend_add(blend, &s->rules.order.at[i++], 1);
        if (blend->items.size == bare)
            break;
        verdict = inq_logbook_consult(&s->logbook, blend->items.at, blend->items.size, rigour);
        s->padding_helps |= verdict == INQ_SET_PASSES;
        if (verdict == INQ_SET_UNTOLD)
            untold++;
        else if (verdict != INQ_SET_FAILS || ++failures == 2)
            return verdict;
    }
    return INQ_SET_UNTOLD;
}

inq_set_verdict inq_chase_probe(inq_sleuth *s, const inq_chase *chase, const uint32_t *items,
                                size_t size, inq_rigour rigour)
{
    const inq_set_verdict verdict =
        chase->obstacle ? inq_logbook_consult(&s->logbook, items, size, INQ_RIGOUR_ROUGH)
                        : consult_padded(s, items, size, rigour);
    if (verdict == INQ_SET_PENDING)
        return verdict;
    return verdict == (chase->obstacle ? INQ_SET_UNTOLD : INQ_SET_FAILS) ? INQ_SET_FAILS
                                                                         : INQ_SET_PASSES;
}

void inq_sleuth_list_part(inq_sleuth *s, const uint32_t *items, size_t size, size_t index)
{
    inq_constraints_close(&s->rules, items, size, s->set);
    inq_bits_remove(s->set, items[index]);
    inq_sleuth_list(s, s->set);
}

inq_status inq_sleuth_break_promise(const inq_sleuth *s, inq_finding_kind kind,
                                    const uint32_t *items, size_t size)
{
    inq_text names = {0};
    inq_text_add_names(&names, s->names, items, size, NAMES_SHOWN);
    inq_message_set(kind == INQ_FOUND_OBSTACLE
                        ? "the black box cannot tell about %s, nor about sets around that"
                        : "the answers fit no graph: there is an edge among %s, but in no pair",
                    inq_text_string(&names));
    inq_free(names.at);
    return kind == INQ_FOUND_OBSTACLE ? INQ_BOX_BROKE : INQ_CONTRADICTION;
}

inq_status inq_sleuth_record(inq_sleuth *s, inq_finding_kind kind, const uint32_t *items,
                             size_t size)
{
    if (s->options.graph && (kind == INQ_FOUND_OBSTACLE ? size <= 2 : size != 2))
        return inq_sleuth_break_promise(s, kind, items, size);
    INQ_TRY(inq_findings_add(&s->findings, kind, items, size));
    if (!s->options.graph)
        inq_findings_supersede(&s->findings);
    if (kind == INQ_FOUND_CONFLICT)
        inq_odds_conflict(&s->odds, items, size);
    else
        inq_odds_close(&s->odds, items, size);
    return INQ_OK;
}

static inq_status adopt_list(inq_sleuth *s, inq_chase *chase)
{
    chase->items.size = 0;
    INQ_TRY(INQ_APPEND(chase->items, s->list.at, s->list.size));
    inq_constraints_close(&s->rules, chase->items.at, chase->items.size, chase->set);
    return INQ_OK;
}

bool inq_chase_is_crowded(const inq_sleuth *s)
{
    uint32_t count = 0;
    for (size_t i = 0; i < s->chases.size; i++)
        count +=
            s->chases.at[i].stage != INQ_CHASE_OPENING && s->chases.at[i].stage != INQ_CHASE_OVER;
    return count >= inq_cuts_crowd(s);
}

static inq_status start_narrowing(inq_sleuth *s, inq_chase *chase)
{
    if (s->options.method == INQ_CONFLICTS_WEIGHTED)
        return inq_narrow_start(s, chase);
    chase->stage = INQ_CHASE_SHRINKING;
    return inq_chase_ddmin(s, chase);
}

/* The set has passed, or others have in its place. */
static inq_status accept_pass(inq_sleuth *s, inq_chase *chase)
{
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&s->logbook, chase->items.at, chase->items.size, &entry));
    inq_tally *tally = &s->logbook.tallies.at[entry];
    const uint32_t told = tally->passes + tally->failures;
    if (told + tally->excused < chase->rigour.runs) {
        tally->excused = chase->rigour.runs - told;
        inq_odds_pass(&s->odds, chase->set);
    }
    chase->stage = INQ_CHASE_OVER;
    s->streak++;
    return INQ_OK;
}

static inq_status step_opening(inq_sleuth *s, inq_chase *chase)
{
    switch (consult_padded(s, chase->items.at, chase->items.size, chase->rigour)) {
    case INQ_SET_PENDING:
        chase->waiting = true;
        return INQ_OK;
    case INQ_SET_PASSES:
        return accept_pass(s, chase);
    case INQ_SET_UNTOLD:
        inq_constraints_reduce(&s->rules, &chase->items, s->set);
        break;
    case INQ_SET_FAILS:
        s->streak = 0;
        if (chase->covering && inq_chase_is_crowded(s)) {
            chase->stage = INQ_CHASE_OVER;
            return INQ_OK;
        }
        return start_narrowing(s, chase);
    }
    chase->stage = INQ_CHASE_DETOURING;
    return INQ_OK;
}

/* If size + 1 sets pass, each without another item, every combination of that size is in one. */
static inq_status step_detouring(inq_sleuth *s, inq_chase *chase)
{
    uint32_t passes = 0, untold = 0;
    for (size_t i = 0; i < chase->items.size && untold < patience(s) * (passes + 1); i++) {
        inq_sleuth_list_part(s, chase->items.at, chase->items.size, i);
        if (s->list.size == 0)
            break;
        const inq_set_verdict verdict =
            inq_logbook_consult(&s->logbook, s->list.at, s->list.size, chase->rigour);
        chase->waiting = verdict == INQ_SET_PENDING;
        if (chase->waiting)
            return INQ_OK;
        if (verdict == INQ_SET_FAILS) {
            INQ_TRY(adopt_list(s, chase));
            return start_narrowing(s, chase);
        }
        if (verdict == INQ_SET_UNTOLD)
            untold++;
        else if (++passes > s->options.size)
            return accept_pass(s, chase);
    }
    chase->obstacle = true;
    return start_narrowing(s, chase);
}

/* An item of a pair need not be asked alone if it has passed in company. But the item that was
 * found first must have done so in this chase: had it been masked before, and failed alone, every
 * question since would have failed. And so would every pair with it, so a third is suspect. */
static bool part_is_vouched_for(const inq_sleuth *s, const inq_chase *chase, size_t left_out)
{
    if (s->strict || chase->obstacle || chase->items.size != 2 || s->list.size != 1)
        return false;
    const uint32_t item = s->list.at[0];
    return !inq_bits_has(s->odds.singles, item) && (left_out == 0 || chase->passed) &&
           s->findings.of_item[item].size < 2;
}

/* A conflict that hid when it was asked would be found again with every other item added. So the
 * more conflicts share the part in s->list, the more runs it needs. */
static inq_rigour rigour_for_part(const inq_sleuth *s, const inq_chase *chase)
{
    uint32_t sharing = 0;
    for (size_t i = 0; i < chase->items.size; i++) {
        const inq_indices findings = s->findings.of_item[chase->items.at[i]];
        if (inq_bits_has(s->set, chase->items.at[i]) && (sharing == 0 || findings.size < sharing))
            sharing = (uint32_t)findings.size + 1;
    }
    inq_rigour rigour = INQ_RIGOUR_FIRM;
    if (s->logbook.erratic)
        rigour.runs = INQ_MIN(sharing, MOST_PART_RUNS);
    else
        for (; sharing > 2; sharing /= 2)
            rigour.runs++;
    return rigour;
}

static inq_status step_shrinking(inq_sleuth *s, inq_chase *chase)
{
    inq_constraints_reduce(&s->rules, &chase->items, s->set);
    const inq_indices core = chase->items;
    const inq_set_verdict alone = inq_chase_probe(s, chase, core.at, core.size, INQ_RIGOUR_FIRM);
    if (alone == INQ_SET_PASSES) {
        chase->stage = INQ_CHASE_OVER;
        return INQ_OK;
    }
    chase->waiting = alone == INQ_SET_PENDING;
    for (size_t i = 0; i < core.size; i++) {
        inq_sleuth_list_part(s, core.at, core.size, i);
        if (s->list.size == 0 || part_is_vouched_for(s, chase, i))
            continue;
        const inq_set_verdict part =
            inq_chase_probe(s, chase, s->list.at, s->list.size, rigour_for_part(s, chase));
        if (part == INQ_SET_FAILS) {
            chase->passed = chase->waiting = false;
            return adopt_list(s, chase);
        }
        chase->waiting |= part == INQ_SET_PENDING;
    }
    if (chase->waiting)
        return INQ_OK;
    if (!chase->obstacle && !s->options.graph && s->logbook.passes == 0)
        INQ_TRY(inq_sleuth_check_baseline(s));
    chase->stage = INQ_CHASE_OVER;
    return inq_sleuth_record(s, chase->obstacle ? INQ_FOUND_OBSTACLE : INQ_FOUND_CONFLICT, core.at,
                             core.size);
}

static bool is_overtaken(const inq_sleuth *s, inq_chase *chase)
{
    const bool failing = chase->stage >= INQ_CHASE_NARROWING && !chase->obstacle;
    for (; chase->seen < s->findings.all.size; chase->seen++)
        if ((!failing || s->findings.all.at[chase->seen].kind == INQ_FOUND_CONFLICT) &&
            inq_findings_within(&s->findings, chase->seen, chase->set))
            return true;
    return inq_sleuth_has_enough(s);
}

/* Goes on until the chase waits or is over; with no `ways`, only until it would choose cuts. */
static inq_status advance(inq_sleuth *s, inq_chase *chase, uint32_t ways)
{
    while (!chase->waiting && chase->stage != INQ_CHASE_OVER) {
        if (is_overtaken(s, chase))
            chase->stage = INQ_CHASE_OVER;
        else if (chase->stage == INQ_CHASE_OPENING)
            INQ_TRY(step_opening(s, chase));
        else if (chase->stage == INQ_CHASE_DETOURING)
            INQ_TRY(step_detouring(s, chase));
        else if (chase->stage == INQ_CHASE_SHRINKING)
            INQ_TRY(step_shrinking(s, chase));
        else if (ways > 0 || chase->asked.size > 0)
            INQ_TRY(inq_narrow_step(s, chase, ways));
        else
            break;
    }
    return INQ_OK;
}

static void remove_finished(inq_sleuth *s)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->chases.size; i++) {
        if (s->chases.at[i].stage == INQ_CHASE_OVER)
            inq_chase_clear(&s->chases.at[i]);
        else
            s->chases.at[kept++] = s->chases.at[i];
    }
    s->chases.size = kept;
}

static inq_status take_answers(inq_sleuth *s)
{
    for (size_t i = 0; i < s->chases.size; i++) {
        s->chases.at[i].waiting = false;
        INQ_TRY(advance(s, &s->chases.at[i], 0));
    }
    remove_finished(s);
    return INQ_OK;
}

static size_t round_size(const inq_sleuth *s)
{
    return INQ_MIN(INQ_MAX(s->plan->round, 1), MOST_CHASES);
}

static inq_status open_chases(inq_sleuth *s, inq_opener open, void *context)
{
    while (s->chases.size < round_size(s) && !inq_sleuth_has_enough(s)) {
        INQ_TRY(INQ_PUSH(s->chases, (inq_chase){.rigour = INQ_RIGOUR_ROUGH,
                                                .seen = (uint32_t)s->findings.all.size}));
        inq_chase *chase = &INQ_LAST(s->chases);
        INQ_TRY(INQ_NEW(chase->set, s->rules.words));
        INQ_TRY(open(s, context, chase));
        const bool opened = chase->items.size > 0;
        inq_constraints_close(&s->rules, chase->items.at, chase->items.size, chase->set);
        if (opened)
            INQ_TRY(advance(s, chase, 0));
        else
            chase->stage = INQ_CHASE_OVER;
        remove_finished(s);
        if (!opened)
            break;
    }
    return INQ_OK;
}

/* The chases that are ready to cut share what is left of the round. */
static inq_status choose_cuts(inq_sleuth *s)
{
    size_t ready = 0;
    for (size_t i = 0; i < s->chases.size; i++)
        ready += !s->chases.at[i].waiting;
    for (size_t i = 0; ready > 0; i++) {
        if (s->chases.at[i].waiting)
            continue;
        const size_t left = round_size(s) - INQ_MIN(s->logbook.queue.size, round_size(s));
        INQ_TRY(advance(s, &s->chases.at[i], (uint32_t)INQ_MAX(left / ready, 1)));
        ready--;
    }
    return INQ_OK;
}

static inq_status play_round(inq_sleuth *s, inq_opener open, void *context, bool *more)
{
    if (s->options.method == INQ_CONFLICTS_WEIGHTED && !s->options.graph &&
        s->logbook.runs >= s->logbook.review_at)
        INQ_TRY(inq_sleuth_audit_passes(s));
    INQ_TRY(take_answers(s));
    INQ_TRY(open_chases(s, open, context));
    *more = s->chases.size > 0;
    INQ_TRY(choose_cuts(s));
    return inq_logbook_run(&s->logbook);
}

inq_status inq_chase_all(inq_sleuth *s, inq_opener open, void *context)
{
    inq_status status = INQ_OK;
    for (bool more = true; more && status == INQ_OK;)
        status = play_round(s, open, context, &more);
    if (status == INQ_BUDGET_SPENT && s->options.method == INQ_CONFLICTS_WEIGHTED)
        INQ_TRY(take_answers(s)); /* the last of them may complete a conflict */
    return status;
}

static inq_status open_once(inq_sleuth *s, void *context, inq_chase *chase)
{
    (void)s;
    inq_chase *model = context;
    chase->items = model->items;
    chase->rigour = model->rigour;
    model->items = (inq_indices){0};
    return INQ_OK;
}

inq_status inq_chase_one(inq_sleuth *s, const uint32_t *items, size_t size, inq_rigour rigour)
{
    inq_chase model = {.rigour = rigour};
    INQ_TRY(INQ_APPEND(model.items, items, size));
    const inq_status status = inq_chase_all(s, open_once, &model);
    inq_free(model.items.at);
    return status;
}
