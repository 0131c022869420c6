/* The time and memory that learning a sparse graph by counts takes, apart from the black box. Exits
 * 1 if 20,000 vertices take more than 500 MB, or 15 times as long a question as 2,000 do. */
#include "graph/graphs.h"
#include "oracle/oracle.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

typedef struct {
    inq_oracle *inner;
    clock_t spent;
} stopwatch;

static inq_status answer_timed(void *self, const inq_round *round)
{
    stopwatch *watch = self;
    const clock_t start = clock();
    const inq_status status = inq_oracle_forward(watch->inner, round);
    watch->spent += clock() - start;
    return status;
}

static double peak_megabytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

/* Returns the learner's own seconds a question. */
static double measure(uint32_t size)
{
    static const inq_oracle_type timed = {.answer = answer_timed};
    inq_random random = inq_random_from(size);
    inq_graph *hidden = test_graph(TEST_RANDOM, size, size + size / 2, &random), *learned;
    inq_oracle *oracle;
    assert_ok(inq_graph_simulate(hidden, &oracle));
    stopwatch watch = {oracle};
    assert_ok(inq_oracle_wrap(&oracle, &timed, &watch));
    assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));

    const clock_t start = clock();
    assert_ok(inq_graph_learn(oracle, hidden->vertices, &(inq_graph_options){INQ_ASK_COUNT},
                              &(inq_plan){0}, &learned));
    const double seconds = (double)(clock() - start - watch.spent) / CLOCKS_PER_SEC;
    require(test_graph_equal(hidden, learned));
    const uint64_t questions = inq_oracle_facts(oracle).questions;
    printf("n = %" PRIu32 ", m = %zu: %" PRIu64 " counts, %.2f s, %.1f µs a count, peak %.0f MB\n",
           size, hidden->edges.size, questions, seconds, 1e6 * seconds / (double)questions,
           peak_megabytes());
    inq_oracle_free(oracle);
    inq_graph_free(learned);
    inq_graph_free(hidden);
    return seconds / (double)questions;
}

int main(void)
{
    const double small = measure(2000), large = measure(20000);
    printf("a question takes %.1f times as long\n", large / small);
    return large > 15 * small || peak_megabytes() > 500;
}
