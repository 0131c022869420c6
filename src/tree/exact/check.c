/* Holding the tree against answers: those that shaped it, and spare ones. */
#include "tree/exact/scaffold.h"

#include <math.h>

enum {
    ROWS_KEPT = 256,
    FEWEST_SPARE = 64, /* so that a small tree is checked on all its pairs, or most */
    TRIES = 8,         /* to find an item a partner that it has not been asked with */
};

/* A path's length may be off by a tie at either end and twice at its fork, and forks that were each
 * within a tie of the next can stray further. */
static const double ties_allowed = 8;

double inq_scaffold_error(const inq_scaffold *s, uint32_t a, uint32_t b, double distance)
{
    const uint32_t from = s->items[a].home, to = s->items[b].home;
    const double *depth = s->depth.at;
    return fabs(depth[from] + depth[to] - 2 * depth[inq_scaffold_meet(s, from, to)] - distance);
}

static inq_status check_entries(inq_scaffold *s, const inq_ledger *ledger, size_t first)
{
    for (size_t entry = first; entry < ledger->entries.size; entry++) {
        const uint32_t *pair = inq_ledger_pair(ledger, entry);
        if (s->items[pair[0]].home == INQ_NONE || s->items[pair[1]].home == INQ_NONE)
            continue;
        const double distance = ledger->entries.at[entry].distance;
        if (inq_scaffold_error(s, pair[0], pair[1], distance) > ties_allowed * s->tie) {
            s->misfit[0] = pair[0];
            s->misfit[1] = pair[1];
            s->has_misfit = true;
            return INQ_CONTRADICTION;
        }
    }
    return INQ_OK;
}

inq_status inq_scaffold_check(inq_scaffold *s, size_t first)
{
    INQ_TRY(inq_layout_set(&s->layout, s->nodes.at, s->nodes.size));
    return check_entries(s, s->ledger, first);
}

static inq_status ask_and_check(inq_scaffold *s)
{
    const size_t first = s->ledger->entries.size;
    INQ_TRY(inq_scaffold_ask(s));
    return check_entries(s, s->ledger, first);
}

/* The items from left to right. */
static inq_status line_up(const inq_scaffold *s, uint32_t *line)
{
    uint32_t *starts;
    INQ_TRY(INQ_NEW(starts, s->layout.size + 1));
    for (uint32_t item = 0; item < s->size; item++)
        starts[s->layout.place_of[s->items[item].home] + 1]++;
    for (uint32_t place = 1; place < s->layout.size; place++)
        starts[place] += starts[place - 1];
    for (uint32_t item = 0; item < s->size; item++)
        line[starts[s->layout.place_of[s->items[item].home]]++] = item;
    inq_free(starts);
    return INQ_OK;
}

/* A wrong answer between close items shows only against their neighbours, so partners are drawn
 * from near and far in the line, evenly on a logarithmic scale. */
static inq_status want_partner(inq_scaffold *s, const uint32_t *line, uint32_t position)
{
    const uint32_t size = s->size, scales = 32 - (uint32_t)__builtin_clz(size);

    for (int i = 0; i < TRIES; i++) {
        const size_t reach = (size_t)2 << inq_random_below(&s->random, scales);
        const size_t offset = (1 + inq_random_below(&s->random, reach)) % size;
        const bool leftwards = inq_random_below(&s->random, 2);
        const uint32_t partner = line[(position + (leftwards ? size - offset : offset)) % size];
        if (!inq_ledger_has(s->ledger, line[position], partner))
            return inq_ledger_want(s->ledger, line[position], partner);
    }
    return INQ_OK;
}

/* One spare pair for every two new items. The first few come alone, since they are enough to show
 * that the answers are rounded or noisy. */
static inq_status check_sample(inq_scaffold *s)
{
    inq_status status;
    uint32_t *line = NULL;
    inq_indices fresh = {0}; /* positions in the line */
    INQ_CHECK(INQ_NEW(line, s->size));
    INQ_CHECK(line_up(s, line));
    for (uint32_t position = 0; position < s->size; position++)
        if (s->items[line[position]].birth)
            INQ_CHECK(INQ_PUSH(fresh, position));
    inq_random_shuffle(&s->random, fresh.at, fresh.size);

    const size_t sample = INQ_MAX(fresh.size / 2, INQ_MIN(FEWEST_SPARE, TRIES * fresh.size));
    for (size_t i = 0, next = 0; i < sample; i++) {
        INQ_CHECK(want_partner(s, line, fresh.at[next]));
        next = next + 1 < fresh.size ? next + 1 : 0;
        if (i + 1 == FEWEST_SPARE || i + 1 == sample)
            INQ_CHECK(ask_and_check(s));
    }
done:
    inq_free(line);
    inq_free(fresh.at);
    return status;
}

static inq_status check_row(inq_scaffold *s, inq_ledger *ledger, uint32_t item)
{
    const size_t first = ledger->entries.size;
    ledger->done = (double)item / s->size * item / s->size;
    for (uint32_t other = 0; other < item; other++)
        if (!inq_ledger_has(s->ledger, other, item))
            INQ_TRY(inq_ledger_want(ledger, other, item));
    INQ_TRY(inq_ledger_ask(ledger));
    s->ledger->largest = fmax(s->ledger->largest, ledger->largest);
    INQ_TRY(inq_scaffold_ask(s));
    return check_entries(s, ledger, first);
}

/* Cheap answers are dropped row by row, or the ledger would outgrow the matrix. The first rows are
 * kept, since they are the ones that a coarser rounding would ask again. */
static inq_status check_all(inq_scaffold *s, inq_tree_summary *summary)
{
    inq_ledger *kept = s->ledger;
    inq_ledger dropped = {kept->oracle, kept->names, kept->plan, kept->similarity};
    const bool cheap = inq_oracle_facts(kept->oracle).cheap;
    inq_status status = INQ_OK;
    for (uint32_t item = 1; status == INQ_OK && item < s->size; item++) {
        status = check_row(s, cheap && item > ROWS_KEPT ? &dropped : kept, item);
        inq_ledger_tally(&dropped, summary);
        inq_ledger_clear(&dropped);
    }
    return status;
}

inq_status inq_scaffold_verify(inq_scaffold *s, bool all, inq_tree_summary *summary)
{
    s->ledger->done = 1;
    INQ_TRY(inq_scaffold_check(s, 0));
    return all ? check_all(s, summary) : check_sample(s);
}
