/* Removes aligned blocks, ever smaller, and then short runs of bytes at every place. */
#include "reduce/bytes.h"

#include "reduce/search.h"
#include "reduce/tuning.h"

static inq_status remove_runs(inq_edit_search *s, size_t width, size_t step, double density,
                              bool afresh)
{
    INQ_TRY(inq_edit_search_begin(s));
    s->is_independent = !s->candidates->invalid;
    s->afresh = afresh;
    const size_t size = s->draft.base.size;
    for (size_t at = 0; at + width - step < size; at += step)
        INQ_TRY(inq_draft_add_removal(&s->draft, at, INQ_MIN(at + width, size)));
    return inq_edit_search_run_all(s, density);
}

inq_status inq_bytes_reduce(inq_candidates *c)
{
    INQ_AUTO_CLEAR(inq_edit_search_clear) inq_edit_search s = {c};
    for (size_t width = (size_t)1 << 30; width > 0; width /= 2)
        if (width == 1 || c->best.size / width >= inq_reduce_tuning.least_blocks)
            INQ_TRY(remove_runs(&s, width, width, 0, false));
    for (uint32_t cycles = 0, witnesses = 0;;) {
        const uint64_t before = c->improvements;
        for (size_t width = 1; width <= inq_reduce_tuning.widest_bytes; width *= 2)
            INQ_TRY(remove_runs(&s, width, 1, width == 1 ? inq_reduce_tuning.dense : 1, witnesses));
        if (c->improvements > before)
            continue;
        INQ_TRY(inq_candidates_count_witnesses(c, inq_reduce_tuning.file_doubt, &witnesses));
        if (++cycles >= witnesses)
            return INQ_OK;
    }
}
