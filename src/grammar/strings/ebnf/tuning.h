/* The constants that shape a grammar in EBNF. Weights are those of expression.h. */
#pragma once

enum {
    MOST_KEYWORDS = 32, /* in a list that is spelled out, */
    MOST_LETTERS = 3,   /* and the letters that may stand in one place of it */

    MOST_COMPARED_STATES = 256, /* of a part that is compared with others */
    HEAVIEST_PER_MOVE = 8,      /* past this an automaton gets a rule for each state */
    FEW_STATES = 256,           /* with more such rules, equal parts are not sought */

    MOST_SHARED = 1000,  /* a limit on the rules for shared parts, since each takes a pass */
    LIGHTEST_SHARED = 4, /* a lighter part is repeated rather than named */
    LONGEST_SHARED = 24, /* the parts of a shared sequence */
    HEAVIEST_GROUP = 12, /* a heavier one in parentheses is named */

    /* Lark multiplies a rule out, into one for each way through its options. */
    MOST_EXPANSIONS = 32,

    LONGEST_NAME = 24,
    MOST_LISTED = 2,   /* the alternatives in a name, as in true_or_false */
    DEEPEST_NAME = 16, /* the rules below one that its name may draw on */

    LONGEST_INLINE_SET = 24, /* in bytes; a longer set is a terminal */
    LINE_WIDTH = 100,
};
