#include "grammar/learn/answers.h"

#include "grammar/syntax.h"

enum {
    USUAL_ROUND = 64,
    MOST_ATTEMPTS = 3, /* before "cannot tell" is taken for the last word */
};

void inq_answers_clear(inq_answers *answers)
{
    inq_table_clear(&answers->fingerprints);
    inq_free(answers->verdicts.at);
}

size_t inq_answers_round(const inq_answers *answers)
{
    return answers->plan->round ? answers->plan->round : USUAL_ROUND;
}

static uint32_t number_of(const inq_answers *answers, uint32_t graph)
{
    const uint64_t *key = &answers->algebra->measures.at[graph].fingerprint;
    return inq_table_find(&answers->fingerprints, key, sizeof *key);
}

const inq_verdict *inq_answers_find(const inq_answers *answers, uint32_t graph)
{
    const uint32_t number = number_of(answers, graph);
    return number == INQ_NONE ? NULL : &answers->verdicts.at[number];
}

static inq_status add(inq_answers *answers, inq_verdict verdict, uint32_t *number)
{
    const uint64_t *key = &answers->algebra->measures.at[verdict.graph].fingerprint;
    INQ_TRY(inq_table_add(&answers->fingerprints, key, sizeof *key, number));
    return INQ_PUSH(answers->verdicts, verdict);
}

/* Asks for these verdicts, by number, each with its next attempt. */
static inq_status ask_round(inq_answers *answers, const uint32_t *numbers, size_t size)
{
    inq_status status;
    inq_question *questions = NULL;
    inq_answer *replies = NULL;
    char **texts = NULL;
    INQ_CHECK(inq_plan_report(answers->plan, -1));
    INQ_CHECK(INQ_NEW(questions, size));
    INQ_CHECK(INQ_NEW(replies, size));
    INQ_CHECK(INQ_NEW(texts, size));
    for (size_t i = 0; i < size; i++) {
        const inq_verdict *verdict = &answers->verdicts.at[numbers[i]];
        inq_text text = {0};
        inq_term_print(answers->algebra, verdict->graph, &text);
        INQ_CHECK(inq_text_finish(&text, &texts[i]));
        questions[i] = (inq_question){INQ_ASK_MEMBER, verdict->attempts, .text = texts[i]};
    }
    status = inq_oracle_ask(answers->oracle, questions, size, replies);
    for (size_t i = 0; i < size; i++) {
        inq_verdict *verdict = &answers->verdicts.at[numbers[i]];
        if (replies[i].reply != INQ_OPEN)
            verdict->attempts++;
        if (replies[i].reply == INQ_ANSWERED) {
            verdict->accepted = replies[i].value != 0;
            verdict->undecided = false;
        }
    }
done:
    for (size_t i = 0; texts && i < size; i++)
        inq_free(texts[i]);
    inq_free(texts);
    inq_free(replies);
    inq_free(questions);
    return status;
}

/* Empties `open`, asking again where the black box cannot tell. */
static inq_status insist(inq_answers *answers, inq_indices *open)
{
    while (open->size) {
        INQ_TRY(ask_round(answers, open->at, open->size));
        size_t kept = 0;
        for (size_t i = 0; i < open->size; i++) {
            const inq_verdict *verdict = &answers->verdicts.at[open->at[i]];
            if (verdict->undecided && verdict->attempts < MOST_ATTEMPTS)
                open->at[kept++] = open->at[i];
        }
        open->size = kept;
    }
    return INQ_OK;
}

inq_status inq_answers_ask(inq_answers *answers, const uint32_t *graphs, size_t size)
{
    inq_status status;
    inq_indices open = {0};
    for (size_t i = 0; i < size; i++) {
        if (inq_answers_find(answers, graphs[i]))
            continue;
        uint32_t number;
        INQ_CHECK(add(answers, (inq_verdict){graphs[i], .undecided = true}, &number));
        INQ_CHECK(INQ_PUSH(open, number));
        if (open.size == inq_answers_round(answers))
            INQ_CHECK(insist(answers, &open));
    }
    status = insist(answers, &open);
done:
    inq_free(open.at);
    return status;
}

inq_status inq_answers_member(inq_answers *answers, uint32_t graph, bool *accepted)
{
    INQ_TRY(inq_answers_ask(answers, &graph, 1));
    *accepted = inq_answers_find(answers, graph)->accepted;
    return INQ_OK;
}

inq_status inq_answers_probe(inq_answers *answers, uint32_t context, uint32_t part, bool *accepted)
{
    uint32_t graph;
    INQ_TRY(inq_term_substitute(answers->algebra, context, part, &graph));
    return inq_answers_member(answers, graph, accepted);
}

static inq_status contradiction(const inq_answers *answers, const char *how, uint32_t graph)
{
    inq_text text = {0};
    inq_term_print(answers->algebra, graph, &text);
    inq_message_set("%s: %s", how, inq_text_string(&text));
    inq_free(text.at);
    return INQ_CONTRADICTION;
}

inq_status inq_answers_confirm(inq_answers *answers, uint32_t context, uint32_t part)
{
    uint32_t graph;
    INQ_TRY(inq_term_substitute(answers->algebra, context, part, &graph));
    const uint32_t number = number_of(answers, graph);
    const inq_verdict before = answers->verdicts.at[number];
    if (before.attempts > 1)
        return INQ_OK;
    INQ_TRY(ask_round(answers, &number, 1));
    if (answers->verdicts.at[number].accepted != before.accepted)
        return contradiction(answers, "the black box both accepted and rejected this graph", graph);
    return INQ_OK;
}

inq_status inq_answers_challenge(inq_answers *answers, const inq_grammar *grammar, uint32_t *graph)
{
    inq_status status;
    char *text = NULL;
    inq_answer reply = {0};
    *graph = INQ_NONE;
    INQ_CHECK(inq_grammar_write(grammar, NULL, &text));
    for (uint32_t attempt = 0; reply.reply != INQ_ANSWERED; attempt++) {
        if (attempt == MOST_ATTEMPTS)
            INQ_CHECK(INQ_FAIL(INQ_BOX_BROKE, "the teacher cannot tell whether a grammar is right; "
                                              "without a teacher, grammars are tested instead"));
        const inq_question question = {INQ_ASK_EQUIVALENT, attempt, .text = text};
        INQ_CHECK(inq_oracle_ask(answers->oracle, &question, 1, &reply));
    }
    if (reply.counterexample)
        status = inq_term_parse(answers->algebra, reply.counterexample, graph);
    if (status == INQ_BAD_INPUT)
        status = INQ_FAIL(INQ_BOX_BROKE, "the teacher's counterexample '%.200s' is unusable: %s",
                          reply.counterexample, inq_message());
done:
    inq_free(reply.counterexample);
    inq_free(text);
    return status;
}

inq_status inq_answers_note(inq_answers *answers, uint32_t graph, bool accepted)
{
    const inq_verdict *known = inq_answers_find(answers, graph);
    uint32_t number;
    if (!known)
        return add(answers, (inq_verdict){graph, .accepted = accepted}, &number);
    if (known->accepted == accepted)
        return INQ_OK;
    return contradiction(answers,
                         known->undecided
                             ? "the teacher wants a graph accepted about which it could not tell"
                             : "the teacher's counterexample goes against its own earlier answer",
                         graph);
}
