/* Prints the groups within a threshold, for any file that `inquest tree` reads.
 *
 *     cc clusters.c $(pkg-config --cflags --libs inquest) && ./a.out alleles.tsv 7 */
#include <inquest/runner.h>

#include <stdio.h>
#include <stdlib.h>

static inq_status print_clusters(const inq_input *input, double threshold)
{
    inq_runner_options options = {.names = inq_input_names(input), .input = input, .threads = 4};
    inq_runner *runner = NULL;
    inq_tree *tree = NULL;
    inq_clusters *clusters = NULL;
    inq_tree_summary summary;
    char *table = NULL;

    inq_status status = inq_oracle_from_input(input, &options.oracle);
    if (status == INQ_OK)
        status = inq_runner_new(&options, &runner);
    if (status == INQ_OK)
        status = inq_runner_clusters(runner, NULL, NULL, threshold, &tree, &clusters, &summary);
    if (status == INQ_OK)
        status = inq_clusters_write(clusters, "csv", &table);
    if (status == INQ_OK)
        printf("%s%s\n", table, inq_runner_outcome(runner)->summary);
    inq_free(table);
    inq_clusters_free(clusters);
    inq_tree_free(tree);
    status = inq_runner_close(runner, status);
    inq_oracle_free(options.oracle);
    return status;
}

int main(int count, char **arguments)
{
    char *end = NULL;
    const double threshold = count == 3 ? strtod(arguments[2], &end) : 0;
    if (!end || *end) {
        fputs("usage: clusters FILE THRESHOLD\n", stderr);
        return 2;
    }
    const char *path = arguments[1];
    inq_input *input = NULL;
    inq_status status = inq_input_open(&path, 1, NULL, &input);
    if (status == INQ_OK && inq_input_note(input))
        fprintf(stderr, "%s\n", inq_input_note(input));
    if (status == INQ_OK)
        status = print_clusters(input, threshold);
    if (status != INQ_OK)
        fprintf(stderr, "%s\n", inq_message());
    inq_input_free(input);
    return status != INQ_OK;
}
