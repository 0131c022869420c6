#include "linkage/linkage.h"
#include "linkage/people.h"

#include <math.h>

static const test_people_settings telling = {5, 9}, useless = {6, 9, .useless = 1};

static void *generate(const void *settings, inq_random *random, uint32_t size)
{
    return test_people_new(settings, random, size);
}

static inq_status simulate(const void *target, inq_oracle **oracle)
{
    return inq_linkage_simulate(((const test_people *)target)->truth, 0, 0, oracle);
}

static inq_status learn(const void *settings, const void *target, inq_oracle *oracle,
                        const inq_plan *plan, void **result)
{
    (void)settings;
    return inq_linkage_learn(oracle, ((const test_people *)target)->items, NULL, plan,
                             (inq_linkage **)result);
}

static bool matches(const void *target, const void *result)
{
    return test_pairwise_f1(((const test_people *)target)->truth, result) == 1;
}

static double bound(const void *target)
{
    const inq_linkage *truth = ((const test_people *)target)->truth;
    return 2.0 * inq_names_size(truth->names) * (truth->size + 4);
}

static void free_target(void *target)
{
    test_people_free(target);
}

static void free_result(void *result)
{
    inq_linkage_free(result);
}

static test_learner learner_of(const test_people_settings *settings)
{
    return (test_learner){settings, generate, simulate,    learn,
                          matches,  bound,    free_target, free_result};
}

static void a_true_judge_gives_the_groups_whatever_the_text(void **state)
{
    (void)state;
    static const test_people_settings kinds[] = {{1, 6},
                                                 {1, 6, .useless = 1},
                                                 {2, 2, .alone = 0.8, .useless = 1},
                                                 {1, 1},
                                                 {1, 4, .style = TEST_CHINESE}};
    for (size_t i = 0; i < INQ_COUNT_OF(kinds); i++) {
        const test_learner learner = learner_of(&kinds[i]);
        for (uint32_t size = 1; size <= 81; size *= 3)
            test_learner_succeeds(&learner, size, 4);
    }
}

static void faults_leak_nothing(void **state)
{
    (void)state;
    const test_learner learner = learner_of(&(test_people_settings){1, 4});
    test_learner_survives(&learner, 8);
}

static void no_single_wrong_answer_changes_the_groups(void **state)
{
    (void)state;
    const test_learner by_text = learner_of(&telling), blind = learner_of(&useless);
    test_learner_survives_slips(&by_text, 50, 1000);
    test_learner_survives_slips(&blind, 30, 1000);
}

static void errors_by_chance_are_outvoted(void **state)
{
    (void)state;
    const test_learner learner = learner_of(&telling);
    assert_int_equal(test_learner_outcomes(&learner, 60, 0.01, 0, 30).right, 30);

    /* A few records meet two or three errors at this rate, and no repeat can help them. */
    const test_outcomes erratic = test_learner_outcomes(&learner, 60, 0.05, 0, 50);
    require(erratic.right >= 47 && erratic.refused == 0);
}

static void a_judge_that_dies_is_noticed(void **state)
{
    (void)state;
    const test_learner learner = learner_of(&telling);
    test_learner_notices_death(&learner, 80, 24);
}

static test_linkage_score score(test_people_settings settings, uint32_t size, uint32_t round)
{
    inq_random random = inq_random_from(size);
    test_people *people = test_people_new(&settings, &random, size);
    const test_linkage_score got = test_people_learn(people, 0.03, &(inq_plan){.round = round});
    test_people_free(people);
    return got;
}

static void lasting_errors_cost_little(void **state)
{
    (void)state;
    const test_linkage_score single = score((test_people_settings){1, 20}, 1000, 1);
    require(single.f1 > 0.995 && single.questions < 2200);
    const test_linkage_score batched = score((test_people_settings){1, 20}, 1000, 64);
    require(batched.f1 > 0.995 && batched.questions < 2400 && batched.rounds < 64);

    /* Most of these questions show that the many lone records have no duplicates. */
    const test_linkage_score sparse = score((test_people_settings){2, 3, .alone = 0.9}, 1000, 1);
    require(sparse.f1 > 0.95 && sparse.questions < 7000 && sparse.doubts > 0);
    require(score((test_people_settings){1, 20, .useless = 1}, 300, 8).f1 > 0.99);
}

static double mean_f1(test_people_settings settings, uint32_t size, double error, uint32_t lists)
{
    double f1 = 0;
    for (uint32_t seed = 0; seed < lists; seed++) {
        inq_random random = inq_random_from(seed);
        test_people *people = test_people_new(&settings, &random, size);
        f1 += test_people_learn(people, error, &(inq_plan){seed}).f1;
        test_people_free(people);
    }
    return f1 / lists;
}

static void groups_are_found_among_more_false_answers_than_true_ones(void **state)
{
    (void)state;
    require(mean_f1((test_people_settings){1, 4, .useless = 1}, 200, 0.03, 2) > 0.82);
    require(mean_f1((test_people_settings){8, 16, .useless = 1}, 250, 0.1, 1) > 0.98);
}

static void groups_found_by_the_text_survive_a_search_beyond_it(void **state)
{
    (void)state;
    require(mean_f1((test_people_settings){1, 20, .useless = 0.2}, 1000, 0.03, 2) > 0.995);
}

static void lone_records_with_useless_text_find_their_groups(void **state)
{
    (void)state;
    require(mean_f1((test_people_settings){1, 4, .useless = 0.3}, 200, 0, 3) == 1);
    require(mean_f1((test_people_settings){2, 2, .useless = 0.4}, 150, 0, 2) == 1);
    require(mean_f1((test_people_settings){1, 4, .useless = 0.5}, 400, 0.01, 3) > 0.93);
}

/* A judge who seldom errs may do so first about two lone records, where no answer can show it. */
static void rare_errors_do_not_discredit_the_text(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        inq_random random = inq_random_from(seed);
        test_people *people =
            test_people_new(&(test_people_settings){2, 3, .alone = 0.9}, &random, 500);
        require(test_people_learn(people, 0.003, &(inq_plan){seed}).questions < 25 * 500);
        test_people_free(people);
    }
}

static void wrong_answers_make_no_duplicates(void **state)
{
    (void)state;
    require(mean_f1((test_people_settings){1, 1}, 1000, 0.01, 3) == 1);

    /* Now and then the most similar pair of a list gets a wrong yes, and passes for a match. */
    require(mean_f1((test_people_settings){1, 1}, 50, 0.03, 20) > 0.8);
}

/* Two groups look alike, and the judge says yes to one pair across them: to each in turn. */
typedef struct {
    uint32_t first_size, wrong[2];
} twins;

static inq_status judge_twins(void *context, const inq_question *question, inq_answer *answer)
{
    const twins *t = context;
    const uint32_t a = question->items[0], b = question->items[1];
    answer->value =
        (a < t->first_size) == (b < t->first_size) || (a == t->wrong[0] && b == t->wrong[1]);
    return INQ_OK;
}

static inq_status all_alike(void *context, uint32_t a, uint32_t b, double *similarity)
{
    const twins *t = context;
    *similarity = a == t->wrong[0] && b == t->wrong[1] ? 1 : 0.9;
    return INQ_OK;
}

static inq_status learn_twins(twins *t, uint32_t size, inq_similarity similarity,
                              inq_linkage **found)
{
    inq_names *names = test_names(size);
    inq_items *items;
    inq_oracle *oracle;
    assert_ok(inq_items_from_names(names, &items));
    assert_ok(inq_oracle_from_callback(judge_twins, t, 1, &oracle));
    const inq_linkage_options options = {.similarity = similarity, .context = t};
    const inq_status status = inq_linkage_learn(oracle, items, &options, &(inq_plan){0}, found);
    inq_oracle_free(oracle);
    inq_items_free(items);
    inq_names_free(names);
    return status;
}

static void one_wrong_yes_fuses_nothing(void **state)
{
    (void)state;
    for (uint32_t size = 4; size <= 10; size++) {
        for (uint32_t first = 1; first < size; first++) {
            for (uint32_t pair = 0; pair < first * (size - first); pair++) {
                twins t = {first, {pair % first, first + pair / first}};
                g_autoptr(inq_linkage) found = NULL;
                assert_ok(learn_twins(&t, size, all_alike, &found));
                assert_int_equal(inq_linkage_size(found), 2);
                for (uint32_t record = 0; record < size; record++)
                    assert_int_equal(inq_linkage_group(found, record), record >= first);
            }
        }
    }
}

static inq_status not_a_number(void *context, uint32_t a, uint32_t b, double *similarity)
{
    (void)context, (void)a, (void)b;
    *similarity = NAN;
    return INQ_OK;
}

static void a_similarity_must_be_in_range(void **state)
{
    (void)state;
    inq_linkage *found;
    assert_fails(learn_twins(&(twins){2}, 4, not_a_number, &found), INQ_BAD_INPUT, "from 0 to 1");
}

static inq_status read_and_write_a_table(void *context)
{
    static const char csv[] = "name;town\nx;\"a\nb\"\nx\n";
    inq_source *source = NULL, *groups = NULL;
    inq_records *records = NULL;
    inq_linkage *linkage = NULL;
    char *text = NULL;
    inq_status status;
    (void)context;
    TEST_CHECK(inq_source_from_memory("table", csv, sizeof csv - 1, &source));
    TEST_CHECK(inq_records_read(source, NULL, &records));
    TEST_CHECK(inq_source_from_memory("groups", "1\t2\n", 4, &groups));
    TEST_CHECK(inq_linkage_read(groups, inq_records_items(records), &linkage));
    TEST_CHECK(inq_records_write(records, linkage, &text));
    assert_string_equal(text, "name;town;group\nx;\"a\nb\";1\nx;;1\n");
done:
    inq_free(text);
    inq_linkage_free(linkage);
    inq_records_free(records);
    inq_source_free(source);
    inq_source_free(groups);
    return status;
}

static void readers_survive_faults(void **state)
{
    (void)state;
    test_sweep_allocations(read_and_write_a_table, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_true_judge_gives_the_groups_whatever_the_text),
        cmocka_unit_test(faults_leak_nothing),
        cmocka_unit_test(no_single_wrong_answer_changes_the_groups),
        cmocka_unit_test(errors_by_chance_are_outvoted),
        cmocka_unit_test(a_judge_that_dies_is_noticed),
        cmocka_unit_test(lasting_errors_cost_little),
        cmocka_unit_test(groups_are_found_among_more_false_answers_than_true_ones),
        cmocka_unit_test(groups_found_by_the_text_survive_a_search_beyond_it),
        cmocka_unit_test(lone_records_with_useless_text_find_their_groups),
        cmocka_unit_test(rare_errors_do_not_discredit_the_text),
        cmocka_unit_test(wrong_answers_make_no_duplicates),
        cmocka_unit_test(one_wrong_yes_fuses_nothing),
        cmocka_unit_test(a_similarity_must_be_in_range),
        cmocka_unit_test(readers_survive_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
