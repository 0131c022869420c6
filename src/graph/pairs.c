#include "graph/pairs.h"

#include <inttypes.h>
#include <math.h>

inq_status inq_pairs_init(inq_pairs *pairs, uint32_t vertices, int bits)
{
    *pairs = (inq_pairs){vertices, inq_bits_words(vertices)};
    if (vertices > 1U << bits)
        return INQ_FAIL(
            INQ_TOO_LARGE,
            "this method follows every pair, and takes at most %u vertices, not %" PRIu32
            "; counts have no such limit",
            1U << bits, vertices);
    INQ_TRY(INQ_NEW(pairs->left, vertices));
    INQ_TRY(INQ_NEW(pairs->rows, vertices * pairs->words));
    memset(pairs->rows, 0xff, vertices * pairs->words * sizeof *pairs->rows);
    for (uint32_t v = 0; v < vertices; v++) {
        uint64_t *row = pairs->rows + v * pairs->words;
        row[pairs->words - 1] >>= pairs->words * 64 - vertices;
        inq_bits_remove(row, v);
        pairs->left[v] = vertices - 1;
        pairs->total += vertices - 1;
    }
    return INQ_OK;
}

void inq_pairs_clear(inq_pairs *pairs)
{
    INQ_FREE(pairs->rows, pairs->left);
}

void inq_pairs_assign(inq_pairs *pairs, const inq_pairs *from)
{
    memcpy(pairs->rows, from->rows, from->size * from->words * sizeof *from->rows);
    memcpy(pairs->left, from->left, from->size * sizeof *from->left);
    pairs->total = from->total;
}

uint32_t inq_pairs_within(const inq_pairs *pairs, uint32_t vertex, const uint64_t *set)
{
    const uint64_t *row = inq_pairs_row(pairs, vertex);
    uint32_t count = 0;
    for (size_t i = 0, words = pairs->left[vertex] ? pairs->words : 0; i < words; i++)
        if (row[i] & set[i])
            count += (uint32_t)__builtin_popcountll(row[i] & set[i]);
    return count;
}

void inq_pairs_decide_row(inq_pairs *pairs, uint32_t vertex, const uint64_t *set)
{
    const uint32_t decided = inq_pairs_within(pairs, vertex, set);
    uint64_t *row = pairs->rows + vertex * pairs->words;
    for (size_t i = 0, words = decided ? pairs->words : 0; i < words; i++)
        row[i] &= ~set[i];
    pairs->left[vertex] -= decided;
    pairs->total -= decided;
}

void inq_pairs_decide(inq_pairs *pairs, uint32_t a, uint32_t b)
{
    if (!inq_bits_has(inq_pairs_row(pairs, a), b))
        return;
    inq_bits_remove(pairs->rows + a * pairs->words, b);
    inq_bits_remove(pairs->rows + b * pairs->words, a);
    pairs->left[a]--;
    pairs->left[b]--;
    pairs->total -= 2;
}

void inq_pairs_decide_within(inq_pairs *pairs, uint32_t vertex, const uint64_t *set)
{
    const uint64_t *row = inq_pairs_row(pairs, vertex);
    for (uint32_t i = 0; i < pairs->words && pairs->left[vertex] > 0; i++)
        for (uint64_t word = row[i] & set[i]; word; word &= word - 1)
            inq_pairs_decide(pairs, vertex, 64 * i + (uint32_t)__builtin_ctzll(word));
}

void inq_pairs_decide_edges(inq_pairs *pairs, const inq_graph *graph)
{
    for (size_t i = 0; i < graph->edges.size; i++)
        inq_pairs_decide(pairs, graph->edges.at[i].first, graph->edges.at[i].second);
}

uint32_t inq_pairs_busiest(const inq_pairs *pairs)
{
    uint32_t busiest = 0;
    for (uint32_t v = 1; v < pairs->size; v++)
        if (pairs->left[v] > pairs->left[busiest])
            busiest = v;
    return busiest;
}

double inq_pairs_progress(const inq_pairs *pairs)
{
    return 1 - log1p((double)pairs->total) / log1p((double)pairs->size * pairs->size);
}
