/* The constants of the XML learner. They decide which questions are asked, so a change makes
 * existing journals less useful. They are choices, checked with bench/grammar/learn_xml.py. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_XML_TUNING(X) \
    /* An attribute with so few values may select the children, so each is tried in each place. */ \
    X(uint32_t, few_values, 6) \
    X(uint32_t, borrowed_values, 16) /* of the same attribute on other elements, that are tried */ \
    X(uint32_t, least_unordered, 3)  /* children; the orders of two make a small automaton */ \
    X(uint32_t, shuffles, 12)        /* that must be accepted, for children to be in any order */ \
    X(uint32_t, most_boxes, 10000)   /* a limit, for all elements together */ \
    X(uint32_t, most_subsets, 10000) /* a limit, for the content of one element */
/* clang-format on */

INQ_TUNING(inq_xml_tuning, INQ_XML_TUNING);
