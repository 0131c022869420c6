/* The learner of conflicts, from start to end:
 *
 * 1. Ask all items together.
 * 2. Hunt until every item and pair has passed or is a conflict (hunt.c, odds.c).
 * 3. Choose the items to drop, and ask the rest (drop.c).
 * 4. Ask a clean cover, which repeats the hunt's passes and reaches larger sizes (cover.c).
 * 5. Ask alone the pairs that resemble the conflicts, in case they were masked (lookalikes.c).
 * 6. Audit the result (audit.c), and go back to 3 if anything has changed.
 *
 * Whenever a set fails, a chase narrows it to a conflict (chase.c, narrow.c). */
#include "conflicts/sleuth.h"

#include <inttypes.h>
#include <math.h>

enum {
    MOST_ITEMS = 1000000,
    MOST_VERTICES = 100000,
    LEAST_COVERS = 2,
    MOST_TRACKED = 20000, /* items whose pairs are hunted; past that the cover finds all */
    MOST_TURNS = 100,     /* of steps 3 to 6 without a net gain in findings */
};

/* The accepted chance that some conflict hid in every run that held it. */
#define RISK 0.0015

/* Shares of hidden failures to be ready for, until enough failures in a row speak against them. */
static const double feared_miss_rates[] = {0.1, 0.25};

static bool is_baseline(const inq_sleuth *s)
{
    return s->options.method != INQ_CONFLICTS_WEIGHTED;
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

static inq_status start(inq_sleuth *s, inq_oracle *oracle)
{
    const inq_conflicts_options *options = &s->options;
    const uint32_t items = inq_names_size(s->names);
    const bool ddmin = options->method == INQ_CONFLICTS_DDMIN;
    const bool pairs =
        !is_baseline(s) && options->size > 1 && (options->graph || items <= MOST_TRACKED);
    INQ_TRY(check_options(options, items));
    s->hunted = ddmin ? 0 : pairs || is_baseline(s) ? 2 : options->size == 1;
    s->strict = options->first || options->masked || ddmin;
    s->earliness = -1;
    s->random = inq_random_from(s->plan->seed);
    INQ_TRY(inq_constraints_init(&s->rules, items, options, &s->random));
    INQ_TRY(inq_findings_init(&s->findings, &s->rules));
    INQ_TRY(inq_odds_init(&s->odds, &s->rules, !options->graph, pairs));
    s->logbook = (inq_logbook){oracle,
                               s->plan,
                               &s->rules,
                               &s->odds,
                               .credulous = is_baseline(s),
                               .forgetful = options->graph && !ddmin};
    INQ_TRY(inq_logbook_init(&s->logbook));
    INQ_TRY(inq_blend_init(&s->blend, &s->findings));
    INQ_TRY(INQ_RESERVE(s->list, items));
    INQ_TRY(INQ_NEW(s->set, s->rules.words));
    INQ_TRY(INQ_NEW(s->kept, s->rules.words));
    return INQ_NEW(s->weights, (size_t)items + 2);
}

static void finish(inq_sleuth *s)
{
    for (size_t i = 0; i < s->chases.size; i++)
        inq_chase_clear(&s->chases.at[i]);
    inq_free(s->chases.at);
    inq_free(s->guessed_needs.at);
    inq_free(s->weights);
    inq_free(s->kept);
    inq_free(s->set);
    inq_free(s->list.at);
    inq_blend_clear(&s->blend);
    inq_logbook_clear(&s->logbook);
    inq_odds_clear(&s->odds);
    inq_findings_clear(&s->findings);
    inq_constraints_clear(&s->rules);
}

/* These tell nothing of how common other edges are, so the model does not hear of them. */
static inq_status ask_expected(inq_sleuth *s)
{
    const size_t pairs = is_baseline(s) ? 0 : s->options.expected_pairs;
    for (size_t i = 0; i < pairs; i++)
        inq_logbook_consult(&s->logbook, s->options.expected + 2 * i, 2, INQ_RIGOUR_ROUGH);
    const inq_status status = inq_logbook_run(&s->logbook);
    if (status != INQ_OK && status != INQ_BUDGET_SPENT)
        return status;
    for (size_t i = 0; i < pairs; i++) {
        const uint32_t *pair = s->options.expected + 2 * i;
        if (inq_odds_is_open(&s->odds, pair[0], pair[1]) &&
            inq_logbook_consult(&s->logbook, pair, 2, INQ_RIGOUR_ROUGH) == INQ_SET_FAILS) {
            INQ_TRY(inq_findings_add(&s->findings, INQ_FOUND_CONFLICT, pair, 2));
            inq_odds_close(&s->odds, pair, 2);
        }
    }
    return status;
}

static inq_status search(inq_sleuth *s)
{
    const inq_indices all = s->rules.order;
    if (all.size < 1U + s->options.graph)
        return s->options.graph ? INQ_OK : inq_sleuth_check_baseline(s);
    if (s->options.method == INQ_CONFLICTS_ANGLUIN_CHEN)
        return inq_sleuth_angluin_chen(s);
    INQ_TRY(ask_expected(s));
    if (!s->rules.limited && s->findings.all.size == 0)
        INQ_TRY(inq_chase_one(s, all.at, all.size, INQ_RIGOUR_ROUGH));
    return s->hunted > 0 ? inq_sleuth_hunt(s) : INQ_OK;
}

static double covers_against(const inq_sleuth *s, double miss, double credence)
{
    return ceil(log(RISK / (credence * (s->findings.conflicts + 1))) / log(miss));
}

/* How many passes each combination needs. Without a contradiction, a feared rate is as credible as
 * it is likely that so many runs would all have failed. */
static uint32_t count_covers(const inq_sleuth *s)
{
    if (is_baseline(s))
        return 1;
    const inq_logbook *logbook = &s->logbook;
    if (s->rules.limited && s->findings.conflicts == 0 && !logbook->erratic)
        return LEAST_COVERS;
    double covers = logbook->erratic ? covers_against(s, inq_logbook_miss_rate(logbook), 1) : 0;
    for (size_t i = 0; i < INQ_COUNT_OF(feared_miss_rates) && !logbook->erratic; i++) {
        const double miss = feared_miss_rates[i];
        covers = fmax(covers, covers_against(s, miss, pow(1 - miss, (double)logbook->caught)));
    }
    return (uint32_t)fmax(covers, LEAST_COVERS);
}

/* A cover in small questions is long. Running the conflicts again dispels the fear of hidden
 * failures more cheaply than covering more often. */
static inq_status rerun_conflicts(inq_sleuth *s)
{
    for (uint32_t runs = 2; s->findings.conflicts > 0 && !s->logbook.erratic &&
                            count_covers(s) > LEAST_COVERS && runs < MOST_TURNS;
         runs++) {
        for (uint32_t i = 0; i < s->findings.all.size; i++)
            if (s->findings.all.at[i].kind == INQ_FOUND_CONFLICT)
                inq_logbook_consult(&s->logbook, inq_findings_items(&s->findings, i),
                                    s->findings.all.at[i].size, INQ_RIGOUR_SURE(runs));
        INQ_TRY(inq_logbook_run(&s->logbook));
        inq_logbook_review(&s->logbook, &s->findings);
    }
    return INQ_OK;
}

static inq_status take_turn(inq_sleuth *s)
{
    if (!s->options.graph && !inq_sleuth_has_enough(s))
        INQ_TRY(inq_sleuth_drop(s));
    if (!is_baseline(s))
        INQ_TRY(inq_sleuth_audit_passes(s));
    if (s->rules.limited && !inq_sleuth_has_enough(s))
        INQ_TRY(rerun_conflicts(s));
    s->evidence.covers = count_covers(s);
    const uint32_t times = s->evidence.covers - (s->options.size <= s->hunted);
    if (times > 0 && !inq_sleuth_has_enough(s))
        INQ_TRY(inq_sleuth_cover(s, times));
    if (s->options.masked && s->unmasked != s->findings.version + 1) {
        INQ_TRY(inq_sleuth_unmask(s));
        s->unmasked = s->findings.version + 1;
    }
    if (is_baseline(s))
        return INQ_OK;
    if (s->options.size > 1 && !inq_sleuth_has_enough(s))
        INQ_TRY(inq_sleuth_try_lookalikes(s));
    if (!s->rules.limited && !inq_sleuth_has_enough(s))
        INQ_TRY(inq_sleuth_guess_needs(s));
    return inq_sleuth_audit(s);
}

static inq_status conclude(inq_sleuth *s)
{
    for (uint32_t turns = 0, most_found = 0; turns < MOST_TURNS; turns++) {
        const uint32_t version = s->findings.version;
        const bool erratic = s->logbook.erratic, strict = s->strict;
        INQ_TRY(take_turn(s));
        if (version == s->findings.version && erratic == s->logbook.erratic &&
            strict == s->strict && s->evidence.covers >= count_covers(s))
            return INQ_OK;
        if (s->findings.conflicts > most_found) {
            most_found = s->findings.conflicts;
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
    inq_sleuth s = {names, options ? *options : (inq_conflicts_options){0}, plan};
    s.options.size = s.options.size ? s.options.size : 2;
    inq_status status = start(&s, oracle);
    if (status == INQ_OK)
        status = search(&s);
    if (status == INQ_OK && !s.logbook.forgetful)
        status = conclude(&s);
    if (status == INQ_OK || status == INQ_BUDGET_SPENT) {
        const inq_status written = inq_sleuth_result(&s, status == INQ_OK, conflicts);
        status = written == INQ_OK ? status : written;
    }
    finish(&s);
    return status;
}
