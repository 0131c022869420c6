/* Vertices in disjoint pieces that only ever merge: a partition in the making. */
#ifndef INQ_GRAPH_PIECES_H
#define INQ_GRAPH_PIECES_H

#include "graph/graph.h"

/* A piece goes by its leader, one of its vertices. */
typedef struct {
    uint32_t count;
    uint32_t *leader; /* of each vertex */
    uint32_t *next;   /* a ring through each piece */
    uint32_t *size;   /* at a leader */
} inq_pieces;

/* Each vertex starts alone. Clear the pieces even after a failure. */
INQ_MUST_CHECK inq_status inq_pieces_init(inq_pieces *pieces, uint32_t vertices);
void inq_pieces_clear(inq_pieces *pieces);

/* Merges the pieces of two vertices; false if they were one already. */
bool inq_pieces_join(inq_pieces *pieces, uint32_t a, uint32_t b);

INQ_MUST_CHECK inq_status inq_partition_from_pieces(const inq_names *vertices,
                                                    const inq_pieces *pieces,
                                                    inq_partition **partition);

#endif
