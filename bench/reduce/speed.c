/* The processor time that it takes to choose a candidate of a 10 MB file.
 *
 * A reduction is timed from each answer to the next question, on a failure that keeps the file
 * large. It would take hours to reach the later passes that way, so they are started directly. */
#include <inquest/reduce.h>

#include "reduce/text/passes.h"
#include "reduce/text/spans.h"
#include "reduce/tuning.h"
#include "support/harness.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    BYTES = 10000000,
    CANDIDATES = 200,
    SPARE_BYTES = 300000 /* that the failure does not need */
};

typedef struct {
    size_t size; /* of the first question */
    double last, first, sum, most;
    uint32_t asked;
} timed_box;

static double milliseconds(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static inq_status answer(void *self, const inq_question *question, inq_answer *result)
{
    timed_box *box = self;
    const double gap = milliseconds() - box->last;
    const size_t size = strlen(question->text);
    box->size = INQ_MAX(box->size, size);
    if (size < box->size && size > 0 && box->asked++ == 0) {
        box->first = gap;
    } else if (box->asked) {
        box->sum += gap;
        box->most = fmax(box->most, gap);
    }

    result->value = size + SPARE_BYTES > box->size;
    box->last = milliseconds();
    return INQ_OK;
}

static timed_box time_reduction(const inq_text *text, inq_reduce_by by)
{
    timed_box box = {0};
    inq_oracle *oracle;
    inq_reduction *result;
    assert_ok(inq_oracle_from_callback(answer, &box, 1, &oracle));
    assert_ok(inq_oracle_add_budget(&oracle, CANDIDATES));
    require(inq_reduce_file(oracle, text->at, text->size, &(inq_reduce_options){.by = by},
                            &(inq_plan){0}, &result) == INQ_BUDGET_SPENT);
    inq_reduction_free(result);
    inq_oracle_free(oracle);
    return box;
}

/* Asks one candidate of each pass, on the largest section that there can be. A pass that has none
 * adds its time to the next. */
static inq_status start_passes(void *self, inq_candidates *candidates)
{
    (void)self;
    INQ_AUTO_CLEAR(inq_editor_clear) inq_text_editor e = {{candidates}};
    e.margins.head = inq_spans_next_cut(candidates->best.at, BYTES / 2, candidates->best.size);
    e.margins.tail = candidates->best.size - e.margins.head - 2 * inq_reduce_tuning.least_span;
    for (size_t pass = 0; pass < INQ_TEXT_PASSES; pass++) {
        if (pass == 0 || e.offered)
            INQ_TRY(inq_editor_begin(&e));
        INQ_TRY(inq_text_passes[pass].offer(&e));
        inq_candidate_verdict verdict;
        if (e.offered)
            INQ_TRY(inq_edit_search_recall(&e.search, (uint32_t)(pass % e.offered), &verdict));
    }
    return INQ_OK;
}

static inq_status spell(void *self, const inq_text *input, inq_question *question)
{
    (void)self;
    *question = (inq_question){INQ_ASK_FAILS, .text = input->at};
    return INQ_OK;
}

static inq_status describe(void *self, const inq_text *input, inq_reduction *result)
{
    (void)self;
    *result = (inq_reduction){.bytes = input->at, .size = input->size};
    return INQ_OK;
}

static double time_passes(const inq_text *text)
{
    timed_box box = {0};
    inq_oracle *oracle;
    inq_reduction *result;
    assert_ok(inq_oracle_from_callback(answer, &box, 1, &oracle));
    assert_ok(inq_candidates_run(oracle, &(inq_plan){0},
                                 &(inq_reducer){spell, describe, start_passes},
                                 &(inq_reduce_options){0}, text, &result));
    inq_reduction_free(result);
    inq_oracle_free(oracle);
    return fmax(box.first, box.most);
}

static void measure(const char *title, const inq_text *text, inq_reduce_by by)
{
    const timed_box box = time_reduction(text, by);
    printf("| %s | %.0f | %.0f | %.0f |", title, box.first, box.sum / box.asked, box.most);
    if (by != INQ_REDUCE_BYTES)
        printf(" %.0f", time_passes(text));
    puts(" |");
}

/* In a process of its own, where no memory has been touched yet. */
static void measure_apart(const char *title, const inq_text *text, inq_reduce_by by)
{
    fflush(stdout);
    if (fork() == 0) {
        measure(title, text, by);
        exit(0);
    }
    int status;
    require(wait(&status) > 0 && status == 0);
}

static void measure_records(const char *title, const char *before, const char *after,
                            inq_reduce_by by)
{
    INQ_AUTO inq_text text = {0};
    for (uint64_t number = 0; text.size < BYTES; number++) {
        inq_text_add(&text, before);
        inq_text_add_whole(&text, number);
        inq_text_add(&text, after);
    }
    measure_apart(title, &text, by);
}

static void measure_file(const char *path)
{
    g_autofree char *bytes = NULL, *name = g_path_get_basename(path);
    gsize size;
    require(g_file_get_contents(path, &bytes, &size, NULL) && size >= BYTES);
    measure_apart(name, &(inq_text){bytes, size}, INQ_REDUCE_TEXT);
}

/* Any arguments name text files of at least 10 MB, which are measured too. */
int main(int count, char **arguments)
{
    puts("| 10 MB of | First, ms | Later: mean | Longest | Longest start of a pass |");
    measure_records("C", "static int twice",
                    "(int value)\n{\n    if (value > limit)\n        return fallback;\n"
                    "    return 2 * value;\n}\n",
                    INQ_REDUCE_AUTO);
    measure_records("JSON lines", "{\"number\": ", ", \"tags\": [\"first\", \"second\"]}\n",
                    INQ_REDUCE_AUTO);
    measure_records("XML", "<entry number=\"", "\"><name>some words</name></entry>\n",
                    INQ_REDUCE_AUTO);
    measure_records(
        "Python", "def twice",
        "(value):\n    if value > limit:\n        return 'over'\n    return 2 * value\n\n",
        INQ_REDUCE_AUTO);
    measure_records("one line of sums", "x+", "-", INQ_REDUCE_AUTO);
    measure_records("bytes", "\xff\x01", "\x02", INQ_REDUCE_BYTES);
    for (int i = 1; i < count; i++)
        measure_file(arguments[i]);
}
