#include "reduce/search.h"

#include "reduce/tuning.h"

#include <glib.h>
#include <math.h>
#include <string.h>

void inq_edit_search_clear(inq_edit_search *s)
{
    inq_draft_clear(&s->draft);
    INQ_FREE(s->stack.at, s->ranges.at, s->blocks.at, s->merged.at, s->mask.at, s->best_mask.at,
             s->trial_mask.at, s->candidate.at);
}

static inq_status copy_text(inq_text *to, const inq_text *from)
{
    inq_text_reset(to);
    inq_text_add_bytes(to, from->at, from->size);
    return to->status;
}

static inq_status render(inq_edit_search *s, uint32_t first, uint32_t end)
{
    INQ_TRY(copy_text(&s->trial_mask, &s->mask));
    char *mask = s->trial_mask.at;
    if (first < end)
        inq_draft_apply(&s->draft, mask, first, end);
    const inq_text *best = &s->candidates->best;
    inq_text *text = &s->candidate;
    inq_text_reset(text);
    inq_text_add_bytes(text, best->at, s->margins.head);
    if (s->pieces) {
        const uint32_t *bounds = s->pieces->bounds.at;
        for (size_t i = 0; i < s->mask.size; i++)
            if (mask[i] == INQ_MASK_KEPT)
                inq_text_add_bytes(text, s->pieces->text + bounds[i], bounds[i + 1] - bounds[i]);
    } else {
        inq_draft_render(&s->draft, mask, text);
    }
    inq_text_add_bytes(text, best->at + best->size - s->margins.tail, s->margins.tail);
    return text->status;
}

static inq_status begin_draft(inq_edit_search *s, inq_margins margins, const inq_pieces *pieces)
{
    s->margins = margins;
    s->pieces = pieces;
    s->draft.edits.size = s->draft.splices.size = s->stack.size = s->merged.size = s->mask.size = 0;
    s->is_independent = s->afresh = s->has_changed = false;
    s->given_up = NULL;
    s->refill = NULL;
    INQ_TRY(s->draft.base.status);
    return INQ_RESIZE(s->mask, s->draft.base.size);
}

inq_status inq_edit_search_begin_within(inq_edit_search *s, inq_margins margins)
{
    s->base_is_merger = s->merged.size > 0;
    if (s->base_is_merger)
        INQ_TRY(render(s, 0, 0));
    const inq_text *input = s->base_is_merger ? &s->candidate : &s->candidates->best;
    inq_text_reset(&s->draft.base);
    inq_text_add_bytes(&s->draft.base, input->at + margins.head,
                       input->size - margins.head - margins.tail);
    return begin_draft(s, margins, NULL);
}

inq_status inq_edit_search_begin(inq_edit_search *s)
{
    return inq_edit_search_begin_within(s, (inq_margins){0});
}

inq_status inq_edit_search_begin_pieces(inq_edit_search *s, const inq_pieces *pieces)
{
    s->base_is_merger = false;
    inq_text_reset(&s->draft.base);
    for (size_t i = 1; i < pieces->bounds.size; i++) {
        size_t at = pieces->bounds.at[i - 1];
        while (at + 1 < pieces->bounds.at[i] && g_ascii_isspace(pieces->text[at]))
            at++;
        inq_text_add_char(&s->draft.base, pieces->text[at]);
    }
    return begin_draft(s, (inq_margins){0}, pieces);
}

inq_status inq_edit_search_add(inq_edit_search *s, size_t begin, size_t end, double density)
{
    if (begin == end)
        return INQ_OK;
    inq_edit_range range = {(uint32_t)begin, (uint32_t)end};
    range.prior = density > 0 ? density : inq_reduce_tuning.first_needed / (double)(end - begin);
    if (density > 0 && density < 1) {
        range.found = density / (1 - density);
        range.seen = range.found / density - 1;
    }
    return INQ_PUSH(s->stack, range);
}

void inq_edit_search_raise(inq_edit_search *s, uint32_t edit)
{
    const inq_splice *outer = inq_draft_splices(&s->draft, edit);
    inq_edit_range *stack = s->stack.at;
    for (size_t i = s->stack.size, top = i; i-- > 0;) {
        const inq_edit_range range = stack[i];
        if (range.begin == range.end)
            continue;
        const uint32_t place = inq_draft_splices(&s->draft, range.begin)->begin;
        if (place < outer->begin || place >= outer->end)
            continue;
        memmove(stack + i, stack + i + 1, (--top - i) * sizeof range);
        stack[top] = range;
    }
}

/* ---- Forming a round ---- */

static inq_edit_range split_off(inq_edit_range *range, uint32_t first)
{
    inq_edit_range rest = *range;
    rest.end = range->begin = first;
    rest.size = 0;
    return rest;
}

static bool tries_each_alone(const inq_edit_range *range)
{
    return range->prior >= 1;
}

static bool gives_up_last(const inq_edit_range *range)
{
    if (!inq_range_has_passed(range, range->end - 1))
        return false;
    return tries_each_alone(range) || inq_range_chance(range, 1) < inq_reduce_tuning.working_doubt;
}

/* Leaves a range with something to ask on top of the stack, or an empty stack. */
static inq_status settle(inq_edit_search *s)
{
    while (s->stack.size) {
        inq_edit_range *range = &INQ_LAST(s->stack);
        if (range->begin == range->end) {
            s->stack.size--;
        } else if (inq_draft_is_stale(&s->draft, s->mask.at, range->end - 1)) {
            inq_range_cut(range, range->end - 1);
            range->seen--;
        } else if (gives_up_last(range)) {
            inq_range_give_up_last(range);
            if (s->given_up)
                INQ_TRY(s->given_up(s->context, range->end));
        } else {
            break;
        }
    }
    return INQ_OK;
}

/* Where to cut a range so that other jobs can work on its start; its `begin` for nowhere. */
static uint32_t find_split(const inq_edit_search *s, const inq_edit_range *range, size_t jobs)
{
    const uint32_t open = range->size ? range->passes[range->size - 1].first : range->end;
    if (jobs == 1)
        return range->begin;
    if (tries_each_alone(range) || (inq_range_density(range) >= 0.5 && range->size == 0))
        return range->end - 1;
    const bool is_shared =
        s->is_independent && s->stack.size < jobs &&
        (open - range->begin) * inq_range_density(range) >= inq_reduce_tuning.split_needed;
    return is_shared ? range->begin + (open - range->begin) / 2 : range->begin;
}

/* Queues what was last rendered, unless that is nothing. */
static inq_status queue_candidate(inq_edit_search *s, bool afresh, inq_edit_block *block)
{
    block->size = s->candidate.size;
    block->number = INQ_NONE;
    return block->size ? inq_candidates_add(s->candidates, &s->candidate, afresh, &block->number)
                       : INQ_OK;
}

static inq_status add_block(inq_edit_search *s, uint32_t size)
{
    const inq_edit_range *range = &INQ_LAST(s->ranges);
    inq_edit_block block = {(uint32_t)s->ranges.size - 1, range->end - size, range->end};
    INQ_TRY(render(s, block.first, block.end));
    INQ_TRY(queue_candidate(s, s->afresh || inq_range_has_passed(range, block.first), &block));
    return INQ_PUSH(s->blocks, block);
}

/* Moves the range on top of the stack into the round, with blocks for at most so many jobs. */
static inq_status take_range(inq_edit_search *s, size_t jobs)
{
    inq_edit_range range = INQ_LAST(s->stack);
    for (uint32_t first; (first = find_split(s, &range, jobs)) > range.begin;) {
        INQ_LAST(s->stack) = split_off(&range, first);
        INQ_TRY(INQ_PUSH(s->stack, range));
    }
    s->stack.size--;
    INQ_TRY(INQ_PUSH(s->ranges, range));
    if (tries_each_alone(&range))
        return add_block(s, 1);
    const size_t share = s->is_independent ? jobs - INQ_MIN(s->stack.size, jobs - 1) : jobs;
    /* Where failures hide, a failure tells more than a pass, so larger blocks are worth their risk.
     */
    const double boldness = 1 + inq_candidates_miss_rate(s->candidates);

    /* Quantiles beyond the whole range would all be one block, and leave jobs idle. */
    const double whole = inq_range_chance(&range, range.end - range.begin);
    const double step = fmin(1 / ((double)share + 1), (1 - whole) / (double)share);
    for (uint32_t i = 0, last = 0; i < share; i++) {
        const uint32_t size = inq_range_quantile(&range, pow(1 - (i + 1) * step, boldness));
        if (size > last)
            INQ_TRY(add_block(s, size));
        last = size;
    }
    return INQ_OK;
}

/* Blocks whose answers are known take no job, up to a point. */
static inq_status form_round(inq_edit_search *s)
{
    const inq_queries *queries = &s->candidates->queries;
    const size_t jobs = inq_queries_round(queries);
    const size_t most = 1 + (jobs - 1) * inq_reduce_tuning.ranges_per_job;
    s->ranges.size = s->blocks.size = 0;
    while (queries->queue.questions.size < jobs && s->ranges.size < most) {
        INQ_TRY(settle(s));
        if (!s->stack.size && s->refill)
            INQ_TRY(s->refill(s->context));
        INQ_TRY(settle(s));
        if (!s->stack.size)
            break;
        INQ_TRY(take_range(s, jobs - queries->queue.questions.size));
    }
    return INQ_OK;
}

/* ---- Using its answers ---- */

static inq_candidate_verdict verdict_of(const inq_edit_search *s, const inq_edit_block *block)
{
    return block->number == INQ_NONE ? INQ_CANDIDATE_INVALID
                                     : inq_candidates_verdict(s->candidates, block->number);
}

static void make_edits(inq_edit_search *s, const inq_edit_block *block)
{
    if (block->first == block->end)
        return;
    s->has_changed = true;
    inq_draft_apply(&s->draft, s->mask.at, block->first, block->end);
    inq_range_cut(&s->ranges.at[block->range], block->first);
}

/* Makes the smallest candidate that fails the best, if there is one. */
static inq_status accept_smallest(inq_edit_search *s, bool *accepted)
{
    for (*accepted = false; !*accepted;) {
        const inq_edit_block *smallest = NULL;
        for (size_t i = 0; i < s->blocks.size; i++)
            if (verdict_of(s, &s->blocks.at[i]) == INQ_CANDIDATE_FAILS &&
                (!smallest || s->blocks.at[i].size < smallest->size))
                smallest = &s->blocks.at[i];
        if (!smallest)
            break;
        INQ_TRY(render(s, smallest->first, smallest->end));
        INQ_TRY(inq_candidates_accept(s->candidates, &s->candidate, accepted));
        if (*accepted)
            make_edits(s, smallest);
    }
    return INQ_OK;
}

/* A range's longest block comes last, and so is met first. */
static inq_status use_blocks(inq_edit_search *s)
{
    s->merged.size = 0;
    for (size_t i = s->blocks.size; i-- > 0;) {
        const inq_edit_block *block = &s->blocks.at[i];
        const inq_candidate_verdict verdict = verdict_of(s, block);
        if (block->first == block->end || block->first >= s->ranges.at[block->range].end)
            continue;
        if (verdict == INQ_CANDIDATE_FAILS) {
            if (!s->merged.size)
                INQ_TRY(copy_text(&s->best_mask, &s->mask));
            INQ_TRY(INQ_PUSH(s->merged, *block));
            make_edits(s, block);
        } else {
            const double miss = inq_candidates_miss_rate(s->candidates);
            inq_range_add_pass(&s->ranges.at[block->range], block->first,
                               verdict == INQ_CANDIDATE_INVALID ? 0 : miss);
        }
    }
    return INQ_OK;
}

/* A block may have passed only because it held what a later one used, and that one is now gone. */
static void forget_outdated(inq_edit_search *s)
{
    size_t first = s->ranges.size;
    for (size_t i = s->blocks.size; i-- > 0;)
        if (s->blocks.at[i].first < s->blocks.at[i].end &&
            verdict_of(s, &s->blocks.at[i]) == INQ_CANDIDATE_FAILS)
            first = s->blocks.at[i].range + 1;
    for (size_t i = first; i < s->ranges.size; i++)
        if (inq_range_density(&s->ranges.at[i]) < 0.5)
            s->ranges.at[i].size = 0;
}

/* Makes only the merged blocks from `first` on, and renders that. */
static inq_status merge_from(inq_edit_search *s, size_t first)
{
    INQ_TRY(copy_text(&s->mask, &s->best_mask));
    for (size_t i = first; i < s->merged.size; i++)
        inq_draft_apply(&s->draft, s->mask.at, s->merged.at[i].first, s->merged.at[i].end);
    return render(s, 0, 0);
}

/* Tries ever fewer of the merged blocks, all in one round. Those that the largest failing merger
 * lacks go back on the stack. */
static inq_status shorten_merger(inq_edit_search *s)
{
    for (size_t i = 0; i < s->merged.size; i++) {
        INQ_TRY(merge_from(s, i));
        INQ_TRY(queue_candidate(s, false, &s->merged.at[i]));
    }
    INQ_TRY(inq_candidates_ask(s->candidates));
    bool accepted = false;
    for (size_t i = 0; i < s->merged.size && !accepted; i++) {
        const inq_edit_block *block = &s->merged.at[i];
        if (verdict_of(s, block) == INQ_CANDIDATE_FAILS) {
            INQ_TRY(merge_from(s, i));
            INQ_TRY(inq_candidates_accept(s->candidates, &s->candidate, &accepted));
        }
        if (!accepted)
            INQ_TRY(inq_edit_search_add(s, block->first, block->end, 0));
    }
    s->merged.size = 0;
    return accepted ? INQ_OK : copy_text(&s->mask, &s->best_mask);
}

static inq_status run_round(inq_edit_search *s)
{
    const bool tests_merger = s->merged.size || s->base_is_merger;
    inq_edit_block merger = {.number = INQ_NONE};
    if (tests_merger) {
        INQ_TRY(render(s, 0, 0));
        INQ_TRY(queue_candidate(s, false, &merger));
    }
    INQ_TRY(form_round(s));
    INQ_TRY(INQ_PUSH(s->blocks, merger));
    const bool asks = s->candidates->queries.queue.questions.size > 0;

    /* The answers of a round that the budget has cut short may still improve the result. */
    const inq_status asked = inq_candidates_ask(s->candidates);
    bool accepted = false;
    if (inq_has_result(asked))
        INQ_TRY(accept_smallest(s, &accepted));
    INQ_TRY(asked);
    if (accepted || !tests_merger)
        INQ_TRY(use_blocks(s));
    if (!s->is_independent)
        forget_outdated(s);
    while (s->ranges.size)
        INQ_TRY(INQ_PUSH(s->stack, s->ranges.at[--s->ranges.size]));
    if (!accepted && s->base_is_merger)
        s->stack.size = 0;
    else if (!accepted && tests_merger)
        INQ_TRY(shorten_merger(s));
    s->base_is_merger &= !accepted;
    return asks ? inq_candidates_control(s->candidates) : INQ_OK;
}

inq_status inq_edit_search_recall(inq_edit_search *s, uint32_t edit, inq_candidate_verdict *verdict)
{
    inq_edit_block block = {0};
    INQ_TRY(render(s, edit, edit + 1));
    INQ_TRY(queue_candidate(s, false, &block));
    INQ_TRY(inq_candidates_ask(s->candidates));
    *verdict = verdict_of(s, &block);
    return INQ_OK;
}

inq_status inq_edit_search_run(inq_edit_search *s)
{
    do {
        INQ_TRY(run_round(s));

        /* Ranges that were cut apart would each keep what the later ones use. */
        if (s->is_independent && s->candidates->invalid) {
            s->is_independent = false;
            if (!s->given_up && s->stack.size > 1 && !tries_each_alone(s->stack.at)) {
                s->stack.size = 0;
                INQ_TRY(inq_edit_search_add(s, 0, s->draft.edits.size, 0));
            }
        }
        INQ_TRY(settle(s));
    } while (s->stack.size || (s->merged.size && !s->refill));
    return INQ_OK;
}

inq_status inq_edit_search_run_all(inq_edit_search *s, double density)
{
    INQ_TRY(inq_edit_search_add(s, 0, s->draft.edits.size, density));
    return inq_edit_search_run(s);
}
