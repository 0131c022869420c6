/* Tests for what takes several steps before it is accepted again.
 *
 * An element grows by one child at a time, in its rules' first argument, as a word does by one
 * letter. If its schema has a branch (b, a, c) that no example takes, the hypothesis holds it dead
 * from b on, and no single change shows otherwise. So each state is continued with all short
 * sequences of steps, as in Chow's W-method for automata. Only the steps that the element is known
 * to take somewhere are used: they are few, which lets the sequences be long. */
#include "grammar/learn/testing.h"

enum {
    TESTS_PER_STATE = 400, /* all sequences of three among seven steps, or of four among four */
    LONGEST_SEQUENCE = 8
};

/* What grows out of one symbol and keeps its rank. */
typedef struct {
    inq_table states;
    inq_table contexts; /* the steps, each with a hole for what it grows out of */
    INQ_ARRAY(inq_use) steps;
} family;

static uint32_t state_at(const family *f, uint32_t index)
{
    return *(const uint32_t *)inq_table_key(&f->states, index, NULL);
}

static bool keeps_growing(const inq_tester *t, uint32_t state, inq_use use)
{
    const inq_state *states = t->live->states.at;
    return use.position == 0 && states[inq_tester_head(t, use.rule)].rank == states[state].rank;
}

static inq_status gather(inq_tester *t, uint32_t first, family *f)
{
    uint32_t hole, context, number;
    INQ_TRY(inq_learner_hole(t->learner, t->live->states.at[first].rank, &hole));
    INQ_TRY(inq_table_add(&f->states, &first, sizeof first, &number));
    for (uint32_t i = 0; i < inq_table_size(&f->states); i++) {
        const uint32_t state = state_at(f, i);
        for (INQ_USES_OF(use, &t->uses, state)) {
            if (!keeps_growing(t, state, *use))
                continue;
            const uint32_t head = inq_tester_head(t, use->rule);
            INQ_TRY(inq_table_add(&f->states, &head, sizeof head, &number));
            INQ_TRY(inq_tester_step(t, *use, hole, &context));
            INQ_TRY(inq_table_add(&f->contexts, &context, sizeof context, &number));
            if (number == f->steps.size)
                INQ_TRY(INQ_PUSH(f->steps, *use));
        }
    }
    return INQ_OK;
}

/* Where the state stands once it has stopped growing. */
static uint32_t final_context(const inq_tester *t, uint32_t state)
{
    while (keeps_growing(t, state, t->exits[state]))
        state = inq_tester_head(t, t->exits[state].rule);
    return t->contexts[state];
}

/* Tries the shortest sequences after a state: all of a length, or none. */
static inq_status extend(inq_tester *t, const family *f, uint32_t state, size_t most)
{
    const uint32_t context = final_context(t, state);
    uint32_t grown[1 + TESTS_PER_STATE] = {inq_tester_representative(t, state)};
    for (size_t length = 1, next = 0, size = 1; length <= LONGEST_SEQUENCE; length++) {
        const size_t end = size;
        if (end - 1 + (end - next) * f->steps.size > most)
            break;
        for (; next < end && inq_tester_passing(t); next++) {
            for (size_t i = 0; i < f->steps.size; i++, size++) {
                INQ_TRY(inq_tester_step(t, f->steps.at[i], grown[next], &grown[size]));
                INQ_TRY(inq_tester_try(t, context, grown[size]));
            }
        }
    }
    return INQ_OK;
}

static inq_status try_family(inq_tester *t, uint32_t first, size_t tests)
{
    inq_status status;
    family f = {0};
    INQ_CHECK(gather(t, first, &f));
    const uint32_t size = inq_table_size(&f.states);
    for (uint32_t i = 0; i < size && inq_tester_passing(t); i++)
        INQ_CHECK(extend(t, &f, state_at(&f, i), INQ_MIN(TESTS_PER_STATE, tests / size)));
done:
    inq_table_clear(&f.states);
    inq_table_clear(&f.contexts);
    inq_free(f.steps.at);
    return status;
}

inq_status inq_stage_sequences(inq_tester *t)
{
    const size_t *symbols = &t->uses.first[t->live->states.size];
    for (size_t i = symbols[0]; i < symbols[1] && inq_tester_passing(t); i++)
        INQ_TRY(try_family(t, inq_tester_head(t, t->uses.at[i].rule),
                           INQ_STAGE_TESTS / (symbols[1] - symbols[0])));
    return INQ_OK;
}
