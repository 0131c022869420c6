#pragma once

#include "grammar/json/learn/place.h"

/* Adds the place's type to the model. Unless a doubt says otherwise, it has each accepted seed. */
INQ_MUST_CHECK inq_status inq_json_learn_type(inq_json_place *place, uint32_t *type);
