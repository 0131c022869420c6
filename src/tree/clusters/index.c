/* Finds links through an inverted index, as prefix filtering does for similarity joins (Chaudhuri,
 * Ganti and Kaushik, 2006).
 *
 * A linked item differs at t sites at most. So of any k > t of an item's sites, it has the same
 * state, or none, at k - t or more. Each item takes the k sites where the fewest others do, counts
 * who is listed there, and is compared with those who reach k - t. No link can be missed.
 *
 * Items go by the clusters found so far, the largest first, and look only at earlier clusters. A
 * large outbreak of nearly identical items thus costs nothing. */
#include "tree/clusters/search.h"

#include <math.h>
#include <stdlib.h>

enum {
    MOST_STATES = 1 << 26, /* in all sites together */
    ITEMS_PER_ADVANCE = 64,
};

/* A state is a site and a code. */
typedef struct {
    uint32_t state, holders; /* those without a state at the site count too */
} choice;

typedef struct {
    uint32_t *at; /* null unless some item looks here */
    uint32_t size;
} rank_list;

typedef struct {
    inq_links *links;
    uint32_t tolerated, wanted; /* t and k */
    uint32_t *members, *starts;
    uint8_t *codes;     /* of one item */
    uint32_t *holders;  /* by state */
    choice *choices;    /* twice `wanted`, for one item */
    inq_indices chosen; /* `wanted` states for each rank; INQ_NONE where it has too few */
    rank_list *lists;   /* by state */
    uint64_t *hits;     /* by rank, counted up from a base that rises with each search */
} state_index;

static size_t count_states(const inq_sites *sites)
{
    return sites->width * sites->codes;
}

static void state_index_clear(state_index *x)
{
    for (size_t state = 0; x->lists && state < count_states(x->links->sites); state++)
        inq_free(x->lists[state].at);
    INQ_FREE(x->members, x->starts, x->codes, x->holders, x->choices, x->chosen.at, x->lists,
             x->hits);
}

bool inq_links_suit_index(const inq_links *links)
{
    const inq_sites *sites = links->sites;
    return count_states(sites) <= MOST_STATES &&
           links->limit / sites->least_difference <
               inq_cluster_tuning.most_indexed_share * (double)sites->width;
}

/* There are three passes over the items. */
static inq_status spell(state_index *x, uint32_t pass, uint32_t rank)
{
    inq_links *links = x->links;
    links->sites->spell(links->sites, x->members[rank], x->codes);
    links->done = (pass + (double)rank / links->size) / 3;
    return rank % ITEMS_PER_ADVANCE ? INQ_OK : inq_links_advance(links);
}

static int by_holders(const void *first, const void *second)
{
    const choice *a = first, *b = second;
    if (a->holders != b->holders)
        return a->holders < b->holders ? -1 : 1;
    return (a->state > b->state) - (a->state < b->state);
}

static inq_status open_list(state_index *x, uint32_t state)
{
    return x->lists[state].at ? INQ_OK : INQ_NEW(x->lists[state].at, x->holders[state]);
}

static inq_status choose_states(state_index *x, uint32_t *chosen)
{
    const uint32_t width = (uint32_t)x->links->sites->width, codes = x->links->sites->codes;
    uint32_t size = 0, cutoff = UINT32_MAX;
    for (uint32_t site = 0; site < width; site++) {
        const uint32_t none = site * codes, state = none + x->codes[site];
        const uint32_t holders = x->holders[state] + x->holders[none];
        if (holders >= cutoff || state == none)
            continue;
        x->choices[size++] = (choice){state, holders};
        if (size == 2 * x->wanted) {
            qsort(x->choices, size, sizeof *x->choices, by_holders);
            size = x->wanted;
            cutoff = x->choices[size - 1].holders;
        }
    }
    qsort(x->choices, size, sizeof *x->choices, by_holders);
    for (uint32_t i = 0; i < x->wanted; i++) {
        chosen[i] = i < size ? x->choices[i].state : INQ_NONE;
        if (i < size) {
            INQ_TRY(open_list(x, chosen[i]));
            INQ_TRY(open_list(x, chosen[i] - chosen[i] % codes));
        }
    }
    return INQ_OK;
}

static inq_status try_pair(state_index *x, uint32_t rank, uint32_t other)
{
    const uint32_t a = x->members[rank], b = x->members[other];
    if (inq_links_are_joined(x->links, a, b))
        return INQ_OK;
    INQ_TRY(inq_links_add(x->links, a, b, 0));
    return inq_links_are_due(x->links) ? inq_links_flush(x->links) : INQ_OK;
}

/* Tries those of the ranks below `end` that could be linked to this one. */
static inq_status look_up(state_index *x, uint32_t rank, uint32_t end)
{
    const uint32_t *chosen = x->chosen.at + (size_t)rank * x->wanted;
    uint32_t size = 0;
    while (size < x->wanted && chosen[size] != INQ_NONE)
        size++;
    for (uint32_t other = 0; size <= x->tolerated && other < end; other++)
        INQ_TRY(try_pair(x, rank, other));

    const uint64_t base = (uint64_t)rank * x->wanted, enough = base + size - x->tolerated;
    for (uint32_t i = 0; size > x->tolerated && i < 2 * size; i++) {
        const uint32_t state = chosen[i / 2];
        const rank_list list = x->lists[i % 2 ? state - state % x->links->sites->codes : state];
        for (const uint32_t *other = list.at; other < list.at + list.size && *other < end;
             other++) {
            x->hits[*other] = INQ_MAX(x->hits[*other], base) + 1;
            if (x->hits[*other] == enough)
                INQ_TRY(try_pair(x, rank, *other));
        }
    }
    return INQ_OK;
}

static void enter(state_index *x, uint32_t rank)
{
    const size_t width = x->links->sites->width, codes = x->links->sites->codes;
    for (size_t site = 0; site < width; site++) {
        rank_list *list = &x->lists[site * codes + x->codes[site]];
        if (list->at)
            list->at[list->size++] = rank;
    }
}

inq_status inq_links_try_indexed(inq_links *links)
{
    const inq_sites *sites = links->sites;
    const size_t width = sites->width, codes = sites->codes;
    INQ_AUTO_CLEAR(state_index_clear) state_index x = {links};
    x.tolerated = (uint32_t)floor(links->limit / sites->least_difference);
    x.wanted = x.tolerated + 1 + x.tolerated / 2 + inq_cluster_tuning.spare_sites;
    const uint32_t clusters = links->sets.count;
    INQ_TRY(inq_links_arrange(links, &x.members, &x.starts));
    INQ_TRY(INQ_NEW(x.codes, width));
    INQ_TRY(INQ_NEW(x.holders, count_states(sites)));
    INQ_TRY(INQ_NEW(x.lists, count_states(sites)));
    INQ_TRY(INQ_NEW(x.choices, 2 * (size_t)x.wanted));
    INQ_TRY(INQ_NEW(x.hits, links->size));
    INQ_TRY(INQ_RESIZE(x.chosen, (size_t)links->size * x.wanted));

    for (uint32_t rank = 0; rank < links->size; rank++) {
        INQ_TRY(spell(&x, 0, rank));
        for (size_t site = 0; site < width; site++)
            x.holders[site * codes + x.codes[site]]++;
    }
    for (uint32_t rank = x.starts[1]; rank < links->size; rank++) {
        INQ_TRY(spell(&x, 1, rank));
        INQ_TRY(choose_states(&x, x.chosen.at + (size_t)rank * x.wanted));
    }
    for (uint32_t cluster = 0; cluster < clusters; cluster++) {
        for (uint32_t rank = x.starts[cluster]; rank < x.starts[cluster + 1]; rank++) {
            INQ_TRY(spell(&x, 2, rank));
            if (cluster > 0)
                INQ_TRY(look_up(&x, rank, x.starts[cluster]));
            enter(&x, rank);
        }
    }
    return inq_links_flush(links);
}
