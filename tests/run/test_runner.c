#include "support/harness.h"

#include <inquest/runner.h>

#include <glib.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

enum {
    ITEMS = 24
};

/* Items 3 and 7 clash. */
typedef struct {
    uint64_t calls;
    uint64_t undo_at; /* the call that takes the answer before it back, or 0 */
    GString *notes;
} box;

static inq_status holds_pair(void *context, const inq_question *question, inq_answer *answer)
{
    box *b = context;
    if (++b->calls == b->undo_at)
        return INQ_TAKEN_BACK;
    int found = 0;
    for (size_t i = 0; i < question->size; i++)
        found += question->items[i] == 3 || question->items[i] == 7;
    answer->value = found == 2;
    return INQ_OK;
}

static void keep_note(void *context, const char *text, const char *option)
{
    g_string_append_printf(((box *)context)->notes, "%s [%s]\n", text, option ? option : "");
}

typedef struct {
    char *folder, *journal;
    inq_names *names;
    box box;
    inq_runner_options options;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = g_new0(fixture, 1);
    f->folder = g_dir_make_tmp("inquest-test-XXXXXX", NULL);
    f->journal = g_build_filename(f->folder, "answers.db", NULL);
    f->names = test_names(ITEMS);
    f->box.notes = g_string_new(NULL);
    f->options = (inq_runner_options){
        .names = f->names, .callback = holds_pair, .note = keep_note, .context = &f->box};
    return !g_setenv("XDG_STATE_HOME", f->folder, TRUE);
}

static int tear_down(void **state)
{
    fixture *f = *state;
    g_autofree char *own = g_build_filename(f->folder, "inquest", NULL);
    unlink(f->journal);
    rmdir(own);
    const int left = rmdir(f->folder);
    g_free(f->folder);
    g_free(f->journal);
    g_string_free(f->box.notes, TRUE);
    inq_names_free(f->names);
    g_free(f);
    return left;
}

/* Leaves the runner open, for its outcome. */
static inq_runner *find_pair(const inq_runner_options *options, inq_status expected)
{
    inq_runner *runner;
    inq_conflicts *found;
    assert_ok(inq_runner_new(options, &runner));
    assert_int_equal(inq_runner_conflicts(runner, NULL, &found), expected);
    if (expected == INQ_OK) {
        char *text;
        assert_ok(inq_conflicts_write(found, NULL, &text));
        assert_string_equal(text, "v3\tv7\n");
        inq_free(text);
    }
    inq_conflicts_free(found);
    return runner;
}

static void the_outcome_has_the_cost_and_the_words(void **state)
{
    fixture *f = *state;
    f->options.reliable = true;
    inq_runner *runner = find_pair(&f->options, INQ_OK);
    const inq_outcome *outcome = inq_runner_outcome(runner);
    assert_string_equal(outcome->verdict, "complete");
    assert_int_equal(outcome->facts.questions, f->box.calls);
    assert_non_null(strstr(outcome->summary, inq_count((double)f->box.calls, "question").text));
    assert_memory_equal(outcome->summary, outcome->shown, strcspn(outcome->summary, "\n"));
    assert_true(g_str_has_suffix(outcome->summary, "taken on trust"));
    assert_false(outcome->resumable);

    json_t *report = json_loads(outcome->report, 0, NULL);
    assert_int_equal(json_integer_value(json_object_get(report, "questions")), f->box.calls);
    assert_true(json_is_true(json_object_get(report, "drop_confirmed")));
    json_decref(report);

    inq_conflicts *again;
    assert_fails(inq_runner_conflicts(runner, NULL, &again), INQ_BAD_INPUT, "one learner");
    assert_ok(inq_runner_close(runner, INQ_OK));
}

static void a_journal_lends_its_answers_seed_and_round(void **state)
{
    fixture *f = *state;
    f->options.journal = f->journal;
    inq_runner_options first = f->options;
    first.seed = 5;
    first.round = 3;
    first.budget = 10;
    inq_runner *runner = find_pair(&first, INQ_BUDGET_SPENT);
    assert_string_equal(inq_runner_outcome(runner)->verdict, "unfinished");
    assert_true(inq_runner_outcome(runner)->resumable);
    inq_runner_close(runner, INQ_BUDGET_SPENT);

    runner = find_pair(&f->options, INQ_OK);
    const inq_outcome *outcome = inq_runner_outcome(runner);
    assert_true(outcome->seed == 5 && outcome->round == 3 && outcome->facts.reused == 10);
    assert_ok(inq_runner_close(runner, INQ_OK));

    f->options.identity = "another";
    runner = find_pair(&f->options, INQ_BAD_INPUT);
    assert_string_equal(inq_message_option(), "trust_journal");
    assert_null(inq_runner_outcome(runner)->verdict);
    inq_runner_close(runner, INQ_BAD_INPUT);
}

static void its_own_journal_stays_unless_the_result_is_safe(void **state)
{
    fixture *f = *state;
    f->options.own_journal = true;
    for (int safe = 0; safe < 2; safe++) {
        inq_runner *runner = find_pair(&f->options, INQ_OK);
        g_autofree char *path = g_strdup(inq_runner_outcome(runner)->own_journal);
        assert_true(g_str_has_prefix(path, f->folder) && strstr(f->box.notes->str, path));
        const inq_status status = safe ? INQ_OK : INQ_IO_FAILED;
        assert_int_equal(inq_runner_close(runner, status), status);
        assert_int_equal(unlink(path), safe ? -1 : 0);
    }
}

static void an_answer_taken_back_is_the_only_one_asked_again(void **state)
{
    fixture *f = *state;
    f->options.reliable = true; /* or the budget would bring some repeats forward */
    assert_ok(inq_runner_close(find_pair(&f->options, INQ_OK), INQ_OK));
    const uint64_t unbroken = f->box.calls;

    f->box = (box){.undo_at = 9, .notes = f->box.notes};
    f->options.journal = f->journal;
    f->options.budget = unbroken; /* the replay is charged to a budget of its own */
    inq_runner *runner = find_pair(&f->options, INQ_OK);
    assert_int_equal(f->box.calls, unbroken + 2);
    assert_int_equal(inq_runner_outcome(runner)->facts.questions, unbroken);
    assert_int_equal(inq_runner_outcome(runner)->facts.reused, 0);
    assert_non_null(strstr(f->box.notes->str, "took the last answer back"));
    assert_ok(inq_runner_close(runner, INQ_OK));
}

static void a_check_takes_the_vertices_and_names_its_seed(void **state)
{
    fixture *f = *state;
    const inq_graph_options options = {.ask = INQ_ASK_COUNT};
    inq_graph *graph;
    inq_runner *runner;
    inq_graph_verdict verdict;
    assert_ok(inq_graph_new(f->names, &(inq_edge){3, 7, 1}, 1, &graph));
    f->options.names = NULL;
    assert_ok(inq_runner_new(&f->options, &runner));
    assert_ok(inq_runner_verify(runner, graph, &options, &verdict));
    assert_string_equal(inq_runner_outcome(runner)->verdict, "matches");
    assert_true(g_str_has_suffix(f->box.notes->str, "[seed]\n"));
    assert_ok(inq_runner_close(runner, INQ_OK));

    inq_names *fewer = test_names(ITEMS - 1);
    f->options.names = fewer;
    assert_ok(inq_runner_new(&f->options, &runner));
    assert_fails(inq_runner_verify(runner, graph, &options, &verdict), INQ_BAD_INPUT, "in order");
    inq_runner_close(runner, INQ_BAD_INPUT);
    inq_names_free(fewer);
    inq_graph_free(graph);
}

static void missing_parts_are_refused(void **state)
{
    fixture *f = *state;
    inq_runner *runner;
    assert_fails(inq_runner_new(&(inq_runner_options){0}, &runner), INQ_BAD_INPUT, "one black box");
    f->options.names = NULL;
    runner = find_pair(&f->options, INQ_BAD_INPUT);
    assert_non_null(strstr(inq_message(), "names of its items"));
    inq_runner_close(runner, INQ_BAD_INPUT);
}

static inq_status learn_changes(void *context)
{
    const fixture *f = context;
    inq_runner *runner = NULL;
    inq_graph *old = NULL, *graph = NULL;
    inq_status status = inq_graph_new(f->names, &(inq_edge){1, 2, 1}, 1, &old);
    if (status == INQ_OK)
        status = inq_runner_new(&f->options, &runner);
    if (status == INQ_OK)
        status = inq_runner_graph(runner, &(inq_graph_options){.ask = INQ_ASK_COUNT, .known = old},
                                  &graph);
    if (status == INQ_OK)
        assert_non_null(strstr(inq_runner_outcome(runner)->shown, "1 added, 1 removed"));
    inq_graph_free(old);
    inq_graph_free(graph);
    return inq_runner_close(runner, status);
}

static void any_allocation_may_fail(void **state)
{
    fixture *f = *state;
    f->options.budget = 1000;
    test_sweep_allocations(learn_changes, f);
}

static void counts_are_written_for_people(void **state)
{
    (void)state;
    assert_string_equal(inq_count(1, "leaf|leaves").text, "1 leaf");
    assert_string_equal(inq_count(0, "leaf|leaves").text, "0 leaves");
    assert_string_equal(inq_count(999, "").text, "999");
    assert_string_equal(inq_count(1234567, "question").text, "1,234,567 questions");
    assert_string_equal(inq_count(2.5e15, "").text, "2.5e+15");
}

#define WITH_FIXTURE(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_FIXTURE(the_outcome_has_the_cost_and_the_words),
        WITH_FIXTURE(a_journal_lends_its_answers_seed_and_round),
        WITH_FIXTURE(its_own_journal_stays_unless_the_result_is_safe),
        WITH_FIXTURE(an_answer_taken_back_is_the_only_one_asked_again),
        WITH_FIXTURE(a_check_takes_the_vertices_and_names_its_seed),
        WITH_FIXTURE(missing_parts_are_refused),
        WITH_FIXTURE(any_allocation_may_fail),
        cmocka_unit_test(counts_are_written_for_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
