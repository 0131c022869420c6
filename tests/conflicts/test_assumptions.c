/* The learner on black boxes that keep state, or that fail by the size of a set. */
#include "conflicts/learner.h"

#include "base/memory.h"

static void a_black_box_that_changes_for_good_is_named(void **state)
{
    (void)state;
    inq_conflicts *hidden = test_conflicts_parse(100, "v3\tv70\n"), *found;
    for (uint32_t life = 1; life <= 24; life++) {
        const inq_conflicts_options options = {.method = life % 3};
        inq_error_rate errors = {0};
        test_conflict_box box = {hidden, .life = life};
        assert_fails(
            test_conflicts_learn(&box, &options, (inq_plan){life, .errors = &errors}, &found),
            INQ_BOX_BROKE, "keeps state: nothing has failed since");
        assert_in_range(errors.doubtful, box.cost.questions - life, box.cost.questions - 1);
    }
    test_conflict_box jammed = {hidden, .life = 20, .jams = true};
    assert_fails(test_conflicts_learn(&jammed, NULL, (inq_plan){0}, &found), INQ_BOX_BROKE,
                 "keeps state: nothing has passed since");
    inq_conflicts_free(hidden);
}

static void no_change_leaves_a_wrong_list(void **state)
{
    (void)state;
    const test_conflict_setting hows[] = {{{0}, {0, 12}}, {{.max_items = 30}, {0, 12}}};
    for (size_t i = 0; i < INQ_COUNT_OF(hows); i++) {
        for (uint64_t life = 10; life < 200; life += 30) {
            const test_conflict_box box = {.life = life, .jams = life % 20 == 0};
            assert_int_equal(test_conflicts_try(box, &hows[i], 80, 3).wrong, 0);
        }
    }
}

typedef struct {
    size_t room, extra; /* v17 counts for so many items more */
} capacity;

static void fail_when_full(const test_conflict_box *box, const bool *has, size_t size,
                           inq_answer *answer)
{
    const capacity *limit = box->context;
    answer->value = answer->value != 0 || size + (has[17] ? limit->extra : 0) > limit->room;
}

static void a_limit_on_size_is_found_and_kept_below(void **state)
{
    (void)state;
    const capacity limits[] = {{20, 0}, {40, 25}, {5, 0}};
    inq_conflicts *hidden = test_conflicts_parse(50, "v4\nv8\tv30\n"), *found;
    for (uint32_t seed = 0; seed < 36; seed++) {
        const capacity *limit = &limits[seed % 3];
        test_conflict_box box = {hidden, .twist = fail_when_full, .context = limit};
        const inq_conflicts_options options = {.method = seed / 3 % 3};
        const inq_plan plan = {seed, seed % 2 ? 1 : 8, .reliable = seed % 5 == 0};
        assert_ok(test_conflicts_learn(&box, &options, plan, &found));
        assert_true(test_conflicts_equal(hidden, found));
        assert_int_equal(inq_conflicts_shown(found).size_limit, limit->room - limit->extra);
        assert_true(options.method != INQ_CONFLICTS_WEIGHTED || box.cost.questions < 1275 / 2);
        size_t size;
        const uint32_t *heaviest = inq_conflicts_heaviest(found, &size);
        assert_true(limit->extra ? size == 1 && *heaviest == 17 : size == 0);
        inq_conflicts_free(found);
    }
    inq_conflicts_free(hidden);
}

static void a_limit_is_found_on_a_flaky_black_box(void **state)
{
    (void)state;
    const test_conflict_box box = {
        .miss = 0.1, .spurious = 0.05, .twist = fail_when_full, .context = &(capacity){20}};
    assert_int_equal(test_conflicts_try(box, &(test_conflict_setting){{0}, {0, 1}}, 30, 30).right,
                     30);
}

/* A substitute often makes a set fail here, but by a conflict of its own. */
static void large_conflicts_among_many_small_ones_show_no_limit(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 60; seed++) {
        inq_random random = inq_random_from(seed);
        inq_conflicts *hidden = test_conflicts_random(&random, 30, (uint32_t[]){3, 20, 40}), *found;
        assert_ok(
            test_conflicts_learn(&(test_conflict_box){hidden}, NULL, (inq_plan){seed}, &found));
        assert_int_equal(inq_conflicts_shown(found).size_limit, 0);
        inq_conflicts_free(found);
        inq_conflicts_free(hidden);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_black_box_that_changes_for_good_is_named),
        cmocka_unit_test(no_change_leaves_a_wrong_list),
        cmocka_unit_test(a_limit_on_size_is_found_and_kept_below),
        cmocka_unit_test(a_limit_is_found_on_a_flaky_black_box),
        cmocka_unit_test(large_conflicts_among_many_small_ones_show_no_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
