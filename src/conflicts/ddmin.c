/* Zeller and Hildebrandt's ddmin ("Simplifying and isolating failure-inducing input", 2002), as a
 * baseline. It splits a failing set into pieces, goes on with a piece or the rest of one if that
 * fails, and otherwise splits finer. It finds one conflict; the clean cover brings it the next. */
#include "conflicts/sleuth.h"

#include <string.h>

/* Makes a piece, or all but it, the chase's items if that still shows what is sought. */
static inq_status try_piece(inq_sleuth *s, inq_chase *chase, size_t piece, size_t pieces, bool rest,
                            bool *kept)
{
    inq_indices *items = &chase->items;
    const size_t from = piece * items->size / pieces, to = (piece + 1) * items->size / pieces;
    s->list.size = 0;
    for (size_t i = 0; i < items->size; i++)
        if ((from <= i && i < to) != rest)
            s->list.at[s->list.size++] = items->at[i];
    inq_set_verdict verdict;
    while ((verdict = inq_chase_probe(s, chase, s->list.at, s->list.size, INQ_RIGOUR_ROUGH)) ==
           INQ_SET_PENDING)
        INQ_TRY(inq_logbook_run(&s->logbook));
    *kept = verdict == INQ_SET_FAILS;
    if (*kept) {
        items->size = s->list.size;
        memcpy(items->at, s->list.at, items->size * sizeof *items->at);
    }
    return INQ_OK;
}

inq_status inq_chase_ddmin(inq_sleuth *s, inq_chase *chase)
{
    inq_indices_sort(chase->items.at, chase->items.size);
    for (size_t pieces = 2; chase->items.size > 1;) {
        pieces = INQ_MIN(pieces, chase->items.size);
        bool piece_kept = false, rest_kept = false;
        for (size_t i = 0; i < pieces && !piece_kept; i++)
            INQ_TRY(try_piece(s, chase, i, pieces, false, &piece_kept));
        for (size_t i = 0; i < pieces && !piece_kept && !rest_kept; i++)
            INQ_TRY(try_piece(s, chase, i, pieces, true, &rest_kept));
        if (!piece_kept && !rest_kept && pieces == chase->items.size)
            break;
        pieces = piece_kept ? 2 : rest_kept ? INQ_MAX(pieces - 1, 2) : 2 * pieces;
    }
    inq_constraints_close(&s->rules, chase->items.at, chase->items.size, chase->set);
    return INQ_OK;
}
