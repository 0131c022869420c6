/* The search for links, on any guide tree, from threads, and with allocations that fail. */
#include "tree/targets.h"

#include "base/text.h"
#include "base/union_find.h"
#include "tree/clusters/clusters.h"

enum {
    LOCI = 40
};

typedef struct {
    inq_input *input;
    inq_oracle *oracle;
    inq_tree *tree;
    inq_cluster_options options;
    inq_plan plan;
    uint8_t (*alleles)[LOCI];
} trial;

/* The tree has nothing to do with the profiles. */
static trial begin(uint32_t size, bool has_gaps)
{
    inq_random random = {size};
    trial t = {.tree = test_tree_random((test_tree_shape){.degree = 5}, &random, size)};
    INQ_AUTO inq_text text = {0};
    assert_ok(INQ_NEW(t.alleles, size));
    inq_text_add(&text, "FILE");
    for (uint32_t locus = 0; locus < LOCI; locus++)
        inq_text_format(&text, "\tl%u", locus);
    for (uint32_t item = 0; item < size; item++) {
        const uint8_t *parent = t.alleles[inq_random_below(&random, item + 1)];
        inq_text_format(&text, "\nv%u", item);
        for (uint32_t locus = 0; locus < LOCI; locus++) {
            const bool changes = !parent[locus] || inq_random_below(&random, 12) == 0;
            t.alleles[item][locus] =
                changes ? (uint8_t)(!has_gaps + inq_random_below(&random, 4)) : parent[locus];
            inq_text_format(&text, "\t%d", t.alleles[item][locus]);
        }
    }
    g_autoptr(inq_source) source = NULL;
    assert_ok(inq_source_from_memory("in", text.at, text.size, &source));
    assert_ok(inq_input_read(source, NULL, &t.input));
    assert_ok(inq_oracle_from_input(t.input, &t.oracle));
    return t;
}

static void end(trial *t)
{
    inq_oracle_free(t->oracle);
    inq_input_free(t->input);
    inq_tree_free(t->tree);
    inq_free(t->alleles);
}

static inq_status find(const trial *t, inq_clusters **clusters)
{
    return inq_clusters_find(t->oracle, inq_input_names(t->input), t->tree, &t->options, &t->plan,
                             clusters);
}

static void expect_all_links(const trial *t)
{
    const uint32_t size = inq_names_size(inq_input_names(t->input));
    g_autoptr(inq_clusters) clusters = NULL;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find sets = {0};
    assert_ok(find(t, &clusters));
    assert_ok(inq_union_find_init(&sets, size));
    for (uint32_t a = 0; a < size; a++) {
        for (uint32_t b = 0; b < a; b++) {
            uint32_t different = 0;
            for (const uint8_t *x = t->alleles[a], *y = t->alleles[b]; x < t->alleles[a] + LOCI;
                 x++, y++)
                different += *x && *y && *x != *y;
            if (different > t->options.threshold)
                continue;
            inq_union_find_join(&sets, a, b);
            assert_int_equal(inq_clusters_of(clusters, a), inq_clusters_of(clusters, b));
        }
    }
    assert_int_equal(inq_clusters_summary(clusters).count, sets.count);
}

static void profiles_are_exact_on_any_tree(void **state)
{
    (void)state;
    static const uint32_t sizes[] = {1, 2, 3, 40, 300};
    for (size_t i = 0; i < INQ_COUNT_OF(sizes); i++) {
        trial t = begin(sizes[i], true);
        t.options.input = t.input;
        t.plan.threads = 3;
        for (uint32_t threshold = 0; threshold < 8; threshold++) {
            t.options.threshold = threshold;
            expect_all_links(&t);
        }
        end(&t);
    }
}

static void a_metric_is_exact_on_any_tree(void **state)
{
    (void)state;
    trial t = begin(1100, false);
    t.options.threshold = 2;
    t.plan.threads = 3;
    expect_all_links(&t);
    end(&t);
}

static inq_status find_and_write(void *context)
{
    g_autoptr(inq_clusters) clusters = NULL;
    INQ_AUTO char *table = NULL;
    INQ_TRY(find(context, &clusters));
    return inq_clusters_write(clusters, NULL, &table);
}

static inq_status pass_on(void *oracle, const inq_question *question, inq_answer *answer)
{
    answer->value = test_tree_ask(oracle, question->items[0], question->items[1]);
    return INQ_OK;
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    trial t = begin(32, false), outside = t;
    t.options.input = t.input;
    for (uint32_t threshold = 2; threshold < 8; threshold += 4) {
        t.options.threshold = threshold;
        test_sweep_allocations(find_and_write, &t);
    }
    assert_ok(inq_oracle_from_callback(pass_on, t.oracle, 1, &outside.oracle));
    outside.options.threshold = 2;
    expect_all_links(&outside);
    test_sweep_allocations(find_and_write, &outside);
    inq_oracle_free(outside.oracle);
    end(&t);
}

static inq_status interrupt(void *context, double done)
{
    (void)context;
    (void)done;
    return INQ_INTERRUPTED;
}

static void can_be_stopped(void **state)
{
    (void)state;
    trial t = begin(40, true);
    t.plan.progress = interrupt;
    assert_int_equal(find_and_write(&t), INQ_INTERRUPTED);
    end(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(profiles_are_exact_on_any_tree),
        cmocka_unit_test(a_metric_is_exact_on_any_tree),
        cmocka_unit_test(survives_failing_allocations),
        cmocka_unit_test(can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
