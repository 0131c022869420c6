/* From a hypothesis to its grammar. */
#include "grammar/strings/learn/hypothesis.h"

/* The place of a class is the first class that leads each state of `minimal` to the same state.
 * That grammar has only the representatives, which are the `singles`. */
static inq_status merge_classes(const inq_string_hypothesis *h, const inq_grammar *minimal,
                                const inq_charsets *singles, uint32_t *places)
{
    INQ_AUTO_CLEAR(inq_pushdown_clear) inq_pushdown automaton = {0};
    INQ_AUTO_CLEAR(inq_table_clear) inq_table columns = {0};
    INQ_AUTO inq_indices column = {0}, firsts = {0};
    INQ_TRY(inq_strings_automaton(minimal, singles, &automaton));
    for (uint32_t i = 0, number; i < inq_string_classes(h); i++) {
        column.size = 0;
        INQ_TRY(INQ_PUSH(column, automaton.entries.at[i]));
        for (uint32_t state = 0; state < inq_pushdown_size(&automaton); state++)
            INQ_TRY(INQ_PUSH(column, inq_word_moves(&automaton.words, state)[i]));
        INQ_TRY(inq_table_add(&columns, column.at, column.size * sizeof *column.at, &number));
        if (number == firsts.size)
            INQ_TRY(INQ_PUSH(firsts, i));
        assert(firsts.at);
        places[i] = firsts.at[number];
    }
    return INQ_OK;
}

static inq_status minimal_grammar(const inq_string_hypothesis *h, const inq_charsets *sets,
                                  inq_grammar **minimal)
{
    g_autoptr(inq_grammar) grammar = NULL;
    INQ_TRY(inq_pushdown_grammar(&h->automaton, sets, &grammar));
    return inq_grammar_minimize(grammar, (uint32_t)h->states.size + 2, minimal);
}

inq_status inq_string_hypothesis_grammar(const inq_string_hypothesis *h, inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(inq_charsets_clear) inq_charsets singles = {0}, sets = {0};
    g_autoptr(inq_grammar) minimal = NULL;
    INQ_AUTO uint32_t *places = NULL;
    INQ_TRY(INQ_RESIZE(singles, inq_string_classes(h)));
    INQ_TRY(INQ_RESIZE(sets, singles.size));
    INQ_TRY(INQ_NEW(places, singles.size));
    for (uint32_t i = 0; i < singles.size; i++) {
        const gunichar character = h->alphabet.representatives.at[i];
        INQ_TRY(inq_charset_extend(&singles.at[i], character, character + 1));
    }
    INQ_TRY(minimal_grammar(h, &singles, &minimal));
    INQ_TRY(merge_classes(h, minimal, &singles, places));
    INQ_TRY(inq_string_alphabet_sets(&h->alphabet, places, &sets));
    return minimal_grammar(h, &sets, grammar);
}
