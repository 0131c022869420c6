#pragma once

#include <stddef.h>

/* The value that sorting would put at `rank`, or 0 if there are none. Reorders the values. */
float inq_select(float *values, size_t size, size_t rank);

static inline float inq_median(float *values, size_t size)
{
    return inq_select(values, size, size / 2);
}
