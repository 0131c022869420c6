/* Between a learner, whose graphs are terms, and a validator that reads another format. */
#include "grammar/learn/translate.h"

#include <inquest/grammar_learn.h>

#include "grammar/format/formats.h"
#include "grammar/scanner.h"
#include "oracle/oracle.h"

typedef struct {
    const inq_term_writer *format;
    const inq_corpus *examples;
} question_format;

typedef struct {
    inq_oracle *box;
    inq_question_writer write;
    const void *context;
    question_format format; /* the context, for inq_grammar_translate() */
} question_translator;

static inq_status write_in_format(const void *context, const inq_algebra *algebra, uint32_t term,
                                  inq_text *text)
{
    const question_format *f = context;
    if (f->format->write == inq_xml_tree_write)
        INQ_TRY(inq_xml_tree_write_like(f->examples, algebra, term, text));
    else
        INQ_TRY(f->format->write(algebra, term, text));
    text->at[--text->size] = '\0'; /* a question has no line end of its own */
    return INQ_OK;
}

/* Leaves `question` null if the graph has no text. */
static inq_status translate(const question_translator *t, const char *graph, char **question)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    INQ_AUTO inq_text text = {0};
    uint32_t term;
    INQ_TRY(inq_term_parse(&algebra, graph, INQ_NO_VARIABLES, &term));
    const inq_status status = t->write(t->context ? t->context : &t->format, &algebra, term, &text);
    if (status != INQ_OK)
        return status == INQ_BAD_INPUT ? INQ_OK : status;
    return inq_text_finish(&text, question);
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

static inq_status new_translator(question_translator translator, inq_oracle **oracle)
{
    static const inq_oracle_type type = {translator_answer, translator_describe, inq_free};
    question_translator *copy = NULL;
    *oracle = NULL;
    INQ_TRY(INQ_CLONE(copy, &translator, 1));
    return inq_oracle_new(&type, copy, oracle);
}

inq_status inq_translator_new(inq_oracle *box, inq_question_writer write, const void *context,
                              inq_oracle **oracle)
{
    return new_translator((question_translator){box, write, context}, oracle);
}

inq_status inq_grammar_translate(inq_oracle *box, const char *format, const inq_corpus *examples,
                                 inq_oracle **oracle)
{
    question_translator t = {box, write_in_format, .format.examples = examples};
    *oracle = NULL;
    INQ_TRY(inq_term_writer_named(format, &t.format.format));
    return new_translator(t, oracle);
}

inq_status inq_grammar_translate_example(const inq_corpus *examples, size_t index,
                                         const char *format, char **text)
{
    question_format f = {.examples = examples};
    INQ_AUTO inq_text written = {0};
    uint32_t term;
    *text = NULL;
    INQ_TRY(inq_term_writer_named(format, &f.format));
    INQ_TRY(inq_corpus_term(examples, index, &term));
    INQ_TRY(write_in_format(&f, &examples->algebra, term, &written));
    return inq_text_finish(&written, text);
}
