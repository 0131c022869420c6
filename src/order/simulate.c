/* Known sequences, read from a file, as a black box. */
#include "io/source.h"
#include "order/result.h"

#include <string.h>

inq_status inq_order_read(inq_source *source, const inq_names *names, inq_order **order)
{
    *order = NULL;
    g_autoptr(inq_order) read = NULL;
    INQ_AUTO inq_indices row = {0};
    INQ_TRY(inq_order_new(names, &read));
    for (char *line; true; row.size = 0) {
        INQ_TRY(inq_source_line(source, &line, NULL));
        if (!line)
            break;
        while (line) {
            const char *name = g_strstrip(strsep(&line, "\t"));
            if (*name && inq_names_find(names, name) == INQ_NONE)
                return INQ_SOURCE_FAIL(source,
                                       "'%.200s' is not among the items; a line holds "
                                       "names with tabs between them",
                                       name);
            if (*name)
                INQ_TRY(INQ_PUSH(row, inq_names_find(names, name)));
        }
        if (row.size)
            INQ_TRY(inq_order_add(read, row.size > 1 ? INQ_ORDER_VICTIM : INQ_ORDER_FAILING, row.at,
                                  row.size));
    }
    *order = g_steal_pointer(&read);
    return INQ_OK;
}

static inq_status holds_a_sequence(void *order, const inq_question *question, inq_answer *answer)
{
    for (uint32_t i = 0; i < inq_order_size(order) && answer->value == 0; i++) {
        const inq_order_finding sequence = inq_order_at(order, i);
        size_t met = 0;
        for (size_t k = 0; k < question->size && met < sequence.size; k++)
            met += question->items[k] == sequence.items[met];
        answer->value = met == sequence.size;
    }
    return INQ_OK;
}

inq_status inq_order_simulate(const inq_order *order, inq_oracle **oracle)
{
    return inq_oracle_from_callback(holds_a_sequence, (void *)order, 1, oracle);
}
