/* Judging a model by its forecasts, and a black box by its answers. */
#pragma once

#include "circuit/network/ensemble.h"

/* Scores the best network on the experiments from `first` up to `end`, which it has not seen. */
INQ_MUST_CHECK inq_status inq_forecast_experiments(const inq_ensemble *ensemble,
                                                   const inq_perturbations *list, size_t first,
                                                   size_t end, inq_forecast *forecast);

/* Fills in the noise, the score and the misfits of a summary that has its forecasts. */
INQ_MUST_CHECK inq_status inq_judge_network(const inq_ensemble *ensemble,
                                            const inq_perturbations *list,
                                            inq_network_summary *summary);

/* INQ_BOX_BROKE if the answers from `first` on end in a run of equal ones that chance does not
 * explain. `doubtful` then gets its length. */
INQ_MUST_CHECK inq_status inq_judge_streak(const inq_perturbations *list, size_t first,
                                           uint64_t *doubtful);

/* Whether the wires that those experiments fixed were mostly read at their fixed values. */
bool inq_fixing_shows(const inq_perturbations *list, size_t first);
