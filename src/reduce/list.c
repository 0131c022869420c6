/* One sweep from the end finds what a failure needs, if items use only earlier ones. Closing sweeps
 * then try each item that is left, by turns from either end, until none can go. They also give each
 * a second witness against a wrong answer. */
#include "reduce/list.h"

#include "reduce/search.h"
#include "reduce/tuning.h"

static inq_status add_item(inq_edit_search *s, size_t place)
{
    return inq_draft_add_splice(&s->draft, place * sizeof(uint32_t), (place + 1) * sizeof(uint32_t),
                                "");
}

static inq_status begin_sweep(inq_edit_search *s, const uint32_t *groups, bool from_start)
{
    INQ_TRY(inq_edit_search_begin(s));
    s->is_independent = !s->candidates->invalid;
    const uint32_t *items = inq_list_indices(&s->draft.base);
    const size_t size = inq_list_size(&s->draft.base);
    for (size_t i = 0; i < size; i++) {
        INQ_TRY(add_item(s, from_start ? size - 1 - i : i));
        if (!groups || i + 1 == size || groups[items[i]] != groups[items[i + 1]])
            INQ_TRY(inq_draft_end_edit(&s->draft));
    }
    return INQ_OK;
}

static inq_status find_tangled(inq_edit_search *s, inq_indices *tangled)
{
    INQ_TRY(begin_sweep(s, NULL, false));
    for (uint32_t place = 0; place < s->draft.edits.size; place++) {
        inq_candidate_verdict verdict;
        INQ_TRY(inq_edit_search_recall(s, place, &verdict));
        if (verdict == INQ_CANDIDATE_INVALID)
            INQ_TRY(INQ_PUSH(*tangled, place));
    }
    return INQ_OK;
}

/* Some items can only go together, such as one that opens a thing and one that closes it. */
static inq_status remove_pairs(inq_edit_search *s)
{
    INQ_AUTO inq_indices tangled = {0};
    INQ_TRY(find_tangled(s, &tangled));
    INQ_TRY(inq_edit_search_begin(s));
    for (size_t reach = inq_reduce_tuning.pair_reach; reach > 0; reach--)
        for (size_t i = reach; i < tangled.size; i++) {
            INQ_TRY(add_item(s, tangled.at[i - reach]));
            INQ_TRY(add_item(s, tangled.at[i]));
            INQ_TRY(inq_draft_end_edit(&s->draft));
        }
    return inq_edit_search_run_all(s, 1);
}

/* An item that is left has passed in every sweep. */
static inq_status close_list(inq_edit_search *s)
{
    inq_candidates *c = s->candidates;
    const bool is_reliable = c->queries.plan->reliable;
    for (uint32_t sweeps = 1, witnesses = 0, least = 0;; sweeps++) {
        const uint64_t before = c->improvements;
        INQ_TRY(begin_sweep(s, NULL, sweeps % 2 && c->invalid));
        s->afresh = !is_reliable;
        INQ_TRY(inq_edit_search_run_all(s, 1));
        if (c->improvements == before && c->invalid)
            INQ_TRY(remove_pairs(s));
        if (c->improvements > before) {
            /* A failure may have hidden, even if no repeat shows that. */
            INQ_TRY(inq_candidates_suspect(c));
            if (!is_reliable && !c->invalid)
                least = sweeps + inq_reduce_tuning.quiet_sweeps;
            continue;
        }
        const bool is_short = inq_list_size(&c->best) <= inq_reduce_tuning.short_list;
        if (sweeps < INQ_MAX(witnesses, least) || (is_short && sweeps == 1 && !is_reliable))
            continue;
        INQ_TRY(inq_candidates_count_witnesses(c, inq_reduce_tuning.closing_doubt, &witnesses));
        if (sweeps >= witnesses)
            return INQ_OK;
    }
}

/* A black box that fails whatever it gets leaves one item. Many commands take no items to mean all,
 * so other single items are asked too. */
static inq_status check_single(inq_candidates *c)
{
    inq_text inputs[3] = {{c->original->at}};
    size_t size = 1;
    const size_t count = inq_list_size(c->original), places[] = {count - 1, count / 2, 0};
    for (size_t i = 0; i < INQ_COUNT_OF(places) && size < INQ_COUNT_OF(inputs); i++) {
        uint32_t *item = &inq_list_indices(c->original)[places[i]];
        if (*item != *inq_list_indices(&c->best))
            inputs[size++] = (inq_text){(char *)item, sizeof *item};
    }
    return inq_candidates_check_passes(c, inputs, size);
}

inq_status inq_list_reduce(inq_candidates *c, const uint32_t *groups)
{
    INQ_AUTO_CLEAR(inq_edit_search_clear) inq_edit_search s = {c};
    if (groups) {
        INQ_TRY(begin_sweep(&s, groups, false));
        INQ_TRY(inq_edit_search_run_all(&s, 0));
    }
    INQ_TRY(begin_sweep(&s, NULL, false));
    INQ_TRY(inq_edit_search_run_all(&s, 0));
    INQ_TRY(close_list(&s));
    return inq_list_size(&c->best) == 1 ? check_single(c) : INQ_OK;
}

/* ---- Items ---- */

static inq_status spell_items(void *size, const inq_text *input, inq_question *question)
{
    (void)size;
    *question =
        (inq_question){INQ_ASK_ANY, .size = inq_list_size(input), .items = inq_list_indices(input)};
    return INQ_OK;
}

static inq_status describe_items(void *size, const inq_text *input, inq_reduction *result)
{
    result->items = inq_list_indices(input);
    result->size = inq_list_size(input);
    result->original_size = *(size_t *)size;
    return INQ_OK;
}

static inq_status reduce_items(void *size, inq_candidates *candidates)
{
    (void)size;
    return inq_list_reduce(candidates, NULL);
}

inq_status inq_reduce_items(inq_oracle *oracle, const inq_names *names,
                            const inq_reduce_options *options, const inq_plan *plan,
                            inq_reduction **reduction)
{
    *reduction = NULL;
    const inq_reduce_options settings = options ? *options : (inq_reduce_options){0};
    size_t size = settings.items ? settings.size : inq_names_size(names);
    if (size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there are no items to reduce");
    INQ_AUTO uint32_t *items = NULL;
    INQ_TRY(INQ_NEW(items, size));
    for (uint32_t i = 0; i < size; i++) {
        items[i] = settings.items ? settings.items[i] : i;
        if (items[i] >= inq_names_size(names))
            return INQ_FAIL(INQ_BAD_INPUT, "an index to start from is that of no item");
    }
    const inq_reducer reducer = {spell_items, describe_items, reduce_items, &size};
    const inq_text original = {(char *)items, size * sizeof *items};
    return inq_candidates_run(oracle, plan, &reducer, &settings, &original, reduction);
}
