/* How every job on graphs ends when answers are wrong, as rows of Markdown.
 *
 *     bench_graph_errors [TRIALS [VERTICES]] */
#include "graph/jobs.h"

int main(int count, char **arguments)
{
    const uint32_t trials = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 1000;
    const uint32_t size = count > 2 ? (uint32_t)strtoul(arguments[2], NULL, 10) : 40;
    for (const test_graph_job *job = test_graph_jobs; job->title; job++) {
        const test_learner learner = test_graph_learner(job);
        test_learner_print_outcomes(job->title, &learner, size, trials);
    }
    return 0;
}
