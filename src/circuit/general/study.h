/* The study of one gate, shared by study.c, which fills its table, and cover.c, which tests it. */
#ifndef INQ_CIRCUIT_GENERAL_STUDY_H
#define INQ_CIRCUIT_GENERAL_STUDY_H

#include "circuit/general/inquiry.h"

typedef struct {
    uint32_t experiment;
    uint32_t next;    /* in the same row, or INQ_NONE */
    inq_values shown; /* the values of the gate that explain its outcome, or the expected one */
} inq_probe;

typedef struct {
    inq_values permitted; /* by all of its facts and probes */
    inq_values untold;    /* rivals of its value that no probe was found for */
    uint32_t first_probe, probe_count;
} inq_row;

typedef struct {
    inq_inquiry *inquiry;
    uint32_t wire;
    inq_care care;
    inq_row *rows;
    INQ_ARRAY(inq_probe) probes;
    inq_indices waiting; /* the experiments of the last probes, which have not been asked yet */

    bool upset;              /* the table has changed */
    uint32_t counterexample; /* a probe that its row cannot agree with, or INQ_NONE */
} inq_study;

/* Makes the experiment in inquiry->experiment a probe of this row, unless it is one already. */
INQ_MUST_CHECK inq_status inq_study_plan(inq_study *study, uint32_t row, bool *planned);

/* Asks the waiting probes, if they fill a round or if `all` is set. */
INQ_MUST_CHECK inq_status inq_study_ask(inq_study *study, bool all);

/* Adds the probes that the study's care calls for. Stops once the study is upset. */
INQ_MUST_CHECK inq_status inq_study_cover(inq_study *study);

#endif
