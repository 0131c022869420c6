#include "cli/learn.h"

#include "cli/progress.h"
#include "cli/signals.h"

#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static bool reads_standard_input(const cli_call *call)
{
    for (size_t i = 0; cli_operand(call, i); i++)
        if (strcmp(cli_operand(call, i), "-") == 0)
            return true;
    return false;
}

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
        reads_standard_input(call) ? open("/dev/tty", O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    if (keyboard < 0)
        return CLI_FAIL(INQ_IO_FAILED, "--interactive needs a terminal");
    return inq_oracle_from_terminal(keyboard, STDERR_FILENO, box->items, box->heading, oracle);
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
    const char *advice = drops_promise ? "without --reliable, wrong answers are outvoted; to go on"
                         : status == INQ_CONTRADICTION ? "the answers are kept; to use them again"
                                                       : "the answers so far are kept; to go on";
    return g_strdup_printf("%s%s: %s", advice,
                           reads_standard_input(call) ? ", with the same standard input" : "",
                           line->str);
}

static inq_status learn_and_report(cli_call *call, inq_runner *runner, cli_progress *progress,
                                   cli_learner learn, void *job)
{
    g_autoptr(GString) advice = g_string_new(NULL);
    json_auto_t *details = json_object();
    cli_result result = {.wants_json = cli_given(call, "report") || cli_given(call, "html"),
                         .advice = advice,
                         .details = details};
    inq_status status = learn(job, runner, &result);
    cli_progress_end(progress);

    const inq_outcome *outcome = inq_runner_outcome(runner);
    const inq_status reported =
        outcome->report ? cli_report(call, status, outcome, &result) : INQ_OK;
    status = reported == INQ_OK ? status : reported;
    if (status != INQ_OK && outcome->resumable)
        call->resume_hint = resume_hint(call, status, outcome->own_journal);
    inq_free(result.text);
    inq_free(result.json);
    return status;
}

inq_status cli_learn(cli_call *call, const cli_box *box, cli_learner learn, void *job)
{
    inq_process_options process = cli_box_process(call);
    process.suffix = box->suffix;
    process.names_only = box->names_only;
    g_autoptr(inq_oracle) oracle = box->builtin;
    CLI_TRY(cli_box_check(call, box->builtin != NULL));
    CLI_TRY(cli_box_check_kind(call, box->ask));
    CLI_TRY(open_box(call, box, &process, &oracle));

    const bool keeps_answers = !box->builtin || cli_given(call, "journal");
    g_autofree char *identity = keeps_answers ? cli_box_identity(call, box) : NULL;
    cli_progress progress = cli_progress_begin(call);
    const inq_runner_options options = {
        .items = box->items,
        .oracle = oracle,
        .sheet = cli_text(call, "sheet"),
        .heading = box->heading,
        .jobs = box->builtin ? 0 : process.jobs,
        .journal = cli_text(call, "journal"),
        .own_journal = keeps_answers,
        .identity = identity,
        .trust_journal = cli_given(call, "trust-journal"),
        .budget = cli_whole(call, "budget"),
        .seed = cli_whole(call, "seed"),
        .seed_chosen = cli_given(call, "seed"),
        .round = (uint32_t)cli_whole(call, "round"),
        .threads = cli_given(call, "jobs") ? process.jobs : g_get_num_processors(),
        .reliable = cli_given(call, "reliable"),
        .progress = cli_progress_advance,
        .watcher = cli_progress_count,
        .note = cli_progress_note,
        .context = &progress,
    };
    if (keeps_answers && !options.sheet)
        cli_catch_signals();
    inq_runner *runner;
    CLI_TRY(inq_runner_new(&options, &runner));
    return inq_runner_close(runner, learn_and_report(call, runner, &progress, learn, job));
}
