/* Findings that more items undo: a conflict that another item masks, and an item that cannot be
 * told without one that it needs. Binary search finds that item. */
#include "conflicts/sleuth.h"

#include <string.h>

/* Whether the first items of s->list undo the finding: a conflict passes, an obstacle is told. */
static inq_status undoes(inq_sleuth *s, uint32_t finding, size_t size, bool *undone)
{
    inq_set_verdict verdict;
    INQ_TRY(inq_logbook_decide(&s->logbook, s->list.at, size, INQ_RIGOUR_FIRM, &verdict));
    *undone = s->findings.all.at[finding].kind == INQ_FOUND_CONFLICT ? verdict == INQ_SET_PASSES
                                                                     : verdict != INQ_SET_UNTOLD;
    return INQ_OK;
}

inq_status inq_sleuth_find_remedy(inq_sleuth *s, uint32_t finding, uint32_t entry)
{
    const uint32_t size = s->findings.all.at[finding].size;
    const uint64_t *whole = inq_logbook_set(&s->logbook, entry);
    inq_indices *list = &s->list;
    memcpy(list->at, inq_findings_items(&s->findings, finding), size * sizeof *list->at);
    inq_constraints_close(&s->rules, list->at, size, s->set);
    list->size = size;
    for (uint32_t item = 0; item < s->rules.items; item++)
        if (inq_bits_has(whole, item) && !inq_bits_has(s->set, item))
            list->at[list->size++] = item;

    bool undone;
    for (size_t too_few = size; list->size - too_few > 1;) {
        const size_t middle = (too_few + list->size) / 2;
        INQ_TRY(undoes(s, finding, middle, &undone));
        *(undone ? &list->size : &too_few) = middle;
    }
    if (list->size <= size + 1)
        return INQ_OK;
    const uint32_t first = list->at[size];
    list->at[size] = INQ_LAST(*list);
    INQ_LAST(*list) = first;
    INQ_TRY(undoes(s, finding, size + 1, &undone));
    list->size = undone ? size + 1 : list->size;
    return INQ_OK;
}

/* Lists all items but those that bring another obstacle. */
static void list_around_obstacle(inq_sleuth *s, uint32_t obstacle)
{
    s->list.size = 0;
    for (size_t i = 0; i < s->rules.order.size; i++) {
        const uint32_t item = s->rules.order.at[i];
        bool clear = true;
        for (uint32_t other = 0; other < s->findings.all.size && clear; other++)
            clear =
                other == obstacle || s->findings.all.at[other].kind != INQ_FOUND_OBSTACLE ||
                !inq_constraints_brings(&s->rules, item, *inq_findings_items(&s->findings, other));
        if (clear || item == *inq_findings_items(&s->findings, obstacle))
            s->list.at[s->list.size++] = item;
    }
}

static inq_status guess_need(inq_sleuth *s, uint32_t obstacle)
{
    const uint32_t item = *inq_findings_items(&s->findings, obstacle);
    uint32_t entry;
    bool told;
    list_around_obstacle(s, obstacle);
    INQ_TRY(undoes(s, obstacle, s->list.size, &told));
    if (!told)
        return INQ_OK;
    INQ_TRY(inq_logbook_enter(&s->logbook, s->list.at, s->list.size, &entry));
    INQ_TRY(inq_sleuth_find_remedy(s, obstacle, entry));
    if (s->list.size != 2 || inq_constraints_brings(&s->rules, s->list.at[1], item))
        return INQ_OK;
    inq_sleuth_withdraw(s, obstacle);
    INQ_TRY(INQ_APPEND(s->guessed_needs, s->list.at, 2));
    return inq_constraints_add_need(&s->rules, item, s->list.at[1]);
}

inq_status inq_sleuth_guess_needs(inq_sleuth *s)
{
    for (uint32_t i = 0; i < s->findings.all.size; i++)
        if (s->findings.all.at[i].kind == INQ_FOUND_OBSTACLE && s->findings.all.at[i].size == 1)
            INQ_TRY(guess_need(s, i));
    return INQ_OK;
}
