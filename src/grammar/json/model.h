/* Sets of JSON values. A type is a union of shapes. A shape is one value, or some numbers, strings,
 * arrays or objects; the members of the last two have types again. Both go by number. */
#pragma once

#include "base/table.h"
#include "grammar/json/value.h"
#include "grammar/strings/characters.h"

#include <math.h>

/* The types that every model has. */
enum {
    INQ_JSON_NEVER,
    INQ_JSON_ANY
};

typedef enum {
    INQ_JSON_LITERAL,
    INQ_JSON_NUMBER,
    INQ_JSON_STRING,
    INQ_JSON_ARRAY,
    INQ_JSON_OBJECT,
} inq_json_kind;

extern const char *const inq_json_kind_names[];

typedef struct {
    double least, most; /* infinite if there is no bound, but a count is at least 0 */
    bool excludes_least, excludes_most;
} inq_json_range;

#define INQ_JSON_ANY_COUNT ((inq_json_range){0, INFINITY})

/* A part of a pattern, as [a-z]{2,5} is. */
typedef struct {
    inq_charset characters;
    inq_json_range count;
} inq_json_run;

/* Strings that no sequence of runs describes. */
typedef struct {
    const char *name, *pattern;
    const char *members[6], *near_misses[4];
} inq_json_format;

/* Ends with one without a name. */
extern const inq_json_format inq_json_formats[];

/* In an array, the key is the position. */
typedef struct {
    const char *key; /* the model holds it */
    uint32_t type;
    bool is_required;
} inq_json_member;

typedef struct {
    inq_json_kind kind;
    inq_json_range range; /* of a number, or else of the length */
    json_t *literal;
    double step;                   /* a number is a multiple of it, unless it is 0 */
    const inq_json_format *format; /* a string has this, or runs, or any characters */
    INQ_ARRAY(inq_json_run) runs;
    INQ_ARRAY(inq_json_member) members;
    uint32_t rest, keys; /* the types of further members, and of their keys */
    bool is_unique;      /* no two items are equal */
    uint32_t objects_of; /* unless 0, the shape is just the objects of this pending type */
} inq_json_shape;

typedef struct {
    inq_indices shapes;
    json_t *example; /* optional: a small member */
    json_t *pending; /* borrowed. While the type is being learned, these values stand for it */
} inq_json_type;

typedef struct {
    INQ_ARRAY(inq_json_type) types;
    INQ_ARRAY(inq_json_shape *) shapes;
    inq_table signatures; /* of the shapes, so that equal ones have one number */
    json_t *keys;         /* an object that has each member's key */
    json_t *doubts;       /* sentences on where the model is known to be inexact */
} inq_json_model;

/* Needs clearing even after a failure. */
INQ_MUST_CHECK inq_status inq_json_model_init(inq_json_model *model);
void inq_json_model_clear(inq_json_model *model);

/* ---- Shapes ---- */

/* All numbers, strings, arrays or objects. */
inq_json_shape inq_json_shape_of(inq_json_kind kind);
void inq_json_shape_clear(inq_json_shape *shape);

INQ_MUST_CHECK inq_status inq_json_add_member(inq_json_model *model, inq_json_shape *shape,
                                              inq_json_member member);

/* Null if the shape does not name that key. */
inq_json_member *inq_json_member_of(const inq_json_shape *shape, const char *key);

/* The type of what an object may have under a key, and an array at a position. */
uint32_t inq_json_type_under(const inq_json_model *model, const inq_json_shape *shape,
                             const char *key);

static inline uint32_t inq_json_type_at(const inq_json_shape *shape, size_t position)
{
    return position < shape->members.size ? shape->members.at[position].type : shape->rest;
}

/* All about the shape but its runs and members, as in "integer 0..150" or "array 1.. unique". */
void inq_json_label_write(const inq_json_shape *shape, inq_text *text);
void inq_json_run_write(const inq_json_run *run, inq_text *text);

/* Moves a shape into the model, and adds its number to `shapes` unless it is there. */
INQ_MUST_CHECK inq_status inq_json_add_shape(inq_json_model *model, inq_json_shape *shape,
                                             inq_indices *shapes);
INQ_MUST_CHECK inq_status inq_json_add_literal(inq_json_model *model, json_t *value,
                                               inq_indices *shapes);

/* ---- Types ---- */

/* A type without shapes yet, to which shapes may refer. */
INQ_MUST_CHECK inq_status inq_json_new_type(inq_json_model *model, uint32_t *type);

/* The first type with the same shapes as this one. */
uint32_t inq_json_first_equal(const inq_json_model *model, uint32_t type);

static inline const inq_json_shape *inq_json_shape_in(const inq_json_model *model, uint32_t type,
                                                      size_t index)
{
    return model->shapes.at[model->types.at[type].shapes.at[index]];
}

/* ---- Membership ---- */

static inline bool inq_json_in_range(inq_json_range range, double number)
{
    return (range.excludes_least ? number > range.least : number >= range.least) &&
           (range.excludes_most ? number < range.most : number <= range.most);
}

/* Not INQ_JSON_LITERAL, unless it is null, true or false. */
inq_json_kind inq_json_kind_of(const json_t *value);

bool inq_json_is_multiple(double number, double step);
bool inq_json_fits(const inq_json_model *model, const inq_json_shape *shape, json_t *value);

/* The first of the shapes that the value fits, or INQ_NONE. */
uint32_t inq_json_find_shape(const inq_json_model *model, const inq_indices *shapes, json_t *value);
bool inq_json_has_type(const inq_json_model *model, uint32_t type, json_t *value);

/* Says where and why a value does not have the type. */
void inq_json_explain(const inq_json_model *model, uint32_t type, json_t *value, inq_text *text);
