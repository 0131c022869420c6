/* The learner of conflicts, from start to end:
 *
 * 1. Ask all items together.
 * 2. Hunt until every item and pair has passed or is a conflict (hunt.c, odds.c).
 * 3. Choose the items to drop, and ask the rest (drop.c).
 * 4. Ask a clean cover, which repeats the hunt's passes and reaches larger sizes (cover.c).
 * 5. Audit the result (audit.c), and go back to 3 if anything has changed.
 *
 * Whenever a set fails, a chase narrows it to a conflict (chase.c, narrow.c). */
#include "graph/conflicts/inquiry.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_ITEMS = 1000000,
    MOST_VERTICES = 100000,
    MOST_TRACKED = 20000, /* items whose pairs are hunted; past that the cover finds all */
    MOST_TURNS = 100,     /* of steps 3 to 5 without a net gain in findings */
};

/* The accepted chance that some conflict hid in every run that held it. */
#define RISK 0.0015

/* The share of hidden failures to be ready for, until enough failures in a row speak against it. */
#define FEARED_MISS_RATE 0.1

static bool is_baseline(const inq_inquiry *q)
{
    return q->options.method != INQ_CONFLICTS_WEIGHTED;
}

static inq_status check_options(const inq_conflicts_options *options, uint32_t items)
{
    const uint32_t most = options->graph ? MOST_VERTICES : MOST_ITEMS;
    if (items > most)
        return INQ_FAIL(INQ_TOO_LARGE, "there are %" PRIu32 " items, and the most is %" PRIu32,
                        items, most);
    if (options->size > INQ_CONFLICTS_MOST_SIZE)
        return INQ_FAIL(INQ_TOO_LARGE, "the size of a combination can be at most %d",
                        INQ_CONFLICTS_MOST_SIZE);
    if (options->method > INQ_CONFLICTS_DDMIN)
        return INQ_FAIL(INQ_BAD_INPUT, "there is no such method");
    if (options->graph && (options->size != 2 || options->needs || options->always_size ||
                           options->masked || options->max_items == 1))
        return INQ_FAIL(INQ_BAD_INPUT, "a graph has pairs, and no needs, pins or masking");
    if (options->expected_pairs > 0 && !options->graph)
        return INQ_FAIL(INQ_BAD_INPUT, "only a graph has expected pairs");
    for (size_t i = 0; i < 2 * options->expected_pairs; i++)
        if (options->expected[i] >= items || options->expected[i] == options->expected[i ^ 1])
            return INQ_FAIL(INQ_BAD_INPUT, "expected pair %zu is not two items", i / 2);
    return INQ_OK;
}

static inq_status start(inq_inquiry *q, inq_oracle *oracle)
{
    const inq_conflicts_options *options = &q->options;
    const uint32_t items = inq_names_size(q->names);
    const bool ddmin = options->method == INQ_CONFLICTS_DDMIN;
    const bool pairs =
        !is_baseline(q) && options->size > 1 && (options->graph || items <= MOST_TRACKED);
    INQ_TRY(check_options(options, items));
    q->hunted = ddmin ? 0 : pairs || is_baseline(q) ? 2 : options->size == 1;
    q->strict = options->first || options->masked || ddmin;
    q->earliness = -1;
    q->random = inq_random_from(q->plan->seed);
    INQ_TRY(inq_constraints_init(&q->rules, items, options, &q->random));
    INQ_TRY(inq_findings_init(&q->findings, &q->rules));
    INQ_TRY(inq_odds_init(&q->odds, &q->rules, !options->graph, pairs));
    q->logbook = (inq_logbook){oracle,
                               q->plan,
                               &q->rules,
                               &q->odds,
                               .credulous = is_baseline(q),
                               .forgetful = options->graph && !ddmin};
    INQ_TRY(inq_logbook_init(&q->logbook));
    INQ_TRY(inq_blend_init(&q->blend, &q->findings));
    INQ_TRY(INQ_RESERVE(q->list, items));
    INQ_TRY(INQ_NEW(q->set, q->rules.words));
    INQ_TRY(INQ_NEW(q->kept, q->rules.words));
    return INQ_NEW(q->weights, (size_t)items + 1);
}

static void finish(inq_inquiry *q)
{
    for (size_t i = 0; i < q->chases.size; i++)
        inq_chase_clear(&q->chases.at[i]);
    inq_free(q->chases.at);
    inq_free(q->weights);
    inq_free(q->kept);
    inq_free(q->set);
    inq_free(q->list.at);
    inq_blend_clear(&q->blend);
    inq_logbook_clear(&q->logbook);
    inq_odds_clear(&q->odds);
    inq_findings_clear(&q->findings);
    inq_constraints_clear(&q->rules);
}

/* These tell nothing of how common other edges are, so the model does not hear of them. */
static inq_status ask_expected(inq_inquiry *q)
{
    const size_t pairs = is_baseline(q) ? 0 : q->options.expected_pairs;
    for (size_t i = 0; i < pairs; i++)
        inq_logbook_consult(&q->logbook, q->options.expected + 2 * i, 2, INQ_CARE_ROUGH);
    const inq_status status = inq_logbook_run(&q->logbook);
    if (status != INQ_OK && status != INQ_BUDGET_SPENT)
        return status;
    for (size_t i = 0; i < pairs; i++) {
        const uint32_t *pair = q->options.expected + 2 * i;
        if (inq_odds_is_open(&q->odds, pair[0], pair[1]) &&
            inq_logbook_consult(&q->logbook, pair, 2, INQ_CARE_ROUGH) == INQ_SET_FAILS) {
            INQ_TRY(inq_findings_add(&q->findings, INQ_FOUND_CONFLICT, pair, 2));
            inq_odds_close(&q->odds, pair, 2);
        }
    }
    return status;
}

static inq_status search(inq_inquiry *q)
{
    const inq_indices all = q->rules.order;
    if (all.size < 1u + q->options.graph)
        return INQ_OK;
    if (q->options.method == INQ_CONFLICTS_ANGLUIN_CHEN)
        return inq_inquiry_angluin_chen(q);
    INQ_TRY(ask_expected(q));
    if (!q->rules.limited && q->findings.all.size == 0)
        INQ_TRY(inq_chase_one(q, all.at, all.size, INQ_CARE_ROUGH));
    return q->hunted > 0 ? inq_inquiry_hunt(q) : INQ_OK;
}

/* How many passes each combination needs. Without a contradiction, the feared rate is as likely as
 * it is that so many runs would all have failed. */
static uint32_t count_covers(const inq_inquiry *q)
{
    if (is_baseline(q))
        return 1;
    const inq_logbook *logbook = &q->logbook;
    const double miss = logbook->erratic ? inq_logbook_miss_rate(logbook) : FEARED_MISS_RATE;
    const double credence = logbook->erratic ? 1 : pow(1 - miss, (double)logbook->caught);
    const double at_stake = credence * (q->findings.conflicts + 1);
    return (uint32_t)fmax(ceil(log(RISK / at_stake) / log(miss)), 2);
}

static inq_status take_turn(inq_inquiry *q)
{
    if (!q->options.graph && !inq_inquiry_has_enough(q))
        INQ_TRY(inq_inquiry_drop(q));
    if (!is_baseline(q))
        INQ_TRY(inq_audit_passes(q));
    q->evidence.covers = count_covers(q);
    const uint32_t times = q->evidence.covers - (q->options.size <= q->hunted);
    if (times > 0 && !inq_inquiry_has_enough(q))
        INQ_TRY(inq_inquiry_cover(q, times));
    if (q->options.masked && q->unmasked != q->findings.version + 1) {
        INQ_TRY(inq_inquiry_unmask(q));
        q->unmasked = q->findings.version + 1;
    }
    return is_baseline(q) ? INQ_OK : inq_audit_all(q);
}

static inq_status conclude(inq_inquiry *q)
{
    for (uint32_t turns = 0, most_found = 0; turns < MOST_TURNS; turns++) {
        const uint32_t version = q->findings.version;
        const bool erratic = q->logbook.erratic, strict = q->strict;
        INQ_TRY(take_turn(q));
        if (version == q->findings.version && erratic == q->logbook.erratic &&
            strict == q->strict && q->evidence.covers >= count_covers(q))
            return INQ_OK;
        if (q->findings.conflicts > most_found) {
            most_found = q->findings.conflicts;
            turns = 0;
        }
    }
    return INQ_FAIL(INQ_CONTRADICTION, "the black box is too erratic to learn from: its conflicts "
                                       "come and go; look for state that runs leave behind");
}

inq_status inq_conflicts_learn(inq_oracle *oracle, const inq_names *names,
                               const inq_conflicts_options *options, const inq_plan *plan,
                               inq_conflicts **conflicts)
{
    *conflicts = NULL;
    inq_inquiry q = {names, options ? *options : (inq_conflicts_options){0}, plan};
    q.options.size = q.options.size ? q.options.size : 2;
    inq_status status = start(&q, oracle);
    if (status == INQ_OK)
        status = search(&q);
    if (status == INQ_OK && !q.logbook.forgetful)
        status = conclude(&q);
    if (status == INQ_OK || status == INQ_BUDGET_SPENT) {
        const inq_status written = inq_inquiry_result(&q, status == INQ_OK, conflicts);
        status = written == INQ_OK ? status : written;
    }
    finish(&q);
    return status;
}
