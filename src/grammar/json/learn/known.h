/* Places whose type need not be learned. */
#pragma once

#include "grammar/json/learn/place.h"

/* Asks about one value of each kind, and then whether the place takes any value, or has the type of
 * a place above it or before it. If not, it gives INQ_NONE and adds what was accepted to the seeds.
 */
INQ_MUST_CHECK inq_status inq_json_find_known_type(inq_json_place *place, uint32_t *type);

/* The type of a place above that seems to take the same values, or the same objects; or INQ_NONE.
 */
INQ_MUST_CHECK inq_status inq_json_find_recursion(inq_json_place *place, bool only_objects,
                                                  uint32_t *type);

/* Once a type is learned, replays its questions wherever it was taken to recur. The place is
 * outdated if it does not. */
INQ_MUST_CHECK inq_status inq_json_check_recursions(inq_json_place *place,
                                                    inq_json_finding finding);
