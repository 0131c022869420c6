/* Tables of tuning constants. A table is a macro that lists X(type, name, value) for each. */
#pragma once

#include <stdint.h>

#define INQ_TUNING_MEMBER(type, name, value) type name;
#define INQ_TUNING_VALUE(type, name, value) value,

/* Defines a constant struct with those members. */
#define INQ_TUNING(name, TABLE)  \
    static const struct {        \
        TABLE(INQ_TUNING_MEMBER) \
    }(name) = {TABLE(INQ_TUNING_VALUE)}
