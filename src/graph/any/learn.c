/* An edge is a conflict of two items, so the search is that learner's. It is given verdicts in
 * place of answers, and can take them on trust. */
#include "graph/any/learn.h"

#include "graph/pools.h"
#include "io/source.h"

#include <inquest/conflicts.h>

typedef struct {
    inq_graph_learner *g;
    inq_indices pool;      /* the vertices that the items stand for, ascending; borrowed */
    inq_indices vertices;  /* of a question */
    inq_indices numbers;   /* of the round at hand */
    inq_indices positives; /* the sets that hold an edge, each ended by INQ_NONE */
    inq_oracle *verdicts;
    inq_conflicts *found;
} edge_search;

static void clear_search(edge_search *search)
{
    inq_conflicts_free(search->found);
    inq_oracle_free(search->verdicts);
    INQ_FREE(search->vertices.at, search->numbers.at, search->positives.at);
}

/* The vertices that the items stand for; valid until the next call. */
static const uint32_t *translate(edge_search *search, const uint32_t *items, size_t size)
{
    for (size_t i = 0; search->pool.size > 0 && i < size; i++)
        search->vertices.at[i] = search->pool.at[items[i]];
    return search->pool.size > 0 ? search->vertices.at : items;
}

static inq_status answer_by_verdicts(void *self, const inq_round *round)
{
    edge_search *search = self;
    inq_queries *queries = &search->g->queries;
    uint32_t unseen = inq_queries_size(queries);
    search->g->asked += round->size;
    INQ_TRY(INQ_RESERVE(search->numbers, round->size));
    for (size_t i = 0; i < round->size; i++) {
        inq_question question = round->questions[i];
        assert(question.size <= search->g->most);
        question.items = translate(search, question.items, question.size);
        INQ_TRY(inq_queries_add(queries, &question, INQ_WORKING, &search->numbers.at[i]));
    }
    const inq_status status = inq_queries_flush(queries);
    for (size_t i = 0; i < round->size && inq_has_result(status); i++) {
        const inq_question *question = &round->questions[i];
        const uint32_t number = search->numbers.at[i];
        inq_answer answer = {inq_queries_reply(queries, number)};
        if (answer.reply == INQ_OPEN)
            continue;
        answer.value = answer.reply == INQ_ANSWERED ? inq_queries_value(queries, number) : 0;
        if (answer.value != 0 && number >= unseen && !queries->plan->reliable &&
            search->positives.size < inq_graph_tuning.logged_vertices) {
            INQ_TRY(INQ_APPEND(search->positives,
                               translate(search, question->items, question->size), question->size));
            INQ_TRY(INQ_PUSH(search->positives, INQ_NONE));
        }
        unseen = INQ_MAX(unseen, number + 1);
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return status;
}

static inq_status note_progress(void *context, double done)
{
    ((inq_queries *)context)->done = done;
    return INQ_OK;
}

/* Adds the edges among the named items, which are the search's pool or else all vertices. */
static inq_status search_among(edge_search *search, const inq_names *names,
                               const inq_conflicts_options *options, inq_edge_list *edges)
{
    inq_graph_learner *g = search->g;
    const inq_plan plan = {.seed = g->queries.plan->seed,
                           .round = g->queries.plan->round,
                           .progress = note_progress,
                           .context = &g->queries,
                           .reliable = true};
    g_clear_pointer(&search->found, inq_conflicts_free);
    const inq_status status =
        inq_conflicts_learn(search->verdicts, names, options, &plan, &search->found);
    for (uint32_t i = 0; search->found && i < inq_conflicts_size(search->found); i++) {
        size_t size;
        const uint32_t *ends = inq_conflicts_at(search->found, i, &size);
        ends = translate(search, ends, size);
        if (size != 2)
            return INQ_FAIL(INQ_CONTRADICTION, "any %s was answered 'yes', but holds no edge",
                            inq_graph_mention(g, ends, size).text);
        INQ_TRY(INQ_PUSH(*edges, (inq_edge){ends[0], ends[1], 1}));
    }
    return status;
}

/* Angluin and Chen ask whole colour classes, so under a limit they search one pool at a time. */
static inq_status search_each_pool(edge_search *search, const inq_conflicts_options *options,
                                   inq_edge_list *edges)
{
    inq_graph_learner *g = search->g;
    INQ_AUTO_CLEAR(inq_vertex_pools_clear) inq_vertex_pools pools = {0};
    INQ_TRY(inq_vertex_pools_cover(&pools, g));
    INQ_TRY(INQ_RESERVE(search->vertices, g->most));
    for (size_t i = 0; i < pools.ends.size; i++) {
        search->pool = inq_vertex_pools_at(&pools, i);
        inq_indices_sort(search->pool.at, search->pool.size);
        g_autoptr(inq_names) names = NULL;
        INQ_TRY(inq_names_new(&names));
        for (uint32_t j = 0, item; j < search->pool.size; j++)
            INQ_TRY(inq_names_add(names, inq_names_at(g->names, search->pool.at[j]), &item));
        INQ_TRY(search_among(search, names, options, edges));
    }
    return INQ_OK;
}

static inq_status learn(inq_graph_learner *g, inq_conflicts_options options, const inq_graph *known,
                        inq_edge_list *edges)
{
    static const inq_oracle_type type = {.answer = answer_by_verdicts};
    INQ_AUTO_CLEAR(clear_search) edge_search search = {g};
    INQ_TRY(inq_oracle_new(&type, &search, &search.verdicts));
    g->queries.needs_answers = false; /* the search finds its way around "cannot tell" */
    options.graph = true;
    options.max_items = inq_graph_is_limited(g) ? g->most : 0;
    if (options.max_items && options.method == INQ_CONFLICTS_ANGLUIN_CHEN)
        INQ_TRY(search_each_pool(&search, &options, edges));
    else
        INQ_TRY(search_among(&search, g->names, &options, edges));
    return inq_check_detection(g, edges, &search.positives, known);
}

inq_status inq_learn_by_detection(inq_graph_learner *g, const inq_graph *known,
                                  inq_edge_list *edges)
{
    INQ_AUTO uint32_t *ends = NULL;
    INQ_TRY(INQ_NEW(ends, 2 * known->edges.size));
    for (size_t i = 0; i < known->edges.size; i++) {
        ends[2 * i] = known->edges.at[i].first;
        ends[2 * i + 1] = known->edges.at[i].second;
    }
    const inq_conflicts_options options = {.expected = ends, .expected_pairs = known->edges.size};
    return learn(g, options, known, edges);
}

inq_status inq_learn_by_even_odds(inq_graph_learner *g, inq_edge_list *edges)
{
    return learn(g, (inq_conflicts_options){INQ_CONFLICTS_WEIGHTED}, NULL, edges);
}

inq_status inq_learn_by_colouring(inq_graph_learner *g, inq_edge_list *edges)
{
    return learn(g, (inq_conflicts_options){INQ_CONFLICTS_ANGLUIN_CHEN}, NULL, edges);
}

inq_status inq_detect_first(inq_graph_learner *g, const uint32_t *vertices, size_t size,
                            uint32_t extra, size_t *position)
{
    size_t without = extra == INQ_NONE, with = size;
    while (without + 1 < with) {
        const size_t middle = without + (with - without) / 2;
        inq_graph_form(g, vertices, middle);
        inq_graph_form(g, &extra, extra != INQ_NONE);
        double found;
        INQ_TRY(inq_graph_ask(g, &found));
        *(found != 0 ? &with : &without) = middle;
    }
    *position = without;
    return INQ_OK;
}
