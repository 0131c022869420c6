/* A black box that is a command, run once for each question. */
#include "oracle/process/command.h"

#include "oracle/kind.h"
#include "oracle/oracle.h"
#include "oracle/process/arguments.h"
#include "oracle/process/guard.h"
#include "oracle/process/outcome.h"
#include "oracle/process/paths.h"
#include "oracle/process/worker.h"

#include <errno.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MOST_OUTPUT = 1 << 20, /* bytes of each stream that are kept */
    OVERLAP = 1 << 16      /* bytes that stay after a cut, so that `fail_on` can match across it */
};

typedef struct {
    enum {
        IDLE,
        DUE, /* to start at `deadline` */
        RUNNING
    } state;
    size_t question;
    double deadline;
    unsigned failures;
    bool matched; /* output that has been dropped matched `fail_on` */
    uint64_t run; /* numbers its folder, under `file_name` */
} command_job;

typedef struct {
    const inq_process_options *options;
    const inq_items *items;
    inq_outcome_rules rules;
    inq_process_pool pool; /* made for the first question */
    command_job *jobs;
    size_t job_count;
    inq_arguments arguments;
    GStrv paths;
    uint64_t runs;
    int exit_status;
    bool ignores_arguments;
    bool printed[2]; /* a word for no, and one for yes, as the last line of a run with status 0 */
} command_box;

static char *folder_of(const command_box *c, const command_job *j)
{
    return g_strdup_printf("%s/%" G_GUINT64_FORMAT, c->pool.folder, j->run);
}

/* What cannot be removed now goes with the pool's folder. */
static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    remove(path);
    return 0;
}

static void remove_folder(const command_box *c, const command_job *j)
{
    g_autofree char *folder = folder_of(c, j);
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

/* A file with a name of its own is in a `folder` of its own, and may be a program. */
static inq_status write_question(command_box *c, const char *folder, const char *path)
{
    INQ_TRY(inq_process_pool_make_folder(&c->pool));
    const inq_text *content = &c->arguments.content;
    FILE *file = !folder || mkdir(folder, 0700) == 0 ? fopen(path, "we") : NULL;
    if (file && folder)
        fchmod(fileno(file), 0700);
    const bool written =
        file && fwrite(inq_text_string(content), 1, content->size, file) == content->size;
    if (!file || fclose(file) != 0 || !written)
        return INQ_FAIL(INQ_IO_FAILED, "cannot write %s: %s", path, g_strerror(errno));
    return INQ_OK;
}

/* A question that is itself the program may have lost part of its #! line. The shell gives that a
 * status, where a program that cannot start would end the run. */
static inq_status start_through_shell(command_box *c, inq_child *child)
{
    static const char *const shell[] = {"/bin/sh", "-c", "exec \"$@\"", "sh"};
    INQ_AUTO INQ_ARRAY(const char *) words = {0};
    INQ_TRY(INQ_APPEND(words, shell, INQ_COUNT_OF(shell)));
    INQ_TRY(INQ_APPEND(words, c->arguments.list.at, c->arguments.list.size));
    return inq_process_pool_start(&c->pool, child, words.at, false);
}

static inq_status start_job(command_box *c, size_t slot, const inq_question *question)
{
    if (inq_ask_answer_type(question->ask) == INQ_ANSWER_COUNTEREXAMPLE)
        return INQ_FAIL_OPTION(
            INQ_BAD_INPUT, "worker",
            "a command cannot give a counterexample, so a teacher must be a worker");
    const char *suffix = c->options->suffix ? c->options->suffix : "";
    command_job *j = &c->jobs[slot];
    j->run = ++c->runs;
    g_autofree char *folder = c->options->file_name ? folder_of(c, j) : NULL;
    g_autofree char *path = folder
                                ? g_build_filename(folder, c->options->file_name, NULL)
                                : g_strdup_printf("%s/question%zu%s", c->pool.folder, slot, suffix);
    INQ_TRY(inq_arguments_fill(&c->arguments, c->options, c->items, question, path));
    if (c->arguments.uses_file)
        INQ_TRY(write_question(c, folder, path));
    inq_child *child = &c->pool.children[slot];
    child->directory = c->arguments.runs_beside_file ? folder : NULL;
    INQ_TRY(strcmp(c->arguments.list.at[0], path) == 0
                ? start_through_shell(c, child)
                : inq_process_pool_start(&c->pool, child, c->arguments.list.at, false));
    j->state = RUNNING;
    j->matched = false;
    j->deadline = c->options->timeout > 0 ? inq_seconds() + c->options->timeout : INFINITY;
    return INQ_OK;
}

static void trim(const command_box *c, command_job *j, inq_stream *stream)
{
    if (stream->bytes.size <= MOST_OUTPUT)
        return;
    j->matched = j->matched || inq_outcome_matches(&c->rules, stream);
    inq_text_drop(&stream->bytes, stream->bytes.size - OVERLAP);
}

static void note_printed_verdict(command_box *c, const inq_text *output)
{
    static const char *const words[2][7] = {{"false", "no", "fail", "failed", "error", "0"},
                                            {"true", "yes", "pass", "passed", "ok", "1"}};
    const size_t tail = INQ_MIN(output->size, 16);
    g_autofree char *end = g_ascii_strdown(inq_text_string(output) + output->size - tail, -1);
    const char *line = strrchr(g_strchomp(end), '\n');
    for (int yes = 0; yes < 2; yes++)
        c->printed[yes] |= g_strv_contains(words[yes], line ? line + 1 : end);
}

/* Leaves the answer open while the command runs, or is to run again. */
static inq_status check_job(command_box *c, command_job *j, inq_child *child, inq_ask ask,
                            inq_answer *answer)
{
    if (!inq_ask_is_yes_or_no(ask) && child->output.bytes.size > MOST_OUTPUT)
        return INQ_FAIL(INQ_BOX_BROKE, "the command printed over 1 MiB, too much for an answer");
    trim(c, j, &child->output);
    trim(c, j, &child->errors);
    if (child->pid && c->pool.last_checked >= j->deadline) {
        inq_child_terminate(child);
        j->deadline = INFINITY;
    }
    if (child->pid)
        return INQ_OK;
    if (c->options->file_name)
        remove_folder(c, j);
    if (c->options->baseline && child->errors.bytes.size == 0)
        c->pool.errors = (inq_excerpt){0}; /* another input's message would mislead */
    c->exit_status = child->terminated_at > 0 ? -1 : inq_outcome_status(child);
    if (child->terminated_at > 0)
        return inq_process_timed_out(c->options, ask, answer);
    if (child->wait_status == 0 && inq_ask_is_yes_or_no(ask))
        note_printed_verdict(c, &child->output.bytes);
    INQ_TRY(inq_outcome_read(&c->rules, child, ask, j->matched, answer));
    if (answer->reply != INQ_OPEN)
        return INQ_OK;
    j->state = DUE;
    return inq_process_retry(++j->failures, &j->deadline);
}

/* Delivers what has finished. One job's failure does not cost the answers of the others. */
static inq_status collect(command_box *c, const inq_round *round)
{
    inq_saved_failure failure = {0};
    for (size_t slot = 0; slot < c->job_count; slot++) {
        command_job *j = &c->jobs[slot];
        inq_child *child = &c->pool.children[slot];
        if (j->state != RUNNING)
            continue;
        const inq_question *question = &round->questions[j->question];
        inq_answer answer = {.reply = INQ_OPEN};
        inq_status outcome = check_job(c, j, child, question->ask, &answer);
        if (outcome == INQ_BOX_BROKE) {
            outcome = inq_process_broke(child, c->items, question);
        } else if (outcome == INQ_OK && answer.reply != INQ_OPEN) {
            j->state = IDLE;
            outcome = inq_round_deliver(round, j->question, answer);
        }
        inq_failure_save_first(&failure, outcome);
    }
    return inq_failure_raise(&failure);
}

static inq_status run_jobs(command_box *c, const inq_round *round)
{
    for (size_t next = 0;;) {
        INQ_TRY(inq_round_pause(round));
        bool busy = false;
        double deadline = INFINITY;
        for (size_t slot = 0; slot < c->job_count; slot++) {
            command_job *j = &c->jobs[slot];
            if (j->state == IDLE && inq_round_seek_open(round, &next))
                *j = (command_job){.state = DUE, .question = next++};
            if (j->state == DUE && j->deadline <= inq_seconds())
                INQ_TRY(start_job(c, slot, &round->questions[j->question]));
            if (j->state != IDLE) {
                busy = true;
                deadline = fmin(deadline, j->deadline);
            }
        }
        if (!busy)
            return INQ_OK;
        INQ_TRY(inq_process_pool_wait(&c->pool, deadline));
        INQ_TRY(collect(c, round));
    }
}

static inq_status command_answer(void *self, const inq_round *round)
{
    command_box *c = self;
    INQ_TRY(inq_process_pool_open(&c->pool, c->job_count, c->options->directory));
    const inq_status status = run_jobs(c, round);
    if (status != INQ_OK) {
        inq_process_pool_end(&c->pool, NULL);
        memset(c->jobs, 0, c->job_count * sizeof *c->jobs);
    }
    return status;
}

static void command_describe(const void *self, inq_facts *facts)
{
    const command_box *c = self;
    inq_process_pool_describe(&c->pool, facts);
    facts->files = (const char *const *)c->paths;
    facts->directory = c->options->directory;
    facts->exit_status = c->exit_status;
    facts->ignores_arguments = c->ignores_arguments;
    facts->prints_verdicts = c->printed[false] && c->printed[true];
}

static void command_free(void *self)
{
    command_box *c = self;
    inq_process_pool_clear(&c->pool, 0);
    inq_outcome_rules_clear(&c->rules);
    inq_arguments_clear(&c->arguments);
    g_strfreev(c->paths);
    INQ_FREE(c->jobs, c);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(command_box, command_free)

inq_status inq_process_open(const inq_process_options *options, const inq_items *items,
                            inq_oracle **oracle)
{
    static const inq_oracle_type type = {command_answer, command_describe, command_free};
    *oracle = NULL;
    if (!options->command || !options->command[0])
        return INQ_FAIL(INQ_BAD_INPUT, "the command is empty");
    if (options->worker)
        return inq_worker_new(options, items, oracle);
    if (options->suffix && strchr(options->suffix, '/'))
        return INQ_FAIL(INQ_BAD_INPUT, "a suffix cannot hold a '/'");
    if (options->file_name && strchr(options->file_name, '/'))
        return INQ_FAIL(INQ_BAD_INPUT, "the file's name cannot hold a '/'");

    /* Made here even if it is to run elsewhere, so that a mistake in it shows at once. */
    g_autoptr(command_box) c = NULL;
    INQ_TRY(INQ_NEW(c, 1));
    *c = (command_box){.options = options, .items = items, .job_count = INQ_MAX(options->jobs, 1)};
    INQ_TRY(INQ_NEW(c->jobs, c->job_count));
    INQ_TRY(inq_outcome_rules_init(&c->rules, options, items));
    if (options->launchers && options->launchers[0])
        return inq_worker_new(options, items, oracle);
    c->paths = inq_command_paths(options);
    c->ignores_arguments = inq_arguments_are_ignored(options);
    return inq_oracle_new(&type, g_steal_pointer(&c), oracle);
}

inq_status inq_oracle_from_process(const inq_process_options *options, const inq_items *items,
                                   inq_oracle **oracle)
{
    *oracle = NULL;
    return options->baseline ? inq_guard_new(options, items, inq_process_open, oracle)
                             : inq_process_open(options, items, oracle);
}
