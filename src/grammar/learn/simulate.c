/* A known grammar as the black box. */
#include <inquest/grammar_learn.h>

#include "grammar/dag.h"
#include "grammar/grammar.h"
#include "grammar/print.h"
#include "grammar/scanner.h"
#include "io/source.h"
#include "oracle/oracle.h"

#include <string.h>

typedef struct {
    inq_grammar *minimal;
    uint32_t most_states;
} simulated_teacher;

static inq_status answer_member(const simulated_teacher *t, const char *text, inq_answer *answer)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    uint32_t term, state;
    INQ_TRY(inq_term_parse(&algebra, text, INQ_NO_VARIABLES, &term));
    INQ_TRY(inq_rules_run(&t->minimal->rules, &algebra, term, &state));
    answer->value = inq_rules_accepts(&t->minimal->rules, state);
    return INQ_OK;
}

static inq_status answer_equivalent(const simulated_teacher *t, const char *text,
                                    inq_answer *answer)
{
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_grammar) hypothesis = NULL;
    g_autoptr(inq_dag) witness = NULL;
    INQ_AUTO inq_text printed = {0};
    bool in_first;
    INQ_TRY(inq_source_from_memory("the hypothesis", text, strlen(text), &source));
    INQ_TRY(inq_grammar_read(source, "grammar", &hypothesis));
    INQ_TRY(inq_grammar_difference(t->minimal, hypothesis, t->most_states, &witness, &in_first));
    if (!witness)
        return INQ_OK;
    INQ_TRY(inq_term_print(&witness->algebra, witness->term, &printed));
    return inq_text_finish(&printed, &answer->counterexample);
}

static inq_status teacher_answer(void *self, const inq_round *round)
{
    for (size_t i = 0; i < round->size; i++) {
        const inq_question *question = &round->questions[i];
        inq_answer answer = {.reply = INQ_ANSWERED};
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        if (question->ask == INQ_ASK_MEMBER)
            INQ_TRY(answer_member(self, question->text, &answer));
        else if (question->ask == INQ_ASK_EQUIVALENT)
            INQ_TRY(answer_equivalent(self, question->text, &answer));
        else
            return INQ_FAIL(INQ_BAD_INPUT, "a grammar cannot answer '%s'",
                            inq_ask_name(question->ask));
        INQ_TRY(inq_round_deliver(round, i, answer));
    }
    return INQ_OK;
}

static void teacher_describe(const void *self, inq_facts *facts)
{
    (void)self;
    facts->reentrant = facts->cheap = true;
}

static void teacher_free(void *self)
{
    inq_grammar_free(((simulated_teacher *)self)->minimal);
    inq_free(self);
}

inq_status inq_grammar_simulate(const inq_grammar *grammar, uint32_t most_states,
                                inq_oracle **oracle)
{
    static const inq_oracle_type type = {teacher_answer, teacher_describe, teacher_free};
    simulated_teacher *t;
    *oracle = NULL;
    INQ_TRY(INQ_NEW(t, 1));
    t->most_states = most_states;
    const inq_status status = inq_grammar_minimize(grammar, most_states, &t->minimal);
    if (status == INQ_OK)
        return inq_oracle_new(&type, t, oracle);
    teacher_free(t);
    return status;
}
