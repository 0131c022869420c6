#include "order/suite.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

static void hear(void *context, uint32_t number, const inq_answer *answer)
{
    inq_suite *suite = context;
    for (size_t i = 0; i < suite->asked_size && answer->values; i++) {
        const inq_suite_run *run = &suite->asked[i];
        for (size_t k = 0; run->number == number && k < run->size; k++) {
            const double value = answer->values[run->tests[k]];
            if (isnan(value))
                continue;
            run->outcomes[k] = (uint8_t)fmin(value, INQ_OUTCOME_FATAL);
            suite->executed++;
        }
    }
}

inq_status inq_suite_open(inq_suite *suite, inq_oracle *oracle, const inq_names *names,
                          const inq_plan *plan)
{
    *suite = (inq_suite){oracle, *plan, names};
    suite->plan.errors = NULL;
    INQ_TRY(INQ_NEW(suite->places, inq_names_size(names)));
    for (uint32_t place = 0; place < inq_names_size(names); place++)
        suite->places[place] = place;
    return INQ_OK;
}

void inq_suite_clear(inq_suite *suite)
{
    inq_free(suite->places);
}

inq_status inq_suite_ask(inq_suite *suite, inq_queries *queries, inq_suite_run *runs, size_t count)
{
    if (!queries->oracle)
        *queries = (inq_queries){suite->oracle,          &suite->plan,
                                 suite->names,           .width = inq_names_size(suite->names),
                                 .skips_controls = true, .heard = hear,
                                 .context = suite};
    queries->done = suite->done;
    for (size_t i = 0; i < count; i++)
        memset(runs[i].outcomes, INQ_OUTCOME_NONE, runs[i].size);
    suite->asked = runs;
    suite->asked_size = 0;
    for (inq_suite_run *run = runs; run < runs + count; run++) {
        const XXH128_hash_t key = XXH3_128bits(run->tests, run->size * sizeof *run->tests);
        INQ_TRY(inq_queries_enter(queries, &key, sizeof key, &run->number));
        if (inq_queries_at(queries, run->number)->queued) { /* a round holds a question once */
            INQ_TRY(inq_queries_ask_attempts(queries));
            suite->asked = run;
            suite->asked_size = 0;
        }
        const inq_question question = {INQ_ASK_PERTURB, .size = run->size, .items = run->tests,
                                       .values = suite->places};
        INQ_TRY(inq_queries_queue_attempt(queries, run->number, &question));
        suite->asked_size++;
    }
    return inq_queries_ask_attempts(queries);
}
