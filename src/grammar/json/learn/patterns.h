#pragma once

#include "grammar/json/learn/place.h"

#define INQ_JSON_SIGNS " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
#define INQ_JSON_UNKNOWN_FORM "the form of the strings was not found, so only some are allowed"

/* Adds a pattern to the place's shapes, if it passes its tests. That may be narrower than the seed.
 * In a cautious one, digits stay digits and letters keep their case. */
INQ_MUST_CHECK inq_status inq_json_try_pattern(inq_json_place *place, json_t *seed,
                                               bool is_cautious, bool *holds);
