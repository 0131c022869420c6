/* A model as an ordinary grammar, with a nonterminal for a type and a rule for a shape.
 *
 *   =1  "integer 0..150"  date  any    a value, or a set of them
 *   string("2..2 of [A-Z]", ...)       a pattern
 *   object(member, ..., rest)          and likewise "array 1..5"(...), whose keys are positions
 *   member   .key(value), or "no .key"
 *   rest     end, or item(value, rest), or other(key, value, rest)
 *
 * The rules of the nonterminal `doubt`, which nothing uses, keep the model's doubts. */
#pragma once

#include "grammar/grammar.h"
#include "grammar/json/model.h"

#define INQ_JSON_PRESENT "."
#define INQ_JSON_ABSENT "no ."
#define INQ_JSON_DOUBT "doubt"

/* The types that can be reached from one. Needs clearing even after a failure. */
typedef struct {
    inq_indices reached; /* breadth first */
    inq_names *names;    /* in that order, each after the key under which it is first found */
    uint32_t *numbers;   /* by type: its place in that order, or INQ_NONE */
    uint32_t *users;     /* by type: how many members have it */
} inq_json_census;

INQ_MUST_CHECK inq_status inq_json_take_census(const inq_json_model *model, uint32_t root,
                                               inq_json_census *census);
void inq_json_census_clear(inq_json_census *census);

/* Makes the node of a tree. Its label is `prefix` and then `name`. */
INQ_MUST_CHECK inq_status inq_json_node(inq_algebra *algebra, const char *prefix, const char *name,
                                        const uint32_t *arguments, size_t size, uint32_t *term);

/* The same for a shape. Of a string it adds the runs to `arguments` itself. */
INQ_MUST_CHECK inq_status inq_json_shape_node(inq_algebra *algebra, const inq_json_shape *shape,
                                              inq_indices *arguments, uint32_t *term);

INQ_MUST_CHECK inq_status inq_json_to_grammar(const inq_json_model *model, uint32_t root,
                                              inq_grammar **grammar);

/* These read what inq_json_label_write() and inq_json_run_write() write, and nothing else. A shape
 * needs clearing even after a failure. */
INQ_MUST_CHECK inq_status inq_json_label_read(const char *label, inq_json_shape *shape);
INQ_MUST_CHECK inq_status inq_json_run_read(const char *label, inq_json_shape *string);

/* Adds the grammar's types to a model. INQ_BAD_INPUT if it has not the form above. */
INQ_MUST_CHECK inq_status inq_json_from_grammar(const inq_grammar *grammar, inq_json_model *model,
                                                uint32_t *root);
