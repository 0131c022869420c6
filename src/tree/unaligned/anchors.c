/* Seed, extend and chain, as in BLAST (Altschul and others, 1990). A seed is a few letters that
 * both sequences hold. It grows both ways until its score drops, and is an anchor if chance would
 * seldom give that score. No seeds are sought inside an anchor, so close relatives take about one
 * pass. */
#include "tree/unaligned/anchors.h"

#include <stdlib.h>

static inline int32_t score_word(const inq_pairwise_tuning *tuning, const uint8_t *a,
                                 const uint8_t *b)
{
    const inq_base_marks marks = inq_mark_bases(a, b, INQ_WORD);
    const uint64_t gained = marks.known * (uint64_t)tuning->match;
    const uint64_t lost =
        marks.different * (uint64_t)(tuning->match - tuning->transition) +
        marks.transversions * (uint64_t)(tuning->transition - tuning->transversion);
    return (int32_t)inq_sum_bytes(gained) - (int32_t)inq_sum_bytes(lost);
}

/* How many of at most `room` letters from these give the best score, which it adds. It goes by
 * `width` letters, backwards if `step` is -1. */
__attribute__((always_inline)) static inline int32_t extend_by(const inq_scoring *scoring,
                                                               const uint8_t *a, const uint8_t *b,
                                                               ptrdiff_t step, int32_t width,
                                                               int32_t room, int32_t *score)
{
    int32_t sum = 0, best = 0, size = 0;
    for (int32_t i = 0; i + width <= room && sum > best - scoring->tuning.drop; i += width) {
        const ptrdiff_t at = step > 0 ? i : -i - width;
        sum +=
            width == 1 ? scoring->of[a[at]][b[at]] : score_word(&scoring->tuning, a + at, b + at);
        size = sum >= best ? i + width : size;
        best = INQ_MAX(best, sum);
    }
    *score += best;
    return size;
}

__attribute__((always_inline)) static inline int32_t extend(const inq_scoring *scoring,
                                                            const uint8_t *a, const uint8_t *b,
                                                            ptrdiff_t step, int32_t room,
                                                            int32_t *score)
{
    if (scoring->is_protein)
        return extend_by(scoring, a, b, step, 1, room, score);
    const int32_t size = extend_by(scoring, a, b, step, INQ_WORD, room, score);
    return size + extend_by(scoring, a + step * size, b + step * size, step, 1,
                            INQ_MIN(room - size, INQ_WORD - 1), score);
}

static inq_anchor grow(const inq_scoring *scoring, inq_codes a, inq_codes b, int32_t i, int32_t j)
{
    int32_t score = 0;
    const int32_t after =
        extend(scoring, a.at + i, b.at + j, 1, INQ_MIN(a.size - i, b.size - j), &score);
    const int32_t before = extend(scoring, a.at + i, b.at + j, -1, INQ_MIN(i, j), &score);
    return (inq_anchor){{i - before, j - before, before + after}, score};
}

/* `unused` is the number of bits by which a seed is shorter than a word. */
static inline uint64_t seed_at(const uint8_t *codes, int unused)
{
    return inq_word_at(codes) << unused;
}

static inline size_t slot_of(uint64_t seed, int bits)
{
    return seed * 0x9E3779B97F4A7C15 >> (64 - bits);
}

/* Looks in both sequences from `start` on. The index is never wiped: if an entry from an earlier
 * pair pointed at the right seed, this pair would have overwritten it. */
static inq_status find_seeded(inq_anchors *anchors, const inq_scoring *scoring, inq_codes a,
                              inq_codes b, int32_t start, int32_t least_score)
{
    const int32_t last_a = a.size - scoring->tuning.seed, last_b = b.size - scoring->tuning.seed;
    const int unused = 64 - 8 * scoring->tuning.seed;
    const int bits = 34 - __builtin_clz((uint32_t)a.size);
    if (anchors->index.size < (size_t)1 << bits)
        INQ_TRY(INQ_RESIZE(anchors->index, (size_t)1 << bits));
    int32_t *index = anchors->index.at;
    for (int32_t i = last_a; i >= start; i--)
        index[slot_of(seed_at(a.at + i, unused), bits)] = i;

    for (int32_t j = start; j <= last_b; j++) {
        const uint64_t seed = seed_at(b.at + j, unused);
        const int32_t i = INQ_MIN(index[slot_of(seed, bits)], a.size);
        if (seed != seed_at(a.at + i, unused) || i < start || i > last_a || b.at[j] == INQ_UNKNOWN)
            continue;
        const inq_anchor anchor = grow(scoring, a, b, i, j);
        if (anchor.score < least_score)
            continue;
        INQ_TRY(INQ_PUSH(anchors->found, anchor));
        j = INQ_MAX(j, anchor.segment.b + anchor.segment.size - 1);
    }
    return INQ_OK;
}

/* How much of the start of `later` must go, for it to follow `earlier`. */
static int32_t overlap(inq_segment earlier, inq_segment later)
{
    const int32_t size = earlier.size + INQ_MAX(earlier.a - later.a, earlier.b - later.b);
    return INQ_MAX(size, 0);
}

static void link_to_best(const inq_scoring *scoring, inq_anchor *found, int32_t index)
{
    inq_anchor *anchor = &found[index];
    const inq_segment here = anchor->segment;
    anchor->total = anchor->score;
    anchor->previous = -1;
    for (int32_t i = index - 1; i >= 0 && i >= index - INQ_CHAIN_LOOKBACK; i--) {
        const inq_segment there = found[i].segment;
        const int32_t lost = overlap(there, here);
        if (lost >= here.size || found[i].total + anchor->score <= anchor->total)
            continue;
        const int32_t gap = inq_gap_cost(scoring, abs((here.a - here.b) - (there.a - there.b)));
        const int32_t kept = (int32_t)((int64_t)anchor->score * (here.size - lost) / here.size);
        const int32_t total = found[i].total + kept - INQ_MIN(gap, scoring->tuning.clip);
        if (total > anchor->total) {
            anchor->total = total;
            anchor->previous = i;
        }
    }
}

static inq_status chain(inq_anchors *anchors, const inq_scoring *scoring, int32_t least_score)
{
    inq_anchor *found = anchors->found.at;
    int32_t last = -1;
    for (int32_t i = 0; i < (int32_t)anchors->found.size; i++) {
        link_to_best(scoring, found, i);
        if (found[i].total > anchors->score && found[i].total >= least_score) {
            anchors->score = found[i].total;
            last = i;
        }
    }
    size_t size = 0;
    for (int32_t i = last; i >= 0; i = found[i].previous)
        size++;
    INQ_TRY(INQ_RESIZE(anchors->chain, size));
    for (int32_t i = last; i >= 0; i = found[i].previous) {
        const inq_segment s = found[i].segment;
        const int32_t before = found[i].previous;
        const int32_t lost = before < 0 ? 0 : overlap(found[before].segment, s);
        anchors->chain.at[--size] = (inq_segment){s.a + lost, s.b + lost, s.size - lost};
    }
    return INQ_OK;
}

inq_status inq_anchors_find(inq_anchors *anchors, const inq_scoring *scoring, inq_codes a,
                            inq_codes b)
{
    anchors->found.size = anchors->chain.size = 0;
    anchors->score = 0;
    const int32_t least_score = inq_significant_score(scoring, a, b, 0);

    /* Most sequences start alike, and that part needs no index. */
    const inq_anchor first = grow(scoring, a, b, 0, 0);
    const bool starts_alike = first.score >= least_score;
    if (starts_alike)
        INQ_TRY(INQ_PUSH(anchors->found, first));
    INQ_TRY(
        find_seeded(anchors, scoring, a, b, starts_alike ? first.segment.size : 0, least_score));
    return chain(anchors, scoring,
                 inq_significant_score(scoring, a, b, scoring->tuning.related_bits));
}

void inq_anchors_clear(inq_anchors *anchors)
{
    INQ_FREE(anchors->found.at, anchors->chain.at, anchors->index.at);
}
