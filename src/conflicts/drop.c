#include "conflicts/drop.h"

#include <math.h>

/* An item's loss is how many go with it: those that it leads or is needed by. */
static void weigh_items(const inq_constraints *rules, double *loss)
{
    for (uint32_t item = 0; item < rules->items; item++) {
        loss[item] += rules->width[item];
        const uint64_t *needs = rules->needs[item];
        for (uint32_t i = 0; needs && (i = inq_bits_next(needs, rules->words, i)) != INQ_NONE; i++)
            loss[i] += rules->width[item];
    }
}

/* What keeping the item would shut out, for each item that it saves. */
static double cost_of_keeping(const inq_independent_set *kept, const uint64_t *dropped,
                              const double *loss, uint32_t item)
{
    const inq_findings *findings = kept->findings;
    double cost = 0;
    for (size_t i = 0; i < findings->of_item[item].size; i++) {
        const inq_finding *finding = &findings->all.at[findings->of_item[item].at[i]];
        const uint32_t *items = finding->items.at;
        double cheapest = INFINITY, undecided = 0;
        bool hit = finding->kind == INQ_WITHDRAWN;
        for (size_t j = 0; j < finding->items.size; j++) {
            hit |= inq_bits_has(dropped, items[j]);
            if (items[j] != item && !inq_bits_has(kept->bits, items[j])) {
                cheapest = fmin(cheapest, loss[items[j]]);
                undecided++;
            }
        }
        if (!hit && undecided == 0)
            return -1; /* it cannot be kept, and dropping it first frees others */
        cost += hit ? 0 : cheapest / (undecided * undecided);
    }
    return cost / loss[item];
}

inq_status inq_drop_choose(inq_independent_set *kept)
{
    const inq_constraints *rules = kept->findings->rules;
    INQ_AUTO uint64_t *dropped = NULL;
    INQ_AUTO double *loss = NULL;
    INQ_AUTO inq_indices undecided = {0};
    INQ_TRY(INQ_NEW(dropped, rules->words));
    INQ_TRY(INQ_NEW(loss, rules->items));
    weigh_items(rules, loss);
    /* Of two alike the later stays, since a test that pollutes comes before its victim. */
    for (uint32_t item = rules->items; item-- > 0;)
        if (kept->findings->of_item[item].size > 0)
            INQ_TRY(INQ_PUSH(undecided, item));
    inq_independent_restart(kept);
    kept->room = rules->items;
    while (undecided.size > 0) {
        size_t best = 0;
        double least = INFINITY;
        for (size_t i = 0; i < undecided.size && least > 0; i++) {
            const double cost = cost_of_keeping(kept, dropped, loss, undecided.at[i]);
            best = cost < least ? i : best;
            least = fmin(cost, least);
        }
        uint32_t *item = undecided.at + best;
        if (inq_independent_add(kept, item, 1) != INQ_SET_FITS)
            inq_bits_add(dropped, *item);
        memmove(item, item + 1, (--undecided.size - best) * sizeof *item);
    }
    for (size_t i = 0; i < rules->order.size; i++)
        inq_independent_add(kept, &rules->order.at[i], 1);
    return INQ_OK;
}
