#ifndef INQ_GRAMMAR_ASSOCIATIVE_H
#define INQ_GRAMMAR_ASSOCIATIVE_H

#include "grammar/rules.h"

/* `head` derives (a & b) & c by `rule`, and does not derive a & (b & c). */
typedef struct {
    uint32_t rule; /* INQ_NONE if the table is associative */
    uint32_t head, a, b, c;
} inq_nonassociative;

/* Cubic in the states at worst, so INQ_TOO_LARGE past 200 million pairs of rules to compare. */
INQ_MUST_CHECK inq_status inq_find_nonassociative(const inq_rules *rules,
                                                  inq_nonassociative *found);

#endif
