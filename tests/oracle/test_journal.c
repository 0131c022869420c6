/* The journal through the library, with each allocation and each write to disk failed in turn. */
#include "support/harness.h"

#include <inquest/box.h>

#include "base/table.h"
#include "oracle/key.h"

#include <errno.h>
#include <glib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <sqlite3.h>
#include <string.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_journal, inq_journal_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_source, inq_source_free)

enum {
    ITEMS = 300,
    QUESTIONS = 8
};

typedef struct {
    char *folder, *path;
    inq_items *items;
    uint32_t all[ITEMS], values[ITEMS];
    inq_question questions[QUESTIONS];
    size_t calls, confirmed; /* answers given, and those whose round then succeeded */
} fixture;

/* These take the place of the C library's: thousands of journals are made here, and waiting for a
 * busy disk each time would take minutes. */
INQ_API int fsync(int fd)
{
    (void)fd;
    return 0;
}

INQ_API int fdatasync(int fildes)
{
    return fsync(fildes);
}

static inq_status answer_by_kind(void *context, const inq_question *question, inq_answer *answer)
{
    ((fixture *)context)->calls++;
    if (question->ask == INQ_ASK_EQUIVALENT)
        return question->attempt ? INQ_OK : inq_string_copy("f(\"a\")", &answer->counterexample);
    if (question->ask == INQ_ASK_DISTANCE)
        answer->value = question->attempt ? INFINITY : 0.1;
    else
        answer->value = question->ask == INQ_ASK_INJECT ? 7 : 1;
    answer->reply = question->ask == INQ_ASK_MEMBER ? INQ_CANNOT_TELL : INQ_ANSWERED;
    return INQ_OK;
}

static int set_up(void **state)
{
    fixture *f = *state = g_new0(fixture, 1);
    f->folder = g_dir_make_tmp(NULL, NULL);
    f->path = g_build_filename(f->folder, "answers.db", NULL);
    inq_names *names = test_names(ITEMS);
    assert_ok(inq_items_from_names(names, &f->items));
    inq_names_free(names);
    for (uint32_t i = 0; i < ITEMS; i++) {
        f->all[i] = i;
        f->values[i] = i * 1000;
    }
    const inq_question questions[QUESTIONS] = {
        {INQ_ASK_DISTANCE, 0, 2, f->all + 200},
        {INQ_ASK_DISTANCE, 1, 2, f->all + 200},
        {INQ_ASK_ANY, 0, 0, f->all},
        {INQ_ASK_COUNT, 0, ITEMS, f->all},
        {INQ_ASK_INJECT, 0, 99, f->all, f->values},
        {INQ_ASK_MEMBER, .text = "f(a)"},
        {INQ_ASK_EQUIVALENT, .text = "start S\n"},
        {INQ_ASK_EQUIVALENT, 1, .text = "start S\n"},
    };
    memcpy(f->questions, questions, sizeof questions);
    return 0;
}

static void remove_journal(const fixture *f)
{
    g_autoptr(GDir) folder = g_dir_open(f->folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_build_filename(f->folder, name, NULL);
        g_unlink(path);
    }
}

static int tear_down(void **state)
{
    fixture *f = *state;
    remove_journal(f);
    g_rmdir(f->folder);
    inq_items_free(f->items);
    g_free(f->folder);
    g_free(f->path);
    g_free(f);
    return 0;
}

static inq_status ask_and_check(fixture *f, inq_oracle *oracle, const inq_question *question)
{
    inq_answer answer, expected = {INQ_ANSWERED};
    inq_status status = inq_oracle_ask(oracle, question, 1, &answer);
    if (status == INQ_OK) {
        f->confirmed++;
        status = answer_by_kind(&(fixture){0}, question, &expected);
    }
    if (status == INQ_OK)
        require(answer.reply == expected.reply &&
                (answer.reply == INQ_CANNOT_TELL || answer.value == expected.value) &&
                g_strcmp0(answer.counterexample, expected.counterexample) == 0);
    inq_free(answer.counterexample);
    inq_free(expected.counterexample);
    return status;
}

static inq_status run_with(fixture *f, inq_run run)
{
    g_autoptr(inq_journal) journal = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    f->calls = f->confirmed = 0;
    INQ_TRY(inq_journal_open(f->path, true, &journal));
    INQ_TRY(inq_journal_begin(journal, &run));
    INQ_TRY(inq_oracle_from_callback(answer_by_kind, f, 1, &oracle));
    INQ_TRY(inq_oracle_add_journal(&oracle, journal, f->items));
    for (size_t i = 0; i < QUESTIONS; i++)
        INQ_TRY(ask_and_check(f, oracle, &f->questions[i]));
    return inq_journal_finish(journal);
}

static inq_status run(fixture *f)
{
    return run_with(f, (inq_run){"box"});
}

static inq_status export(const fixture *f, char **text)
{
    inq_journal *journal;
    INQ_TRY(inq_journal_open(f->path, false, &journal));
    const inq_status status = inq_journal_write(journal, "jsonl", text);
    inq_journal_free(journal);
    return status;
}

static inq_status import(const fixture *f, const char *text)
{
    g_autoptr(inq_journal) journal = NULL;
    g_autoptr(inq_source) source = NULL;
    uint64_t added;
    INQ_TRY(inq_journal_open(f->path, true, &journal));
    INQ_TRY(inq_source_from_memory("export", text, strlen(text), &source));
    return inq_journal_import(journal, source, false, &added);
}

static inq_status run_export_import_and_replay(void *context)
{
    fixture *f = context;
    INQ_AUTO char *text = NULL;
    remove_journal(f);
    INQ_TRY(run(f));
    assert_int_equal(f->calls, QUESTIONS);
    INQ_TRY(export(f, &text));
    remove_journal(f);
    INQ_TRY(import(f, text));
    INQ_TRY(run(f));
    assert_int_equal(f->calls, 0);
    return INQ_OK;
}

static void every_kind_of_answer_comes_back(void **state)
{
    test_sweep_allocations(run_export_import_and_replay, *state);
}

static inq_status run_on_file(fixture *f, const char *path, const char *contents)
{
    require(g_file_set_contents(path, contents, -1, NULL));
    return run(f);
}

static inq_status change_a_file_and_restore(void *context)
{
    fixture *f = context;
    const char *path = inq_items_field(f->items, 150, 0);
    remove_journal(f);
    INQ_TRY(run_on_file(f, path, "old"));
    INQ_TRY(run_on_file(f, path, "new"));
    assert_int_equal(f->calls, 1); /* only the count is about this item */

    g_autoptr(inq_journal) journal = NULL;
    uint64_t restored;
    INQ_TRY(inq_journal_open(f->path, false, &journal));
    INQ_TRY(inq_journal_restore(journal, &restored));
    assert_int_equal(restored, 0); /* the newer answer stands */
    return INQ_OK;
}

static void only_answers_about_a_changed_file_are_asked_again(void **state)
{
    fixture *f = *state;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (uint32_t item = 0; item < ITEMS; item++)
        g_string_append_printf(lines, "item%u\t%s/%u\n", item, f->folder, item);
    g_autoptr(inq_source) source = NULL;
    inq_items_free(f->items);
    assert_ok(inq_source_from_memory("items", lines->str, lines->len, &source));
    assert_ok(inq_items_read(source, &f->items));
    test_sweep_allocations(change_a_file_and_restore, f);
}

static void a_finished_check_is_never_reused(void **state)
{
    fixture *f = *state;
    for (int i = 0; i < 2; i++) {
        assert_ok(run_with(f, (inq_run){"box", .fresh = true}));
        assert_int_equal(f->calls, QUESTIONS);
    }
    assert_ok(run(f));
    assert_int_equal(f->calls, 0);
}

static void undo_takes_back_the_answer_last_used(void **state)
{
    fixture *f = *state;
    inq_journal *journal;
    inq_oracle *oracle;
    bool undone;
    assert_ok(run(f));
    assert_ok(inq_journal_open(f->path, false, &journal));
    assert_ok(inq_oracle_from_callback(answer_by_kind, f, 1, &oracle));
    assert_ok(inq_oracle_add_journal(&oracle, journal, f->items));
    assert_ok(ask_and_check(f, oracle, &f->questions[2]));
    assert_ok(inq_journal_undo(journal, &undone));
    assert_true(undone);
    assert_ok(inq_journal_undo(journal, &undone));
    assert_false(undone);

    f->calls = 0;
    for (size_t i = 0; i < QUESTIONS; i++) {
        assert_ok(ask_and_check(f, oracle, &f->questions[i]));
        assert_int_equal(f->calls, i >= 2);
    }
    inq_oracle_free(oracle);
    inq_journal_free(journal);
}

static void an_import_that_contradicts_adds_nothing(void **state)
{
    fixture *f = *state;
    char *before, *after;
    assert_ok(run(f));
    assert_ok(export(f, &before));
    assert_fails(import(f, "{\"ask\":\"any\",\"items\":[\"new\"],\"answer\":true}\n"
                           "{\"ask\":\"any\",\"items\":[],\"answer\":false}\n"),
                 INQ_BAD_INPUT, "export:2: the journal holds another answer");
    assert_fails(import(f, "{\"journal\":1,\"box\":\"other\"}"), INQ_BAD_INPUT,
                 "another black box");
    assert_ok(export(f, &after));
    assert_string_equal(before, after);
    inq_free(before);
    inq_free(after);
}

/* SQLite's own hook for replacing a system call. */
static long writes, failing_write;
static bool fault_lasts;

static ssize_t faulty_write(int file, const void *bytes, size_t size, off_t offset)
{
    if (++writes == failing_write || (fault_lasts && writes > failing_write)) {
        const ssize_t torn = pwrite(file, bytes, size / 2, offset);
        errno = ENOSPC;
        return MIN(torn, -1);
    }
    return pwrite(file, bytes, size, offset);
}

static void a_full_disk_loses_only_the_answer_in_flight(void **state)
{
    fixture *f = *state;
    sqlite3_vfs *files = sqlite3_vfs_find(NULL);
    for (int lasting = 0; lasting <= 1; lasting++) {
        fault_lasts = lasting;
        for (failing_write = writes = 1; writes >= failing_write - 1; failing_write++) {
            remove_journal(f);
            writes = 0;
            require(files->xSetSystemCall(files, "pwrite64", (sqlite3_syscall_ptr)faulty_write) ==
                    0);
            const inq_status status = run(f);
            files->xSetSystemCall(files, NULL, NULL);
            require(status == INQ_OK || status == INQ_IO_FAILED);
            const size_t kept = f->confirmed;
            assert_ok(run(f));
            require(f->calls <= QUESTIONS - kept);
        }
        require(failing_write > QUESTIONS);
    }
}

static void the_repeat_of_a_short_string_has_a_key_of_its_own(void **state)
{
    (void)state;
    INQ_AUTO_CLEAR(inq_key_maker_clear) inq_key_maker maker = {0};
    INQ_AUTO_CLEAR(inq_table_clear) inq_table keys = {0};
    inq_names *names = test_names(0);
    uint32_t count = 0, number;
    for (size_t size = 1; size <= 8; size++)
        for (uint32_t variant = 0; variant < 1U << size; variant++)
            for (uint32_t attempt = 0; attempt < 4; attempt++) {
                char text[9] = "";
                inq_key key;
                for (size_t i = 0; i < size; i++)
                    text[i] = "01"[variant >> i & 1];
                const inq_question question = {INQ_ASK_DOCUMENT, .text = text, .attempt = attempt};
                assert_ok(inq_key_make(&maker, names, &question, &key));
                assert_ok(inq_table_add(&keys, &key, sizeof key, &number));
                assert_int_equal(number, count++);
            }
    inq_names_free(names);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_repeat_of_a_short_string_has_a_key_of_its_own),
        cmocka_unit_test_setup_teardown(every_kind_of_answer_comes_back, set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_answers_about_a_changed_file_are_asked_again, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_finished_check_is_never_reused, set_up, tear_down),
        cmocka_unit_test_setup_teardown(undo_takes_back_the_answer_last_used, set_up, tear_down),
        cmocka_unit_test_setup_teardown(an_import_that_contradicts_adds_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(a_full_disk_loses_only_the_answer_in_flight, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
