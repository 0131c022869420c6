/* The minimal sets found so far that fail or cannot be told. New questions avoid them. */
#pragma once

#include "conflicts/group/constraints.h"

typedef enum {
    INQ_FOUND_CONFLICT,
    INQ_FOUND_UNTESTABLE, /* a minimal set about which the black box cannot tell */
    INQ_WITHDRAWN,        /* it passed after all, or was not minimal */
} inq_finding_kind;

typedef struct {
    inq_finding_kind kind;
    inq_indices items; /* ascending, without those that they merely need */
    uint32_t support;  /* failing sets that nothing else explains, as of the last review */
    uint32_t masked;   /* the number of a set that holds it and passes, or INQ_NONE */
} inq_finding;

typedef struct {
    const inq_constraints *rules;
    INQ_ARRAY(inq_finding) all;
    inq_indices *of_item; /* the findings that an item is in */
    inq_indices *filed;   /* each finding once, under the item that then had the fewest */
    uint64_t *filers;     /* the items with any filed */
    uint32_t conflicts;   /* how many of them are conflicts now */
    uint32_t version;     /* grows with every change */
    bool first_only;      /* one conflict is enough */
    bool refuted;         /* some finding has proved wrong, so sets were avoided without cause */
} inq_findings;

INQ_MUST_CHECK inq_status inq_findings_init(inq_findings *findings, const inq_constraints *rules,
                                            bool first_only);
void inq_findings_clear(inq_findings *findings);

INQ_MUST_CHECK inq_status inq_findings_add(inq_findings *findings, inq_finding_kind kind,
                                           inq_indices items);

/* Withdraws a finding that has proved wrong. */
void inq_findings_refute(inq_findings *findings, uint32_t finding);

/* Withdraws the findings of this kind that hold the items. */
void inq_findings_supersede(inq_findings *findings, inq_finding_kind kind, inq_indices items);

static inline bool inq_findings_suffice(const inq_findings *findings)
{
    return findings->first_only && findings->conflicts > 0;
}

static inline bool inq_finding_is_pair(inq_finding finding)
{
    return finding.kind == INQ_FOUND_CONFLICT && finding.items.size == 2;
}

/* Whether the finding stands, and the closed set holds it. */
bool inq_findings_within(const inq_findings *findings, uint32_t finding, const uint64_t *set);

/* The other item of the item's ith finding, if that stands and is a pair; or else INQ_NONE. */
uint32_t inq_findings_neighbour(const inq_findings *findings, uint32_t item, size_t i);
