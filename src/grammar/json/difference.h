#pragma once

#include "grammar/json/model.h"

/* A small value of type `one` that is not of type `other`, or null if none is found. */
INQ_MUST_CHECK inq_status inq_json_find_difference(const inq_json_model *model, uint32_t one,
                                                   uint32_t other, json_t **witness);
