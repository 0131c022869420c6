#include "conflicts/drop.h"

#include <math.h>
#include <string.h>

typedef struct {
    inq_independent_set *kept;
    uint64_t *dropped;
    double *loss; /* by item: how many go with it, which are those that it leads or is needed by */
} hitting_set;

static void weigh_items(const inq_constraints *rules, double *loss)
{
    for (uint32_t item = 0; item < rules->items; item++) {
        loss[item] += rules->width[item];
        for (uint32_t needed = 0;
             rules->needs[item] &&
             (needed = inq_bits_next(rules->needs[item], rules->words, needed)) != INQ_NONE;
             needed++)
            loss[needed] += rules->width[item];
    }
}

/* What keeping the item would shut out, for each item that it saves. */
static double cost_of_keeping(const hitting_set *h, uint32_t item)
{
    const inq_findings *findings = h->kept->findings;
    double cost = 0;
    for (size_t i = 0; i < findings->of_item[item].size; i++) {
        const uint32_t finding = findings->of_item[item].at[i];
        const uint32_t *items = inq_findings_items(findings, finding);
        double cheapest = INFINITY, undecided = 0;
        bool hit = findings->all.at[finding].kind == INQ_WITHDRAWN;
        for (uint32_t j = 0; j < findings->all.at[finding].size; j++) {
            hit |= inq_bits_has(h->dropped, items[j]);
            if (items[j] != item && !inq_bits_has(h->kept->bits, items[j])) {
                cheapest = fmin(cheapest, h->loss[items[j]]);
                undecided++;
            }
        }
        if (!hit && undecided == 0)
            return -1; /* it cannot be kept, and dropping it first frees others */
        cost += hit ? 0 : cheapest / (undecided * undecided);
    }
    return cost / h->loss[item];
}

static void decide_cheapest(hitting_set *h, inq_indices *undecided)
{
    size_t best = 0;
    double least = INFINITY;
    for (size_t i = 0; i < undecided->size && least > 0; i++) {
        const double cost = cost_of_keeping(h, undecided->at[i]);
        best = cost < least ? i : best;
        least = fmin(cost, least);
    }
    uint32_t *item = undecided->at + best;
    if (inq_independent_add(h->kept, item, 1) != INQ_SET_FITS)
        inq_bits_add(h->dropped, *item);
    memmove(item, item + 1, (--undecided->size - best) * sizeof *item);
}

inq_status inq_drop_choose(inq_independent_set *kept)
{
    inq_status status;
    const inq_constraints *rules = kept->findings->rules;
    hitting_set h = {kept};
    inq_indices undecided = {0};
    INQ_CHECK(INQ_NEW(h.dropped, rules->words));
    INQ_CHECK(INQ_NEW(h.loss, rules->items));
    weigh_items(rules, h.loss);
    /* Of two alike the later stays, since a test that pollutes comes before its victim. */
    for (uint32_t item = rules->items; item-- > 0;)
        if (kept->findings->of_item[item].size > 0)
            INQ_CHECK(INQ_PUSH(undecided, item));
    inq_independent_restart(kept);
    kept->room = rules->items;
    while (undecided.size > 0)
        decide_cheapest(&h, &undecided);
    for (size_t i = 0; i < rules->order.size; i++)
        inq_independent_add(kept, &rules->order.at[i], 1);
done:
    inq_free(h.dropped);
    inq_free(h.loss);
    inq_free(undecided.at);
    return status;
}
