#include "conflicts/group/size_limit.h"

/* A failing group, with some of its items replaced by substitutes from outside. */
typedef struct {
    inq_group_testing *testing;
    inq_indices group;
    inq_indices outside;
    size_t next; /* of `outside`; successive sets take different substitutes */
    inq_independent_set set;
    size_t kept; /* the first so many items of `set` are the group's */
} substitution;

static void clear(substitution *s)
{
    inq_free(s->outside.at);
    inq_independent_clear(&s->set);
}

static inq_status init(substitution *s, inq_group_testing *testing, inq_indices group)
{
    const inq_indices order = testing->rules.order;
    *s = (substitution){testing, group};
    INQ_TRY(inq_independent_init(&s->set, &testing->findings));
    inq_constraints_close(&testing->rules, group, s->set.bits);
    for (size_t i = 0; i < order.size; i++)
        if (!inq_bits_has(s->set.bits, order.at[i]))
            INQ_TRY(INQ_PUSH(s->outside, order.at[i]));
    return INQ_OK;
}

/* Replaces the group's items from `first` to `end` by up to `most` others, and returns how many. */
static size_t substitute(substitution *s, size_t first, size_t end, size_t most)
{
    inq_independent_restart(&s->set);
    s->set.room = s->testing->rules.allowed;
    for (size_t i = 0; i < s->group.size; i++)
        if (i < first || i >= end)
            inq_independent_add(&s->set, &s->group.at[i], 1);
    s->kept = s->set.items.size;
    for (size_t i = 0; i < s->outside.size && s->set.items.size - s->kept < most; i++)
        inq_independent_add(&s->set, &s->outside.at[s->next++ % s->outside.size], 1);
    return s->set.items.size - s->kept;
}

/* Clears *holds unless the items get that verdict. Asks nothing if it is false already. */
static inq_status expect(substitution *s, inq_indices items, inq_test expected, bool *holds)
{
    const inq_error_bound bounds[] = {INQ_BOUND_FIRM, INQ_BOUND_SURE(2)};
    for (size_t i = 0; i < INQ_COUNT_OF(bounds) && *holds; i++) {
        inq_test verdict;
        INQ_TRY(inq_tests_decide(&s->testing->tests, items, bounds[i], &verdict));
        *holds = verdict == expected;
    }
    return INQ_OK;
}

/* The group must pass without the item, and fail again with the substitutes. Those must pass beside
 * each half of the rest, or else they have a conflict of their own. */
static inq_status is_replaceable(substitution *s, size_t index, bool *replaceable)
{
    const size_t most = INQ_MIN(inq_conflicts_tuning.substitutes, (s->group.size - 1) / 2);
    const size_t added = substitute(s, index, index + 1, most), half = s->kept / 2;
    uint32_t *items = s->set.items.at;
    *replaceable = added > 0;
    INQ_TRY(expect(s, s->set.items, INQ_TEST_YES, replaceable));
    INQ_TRY(expect(s, (inq_indices){items, s->kept}, INQ_TEST_NO, replaceable));
    INQ_TRY(
        expect(s, (inq_indices){items + half, s->kept - half + added}, INQ_TEST_NO, replaceable));
    memmove(items + half, items + s->kept, added * sizeof *items);
    return expect(s, (inq_indices){items, half + added}, INQ_TEST_NO, replaceable);
}

bool inq_size_limit_is_suspected(const inq_group_testing *testing, size_t core)
{
    const bool many = testing->model.found[2] >= inq_conflicts_tuning.many_large;
    return !testing->graph && core > testing->size &&
           core + many >= inq_conflicts_tuning.large_core;
}

static inq_status set_limit(substitution *s)
{
    inq_group_testing *testing = s->testing;
    inq_constraints *rules = &testing->rules;
    inq_findings *findings = &testing->findings;
    inq_constraints_close(rules, s->group, s->set.bits);
    rules->room = INQ_MIN(rules->room, inq_constraints_width(rules, s->set.bits) - 1);
    rules->limited = true;
    findings->version++;
    testing->too_large.size = 0;
    INQ_TRY(INQ_APPEND(testing->too_large, s->group.at, s->group.size));
    for (uint32_t i = 0; i < findings->all.size; i++) {
        const inq_finding found = findings->all.at[i];
        inq_constraints_close(rules, found.items, s->set.bits);
        if (found.kind == INQ_FOUND_CONFLICT && found.items.size > testing->size &&
            inq_group_is_too_large(testing, s->set.bits))
            inq_findings_refute(findings, i);
    }
    return INQ_OK;
}

/* One item that cannot be replaced is allowed for, since it may be a heavy one. */
inq_status inq_size_limit_test(inq_group_testing *testing, inq_indices group, size_t core)
{
    INQ_AUTO_CLEAR(clear) substitution s = {0};
    INQ_TRY(init(&s, testing, group));
    for (size_t attempt = 0, replaced = 0; attempt <= replaced + 1; attempt++) {
        bool replaceable;
        INQ_TRY(is_replaceable(&s, core - 1 - attempt % core, &replaceable));
        replaced += replaceable;
        if (replaced == inq_conflicts_tuning.replaceable)
            return set_limit(&s);
    }
    return INQ_OK;
}

/* A part holds a heavy item if the group passes with more items in its place. Recurses as deep as
 * the logarithm of the group's size. */
static inq_status find_heavy(substitution *s, size_t first, size_t end, inq_indices *heaviest)
{
    const size_t size = end - first, wanted = size + size / 4 + inq_conflicts_tuning.substitutes;
    const bool enough = substitute(s, first, end, wanted) >= wanted;
    bool heavy = enough || size > 1;
    if (enough)
        INQ_TRY(expect(s, s->set.items, INQ_TEST_NO, &heavy));
    if (!heavy)
        return INQ_OK;
    if (size == 1)
        return INQ_PUSH(*heaviest, s->group.at[first]);
    INQ_TRY(find_heavy(s, first, first + size / 2, heaviest));
    return find_heavy(s, first + size / 2, end, heaviest);
}

inq_status inq_size_limit_find_heaviest(inq_group_testing *testing, inq_indices *heaviest)
{
    if (testing->too_large.size == 0)
        return INQ_OK;
    INQ_AUTO_CLEAR(clear) substitution s = {0};
    INQ_TRY(init(&s, testing, testing->too_large));
    INQ_TRY(find_heavy(&s, 0, s.group.size, heaviest));
    inq_indices_sort(heaviest->at, heaviest->size);
    return INQ_OK;
}
