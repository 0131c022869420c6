#include "cli/progress.h"

#include "cli/output.h"
#include "cli/signals.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum {
    FIRST_DRAWN = 500000, /* microseconds; quick runs stay quiet */
    REDRAWN = 100000,
    LONG_SILENCE = 20000000,
    BAR_WIDTH = 30
};

static const char erase_line[] = "\r\033[K";

cli_progress cli_progress_begin(const cli_call *call)
{
    const gint64 now = g_get_monotonic_time();
    return (cli_progress){.call = call,
                          .wanted = !cli_given(call, "interactive") && isatty(STDERR_FILENO),
                          .began = now,
                          .last_drawn = now + FIRST_DRAWN - REDRAWN,
                          .done = -1};
}

void cli_progress_end(cli_progress *progress)
{
    if (progress->drawn)
        fputs(erase_line, stderr);
    progress->drawn = false;
}

/* A line that wrapped could not be erased. */
static int usable_columns(void)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    return (size.ws_col ? size.ws_col : 80) - 1;
}

static void draw(const cli_progress *progress, gint64 seconds)
{
    g_autoptr(GString) figures = g_string_new(NULL);
    const double done = MIN(progress->done, 1);
    if (done >= 0)
        g_string_append_printf(figures, "%3.0f%%  ", 100 * done);
    if (progress->questions)
        g_string_append_printf(figures, "%s  ", CLI_COUNTED(progress->questions, "answer"));
    g_string_append_printf(figures, "%d:%02d", (int)(seconds / 60), (int)(seconds % 60));

    const int columns = usable_columns();
    char bar[BAR_WIDTH + sizeof "[] "] = "";
    if (done >= 0 && figures->len + sizeof bar <= (size_t)columns) {
        char marks[BAR_WIDTH + 1] = "";
        for (int i = 0; i < BAR_WIDTH; i++)
            marks[i] = i + 0.5 < done * BAR_WIDTH ? '#' : '-';
        snprintf(bar, sizeof bar, "[%s] ", marks);
    }
    fprintf(stderr, "%s%s%.*s", erase_line, bar, columns, figures->str);
}

static inq_status update(cli_progress *progress)
{
    const gint64 now = progress->wanted ? g_get_monotonic_time() : 0;
    if (progress->wanted && now >= progress->last_drawn + REDRAWN) {
        draw(progress, (now - progress->began) / G_USEC_PER_SEC);
        progress->drawn = true;
        progress->last_drawn = now;
    }
    return cli_check_signals();
}

inq_status cli_progress_count(void *progress, uint64_t questions)
{
    cli_progress *p = progress;
    p->questions = questions;
    if (questions == 0 && !p->has_warned && cli_given(p->call, "worker") &&
        g_get_monotonic_time() > p->began + LONG_SILENCE) {
        p->has_warned = true;
        cli_progress_note(p, "no answer yet; if one is due, see that the worker flushes each line",
                          NULL);
    }
    return update(p);
}

inq_status cli_progress_advance(void *progress, double done)
{
    ((cli_progress *)progress)->done = done;
    return update(progress);
}

void cli_progress_note(void *progress, const char *text, const char *option)
{
    g_autofree char *line = cli_with_flag(((cli_progress *)progress)->call, text, option);
    cli_progress_end(progress);
    cli_say("%s", line);
}
