/* Control questions: single items and the empty set, which seldom hold a conflict, and so show how
 * often the black box fails without a cause. */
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

/* For a run that ends with many failures and no conflict. Failures without a cause strike single
 * items too; INQ_CONTRADICTION if these do not. */
INQ_MUST_CHECK inq_status inq_group_check_spurious(inq_group_testing *testing);

/* INQ_CONTRADICTION if the black box fails always or at random, whatever it is given. */
INQ_MUST_CHECK inq_status inq_group_check_empty_set(inq_group_testing *testing);
