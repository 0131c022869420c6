/* Holding the tree against answers: those that shaped it, spare pairs, and repeats. */
#include "tree/exact/steps.h"

double inq_partial_error(const inq_partial_tree *t, uint32_t a, uint32_t b, double distance)
{
    const uint32_t from = t->items[a].node, to = t->items[b].node;
    const double *depth = t->depth.at;
    return fabs(depth[from] + depth[to] - 2 * depth[inq_partial_meet(t, from, to)] - distance);
}

static bool misses(const inq_partial_tree *t, const uint32_t *pair, double distance)
{
    return inq_partial_error(t, pair[0], pair[1], distance) >
           inq_exact_tuning.misfit_tolerances * t->tolerance;
}

static inq_status check_pairs(inq_partial_tree *t, size_t first)
{
    for (size_t number = first; number < t->metric->pairs.size; number++) {
        const uint32_t *pair = inq_pair_items(t->metric->queries, (uint32_t)number);
        if (inq_partial_has(t, pair[0]) && inq_partial_has(t, pair[1]) &&
            misses(t, pair, t->metric->pairs.at[number].distance)) {
            t->misfit[0] = pair[0];
            t->misfit[1] = pair[1];
            t->has_misfit = true;
            return INQ_CONTRADICTION;
        }
    }
    return INQ_OK;
}

inq_status inq_partial_check(inq_partial_tree *t, size_t first)
{
    INQ_TRY(inq_partial_lay_out(t));
    return check_pairs(t, first);
}

static inq_status ask_and_check(inq_partial_tree *t)
{
    const size_t first = t->metric->pairs.size;
    INQ_TRY(inq_partial_ask(t));
    return check_pairs(t, first);
}

void inq_summary_count_pair(inq_tree_summary *summary, const inq_queries *queries, uint32_t number,
                            bool used)
{
    if (inq_queries_reply(queries, number) != INQ_ANSWERED)
        summary->unmeasurable++;
    else if (isinf(inq_queries_value(queries, number)))
        summary->saturated++;
    else
        summary->checked += !used;
}

/* ---- A sample of pairs ---- */

/* The items from left to right. */
static inq_status line_up(const inq_partial_tree *t, uint32_t *line)
{
    INQ_AUTO uint32_t *starts = NULL;
    INQ_TRY(INQ_NEW(starts, t->layout.size + 1));
    for (uint32_t item = 0; item < t->size; item++)
        starts[t->layout.place_of[t->items[item].node] + 1]++;
    for (uint32_t place = 1; place < t->layout.size; place++)
        starts[place] += starts[place - 1];
    for (uint32_t item = 0; item < t->size; item++)
        line[starts[t->layout.place_of[t->items[item].node]]++] = item;
    return INQ_OK;
}

/* A wrong answer between close items shows only against their neighbours, so partners are drawn
 * from near and far in the line, evenly on a logarithmic scale. */
static inq_status want_partner(inq_partial_tree *t, const uint32_t *line, uint32_t position)
{
    const uint32_t size = t->size, scales = 32 - (uint32_t)__builtin_clz(size);
    for (uint32_t i = 0; i < inq_exact_tuning.partner_tries; i++) {
        const size_t reach = (size_t)2 << inq_random_below(&t->random, scales);
        const size_t offset = (1 + inq_random_below(&t->random, reach)) % size;
        const bool leftwards = inq_random_below(&t->random, 2);
        const uint32_t partner = line[(position + (leftwards ? size - offset : offset)) % size];
        if (offset && !inq_pair_is_entered(t->metric->queries, line[position], partner))
            return inq_metric_want(t->metric, line[position], partner);
    }
    return INQ_OK;
}

/* The spare pairs for so many new items, less those that give way to so many repeats. */
static size_t sample_size(const inq_partial_tree *t, size_t items, size_t repeats)
{
    const size_t few =
        INQ_MIN(inq_exact_tuning.fewest_spare, inq_exact_tuning.partner_tries * items);
    const size_t whole = INQ_MAX(items / inq_exact_tuning.items_per_spare, few);
    if (t->metric->pairs.size < inq_exact_tuning.short_run)
        return whole;
    const double allowed = inq_exact_tuning.extra_cost * (double)(t->metric->pairs.size + whole);
    const double left = (double)whole - fmax((double)repeats - allowed, 0);
    return (size_t)fmax(left, inq_exact_tuning.kept_spare * (double)whole);
}

/* The first few come alone, since they are enough to show that the answers are rounded or noisy. */
static inq_status check_sample(inq_partial_tree *t, size_t repeats)
{
    INQ_AUTO uint32_t *line = NULL;
    INQ_AUTO inq_indices fresh = {0}; /* the new items' positions in the line */
    INQ_TRY(INQ_NEW(line, t->size));
    INQ_TRY(line_up(t, line));
    for (uint32_t position = 0; position < t->size; position++)
        if (t->items[line[position]].order)
            INQ_TRY(INQ_PUSH(fresh, position));
    inq_random_shuffle(&t->random, fresh.at, fresh.size);

    const size_t sample = sample_size(t, fresh.size, repeats);
    for (size_t i = 0, next = 0; i < sample && next < fresh.size; i++) {
        INQ_TRY(want_partner(t, line, fresh.at[next]));
        next = next + 1 < fresh.size ? next + 1 : 0;
        if (i + 1 == inq_exact_tuning.fewest_spare || i + 1 == sample)
            INQ_TRY(ask_and_check(t));
    }
    return INQ_OK;
}

/* ---- All pairs ---- */

/* Asks an item's pairs with all earlier ones apart from the metric, which wants only those that
 * the tree misses. */
static inq_status screen_row(inq_partial_tree *t, uint32_t item, inq_tree_summary *summary)
{
    inq_metric *metric = t->metric;
    const inq_queries *kept = metric->queries;
    INQ_AUTO_CLEAR(inq_queries_clear)
    inq_queries row = {
        .oracle = kept->oracle,
        .plan = kept->plan,
        .open_round = kept->open_round,
        .done = kept->done,
        .lost = kept->lost, /* so that retries which never help do not start again in each row */
    };
    uint32_t number;
    for (uint32_t other = 0; other < item; other++)
        if (!inq_pair_is_entered(kept, other, item))
            INQ_TRY(inq_pair_add(&row, other, item, INQ_BELIEVED, &number));
    INQ_TRY(inq_queries_flush(&row));
    for (number = 0; number < inq_queries_size(&row); number++) {
        const uint32_t *pair = inq_pair_items(&row, number);
        if (misses(t, pair, inq_metric_read(&row, number, metric->options->similarity)))
            INQ_TRY(inq_metric_want(metric, pair[0], pair[1]));
        else
            inq_summary_count_pair(summary, &row, number, false);
    }
    return INQ_OK;
}

/* Cheap answers are not kept, or they would take more memory than the matrix. The first rows are,
 * since they are the ones that a coarser rounding would ask again. */
static inq_status check_all(inq_partial_tree *t, inq_tree_summary *summary)
{
    const bool cheap = inq_oracle_facts(t->metric->queries->oracle).cheap;
    for (uint32_t item = 1; item < t->size; item++) {
        t->metric->queries->done = (double)item / t->size * item / t->size;
        if (cheap && item > inq_exact_tuning.rows_kept)
            INQ_TRY(screen_row(t, item, summary));
        else
            for (uint32_t other = 0; other < item; other++)
                INQ_TRY(inq_metric_want(t->metric, other, item));
        INQ_TRY(ask_and_check(t));
    }
    return INQ_OK;
}

/* ---- The whole check ---- */

inq_status inq_partial_verify(inq_partial_tree *t, bool all, inq_tree_summary *summary)
{
    inq_queries *queries = t->metric->queries;
    queries->done = 1;
    INQ_TRY(inq_partial_check(t, 0));
    if (queries->plan->reliable)
        return all ? check_all(t, summary) : check_sample(t, 0);

    INQ_AUTO inq_indices critical = {0};
    INQ_TRY(inq_partial_find_critical(t, &critical));
    INQ_TRY(all ? check_all(t, summary) : check_sample(t, critical.size));
    INQ_TRY(inq_partial_find_critical(t, &critical)); /* the spare pairs have checked some */

    /* These are few, so more answers for each cost little once all others are repeated too. */
    const inq_confidence confidence = queries->noise.erratic ? INQ_PROVED : INQ_CONFIRMED;
    for (size_t i = 0; i < critical.size; i++) {
        const uint32_t *pair = inq_pair_items(queries, critical.at[i]);
        uint32_t number;
        INQ_TRY(inq_pair_add(queries, pair[0], pair[1], confidence, &number));
    }
    INQ_TRY(inq_queries_add_controls(queries));
    return inq_queries_flush(queries);
}
