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

static const struct {
    uint32_t tier;
    inq_status (*offer)(inq_text_editor *editor);
} passes[] = {
    {1, inq_pass_parts},   {1, inq_pass_hoist}, {1, inq_pass_stubs},  {1, inq_pass_arguments},
    {1, inq_pass_types},   {2, pass_tokens},    {2, inq_pass_unwrap}, {2, pass_pairs},
    {2, inq_pass_insides}, {3, pass_triples},   {3, pass_fours},      {4, inq_pass_rename},
    {4, inq_pass_spaces},  {5, inq_pass_trim},  {6, inq_pass_lines},  {6, inq_pass_characters},
};

typedef struct {
    inq_text_editor editor;
    size_t next;      /* pass */
    bool has_gained;  /* in this tier, by another pass than the first */
    uint64_t checked; /* the improvements when the memory was last cleared */
} pass_schedule;

static void start_over(pass_schedule *p)
{
    p->next = 0;
    p->has_gained = false;
}

static void start_check(pass_schedule *p)
{
    start_over(p);
    p->checked = p->editor.search.candidates->improvements;
    inq_table_clear(&p->editor.given_up);
}

/* False once all are stuck. */
static bool choose_pass(pass_schedule *p)
{
    const uint64_t improvements = p->editor.search.candidates->improvements;
    const bool is_last = p->next == INQ_COUNT_OF(passes);
    if (p->has_gained && (is_last || passes[p->next].tier != passes[p->next - 1].tier))
        start_over(p);
    else if (is_last && improvements > p->checked)
        start_check(p);
    return p->next < INQ_COUNT_OF(passes);
}

static inq_status give_up(void *schedule, uint32_t edit)
{
    inq_text_editor *e = &((pass_schedule *)schedule)->editor;
    INQ_TRY(inq_editor_give_up(e, edit));
    return inq_pass_children(e, edit);
}

/* Idle jobs do what would follow if the round's candidates all passed: they go into its parts, and
 * then on to the next pass, unless the text has changed and is due to be read anew. */
static inq_status refill(void *schedule)
{
    pass_schedule *p = schedule;
    const inq_edit_search *s = &p->editor.search;
    for (size_t i = 0; i < s->blocks.size && !s->stack.size; i++)
        if (s->blocks.at[i].first + 1 == s->blocks.at[i].end)
            INQ_TRY(inq_pass_children(&p->editor, s->blocks.at[i].first));
    while (!s->stack.size && !s->has_changed && choose_pass(p)) {
        p->editor.has_swept |= p->next > 0;
        p->editor.search.is_independent = false;
        INQ_TRY(passes[p->next++].offer(&p->editor));
    }
    return INQ_OK;
}

static inq_status run_passes(pass_schedule *p, bool afresh)
{
    inq_text_editor *e = &p->editor;
    for (start_check(p); choose_pass(p);) {
        INQ_TRY(inq_editor_begin(e));
        e->search.afresh = afresh;
        INQ_TRY(inq_edit_search_run(&e->search));
        p->has_gained |= e->search.has_changed && p->next > 1;
        if (e->search.base_is_merger)
            start_over(p);
    }
    return INQ_OK;
}

static void schedule_clear(pass_schedule *p)
{
    inq_editor_clear(&p->editor);
}

inq_status inq_text_reduce(inq_candidates *c)
{
    INQ_AUTO_CLEAR(schedule_clear)
    pass_schedule p = {{{c, .given_up = give_up, .refill = refill, .context = &p}}};
    for (uint32_t cycles = 0, witnesses = 0; cycles == 0 || cycles < witnesses; cycles++) {
        INQ_TRY(run_passes(&p, witnesses > 0));
        INQ_TRY(inq_candidates_count_witnesses(c, inq_reduce_tuning.file_doubt, &witnesses));
    }
    return INQ_OK;
}
