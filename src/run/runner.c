/* The life of a run: its journal or sheet, its plan, and its stack of oracles. */
#include "run/runner.h"

#include "oracle/excerpt.h"
#include "oracle/journal/aside.h"
#include "oracle/journal/files.h"
#include "oracle/oracle.h"
#include "oracle/person/sheet.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    SHEET_ROUND = 24,
    BRIEF_SECONDS = 60 /* the answers of a shorter run are not worth a file */
};

inq_status inq_runner_new(const inq_runner_options *options, inq_runner **runner)
{
    *runner = NULL;
    if (!!options->callback + !!options->oracle + !!options->sheet != 1)
        return INQ_FAIL(INQ_BAD_INPUT, "give one black box: a callback, an oracle or a sheet");
    if (options->pipetting && !options->sheet)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "sheet",
                               "a pipetting list needs a sheet for its answers");
    if (options->wells && !options->pipetting)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "pipetting", "only a pipetting list has wells");
    INQ_TRY(INQ_NEW(*runner, 1));
    (*runner)->options = *options;
    if (options->items)
        (*runner)->options.names = inq_items_names(options->items);
    inq_account_init(&(*runner)->account);
    return INQ_OK;
}

const inq_outcome *inq_runner_outcome(const inq_runner *runner)
{
    return &runner->account.outcome;
}

static INQ_PRINTF(3) void note(const inq_runner *runner, const char *option, const char *format,
                               ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (runner->options.note)
        runner->options.note(runner->options.context, text, option);
}

/* ---- Beginning ---- */

inq_status inq_runner_match_items(inq_runner *runner, const inq_names *names)
{
    if (!runner->options.names)
        runner->options.names = names;
    bool same = inq_names_size(runner->options.names) == inq_names_size(names);
    for (uint32_t i = 0; same && i < inq_names_size(names); i++)
        same = g_str_equal(inq_names_at(runner->options.names, i), inq_names_at(names, i));
    return same ? INQ_OK
                : INQ_FAIL(INQ_BAD_INPUT, "the items must be the vertices or wires, in order");
}

static inq_status make_own_journal(inq_runner *runner)
{
    /* GLib's own function would miss a change of the variable while a program runs. */
    const char *state = g_getenv("XDG_STATE_HOME");
    g_autofree char *folder =
        state && *state ? g_build_filename(state, "inquest", NULL)
                        : g_build_filename(g_get_home_dir(), ".local/state/inquest", NULL);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%d-%H%M%S");
    g_autofree char *path = g_strdup_printf("%s/%s-XXXXXX.db", folder, stamp);
    const int file = g_mkdir_with_parents(folder, 0700) == 0 ? g_mkstemp(path) : -1;
    if (file < 0)
        return INQ_FAIL_OPTION(INQ_IO_FAILED, "journal",
                               "cannot keep a journal in %s: %s; name another file", folder,
                               g_strerror(errno));
    close(file);
    runner->options.journal = runner->own_journal = g_steal_pointer(&path);
    note(runner, NULL, "keeping the answers in %s", runner->own_journal);
    return INQ_OK;
}

/* Opens the sheet or the journal, which has the last word on the seed and the round size. */
static inq_status open_record(inq_runner *runner, inq_ask ask, inq_run *run)
{
    inq_runner_options *options = &runner->options;
    if (!options->sheet && !options->journal && !options->own_journal)
        return INQ_OK;
    if (options->names && !options->items) {
        INQ_TRY(inq_items_from_names(options->names, &runner->own_items));
        options->items = runner->own_items;
    }
    if (options->sheet) {
        INQ_TRY(inq_sheet_open(options->sheet, ask, options->heading, run, &runner->sheet));
        if (options->pipetting)
            INQ_TRY(inq_sheet_list_wells(runner->sheet, ask, options->pipetting, options->wells));
        return inq_oracle_from_sheet(runner->sheet, options->items, &runner->own_box);
    }
    if (!options->journal)
        INQ_TRY(make_own_journal(runner));
    INQ_TRY(inq_journal_open(options->journal, true, &runner->journal));
    return inq_journal_begin(runner->journal, run);
}

static inq_status check_files(inq_runner *runner)
{
    const inq_runner_options *options = &runner->options;
    const inq_facts facts = options->oracle ? inq_oracle_facts(options->oracle) : (inq_facts){0};
    const inq_box_inputs box = {options->files ? options->files : facts.files, facts.directory,
                                options->data_digest};
    inq_file_changes changes;
    INQ_TRY(
        inq_journal_check_files(runner->journal, &box, options->items, &runner->plan, &changes));
    if (*changes.excused && inq_journal_size(runner->journal))
        note(runner, NULL,
             "%s appeared after the last run was killed, or just before, and is taken for the "
             "black box's own output; if it is a new input, start another journal",
             changes.excused);
    if (!changes.count || !(changes.set_aside || inq_journal_size(runner->journal)))
        return INQ_OK;
    const char *first = *changes.first ? changes.first : "the black box's data";
    g_autofree char *what =
        changes.count == 1
            ? g_strdup_printf("%s has", first)
            : g_strdup_printf("%s and %s have", first, INQ_COUNTED(changes.count - 1, "more file"));
    if (changes.set_aside)
        note(runner, NULL, "%s changed, so %s set aside; 'inquest journal restore' undoes that",
             what, INQ_COUNTED(changes.set_aside, "answer is|answers are"));
    else
        note(runner, NULL, "%s changed; the journal's answers are reused all the same", what);
    return INQ_OK;
}

/* A `fresh` run reuses no answer of a finished one. */
static inq_status begin(inq_runner *runner, inq_ask ask, bool fresh, bool draws_seed)
{
    const inq_runner_options *options = &runner->options;
    if (runner->began)
        return INQ_FAIL(INQ_BAD_INPUT, "a runner runs one learner; make another for the next");
    if (!options->names && inq_ask_payload(ask) != INQ_PAYLOAD_TEXT)
        return INQ_FAIL(INQ_BAD_INPUT, "this learner needs the names of its items");
    runner->began = g_get_monotonic_time();

    const uint32_t jobs = options->callback ? INQ_MAX(options->jobs, 1) : options->jobs;
    const bool seed_chosen = options->seed || options->seed_chosen;
    inq_run run = {.box = options->identity,
                   .trust = options->trust_journal,
                   .fresh = fresh,
                   .seed = draws_seed && !seed_chosen ? g_random_int() : options->seed,
                   .round = options->round   ? options->round
                            : options->sheet ? SHEET_ROUND
                                             : jobs,
                   .seed_chosen = seed_chosen,
                   .round_chosen = options->round > 0};
    INQ_TRY(open_record(runner, ask, &run));
    if (draws_seed && !seed_chosen)
        note(runner, "seed", "checking with the seed %" PRIu64, run.seed);
    if (runner->journal && !run.round_chosen && run.round && run.round < jobs)
        note(runner, "round",
             "replaying the journal's rounds of %" PRIu32 ", so some jobs will idle; rounds of "
             "%" PRIu32 " keep all busy, but may reuse fewer answers",
             run.round, jobs);
    runner->plan = (inq_plan){.seed = run.seed,
                              .round = run.round,
                              .threads = options->threads,
                              .progress = options->progress,
                              .context = options->context,
                              .reliable = options->reliable,
                              .errors = &runner->account.outcome.errors,
                              .note = options->note};
    if (runner->journal)
        INQ_TRY(check_files(runner));
    if (!options->callback)
        return INQ_OK;
    return inq_oracle_from_callback(options->callback, options->context, jobs, &runner->own_box);
}

inq_status inq_runner_begin(inq_runner *runner, inq_ask ask, bool is_check)
{
    return begin(runner, ask, is_check, is_check);
}

inq_status inq_runner_begin_map(inq_runner *runner, inq_ask ask)
{
    INQ_TRY(begin(runner, ask, false, false));
    if (runner->sheet)
        inq_sheet_begin_map(runner->sheet);
    return INQ_OK;
}

inq_status inq_runner_begin_update(inq_runner *runner, inq_ask ask)
{
    INQ_TRY(begin(runner, ask, !runner->options.sheet, false));
    return runner->sheet ? inq_sheet_begin_update(runner->sheet) : INQ_OK;
}

/* ---- Running, and running again ---- */

static inq_status pass_round(void *box, const inq_round *round)
{
    return inq_oracle_forward(box, round);
}

static void pass_facts(const void *box, inq_facts *facts)
{
    *facts = inq_oracle_facts(box);
}

/* The stack only borrows the black box, which must outlast it if an answer is taken back. */
static inq_status stack_oracles(inq_runner *runner)
{
    static const inq_oracle_type borrowed = {.answer = pass_round, .describe = pass_facts};
    const inq_runner_options *options = &runner->options;
    inq_oracle *box = runner->own_box ? runner->own_box : options->oracle;
    const bool is_watched = runner->journal || !inq_oracle_facts(box).reentrant;
    INQ_TRY(inq_oracle_new(&borrowed, box, &runner->oracle));
    INQ_TRY(inq_oracle_add_meter(&runner->oracle, is_watched ? options->watcher : NULL,
                                 options->context));
    if (runner->journal)
        INQ_TRY(inq_oracle_add_journal(&runner->oracle, runner->journal, options->items));
    return options->budget ? inq_oracle_add_budget(&runner->oracle, options->budget) : INQ_OK;
}

/* After an undo, the answers that this run has paid for come back from the journal. They still
 * count as questions, each in a round of its own, since a person gave them. */
static void count_cost(inq_runner *runner)
{
    inq_facts *facts = &runner->account.outcome.facts;
    const uint64_t earlier = facts->questions;
    *facts = inq_oracle_facts(runner->oracle);
    const uint64_t replayed = INQ_MIN(earlier, facts->reused);
    facts->questions += replayed;
    facts->rounds += replayed;
    facts->reused -= replayed;
}

static inq_status undo(inq_runner *runner)
{
    bool undone;
    INQ_TRY(inq_journal_undo(runner->journal, &undone));
    note(runner, NULL, undone ? "took the last answer back" : "there is no answer to take back");
    runner->account.outcome.errors = (inq_error_rate){0};
    return stack_oracles(runner);
}

bool inq_runner_is_due(inq_runner *runner)
{
    const bool has_run = runner->oracle != NULL;
    if (has_run) {
        count_cost(runner);
        g_clear_pointer(&runner->oracle, inq_oracle_free);
        if (runner->status != INQ_TAKEN_BACK || !runner->journal)
            return false;
    }
    runner->status = has_run ? undo(runner) : stack_oracles(runner);
    return runner->status == INQ_OK;
}

/* ---- Ending ---- */

/* Sees to it that a run which goes on, once the black box is mended, asks the answers in doubt
 * again. */
static inq_status prepare_repair(inq_runner *runner)
{
    const uint64_t doubtful = runner->account.outcome.errors.doubtful;
    if (doubtful && runner->sheet)
        inq_sheet_explain_doubt(runner->sheet, doubtful);
    if (!runner->journal)
        return INQ_OK;
    INQ_TRY(inq_journal_set_aside_latest(runner->journal, doubtful));
    if (doubtful)
        g_string_append_printf(runner->account.advice,
                               "the last %s in doubt and set aside, to be asked again once the "
                               "black box is mended\n",
                               INQ_COUNTED(doubtful, "answer is|answers are"));
    const bool broke = doubtful || runner->status == INQ_BOX_BROKE;
    return broke ? inq_journal_expect_repair(runner->journal) : INQ_OK;
}

static inq_status blame_box(inq_runner *runner)
{
    INQ_TRY(prepare_repair(runner));
    const char *errors = runner->account.outcome.facts.standard_error;
    if (errors)
        inq_message_quote_errors(errors, strlen(errors));
    return runner->status;
}

bool inq_runner_suspect(inq_runner *runner, const char *sign)
{
    if (runner->status != INQ_OK || runner->plan.reliable)
        return false;
    inq_outcome *outcome = &runner->account.outcome;
    outcome->errors.doubtful = outcome->facts.questions + outcome->facts.reused;
    runner->status =
        INQ_FAIL_OPTION(INQ_BOX_BROKE, "reliable",
                        "the black box %s; it seems to be dead, or to ignore its arguments. "
                        "If it is right, promise that its answers are true",
                        sign);
    return true;
}

inq_status inq_runner_end(inq_runner *runner)
{
    inq_outcome *outcome = &runner->account.outcome;
    outcome->resumable = runner->journal ? inq_journal_size(runner->journal) > 0
                                         : runner->sheet && runner->status != INQ_BAD_INPUT;
    if (runner->status == INQ_OK && runner->journal)
        runner->status = inq_journal_finish(runner->journal);
    if (runner->status == INQ_BOX_BROKE || runner->status == INQ_CONTRADICTION)
        runner->status = blame_box(runner);
    outcome->seconds = (double)(g_get_monotonic_time() - runner->began) / G_USEC_PER_SEC;
    outcome->seed = runner->plan.seed;
    outcome->round = runner->plan.round;
    outcome->own_journal = runner->own_journal;
    INQ_TRY(inq_account_write(&runner->account, runner->status, runner->plan.reliable));
    return runner->status;
}

inq_status inq_runner_close(inq_runner *runner, inq_status status)
{
    if (!runner)
        return status;
    const inq_outcome *outcome = &runner->account.outcome;
    const bool ends_well = status == INQ_OK && runner->status == INQ_OK && outcome->report;
    if (ends_well && runner->sheet)
        status = inq_sheet_finish(runner->sheet);
    inq_oracle_free(runner->oracle);
    inq_oracle_free(runner->own_box);
    inq_sheet_free(runner->sheet);
    inq_journal_free(runner->journal);
    if (runner->own_journal &&
        (!outcome->resumable || (ends_well && outcome->seconds < BRIEF_SECONDS)))
        unlink(runner->own_journal);
    g_free(runner->own_journal);
    inq_items_free(runner->own_items);
    inq_account_clear(&runner->account);
    inq_free(runner);
    return status;
}
