/* How the grammar learner fares under wrong membership answers. Usage: errors [TRIALS] */
#include "grammar/targets.h"

#include "base/memory.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    static const char *const methods[] = {
        [INQ_LEARN_AUTO] = "auto",
        [INQ_LEARN_EAGER] = "eager",
        [INQ_LEARN_LAZY] = "lazy",
        [INQ_LEARN_TABLE] = "table",
    };
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    for (int teacher = 1; teacher >= 0; teacher--) {
        for (inq_grammar_method method = 0; method < INQ_COUNT_OF(methods); method++) {
            const test_grammar_settings settings = {test_random_grammar, method, teacher};
            const test_learner learner = test_grammar_learner(&settings);
            char title[64];
            snprintf(title, sizeof title, "grammar, %s, %s a teacher", methods[method],
                     teacher ? "with" : "without");
            test_learner_print_outcomes(title, &learner, teacher ? 6 : 1, trials);
        }
    }
    return 0;
}
