/* Gotoh's recurrence for affine gap costs (1982), on eight cells of a row at once. Gaps along the
 * row are found by a prefix maximum within the vector. Vectors of 128 bits run on every processor,
 * and most rows are too short to gain from wider ones. Only scores are kept: the way back is found
 * by trying which step explains each. */
#include "tree/unaligned/gotoh.h"

#include <assert.h>
#include <string.h>

enum {
    LANES = 8,
    ZERO = INQ_GOTOH_ZERO,
    LOWEST = -7000, /* with INQ_MOST_CELLS, this keeps scores within 16 bits */
};

typedef int16_t lanes __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

#define SHIFT_UP(v, by)                                                                         \
    __builtin_shufflevector((lanes){0}, v, 8 - (by), 9 - (by), 10 - (by), 11 - (by), 12 - (by), \
                            13 - (by), 14 - (by), 15 - (by))

static inline lanes all(int32_t value)
{
    return (lanes){0} + (int16_t)value;
}

static inline lanes greater(lanes x, lanes y)
{
    lanes result;
    for (int i = 0; i < LANES; i++)
        result[i] = (int16_t)INQ_MAX(x[i], y[i]);
    return result;
}

static inline lanes last_in_all(lanes v)
{
    return __builtin_shufflevector(v, v, 7, 7, 7, 7, 7, 7, 7, 7);
}

static inline lanes last_in_first(lanes v)
{
    return __builtin_shufflevector(v, (lanes){0}, 7, 8, 9, 10, 11, 12, 13, 14);
}

static int16_t *row_at(const inq_gotoh *gotoh, int32_t i)
{
    return gotoh->cells + (size_t)i * gotoh->stride;
}

static int32_t score_at(const inq_gotoh *gotoh, int32_t i, int32_t j)
{
    return inq_gotoh_cell(gotoh, i, j).score;
}

/* No score is lower, since an alignment may start anywhere for this. */
static int32_t floor_score(const inq_gotoh *gotoh)
{
    if (gotoh->start == INQ_START_FIXED)
        return LOWEST;
    return gotoh->start == INQ_START_FREE ? -gotoh->scoring->tuning.clip : 0;
}

/* The cell after so many letters of one stretch and none of the other. */
static int16_t border(const inq_gotoh *gotoh, int32_t letters)
{
    const int32_t most =
        gotoh->start == INQ_START_FREE ? gotoh->scoring->tuning.overhang : -floor_score(gotoh);
    return (int16_t)(ZERO - INQ_MIN(inq_gap_cost(gotoh->scoring, letters), most));
}

/* For each code, a row of its scores against `b`. The padding loses more than any letter. */
static void fill_profile(const inq_gotoh *gotoh, int16_t *profile, size_t width)
{
    const inq_codes b = gotoh->b;
    const int letters = gotoh->scoring->is_protein ? INQ_AMINO_ACIDS : 4;
    for (int code = 0; code < letters; code++) {
        int16_t *row = profile + (size_t)code * width;
        *(lanes *)(row + width - LANES) = all(INT8_MIN);
        const int16_t *scores = gotoh->scoring->of[code];
#pragma GCC unroll 4
        for (int32_t j = 0; j < b.size; j++)
            row[j] = scores[b.at[j]];
    }
    memset(profile + INQ_UNKNOWN * width, 0, width * sizeof *profile);
}

/* `down` holds, for each column, the best score of an alignment that ends in a gap in `b`.
 * Returns the best score of all. */
static int32_t fill_rows(const inq_gotoh *restrict gotoh, const int16_t *profile, lanes *down,
                         size_t width)
{
    const inq_pairwise_tuning *tuning = &gotoh->scoring->tuning;
    const lanes open = all(tuning->open), extend = all(tuning->extend);
    const lanes ramp = (lanes){1, 2, 3, 4, 5, 6, 7, 8} * extend;
    const lanes floor = all(ZERO + floor_score(gotoh));
    const size_t vectors = width / LANES;
    lanes best = all(ZERO);
    for (int32_t i = 0; i < gotoh->a.size; i++) {
        const lanes *scores = (const lanes *)(profile + gotoh->a.at[i] * width);
        const lanes *above = (const lanes *)(row_at(gotoh, i) + 1);
        lanes *row = (lanes *)(row_at(gotoh, i + 1) + 1);
        lanes before = all(*row_at(gotoh, i));
        lanes carried = all(*row_at(gotoh, i + 1) = border(gotoh, i + 1));
        for (size_t v = 0; v < vectors; v++) {
            const lanes up = above[v], diagonal = SHIFT_UP(up, 1) | last_in_first(before);
            before = up;
            down[v] = greater(down[v], up - open) - extend;
            const lanes cell = greater(greater(diagonal + scores[v], floor), down[v]);
            best = greater(best, cell);

            /* The best cell at or before each, less the extension of a gap from there. */
            lanes along = cell + ramp;
            along = greater(along, SHIFT_UP(along, 1));
            along = greater(along, SHIFT_UP(along, 2));
            along = greater(along, SHIFT_UP(along, 4));
            row[v] = greater(cell, greater(along, carried) - (ramp + open));
            carried = greater(last_in_all(along), carried) - last_in_all(ramp);
        }
    }
    int32_t most = 0;
    for (int i = 0; i < LANES; i++)
        most = INQ_MAX(most, best[i]);
    return most - ZERO;
}

inq_status inq_gotoh_fill(inq_gotoh *gotoh, const inq_scoring *scoring, inq_codes a, inq_codes b,
                          inq_start start)
{
    assert((int64_t)a.size * b.size <= INQ_MOST_CELLS);
    const size_t width = ((size_t)INQ_MAX(b.size, 1) + LANES - 1) / LANES * LANES;
    gotoh->stride = LANES + width;
    INQ_TRY(
        INQ_RESERVE(gotoh->memory, (INQ_CODES + 1) * width + ((size_t)a.size + 1) * gotoh->stride));
    int16_t *profile = gotoh->memory.at, *down = profile + INQ_CODES * width;
    gotoh->cells = down + width + LANES - 1; /* so that column 1 starts a vector */
    gotoh->scoring = scoring;
    gotoh->a = a;
    gotoh->b = b;
    gotoh->start = start;

    fill_profile(gotoh, profile, width);
    memset(down, 0, width * sizeof *down);
    for (int32_t j = 0; j <= (int32_t)width; j++)
        gotoh->cells[j] = border(gotoh, j);
    gotoh->best = fill_rows(gotoh, profile, (lanes *)down, width);
    return INQ_OK;
}

inq_scored_cell inq_gotoh_corner(const inq_gotoh *gotoh)
{
    return inq_gotoh_cell(gotoh, gotoh->a.size, gotoh->b.size);
}

inq_scored_cell inq_gotoh_peak(const inq_gotoh *gotoh)
{
    for (int32_t i = 1; gotoh->best > 0; i++) {
        const lanes *row = (const lanes *)(row_at(gotoh, i) + 1);
        lanes most = {0};
        for (size_t v = 0; v < gotoh->stride / LANES - 1; v++)
            most = greater(most, row[v]);
        for (int32_t lane = 0; lane < LANES; lane++)
            if (most[lane] == ZERO + gotoh->best)
                for (int32_t j = 1 + lane; j <= gotoh->b.size; j += LANES)
                    if (score_at(gotoh, i, j) == gotoh->best)
                        return (inq_scored_cell){i, j, gotoh->best};
    }
    return (inq_scored_cell){0};
}

/* Takes a cell of the last row or column for the end, if it is as good. */
static void prefer_overhang(const inq_gotoh *gotoh, int32_t i, int32_t j, inq_scored_cell *end)
{
    const int32_t gap = inq_gap_cost(gotoh->scoring, (gotoh->a.size - i) + (gotoh->b.size - j));
    const int32_t score = score_at(gotoh, i, j) - INQ_MIN(gap, gotoh->scoring->tuning.overhang);
    if (score >= end->score)
        *end = (inq_scored_cell){i, j, score};
}

inq_scored_cell inq_gotoh_free_end(const inq_gotoh *gotoh)
{
    const inq_pairwise_tuning *tuning = &gotoh->scoring->tuning;
    const int32_t rows = gotoh->a.size, columns = gotoh->b.size;
    inq_scored_cell end = inq_gotoh_corner(gotoh);

    /* A tie goes to the overhang, since a gap at the end would count as a change. */
    for (int32_t i = 0; i < rows; i++)
        prefer_overhang(gotoh, i, columns, &end);
    for (int32_t j = 0; j < columns; j++)
        prefer_overhang(gotoh, rows, j, &end);
    if (gotoh->best - tuning->clip > end.score) {
        end = inq_gotoh_peak(gotoh);
        end.score -= tuning->clip;
    }
    return end;
}

/* Steps back over the gap that explains a cell's score. False if the alignment starts there. */
static bool leave_gap(const inq_gotoh *gotoh, int32_t *i, int32_t *j)
{
    const int32_t score = score_at(gotoh, *i, *j);
    for (int32_t size = 1; score > floor_score(gotoh); size++) {
        assert(size <= INQ_MAX(*i, *j));
        const int32_t source = score + inq_gap_cost(gotoh->scoring, size);
        const bool is_down = size <= *i && score_at(gotoh, *i - size, *j) == source;
        if (is_down || (size <= *j && score_at(gotoh, *i, *j - size) == source)) {
            *(is_down ? i : j) -= size;
            return true;
        }
    }
    return false;
}

inq_status inq_gotoh_trace(const inq_gotoh *gotoh, inq_scored_cell end, int32_t a, int32_t b,
                           inq_path *path)
{
    for (int32_t i = end.a, j = end.b;; path->gaps++) {
        int32_t size = 0;
        for (; i && j; i--, j--, size++) {
            const int32_t step = gotoh->scoring->of[gotoh->a.at[i - 1]][gotoh->b.at[j - 1]];
            if (score_at(gotoh, i, j) != score_at(gotoh, i - 1, j - 1) + step)
                break;
        }
        if (size)
            INQ_TRY(INQ_PUSH(path->segments, (inq_segment){a + i, b + j, size}));
        if (!i || !j) {
            path->gaps += (i || j) && gotoh->start == INQ_START_FIXED;
            return INQ_OK;
        }
        if (!leave_gap(gotoh, &i, &j))
            return INQ_OK;
    }
}
