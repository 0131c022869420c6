#include "grammar/postfix.h"

#include <string.h>

void inq_postfix_reset(inq_postfix *postfix)
{
    postfix->steps.size = postfix->labels.size = postfix->targets.size = postfix->marks.size = 0;
    postfix->edges = 0;
    inq_table_clear(&postfix->leaves);
}

void inq_postfix_clear(inq_postfix *postfix)
{
    inq_table_clear(&postfix->leaves);
    INQ_FREE(postfix->steps.at, postfix->labels.at, postfix->targets.at, postfix->marks.at);
}

inq_status inq_postfix_label(inq_postfix *postfix, const char *prefix, const char *bytes,
                             size_t size, uint32_t *label)
{
    if (postfix->labels.size + size > INT32_MAX)
        return INQ_FAIL(INQ_TOO_LARGE, "the labels of one graph fill 2 GiB, the limit");
    *label = (uint32_t)postfix->labels.size;
    INQ_TRY(INQ_APPEND(postfix->labels, prefix, strlen(prefix)));
    INQ_TRY(INQ_APPEND(postfix->labels, bytes, size));
    return INQ_PUSH(postfix->labels, '\0');
}

inq_status inq_postfix_add(inq_postfix *postfix, inq_postfix_step step, const uint32_t *targets)
{
    if (step.kind == INQ_BUNDLE)
        return INQ_PUSH(postfix->steps, step);
    if (step.size > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "%.80s has %u targets; the limit is %d",
                        postfix->labels.at + step.label, step.size, INQ_MOST_TARGETS);
    if (postfix->edges++ == INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph has more than %d edges, the limit", INQ_MOST_EDGES);
    step.first = (uint32_t)postfix->targets.size;
    INQ_TRY(INQ_APPEND(postfix->targets, targets, step.size));
    return INQ_PUSH(postfix->steps, step);
}
