/* What the commands graph, partition and verify share. */
#ifndef INQ_CLI_GRAPH_SHARED_H
#define INQ_CLI_GRAPH_SHARED_H

#include "cli/cli.h"

#include <inquest/graph.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_graph, inq_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_partition, inq_partition_free)

/* clang-format off */
#define CLI_GRAPH_OPTIONS                                                                         \
    {"ask", CLI_CHOICE, "any|count|distance", "the kind of question that the black box answers"}, \
    {"unweighted", CLI_FLAG, NULL,                                                                \
     "a promise: no loops, and every edge counts 1; those of files are ignored"},                 \
    {"from", CLI_CHOICE, "edges|csv|graphml|mtx", "the format of the graphs that are read"}
/* clang-format on */

typedef struct {
    cli_call *call;
    inq_graph_options options;
    inq_items *items;
    inq_graph *simulated;
    inq_graph *map;    /* the graph to verify, or to start from */
    bool map_stripped; /* of weights or loops that the answers cannot be about */
} cli_graph_job;

void cli_graph_job_clear(cli_graph_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_graph_job, cli_graph_job_clear)

/* Reads the shared options, and the files. Either path may be null; without ITEMS the vertices are
 * those of the graphs. */
inq_status cli_graph_job_load(cli_graph_job *job, const char *items_path, const char *map_path);

/* Completes the task with the job's items and black box, and runs it. */
inq_status cli_graph_job_run(cli_graph_job *job, cli_task task);

/* The number of pairs of items. */
double cli_graph_pairs(const cli_graph_job *job);

/* Ends the closing line with what a result takes for granted. */
void cli_graph_add_assumptions(const cli_graph_job *job, GString *shown);

#endif
