/* What the commands graph, partition and verify share. */
#pragma once

#include "cli/run.h"

/* By inq_header. */
extern const char *const cli_header_names[];

#define CLI_HEADER_OPTION                                                                       \
    CLI_CHOICE("header", cli_header_names, "whether the first row of an edge list is a header", \
               .fallback = "auto")

/* The arguments are the kinds of question that the command takes. */
#define CLI_GRAPH_OPTIONS(...)                                                                    \
    CLI_CHOICE("ask", CLI_WORDS(__VA_ARGS__), "the kind of question that the black box answers"), \
        CLI_WHOLE("max-items", "N", "put at most N items into a question", .least = 2,            \
                  .most = UINT32_MAX),                                                            \
        CLI_FLAG("unweighted",                                                                    \
                 "a promise: no loops, and every edge counts 1; those of files are ignored"),     \
        CLI_CHOICE("from", CLI_WORDS("edges", "csv", "graphml", "mtx"),                           \
                   "the format of the graphs that are read"),                                     \
        CLI_HEADER_OPTION

typedef struct {
    cli_call *call;
    cli_run run;
    inq_graph_options options;
    inq_items *items;
    inq_graph *simulated;
    inq_graph *map;    /* the graph to verify, or to start from */
    bool map_stripped; /* of weights or loops that the answers cannot be about */
} cli_graph_job;

/* Heeds --header, and says what the reader assumed. `format` and `items` may be null. */
inq_status cli_read_graph(const cli_call *call, inq_source *source, const char *format,
                          const inq_items *items, inq_graph **graph);

void cli_graph_job_clear(cli_graph_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_graph_job, cli_graph_job_clear)

/* Reads the shared options, and the files. Either path may be null; without ITEMS the vertices are
 * those of the graphs. */
inq_status cli_graph_job_load(cli_graph_job *job, const char *items_path, const char *map_path);

/* Begins `run`, with the job's items and black box. */
inq_status cli_graph_job_begin(cli_graph_job *job);
