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
} session;

static inq_status name_own_journal(session *s)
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
    s->own_journal = path;
    return INQ_OK;
}

/* Opens the sheet or the journal, which has the last word on the seed and the round size. */
static inq_status open_record(session *s, inq_run *run)
{
    const cli_call *call = s->call;
    if (cli_given(call, "sheet"))
        return inq_sheet_open(cli_text(call, "sheet"), s->task->ask, s->task->answer_column, run,
                              &s->sheet);
    if (!cli_given(call, "journal") && s->task->builtin)
        return INQ_OK;
    if (!cli_given(call, "journal"))
        CLI_TRY(name_own_journal(s));
    CLI_TRY(inq_journal_open(s->own_journal ? s->own_journal : cli_text(call, "journal"), true,
                             &s->journal));
    if (s->own_journal)
        cli_say("keeping the answers in %s", s->own_journal);
    return inq_journal_begin(s->journal, run);
}

static inq_status make_plan(session *s)
{
    const cli_call *call = s->call;
    const bool keeps_record = !s->task->builtin || cli_given(call, "journal");
    g_autofree char *identity = keeps_record ? cli_box_identity(call, s->task) : NULL;
    inq_run run = {
        .box = identity,
        .trust = cli_given(call, "trust-journal"),
        .fresh = s->task->fresh,
        .seed = cli_whole(call, "seed"),
        .round = (uint32_t)cli_whole(call, "round"),
        .seed_chosen = cli_given(call, "seed"),
        .round_chosen = cli_given(call, "round"),
    };
    if (run.fresh && !run.seed_chosen)
        run.seed = g_random_int();
    if (!run.round_chosen && !s->task->builtin)
        run.round = cli_given(call, "sheet") ? SHEET_ROUND : s->process.jobs;
    CLI_TRY(open_record(s, &run));

    if (run.fresh && !run.seed_chosen)
        cli_say("checking with --seed %" PRIu64, run.seed);
    if (call->box && !run.round_chosen && run.round < s->process.jobs)
        cli_say("replaying the journal's rounds of %" PRIu32
                ", so some jobs will idle; --round %" PRIu32
                " keeps all busy, but may reuse fewer answers",
                run.round, s->process.jobs);
    const uint32_t threads = cli_given(call, "jobs") ? s->process.jobs : g_get_num_processors();
    s->ending.plan = (inq_plan){run.seed, run.round, threads, cli_progress_advance, &s->progress};
    return INQ_OK;
}

static bool reads_standard_input(const cli_call *call)
{
    for (size_t i = 0; cli_operand(call, i); i++)
        if (strcmp(cli_operand(call, i), "-") == 0)
            return true;
    return false;
}

static inq_status open_keyboard(session *s)
{
    if (s->keyboard == STDIN_FILENO && reads_standard_input(s->call))
        s->keyboard = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return s->keyboard < 0 ? CLI_FAIL(INQ_IO_FAILED, "--interactive needs a terminal") : INQ_OK;
}

static inq_status open_box(session *s)
{
    const cli_task *task = s->task;
    if (s->sheet)
        return inq_oracle_from_sheet(s->sheet, task->items, &s->oracle);
    if (s->call->box) {
        cli_box_allow_jobs(s->process.jobs);
        return inq_oracle_from_process(&s->process, task->items, &s->oracle);
    }
    CLI_TRY(open_keyboard(s));
    return inq_oracle_from_terminal(s->keyboard, STDERR_FILENO, task->items, task->answer_column,
                                    &s->oracle);
}

static inq_status stack_oracles(session *s)
{
    const cli_task *task = s->task;
    if (!task->builtin)
        CLI_TRY(open_box(s));
    const bool is_hot = task->builtin && task->remembers && !s->journal;
    CLI_TRY(inq_oracle_add_meter(&s->oracle, is_hot ? NULL : cli_progress_count, &s->progress));
    if (s->journal)
        CLI_TRY(inq_oracle_add_journal(&s->oracle, s->journal, task->items));
    if (cli_given(s->call, "budget"))
        CLI_TRY(inq_oracle_add_budget(&s->oracle, cli_whole(s->call, "budget")));
    return task->remembers ? INQ_OK : inq_oracle_add_cache(&s->oracle);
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

static inq_status learn_once(session *s)
{
    cli_ending *ending = &s->ending;
    outcome_clear(&ending->outcome);
    ending->outcome = (cli_outcome){
        .wants_json = cli_given(s->call, "report") || cli_given(s->call, "html"),
        .shown = g_string_new(NULL),
        .advice = g_string_new(NULL),
        .details = json_object(),
    };
    CLI_TRY(stack_oracles(s));
    ending->status = s->task->learn(s->task->job, s->oracle, &ending->plan, &ending->outcome);
    cli_progress_end(&s->progress);

    /* After an undo, what this run asked before comes back from the journal. */
    const uint64_t earlier = ending->facts.questions;
    ending->facts = inq_oracle_facts(s->oracle);
    const uint64_t replayed = MIN(earlier, ending->facts.reused);
    ending->facts.questions += replayed;
    ending->facts.rounds += replayed;
    ending->facts.reused -= replayed;
    g_clear_pointer(&s->oracle, inq_oracle_free);
    return INQ_OK;
}

static inq_status learn(session *s)
{
    for (;;) {
        CLI_TRY(learn_once(s));
        if (s->ending.status != INQ_TAKEN_BACK)
            return INQ_OK;
        bool undone;
        CLI_TRY(inq_journal_undo(s->journal, &undone));
        cli_say(undone ? "took the last answer back" : "there is no answer to take back");
    }
}

/* The same command line, with our journal, and with twice the budget if that was spent. */
static char *resuming_line(const session *s)
{
    const cli_call *call = s->call;
    const bool raises_budget = s->ending.status == INQ_BUDGET_SPENT && cli_given(call, "budget");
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
    if (s->own_journal) {
        cli_add_shell_word(line, "--journal");
        cli_add_shell_word(line, s->own_journal);
    }
    for (; *word; word++)
        cli_add_shell_word(line, *word);
    return g_string_free(line, FALSE);
}

static void close_record(session *s, inq_status status)
{
    const bool holds_answers = s->journal && inq_journal_size(s->journal) > 0;
    if (status != INQ_OK && (holds_answers || (s->sheet && status != INQ_BAD_INPUT))) {
        g_autofree char *line = resuming_line(s);
        const char *advice = status != INQ_CONTRADICTION ? "the answers so far are kept"
                             : s->sheet ? "if an answer was wrong, correct it in the sheet"
                                        : "if an answer was wrong, 'inquest journal' takes it back";
        s->call->farewell = g_strdup_printf(
            "%s; to go on%s: %s", advice,
            reads_standard_input(s->call) ? ", with the same standard input" : "", line);
    }
    inq_sheet_free(s->sheet);
    inq_journal_free(s->journal);
    if (s->own_journal &&
        (!holds_answers || (status == INQ_OK && s->ending.seconds < BRIEF_SECONDS)))
        unlink(s->own_journal);
    g_free(s->own_journal);
}

static inq_status run_session(session *s)
{
    CLI_TRY(cli_box_check(s->call, s->task->builtin != NULL));
    CLI_TRY(cli_box_check_kind(s->call, s->task->ask));
    CLI_TRY(make_plan(s));
    if (s->journal)
        cli_catch_signals();
    s->progress = cli_progress_begin(!cli_given(s->call, "interactive"));
    if (s->process.worker)
        s->progress.if_silent =
            "no answer yet; if one is due, see that the worker flushes each line";
    CLI_TRY(learn(s));
    s->ending.seconds = (double)(g_get_monotonic_time() - s->progress.began) / G_USEC_PER_SEC;

    if (s->ending.status == INQ_OK && s->journal)
        CLI_TRY(inq_journal_finish(s->journal));
    CLI_TRY(cli_report(s->call, &s->ending));
    if (s->ending.status == INQ_OK && s->sheet)
        CLI_TRY(inq_sheet_finish(s->sheet));
    return s->ending.status;
}

inq_status cli_learn(cli_call *call, const cli_task *task)
{
    session s = {call, task, cli_box_process(call), .keyboard = STDIN_FILENO,
                 .oracle = task->builtin};
    s.process.suffix = task->suffix;
    s.process.names_only = task->names_only;
    const inq_status status = run_session(&s);
    inq_oracle_free(s.oracle);
    close_record(&s, status);
    outcome_clear(&s.ending.outcome);
    return status;
}
