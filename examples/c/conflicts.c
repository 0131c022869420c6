/* Finds which of 300 plugins clash, with a C function as the black box.
 *
 *     cc conflicts.c $(pkg-config --cflags --libs inquest) */
#include <inquest/conflicts.h>

#include <stdio.h>

static bool holds(const inq_question *question, uint32_t plugin)
{
    for (size_t i = 0; i < question->size; i++)
        if (question->items[i] == plugin)
            return true;
    return false;
}

/* Stands for starting the program with these plugins, and seeing whether it crashes. */
static inq_status crashes(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    answer->value = holds(question, 99) || (holds(question, 17) && holds(question, 256));
    return INQ_OK;
}

int main(void)
{
    inq_names *plugins = NULL;
    inq_oracle *oracle = NULL;
    inq_conflicts *found = NULL;
    char *text = NULL;

    inq_status status = inq_names_new(&plugins);
    for (uint32_t i = 0, index; i < 300 && status == INQ_OK; i++) {
        char name[32];
        snprintf(name, sizeof name, "plugin-%u", (unsigned)i);
        status = inq_names_add(plugins, name, &index);
    }
    if (status == INQ_OK)
        status = inq_oracle_from_callback(crashes, NULL, 1, &oracle);
    if (status == INQ_OK)
        status = inq_oracle_add_meter(&oracle, NULL, NULL);
    if (status == INQ_OK)
        status = inq_oracle_add_cache(&oracle);
    if (status == INQ_OK)
        status = inq_conflicts_learn(oracle, plugins, NULL, &(inq_plan){0}, &found);
    if (status == INQ_OK)
        status = inq_conflicts_write(found, NULL, &text);

    if (status == INQ_OK)
        printf("%safter %llu runs\n", text, (unsigned long long)inq_oracle_facts(oracle).questions);
    else
        fprintf(stderr, "%s\n", inq_message());
    inq_free(text);
    inq_conflicts_free(found);
    inq_oracle_free(oracle);
    inq_names_free(plugins);
    return status != INQ_OK;
}
