/* The markups of a name fall into kinds, by the places that take them. Kinds are the symbols of the
 * tree learner: <id> with a number is one, and <id> with other text another, if some place takes
 * only numbers. So are <shape> with kind="circle" and with kind="square", if their children differ.
 */
#pragma once

#include "grammar/xml/survey.h"

/* The markups that have, in each slot of their name, a symbol of some set. */
typedef struct {
    uint32_t kind;
    uint32_t first; /* in `box_sets` */
} inq_xml_box;

typedef struct {
    uint32_t name;
    uint64_t profiles;     /* those that take its markups */
    inq_xml_fields markup; /* that it has in questions: the first of the examples, if any */
} inq_xml_kind;

/* All zeros but for the survey is empty. */
typedef struct {
    inq_xml_survey *survey;
    INQ_ARRAY(inq_xml_kind) kinds;
    inq_table numbers; /* each key is a name and its profiles */
    INQ_ARRAY(inq_xml_box) boxes;
    inq_indices box_sets;
    inq_table sets;       /* each key lists symbols, ascending */
    inq_corpus *examples; /* as trees whose labels are the numbers of kinds */
} inq_xml_kinds;

void inq_xml_kinds_clear(inq_xml_kinds *kinds);

/* Adds profiles until the black box accepts each example with the markup of its kinds. */
INQ_MUST_CHECK inq_status inq_xml_find_kinds(inq_xml_kinds *kinds);

/* Gives an element the label and markup of a kind. */
INQ_MUST_CHECK inq_status inq_xml_apply_kind(const inq_xml_kinds *kinds, uint32_t kind,
                                             inq_xml_document *document, size_t element);
