/* The combinations that new questions must avoid, and blends of items that avoid them. */
#ifndef INQ_CONFLICTS_FINDINGS_H
#define INQ_CONFLICTS_FINDINGS_H

#include "conflicts/constraints.h"

typedef enum {
    INQ_FOUND_CONFLICT,
    INQ_FOUND_OBSTACLE, /* a minimal set about which the black box cannot tell */
    INQ_FOUND_IN_ERROR, /* it passed after all, or was not minimal */
} inq_finding_kind;

typedef struct {
    inq_finding_kind kind;
    uint32_t size;
    size_t start;     /* of its items, which ascend and leave out those they merely need */
    uint32_t support; /* failing sets that nothing else explains, as of the last review */
    uint32_t masked;  /* the logbook's entry for a set that holds it and passes, or INQ_NONE */
} inq_finding;

typedef struct {
    const inq_constraints *rules;
    INQ_ARRAY(inq_finding) all;
    inq_indices items;
    inq_indices *of_item; /* the findings that an item is in */
    uint32_t conflicts;   /* how many of them are conflicts now */
    uint32_t version;     /* grows with every change */
} inq_findings;

INQ_MUST_CHECK inq_status inq_findings_init(inq_findings *findings, const inq_constraints *rules);
void inq_findings_clear(inq_findings *findings);

INQ_MUST_CHECK inq_status inq_findings_add(inq_findings *findings, inq_finding_kind kind,
                                           const uint32_t *items, size_t size);
void inq_findings_withdraw(inq_findings *findings, uint32_t finding);

/* Withdraws the findings of its kind that hold the last one. */
void inq_findings_supersede(inq_findings *findings);

/* Valid until the next is added. */
static inline const uint32_t *inq_findings_items(const inq_findings *findings, uint32_t finding)
{
    return findings->items.at + findings->all.at[finding].start;
}

/* Whether the finding stands, and the closed set holds it. */
bool inq_findings_within(const inq_findings *findings, uint32_t finding, const uint64_t *set);

/* The other item of a finding that stands and is a pair, or else INQ_NONE. */
uint32_t inq_findings_rival(const inq_findings *findings, uint32_t finding, uint32_t item);

/* A closed set that fits into a question and holds no finding. */
typedef struct {
    const inq_findings *findings;
    inq_indices items; /* in the order of their arrival; has room for all */
    uint64_t *set;
    uint64_t *barred; /* items that are known not to fit */
    uint32_t room;
} inq_blend;

INQ_MUST_CHECK inq_status inq_blend_init(inq_blend *blend, const inq_findings *findings);
void inq_blend_clear(inq_blend *blend);
void inq_blend_restart(inq_blend *blend);

typedef enum {
    INQ_BLEND_FITS,
    INQ_BLEND_CLASHES,
    INQ_BLEND_OVERFLOWS,
} inq_blend_fit;

/* Adds the items with their needs, or else none of them. */
inq_blend_fit inq_blend_add(inq_blend *blend, const uint32_t *items, size_t size);

#endif
