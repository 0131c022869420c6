#pragma once

#include "grammar/json/model.h"

/* Tries to say the objects among `shapes` as one, and keywords of JSON Schema on which of its keys
 * go together. If that cannot be done, `keywords` stays null. `whole` must start without members.
 */
INQ_MUST_CHECK inq_status inq_json_find_dependencies(const inq_json_model *model,
                                                     const inq_indices *shapes,
                                                     inq_json_shape *whole, json_t **keywords);
