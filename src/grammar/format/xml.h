/* XML documents as trees. An element without children is a constant, and the binary symbol '@' adds
 * one child to an element: <a><b/><c/></a> is @(@(a, b), c). */
#ifndef INQ_GRAMMAR_FORMAT_XML_H
#define INQ_GRAMMAR_FORMAT_XML_H

#include <inquest/grammar.h>

#include "base/text.h"
#include "grammar/algebra.h"

/* Whether an operator is that symbol. */
bool inq_xml_appends(const inq_operator_shape *shape);

bool inq_xml_tree_recognises(const char *start);
INQ_MUST_CHECK inq_status inq_xml_tree_read(inq_source *source, inq_corpus *corpus);

/* Bare elements. A label with targets is an element with those children. */
INQ_MUST_CHECK inq_status inq_xml_tree_write(const inq_algebra *algebra, uint32_t term,
                                             inq_text *text);

/* The same, with the attributes and text that each element first has in the examples. */
INQ_MUST_CHECK inq_status inq_xml_tree_write_like(const inq_corpus *examples,
                                                  const inq_algebra *algebra, uint32_t term,
                                                  inq_text *text);

#endif
