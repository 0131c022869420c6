/* A place is an accepted document with a hole, and its type is the set of values that are accepted
 * in that hole. Seeds are the values that the examples suggest for it. */
#pragma once

#include "grammar/json/draw.h"
#include "grammar/json/learn/tuning.h"
#include "query/queries.h"

typedef struct inq_json_place inq_json_place;

typedef struct {
    size_t start, size; /* in `logged` */
    uint32_t depth;     /* of the place that asked */
    bool accepted;
    bool is_typical; /* among the first of its verdict at that place */
} inq_json_log_entry;

/* A type, and the questions from which it was learned. Their texts begin and end with those of its
 * place, so they can be put again at another. */
typedef struct {
    uint32_t type, depth, probes;
    uint64_t key; /* a hash of the one above the hole */
    size_t before, after, first, end;
    bool only_objects; /* among the values are asked about again */
} inq_json_finding;

typedef struct {
    inq_queries *queries;
    inq_json_model model;
    json_t *values; /* for each key, some that the examples have under it */
    json_t *beside; /* and an object of the keys that they have beside it */
    bool is_spent;  /* the budget; seeds are then believed, and all else counts as rejected */

    /* Places and their members call each other through this. */
    inq_status (*learn)(inq_json_place *place, uint32_t *type);

    INQ_ARRAY(inq_json_log_entry) log;
    inq_text logged, question;
    INQ_ARRAY(inq_json_finding) findings;
    json_t *refuted; /* an object with the recursions that have proved false */
} inq_json_learner;

struct inq_json_place {
    inq_json_learner *learner;
    inq_json_place *parent;
    inq_text before, after; /* the hole */
    inq_text path;
    const char *key; /* above the hole; "" for an item */
    uint32_t depth, unseen_depth;
    json_t *seeds;
    bool has_guesses;              /* the seeds come from other places */
    json_t *named;                 /* borrowed; if the hole is a key, those that it must not be */
    json_t *neighbours;            /* borrowed; if the hole is in a list, the other items */
    const inq_json_finding *alike; /* optional: a type that it may well have */

    uint32_t type, probes; /* the second has a bit for each that is accepted */
    inq_indices shapes;    /* so far */
    inq_random random;
    uint32_t verdicts[2], patterns; /* so far */
    json_t *witness;                /* the container that is being generalised */
    json_t *ties;                   /* an object: how each key is known to bear on others */
    json_t *recursions;             /* places below that are taken to have this type */
    bool has_enumeration;
    bool is_outdated; /* what was just found out calls for another pass */
};

/* ---- Places. Each starts as all zeros, and needs clearing even after a failure ---- */

INQ_MUST_CHECK inq_status inq_json_place_root(inq_json_learner *learner, inq_json_place *place);

/* The hole is under `key` in an object at the parent. `step` ends its path. */
INQ_MUST_CHECK inq_status inq_json_place_member(inq_json_place *parent, json_t *object,
                                                const char *key, const char *step,
                                                inq_json_place *place);

/* The hole is a further key, with that value. */
INQ_MUST_CHECK inq_status inq_json_place_key(inq_json_place *parent, json_t *object, json_t *value,
                                             inq_json_place *place);

/* The hole is at `index` in an array, which may be just past its end. */
INQ_MUST_CHECK inq_status inq_json_place_item(inq_json_place *parent, json_t *array, size_t index,
                                              const char *step, inq_json_place *place);
void inq_json_place_clear(inq_json_place *place);

/* Passes over a seed that is there. */
INQ_MUST_CHECK inq_status inq_json_add_seed(inq_json_place *place, json_t *value);

static inline bool inq_json_is_covered(const inq_json_place *place, json_t *value)
{
    return inq_json_find_shape(&place->learner->model, &place->shapes, value) != INQ_NONE;
}

/* Adds "At PATH, " and the words to the model's doubts. */
INQ_MUST_CHECK inq_status inq_json_doubt(inq_json_place *place, const char *words);

/* ---- Questions ---- */

/* The verdict is confirmed, since nothing else may contradict it. */
INQ_MUST_CHECK inq_status inq_json_ask(inq_json_place *place, json_t *value, bool *accepted);

/* The same, taking over the reference. */
INQ_MUST_CHECK inq_status inq_json_ask_new(inq_json_place *place, json_t *value, bool *accepted);

/* Confirms only a verdict that is not the expected one. */
INQ_MUST_CHECK inq_status inq_json_expect(inq_json_place *place, json_t *value, bool expected,
                                          bool *agrees);

/* Puts questions into the coming round, so that they can be answered side by side. */
INQ_MUST_CHECK inq_status inq_json_ask_ahead(inq_json_place *place, json_t *values,
                                             inq_confidence confidence);

/* Adds the latest seeds that fit the shape. A counterexample to the last hypothesis is one. */
INQ_MUST_CHECK inq_status inq_json_add_late_seeds(const inq_json_place *place,
                                                  const inq_json_shape *shape, json_t *members);

/* Gives the first of those and of `count` random members that is rejected, or null. */
INQ_MUST_CHECK inq_status inq_json_test_shape(inq_json_place *place, const inq_json_shape *shape,
                                              uint32_t count, json_t **rejected);

/* Whether the questions behind a finding have the same verdicts here. */
INQ_MUST_CHECK inq_status inq_json_replay(inq_json_place *place, inq_json_finding finding,
                                          bool *agrees);

/* Values by number, such as strings by their length. */
typedef struct {
    json_t *(*make)(const void *context, int64_t number);
    const void *context;
} inq_json_series;

/* The last accepted number on the way from `inside`, which is one, to `far`. Tries round numbers
 * first. */
INQ_MUST_CHECK inq_status inq_json_find_edge(inq_json_place *place, inq_json_series series,
                                             int64_t inside, int64_t far, int64_t *edge);

/* The same upwards for a count, which is infinite if `far` is accepted. */
INQ_MUST_CHECK inq_status inq_json_find_most(inq_json_place *place, inq_json_series series,
                                             int64_t inside, int64_t far, double *most);
