/* The answers that the exact learners have had, and how closely they can be trusted. */
#ifndef INQ_TREE_EXACT_LEDGER_H
#define INQ_TREE_EXACT_LEDGER_H

#include <inquest/tree.h>

#include "base/table.h"

/* How a black box may have rounded. Each is tried only if no tree fits under the one before. */
typedef enum {
    INQ_ROUNDED_TO_DOUBLE,
    INQ_ROUNDED_AS_PRINTED, /* to the digits that its answers show, six at least */
    INQ_ROUNDED_TO_FLOAT,
    INQ_ROUNDINGS
} inq_rounding;

typedef struct {
    double distance; /* NAN if the answer was no number */
    bool saturated, unmeasurable;
    bool used; /* it shaped the tree */
} inq_ledger_entry;

typedef struct {
    inq_oracle *oracle;
    const inq_names *names;
    const inq_plan *plan;
    double similarity; /* what the answers were subtracted from, or 0 */

    inq_table pairs;                     /* those past the last entry wait to be asked */
    INQ_ARRAY(inq_ledger_entry) entries; /* of each pair */
    INQ_ARRAY(inq_question) questions;
    INQ_ARRAY(inq_answer) answers;

    bool has_gaps;        /* some answer was no number */
    double largest;       /* answer so far */
    int digits, decimals; /* the most that answers have shown */
    double done;          /* for the progress callback */
} inq_ledger;

/* Notes a pair for the next inq_ledger_ask(), unless it is known. */
INQ_MUST_CHECK inq_status inq_ledger_want(inq_ledger *ledger, uint32_t a, uint32_t b);
INQ_MUST_CHECK inq_status inq_ledger_ask(inq_ledger *ledger);
bool inq_ledger_has(const inq_ledger *ledger, uint32_t a, uint32_t b);

/* The two items of an entry. */
static inline const uint32_t *inq_ledger_pair(const inq_ledger *ledger, size_t entry)
{
    return inq_table_key(&ledger->pairs, (uint32_t)entry, NULL);
}

/* A distance that the tree needs. It is asked if it is new, and NAN if the black box has none. */
INQ_MUST_CHECK inq_status inq_ledger_use(inq_ledger *ledger, uint32_t a, uint32_t b,
                                         double *distance);

/* Twice the most by which any answer so far can be off. */
double inq_ledger_unit(const inq_ledger *ledger, inq_rounding rounding);

/* Adds the spare and the missing answers to the summary's counts. */
void inq_ledger_tally(const inq_ledger *ledger, inq_tree_summary *summary);

/* Forgets all pairs and releases the memory. */
void inq_ledger_clear(inq_ledger *ledger);

#endif
