/* The constants of the graph learners. Each group names the program of bench/graph/ that set it. */
#pragma once

#include "base/tuning.h"

/* clang-format off */
#define INQ_GRAPH_TUNING(X) \
    /* The checks that end a run: errors.c. A misplaced edge passes up to 3 random counts in 4. */ \
    X(uint32_t, promised_counts, 12)         /* under the promise `reliable` */ \
    X(uint32_t, fewest_counts, 20)           /* otherwise the share below, from these */ \
    X(uint32_t, most_counts, 32)             /* to these, as also once errors are seen */ \
    X(uint32_t, pair_checks, 8)              /* under any and distance */ \
    X(uint32_t, class_checks, 4)             /* of a partition under any */ \
    X(double, repeats, 0.04)                 /* the share of a run that is always repeated */ \
    X(double, detection_repeats, 0.185)      /* the same under any */ \
    X(double, least_rate, 0.002)             /* more are, until errors at this rate */ \
    X(double, risk, 5e-4)                    /* would pass with this chance */ \
    X(uint32_t, short_run, 250)              /* questions; fewer repeat all they rest on */ \
    X(uint32_t, long_run, 4000)              /* more need no third witnesses */ \
    X(uint32_t, logged_vertices, 1 << 24)    /* a limit on the sets kept as witnesses */ \
    /* Partitions by counts: growth.c. */ \
    X(double, pooled_links, 0.8)             /* a component; more would close cycles */ \
    X(double, stray_links, 0.1)              /* within a group that meets the largest */ \
    X(double, giant_density, 0.9)            /* links a component; fewer make growth a loss */ \
    X(double, price_of_merge, 4.5)           /* in questions, by pooling */ \
    X(double, credit, 0.5)                   /* questions a component that growth may lose */ \
    X(double, high_branching, 6)             /* well above a sparse random graph's */ \
    X(uint32_t, branching_samples, 6) \
    X(int64_t, worth_sampling, 150)          /* a weight that costs 50 times the samples */ \
    /* Limits on a question's size, and large rounds: limits.c. */ \
    X(uint32_t, small_round, 64)             /* up to here, counts go by halve.c */ \
    X(double, sparse_partition, 2)           /* edges a vertex, which large rounds learn */ \
    X(uint32_t, hub_ratio, 4)                /* of a block's links to those of its neighbour */ \
    X(double, counts_per_edge, 4)            /* to find it, once its blocks are known */ \
    X(double, slow_pass, 0.75)               /* it leaves this share of the components */ \
    X(double, cancel_risk, 1e-4)             /* that errors cancel in every cover */ \
    /* The others: table.c. */ \
    X(uint32_t, density_samples, 16)         /* sets of sqrt n vertices */ \
    X(uint32_t, dense_samples, 14)           /* so many hold an edge if m is about 2 n */ \
    X(uint32_t, class_tries, 3)              /* before a vertex starts a class */ \
    X(double, fringe_pairs, 8)               /* a vertex near a landmark must bring these, */ \
    X(double, fringe_share, 0.25)            /* and this share of what its partners do */ \
    X(uint32_t, candidate_paths, 8)          /* twice as many save 3% of a verification */ \
    X(uint32_t, greedy_work, 1 << 26)        /* a limit on the steps for one set of a cover */ \
    X(uint64_t, cycle_work, 1 << 24)         /* a limit on vertices times checks of a tree */ \
    X(uint32_t, learning_cost, 3)            /* counts an edge; then an update drops the map */ \
    X(uint32_t, first_round, 4)              /* of an update; one set in 4 shows a change */ \
    /* Limits on the vertices, as powers of two, where every pair takes memory. */ \
    X(int, cover_bits, 17)                   /* 2 GiB */ \
    X(int, landmark_bits, 16)                /* 512 MiB */ \
    X(int, path_cover_bits, 15)              /* 256 MiB */
/* clang-format on */

INQ_TUNING(inq_graph_tuning, INQ_GRAPH_TUNING);
