/* A black box made of known conflicts. Each is filed under the item with the fewest so far, so
 * that a hub does not make every question slow. */
#include "conflicts/conflicts.h"

#include "base/bits.h"

typedef struct {
    const inq_conflicts *conflicts;
    uint32_t *first, *next; /* by item and by conflict: chains of conflicts, each plus one */
    uint64_t *asked;
} conflict_simulation;

static bool holds(const conflict_simulation *s, uint32_t conflict)
{
    size_t size;
    const uint32_t *items = inq_conflicts_at(s->conflicts, conflict, &size);
    return inq_bits_has_all(s->asked, items, size);
}

static bool fails(conflict_simulation *s, const inq_question *question)
{
    bool found = false;
    for (size_t i = 0; i < question->size; i++)
        inq_bits_add(s->asked, question->items[i]);
    for (size_t i = 0; i < question->size && !found; i++)
        for (uint32_t link = s->first[question->items[i]]; link && !found; link = s->next[link - 1])
            found = holds(s, link - 1);
    for (size_t i = 0; i < question->size; i++)
        inq_bits_remove(s->asked, question->items[i]);
    return found;
}

static inq_status answer(void *self, const inq_round *round)
{
    conflict_simulation *s = self;
    const uint32_t items = inq_names_size(s->conflicts->names);
    for (size_t i = 0; i < round->size; i++) {
        const inq_question *question = &round->questions[i];
        if (round->answers[i].reply != INQ_OPEN)
            continue;
        if (question->ask != INQ_ASK_ANY ||
            (question->size && question->items[question->size - 1] >= items))
            return INQ_FAIL(INQ_BAD_INPUT, "conflicts answer only 'any', about their own items");
        INQ_TRY(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, fails(s, question)}));
    }
    return INQ_OK;
}

static void release(void *self)
{
    conflict_simulation *s = self;
    INQ_FREE(s->first, s->next, s->asked, s);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(conflict_simulation, release)

inq_status inq_conflicts_simulate(const inq_conflicts *conflicts, inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer, .free = release};
    *oracle = NULL;
    const uint32_t items = inq_names_size(conflicts->names);
    g_autoptr(conflict_simulation) s = NULL;
    INQ_TRY(INQ_NEW(s, 1));
    s->conflicts = conflicts;
    INQ_TRY(INQ_NEW(s->first, items));
    INQ_TRY(INQ_NEW(s->next, inq_conflicts_size(conflicts)));
    INQ_TRY(INQ_NEW(s->asked, inq_bits_words(items)));
    INQ_AUTO uint32_t *filed = NULL;
    INQ_TRY(INQ_NEW(filed, items));
    for (uint32_t i = 0; i < inq_conflicts_size(conflicts); i++) {
        size_t size;
        const uint32_t *members = inq_conflicts_at(conflicts, i, &size);
        uint32_t item = *members;
        for (size_t j = 1; j < size; j++)
            item = filed[members[j]] < filed[item] ? members[j] : item;
        filed[item]++;
        uint32_t *first = &s->first[item];
        s->next[i] = *first;
        *first = i + 1;
    }
    return inq_oracle_new(&type, g_steal_pointer(&s), oracle);
}
