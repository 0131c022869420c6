#include "cli/run.h"

#include "cli/page.h"
#include "cli/signals.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* A command, a worker or the terminal. The runner opens a sheet itself. */
static inq_status open_box(const cli_call *call, const cli_box *box,
                           const inq_process_options *process, inq_oracle **oracle)
{
    if (call->box) {
        cli_box_allow_jobs(process->jobs);
        return inq_oracle_from_process(process, box->items, oracle);
    }
    if (!cli_given(call, "interactive"))
        return INQ_OK;
    const int keyboard =
        cli_reads_standard_input(call) ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (keyboard < 0)
        return CLI_FAIL(INQ_IO_FAILED, "--interactive needs a terminal");
    return inq_oracle_from_terminal(keyboard, STDERR_FILENO, box->items, box->heading, oracle);
}

uint32_t cli_threads(const cli_call *call)
{
    return cli_given(call, "jobs") ? (uint32_t)cli_whole(call, "jobs") : g_get_num_processors();
}

inq_status cli_run_begin(cli_run *run, cli_call *call, const cli_box *box)
{
    const bool keeps_answers = !box->builtin || cli_given(call, "journal");
    *run = (cli_run){.advice = g_string_new(NULL),
                     .details = json_object(),
                     .page = cli_given(call, "html") ? json_pack("{s[]}", "files") : NULL,
                     .wants_json = cli_given(call, "report") || cli_given(call, "html"),
                     .call = call,
                     .process = cli_box_process(call, box),
                     .oracle = box->builtin,
                     .identity = keeps_answers ? cli_box_identity(call, box) : NULL,
                     .progress = cli_progress_begin(call)};
    CLI_TRY(cli_box_check(call, box->builtin != NULL));
    CLI_TRY(cli_box_check_kind(call, box->ask));
    CLI_TRY(cli_check_box_files(call, &run->process, box->names_only ? NULL : box->items));
    CLI_TRY(open_box(call, box, &run->process, &run->oracle));
    const inq_runner_options options = {
        .items = box->items,
        .oracle = run->oracle,
        .sheet = cli_text(call, "sheet"),
        .heading = box->heading,
        .jobs = box->builtin ? 0 : run->process.jobs,
        .journal = cli_text(call, "journal"),
        .own_journal = keeps_answers,
        .identity = run->identity,
        .trust_journal = cli_given(call, "trust-journal"),
        .budget = cli_whole(call, "budget"),
        .seed = cli_whole(call, "seed"),
        .seed_chosen = cli_given(call, "seed"),
        .round = (uint32_t)cli_whole(call, "round"),
        .threads = cli_threads(call),
        .reliable = cli_given(call, "reliable"),
        .progress = cli_progress_advance,
        .watcher = cli_progress_count,
        .note = cli_progress_note,
        .context = &run->progress,
        .input = box->input,
        .pipetting = cli_text(call, "pipetting"),
        .wells = (uint32_t)cli_whole(call, "wells"),
    };
    if (keeps_answers && !options.sheet)
        cli_catch_signals();
    return inq_runner_new(&options, &run->runner);
}

bool cli_run_check(cli_run *run, inq_status status)
{
    if (status == INQ_OK)
        return true;
    run->status = status;
    cli_keep_message(run->call);
    return false;
}

/* The result is spliced in as text: as a tree of values, a large one would dwarf the run. */
static char *report_text(const cli_run *run, const inq_outcome *outcome)
{
    json_auto_t *report = json_pack("{ss}", "command", run->call->command->name);
    if (run->status != INQ_OK)
        json_object_set_new(run->details, "message", json_string(run->call->message));
    if (json_object_update_new(report, json_loads(outcome->report, 0, NULL)) != 0 ||
        json_object_update(report, run->details) != 0)
        return NULL;
    g_autofree char *members = json_dumps(report, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    if (!members)
        return NULL;
    return g_strdup_printf("%.*s,\n \"result\": %s\n}\n", (int)strlen(members) - 2, members,
                           run->json ? g_strchomp(run->json) : "null");
}

/* An unfinished result holds guesses, which the next run would take for facts. */
static inq_status print_result(const cli_run *run)
{
    const char *input = run->status == INQ_OK ? NULL : cli_updated_input(run->call);
    if (!input)
        return cli_print(run->call, run->text);
    g_string_append_printf(run->advice,
                           "%s is left as it was, since the run is unfinished; the result so far "
                           "went to standard output\n",
                           input);
    return cli_write(NULL, run->text);
}

static void say_summary(const char *summary)
{
    g_auto(GStrv) lines = g_strsplit(summary, "\n", -1);
    for (char **line = lines; *line; line++)
        cli_say("%s", *line);
}

/* The lines that end the run, with those that follow a failure. Release them with g_free(). */
static char *closing_lines(const cli_run *run, const inq_outcome *outcome)
{
    return g_strconcat(run->advice->str, outcome->summary, "\n", run->call->resume_hint, NULL);
}

static inq_status report(cli_run *run, const inq_outcome *outcome)
{
    const cli_call *call = run->call;
    if (run->text)
        CLI_TRY(print_result(run));
    if (run->table)
        CLI_TRY(cli_write(run->table_path, run->table));
    g_autofree char *json = run->wants_json ? report_text(run, outcome) : NULL;
    if (run->wants_json && !json)
        return CLI_FAIL(INQ_NO_MEMORY, "out of memory, writing the report");
    if (cli_given(call, "report"))
        CLI_TRY(cli_write(cli_text(call, "report"), json));
    g_string_prepend(run->advice, outcome->advice);
    if (run->page) {
        g_autofree char *closing = closing_lines(run, outcome);
        CLI_TRY(cli_page_write(run, json, closing));
    }
    if (run->advice->len)
        cli_say("%s", g_strchomp(run->advice->str));
    if (run->status == INQ_OK || outcome->facts.questions || outcome->facts.reused)
        say_summary(outcome->summary);
    return INQ_OK;
}

/* What the same words do not bring back: standard input, and the pipes that a shell makes for
 * <(...). Release it with g_free(). */
static char *resume_conditions(const cli_call *call)
{
    GString *text =
        g_string_new(cli_reads_standard_input(call) ? ", with the same standard input" : "");
    for (const char *const *word = call->words; *word; word++)
        if (g_regex_match_simple("(^|=)/(dev|proc/self)/fd/([3-9]|\\d\\d+)$", *word, G_REGEX_RAW,
                                 0))
            g_string_append_printf(text, ", with your <(...) again in place of %s, which is gone",
                                   strchr(*word, '/'));
    return g_string_free(text, FALSE);
}

/* The same command line with the runner's journal, and without what stopped it: a spent budget is
 * doubled, and a broken promise of true answers is dropped. */
static char *resume_hint(const cli_call *call, inq_status status, const char *own_journal)
{
    const bool raises_budget = status == INQ_BUDGET_SPENT && cli_given(call, "budget");
    const bool drops_promise = status == INQ_CONTRADICTION && cli_given(call, "reliable");
    g_autoptr(GString) line = g_string_new(NULL);
    const char *const *word = call->words;
    for (; *word && word + 1 != call->box; word++) {
        if (raises_budget && strcmp(*word, "--budget") == 0)
            word++;
        else if (!(raises_budget && g_str_has_prefix(*word, "--budget=")) &&
                 !(drops_promise && strcmp(*word, "--reliable") == 0))
            cli_add_shell_word(line, *word);
    }
    if (raises_budget)
        g_string_append_printf(line, " --budget %" PRIu64, 2 * cli_whole(call, "budget"));
    if (own_journal) {
        cli_add_shell_word(line, "--journal");
        cli_add_shell_word(line, own_journal);
    }
    for (; *word; word++)
        cli_add_shell_word(line, *word);
    const char *advice = drops_promise ? "the answers are kept; to go on without --reliable"
                         : status == INQ_CONTRADICTION ? "the answers are kept; to use them again"
                                                       : "the answers so far are kept; to go on";
    g_autofree char *conditions = resume_conditions(call);
    return g_strdup_printf("%s%s: %s", advice, conditions, line->str);
}

static void raise_rounds(cli_call *call, uint32_t rounds)
{
    g_autoptr(GRegex) option =
        g_regex_new("^(.*? --rounds[ =])\\S+", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *raised = g_strdup_printf("\\g<1>%" PRIu32, rounds);
    g_autofree char *hint = call->resume_hint;
    call->resume_hint = g_regex_replace(option, hint, -1, 0, raised, 0, NULL);
}

static void hint_at_resuming(cli_run *run, const inq_outcome *outcome)
{
    if (run->status == INQ_OK || !outcome->resumable)
        return;
    g_free(run->call->resume_hint);
    run->call->resume_hint = resume_hint(run->call, run->status, outcome->own_journal);
    if (run->resume_rounds)
        raise_rounds(run->call, run->resume_rounds);
}

inq_status cli_run_end(cli_run *run)
{
    const inq_outcome *outcome = inq_runner_outcome(run->runner);
    cli_progress_end(&run->progress);
    hint_at_resuming(run, outcome);
    if (outcome->report && !cli_run_check(run, report(run, outcome)))
        hint_at_resuming(run, outcome);
    return inq_runner_close(g_steal_pointer(&run->runner), run->status);
}

void cli_run_clear(cli_run *run)
{
    inq_runner_close(run->runner, INQ_INTERRUPTED);
    inq_oracle_free(run->oracle);
    inq_free(run->text);
    inq_free(run->json);
    inq_free(run->table);
    if (run->advice)
        g_string_free(run->advice, TRUE);
    json_decref(run->details);
    json_decref(run->page);
    g_free(run->identity);
}
