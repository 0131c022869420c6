/* Black boxes that stay running and speak the worker protocol: the user's own, or servers that a
 * launcher starts.
 *
 * Only a job that is ready holds questions, because a launcher may wait in a cluster's queue behind
 * our own other jobs until the run ends. The questions of a job that exits go to the others. */
#include "oracle/process/worker.h"

#include "io/quote.h"
#include "oracle/process/failure.h"
#include "oracle/process/handshake.h"
#include "oracle/process/paths.h"
#include "oracle/protocol.h"

#include <glib.h>
#include <math.h>
#include <string.h>

enum {
    MOST_UNSENT = 1 << 16,
    MOST_ERRORS = 1 << 16,
    LONGEST_LINE = 64 << 20
};

/* A job is handed about this many seconds of work: enough to hide the round trip, and too little
 * to leave the others idle. */
static const double lookahead = 0.01;

typedef struct {
    enum {
        ABSENT,
        QUEUED, /* launched, and not yet heard from */
        READY
    } state;
    inq_child *child;
    char **launcher; /* its command, if it is launched */
    size_t in_flight;
    double since;        /* when it last answered, or was given a question while idle */
    double pace;         /* seconds an answer, smoothed; 0 while unknown */
    double due;          /* when it may start again */
    unsigned idle_exits; /* exits while it held no question, since its last answer */
} worker_job;

typedef struct {
    const worker_job *job; /* that it was given to, or null */
    unsigned exits;        /* of jobs for which it was the oldest unanswered question */
} worker_task;

typedef struct {
    const inq_process_options *options;
    const inq_items *items;
    inq_process_pool pool; /* made for the first question */
    worker_job *jobs;
    size_t job_count;
    GStrv paths;
    inq_text handshake; /* empty unless jobs are launched */
    bool server_keeps_time;
    int exit_status; /* as a launched server last reported it */

    const inq_round *round;
    uint64_t first_id;            /* the id of the round's first question */
    INQ_ARRAY(worker_task) tasks; /* one for each of its questions */
    size_t unassigned;            /* questions that wait for a job */
    size_t next;                  /* no question before this one waits */
} worker_box;

/* 0 for none. A guard may set one while the jobs run. */
static double timeout_of(const worker_box *w)
{
    return w->server_keeps_time ? 0 : w->options->timeout;
}

static bool is_pending(const worker_box *w, size_t index, const worker_job *j)
{
    return w->tasks.at[index].job == j && w->round->answers[index].reply == INQ_OPEN;
}

static size_t oldest_pending(const worker_box *w, const worker_job *j)
{
    size_t index = 0;
    while (index < w->tasks.size && !is_pending(w, index, j))
        index++;
    return index;
}

static inq_status broke(const worker_box *w, const worker_job *j, size_t index)
{
    return inq_process_broke(j->child, w->items,
                             index < w->tasks.size ? &w->round->questions[index] : NULL);
}

/* A judge gets the text of the records: their further fields, or else their names. */
static void add_records(inq_text *text, const inq_items *items, const inq_question *question)
{
    inq_text_add(text, ",\"records\":[");
    for (size_t i = 0; i < question->size; i++) {
        const uint32_t item = question->items[i];
        const char *field = inq_items_field(items, item, 0);
        inq_text_add(text, i ? ",[" : "[");
        inq_quote_json(text, field ? field : inq_names_at(inq_items_names(items), item));
        for (size_t next = 1; (field = inq_items_field(items, item, next)); next++) {
            inq_text_add_char(text, ',');
            inq_quote_json(text, field);
        }
        inq_text_add_char(text, ']');
    }
    inq_text_add_char(text, ']');
}

static void send_question(worker_box *w, const worker_job *j, size_t index)
{
    inq_text *input = &j->child->input.bytes;
    inq_text_add(input, "{\"id\":");
    inq_text_add_whole(input, w->first_id + index);
    inq_protocol_write_question(input, inq_items_names(w->items), &w->round->questions[index]);
    if (w->round->questions[index].ask == INQ_ASK_SAME)
        add_records(input, w->items, &w->round->questions[index]);
    inq_text_add(input, "}\n");
}

static inq_status start_job(worker_box *w, worker_job *j)
{
    const char *const *command = j->launcher ? (const char **)j->launcher : w->options->command;
    INQ_TRY(inq_process_pool_start(&w->pool, j->child, command, true));
    j->state = j->launcher ? QUEUED : READY;
    inq_text_add(&j->child->input.bytes, inq_text_string(&w->handshake));
    return INQ_OK;
}

/* How many questions the job may hold. */
static size_t window(const worker_box *w, const worker_job *j)
{
    if (timeout_of(w) > 0)
        return 1; /* with more, we could not tell which question hangs */
    if (w->job_count == 1)
        return SIZE_MAX;
    const size_t fair_share = 1 + w->unassigned / w->job_count;
    return j->pace > 0 ? INQ_MIN(1 + (size_t)(lookahead / j->pace), fair_share) : 1;
}

/* Gives the job one more question if it has room, and tells whether it had. */
static bool hand_out(worker_box *w, worker_job *j)
{
    if (!w->unassigned || j->state != READY || j->in_flight >= window(w, j) ||
        j->child->input.bytes.size >= MOST_UNSENT)
        return false;
    while (!is_pending(w, w->next, NULL))
        w->next++;
    send_question(w, j, w->next);
    w->tasks.at[w->next].job = j;
    w->unassigned--;
    if (j->in_flight++ == 0)
        j->since = inq_seconds();
    return true;
}

static inq_status accept_reply(worker_box *w, worker_job *j, json_t *reply, size_t *index)
{
    const char *option = json_string_value(json_object_get(reply, "option"));
    const json_t *id = json_object_get(reply, "id"), *error = json_object_get(reply, "error");
    const uint64_t offset = (uint64_t)json_integer_value(id) - w->first_id;
    const bool is_known = offset < w->tasks.size && is_pending(w, offset, j);
    if (is_known)
        *index = offset;
    const json_t *errors = json_object_get(reply, "stderr");
    inq_excerpt_take(&w->pool.errors, json_string_value(errors), json_string_length(errors));
    if (error && !json_is_null(error))
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, g_intern_string(option), "%s",
                               json_is_string(error) ? json_string_value(error) : "an error");
    if (!is_known)
        return INQ_FAIL(INQ_BAD_INPUT, "the id is not that of a question it has yet to answer");

    const inq_ask ask = w->round->questions[offset].ask;
    inq_answer answer;
    INQ_TRY(inq_protocol_read_answer(reply, inq_items_scope(w->items), ask, &answer));
    if (w->options->invert && !w->handshake.size && inq_ask_is_yes_or_no(ask))
        answer.value = 1 - answer.value;
    w->exit_status =
        w->handshake.size ? (int)json_integer_value(json_object_get(reply, "status")) : 0;
    j->in_flight--;
    j->idle_exits = 0;
    return inq_round_deliver(w->round, offset, answer);
}

static inq_status accept_readiness(worker_job *j)
{
    if (j->state != QUEUED)
        return INQ_FAIL(INQ_BOX_BROKE, "the launcher started several servers for one job; tell it "
                                       "to start one, as 'srun -n1' does");
    j->state = READY;
    return INQ_OK;
}

static inq_status read_line(worker_box *w, worker_job *j, const char *line, size_t size)
{
    if (w->handshake.size && strncmp(line, INQ_HANDSHAKE_REPLY, strlen(INQ_HANDSHAKE_REPLY)) == 0)
        return accept_readiness(j);
    size_t index = SIZE_MAX;
    json_auto_t *reply = NULL;
    inq_status status = inq_protocol_parse(line, size, &reply);
    if (status == INQ_OK)
        status = accept_reply(w, j, reply, &index);
    if (status != INQ_BAD_INPUT)
        return status;

    const bool is_error = json_is_string(json_object_get(reply, "error"));
    if (is_error)
        inq_message_set("the worker reports an error: %s", inq_message());
    else
        inq_message_set("the worker wrote '%.*s': %s", (int)INQ_MIN(size, 200), line,
                        inq_message());
    inq_text_reset(&j->child->output.bytes);
    if (is_error && w->handshake.size)
        return INQ_BOX_BROKE; /* a server has named the question itself */
    return broke(w, j, index == SIZE_MAX ? oldest_pending(w, j) : index);
}

static inq_status read_replies(worker_box *w, worker_job *j)
{
    const size_t held = j->in_flight;
    size_t size;
    for (const char *line; (line = inq_stream_next_line(&j->child->output, &size));)
        INQ_TRY(read_line(w, j, line, size));
    if (j->in_flight < held) {
        const double now = inq_seconds(), pace = (now - j->since) / (double)(held - j->in_flight);
        j->pace = fmax(fmax(pace, j->pace / 2), 1e-6);
        j->since = now;
    }
    if (j->child->output.bytes.size <= LONGEST_LINE)
        return INQ_OK;
    inq_message_set("the worker wrote %d MiB without ending its line", LONGEST_LINE >> 20);
    return broke(w, j, oldest_pending(w, j));
}

static void requeue(worker_box *w, worker_job *j)
{
    for (size_t index = 0; index < w->tasks.size; index++)
        if (is_pending(w, index, j))
            w->tasks.at[index].job = NULL;
    w->unassigned += j->in_flight;
    j->in_flight = w->next = 0;
}

/* An exit counts against the job's oldest question, so that a question which crashes the worker
 * cannot do so to every job in turn. */
static inq_status handle_exit(worker_box *w, worker_job *j)
{
    const size_t index = oldest_pending(w, j);
    const unsigned exits = j->in_flight ? ++w->tasks.at[index].exits : ++j->idle_exits;
    inq_process_pool_end(&w->pool, j->child);
    j->state = ABSENT;
    inq_process_explain_exit(j->child, j->launcher ? "launcher" : "worker", " before it answered");
    if (inq_process_retry(exits, &j->due) != INQ_OK)
        return broke(w, j, index);
    requeue(w, j);
    return INQ_OK;
}

static inq_status time_out(worker_box *w, worker_job *j)
{
    const size_t index = oldest_pending(w, j);
    inq_process_pool_end(&w->pool, j->child);
    j->state = ABSENT;
    inq_answer answer;
    if (inq_process_timed_out(w->options, w->round->questions[index].ask, &answer) != INQ_OK)
        return broke(w, j, index);
    j->in_flight = 0;
    w->exit_status = -1;
    return inq_round_deliver(w->round, index, answer);
}

static inq_status check_job(worker_box *w, worker_job *j)
{
    if (j->state == ABSENT)
        return INQ_OK;
    if (j->child->errors.bytes.size > MOST_ERRORS)
        inq_text_drop(&j->child->errors.bytes, j->child->errors.bytes.size - MOST_ERRORS / 2);
    INQ_TRY(read_replies(w, j));
    if (!j->child->pid ||
        (j->child->output_closed_at > 0 && w->pool.last_checked > j->child->output_closed_at + 1))
        return handle_exit(w, j);
    if (timeout_of(w) > 0 && j->in_flight && w->pool.last_checked >= j->since + timeout_of(w))
        return time_out(w, j);
    return INQ_OK;
}

/* Starts jobs and hands out questions. The deadline is NaN if all are answered. */
static inq_status dispatch(worker_box *w, double *deadline)
{
    for (size_t slot = 0; slot < w->job_count && w->unassigned; slot++) {
        worker_job *j = &w->jobs[slot];
        if (j->state == ABSENT && inq_seconds() >= j->due)
            INQ_TRY(start_job(w, j));
        if (!j->in_flight)
            hand_out(w, j); /* one each, before any takes a second */
    }
    *deadline = w->unassigned ? INFINITY : NAN;
    for (size_t slot = 0; slot < w->job_count; slot++) {
        worker_job *j = &w->jobs[slot];
        while (hand_out(w, j))
            continue;
        if (j->in_flight)
            *deadline = fmin(*deadline, timeout_of(w) > 0 ? j->since + timeout_of(w) : INFINITY);
    }
    return INQ_OK;
}

static inq_status run_jobs(worker_box *w)
{
    for (;;) {
        double deadline;
        INQ_TRY(inq_round_pause(w->round));
        INQ_TRY(dispatch(w, &deadline));
        if (isnan(deadline))
            return INQ_OK;
        INQ_TRY(inq_process_pool_wait(&w->pool, deadline));

        /* One job's failure does not cost the answers of the others. */
        inq_saved_failure failure = {0};
        for (size_t slot = 0; slot < w->job_count; slot++)
            inq_failure_save_first(&failure, check_job(w, &w->jobs[slot]));
        INQ_TRY(inq_failure_raise(&failure));
    }
}

static inq_status workers_answer(void *self, const inq_round *round)
{
    worker_box *w = self;
    INQ_TRY(inq_process_pool_open(&w->pool, w->job_count, w->options->directory));
    INQ_TRY(INQ_RESIZE(w->tasks, round->size));
    for (size_t slot = 0; slot < w->job_count; slot++)
        w->jobs[slot].child = &w->pool.children[slot];
    w->round = round;
    w->unassigned = w->next = 0;
    for (size_t i = 0; i < round->size; i++) {
        w->tasks.at[i] = (worker_task){0};
        w->unassigned += round->answers[i].reply == INQ_OPEN;
    }

    const inq_status status = run_jobs(w);
    w->first_id += round->size;
    if (status != INQ_OK) {
        inq_process_pool_end(&w->pool, NULL);
        for (size_t slot = 0; slot < w->job_count; slot++)
            w->jobs[slot] = (worker_job){.launcher = w->jobs[slot].launcher};
    }
    return status;
}

static void workers_describe(const void *self, inq_facts *facts)
{
    const worker_box *w = self;
    inq_process_pool_describe(&w->pool, facts);
    facts->exit_status = w->exit_status;
    facts->files = (const char *const *)w->paths;
    facts->directory = w->options->directory;
}

static void workers_free(void *self)
{
    worker_box *w = self;
    for (size_t slot = 0; slot < w->pool.size; slot++)
        if (w->jobs[slot].state == QUEUED)
            inq_child_terminate(&w->pool.children[slot]);
    inq_process_pool_clear(&w->pool, 5); /* seconds for workers to save and close their files */
    for (size_t slot = 0; w->jobs && slot < w->job_count; slot++)
        g_strfreev(w->jobs[slot].launcher);
    g_strfreev(w->paths);
    INQ_FREE(w->jobs, w->handshake.at, w->tasks.at, w);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(worker_box, workers_free)

/* Inside a Slurm allocation, a step takes all of the node's processors and memory unless it is
 * told otherwise, and the next waits for its end. Variables also reach an srun inside a script. Its
 * own options override them, except that it refuses --whole beside them. */
static const char *slurm_settings(const char *launcher)
{
    if (!g_getenv("SLURM_JOB_ID") || strstr(launcher, "-whole"))
        return "";
    return g_getenv("SLURM_MEM_PER_NODE") ? "env SLURM_EXACT=1 SLURM_MEM_PER_NODE=0 "
                                          : "env SLURM_EXACT=1 ";
}

static inq_status assign_launchers(worker_box *w)
{
    const char *const *launchers = w->options->launchers, *const *next = launchers;
    const char *name = w->options->program ? w->options->program : "inquest";

    /* A launcher need not start in our working directory. */
    g_autofree char *path = strchr(name, '/') ? g_canonicalize_filename(name, NULL) : NULL;
    g_autofree char *program = g_shell_quote(path ? path : name);
    for (size_t slot = 0; slot < w->job_count; slot++, next = next[1] ? next + 1 : launchers) {
        g_autofree char *line =
            g_strdup_printf("%s%s %s serve", slurm_settings(*next), *next, program);
        if (!g_shell_parse_argv(line, NULL, &w->jobs[slot].launcher, NULL))
            return INQ_FAIL(INQ_BAD_INPUT, "the launcher %s has an unclosed quotation", *next);
    }
    w->server_keeps_time =
        w->options->timeout > 0; /* waiting in a cluster's queue is no time-out */
    return inq_handshake_write(w->options, w->items, &w->handshake);
}

inq_status inq_worker_new(const inq_process_options *options, const inq_items *items,
                          inq_oracle **oracle)
{
    static const inq_oracle_type type = {workers_answer, workers_describe, workers_free};
    g_autoptr(worker_box) w = NULL;
    INQ_TRY(INQ_NEW(w, 1));
    *w = (worker_box){.options = options,
                      .items = items,
                      .job_count = INQ_MAX(options->jobs, 1),
                      .paths = inq_command_paths(options),
                      .first_id = 1};
    INQ_TRY(INQ_NEW(w->jobs, w->job_count));
    if (options->launchers && options->launchers[0])
        INQ_TRY(assign_launchers(w));
    return inq_oracle_new(&type, g_steal_pointer(&w), oracle);
}
