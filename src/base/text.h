/* A growing string. A failure to grow sticks, so a writer adds freely and checks once. */
#pragma once

#include "base/memory.h"

/* All zeros is an empty text; release it with inq_free(text.at). */
typedef struct {
    char *at;
    size_t size, capacity;
    inq_status status;
} inq_text;

void inq_text_add(inq_text *text, const char *string);
void inq_text_add_bytes(inq_text *text, const char *bytes, size_t size);
void inq_text_add_char(inq_text *text, char character);
void inq_text_add_whole(inq_text *text, uint64_t number);

/* Not for results that hold fractions: %g follows the locale of a program that embeds us. */
INQ_PRINTF(2) void inq_text_format(inq_text *text, const char *format, ...);

/* A number of at most `digits` significant digits (1 to 17), always with a decimal point. */
void inq_text_add_number(inq_text *text, double number, int digits);

/* The items' names with commas between, for a message; past `most`, only how many more. */
void inq_text_add_names(inq_text *text, const inq_names *names, const uint32_t *items, size_t size,
                        size_t most);

/* The text so far; never null. */
const char *inq_text_string(const inq_text *text);

/* Removes the first `size` bytes. */
void inq_text_drop(inq_text *text, size_t size);

/* Empties the text and keeps its memory. */
void inq_text_reset(inq_text *text);

/* Hands the string to the caller, or releases it and returns the failure. Leaves an empty text. */
INQ_MUST_CHECK inq_status inq_text_finish(inq_text *text, char **string);
