/* The items to drop are a small hitting set of the findings. The smallest is NP-hard to find, so
 * this keeps, again and again, the item that shuts out the fewest others. That is optimal where the
 * conflicts are pairs that form a forest, as they mostly do. */
#include "graph/conflicts/inquiry.h"

#include <math.h>
#include <string.h>

/* The items that would be lost with each: itself, and all that need it. */
static void weigh_items(inq_inquiry *q)
{
    const inq_constraints *rules = &q->rules;
    for (uint32_t item = 0; item < rules->items; item++)
        q->weights[item] = rules->bulk[item];
    for (uint32_t item = 0; item < rules->items; item++)
        for (uint32_t needed = 0;
             rules->needs[item] &&
             (needed = inq_bits_next(rules->needs[item], rules->words, needed)) != INQ_NONE;
             needed++)
            q->weights[needed] += rules->bulk[item];
}

/* What keeping the item would shut out, for each item that it saves. q->set holds the dropped. */
static double cost_of_keeping(const inq_inquiry *q, uint32_t item)
{
    double cost = 0;
    for (size_t i = 0; i < q->findings.of_item[item].size; i++) {
        const uint32_t finding = q->findings.of_item[item].at[i];
        const uint32_t *items = inq_findings_items(&q->findings, finding);
        double cheapest = INFINITY, undecided = 0;
        bool hit = q->findings.all.at[finding].kind == INQ_FOUND_IN_ERROR;
        for (uint32_t j = 0; j < q->findings.all.at[finding].size; j++) {
            hit |= inq_bits_has(q->set, items[j]);
            if (items[j] != item && !inq_bits_has(q->blend.set, items[j])) {
                cheapest = fmin(cheapest, q->weights[items[j]]);
                undecided++;
            }
        }
        if (!hit && undecided == 0)
            return -1; /* it cannot be kept, which is best known at once */
        cost += hit ? 0 : cheapest / (undecided * undecided);
    }
    return cost / q->weights[item];
}

static void choose_kept(inq_inquiry *q)
{
    inq_indices *involved = &q->list;
    involved->size = 0;
    for (uint32_t item = 0; item < q->rules.items; item++)
        if (q->findings.of_item[item].size > 0)
            involved->at[involved->size++] = item;
    weigh_items(q);
    inq_constraints_close(&q->rules, NULL, 0, q->set);
    inq_blend_restart(&q->blend);
    q->blend.room = q->rules.items;
    while (involved->size > 0) {
        size_t best = 0;
        double least = INFINITY;
        for (size_t i = 0; i < involved->size && least > 0; i++) {
            const double cost = cost_of_keeping(q, involved->at[i]);
            best = cost < least ? i : best;
            least = fmin(cost, least);
        }
        if (inq_blend_add(&q->blend, &involved->at[best], 1) != INQ_BLEND_FITS)
            inq_bits_add(q->set, involved->at[best]);
        involved->at[best] = involved->at[--involved->size];
    }
    for (size_t i = 0; i < q->rules.order.size; i++)
        inq_blend_add(&q->blend, &q->rules.order.at[i], 1);
    memcpy(q->kept, q->blend.set, q->rules.words * sizeof *q->kept);
}

inq_status inq_inquiry_drop(inq_inquiry *q)
{
    choose_kept(q);
    q->evidence.drop_confirmed = false;
    if (q->rules.items - q->blend.room > q->rules.room || q->blend.items.size == 0)
        return INQ_OK;
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&q->logbook, q->blend.items.at, q->blend.items.size, &entry));
    inq_tally *tally = &q->logbook.tallies.at[entry];
    if (tally->baseline == INQ_NONE) /* it is as good a start of the clean cover as any */
        tally->baseline = tally->passes + tally->excused;
    inq_random_shuffle(&q->random, q->blend.items.at, q->blend.items.size);
    INQ_TRY(inq_chase_one(q, q->blend.items.at, q->blend.items.size, INQ_CARE_SURE(1)));
    q->evidence.drop_confirmed =
        inq_logbook_judge(&q->logbook, entry, INQ_CARE_ROUGH) == INQ_SET_PASSES;
    return INQ_OK;
}
