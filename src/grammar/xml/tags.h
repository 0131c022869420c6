/* XML with a tag on each line, indented. */
#pragma once

#include "base/text.h"

#include <string.h>

typedef struct {
    inq_text text;
    uint32_t depth;
} inq_tags;

static inline void inq_tags_indent(inq_tags *tags)
{
    inq_text_format(&tags->text, "%*s", 2 * (int)tags->depth, "");
}

static inline void inq_tags_line(inq_tags *tags, const char *line)
{
    inq_tags_indent(tags);
    inq_text_format(&tags->text, "%s\n", line);
}

/* Null is no tag. One may have attributes after its name. */
static inline void inq_tags_open(inq_tags *tags, const char *tag)
{
    if (!tag)
        return;
    inq_tags_indent(tags);
    inq_text_format(&tags->text, "<%s>\n", tag);
    tags->depth++;
}

static inline void inq_tags_close(inq_tags *tags, const char *tag)
{
    if (!tag)
        return;
    tags->depth--;
    inq_tags_indent(tags);
    inq_text_format(&tags->text, "</%.*s>\n", (int)strcspn(tag, " "), tag);
}
