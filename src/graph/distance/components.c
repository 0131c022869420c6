/* Learning the components from distances: each vertex asks one vertex of every component so far,
 * until a distance is finite. Proposition 5 goes through them in the order of their discovery. The
 * default tries larger ones sooner, since a random vertex most likely belongs to those.
 *
 * As many vertices as a round holds are on their way at once, and each keeps the place it has
 * reached. So the order changes only when none is, at moments that grow geometrically apart. */
#include "graph/methods.h"

#include <math.h>
#include <stdlib.h>

enum {
    SPOT_CHECKS = 8,
    SORTING_PAUSE =
        4, /* one part in so many of the vertices placed may join before the next sort */
};

typedef struct {
    uint32_t vertex;
    uint32_t size;  /* of a component, when it was last sorted */
    uint32_t tried; /* the components that a seeker is known not to belong to */
} entry;

typedef struct {
    inq_probe *probe;
    inq_pieces *pieces;
    INQ_ARRAY(entry) components, seekers;
} placing;

static int compare_sizes(const void *left, const void *right)
{
    const entry *a = left, *b = right;
    if (a->size != b->size)
        return a->size > b->size ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static void sort_components(placing *p)
{
    for (entry *c = p->components.at; c < p->components.at + p->components.size; c++)
        c->size = p->pieces->size[p->pieces->leader[c->vertex]];
    qsort(p->components.at, p->components.size, sizeof *p->components.at, compare_sizes);
}

/* Each seeker founds a component if it has tried them all, and otherwise asks the next. */
static inq_status take_step(placing *p)
{
    entry *seekers = p->seekers.at;
    size_t asking = 0, kept = 0;
    for (size_t i = 0; i < p->seekers.size; i++) {
        if (seekers[i].tried == p->components.size) {
            INQ_TRY(INQ_PUSH(p->components, seekers[i]));
            continue;
        }
        const uint32_t other = p->components.at[seekers[i].tried].vertex;
        INQ_TRY(inq_probe_queue_pair(p->probe, seekers[i].vertex, other));
        seekers[asking++] = seekers[i];
    }
    const inq_status status = inq_probe_wait(p->probe);
    for (size_t i = 0; i < p->probe->values.size; i++) {
        const uint32_t other = p->components.at[seekers[i].tried++].vertex;
        if (isinf(p->probe->values.at[i]))
            seekers[kept++] = seekers[i];
        else
            inq_pieces_join(p->pieces, other, seekers[i].vertex);
    }
    p->seekers.size = kept;
    return status;
}

static inq_status place_all(placing *p, const uint32_t *order, bool largest_first)
{
    const uint32_t size = p->probe->size;
    for (uint32_t next = 0; next < size;) {
        const uint32_t pause = next + INQ_MAX(next / SORTING_PAUSE, p->probe->round);
        const uint32_t until = largest_first ? INQ_MIN(pause, size) : size;
        while (next < until || p->seekers.size > 0) {
            while (next < until && p->seekers.size < p->probe->round)
                INQ_TRY(INQ_PUSH(p->seekers, (entry){order[next++]}));
            p->probe->done = (double)next / size;
            INQ_TRY(take_step(p));
        }
        sort_components(p);
    }
    return INQ_OK;
}

static inq_status spot_check(inq_probe *probe, const inq_pieces *pieces)
{
    for (uint32_t i = 1; i <= SPOT_CHECKS && i < probe->size; i++) {
        const uint32_t a = inq_random_below(&probe->random, probe->size);
        const uint32_t b =
            (a + 1 + inq_random_below(&probe->random, probe->size - 1)) % probe->size;
        const bool joined = pieces->leader[a] == pieces->leader[b];
        double distance;
        INQ_TRY(inq_probe_ask_pair(probe, a, b, &distance));
        if (joined != isfinite(distance))
            return INQ_FAIL(INQ_CONTRADICTION,
                            "distance %s was answered '%s', but the answers before this spot check "
                            "put them in %s",
                            inq_probe_mention(probe, (uint32_t[]){a, b}, 2).text,
                            inq_probe_mention_answer(probe, distance).text,
                            joined ? "one component" : "two components");
    }
    return INQ_OK;
}

static inq_status part(inq_probe *probe, inq_pieces *pieces, bool largest_first)
{
    inq_status status;
    placing p = {probe, pieces};
    uint32_t *order;
    INQ_TRY(INQ_CLONE(order, pieces->leader, probe->size));
    if (largest_first)
        inq_random_shuffle(&probe->random, order, probe->size);
    probe->any_value = true;
    INQ_CHECK(place_all(&p, order, largest_first));
    status = spot_check(probe, pieces);
done:
    inq_free(p.components.at);
    inq_free(p.seekers.at);
    inq_free(order);
    return status;
}

inq_status inq_part_by_largest_first(inq_probe *probe, inq_pieces *pieces)
{
    return part(probe, pieces, true);
}

inq_status inq_part_by_representatives(inq_probe *probe, inq_pieces *pieces)
{
    return part(probe, pieces, false);
}
