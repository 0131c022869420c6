#include "tree/pairs.h"

inq_status inq_pair_enter(inq_queries *queries, uint32_t a, uint32_t b, uint32_t *number)
{
    const uint32_t items[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    return inq_queries_enter(queries, items, sizeof items, number);
}

inq_status inq_pair_add(inq_queries *queries, uint32_t a, uint32_t b, inq_confidence confidence,
                        uint32_t *number)
{
    INQ_TRY(inq_pair_enter(queries, a, b, number));
    if (!inq_queries_want(queries, *number, confidence))
        return INQ_OK;
    const inq_question question = inq_pair_question(inq_pair_items(queries, *number));
    return inq_queries_queue(queries, *number, &question);
}

uint32_t inq_pair_find(const inq_queries *queries, uint32_t a, uint32_t b)
{
    const uint32_t items[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    return inq_queries_find(queries, items, sizeof items);
}

inq_status inq_pair_refuse_negative(const inq_names *names, const uint32_t *items, double greatest,
                                    double distance)
{
    const char *a = inq_names_at(names, items[0]), *b = inq_names_at(names, items[1]);
    if (greatest == 0)
        return INQ_FAIL(INQ_CONTRADICTION, "the distance between '%s' and '%s' is negative: %g", a,
                        b, distance);
    return INQ_FAIL_OPTION(INQ_BAD_INPUT, "similarity",
                           "the similarity of '%s' and '%s' is %g, above the greatest, %g; give "
                           "the value that an item has with itself",
                           a, b, greatest - distance, greatest);
}
