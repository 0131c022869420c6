/* Learners in different threads share nothing, which ThreadSanitizer is to confirm. */
#include "support/harness.h"

#include <inquest/inquest.h>

#include "base/memory.h"

#include <pthread.h>
#include <string.h>

#include <glib.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_circuit, inq_circuit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_grammar, inq_grammar_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_graph, inq_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_names, inq_names_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_tree, inq_tree_free)

static inq_status learn_tree(inq_source *source, inq_oracle **oracle, char **text)
{
    g_autoptr(inq_tree) truth = NULL;
    g_autoptr(inq_tree) found = NULL;
    g_autoptr(inq_names) names = NULL;
    inq_tree_summary summary;
    INQ_TRY(inq_tree_read(source, NULL, &truth));
    INQ_TRY(inq_tree_leaves(truth, &names));
    INQ_TRY(inq_oracle_from_tree(truth, names, oracle));
    INQ_TRY(inq_tree_learn(*oracle, names, &(inq_tree_options){0}, &(inq_plan){.threads = 2},
                           &found, &summary));
    return inq_tree_write(found, NULL, text);
}

static inq_status learn_graph(inq_source *source, inq_oracle **oracle, char **text)
{
    g_autoptr(inq_graph) truth = NULL;
    g_autoptr(inq_graph) found = NULL;
    INQ_TRY(inq_graph_read(source, NULL, &truth));
    INQ_TRY(inq_graph_simulate(truth, oracle));
    for (inq_ask ask = INQ_ASK_DISTANCE; ask <= INQ_ASK_COUNT; ask++) {
        inq_graph_free(found);
        INQ_TRY(inq_graph_learn(*oracle, inq_graph_vertices(truth), &(inq_graph_options){ask},
                                &(inq_plan){0}, &found));
    }
    return inq_graph_write(found, NULL, text);
}

static inq_status learn_circuit(inq_source *source, inq_oracle **oracle, char **text)
{
    g_autoptr(inq_circuit) truth = NULL;
    g_autoptr(inq_circuit) found = NULL;
    INQ_AUTO_CLEAR(inq_circuit_summary_clear) inq_circuit_summary summary = {0};
    INQ_TRY(inq_circuit_read(source, NULL, NULL, &truth));
    INQ_TRY(inq_circuit_simulate(truth, NULL, oracle));
    const inq_wires wires = inq_circuit_wires(truth);
    INQ_TRY(inq_circuit_learn(*oracle, &wires, &(inq_circuit_options){.fan_in = 2}, &(inq_plan){0},
                              &found, &summary));
    return inq_circuit_write(found, NULL, text);
}

static inq_status learn_grammar(inq_source *source, inq_oracle **oracle, char **text)
{
    g_autoptr(inq_grammar) truth = NULL;
    g_autoptr(inq_grammar) found = NULL;
    INQ_TRY(inq_grammar_read(source, NULL, &truth));
    INQ_TRY(inq_grammar_simulate(truth, 0, oracle));
    INQ_TRY(inq_grammar_learn(*oracle, &(inq_grammar_options){.teacher = true}, &(inq_plan){0},
                              &found, NULL));
    return inq_grammar_write(found, NULL, text);
}

static const struct {
    inq_status (*learn)(inq_source *source, inq_oracle **oracle, char **text);
    const char *target;
} jobs[] = {
    {learn_tree, "((a:1,b:2):1,(c:1,(d:2,e:1):1):2,f:3);"},
    {learn_graph, "a b\nb c\nc a\nd e\ne f\n"},
    {learn_circuit, "c, a & b\nd, !c | a\nz, d & e\n"},
    {learn_grammar, "start S\nS[] -> r(?x, A[?x])\nA[?x] -> a(?x)\nA[?x] -> A[?x] & A[?x]\n"},
};

typedef char *results[INQ_COUNT_OF(jobs)];

static void *run_all(void *texts)
{
    for (size_t i = 0; i < INQ_COUNT_OF(jobs); i++) {
        inq_source *source;
        inq_oracle *oracle = NULL;
        if (inq_source_from_memory("text", jobs[i].target, strlen(jobs[i].target), &source) !=
                INQ_OK ||
            jobs[i].learn(source, &oracle, (char **)texts + i) != INQ_OK)
            print_error("%s\n", inq_message());
        inq_oracle_free(oracle);
        inq_source_free(source);
    }
    return NULL;
}

static void two_threads_learn_what_one_does(void **state)
{
    (void)state;
    results alone = {0}, together[2] = {{0}};
    pthread_t threads[2];
    for (size_t i = 0; i < 2; i++)
        require(pthread_create(&threads[i], NULL, run_all, together[i]) == 0);
    for (size_t i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    run_all(alone);
    for (size_t i = 0; i < INQ_COUNT_OF(jobs); i++) {
        require(alone[i] && together[0][i] && together[1][i]);
        assert_string_equal(alone[i], together[0][i]);
        assert_string_equal(alone[i], together[1][i]);
        inq_free(alone[i]);
        inq_free(together[0][i]);
        inq_free(together[1][i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(two_threads_learn_what_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
