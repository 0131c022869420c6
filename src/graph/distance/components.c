/* Proposition 5: each vertex asks one vertex of every component so far, until a distance is finite.
 *
 * The default takes the vertices in random order, so that large components tend to be found early
 * and tried first, whatever the order of the items. As many vertices as a round holds are on their
 * way at once, and each keeps the place it has reached. */
#include "graph/methods.h"

#include <math.h>

enum {
    SPOT_CHECKS = 8
};

typedef struct {
    uint32_t vertex;
    uint32_t tried; /* the components that it is known not to belong to */
} seeker;

typedef struct {
    inq_probe *probe;
    inq_union_find *pieces;
    uint32_t *founders; /* of the components */
    uint32_t founded;
    INQ_ARRAY(seeker) seekers;
} placing;

/* Each seeker founds a component if it has tried them all, and otherwise asks the next. */
static inq_status take_step(placing *p)
{
    seeker *seekers = p->seekers.at;
    size_t asking = 0, kept = 0;
    for (size_t i = 0; i < p->seekers.size; i++) {
        if (seekers[i].tried == p->founded) {
            p->founders[p->founded++] = seekers[i].vertex;
            continue;
        }
        const uint32_t other = p->founders[seekers[i].tried];
        INQ_TRY(inq_probe_queue_pair(p->probe, seekers[i].vertex, other));
        seekers[asking++] = seekers[i];
    }
    const inq_status status = inq_probe_wait(p->probe);
    for (size_t i = 0; i < p->probe->values.size; i++) {
        const uint32_t other = p->founders[seekers[i].tried++];
        if (isinf(p->probe->values.at[i]))
            seekers[kept++] = seekers[i];
        else
            inq_union_find_join(p->pieces, other, seekers[i].vertex);
    }
    p->seekers.size = kept;
    return status;
}

static inq_status place_all(placing *p, const uint32_t *order)
{
    const uint32_t size = p->probe->size;
    for (uint32_t next = 0; next < size || p->seekers.size > 0;) {
        while (next < size && p->seekers.size < p->probe->round)
            INQ_TRY(INQ_PUSH(p->seekers, (seeker){order[next++]}));
        p->probe->done = (double)next / size;
        INQ_TRY(take_step(p));
    }
    return INQ_OK;
}

/* Finds two vertices of one component that were asked only about its founder, who leads the piece,
 * and not about each other. Looks from `*a` onwards, and changes nothing if there are none. */
static void find_fellows(inq_probe *probe, const inq_union_find *pieces, uint32_t *a, uint32_t *b)
{
    for (uint32_t i = 0; i < probe->size; i++) {
        const uint32_t v = (*a + i) % probe->size, founder = pieces->leader[v];
        if (v == founder || pieces->size[founder] < 3)
            continue;
        *a = *b = v;
        for (uint32_t steps = 1 + inq_random_below(&probe->random, pieces->size[founder] - 2);
             steps > 0; steps -= *b != founder)
            *b = pieces->next[*b];
        return;
    }
}

/* Every other check stays inside a component, where a random pair would seldom fall if there are
 * many. Those expose a black box whose paths run one way, or that sees only direct links. */
static inq_status spot_check(inq_probe *probe, const inq_union_find *pieces)
{
    for (uint32_t i = 1; i <= SPOT_CHECKS && i < probe->size; i++) {
        uint32_t a = inq_random_below(&probe->random, probe->size);
        uint32_t b = (a + 1 + inq_random_below(&probe->random, probe->size - 1)) % probe->size;
        if (i % 2)
            find_fellows(probe, pieces, &a, &b);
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

static inq_status part(inq_probe *probe, inq_union_find *pieces, bool shuffled)
{
    inq_status status;
    placing p = {probe, pieces};
    uint32_t *order;
    INQ_TRY(INQ_CLONE(order, pieces->leader, probe->size));
    INQ_CHECK(INQ_NEW(p.founders, probe->size));
    if (shuffled)
        inq_random_shuffle(&probe->random, order, probe->size);
    probe->any_value = true;
    INQ_CHECK(place_all(&p, order));
    status = spot_check(probe, pieces);
done:
    inq_free(p.founders);
    inq_free(p.seekers.at);
    inq_free(order);
    return status;
}

inq_status inq_part_by_shuffling(inq_probe *probe, inq_union_find *pieces)
{
    return part(probe, pieces, true);
}

inq_status inq_part_by_representatives(inq_probe *probe, inq_union_find *pieces)
{
    return part(probe, pieces, false);
}
