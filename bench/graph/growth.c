/* How the number of counts grows with the size of the graph, as Markdown: for whole graphs in the
 * units of Grebinski and Kucherov's bounds, and for partitions by the vertex.
 *
 *     bench_graph_growth graphs|partitions */
#include "graph/graphs.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    test_family family;
    double factor, power; /* the family's detail is factor * n^power */
    double (*unit)(double n, double detail);
} row;

static double vertices(double n, double detail)
{
    (void)detail;
    return n;
}

static double degree_times_vertices(double n, double degree)
{
    return degree * n;
}

static double square_over_logarithm(double n, double detail)
{
    (void)detail;
    return n * n / log2(n);
}

static void print_table(const row *rows, size_t row_count, const uint32_t sizes[4], bool partition)
{
    printf("\n| Graph |");
    for (size_t i = 0; i < 4; i++)
        printf(" n = %" PRIu32 " |", sizes[i]);
    printf("\n|---|--:|--:|--:|--:|\n");
    for (const row *r = rows; r < rows + row_count; r++) {
        printf("| %s |", r->name);
        for (size_t i = 0; i < 4; i++) {
            inq_random random = inq_random_from(sizes[i]);
            const double detail = round(r->factor * pow(sizes[i], r->power));
            inq_graph *graph = test_graph(r->family, sizes[i], (uint32_t)detail, &random);
            const uint64_t counts = (partition ? test_graph_part : test_graph_learn)(
                graph, (inq_graph_options){INQ_ASK_COUNT}, (inq_plan){0, .reliable = true});
            printf(" %.2f |", (double)counts / r->unit(sizes[i], detail));
            inq_graph_free(graph);
        }
        printf("\n");
        fflush(stdout);
    }
}

int main(int count, char **arguments)
{
    static const row sparse[] = {
        {"tree, counts / n", TEST_TREE, 0, 0, vertices},
        {"degree 3, counts / dn", TEST_REGULAR, 3, 0, degree_times_vertices},
        {"degree 8, counts / dn", TEST_REGULAR, 8, 0, degree_times_vertices},
    };
    static const row dense[] = {
        {"half of all pairs, counts / (n² / lg n)", TEST_RANDOM, 0.25, 2, square_over_logarithm},
    };
    static const row partitions[] = {
        {"random, m = n / 2", TEST_RANDOM, 0.5, 1, vertices},
        {"random, m = n", TEST_RANDOM, 1, 1, vertices},
        {"random, m = 2n", TEST_RANDOM, 2, 1, vertices},
        {"random, m = 10n", TEST_RANDOM, 10, 1, vertices},
        {"Hamiltonian path", TEST_PATH, 0, 0, vertices},
        {"square grid", TEST_GRID, 1, 0.5, vertices},
        {"cliques of 10", TEST_CLIQUES, 10, 0, vertices},
        {"cliques of √n", TEST_CLIQUES, 1, 0.5, vertices},
    };
    if (count == 2 && strcmp(arguments[1], "graphs") == 0) {
        print_table(sparse, INQ_COUNT_OF(sparse), (uint32_t[]){300, 1000, 3000, 10000}, false);
        print_table(dense, INQ_COUNT_OF(dense), (uint32_t[]){50, 100, 200, 400}, false);
    } else if (count == 2 && strcmp(arguments[1], "partitions") == 0) {
        print_table(partitions, INQ_COUNT_OF(partitions), (uint32_t[]){1000, 3000, 10000, 30000},
                    true);
    } else {
        fprintf(stderr, "usage: %s graphs|partitions\n", arguments[0]);
        return 2;
    }
    return 0;
}
