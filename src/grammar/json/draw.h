/* Random values: members of a type, and small changes of a value. Bounds are drawn often. */
#pragma once

#include "base/random.h"
#include "grammar/json/model.h"

/* Of a literal, a number or a string. Without `random`, the plainest. If the shape has no member,
 * this is none either. */
json_t *inq_json_draw_scalar(const inq_json_shape *shape, inq_random *random);

/* Below `depth` levels, each type gives its example. A draw may fail to be a member where items
 * must be unique, or where there must be more members than the required ones. */
json_t *inq_json_draw(const inq_json_model *model, uint32_t type, uint32_t depth,
                      inq_random *random);
json_t *inq_json_draw_shape(const inq_json_model *model, const inq_json_shape *shape,
                            uint32_t depth, inq_random *random);

/* A key that the object may have beside the named ones, unless it is one of those by chance. */
json_t *inq_json_draw_key(const inq_json_model *model, const inq_json_shape *shape,
                          inq_random *random);

/* Any value, and a small one. */
json_t *inq_json_draw_anything(inq_random *random);

/* The parts of a value are numbered as they begin in its text, so it is itself part 0. */
size_t inq_json_count_parts(json_t *value);
json_t *inq_json_without_part(json_t *value, size_t part);

/* The value with one change, which may put in a part of `donor`. */
json_t *inq_json_mutate(json_t *value, json_t *donor, inq_random *random);
