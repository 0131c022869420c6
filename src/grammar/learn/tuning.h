/* The grammar learner's constants. Most of them decide which questions are asked, so a change makes
 * existing journals less useful. */
#ifndef INQ_GRAMMAR_LEARN_TUNING_H
#define INQ_GRAMMAR_LEARN_TUNING_H

#include <stdint.h>

static const struct {
    uint32_t most_states; /* a limit: the default of the option of that name */

    /* So many states that the learner's own counterexamples add to one hypothesis go unconfirmed.
     * With none, the table asks some 6% more about peterson2 of bench/grammar/learn.py, and with
     * two nothing more. bench/grammar/errors.c shows that two let no run grow without end. */
    uint32_t unconfirmed_states;

    /* Choices: how many of the smallest graphs are confirmed at the end, with at most so many
     * edges, and how many of the latest before a limit is reported. */
    uint32_t smallest_graphs, smallest_edges, latest_graphs;

    /* A limit: the eager method treats an operator with more tuples of states lazily. Five targets
     * above 20 states would take three million rules, nearly all of them dead. */
    uint32_t most_tuples;

    /* Choices: the default method turns lazy past `free_tuples` and so many more for each live
     * rule. Automata and schemas have at most about 10, and trees over a large alphabet hundreds.
     */
    uint32_t free_tuples, tuples_per_live_rule;

    /* A choice: a counterexample is first shortened if its fault lies under more layers. */
    uint32_t many_layers;

    /* Systematic tests. These are choices, with which bench/grammar/learn_fonts.py ends exact. */
    uint32_t most_tests;       /* a larger stage is thinned to so many */
    uint32_t loop_turns;       /* more than the bounds that schemas have, such as 3, 5 or 10 */
    uint32_t tests_per_state;  /* of the W-method: all sequences of three among seven steps */
    uint32_t longest_sequence; /* of the W-method */

    /* Random tests. These are choices too. */
    uint32_t small_graphs, small_graphs_at_first; /* the latter until a member is known */
    uint32_t draws_per_graph;                     /* since many draws repeat a graph */
    uint32_t tests_per_rule, least_tests;         /* the default of the option `random_tests` */
    uint32_t most_growth;   /* edges of a random member beyond those of its representative */
    uint32_t most_steps;    /* of a random context, inside the accepting one */
    uint32_t mutate_one_in; /* choices of a state ignore the hypothesis, to find missing rules */
} inq_grammar_tuning = {
    .most_states = 10000,
    .unconfirmed_states = 2,
    .smallest_graphs = 8,
    .smallest_edges = 8,
    .latest_graphs = 1000,
    .most_tuples = 100000,
    .free_tuples = 1000,
    .tuples_per_live_rule = 20,
    .many_layers = 64,
    .most_tests = 100000,
    .loop_turns = 12,
    .tests_per_state = 400,
    .longest_sequence = 8,
    .small_graphs = 400,
    .small_graphs_at_first = 4000,
    .draws_per_graph = 20,
    .tests_per_rule = 20,
    .least_tests = 200,
    .most_growth = 24,
    .most_steps = 4,
    .mutate_one_in = 8,
};

#endif
