/* A victim fails in an order if its polluter comes earlier, with no cleaner between them. Each
 * order is followed by its reverse, so a pair exposes it unless a cleaner stands between.
 *
 * The first pairs read a binary tree over the list, with the children of some nodes swapped. Of any
 * three leaves, two part below the node where the third leaves them. Which of the two ends up in
 * the middle depends only on whether both nodes are treated alike. The first pair swaps nothing,
 * and the others each follow one bit of a code that no node shares with an ancestor. So log log n
 * pairs take any one cleaner out of the way. The tree follows folders, files and classes, so the
 * cleaners in other files never stand between two tests of one.
 *
 * The other pairs shuffle, since cleaners next to both tests are hard to get past in a tree. They
 * place the tests on the points of an affine plane, and each runs the lines of one direction. Any
 * two tests share a line in some direction, where few cleaners can come between them.
 *
 * Tests that share a fixture stay together in all orders: parting them would set the fixture up
 * again, which takes time and cleans it. */
#include "order/design.h"

#include "base/memory.h"
#include "base/random.h"
#include "order/tuning.h"

#include <stdlib.h>

enum {
    MOST_CODE_BITS = 6 /* so that a word holds the set of all codes */
};

typedef struct {
    const inq_order_design *design;
    uint32_t pair;
    uint32_t *next; /* where the next test goes */
} order_writer;

static uint64_t draw(const inq_order_design *design, uint64_t purpose, uint32_t a, uint32_t b)
{
    return inq_mix(inq_mix(inq_mix(design->seed + 1) + purpose) + ((uint64_t)a << 32 | b));
}

static inq_order_boundary boundary(const inq_order_design *design, uint32_t test)
{
    return design->boundaries ? design->boundaries[test] : (inq_order_boundary){0};
}

/* ---- The tree ---- */

/* Of the boundaries that part the fewest groups, the nearest to the middle. */
static uint32_t split(const inq_order_design *design, uint32_t first, uint32_t end)
{
    uint32_t best = first + 1;
    uint64_t least = UINT64_MAX;
    for (uint32_t test = first + 1; test < end; test++) {
        const uint64_t cost =
            (uint64_t)boundary(design, test).groups << 32 | INQ_MAX(test - first, end - test);
        best = cost < least ? test : best;
        least = INQ_MIN(least, cost);
    }
    return best;
}

static uint32_t height(const inq_order_design *design, uint32_t first, uint32_t end)
{
    if (end - first == 1)
        return 0;
    const uint32_t middle = split(design, first, end);
    const uint32_t left = height(design, first, middle), right = height(design, middle, end);
    return 1 + INQ_MAX(left, right);
}

/* `taken` is the set of the ancestors' codes. */
static void write_subtree(order_writer *w, uint32_t first, uint32_t end, uint64_t taken)
{
    if (end - first == 1) {
        *w->next++ = first;
        return;
    }
    const uint32_t codes = 1U << (w->design->covering / 2 - 1);
    uint32_t code = (uint32_t)(draw(w->design, 0, first, end) % codes);
    for (uint32_t tries = 0; tries < codes && taken >> code & 1; tries++)
        code = (code + 1) % codes;
    taken |= UINT64_C(1) << code;

    const uint32_t middle = split(w->design, first, end);
    const bool swaps = w->pair > 0 && code >> (w->pair - 1) & 1;
    write_subtree(w, swaps ? middle : first, swaps ? end : middle, taken);
    write_subtree(w, swaps ? first : middle, swaps ? middle : end, taken);
}

/* ---- The plane ---- */

typedef struct {
    uint64_t key;
    uint32_t first, end;
} order_unit;

static int compare_units(const void *a, const void *b)
{
    const order_unit *x = a, *y = b;
    return x->key != y->key ? INQ_ORDER(x->key, y->key) : INQ_ORDER(x->first, y->first);
}

/* The lines come in random order, and so do the units on each. */
static order_unit place_unit(const order_writer *w, uint32_t first, uint32_t end)
{
    const uint32_t side = inq_order_tuning.plane, turn = w->pair - w->design->covering / 2;
    const uint32_t slope = turn % (side + 1), plane = turn / (side + 1);
    const uint64_t point = draw(w->design, 3 * plane + 1, first, end);
    const uint32_t x = (uint32_t)(point % side), y = (uint32_t)(point / side % side);
    const uint32_t line = slope < side ? (x + slope * y) % side : y;
    const uint64_t key = draw(w->design, 3 * turn + 2, line, 0) << 32 |
                         draw(w->design, 3 * turn + 3, first, end) >> 32;
    return (order_unit){key, first, end};
}

static inq_status write_shuffled(order_writer *w, uint32_t first, uint32_t end)
{
    if (end - first == 1) {
        *w->next++ = first;
        return INQ_OK;
    }
    uint8_t shared = UINT8_MAX;
    for (uint32_t test = first + 1; test < end; test++)
        shared = INQ_MIN(shared, boundary(w->design, test).fixtures);

    INQ_AUTO INQ_ARRAY(order_unit) units = {0};
    for (uint32_t start = first, test = first + 1; test <= end; test++) {
        if (test < end && boundary(w->design, test).fixtures > shared)
            continue;
        INQ_TRY(INQ_PUSH(units, place_unit(w, start, test)));
        start = test;
    }
    if (units.size > 1)
        qsort(units.at, units.size, sizeof *units.at, compare_units);
    for (size_t i = 0; i < units.size; i++)
        INQ_TRY(write_shuffled(w, units.at[i].first, units.at[i].end));
    return INQ_OK;
}

/* ---- Both ---- */

inq_status inq_order_design_init(inq_order_design *design, const inq_names *names,
                                 const inq_order_boundary *boundaries, uint32_t orders,
                                 uint64_t seed)
{
    *design = (inq_order_design){inq_names_size(names), boundaries, seed,
                                 orders ? orders : inq_order_tuning.orders};
    if (design->size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "there are no items");
    if (orders > INQ_ORDER_MOST_ORDERS)
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "orders", "at most %d orders can be tried",
                               INQ_ORDER_MOST_ORDERS);
    const uint32_t levels = height(design, 0, design->size);
    if (levels > 1U << MOST_CODE_BITS)
        return INQ_FAIL(INQ_TOO_LARGE, "the groups of tests are nested too deeply");
    uint32_t bits = 0;
    while (1U << bits < levels)
        bits++;
    design->covering = 2 * (1 + bits);
    return INQ_OK;
}

inq_status inq_order_design_write(const inq_order_design *design, uint32_t index, uint32_t *tests)
{
    order_writer w = {design, index / 2, tests};
    if (index < design->covering)
        write_subtree(&w, 0, design->size, 0);
    else
        INQ_TRY(write_shuffled(&w, 0, design->size));
    for (uint32_t i = 0, j = design->size - 1; index % 2 && i < j; i++, j--) {
        const uint32_t kept = tests[i];
        tests[i] = tests[j];
        tests[j] = kept;
    }
    return INQ_OK;
}
