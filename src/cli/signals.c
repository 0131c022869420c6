#include "cli/signals.h"

#include <signal.h>

static volatile sig_atomic_t caught;

static void note_signal(int number)
{
    caught = number;
}

void cli_catch_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = note_signal, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        struct sigaction old;
        if (sigaction(numbers[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) /* as by nohup */
            sigaction(numbers[i], &action, NULL);
    }
}

inq_status cli_check_signals(void)
{
    return caught ? CLI_FAIL(INQ_INTERRUPTED, "interrupted") : INQ_OK;
}

void cli_pass_on_signal(void)
{
    if (caught)
        raise(caught);
}
