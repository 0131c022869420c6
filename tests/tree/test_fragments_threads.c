/* The weights of an alignment with fragments, and the learner's use of them. */
#include "base/random.h"
#include "base/text.h"
#include "tree/targets.h"

#include <math.h>
#include <string.h>

enum {
    MOST_COLUMNS = 2000
};

/* Row r has the columns from `first` up to `end`, or all if it is even. */
static size_t first_of(size_t row, size_t columns)
{
    return row % 2 ? row * 37 % (columns - columns / 4) : 0;
}

static size_t end_of(size_t row, size_t columns)
{
    return row % 2 ? first_of(row, columns) + columns / 4 : columns;
}

/* Each row differs a little from the one before. */
static inq_alignment *fragments(size_t rows, size_t columns, const char *letters)
{
    inq_random random = inq_random_from(1);
    inq_text text = {0};
    char whole[MOST_COLUMNS];
    for (size_t row = 0; row < rows; row++) {
        inq_text_format(&text, "\n>%zu\n", row);
        for (size_t i = 0; i < columns; i++) {
            if (row == 0 || inq_random_below(&random, 200) == 0)
                whole[i] = letters[inq_random_below(&random, 4)];
            const bool has = i >= first_of(row, columns) && i < end_of(row, columns);
            inq_text_format(&text, "%c", has ? whole[i] : '-');
        }
    }
    inq_source *source;
    inq_alignment *alignment;
    assert_ok(inq_source_from_memory("in", text.at, text.size, &source));
    assert_ok(inq_alignment_read(source, NULL, &alignment));
    inq_source_free(source);
    inq_free(text.at);
    return alignment;
}

static void a_pair_weighs_as_the_columns_that_it_shares(void **state)
{
    (void)state;
    for (size_t columns = 400; columns <= MOST_COLUMNS; columns += 800) {
        inq_alignment *alignment = fragments(40, columns, columns == 1200 ? "EFIL" : "ACGT");
        inq_oracle *oracle;
        assert_ok(inq_oracle_from_alignment(alignment, INQ_MODEL_DEFAULT, &oracle));
        assert_ok(inq_oracle_add_meter(&oracle, NULL, NULL));
        const inq_facts facts = inq_oracle_facts(oracle);
        require(facts.weight);
        for (uint32_t a = 0; a < 40; a++) {
            for (uint32_t b = 0; b < 40; b++) {
                const double shared = (double)INQ_MIN(end_of(a, columns), end_of(b, columns)) -
                                      (double)INQ_MAX(first_of(a, columns), first_of(b, columns));
                const double miss = facts.weight(facts.context, a, b) - fmax(shared, 0);
                assert_true(fabs(miss) <= (double)columns / 400);
            }
        }
        inq_oracle_free(oracle);
        inq_alignment_free(alignment);
    }
}

static inq_status learn(const inq_alignment *alignment, uint32_t threads, char **text)
{
    inq_oracle *oracle;
    inq_tree *tree;
    inq_tree_summary summary;
    INQ_TRY(inq_oracle_from_alignment(alignment, INQ_MODEL_DEFAULT, &oracle));
    inq_status status =
        inq_tree_learn(oracle, inq_alignment_names(alignment), &(inq_tree_options){.support = true},
                       &(inq_plan){.threads = threads}, &tree, &summary);
    if (status == INQ_OK)
        status = inq_tree_write(tree, NULL, text);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    return status;
}

static void threads_do_not_change_the_tree(void **state)
{
    (void)state;
    inq_alignment *alignment = fragments(200, 600, "ACGT");
    char *alone = NULL, *together = NULL;
    assert_ok(learn(alignment, 1, &alone));
    assert_ok(learn(alignment, 4, &together));
    assert_string_equal(alone, together);
    INQ_FREE(alone, together);
    inq_alignment_free(alignment);
}

static inq_status learn_and_forget(void *alignment)
{
    INQ_AUTO char *text = NULL;
    return learn(alignment, 1, &text);
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    inq_alignment *alignment = fragments(6, 600, "ACGT");
    test_sweep_allocations(learn_and_forget, alignment);
    inq_alignment_free(alignment);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pair_weighs_as_the_columns_that_it_shares),
        cmocka_unit_test(threads_do_not_change_the_tree),
        cmocka_unit_test(survives_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
