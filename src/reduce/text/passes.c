/* The passes stand in tiers, those that gain most for a run first. A tier runs only once those
 * before it are stuck, and any progress leads back to the first. The reduction ends when all are
 * stuck on one text, with no edit left out from memory. */
#include "reduce/text/passes.h"

#include "reduce/text/plain.h"
#include "reduce/text/structure.h"
#include "reduce/text/words.h"
#include "reduce/tuning.h"

static inq_status pass_tokens(inq_text_editor *e)
{
    return inq_pass_windows(e, 1);
}

static inq_status pass_pairs(inq_text_editor *e)
{
    return inq_pass_windows(e, 2);
}

static inq_status pass_triples(inq_text_editor *e)
{
    return inq_pass_windows(e, 3);
}

static inq_status pass_fours(inq_text_editor *e)
{
    return inq_pass_windows(e, 4);
}

/* inq_pass_parts() is tier 0. */
static const struct {
    uint32_t tier;
    inq_status (*offer)(inq_text_editor *editor);
} passes[] = {
    {1, inq_pass_hoist},      {1, inq_pass_stubs},   {2, pass_tokens},   {2, inq_pass_unwrap},
    {2, pass_pairs},          {2, inq_pass_insides}, {3, pass_triples},  {3, pass_fours},
    {4, inq_pass_rename},     {4, inq_pass_spaces},  {5, inq_pass_trim}, {6, inq_pass_lines},
    {6, inq_pass_characters},
};

static inq_status begin(inq_text_editor *e, bool afresh)
{
    INQ_TRY(inq_editor_begin(e));
    e->search.afresh = afresh;
    return INQ_OK;
}

/* Runs the next pass, with as many further ones as it takes to keep all jobs busy. While a text is
 * only being checked, few edits succeed, so more can wait together. */
static inq_status run_passes(inq_text_editor *e, bool is_checking, size_t *next)
{
    const size_t spare_jobs = inq_queries_round(&e->search.candidates->queries) - 1;
    const size_t wanted = spare_jobs * (is_checking ? inq_reduce_tuning.checking_rounds : 1);
    size_t end = *next;
    do
        INQ_TRY(passes[end++].offer(e));
    while (end < INQ_COUNT_OF(passes) && e->offered < wanted);
    *next = end;
    return inq_edit_search_run(&e->search);
}

static inq_status run_tiers(inq_text_editor *e, bool afresh)
{
    const inq_candidates *c = e->search.candidates;
    const uint64_t checked = c->improvements;
    for (uint64_t before = 0; c->improvements > before;) {
        INQ_TRY(begin(e, afresh));
        INQ_TRY(inq_pass_parts(e));
        before = c->improvements;
        for (size_t next = 0, first = 0; next < INQ_COUNT_OF(passes);) {
            if (c->improvements > before && passes[next].tier != passes[first].tier)
                break;
            first = next;
            INQ_TRY(begin(e, afresh));
            INQ_TRY(run_passes(e, c->improvements == checked, &next));
        }
    }
    return INQ_OK;
}

inq_status inq_text_reduce(inq_candidates *c)
{
    INQ_AUTO_CLEAR(inq_editor_clear) inq_text_editor e = {{c}};
    for (uint32_t cycles = 0, witnesses = 0;;) {
        const uint64_t before = c->improvements;
        inq_table_clear(&e.given_up);
        INQ_TRY(run_tiers(&e, witnesses > 0));
        if (c->improvements > before)
            continue;
        INQ_TRY(inq_candidates_count_witnesses(c, inq_reduce_tuning.file_doubt, &witnesses));
        if (++cycles >= witnesses)
            return INQ_OK;
    }
}
