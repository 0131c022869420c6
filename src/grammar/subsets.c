/* The subset construction, smallest graph first (Knuth's form of Dijkstra's algorithm).
 *
 * A set is settled when no smaller graph can reach it, and only settled sets are combined. Each
 * tuple of sets is tried when its last member settles, and only if some rule matches it, so a
 * deterministic table costs time linear in its rules whatever their arity. The one search
 * determinises, finds ambiguity and, on two grammars side by side, finds their difference. */
#include "grammar/subsets.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    USUAL_STATES = 100 * 1000,
    RULES_PER_STATE = 50,
    ARGUMENTS_PER_RULE = 3, /* a wider rule counts as several, which bounds the memory */
    MATCHES_PER_RULE = 20   /* bounds the time where many rules match each tuple */
};

typedef struct {
    uint64_t edges;
    uint32_t set;
} queued_set;

/* The size of the smallest graph so far that reaches a set, and where `applications` has the
 * operator and argument sets that gave it. */
typedef struct {
    uint64_t edges;
    size_t best;
} set_estimate;

typedef struct {
    inq_subsets *subsets;
    bool *useful;
    inq_uses uses;
    inq_indices *sets_with; /* for each state, the settled sets that contain it, oldest first */
    INQ_ARRAY(set_estimate) estimates;
    inq_indices applications;
    INQ_ARRAY(queued_set) heap;
    uint64_t rules_made, matches_made;

    /* The tuples in which the newly settled set takes part, and the rules that match them. */
    inq_table tuples;
    INQ_ARRAY(uint64_t) matches; /* a tuple's number in the high half, a head in the low */
    inq_indices heads;
} subset_searcher;

uint64_t inq_most_rules(uint32_t most_states)
{
    return (uint64_t)RULES_PER_STATE * INQ_MAX(most_states, USUAL_STATES);
}

/* ---- The queue ---- */

static bool is_before(queued_set a, queued_set b)
{
    return a.edges != b.edges ? a.edges < b.edges : a.set < b.set;
}

static inq_status enqueue(subset_searcher *self, queued_set added)
{
    INQ_TRY(INQ_PUSH(self->heap, added));
    size_t at = self->heap.size - 1;
    for (; at && is_before(added, self->heap.at[(at - 1) / 2]); at = (at - 1) / 2)
        self->heap.at[at] = self->heap.at[(at - 1) / 2];
    self->heap.at[at] = added;
    return INQ_OK;
}

static queued_set dequeue(subset_searcher *self)
{
    queued_set *heap = self->heap.at;
    const queued_set first = heap[0], last = heap[--self->heap.size];
    size_t at = 0;
    for (size_t child = 1; child < self->heap.size; at = child, child = 2 * at + 1) {
        child += child + 1 < self->heap.size && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* ---- From a settled set to others ---- */

static inq_status add_match(subset_searcher *self, uint32_t rule, const uint32_t *sets)
{
    const inq_rules *rules = self->subsets->rules;
    uint32_t key[1 + INQ_MOST_TARGETS], tuple;
    const inq_application side = inq_rules_side(rules, rule);
    const size_t size = inq_application_key(rules->algebra, side.op, sets, key);
    const uint32_t known = inq_table_size(&self->tuples),
                   weight = 1 + side.size / ARGUMENTS_PER_RULE;
    INQ_TRY(inq_table_add(&self->tuples, key, size, &tuple));
    self->rules_made += tuple == known ? weight : 0;
    self->matches_made += weight;

    const uint64_t most = inq_most_rules(self->subsets->most_states);
    if (self->rules_made > most || self->matches_made > MATCHES_PER_RULE * most)
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "most_states",
                               "making the grammar unambiguous takes more than %" PRIu64
                               " rules, a limit that grows with that of states",
                               most);
    return INQ_PUSH(self->matches, (uint64_t)tuple << 32 | rules->list.at[rule].head);
}

/* Matches a rule with every tuple that has `set` at the use's position and nowhere before it. */
static inq_status match_use(subset_searcher *self, inq_use use, uint32_t set)
{
    const inq_application side = inq_rules_side(self->subsets->rules, use.rule);
    uint32_t choices[INQ_MOST_TARGETS], chosen[INQ_MOST_TARGETS], sets[INQ_MOST_TARGETS];
    for (uint32_t i = side.size; i-- > 0;) {
        const inq_indices *sets_with = &self->sets_with[side.arguments[i]];
        const bool has_set = sets_with->size && INQ_LAST(*sets_with) == set;
        choices[i] =
            i == use.position ? 1 : (uint32_t)sets_with->size - (has_set && i < use.position);
        chosen[i] = 0;
        if (!choices[i])
            return INQ_OK;
    }
    if (self->useful && !inq_rules_is_useful(self->subsets->rules, self->useful, use.rule))
        return INQ_OK;
    for (;;) {
        for (uint32_t i = 0; i < side.size; i++)
            sets[i] = i == use.position ? set : self->sets_with[side.arguments[i]].at[chosen[i]];
        INQ_TRY(add_match(self, use.rule, sets));
        uint32_t digit = 0;
        while (digit < side.size && ++chosen[digit] == choices[digit])
            chosen[digit++] = 0;
        if (digit == side.size)
            return INQ_OK;
    }
}

static inq_status add_set(subset_searcher *self)
{
    inq_subsets *subsets = self->subsets;
    const uint32_t most = subsets->most_states ? subsets->most_states : USUAL_STATES;
    if (self->estimates.size == most)
        return INQ_FAIL_OPTION(
            INQ_TOO_LARGE, "most_states",
            "making the grammar unambiguous takes more than %u state%s, the limit", most,
            inq_plural(most));
    INQ_TRY(INQ_PUSH(self->estimates, (set_estimate){UINT64_MAX}));
    INQ_TRY(INQ_PUSH(subsets->smallest, INQ_NONE));
    if (!subsets->deterministic)
        return INQ_OK;
    inq_state merged = subsets->rules->states.at[self->heads.at[0]];
    for (size_t i = 1; i < self->heads.size; i++)
        merged.accepting |= subsets->rules->states.at[self->heads.at[i]].accepting;
    return INQ_PUSH(subsets->deterministic->states, merged);
}

/* The tuple leads to the set `heads`. */
static inq_status relax(subset_searcher *self, inq_application tuple)
{
    uint32_t set;
    INQ_TRY(
        inq_table_add(&self->subsets->sets, self->heads.at, self->heads.size * sizeof set, &set));
    if (set == self->estimates.size)
        INQ_TRY(add_set(self));
    if (self->subsets->deterministic)
        INQ_TRY(inq_rules_add(self->subsets->deterministic, set, tuple.op, tuple.arguments));

    uint64_t edges = inq_operator_at(self->subsets->rules->algebra, tuple.op).kind == INQ_EDGE;
    for (uint32_t i = 0; i < tuple.size; i++)
        edges = INQ_MIN(edges + self->estimates.at[tuple.arguments[i]].edges, INQ_SATURATED);
    if (edges >= self->estimates.at[set].edges)
        return INQ_OK;
    self->estimates.at[set] = (set_estimate){edges, self->applications.size};
    INQ_TRY(INQ_PUSH(self->applications, tuple.op));
    INQ_TRY(INQ_APPEND(self->applications, tuple.arguments, tuple.size));
    return enqueue(self, (queued_set){edges, set});
}

static int compare_matches(const void *left, const void *right)
{
    return INQ_ORDER(*(const uint64_t *)left, *(const uint64_t *)right);
}

static inq_status expand(subset_searcher *self, const uint32_t *states, size_t size, uint32_t set)
{
    for (size_t i = 0; i < size; i++)
        for (INQ_USES_OF(use, &self->uses, states[i]))
            INQ_TRY(match_use(self, *use, set));
    const uint64_t *matches = self->matches.at;
    if (self->matches.size > 1)
        qsort(self->matches.at, self->matches.size, sizeof *matches, compare_matches);
    for (size_t i = 0; i < self->matches.size;) {
        const uint32_t tuple = (uint32_t)(matches[i] >> 32);
        for (self->heads.size = 0; i < self->matches.size && matches[i] >> 32 == tuple; i++)
            if (!i || matches[i] != matches[i - 1])
                INQ_TRY(INQ_PUSH(self->heads, (uint32_t)matches[i]));
        INQ_TRY(relax(self, inq_application_at(&self->tuples, tuple)));
    }
    self->matches.size = 0;
    inq_table_clear(&self->tuples);
    return INQ_OK;
}

static inq_status make_smallest(subset_searcher *self, uint32_t set)
{
    inq_subsets *subsets = self->subsets;
    const inq_algebra *algebra = subsets->rules->algebra;
    const uint32_t *best = self->applications.at + self->estimates.at[set].best;
    uint32_t arguments[INQ_MOST_TARGETS];
    for (uint32_t i = inq_operator_at(algebra, best[0]).arguments; i-- > 0;)
        arguments[i] = subsets->smallest.at[best[1 + i]];
    return inq_term_make_like(&subsets->algebra, algebra, best[0], arguments,
                              &subsets->smallest.at[set]);
}

static inq_status settle(subset_searcher *self, uint32_t set)
{
    INQ_TRY(make_smallest(self, set));
    size_t bytes;
    const uint32_t *states = inq_table_key(&self->subsets->sets, set, &bytes);
    const size_t size = bytes / sizeof *states;
    if (self->subsets->is_goal && self->subsets->is_goal(self->subsets->context, states, size)) {
        self->subsets->goal = set;
        return INQ_OK;
    }
    for (size_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(self->sets_with[states[i]], set));
    return expand(self, states, size, set);
}

static void searcher_clear(subset_searcher *self)
{
    for (uint32_t state = 0; self->sets_with && state < self->subsets->rules->states.size; state++)
        inq_free(self->sets_with[state].at);
    inq_uses_clear(&self->uses);
    inq_table_clear(&self->tuples);
    INQ_FREE(self->sets_with, self->useful, self->estimates.at, self->applications.at,
             self->heap.at, self->matches.at, self->heads.at);
}

inq_status inq_subsets_search(inq_subsets *subsets)
{
    INQ_AUTO_CLEAR(searcher_clear) subset_searcher self = {.subsets = subsets};
    const uint32_t past_last = (uint32_t)subsets->rules->states.size;
    subsets->goal = INQ_NONE;
    if (!subsets->keeps_useless)
        INQ_TRY(inq_rules_useful(subsets->rules, &self.useful));
    INQ_TRY(inq_uses_index(subsets->rules, &self.uses));
    INQ_TRY(INQ_NEW(self.sets_with, past_last));
    INQ_TRY(expand(&self, &past_last, 1, INQ_NONE));
    while (self.heap.size && subsets->goal == INQ_NONE) {
        const queued_set next = dequeue(&self);
        if (subsets->smallest.at[next.set] == INQ_NONE)
            INQ_TRY(settle(&self, next.set));
    }
    return INQ_OK;
}

void inq_subsets_clear(inq_subsets *subsets)
{
    inq_table_clear(&subsets->sets);
    inq_algebra_clear(&subsets->algebra);
    inq_free(subsets->smallest.at);
}
