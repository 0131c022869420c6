/* Minimisation by Moore's refinement. */
#include "grammar/expression/automaton.h"

void inq_word_automaton_clear(inq_word_automaton *automaton)
{
    INQ_FREE(automaton->next.at, automaton->accepting.at);
    *automaton = (inq_word_automaton){automaton->symbols};
}

inq_status inq_word_automaton_add(inq_word_automaton *automaton, bool accepting)
{
    INQ_TRY(INQ_RESERVE(automaton->next, automaton->next.size + automaton->symbols + 1));
    for (uint32_t symbol = 0; symbol < automaton->symbols; symbol++)
        automaton->next.at[automaton->next.size++] = INQ_NONE;
    return INQ_PUSH(automaton->accepting, accepting);
}

/* Divides the blocks by the blocks that their states move to. The dead state is one past the last,
 * so that the states from which nothing is accepted end in its block. */
static inq_status refine(const inq_word_automaton *a, uint32_t *blocks, uint32_t *count)
{
    const uint32_t dead = (uint32_t)a->accepting.size;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table rows = {0};
    INQ_AUTO uint32_t *old = NULL, *row = NULL;
    INQ_TRY(INQ_CLONE(old, blocks, (size_t)dead + 1));
    INQ_TRY(INQ_NEW(row, (size_t)a->symbols + 1));
    for (uint32_t state = 0; state <= dead; state++) {
        row[a->symbols] = old[state];
        for (uint32_t symbol = 0; symbol < a->symbols; symbol++)
            row[symbol] =
                old[state == dead ? dead : INQ_MIN(inq_word_moves(a, state)[symbol], dead)];
        INQ_TRY(inq_table_add(&rows, row, (a->symbols + 1) * sizeof *row, &blocks[state]));
    }
    *count = inq_table_size(&rows);
    return INQ_OK;
}

static inq_status renumber(const inq_word_automaton *a, const uint32_t *blocks,
                           inq_word_automaton *minimal)
{
    const size_t dead = a->accepting.size;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table met = {0};
    INQ_AUTO inq_indices members = {0}; /* one of each block met */
    uint32_t number;
    if (blocks[0] == blocks[dead])
        return INQ_OK;
    INQ_TRY(inq_table_add(&met, blocks, sizeof *blocks, &number));
    INQ_TRY(INQ_PUSH(members, 0));
    for (uint32_t state = 0; state < members.size; state++) {
        INQ_TRY(inq_word_automaton_add(minimal, a->accepting.at[members.at[state]]));
        for (uint32_t symbol = 0; symbol < a->symbols; symbol++) {
            const uint32_t to = inq_word_moves(a, members.at[state])[symbol];
            if (to == INQ_NONE || blocks[to] == blocks[dead])
                continue;
            INQ_TRY(inq_table_add(&met, &blocks[to], sizeof *blocks, &number));
            inq_word_moves(minimal, state)[symbol] = number;
            if (number == members.size)
                INQ_TRY(INQ_PUSH(members, to));
        }
    }
    return INQ_OK;
}

inq_status inq_word_automaton_minimize(const inq_word_automaton *automaton,
                                       inq_word_automaton *minimal)
{
    *minimal = (inq_word_automaton){automaton->symbols};
    INQ_AUTO uint32_t *blocks = NULL;
    INQ_TRY(INQ_NEW(blocks, automaton->accepting.size + 1));
    for (size_t state = 0; state < automaton->accepting.size; state++)
        blocks[state] = automaton->accepting.at[state];
    for (uint32_t count = 0, before = INQ_NONE; count != before;) {
        before = count;
        INQ_TRY(refine(automaton, blocks, &count));
    }
    return renumber(automaton, blocks, minimal);
}
