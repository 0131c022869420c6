/* Tests for a missing branch that takes several steps to reach an accepted graph.
 *
 * An element grows by one child at a time, in its rules' first argument, as a word does by one
 * letter. If its schema has a branch (b, a, c) that no example takes, the hypothesis holds it dead
 * from b on, and no single change shows otherwise. So each state is continued with all short
 * sequences of steps, as in Chow's W-method for automata. Only the steps that the element is known
 * to take somewhere are used: they are few, which lets the sequences be long. */
#include "grammar/learn/w_method.h"

#include "grammar/learn/tuning.h"

/* The horizontal automaton of a symbol: the states that it reaches as a first argument of the same
 * rank, and the steps between them, which are its letters. */
typedef struct {
    inq_table states;
    inq_table contexts; /* the steps, each with a hole for its first argument */
    INQ_ARRAY(inq_use) steps;
    inq_indices words; /* the tests from one state, by length */
} horizontal;

static uint32_t state_at(const horizontal *h, uint32_t index)
{
    return *(const uint32_t *)inq_table_key(&h->states, index, NULL);
}

static bool is_horizontal(const inq_tester *t, uint32_t state, inq_use use)
{
    const inq_state *states = t->live->states.at;
    return use.position == 0 && states[inq_tester_head(t, use.rule)].rank == states[state].rank;
}

static inq_status explore(inq_tester *t, uint32_t first, horizontal *h)
{
    uint32_t hole, context, number;
    INQ_TRY(inq_term_hole(t->algebra, t->live->states.at[first].rank, &hole));
    INQ_TRY(inq_table_add(&h->states, &first, sizeof first, &number));
    for (uint32_t i = 0; i < inq_table_size(&h->states); i++) {
        const uint32_t state = state_at(h, i);
        for (INQ_USES_OF(use, &t->uses, state)) {
            if (!is_horizontal(t, state, *use))
                continue;
            const uint32_t head = inq_tester_head(t, use->rule);
            INQ_TRY(inq_table_add(&h->states, &head, sizeof head, &number));
            INQ_TRY(inq_tester_step(t, *use, hole, &context));
            INQ_TRY(inq_table_add(&h->contexts, &context, sizeof context, &number));
            if (number == h->steps.size)
                INQ_TRY(INQ_PUSH(h->steps, *use));
        }
    }
    return INQ_OK;
}

/* The state's context, without the innermost steps that only add children to it. */
static uint32_t final_context(const inq_tester *t, uint32_t state)
{
    while (is_horizontal(t, state, t->parents[state]))
        state = inq_tester_head(t, t->parents[state].rule);
    return t->contexts[state];
}

/* Tries the shortest sequences after a state: all of a length, or none. */
static inq_status extend(inq_tester *t, horizontal *h, uint32_t state, size_t most)
{
    const uint32_t context = final_context(t, state);
    INQ_TRY(INQ_RESIZE(h->words, 1 + most));
    uint32_t *words = h->words.at;
    words[0] = inq_tester_representative(t, state);
    for (size_t length = 1, next = 0, size = 1; length <= inq_grammar_tuning.longest_sequence;
         length++) {
        const size_t end = size;
        if (end - 1 + (end - next) * h->steps.size > most)
            break;
        for (; next < end && inq_tester_passing(t); next++) {
            for (size_t i = 0; i < h->steps.size; i++, size++) {
                INQ_TRY(inq_tester_step(t, h->steps.at[i], words[next], &words[size]));
                INQ_TRY(inq_tester_try(t, context, words[size]));
            }
        }
    }
    return INQ_OK;
}

static inq_status test_symbol(inq_tester *t, uint32_t first, size_t tests)
{
    inq_status status;
    horizontal h = {0};
    INQ_CHECK(explore(t, first, &h));
    const uint32_t size = inq_table_size(&h.states);
    for (uint32_t i = 0; i < size && inq_tester_passing(t); i++)
        INQ_CHECK(extend(t, &h, state_at(&h, i),
                         INQ_MIN(inq_grammar_tuning.tests_per_state, tests / size)));
done:
    inq_table_clear(&h.states);
    inq_table_clear(&h.contexts);
    inq_free(h.steps.at);
    inq_free(h.words.at);
    return status;
}

inq_status inq_w_method(inq_tester *tester)
{
    const uint32_t constants = (uint32_t)tester->live->states.size; /* where `uses` files them */
    const size_t count = inq_uses_count(&tester->uses, constants);
    for (INQ_USES_OF(symbol, &tester->uses, constants))
        if (inq_tester_passing(tester))
            INQ_TRY(test_symbol(tester, inq_tester_head(tester, symbol->rule),
                                inq_grammar_tuning.most_tests / count));
    return INQ_OK;
}
