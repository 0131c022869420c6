/* A list of items that fails if it keeps a hidden core, for the tests and the benchmark. */
#pragma once

#include <inquest/reduce.h>

#include "support/harness.h"

typedef struct {
    uint32_t core;
    double tangled; /* the share of the other items that are invalid without an earlier one */
    double hidden;  /* the share of failures that do not show */
} test_program_settings;

/* Its settings are a test_program_settings. */
test_learner test_program_learner(const test_program_settings *settings);
