#include "reduce/text/spans.h"

#include "reduce/tuning.h"

#include <glib.h>
#include <string.h>

enum {
    LINES_PER_SPAN = 32, /* at least; a longer line may be cut */
    LONGEST_CHARACTER = 4
};

/* A bracket, element or indented block that is still open. */
typedef struct {
    uint32_t open;        /* its bracket or tag; INQ_NONE for a block */
    uint32_t run, part;   /* where its last run of parts and its last part begin */
    uint32_t indentation; /* of a block */
    inq_separators seen;
} open_level;

typedef struct {
    inq_lexemes lexemes;
    INQ_ARRAY(open_level) levels; /* blocks, and then brackets */
    inq_spans *spans;
} span_reader;

static void reader_clear(span_reader *r)
{
    inq_free(r->levels.at);
}

/* ---- Spans from parts ---- */

size_t inq_spans_next_cut(const char *text, size_t begin, size_t end)
{
    const size_t least = inq_reduce_tuning.least_span, at = begin + least;
    if (end - begin <= 2 * least)
        return end;
    for (size_t back = 0; back < least / LINES_PER_SPAN; back++)
        if (text[at - back - 1] == '\n')
            return at - back;
    for (size_t back = 0; back < LONGEST_CHARACTER; back++)
        if ((text[at - back] & 0xc0) != 0x80)
            return at - back;
    return at;
}

static inq_status add_span(span_reader *r, size_t begin, size_t end, inq_part_kind kind)
{
    const inq_span span = {(uint32_t)begin, (uint32_t)end, .kind = kind};
    return begin < end ? INQ_PUSH(*r->spans, span) : INQ_OK;
}

/* A part that has brought no spans of its own is cut anywhere. */
static inq_status add_large_part(span_reader *r, size_t begin, size_t end, inq_part_kind kind)
{
    const size_t least = inq_reduce_tuning.least_span;
    if (end - begin > 2 * least && (!r->spans->size || INQ_LAST(*r->spans).begin < begin)) {
        for (size_t from = begin, to; from < end; from = to) {
            to = inq_spans_next_cut(r->lexemes.text, from, end);
            INQ_TRY(add_span(r, from, to, INQ_PART_LINE));
        }
    }
    return add_span(r, begin, end, kind);
}

/* Ends the innermost level's run, and with it its last part. */
static inq_status end_run(span_reader *r, size_t at)
{
    open_level *level = &INQ_LAST(r->levels);
    const inq_part_kind kind =
        r->lexemes.is_markup ? INQ_PART_ELEMENT : inq_outline_kind(level->seen);
    const size_t run = level->run, part = level->part;
    level->run = level->part = (uint32_t)at;
    if (at - part <= inq_reduce_tuning.least_span)
        return add_span(r, run, at, kind);
    INQ_TRY(add_large_part(r, part, at, kind));
    return add_span(r, run, part, kind);
}

static inline inq_status end_part(span_reader *r, size_t at)
{
    open_level *level = &INQ_LAST(r->levels);
    if (at - level->run > inq_reduce_tuning.least_span)
        return end_run(r, at);
    level->part = (uint32_t)at;
    return INQ_OK;
}

static inline inq_status open_bracket(span_reader *r, size_t at, size_t end)
{
    return INQ_PUSH(r->levels, (open_level){(uint32_t)at, (uint32_t)end, (uint32_t)end});
}

/* A small level leaves no span. */
static inline inq_status close_level(span_reader *r, size_t at)
{
    const open_level *level = &INQ_LAST(r->levels);
    const size_t begin = level->open != INQ_NONE ? level->open : level[-1].part;
    if (at - begin > inq_reduce_tuning.least_span)
        INQ_TRY(end_run(r, at));
    r->levels.size--;
    return INQ_OK;
}

static inline inq_status close_bracket(span_reader *r, size_t at)
{
    const char *text = r->lexemes.text;
    for (size_t back = 1; back <= INQ_MOST_UNCLOSED; back++) {
        const uint32_t open = r->levels.at[r->levels.size - back].open;
        if (open == INQ_NONE)
            break;
        if (inq_bracket_closes(text + at, text + open)) {
            r->levels.size -= back - 1;
            return close_level(r, at);
        }
    }
    return INQ_OK;
}

/* ---- Parts from bytes ---- */

static inq_status read_markup(span_reader *r, size_t at)
{
    const char *text = r->lexemes.text;
    for (const char *tag; (tag = strchr(text + at, '<'));) {
        inq_lexeme token = {(uint32_t)(tag - text)};
        at = inq_lexeme_read(&r->lexemes, &token);
        const bool is_tag = token.kind == INQ_LEXEME_TAG;
        INQ_TRY(is_tag && tag[1] == '/' ? close_bracket(r, token.begin) : end_part(r, token.begin));
        if (is_tag && inq_is_word_byte(tag[1]) && text[at - 2] != '/')
            INQ_TRY(open_bracket(r, token.begin, at));
    }
    return INQ_OK;
}

/* A line that starts at `line`, and has its first token at `first`. */
static inq_status start_line(span_reader *r, size_t line, size_t first)
{
    const char *text = r->lexemes.text;
    const uint32_t indentation = (uint32_t)(first - line);
    while (INQ_LAST(r->levels).indentation > indentation)
        INQ_TRY(close_level(r, line));
    open_level *level = &INQ_LAST(r->levels);
    level->seen.lines++;
    const inq_part_kind kind = inq_outline_kind(level->seen);
    if (kind == INQ_PART_LINE && level->open == INQ_NONE && indentation > level->indentation)
        return INQ_PUSH(r->levels,
                        (open_level){INQ_NONE, (uint32_t)line, (uint32_t)line, indentation});
    const bool ends =
        kind == INQ_PART_LINE || (kind == INQ_PART_STATEMENT && inq_sign_before(text, line) == '}');
    return ends && !inq_outline_continues(text, first) ? end_part(r, line) : INQ_OK;
}

/* Sets `at` to the next line's first token, or to its end if that is a comment. */
static inline inq_status read_line_end(span_reader *r, size_t *at)
{
    const char *text = r->lexemes.text;
    const size_t line = *at + 1;
    size_t first = line;
    while (text[first] == ' ' || text[first] == '\t' || text[first] == '\r')
        first++;
    *at = first;
    if (text[first] == '#' || text[first] == '/') {
        inq_lexeme token = {(uint32_t)first, .starts_line = true};
        *at = inq_lexeme_read(&r->lexemes, &token);
        if (token.kind == INQ_LEXEME_COMMENT)
            return INQ_OK;
    }
    return text[first] == '\n' ? INQ_OK : start_line(r, line, first);
}

static inline inq_status read_separator(span_reader *r, size_t at)
{
    open_level *level = &INQ_LAST(r->levels);
    const bool is_comma = r->lexemes.text[at] == ',';
    level->seen.semicolons += !is_comma;
    level->seen.commas += is_comma && level->open != INQ_NONE;
    const inq_part_kind ended = is_comma ? INQ_PART_MEMBER : INQ_PART_STATEMENT;
    return inq_outline_kind(level->seen) == ended ? end_part(r, at + 1) : INQ_OK;
}

static inq_status read_code(span_reader *r, size_t at)
{
    enum {
        PLAIN,
        END,
        LINE_END,
        SEPARATOR,
        OPENING,
        CLOSING,
        LONG
    };
    static const uint8_t roles[UINT8_MAX + 1] = {
        ['\0'] = END,    ['\n'] = LINE_END, [','] = SEPARATOR, [';'] = SEPARATOR, ['('] = OPENING,
        ['['] = OPENING, ['{'] = OPENING,   [')'] = CLOSING,   [']'] = CLOSING,   ['}'] = CLOSING,
        ['"'] = LONG,    ['\''] = LONG,     ['/'] = LONG,      ['#'] = LONG,      ['`'] = LONG};
    const uint8_t *text = (const uint8_t *)r->lexemes.text;
    while (g_ascii_isspace(text[at]))
        at++;
    for (const size_t start = at;;) {
        while (roles[text[at]] == PLAIN)
            at++;
        switch (roles[text[at]]) {
        case LINE_END:
            INQ_TRY(read_line_end(r, &at));
            break;
        case SEPARATOR:
            INQ_TRY(read_separator(r, at++));
            break;
        case OPENING:
            INQ_LAST(r->levels).seen.braces += text[at] == '{';
            INQ_TRY(open_bracket(r, at, at + 1));
            at++;
            break;
        case CLOSING:
            INQ_TRY(close_bracket(r, at++));
            break;
        case LONG:
            at = inq_lexeme_read(&r->lexemes,
                                 &(inq_lexeme){(uint32_t)at, .starts_line = at == start});
            break;
        default:
            return INQ_OK;
        }
    }
}

/* ---- Their order ---- */

static int compare_spans(const void *first, const void *second)
{
    const inq_span *a = first, *b = second;
    if (a->begin != b->begin)
        return INQ_ORDER(a->begin, b->begin);
    return a->end != b->end ? INQ_ORDER(b->end, a->end) : INQ_ORDER(a->kind, b->kind);
}

static void nest(inq_spans *spans)
{
    qsort(spans->at, spans->size, sizeof *spans->at, compare_spans);
    for (uint32_t i = (uint32_t)spans->size; i-- > 0;) {
        inq_span *span = &spans->at[i];
        span->next = i + 1;
        while (span->next < spans->size && spans->at[span->next].begin < span->end)
            span->next = spans->at[span->next].next;
    }
}

inq_status inq_spans_read(const inq_text *text, inq_spans *spans)
{
    INQ_AUTO_CLEAR(reader_clear) span_reader r = {.spans = spans};
    const size_t start = inq_lexemes_start(&r.lexemes, text);
    spans->size = 0;
    INQ_TRY(INQ_PUSH(r.levels, (open_level){INQ_NONE, (uint32_t)start, (uint32_t)start}));
    INQ_TRY(r.lexemes.is_markup ? read_markup(&r, start) : read_code(&r, start));
    while (INQ_LAST(r.levels).open != INQ_NONE)
        r.levels.size--;
    while (r.levels.size > 1)
        INQ_TRY(close_level(&r, text->size));
    INQ_TRY(end_run(&r, text->size));
    INQ_TRY(add_span(&r, 0, text->size, INQ_PART_LINE));
    nest(spans);
    return INQ_OK;
}
