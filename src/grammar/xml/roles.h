#pragma once

#include "grammar/xml/survey.h"

/* Finds the identifiers and references, and adds their roles to the labels of the survey. */
INQ_MUST_CHECK inq_status inq_xml_find_roles(inq_xml_survey *survey);
