/* XML documents as trees. An element without children is a constant, and the binary symbol '@' adds
 * one child to an element: <a><b/><c/></a> is @(@(a, b), c). */
#ifndef INQ_GRAMMAR_FORMAT_XML_H
#define INQ_GRAMMAR_FORMAT_XML_H

#include <inquest/grammar.h>

#include "base/text.h"
#include "grammar/algebra.h"

/* Whether an operator is that symbol. */
bool inq_xml_appends(const inq_operator *shape);

/* What the tree leaves out of an element, as numbers in the corpus's strings. */
typedef struct {
    uint32_t attributes; /* escaped, each after a space */
    uint32_t id;         /* likewise, but without its closing quote; "" if there is none */
    uint32_t text;       /* escaped */
} inq_trimmings;

/* The trimmings that each element had where it was first read. All zeros is empty. */
typedef struct {
    inq_table elements;
    INQ_ARRAY(inq_trimmings) trimmings;
} inq_markup;

void inq_markup_clear(inq_markup *markup);

bool inq_xml_tree_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_xml_tree_read(inq_source *source, inq_corpus *corpus);

/* Bare elements. A label with targets is an element with those children. */
INQ_MUST_CHECK inq_status inq_xml_tree_write(const inq_algebra *algebra, uint32_t term,
                                             inq_text *text);

/* The same, with the trimmings of the examples. */
INQ_MUST_CHECK inq_status inq_xml_tree_write_like(const inq_corpus *examples,
                                                  const inq_algebra *algebra, uint32_t term,
                                                  inq_text *text);

#endif
