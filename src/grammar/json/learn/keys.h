/* Keys of an object that no seed has. */
#pragma once

#include "grammar/json/learn/place.h"

typedef struct {
    inq_json_place *place;
    inq_json_model *model;
    json_t *base;
    json_t *values;   /* for each key, those of all seeds */
    json_t *borrowed; /* an object of those keys that only other places have */
    json_t *fresh;    /* a key that no seed has */
    inq_json_finding rest;
    uint32_t plain_keys; /* that were found to be like any other */
    inq_json_shape shape;
} inq_json_object_search;

/* Which further keys are allowed, with which values, and how many. */
INQ_MUST_CHECK inq_status inq_json_learn_further_keys(inq_json_object_search *s);

/* Adds to `values` the keys of other places that are not like any further key here. */
INQ_MUST_CHECK inq_status inq_json_borrow_keys(inq_json_object_search *s);
