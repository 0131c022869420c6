/* The learner on black boxes that lie, mask, and cannot tell. */
#include "conflicts/boxes.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef struct {
    uint32_t exact;
    double questions, miss_rate, spurious_rate; /* means */
} record;

static record try_box(test_conflict_box box, uint32_t items, uint32_t pairs, uint32_t trials)
{
    record r = {0};
    for (box.seed = 0; box.seed < trials; box.seed++) {
        inq_random random = inq_random_from(box.seed);
        inq_conflicts *hidden = test_conflicts_random(&random, items, (uint32_t[]){0, pairs, 0});
        inq_conflicts *found;
        box.hidden = hidden;
        assert_ok(test_conflicts_learn(&box, NULL, (inq_plan){box.seed}, &found));
        r.exact += test_conflicts_equal(hidden, found);
        r.questions += (double)box.cost.questions / trials;
        r.miss_rate += inq_conflicts_shown(found).miss_rate / trials;
        r.spurious_rate += inq_conflicts_shown(found).spurious_rate / trials;
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
    return r;
}

static void flaky_answers_are_noticed_measured_and_outvoted(void **state)
{
    (void)state;
    const test_conflict_box boxes[] = {
        {.miss = 0.1}, {.spurious = 0.02}, {.miss = 0.1, .spurious = 0.02}};
    for (size_t i = 0; i < INQ_COUNT_OF(boxes); i++) {
        const record r = try_box(boxes[i], 1000, 10, 20);
        assert_in_range(r.exact, 19, 20);
        assert_true(r.questions <= (i < 2 ? 450 : 500));
        assert_true(fabs(r.miss_rate - boxes[i].miss) < 0.03);
        assert_true(fabs(r.spurious_rate - boxes[i].spurious) < 0.01);
    }
    assert_in_range(try_box((test_conflict_box){.miss = 0.5}, 100, 5, 10).exact, 9, 10);
}

static void sets_that_cannot_be_told_are_worked_around(void **state)
{
    (void)state;
    for (int stick = 0; stick <= 1; stick++) {
        const record r =
            try_box((test_conflict_box){.skip = 0.2, .skips_stick = stick}, 200, 6, 20);
        assert_int_equal(r.exact, 20);
        assert_true(r.questions <= 200);
    }
}

static void hopeless_black_boxes_are_named_as_such(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(30, ""), *found;
    test_conflict_box broken = {hidden, .spurious = 1}, mute = {hidden, .skip = 1};
    assert_fails(test_conflicts_learn(&broken, NULL, (inq_plan){0}, &found), INQ_CONTRADICTION,
                 "fails without any item");
    assert_in_range(broken.cost.questions, 10, 20);
    assert_fails(test_conflicts_learn(&mute, NULL, (inq_plan){0}, &found), INQ_BOX_BROKE,
                 "could not tell");
    for (uint32_t seed = 0; seed < 12; seed++) {
        const inq_conflicts_options options = {.method = seed % 3};
        test_conflict_box coin = {hidden, .spurious = 0.5, .seed = seed};
        assert_fails(test_conflicts_learn(&coin, &options, (inq_plan){0}, &found),
                     INQ_CONTRADICTION, "too erratic to learn from");

        test_conflict_box mostly_broken = {hidden, .spurious = 0.95, .seed = seed};
        assert_fails(test_conflicts_learn(&mostly_broken, &options, (inq_plan){0}, &found),
                     INQ_CONTRADICTION, "fails without any item");
    }
    inq_conflicts_free(hidden);
}

/* Learns the conflicts of the lines behind a twist, on one of several seeds and round sizes. */
static inq_conflicts *learn_twisted(const char *lines, test_conflict_box box,
                                    inq_conflicts_options options, uint32_t seed,
                                    const char *expected)
{
    inq_conflicts *hidden = test_conflicts_parse(60, lines), *found;
    char *text;
    box.hidden = hidden;
    assert_ok(test_conflicts_learn(&box, &options, (inq_plan){seed, seed % 3 ? 1 : 8}, &found));
    assert_ok(inq_conflicts_write(found, NULL, &text));
    assert_string_equal(text, expected);
    inq_free(text);
    inq_conflicts_free(hidden);
    return found;
}

static void v0_fails_unless_v1_or_v2(const test_conflict_box *box, const bool *has, size_t size,
                                     inq_answer *answer)
{
    (void)box, (void)size;
    answer->value = answer->value != 0 || (has[0] && !has[1] && !has[2]);
}

static void a_masked_item_makes_no_false_pairs(void **state)
{
    (void)state;
    const char *pairs = "v1\tv2\nv1\tv3\nv2\tv3\nv4\tv5\nv6\tv7\nv8\tv9\n";
    char expected[64] = "v0\n";
    memcpy(expected + 3, pairs, strlen(pairs) + 1);
    uint32_t reported = 0;
    for (uint32_t seed = 0; seed < 100; seed++) {
        inq_conflicts *found =
            learn_twisted(pairs, (test_conflict_box){.twist = v0_fails_unless_v1_or_v2},
                          (inq_conflicts_options){0}, seed, expected);
        size_t size;
        const uint32_t *mask = inq_conflicts_mask(found, 0, &size);
        assert_true(size == 0 || (size == 1 && (*mask == 1 || *mask == 2)));
        assert_false(inq_conflicts_shown(found).erratic);
        reported += (uint32_t)size;
        inq_conflicts_free(found);
    }
    assert_true(reported > 10);
}

static void v20_cleans_up(const test_conflict_box *box, const bool *has, size_t size,
                          inq_answer *answer)
{
    (void)box, (void)size;
    answer->value = answer->value != 0 || (has[10] && has[30] && !has[20]);
}

static void a_masked_conflict_is_sought_if_all_items_pass(void **state)
{
    (void)state;
    test_conflict_box box = {.twist = v20_cleans_up};
    for (uint32_t seed = 0; seed < 20; seed++) {
        inq_conflicts *found =
            learn_twisted("", box, (inq_conflicts_options){.first = seed % 2}, seed, "v10\tv30\n");
        size_t size;
        const uint32_t *mask = inq_conflicts_mask(found, 0, &size);
        assert_true(size == 1 && *mask == 20 && inq_conflicts_shown(found).all_pass);
        inq_conflicts_free(found);
    }
    inq_conflicts *hidden = test_conflicts_parse(60, ""), *found;
    box.hidden = hidden;
    assert_ok(test_conflicts_learn(&box, NULL, (inq_plan){.reliable = true}, &found));
    assert_true(inq_conflicts_size(found) == 0 && box.cost.questions <= 2);
    inq_conflicts_free(found);
    inq_conflicts_free(hidden);
}

static void it_is_sought_beside_others_on_request(void **state)
{
    (void)state;
    const test_conflict_box box = {.twist = v20_cleans_up};
    for (uint32_t seed = 0; seed < 20; seed++)
        inq_conflicts_free(learn_twisted("v1\tv2\n", box, (inq_conflicts_options){.masked = true},
                                         seed, "v1\tv2\nv10\tv30\n"));
}

static void v10_hides_v2_with_v11(const test_conflict_box *box, const bool *has, size_t size,
                                  inq_answer *answer)
{
    (void)box, (void)size;
    answer->value = answer->value != 0 || (has[2] && has[11] && !has[10]);
}

/* Like headers: v10 to v14 all clash with v0 and v1, so a large passing set has all or none. */
static void a_masked_pair_that_resembles_the_others_is_found_unsought(void **state)
{
    (void)state;
    const char *plain = "v0\tv10\nv0\tv11\nv0\tv12\nv0\tv13\nv0\tv14\n"
                        "v1\tv10\nv1\tv11\nv1\tv12\nv1\tv13\nv1\tv14\nv2\tv12\n";
    for (uint32_t seed = 0; seed < 50; seed++) {
        inq_conflicts *hidden = test_conflicts_parse(60, plain), *found;
        test_conflict_box box = {hidden, .twist = v10_hides_v2_with_v11};
        assert_ok(test_conflicts_learn(&box, NULL, (inq_plan){seed}, &found));
        assert_ok(inq_conflicts_add(hidden, (uint32_t[]){2, 11}, 2));
        assert_true(test_conflicts_equal(hidden, found));
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
}

static void a_broken_promise_is_named(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(60, "v1\tv2\nv1\tv3\nv2\tv3\nv4\tv5\n"), *found;
    uint32_t named = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        test_conflict_box box = {hidden, .twist = v0_fails_unless_v1_or_v2};
        const inq_status status =
            test_conflicts_learn(&box, NULL, (inq_plan){seed, .reliable = true}, &found);
        if (status != INQ_OK)
            assert_fails(status, INQ_CONTRADICTION, "so it is not reliable as promised");
        named += status != INQ_OK;
        inq_conflicts_free(found);
    }
    assert_true(named > 0);
    inq_conflicts_free(hidden);

    hidden = test_conflicts_parse(20, "v1\tv2\tv3\n");
    assert_fails(test_conflicts_learn(&(test_conflict_box){hidden},
                                      &(inq_conflicts_options){.graph = true}, (inq_plan){0},
                                      &found),
                 INQ_CONTRADICTION, "but in no pair");
    inq_conflicts_free(hidden);
}

static void v0_fails_unless_v1(const test_conflict_box *box, const bool *has, size_t size,
                               inq_answer *answer)
{
    (void)box, (void)size;
    answer->value = answer->value != 0 || (has[0] && !has[1]);
}

/* So many items are in pairs that they are not each run alone. */
static void a_masked_item_makes_no_false_pairs_among_many(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        inq_random random = inq_random_from(seed);
        inq_conflicts *hidden = test_conflicts_random(&random, 200, (uint32_t[]){0, 60, 0}), *found;
        assert_ok(inq_conflicts_add(hidden, (uint32_t[]){1, 2}, 2));
        test_conflict_box box = {hidden, .twist = v0_fails_unless_v1};
        assert_ok(test_conflicts_learn(&box, NULL, (inq_plan){seed, seed % 3 ? 1 : 8}, &found));
        size_t size;
        const uint32_t *items;
        for (uint32_t i = 0; (items = inq_conflicts_at(found, i, &size)); i++)
            assert_true(size == 1 || items[0] != 0 || items[1] == 1);
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
}

static void none_means_all(const test_conflict_box *box, const bool *has, size_t size,
                           inq_answer *answer)
{
    (void)box, (void)has;
    answer->value = answer->value != 0 || size == 0;
}

static void a_failing_empty_set_is_no_dead_end(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 100; seed++)
        inq_conflicts_free(learn_twisted("v5\nv6\nv7\nv8\tv9\n",
                                         (test_conflict_box){.twist = none_means_all},
                                         (inq_conflicts_options){0}, seed, "v5\nv6\nv7\nv8\tv9\n"));
}

static void v0_is_broken_and_v1_needs_v2(const test_conflict_box *box, const bool *has, size_t size,
                                         inq_answer *answer)
{
    (void)box, (void)size;
    if (has[0] || (has[1] && !has[2]))
        answer->reply = INQ_CANNOT_TELL;
}

static void what_keeps_it_from_telling_is_found_too(void **state)
{
    (void)state;
    const char *lines = "v1\tv9\nv4\tv5\n";
    for (uint32_t seed = 0; seed < 30; seed++) {
        inq_conflicts *found =
            learn_twisted(lines, (test_conflict_box){.twist = v0_is_broken_and_v1_needs_v2},
                          (inq_conflicts_options){0}, seed, lines);
        size_t size;
        const uint32_t *items = inq_conflicts_untested(found, 0, &size);
        assert_true(size == 1 && *items == 0);
        assert_null(inq_conflicts_untested(found, 1, &size));
        items = inq_conflicts_guessed_needs(found, &size);
        assert_true(size == 1 && items[0] == 1 && items[1] == 2);
        assert_true(inq_conflicts_shown(found).drop_confirmed);
        inq_conflicts_free(found);
    }
}

/* Screening passes over the pairs of an item that cannot be told, so it is no cover of them. */
static void a_guessed_need_reopens_the_pairs_of_its_item(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(60, "v1\tv9\nv1\tv20\nv1\tv30\nv4\tv5\n"), *found;
    for (uint32_t seed = 0; seed < 20; seed++) {
        test_conflict_box box = {hidden, .twist = v0_is_broken_and_v1_needs_v2};
        assert_ok(test_conflicts_learn(&box, NULL, (inq_plan){seed, .reliable = true}, &found));
        assert_true(test_conflicts_equal(hidden, found));
        inq_conflicts_free(found);
    }
    inq_conflicts_free(hidden);
}

static inq_status answer_at_random(void *context, const inq_question *question, inq_answer *answer)
{
    uint64_t set = *(const uint64_t *)context;
    for (size_t i = 0; i < question->size; i++)
        set = inq_mix(set + question->items[i] + 1);
    answer->value = question->size > 0 && set % 3 == 0;
    answer->reply = set % 7 == 1 ? INQ_CANNOT_TELL : INQ_ANSWERED;
    return INQ_OK;
}

static void it_ends_on_any_function_of_the_set(void **state)
{
    (void)state;
    inq_names *names = test_names(10);
    for (uint64_t seed = 0; seed < 300; seed++) {
        inq_oracle *oracle;
        inq_conflicts *found;
        assert_ok(inq_oracle_from_callback(answer_at_random, &seed, 1, &oracle));
        assert_ok(inq_oracle_add_budget(&oracle, 5000));
        const inq_conflicts_options options = {.size = 2 + seed % 2, .masked = seed % 5 == 0};
        assert_ok(inq_conflicts_learn(oracle, names, &options, &(inq_plan){0, seed % 4}, &found));
        inq_question question = {INQ_ASK_ANY};
        for (uint32_t i = 0; (question.items = inq_conflicts_witness(found, i, &question.size));
             i++) {
            inq_answer answer;
            assert_ok(answer_at_random(&seed, &question, &answer));
            assert_true(answer.value != 0 || answer.reply == INQ_CANNOT_TELL);
        }
        inq_conflicts_free(found);
        inq_oracle_free(oracle);
    }
    inq_names_free(names);
}

/* The graph learners replay this one on answers that may clash, and need it to end. */
static void under_the_promise_it_ends_on_any_answers(void **state)
{
    (void)state;
    uint32_t clashes = 0;
    for (uint32_t seed = 0; seed < 6000; seed++) {
        inq_random random = inq_random_from(seed);
        inq_conflicts *hidden = test_conflicts_random(&random, 14, (uint32_t[]){0, seed % 11, 0}),
                      *found;
        const double rate = 0.5 * inq_random_real(&random);
        test_conflict_box box = {hidden,
                                 .miss = rate,
                                 .spurious = rate,
                                 .skip = seed % 5 < 3 ? 0.1 : 0,
                                 .skips_stick = true,
                                 .seed = seed,
                                 .budget = 5000};
        const inq_conflicts_options options = {seed % 3, .graph = seed % 4 > 0};
        const inq_status status = test_conflicts_learn(
            &box, &options, (inq_plan){seed, seed % 7, .reliable = true}, &found);
        require(status == INQ_OK || status == INQ_CONTRADICTION ||
                (status == INQ_BOX_BROKE && box.skip > 0));
        clashes += status == INQ_CONTRADICTION;
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
    assert_true(clashes > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flaky_answers_are_noticed_measured_and_outvoted),
        cmocka_unit_test(sets_that_cannot_be_told_are_worked_around),
        cmocka_unit_test(hopeless_black_boxes_are_named_as_such),
        cmocka_unit_test(a_masked_item_makes_no_false_pairs),
        cmocka_unit_test(a_masked_conflict_is_sought_if_all_items_pass),
        cmocka_unit_test(it_is_sought_beside_others_on_request),
        cmocka_unit_test(a_masked_pair_that_resembles_the_others_is_found_unsought),
        cmocka_unit_test(a_masked_item_makes_no_false_pairs_among_many),
        cmocka_unit_test(a_failing_empty_set_is_no_dead_end),
        cmocka_unit_test(what_keeps_it_from_telling_is_found_too),
        cmocka_unit_test(a_guessed_need_reopens_the_pairs_of_its_item),
        cmocka_unit_test(it_ends_on_any_function_of_the_set),
        cmocka_unit_test(a_broken_promise_is_named),
        cmocka_unit_test(under_the_promise_it_ends_on_any_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
