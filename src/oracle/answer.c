#include "oracle/answer.h"

#include "base/memory.h"

#include <inttypes.h>

inq_status inq_answer_new_values(inq_answer *answer, uint32_t size)
{
    double *values;
    INQ_TRY(INQ_NEW(values, size));
    for (uint32_t item = 0; item < size; item++)
        values[item] = inq_answer_value_of(answer, item);
    inq_free(answer->values);
    answer->values = values;
    answer->size = size;
    return INQ_OK;
}

void inq_answer_clear(inq_answer *answer)
{
    INQ_FREE(answer->counterexample, answer->values);
    *answer = (inq_answer){.reply = INQ_OPEN};
}

inq_status inq_answer_copy(const inq_answer *from, inq_answer *to)
{
    inq_answer copy = *from;
    if (from->counterexample)
        INQ_TRY(inq_string_copy(from->counterexample, &copy.counterexample));
    else if (from->values)
        INQ_TRY(INQ_CLONE(copy.values, from->values, from->size));
    *to = copy;
    return INQ_OK;
}

inq_status inq_answer_check_size(const inq_answer *answer, inq_ask ask, size_t items)
{
    if (!answer->values || answer->size == items)
        return INQ_OK;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "the black box answered '%s' with %" PRIu32 " value%s, but there are %zu items",
                    inq_ask_name(ask), answer->size, inq_plural(answer->size), items);
}

inq_status inq_answer_set_value(inq_answer *answer, inq_ask ask, inq_name_scope scope,
                                const char *name, double value)
{
    uint32_t item;
    INQ_TRY(inq_name_scope_resolve(scope, name, &item));
    if (item >= answer->size)
        INQ_TRY(inq_answer_new_values(answer, item + 1));
    if (value == INFINITY)
        return INQ_OK;
    if (!inq_kind_allows(&inq_kinds[ask], value))
        return INQ_FAIL(INQ_BAD_INPUT, "the value of '%.200s' must be %s", name,
                        inq_kinds[ask].expected);
    if (!isnan(answer->values[item]) && answer->values[item] != value)
        return INQ_FAIL(INQ_BAD_INPUT, "'%.200s' has two different values", name);
    answer->values[item] = value;
    return INQ_OK;
}
