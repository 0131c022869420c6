/* How each method ends when answers are flipped at random. Prints rows of a Markdown table. The
 * argument is the number of trials at each rate. */
#include "conflicts/learner.h"

#include "base/memory.h"

int main(int argc, char **argv)
{
    static const struct {
        const char *title;
        test_conflict_setting setting;
        uint32_t items;
    } rows[] = {
        {"conflicts, weighted: 1 item and 9 pairs among 100", {{0}, {1, 9}}, 100},
        {"conflicts, angluin-chen: the same", {{INQ_CONFLICTS_ANGLUIN_CHEN}, {1, 9}}, 100},
        {"conflicts, ddmin: the same", {{INQ_CONFLICTS_DDMIN}, {1, 9}}, 100},
        {"conflicts, weighted: 3 pairs and 2 triples among 60", {{.size = 3}, {0, 3, 2}}, 60},
        {"conflicts, weighted: 1 pair among 30", {{0}, {0, 1}}, 30},
        {"conflicts as a graph, from C: 20 pairs among 30", {{.graph = true}, {0, 20}}, 30},
    };
    const uint32_t trials = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : 1000;
    for (size_t i = 0; i < INQ_COUNT_OF(rows); i++) {
        const test_learner learner = test_conflict_learner(&rows[i].setting);
        test_learner_print_outcomes(rows[i].title, &learner, rows[i].items, trials);
    }
    return 0;
}
