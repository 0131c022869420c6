/* Control questions: those whose answer is known, so that they show what the black box is like.
 * Single items show how often it fails without a cause, and earlier sets whether it has changed. */
#pragma once

#include "conflicts/group/testing.h"

/* Among the many sets of a run, some fail more often than others by chance alone. Whether those
 * with a conflict may be no more than that. */
static inline bool inq_group_lacks_contrast(const inq_group_testing *testing)
{
    const inq_noise *noise = inq_group_noise(testing);
    return noise->erratic && testing->findings.conflicts > 0 &&
           inq_noise_contrast(noise) < inq_conflicts_tuning.least_contrast;
}

/* Asks single items until the rates of error can be told apart. INQ_CONTRADICTION if there are too
 * many errors to learn. At the end of a run, it also asks until a coin is ruled out, and
 * repeats conflicts that lack contrast. */
INQ_MUST_CHECK inq_status inq_group_check_rates(inq_group_testing *testing, bool at_end);

/* The latest answers were all alike. Asks the sets that used to give the other, until one does.
 * INQ_BOX_BROKE if the black box has changed for good. */
INQ_MUST_CHECK inq_status inq_group_check_change(inq_group_testing *testing);

/* For a run that ends with many failures and no conflict. Failures without a cause strike single
 * items too; INQ_CONTRADICTION if these do not. */
INQ_MUST_CHECK inq_status inq_group_check_spurious(inq_group_testing *testing);

/* INQ_CONTRADICTION if the black box fails always or at random, whatever it is given. */
INQ_MUST_CHECK inq_status inq_group_check_empty_set(inq_group_testing *testing);
