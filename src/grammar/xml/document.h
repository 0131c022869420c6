/* An XML document in memory, with the labels of labels.h. Its strings are those of a pool. */
#pragma once

#include "base/text.h"
#include "grammar/xml/labels.h"
#include "grammar/xml/values.h"

typedef struct {
    const char *label;
    const char *value; /* null if the element lacks the field after all */

    /* Optional: the symbols from which an identifier gets another value, if its own is taken. */
    const uint32_t *choices;
    size_t choice_count;
} inq_xml_field;

typedef INQ_ARRAY(inq_xml_field) inq_xml_fields;

typedef struct {
    const char *label;
    uint32_t depth;
    uint32_t first, size; /* in `fields`, which may also hold some of no element */
} inq_xml_element;

/* All zeros is an empty one. */
typedef struct {
    INQ_ARRAY(inq_xml_element) elements; /* in the order of their start tags */
    inq_xml_fields fields;
    const char *doctype; /* as it was read, or null */
} inq_xml_document;

/* As in: for (INQ_FIELDS_OF(field, document, element)). */
#define INQ_FIELDS_OF(field, document, element)                                              \
    inq_xml_field *(field) = (document)->fields.at + (document)->elements.at[element].first, \
                  *field##_end = (field) + (document)->elements.at[element].size;            \
    (field) < field##_end;                                                                   \
    (field)++

void inq_xml_document_clear(inq_xml_document *document);

/* Fields come in the order of the text, and those of all elements one after the other. All of an
 * element's own text is one field, and none if it is white space. */
INQ_MUST_CHECK inq_status inq_xml_document_parse(const char *text, inq_string_pool *pool,
                                                 inq_xml_document *document);

/* Writes text before children, and declares each namespace that is not in scope. */
INQ_MUST_CHECK inq_status inq_xml_document_write(const inq_xml_document *document, inq_text *text);

/* Replaces what `copy` held. */
INQ_MUST_CHECK inq_status inq_xml_document_copy(const inq_xml_document *document,
                                                inq_xml_document *copy);

/* Adds an element without fields at the end. */
INQ_MUST_CHECK inq_status inq_xml_document_add(inq_xml_document *document, const char *label,
                                               uint32_t depth);

/* Gives an element copies of these fields, which lie elsewhere, in place of its own. */
INQ_MUST_CHECK inq_status inq_xml_set_fields(inq_xml_document *document, size_t element,
                                             const inq_xml_field *fields, size_t size);

/* The element after the last descendant. */
size_t inq_xml_subtree_end(const inq_xml_document *document, size_t element);

/* INQ_NONE for the root. */
uint32_t inq_xml_parent(const inq_xml_document *document, size_t element);

/* ---- Identifiers and references ---- */

/* INQ_BAD_INPUT, with the reason, if an identifier repeats or a reference names none. */
INQ_MUST_CHECK inq_status inq_xml_check_links(const inq_xml_document *document);

/* Changes just those values instead. INQ_BAD_INPUT if there is none to change one to. */
INQ_MUST_CHECK inq_status inq_xml_mend_links(inq_xml_document *document, const inq_names *symbols,
                                             inq_string_pool *pool);
