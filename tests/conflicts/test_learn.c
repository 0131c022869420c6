/* The learner on truthful black boxes. */
#include "conflicts/learner.h"

#include "base/memory.h"

typedef test_conflict_setting setting;

static const setting settings[] = {
    {{0}, {1, 5, 0}},
    {{.size = 1}, {3, 0, 0}},
    {{.size = 3}, {1, 2, 2}},
    {{.max_items = 9}, {1, 3, 0}},
    {{.masked = true}, {0, 1, 0}},
    {{.graph = true}, {0, 8, 0}},
    {{.method = INQ_CONFLICTS_ANGLUIN_CHEN}, {1, 5, 0}},
    {{.method = INQ_CONFLICTS_ANGLUIN_CHEN, .graph = true}, {0, 8, 0}},
    {{.method = INQ_CONFLICTS_DDMIN, .size = 3}, {1, 2, 1}},
    {{.method = INQ_CONFLICTS_DDMIN, .graph = true}, {0, 4, 0}},
};

static void every_method_goes_through_the_suite(void **state)
{
    (void)state;
    for (size_t i = 0; i < INQ_COUNT_OF(settings); i++) {
        const test_learner learner = test_conflict_learner(&settings[i]);
        for (uint32_t size = 1; size < 30; size += 1 + size / 2)
            test_learner_succeeds(&learner, size, 6);
        test_learner_survives(&learner, settings[i].options.masked ? 4 : 7);
    }
}

/* The mean number of questions for an exact result, over the information bound. */
static double cost(uint32_t items, setting how, uint32_t round, uint32_t trials, double *rounds)
{
    double questions = 0, bits = 0;
    for (uint32_t seed = 0; seed < trials; seed++) {
        inq_random random = inq_random_from(seed);
        inq_conflicts *hidden = test_conflicts_random(&random, items, how.counts), *found;
        test_conflict_box box = {hidden};
        const inq_plan plan = {seed, round, .reliable = how.options.graph};
        assert_ok(test_conflicts_learn(&box, &how.options, plan, &found));
        assert_true(test_conflicts_equal(hidden, found));
        questions += (double)box.cost.questions;
        bits += test_conflicts_bound(hidden);
        if (rounds)
            *rounds += (double)box.cost.rounds;
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
    return questions / bits;
}

static void it_stays_near_the_information_bound(void **state)
{
    (void)state;
    double serial_rounds = 0, parallel_rounds = 0;
    const double serial = cost(1000, (setting){{0}, {0, 100, 0}}, 1, 2, &serial_rounds);
    assert_true(serial <= 1.08);
    assert_true(cost(1000, (setting){{0}, {0, 100, 0}}, 8, 2, &parallel_rounds) <= 1.25 * serial);
    assert_true(parallel_rounds * 6.5 <= serial_rounds);
    assert_true(cost(1000, (setting){{.size = 3}, {3, 5, 2}}, 1, 4, NULL) <= 1.4);
    assert_true(cost(300, (setting){{.graph = true}, {0, 400, 0}}, 1, 1, NULL) <= 1.05);
    assert_true(cost(60, (setting){{.graph = true}, {0, 800, 0}}, 1, 1, NULL) <= 1.05);
}

static void the_promise_spares_the_checks(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_conflicts *hidden = test_conflicts_random(&random, 500, (uint32_t[]){0, 30, 0});
    for (inq_conflicts_method method = 0; method <= INQ_CONFLICTS_DDMIN; method++) {
        uint64_t questions[2];
        for (int reliable = 0; reliable <= 1; reliable++) {
            inq_conflicts *found;
            test_conflict_box box = {hidden};
            assert_ok(test_conflicts_learn(&box, &(inq_conflicts_options){method},
                                           (inq_plan){.reliable = reliable}, &found));
            assert_true(test_conflicts_equal(hidden, found));
            const inq_conflicts_evidence shown = inq_conflicts_shown(found);
            assert_true(shown.reliable == reliable && shown.drop_confirmed);
            assert_int_equal(shown.covers, reliable ? 1 : 2);
            assert_int_equal(shown.parts_asked, !reliable || method == INQ_CONFLICTS_DDMIN);
            questions[reliable] = box.cost.questions;
            inq_conflicts_free(found);
        }
        assert_in_range(questions[0], questions[1] + 1, questions[1] * 6 / 5);
    }
    inq_conflicts_free(hidden);
}

static void refuse_fewer_than_two(const test_conflict_box *box, const bool *has, size_t size,
                                  inq_answer *answer)
{
    (void)box, (void)has, (void)answer;
    require(size >= 2);
}

static void a_graph_is_asked_about_no_single_item(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(12, "v0\tv1\nv1\tv2\nv5\tv9\n"), *found;
    for (uint32_t seed = 0; seed < 30; seed++) {
        test_conflict_box box = {hidden, .spurious = 0.02, .seed = seed,
                                 .twist = refuse_fewer_than_two};
        assert_ok(test_conflicts_learn(&box, &(inq_conflicts_options){seed % 3, .graph = true},
                                       (inq_plan){seed}, &found));
        assert_true(test_conflicts_equal(hidden, found));
        inq_conflicts_free(found);
    }
    inq_conflicts_free(hidden);
}

static void items_too_many_to_track_cost_little_more(void **state)
{
    (void)state;
    assert_true(cost(30000, (setting){{0}, {1, 4, 0}}, 1, 1, NULL) <= 1.4);
}

/* Here items join a set in batches, hubs are screened apart, and their leaves share a unit. */
static void hubs_among_many_items_are_exact(void **state)
{
    (void)state;
    const inq_conflicts_options options[] = {{0}, {.size = 3}, {.graph = true}, {.max_items = 700}};
    for (uint32_t seed = 0; seed < 8; seed++) {
        inq_random random = inq_random_from(seed);
        inq_conflicts *hidden = test_conflicts_random(&random, 2100, (uint32_t[]){0, 6, 0}), *found;
        test_conflicts_add_star(hidden, 0, seed % 4 ? 30 : 1);
        test_conflicts_add_star(hidden, 900, 50);
        if (options[seed % 4].size == 3)
            assert_ok(inq_conflicts_add(hidden, (uint32_t[]){1, 31, 77}, 3));
        const inq_plan plan = {seed, seed % 3 ? 1 : 8, .reliable = seed >= 4};
        assert_ok(
            test_conflicts_learn(&(test_conflict_box){hidden}, &options[seed % 4], plan, &found));
        assert_true(test_conflicts_equal(hidden, found));
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
}

static uint64_t learn_graph(const inq_conflicts *hidden, inq_conflicts_options options)
{
    inq_conflicts *found;
    test_conflict_box box = {hidden};
    options.graph = true;
    assert_ok(test_conflicts_learn(&box, &options, (inq_plan){.reliable = true}, &found));
    assert_true(test_conflicts_equal(hidden, found));
    inq_conflicts_free(found);
    return box.cost.questions;
}

static void stars_and_cliques_cost_about_a_question_an_edge(void **state)
{
    (void)state;
    inq_conflicts *star = test_conflicts_parse(500, ""), *clique = test_conflicts_parse(40, "");
    for (uint32_t a = 1; a < 500; a++) {
        assert_ok(inq_conflicts_add(star, (uint32_t[]){0, a}, 2));
        for (uint32_t b = 0; b < a && a < 40; b++)
            assert_ok(inq_conflicts_add(clique, (uint32_t[]){a, b}, 2));
    }
    assert_in_range(learn_graph(star, (inq_conflicts_options){0}), 499, 570);
    assert_in_range(learn_graph(clique, (inq_conflicts_options){0}), 780, 820);
    inq_conflicts_free(star);
    inq_conflicts_free(clique);
}

static void an_old_map_saves_the_search_for_its_edges(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_conflicts *hidden = test_conflicts_random(&random, 300, (uint32_t[]){0, 100, 0});
    inq_indices map = {0};
    for (uint32_t i = 2; i < 100; i++) {
        size_t size;
        assert_ok(INQ_APPEND(map, inq_conflicts_at(hidden, i, &size), 2));
    }
    assert_ok(INQ_APPEND(map, ((uint32_t[]){7, 8, 8, 7}), 4));
    assert_in_range(
        learn_graph(hidden, (inq_conflicts_options){.expected = map.at, .expected_pairs = 100}),
        100, 190);
    inq_free(map.at);
    inq_conflicts_free(hidden);
}

static void a_large_conflict_is_found_when_it_is_met(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(200, "v3\tv50\tv51\tv99\tv120\tv199\nv7\tv8\n");
    inq_conflicts *found;
    test_conflict_box box = {hidden};
    assert_ok(test_conflicts_learn(&box, NULL, (inq_plan){0}, &found));
    assert_true(test_conflicts_equal(hidden, found));
    assert_in_range(box.cost.questions, 50, 140);
    inq_conflicts_free(found);
    inq_conflicts_free(hidden);
}

static void first_stops_at_one_and_a_budget_keeps_the_confirmed(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(100, "v1\tv2\nv3\tv4\nv5\tv6\nv7\tv8\n"), *found;
    for (int first = 0; first <= 1; first++) {
        test_conflict_box box = {hidden, .budget = 30};
        assert_int_equal(test_conflicts_learn(&box, &(inq_conflicts_options){.first = first},
                                              (inq_plan){0}, &found),
                         first ? INQ_OK : INQ_BUDGET_SPENT);
        assert_in_range(inq_conflicts_size(found), 1, first ? 1 : 3);
        assert_int_equal(inq_conflicts_shown(found).size, 0);
        size_t size;
        const uint32_t *pair = inq_conflicts_at(found, 0, &size);
        assert_true(size == 2 && pair[0] % 2 == 1 && pair[1] == pair[0] + 1);
        inq_conflicts_free(found);
    }
    inq_conflicts_free(hidden);
}

static void the_fewest_items_are_dropped_from_a_forest(void **state)
{
    (void)state;
    inq_conflicts *found,
        *hidden = test_conflicts_parse(/* a spider, whose body can stay */
                                       20, "v0\tv1\nv0\tv2\nv0\tv3\nv1\tv4\nv2\tv5\nv3\tv6\nv9\n");
    assert_ok(test_conflicts_learn(&(test_conflict_box){hidden}, NULL, (inq_plan){0}, &found));
    size_t size;
    const uint32_t *drop = inq_conflicts_drop(found, &size);
    assert_int_equal(size, 4);
    assert_int_equal(drop[3], 9);
    assert_true(inq_conflicts_shown(found).drop_confirmed);
    inq_conflicts_free(found);
    inq_conflicts_free(hidden);
}

static void bad_options_are_refused(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(5, ""), *found;
    const struct {
        inq_conflicts_options options;
        const char *words;
    } cases[] = {
        {{.always = (uint32_t[]){5}, .always_size = 1}, "no item 5"},
        {{.always = (uint32_t[]){1, 2}, .always_size = 2, .max_items = 2}, "no room"},
        {{.method = INQ_CONFLICTS_ANGLUIN_CHEN, .size = 3}, "single items and pairs"},
        {{.graph = true, .size = 3}, "a graph has pairs"},
        {{.graph = true, .expected = (uint32_t[]){1, 1}, .expected_pairs = 1}, "not two items"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        assert_fails(test_conflicts_learn(&(test_conflict_box){hidden}, &cases[i].options,
                                          (inq_plan){0}, &found),
                     INQ_BAD_INPUT, cases[i].words);
    inq_conflicts_free(hidden);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_method_goes_through_the_suite),
        cmocka_unit_test(it_stays_near_the_information_bound),
        cmocka_unit_test(the_promise_spares_the_checks),
        cmocka_unit_test(a_graph_is_asked_about_no_single_item),
        cmocka_unit_test(items_too_many_to_track_cost_little_more),
        cmocka_unit_test(hubs_among_many_items_are_exact),
        cmocka_unit_test(stars_and_cliques_cost_about_a_question_an_edge),
        cmocka_unit_test(an_old_map_saves_the_search_for_its_edges),
        cmocka_unit_test(a_large_conflict_is_found_when_it_is_met),
        cmocka_unit_test(first_stops_at_one_and_a_budget_keeps_the_confirmed),
        cmocka_unit_test(the_fewest_items_are_dropped_from_a_forest),
        cmocka_unit_test(bad_options_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
