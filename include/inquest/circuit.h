/* Circuits and gene networks, and learning them by injecting values.
 *
 * A circuit has wires that carry values from 0, each computed by a gate from other wires, without
 * feedback. An experiment fixes some wires, leaves the rest to their gates, and reveals the value
 * of one observed wire. Two circuits are equivalent if no experiment tells them apart. */
#ifndef INQUEST_CIRCUIT_H
#define INQUEST_CIRCUIT_H

#include <inquest/oracle.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    INQ_CIRCUIT_MOST_VALUES = 256,  /* of one wire; INQ_CIRCUIT_GENERAL learns up to 64 */
    INQ_CIRCUIT_MOST_INPUTS = 1024, /* of one gate */
};

typedef struct inq_circuit inq_circuit;

INQ_API void inq_circuit_free(inq_circuit *circuit);

/* The wires that questions are about. */
typedef struct {
    const inq_names *names;
    const uint32_t *values; /* how many each wire has, from 2 to INQ_CIRCUIT_MOST_VALUES */
    uint32_t observed;
} inq_wires;

/* Borrowed from the circuit. */
INQ_API inq_wires inq_circuit_wires(const inq_circuit *circuit);

/* The number of wires that this wire's gate reads; *inputs is borrowed. */
INQ_API uint32_t inq_circuit_inputs(const inq_circuit *circuit, uint32_t wire,
                                    const uint32_t **inputs);

/* The number of outputs that the circuit's file declares, at least 1; *outputs is borrowed. */
INQ_API uint32_t inq_circuit_outputs(const inq_circuit *circuit, const uint32_t **outputs);

/* Makes another wire the observed one. INQ_BAD_INPUT if there is none of this name. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_observe(inq_circuit *circuit, const char *wire);

/* A copy with only the observed wire and its ancestors, in the same order. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_cone(const inq_circuit *circuit, inq_circuit **cone);

/* An oracle that answers INQ_ASK_INJECT. Questions number the wires as `names` does, or as the
 * circuit does if that is null; a name that the circuit lacks is INQ_BAD_INPUT. Borrows the
 * circuit. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_simulate(const inq_circuit *circuit,
                                                       const inq_names *names, inq_oracle **oracle);

/* ---- Experiments ---- */

typedef struct {
    size_t size;      /* of `wires` and `values` */
    uint32_t *wires;  /* those that are fixed, ascending */
    uint32_t *values; /* what they are fixed to */
    uint32_t output;  /* the observed wire's value, where it is known */
} inq_experiment;

typedef struct {
    inq_experiment *at;
    size_t size, capacity;
} inq_experiments;

/* Adds a copy of an injection and its result to a list, which starts as all zeros. */
INQ_API INQ_MUST_CHECK inq_status inq_experiments_add(inq_experiments *list,
                                                      const inq_question *question,
                                                      uint32_t output);
INQ_API void inq_experiments_clear(inq_experiments *list);

/* Reads one experiment a line, as WIRE=VALUE separated by tabs or, if the line has none, by
 * spaces or commas; "-" fixes nothing. At most 256 MiB. Release the list with
 * inq_experiments_clear(). */
INQ_API INQ_MUST_CHECK inq_status inq_experiments_read(inq_source *source, const inq_wires *wires,
                                                       inq_experiments *list);

/* One such line, without its end. */
INQ_API INQ_MUST_CHECK inq_status inq_experiment_write(const inq_experiment *experiment,
                                                       const inq_names *names, char **text);

/* ---- Files ---- */

typedef struct {
    /* The wire to observe. By default the output with the most ancestors; the outputs of a gene
     * network are the nodes that no rule reads. */
    const char *observe;

    /* Feedback is refused unless this is set. Then a depth-first walk from the observed wire makes
     * each edge that closes a cycle read a new input wire, NAME@prev. */
    bool cut_feedback;
} inq_circuit_reading;

/* Reads "bench", "blif", "blif-mv", "bnet" or "sbml"; a null format is told from the content, and
 * a null `reading` means the defaults. An input wire rests at 0. INQ_TOO_LARGE past 256 MiB, a
 * million wires, or gates too intricate to hold. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_read(inq_source *source, const char *format,
                                                   const inq_circuit_reading *reading,
                                                   inq_circuit **circuit);

/* Writes "blif", "blif-mv", "bnet", "dot" or "json". The default is BLIF, or BLIF-MV if a wire has
 * more than two values; "blif" and "bnet" then give INQ_BAD_INPUT. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_write(const inq_circuit *circuit, const char *format,
                                                    char **text);

/* Fails as inq_circuit_write() would for this format, so as to know before any question is asked.
 */
INQ_API INQ_MUST_CHECK inq_status inq_wires_fit_format(const inq_wires *wires, const char *format);

/* ---- Known circuits ---- */

typedef struct {
    bool differ;
    inq_names *names;          /* the first circuit's wires, then the second's other ones */
    inq_experiment experiment; /* if they differ: one that fixes few wires */
    uint32_t second_output;    /* the first circuit's is in `experiment` */
} inq_circuit_difference;

/* Decides whether any experiment gives different values on the two observed wires. Wires are
 * matched by name, and fixing one that a circuit lacks has no effect on it. INQ_BAD_INPUT if they
 * observe different wires, or a wire has different numbers of values. INQ_TOO_LARGE if the SAT
 * solver gives up, which takes gates of great intricacy. If the feedback of both was cut, they
 * differ only if they still do with the second cut where the first is. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_diff(const inq_circuit *first,
                                                   const inq_circuit *second,
                                                   inq_circuit_difference *difference);
INQ_API void inq_circuit_difference_clear(inq_circuit_difference *difference);

/* Describes the wires, fan-in, depth, shortcuts and distinguishable values, as "text" (the
 * default) or "json". INQ_TOO_LARGE past 100,000 connected wires, or if the SAT solver gives up. */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_describe(const inq_circuit *circuit,
                                                       const char *format, char **text);

/* ---- Learning ---- */

typedef enum {
    /* Any circuit without feedback, in some tens of questions a wire, or some hundreds once wide
     * gates of mixed signs are found, and two or three for each row of a gate; a certificate for
     * fan-in k takes O(s^k k log n) a wire for n wires of s values. INQ_TOO_LARGE past 64 values a
     * wire, or 2^20 rows a gate. */
    INQ_CIRCUIT_GENERAL,

    /* Circuits of fan-in at most k and shortcut width at most b, in (ns)^O(k+b) questions for n
     * wires of s values; O((ns)^(k+1)) without shortcuts. Nearly every wire is fixed each time. */
    INQ_CIRCUIT_PATHS,

    /* The same without shortcuts, fixing only a path's side wires and 2k others, in
     * O(n^(2k+1) s^(2k+2)) questions: Theorem 17 of Reyzin (2007). */
    INQ_CIRCUIT_PATHS_FEW_FIXED,
} inq_circuit_method;

typedef struct {
    inq_circuit_method method;

    /* A promise that no gate has more inputs, which allows a certificate; 0 for none.
     * Distinguishing Paths then assumes 2, and more if that fails and costs little. */
    uint32_t fan_in;

    uint32_t shortcut_width; /* a promise, for INQ_CIRCUIT_PATHS */

    /* Experiments that the result must get right, such as those on which an earlier one failed.
     * Their outputs are asked for. May be null. */
    const inq_experiments *counterexamples;
} inq_circuit_options;

typedef enum {
    INQ_CIRCUIT_CONSISTENT,   /* with every answer */
    INQ_CIRCUIT_CERTIFIED,    /* equivalent, if the promises hold */
    INQ_CIRCUIT_UNFINISHED,   /* with INQ_BUDGET_SPENT */
    INQ_CIRCUIT_CONTRADICTED, /* with INQ_CONTRADICTION: feedback, a broken promise, or lasting
                                 errors */
} inq_circuit_verdict;

typedef struct {
    inq_circuit_verdict verdict;

    /* Of the general method. */
    uint64_t probes;   /* experiments aimed at one wire that the result predicted */
    uint32_t coverage; /* each row of each gate met every setting of this many other wires */
    uint32_t untested; /* experiments whose outcome the black box could not tell */
    bool uncertain;    /* a fan-in was promised, but the certificate was out of reach */
    bool exhaustive;   /* none was, but the wires are so few that every fan-in was covered */

    uint32_t fan_in; /* that Distinguishing Paths assumed */

    uint32_t presumed;    /* edges that explain the answers, but that none proves */
    uint64_t tests;       /* fresh random experiments that the result predicted */
    uint32_t *unfinished; /* wires that needed more questions */
    size_t unfinished_size;
    inq_experiments evidence; /* what shows a contradiction; inq_message() says how */

    /* What a finished run of the general method could have missed, if the answers were true. Either
     * is 0 where nothing is known. If the result is wrong, then: */
    uint32_t least_missing; /* some gate lacks at least this many of its inputs, */
    uint32_t least_fixed;   /* and each experiment that shows an error fixes this many wires */
} inq_circuit_summary;

/* Learns a circuit equivalent to the black box, with the wires numbered as in `wires`. Null options
 * mean the defaults. Wrong answers are outvoted, unless the plan promises that there are none.
 * Without that promise a constant result is INQ_BOX_BROKE, if fixing the observed wire has no
 * effect either. With INQ_BUDGET_SPENT comes the best circuit so far. The summary is set whatever
 * the status, and released with inq_circuit_summary_clear(). */
INQ_API INQ_MUST_CHECK inq_status inq_circuit_learn(inq_oracle *oracle, const inq_wires *wires,
                                                    const inq_circuit_options *options,
                                                    const inq_plan *plan, inq_circuit **circuit,
                                                    inq_circuit_summary *summary);
INQ_API void inq_circuit_summary_clear(inq_circuit_summary *summary);

#ifdef __cplusplus
}
#endif

#endif
