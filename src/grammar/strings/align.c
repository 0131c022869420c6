/* Two grammars of strings over common classes. If they also agree on what is a bracket, a string is
 * one term for both. If not, the brackets are unfolded into states. */
#include "grammar/strings/pushdown.h"
#include "grammar/strings/strings.h"

#include <string.h>

enum {
    MOST_UNFOLDED = 200000, /* states */
    MOST_UNFOLDED_DEPTH = 200
};

typedef struct {
    inq_charsets classes;
    inq_pushdown automata[2];
} automaton_pair;

static void pair_clear(automaton_pair *pair)
{
    inq_charsets_clear(&pair->classes);
    inq_pushdown_clear(&pair->automata[0]);
    inq_pushdown_clear(&pair->automata[1]);
}

static inq_status reach(inq_table *reached, uint32_t first, uint32_t second)
{
    uint32_t number;
    const uint32_t states[] = {first, second};
    const bool is_dead = first == INQ_NONE || second == INQ_NONE;
    return is_dead ? INQ_OK : inq_table_add(reached, states, sizeof states, &number);
}

/* Whether the two take each character in the same role, for as long as both accept the string. */
static inq_status agree_on_brackets(const inq_pushdown a[2], bool *agree)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table reached = {0};
    INQ_TRY(reach(&reached, 0, 0));
    *agree = true;
    for (uint32_t i = 0; *agree && i < inq_table_size(&reached); i++) {
        uint32_t p[2], q[2];
        memcpy(p, inq_table_key(&reached, i, NULL), sizeof p);
        const uint32_t role = a[0].roles.at[p[0]];
        *agree = role == a[1].roles.at[p[1]];
        for (uint32_t class = 0; class < a->words.symbols; class ++) {
            for (int side = 0; side < 2; side++)
                q[side] = inq_word_moves(&a[side].words, p[side])[class];
            INQ_TRY(reach(&reached, q[0], q[1]));
            INQ_TRY(reach(&reached, a[0].entries.at[class], a[1].entries.at[class]));
        }
        for (uint32_t j = 0; role != INQ_ROLE_PLAIN && j < i; j++) {
            memcpy(q, inq_table_key(&reached, j, NULL), sizeof q);
            const uint32_t *opened = role == INQ_ROLE_OPEN ? p : q, *closed = opened == p ? q : p;
            INQ_TRY(reach(&reached, inq_pushdown_join(&a[0], (inq_nest){opened[0], closed[0]}),
                          inq_pushdown_join(&a[1], (inq_nest){opened[1], closed[1]})));
        }
    }
    return INQ_OK;
}

static inq_status refuse_comparison(void)
{
    return INQ_FAIL(INQ_TOO_LARGE,
                    "the grammars agree on short strings, but their brackets differ, "
                    "so they cannot be compared on all");
}

/* Makes finite automata of the two, breadth first and as far as their first difference. A state is
 * a run of each, after its length. */
static inq_status unfold_together(const inq_pushdown a[2], inq_pushdown flat[2])
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table met = {0};
    INQ_AUTO inq_indices key = {0}, run = {0};
    uint32_t number;
    INQ_TRY(inq_table_add(&met, (uint32_t[]){1, 0, 1, 0}, 4 * sizeof number, &number));
    bool differ = false;
    for (uint32_t state = 0; state < inq_table_size(&met); state++) {
        if (state == MOST_UNFOLDED && !differ)
            return refuse_comparison();
        const uint32_t *runs = inq_table_key(&met, state, NULL);
        for (int side = 0; side < 2; runs += 1 + runs[0], side++)
            INQ_TRY(inq_pushdown_add(&flat[side], INQ_ROLE_PLAIN,
                                     runs[0] == 1 && a[side].words.accepting.at[runs[1]]));
        differ |= flat[0].words.accepting.at[state] != flat[1].words.accepting.at[state];
        for (uint32_t class = 0; !differ && class < a->words.symbols; class ++) {
            size_t deepest = key.size = 0;
            runs = inq_table_key(&met, state, NULL);
            for (int side = 0; side < 2; runs += 1 + runs[0], side++) {
                run.size = 0;
                INQ_TRY(INQ_APPEND(run, runs + 1, runs[0]));
                INQ_TRY(run.size ? inq_pushdown_step(&a[side], class, &run) : INQ_OK);
                INQ_TRY(INQ_PUSH(key, (uint32_t)run.size));
                INQ_TRY(INQ_APPEND(key, run.at, run.size));
                deepest = INQ_MAX(deepest, run.size);
            }
            if (deepest > MOST_UNFOLDED_DEPTH)
                return refuse_comparison();
            if (!deepest)
                continue;
            INQ_TRY(inq_table_add(&met, key.at, key.size * sizeof *key.at, &number));
            for (int side = 0; side < 2; side++)
                inq_word_moves(&flat[side].words, state)[class] = number;
        }
    }
    return INQ_OK;
}

inq_status inq_strings_align(const inq_grammar *const given[2], inq_grammar *aligned[2])
{
    INQ_AUTO_CLEAR(pair_clear) automaton_pair nested = {0}, flat = {0};
    bool agree;
    for (int side = 0; side < 2; side++)
        INQ_TRY(inq_strings_classes(given[side], &nested.classes));
    for (int side = 0; side < 2; side++) {
        INQ_TRY(inq_strings_automaton(given[side], &nested.classes, &nested.automata[side]));
        flat.automata[side].words.symbols = (uint32_t)nested.classes.size;
    }
    INQ_TRY(agree_on_brackets(nested.automata, &agree));
    if (!agree)
        INQ_TRY(unfold_together(nested.automata, flat.automata));
    for (int side = 0; side < 2; side++)
        INQ_TRY(inq_pushdown_grammar(&(agree ? &nested : &flat)->automata[side], &nested.classes,
                                     &aligned[side]));
    return INQ_OK;
}
