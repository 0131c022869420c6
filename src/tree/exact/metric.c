#include "tree/exact/metric.h"

#include "tree/survey.h"

inq_status inq_metric_want(inq_metric *metric, uint32_t a, uint32_t b)
{
    uint32_t number;
    return a == b ? INQ_OK : inq_pair_add(metric->queries, a, b, INQ_WORKING, &number);
}

inq_status inq_metric_prove(inq_metric *metric, const uint32_t *items, size_t size)
{
    uint32_t number;
    for (size_t j = 1; j < size; j++)
        for (size_t i = 0; i < j; i++)
            if (items[i] != items[j])
                INQ_TRY(inq_pair_add(metric->queries, items[i], items[j], INQ_PROVED, &number));
    return inq_queries_flush(metric->queries);
}

static void count_digits(inq_metric *metric, double answer)
{
    const double rounding = 1e-15 * fmax(answer, metric->options->similarity);
    const int exponent = (int)floor(log10(answer));
    int digits = 1;
    for (; digits < inq_exact_tuning.countable_digits; digits++)
        if (fabs(remainder(answer, pow(10, exponent + 1 - digits))) < rounding)
            break;
    metric->digits = INQ_MAX(metric->digits, digits);
    metric->decimals = INQ_MAX(metric->decimals, digits - 1 - exponent);
}

static inq_status refuse_negative(inq_metric *metric, uint32_t number, double distance)
{
    const uint32_t *pair = inq_pair_items(metric->queries, number), items[] = {pair[0], pair[1]};
    INQ_TRY(inq_metric_prove(metric, items, 2));
    const inq_status status = inq_pair_refuse_negative(metric->queries->names, items,
                                                       metric->options->similarity, distance);
    return status == INQ_CONTRADICTION ? inq_queries_real_clash(metric->queries) : status;
}

static inq_status record(inq_metric *metric, uint32_t number)
{
    const uint32_t *pair = inq_pair_items(metric->queries, number);
    if (pair[0] == pair[1]) /* asked only for the survey */
        return INQ_PUSH(metric->pairs, (inq_measurement){0});
    const double distance = inq_metric_read(metric->queries, number, metric->options->similarity);
    if (distance < 0 && distance < -inq_metric_unit(metric, INQ_ROUNDED_TO_FLOAT))
        return refuse_negative(metric, number, distance);
    if (isnan(distance)) {
        metric->has_gaps = true;
    } else {
        const double answer = inq_queries_value(metric->queries, number);
        metric->largest = fmax(metric->largest, fmax(distance, answer));
        if (number < inq_exact_tuning.digits_sample && answer > 0)
            count_digits(metric, answer);
    }
    return INQ_PUSH(metric->pairs, (inq_measurement){distance});
}

static inq_status flush(inq_metric *metric)
{
    INQ_TRY(inq_queries_flush(metric->queries));
    while (metric->pairs.size < inq_queries_size(metric->queries))
        INQ_TRY(record(metric, (uint32_t)metric->pairs.size));
    metric->queries->margin =
        inq_exact_tuning.tolerance_units * inq_metric_unit(metric, INQ_ROUNDED_TO_FLOAT);
    return INQ_OK;
}

static inq_status judge(inq_metric *metric, inq_confidence confidence, bool is_whole)
{
    inq_queries *queries = metric->queries;
    uint32_t own;
    INQ_TRY(inq_pair_add(queries, 0, 0, confidence, &own));
    INQ_TRY(flush(metric));
    inq_distance_survey survey = {
        .names = queries->names,
        .options = metric->options,
        .is_outside = !inq_oracle_facts(queries->oracle).cheap,
        .is_trusted = queries->plan->reliable,
        .own = inq_metric_read(queries, own, metric->options->similarity),
    };
    for (uint32_t number = 0; number < metric->pairs.size; number++) {
        const uint32_t *pair = inq_pair_items(queries, number);
        if (number != own)
            inq_survey_add(&survey, pair[0], pair[1], metric->pairs.at[number].distance);
    }
    return inq_survey_judge(&survey, is_whole);
}

inq_status inq_metric_survey(inq_metric *metric, bool is_whole)
{
    if (metric->pairs.size == 0)
        return INQ_OK;
    inq_status status = judge(metric, INQ_WORKING, is_whole);
    if (status == INQ_BAD_INPUT || status == INQ_BOX_BROKE)
        status = judge(metric, INQ_PROVED, is_whole);
    return status == INQ_BUDGET_SPENT ? INQ_OK : status;
}

/* Without any distance, the learner would go on to ask every pair. */
inq_status inq_metric_ask(inq_metric *metric)
{
    INQ_TRY(flush(metric));
    if (metric->is_surveyed || metric->largest > 0 || !metric->has_gaps ||
        metric->pairs.size < inq_survey_tuning.dead_answers)
        return INQ_OK;
    metric->is_surveyed = true;
    return inq_metric_survey(metric, false);
}

bool inq_metric_has_spare(const inq_metric *metric)
{
    for (size_t number = 0; number < metric->pairs.size; number++)
        if (!metric->pairs.at[number].used && metric->pairs.at[number].distance > 0)
            return true;
    return false;
}

inq_status inq_metric_use(inq_metric *metric, uint32_t a, uint32_t b, double *distance)
{
    *distance = 0;
    if (a == b)
        return INQ_OK;
    uint32_t number;
    INQ_TRY(inq_pair_add(metric->queries, a, b, INQ_WORKING, &number));
    if (number >= metric->pairs.size)
        INQ_TRY(inq_metric_ask(metric));
    metric->pairs.at[number].used = true;
    *distance = metric->pairs.at[number].distance;
    return INQ_OK;
}

double inq_metric_unit(const inq_metric *metric, inq_rounding rounding)
{
    if (metric->largest == 0)
        return 0;
    const double of_doubles = inq_exact_tuning.double_rounding * metric->largest;

    /* Programs print either so many digits or so many decimals. */
    const int fewest = inq_exact_tuning.fewest_digits;
    const double exponent = floor(log10(metric->largest));
    const double by_digits = exponent + 1 - INQ_MAX(metric->digits, fewest);
    const double by_decimals = fmin(-INQ_MAX(metric->decimals, fewest), exponent - 3);
    const double printed = fmax(of_doubles, pow(10, fmax(by_digits, by_decimals)));
    const double of_floats = fmax(printed, pow(10, exponent - 6));

    const double close = inq_exact_tuning.close_units;
    if (rounding == INQ_ROUNDED_TO_DOUBLE)
        return printed < close * of_doubles ? printed : of_doubles;
    return rounding == INQ_ROUNDED_AS_PRINTED && of_floats > close * printed ? printed : of_floats;
}
