/* The grammar learner's constants. Most of them decide which questions are asked, so a change makes
 * existing journals less useful. The programs named are in bench/grammar/. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_GRAMMAR_TUNING(X) \
    X(uint32_t, most_states, 10000)          /* a limit: the default of that option */ \
    /* So many states that the learner's own counterexamples add to one hypothesis go unconfirmed. \
     * With none, the table asks some 6% more about peterson2 of learn.py, and with two nothing \
     * more. errors.c shows that two let no run grow without end. */ \
    X(uint32_t, unconfirmed_states, 2) \
    /* The other repeats. These are choices. */ \
    X(uint32_t, smallest_graphs, 8)          /* are confirmed at the end, */ \
    X(uint32_t, smallest_edges, 8)           /* if they have at most so many edges */ \
    X(uint32_t, latest_graphs, 1000)         /* are confirmed before a limit is reported */ \
    /* A limit: the eager method treats an operator with more tuples of states lazily. Five \
     * targets above 20 states would take three million rules, nearly all of them dead. */ \
    X(uint32_t, most_tuples, 100000) \
    /* Choices: the default method turns lazy past so many tuples. Automata and schemas have at \
     * most about 10 for each live rule, and trees over a large alphabet hundreds. */ \
    X(uint32_t, free_tuples, 1000) \
    X(uint32_t, tuples_per_live_rule, 20) \
    X(uint32_t, many_layers, 64)             /* a choice: a deeper counterexample is shortened */ \
    /* Systematic tests. These are choices. */ \
    X(uint32_t, most_tests, 100000)          /* a larger stage is thinned to so many */ \
    X(uint32_t, loop_turns, 12)              /* more than schemas' bounds, such as 3, 5 or 10 */ \
    X(uint32_t, tests_per_state, 400)        /* W-method: all sequences of 3 among 7 steps */ \
    X(uint32_t, longest_sequence, 8)         /* of the W-method */ \
    X(uint32_t, tests_per_operator, 2000)    /* on the other ways in which it may share leaves */ \
    X(uint32_t, most_varied_targets, 32)     /* a limit: a wider one is not varied */ \
    /* Tests of elements, chosen with learn_dtds.py and learn_fonts.py. */ \
    X(uint32_t, most_children, 4)            /* in a sequence */ \
    X(uint32_t, few_children, 8)             /* more are tried by their classes */ \
    X(uint32_t, own_sequences, 400)          /* of its known children, after each of its states */ \
    X(uint32_t, most_sequences, 60000)       /* of any children, for all elements together */ \
    X(uint32_t, tests_per_triple, 2)         /* of elements: the most of either, in a small schema */ \
    /* Random tests. These are choices too. */ \
    X(uint32_t, small_graphs, 400) \
    X(uint32_t, small_graphs_at_first, 4000) /* until a member is known */ \
    X(uint32_t, draws_per_graph, 20)         /* since many draws repeat a graph */ \
    X(uint32_t, tests_per_rule, 20)          /* the default of the option `random_tests`, */ \
    X(uint32_t, least_tests, 200)            /* but at least so many */ \
    X(uint32_t, most_growth, 24)             /* edges of a member beyond its representative's */ \
    X(uint32_t, most_steps, 4)               /* of a context, inside the accepting one */ \
    X(uint32_t, mutate_one_in, 8)            /* so that tests can meet missing rules */
/* clang-format on */

INQ_TUNING(inq_grammar_tuning, INQ_GRAMMAR_TUNING);
