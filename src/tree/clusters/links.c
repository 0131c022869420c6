#include "tree/clusters/links.h"

#include "oracle/oracle.h"
#include "tree/pairs.h"

#include <stdlib.h>

static void judge(const inq_links *links, inq_link_pair *pair, double answer)
{
    const double distance = inq_pair_distance(links->similarity, answer);
    pair->is_link = distance <= links->threshold;
    if (!links->sites)
        pair->distance = distance;
}

static inq_status measure_in_file(const inq_links *links, void **scratch, inq_link_pair *pair)
{
    if (links->sites) {
        const inq_differences counts = links->sites->compare(links->sites, pair->a, pair->b);
        pair->distance = counts.different;
        pair->is_link = counts.shared > 0 && counts.different <= links->limit;
        if (!links->distances || counts.different > links->limit)
            return INQ_OK;
    }
    double answer;
    INQ_TRY(inq_distances_get(links->distances, scratch, pair->a, pair->b, &answer));
    judge(links, pair, answer);
    return INQ_OK;
}

static inq_status measure_task(void *context, size_t task, uint32_t thread)
{
    (void)thread;
    const inq_links *links = context;
    const size_t end = INQ_MIN((task + 1) * inq_cluster_tuning.task, links->batch.size);
    void *scratch = NULL;
    inq_status status = INQ_OK;
    for (size_t i = task * inq_cluster_tuning.task; i < end && status == INQ_OK; i++)
        status = measure_in_file(links, &scratch, &links->batch.at[i]);
    if (scratch)
        links->distances->free_scratch(scratch);
    return status;
}

/* No other answer would show that one of these is wrong, so each is confirmed. */
static inq_status ask_black_box(inq_links *links)
{
    inq_queries *queries = links->queries;
    inq_link_pair *pairs = links->batch.at;
    queries->done = links->done;
    for (size_t i = 0; i < links->batch.size; i++)
        INQ_TRY(inq_pair_add(queries, pairs[i].a, pairs[i].b, INQ_CONFIRMED, &pairs[i].number));
    INQ_TRY(inq_queries_flush(queries));
    for (size_t i = 0; i < links->batch.size; i++) {
        const bool is_answered = inq_queries_reply(queries, pairs[i].number) == INQ_ANSWERED;
        judge(links, &pairs[i], is_answered ? inq_queries_value(queries, pairs[i].number) : NAN);
    }
    return INQ_OK;
}

inq_status inq_links_measure(inq_links *links)
{
    const size_t tasks =
        (links->batch.size + inq_cluster_tuning.task - 1) / inq_cluster_tuning.task;
    INQ_TRY(links->queries ? ask_black_box(links)
                           : inq_pool_run(links->pool, tasks, measure_task, links));
    for (size_t i = 0; i < links->batch.size; i++) {
        const inq_link_pair *pair = &links->batch.at[i];
        links->unanswered += isnan(pair->distance) != 0;
        if (pair->is_link)
            inq_union_find_join(&links->sets, pair->a, pair->b);
    }
    links->compared += links->batch.size;
    return inq_links_advance(links);
}

inq_status inq_links_flush(inq_links *links)
{
    INQ_TRY(inq_links_measure(links));
    links->batch.size = 0;
    return INQ_OK;
}

inq_status inq_links_advance(const inq_links *links)
{
    return inq_plan_report(links->plan, links->done);
}

typedef struct {
    uint32_t size, first, item;
} member;

static int by_cluster(const void *first, const void *second)
{
    const member *a = first, *b = second;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return INQ_ORDER(a->item, b->item);
}

inq_status inq_links_arrange(const inq_links *links, uint32_t **members, uint32_t **starts)
{
    const inq_union_find *sets = &links->sets;
    INQ_AUTO member *order = NULL;
    INQ_TRY(INQ_NEW(order, links->size));
    INQ_TRY(INQ_NEW(*members, links->size));
    INQ_TRY(INQ_NEW(*starts, (size_t)sets->count + 1));
    for (uint32_t first = 0; first < links->size; first++)
        for (uint32_t item = first; !order[item].size; item = sets->next[item])
            order[item] = (member){sets->size[sets->leader[item]], first, item};
    qsort(order, links->size, sizeof *order, by_cluster);
    uint32_t cluster = 0;
    for (uint32_t i = 0; i < links->size; i++) {
        (*members)[i] = order[i].item;
        if (order[i].item == order[i].first)
            (*starts)[cluster++] = i;
    }
    (*starts)[cluster] = links->size;
    return INQ_OK;
}
