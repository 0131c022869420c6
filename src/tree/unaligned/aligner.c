/* Anchors fix most of an alignment, and dynamic programming fills in between and beyond them. A
 * pair too distant for seeds gets its anchor from Smith and Waterman's local alignment (1981).
 * Stretches that are unrelated, as different domains are, are left out, at the ends and between
 * anchors. */
#include "tree/unaligned/aligner.h"

/* Letters from `a` and `b` up to `a_end` and `b_end`. */
typedef struct {
    int32_t a, b, a_end, b_end;
} stretch;

static bool fits(stretch s)
{
    return (int64_t)(s.a_end - s.a) * (s.b_end - s.b) <= INQ_MOST_CELLS;
}

static inq_status fill(inq_aligner *aligner, stretch s, inq_start start)
{
    return inq_gotoh_fill(&aligner->gotoh, aligner->scoring,
                          inq_codes_between(aligner->a, s.a, s.a_end),
                          inq_codes_between(aligner->b, s.b, s.b_end), start);
}

static inq_status trace(inq_aligner *aligner, stretch s, inq_scored_cell end)
{
    return inq_gotoh_trace(&aligner->gotoh, end, s.a, s.b, &aligner->path);
}

/* How far an alignment is followed into `size` letters, when the other sequence has `other`. */
static int32_t reach(const inq_aligner *aligner, int32_t size, int32_t other)
{
    const int32_t useful = 2 * other + aligner->scoring->tuning.clip;
    return INQ_MIN(INQ_MIN(size, useful), INQ_END_REACH);
}

static inq_status align_before_anchor(inq_aligner *aligner, stretch s)
{
    const int32_t rows = s.a_end - s.a, columns = s.b_end - s.b;
    if (!rows || !columns)
        return INQ_OK;
    s.a = s.a_end - reach(aligner, rows, columns);
    s.b = s.b_end - reach(aligner, columns, rows);
    INQ_TRY(fill(aligner, s, INQ_START_FREE));
    return trace(aligner, s, inq_gotoh_corner(&aligner->gotoh));
}

/* Moves the start of the stretch to where the alignment ends. */
static inq_status align_after_anchor(inq_aligner *aligner, stretch *s)
{
    const int32_t rows = s->a_end - s->a, columns = s->b_end - s->b;
    if (!rows || !columns)
        return INQ_OK;
    const stretch near = {s->a, s->b, s->a + reach(aligner, rows, columns),
                          s->b + reach(aligner, columns, rows)};
    INQ_TRY(fill(aligner, near, INQ_START_FIXED));
    const inq_scored_cell end = inq_gotoh_free_end(&aligner->gotoh);
    s->a += end.a;
    s->b += end.b;
    return trace(aligner, near, end);
}

/* Aligns the whole stretch, or up to where its score falls as over unrelated letters. Moves its
 * start to where the alignment ends. */
static inq_status align_until_unrelated(inq_aligner *aligner, stretch *s)
{
    inq_path *path = &aligner->path;
    const inq_path before = *path;
    INQ_TRY(fill(aligner, *s, INQ_START_FIXED));
    inq_scored_cell end = inq_gotoh_corner(&aligner->gotoh);
    INQ_TRY(trace(aligner, *s, end));

    int32_t lowest = end.score, deepest = aligner->scoring->tuning.fall;
    bool falls = false;
    for (size_t k = before.segments.size; k < path->segments.size; k++) { /* from the end back */
        const inq_segment segment = path->segments.at[k];
        for (int32_t i = segment.size; i >= 0; i--) {
            const inq_scored_cell cell =
                inq_gotoh_cell(&aligner->gotoh, segment.a - s->a + i, segment.b - s->b + i);
            lowest = INQ_MIN(lowest, cell.score);
            if (cell.score - lowest > deepest) {
                deepest = cell.score - lowest;
                end = cell;
                falls = true;
            }
        }
    }
    if (falls) {
        path->segments.size = before.segments.size;
        path->gaps = before.gaps;
        INQ_TRY(trace(aligner, *s, end));
    }
    s->a += end.a;
    s->b += end.b;
    return INQ_OK;
}

/* Mostly one gap parts two anchors, and one pass finds its best place: the number of columns before
 * it. Returns -1 if the stretch looks to need more. */
static int32_t place_one_gap(const inq_aligner *aligner, stretch s, int32_t columns)
{
    const inq_scoring *scoring = aligner->scoring;
    if (columns > scoring->tuning.plain_size)
        return -1;
    const uint8_t *a = aligner->a.at, *b = aligner->b.at;
    int32_t all_after = 0, gain = 0, best_gain = 0, place = 0;
    for (int32_t i = 0; i < columns; i++) {
        const int32_t after = scoring->of[a[s.a_end - columns + i]][b[s.b_end - columns + i]];
        all_after += after;
        gain += scoring->of[a[s.a + i]][b[s.b + i]] - after;
        place = gain > best_gain ? i + 1 : place;
        best_gain = INQ_MAX(best_gain, gain);
    }
    return all_after + best_gain >= scoring->tuning.plain_score * columns ? place : -1;
}

static inq_status align_between_anchors(inq_aligner *aligner, stretch s)
{
    const int32_t columns = INQ_MIN(s.a_end - s.a, s.b_end - s.b);
    const int32_t before = place_one_gap(aligner, s, columns), after = columns - before;
    if (before >= 0) {
        const inq_segment sides[] = {{s.a, s.b, before}, {s.a_end - after, s.b_end - after, after}};
        aligner->path.gaps += s.a_end - s.a != s.b_end - s.b;
        return INQ_APPEND(aligner->path.segments, sides, 2);
    }
    INQ_TRY(fits(s) ? align_until_unrelated(aligner, &s) : align_after_anchor(aligner, &s));
    if (s.a == s.a_end && s.b == s.b_end)
        return INQ_OK;
    aligner->path.gaps++; /* what lies between the two sides counts as one change */
    return align_before_anchor(aligner, s);
}

/* An anchor may have run on past a gap, so its ends are aligned afresh. */
static inq_segment core_of(const inq_aligner *aligner, inq_segment s)
{
    const int32_t margin = INQ_MIN(aligner->scoring->tuning.margin, s.size / 2);
    const bool starts = s.a == 0 || s.b == 0;
    const bool ends = s.a + s.size == aligner->a.size || s.b + s.size == aligner->b.size;
    const int32_t front = starts ? 0 : margin, back = ends ? 0 : margin;
    return (inq_segment){s.a + front, s.b + front, s.size - front - back};
}

static inq_status align_around_anchors(inq_aligner *aligner)
{
    stretch s = {0};
    for (size_t i = 0; i < aligner->anchors.chain.size; i++) {
        const inq_segment core = core_of(aligner, aligner->anchors.chain.at[i]);
        s.a_end = core.a;
        s.b_end = core.b;
        INQ_TRY(i ? align_between_anchors(aligner, s) : align_before_anchor(aligner, s));
        INQ_TRY(INQ_PUSH(aligner->path.segments, core));
        s = (stretch){core.a + core.size, core.b + core.size, aligner->a.size, aligner->b.size};
    }
    return align_after_anchor(aligner, &s);
}

static stretch whole(const inq_aligner *aligner)
{
    return (stretch){0, 0, aligner->a.size, aligner->b.size};
}

/* If the best local alignment is beyond chance, its longest segment becomes the anchor. */
static inq_status anchor_locally(inq_aligner *aligner)
{
    const inq_scoring *scoring = aligner->scoring;
    if (!fits(whole(aligner)))
        return INQ_OK;
    INQ_TRY(fill(aligner, whole(aligner), INQ_START_ANYWHERE));
    if (aligner->gotoh.best <
        inq_significant_score(scoring, aligner->a, aligner->b, scoring->tuning.related_bits))
        return INQ_OK;
    INQ_TRY(trace(aligner, whole(aligner), inq_gotoh_peak(&aligner->gotoh)));
    inq_segment longest = {0};
    for (size_t i = 0; i < aligner->path.segments.size; i++)
        if (aligner->path.segments.at[i].size > longest.size)
            longest = aligner->path.segments.at[i];
    return INQ_PUSH(aligner->anchors.chain, longest);
}

static inq_status reverse_complement(inq_aligner *aligner, inq_codes codes, inq_codes *reversed)
{
    INQ_TRY(INQ_RESIZE(aligner->reversed, (size_t)codes.size + INQ_CODE_PADDING));
    *reversed = inq_reverse_complement(codes, aligner->reversed.at);
    return INQ_OK;
}

inq_status inq_aligner_anchor(inq_aligner *aligner, inq_codes a, inq_codes b)
{
    const inq_scoring *scoring = aligner->scoring;
    aligner->a = a;
    aligner->b = b;
    aligner->is_reversed = false;
    inq_path_empty(&aligner->path);
    INQ_TRY(inq_anchors_find(&aligner->anchors, scoring, a, b));

    /* A little can match on the wrong strand too, as the two sides of a hairpin do. */
    if (scoring->is_protein || aligner->anchors.score > INQ_MIN(a.size, b.size) / 2)
        return INQ_OK;
    inq_codes reversed;
    INQ_TRY(reverse_complement(aligner, b, &reversed));
    INQ_TRY(inq_anchors_find(&aligner->other_anchors, scoring, a, reversed));
    if (aligner->other_anchors.score > aligner->anchors.score) {
        const inq_anchors forward = aligner->anchors;
        aligner->anchors = aligner->other_anchors;
        aligner->other_anchors = forward;
        aligner->b = reversed;
        aligner->is_reversed = true;
    }
    return INQ_OK;
}

static inq_status anchor_locally_on_either_strand(inq_aligner *aligner)
{
    INQ_TRY(anchor_locally(aligner));
    if (aligner->anchors.chain.size || aligner->scoring->is_protein)
        return INQ_OK;
    const inq_codes given = aligner->b;
    INQ_TRY(reverse_complement(aligner, given, &aligner->b));
    INQ_TRY(anchor_locally(aligner));
    aligner->is_reversed = aligner->anchors.chain.size;
    if (!aligner->is_reversed)
        aligner->b = given;
    return INQ_OK;
}

inq_status inq_aligner_complete(inq_aligner *aligner)
{
    if (!aligner->anchors.chain.size)
        INQ_TRY(anchor_locally_on_either_strand(aligner));
    inq_path_empty(&aligner->path);
    return aligner->anchors.chain.size ? align_around_anchors(aligner) : INQ_OK;
}

inq_status inq_aligner_align(inq_aligner *aligner, inq_codes a, inq_codes b)
{
    INQ_TRY(inq_aligner_anchor(aligner, a, b));
    return inq_aligner_complete(aligner);
}

inq_status inq_aligner_align_whole(inq_aligner *aligner)
{
    if (!fits(whole(aligner)))
        return INQ_OK;
    INQ_TRY(fill(aligner, whole(aligner), INQ_START_FIXED));
    const inq_scored_cell corner = inq_gotoh_corner(&aligner->gotoh);
    return corner.score > 0 ? trace(aligner, whole(aligner), corner) : INQ_OK;
}

void inq_aligner_clear(inq_aligner *aligner)
{
    inq_anchors_clear(&aligner->anchors);
    inq_anchors_clear(&aligner->other_anchors);
    INQ_FREE(aligner->path.segments.at, aligner->gotoh.memory.at, aligner->reversed.at);
}
