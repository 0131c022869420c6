/* The inside of a list of conflicts, for the learner that fills it. */
#pragma once

#include <inquest/conflicts.h>

#include "base/table.h"

#include <glib.h>

typedef struct {
    inq_indices witness, mask;
} inq_conflict_notes;

struct inq_conflicts {
    inq_names *names;
    inq_table sets, untested;            /* each key is a list of ascending items */
    INQ_ARRAY(inq_conflict_notes) notes; /* for each of `sets`, or empty */
    inq_indices drop, guessed_needs, heaviest;
    inq_conflicts_evidence evidence;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_conflicts, inq_conflicts_free)
