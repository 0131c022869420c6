#pragma once

#include "grammar/json/model.h"

/* The runs of a string as the "pattern" of JSON Schema, which is searched for. */
json_t *inq_json_regex_of(const inq_json_shape *shape);
