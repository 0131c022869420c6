/* The passes stand in tiers, those that gain most for a run first. A tier runs only once those
 * before it are stuck, and any progress leads back to the first. The reduction ends when all are
 * stuck on one text, with no edit left out from memory.
 *
 * A large text would take too long to read for each pass. It loses whole spans first, and is then
 * worked through in sections, from its end, until it is small. */
#include "reduce/text/passes.h"

#include "reduce/text/large.h"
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

const inq_text_pass inq_text_passes[INQ_TEXT_PASSES] = {
    {1, inq_pass_parts},   {1, inq_pass_hoist}, {1, inq_pass_stubs},  {1, inq_pass_arguments},
    {1, inq_pass_types},   {2, pass_tokens},    {2, inq_pass_unwrap}, {2, pass_pairs},
    {2, inq_pass_insides}, {3, pass_triples},   {3, pass_fours},      {4, inq_pass_rename},
    {4, inq_pass_spaces},  {5, inq_pass_trim},  {6, inq_pass_lines},  {6, inq_pass_characters},
};

typedef struct {
    inq_text_editor editor;
    bool afresh;      /* as in the search */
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
    const bool is_last = p->next == INQ_TEXT_PASSES;
    if (p->has_gained &&
        (is_last || inq_text_passes[p->next].tier != inq_text_passes[p->next - 1].tier))
        start_over(p);
    else if (is_last && improvements > p->checked)
        start_check(p);
    return p->next < INQ_TEXT_PASSES;
}

static inq_status give_up(void *schedule, uint32_t edit)
{
    inq_text_editor *e = &((pass_schedule *)schedule)->editor;
    INQ_TRY(inq_editor_give_up(e, edit));
    return inq_pass_children(e, edit);
}

/* Whether parts would be left to try after this round. Later passes must wait for that, since an
 * edit of theirs that succeeds keeps the parts that it touches from being removed. */
static bool is_seeking_parts(const pass_schedule *p)
{
    const inq_edit_search *s = &p->editor.search;
    for (size_t i = 0; i < s->ranges.size && p->next == 1; i++)
        if (s->ranges.at[i].end - s->ranges.at[i].begin > 1)
            return true;
    return false;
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
    if (is_seeking_parts(p))
        return INQ_OK;
    while (!s->stack.size && !s->has_changed && choose_pass(p)) {
        p->editor.has_swept |= p->next > 0;
        p->editor.search.is_independent = false;
        INQ_TRY(inq_text_passes[p->next++].offer(&p->editor));
    }
    return INQ_OK;
}

static inq_status begin(pass_schedule *p)
{
    inq_edit_search *s = &p->editor.search;
    INQ_TRY(inq_editor_begin(&p->editor));
    s->afresh = p->afresh;
    s->given_up = give_up;
    s->context = p;
    return INQ_OK;
}

/* Leaves a section as soon as the text is small. */
static inq_status run_passes(pass_schedule *p)
{
    inq_text_editor *e = &p->editor;
    const bool is_section = e->margins.head || e->margins.tail;
    start_check(p);
    while (choose_pass(p) && (!is_section || inq_text_is_large(&e->search.candidates->best))) {
        INQ_TRY(begin(p));
        e->search.refill = refill;
        INQ_TRY(inq_edit_search_run(&e->search));
        p->has_gained |= e->search.has_changed && p->next > 1;
        if (e->search.base_is_merger)
            start_over(p);
    }
    return INQ_OK;
}

/* A section that has no parts to try, such as a stretch of one long line, gets all passes. */
static inq_status remove_parts(pass_schedule *p)
{
    inq_text_editor *e = &p->editor;
    const inq_queries *queries = &e->search.candidates->queries;
    const uint64_t replies = queries->replies;
    INQ_TRY(begin(p));
    INQ_TRY(inq_pass_parts(e));
    INQ_TRY(inq_edit_search_run(&e->search));
    return queries->replies == replies ? run_passes(p) : INQ_OK;
}

/* The first sweep only removes parts, since that mostly leaves a small text. */
static inq_status reduce_large(pass_schedule *p)
{
    inq_text_editor *e = &p->editor;
    inq_candidates *c = e->search.candidates;
    INQ_AUTO inq_text_sections sections = {0};
    for (uint64_t sweeps = 0; inq_text_is_large(&c->best); sweeps++) {
        const uint64_t before = c->improvements;
        INQ_TRY(inq_large_text_cut(&e->search, p->afresh, &sections));
        for (size_t i = sections.size; i-- > 0 && inq_text_is_large(&c->best);) {
            e->margins = (inq_margins){sections.at[i].begin, c->best.size - sections.at[i].end};
            e->lexemes.in_brackets = sections.at[i].in_list;
            INQ_TRY(sweeps ? run_passes(p) : remove_parts(p));
        }
        if (sweeps && c->improvements == before)
            break;
    }
    e->margins = (inq_margins){0};
    e->lexemes.in_brackets = false;
    return INQ_OK;
}

static void schedule_clear(pass_schedule *p)
{
    inq_editor_clear(&p->editor);
}

inq_status inq_text_reduce(inq_candidates *c)
{
    INQ_AUTO_CLEAR(schedule_clear)
    pass_schedule p = {{{c}}};
    for (uint32_t cycles = 0, witnesses = 0; cycles == 0 || cycles < witnesses; cycles++) {
        p.afresh = witnesses > 0;
        INQ_TRY(reduce_large(&p));
        if (!inq_text_is_large(&c->best))
            INQ_TRY(run_passes(&p));
        INQ_TRY(inq_candidates_count_witnesses(c, inq_reduce_tuning.file_doubt, &witnesses));
    }
    return INQ_OK;
}
