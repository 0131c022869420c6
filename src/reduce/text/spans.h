/* The coarse outline of a large text, from one reading that keeps no tokens.
 *
 * A span is a run of neighbouring parts of about the tuning's `least_span` bytes, or one part that
 * is larger. Only the latter holds further spans. Where it shows no structure, it is cut anywhere.
 */
#pragma once

#include "reduce/text/outline.h"

typedef struct {
    uint32_t begin, end; /* bytes */
    uint32_t next;       /* the first span after those that it holds */
    inq_part_kind kind;
} inq_span;

typedef INQ_ARRAY(inq_span) inq_spans;

/* Lists the spans as they begin. The first is the whole text. */
INQ_MUST_CHECK inq_status inq_spans_read(const inq_text *text, inq_spans *spans);

/* Where the first span of a stretch without structure ends: at a line's start, or else a
 * character's. That is `end` if the stretch is small. */
size_t inq_spans_next_cut(const char *text, size_t begin, size_t end);
