#include "tree/learners.h"
#include "tree/noise.h"

#include "base/text.h"
#include "support/heap.h"

#include <math.h>
#include <string.h>

static const inq_tree_options defaults;
static const inq_plan any_plan;
static const test_tree_shape shapes[] = {{3}, {6}, {3, .ties = true}, {4, .topological = true}};

static bool matches(const inq_tree *target, const inq_tree *result)
{
    return test_tree_gap(target, result) < 1e-3;
}

static void exact_distances_give_the_tree_back(void **state)
{
    (void)state;
    for (size_t i = 0; i < 2 * INQ_COUNT_OF(shapes); i++) {
        const test_tree_setting setting = {INQ_TREE_NOISY, shapes[i / 2], .cheap = i % 2};
        const test_learner learner = test_tree_learner(&setting);
        for (uint32_t size = 1; size <= 8; size++)
            test_learner_succeeds(&learner, size, 6);
        test_learner_succeeds(&learner, 200, 3);
        if (setting.shape.ties)
            test_learner_survives(&learner, 12);
    }
}

static void wrong_answers_are_outvoted(void **state)
{
    (void)state;
    for (size_t i = 0; i < 4 * INQ_COUNT_OF(shapes); i++) {
        const test_tree_setting setting = {INQ_TREE_NOISY, shapes[i / 4], .cheap = i % 2,
                                           .by_factor = i / 2 % 2};
        const test_learner learner = test_tree_learner(&setting);
        test_learner_outvotes(&learner, 40, 4);
        for (uint32_t size = 2; size <= 5; size++)
            test_learner_survives_slips(&learner, size, 100);
        test_learner_survives_slips(&learner, 14, 100);
    }
}

/* The share of the target's splits that a finished run misses. */
static double missed(const inq_tree *target, test_noise noise, test_outcome *outcome)
{
    *outcome = test_noisy_learn(target, noise, defaults, any_plan, 0);
    assert_ok(outcome->status);
    const double share = test_splits_missed(target, outcome->tree);
    inq_tree_free(outcome->tree);
    return share;
}

static void noise_costs_few_splits_and_questions(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(1, 1000);
    test_outcome got;
    require(missed(target, (test_noise){0.1}, &got) < 0.02);
    require(got.facts.questions < 40000);
    require(missed(target, (test_noise){0.1, .built_in = true}, &got) < 0.02);
    inq_tree_free(target);
}

static void continuous_noise_is_no_error_and_costs_few_repeats(void **state)
{
    (void)state;
    static const test_noise noises[] = {{.error = 0.2}, {.jitter = 0.2}, {0.1, .jitter = 0.01}};
    inq_tree *target = test_tree_yule(17, 300);
    for (size_t i = 0; i < INQ_COUNT_OF(noises); i++) {
        const test_outcome usual = test_noisy_learn(target, noises[i], defaults, any_plan, 0);
        const test_outcome promised =
            test_noisy_learn(target, noises[i], defaults, (inq_plan){.reliable = true}, 0);
        assert_ok(usual.status);
        require(promised.repeats == 0 && promised.errors.checked == 0);
        assert_int_equal(usual.facts.questions, promised.facts.questions + usual.repeats + 1);
        require(usual.repeats > 100 && usual.repeats <= promised.facts.questions / 20);
        require(usual.errors.checked == usual.facts.questions && usual.errors.wrong == 0);
        require(test_tree_gap(usual.tree, promised.tree) == 0);
        inq_tree_free(usual.tree);
        inq_tree_free(promised.tree);
    }
    inq_tree_free(target);
}

static void gross_errors_are_told_from_continuous_noise(void **state)
{
    (void)state;
    static const test_noise noises[] = {
        {.error = 0}, {.error = 0.1}, {.jitter = 0.1}, {0.1, .too_far = 0.45, .jump = 1.5}};
    inq_tree *target = test_tree_yule(18, 300);
    for (size_t i = 0; i < 2 * INQ_COUNT_OF(noises); i++) {
        test_noise noise = noises[i / 2];
        test_outcome clean, got;
        const double floor = missed(target, noise, &clean);
        noise.gross = i % 2 ? 0.05 : 0.01;
        require(missed(target, noise, &got) <= floor + 0.005);
        require(got.errors.wrong > got.gross * 2 / 3 && got.errors.wrong <= got.gross);
        require((double)got.facts.questions < (i % 2 ? 5 : 3) * (double)clean.facts.questions);
    }
    inq_tree_free(target);
}

/* A tree that answers truly, but for one answer. */
typedef struct {
    const inq_tree *target;
    uint64_t slips_at; /* from 1 */
    double slip;
    uint64_t asked;
    bool has_erred, on_self; /* nothing rests on an item and itself, so that may pass unseen */
    inq_oracle *truth;
    inq_error_rate errors;
} slipping_box;

static inq_status slip_once(void *context, const inq_question *question, inq_answer *answer)
{
    slipping_box *box = context;
    INQ_TRY(inq_oracle_ask(box->truth, question, 1, answer));
    if (++box->asked != box->slips_at)
        return INQ_OK;
    box->on_self = question->items[0] == question->items[1];
    box->has_erred = !isnan(box->slip) && box->slip != answer->value;
    *answer =
        isnan(box->slip) ? (inq_answer){INQ_CANNOT_TELL} : (inq_answer){INQ_ANSWERED, box->slip};
    return INQ_OK;
}

static inq_status learn_despite_slip(void *context)
{
    slipping_box *box = context;
    inq_status status;
    inq_oracle *oracle = NULL;
    inq_tree *tree = NULL;
    inq_tree_summary summary;
    box->asked = box->errors.wrong = 0;
    INQ_TRY(inq_oracle_from_tree(box->target, box->target->names, &box->truth));
    TEST_CHECK(inq_oracle_from_callback(slip_once, box, 1, &oracle));
    TEST_CHECK(inq_tree_learn(oracle, box->target->names, &defaults,
                              &(inq_plan){.errors = &box->errors}, &tree, &summary));
    test_heap_pause(true);
    require(matches(box->target, tree) && summary.unmeasurable == 0);
    test_heap_pause(false);
done:
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    inq_oracle_free(box->truth);
    return status;
}

/* Leaves at one height make a 0 look like a duplicate, and the first answer is an item's own. */
static void one_absurd_answer_changes_nothing(void **state)
{
    (void)state;
    static const double slips[] = {0, -1, 1e6, 1e20, NAN};
    inq_tree *target = test_tree_parse("(((a:1,b:1):1,(c:1,d:1):1):1,((e:1,f:1):1,g:2):1,h:3);");
    for (size_t i = 0; i < INQ_COUNT_OF(slips); i++) {
        slipping_box box = {target, .slip = slips[i]};
        assert_ok(learn_despite_slip(&box));
        const uint64_t whole = box.asked;
        for (box.slips_at = 1; box.slips_at <= whole; box.slips_at++) {
            assert_ok(learn_despite_slip(&box));
            assert_in_range(box.errors.wrong, box.has_erred && !box.on_self, box.has_erred);
        }
    }
    inq_tree_free(target);
}

static void repairs_survive_a_lack_of_memory(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(19, 7);
    test_sweep_allocations(learn_despite_slip, &(slipping_box){target, .slips_at = 9, .slip = 1});
    inq_tree_free(target);
}

static void a_caterpillar_costs_no_more(void **state)
{
    (void)state;
    inq_text text = {0};
    for (int i = 1; i < 1500; i++)
        inq_text_add_char(&text, '(');
    inq_text_add(&text, "v0:1");
    for (int i = 1; i < 1500; i++)
        inq_text_format(&text, ",v%d:%d):1", i, 1 + i % 3);
    inq_text_add_char(&text, ';');
    inq_tree *target = test_tree_parse(inq_text_string(&text));
    test_outcome got;
    require(missed(target, (test_noise){0}, &got) == 0);
    require(got.facts.questions < 60000);
    inq_tree_free(target);
    inq_free(text.at);
}

static void rounds_keep_workers_busy(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(2, 1000);
    const test_outcome got =
        test_noisy_learn(target, (test_noise){0.05}, defaults, (inq_plan){.round = 32}, 0);
    assert_ok(got.status);
    require(got.facts.questions > 32 * got.facts.rounds);
    require(test_splits_missed(target, got.tree) < 0.01);
    inq_tree_free(got.tree);
    inq_tree_free(target);
}

static void a_budget_degrades_the_tree_gradually(void **state)
{
    (void)state;
    static const struct {
        uint64_t budget;
        inq_status status;
        double missed;
        uint32_t least_guessed, most_guessed;
    } cases[] = {
        {60000, INQ_OK, 0.005, 0, 0},
        {20000, INQ_BUDGET_SPENT, 0.005, 0, 0},
        {10000, INQ_BUDGET_SPENT, 0.02, 0, 0},
        {6000, INQ_BUDGET_SPENT, 0.7, 100, 300},
    };
    inq_tree *target = test_tree_yule(3, 1000);
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        const test_outcome got =
            test_noisy_learn(target, (test_noise){0.1}, defaults, any_plan, cases[i].budget);
        assert_int_equal(got.status, cases[i].status);
        require(test_splits_missed(target, got.tree) <= cases[i].missed);
        assert_in_range(got.summary.guessed, cases[i].least_guessed, cases[i].most_guessed);
        inq_tree_free(got.tree);
    }
    inq_tree_free(target);
}

/* A run that must find its budget too small. */
static test_outcome budget_limited(const inq_tree *target, test_noise noise, uint64_t budget)
{
    const test_outcome got = test_noisy_learn(target, noise, defaults, any_plan, budget);
    assert_int_equal(got.status, INQ_BUDGET_SPENT);
    return got;
}

/* Searches would gladly take twice this budget, so the last items are the ones at risk. */
static void a_tight_budget_lasts_under_heavy_noise_and_saturation(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(13, 1000);
    static const struct {
        test_noise noise;
        double missed;
    } cases[] = {{{0.3}, 0.08},
                 {{0.4}, 0.3},
                 {{0.1, .too_far = 0.5, .jump = 1.5}, 0.03},
                 {{0.1, .too_far = 0.45, .jump = 1.5}, 0.08}};
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        const test_outcome got = budget_limited(target, cases[i].noise, 20000);
        require(test_splits_missed(target, got.tree) < cases[i].missed);
        inq_tree_free(got.tree);
    }
    inq_tree_free(target);
}

/* The tree on the items that `kept` marks. */
static inq_tree *keep_only(const inq_tree *tree, const bool *kept)
{
    inq_tree_node *nodes;
    inq_names *names;
    assert_ok(INQ_CLONE(nodes, tree->nodes.at, tree->nodes.size));
    assert_ok(inq_names_new(&names));
    for (uint32_t node = 0; node < tree->nodes.size; node++) {
        const uint32_t item = nodes[node].name;
        nodes[node].name = INQ_NONE;
        if (item != INQ_NONE && kept[item])
            assert_ok(inq_names_add(names, inq_tree_name(tree, node), &nodes[node].name));
    }
    inq_tree *part;
    assert_ok(inq_tree_build(nodes, tree->nodes.size, names, &part));
    inq_names_free(names);
    inq_free(nodes);
    return part;
}

/* These budgets are too small for all the searches, which must not ruin those that are made. */
static void a_hopeless_budget_leaves_items_to_a_guess_and_spares_the_rest(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(14, 1000);
    static const struct {
        test_noise noise;
        uint64_t budget;
        double missed; /* among the placed */
    } cases[] = {{{0.1}, 6000, 0.15},
                 {{0.3}, 10000, 0.45},
                 {{0.1, .too_far = 0.35, .jump = 1.5}, 20000, 0.3}};
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        const test_outcome got = budget_limited(target, cases[i].noise, cases[i].budget);
        bool placed[1000];
        for (size_t item = 0; item < INQ_COUNT_OF(placed); item++)
            placed[item] = !got.tree->guessed[item];
        inq_tree *part = keep_only(target, placed);
        require(got.summary.guessed > 0 && got.summary.guessed < 300);
        require(test_splits_missed(part, got.tree) < cases[i].missed);
        inq_tree_free(part);
        inq_tree_free(got.tree);
    }
    inq_tree_free(target);
}

static void any_budget_gives_a_tree(void **state)
{
    (void)state;
    static const test_noise noises[] = {
        {0.4},
        {0.1, .too_far = 0.15, .jump = 1},
        {0.2, .too_far = 0.2, .jump = INFINITY, .skipped = 0.2, .failed = 0.1},
        {.jitter = 0.1, .gross = 0.05}};
    inq_random random = inq_random_from(1);
    for (uint64_t trial = 0; trial < 300; trial++) {
        const uint32_t size = 2 + inq_random_below(&random, 80);
        const uint64_t budget = 1 + inq_random_below(&random, 16 * (size_t)size);
        inq_tree *target = test_tree_yule(trial, size);
        const test_outcome got =
            test_noisy_learn(target, noises[trial / 2 % 4], defaults,
                             (inq_plan){.seed = trial, .round = trial % 2 * 8}, budget);
        require(got.tree); /* one question too many would have failed the run without it */
        inq_tree_free(got.tree);
        inq_tree_free(target);
    }
}

static void failed_comparisons_are_not_taken_for_long_distances(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(15, 500);
    for (int built_in = 0; built_in <= 1; built_in++) {
        test_outcome got;
        require(missed(target, (test_noise){0.05, .failed = 0.01, .built_in = built_in}, &got) <
                0.02);
        require(missed(target, (test_noise){0.05, .failed = 0.1, .built_in = built_in}, &got) <
                0.06);
        require(got.summary.saturated > got.facts.questions / 12);
    }
    inq_tree_free(target);
}

static void saturated_and_missing_answers_are_tolerated_and_counted(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(4, 300);
    test_outcome got;
    require(missed(target, (test_noise){0.02, .too_far = 0.45, .jump = 1.5}, &got) < 0.05);
    require(got.summary.saturated > 100 && got.summary.unmeasurable == 0);
    require(missed(target, (test_noise){0.02, .too_far = 0.45, .jump = INFINITY}, &got) < 0.05);
    require(got.summary.saturated > 100);
    require(missed(target, (test_noise){0.02, .skipped = 0.2}, &got) < 0.05);
    require(got.summary.unmeasurable > got.facts.questions / 6 && got.summary.saturated == 0);
    missed(target, (test_noise){.skipped = 1, .built_in = true}, &got);
    require(got.summary.guessed == 300);
    missed(target, (test_noise){.too_far = 1e-9, .jump = INFINITY, .built_in = true}, &got);
    require(got.summary.guessed == 300);
    inq_tree_free(target);
}

static void a_true_gap_between_clades_is_no_saturation(void **state)
{
    (void)state;
    inq_tree *target = test_tree_parse("(((a:1,b:1):1,c:2):48,((d:2,e:2):1,f:3):47);");
    const test_outcome got = test_noisy_learn(target, (test_noise){0}, defaults, any_plan, 0);
    assert_ok(got.status);
    require(got.summary.saturated == 0 && matches(target, got.tree));
    inq_tree_free(got.tree);
    inq_tree_free(target);
}

static void a_slight_excess_over_a_triangle_is_no_saturation(void **state)
{
    (void)state;
    inq_tree *target = test_tree_parse("(a:1,b:0,c:1);");
    const test_outcome got =
        test_noisy_learn(target, (test_noise){.too_far = 1.5, .jump = 2.15}, defaults, any_plan, 0);
    assert_ok(got.status);
    require(got.summary.saturated == 0);
    inq_tree_free(got.tree);
    inq_tree_free(target);
}

static void wrong_kinds_of_answer_are_refused_early(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(5, 200);
    const test_noise similarities = {.similarity = 100};
    test_outcome got = test_noisy_learn(target, similarities, defaults, any_plan, 0);
    assert_fails(got.status, INQ_BAD_INPUT, "give 100 as the greatest");
    assert_string_equal(inq_message_option(), "similarity");
    require(!got.tree && got.facts.questions == 32 + 8); /* one round, and a few repeats */
    got = test_noisy_learn(target, (test_noise){.too_far = 0.1, .jump = -1}, defaults, any_plan, 0);
    assert_fails(got.status, INQ_CONTRADICTION, "negative");

    got =
        test_noisy_learn(target, similarities, (inq_tree_options){.similarity = 100}, any_plan, 0);
    assert_ok(got.status);
    require(matches(target, got.tree));
    inq_tree_free(got.tree);
    inq_tree_free(target);
}

static void adding_costs_only_the_new_items(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {1, 2, 3, 400, 780, 800};
    inq_tree *target = test_tree_yule(6, 800);
    for (size_t i = 0; i < INQ_COUNT_OF(sizes); i++) {
        bool is_old[800];
        for (size_t item = 0; item < INQ_COUNT_OF(is_old); item++)
            is_old[item] = item < sizes[i];
        inq_tree *old = keep_only(target, is_old);
        const test_outcome got = test_noisy_learn(target, (test_noise){0.03},
                                                  (inq_tree_options){.add_to = old}, any_plan, 0);
        assert_ok(got.status);
        require(test_splits_missed(target, got.tree) < 0.01);
        require(got.facts.questions <= 56 + 80 * (800 - sizes[i]));
        inq_tree_free(got.tree);
        inq_tree_free(old);
    }
    inq_tree_free(target);
}

static void adding_keeps_the_given_splits_and_resolves_the_rest(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(7, 120), *wrong = test_tree_yule(8, 60);
    test_outcome got = test_noisy_learn(target, (test_noise){0.03},
                                        (inq_tree_options){.add_to = wrong}, any_plan, 0);
    assert_ok(got.status);
    require(test_splits_missed(wrong, got.tree) == 0);
    inq_tree_free(got.tree);
    inq_tree_free(wrong);
    inq_tree_free(target);

    target = test_tree_parse("(((a:1,x:2):1,c:2):3,(b:2,d:1):1,((e:2,f:2):1,g:3):2);");
    inq_tree *vague = test_tree_parse("(((a,b,c,d),((e,f),(g))));");
    got =
        test_noisy_learn(target, (test_noise){0}, (inq_tree_options){.add_to = vague}, any_plan, 0);
    assert_ok(got.status);
    require(matches(target, got.tree));
    inq_tree_free(got.tree);
    inq_tree_free(vague);
    inq_tree_free(target);
}

/* Saturated answers leave many lengths at 0, and such an edge is kept only if it was given. */
static void adding_keeps_given_splits_that_have_no_length(void **state)
{
    (void)state;
    for (uint64_t trial = 0; trial < 40; trial++) {
        inq_tree *target = test_tree_yule(trial, 60), *wrong = test_tree_yule(100 + trial, 30);
        const test_outcome got =
            test_noisy_learn(target, (test_noise){0.03, .too_far = 0.2, .jump = 1},
                             (inq_tree_options){.add_to = wrong}, any_plan, 0);
        assert_ok(got.status);
        require(test_splits_missed(wrong, got.tree) == 0);
        inq_tree_free(got.tree);
        inq_tree_free(wrong);
        inq_tree_free(target);
    }
}

static inq_status add_items(void *context)
{
    inq_tree *const *trees = context;
    inq_oracle *oracle;
    inq_tree *tree;
    inq_tree_summary summary;
    INQ_TRY(inq_oracle_from_tree(trees[0], trees[0]->names, &oracle));
    const inq_status status =
        inq_tree_learn(oracle, trees[0]->names, &(inq_tree_options){.add_to = trees[1]}, &any_plan,
                       &tree, &summary);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    return status;
}

static void adding_survives_a_lack_of_memory(void **state)
{
    (void)state;
    inq_tree *trees[] = {test_tree_yule(9, 9), test_tree_yule(10, 6)};
    test_sweep_allocations(add_items, trees);
    inq_tree_free(trees[0]);
    inq_tree_free(trees[1]);
}

static inq_status saturate(void *truth, const inq_question *question, inq_answer *answer)
{
    INQ_TRY(inq_oracle_ask(truth, question, 1, answer));
    answer->value = answer->value > 0.12 ? 1 : answer->value;
    return INQ_OK;
}

static inq_status learn_on_a_budget(void *context)
{
    const inq_tree *target = context;
    inq_status status;
    inq_oracle *truth = NULL, *oracle = NULL;
    inq_tree *tree = NULL;
    inq_tree_summary summary;
    TEST_CHECK(inq_oracle_from_tree(target, target->names, &truth));
    TEST_CHECK(inq_oracle_from_callback(saturate, truth, 1, &oracle));
    TEST_CHECK(inq_oracle_add_budget(&oracle, 70));
    status = inq_tree_learn(oracle, target->names, &defaults, &any_plan, &tree, &summary);
    require(!tree || (summary.guessed > 0 && summary.saturated > 0));
done:
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    inq_oracle_free(truth);
    return status == INQ_BUDGET_SPENT ? INQ_OK : status;
}

static void a_tight_budget_survives_a_lack_of_memory(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(16, 16);
    test_sweep_allocations(learn_on_a_budget, target);
    inq_tree_free(target);
}

static void support_tells_true_splits_from_false(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(11, 600);
    const test_outcome got = test_noisy_learn(target, (test_noise){0.45},
                                              (inq_tree_options){.support = true}, any_plan, 0);
    assert_ok(got.status);
    bool *is_true = test_splits_shared(got.tree, target);
    double edges[2] = {0}, right[2] = {0};
    for (uint32_t node = 1; node < inq_tree_size(got.tree); node++) {
        const double support = inq_tree_support(got.tree, node);
        const bool has_none =
            inq_tree_is_leaf(got.tree, node) || inq_tree_length(got.tree, node) == 0;
        require(has_none ? isnan(support) : support >= 0 && support <= 1);
        if (support < 0.6 || support > 0.9) {
            edges[support > 0.9]++;
            right[support > 0.9] += is_true[node];
        }
    }
    require(edges[0] > 20 && right[0] < 0.75 * edges[0]);
    require(edges[1] > 20 && right[1] > 0.9 * edges[1]);
    free(is_true);
    inq_tree_free(got.tree);
    inq_tree_free(target);
}

static inq_status stop_late(void *context, double done)
{
    double *last = context;
    require(done >= *last && done <= 1);
    *last = done;
    return done > 0.7 ? INQ_FAIL(INQ_INTERRUPTED, "enough") : INQ_OK;
}

static void progress_rises_and_can_stop_the_run(void **state)
{
    (void)state;
    inq_tree *target = test_tree_yule(12, 100);
    double last = 0;
    const test_outcome got =
        test_noisy_learn(target, (test_noise){0.1}, defaults,
                         (inq_plan){.progress = stop_late, .context = &last}, 0);
    assert_fails(got.status, INQ_INTERRUPTED, "enough");
    require(!got.tree);
    inq_tree_free(target);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_distances_give_the_tree_back),
        cmocka_unit_test(wrong_answers_are_outvoted),
        cmocka_unit_test(noise_costs_few_splits_and_questions),
        cmocka_unit_test(continuous_noise_is_no_error_and_costs_few_repeats),
        cmocka_unit_test(gross_errors_are_told_from_continuous_noise),
        cmocka_unit_test(one_absurd_answer_changes_nothing),
        cmocka_unit_test(repairs_survive_a_lack_of_memory),
        cmocka_unit_test(a_caterpillar_costs_no_more),
        cmocka_unit_test(rounds_keep_workers_busy),
        cmocka_unit_test(a_budget_degrades_the_tree_gradually),
        cmocka_unit_test(a_tight_budget_lasts_under_heavy_noise_and_saturation),
        cmocka_unit_test(a_hopeless_budget_leaves_items_to_a_guess_and_spares_the_rest),
        cmocka_unit_test(any_budget_gives_a_tree),
        cmocka_unit_test(failed_comparisons_are_not_taken_for_long_distances),
        cmocka_unit_test(saturated_and_missing_answers_are_tolerated_and_counted),
        cmocka_unit_test(a_true_gap_between_clades_is_no_saturation),
        cmocka_unit_test(a_slight_excess_over_a_triangle_is_no_saturation),
        cmocka_unit_test(wrong_kinds_of_answer_are_refused_early),
        cmocka_unit_test(adding_costs_only_the_new_items),
        cmocka_unit_test(adding_keeps_the_given_splits_and_resolves_the_rest),
        cmocka_unit_test(adding_keeps_given_splits_that_have_no_length),
        cmocka_unit_test(adding_survives_a_lack_of_memory),
        cmocka_unit_test(a_tight_budget_survives_a_lack_of_memory),
        cmocka_unit_test(support_tells_true_splits_from_false),
        cmocka_unit_test(progress_rises_and_can_stop_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
