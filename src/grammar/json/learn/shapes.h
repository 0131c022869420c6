/* Each of these generalises a seed that is accepted at the place, and adds the shape that it finds
 * to the place's. If it finds none, the caller takes the seed for a value of an enumeration. */
#pragma once

#include "grammar/json/learn/place.h"

INQ_MUST_CHECK inq_status inq_json_learn_number(inq_json_place *place, json_t *seed);
INQ_MUST_CHECK inq_status inq_json_learn_string(inq_json_place *place, json_t *seed);
INQ_MUST_CHECK inq_status inq_json_learn_array(inq_json_place *place, json_t *seed);

/* Its shape may hold only a part of the seed, which no earlier one did. */
INQ_MUST_CHECK inq_status inq_json_learn_object(inq_json_place *place, json_t *seed);

/* The string with one character changed to a neighbour of its kind. */
json_t *inq_json_nudge(json_t *string, size_t position);

/* How a key bears on the others. */
typedef enum {
    INQ_TIE_NONE,
    INQ_TIE_PRESENCE, /* objects with it and without it are different variants */
    INQ_TIE_VALUE,    /* so are those with each case of its value */
    INQ_TIE_UNKNOWN,  /* in a way that no shapes can say */
} inq_json_tie;

static inline inq_json_tie inq_json_tie_of(const inq_json_place *place, const char *key)
{
    return (inq_json_tie)json_integer_value(json_object_get(place->ties, key));
}

/* Adds the cases of a type, any of which may select a variant: its shapes, but a short range of
 * numbers value by value. A pending type has none, and nor has that of all values. */
INQ_MUST_CHECK inq_status inq_json_list_cases(inq_json_model *model, uint32_t type,
                                              inq_indices *cases);

/* Tests a shape whose members were each learned in `base`, by changing many at once. Notes a tie if
 * such an object is rejected, and adds a seed if one outside the shape is accepted. */
INQ_MUST_CHECK inq_status inq_json_find_ties(inq_json_place *place, const inq_json_shape *shape,
                                             json_t *base);

/* Says the same with fewer shapes. */
INQ_MUST_CHECK inq_status inq_json_merge_shapes(inq_json_model *model, inq_indices *shapes);

/* The type with these shapes. */
INQ_MUST_CHECK inq_status inq_json_type_from(inq_json_model *model, const inq_indices *shapes,
                                             json_t *example, uint32_t *type);
