#include "grammar/texts.h"

#include <string.h>

const char test_want_grammar[] = "start S\n"
                                 "S[]     -> want(boy(?x), Act[?x])\n"
                                 "Act[?x] -> go(?x)\n"
                                 "Act[?x] -> try(?x, Act[?x])\n"
                                 "Act[?x] -> Act[?x] & Act[?x]\n";

inq_dag *test_dag_of(const char *text)
{
    inq_dag *dag;
    assert_ok(inq_dag_from_text(text, &dag));
    return dag;
}

inq_status test_grammar_read(const char *text, inq_grammar **grammar)
{
    inq_source *source;
    *grammar = NULL;
    inq_status status = inq_source_from_memory("text", text, strlen(text), &source);
    if (status == INQ_OK)
        status = inq_grammar_read(source, NULL, grammar);
    inq_source_free(source);
    return status;
}

inq_status test_corpus_read(inq_corpus *corpus, const char *text)
{
    inq_source *source;
    inq_status status = inq_source_from_memory("text", text, strlen(text), &source);
    if (status == INQ_OK)
        status = inq_corpus_read(corpus, source, NULL);
    inq_source_free(source);
    return status;
}

inq_grammar *test_grammar_of(const char *text)
{
    inq_grammar *grammar;
    assert_ok(test_grammar_read(text, &grammar));
    return grammar;
}

void test_dag_is(inq_dag *dag, const char *expected)
{
    char *text;
    require(dag);
    assert_ok(inq_dag_write(dag, NULL, &text));
    text[strlen(text) - 1] = '\0';
    assert_string_equal(text, expected);
    inq_free(text);
    inq_dag_free(dag);
}
