/* Which attributes and text each place of the examples takes. */
#pragma once

#include "grammar/xml/survey.h"

enum {
    INQ_MOST_PROFILES = 64 /* of one name, so that a set of them is a word */
};

/* Probes enough places that each element has a profile from a place like its own. */
INQ_MUST_CHECK inq_status inq_xml_find_profiles(inq_xml_survey *survey);

/* Adds a place's profile, unless its name has that one. If `pinned`, it has just the markup that is
 * there. */
INQ_MUST_CHECK inq_status inq_xml_add_profile(inq_xml_survey *survey, inq_xml_place place,
                                              bool pinned);

/* The profiles of the slot's name that take the symbol there, as bits. */
uint64_t inq_xml_profiles_with(const inq_xml_survey *survey, uint32_t slot, uint32_t symbol);
