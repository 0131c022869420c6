#include "pools/layout.h"

inq_status inq_pools_layout_add(inq_pools_layout *layout, const inq_question *question)
{
    const inq_pools_list pool = {question->items, (uint32_t)question->size};
    INQ_TRY(inq_pools_lists_add(&layout->pools, pool));
    return INQ_PUSH(layout->attempts, question->attempt);
}

void inq_pools_layout_clear(inq_pools_layout *layout)
{
    inq_pools_lists_clear(&layout->pools);
    INQ_FREE(layout->attempts.at, layout->round_ends.at);
}

static bool is_asked(const inq_pools_layout *layout, const inq_pools_asker *asker, size_t index)
{
    const inq_pools_list pool = inq_pools_list_at(&layout->pools, index);
    const uint32_t number = inq_queries_find(&asker->queries, pool.at, pool.size * sizeof *pool.at);
    const inq_query *query = number == INQ_NONE ? NULL : inq_queries_at(&asker->queries, number);
    return query && (uint32_t)(query->answered + query->skipped) > layout->attempts.at[index];
}

static size_t first_unasked(const inq_pools_layout *layout, const inq_pools_asker *asker)
{
    size_t index = 0;
    while (index < layout->attempts.size && is_asked(layout, asker, index))
        index++;
    return index;
}

bool inq_pools_layout_has_answers(const inq_pools_layout *layout, const inq_pools_asker *asker)
{
    return first_unasked(layout, asker) < layout->done;
}

static inq_status holds_all(const inq_pools_lists *pools, const inq_pools_lists *part, bool *holds)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table distinct = {0};
    INQ_AUTO uint32_t *copies = NULL;
    INQ_TRY(INQ_NEW(copies, pools->ends.size));
    for (size_t i = 0; i < pools->ends.size; i++) {
        const inq_pools_list pool = inq_pools_list_at(pools, i);
        uint32_t number;
        INQ_TRY(inq_table_add(&distinct, pool.at, pool.size * sizeof *pool.at, &number));
        copies[number]++;
    }
    *holds = true;
    for (size_t i = 0; i < part->ends.size && *holds; i++) {
        const inq_pools_list pool = inq_pools_list_at(part, i);
        const uint32_t number = inq_table_find(&distinct, pool.at, pool.size * sizeof *pool.at);
        *holds = number != INQ_NONE && copies[number]-- > 0;
    }
    return INQ_OK;
}

inq_status inq_pools_layout_follow(const inq_pools_layout *layout, const inq_pools_asker *asker,
                                   inq_pools_lists *pools, bool *replaced)
{
    const size_t first = first_unasked(layout, asker);
    size_t end = first;
    for (size_t round = 0; round < layout->round_ends.size && end <= first; round++)
        end = layout->round_ends.at[round];

    INQ_AUTO_CLEAR(inq_pools_lists_clear) inq_pools_lists round = {0};
    for (size_t i = first; i < end; i++)
        if (!is_asked(layout, asker, i))
            INQ_TRY(inq_pools_lists_add(&round, inq_pools_list_at(&layout->pools, i)));
    bool is_held;
    INQ_TRY(holds_all(pools, &round, &is_held));
    if ((*replaced = !is_held)) {
        inq_pools_lists_clear(pools);
        *pools = round;
        round = (inq_pools_lists){0};
    }
    return INQ_OK;
}
