/* Chases, side by side. Each goes as far as the logbook's verdicts take it and then waits; when all
 * wait, the round is run. A chase ends early if another finds what its set holds. */
#include "graph/conflicts/inquiry.h"

#include "base/text.h"

enum {
    MOST_CHASES = 1024,
    PADDINGS = 3,      /* items to add, one at a time, to a set that cannot be told */
    DETOUR_MISSES = 3, /* sets with an item less that cannot be told, for each that can */
    MOST_PART_RUNS = 32,
    NAMES_SHOWN = 10,
};

void inq_chase_clear(inq_chase *chase)
{
    inq_free(chase->items.at);
    inq_free(chase->set);
    inq_free(chase->lows.at);
    inq_free(chase->asked.at);
    inq_free(chase->guessed.at);
}

/* One pass clears the items. A failure may be the padding's doing, so it takes two. */
inq_set_verdict inq_inquiry_consult(inq_inquiry *q, const uint32_t *items, size_t size,
                                    inq_care care)
{
    inq_set_verdict verdict = inq_logbook_consult(&q->logbook, items, size, care);
    if (verdict != INQ_SET_UNTOLD)
        return verdict;
    inq_blend *blend = &q->blend;
    uint32_t untold = 0, failures = 0;
    for (size_t i = 0; i < q->rules.order.size && untold < PADDINGS;) {
        inq_blend_restart(blend);
        if (inq_blend_add(blend, items, size) != INQ_BLEND_FITS)
            break;
        const size_t bare = blend->items.size;
        while (i < q->rules.order.size && blend->items.size == bare)
            inq_blend_add(blend, &q->rules.order.at[i++], 1);
        if (blend->items.size == bare)
            break;
        verdict = inq_logbook_consult(&q->logbook, blend->items.at, blend->items.size, care);
        if (verdict == INQ_SET_UNTOLD)
            untold++;
        else if (verdict != INQ_SET_FAILS || ++failures == 2)
            return verdict;
    }
    return INQ_SET_UNTOLD;
}

inq_set_verdict inq_chase_probe(inq_inquiry *q, const inq_chase *chase, const uint32_t *items,
                                size_t size, inq_care care)
{
    const inq_set_verdict verdict =
        chase->obstacle ? inq_logbook_consult(&q->logbook, items, size, INQ_CARE_ROUGH)
                        : inq_inquiry_consult(q, items, size, care);
    if (verdict == INQ_SET_PENDING)
        return verdict;
    return verdict == (chase->obstacle ? INQ_SET_UNTOLD : INQ_SET_FAILS) ? INQ_SET_FAILS
                                                                         : INQ_SET_PASSES;
}

void inq_inquiry_list_part(inq_inquiry *q, const uint32_t *items, size_t size, size_t index)
{
    inq_constraints_close(&q->rules, items, size, q->set);
    inq_bits_remove(q->set, items[index]);
    inq_inquiry_list(q, q->set);
}

inq_status inq_inquiry_break_promise(const inq_inquiry *q, inq_finding_kind kind,
                                     const uint32_t *items, size_t size)
{
    inq_text names = {0};
    inq_text_add_names(&names, q->names, items, size, NAMES_SHOWN);
    inq_message_set(kind == INQ_FOUND_OBSTACLE
                        ? "the black box cannot tell about %s, nor about sets around that"
                        : "the answers fit no graph: there is an edge among %s, but in no pair",
                    inq_text_string(&names));
    inq_free(names.at);
    return kind == INQ_FOUND_OBSTACLE ? INQ_BOX_BROKE : INQ_CONTRADICTION;
}

inq_status inq_inquiry_record(inq_inquiry *q, inq_finding_kind kind, const uint32_t *items,
                              size_t size)
{
    if (q->options.graph && (kind == INQ_FOUND_OBSTACLE ? size <= 2 : size != 2))
        return inq_inquiry_break_promise(q, kind, items, size);
    INQ_TRY(inq_findings_add(&q->findings, kind, items, size));
    if (!q->options.graph)
        inq_findings_supersede(&q->findings);
    if (kind == INQ_FOUND_CONFLICT)
        inq_odds_conflict(&q->odds, items, size);
    else
        inq_odds_close(&q->odds, items, size);
    return INQ_OK;
}

static inq_status adopt_list(inq_inquiry *q, inq_chase *chase)
{
    chase->items.size = 0;
    INQ_TRY(INQ_APPEND(chase->items, q->list.at, q->list.size));
    inq_constraints_close(&q->rules, chase->items.at, chase->items.size, chase->set);
    return INQ_OK;
}

uint32_t inq_chase_count_busy(const inq_inquiry *q)
{
    uint32_t count = 0;
    for (size_t i = 0; i < q->chases.size; i++)
        count +=
            q->chases.at[i].stage != INQ_CHASE_OPENING && q->chases.at[i].stage != INQ_CHASE_OVER;
    return count;
}

static inq_status start_narrowing(inq_inquiry *q, inq_chase *chase)
{
    if (q->options.method == INQ_CONFLICTS_WEIGHTED)
        return inq_narrow_start(q, chase);
    chase->stage = INQ_CHASE_SHRINKING;
    return inq_chase_ddmin(q, chase);
}

/* The set has passed, or others have in its place. */
static inq_status accept_pass(inq_inquiry *q, inq_chase *chase)
{
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&q->logbook, chase->items.at, chase->items.size, &entry));
    inq_tally *tally = &q->logbook.tallies.at[entry];
    const uint32_t told = tally->passes + tally->failures;
    if (told + tally->excused < chase->care.runs) {
        tally->excused = chase->care.runs - told;
        inq_odds_pass(&q->odds, chase->set);
    }
    chase->stage = INQ_CHASE_OVER;
    q->streak++;
    return INQ_OK;
}

static inq_status step_opening(inq_inquiry *q, inq_chase *chase)
{
    switch (inq_inquiry_consult(q, chase->items.at, chase->items.size, chase->care)) {
    case INQ_SET_PENDING:
        chase->waiting = true;
        return INQ_OK;
    case INQ_SET_PASSES:
        return accept_pass(q, chase);
    case INQ_SET_UNTOLD:
        inq_constraints_reduce(&q->rules, &chase->items, q->set);
        break;
    case INQ_SET_FAILS:
        q->streak = 0;
        /* The cover's sets overlap, so more chases than conflicts would find the same one. */
        if (chase->covering && inq_chase_count_busy(q) >= inq_narrow_crowd(q)) {
            chase->stage = INQ_CHASE_OVER;
            return INQ_OK;
        }
        return start_narrowing(q, chase);
    }
    chase->stage = INQ_CHASE_DETOURING;
    return INQ_OK;
}

/* If size + 1 sets pass, each without another item, every combination of that size is in one. */
static inq_status step_detouring(inq_inquiry *q, inq_chase *chase)
{
    uint32_t passes = 0, untold = 0;
    for (size_t i = 0; i < chase->items.size && untold < DETOUR_MISSES * (passes + 1); i++) {
        inq_inquiry_list_part(q, chase->items.at, chase->items.size, i);
        if (q->list.size == 0)
            break;
        const inq_set_verdict verdict =
            inq_logbook_consult(&q->logbook, q->list.at, q->list.size, chase->care);
        chase->waiting = verdict == INQ_SET_PENDING;
        if (chase->waiting)
            return INQ_OK;
        if (verdict == INQ_SET_FAILS) {
            INQ_TRY(adopt_list(q, chase));
            return start_narrowing(q, chase);
        }
        if (verdict == INQ_SET_UNTOLD)
            untold++;
        else if (++passes > q->options.size)
            return accept_pass(q, chase);
    }
    chase->obstacle = true;
    return start_narrowing(q, chase);
}

/* An item of a pair need not be asked alone if it has passed in company. But the item that was
 * found first must have done so in this chase: had it been masked before, and failed alone, every
 * question since would have failed. */
static bool part_is_vouched_for(const inq_inquiry *q, const inq_chase *chase, size_t left_out)
{
    if (q->strict || chase->obstacle || chase->items.size != 2 || q->list.size != 1)
        return false;
    return !inq_bits_has(q->odds.singles, q->list.at[0]) && (left_out == 0 || chase->passed);
}

/* A conflict that hid when it was asked would be found again with every other item added. So the
 * more conflicts share the part in q->list, the more runs it needs. */
static inq_care care_for_part(const inq_inquiry *q, const inq_chase *chase)
{
    uint32_t sharing = 0;
    for (size_t i = 0; i < chase->items.size; i++) {
        const inq_indices findings = q->findings.of_item[chase->items.at[i]];
        if (inq_bits_has(q->set, chase->items.at[i]) && (sharing == 0 || findings.size < sharing))
            sharing = (uint32_t)findings.size + 1;
    }
    inq_care care = INQ_CARE_FIRM;
    if (q->logbook.erratic)
        care.runs = INQ_MIN(sharing, MOST_PART_RUNS);
    else
        for (; sharing > 2; sharing /= 2)
            care.runs++;
    return care;
}

static inq_status step_shrinking(inq_inquiry *q, inq_chase *chase)
{
    inq_constraints_reduce(&q->rules, &chase->items, q->set);
    const inq_indices core = chase->items;
    const inq_set_verdict alone = inq_chase_probe(q, chase, core.at, core.size, INQ_CARE_SURE(1));
    if (alone == INQ_SET_PASSES) {
        chase->stage = INQ_CHASE_OVER;
        return INQ_OK;
    }
    chase->waiting = alone == INQ_SET_PENDING;
    for (size_t i = 0; i < core.size; i++) {
        inq_inquiry_list_part(q, core.at, core.size, i);
        if (q->list.size == 0 || part_is_vouched_for(q, chase, i))
            continue;
        const inq_set_verdict part =
            inq_chase_probe(q, chase, q->list.at, q->list.size, care_for_part(q, chase));
        if (part == INQ_SET_FAILS) {
            chase->passed = chase->waiting = false;
            return adopt_list(q, chase);
        }
        chase->waiting |= part == INQ_SET_PENDING;
    }
    if (chase->waiting)
        return INQ_OK;
    if (!chase->obstacle && !q->options.graph && q->logbook.passes == 0)
        INQ_TRY(inq_audit_baseline(q));
    chase->stage = INQ_CHASE_OVER;
    return inq_inquiry_record(q, chase->obstacle ? INQ_FOUND_OBSTACLE : INQ_FOUND_CONFLICT, core.at,
                              core.size);
}

static bool is_overtaken(const inq_inquiry *q, inq_chase *chase)
{
    const bool failing = chase->stage >= INQ_CHASE_NARROWING && !chase->obstacle;
    for (; chase->seen < q->findings.all.size; chase->seen++)
        if ((!failing || q->findings.all.at[chase->seen].kind == INQ_FOUND_CONFLICT) &&
            inq_findings_within(&q->findings, chase->seen, chase->set))
            return true;
    return inq_inquiry_has_enough(q);
}

/* Goes on until the chase waits or is over; with no `ways`, only until it would choose cuts. */
static inq_status advance(inq_inquiry *q, inq_chase *chase, uint32_t ways)
{
    while (!chase->waiting && chase->stage != INQ_CHASE_OVER) {
        if (is_overtaken(q, chase))
            chase->stage = INQ_CHASE_OVER;
        else if (chase->stage == INQ_CHASE_OPENING)
            INQ_TRY(step_opening(q, chase));
        else if (chase->stage == INQ_CHASE_DETOURING)
            INQ_TRY(step_detouring(q, chase));
        else if (chase->stage == INQ_CHASE_SHRINKING)
            INQ_TRY(step_shrinking(q, chase));
        else if (ways > 0 || chase->asked.size > 0)
            INQ_TRY(inq_narrow_step(q, chase, ways));
        else
            break;
    }
    return INQ_OK;
}

static void remove_finished(inq_inquiry *q)
{
    size_t kept = 0;
    for (size_t i = 0; i < q->chases.size; i++) {
        if (q->chases.at[i].stage == INQ_CHASE_OVER)
            inq_chase_clear(&q->chases.at[i]);
        else
            q->chases.at[kept++] = q->chases.at[i];
    }
    q->chases.size = kept;
}

static inq_status take_answers(inq_inquiry *q)
{
    for (size_t i = 0; i < q->chases.size; i++) {
        q->chases.at[i].waiting = false;
        INQ_TRY(advance(q, &q->chases.at[i], 0));
    }
    remove_finished(q);
    return INQ_OK;
}

static size_t round_size(const inq_inquiry *q)
{
    return INQ_MIN(INQ_MAX(q->plan->round, 1), MOST_CHASES);
}

static inq_status open_chases(inq_inquiry *q, inq_opener open, void *context)
{
    while (q->chases.size < round_size(q) && !inq_inquiry_has_enough(q)) {
        INQ_TRY(INQ_PUSH(q->chases, (inq_chase){.care = INQ_CARE_ROUGH,
                                                .seen = (uint32_t)q->findings.all.size}));
        inq_chase *chase = &INQ_LAST(q->chases);
        INQ_TRY(INQ_NEW(chase->set, q->rules.words));
        INQ_TRY(open(q, context, chase));
        const bool opened = chase->items.size > 0;
        inq_constraints_close(&q->rules, chase->items.at, chase->items.size, chase->set);
        if (opened)
            INQ_TRY(advance(q, chase, 0));
        else
            chase->stage = INQ_CHASE_OVER;
        remove_finished(q);
        if (!opened)
            break;
    }
    return INQ_OK;
}

/* The chases that are ready to cut share what is left of the round. */
static inq_status choose_cuts(inq_inquiry *q)
{
    size_t ready = 0;
    for (size_t i = 0; i < q->chases.size; i++)
        ready += !q->chases.at[i].waiting;
    for (size_t i = 0; i < q->chases.size; i++) {
        if (q->chases.at[i].waiting)
            continue;
        const size_t left = round_size(q) - INQ_MIN(q->logbook.queue.size, round_size(q));
        INQ_TRY(advance(q, &q->chases.at[i], (uint32_t)INQ_MAX(left / ready, 1)));
        ready--;
    }
    return INQ_OK;
}

static inq_status play_round(inq_inquiry *q, inq_opener open, void *context, bool *more)
{
    if (q->options.method == INQ_CONFLICTS_WEIGHTED && !q->options.graph &&
        q->logbook.runs >= q->logbook.review_at)
        INQ_TRY(inq_audit_passes(q));
    INQ_TRY(take_answers(q));
    INQ_TRY(open_chases(q, open, context));
    *more = q->chases.size > 0;
    INQ_TRY(choose_cuts(q));
    return inq_logbook_run(&q->logbook);
}

inq_status inq_chase_all(inq_inquiry *q, inq_opener open, void *context)
{
    inq_status status = INQ_OK;
    for (bool more = true; more && status == INQ_OK;)
        status = play_round(q, open, context, &more);
    if (status == INQ_BUDGET_SPENT && q->options.method == INQ_CONFLICTS_WEIGHTED)
        INQ_TRY(take_answers(q)); /* the last of them may complete a conflict */
    return status;
}

static inq_status open_once(inq_inquiry *q, void *context, inq_chase *chase)
{
    (void)q;
    inq_chase *model = context;
    chase->items = model->items;
    chase->care = model->care;
    model->items = (inq_indices){0};
    return INQ_OK;
}

inq_status inq_chase_one(inq_inquiry *q, const uint32_t *items, size_t size, inq_care care)
{
    inq_chase model = {.care = care};
    INQ_TRY(INQ_APPEND(model.items, items, size));
    const inq_status status = inq_chase_all(q, open_once, &model);
    inq_free(model.items.at);
    return status;
}
