/* The words of a NEXUS file (Maddison, Swofford and Maddison, 1997), which is in memory whole. */
#pragma once

#include "base/text.h"
#include "io/source.h"

typedef struct {
    inq_source *source;
    const char *at;
    size_t line;
    inq_text word; /* the latest */
    bool is_quoted;
} inq_nexus_scanner;

#define INQ_NEXUS_FAIL(scanner, ...) \
    INQ_SOURCE_FAIL_AT((scanner)->source, (scanner)->line, 0, __VA_ARGS__)

/* Steps over white space and comments; with `within_line`, not over the end of a line. */
INQ_MUST_CHECK inq_status inq_nexus_skip(inq_nexus_scanner *scanner, bool within_line);

/* Reads a word, which may be quoted, or one of ; and =. Fails at the end of the text. */
INQ_MUST_CHECK inq_status inq_nexus_next(inq_nexus_scanner *scanner);

/* Whether the latest word is this one, in any case, and was not quoted. */
bool inq_nexus_is(const inq_nexus_scanner *scanner, const char *word);

/* Reads up to the semicolon that ends this command, unless that is the latest word. */
INQ_MUST_CHECK inq_status inq_nexus_end_command(inq_nexus_scanner *scanner);
