/* The inside of a result. */
#pragma once

#include <inquest/linkage.h>

#include "base/union_find.h"

#include <glib.h>

struct inq_linkage {
    inq_names *names;
    uint32_t size;
    uint32_t *group; /* of each record */
    uint32_t *next;  /* the record after it in its group, or INQ_NONE */
    INQ_ARRAY(inq_linkage_doubt) doubts;
    bool is_exhaustive;
    bool is_past_text; /* the pairs that the text suggests are done */
    uint32_t loners;   /* groups of one record */
    uint32_t
        most_missed;  /* of their duplicates, by a sample of pairs; `loners` if it sets no bound */
    bool is_yes_weak; /* the judge errs too often to join two of them with unlike text */
    uint32_t chance_size; /* wrong answers alone would form groups this large; 0 if none of three */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_linkage, inq_linkage_free)

/* Without doubts. Free *linkage even after a failure. */
INQ_MUST_CHECK inq_status inq_linkage_from_sets(const inq_names *names, const inq_union_find *sets,
                                                inq_linkage **linkage);
