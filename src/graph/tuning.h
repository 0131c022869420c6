/* The constants of the graph learners. Each group names the program of bench/graph/ that set it. */
#ifndef INQ_GRAPH_TUNING_H
#define INQ_GRAPH_TUNING_H

#include <stdint.h>

static const struct {
    /* The checks with which a run ends: errors.c. A misplaced edge passes a random count with a
     * chance of up to 3/4. The first number holds under the promise `reliable`, and the third once
     * errors have been seen. */
    uint32_t count_checks[3];
    uint32_t pair_checks;    /* under any and distance */
    uint32_t class_checks;   /* of a partition under any */
    double repeats[2];       /* as a share of the run, that are always made; [1] under any */
    double least_rate, risk; /* more are made until errors at that rate pass with this chance */
    uint32_t short_run, long_run; /* in questions; a short run repeats all it can */
    uint32_t logged_vertices;     /* in the sets that are kept as witnesses of edges; a limit */

    /* Partitions by counts: growth.c. */
    double pooled_links;   /* for each component in a group; more would begin to close cycles */
    double stray_links;    /* expected within a group that meets the largest component */
    double giant_density;  /* links a component, below which growth does not pay */
    double price_of_merge; /* in questions, by pooling */
    double credit;         /* questions a component that growth may lose in a row */
    double high_branching; /* well above a sparse random graph's, since its estimate is rough */
    uint32_t branching_samples;
    int64_t worth_sampling; /* a weight that costs fifty times as much to learn as the samples */

    /* The others: table.c. */
    uint32_t density_samples; /* sets of sqrt n vertices */
    uint32_t dense_samples;   /* so many of them hold an edge if m is about 2 n */
    uint32_t class_tries;     /* classes that a vertex tries to enter, before it starts one */
    double fringe_pairs;      /* a vertex near a landmark is asked if it brings so many pairs, */
    double fringe_share;      /* and this share of what one with an undecided pair does */
    uint32_t candidate_paths; /* twice as many save about 3% of a verification's distances */
    uint32_t greedy_work;     /* the steps spent on choosing one set of a cover; a limit */
    uint32_t learning_cost;   /* counts an edge; an update that has cost as much drops the map */
    uint32_t first_round;     /* of an update: one set in four shows a change, and ends it */
} inq_graph_tuning = {
    .count_checks = {12, 20, 32},
    .pair_checks = 8,
    .class_checks = 4,
    .repeats = {0.04, 0.18},
    .least_rate = 0.002,
    .short_run = 250,
    .long_run = 4000,
    .risk = 5e-4,
    .logged_vertices = 1 << 24,

    .pooled_links = 0.8,
    .stray_links = 0.1,
    .giant_density = 0.9,
    .price_of_merge = 4.5,
    .credit = 0.5,
    .high_branching = 6,
    .branching_samples = 6,
    .worth_sampling = 150,

    .density_samples = 16,
    .dense_samples = 14,
    .class_tries = 3,
    .fringe_pairs = 8,
    .fringe_share = 0.25,
    .candidate_paths = 8,
    .greedy_work = 1 << 26,
    .learning_cost = 3,
    .first_round = 4,
};

#endif
