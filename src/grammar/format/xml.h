/* What the learners and writers of XML share with its format as trees. */
#pragma once

#include "grammar/format/formats.h"

bool inq_xml_is_name(const char *label);

/* In a deterministic table, states with one hash may stand in the same places, as a child or as the
 * root. It is 0 for an element that lacks children. */
uint64_t inq_xml_place_hash(const inq_rules *rules, const inq_uses *uses, uint32_t state);
