/* Fits published models from experiments that fix three wires, in five rounds, with 2% of the
 * readings wrong, and scores the results on 3,000 fresh experiments. A wire of several levels
 * becomes a Boolean wire for each threshold.
 *
 *     bench_network_models SEEDS EXPERIMENTS_A_WIRE[,MORE...] MODEL... */
#include "circuit/format/formats.h"
#include "network/laboratory.h"

#include <stdio.h>
#include <time.h>

enum {
    FIRST_SEED = 1000, /* beyond those of all tuning */
    MOST_COLUMNS = 16,
    MOST_INPUTS = 20,
};

/* The wire that says whether `wire` is at `level` or above. `first` has each wire's lowest. */
static void add_threshold(const inq_circuit *model, const uint32_t *first, uint32_t wire,
                          uint32_t level, inq_circuit *boolean)
{
    uint32_t inputs[MOST_INPUTS], owners[MOST_INPUTS], state[INQ_NETWORK_MOST_WIRES], size = 0;
    for (uint32_t p = 0; p < model->gates[wire].fan_in; p++) {
        const uint32_t input = inq_gate_inputs(model, wire)[p];
        for (uint32_t above = first[input]; above < first[input + 1]; above++, size++) {
            require(size < MOST_INPUTS);
            inputs[size] = above;
            owners[size] = input;
        }
    }
    INQ_AUTO uint8_t *table = NULL;
    assert_ok(INQ_NEW(table, (size_t)1 << size));
    for (uint32_t row = 0; row >> size == 0; row++) {
        for (uint32_t i = 0; i < size; i++)
            state[owners[i]] = 0;
        for (uint32_t i = 0; i < size; i++)
            if (row >> i & 1)
                state[owners[i]] = inputs[i] - first[owners[i]] + 1;
        table[row] = inq_gate_evaluate(model, wire, state) >= level;
    }
    assert_ok(inq_circuit_set_table(boolean, first[wire] + level - 1, inputs, NULL, size, table));
}

static inq_network *read_model(const char *path)
{
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_circuit) model = NULL;
    assert_ok(inq_source_open(path, &source));
    assert_ok(inq_circuit_read_rules(source, NULL, &model));
    uint32_t first[INQ_NETWORK_MOST_WIRES + 1] = {0}, values[INQ_NETWORK_MOST_WIRES];
    for (uint32_t wire = 0; wire < model->size; wire++) {
        first[wire + 1] = first[wire] + model->values[wire] - 1;
        require(first[wire + 1] < INQ_NETWORK_MOST_WIRES);
    }
    for (uint32_t wire = 0; wire < INQ_NETWORK_MOST_WIRES; wire++)
        values[wire] = 2;
    g_autoptr(inq_names) names = test_names(first[model->size]);
    inq_circuit *boolean;
    inq_network *network;
    assert_ok(inq_circuit_new(&(inq_wires){names, values}, &boolean));
    for (uint32_t wire = 0; wire < model->size; wire++)
        for (uint32_t level = 1; level < model->values[wire]; level++)
            add_threshold(model, first, wire, level, boolean);
    assert_ok(inq_network_from_circuit(boolean, &network));
    return network;
}

/* Over all runs. */
typedef struct {
    uint32_t runs[3], poor[3];        /* with an F1 below 0.8, below 0.95, and above */
    uint32_t edges[2], true_edges[2]; /* in doubt, and firm */
} verdict_counts;

static void count_edges(const inq_network *truth, const inq_network *found, verdict_counts *counts)
{
    for (size_t i = 0; i < found->edges.size; i++) {
        const uint32_t *inputs;
        const uint32_t size =
            inq_circuit_inputs(truth->circuit, found->edges.at[i].target, &inputs);
        const bool is_firm = !found->circuit->presumed.at[i];
        counts->edges[is_firm]++;
        counts->true_edges[is_firm] += inq_is_listed(inputs, size, found->edges.at[i].source);
    }
}

static double fit_once(const inq_network *truth, uint32_t budget, uint64_t seed, double *seconds,
                       verdict_counts *counts)
{
    inq_oracle *oracle;
    g_autoptr(inq_network) found = NULL;
    inq_network_summary summary;
    assert_ok(test_laboratory(truth, 0.02, seed, &oracle));
    assert_ok(inq_oracle_add_budget(&oracle, budget));
    const clock_t began = clock();
    assert_ok(inq_network_fit(oracle, inq_network_wires(truth), NULL, &(inq_plan){.seed = seed},
                              &found, &summary));
    *seconds += (double)(clock() - began) / CLOCKS_PER_SEC;
    const double score = test_prediction_score(truth, found, 3000, seed);
    const int grade = (score >= 0.8) + (score >= 0.95);
    counts->runs[grade]++;
    counts->poor[grade] += summary.poor;
    count_edges(truth, found, counts);
    inq_network_summary_clear(&summary);
    inq_oracle_free(oracle);
    return score;
}

static int compare_scores(const void *a, const void *b)
{
    return INQ_ORDER(*(const double *)a, *(const double *)b);
}

static void print_medians(double *scores, size_t columns, size_t models)
{
    printf("| median | |");
    for (double *column = scores; column < scores + columns * models; column += models) {
        qsort(column, models, sizeof *column, compare_scores);
        printf(" %.3f |", (column[(models - 1) / 2] + column[models / 2]) / 2);
    }
    printf(" |\n");
}

int main(int count, char **arguments)
{
    require(count > 3);
    const uint32_t seeds = (uint32_t)strtoul(arguments[1], NULL, 10);
    g_auto(GStrv) sizes = g_strsplit(arguments[2], ",", MOST_COLUMNS);
    const size_t columns = g_strv_length(sizes), models = (size_t)count - 3;
    g_autofree double *scores = g_new0(double, columns *models);
    verdict_counts counts = {0};
    for (size_t model = 0; model < models; model++) {
        g_autoptr(inq_network) truth = read_model(arguments[3 + model]);
        g_autofree char *name = g_path_get_basename(arguments[3 + model]);
        const uint32_t wires = truth->circuit->size;
        printf("| %.*s | %u |", (int)strcspn(name, "."), name, wires);
        double seconds = 0; /* of the last column */
        for (size_t column = 0; column < columns; column++) {
            const uint32_t budget = wires * (uint32_t)strtoul(sizes[column], NULL, 10);
            double *score = &scores[column * models + model];
            seconds = 0;
            for (uint32_t seed = 0; seed < seeds; seed++)
                *score += fit_once(truth, budget, FIRST_SEED + seed, &seconds, &counts) / seeds;
            printf(" %.3f |", *score);
        }
        printf(" %.1f |\n", seconds / seeds);
        fflush(stdout);
    }
    print_medians(scores, columns, models);
    printf(
        "\ncalled poor: %u of %u runs with an F1 below 0.8, %u of %u below 0.95, %u of %u above\n",
        counts.poor[0], counts.runs[0], counts.poor[1], counts.runs[1], counts.poor[2],
        counts.runs[2]);
    printf("true edges: %u of %u firm ones, %u of %u in doubt\n", counts.true_edges[1],
           counts.edges[1], counts.true_edges[0], counts.edges[0]);
    return 0;
}
