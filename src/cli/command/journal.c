#include "cli/files.h"
#include "cli/output.h"

#include <string.h>

static inq_status list(const cli_call *call, const char *path, const char *format)
{
    g_autoptr(inq_journal) journal = NULL;
    g_autoptr(cli_string) text = NULL;
    CLI_TRY(inq_journal_open(path, false, &journal));
    CLI_TRY(inq_journal_write(journal, format, &text));
    return cli_print(call, text);
}

static inq_status import(const cli_call *call, const char *path, const char *answers)
{
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_journal) journal = NULL;
    uint64_t added;
    CLI_TRY(cli_open(call, answers, &source));
    CLI_TRY(inq_journal_open(path, true, &journal));
    CLI_TRY(inq_journal_import(journal, source, cli_given(call, "trust-journal"), &added));
    cli_say("added %s", CLI_COUNTED(added, "answer"));
    return INQ_OK;
}

static inq_status forget(const char *path, const char *word)
{
    guint64 number = 0;
    if (strcmp(word, "last") != 0 &&
        !g_ascii_string_to_unsigned(word, 10, 1, INT64_MAX, &number, NULL))
        return CLI_FAIL(INQ_BAD_INPUT, "give an answer's number or 'last', not '%s'", word);
    g_autoptr(inq_journal) journal = NULL;
    CLI_TRY(inq_journal_open(path, false, &journal));
    CLI_TRY(inq_journal_forget(journal, number));
    cli_say("took it back; a run with this journal will ask the question again");
    return INQ_OK;
}

static inq_status restore(const char *path)
{
    g_autoptr(inq_journal) journal = NULL;
    uint64_t restored;
    CLI_TRY(inq_journal_open(path, false, &journal));
    CLI_TRY(inq_journal_restore(journal, &restored));
    cli_say("brought back %s", CLI_COUNTED(restored, "answer"));
    return INQ_OK;
}

static inq_status run(cli_call *call)
{
    const char *verb = cli_operand(call, 0), *path = cli_operand(call, 1);
    const char *object = cli_operand(call, 2);
    if (!path)
        return list(call, verb, "text");
    if (!object && strcmp(verb, "show") == 0)
        return list(call, path, "text");
    if (!object && strcmp(verb, "export") == 0)
        return list(call, path, "jsonl");
    if (!object && strcmp(verb, "restore") == 0)
        return restore(path);
    if (object && strcmp(verb, "import") == 0)
        return import(call, path, object);
    if (object && strcmp(verb, "forget") == 0)
        return forget(path, object);
    return CLI_FAIL(INQ_BAD_INPUT, "expected show JOURNAL, export JOURNAL, import JOURNAL FILE, "
                                   "forget JOURNAL NUMBER or restore JOURNAL");
}

static const cli_option options[] = {
    CLI_FLAG("trust-journal", "import the answers of another black box"),
    {0},
};

const cli_command cli_journal_command = {
    .name = "journal",
    .summary = "show, export, import or take back a run's answers",
    .usage = "[show] JOURNAL\nexport JOURNAL\nimport JOURNAL FILE\nforget JOURNAL NUMBER|last\n"
             "restore JOURNAL",
    .description =
        "'show' lists each answer with its number. 'export' writes them whole, as lines\n"
        "of JSON, and 'import' adds such lines to a journal, which it creates if need be.\n"
        "'forget' takes an answer back, so that the next run asks again. 'restore' brings\n"
        "back the answers that a run last set aside, as in doubt or about a changed file.",
    .examples = "inquest journal answers.db\n"
                "inquest journal forget answers.db 17\n"
                "inquest journal export theirs.db | inquest journal import ours.db -",
    .least_operands = 1,
    .most_operands = 3,
    .options = options,
    .run = run,
};
