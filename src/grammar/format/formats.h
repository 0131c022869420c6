/* The formats of graphs and of grammars. Their tables are in formats.c. */
#pragma once

#include "grammar/corpus.h"
#include "grammar/grammar.h"

typedef struct {
    const char *name;

    /* Adds one graph and a line end. INQ_BAD_INPUT if the format cannot hold the graph. */
    inq_status (*write)(const inq_algebra *algebra, uint32_t term, inq_text *text);
    bool has_comments; /* '#' lines may stand before a graph */
    bool spaced;       /* a blank line stands between graphs */
} inq_term_writer;

/* Null is "term". INQ_BAD_INPUT for an unknown name. */
INQ_MUST_CHECK inq_status inq_term_writer_named(const char *name, const inq_term_writer **writer);

/* Each inq_*_recognises() sees the file as inq_format_skip_comments() leaves it. */

INQ_MUST_CHECK inq_status inq_terms_read(inq_source *source, inq_corpus *corpus);
INQ_MUST_CHECK inq_status inq_terms_write(const inq_algebra *algebra, uint32_t term,
                                          inq_text *text);

bool inq_penman_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_penman_read(inq_source *source, inq_corpus *corpus);
INQ_MUST_CHECK inq_status inq_penman_write(const inq_algebra *algebra, uint32_t term,
                                           inq_text *text);

bool inq_productions_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_productions_read(inq_source *source, inq_grammar **grammar);
INQ_MUST_CHECK inq_status inq_productions_write(const inq_grammar *grammar, inq_text *text);

/* XML documents as trees. An element without children is a constant, and the binary symbol '@' adds
 * one child to an element: <a><b/><c/></a> is @(@(a, b), c). */
bool inq_xml_appends(const inq_operator_shape *shape); /* whether it is that symbol */
bool inq_xml_tree_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_xml_tree_read(inq_source *source, inq_corpus *corpus);

/* Bare elements. A label with targets is an element with those children. */
INQ_MUST_CHECK inq_status inq_xml_tree_write(const inq_algebra *algebra, uint32_t term,
                                             inq_text *text);

/* The same, with the attributes and text that each element first has in the examples. */
INQ_MUST_CHECK inq_status inq_xml_tree_write_like(const inq_corpus *examples,
                                                  const inq_algebra *algebra, uint32_t term,
                                                  inq_text *text);

/* Readers that keep the text of each graph, and writers of the plainest text for one. */
INQ_MUST_CHECK inq_status inq_lines_read(inq_source *source, inq_corpus *corpus);
INQ_MUST_CHECK inq_status inq_whole_text_read(inq_source *source, inq_corpus *corpus);
bool inq_json_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_json_documents_read(inq_source *source, inq_corpus *corpus);
INQ_MUST_CHECK inq_status inq_xml_document_read(inq_source *source, inq_corpus *corpus);
INQ_MUST_CHECK inq_status inq_string_line_write(const inq_algebra *algebra, uint32_t term,
                                                inq_text *text);
INQ_MUST_CHECK inq_status inq_json_line_write(const inq_algebra *algebra, uint32_t term,
                                              inq_text *text);

bool inq_timbuk_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_timbuk_read(inq_source *source, inq_grammar **grammar);
INQ_MUST_CHECK inq_status inq_timbuk_write(const inq_grammar *grammar, inq_text *text);

INQ_MUST_CHECK inq_status inq_dfa_read(inq_source *source, inq_grammar **grammar);
INQ_MUST_CHECK inq_status inq_dfa_write(const inq_grammar *grammar, inq_text *text);

INQ_MUST_CHECK inq_status inq_picture_of_graph(const inq_algebra *algebra, uint32_t term,
                                               inq_text *text);
INQ_MUST_CHECK inq_status inq_picture_of_grammar(const inq_grammar *grammar, inq_text *text);
