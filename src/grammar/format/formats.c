#include "grammar/format/formats.h"

#include "grammar/dag.h"
#include "grammar/json/json.h"
#include "grammar/strings/strings.h"
#include "grammar/xml/xml.h"
#include "io/dot.h"
#include "io/format.h"
#include "io/quote.h"

/* ---- Graphs ---- */

/* A file that no row recognises goes to the first. */
static const struct {
    const char *name;
    inq_status (*read)(inq_source *source, inq_corpus *corpus);
    bool (*recognises)(const char *start);
} term_readers[] = {
    {"term", inq_terms_read},
    {"penman", inq_penman_read, inq_penman_recognises},
    {"xml", inq_xml_document_read, inq_xml_tree_recognises},
    {"json", inq_json_documents_read, inq_json_recognises},
    {"strings", inq_lines_read},
    {"text", inq_whole_text_read},
};

static const inq_term_writer term_writers[] = {
    {"term", inq_terms_write, .has_comments = true},
    {"penman", inq_penman_write, .has_comments = true, .spaced = true},
    {"xml", inq_xml_tree_write},
    {"json", inq_json_line_write},
    {"strings", inq_string_line_write},
    {"dot", inq_picture_of_graph},
};

inq_status inq_term_writer_named(const char *name, const inq_term_writer **writer)
{
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(term_writers, name, "graphs are written as", &row));
    *writer = &term_writers[row];
    return INQ_OK;
}

inq_status inq_corpus_read(inq_corpus *corpus, inq_source *source, const char *format)
{
    size_t row;
    const char *head = "";
    INQ_TRY(INQ_FORMAT_FIND(term_readers, format, "graphs are read from", &row));
    if (!format)
        INQ_TRY(inq_source_peek(source, &head));
    for (size_t i = 1; !format && !row && i < INQ_COUNT_OF(term_readers); i++)
        if (term_readers[i].recognises &&
            term_readers[i].recognises(inq_format_skip_comments(head)))
            row = i;

    const size_t size = corpus->entries.size;
    const inq_status status = term_readers[row].read(source, corpus);
    if (status != INQ_OK)
        corpus->entries.size = size;
    if (status == INQ_BAD_INPUT && !format && !row)
        return INQ_FAIL_OPTION(
            status, "from",
            "%s; if the lines are no terms but plain strings, give their format as strings",
            inq_message());
    if (status == INQ_OK && !corpus->format) {
        corpus->format = term_readers[row].name;
        corpus->is_guessed = !format;
    }
    return status;
}

inq_status inq_dag_write(const inq_dag *dag, const char *format, char **text)
{
    const inq_term_writer *writer;
    *text = NULL;
    INQ_TRY(inq_term_writer_named(format, &writer));
    INQ_AUTO inq_text written = {0};
    INQ_TRY(writer->write(&dag->algebra, dag->term, &written));
    return inq_text_finish(&written, text);
}

static inq_status write_entry(const inq_corpus *corpus, size_t index, const inq_term_writer *writer,
                              inq_text *text)
{
    uint32_t term;
    INQ_TRY(inq_corpus_term(corpus, index, &term));
    inq_text_add(text, index && writer->spaced ? "\n" : "");
    if (writer->has_comments)
        inq_text_add(text, inq_names_at(corpus->strings, corpus->entries.at[index].comments));
    const inq_status status = writer->write(&corpus->algebra, term, text);
    if (status == INQ_BAD_INPUT)
        inq_message_set("%s: %s", inq_corpus_name(corpus, index), inq_message());
    return status;
}

inq_status inq_corpus_write(const inq_corpus *corpus, const char *format, char **text)
{
    const inq_term_writer *writer;
    *text = NULL;
    INQ_TRY(inq_term_writer_named(format, &writer));
    INQ_AUTO inq_text written = {0};
    for (size_t i = 0; i < corpus->entries.size; i++)
        INQ_TRY(write_entry(corpus, i, writer, &written));
    return inq_text_finish(&written, text);
}

/* ---- Grammars ---- */

static inq_status write_as_json(const inq_grammar *grammar, inq_text *text)
{
    INQ_AUTO inq_text plain = {0};
    INQ_TRY(inq_productions_write(grammar, &plain));
    inq_quote_json(text, plain.at);
    return text->status;
}

static const struct {
    const char *name;
    inq_status (*read)(inq_source *source, inq_grammar **grammar);
    bool (*recognises)(const char *start);
} grammar_readers[] = {
    {"grammar", inq_productions_read, inq_productions_recognises},
    {"timbuk", inq_timbuk_read, inq_timbuk_recognises},
    {"dfa", inq_dfa_read, inq_dot_recognises},
};

static const struct {
    const char *name;
    inq_status (*write)(const inq_grammar *grammar, inq_text *text);
    inq_status (*export)(const inq_grammar *grammar, inq_text *text, inq_text *loosened);
} grammar_writers[] = {
    {"grammar", inq_productions_write},
    {"timbuk", inq_timbuk_write},
    {"dfa", inq_dfa_write},
    {"dot", inq_picture_of_grammar},
    {"json", write_as_json},
    {"regex", .export = inq_regex_write},
    {"ebnf", .export = inq_ebnf_write},
    {"json-schema", .export = inq_json_schema_write},
    {"dtd", .export = inq_dtd_write},
    {"rng", .export = inq_rng_write},
};

/* Gives the name of the file's format, or null if it is no grammar. */
static inq_status recognise_grammar(inq_source *source, const char **format)
{
    const char *head;
    INQ_TRY(inq_source_peek(source, &head));
    *format = NULL;
    for (size_t i = 0; !*format && i < INQ_COUNT_OF(grammar_readers); i++)
        if (grammar_readers[i].recognises(inq_format_skip_comments(head)))
            *format = grammar_readers[i].name;
    return INQ_OK;
}

inq_status inq_grammar_recognise(inq_source *source, bool *is_grammar)
{
    const char *format = NULL;
    const inq_status status = recognise_grammar(source, &format);
    *is_grammar = format;
    return status;
}

inq_status inq_grammar_read(inq_source *source, const char *format, inq_grammar **grammar)
{
    *grammar = NULL;
    if (!format)
        INQ_TRY(recognise_grammar(source, &format));
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(grammar_readers, format, "grammars are read from", &row));
    return grammar_readers[row].read(source, grammar);
}

inq_status inq_grammar_export(const inq_grammar *grammar, const char *format, char **text,
                              char **loosened)
{
    *text = *loosened = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(grammar_writers, format, "grammars are written as", &row));
    INQ_AUTO inq_text written = {0};
    INQ_AUTO inq_text notes = {0};
    INQ_TRY(grammar_writers[row].write ? grammar_writers[row].write(grammar, &written)
                                       : grammar_writers[row].export(grammar, &written, &notes));
    INQ_AUTO char *whole = NULL;
    INQ_TRY(inq_text_finish(&written, &whole));
    INQ_TRY(inq_text_finish(&notes, loosened));
    *text = g_steal_pointer(&whole);
    return INQ_OK;
}

inq_status inq_grammar_write(const inq_grammar *grammar, const char *format, char **text)
{
    INQ_AUTO char *loosened = NULL;
    INQ_TRY(inq_grammar_export(grammar, format, text, &loosened));
    if (!*loosened)
        return INQ_OK;
    g_clear_pointer(text, inq_free);
    return INQ_FAIL(INQ_BAD_INPUT, "%s", g_strchomp(loosened));
}
