/* A run of any learning command: the stack of oracles, the journal's fate, and how to resume. */
#include "cli/box.h"
#include "cli/progress.h"
#include "cli/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    SHEET_ROUND = 24,
    BRIEF_SECONDS = 60 /* the answers of a shorter run are not worth a file */
};

typedef struct {
    cli_call *call;
    const cli_task *task;
    inq_process_options process;
    inq_sheet *sheet;
    inq_journal *journal;
    char *own_journal; /* its path, if the user named none */
    int keyboard;
    inq_oracle *oracle;
    cli_progress progress;
    cli_ending ending;
} inquiry;

static inq_status name_own_journal(inquiry *q)
{
    g_autofree char *folder = g_build_filename(g_get_user_state_dir(), "inquest", NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    char *path = g_strdup_printf("%s/%s-XXXXXX.db", folder, stamp);
    const int file = g_mkdir_with_parents(folder, 0700) == 0 ? g_mkstemp(path) : -1;
    if (file < 0) {
        inq_message_set("cannot keep a journal in %s: %s; name one with --journal", folder,
                        g_strerror(errno));
        g_free(path);
        return INQ_IO_FAILED;
    }
    close(file);
    q->own_journal = path;
    return INQ_OK;
}

/* Opens the sheet or the journal, which has the last word on the seed and the round size. */
static inq_status open_record(inquiry *q, inq_run *run)
{
    const cli_call *call = q->call;
    if (cli_given(call, "sheet"))
        return inq_sheet_open(cli_text(call, "sheet"), q->task->ask, q->task->answer_column, run,
                              &q->sheet);
    if (!cli_given(call, "journal") && q->task->builtin)
        return INQ_OK;
    if (!cli_given(call, "journal"))
        CLI_TRY(name_own_journal(q));
    CLI_TRY(inq_journal_open(q->own_journal ? q->own_journal : cli_text(call, "journal"), true,
                             &q->journal));
    if (q->own_journal)
        cli_say("keeping the answers in %s", q->own_journal);
    return inq_journal_begin(q->journal, run);
}

static inq_status make_plan(inquiry *q)
{
    const cli_call *call = q->call;
    const bool keeps_record = !q->task->builtin || cli_given(call, "journal");
    g_autofree char *identity = keeps_record ? cli_box_identity(call, q->task) : NULL;
    inq_run run = {
        .box = identity,
        .trust = cli_given(call, "trust-journal"),
        .fresh = q->task->fresh,
        .seed = cli_whole(call, "seed"),
        .round = (uint32_t)cli_whole(call, "round"),
        .seed_chosen = cli_given(call, "seed"),
        .round_chosen = cli_given(call, "round"),
    };
    if (run.fresh && !run.seed_chosen)
        run.seed = g_random_int();
    if (!run.round_chosen && !q->task->builtin)
        run.round = cli_given(call, "sheet") ? SHEET_ROUND : q->process.jobs;
    CLI_TRY(open_record(q, &run));

    if (run.fresh && !run.seed_chosen)
        cli_say("checking with --seed %" PRIu64, run.seed);
    if (call->box && !run.round_chosen && run.round < q->process.jobs)
        cli_say("replaying the journal's rounds of %" PRIu32
                ", so some jobs will idle; --round %" PRIu32
                " keeps all busy, but may reuse fewer answers",
                run.round, q->process.jobs);
    const uint32_t threads = cli_given(call, "jobs") ? q->process.jobs : g_get_num_processors();
    q->ending.plan = (inq_plan){.seed = run.seed,
                                .round = run.round,
                                .threads = threads,
                                .progress = cli_progress_advance,
                                .context = &q->progress,
                                .reliable = cli_given(call, "reliable"),
                                .errors = &q->ending.errors};
    return INQ_OK;
}

static bool reads_standard_input(const cli_call *call)
{
    for (size_t i = 0; cli_operand(call, i); i++)
        if (strcmp(cli_operand(call, i), "-") == 0)
            return true;
    return false;
}

static inq_status open_keyboard(inquiry *q)
{
    if (q->keyboard == STDIN_FILENO && reads_standard_input(q->call))
        q->keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return q->keyboard < 0 ? CLI_FAIL(INQ_IO_FAILED, "--interactive needs a terminal") : INQ_OK;
}

static inq_status open_box(inquiry *q)
{
    const cli_task *task = q->task;
    if (q->sheet)
        return inq_oracle_from_sheet(q->sheet, task->items, &q->oracle);
    if (q->call->box) {
        cli_box_allow_jobs(q->process.jobs);
        return inq_oracle_from_process(&q->process, task->items, &q->oracle);
    }
    CLI_TRY(open_keyboard(q));
    return inq_oracle_from_terminal(q->keyboard, STDERR_FILENO, task->items, task->answer_column,
                                    &q->oracle);
}

static inq_status stack_oracles(inquiry *q)
{
    const cli_task *task = q->task;
    if (!task->builtin)
        CLI_TRY(open_box(q));
    const bool is_hot = task->builtin && task->remembers && !q->journal;
    CLI_TRY(inq_oracle_add_meter(&q->oracle, is_hot ? NULL : cli_progress_count, &q->progress));
    if (q->journal)
        CLI_TRY(inq_oracle_add_journal(&q->oracle, q->journal, task->items));
    if (cli_given(q->call, "budget"))
        CLI_TRY(inq_oracle_add_budget(&q->oracle, cli_whole(q->call, "budget")));
    return task->remembers ? INQ_OK : inq_oracle_add_cache(&q->oracle);
}

static void outcome_clear(cli_outcome *outcome)
{
    inq_free(outcome->result);
    inq_free(outcome->json);
    if (outcome->shown)
        g_string_free(outcome->shown, TRUE);
    if (outcome->advice)
        g_string_free(outcome->advice, TRUE);
    json_decref(outcome->details);
}

static inq_status learn_once(inquiry *q)
{
    cli_ending *ending = &q->ending;
    outcome_clear(&ending->outcome);
    ending->outcome = (cli_outcome){
        .wants_json = cli_given(q->call, "report") || cli_given(q->call, "html"),
        .shown = g_string_new(NULL),
        .advice = g_string_new(NULL),
        .details = json_object(),
    };
    ending->errors = (inq_error_rate){0};
    CLI_TRY(stack_oracles(q));
    ending->status = q->task->learn(q->task->job, q->oracle, &ending->plan, &ending->outcome);
    cli_progress_end(&q->progress);

    /* After an undo, what this run asked before comes back from the journal. */
    const uint64_t earlier = ending->facts.questions;
    ending->facts = inq_oracle_facts(q->oracle);
    const uint64_t replayed = MIN(earlier, ending->facts.reused);
    ending->facts.questions += replayed;
    ending->facts.rounds += replayed;
    ending->facts.reused -= replayed;
    g_clear_pointer(&q->oracle, inq_oracle_free);
    return INQ_OK;
}

static inq_status learn(inquiry *q)
{
    for (;;) {
        CLI_TRY(learn_once(q));
        if (q->ending.status != INQ_TAKEN_BACK)
            return INQ_OK;
        bool undone;
        CLI_TRY(inq_journal_undo(q->journal, &undone));
        cli_say(undone ? "took the last answer back" : "there is no answer to take back");
    }
}

/* The same command line, with our journal, and with twice the budget if that was spent. */
static char *resuming_line(const inquiry *q)
{
    const cli_call *call = q->call;
    const bool raises_budget = q->ending.status == INQ_BUDGET_SPENT && cli_given(call, "budget");
    GString *line = g_string_new(NULL);
    const char *const *word = call->words;
    for (; *word && word + 1 != call->box; word++) {
        if (raises_budget && strcmp(*word, "--budget") == 0)
            word++;
        else if (!raises_budget || !g_str_has_prefix(*word, "--budget="))
            cli_add_shell_word(line, *word);
    }
    if (raises_budget)
        g_string_append_printf(line, " --budget %" PRIu64, 2 * cli_whole(call, "budget"));
    if (q->own_journal) {
        cli_add_shell_word(line, "--journal");
        cli_add_shell_word(line, q->own_journal);
    }
    for (; *word; word++)
        cli_add_shell_word(line, *word);
    return g_string_free(line, FALSE);
}

static void close_record(inquiry *q, inq_status status)
{
    const bool holds_answers = q->journal && inq_journal_size(q->journal) > 0;
    if (status != INQ_OK && (holds_answers || (q->sheet && status != INQ_BAD_INPUT))) {
        g_autofree char *line = resuming_line(q);
        const char *advice = status != INQ_CONTRADICTION ? "the answers so far are kept"
                             : q->sheet ? "if an answer was wrong, correct it in the sheet"
                                        : "if an answer was wrong, 'inquest journal' takes it back";
        q->call->farewell = g_strdup_printf(
            "%s; to go on%s: %s", advice,
            reads_standard_input(q->call) ? ", with the same standard input" : "", line);
    }
    inq_sheet_free(q->sheet);
    inq_journal_free(q->journal);
    if (q->own_journal &&
        (!holds_answers || (status == INQ_OK && q->ending.seconds < BRIEF_SECONDS)))
        unlink(q->own_journal);
    g_free(q->own_journal);
}

static inq_status run_inquiry(inquiry *q)
{
    CLI_TRY(cli_box_check(q->call, q->task->builtin != NULL));
    CLI_TRY(cli_box_check_kind(q->call, q->task->ask));
    CLI_TRY(make_plan(q));
    if (q->journal)
        cli_catch_signals();
    q->progress = cli_progress_begin(!cli_given(q->call, "interactive"));
    if (q->process.worker)
        q->progress.if_silent =
            "no answer yet; if one is due, see that the worker flushes each line";
    CLI_TRY(learn(q));
    q->ending.seconds = (double)(g_get_monotonic_time() - q->progress.began) / G_USEC_PER_SEC;

    if (q->ending.status == INQ_OK && q->journal)
        CLI_TRY(inq_journal_finish(q->journal));
    CLI_TRY(cli_report(q->call, &q->ending));
    if (q->ending.status == INQ_OK && q->sheet)
        CLI_TRY(inq_sheet_finish(q->sheet));
    return q->ending.status;
}

inq_status cli_learn(cli_call *call, const cli_task *task)
{
    inquiry q = {call, task, cli_box_process(call), .keyboard = STDIN_FILENO,
                 .oracle = task->builtin};
    q.process.suffix = task->suffix;
    q.process.names_only = task->names_only;
    const inq_status status = run_inquiry(&q);
    inq_oracle_free(q.oracle);
    close_record(&q, status);
    outcome_clear(&q.ending.outcome);
    return status;
}
