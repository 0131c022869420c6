/* Zeller and Hildebrandt's ddmin ("Simplifying and isolating failure-inducing input", 2002), as a
 * baseline. It splits a failing set into pieces, goes on with a piece or the rest of one if that
 * fails, and otherwise splits finer.
 *
 * Departure: a set that resists several pieces is asked again, since a spurious failure would
 * otherwise be split down to single items. */
#include "conflicts/group/bisection.h"

/* Makes the first piece that still holds what is sought the group, or else the first such
 * complement of a piece. Then `pieces` is the number to go on with. */
static inq_status try_pieces(inq_padding *padding, inq_group *group, size_t *pieces)
{
    const inq_error_bound bound = {1, INQ_BOUND_ROUGH.wrong_no, INQ_BOUND_FIRM.wrong_yes};
    inq_indices *items = &group->items;
    INQ_AUTO inq_indices trial = {0};
    for (size_t step = 0; step < 2 * *pieces; step++) {
        const bool complement = step >= *pieces;
        const size_t piece = step % *pieces;
        const size_t from = piece * items->size / *pieces, to = (piece + 1) * items->size / *pieces;
        trial.size = 0;
        for (size_t i = 0; i < items->size; i++)
            if ((from <= i && i < to) != complement)
                INQ_TRY(INQ_PUSH(trial, items->at[i]));
        inq_test verdict;
        while ((verdict = inq_padding_seek(padding, group->sought, trial, bound)) ==
               INQ_TEST_PENDING)
            INQ_TRY(inq_tests_ask(&padding->testing->tests));
        if (verdict == INQ_TEST_YES) {
            *pieces = complement ? INQ_MAX(*pieces - 1, 2) : 2;
            items->size = 0;
            return INQ_APPEND(*items, trial.at, trial.size);
        }
    }
    return INQ_OK;
}

inq_status inq_ddmin(inq_padding *padding, inq_group *group)
{
    inq_indices_sort(group->items.at, group->items.size);
    inq_test verdict = INQ_TEST_YES;
    for (size_t pieces = 2; group->items.size > 1 && verdict != INQ_TEST_NO;) {
        const size_t size = group->items.size;
        pieces = INQ_MIN(pieces, size);
        INQ_TRY(try_pieces(padding, group, &pieces));
        if (group->items.size < size)
            continue;
        if (pieces == size)
            break;
        if (pieces >= inq_conflicts_tuning.doubtful_pieces)
            INQ_TRY(inq_tests_prove(&padding->testing->tests, group->items, &verdict));
        pieces *= 2;
    }
    inq_constraints_close(&padding->testing->rules, group->items, group->bits);
    return INQ_OK;
}
