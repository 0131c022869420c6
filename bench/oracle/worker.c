/* How fast a worker that answers at once can be driven, with the journal on. Run it without
 * arguments; it is its own worker. */
#include <inquest/box.h>

#include "support/harness.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    ITEMS = 1000,
    QUESTIONS = 200000
};

static int work(void)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (char line[256]; fgets(line, sizeof line, stdin);)
        printf("%.*s,\"answer\":0.5}\n", (int)strcspn(line, ","), line);
    return 0;
}

static double questions_a_second(const char *program, uint32_t jobs, size_t round)
{
    static uint32_t pairs[QUESTIONS][2];
    static inq_question questions[QUESTIONS];
    static inq_answer answers[QUESTIONS];
    for (uint32_t i = 0; i < QUESTIONS; i++) {
        pairs[i][0] = i % (ITEMS / 2);
        pairs[i][1] = ITEMS / 2 + i / (ITEMS / 2);
        questions[i] = (inq_question){INQ_ASK_DISTANCE, 0, 2, pairs[i]};
    }
    g_autofree char *path = NULL;
    close(g_file_open_tmp(NULL, &path, NULL));
    const char *command[] = {program, "work", NULL};
    const inq_process_options options = {command, .worker = true, .jobs = jobs};
    inq_names *names = test_names(ITEMS);
    inq_items *items;
    inq_journal *journal;
    inq_oracle *oracle;
    assert_ok(inq_items_from_names(names, &items));
    assert_ok(inq_journal_open(path, true, &journal));
    assert_ok(inq_oracle_from_process(&options, items, &oracle));
    assert_ok(inq_oracle_add_journal(&oracle, journal, items));
    assert_ok(inq_oracle_add_cache(&oracle));

    const gint64 began = g_get_monotonic_time();
    for (size_t first = 0; first < QUESTIONS; first += round)
        assert_ok(inq_oracle_ask(oracle, questions + first, round, answers + first));
    const double seconds = (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;

    inq_oracle_free(oracle);
    inq_journal_free(journal);
    inq_items_free(items);
    inq_names_free(names);
    unlink(path);
    return QUESTIONS / seconds;
}

int main(int count, char **arguments)
{
    if (count > 1)
        return work();
    puts("jobs  round  questions a second");
    for (uint32_t jobs = 1; jobs <= 2; jobs++)
        for (size_t round = jobs; round <= 20000; round *= 100)
            printf("%4u %6zu %10.0f\n", jobs, round, questions_a_second(arguments[0], jobs, round));
    return 0;
}
