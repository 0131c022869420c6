/* Needs, pinned items and limits on size, against brute force over all subsets. */
#include "conflicts/boxes.h"

#include "base/memory.h"

enum {
    MOST = 9
};

/* Sets are masks of bits here. */
typedef struct {
    uint32_t items, pinned, needs[MOST];
    uint32_t hidden[MOST], hidden_size;
    inq_conflicts_options options;
} world;

static uint32_t mask_of(const uint32_t *items, size_t size)
{
    uint32_t set = 0;
    while (size > 0)
        set |= 1U << items[--size];
    return set;
}

static uint32_t size_of(uint32_t set)
{
    return (uint32_t)__builtin_popcount(set);
}

static uint32_t with_needs(const world *w, uint32_t set)
{
    set |= w->pinned;
    for (uint32_t pass = 0; pass < w->items; pass++)
        for (uint32_t item = 0; item < w->items; item++)
            set |= set >> item & 1 ? w->needs[item] : 0;
    return set;
}

static bool fails(const world *w, uint32_t set)
{
    for (uint32_t i = 0; i < w->hidden_size; i++)
        if ((w->hidden[i] & ~set) == 0)
            return true;
    return false;
}

static bool fits(const world *w, uint32_t set)
{
    return !w->options.max_items || size_of(set) <= w->options.max_items;
}

static bool is_minimal(const world *w, uint32_t set)
{
    for (uint32_t part = set; part;) {
        part = (part - 1) & set;
        if (with_needs(w, part) == part && fails(w, part))
            return false;
    }
    return fails(w, set);
}

static inq_status answer(void *context, const inq_question *question, inq_answer *reply)
{
    const world *w = context;
    const uint32_t set = mask_of(question->items, question->size);
    require(with_needs(w, set) == set && fits(w, set));
    reply->value = fails(w, set);
    return INQ_OK;
}

static void check(const world *w, const inq_conflicts *found)
{
    bool reported[1 << MOST] = {false};
    size_t size;
    const uint32_t *items;
    for (uint32_t i = 0; (items = inq_conflicts_at(found, i, &size)); i++) {
        const uint32_t printed = mask_of(items, size), set = with_needs(w, printed);
        require(is_minimal(w, set) && !reported[set]);
        reported[set] = true;
        for (size_t j = 0; j < size; j++)
            require(with_needs(w, printed & ~(1U << items[j])) != set);
        items = inq_conflicts_witness(found, i, &size);
        require(mask_of(items, size) == set);
    }
    bool oversized = false;
    for (uint32_t chosen = 0; chosen < 1U << w->items; chosen++) {
        const uint32_t set = with_needs(w, chosen);
        oversized |= size_of(chosen) <= w->options.size && !fits(w, set) && !fails(w, set);
        require(size_of(chosen) > w->options.size || !fits(w, set) || !is_minimal(w, set) ||
                reported[set]);
    }
    require(!oversized || inq_conflicts_shown(found).oversized > 0);
    items = inq_conflicts_drop(found, &size);
    const uint32_t rest = ((1U << w->items) - 1) & ~mask_of(items, size);
    require(with_needs(w, rest) == rest);
    require(!fits(w, rest) || !fails(w, rest));
}

static void invent(world *w, inq_random *random, inq_needs *needs, uint32_t *always)
{
    for (uint32_t i = inq_random_below(random, w->items); i > 0; i--) {
        const uint32_t item = inq_random_below(random, w->items);
        const uint32_t needed = inq_random_below(random, w->items);
        w->needs[item] |= 1U << needed;
        assert_ok(inq_needs_add(needs, item, needed));
    }
    *always = inq_random_below(random, 3 * (size_t)w->items);
    w->pinned = *always < w->items ? 1U << *always : 0;
    const uint32_t pinned = with_needs(w, 0);
    for (uint32_t i = inq_random_below(random, MOST); i > 0; i--) {
        uint32_t set = 0;
        for (uint32_t size = 1 + inq_random_below(random, 4); size > 0; size--)
            set |= 1U << inq_random_below(random, w->items);
        if (set & ~pinned)
            w->hidden[w->hidden_size++] = set;
    }
    const bool limited = inq_random_below(random, 3) == 0;
    w->options = (inq_conflicts_options){
        .method = inq_random_below(random, 4) ? INQ_CONFLICTS_WEIGHTED : INQ_CONFLICTS_DDMIN,
        .size = 1 + inq_random_below(random, 4),
        .max_items = limited ? size_of(pinned) + 1 + inq_random_below(random, 5) : 0,
        .always = always,
        .always_size = w->pinned != 0,
        .needs = needs,
    };
}

static void results_are_those_of_brute_force(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 3000; seed++) {
        inq_random random = inq_random_from(seed);
        world w = {1 + seed % MOST};
        inq_names *names = test_names(w.items);
        inq_needs *needs;
        inq_oracle *oracle;
        inq_conflicts *found;
        uint32_t always;
        assert_ok(inq_needs_new(w.items, &needs));
        invent(&w, &random, needs, &always);
        assert_ok(inq_oracle_from_callback(answer, &w, 1, &oracle));
        assert_ok(inq_conflicts_learn(oracle, names, &w.options,
                                      &(inq_plan){seed, seed % 2 ? 1 : 5, .reliable = seed % 5 < 2},
                                      &found));
        check(&w, found);
        inq_conflicts_free(found);
        inq_oracle_free(oracle);
        inq_needs_free(needs);
        inq_names_free(names);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_are_those_of_brute_force)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
