/* How the grammar learner fares under wrong membership answers. Usage: errors [TRIALS] */
#include "grammar/targets.h"

#include "base/memory.h"

/* Without a teacher nearly all questions are tests, which do not depend on eagerness. */
static const struct {
    const char *title;
    inq_grammar_method method;
    bool teacher;
} rows[] = {
    {"grammar, auto, with a teacher", INQ_LEARN_AUTO, true},
    {"grammar, eager, with a teacher", INQ_LEARN_EAGER, true},
    {"grammar, lazy, with a teacher", INQ_LEARN_LAZY, true},
    {"grammar, table, with a teacher", INQ_LEARN_TABLE, true},
    {"grammar, auto, without a teacher", INQ_LEARN_AUTO, false},
    {"grammar, table, without a teacher", INQ_LEARN_TABLE, false},
};

int main(int argc, char **argv)
{
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        const test_grammar_settings settings = {
            .draw = test_random_grammar,
            .method = rows[i].method,
            .teacher = rows[i].teacher,
        };
        const test_learner learner = test_grammar_learner(&settings);
        test_learner_print_outcomes(rows[i].title, &learner, rows[i].teacher ? 6 : 2, trials);
    }
    return 0;
}
