/* Similarity is the cosine of two records' terms, weighted by inverse document frequency. A search
 * reads a bounded part of the index, under the record's rarest terms, and computes the cosine in
 * full only for the best that it meets there. So its cost does not grow with the list. */
#include "linkage/neighbours.h"

#include "base/bits.h"
#include "base/union_find.h"
#include "linkage/tuning.h"
#include "oracle/oracle.h"

#include <stdlib.h>
#include <string.h>

/* The best records so far, in descending order, and at most one of each group. */
typedef struct {
    inq_similar_pair *at;
    uint32_t size, room;
    const uint32_t *groups;
} best_list;

static void offer(best_list *best, uint32_t record, uint32_t other, float similarity)
{
    const float least = best->size == best->room ? INQ_LAST(*best).similarity : 0;
    if (similarity <= least || best->groups[other] == best->groups[record])
        return;
    uint32_t place = 0;
    while (place < best->size && best->groups[best->at[place].pair[1]] != best->groups[other])
        place++;
    if (place == best->room)
        place--;
    else if (place == best->size)
        best->size++;
    else if (best->at[place].similarity >= similarity)
        return;
    for (; place > 0 && best->at[place - 1].similarity < similarity; place--)
        best->at[place] = best->at[place - 1];
    best->at[place] = (inq_similar_pair){{record, other}, similarity};
}

/* The postings of a term that a record reads, if it has `left` to spend. Of a term with too many,
 * each record reads a different stretch, so that thousands of equal records still link up. */
static const uint32_t *stretch_of(const inq_neighbours *n, uint32_t record, uint32_t term,
                                  size_t left, size_t *read)
{
    const size_t start = n->index.posting_starts[term];
    const size_t size = n->index.posting_starts[term + 1] - start;
    *read = INQ_MIN(size, left);
    return n->index.postings + start + (size > left ? (size - left) * record / n->size : 0);
}

/* A long list's index is far larger than the caches, so a search would mostly wait for memory. */
INQ_PREFETCHER prefetch(const uint32_t *numbers, size_t count)
{
    const size_t numbers_a_line = 16;
    for (size_t i = 0; i < count; i += numbers_a_line)
        __builtin_prefetch(numbers + i);
}

INQ_PREFETCHER prefetch_terms(const inq_term_index *index, uint32_t record)
{
    prefetch(index->terms.at + index->starts[record],
             index->starts[record + 1] - index->starts[record]);
}

INQ_PREFETCHER prefetch_postings(const inq_neighbours *n, uint32_t record)
{
    size_t left = inq_linkage_tuning.postings, read;
    for (size_t i = n->index.starts[record]; i < n->index.starts[record + 1] && left; i++) {
        const uint32_t *others = stretch_of(n, record, n->index.terms.at[i], left, &read);
        prefetch(others, read);
        left -= read;
    }
}

/* Scores the records that share a rare term, and returns their number. */
static uint32_t score_rare_terms(inq_neighbours *n, uint32_t record)
{
    const inq_term_index *index = &n->index;
    uint32_t touched = 0;
    size_t left = inq_linkage_tuning.postings, read;
    for (size_t i = index->starts[record]; i < index->starts[record + 1] && left; i++) {
        const uint32_t term = index->terms.at[i];
        const uint32_t *others = stretch_of(n, record, term, left, &read);
        const float weight = index->weights[term];
        for (size_t k = 0; k < read; k++) {
            n->touched[touched] = others[k];
            touched += n->scores[others[k]].sum == 0;
            n->scores[others[k]].sum += weight;
        }
        left -= read;
    }
    return touched;
}

static void search_index(inq_neighbours *n, uint32_t record, best_list *best)
{
    const inq_term_index *index = &n->index;
    const uint32_t *terms = index->terms.at;
    best_list shortlist = {n->shortlist, 0, inq_linkage_tuning.shortlist, best->groups};
    for (uint32_t i = 0, touched = score_rare_terms(n, record); i < touched; i++) {
        const uint32_t other = n->touched[i];
        offer(&shortlist, record, other, n->scores[other].sum * n->scores[other].scale);
        n->scores[other].sum = 0;
    }
    for (uint32_t k = 0; k < shortlist.size; k++)
        prefetch_terms(index, shortlist.at[k].pair[1]);
    for (size_t i = index->starts[record]; i < index->starts[record + 1]; i++)
        inq_bits_add(n->query, terms[i]);
    for (uint32_t k = 0; k < shortlist.size; k++) {
        const uint32_t other = shortlist.at[k].pair[1];
        float product = 0;
        for (size_t i = index->starts[other]; i < index->starts[other + 1]; i++)
            if (inq_bits_has(n->query, terms[i]))
                product += index->weights[terms[i]];
        offer(best, record, other, product * (index->scales[record] * index->scales[other]));
    }
    for (size_t i = index->starts[record]; i < index->starts[record + 1]; i++)
        inq_bits_remove(n->query, terms[i]);
}

/* Starts after the record itself, so that ties do not all go to the first few of the list. */
static inq_status search_all(const inq_neighbours *n, uint32_t record, best_list *best)
{
    for (uint32_t step = 1; step < n->size; step++) {
        const uint32_t other = (uint32_t)(((size_t)record + step) % n->size);
        if (best->groups[other] == best->groups[record])
            continue;
        double similarity = 0;
        INQ_TRY(n->options->similarity(n->options->context, INQ_MIN(record, other),
                                       INQ_MAX(record, other), &similarity));
        if (!(similarity >= 0 && (float)similarity <= 1.0001F)) /* a cosine may be rounded up */
            return INQ_FAIL(INQ_BAD_INPUT, "a similarity must be from 0 to 1, and one is %g",
                            similarity);
        offer(best, record, other, (float)similarity);
    }
    return INQ_OK;
}

/* A list that was not full holds all that a search can find. */
static bool needs_search(const inq_neighbours *n, uint32_t record, const uint32_t *groups)
{
    const uint32_t room = inq_linkage_tuning.neighbours;
    if (n->list_sizes[record] != room)
        return n->list_sizes[record] == INQ_NONE;
    best_list distinct = {n->shortlist, 0, room, groups};
    for (uint32_t i = 0; i < room; i++)
        offer(&distinct, record, n->lists[(size_t)record * room + i].pair[1], 1);
    return distinct.size < inq_linkage_tuning.fewest_neighbours;
}

/* What a search reads first depends on three reads before it, so each is begun a turn earlier. */
INQ_PREFETCHER prefetch_searches(const inq_neighbours *n, uint32_t turn)
{
    const inq_term_index *index = &n->index;
    if (index->terms.size == 0 || n->size - turn <= 4)
        return;
    const uint32_t *next = n->order + turn + 1;
    __builtin_prefetch(index->starts + next[3]);
    __builtin_prefetch(n->list_sizes + next[3]);
    __builtin_prefetch(n->lists + (size_t)next[3] * inq_linkage_tuning.neighbours);
    prefetch_terms(index, next[2]);
    for (size_t i = index->starts[next[1]]; i < index->starts[next[1] + 1]; i++) {
        __builtin_prefetch(index->posting_starts + index->terms.at[i]);
        __builtin_prefetch(index->weights + index->terms.at[i]);
    }
    prefetch_postings(n, next[0]);
}

static int compare_pairs(const void *left, const void *right)
{
    const inq_similar_pair *a = left, *b = right;
    if (a->similarity != b->similarity)
        return INQ_ORDER(b->similarity, a->similarity);
    return a->pair[0] != b->pair[0] ? INQ_ORDER(a->pair[0], b->pair[0])
                                    : INQ_ORDER(a->pair[1], b->pair[1]);
}

/* Sorts the pairs from `sorted` on, which are often few, and merges them with the rest. */
static inq_status sort_new_pairs(inq_neighbours *n, size_t sorted)
{
    inq_similar_pair *pairs = n->pairs.at;
    size_t added = n->pairs.size - sorted;
    if (added == 0)
        return INQ_OK;
    qsort(pairs + sorted, added, sizeof *pairs, compare_pairs);
    INQ_AUTO inq_similar_pair *fresh = NULL;
    INQ_TRY(INQ_CLONE(fresh, pairs + sorted, added));
    for (size_t place = n->pairs.size; added > 0;) {
        const bool is_old = sorted > 0 && compare_pairs(&pairs[sorted - 1], &fresh[added - 1]) > 0;
        pairs[--place] = is_old ? pairs[--sorted] : fresh[--added];
    }
    return INQ_OK;
}

inq_status inq_neighbours_refresh(inq_neighbours *neighbours, const uint32_t *groups,
                                  const inq_plan *plan)
{
    const uint32_t room = inq_linkage_tuning.neighbours;
    const size_t before = neighbours->pairs.size;
    for (uint32_t turn = 0; turn < neighbours->size; turn++) {
        const uint32_t record = neighbours->order[turn];
        prefetch_searches(neighbours, turn);
        if (!needs_search(neighbours, record, groups))
            continue;
        INQ_TRY(inq_plan_report(plan, -1));
        best_list best = {neighbours->lists + (size_t)record * room, 0, room, groups};
        if (neighbours->options->similarity)
            INQ_TRY(search_all(neighbours, record, &best));
        else
            search_index(neighbours, record, &best);
        neighbours->list_sizes[record] = best.size;
        INQ_TRY(INQ_APPEND(neighbours->pairs, best.at, best.size));
    }
    return sort_new_pairs(neighbours, before);
}

/* Records that share a rare term are searched in a row, since they read the same parts of the
 * index, which in a long list is far larger than the caches. */
static inq_status order_searches(inq_neighbours *n)
{
    const inq_term_index *index = &n->index;
    INQ_AUTO_CLEAR(inq_union_find_clear) inq_union_find alike = {0};
    INQ_TRY(inq_union_find_init(&alike, n->size));
    INQ_TRY(INQ_NEW(n->order, n->size));
    for (uint32_t record = 0; record < n->size && index->starts; record++) {
        if (index->starts[record] == index->starts[record + 1])
            continue;
        const uint32_t *sharers =
            index->postings + index->posting_starts[index->terms.at[index->starts[record]]];
        inq_union_find_join(&alike, sharers[0], sharers[1]);
        inq_union_find_join(&alike, sharers[0], record);
    }
    for (uint32_t record = 0, turn = 0; record < n->size; record++)
        for (uint32_t left = alike.leader[record] == record ? alike.size[record] : 0, at = record;
             left > 0; left--, at = alike.next[at])
            n->order[turn++] = at;
    return INQ_OK;
}

inq_status inq_neighbours_init(inq_neighbours *neighbours, const inq_items *items,
                               const inq_linkage_options *options)
{
    const uint32_t size = inq_names_size(inq_items_names(items));
    *neighbours = (inq_neighbours){options, size};
    if (!options->similarity)
        INQ_TRY(inq_term_index_build(&neighbours->index, items, options->texts));
    INQ_TRY(order_searches(neighbours));
    INQ_TRY(INQ_NEW(neighbours->lists, (size_t)size * inq_linkage_tuning.neighbours));
    INQ_TRY(INQ_NEW(neighbours->list_sizes, size));
    memset(neighbours->list_sizes, 0xff, size * sizeof *neighbours->list_sizes);
    INQ_TRY(INQ_NEW(neighbours->shortlist, inq_linkage_tuning.shortlist));
    INQ_TRY(INQ_NEW(neighbours->touched, inq_linkage_tuning.postings));
    INQ_TRY(INQ_NEW(neighbours->scores, size));
    for (uint32_t record = 0; record < size && !options->similarity; record++)
        neighbours->scores[record].scale = neighbours->index.scales[record];
    return INQ_NEW(neighbours->query, inq_bits_words(neighbours->index.term_count));
}

void inq_neighbours_clear(inq_neighbours *neighbours)
{
    inq_term_index_clear(&neighbours->index);
    INQ_FREE(neighbours->pairs.at, neighbours->lists, neighbours->list_sizes, neighbours->shortlist,
             neighbours->touched, neighbours->scores, neighbours->query, neighbours->order);
}
