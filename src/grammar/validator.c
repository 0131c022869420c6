/* A black box that judges texts by a grammar. */
#include <inquest/grammar_learn.h>

#include "grammar/dag.h"
#include "grammar/syntax.h"

static void dag_clear(inq_dag *dag)
{
    inq_algebra_clear(&dag->algebra);
}

static inq_status validate(void *context, const inq_question *question, inq_answer *answer)
{
    const inq_grammar *grammar = context;
    INQ_AUTO_CLEAR(dag_clear) inq_dag dag = {0};
    if (!question->text || inq_ask_answer_type(question->ask) != INQ_ANSWER_YES_OR_NO)
        return INQ_FAIL(INQ_BAD_INPUT, "a validator cannot answer '%s'",
                        inq_ask_name(question->ask));
    const inq_status status =
        inq_codec_of(grammar->syntax)->encode(grammar, question->text, &dag.algebra, &dag.term);
    if (status != INQ_OK)
        return status == INQ_BAD_INPUT ? INQ_OK : status;
    bool accepted;
    INQ_TRY(inq_grammar_accepts(grammar, &dag, &accepted));
    answer->value = accepted;
    return INQ_OK;
}

inq_status inq_grammar_validator(const inq_grammar *grammar, inq_oracle **oracle)
{
    *oracle = NULL;
    if (grammar->syntax == INQ_SYNTAX_GRAPHS)
        return INQ_FAIL(INQ_BAD_INPUT, "this grammar is one of graphs, and not of texts");
    return inq_oracle_from_callback(validate, (void *)grammar, 1, oracle);
}
