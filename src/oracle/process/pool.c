#include "oracle/process/pool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const double tick = 0.1; /* the longest wait, and the time between checks of all children */
static const double grace = 1;  /* between SIGTERM and SIGKILL */
static const char fewer_jobs[] = "; use fewer jobs, or raise 'ulimit -n'";

/* Takes the folder and the number of children. Each line of its input tells of one child: its
 * index, and its group if it is running. The input ends when we do, for any reason. */
static const char watchdog_script[] =
    "while read -r index group; do eval \"inquest_group$index=$group\"; done\n"
    "index=$2\n"
    "while [ $((index -= 1)) -ge 0 ]; do\n"
    "    eval \"group=\\$inquest_group$index\"\n"
    "    [ -z \"$group\" ] || kill -s KILL -- \"-$group\"\n"
    "done\n"
    "[ ! -d \"$1\" ] || rm -rf -- \"$1\"";

double inq_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

static void close_descriptor(int *descriptor)
{
    if (*descriptor >= 0)
        close(*descriptor);
    *descriptor = -1;
}

static void child_init(inq_child *child)
{
    child->input.descriptor = child->output.descriptor = child->errors.descriptor = -1;
    child->input_reader = -1;
}

static void close_pipes(inq_child *child)
{
    close_descriptor(&child->input.descriptor);
    close_descriptor(&child->input_reader);
    close_descriptor(&child->output.descriptor);
    close_descriptor(&child->errors.descriptor);
}

/* Our end never blocks. Returns 0 or errno. */
static int open_pipe(int *ours, int *theirs, bool we_write)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL))
        return errno;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0 ? 0 : errno;
}

typedef struct {
    int watchdog; /* its input, or -1 */
    size_t index;
} spawn_context;

static char *prepend_number(char *start, size_t number)
{
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    return start;
}

/* Runs between fork and exec, so without stdio. The child reports to the watchdog itself, since we
 * may be killed before we learn its number. */
static void set_up_child(void *self)
{
    const spawn_context *child = self;
    setsid();
    char line[48], *const end = line + sizeof line, *start = end;
    *--start = '\n';
    start = prepend_number(start, (size_t)getpid());
    *--start = ' ';
    start = prepend_number(start, child->index);
    const ssize_t told = write(child->watchdog, start, (size_t)(end - start));
    (void)told; /* if this fails, the parent still reports it */
    for (int number = 1; number < NSIG; number++)
        signal(number, SIG_DFL);
}

static const char *remedy_for(const GError *error, const char *program)
{
    if (g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_TOO_BIG))
        return "; write {file} in the command to pass the question in a file";
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_MFILE))
        return fewer_jobs;
    if (g_error_matches(error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) && strchr(program, ' '))
        return "; there is no shell, so give the command as separate words, or use sh -c";
    return "";
}

/* Starts a job or the watchdog. The watchdog's output is dropped, and it keeps our directory. */
static inq_status start(inq_process_pool *pool, inq_child *child, const char *const *arguments,
                        bool with_input)
{
    const bool is_job = child != &pool->watchdog;
    int streams[3] = {-1, -1, -1};
    int failure = with_input ? open_pipe(&child->input.descriptor, &streams[0], true) : 0;
    if (!failure && is_job)
        failure = open_pipe(&child->output.descriptor, &streams[1], false);
    if (!failure && is_job)
        failure = open_pipe(&child->errors.descriptor, &streams[2], false);

    g_autoptr(GError) error = NULL;
    spawn_context context = {is_job ? pool->watchdog.input.descriptor : -1,
                             is_job ? (size_t)(child - pool->children) : 0};
    g_autofree char *job = g_strdup_printf("%zu", context.index + 1);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "INQUEST_JOB", job, TRUE);
    const char *own = g_steal_pointer(&child->directory), *directory = own ? own : pool->directory;
    if (own)
        environment = g_environ_setenv(environment, "PWD", own, TRUE);
    const GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
        (is_job ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL);
    if (failure)
        error = g_error_new_literal(G_FILE_ERROR, (gint)g_file_error_from_errno(failure),
                                    g_strerror(failure));
    else
        g_spawn_async_with_fds(is_job ? directory : NULL, (char **)arguments, environment, flags,
                               set_up_child, &context, &child->pid, streams[0], streams[1],
                               streams[2], &error);
    child->input_reader = streams[0];
    close_descriptor(&streams[1]);
    close_descriptor(&streams[2]);
    if (!error)
        return INQ_OK;

    child->pid = 0;
    close_pipes(child);
    const char *reason = strrchr(error->message, '('); /* GLib ends with the system's words */
    reason = reason ? reason + 1 : error->message;
    const char *remedy = remedy_for(error, arguments[0]);
    return INQ_FAIL_OPTION(INQ_BOX_BROKE, remedy == fewer_jobs ? "jobs" : NULL,
                           "cannot run %s: %.*s%s", arguments[0], (int)strcspn(reason, ")"), reason,
                           remedy);
}

static void send_input(inq_stream *input)
{
    const ssize_t sent = write(input->descriptor, input->bytes.at, input->bytes.size);
    if (sent > 0)
        inq_text_drop(&input->bytes, (size_t)sent);
}

/* Tells whether there may be more to read. */
static bool receive(inq_stream *stream)
{
    if (stream->descriptor < 0)
        return false;
    char chunk[1 << 16];
    const ssize_t size = read(stream->descriptor, chunk, sizeof chunk);
    if (size > 0)
        inq_text_add_bytes(&stream->bytes, chunk, (size_t)size);
    else if (size == 0)
        close_descriptor(&stream->descriptor);
    return size > 0;
}

static bool receive_errors(inq_process_pool *pool, inq_stream *errors)
{
    if (!receive(errors))
        return false;
    inq_excerpt_take(&pool->errors, errors->bytes.at, errors->bytes.size);
    return true;
}

void inq_process_pool_describe(const inq_process_pool *pool, inq_facts *facts)
{
    facts->standard_error = *pool->errors.text ? pool->errors.text : NULL;
}

const char *inq_stream_next_line(inq_stream *stream, size_t *size)
{
    inq_text *bytes = &stream->bytes;
    while (stream->scanned < bytes->size) {
        const char *line = bytes->at + stream->consumed;
        const char *end = memchr(bytes->at + stream->scanned, '\n', bytes->size - stream->scanned);
        if (!end)
            break;
        stream->consumed = stream->scanned = (size_t)(end - bytes->at) + 1;
        *size = (size_t)(end - line);
        if (strspn(line, " \t\r") < *size)
            return line;
    }
    inq_text_drop(bytes, stream->consumed);
    stream->consumed = 0;
    stream->scanned = bytes->size;
    return NULL;
}

static void update_watchdog(inq_process_pool *pool, const inq_child *child)
{
    inq_stream *input = &pool->watchdog.input;
    inq_text_format(&input->bytes, "%td", child - pool->children);
    if (child->pid)
        inq_text_format(&input->bytes, " %ld", (long)child->pid);
    inq_text_add_char(&input->bytes, '\n');
    send_input(input);
}

inq_status inq_process_pool_open(inq_process_pool *pool, size_t size, const char *directory)
{
    if (pool->watchdog.pid)
        return INQ_OK;
    inq_process_pool_clear(pool, 0);
    INQ_TRY(INQ_NEW(pool->watched, 3 * size));
    INQ_TRY(INQ_NEW(pool->children, size));
    pool->size = size;
    pool->directory = directory;
    for (size_t i = 0; i < size; i++)
        child_init(&pool->children[i]);
    child_init(&pool->watchdog);

    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    pool->folder = g_strdup_printf("%s/inquest-%s", parent, unique);
    g_autofree char *count = g_strdup_printf("%zu", size);
    const char *arguments[] = {"/bin/sh", "-c", watchdog_script, "sh", pool->folder, count, NULL};
    return start(pool, &pool->watchdog, arguments, true);
}

inq_status inq_process_pool_make_folder(inq_process_pool *pool)
{
    if (!pool->has_folder && mkdir(pool->folder, 0700) != 0)
        return INQ_FAIL(INQ_IO_FAILED, "cannot make a folder in %s: %s; set TMPDIR",
                        g_get_tmp_dir(), g_strerror(errno));
    pool->has_folder = true;
    return INQ_OK;
}

inq_status inq_process_pool_start(inq_process_pool *pool, inq_child *child,
                                  const char *const *arguments, bool with_input)
{
    inq_text_reset(&child->input.bytes);
    inq_text_reset(&child->output.bytes);
    inq_text_reset(&child->errors.bytes);
    child->output.consumed = child->output.scanned = 0;
    child->output_closed_at = child->terminated_at = 0;
    const inq_status status = start(pool, child, arguments, with_input);
    update_watchdog(pool, child);
    return status;
}

/* Leaves the child a zombie, so that its group's number is not reused before we signal it. */
static bool has_ended(const inq_child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void await_end(inq_child *child)
{
    child->wait_status = SIGKILL; /* counts as no answer, if the host program has reaped it */
    while (waitpid(child->pid, &child->wait_status, 0) < 0 && errno == EINTR)
        continue;
    child->pid = 0;
}

static void reap(inq_process_pool *pool, inq_child *child)
{
    kill(-child->pid, SIGKILL);
    await_end(child);
    update_watchdog(pool, child);

    /* Bounded, since a descendant that left the group may still be writing. */
    for (int chunks = 0; chunks < 32; chunks++) {
        const bool more = receive(&child->output);
        if (!receive_errors(pool, &child->errors) && !more)
            break;
    }
    close_pipes(child);
}

/* Fills in what to poll, and returns how long for. */
static double prepare_wait(inq_process_pool *pool, double now, double deadline)
{
    double pause = CLAMP(deadline - now, 0, tick);
    for (size_t i = 0; i < pool->size; i++) {
        inq_child *child = &pool->children[i];
        if (child->input.bytes.size && child->input.descriptor >= 0)
            send_input(&child->input);
        const int input = child->input.bytes.size ? child->input.descriptor : -1;
        pool->watched[3 * i] = (struct pollfd){input, POLLOUT};
        pool->watched[3 * i + 1] = (struct pollfd){child->output.descriptor, POLLIN};
        pool->watched[3 * i + 2] = (struct pollfd){child->errors.descriptor, POLLIN};

        /* A child's exit wakes no poll, so we check often once its output has closed. */
        if (child->pid && child->output_closed_at > 0)
            pause = MIN(pause, 5e-5 + (now - child->output_closed_at) / 8);
    }
    return pause;
}

/* poll() counts in milliseconds, which is longer than a quick command takes to exit. */
static int poll_for(inq_process_pool *pool, double seconds)
{
    const int ready = poll(pool->watched, 3 * pool->size, (int)(seconds * 1e3));
    if (ready == 0 && seconds < 1e-3)
        nanosleep(&(struct timespec){0, (long)(seconds * 1e9)}, NULL);
    return ready;
}

inq_status inq_process_pool_wait(inq_process_pool *pool, double deadline)
{
    if (poll_for(pool, prepare_wait(pool, inq_seconds(), deadline)) < 0 && errno != EINTR)
        return INQ_FAIL_OPTION(INQ_IO_FAILED, "jobs", "cannot wait for so many jobs: %s%s",
                               g_strerror(errno), fewer_jobs);

    const double now = inq_seconds();
    const bool checks_all = now >= MIN(pool->last_checked + tick, deadline);
    if (checks_all)
        pool->last_checked = now;
    for (size_t i = 0; i < pool->size; i++) {
        inq_child *child = &pool->children[i];
        if (pool->watched[3 * i + 1].revents)
            receive(&child->output);
        if (pool->watched[3 * i + 2].revents)
            receive_errors(pool, &child->errors);
        if (child->pid && child->output.descriptor < 0 && child->output_closed_at == 0)
            child->output_closed_at = now;
        const bool is_overdue = child->terminated_at > 0 && now > child->terminated_at + grace;
        if (child->pid &&
            (is_overdue || ((checks_all || child->output_closed_at > 0) && has_ended(child))))
            reap(pool, child);
        INQ_TRY(child->input.bytes.status);
        INQ_TRY(child->output.bytes.status);
        INQ_TRY(child->errors.bytes.status);
    }
    return INQ_OK;
}

/* Gives these children until `deadline` to end, and discards what they write meanwhile. */
static void wait_for_exits(inq_child *children, size_t size, double deadline)
{
    for (size_t i = 0; i < size; i++) {
        inq_child *child = &children[i];
        for (gulong microseconds = 100;
             child->pid && !has_ended(child) && inq_seconds() < deadline;) {
            char chunk[1 << 16];
            if (read(child->output.descriptor, chunk, sizeof chunk) <= 0 &&
                read(child->errors.descriptor, chunk, sizeof chunk) <= 0)
                g_usleep(microseconds += microseconds / 8);
        }
    }
}

void inq_child_terminate(inq_child *child)
{
    close_descriptor(&child->input.descriptor);
    if (child->pid)
        kill(-child->pid, SIGTERM);
    child->terminated_at = inq_seconds();
}

void inq_process_pool_end(inq_process_pool *pool, inq_child *child)
{
    inq_child *children = child ? child : pool->children;
    const size_t size = child ? 1 : pool->size;
    for (size_t i = 0; i < size; i++)
        inq_child_terminate(&children[i]);
    wait_for_exits(children, size, inq_seconds() + grace);
    for (size_t i = 0; i < size; i++)
        if (children[i].pid)
            reap(pool, &children[i]);
}

static void child_clear(inq_child *child)
{
    INQ_FREE(child->input.bytes.at, child->output.bytes.at, child->errors.bytes.at);
}

void inq_process_pool_clear(inq_process_pool *pool, double timeout)
{
    for (size_t i = 0; i < pool->size; i++)
        close_descriptor(&pool->children[i].input.descriptor);
    wait_for_exits(pool->children, pool->size, inq_seconds() + timeout);
    inq_process_pool_end(pool, NULL);
    for (size_t i = 0; i < pool->size; i++)
        child_clear(&pool->children[i]);

    if (pool->watchdog.pid) {
        close_pipes(&pool->watchdog);
        await_end(&pool->watchdog);
    }
    child_clear(&pool->watchdog);
    g_free(pool->folder);
    INQ_FREE(pool->children, pool->watched);
    *pool = (inq_process_pool){0};
}
