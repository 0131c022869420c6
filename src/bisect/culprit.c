#include "bisect/culprit.h"

#include "io/format.h"
#include "io/quote.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

void inq_culprit_free(inq_culprit *culprit)
{
    if (culprit)
        INQ_FREE(culprit->items, culprit->runs, culprit);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_culprit, inq_culprit_free)

static void count_failures(const inq_posterior *p, inq_culprit *culprit, inq_error_rate *errors)
{
    double runs[2] = {0}, failures[2] = {0};
    for (size_t i = 0; i < p->readings.size; i++) {
        const bool side = inq_posterior_is_after(p, p->readings.at[i].item);
        runs[side]++;
        failures[side] += p->readings.at[i].value;
    }
    culprit->failures_before = failures[0] / fmax(runs[0], 1);
    culprit->failures_after = failures[1] / fmax(runs[1], 1);
    if (!p->reliable)
        *errors =
            (inq_error_rate){p->readings.size, (uint64_t)(failures[0] + runs[1] - failures[1])};
}

static uint32_t group_of_likeliest_item(const inq_posterior *p)
{
    const inq_suspects *groups = p->groups.at;
    uint32_t best = 0;
    for (uint32_t i = 1; i < p->groups.size; i++)
        if (groups[i].chance / groups[i].size > groups[best].chance / groups[best].size)
            best = i;
    return best;
}

static inq_status list_runs(const inq_posterior *p, inq_culprit *culprit)
{
    size_t skipped = 0;
    for (uint32_t item = 0; item < p->size; item++)
        skipped += p->states[item] == INQ_ITEM_SKIPPED;
    INQ_TRY(INQ_NEW(culprit->runs, p->readings.size + skipped));
    for (size_t i = 0; i < p->readings.size; i++)
        culprit->runs[culprit->run_count++] =
            (inq_bisect_run){p->readings.at[i].item, p->readings.at[i].value};
    for (uint32_t item = 0; item < p->size; item++)
        if (p->states[item] == INQ_ITEM_SKIPPED)
            culprit->runs[culprit->run_count++] = (inq_bisect_run){item, NAN};
    return INQ_OK;
}

inq_status inq_culprit_make(inq_posterior *p, bool is_finished, inq_error_rate *errors,
                            inq_culprit **culprit)
{
    if (!is_finished)
        p->best = group_of_likeliest_item(p);
    const inq_suspects *group = &p->groups.at[p->best];
    g_autoptr(inq_culprit) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(INQ_NEW(made->items, group->size));
    for (uint32_t item = 1; item < p->size && (is_finished || !made->size); item++)
        if (p->group_of[item] == p->best)
            made->items[made->size++] = item;
    INQ_TRY(list_runs(p, made));
    made->probability = group->chance * made->size / group->size;
    made->measured = p->measure;
    if (p->measure)
        made->step = inq_posterior_step(p);
    else
        count_failures(p, made, errors);
    *culprit = g_steal_pointer(&made);
    return INQ_OK;
}

/* ---- No culprit ---- */

static void describe_end(const inq_posterior *p, const char *name, uint32_t item, double level,
                         inq_text *text)
{
    const inq_item_total total = inq_posterior_total(p, item);
    inq_text_format(text, "%.200s ", name);
    if (p->measure) {
        inq_text_add(text, "measured ");
        inq_text_add_number(text, level, 6);
        inq_text_format(text, " in %s", INQ_COUNTED(total.count, "run"));
    } else {
        inq_text_format(text, "failed in %.0f of %s", total.sum, INQ_COUNTED(total.count, "run"));
    }
}

inq_status inq_culprit_fail_at_ends(inq_posterior *p, const inq_names *names)
{
    const inq_shift step = p->measure ? inq_posterior_step(p) : (inq_shift){0};
    INQ_AUTO inq_text ends = {0};
    describe_end(p, inq_names_at(names, p->ends[0]), p->ends[0], step.first, &ends);
    inq_text_add(&ends, ", and ");
    describe_end(p, inq_names_at(names, p->ends[1]), p->ends[1], step.last, &ends);
    if (p->ends[0] > 0 || p->ends[1] < p->size - 1)
        inq_text_add(&ends, "; the black box cannot tell about the items beyond those");
    INQ_TRY(ends.status);
    if (p->measure)
        return INQ_FAIL(
            INQ_CONTRADICTION,
            "there is no step, since the ends do not differ by more than their noise: %s", ends.at);
    const inq_item_total first = inq_posterior_total(p, p->ends[0]);
    if (first.sum == first.count && inq_posterior_total(p, p->ends[1]).sum == 0)
        return INQ_FAIL_OPTION(INQ_CONTRADICTION, "invert",
                               "the ends are the wrong way round: %s; to find the first item that "
                               "passes, swap pass and failure",
                               ends.at);
    return INQ_FAIL(INQ_CONTRADICTION, "the ends do not differ: %s", ends.at);
}

/* ---- Writing ---- */

static void write_lines(const inq_culprit *culprit, const inq_names *names, inq_text *text)
{
    for (uint32_t i = 0; i < culprit->size; i++)
        inq_text_format(text, "%s\n", inq_names_at(names, culprit->items[i]));
}

static void write_member(inq_text *text, const char *name, double number)
{
    inq_text_format(text, ",\"%s\":", name);
    if (isfinite(number))
        inq_text_add_number(text, number, 15);
    else
        inq_text_add(text, "null");
}

static void write_json(const inq_culprit *culprit, const inq_names *names, inq_text *text)
{
    inq_text_add(text, "{\"culprit\":");
    if (culprit->size == 1)
        inq_quote_json(text, inq_names_at(names, culprit->items[0]));
    else
        inq_text_add(text, "null");
    inq_text_add(text, ",\"candidates\":");
    inq_quote_json_names(text, names, culprit->items, culprit->size);
    write_member(text, "probability", culprit->probability);
    if (culprit->measured) {
        const inq_shift *step = &culprit->step;
        write_member(text, "before", step->before);
        write_member(text, "after", step->after);
        write_member(text, "step", step->after - step->before);
        write_member(text, "step_error", step->error);
    } else {
        write_member(text, "failures_before", culprit->failures_before);
        write_member(text, "failures_after", culprit->failures_after);
    }
    inq_text_add(text, "}\n");
}

inq_status inq_culprit_write(const inq_culprit *culprit, const inq_names *names, const char *format,
                             char **text)
{
    static const struct {
        const char *name;
        void (*write)(const inq_culprit *culprit, const inq_names *names, inq_text *text);
    } writers[] = {{"text", write_lines}, {"json", write_json}};
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "a culprit is written as", &row));
    inq_text written = {0};
    writers[row].write(culprit, names, &written);
    return inq_text_finish(&written, text);
}
