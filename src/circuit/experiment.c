/* Lists of experiments, and their one-line form: WIRE=VALUE for each wire that is fixed. */
#include "circuit/circuit.h"

#include "base/text.h"
#include "io/source.h"

#include <glib.h>
#include <string.h>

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
    inq_status status;
    inq_experiment copy = {.size = question->size, .output = output};
    INQ_CHECK(INQ_CLONE(copy.wires, question->items, copy.size));
    INQ_CHECK(INQ_CLONE(copy.values, question->values, copy.size));
    INQ_CHECK(INQ_PUSH(*list, copy));
    return INQ_OK;
done:
    inq_free(copy.wires);
    inq_free(copy.values);
    return status;
}

void inq_experiments_clear(inq_experiments *list)
{
    for (size_t i = 0; i < list->size; i++) {
        inq_free(list->at[i].wires);
        inq_free(list->at[i].values);
    }
    inq_free(list->at);
    *list = (inq_experiments){0};
}

typedef struct {
    inq_source *source;
    const inq_wires *wires;
    uint32_t *value_of; /* plus one, for the wires that the current line fixes */
    inq_indices fixed, values;
} reader;

static inq_status read_setting(reader *r, char *setting)
{
    char *equals = strrchr(setting, '=');
    if (!equals)
        return INQ_SOURCE_FAIL(r->source, "expected WIRE=VALUE, not '%s'", setting);
    *equals = '\0';
    const uint32_t wire = inq_names_find(r->wires->names, g_strstrip(setting));
    if (wire == INQ_NONE)
        return INQ_SOURCE_FAIL(r->source, "there is no wire '%s'", setting);
    if (r->value_of[wire])
        return INQ_SOURCE_FAIL(r->source, "'%s' is fixed twice", setting);
    guint64 value;
    const uint32_t highest = r->wires->values[wire] - 1;
    if (!g_ascii_string_to_unsigned(g_strstrip(equals + 1), 10, 0, highest, &value, NULL))
        return INQ_SOURCE_FAIL(r->source, "'%s' takes values from 0 to %u, not '%s'", setting,
                               highest, equals + 1);
    r->value_of[wire] = (uint32_t)value + 1;
    return INQ_PUSH(r->fixed, wire);
}

static inq_status read_experiment(reader *r, char *line, inq_experiments *list)
{
    if (strcmp(g_strstrip(line), "-") == 0)
        return inq_experiments_add(list, &(inq_question){INQ_ASK_INJECT}, 0);
    const bool single = strchr(line, '=') == strrchr(line, '=');
    const char *separators = single || strchr(line, '\t') ? "\t" : " ,";
    r->fixed.size = r->values.size = 0;
    for (char *setting; (setting = strsep(&line, separators));)
        if (*g_strstrip(setting))
            INQ_TRY(read_setting(r, setting));
    if (r->fixed.size == 0)
        return INQ_OK;
    inq_indices_sort(r->fixed.at, r->fixed.size);
    for (size_t i = 0; i < r->fixed.size; i++) {
        INQ_TRY(INQ_PUSH(r->values, r->value_of[r->fixed.at[i]] - 1));
        r->value_of[r->fixed.at[i]] = 0;
    }
    const inq_question question = {INQ_ASK_INJECT, .size = r->fixed.size, .items = r->fixed.at,
                                   .values = r->values.at};
    return inq_experiments_add(list, &question, 0);
}

inq_status inq_experiments_read(inq_source *source, const inq_wires *wires, inq_experiments *list)
{
    inq_status status;
    reader r = {source, wires};
    *list = (inq_experiments){0};
    INQ_CHECK(INQ_NEW(r.value_of, inq_names_size(wires->names)));
    for (char *line; (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;)
        INQ_CHECK(read_experiment(&r, line, list));
done:
    if (status != INQ_OK)
        inq_experiments_clear(list);
    inq_free(r.value_of);
    inq_free(r.fixed.at);
    inq_free(r.values.at);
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
