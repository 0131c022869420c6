/* Conflicts: the minimal sets of items on which a black box fails, found by asking whether a set
 * holds any (INQ_ASK_ANY). Where every conflict is a pair, this is learning a graph by edge
 * detection. */
#ifndef INQUEST_CONFLICTS_H
#define INQUEST_CONFLICTS_H

#include <inquest/oracle.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Named items, and conflicts among them ---- */

typedef struct inq_conflicts inq_conflicts;

/* Items without conflicts. Copies the names. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_new(const inq_names *names,
                                                    inq_conflicts **conflicts);
INQ_API void inq_conflicts_free(inq_conflicts *conflicts);

/* Adds a conflict, unless it is there already. Its items may come in any order. INQ_BAD_INPUT if
 * there are none, or one is unknown or comes twice. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_add(inq_conflicts *conflicts, const uint32_t *items,
                                                    size_t size);

INQ_API const inq_names *inq_conflicts_names(const inq_conflicts *conflicts);
INQ_API uint32_t inq_conflicts_size(const inq_conflicts *conflicts);

/* A conflict's items, ascending; valid until the next is added. A learner's result has the smaller
 * conflicts first, and equal ones in the order of their items. */
INQ_API const uint32_t *inq_conflicts_at(const inq_conflicts *conflicts, uint32_t index,
                                         size_t *size);

/* Reads one conflict a line, its items separated by tabs; "tsv" is the only format. With `names`,
 * any other name is refused; with null, the items are those that the lines name. At most 256 MiB.
 */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_read(inq_source *source, const char *format,
                                                     const inq_names *names,
                                                     inq_conflicts **conflicts);

/* The formats are "tsv", the default, and "json": {"items": [name], "conflicts": [[name]],
 * "drop": [name], "untested": [[name]], "needs": [[name, name]], "masking": [{"conflict": [name],
 * "passes_with": [name]}]}, with "size_limit": number and "heaviest": [name] if there is one. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_write(const inq_conflicts *conflicts,
                                                      const char *format, char **text);

/* A black box that fails on the sets that hold a conflict. Borrows `conflicts`. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_simulate(const inq_conflicts *conflicts,
                                                         inq_oracle **oracle);

/* ---- Items that need others ---- */

typedef struct inq_needs inq_needs;

/* No needs yet, among `items` items. */
INQ_API INQ_MUST_CHECK inq_status inq_needs_new(uint32_t items, inq_needs **needs);
INQ_API void inq_needs_free(inq_needs *needs);

/* `item` never comes without `needed`. Needs carry over, and may form cycles. */
INQ_API INQ_MUST_CHECK inq_status inq_needs_add(inq_needs *needs, uint32_t item, uint32_t needed);

/* Reads lines of ITEM<tab>NEEDED..., all of them among `names`. At most 256 MiB. */
INQ_API INQ_MUST_CHECK inq_status inq_needs_read(inq_source *source, const inq_names *names,
                                                 inq_needs **needs);

/* ---- Learning ---- */

typedef enum {
    INQ_CONFLICTS_WEIGHTED,     /* questions with an even chance of failing */
    INQ_CONFLICTS_ANGLUIN_CHEN, /* colouring and binary search; singles and pairs only */
    INQ_CONFLICTS_DDMIN,        /* Zeller's delta debugging, run until nothing fails */
} inq_conflicts_method;

enum {
    INQ_CONFLICTS_MOST_SIZE = 16
};

/* All zeros is a good default. */
typedef struct {
    inq_conflicts_method method;
    uint32_t size;      /* complete up to combinations of this many items; 0 means 2 */
    uint32_t max_items; /* the most items in a question; 0 for no limit */
    bool first;         /* stop at one conflict */
    bool masked;        /* seek conflicts that other items hide, even if not all items pass */

    const uint32_t *always; /* items that are in every question, and in no conflict */
    size_t always_size;
    const inq_needs *needs; /* optional */

    /* A promise that every conflict is a pair. Then no single item is asked and no items to drop
     * are sought; a set that fails although all of its pairs pass is INQ_CONTRADICTION, and a pair
     * that cannot be told INQ_BOX_BROKE. */
    bool graph;

    /* Optional: the edges of an old map, two items each. They are asked first, one by one, and the
     * search takes other pairs to be seldom in conflict. */
    const uint32_t *expected;
    size_t expected_pairs;
} inq_conflicts_options;

/* Finds every conflict of up to `size` items, and the larger ones that it meets. `options` may be
 * null. For m random pairs among n items it takes a few percent more than the information bound,
 * log2 C(C(n, 2), m) questions; that is measured, not proved. Angluin and Chen's takes O(m log n).
 * Completeness assumes that a set which holds a conflict fails, at least on most runs.
 *
 * If all items pass together, it seeks conflicts that other items hide. If sets fail by their size,
 * it finds that size and goes on below it.
 *
 * The plan's `reliable` also promises that no item masks another, unless `masked` is set. Then each
 * combination passes once, nothing is repeated, and a graph's edges may be inferred.
 *
 * After INQ_BUDGET_SPENT, *conflicts holds those confirmed so far. INQ_CONTRADICTION if the black
 * box fails without any item, is too erratic to learn from, or is seen to break a promise.
 * INQ_BOX_BROKE if it has stopped failing or passing for good, as when it keeps state.
 * INQ_TOO_LARGE past 1,000,000 items, or 100,000 for a graph, which takes n^2 / 8 bytes. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_learn(inq_oracle *oracle, const inq_names *names,
                                                      const inq_conflicts_options *options,
                                                      const inq_plan *plan,
                                                      inq_conflicts **conflicts);

/* ---- What a learner leaves beside the conflicts; empty if they came from elsewhere ---- */

typedef struct {
    /* "complete"; "partial" if some combinations are untested or oversized; "first" if it stopped
     * at one conflict; "unfinished" if the budget ran out. The string is static. */
    const char *verdict;

    /* The questions that it takes to ask every combination up to the size that was sought, but for
     * those with an item that fails alone. */
    double brute_force;

    uint32_t size; /* complete up to this many items, but for the untested; 0 if it stopped early */
    uint32_t covers;  /* every other combination of that size was in this many passing runs */
    bool unmasked;    /* conflicts that other items hide were sought */
    bool all_pass;    /* the items pass all together */
    bool none_fails;  /* the black box fails without any item, and was taken to mean all by that */
    bool parts_asked; /* each conflict less any one item passed alone, not only in larger sets */
    bool drop_confirmed; /* what the dropped items leave has passed */
    uint32_t inferred;   /* conflicts that it could not tell about, or about a part of, alone */
    uint64_t oversized;  /* combinations that, with their needs, are larger than `max_items` */

    bool erratic;         /* one question has had both answers; then these are estimates of */
    double miss_rate;     /* the share of runs that pass although they hold a conflict */
    double spurious_rate; /* and that fail although they hold none */

    bool reliable; /* the result rests on the plan's promise of that name */

    /* Sets of more items than this can fail by their size alone, and were then avoided; or 0. */
    uint32_t size_limit;
} inq_conflicts_evidence;

INQ_API inq_conflicts_evidence inq_conflicts_shown(const inq_conflicts *conflicts);

/* The same in words: what has been shown, and what was assumed. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_describe(const inq_conflicts *conflicts,
                                                         char **text);

/* Items without which the rest hold no conflict, with the items that need them; ascending. */
INQ_API const uint32_t *inq_conflicts_drop(const inq_conflicts *conflicts, size_t *size);

/* Sets those items, for conflicts that came from elsewhere. INQ_BAD_INPUT unless they ascend. */
INQ_API INQ_MUST_CHECK inq_status inq_conflicts_set_drop(inq_conflicts *conflicts,
                                                         const uint32_t *items, size_t size);

/* The question that shows a conflict: its items, those they need and those always there. */
INQ_API const uint32_t *inq_conflicts_witness(const inq_conflicts *conflicts, uint32_t index,
                                              size_t *size);

/* Further items with which a conflict was seen to pass, run after run; usually none. */
INQ_API const uint32_t *inq_conflicts_mask(const inq_conflicts *conflicts, uint32_t index,
                                           size_t *size);

/* Two items each: the black box could not tell about the first until the second was there, so it
 * was taken to need it. */
INQ_API const uint32_t *inq_conflicts_guessed_needs(const inq_conflicts *conflicts, size_t *pairs);

/* Under a `size_limit`: the items that count for more than several others together; ascending. */
INQ_API const uint32_t *inq_conflicts_heaviest(const inq_conflicts *conflicts, size_t *size);

/* A combination about which the black box cannot tell, or null past the last. Conflicts that hold
 * one were not sought. */
INQ_API const uint32_t *inq_conflicts_untested(const inq_conflicts *conflicts, uint32_t index,
                                               size_t *size);

#ifdef __cplusplus
}
#endif

#endif
