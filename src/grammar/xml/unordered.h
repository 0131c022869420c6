#pragma once

#include "grammar/xml/survey.h"

/* Finds the elements that take their children in any order, but not in any number. Adds that to
 * their labels, and sorts their children in the examples. */
INQ_MUST_CHECK inq_status inq_xml_find_unordered(inq_xml_survey *survey);
