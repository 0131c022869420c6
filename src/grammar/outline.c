#include "grammar/outline.h"

#include <string.h>

void inq_outline_reset(inq_outline *outline)
{
    outline->steps.size = outline->labels.size = outline->targets.size = outline->marks.size = 0;
    outline->edges = 0;
    inq_table_clear(&outline->leaves);
}

void inq_outline_clear(inq_outline *outline)
{
    inq_free(outline->steps.at);
    inq_free(outline->labels.at);
    inq_free(outline->targets.at);
    inq_free(outline->marks.at);
    inq_table_clear(&outline->leaves);
    *outline = (inq_outline){0};
}

inq_status inq_outline_label(inq_outline *outline, const char *prefix, const char *bytes,
                             size_t size, uint32_t *label)
{
    if (outline->labels.size + size > INT32_MAX)
        return INQ_FAIL(INQ_TOO_LARGE, "the labels of one graph fill 2 GiB, the limit");
    *label = (uint32_t)outline->labels.size;
    INQ_TRY(INQ_APPEND(outline->labels, prefix, strlen(prefix)));
    INQ_TRY(INQ_APPEND(outline->labels, bytes, size));
    return INQ_PUSH(outline->labels, '\0');
}

inq_status inq_outline_add(inq_outline *outline, inq_step step, const uint32_t *targets)
{
    if (step.kind != INQ_BUNDLE && step.size > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "%.80s has %u targets; the limit is %d",
                        outline->labels.at + step.label, step.size, INQ_MOST_TARGETS);
    if (step.kind != INQ_BUNDLE && outline->edges++ == INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph has more than %d edges, the limit", INQ_MOST_EDGES);
    step.first = (uint32_t)outline->targets.size;
    if (step.kind != INQ_BUNDLE)
        INQ_TRY(INQ_APPEND(outline->targets, targets, step.size));
    return INQ_PUSH(outline->steps, step);
}
