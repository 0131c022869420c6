#include "oracle/process/brood.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const double tick = 0.1; /* the longest wait, and the time between roll calls */
static const double grace = 1;  /* between SIGTERM and SIGKILL */
static const char fewer_jobs[] = "; use fewer --jobs, or raise 'ulimit -n'";

/* Takes the folder and the number of children. Each line of its input tells of one child: its
 * index, and its group if it is running. The input ends when we do, for any reason. */
static const char guardian_script[] =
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

static void shut(int *descriptor)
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
    shut(&child->input.descriptor);
    shut(&child->input_reader);
    shut(&child->output.descriptor);
    shut(&child->errors.descriptor);
}

/* Our end never blocks. Returns errno. */
static int open_pipe(int *ours, int *theirs, bool we_write)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return errno;
    *ours = ends[we_write];
    *theirs = ends[!we_write];
    return fcntl(*ours, F_SETFL, O_NONBLOCK) == 0 ? 0 : errno;
}

typedef struct {
    int guardian; /* its input, or -1 */
    size_t index;
} newborn;

static char *prepend_number(char *start, size_t number)
{
    do
        *--start = (char)('0' + number % 10);
    while (number /= 10);
    return start;
}

/* Runs between fork and exec, so without stdio. The child reports to the guardian itself, since we
 * may be killed before we learn its number. */
static void come_of_age(void *self)
{
    const newborn *child = self;
    setsid();
    char line[48], *const end = line + sizeof line, *start = end;
    *--start = '\n';
    start = prepend_number(start, (size_t)getpid());
    *--start = ' ';
    start = prepend_number(start, child->index);
    const ssize_t told = write(child->guardian, start, (size_t)(end - start));
    (void)told; /* we tell it again */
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

/* The guardian writes nothing, and works where we do. */
static inq_status start(inq_brood *brood, inq_child *child, const char *const *arguments,
                        bool with_input)
{
    const bool is_job = child != &brood->guardian;
    int streams[3] = {-1, -1, -1};
    int failure = with_input ? open_pipe(&child->input.descriptor, &streams[0], true) : 0;
    if (!failure && is_job)
        failure = open_pipe(&child->output.descriptor, &streams[1], false);
    if (!failure && is_job)
        failure = open_pipe(&child->errors.descriptor, &streams[2], false);

    g_autoptr(GError) error = NULL;
    newborn born = {is_job ? brood->guardian.input.descriptor : -1,
                    is_job ? (size_t)(child - brood->children) : 0};
    const GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
        (is_job ? 0 : G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL);
    if (failure)
        error = g_error_new_literal(G_FILE_ERROR, (gint)g_file_error_from_errno(failure),
                                    g_strerror(failure));
    else
        g_spawn_async_with_fds(is_job ? brood->directory : NULL, (char **)arguments, NULL, flags,
                               come_of_age, &born, &child->pid, streams[0], streams[1], streams[2],
                               &error);
    child->input_reader = streams[0];
    shut(&streams[1]);
    shut(&streams[2]);
    if (!error)
        return INQ_OK;

    child->pid = 0;
    close_pipes(child);
    const char *reason = strrchr(error->message, '('); /* GLib ends with the system's words */
    reason = reason ? reason + 1 : error->message;
    return INQ_FAIL(INQ_BOX_BROKE, "cannot run %s: %.*s%s", arguments[0], (int)strcspn(reason, ")"),
                    reason, remedy_for(error, arguments[0]));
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
        shut(&stream->descriptor);
    return size > 0;
}

static void brief_guardian(inq_brood *brood, const inq_child *child)
{
    inq_stream *input = &brood->guardian.input;
    inq_text_format(&input->bytes, "%td", child - brood->children);
    if (child->pid)
        inq_text_format(&input->bytes, " %ld", (long)child->pid);
    inq_text_add_char(&input->bytes, '\n');
    send_input(input);
}

inq_status inq_brood_init(inq_brood *brood, size_t size, const char *directory)
{
    INQ_TRY(INQ_NEW(brood->watched, 3 * size));
    INQ_TRY(INQ_NEW(brood->children, size));
    brood->size = size;
    brood->directory = directory;
    for (size_t i = 0; i < size; i++)
        child_init(&brood->children[i]);
    child_init(&brood->guardian);

    g_autofree char *unique = g_uuid_string_random();
    g_autofree char *parent = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    brood->folder = g_strdup_printf("%s/inquest-%s", parent, unique);
    g_autofree char *count = g_strdup_printf("%zu", size);
    const char *arguments[] = {"/bin/sh", "-c", guardian_script, "sh", brood->folder, count, NULL};
    return start(brood, &brood->guardian, arguments, true);
}

inq_status inq_brood_make_folder(inq_brood *brood)
{
    if (!brood->has_folder && mkdir(brood->folder, 0700) != 0)
        return INQ_FAIL(INQ_IO_FAILED, "cannot make a folder in %s: %s; set TMPDIR",
                        g_get_tmp_dir(), g_strerror(errno));
    brood->has_folder = true;
    return INQ_OK;
}

inq_status inq_brood_start(inq_brood *brood, inq_child *child, const char *const *arguments,
                           bool with_input)
{
    inq_text_reset(&child->input.bytes);
    inq_text_reset(&child->output.bytes);
    inq_text_reset(&child->errors.bytes);
    child->silent_since = child->doomed_since = 0;
    const inq_status status = start(brood, child, arguments, with_input);
    brief_guardian(brood, child);
    return status;
}

/* Leaves it a zombie, so that its group's number cannot pass to a stranger before we signal it. */
static bool has_ended(const inq_child *child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

static void await_end(inq_child *child)
{
    child->wait_status = SIGKILL; /* no answer, should a host program have reaped it for us */
    while (waitpid(child->pid, &child->wait_status, 0) < 0 && errno == EINTR)
        continue;
    child->pid = 0;
}

static void reap(inq_brood *brood, inq_child *child)
{
    kill(-child->pid, SIGKILL);
    await_end(child);
    brief_guardian(brood, child);

    /* Bounded, since a descendant that left the group may still be writing. */
    for (int chunks = 0; chunks < 32; chunks++) {
        const bool more = receive(&child->output);
        if (!receive(&child->errors) && !more)
            break;
    }
    close_pipes(child);
}

/* Fills in what to poll, and returns how long for. */
static double prepare_wait(inq_brood *brood, double now, double deadline)
{
    double pause = CLAMP(deadline - now, 0, tick);
    for (size_t i = 0; i < brood->size; i++) {
        inq_child *child = &brood->children[i];
        if (child->input.bytes.size && child->input.descriptor >= 0)
            send_input(&child->input);
        const int input = child->input.bytes.size ? child->input.descriptor : -1;
        brood->watched[3 * i] = (struct pollfd){input, POLLOUT};
        brood->watched[3 * i + 1] = (struct pollfd){child->output.descriptor, POLLIN};
        brood->watched[3 * i + 2] = (struct pollfd){child->errors.descriptor, POLLIN};

        /* No descriptor tells of a child's end, but it is near once its output has closed. */
        if (child->pid && child->silent_since > 0)
            pause = MIN(pause, 5e-5 + (now - child->silent_since) / 8);
    }
    return pause;
}

inq_status inq_brood_wait(inq_brood *brood, double deadline)
{
    const struct timespec pause = {0, (long)(prepare_wait(brood, inq_seconds(), deadline) * 1e9)};
    if (ppoll(brood->watched, 3 * brood->size, &pause, NULL) < 0 && errno != EINTR)
        return INQ_FAIL(INQ_IO_FAILED, "cannot wait for so many jobs: %s%s", g_strerror(errno),
                        fewer_jobs);

    const double now = inq_seconds();
    const bool roll_call = now >= MIN(brood->last_roll_call + tick, deadline);
    if (roll_call)
        brood->last_roll_call = now;
    for (size_t i = 0; i < brood->size; i++) {
        inq_child *child = &brood->children[i];
        if (brood->watched[3 * i + 1].revents)
            receive(&child->output);
        if (brood->watched[3 * i + 2].revents)
            receive(&child->errors);
        if (child->pid && child->output.descriptor < 0 && child->silent_since == 0)
            child->silent_since = now;
        const bool is_spent = child->doomed_since > 0 && now > child->doomed_since + grace;
        if (child->pid &&
            (is_spent || ((roll_call || child->silent_since > 0) && has_ended(child))))
            reap(brood, child);
        INQ_TRY(child->input.bytes.status);
        INQ_TRY(child->output.bytes.status);
        INQ_TRY(child->errors.bytes.status);
    }
    return INQ_OK;
}

/* Gives these children until `deadline` to end, and discards what they write meanwhile. */
static void linger(inq_child *children, size_t size, double deadline)
{
    for (size_t i = 0; i < size; i++) {
        inq_child *child = &children[i];
        for (gulong nap = 100; child->pid && !has_ended(child) && inq_seconds() < deadline;) {
            char chunk[1 << 16];
            if (read(child->output.descriptor, chunk, sizeof chunk) <= 0 &&
                read(child->errors.descriptor, chunk, sizeof chunk) <= 0)
                g_usleep(nap += nap / 8);
        }
    }
}

void inq_child_doom(inq_child *child)
{
    shut(&child->input.descriptor);
    if (child->pid)
        kill(-child->pid, SIGTERM);
    child->doomed_since = inq_seconds();
}

void inq_brood_end(inq_brood *brood, inq_child *child)
{
    inq_child *children = child ? child : brood->children;
    const size_t size = child ? 1 : brood->size;
    for (size_t i = 0; i < size; i++)
        inq_child_doom(&children[i]);
    linger(children, size, inq_seconds() + grace);
    for (size_t i = 0; i < size; i++)
        if (children[i].pid)
            reap(brood, &children[i]);
}

static void child_clear(inq_child *child)
{
    inq_free(child->input.bytes.at);
    inq_free(child->output.bytes.at);
    inq_free(child->errors.bytes.at);
}

void inq_brood_clear(inq_brood *brood, double patience)
{
    for (size_t i = 0; i < brood->size; i++)
        shut(&brood->children[i].input.descriptor);
    linger(brood->children, brood->size, inq_seconds() + patience);
    inq_brood_end(brood, NULL);
    for (size_t i = 0; i < brood->size; i++)
        child_clear(&brood->children[i]);

    if (brood->guardian.pid) {
        close_pipes(&brood->guardian);
        await_end(&brood->guardian);
    }
    child_clear(&brood->guardian);
    g_free(brood->folder);
    inq_free(brood->children);
    inq_free(brood->watched);
    *brood = (inq_brood){0};
}

void inq_child_describe_end(const inq_child *child, inq_text *text)
{
    if (WIFEXITED(child->wait_status))
        inq_text_format(text, "exited with status %d", WEXITSTATUS(child->wait_status));
    else
        inq_text_format(text, "was ended by signal %d (%s)", WTERMSIG(child->wait_status),
                        g_strsignal(WTERMSIG(child->wait_status)));
}

void inq_stream_quote(const inq_stream *stream, const char *heading, inq_text *text)
{
    enum {
        MOST_BYTES = 800,
        MOST_LINES = 8
    };
    const char *bytes = stream->bytes.at;
    size_t end = stream->bytes.size;
    while (end && g_ascii_isspace(bytes[end - 1]))
        end--;
    size_t start = end;
    for (size_t lines = 1; start && end - start < MOST_BYTES; start--)
        if (bytes[start - 1] == '\n' && ++lines > MOST_LINES)
            break;
    if (start < end)
        inq_text_format(text, "\n  %s\n    ", heading);
    for (size_t i = start; i < end; i++) {
        if (bytes[i] == '\n')
            inq_text_add(text, "\n    ");
        else
            inq_text_add_char(text, g_ascii_iscntrl(bytes[i]) ? ' ' : bytes[i]);
    }
}
