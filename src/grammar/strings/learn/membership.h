/* Questions about strings. A string is its own key in the query layer. */
#pragma once

#include "query/queries.h"

#include <string.h>

static inline inq_status inq_string_add(inq_queries *queries, const char *string,
                                        inq_confidence confidence, uint32_t *number)
{
    INQ_TRY(inq_queries_enter(queries, string, strlen(string) + 1, number));
    if (!inq_queries_want(queries, *number, confidence))
        return INQ_OK;
    const inq_question question = {.ask = INQ_ASK_DOCUMENT, .text = string};
    return inq_queries_queue(queries, *number, &question);
}

/* "Cannot tell" counts as a rejection. */
static inline bool inq_string_is_accepted(const inq_queries *queries, uint32_t number)
{
    return inq_queries_reply(queries, number) == INQ_ANSWERED &&
           inq_queries_value(queries, number) != 0;
}

static inline inq_status inq_string_ask(inq_queries *queries, const char *string,
                                        inq_confidence confidence, bool *accepted)
{
    uint32_t number;
    INQ_TRY(inq_string_add(queries, string, confidence, &number));
    if (confidence != INQ_WORKING || inq_queries_reply(queries, number) == INQ_OPEN)
        INQ_TRY(inq_queries_flush(queries));
    *accepted = inq_string_is_accepted(queries, number);
    return INQ_OK;
}
