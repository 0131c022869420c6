/* Documents as terms. An element is a constant. Each of its fields, in their order, is a binary
 * symbol above it and the symbol of the value, and then '@' appends each child:
 * <a x="7"><b/></a> is @("@x"(a, "#positive"), b). */
#pragma once

#include "grammar/grammar.h"
#include "grammar/xml/document.h"

INQ_MUST_CHECK inq_status inq_xml_constant(inq_algebra *algebra, const char *label, uint32_t *term);

/* The fields must be in order. Without `symbols` they are left out. */
INQ_MUST_CHECK inq_status inq_xml_document_term(const inq_xml_document *document,
                                                const inq_names *symbols, inq_algebra *algebra,
                                                uint32_t *term);

/* Each value is the label of its symbol. INQ_BAD_INPUT if the term is not of a document. */
INQ_MUST_CHECK inq_status inq_xml_term_document(const inq_algebra *algebra, uint32_t term,
                                                inq_string_pool *pool, inq_xml_document *document);

/* Adds the symbols of values that an algebra has. */
INQ_MUST_CHECK inq_status inq_xml_add_symbols(const inq_algebra *algebra, inq_names *symbols);
