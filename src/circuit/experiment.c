/* Lists of experiments, and their one-line form: WIRE=VALUE for each wire that is fixed. */
#include "circuit/circuit.h"

#include "base/text.h"

inq_status inq_wires_check_output(const inq_wires *wires, double answer)
{
    const uint32_t values = wires->values[wires->observed];
    if (answer >= 0 && answer < values)
        return INQ_OK;
    return INQ_FAIL(INQ_BOX_BROKE,
                    "the black box answered %.0f, but the values of '%s' are 0 to %u; "
                    "say how many values the wires have",
                    answer, inq_names_at(wires->names, wires->observed), values - 1);
}

inq_status inq_experiments_add(inq_experiments *list, const inq_question *question, uint32_t output)
{
    INQ_AUTO uint32_t *wires = NULL, *values = NULL;
    INQ_TRY(INQ_CLONE(wires, question->items, question->size));
    INQ_TRY(INQ_CLONE(values, question->values, question->size));
    return INQ_PUSH(*list, (inq_experiment){.size = question->size,
                                            .wires = g_steal_pointer(&wires),
                                            .values = g_steal_pointer(&values),
                                            .output = output});
}

void inq_experiments_clear(inq_experiments *list)
{
    for (size_t i = 0; i < list->size; i++)
        INQ_FREE(list->at[i].wires, list->at[i].values);
    inq_free(list->at);
    *list = (inq_experiments){0};
}

/* `value_of` is a wire's value plus one, if the current line has fixed it, and otherwise 0. */
static inq_status read_setting(inq_source *source, const inq_wires *wires, char *setting,
                               uint32_t *value_of, inq_indices *fixed)
{
    char *equals = strrchr(setting, '=');
    if (!equals)
        return INQ_SOURCE_FAIL(source, "expected WIRE=VALUE, not '%s'", setting);
    *equals = '\0';
    const uint32_t wire = inq_names_find(wires->names, g_strstrip(setting));
    if (wire == INQ_NONE)
        return INQ_SOURCE_FAIL(source, "there is no wire '%s'", setting);
    if (value_of[wire])
        return INQ_SOURCE_FAIL(source, "'%s' is fixed twice", setting);
    guint64 value;
    const uint32_t highest = wires->values[wire] - 1;
    if (!g_ascii_string_to_unsigned(g_strstrip(equals + 1), 10, 0, highest, &value, NULL))
        return INQ_SOURCE_FAIL(source, "'%s' takes values from 0 to %u, not '%s'", setting, highest,
                               equals + 1);
    value_of[wire] = (uint32_t)value + 1;
    return INQ_PUSH(*fixed, wire);
}

static inq_status read_experiment(inq_source *source, const inq_wires *wires, char *line,
                                  uint32_t *value_of, inq_experiments *list)
{
    if (strcmp(g_strstrip(line), "-") == 0)
        return inq_experiments_add(list, &(inq_question){INQ_ASK_INJECT}, 0);
    const bool single = strchr(line, '=') == strrchr(line, '=');
    const char *separators = single || strchr(line, '\t') ? "\t" : " ,";
    INQ_AUTO inq_indices fixed = {0}, values = {0};
    for (char *setting; (setting = strsep(&line, separators));)
        if (*g_strstrip(setting))
            INQ_TRY(read_setting(source, wires, setting, value_of, &fixed));
    if (fixed.size == 0)
        return INQ_OK;
    inq_indices_sort(fixed.at, fixed.size);
    for (size_t i = 0; i < fixed.size; i++) {
        INQ_TRY(INQ_PUSH(values, value_of[fixed.at[i]] - 1));
        value_of[fixed.at[i]] = 0;
    }
    const inq_question question = {INQ_ASK_INJECT, .size = fixed.size, .items = fixed.at,
                                   .values = values.at};
    return inq_experiments_add(list, &question, 0);
}

inq_status inq_experiments_read(inq_source *source, const inq_wires *wires, inq_experiments *list)
{
    INQ_AUTO uint32_t *value_of = NULL;
    *list = (inq_experiments){0};
    inq_status status = INQ_NEW(value_of, inq_names_size(wires->names));
    for (char *line;
         status == INQ_OK && (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;)
        status = read_experiment(source, wires, line, value_of, list);
    if (status != INQ_OK)
        inq_experiments_clear(list);
    return status;
}

inq_status inq_experiment_write(const inq_experiment *experiment, const inq_names *names,
                                char **text)
{
    const char *separator = " ";
    for (size_t i = 0; i < experiment->size; i++)
        if (strpbrk(inq_names_at(names, experiment->wires[i]), " ,"))
            separator = "\t";
    inq_text line = {0};
    inq_text_add(&line, experiment->size ? "" : "-");
    for (size_t i = 0; i < experiment->size; i++)
        inq_text_format(&line, "%s%s=%u", i ? separator : "",
                        inq_names_at(names, experiment->wires[i]), experiment->values[i]);
    return inq_text_finish(&line, text);
}

void inq_circuit_summary_clear(inq_circuit_summary *summary)
{
    inq_free(summary->unfinished);
    inq_experiments_clear(&summary->evidence);
    *summary = (inq_circuit_summary){0};
}
