/* Answers with a value for each item, from every kind of black box and through every wrapper. */
#include "support/harness.h"

#include <inquest/box.h>

#include "base/memory.h"

#include <glib.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_items, inq_items_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_journal, inq_journal_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_sheet, inq_sheet_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_source, inq_source_free)

enum {
    WIRES = 3
};

/* In each black box here p53 is as it was fixed, cyclin D is the opposite, and ATM is not read. */
static const char wires[] = "p53\ncyclin D\nATM\n";
static const uint32_t first[] = {0}, levels[] = {0, 1};
static const inq_question questions[] = {
    {INQ_ASK_PERTURB, .size = 1, .items = first, .values = &levels[0]},
    {INQ_ASK_PERTURB, .size = 1, .items = first, .values = &levels[1]},
};
static const char question_line[] = "{\"id\":7,\"ask\":\"perturb\",\"fixed\":{\"p53\":1}}\n";
static const char *const network_command[] = {
    "sh", "-c",
    "read -r w v < {file}; printf 'cyclin D\\t%s\\r\\n\\nATM\\tNA\\np53\\t%s' $((1 - v)) $v", NULL};

/* This takes the place of the C library's, since waiting for the disk would make the tests slow. */
INQ_API int fdatasync(int fildes)
{
    (void)fildes;
    return 0;
}

INQ_API int fsync(int fd)
{
    return fdatasync(fd);
}

static inq_status read_items(const char *text, inq_items **items)
{
    inq_source *source;
    INQ_TRY(inq_source_from_memory("wires", text, strlen(text), &source));
    const inq_status status = inq_items_read(source, items);
    inq_source_free(source);
    return status;
}

static inq_status network(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    INQ_TRY(inq_answer_new_values(answer, WIRES));
    answer->values[0] = question->values[0];
    answer->values[1] = !question->values[0];
    return INQ_OK;
}

static inq_status ask_and_check(inq_oracle *oracle)
{
    inq_answer answers[2];
    const inq_status status = inq_oracle_ask(oracle, questions, 2, answers);
    for (size_t i = 0; i < 2; i++) {
        const inq_answer *a = &answers[i];
        if (status == INQ_OK)
            require(a->reply == INQ_ANSWERED && a->size == WIRES && a->values[0] == levels[i] &&
                    a->values[1] == !levels[i] && isnan(a->values[2]));
        inq_answer_clear(&answers[i]);
    }
    return status;
}

static int file_of(const char *text)
{
    const int file = memfd_create("text", MFD_CLOEXEC);
    require(pwrite(file, text, strlen(text), 0) == (ssize_t)strlen(text));
    return file;
}

/* Closes the file. */
static void expect_in_file(int file, const char *expected)
{
    char text[1024] = {0};
    require(pread(file, text, sizeof text - 1, 0) > 0);
    close(file);
    if (!strstr(text, expected))
        fail_msg("no '%s' in '%s'", expected, text);
}

static inq_status through_a_cache(void *jobs)
{
    g_autoptr(inq_oracle) oracle = NULL;
    INQ_TRY(inq_oracle_from_callback(network, NULL, *(uint32_t *)jobs, &oracle));
    INQ_TRY(inq_oracle_add_meter(&oracle, NULL, NULL));
    INQ_TRY(inq_oracle_add_cache(&oracle));
    INQ_TRY(ask_and_check(oracle));
    INQ_TRY(ask_and_check(oracle));
    assert_int_equal(inq_oracle_facts(oracle).questions, 2);
    return INQ_OK;
}

static void a_cache_hands_out_copies(void **state)
{
    (void)state;
    test_sweep_allocations(through_a_cache, &(uint32_t){1});
    assert_ok(through_a_cache(&(uint32_t){2}));
}

static inq_status repeat(void *given, const inq_question *question, inq_answer *answer)
{
    (void)question;
    const inq_answer *model = given;
    answer->reply = model->reply;
    if (model->size) {
        INQ_TRY(inq_answer_new_values(answer, model->size));
        answer->values[model->size - 1] = model->value;
    }
    return INQ_OK;
}

static void delivery_checks_each_value(void **state)
{
    (void)state;
    inq_answer model, answer;
    inq_oracle *oracle;
    assert_ok(inq_oracle_from_callback(repeat, &model, 1, &oracle));
    const double bad[] = {0.5, -1, INFINITY};
    for (size_t i = 0; i < INQ_COUNT_OF(bad); i++) {
        model = (inq_answer){INQ_ANSWERED, bad[i], .size = WIRES};
        assert_fails(inq_oracle_ask(oracle, questions, 1, &answer), INQ_BOX_BROKE, "whole number");
        require(answer.reply == INQ_OPEN && !answer.values);
    }
    model = (inq_answer){INQ_ANSWERED};
    assert_fails(inq_oracle_ask(oracle, questions, 1, &answer), INQ_BOX_BROKE, "for each item");
    model = (inq_answer){INQ_CANNOT_TELL, .size = WIRES};
    assert_ok(inq_oracle_ask(oracle, questions, 1, &answer));
    require(answer.reply == INQ_CANNOT_TELL && !answer.values);
    inq_oracle_free(oracle);
}

static inq_status ask_process(void *options)
{
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    INQ_TRY(read_items(wires, &items));
    INQ_TRY(inq_oracle_from_process(options, items, &oracle));
    return ask_and_check(oracle);
}

static void commands_and_workers_name_their_values(void **state)
{
    (void)state;
    const char *worker[] = {"sed", "-u",
                            "-e",  "s/\"ask\":\"perturb\",\"fixed\"/\"answer\"/",
                            "-e",  "s/:0}/:0,\"cyclin D\":true}/",
                            "-e",  "s/:1}/:1,\"ATM\":null,\"cyclin D\":0}/",
                            NULL};
    test_sweep_allocations(ask_process, &(inq_process_options){network_command});
    test_sweep_allocations(ask_process, &(inq_process_options){worker, .worker = true});
}

static void bad_output_is_named(void **state)
{
    (void)state;
    static const struct {
        bool worker;
        const char *output, *reason;
    } cases[] = {
        {false, "p53 1", "'p53 1' is not a name, a tab and a value"},
        {false, "P53\t1", "no item 'P53'"},
        {false, "p53\t0.5", "'p53' must be a whole number"},
        {false, "p53\t0\np53\t1", "two different values"},
        {true, "{\"id\":1,\"answer\":1}", "an object of names and values"},
        {true, "{\"id\":1,\"answer\":{\"P53\":1}}", "no item 'P53'"},
        {true, "{\"id\":1,\"answer\":{\"p53\":\"on\"}}", "'p53' must be a whole number"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        const char *command[] = {"sh", "-c", "echo \"$1\"; cat > /dev/null", "sh", cases[i].output,
                                 NULL};
        inq_process_options options = {command, .worker = cases[i].worker};
        assert_fails(ask_process(&options), INQ_BOX_BROKE, cases[i].reason);
    }
}

static inq_status open_network(void *items, inq_ask ask, const inq_names **names,
                               inq_oracle **oracle)
{
    require(ask == INQ_ASK_PERTURB);
    *names = inq_items_names(items);
    return inq_oracle_from_callback(network, NULL, 1, oracle);
}

static inq_status serve_network(const char *names, const char *expected)
{
    inq_items *items;
    assert_ok(read_items(names, &items));
    const int input = file_of(question_line), output = file_of("");
    const inq_status status = inq_serve(input, output, open_network, items);
    expect_in_file(output, expected);
    close(input);
    inq_items_free(items);
    return status;
}

static void a_server_passes_values_on(void **state)
{
    (void)state;
    static const char reply[] = "{\"id\":7,\"answer\":{\"p53\":1,\"cyclin D\":0}}\n";
    assert_ok(serve_network(wires, reply));
    assert_fails(serve_network("p53\n", "{\"id\":7,\"error\":"), INQ_BOX_BROKE, "with 3 values");

    /* This server first hears of cyclin D in the command's output. */
    const int input = file_of(question_line), output = file_of("");
    assert_ok(inq_serve_process(input, output, &(inq_process_options){network_command}, NULL));
    expect_in_file(output, reply);
    close(input);
}

static void a_person_types_values(void **state)
{
    (void)state;
    inq_items *items;
    inq_oracle *oracle;
    const int input = file_of("p53\nP53=0\np53=0, cyclin D = 1; ATM=NA\nATM=? cyclin D=0 p53=1\n");
    const int output = file_of("");
    assert_ok(read_items(wires, &items));
    assert_ok(inq_oracle_from_terminal(input, output, items, NULL, &oracle));
    assert_ok(ask_and_check(oracle));
    expect_in_file(dup(output), "'p53' is no answer; write WIRE=VALUE");
    expect_in_file(output, "no item 'P53'");
    close(input);
    inq_oracle_free(oracle);
    inq_items_free(items);
}

static inq_status ask_sheet(void *path)
{
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_sheet) sheet = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    INQ_TRY(read_items(wires, &items));
    INQ_TRY(inq_sheet_open(path, INQ_ASK_PERTURB, NULL, &(inq_run){0}, &sheet));
    INQ_TRY(inq_oracle_from_sheet(sheet, items, &oracle));
    return ask_and_check(oracle);
}

static void a_person_fills_in_values(void **state)
{
    g_autofree char *blank = NULL;
    assert_fails(ask_sheet(*state), INQ_AWAITING, "2 answers in its columns 'value of ...'");
    require(g_file_get_contents(*state, &blank, NULL, NULL));
    require(g_str_has_prefix(blank, "id,round,values,plan,fixed,value of p53,"));
    g_auto(GStrv) parts = g_strsplit(blank, ",,", 3);
    g_autofree char *filled = g_strconcat(parts[0], ",\"p53=0, cyclin D=1\",", parts[1],
                                          ",p53=1 cyclin D=0,", parts[2], NULL);
    require(g_file_set_contents(*state, filled, -1, NULL));
    test_sweep_allocations(ask_sheet, *state);
}

/* The network, behind the journal. */
static inq_status stack_on(inq_journal *journal, const char *names, inq_oracle **oracle)
{
    g_autoptr(inq_items) items = NULL;
    INQ_TRY(read_items(names, &items));
    INQ_TRY(inq_oracle_from_callback(network, NULL, 1, oracle));
    return inq_oracle_add_journal(oracle, journal, items);
}

static inq_status ask_journal(const char *path, const char *import, uint64_t reused, char **export)
{
    g_autoptr(inq_journal) journal = NULL;
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_oracle) oracle = NULL;
    uint64_t added;
    INQ_TRY(inq_journal_open(path, true, &journal));
    INQ_TRY(inq_source_from_memory("export", import, strlen(import), &source));
    INQ_TRY(inq_journal_import(journal, source, false, &added));
    INQ_TRY(stack_on(journal, wires, &oracle));
    INQ_TRY(ask_and_check(oracle));
    assert_int_equal(inq_oracle_facts(oracle).reused, reused);
    if (export)
        return inq_journal_write(journal, "jsonl", export);
    return INQ_OK;
}

static inq_status keep_export_and_import(void *path)
{
    INQ_AUTO char *export = NULL;
    unlink(path);
    INQ_TRY(ask_journal(path, "", 0, &export));
    INQ_TRY(ask_journal(path, export, 2, NULL));
    unlink(path);
    return ask_journal(path, export, 2, NULL);
}

static void a_journal_keeps_values(void **state)
{
    test_sweep_allocations(keep_export_and_import, *state);
    assert_ok(keep_export_and_import(*state));
    const char *other = "{\"ask\":\"perturb\",\"fixed\":{\"p53\":1},\"answer\":{\"p53\":1}}";
    assert_fails(ask_journal(*state, other, 2, NULL), INQ_BAD_INPUT, "another answer");
}

static void a_journal_knows_values_by_name(void **state)
{
    inq_journal *journal;
    inq_oracle *oracle;
    inq_answer answer;
    assert_ok(ask_journal(*state, "", 0, NULL));
    assert_ok(inq_journal_open(*state, false, &journal));
    assert_ok(stack_on(journal, "MDM2\ncyclin D\nATM\np53\n", &oracle));
    inq_question question = {INQ_ASK_PERTURB, .size = 1, .items = &(uint32_t){3},
                             .values = &levels[1]};
    assert_ok(inq_oracle_ask(oracle, &question, 1, &answer));
    require(answer.size == 4 && isnan(answer.values[0]) && answer.values[1] == 0 &&
            isnan(answer.values[2]) && answer.values[3] == 1);
    inq_answer_clear(&answer);

    question.attempt = 1; /* reaches the black box, which knows three wires */
    assert_fails(inq_oracle_ask(oracle, &question, 1, &answer), INQ_BOX_BROKE, "4 items");
    inq_answer_clear(&answer);

    char *listing;
    assert_ok(inq_journal_write(journal, NULL, &listing));
    require(g_str_has_suffix(listing, "\n2\tp53=1, cyclin D=0\tperturb of p53=1\n"));
    inq_free(listing);
    inq_oracle_free(oracle);
    inq_journal_free(journal);
}

static void the_header_describes_every_kind(void **state)
{
    (void)state;
    inq_ask ask = 0;
    for (inq_ask found; inq_ask_name(ask); ask++)
        require(inq_ask_from_name(inq_ask_name(ask), &found) && found == ask);
    assert_int_equal(ask, INQ_ASK_DOCUMENT + 1);
    require(inq_ask_payload(INQ_ASK_PERTURB) == INQ_PAYLOAD_ASSIGNMENT &&
            inq_ask_answer_type(INQ_ASK_PERTURB) == INQ_ANSWER_VALUES);
}

static int choose_path(void **state)
{
    close(g_file_open_tmp(NULL, (char **)state, NULL));
    return unlink(*state);
}

static int remove_file(void **state)
{
    unlink(*state);
    g_free(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cache_hands_out_copies),
        cmocka_unit_test(delivery_checks_each_value),
        cmocka_unit_test(commands_and_workers_name_their_values),
        cmocka_unit_test(bad_output_is_named),
        cmocka_unit_test(a_server_passes_values_on),
        cmocka_unit_test(a_person_types_values),
        cmocka_unit_test_setup_teardown(a_person_fills_in_values, choose_path, remove_file),
        cmocka_unit_test_setup_teardown(a_journal_keeps_values, choose_path, remove_file),
        cmocka_unit_test_setup_teardown(a_journal_knows_values_by_name, choose_path, remove_file),
        cmocka_unit_test(the_header_describes_every_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
