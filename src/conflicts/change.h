/* A black box that keeps state gives one answer for good from some run on. Chance makes such
 * streaks too, but they end when the sets that had the other answer are asked again. */
#pragma once

#include "conflicts/group/testing.h"

/* Asks once more the set that has most nearly always failed, or passed. */
INQ_MUST_CHECK inq_status inq_group_repeat_steadiest(inq_tests *tests, bool failure);

/* The latest answers were all alike. Asks the sets that used to give the other, until one does.
 * INQ_BOX_BROKE if the black box has changed for good. */
INQ_MUST_CHECK inq_status inq_group_check_change(inq_group_testing *testing);
