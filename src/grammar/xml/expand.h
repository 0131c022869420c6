#pragma once

#include "grammar/grammar.h"
#include "grammar/xml/kinds.h"

/* The grammar of documents for one of trees of kinds. Without that, it accepts nothing. */
INQ_MUST_CHECK inq_status inq_xml_expand(const inq_xml_kinds *kinds, const inq_grammar *trees,
                                         inq_grammar **grammar);
