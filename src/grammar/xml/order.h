/* Elements that take their children in any order, as with xs:all. An automaton for k such children
 * has 2^k states, so they are sorted by name instead, and the element's label says so. */
#pragma once

#include "base/random.h"
#include "grammar/xml/document.h"

/* Reorders the children of each element whose label says that it may. It sorts them, or with
 * `random` shuffles them. Children of one name keep their order. */
INQ_MUST_CHECK inq_status inq_xml_reorder(inq_xml_document *document, inq_random *random);

/* INQ_BAD_INPUT unless those children are sorted. */
INQ_MUST_CHECK inq_status inq_xml_check_order(const inq_xml_document *document);
