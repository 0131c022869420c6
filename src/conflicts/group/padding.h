/* Tests that work around "cannot tell", by asking the same set with one item more. */
#pragma once

#include "conflicts/group/testing.h"

typedef struct {
    inq_group_testing *testing;
    inq_independent_set padded; /* private */
    uint32_t tries;             /* around a set that cannot be told; more once that has helped */
} inq_padding;

/* As inq_tests_verdict(). One padded set that passes clears the items. A failure may be due to the
 * added item, so it takes two. */
inq_test inq_padding_test(inq_padding *padding, inq_indices items, inq_error_bound bound);

/* Whether the items hold a finding of that kind: yes, no or pending. */
inq_test inq_padding_seek(inq_padding *padding, inq_finding_kind sought, inq_indices items,
                          inq_error_bound bound);
