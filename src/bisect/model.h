/* How well a culprit explains the answers, whatever the rates of error or the noise may be. */
#pragma once

#include <inquest/bisect.h>

typedef struct {
    uint32_t item;
    double value;
    double scaled; /* a number, on the scale on which its noise is taken to be even */
    bool is_after; /* the item descends from the culprit that is being tried */
} inq_observation;

typedef struct {
    double log_likelihood;

    /* How often an answer seems to be from the other side: after the culprit, and before it. */
    double hidden, spurious;
} inq_explanation;

/* ---- Yes or no ---- */

inq_explanation inq_rates_explain(const inq_observation *readings, size_t size);

/* The log-likelihood if all items fail equally often. */
double inq_rates_explain_flat(const inq_observation *readings, size_t size);

/* ---- Numbers ---- */

/* Sorts the readings by value, as the functions below need them, and scales them. Returns the least
 * noise that their rounding allows. `is_erratic` says that some item has had two values. */
double inq_levels_prepare(inq_observation *readings, size_t size, bool is_erratic);

/* If all readings are on one side, this is the likelihood that there is no step. */
inq_explanation inq_levels_explain(const inq_observation *readings, size_t size,
                                   double least_noise);

/* `first` and `last` are the items that serve as the ends. A level without readings is NaN. */
inq_shift inq_levels_step(const inq_observation *readings, size_t size, uint32_t first,
                          uint32_t last);
