#include "conflicts/conflicts.h"

#include <inttypes.h>

inq_status inq_conflicts_new(const inq_names *names, inq_conflicts **conflicts)
{
    *conflicts = NULL;
    g_autoptr(inq_conflicts) made = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    INQ_TRY(inq_names_copy(names, &made->names));
    *conflicts = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_conflicts_free(inq_conflicts *conflicts)
{
    if (!conflicts)
        return;
    for (size_t i = 0; i < conflicts->notes.size; i++)
        INQ_FREE(conflicts->notes.at[i].witness.at, conflicts->notes.at[i].mask.at);
    inq_names_free(conflicts->names);
    inq_table_clear(&conflicts->sets);
    inq_table_clear(&conflicts->untested);
    INQ_FREE(conflicts->notes.at, conflicts->drop.at, conflicts->guessed_needs.at,
             conflicts->heaviest.at, conflicts);
}

inq_status inq_conflicts_add(inq_conflicts *conflicts, const uint32_t *items, size_t size)
{
    if (size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "a conflict has at least one item");
    INQ_AUTO uint32_t *sorted = NULL;
    INQ_TRY(INQ_CLONE(sorted, items, size));
    inq_indices_sort(sorted, size);
    if (sorted[size - 1] >= inq_names_size(conflicts->names))
        return INQ_FAIL(INQ_BAD_INPUT, "there is no item %" PRIu32, sorted[size - 1]);
    for (size_t i = 1; i < size; i++)
        if (sorted[i - 1] == sorted[i])
            return INQ_FAIL(INQ_BAD_INPUT, "'%.200s' comes twice in one conflict",
                            inq_names_at(conflicts->names, sorted[i]));
    uint32_t index;
    return inq_table_add(&conflicts->sets, sorted, size * sizeof *sorted, &index);
}

const inq_names *inq_conflicts_names(const inq_conflicts *conflicts)
{
    return conflicts->names;
}

uint32_t inq_conflicts_size(const inq_conflicts *conflicts)
{
    return inq_table_size(&conflicts->sets);
}

static const uint32_t *set_at(const inq_table *sets, uint32_t index, size_t *size)
{
    *size = 0;
    if (index >= inq_table_size(sets))
        return NULL;
    const uint32_t *items = inq_table_key(sets, index, size);
    *size /= sizeof *items;
    return items;
}

const uint32_t *inq_conflicts_at(const inq_conflicts *conflicts, uint32_t index, size_t *size)
{
    return set_at(&conflicts->sets, index, size);
}

const uint32_t *inq_conflicts_untested(const inq_conflicts *conflicts, uint32_t index, size_t *size)
{
    return set_at(&conflicts->untested, index, size);
}

inq_conflicts_evidence inq_conflicts_shown(const inq_conflicts *conflicts)
{
    return conflicts->evidence;
}

const uint32_t *inq_conflicts_drop(const inq_conflicts *conflicts, size_t *size)
{
    *size = conflicts->drop.size;
    return conflicts->drop.at;
}

const uint32_t *inq_conflicts_guessed_needs(const inq_conflicts *conflicts, size_t *pairs)
{
    *pairs = conflicts->guessed_needs.size / 2;
    return conflicts->guessed_needs.at;
}

const uint32_t *inq_conflicts_heaviest(const inq_conflicts *conflicts, size_t *size)
{
    *size = conflicts->heaviest.size;
    return conflicts->heaviest.at;
}

static inq_conflict_notes notes_at(const inq_conflicts *conflicts, uint32_t index)
{
    return index < conflicts->notes.size ? conflicts->notes.at[index] : (inq_conflict_notes){0};
}

const uint32_t *inq_conflicts_witness(const inq_conflicts *conflicts, uint32_t index, size_t *size)
{
    const inq_indices witness = notes_at(conflicts, index).witness;
    *size = witness.size;
    return witness.at;
}

const uint32_t *inq_conflicts_mask(const inq_conflicts *conflicts, uint32_t index, size_t *size)
{
    const inq_indices mask = notes_at(conflicts, index).mask;
    *size = mask.size;
    return mask.at;
}
