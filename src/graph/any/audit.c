/* Comparing a map with the hidden graph by edge detection.
 *
 * Only the pair itself can confirm an edge. The other pairs are covered by sets that hold none of
 * the map's edges, each grown greedily by the vertex that brings the most pairs in doubt. A set
 * that does hold an edge is narrowed down by two binary searches over its prefixes. */
#include "graph/methods.h"
#include "graph/pairs.h"

#include <string.h>

enum {
    VERTEX_BITS = 15 /* 128 MiB of pairs */
};

typedef struct {
    inq_audit *audit;
    inq_probe *probe;
    inq_pairs doubt;
    uint64_t *allowed;        /* the vertices that may still join the set */
    uint32_t *gain;           /* the pairs in doubt that each would bring */
    inq_indices sets;         /* those of the round at hand, one after another */
    INQ_ARRAY(size_t) starts; /* of each set, and the end of the last */
} cover;

/* Adds a vertex to the set, and returns the best to follow it, or INQ_NONE. */
static uint32_t admit(cover *c, uint32_t vertex)
{
    const inq_graph *map = c->audit->map;
    inq_bits_add(c->probe->set, vertex);
    inq_bits_remove(c->allowed, vertex);
    for (size_t at = map->starts[vertex]; at < map->starts[vertex + 1]; at++)
        inq_bits_remove(c->allowed, map->neighbours[at]);
    const uint64_t *row = inq_pairs_row(&c->doubt, vertex);
    uint32_t best = INQ_NONE;
    uint64_t best_key = 0;
    for (uint32_t v = 0; (v = inq_bits_next(c->allowed, c->doubt.words, v)) != INQ_NONE; v++) {
        c->gain[v] += inq_bits_has(row, v);
        const uint64_t key = (uint64_t)c->gain[v] << 32 | c->doubt.left[v];
        if (key > best_key) {
            best_key = key;
            best = v;
        }
    }
    return best;
}

static inq_status queue_set(cover *c)
{
    inq_probe *probe = c->probe;
    memset(c->gain, 0, probe->size * sizeof *c->gain);
    for (uint32_t v = 0; v < probe->size; v++)
        inq_bits_add(c->allowed, v);
    for (uint32_t v = inq_pairs_busiest(&c->doubt); v != INQ_NONE; v = admit(c, v))
        INQ_TRY(INQ_PUSH(c->sets, v));
    for (size_t i = INQ_LAST(c->starts); i < c->sets.size; i++)
        inq_pairs_settle_row(&c->doubt, c->sets.at[i], probe->set);
    INQ_TRY(INQ_PUSH(c->starts, c->sets.size));
    return inq_probe_queue(probe);
}

static inq_status narrow(cover *c, const uint32_t *set, size_t size)
{
    size_t last, other = 0;
    INQ_TRY(inq_detect_first(c->probe, set, size, INQ_NONE, &last));
    INQ_TRY(inq_detect_first(c->probe, set, last, set[last], &other));
    double found;
    INQ_TRY(inq_probe_ask_pair(c->probe, set[other], set[last], &found));
    if (found == 0)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "any %s was answered 'yes', but the pair that this leads to, %s, 'no'",
                        inq_probe_mention(c->probe, set, size).text,
                        inq_probe_mention(c->probe, (uint32_t[]){set[other], set[last]}, 2).text);
    inq_audit_witness(c->audit, set[other], set[last], 0, 1);
    return INQ_OK;
}

static inq_status ask_round(cover *c)
{
    c->probe->done = inq_pairs_progress(&c->doubt);
    c->sets.size = 0;
    INQ_TRY(INQ_RESIZE(c->starts, 1));
    while (c->starts.size <= c->probe->round && c->doubt.total > 0)
        INQ_TRY(queue_set(c));
    INQ_TRY(inq_probe_wait(c->probe));
    for (size_t i = 0; i < c->probe->values.size; i++) {
        if (c->probe->values.at[i] == 0)
            continue;
        c->audit->verdict.differs = true;
        return narrow(c, c->sets.at + c->starts.at[i], c->starts.at[i + 1] - c->starts.at[i]);
    }
    return INQ_OK;
}

inq_status inq_detect_first(inq_probe *probe, const uint32_t *vertices, size_t size, uint32_t extra,
                            size_t *position)
{
    size_t without = extra == INQ_NONE, with = size;
    while (without + 1 < with) {
        const size_t middle = without + (with - without) / 2;
        inq_probe_add(probe, vertices, middle);
        inq_probe_add(probe, &extra, extra != INQ_NONE);
        double found;
        INQ_TRY(inq_probe_ask(probe, &found));
        *(found != 0 ? &with : &without) = middle;
    }
    *position = without;
    return INQ_OK;
}

inq_status inq_audit_by_detection(inq_audit *audit)
{
    inq_status status;
    cover c = {audit, audit->probe};
    INQ_CHECK(inq_pairs_init(&c.doubt, c.probe->size, VERTEX_BITS));
    INQ_CHECK(INQ_NEW(c.allowed, c.probe->words));
    INQ_CHECK(INQ_NEW(c.gain, c.probe->size));
    inq_pairs_settle_edges(&c.doubt, audit->map);

    /* The sets go first: they are few, and a rewired edge shows in them too. */
    while (c.doubt.total > 0 && !inq_audit_is_over(audit))
        INQ_CHECK(ask_round(&c));
    status = inq_audit_edges(audit);
done:
    inq_pairs_clear(&c.doubt);
    inq_free(c.allowed);
    inq_free(c.gain);
    inq_free(c.sets.at);
    inq_free(c.starts.at);
    return status;
}
