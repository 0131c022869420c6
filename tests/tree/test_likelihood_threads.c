/* Refining by likelihood on several threads. */
#include "support/harness.h"
#include "tree/evolve.h"
#include "tree/noise.h"
#include "tree/targets.h"
#include "tree/tree.h"

#include <pthread.h>

static inq_alignment *evolved(uint32_t leaves, uint32_t columns)
{
    g_autoptr(inq_tree) target = test_tree_yule(1, leaves);
    g_autofree char *fasta = test_evolve(target, (test_evolution){"ACGT", columns, 1, 0.1}, 1);
    return test_alignment_of(fasta);
}

/* So many leaves that subtrees move in several regions at once. */
static void threads_change_no_bit(void **state)
{
    (void)state;
    inq_alignment *alignment = evolved(4000, 48);
    g_autoptr(inq_tree) start = test_tree_yule(1, 4000);
    const inq_tree_options options = {.ml = alignment, .support = true};
    char *texts[2];
    inq_likelihood found[2];
    for (uint32_t i = 0; i < 2; i++) {
        g_autoptr(inq_tree) tree = NULL;
        assert_ok(
            inq_tree_refine(start, &options, &(inq_plan){.threads = 1 + 3 * i}, &tree, &found[i]));
        assert_ok(inq_tree_write(tree, NULL, &texts[i]));
    }
    assert_string_equal(texts[0], texts[1]);
    assert_true(found[0].log_likelihood == found[1].log_likelihood);
    assert_true(found[0].regrafts > 0);
    INQ_FREE(texts[0], texts[1]);
    inq_alignment_free(alignment);
}

static inq_tree *caterpillar(uint32_t leaves)
{
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t i = 1; i < leaves; i++)
        g_string_append_printf(text, "(v%u:0.03,", i);
    g_string_append(text, "v0:0.03");
    for (uint32_t i = 1; i < leaves; i++)
        g_string_append(text, "):0.03");
    return test_tree_parse(g_string_append_c(text, ';')->str);
}

static void *refine_caterpillar(void *found)
{
    g_autoptr(inq_tree) start = caterpillar(8000);
    g_autofree char *fasta = test_evolve(start, (test_evolution){"ACGT", 32, 1}, 1);
    inq_alignment *alignment = test_alignment_of(fasta);
    g_autoptr(inq_tree) tree = NULL;
    require(inq_tree_refine(start, &(inq_tree_options){.ml = alignment}, &(inq_plan){0}, &tree,
                            found) == INQ_OK);
    inq_alignment_free(alignment);
    return NULL;
}

#ifndef STACK_BYTES
#define STACK_BYTES (1 << 19)
#endif

/* Recursion goes as deep as a region, not as the tree. A thread on macOS has half a megabyte. */
static void a_deep_tree_fits_a_small_stack(void **state)
{
    (void)state;
    pthread_attr_t small;
    pthread_t thread;
    inq_likelihood found = {0};
    require(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, STACK_BYTES) == 0);
    require(pthread_create(&thread, &small, refine_caterpillar, &found) == 0);
    require(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&small) == 0);
    assert_true(found.log_likelihood < 0 && found.log_likelihood > -8000 * 32 * log(4) / 2);
}

typedef struct {
    pthread_t caller;
    double done, stop_at;
} watcher;

static inq_status watch(void *context, double done)
{
    watcher *w = context;
    require(pthread_equal(pthread_self(), w->caller) && done <= 1);
    require(done < 0 || done >= w->done - 1e-9);
    w->done = fmax(done, w->done);
    return done >= w->stop_at ? INQ_FAIL(INQ_INTERRUPTED, "stopped") : INQ_OK;
}

static void progress_rises_and_can_stop_the_threads(void **state)
{
    (void)state;
    inq_alignment *alignment = evolved(200, 60);
    for (int tenths = 2; tenths <= 8; tenths += 2) {
        watcher w = {pthread_self(), .stop_at = tenths / 10.0};
        const inq_plan plan = {.threads = 3, .progress = watch, .context = &w};
        inq_tree *tree;
        inq_likelihood found;
        assert_fails(test_learn_ml((inq_tree_options){.ml = alignment}, plan, &tree, &found),
                     INQ_INTERRUPTED, "stopped");
        assert_null(tree);
    }
    inq_alignment_free(alignment);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(a_deep_tree_fits_a_small_stack),
        cmocka_unit_test(progress_rises_and_can_stop_the_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
