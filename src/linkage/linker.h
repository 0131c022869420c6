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

static inline void inq_linker_fit(inq_linker *linker)
{
    inq_match_model_fit(&linker->model, &linker->judge, &linker->groups.sets);
}

/* Fits only if the answers have grown by this factor since the last fit. */
static inline void inq_linker_refit(inq_linker *linker, double growth)
{
    if ((double)linker->judge.judgements.size >= growth * (double)linker->model.fitted)
        inq_linker_fit(linker);
}
