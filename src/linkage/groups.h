/* Groups of records, and the answers between each two, which add up when groups merge. */
#pragma once

#include "base/union_find.h"
#include "linkage/judge.h"

typedef struct {
    uint32_t next[2]; /* in the list of each of the two groups */
    inq_pair_votes votes;
    bool is_settled; /* the two have been left apart since the last count */
} inq_group_link;

typedef struct {
    inq_union_find sets;
    inq_table
        leaders; /* of each link's groups, ascending; a link is dead if either leads no more */
    INQ_ARRAY(inq_group_link) links;
    uint32_t *latest_link; /* by leader */
    uint32_t *ranks;       /* by leader: the groups that it has been left apart from */
    size_t counted;        /* judgements */
} inq_record_groups;

/* Each record starts alone. Clear the groups even after a failure. */
INQ_MUST_CHECK inq_status inq_record_groups_init(inq_record_groups *groups, uint32_t size);
void inq_record_groups_clear(inq_record_groups *groups);

/* Adds the judgements that have arrived since the last call. */
INQ_MUST_CHECK inq_status inq_record_groups_count(inq_record_groups *groups,
                                                  const inq_judge *judge);

/* Counts all judgements anew, as is due after `sets` is replaced. */
INQ_MUST_CHECK inq_status inq_record_groups_recount(inq_record_groups *groups,
                                                    const inq_judge *judge);

/* The link between the different groups of two records, or null. Valid until a link is made. */
inq_group_link *inq_record_groups_find(const inq_record_groups *groups, uint32_t a, uint32_t b);

/* The same, but makes it if there is none. */
INQ_MUST_CHECK inq_status inq_record_groups_link(inq_record_groups *groups, uint32_t a, uint32_t b,
                                                 inq_group_link **link);

/* Merges the different groups of two records. */
INQ_MUST_CHECK inq_status inq_record_groups_join(inq_record_groups *groups, uint32_t a, uint32_t b);

/* The pairs of groups without any answer. Only right after a recount. */
uint64_t inq_record_groups_unmet(const inq_record_groups *groups);

/* The groups of one record. */
uint32_t inq_record_groups_loners(const inq_record_groups *groups, uint32_t records);

static inline uint32_t inq_record_groups_size(const inq_record_groups *groups, uint32_t record)
{
    return groups->sets.size[groups->sets.leader[record]];
}
