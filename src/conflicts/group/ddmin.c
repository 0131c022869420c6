#include "conflicts/group/ddmin.h"

#include <string.h>

/* Makes the first piece that still holds what is sought the group, or with `rest` the first such
 * complement of a piece. */
static inq_status try_pieces(inq_padding *padding, inq_group *group, size_t pieces, bool rest,
                             uint32_t *trial, bool *kept)
{
    const inq_error_bound bound = {1, INQ_BOUND_ROUGH.wrong_no, INQ_BOUND_FIRM.wrong_yes};
    inq_indices *items = &group->items;
    for (size_t piece = 0; piece < pieces && !*kept; piece++) {
        const size_t from = piece * items->size / pieces, to = (piece + 1) * items->size / pieces;
        size_t size = 0;
        for (size_t i = 0; i < items->size; i++)
            if ((from <= i && i < to) != rest)
                trial[size++] = items->at[i];
        inq_test verdict;
        while ((verdict = inq_padding_seek(padding, group->sought, trial, size, bound)) ==
               INQ_TEST_PENDING)
            INQ_TRY(inq_tests_ask(&padding->testing->tests));
        *kept = verdict == INQ_TEST_YES;
        if (*kept)
            memcpy(items->at, trial, (items->size = size) * sizeof *trial);
    }
    return INQ_OK;
}

inq_status inq_ddmin(inq_padding *padding, inq_group *group)
{
    inq_status status = INQ_OK;
    inq_indices *items = &group->items;
    uint32_t *trial;
    INQ_TRY(INQ_NEW(trial, items->size));
    inq_indices_sort(items->at, items->size);
    inq_test verdict = INQ_TEST_YES;
    for (size_t pieces = 2; items->size > 1 && verdict != INQ_TEST_NO;) {
        pieces = INQ_MIN(pieces, items->size);
        bool piece_kept = false, rest_kept = false;
        INQ_CHECK(try_pieces(padding, group, pieces, false, trial, &piece_kept));
        if (!piece_kept)
            INQ_CHECK(try_pieces(padding, group, pieces, true, trial, &rest_kept));
        if (piece_kept || rest_kept) {
            pieces = piece_kept ? 2 : INQ_MAX(pieces - 1, 2);
            continue;
        }
        if (pieces == items->size)
            break;
        if (pieces >= inq_conflicts_tuning.doubtful_pieces)
            INQ_CHECK(inq_tests_prove(&padding->testing->tests, items->at, items->size, &verdict));
        pieces *= 2;
    }
    inq_constraints_close(&padding->testing->rules, items->at, items->size, group->bits);
done:
    inq_free(trial);
    return status;
}
