#include "graph/learner.h"

#include <stdio.h>

typedef struct {
    inq_graph_learner g;
    inq_status (*learn)(inq_graph_learner *g, void *context);
    void *context;
} replayed_learner;

static void clear_learner(replayed_learner *job)
{
    inq_graph_learner *g = &job->g;
    inq_queries_clear(&g->queries);
    INQ_FREE(g->set, g->vertices, g->values.at, g->distances.at, g->queue.at);
}

static inq_status replay(void *context)
{
    replayed_learner *job = context;
    inq_graph_learner *g = &job->g;
    g->random = inq_random_from(g->queries.plan->seed);
    g->queries.needs_answers = true;
    g->any_value = false;
    g->asked = g->checks = g->queue.size = g->values.size = g->distances.size = 0;
    inq_bits_clear(g->set, g->words);
    return job->learn(g, job->context);
}

inq_status inq_graph_run(inq_oracle *oracle, const inq_names *names,
                         const inq_graph_options *options, const inq_plan *plan,
                         inq_status (*learn)(inq_graph_learner *g, void *context), void *context)
{
    const inq_ask ask = options->ask;
    INQ_TRY(inq_graph_require_ask(ask));
    if (options->max_items == 1)
        return INQ_FAIL(INQ_BAD_INPUT, "a question must have room for the two ends of an edge");
    INQ_AUTO_CLEAR(clear_learner) replayed_learner job = {.learn = learn, .context = context};
    inq_graph_learner *g = &job.g;
    *g = (inq_graph_learner){
        .queries = {oracle, plan, names, .tolerance = ask == INQ_ASK_DISTANCE ? 1e-6 : 0},
        .names = names,
        .size = inq_names_size(names),
        .words = inq_bits_words(inq_names_size(names)),
        .ask = ask,
        .options = options,
    };
    g->most = options->max_items ? INQ_MIN(options->max_items, g->size) : g->size;
    g->queries.check_attempt = 3; /* journals and sheets hold spot checks under this number */

    /* A count has no known answer: one vertex may have a loop, and none may be taken for all. */
    const inq_known_answer itself = {
        {ask, .size = ask == INQ_ASK_DISTANCE ? 2 : 1, .items = (uint32_t[]){0, 0}}};
    g->queries.known = &itself;
    g->queries.known_size = ask != INQ_ASK_COUNT && g->size > 1;
    INQ_TRY(INQ_NEW(g->set, g->words));
    INQ_TRY(INQ_NEW(g->vertices, g->size));
    return inq_queries_learn(&g->queries, replay, &job);
}

inq_mention inq_graph_mention(const inq_graph_learner *g, const uint32_t *vertices, size_t size)
{
    inq_mention mention;
    INQ_AUTO inq_text names = {0};
    inq_text_add_names(&names, g->names, vertices, size, INQ_VERTICES_MENTIONED);
    snprintf(mention.text, sizeof mention.text, "{%.390s}", inq_text_string(&names));
    return mention;
}

inq_mention inq_graph_mention_pair(const inq_graph_learner *g, uint32_t a, uint32_t b)
{
    return inq_graph_mention(g, (uint32_t[]){a, b}, 2);
}

inq_mention inq_graph_mention_answer(const inq_graph_learner *g, double value)
{
    inq_mention mention;
    if (g->ask == INQ_ASK_ANY)
        g_strlcpy(mention.text, value != 0 ? "yes" : "no", sizeof mention.text);
    else if (isinf(value))
        g_strlcpy(mention.text, "no path", sizeof mention.text);
    else
        g_ascii_formatd(mention.text, sizeof mention.text, "%.15g", value);
    return mention;
}

/* Null if some graph could give this answer, or else why none could. */
static const char *flaw_of(const inq_graph_learner *g, size_t size, double value)
{
    if (g->ask == INQ_ASK_DISTANCE && value <= 0)
        return "two vertices are a positive distance apart";
    if (g->any_value)
        return NULL;
    if (g->ask == INQ_ASK_DISTANCE)
        return isinf(value) || (value == floor(value) && value < g->size)
                   ? NULL
                   : "that is no number of hops among these vertices, and other lengths can be "
                     "learned only in a tree";
    if (value < 0)
        return "a count cannot be negative";
    if (g->options->simple && value > (double)size * (double)(size - 1) / 2)
        return "they cannot hold so many edges without weights or loops";
    return NULL;
}

static inq_status accept(inq_graph_learner *g, const inq_graph_question *question)
{
    const uint32_t *vertices = question->vertices;
    if (inq_queries_reply(&g->queries, question->number) == INQ_CANNOT_TELL)
        return INQ_PUSH(g->values, question->expected); /* only a check can do without */
    const double value = inq_queries_value(&g->queries, question->number);
    const char *flaw = flaw_of(g, question->size, value);
    if (!flaw && isnan(question->expected) && g->ask == INQ_ASK_DISTANCE)
        INQ_TRY(INQ_PUSH(g->distances, (inq_edge){vertices[0], vertices[1], value}));
    if (!flaw && (isnan(question->expected) || question->expected == value))
        return INQ_PUSH(g->values, value);
    const uint32_t pair[] = {INQ_MIN(vertices[0], vertices[1]), INQ_MAX(vertices[0], vertices[1])};
    return INQ_FAIL(
        INQ_CONTRADICTION, "%s %s was answered '%s', but %s%s%s", inq_ask_name(g->ask),
        inq_graph_mention(g, question->size == 2 ? pair : vertices, question->size).text,
        inq_graph_mention_answer(g, value).text,
        flaw ? flaw : "the answers before this spot check imply '",
        flaw ? "" : inq_graph_mention_answer(g, question->expected).text, flaw ? "" : "'");
}

/* Takes answers as they come, so that an impossible one ends a long queue early. */
static inq_status collect(inq_graph_learner *g)
{
    while (g->values.size < g->queue.size &&
           inq_queries_reply(&g->queries, g->queue.at[g->values.size].number) != INQ_OPEN)
        INQ_TRY(accept(g, &g->queue.at[g->values.size]));
    return INQ_OK;
}

static inq_status add_question(inq_graph_learner *g, inq_graph_question queued,
                               inq_confidence confidence)
{
    assert(queued.size <= g->most);
    if (g->waited)
        g->queue.size = g->values.size = 0;
    g->waited = false;
    g->asked++;
    g->checks += isnan(queued.expected) ? 0U : 1U;
    const inq_question question = {g->ask, .size = queued.size, .items = g->vertices};
    INQ_TRY(inq_queries_add(&g->queries, &question, confidence, &queued.number));
    INQ_TRY(INQ_PUSH(g->queue, queued));
    return collect(g);
}

inq_status inq_graph_queue_check(inq_graph_learner *g, inq_confidence confidence, double expected)
{
    const size_t size = inq_bits_list(g->set, g->words, g->vertices);
    inq_bits_clear(g->set, g->words);
    inq_graph_question queued = {.size = (uint32_t)size, .expected = expected};
    memcpy(queued.vertices, g->vertices, INQ_MIN(size, INQ_VERTICES_MENTIONED) * sizeof(uint32_t));
    return add_question(g, queued, confidence);
}

inq_status inq_graph_queue(inq_graph_learner *g)
{
    return inq_graph_queue_check(g, INQ_WORKING, NAN);
}

inq_status inq_graph_queue_pair(inq_graph_learner *g, uint32_t a, uint32_t b)
{
    g->vertices[a != b] = INQ_MAX(a, b);
    g->vertices[0] = INQ_MIN(a, b);
    const inq_graph_question queued = {.size = 1 + (a != b), .vertices = {a, b}, .expected = NAN};
    return add_question(g, queued, INQ_WORKING);
}

inq_status inq_graph_wait(inq_graph_learner *g)
{
    if (g->waited)
        g->queue.size = g->values.size = 0;
    g->waited = true;
    const inq_status status = inq_queries_flush(&g->queries);
    if (inq_has_result(status))
        INQ_TRY(collect(g));
    return status;
}

inq_status inq_graph_ask(inq_graph_learner *g, double *value)
{
    INQ_TRY(inq_graph_queue(g));
    INQ_TRY(inq_graph_wait(g));
    *value = INQ_LAST(g->values);
    return INQ_OK;
}

inq_status inq_graph_ask_pair(inq_graph_learner *g, uint32_t a, uint32_t b, double *value)
{
    INQ_TRY(inq_graph_queue_pair(g, a, b));
    INQ_TRY(inq_graph_wait(g));
    *value = INQ_LAST(g->values);
    return INQ_OK;
}

/* Many commands take an empty list to mean everything, so the empty set is drawn again. It could
 * show no difference, and so the chance of showing one only rises. */
void inq_graph_form_random(inq_graph_learner *g, inq_random *random)
{
    if (inq_graph_is_limited(g)) {
        for (uint32_t i = 0; i < g->most; i++)
            inq_bits_add(g->set, inq_random_below(random, g->size));
        return;
    }
    do {
        for (size_t i = 0; i < g->words; i++)
            g->set[i] = inq_random_bits(random);
        g->set[g->words - 1] &= UINT64_MAX >> (g->words * 64 - g->size);
    } while (inq_bits_next(g->set, g->words, 0) == INQ_NONE);
}
