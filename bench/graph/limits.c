/* What a limit on the items in a question costs, and what large rounds save, as Markdown.
 *
 *     bench_graph_limits items|rounds|errors */
#include "graph/jobs.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    uint32_t vertices, edges, most;
} setting;

static inq_facts run(test_graph_goal goal, inq_ask ask, setting size, inq_plan plan)
{
    const test_graph_job job = {
        "", goal, {ask, .max_items = size.most}, (size.edges + 0.5) / size.vertices};
    const test_learner learner = test_graph_learner(&job);
    inq_random random = inq_random_from(size.vertices);
    void *target = learner.generate(&job, &random, size.vertices), *result;
    inq_oracle *oracle;
    assert_ok(learner.simulate(target, &oracle));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
    assert_ok(learner.learn(&job, target, oracle, &plan, &result));
    require(learner.matches(target, result));
    const inq_facts facts = inq_oracle_facts(oracle);
    inq_oracle_free(oracle);
    learner.free_result(result);
    learner.free_target(target);
    return facts;
}

/* The map is true, so that the whole verification is paid for. */
static uint64_t count_questions(test_graph_goal goal, inq_ask ask, setting size, bool reliable)
{
    const inq_plan plan = {0, 24, .reliable = reliable};
    if (goal != TEST_VERIFY)
        return run(goal, ask, size, plan).questions;
    inq_random random = inq_random_from(size.vertices);
    inq_graph *graph = test_graph(TEST_RANDOM, size.vertices, size.edges, &random);
    const uint64_t questions =
        test_graph_verify(graph, graph, (inq_graph_options){ask, .max_items = size.most}, plan);
    inq_graph_free(graph);
    return questions;
}

static void print_items(void)
{
    static const setting sizes[] = {
        {300, 30, 24}, {1000, 1000, 30}, {1000, 1000, 200}, {500, 5000, 30}};
    static const test_graph_job jobs[] = {
        {"`graph`, any", TEST_GRAPH, {INQ_ASK_ANY}},
        {"`graph`, count", TEST_GRAPH, {INQ_ASK_COUNT}},
        {"`graph --known`, any", TEST_CHANGES, {INQ_ASK_ANY}},
        {"`graph --known`, count", TEST_CHANGES, {INQ_ASK_COUNT}},
        {"`graph --degrees`", TEST_DEGREES, {INQ_ASK_COUNT}},
        {"`partition`, any", TEST_PARTITION, {INQ_ASK_ANY}},
        {"`partition`, count", TEST_PARTITION, {INQ_ASK_COUNT}},
        {"`verify`, any", TEST_VERIFY, {INQ_ASK_ANY}},
        {"`verify`, count", TEST_VERIFY, {INQ_ASK_COUNT}},
    };
    const setting *end = sizes + INQ_COUNT_OF(sizes);
    printf("| Job |");
    for (const setting *s = sizes; s < end; s++)
        printf(" n = %u, m = %u, N = %u |", s->vertices, s->edges, s->most);
    printf("\n|---|--:|--:|--:|--:|\n| least that hold every pair |");
    for (const setting *s = sizes; s < end; s++)
        printf(" %.0f |", s->vertices * (s->vertices - 1.0) / s->most / (s->most - 1));
    for (const test_graph_job *job = jobs; job < jobs + INQ_COUNT_OF(jobs); job++) {
        printf("\n| %s |", job->title);
        for (const setting *s = sizes; s < end; s++)
            printf(" %" PRIu64 " (%" PRIu64 ") |",
                   count_questions(job->goal, job->options.ask, *s, false),
                   count_questions(job->goal, job->options.ask, *s, true));
        fflush(stdout);
    }
    printf("\n");
}

static void print_rounds(void)
{
    static const setting sizes[] = {
        {200, 200}, {1000, 1000}, {1000, 5000}, {200, 10000}, {300, 30, 24}};
    static const uint32_t rounds[] = {24, 64, 96, 384, 10000};
    printf("| Graph | `--round 24` | 64 | 96 | 384 | 10,000 |\n|---|--:|--:|--:|--:|--:|\n");
    for (const setting *s = sizes; s < sizes + INQ_COUNT_OF(sizes); s++) {
        printf("| n = %u, m = %u", s->vertices, s->edges);
        if (s->most)
            printf(", N = %u", s->most);
        for (size_t i = 0; i < INQ_COUNT_OF(rounds); i++) {
            const inq_facts cost = run(TEST_GRAPH, INQ_ASK_COUNT, *s, (inq_plan){0, rounds[i]});
            printf(" | %" PRIu64 " (%" PRIu64 ")", cost.rounds, cost.questions);
        }
        printf(" |\n");
    }
}

static void print_errors(void)
{
    for (const test_graph_job *job = test_graph_jobs; job->title; job++) {
        test_graph_job limited = *job;
        limited.options.max_items = 10;
        const test_learner learner = test_graph_learner(&limited);
        if (job->options.ask != INQ_ASK_DISTANCE && !job->options.method)
            test_learner_print_outcomes(job->title, &learner, 50, 100);
    }
}

int main(int count, char **arguments)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } tables[] = {{"items", print_items}, {"rounds", print_rounds}, {"errors", print_errors}};
    for (size_t i = 0; count == 2 && i < INQ_COUNT_OF(tables); i++) {
        if (strcmp(arguments[1], tables[i].name) == 0) {
            tables[i].print();
            return 0;
        }
    }
    fprintf(stderr, "usage: %s items|rounds|errors\n", arguments[0]);
    return 2;
}
