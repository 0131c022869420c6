/* Table 2.1 of Reyzin's report, with measured numbers of questions, as Markdown.
 *
 *     bench_graph_table [GRAPH...]
 *
 * Files lose their weights and loops, and their vertices are shuffled, since the order of a file
 * often gives its structure away. */
#include "graph/graphs.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    SIZE = 1000,
    FEW = 40 /* the vertices of the clique, and the rays of the small star */
};

typedef struct {
    const char *name;
    inq_graph *graph;
    double bits; /* that tell it from the others of its family */
    bool tree;
} subject;

typedef INQ_ARRAY(subject) subjects;

static const inq_ask asks[] = {INQ_ASK_ANY, INQ_ASK_COUNT, INQ_ASK_DISTANCE};

static const inq_plan promised = {.round = 1, .reliable = true}, usual = {.round = 1};

static double bits_of_factorial(double n)
{
    return lgamma(n + 1) / log(2);
}

static double bits_of_choice(double n, double k)
{
    return bits_of_factorial(n) - bits_of_factorial(k) - bits_of_factorial(n - k);
}

/* Of the Bell number, by Dobinski's formula. */
static double bits_of_partition(double n)
{
    double largest = 0, sum = 0;
    for (uint32_t k = 1; k < n + 50; k++)
        largest = fmax(largest, n * log2(k) - bits_of_factorial(k));
    for (uint32_t k = 1; k < n + 50; k++)
        sum += exp2(n * log2(k) - bits_of_factorial(k) - largest);
    return largest + log2(sum / exp(1));
}

static double pairs_of(const inq_graph *graph)
{
    return (double)graph->size * (graph->size - 1) / 2;
}

static subject from_file(const char *path, inq_random *random)
{
    inq_source *source;
    inq_graph *read, *graph;
    assert_ok(inq_source_open(path, &source));
    assert_ok(inq_graph_read(source, NULL, &read));
    uint32_t *order, index;
    inq_names *names;
    assert_ok(INQ_NEW(order, read->size));
    assert_ok(inq_names_new(&names));
    inq_random_order(random, order, read->size);
    for (uint32_t i = 0; i < read->size; i++)
        assert_ok(inq_names_add(names, inq_names_at(read->vertices, order[i]), &index));
    assert_ok(inq_graph_over(read, names, true, &graph));
    inq_names_free(names);
    inq_free(order);
    inq_graph_free(read);
    inq_source_free(source);
    const char *slash = strrchr(path, '/');
    return (subject){slash ? slash + 1 : path, graph,
                     bits_of_choice(pairs_of(graph), (double)graph->edges.size)};
}

static void add_families(subjects *all, inq_random *random)
{
    const double n = SIZE;
    const subject families[] = {
        {"matching", test_graph(TEST_MATCHING, SIZE, 0, random),
         bits_of_factorial(n) - bits_of_factorial(n / 2) - n / 2},
        {"small star", test_graph(TEST_STAR, SIZE, FEW, random),
         log2(n) + bits_of_choice(n - 1, FEW)},
        {"clique", test_graph(TEST_CLIQUE, SIZE, FEW, random), bits_of_choice(n, FEW)},
        {"full star", test_graph(TEST_STAR, SIZE, SIZE, random), log2(n), true},
        {"Hamiltonian path", test_graph(TEST_PATH, SIZE, 0, random), bits_of_factorial(n) - 1,
         true},
        {"random tree", test_graph(TEST_TREE, SIZE, 0, random), (n - 2) * log2(n), true},
    };
    assert_ok(INQ_APPEND(*all, families, INQ_COUNT_OF(families)));
}

static void start_table(const char *title, const char *const paper[3], bool bounds)
{
    printf("\n### %s\n\n| Graph | n | m |", title);
    for (size_t i = 0; i < 3; i++)
        printf(" `%s`: %s | default |%s", inq_ask_name(asks[i]), paper[i],
               bounds ? " bound |" : "");
    printf("\n|---|--:|--:|");
    for (size_t i = 0; i < (bounds ? 9U : 6U); i++)
        printf("--:|");
    printf("\n");
}

static void start_row(const subject *s)
{
    printf("| %s | %" PRIu32 " | %zu |", s->name, s->graph->size, s->graph->edges.size);
}

static void print_graphs(const subjects *all, bool trees)
{
    const char *const paper[] = {"angluin-chen", "search", trees ? "longest-path" : "pairs"};
    start_table(trees ? "Trees" : "Graphs", paper, true);
    for (const subject *s = all->at; s < all->at + all->size; s++) {
        if (trees && !s->tree)
            continue;
        const double answers[] = {2, (double)s->graph->edges.size + 1, s->graph->size};
        start_row(s);
        for (size_t i = 0; i < 3; i++)
            printf(
                " %" PRIu64 " | %" PRIu64 " | %.0f |",
                test_graph_learn(s->graph, (inq_graph_options){asks[i], paper[i], trees}, promised),
                test_graph_learn(s->graph, (inq_graph_options){asks[i], NULL, trees}, promised),
                ceil(s->bits / log2(answers[i])));
        printf("\n");
    }
}

static void print_partitions(const subjects *all)
{
    const char *const paper[] = {"graph", "search", "representatives"};
    start_table("Partitions", paper, true);
    for (const subject *s = all->at; s < all->at + all->size; s++) {
        const double answers[] = {2, pairs_of(s->graph) + 1, s->graph->size};
        start_row(s);
        for (size_t i = 0; i < 3; i++)
            printf(" %" PRIu64 " | %" PRIu64 " | %.0f |",
                   test_graph_part(s->graph, (inq_graph_options){asks[i], paper[i]}, promised),
                   test_graph_part(s->graph, (inq_graph_options){asks[i]}, promised),
                   ceil(bits_of_partition(s->graph->size) / log2(answers[i])));
        printf("\n");
    }
}

static void print_checks(const subjects *all, inq_random *random)
{
    printf("\n### Verifying a map, and learning 12 changes that keep every degree\n\n"
           "| Graph | n | m | `any`: verify | changes | `count`: verify | changes |"
           " `distance`: verify | changes |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const subject *s = all->at; s < all->at + all->size; s++) {
        if (strstr(s->name, "star") || strstr(s->name, "clique"))
            continue; /* no two of their edges can swap ends */
        inq_graph *changed = test_graph_rewired(s->graph, 3, random);
        start_row(s);
        for (size_t i = 0; i < 3; i++) {
            const inq_graph_options options = {asks[i], .known = s->graph};
            printf(" %" PRIu64 " | %" PRIu64 " |",
                   test_graph_verify(s->graph, s->graph, options, promised),
                   test_graph_learn(changed, options, promised));
        }
        printf("\n");
        inq_graph_free(changed);
    }
}

static void print_price(uint64_t with_checks, uint64_t without)
{
    printf(" %+.1f%% |", 100 * ((double)with_checks / (double)without - 1));
}

static void print_prices(const subjects *all)
{
    printf(
        "\n### The price of the checks\n\n| Graph | n | m | graph: `any` | `count` | `distance` |"
        " partition: `any` | `count` | `distance` |\n|---|--:|--:|--:|--:|--:|--:|--:|--:|\n");
    for (const subject *s = all->at; s < all->at + all->size; s++) {
        start_row(s);
        for (size_t i = 0; i < 6; i++) {
            const inq_graph_options options = {asks[i % 3]};
            print_price((i < 3 ? test_graph_learn : test_graph_part)(s->graph, options, usual),
                        (i < 3 ? test_graph_learn : test_graph_part)(s->graph, options, promised));
        }
        printf("\n");
    }
}

int main(int count, char **arguments)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    inq_random random = inq_random_from(1);
    subjects all = {0};
    for (int i = 1; i < count; i++)
        assert_ok(INQ_PUSH(all, from_file(arguments[i], &random)));
    add_families(&all, &random);
    print_graphs(&all, false);
    print_graphs(&all, true);
    print_partitions(&all);
    print_checks(&all, &random);
    print_prices(&all);
    for (size_t i = 0; i < all.size; i++)
        inq_graph_free(all.at[i].graph);
    inq_free(all.at);
    return 0;
}
