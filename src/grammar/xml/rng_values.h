#pragma once

#include "grammar/xml/schema.h"
#include "grammar/xml/tags.h"

/* A set of values as a pattern of RELAX NG. False if the pattern has to allow more. */
bool inq_rng_write_values(const inq_xml_schema *schema, inq_value_set set, inq_tags *tags);
