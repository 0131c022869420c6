/* The formats of graphs and of grammars. Their tables are in formats.c. */
#ifndef INQ_GRAMMAR_FORMAT_FORMATS_H
#define INQ_GRAMMAR_FORMAT_FORMATS_H

#include "grammar/grammar.h"
#include "io/source.h"

/* In both tables, `recognises` sees the file from its first character that is neither white space
 * nor in a '#' comment. A file that no row recognises goes to the first. */

typedef struct {
    const char *name;
    bool (*recognises)(const char *start);
    inq_status (*read)(inq_source *source, inq_corpus *corpus);

    /* Adds one graph and a line end. INQ_BAD_INPUT, with the reason, if the format cannot hold it.
     */
    inq_status (*write)(const inq_algebra *algebra, uint32_t term, inq_text *text);
    bool has_notes; /* '#' lines may stand before a graph */
    const char *between;
} inq_graph_format;

typedef struct {
    const char *name;
    bool (*recognises)(const char *start);
    inq_status (*read)(inq_source *source, inq_grammar **grammar);
    inq_status (*write)(const inq_grammar *grammar, inq_text *text);
} inq_grammar_format;

/* Null is "term". INQ_BAD_INPUT for an unknown name. */
INQ_MUST_CHECK inq_status inq_graph_format_named(const char *name, const inq_graph_format **format);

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

INQ_MUST_CHECK inq_status inq_picture_of_graph(const inq_algebra *algebra, uint32_t term,
                                               inq_text *text);
INQ_MUST_CHECK inq_status inq_picture_of_grammar(const inq_grammar *grammar, inq_text *text);

#endif
