#include "tree/input/nexus_scanner.h"

#include <string.h>

inq_status inq_nexus_skip(inq_nexus_scanner *s, bool within_line)
{
    size_t depth = 0, opened = 0;
    for (; *s->at; s->at++) {
        if (*s->at == '[' && depth++ == 0)
            opened = s->line;
        else if (*s->at == ']' && depth)
            depth--;
        else if (!depth && (!g_ascii_isspace(*s->at) || (within_line && *s->at == '\n')))
            return INQ_OK;
        s->line += *s->at == '\n';
    }
    return depth ? INQ_SOURCE_FAIL_AT(s->source, opened, 0, "this comment is never closed with ]")
                 : INQ_OK;
}

static inq_status read_quoted(inq_nexus_scanner *s)
{
    const size_t opened = s->line;
    const char mark = *s->at++;
    for (; *s->at; s->at++) {
        if (*s->at == mark && *++s->at != mark)
            return s->word.status;
        s->line += *s->at == '\n';
        inq_text_add_char(&s->word, g_ascii_isspace(*s->at) ? ' ' : *s->at);
    }
    return INQ_SOURCE_FAIL_AT(s->source, opened, 0, "a quotation mark is never closed");
}

inq_status inq_nexus_next(inq_nexus_scanner *s)
{
    INQ_TRY(inq_nexus_skip(s, false));
    if (!*s->at)
        return INQ_NEXUS_FAIL(s, "the file ends inside a block; is it cut off?");
    inq_text_reset(&s->word);
    s->is_quoted = *s->at == '\'' || *s->at == '"';
    if (s->is_quoted)
        return read_quoted(s);
    const size_t size = strcspn(s->at, " \t\n[;=");
    inq_text_add_bytes(&s->word, s->at, INQ_MAX(size, 1));
    s->at += INQ_MAX(size, 1);
    return s->word.status;
}

bool inq_nexus_is(const inq_nexus_scanner *s, const char *word)
{
    return !s->is_quoted && g_ascii_strcasecmp(inq_text_string(&s->word), word) == 0;
}

inq_status inq_nexus_end_command(inq_nexus_scanner *s)
{
    while (!inq_nexus_is(s, ";"))
        INQ_TRY(inq_nexus_next(s));
    return INQ_OK;
}
