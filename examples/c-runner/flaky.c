/* Finds which of 300 plugins clash, although one run in a hundred gives the wrong answer. With the
 * name of a journal as its argument, it pays for no answer twice.
 *
 *     cc flaky.c $(pkg-config --cflags --libs inquest) */
#include <inquest/runner.h>

#include <stdio.h>

static bool holds(const inq_question *question, uint32_t plugin)
{
    size_t i = 0;
    while (i < question->size && question->items[i] != plugin)
        i++;
    return i < question->size;
}

/* Stands for starting the program with these plugins, and seeing whether it crashes. */
static inq_status crashes(void *context, const inq_question *question, inq_answer *answer)
{
    unsigned *runs = context;
    const bool clash = holds(question, 99) || (holds(question, 17) && holds(question, 256));
    answer->value = ++*runs % 100 == 20 ? !clash : clash;
    return INQ_OK;
}

static inq_status search(const inq_names *plugins, const char *journal)
{
    unsigned runs = 0;
    const inq_runner_options options = {
        .names = plugins, .callback = crashes, .context = &runs, .journal = journal};
    inq_runner *runner = NULL;
    inq_conflicts *found = NULL;
    char *text = NULL;

    inq_status status = inq_runner_new(&options, &runner);
    if (status == INQ_OK)
        status = inq_runner_conflicts(runner, NULL, &found);
    if (status == INQ_OK)
        status = inq_conflicts_write(found, NULL, &text);
    if (status == INQ_OK)
        printf("%s%s\n", text, inq_runner_outcome(runner)->summary);
    inq_free(text);
    inq_conflicts_free(found);
    return inq_runner_close(runner, status);
}

int main(int count, char **arguments)
{
    inq_names *plugins = NULL;
    inq_status status = inq_names_new(&plugins);
    for (uint32_t i = 0, index; i < 300 && status == INQ_OK; i++) {
        char name[32];
        snprintf(name, sizeof name, "plugin-%u", (unsigned)i);
        status = inq_names_add(plugins, name, &index);
    }
    if (status == INQ_OK)
        status = search(plugins, count > 1 ? arguments[1] : NULL);
    if (status != INQ_OK)
        fprintf(stderr, "%s\n", inq_message());
    inq_names_free(plugins);
    return status != INQ_OK;
}
