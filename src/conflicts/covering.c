/* Each set is built by Bryce and Colbourn's density method. An uncovered tuple counts double for
 * each of its units already chosen, and the next unit is the one that gains most beyond what its
 * neighbours, the units that it forms a finding with, would lose. */
#include "conflicts/covering.h"

#include "conflicts/tuples.h"

#include <math.h>

enum {
    EXCLUDED = UINT8_MAX /* a tuple with a unit that cannot join the set */
};

typedef struct {
    double missing; /* passes, of all its tuples */
    double score;   /* the same, weighted by the units that have joined the set */
    double jitter;
    bool decided;
} covering_unit;

typedef struct {
    inq_group_searches *searches;
    inq_group_testing *testing;
    inq_covering *covering; /* the array so far, or null for a new one */
    uint32_t times;
    inq_tuples tuples;
    uint32_t version; /* of the findings when the tuples were listed */
    size_t next;      /* the tuples before it are covered */
    bool extended;    /* sets have been handed out since the tuples were listed */

    inq_independent_set set;
    INQ_ARRAY(uint8_t) joined; /* by tuple: how many of its units are in the set, or EXCLUDED */
    inq_indices touched;
    INQ_ARRAY(covering_unit) units;
    inq_indices chosen, best; /* units */

    uint32_t subsets; /* how many more random subsets of `set` to ask */
} covering_builder;

static covering_unit *member(const covering_builder *c, const inq_tuple *tuple, uint32_t index)
{
    return &c->units.at[c->tuples.members.at[tuple->start + index]];
}

static uint32_t count_passes(const inq_tests *tests, uint32_t set)
{
    return inq_tests_passes(tests, set) + tests->all.at[set].stand_ins;
}

inq_status inq_covering_join(inq_covering *covering, inq_tests *tests, inq_indices items,
                             uint32_t *number)
{
    INQ_TRY(inq_tests_enter(tests, items, number));
    while (covering->counted_from.size <= *number)
        INQ_TRY(INQ_PUSH(covering->counted_from, INQ_NONE));
    if (covering->counted_from.at[*number] == INQ_NONE)
        covering->counted_from.at[*number] = count_passes(tests, *number);
    return INQ_OK;
}

static inq_status plan(covering_builder *c)
{
    const inq_tests *tests = &c->testing->tests;
    INQ_AUTO inq_indices passes = {0}; /* each set as often as it counts */
    for (uint32_t set = 0; c->covering && set < c->covering->counted_from.size; set++) {
        const uint32_t from = c->covering->counted_from.at[set];
        if (from == INQ_NONE ||
            inq_queries_test(&tests->queries, set, INQ_BOUND_ROUGH) == INQ_TEST_YES)
            continue;
        assert(count_passes(tests, set) >= from);
        for (uint32_t i = INQ_MIN(count_passes(tests, set) - from, c->times); i > 0; i--)
            INQ_TRY(INQ_PUSH(passes, set));
    }
    INQ_TRY(inq_tuples_list(&c->tuples, c->testing, passes, c->times));

    const inq_tuples *tuples = &c->tuples;
    c->joined.size = c->units.size = 0;
    INQ_TRY(INQ_RESIZE(c->joined, tuples->all.size));
    INQ_TRY(INQ_RESIZE(c->units, tuples->units.size));
    INQ_TRY(INQ_RESERVE(c->touched, tuples->all.size));
    INQ_TRY(INQ_RESERVE(c->chosen, tuples->units.size));
    INQ_TRY(INQ_RESERVE(c->best, tuples->units.size));
    for (size_t i = 0; i < tuples->all.size; i++)
        for (uint32_t j = 0; j < tuples->all.at[i].size; j++)
            member(c, &tuples->all.at[i], j)->missing += tuples->all.at[i].missing;
    c->version = c->testing->findings.version;
    c->next = c->touched.size = c->subsets = 0;
    c->extended = false;
    return INQ_OK;
}

static void decide(covering_builder *c, uint32_t unit, bool joins)
{
    c->units.at[unit].decided = true;
    if (joins)
        c->chosen.at[c->chosen.size++] = unit;
    const inq_indices tuples = c->tuples.units.at[unit].tuples;
    for (size_t i = 0; i < tuples.size; i++) {
        const inq_tuple *tuple = &c->tuples.all.at[tuples.at[i]];
        uint8_t *joined = &c->joined.at[tuples.at[i]];
        if (tuple->missing == 0 || *joined == EXCLUDED)
            continue;
        if (*joined == 0)
            c->touched.at[c->touched.size++] = tuples.at[i];
        const double value = (double)(tuple->missing << *joined);
        for (uint32_t j = 0; j < tuple->size; j++)
            member(c, tuple, j)->score += joins ? value : -value;
        *joined = joins ? *joined + 1 : EXCLUDED;
    }
}

static void try_unit(covering_builder *c, uint32_t unit)
{
    const inq_findings *findings = &c->testing->findings;
    const inq_indices items = c->tuples.units.at[unit].items;
    const bool joins = inq_independent_add(&c->set, items.at, items.size) == INQ_SET_FITS;
    decide(c, unit, joins);
    for (size_t i = 0; joins && i < findings->of_item[*items.at].size; i++) {
        const uint32_t neighbour = inq_findings_neighbour(findings, *items.at, i);
        if (neighbour != INQ_NONE && !c->units.at[c->tuples.unit_of[neighbour]].decided)
            decide(c, c->tuples.unit_of[neighbour], false);
    }
}

/* A neighbour that is in several findings might have been lost anyway. */
static double advantage(const covering_builder *c, uint32_t unit)
{
    const inq_findings *findings = &c->testing->findings;
    const uint32_t item = *c->tuples.units.at[unit].items.at;
    double gain = (c->units.at[unit].score + 1) * c->units.at[unit].jitter;
    for (size_t i = 0; i < findings->of_item[item].size; i++) {
        const uint32_t neighbour = inq_findings_neighbour(findings, item, i);
        if (neighbour == INQ_NONE)
            continue;
        const covering_unit *other = &c->units.at[c->tuples.unit_of[neighbour]];
        if (!other->decided)
            gain -= other->score / (double)findings->of_item[neighbour].size;
    }
    return gain;
}

static uint32_t choose_unit(const covering_builder *c)
{
    uint32_t best = INQ_NONE;
    double most = -INFINITY;
    for (uint32_t unit = 0; unit < c->units.size && c->set.room > 0; unit++) {
        const double gain = c->units.at[unit].decided ? -INFINITY : advantage(c, unit);
        if (gain > most) {
            best = unit;
            most = gain;
        }
    }
    return best;
}

static void restart(covering_builder *c)
{
    while (c->touched.size > 0)
        c->joined.at[c->touched.at[--c->touched.size]] = 0;
    for (uint32_t unit = 0; unit < c->units.size; unit++) {
        c->units.at[unit].score = c->units.at[unit].missing;
        c->units.at[unit].decided = false;
    }
    c->chosen.size = 0;
    inq_independent_restart(&c->set);
}

/* Builds a set around a tuple, and returns the missing passes of all that it holds. */
static uint64_t build(covering_builder *c, const inq_tuple *seed, double jitter)
{
    restart(c);
    for (uint32_t unit = 0; unit < c->units.size; unit++)
        c->units.at[unit].jitter = 1 + jitter * inq_random_real(&c->testing->random);
    for (uint32_t i = 0; i < seed->size; i++)
        try_unit(c, c->tuples.members.at[seed->start + i]);
    for (uint32_t unit; (unit = choose_unit(c)) != INQ_NONE;)
        try_unit(c, unit);
    uint64_t covered = 0;
    for (size_t i = 0; i < c->touched.size; i++)
        if (c->joined.at[c->touched.at[i]] == c->tuples.all.at[c->touched.at[i]].size)
            covered += c->tuples.all.at[c->touched.at[i]].missing;
    return covered;
}

static void count_covered(covering_builder *c, inq_tuple *tuple)
{
    tuple->missing--;
    for (uint32_t j = 0; j < tuple->size; j++)
        member(c, tuple, j)->missing--;
}

/* Builds the best of several sets, and takes its tuples for covered. False if none is left. */
static bool next_set(covering_builder *c)
{
    const inq_tuples *tuples = &c->tuples;
    while (c->next < tuples->all.size && tuples->all.at[c->next].missing == 0)
        c->next++;
    if (c->next == tuples->all.size)
        return false;
    const size_t trials = inq_conflicts_tuning.trial_tuples /
                          (tuples->all.size + tuples->units.size * tuples->units.size + 1);
    const uint32_t most_trials = inq_conflicts_tuning.most_trials;
    uint64_t most = 0;
    for (size_t trial = 0; trial == 0 || trial < INQ_MIN(trials, most_trials); trial++) {
        const uint64_t covered =
            build(c, &tuples->all.at[c->next],
                  inq_conflicts_tuning.jitter * (double)(trial + 1) / most_trials);
        if (trial == 0 || covered > most) {
            const inq_indices worse = c->best;
            c->best = c->chosen;
            c->chosen = worse;
            most = covered;
        }
    }
    restart(c);
    for (size_t i = 0; i < c->best.size; i++)
        try_unit(c, c->best.at[i]);
    inq_independent_add(&c->set, tuples->base.at, tuples->base.size);
    for (size_t i = 0; i < c->touched.size; i++)
        if (c->joined.at[c->touched.at[i]] == tuples->all.at[c->touched.at[i]].size)
            count_covered(c, &tuples->all.at[c->touched.at[i]]);
    if (tuples->all.at[0].size == 0 && tuples->all.at[0].missing > 0)
        count_covered(c, &tuples->all.at[0]);
    return c->extended = true;
}

static inq_status give_set(covering_builder *c, inq_group_search *search)
{
    inq_tests *tests = &c->testing->tests;
    if (!next_set(c))
        return INQ_OK;
    inq_indices *items = &search->group.items;
    INQ_TRY(INQ_APPEND(*items, c->set.items.at, c->set.items.size));
    inq_random_shuffle(&c->testing->random, items->at, items->size);
    uint32_t set;
    INQ_TRY(inq_covering_join(c->covering, tests, *items, &set));
    search->bound.answers = count_passes(tests, set) + inq_tests_failures(tests, set) + 1;
    search->bound.wrong_no = 1; /* the other covers allow for a wrong pass */
    return INQ_OK;
}

static inq_status give_subset(covering_builder *c, inq_group_search *search)
{
    inq_group_testing *testing = c->testing;

    /* The chances that an item stays, and that a conflict stays while its mask does not. */
    const double stays =
        (double)testing->size / (testing->size + inq_conflicts_tuning.masking_items);
    const double shows = pow(stays, testing->size) * (1 - stays) *
                         (1 - inq_noise_seen_rate(inq_group_noise(testing), true));
    const uint32_t needed = (uint32_t)ceil(log(inq_conflicts_tuning.masked_risk) / log1p(-shows));
    search->bound.wrong_no = 1; /* `shows` allows for a wrong pass */
    for (; search->group.items.size == 0; c->subsets--) {
        if (c->subsets == 0 && !next_set(c))
            return INQ_OK;
        if (c->subsets == 0)
            c->subsets =
                INQ_MAX(needed, inq_conflicts_tuning.least_subsets / ((uint32_t)c->units.size + 1));
        for (size_t i = 0; i < c->set.items.size; i++)
            if (inq_random_real(&testing->random) < stays)
                INQ_TRY(INQ_PUSH(search->group.items, c->set.items.at[i]));
    }
    return INQ_OK;
}

static inq_status next_group(void *context, inq_group_search *search)
{
    covering_builder *c = context;
    if (inq_group_searches_are_saturated(c->searches))
        return INQ_OK;
    if (c->version != c->testing->findings.version)
        INQ_TRY(plan(c));
    search->overlaps = true;
    return c->covering ? give_set(c, search) : give_subset(c, search);
}

static void clear(covering_builder *c)
{
    inq_tuples_clear(&c->tuples);
    inq_independent_clear(&c->set);
    INQ_FREE(c->joined.at, c->touched.at, c->units.at, c->chosen.at, c->best.at);
}

/* A set may fail after its tuples were taken for covered, so an array that is kept is planned again
 * until no tuple is left. */
inq_status inq_covering_run(inq_covering *covering, inq_group_searches *searches, uint32_t times)
{
    INQ_AUTO_CLEAR(clear)
    covering_builder c = {
        .searches = searches, .testing = searches->testing, .covering = covering, .times = times};
    INQ_TRY(inq_independent_init(&c.set, &c.testing->findings));
    do {
        INQ_TRY(plan(&c));
        INQ_TRY(inq_group_searches_run(searches, next_group, &c));
    } while (covering && c.extended);
    if (covering)
        covering->oversized = c.tuples.oversized;
    return INQ_OK;
}
