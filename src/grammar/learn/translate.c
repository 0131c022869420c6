/* Between a learner, whose graphs are terms, and a validator that reads another format. */
#include <inquest/grammar_learn.h>

#include "grammar/format/formats.h"
#include "grammar/scanner.h"
#include "oracle/oracle.h"

typedef struct {
    inq_oracle *box;
    const inq_term_writer *format;
    const inq_corpus *examples;
} question_translator;

static inq_status write_question(const question_translator *t, const inq_algebra *algebra,
                                 uint32_t term, char **question)
{
    INQ_AUTO inq_text text = {0};
    if (t->format->write == inq_xml_tree_write)
        INQ_TRY(inq_xml_tree_write_like(t->examples, algebra, term, &text));
    else
        INQ_TRY(t->format->write(algebra, term, &text));
    text.at[--text.size] = '\0'; /* a question has no line end of its own */
    return inq_text_finish(&text, question);
}

/* Leaves `question` null if the format cannot hold the graph. */
static inq_status translate(const question_translator *t, const char *graph, char **question)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    uint32_t term;
    INQ_TRY(inq_term_parse(&algebra, graph, INQ_NO_VARIABLES, &term));
    const inq_status status = write_question(t, &algebra, term, question);
    return status == INQ_BAD_INPUT ? INQ_OK : status;
}

typedef INQ_ARRAY(char *) question_texts;

static void texts_clear(question_texts *texts)
{
    for (size_t i = 0; i < texts->size; i++)
        inq_free(texts->at[i]);
    inq_free(texts->at);
}

static inq_status translator_answer(void *self, const inq_round *round)
{
    const question_translator *t = self;
    INQ_AUTO inq_question *questions = NULL;
    INQ_AUTO_CLEAR(texts_clear) question_texts texts = {0};
    INQ_TRY(INQ_CLONE(questions, round->questions, round->size));
    INQ_TRY(INQ_RESIZE(texts, round->size));
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN || questions[i].ask != INQ_ASK_MEMBER)
            continue;
        INQ_TRY(translate(t, questions[i].text, &texts.at[i]));
        if (texts.at[i])
            questions[i].text = texts.at[i];
        else
            INQ_TRY(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, .value = 0}));
    }
    inq_round translated = *round;
    translated.questions = questions;
    return inq_oracle_forward(t->box, &translated);
}

static void translator_describe(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const question_translator *)self)->box);
}

inq_status inq_grammar_translate(inq_oracle *box, const char *format, const inq_corpus *examples,
                                 inq_oracle **oracle)
{
    static const inq_oracle_type type = {translator_answer, translator_describe, inq_free};
    const inq_term_writer *writer;
    question_translator *t;
    *oracle = NULL;
    INQ_TRY(inq_term_writer_named(format, &writer));
    INQ_TRY(INQ_NEW(t, 1));
    *t = (question_translator){box, writer, examples};
    return inq_oracle_new(&type, t, oracle);
}

inq_status inq_grammar_translate_example(const inq_corpus *examples, size_t index,
                                         const char *format, char **text)
{
    question_translator t = {.examples = examples};
    uint32_t term;
    *text = NULL;
    INQ_TRY(inq_term_writer_named(format, &t.format));
    INQ_TRY(inq_corpus_term(examples, index, &term));
    return write_question(&t, &examples->algebra, term, text);
}
