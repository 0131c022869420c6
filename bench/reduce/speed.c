/* The processor time that it takes to choose each of the first candidates of a 10 MB file. */
#include <inquest/reduce.h>

#include "base/text.h"
#include "support/harness.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    BYTES = 10000000,
    CANDIDATES = 60
};

typedef struct {
    size_t size; /* of the first question */
    double last, first, sum, most;
    uint32_t asked;
} timed_box;

/* Fails only while nearly all is there, so that every candidate is large. */
static inq_status answer(void *self, const inq_question *question, inq_answer *result)
{
    timed_box *box = self;
    const double gap = 1e3 * (double)clock() / CLOCKS_PER_SEC - box->last;
    const size_t size = strlen(question->text);
    box->size = INQ_MAX(box->size, size);
    if (size < box->size && size > 0 && box->asked++ == 0) {
        box->first = gap;
    } else if (box->asked) {
        box->sum += gap;
        box->most = fmax(box->most, gap);
    }
    result->value = size > box->size - box->size / 50 && size % 3 == box->size % 3;
    box->last = 1e3 * (double)clock() / CLOCKS_PER_SEC;
    return INQ_OK;
}

static void measure(const char *title, const char *before, const char *after, inq_reduce_by by)
{
    INQ_AUTO inq_text text = {0};
    for (uint64_t number = 0; text.size < BYTES; number++) {
        inq_text_add(&text, before);
        inq_text_add_whole(&text, number);
        inq_text_add(&text, after);
    }
    timed_box box = {0};
    inq_oracle *oracle;
    inq_reduction *result;
    assert_ok(inq_oracle_from_callback(answer, &box, 1, &oracle));
    assert_ok(inq_oracle_add_budget(&oracle, CANDIDATES + 1));
    require(inq_reduce_file(oracle, text.at, text.size, &(inq_reduce_options){.by = by},
                            &(inq_plan){0}, &result) == INQ_BUDGET_SPENT);
    printf("| %s | %.0f | %.0f | %.0f |\n", title, box.first, box.sum / box.asked, box.most);
    inq_reduction_free(result);
    inq_oracle_free(oracle);
}

int main(void)
{
    puts("| 10 MB of | First, with parsing, ms | Later: mean | Longest |");
    measure("C", "static int twice",
            "(int value)\n{\n    if (value > limit)\n        return fallback;\n"
            "    return 2 * value;\n}\n",
            INQ_REDUCE_AUTO);
    measure("JSON lines", "{\"number\": ", ", \"tags\": [\"first\", \"second\"]}\n",
            INQ_REDUCE_AUTO);
    measure("XML", "<entry number=\"", "\"><name>some words</name></entry>\n", INQ_REDUCE_AUTO);
    measure("bytes", "\xff\x01", "\x02", INQ_REDUCE_BYTES);
}
