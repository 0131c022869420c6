/* Between a learner, whose graphs are terms, and a validator that reads another format. */
#include <inquest/grammar_learn.h>

#include "grammar/format/formats.h"
#include "grammar/format/xml.h"
#include "grammar/print.h"
#include "grammar/scanner.h"
#include "oracle/oracle.h"

typedef struct {
    inq_oracle *box;
    const inq_term_writer *format;
    const inq_corpus *examples;
} translator;

static inq_status write_question(const translator *t, const inq_algebra *algebra, uint32_t term,
                                 char **question)
{
    inq_text text = {0};
    inq_text_fail_if(&text, t->format->write == inq_xml_tree_write
                                ? inq_xml_tree_write_like(t->examples, algebra, term, &text)
                                : t->format->write(algebra, term, &text));
    if (text.status == INQ_OK)
        text.at[--text.size] = '\0'; /* a question has no line end of its own */
    return inq_text_finish(&text, question);
}

/* Leaves `question` null if the format cannot hold the graph. */
static inq_status translate(const translator *t, const char *graph, char **question)
{
    inq_status status;
    inq_algebra algebra = {0};
    uint32_t term;
    INQ_CHECK(inq_term_parse(&algebra, graph, &term));
    status = write_question(t, &algebra, term, question);
    if (status == INQ_BAD_INPUT)
        status = INQ_OK;
done:
    inq_algebra_clear(&algebra);
    return status;
}

static inq_status translator_answer(void *self, const inq_round *round)
{
    const translator *t = self;
    inq_status status;
    inq_question *questions = NULL;
    char **texts = NULL;
    INQ_CHECK(INQ_CLONE(questions, round->questions, round->size));
    INQ_CHECK(INQ_NEW(texts, round->size));
    for (size_t i = 0; i < round->size; i++) {
        if (round->answers[i].reply != INQ_OPEN || questions[i].ask != INQ_ASK_MEMBER)
            continue;
        INQ_CHECK(translate(t, questions[i].text, &texts[i]));
        if (texts[i])
            questions[i].text = texts[i];
        else
            INQ_CHECK(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, .value = 0}));
    }
    inq_round translated = *round;
    translated.questions = questions;
    status = inq_oracle_forward(t->box, &translated);
done:
    for (size_t i = 0; texts && i < round->size; i++)
        inq_free(texts[i]);
    inq_free(texts);
    inq_free(questions);
    return status;
}

static void translator_describe(const void *self, inq_facts *facts)
{
    *facts = inq_oracle_facts(((const translator *)self)->box);
}

inq_status inq_grammar_translate(inq_oracle *box, const char *format, const inq_corpus *examples,
                                 inq_oracle **oracle)
{
    static const inq_oracle_type type = {translator_answer, translator_describe, inq_free};
    const inq_term_writer *writer;
    translator *t;
    *oracle = NULL;
    INQ_TRY(inq_term_writer_named(format, &writer));
    INQ_TRY(INQ_NEW(t, 1));
    *t = (translator){box, writer, examples};
    return inq_oracle_new(&type, t, oracle);
}

inq_status inq_grammar_translate_example(const inq_corpus *examples, size_t index,
                                         const char *format, char **text)
{
    translator t = {.examples = examples};
    uint32_t term;
    *text = NULL;
    INQ_TRY(inq_term_writer_named(format, &t.format));
    INQ_TRY(inq_corpus_term(examples, index, &term));
    return write_question(&t, &examples->algebra, term, text);
}
