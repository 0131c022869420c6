/* Conflicts among factors, against every configuration and through the shared suite. */
#include "factors/models.h"

#include "conflicts/factors/coverage.h"

#include <string.h>

/* ---- Brute force ---- */

/* Steps through all configurations. With `partial`, a factor may also be INQ_NONE. */
static bool advance(const inq_factors *factors, uint32_t *values, bool partial)
{
    for (uint32_t f = 0; f < factors->size; f++) {
        values[f] = values[f] == INQ_NONE ? factors->starts.at[f] : values[f] + 1;
        if (values[f] < factors->starts.at[f + 1])
            return true;
        values[f] = partial ? INQ_NONE : factors->starts.at[f];
    }
    return false;
}

typedef struct {
    uint32_t allowed, passing;
} extensions;

static extensions extend(const test_factor_model *model, const uint32_t *partial)
{
    const inq_factors *factors = model->factors;
    extensions found = {0};
    uint32_t values[8];
    memcpy(values, factors->starts.at, factors->size * sizeof *values);
    do {
        bool fits = true;
        for (uint32_t f = 0; f < factors->size; f++)
            fits &= partial[f] == INQ_NONE || partial[f] == values[f];
        if (!fits || test_factor_holds_any(factors, values, model->forbidden))
            continue;
        found.allowed++;
        found.passing += !test_factor_holds_any(factors, values, model->hidden);
    } while (advance(factors, values, false));
    return found;
}

static bool is_minimal_failure(const test_factor_model *model, uint32_t *partial)
{
    const extensions all = extend(model, partial);
    bool is_minimal = all.allowed > 0 && all.passing == 0;
    for (uint32_t f = 0; is_minimal && f < model->factors->size; f++) {
        const uint32_t value = partial[f];
        partial[f] = INQ_NONE;
        is_minimal = value == INQ_NONE || extend(model, partial).passing > 0;
        partial[f] = value;
    }
    return is_minimal;
}

static bool lists(const inq_factors *factors, const inq_conflicts *list, const uint32_t *partial,
                  size_t size)
{
    size_t own;
    const uint32_t *values;
    for (uint32_t i = 0; (values = inq_conflicts_at(list, i, &own)); i++) {
        size_t shared = 0;
        for (size_t j = 0; j < own; j++)
            shared += partial[factors->factor_of.at[values[j]]] == values[j];
        if (shared == own && own == size)
            return true;
    }
    return false;
}

/* Each minimal failing combination up to the size is listed or implied, and nothing else is. */
static uint32_t check_combinations(const test_factor_model *model,
                                   const inq_factor_conflicts *found)
{
    const inq_factors *factors = model->factors;
    uint32_t partial[8];
    memset(partial, 0xff, sizeof partial);
    while (advance(factors, partial, true)) {
        size_t size = 0;
        for (uint32_t f = 0; f < factors->size; f++)
            size += partial[f] != INQ_NONE;
        const int times = lists(factors, inq_factor_conflicts_list(found), partial, size) +
                          lists(factors, inq_factor_conflicts_implied(found), partial, size);
        if (size <= model->shape.size || times > 0)
            require(times == is_minimal_failure(model, partial));
    }
    return inq_conflicts_size(inq_factor_conflicts_implied(found));
}

static void check_configurations(const test_factor_model *model, const inq_factor_conflicts *found)
{
    const inq_factors *factors = model->factors;
    const inq_conflicts *list = inq_factor_conflicts_list(found);
    size_t size, dropped;
    const uint32_t *drop = inq_conflicts_drop(list, &dropped);
    uint32_t values[8];
    memcpy(values, factors->starts.at, factors->size * sizeof *values);
    do {
        if (test_factor_holds_any(factors, values, model->forbidden))
            continue;
        const bool fails = test_factor_holds_any(factors, values, model->hidden);
        bool is_kept = true;
        for (size_t i = 0; i < dropped; i++)
            is_kept &= values[factors->factor_of.at[drop[i]]] != drop[i];
        require(fails == test_factor_holds_any(factors, values, list) && !(is_kept && fails));
    } while (advance(factors, values, false));
    require(extend(model, inq_factor_conflicts_passing(found)).passing == 1);
    for (uint32_t i = 0; i < inq_conflicts_size(list); i++) {
        const extensions witness = extend(model, inq_conflicts_witness(list, i, &size));
        require(size == factors->size && witness.allowed == 1 && witness.passing == 0);
    }
}

static void tangled_models_agree_with_brute_force(void **state)
{
    (void)state;
    uint32_t implied = 0, refused = 0;
    for (uint32_t seed = 0; seed < 500; seed++) {
        inq_random random = inq_random_from(seed);
        const uint32_t triples = seed % 5 == 0 ? 2 : 0;
        const test_factor_shape shape = {4 + seed % 2,
                                         2,
                                         2 + seed % 3 / 2 + seed % 7 / 6,
                                         {seed % 11 / 8, seed % 7, triples},
                                         .forbidden = seed % 4,
                                         .overlap = true,
                                         .size = triples ? 3 : 2};
        test_factor_model *model = test_factor_model_new(shape, &random);
        inq_factor_conflicts *found;
        const inq_plan plan = {seed, seed % 3 ? 1 : 8, .reliable = seed % 13 < 4};
        const inq_status status = test_factor_model_learn(model, plan, &found);
        uint32_t none[8];
        memset(none, 0xff, sizeof none);
        const extensions all = extend(model, none);
        require(status == (all.passing ? INQ_OK : all.allowed ? INQ_CONTRADICTION : INQ_BAD_INPUT));
        if (found) {
            implied += check_combinations(model, found);
            check_configurations(model, found);
        }
        refused += !found;
        inq_factor_conflicts_free(found);
        test_factor_model_free(model);
    }
    require(implied > 30 && refused > 2);
}

static void tuples_are_numbered_without_gaps(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    test_factor_model *model = test_factor_model_new((test_factor_shape){6, 1, 4}, &random);
    const inq_factors *factors = model->factors;
    for (uint32_t strength = 1; strength <= factors->size; strength++) {
        inq_tuple_counts counts;
        assert_ok(inq_tuple_counts_init(&counts, factors, strength));
        uint32_t values[8];
        memcpy(values, factors->starts.at, factors->size * sizeof *values);
        do
            inq_tuple_counts_add(&counts, values, 1);
        while (advance(factors, values, false));
        for (size_t tuple = 0; tuple < counts.size; tuple++) {
            uint32_t partial[8];
            memset(partial, 0xff, sizeof partial);
            inq_tuple_counts_spell(&counts, tuple, values);
            for (uint32_t i = 0; i < strength; i++)
                partial[factors->factor_of.at[values[i]]] = values[i];
            assert_int_equal(counts.counts[tuple], extend(model, partial).allowed);
        }
        inq_tuple_counts_clear(&counts);
    }
    test_factor_model_free(model);
}

/* ---- Black boxes that err ---- */

static void flaky_runs_end_right(void **state)
{
    (void)state;
    static const test_factor_shape shapes[] = {
        {12, 2, 4, {0, 3}, .missed = 0.5},
        {12, 2, 4, {1, 2}, .missed = 0.2, .spurious = 0.1},
        {12, 2, 4, .spurious = 0.05},
        {12, 2, 4, {0, 2}, .forbidden = 2, .skipped = 0.3},
    };
    for (uint32_t i = 0; i < 2 * INQ_COUNT_OF(shapes); i++)
        assert_int_equal(
            test_factor_try(shapes[i / 2], (inq_plan){.round = 1 + i % 2 * 7}, 5).right, 5);
}

/* With so few factors, no pair is run much more often than it must be. */
static void a_lone_conflict_that_hides_half_the_time_is_found(void **state)
{
    (void)state;
    const test_factor_shape shape = {3, 3, 3, {0, 1}, .missed = 0.5};
    assert_in_range(test_factor_try(shape, (inq_plan){0}, 300).right, 297, 300);
}

static void a_black_box_that_tells_nothing_is_refused(void **state)
{
    (void)state;
    static const test_factor_shape shapes[] = {
        {10, 3, 3, .spurious = 0.5}, {10, 3, 3, .spurious = 1}, {10, 3, 3, .skipped = 1}};
    for (size_t i = 0; i < INQ_COUNT_OF(shapes); i++)
        assert_int_equal(test_factor_try(shapes[i], (inq_plan){0}, 4).refused, 4);
}

static void a_black_box_that_stops_passing_is_soon_refused(void **state)
{
    (void)state;
    for (uint32_t run = 2; run < 50; run += 3) {
        const test_factor_shape shapes[] = {{12, 4, 4, {0, 2}, .fails_from = run},
                                            {12, 4, 4, {0, 2}, .skips_from = run}};
        for (size_t i = 0; i < INQ_COUNT_OF(shapes); i++) {
            const test_factor_outcomes ends = test_factor_try(shapes[i], (inq_plan){0}, 2);
            assert_int_equal(ends.refused, 2);
            assert_in_range((uintmax_t)ends.runs, 1, 500);
        }
    }
}

static void what_cannot_be_told_is_listed_apart(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 10; seed++) {
        inq_random random = inq_random_from(seed);
        test_factor_model *model =
            test_factor_model_new((test_factor_shape){10, 2, 4, {0, 2}, .untold = 1}, &random);
        inq_factor_conflicts *found;
        assert_ok(test_factor_model_learn(model, (inq_plan){seed}, &found));
        const inq_conflicts *list = inq_factor_conflicts_list(found);
        size_t size;
        require(test_factor_lists_equal(model->hidden, list));
        assert_memory_equal(inq_conflicts_untested(list, 0, &size),
                            inq_conflicts_at(model->untold, 0, &size), 2 * sizeof(uint32_t));
        require(!inq_conflicts_untested(list, 1, &size));
        assert_string_equal(inq_conflicts_shown(list).verdict, "partial");
        inq_factor_conflicts_free(found);
        test_factor_model_free(model);
    }
}

/* ---- The shared suite ---- */

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    (void)settings;
    return test_factor_model_new((test_factor_shape){size, 2, 3, {0, size / 4}, .forbidden = 1},
                                 random);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_conflicts_simulate(((const test_factor_model *)target)->hidden, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)settings;
    const test_factor_model *model = target;
    inq_factor_conflicts *found;
    const inq_status status =
        inq_factors_learn(oracle, model->factors,
                          &(inq_factors_options){.forbidden = model->forbidden}, plan, &found);
    *result = found;
    return status;
}

static bool matches(const void *target, const void *result)
{
    return test_factor_lists_equal(((const test_factor_model *)target)->hidden,
                                   inq_factor_conflicts_list(result));
}

static double bound(const void *target)
{
    return 30 + 40.0 * inq_conflicts_size(((const test_factor_model *)target)->hidden);
}

static void free_target(void *target)
{
    test_factor_model_free(target);
}

static void free_result(void *result)
{
    inq_factor_conflicts_free(result);
}

static void the_shared_suite_passes(void **state)
{
    (void)state;
    const test_learner learner = {NULL,    generate, simulate,    learn,
                                  matches, bound,    free_target, free_result};
    test_learner_succeeds(&learner, 12, 20);
    test_learner_outvotes(&learner, 12, 20);
    test_learner_survives_slips(&learner, 12, 80);
    test_learner_notices_death(&learner, 12, 30);
    test_learner_survives(&learner, 4);
}

static inq_status read_factors(void *context)
{
    inq_source *source = NULL;
    inq_factors *factors = NULL;
    inq_status status = inq_source_from_memory("factors", context, strlen(context), &source);
    if (status == INQ_OK)
        status = inq_factors_read(source, &factors);
    require(!factors || strcmp(inq_names_at(factors->names, 2), "b=z") == 0);
    inq_factors_free(factors);
    inq_source_free(source);
    return status;
}

static void reading_survives_faults(void **state)
{
    (void)state;
    test_sweep_allocations(read_factors, (char[]){"a\tx\ty\nb\tz\n"});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tangled_models_agree_with_brute_force),
        cmocka_unit_test(tuples_are_numbered_without_gaps),
        cmocka_unit_test(flaky_runs_end_right),
        cmocka_unit_test(a_lone_conflict_that_hides_half_the_time_is_found),
        cmocka_unit_test(a_black_box_that_tells_nothing_is_refused),
        cmocka_unit_test(a_black_box_that_stops_passing_is_soon_refused),
        cmocka_unit_test(what_cannot_be_told_is_listed_apart),
        cmocka_unit_test(the_shared_suite_passes),
        cmocka_unit_test(reading_survives_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
