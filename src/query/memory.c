/* The query layer's record of every question, which outlives the replays. */
#include "query/queries.h"

#include <math.h>

inq_status inq_queries_enter(inq_queries *queries, const void *key, size_t size, uint32_t *number)
{
    uint32_t entry;
    INQ_TRY(inq_table_add(&queries->keys, key, size, &entry));
    if (entry == queries->history.size) {
        INQ_TRY(INQ_RESIZE(queries->votes, ((size_t)entry + 1) * inq_queries_width(queries)));
        INQ_TRY(INQ_PUSH(queries->history, (inq_query){.number = INQ_NONE}));
    }
    inq_query *query = &queries->history.at[entry];
    if (query->number == INQ_NONE) {
        INQ_TRY(INQ_PUSH(queries->entries, entry));
        query->number = inq_queries_size(queries) - 1;
    }
    *number = query->number;
    return INQ_OK;
}

uint32_t inq_queries_find(const inq_queries *queries, const void *key, size_t size)
{
    const uint32_t entry = inq_table_find(&queries->keys, key, size);
    return entry < queries->history.size ? queries->history.at[entry].number : INQ_NONE;
}

const char *inq_queries_counterexample(const inq_queries *queries, uint32_t number)
{
    const uint32_t successor = (uint32_t)inq_queries_value(queries, number);
    return successor ? inq_table_key(&queries->counterexamples, successor - 1, NULL) : NULL;
}

void inq_queries_clear(inq_queries *queries)
{
    if (queries->plan && queries->plan->errors) {
        queries->plan->errors->doubtful += queries->errors.doubtful;
        const inq_error_counts fit = queries->noise.fit.counts;
        const uint64_t fitted = (uint64_t)lround(fit.all[0] + fit.all[1]);
        queries->plan->errors->checked += fitted ? fitted : queries->errors.checked;
        queries->plan->errors->wrong +=
            fitted ? (uint64_t)lround(fit.wrong[0] + fit.wrong[1]) : queries->errors.wrong;
    }
    inq_table_clear(&queries->keys);
    inq_table_clear(&queries->counterexamples);
    INQ_FREE(queries->history.at, queries->votes.at, queries->entries.at);
    INQ_FREE(queries->round.at, queries->answers.at, queries->round_entries.at);
    INQ_FREE(queries->queue.questions.at, queries->queue.words.at, queries->queue.texts.at);
    inq_question_list *repeats = &queries->controls.repeats;
    INQ_FREE(repeats->questions.at, repeats->words.at, repeats->texts.at);
    *queries = (inq_queries){0};
}
