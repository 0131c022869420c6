/* The passes stand in tiers, those that gain most for a run first. A tier runs only once those
 * before it are stuck, and any progress leads back to the first. The reduction ends when all are
 * stuck on one text, with no edit left out from memory. */
#include "reduce/text/passes.h"

#include "reduce/text/plain.h"
#include "reduce/text/structure.h"
#include "reduce/text/words.h"
#include "reduce/tuning.h"

typedef inq_status (*text_pass)(inq_text_editor *editor);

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

static const text_pass tiers[][6] = {
    {inq_pass_parts},
    {inq_pass_hoist, inq_pass_stubs},
    {pass_tokens, inq_pass_unwrap, pass_pairs, inq_pass_insides},
    {pass_triples, pass_fours},
    {inq_pass_rename, inq_pass_spaces},
    {inq_pass_trim},
    {inq_pass_lines, inq_pass_characters},
};

static inq_status run_tiers(inq_text_editor *e, bool afresh)
{
    const inq_candidates *c = e->search.candidates;
    for (size_t tier = 0; tier < INQ_COUNT_OF(tiers);) {
        const uint64_t before = c->improvements;
        for (const text_pass *pass = tiers[tier]; *pass; pass++) {
            INQ_TRY(inq_editor_begin(e));
            e->search.afresh = afresh;
            INQ_TRY((*pass)(e));
        }
        tier = c->improvements > before ? 0 : tier + 1;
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
