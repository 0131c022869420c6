/* A combination that has never passed may still be too small: it may fail beside most values of
 * some factor, and pass beside the rest. So it is run in a covering array of its own, beside every
 * other value. One below the size that is sought could be several larger conflicts in any
 * arrangement, and is also run beside many pairs. Any pass sends it back to be grown. */
#include "conflicts/factors/search.h"

#include <string.h>

static bool bears_on(const inq_factor_search *s, uint32_t run, inq_indices values)
{
    return inq_factor_search_holds(s, run, values) && !inq_factor_search_explains(s, run) &&
           inq_runs_may_be_bad(&s->runs, run, INQ_RUN_FIRM(1));
}

typedef struct {
    inq_tuple_counts coverage;
    inq_indices round;
    uint32_t runs, wanted; /* that hold the finding */
} confirming_array;

static void clear_array(confirming_array *array)
{
    inq_tuple_counts_clear(&array->coverage);
    inq_free(array->round.at);
}

/* An array of single values is always finished; one of pairs only lasts for the runs wanted. */
static inq_status form_round(inq_factor_search *s, inq_indices values, confirming_array *array)
{
    inq_tuple_counts *coverage = &array->coverage;
    for (array->round.size = 0; array->round.size < inq_queries_round(&s->runs.queries);) {
        const bool has_enough = array->runs >= array->wanted;
        if (has_enough && (coverage->strength > 1 || coverage->times > 1))
            break;
        bool built;
        INQ_TRY(inq_tuple_counts_next(coverage, &s->nogoods, values, &s->random, s->configuration,
                                      &built));
        if (!built && (has_enough || array->runs == 0))
            break;
        coverage->times += !built;
        if (!built)
            continue;
        uint32_t run;
        INQ_TRY(inq_runs_enter(&s->runs, s->configuration, &run));
        INQ_TRY(INQ_PUSH(array->round, run));
        inq_tuple_counts_add(coverage, s->configuration, 1);
        array->runs++;
    }
    return INQ_OK;
}

/* Stops at the first pass. */
static inq_status run_array(inq_factor_search *s, const inq_factor_finding *finding,
                            uint32_t strength, uint32_t wanted, uint32_t *pass)
{
    INQ_AUTO_CLEAR(clear_array) confirming_array array = {.wanted = wanted};
    INQ_TRY(inq_tuple_counts_init(&array.coverage, s->factors, strength));
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++) {
        if (bears_on(s, run, finding->values)) {
            inq_tuple_counts_add(&array.coverage, inq_runs_at(&s->runs, run), 1);
            array.runs++;
        }
    }
    for (;;) {
        INQ_TRY(inq_factor_search_recall_pass(s, finding->values, finding->witness, INQ_RUN_SURE(1),
                                              pass));
        if (*pass != INQ_NONE)
            return INQ_OK;
        INQ_TRY(form_round(s, finding->values, &array));
        if (array.round.size == 0)
            return INQ_OK;
        INQ_TRY(inq_runs_settle(&s->runs, array.round, INQ_RUN_FIRM(1)));
    }
}

static uint32_t rank_witness(const inq_factor_search *s, uint32_t run)
{
    const uint32_t failures = inq_queries_count(&s->runs.queries, run, true);
    return failures ? UINT16_MAX + failures : inq_queries_at(&s->runs.queries, run)->skipped;
}

/* The run that has failed most often, or else been skipped. There is none if the finding follows
 * from the nogoods. */
static uint32_t choose_witness(const inq_factor_search *s, inq_indices values)
{
    uint32_t witness = INQ_NONE;
    for (uint32_t run = 0; run < inq_runs_size(&s->runs); run++)
        if (bears_on(s, run, values) &&
            (witness == INQ_NONE || rank_witness(s, run) > rank_witness(s, witness)))
            witness = run;
    return witness;
}

inq_status inq_factor_search_confirm(inq_factor_search *s, inq_factor_finding *finding)
{
    INQ_AUTO inq_indices before = {0};
    while (finding->witness != INQ_NONE) {
        const inq_indices *values = &finding->values;
        uint32_t pass;
        INQ_TRY(run_array(s, finding, 1, inq_factors_tuning.confirming_runs, &pass));
        if (pass == INQ_NONE && values->size < s->size)
            INQ_TRY(run_array(s, finding, 2, inq_factors_tuning.small_confirming_runs, &pass));
        before.size = 0;
        INQ_TRY(INQ_APPEND(before, values->at, values->size));
        finding->witness = choose_witness(s, *values);
        if (finding->witness != INQ_NONE)
            INQ_TRY(inq_factor_search_locate(s, finding));
        if (pass == INQ_NONE && values->size == before.size &&
            memcmp(values->at, before.at, before.size * sizeof *before.at) == 0)
            break;
    }
    return INQ_OK;
}
