/* The query layer's lower half: single attempts, from the queue to the count of their answers. */
#pragma once

#include "query/queries.h"

INQ_MUST_CHECK inq_status inq_question_list_add(inq_question_list *list, uint32_t number,
                                                const inq_question *question);

/* Valid until the next is added. */
inq_question inq_question_list_at(const inq_question_list *list, size_t index);
void inq_question_list_reset(inq_question_list *list);

/* Whether two numbers count as one answer. */
bool inq_attempts_agree(const inq_queries *queries, double a, double b);

/* Puts so many attempts at an entry's question into the next rounds, which borrow its parts. */
INQ_MUST_CHECK inq_status inq_attempts_plan(inq_queries *queries, uint32_t entry,
                                            const inq_question *question, uint32_t attempts);

/* Asks them, and counts the answers. A spent budget only sets `spent`. */
INQ_MUST_CHECK inq_status inq_attempts_ask(inq_queries *queries);

/* Whether "cannot tell" has come so often that further attempts are wasted. */
bool inq_attempts_are_futile(const inq_queries *queries, const inq_query *query);

/* Tells the plan's callback. */
INQ_MUST_CHECK inq_status inq_attempts_report(const inq_queries *queries);
