/* A black box that runs one more item after those of each question. */
#pragma once

#include <inquest/oracle.h>

typedef struct {
    inq_oracle *oracle;
    uint32_t victim;
    bool inverts; /* a pass is answered with yes */
} inq_victim_box;

/* Borrows `box`. */
INQ_MUST_CHECK inq_status inq_victim_oracle(inq_victim_box *box, inq_oracle **oracle);
