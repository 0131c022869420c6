/* Commands, workers and sheets through the library, with each allocation failed in turn. */
#include "support/harness.h"

#include <inquest/box.h>

#include "base/memory.h"

#include <errno.h>
#include <glib.h>
#include <sys/wait.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_items, inq_items_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_sheet, inq_sheet_free)

static const uint32_t both[] = {0, 1};
static const inq_question questions[] = {{INQ_ASK_COUNT, 0, 1, both}, {INQ_ASK_COUNT, 0, 2, both}};

static inq_status make_items(inq_items **items)
{
    inq_source *source;
    INQ_TRY(inq_source_from_memory("items", "a\nb\n", 4, &source));
    const inq_status status = inq_items_read(source, items);
    inq_source_free(source);
    return status;
}

static inq_status ask_for_counts(const inq_process_options *options)
{
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    inq_answer answers[2];
    INQ_TRY(make_items(&items));
    INQ_TRY(inq_oracle_from_process(options, items, &oracle));
    INQ_TRY(inq_oracle_ask(oracle, questions, 2, answers));
    require(answers[0].value == 1 && answers[1].value == 2);
    return INQ_OK;
}

static inq_status count_items(void *options)
{
    const inq_status status = ask_for_counts(options);
    require(waitpid(-1, NULL, WNOHANG) == -1 && errno == ECHILD);
    return status;
}

static void a_command_survives_every_fault(void **state)
{
    (void)state;
    const char *command[] = {"sh", "-c", "wc -l < {file}", NULL};
    test_sweep_allocations(count_items, &(inq_process_options){command, .jobs = 2});
}

static void a_worker_survives_every_fault(void **state)
{
    (void)state;
    const char *command[] = {"sed", "-u", "s/.*\"id\":\\([0-9]*\\).*/{\"id\":\\1,\"answer\":\\1}/",
                             NULL};
    test_sweep_allocations(count_items, &(inq_process_options){command, .worker = true, .jobs = 2});
}

/* Holds the round up once its jobs have started, so that it finds them all ended at once. */
static inq_status dawdle(void *calls, uint64_t answered)
{
    (void)answered;
    if (++*(int *)calls == 2)
        g_usleep(G_USEC_PER_SEC);
    return INQ_OK;
}

static void a_job_that_will_be_tried_again_does_not_hide_a_failure(void **state)
{
    (void)state;
    const char *command[] = {"sh", "-c", "sleep 0.2; [ $# = 1 ] && echo many", NULL};
    const inq_process_options options = {command, .jobs = 2};
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    inq_answer answers[2];
    int calls = 0;
    require(make_items(&items) == INQ_OK);
    require(inq_oracle_from_process(&options, items, &oracle) == INQ_OK);
    require(inq_oracle_add_meter(&oracle, dawdle, &calls) == INQ_OK);
    assert_int_equal(inq_oracle_ask(oracle, questions, 2, answers), INQ_BOX_BROKE);
    assert_true(g_str_has_prefix(inq_message(), "the command printed 'many'"));
}

static inq_status ask_sheet(const char *path)
{
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_sheet) sheet = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    inq_answer answers[2];
    INQ_TRY(make_items(&items));
    INQ_TRY(inq_sheet_open(path, INQ_ASK_COUNT, NULL, &(inq_run){0}, &sheet));
    INQ_TRY(inq_oracle_from_sheet(sheet, items, &oracle));
    return inq_oracle_ask(oracle, questions, 2, answers);
}

static inq_status add_a_round(void *path)
{
    require(g_file_set_contents(path, "id;round;count;plan;items\nmy note\n", -1, NULL));
    const inq_status status = ask_sheet(path);

    g_autofree char *saved = NULL;
    require(g_file_get_contents(path, &saved, NULL, NULL) && status != INQ_OK);
    require(g_str_has_suffix(saved, status == INQ_AWAITING ? ";a;b\n" : "my note\n"));
    return status == INQ_AWAITING ? INQ_OK : status;
}

static void a_sheet_survives_every_fault(void **state)
{
    (void)state;
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    test_sweep_allocations(add_a_round, path);
    unlink(path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_survives_every_fault),
        cmocka_unit_test(a_worker_survives_every_fault),
        cmocka_unit_test(a_job_that_will_be_tried_again_does_not_hide_a_failure),
        cmocka_unit_test(a_sheet_survives_every_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
