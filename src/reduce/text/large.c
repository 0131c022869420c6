#include "reduce/text/large.h"

#include "reduce/text/spans.h"
#include "reduce/tuning.h"

#include <string.h>

typedef struct {
    inq_edit_search *search;
    bool afresh;
    inq_spans spans;
    inq_pieces pieces;
    inq_text copy;        /* of the best text, for the pieces */
    inq_indices removals; /* by edit: the span that it removes */
} span_editor;

static void editor_clear(span_editor *e)
{
    INQ_FREE(e->spans.at, e->pieces.bounds.at, e->copy.at, e->removals.at);
}

bool inq_text_is_large(const inq_text *text)
{
    return text->size > 2 * (size_t)inq_reduce_tuning.least_span;
}

static bool has_spans(const span_editor *e)
{
    return e->spans.size && !e->search->has_changed;
}

/* A member's comma is a piece of its own, since it may have to go with the members after it. */
static inq_status find_pieces(span_editor *e)
{
    const inq_candidates *c = e->search->candidates;
    const bool is_original =
        c->best.size == c->original->size && memcmp(c->best.at, c->original->at, c->best.size) == 0;
    inq_text_reset(&e->copy);
    inq_text_add_bytes(&e->copy, c->best.at, is_original ? 0 : c->best.size);
    INQ_TRY(e->copy.status);
    e->pieces.text = is_original ? c->original->at : e->copy.at;

    inq_indices *bounds = &e->pieces.bounds;
    bounds->size = 0;
    for (const inq_span *span = e->spans.at; span < e->spans.at + e->spans.size; span++) {
        const uint32_t comma = span->end - (e->pieces.text[span->end - 1] == ',');
        const uint32_t places[] = {span->begin, comma, span->end};
        INQ_TRY(INQ_APPEND(*bounds, places, INQ_COUNT_OF(places)));
    }
    inq_indices_sort(bounds->at, bounds->size);
    size_t size = 1;
    for (size_t i = 1; i < bounds->size; i++)
        if (bounds->at[i] > bounds->at[size - 1])
            bounds->at[size++] = bounds->at[i];
    bounds->size = size;
    return INQ_OK;
}

static inq_status begin(span_editor *e)
{
    if (!has_spans(e)) {
        INQ_TRY(inq_spans_read(&e->search->candidates->best, &e->spans));
        INQ_TRY(find_pieces(e));
    }
    INQ_TRY(inq_edit_search_begin_pieces(e->search, &e->pieces));
    e->search->afresh = e->afresh;
    return INQ_OK;
}

static size_t piece_at(const span_editor *e, uint32_t bound)
{
    size_t low = 0, high = e->pieces.bounds.size;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(e->pieces.bounds.at[middle] <= bound ? &low : &high) = middle;
    }
    return low;
}

static inq_status add_splice(span_editor *e, uint32_t begin, uint32_t end)
{
    return inq_draft_add_splice(&e->search->draft, piece_at(e, begin), piece_at(e, end), "");
}

/* Puts a large part in the place of the one that it mostly fills, which undoes deep nesting. */
static inq_status hoist_spans(span_editor *e)
{
    INQ_TRY(begin(e));
    const inq_span *spans = e->spans.at;
    for (const inq_span *outer = spans; outer < spans + e->spans.size; outer++) {
        for (const inq_span *inner = outer + 1; inner < spans + outer->next;
             inner = spans + inner->next) {
            if (inner->begin == outer->begin ||
                inner->end - inner->begin <= (outer->end - outer->begin) / 2)
                continue;
            INQ_TRY(add_splice(e, outer->begin, inner->begin));
            INQ_TRY(add_splice(e, inner->end, outer->end));
            INQ_TRY(inq_draft_end_edit(&e->search->draft));
        }
    }
    return inq_edit_search_run_all(e->search, inq_reduce_tuning.dense);
}

static inq_status offer_within(span_editor *e, uint32_t outer)
{
    inq_draft *draft = &e->search->draft;
    const inq_span *spans = e->spans.at;
    const size_t first = draft->edits.size;
    for (uint32_t inner = outer + 1; inner < spans[outer].next; inner = spans[inner].next) {
        INQ_TRY(add_splice(e, spans[inner].begin, spans[inner].end));
        INQ_TRY(inq_draft_end_edit(draft));
        INQ_LAST(draft->edits).in_comma_list = spans[inner].kind == INQ_PART_MEMBER;
        INQ_TRY(INQ_PUSH(e->removals, inner));
    }
    return inq_edit_search_add(e->search, first, draft->edits.size, 0);
}

static inq_status give_up(void *editor, uint32_t edit)
{
    span_editor *e = editor;
    return offer_within(e, e->removals.at[edit]);
}

static inq_status remove_spans(span_editor *e)
{
    INQ_TRY(begin(e));
    e->search->given_up = give_up;
    e->search->context = e;
    e->search->is_independent = INQ_LAST(e->spans).kind != INQ_PART_STATEMENT;
    INQ_TRY(offer_within(e, 0));
    return inq_edit_search_run(e->search);
}

/* Goes on from the last section to `end`. */
static inq_status add_sections(const char *text, size_t end, bool in_list,
                               inq_text_sections *sections)
{
    for (size_t from = sections->size ? INQ_LAST(*sections).end : 0, to; from < end; from = to) {
        to = inq_spans_next_cut(text, from, end);
        INQ_TRY(INQ_PUSH(*sections, (inq_text_section){(uint32_t)from, (uint32_t)to, in_list}));
    }
    return INQ_OK;
}

/* The innermost spans, and what lies between them. */
static inq_status list_sections(span_editor *e, inq_text_sections *sections)
{
    const inq_text *text = &e->search->candidates->best;
    if (!has_spans(e))
        INQ_TRY(inq_spans_read(text, &e->spans));
    for (uint32_t i = 0; i < e->spans.size; i++) {
        const inq_span *span = &e->spans.at[i];
        if (span->next > i + 1)
            continue;
        INQ_TRY(add_sections(text->at, span->begin, false, sections));
        INQ_TRY(add_sections(text->at, span->end, span->kind == INQ_PART_MEMBER, sections));
    }
    return add_sections(text->at, text->size, false, sections);
}

inq_status inq_large_text_cut(inq_edit_search *search, bool afresh, inq_text_sections *sections)
{
    const inq_candidates *c = search->candidates;
    INQ_AUTO_CLEAR(editor_clear) span_editor e = {search, afresh};
    sections->size = 0;
    INQ_TRY(hoist_spans(&e));
    if (inq_text_is_large(&c->best))
        INQ_TRY(remove_spans(&e));
    return inq_text_is_large(&c->best) ? list_sections(&e, sections) : INQ_OK;
}
