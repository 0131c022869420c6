/* The readers' side of a source. */
#pragma once

#include "base/status.h"

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_source, inq_source_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_names, inq_names_free)

#define INQ_MIB (UINT64_C(1) << 20)

/* Sets the most bytes, after decompression, that the whole text and one line may have. Past either
 * comes INQ_TOO_LARGE. Both are 256 MiB until a reader says otherwise. */
void inq_source_limit(inq_source *source, uint64_t total, size_t line);

/* Lets the bytes of any code page through as they are, for a reader that needs only ASCII and
 * writes the rest back. UTF-16 does not keep ASCII, so text with its byte-order mark becomes UTF-8.
 * Messages advise saving other text as `format`, which is borrowed. */
INQ_MUST_CHECK inq_status inq_source_keep_code_page(inq_source *source, const char *format);

/* Lets carriage returns and byte-order marks through, where they are part of the data. Must come
 * before anything is read or peeked at. */
void inq_source_keep_verbatim(inq_source *source);

/* The start of what is unread, to tell formats apart: 64 KiB or more if there is that much, so its
 * last line may be cut short. Consumes nothing. Valid until the source is next used. */
INQ_MUST_CHECK inq_status inq_source_peek(inq_source *source, const char **head);

/* The next line without its end, or null after the last. The caller may change it; it is valid
 * until the source is next used. `size` may be null. */
INQ_MUST_CHECK inq_status inq_source_line(inq_source *source, char **line, size_t *size);

/* All that is unread, on the same terms. */
INQ_MUST_CHECK inq_status inq_source_rest(inq_source *source, char **text, size_t *size);

const char *inq_source_name(const inq_source *source);

/* The number of the line last returned, from 1. */
size_t inq_source_line_number(const inq_source *source);

/* What readers do not see of the text read so far, for a file that is written back. */
typedef struct {
    bool has_mark; /* a byte-order mark or another encoding: a spreadsheet then needs the mark */
    bool has_returns;
} inq_text_style;

inq_text_style inq_source_style(const inq_source *source);

/* INQ_BAD_INPUT with "NAME:LINE:COLUMN: message". A line or column of 0 is left out. */
#define INQ_SOURCE_FAIL_AT(source, line, column, ...)                       \
    (inq_message_set(__VA_ARGS__), inq_source_locate(source, line, column), \
     (inq_status)INQ_BAD_INPUT)

/* The same, at the line last returned. */
#define INQ_SOURCE_FAIL(source, ...) \
    INQ_SOURCE_FAIL_AT(source, inq_source_line_number(source), 0, __VA_ARGS__)

/* What inq_source_set_header() was given. */
inq_header inq_source_header(const inq_source *source);
bool inq_source_names_item(const inq_source *source, const char *name);

/* Sets what inq_source_note() returns, with the position in front, and yields a status. */
#define INQ_SOURCE_NOTE(source, line, ...) \
    (inq_message_set(__VA_ARGS__), inq_source_keep_note(source, line))
INQ_MUST_CHECK inq_status inq_source_keep_note(inq_source *source, size_t line);

/* Puts the position in front of this thread's message. */
void inq_source_locate(const inq_source *source, size_t line, size_t column);
