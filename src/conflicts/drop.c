/* The items to drop are a small hitting set of the findings. The smallest is NP-hard to find, so
 * this keeps, again and again, the item that shuts out the fewest others. That is optimal where the
 * conflicts are pairs that form a forest, as they mostly do. */
#include "conflicts/sleuth.h"

#include <math.h>
#include <string.h>

/* The items that would be lost with each: itself, and all that need it. */
static void weigh_items(inq_sleuth *s)
{
    const inq_constraints *rules = &s->rules;
    for (uint32_t item = 0; item < rules->items; item++)
        s->weights[item] = rules->bulk[item];
    for (uint32_t item = 0; item < rules->items; item++)
        for (uint32_t needed = 0;
             rules->needs[item] &&
             (needed = inq_bits_next(rules->needs[item], rules->words, needed)) != INQ_NONE;
             needed++)
            s->weights[needed] += rules->bulk[item];
}

/* What keeping the item would shut out, for each item that it saves. s->set holds the dropped. */
static double cost_of_keeping(const inq_sleuth *s, uint32_t item)
{
    double cost = 0;
    for (size_t i = 0; i < s->findings.of_item[item].size; i++) {
        const uint32_t finding = s->findings.of_item[item].at[i];
        const uint32_t *items = inq_findings_items(&s->findings, finding);
        double cheapest = INFINITY, undecided = 0;
        bool hit = s->findings.all.at[finding].kind == INQ_FOUND_IN_ERROR;
        for (uint32_t j = 0; j < s->findings.all.at[finding].size; j++) {
            hit |= inq_bits_has(s->set, items[j]);
            if (items[j] != item && !inq_bits_has(s->blend.set, items[j])) {
                cheapest = fmin(cheapest, s->weights[items[j]]);
                undecided++;
            }
        }
        if (!hit && undecided == 0)
            return -1; /* it cannot be kept, which is best known at once */
        cost += hit ? 0 : cheapest / (undecided * undecided);
    }
    return cost / s->weights[item];
}

static void choose_kept(inq_sleuth *s)
{
    inq_indices *involved = &s->list;
    involved->size = 0;
    /* Of two alike the later stays, since a test that pollutes comes before its victim. */
    for (uint32_t item = s->rules.items; item-- > 0;)
        if (s->findings.of_item[item].size > 0)
            involved->at[involved->size++] = item;
    weigh_items(s);
    inq_bits_clear(s->set, s->rules.words);
    inq_blend_restart(&s->blend);
    s->blend.room = s->rules.items;
    while (involved->size > 0) {
        size_t best = 0;
        double least = INFINITY;
        for (size_t i = 0; i < involved->size && least > 0; i++) {
            const double cost = cost_of_keeping(s, involved->at[i]);
            best = cost < least ? i : best;
            least = fmin(cost, least);
        }
        if (inq_blend_add(&s->blend, &involved->at[best], 1) != INQ_BLEND_FITS)
            inq_bits_add(s->set, involved->at[best]);
        memmove(involved->at + best, involved->at + best + 1,
                (--involved->size - best) * sizeof *involved->at);
    }
    for (size_t i = 0; i < s->rules.order.size; i++)
        inq_blend_add(&s->blend, &s->rules.order.at[i], 1);
    memcpy(s->kept, s->blend.set, s->rules.words * sizeof *s->kept);
}

inq_status inq_sleuth_drop(inq_sleuth *s)
{
    choose_kept(s);
    s->evidence.drop_confirmed = false;
    if (s->rules.items - s->blend.room > s->rules.room || s->blend.items.size == 0)
        return INQ_OK;
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&s->logbook, s->blend.items.at, s->blend.items.size, &entry));
    inq_tally_enrol(&s->logbook.tallies.at[entry]); /* as good a start of the clean cover as any */
    inq_random_shuffle(&s->random, s->blend.items.at, s->blend.items.size);
    INQ_TRY(inq_chase_one(s, s->blend.items.at, s->blend.items.size, INQ_RIGOUR_SURE(1)));
    s->evidence.drop_confirmed =
        inq_logbook_judge(&s->logbook, entry, INQ_RIGOUR_ROUGH) == INQ_SET_PASSES;
    return INQ_OK;
}
