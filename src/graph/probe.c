#include "graph/probe.h"

#include "oracle/oracle.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

enum {
    ATTEMPTS = 3,
    OPEN_ROUND =
        64, /* large enough to keep a worker busy, small enough for the processor's cache */
    NAMES_MENTIONED = 6,
};

inq_status inq_probe_init(inq_probe *probe, const inq_names *names, inq_oracle *oracle,
                          const inq_graph_options *options, const inq_plan *plan)
{
    *probe = (inq_probe){
        .names = names,
        .size = inq_names_size(names),
        .words = inq_bits_words(inq_names_size(names)),
        .ask = options->ask,
        .oracle = oracle,
        .plan = plan,
        .round = plan->round ? plan->round : OPEN_ROUND,
        .random = inq_random_from(plan->seed),
        .simple = options->simple,
        .done = -1,
    };
    if (probe->ask != INQ_ASK_ANY && probe->ask != INQ_ASK_COUNT && probe->ask != INQ_ASK_DISTANCE)
        return INQ_FAIL(INQ_BAD_INPUT, "a graph is asked any, count or distance");
    return INQ_NEW(probe->set, probe->words);
}

void inq_probe_clear(inq_probe *probe)
{
    inq_free(probe->set);
    inq_free(probe->values.at);
    inq_free(probe->items.at);
    inq_free(probe->queue.at);
    inq_free(probe->questions.at);
    inq_free(probe->answers.at);
}

inq_mention inq_probe_mention(const inq_probe *probe, const uint32_t *vertices, size_t size)
{
    inq_mention mention;
    inq_text names = {0};
    inq_text_add_names(&names, probe->names, vertices, size, NAMES_MENTIONED);
    snprintf(mention.text, sizeof mention.text, "{%.390s}", inq_text_string(&names));
    inq_free(names.at);
    return mention;
}

inq_mention inq_probe_mention_answer(const inq_probe *probe, double value)
{
    inq_mention mention;
    if (probe->ask == INQ_ASK_ANY)
        g_strlcpy(mention.text, value != 0 ? "yes" : "no", sizeof mention.text);
    else if (isinf(value))
        g_strlcpy(mention.text, "no path", sizeof mention.text);
    else
        g_ascii_formatd(mention.text, sizeof mention.text, "%.15g", value);
    return mention;
}

/* Null if some graph could give this answer, or else why none could. */
static const char *flaw_of(const inq_probe *probe, size_t size, double value)
{
    if (probe->ask == INQ_ASK_DISTANCE && value <= 0)
        return "two vertices are a positive distance apart";
    if (probe->any_value)
        return NULL;
    if (probe->ask == INQ_ASK_DISTANCE)
        return isinf(value) || (value == floor(value) && value < probe->size)
                   ? NULL
                   : "that is no number of hops among these vertices, and other lengths can be "
                     "learned only in a tree";
    if (value < 0)
        return "a count cannot be negative";
    if (probe->simple && value > (double)size * (double)(size - 1) / 2)
        return "they cannot hold so many edges without weights or loops";
    return NULL;
}

static inq_status accept(inq_probe *probe, inq_question *question, inq_answer *answer,
                         double expected)
{
    for (int attempts = 1; answer->reply == INQ_CANNOT_TELL; attempts++) {
        if (attempts == ATTEMPTS)
            return INQ_FAIL(INQ_BOX_BROKE, "in %d attempts the black box could not tell %s %s",
                            ATTEMPTS, inq_ask_name(probe->ask),
                            inq_probe_mention(probe, question->items, question->size).text);
        question->attempt++;
        INQ_TRY(inq_oracle_ask(probe->oracle, question, 1, answer));
    }
    const char *flaw = flaw_of(probe, question->size, answer->value);
    if (!flaw && (isnan(expected) || expected == answer->value)) {
        if (probe->distances)
            INQ_TRY(INQ_PUSH(*probe->distances,
                             (inq_edge){question->items[0], question->items[1], answer->value}));
        return INQ_PUSH(probe->values, answer->value);
    }
    return INQ_FAIL(INQ_CONTRADICTION, "%s %s was answered '%s', but %s%s%s",
                    inq_ask_name(probe->ask),
                    inq_probe_mention(probe, question->items, question->size).text,
                    inq_probe_mention_answer(probe, answer->value).text,
                    flaw ? flaw : "the answers before this spot check imply '",
                    flaw ? "" : inq_probe_mention_answer(probe, expected).text, flaw ? "" : "'");
}

static inq_status ask_round(inq_probe *probe)
{
    const size_t size = probe->queue.size;
    INQ_TRY(INQ_RESERVE(probe->questions, size));
    INQ_TRY(INQ_RESERVE(probe->answers, size));
    for (size_t i = 0; i < size; i++) {
        const inq_queued *queued = &probe->queue.at[i];
        probe->questions.at[i] = (inq_question){probe->ask, isnan(queued->expected) ? 0 : ATTEMPTS,
                                                queued->size, probe->items.at + queued->start};
    }
    probe->queue.size = probe->items.size = 0;
    if (probe->spent || size == 0)
        return INQ_OK;
    probe->asked += size;
    inq_status status = inq_oracle_ask(probe->oracle, probe->questions.at, size, probe->answers.at);
    probe->spent = status == INQ_BUDGET_SPENT;
    status = probe->spent ? INQ_OK : status;
    for (size_t i = 0; status == INQ_OK && i < size && probe->answers.at[i].reply != INQ_OPEN; i++)
        status = accept(probe, &probe->questions.at[i], &probe->answers.at[i],
                        probe->queue.at[i].expected);
    probe->spent |= status == INQ_BUDGET_SPENT;
    return inq_has_result(status) ? inq_plan_report(probe->plan, probe->done) : status;
}

/* The question's items are the last `size`. */
static inq_status enqueue(inq_probe *probe, size_t size, double expected)
{
    if (probe->waited)
        probe->values.size = 0;
    probe->waited = false;
    INQ_TRY(INQ_PUSH(probe->queue, (inq_queued){probe->items.size - size, size, expected}));
    return probe->queue.size < probe->round ? INQ_OK : ask_round(probe);
}

void inq_probe_discard(inq_probe *probe)
{
    inq_bits_clear(probe->set, probe->words);
}

inq_status inq_probe_queue_check(inq_probe *probe, double expected)
{
    INQ_TRY(INQ_RESERVE(probe->items, probe->items.size + probe->size));
    const size_t size =
        inq_bits_list(probe->set, probe->words, probe->items.at + probe->items.size);
    inq_probe_discard(probe);
    probe->items.size += size;
    return enqueue(probe, size, expected);
}

inq_status inq_probe_queue(inq_probe *probe)
{
    return inq_probe_queue_check(probe, NAN);
}

inq_status inq_probe_queue_pair(inq_probe *probe, uint32_t a, uint32_t b)
{
    const uint32_t pair[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    const size_t size = a == b ? 1 : 2;
    INQ_TRY(INQ_APPEND(probe->items, pair, size));
    return enqueue(probe, size, NAN);
}

inq_status inq_probe_wait(inq_probe *probe)
{
    if (probe->waited)
        probe->values.size = 0;
    probe->waited = true;
    INQ_TRY(ask_round(probe));
    return probe->spent ? INQ_BUDGET_SPENT : INQ_OK;
}

inq_status inq_probe_ask(inq_probe *probe, double *value)
{
    INQ_TRY(inq_probe_queue(probe));
    INQ_TRY(inq_probe_wait(probe));
    *value = INQ_LAST(probe->values);
    return INQ_OK;
}

inq_status inq_probe_ask_pair(inq_probe *probe, uint32_t a, uint32_t b, double *value)
{
    INQ_TRY(inq_probe_queue_pair(probe, a, b));
    INQ_TRY(inq_probe_wait(probe));
    *value = INQ_LAST(probe->values);
    return INQ_OK;
}

/* Many commands take an empty list to mean everything, so the empty set is drawn again. It could
 * show no difference, and so the chance of showing one only rises. */
void inq_probe_add_random(inq_probe *probe, inq_random *random)
{
    do {
        for (size_t i = 0; i < probe->words; i++)
            probe->set[i] = inq_random_bits(random);
        probe->set[probe->words - 1] &= UINT64_MAX >> (probe->words * 64 - probe->size);
    } while (inq_bits_next(probe->set, probe->words, 0) == INQ_NONE);
}
