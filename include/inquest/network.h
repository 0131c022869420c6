/* Boolean networks, fitted to perturbation experiments.
 *
 * Each wire is 0 or 1, and has a rule over other wires and itself, so feedback is allowed. In an
 * experiment some wires are fixed. The others start at 0, and are updated together until the state
 * repeats. A wire that then keeps one value is steady, and can be read. */
#ifndef INQUEST_NETWORK_H
#define INQUEST_NETWORK_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    INQ_NETWORK_MOST_WIRES = 1000,         /* of a fit */
    INQ_NETWORK_MOST_EXPERIMENTS = 100000, /* likewise, given and asked together */
    INQ_NO_LEVEL = 2,                      /* in place of 0 or 1: free, unsteady or not read */
};

typedef struct inq_network inq_network;

INQ_API void inq_network_free(inq_network *network);

/* Borrowed from the network. */
INQ_API const inq_names *inq_network_wires(const inq_network *network);

/* Reads "bnet" or "sbml"; a null format is told from the content. The limits are those of
 * inq_circuit_read(). INQ_BAD_INPUT if a wire has more than two values. */
INQ_API INQ_MUST_CHECK inq_status inq_network_read(inq_source *source, const char *format,
                                                   inq_network **network);

/* Writes "bnet" (the default), "sbml", "dot", "json", or the edges as "csv" or "sif". */
INQ_API INQ_MUST_CHECK inq_status inq_network_write(const inq_network *network, const char *format,
                                                    char **text);

/* Runs one experiment. Both arrays have 0, 1 or INQ_NO_LEVEL for each wire. INQ_TOO_LARGE if the
 * state has not repeated after 2^28 updates of a wire. */
INQ_API INQ_MUST_CHECK inq_status inq_network_predict(const inq_network *network,
                                                      const uint8_t *fixed, uint8_t *steady);

/* An oracle that answers INQ_ASK_PERTURB. Questions and answers number the wires as `names` does,
 * or as the network does if that is null; a name that the network lacks is INQ_BAD_INPUT. Borrows
 * the network. */
INQ_API INQ_MUST_CHECK inq_status inq_network_simulate(const inq_network *network,
                                                       const inq_names *names, inq_oracle **oracle);

/* ---- Experiments that are done ---- */

/* Starts as all zeros but `wires`. Each array has a row for each experiment, with 0, 1 or
 * INQ_NO_LEVEL for each wire. */
typedef struct {
    uint32_t wires;
    size_t size, capacity;
    uint8_t *fixed, *read;
} inq_perturbations;

/* Adds a copy of one row of each. `read` may be null, if nothing was. */
INQ_API INQ_MUST_CHECK inq_status inq_perturbations_add(inq_perturbations *list,
                                                        const uint8_t *fixed, const uint8_t *read);
INQ_API void inq_perturbations_clear(inq_perturbations *list);

/* Reads a CSV table with a row for each experiment, as docs/gene-networks.md describes it. If
 * `wires` is empty, it gets those of the table. inq_source_note() names the columns that were left
 * out. Release the list with inq_perturbations_clear(). */
INQ_API INQ_MUST_CHECK inq_status inq_perturbations_read(inq_source *source, inq_names *wires,
                                                         inq_perturbations *list);

/* Writes such a table as "csv" (the default) or "json". */
INQ_API INQ_MUST_CHECK inq_status inq_perturbations_write(const inq_perturbations *list,
                                                          const inq_names *wires,
                                                          const char *format, char **text);

/* Reads what an experiment fixes, such as "p53=0, MDM2=1", "p53 KO" or "none", into a row. */
INQ_API INQ_MUST_CHECK inq_status inq_perturbation_parse(const char *text, const inq_names *wires,
                                                         uint8_t *fixed);

/* ---- Edges ---- */

typedef enum {
    INQ_INHIBITS = 1,
    INQ_ACTIVATES = 2,
    INQ_EITHER_SIGN = 3,
} inq_sign;

typedef struct {
    uint32_t source, target;
    inq_sign sign;
    double firmness; /* the share of plausible networks that have it; 1 unless it was fitted */
} inq_regulation;

/* Release it with inq_free(list.at). */
typedef struct {
    inq_regulation *at;
    size_t size, capacity;
} inq_regulations;

/* Reads SIF, or CSV with a source, a target and perhaps a sign in each row. Edges of other wires
 * are left out, and inq_source_note() says so; if all are, that is INQ_BAD_INPUT. */
INQ_API INQ_MUST_CHECK inq_status inq_regulations_read(inq_source *source, const inq_names *wires,
                                                       inq_regulations *list);

/* By target. Borrowed from the network. */
INQ_API const inq_regulations *inq_network_edges(const inq_network *network);

/* ---- Fitting ---- */

/* What cannot be done to a wire. They may be combined. */
enum {
    INQ_NEVER_0 = 1, /* it cannot be fixed to 0 */
    INQ_NEVER_1 = 2,
    INQ_UNFIXABLE = 3,
    INQ_UNREADABLE = 4, /* its readings are ignored */
};

/* All zeros is the default. */
typedef struct {
    uint32_t max_fixed; /* wires in one experiment; 0 means 3 */

    /* The most rounds. Each has the plan's number of experiments, or else its share of the budget,
     * or else two for each wire. Without `rounds` or a budget there are ten experiments a wire. */
    uint32_t rounds;
    bool asks_nothing; /* only `experiments` are fitted, and the oracle may be null */

    const uint8_t *limits;                /* for each wire, or null */
    const inq_perturbations *experiments; /* done already, or null */
    const inq_regulations *known;         /* edges that need little evidence, or null */
    const inq_regulations *allowed;       /* null, or the only edges besides the known ones */

    /* Null, or experiments to ask first, in this order and whatever the limits, in place of those
     * that it would choose. Their readings are ignored. */
    const inq_perturbations *planned;
} inq_network_options;

/* How a model did on experiments that it had not seen. Fixed wires do not count. */
typedef struct {
    uint32_t round; /* from 1; 0 for experiments that were held back from a fit */
    uint64_t experiments;
    uint64_t readings, right;
    uint64_t changes, changes_right; /* readings other than their wire's usual one */
} inq_forecast;

typedef struct {
    uint64_t experiments, unanswered; /* those that were fitted, and those without any reading */
    uint64_t readings, misfits;       /* of free wires, and those that the result gets wrong */
    double noise;                     /* the estimated share of wrong readings */

    inq_forecast *forecasts;
    size_t forecasts_size;

    /* F1 of the changes in the latest forecasts, with an allowance for the noise. */
    double score;
    bool poor;

    uint32_t doubtful; /* edges that are less than 90% firm */
    uint32_t *misfit;  /* wires with far more misfits than the noise explains */
    size_t misfit_size;
    uint32_t *unread; /* wires that were never read, although their limits allow it */
    size_t unread_size;
} inq_network_summary;

/* Chooses experiments round by round, and fits the simplest network that explains them, with the
 * wires numbered as in `wires`. It plans within the oracle's budget, so spending that is no
 * failure. Null options mean the defaults. INQ_BOX_BROKE if the black box seems dead, unless the
 * plan promises true answers. The summary is set whatever the status, and released with
 * inq_network_summary_clear(). */
INQ_API INQ_MUST_CHECK inq_status inq_network_fit(inq_oracle *oracle, const inq_names *wires,
                                                  const inq_network_options *options,
                                                  const inq_plan *plan, inq_network **network,
                                                  inq_network_summary *summary);
INQ_API void inq_network_summary_clear(inq_network_summary *summary);

/* The same by a runner, whose items are the wires. With INQ_AWAITING comes the network so far, if
 * a round has been answered. A sheet's rows serve as `planned`, so that no experiment is lost when
 * a reading is corrected or an option changes. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_network(inq_runner *runner,
                                                     const inq_network_options *options,
                                                     inq_network **network);

#ifdef __cplusplus
}
#endif

#endif
