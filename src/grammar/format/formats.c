#include "grammar/format/formats.h"

#include "grammar/format/dfa.h"
#include "grammar/format/timbuk.h"
#include "grammar/syntax.h"
#include "io/dot.h"
#include "io/quote.h"

#include <string.h>

static inq_status write_as_json(const inq_grammar *grammar, inq_text *text)
{
    inq_text plain = {0};
    inq_text_fail_if(&plain, inq_productions_write(grammar, &plain));
    inq_quote_json(text, inq_text_string(&plain));
    inq_free(plain.at);
    return plain.status;
}

static const inq_graph_format graph_formats[] = {
    {"term", NULL, inq_terms_read, inq_terms_write, true, ""},
    {"penman", inq_penman_recognises, inq_penman_read, inq_penman_write, true, "\n"},
    {"xml", inq_xml_tree_recognises, inq_xml_tree_read, inq_xml_tree_write, false, ""},
    {"dot", NULL, NULL, inq_picture_of_graph, false, ""},
};

static const inq_grammar_format grammar_formats[] = {
    {"grammar", inq_productions_recognises, inq_productions_read, inq_productions_write},
    {"timbuk", inq_timbuk_recognises, inq_timbuk_read, inq_timbuk_write},
    {"dfa", inq_dot_recognises, inq_dfa_read, inq_dfa_write},
    {"dot", NULL, NULL, inq_picture_of_grammar},
    {"json", NULL, NULL, write_as_json},
};

static inq_status find_start(inq_source *source, const char **start)
{
    INQ_TRY(inq_source_peek(source, start));
    while (*(*start += strspn(*start, " \t\n")) == '#')
        *start += strcspn(*start, "\n");
    return INQ_OK;
}

/* ---- Graphs ---- */

inq_status inq_graph_format_named(const char *name, const inq_graph_format **format)
{
    for (*format = graph_formats; *format < graph_formats + INQ_COUNT_OF(graph_formats); ++*format)
        if (!name || strcmp(name, (*format)->name) == 0)
            return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT, "%s is not a format of graphs", name);
}

inq_status inq_corpus_read(inq_corpus *corpus, inq_source *source, const char *format)
{
    const inq_graph_format *reader;
    const char *start;
    INQ_TRY(inq_graph_format_named(format, &reader));
    INQ_TRY(find_start(source, &start));
    for (size_t i = 0; !format && i < INQ_COUNT_OF(graph_formats); i++)
        if (graph_formats[i].recognises && graph_formats[i].recognises(start))
            reader = &graph_formats[i];
    if (!reader->read)
        return INQ_FAIL(INQ_BAD_INPUT, "graphs are written as %s, but not read", reader->name);

    const size_t size = corpus->entries.size;
    const inq_status status = reader->read(source, corpus);
    if (status != INQ_OK)
        corpus->entries.size = size;
    else if (!corpus->format)
        corpus->format = reader->name;
    return status;
}

static inq_status write_entry(const inq_corpus *corpus, size_t index,
                              const inq_graph_format *writer, inq_text *text)
{
    uint32_t term;
    INQ_TRY(inq_corpus_term(corpus, index, &term));
    inq_text_add(text, index ? writer->between : "");
    if (writer->has_notes)
        inq_text_add(text, inq_names_at(corpus->strings, corpus->entries.at[index].notes));
    const inq_status status = writer->write(&corpus->algebra, term, text);
    if (status == INQ_BAD_INPUT)
        inq_message_set("%s: %s", inq_corpus_name(corpus, index), inq_message());
    return status;
}

inq_status inq_corpus_write(const inq_corpus *corpus, const char *format, char **text)
{
    const inq_graph_format *writer;
    *text = NULL;
    INQ_TRY(inq_graph_format_named(format, &writer));
    inq_text written = {0};
    for (size_t i = 0; i < corpus->entries.size && written.status == INQ_OK; i++)
        inq_text_fail_if(&written, write_entry(corpus, i, writer, &written));
    return inq_text_finish(&written, text);
}

/* ---- Grammars ---- */

static inq_status grammar_format_named(const char *name, const inq_grammar_format **format)
{
    for (*format = grammar_formats; *format < grammar_formats + INQ_COUNT_OF(grammar_formats);
         ++*format)
        if (!name || strcmp(name, (*format)->name) == 0)
            return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT, "%s is not a format of grammars", name);
}

/* Leaves `format` as it is if no row recognises the file. */
static inq_status recognise_grammar(inq_source *source, const inq_grammar_format **format)
{
    const char *start;
    INQ_TRY(find_start(source, &start));
    for (size_t i = INQ_COUNT_OF(grammar_formats); i-- > 0;)
        if (grammar_formats[i].recognises && grammar_formats[i].recognises(start))
            *format = &grammar_formats[i];
    return INQ_OK;
}

inq_status inq_grammar_recognise(inq_source *source, bool *is_grammar)
{
    const inq_grammar_format *format = NULL;
    const inq_status status = recognise_grammar(source, &format);
    *is_grammar = format;
    return status;
}

inq_status inq_grammar_read(inq_source *source, const char *format, inq_grammar **grammar)
{
    const inq_grammar_format *reader;
    *grammar = NULL;
    INQ_TRY(grammar_format_named(format, &reader));
    if (!format)
        INQ_TRY(recognise_grammar(source, &reader));
    if (!reader->read)
        return INQ_FAIL(INQ_BAD_INPUT, "grammars are written as %s, but not read", reader->name);
    return reader->read(source, grammar);
}

inq_status inq_grammar_write(const inq_grammar *grammar, const char *format, char **text)
{
    const inq_grammar_format *writer;
    *text = NULL;
    INQ_TRY(grammar_format_named(format, &writer));
    inq_text written = {0};
    inq_text_fail_if(&written, writer->write(grammar, &written));
    return inq_text_finish(&written, text);
}
