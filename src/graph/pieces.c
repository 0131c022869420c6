#include "graph/pieces.h"

inq_status inq_pieces_init(inq_pieces *pieces, uint32_t vertices)
{
    *pieces = (inq_pieces){vertices};
    INQ_TRY(INQ_NEW(pieces->leader, vertices));
    INQ_TRY(INQ_NEW(pieces->next, vertices));
    INQ_TRY(INQ_NEW(pieces->size, vertices));
    for (uint32_t v = 0; v < vertices; v++) {
        pieces->leader[v] = pieces->next[v] = v;
        pieces->size[v] = 1;
    }
    return INQ_OK;
}

void inq_pieces_clear(inq_pieces *pieces)
{
    inq_free(pieces->leader);
    inq_free(pieces->next);
    inq_free(pieces->size);
}

/* The smaller piece changes its leader, so no vertex does more than lg n times. */
bool inq_pieces_join(inq_pieces *pieces, uint32_t a, uint32_t b)
{
    a = pieces->leader[a];
    b = pieces->leader[b];
    if (a == b)
        return false;
    const uint32_t large = pieces->size[a] >= pieces->size[b] ? a : b, small = large == a ? b : a;
    for (uint32_t v = small; pieces->leader[v] == small; v = pieces->next[v])
        pieces->leader[v] = large;
    const uint32_t after_large = pieces->next[large];
    pieces->next[large] = pieces->next[small];
    pieces->next[small] = after_large;
    pieces->size[large] += pieces->size[small];
    pieces->count--;
    return true;
}
