/* What the stages of record linkage share. */
#pragma once

#include "base/random.h"
#include "linkage/groups.h"
#include "linkage/model.h"
#include "linkage/neighbours.h"

typedef struct {
    const inq_linkage_options *options;
    const inq_plan *plan;
    inq_random random;
    inq_judge judge;
    inq_record_groups groups;
    inq_neighbours neighbours;
    inq_match_model model;
} inq_linker;

static inline inq_status inq_linker_fit(inq_linker *linker)
{
    return inq_match_model_fit(&linker->model, &linker->judge, &linker->groups.sets);
}
