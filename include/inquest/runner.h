/* The easiest way in: one object that puts a black box behind a meter, a journal and a budget, runs
 * a learner on it, and says in words what has been shown and at what cost.
 *
 *     inq_runner_new(&(inq_runner_options){.names = names, .callback = crashes}, &runner);
 *     status = inq_runner_conflicts(runner, NULL, &found);
 *     puts(inq_runner_outcome(runner)->summary);
 *     status = inq_runner_close(runner, status);
 */
#ifndef INQUEST_RUNNER_H
#define INQUEST_RUNNER_H

#include <inquest/box.h>
#include <inquest/circuit.h>
#include <inquest/clusters.h>
#include <inquest/conflicts.h>
#include <inquest/grammar_learn.h>
#include <inquest/graph.h>
#include <inquest/input.h>

#ifdef __cplusplus
extern "C" {
#endif

/* All but the black box and the items may be zero. The runner borrows whatever they point to. */
typedef struct {
    /* What questions are about. Give one of the two, or neither for a grammar. */
    const inq_names *names;
    const inq_items *items;

    /* Who answers. Give one of the three. */
    inq_callback callback;
    inq_oracle *oracle;  /* any other black box, without wrappers */
    const char *sheet;   /* the path of a person's CSV file, which is its own journal */
    const char *heading; /* of the sheet's answers, if not the usual word */

    /* The questions that it answers at once. A callback is called from that many threads. */
    uint32_t jobs;

    /* The file that keeps every answer, and whose answers are reused. */
    const char *journal;

    /* If none is named, keep a fresh one in $XDG_STATE_HOME/inquest. It is removed if it stays
     * empty, or after a finished run of under a minute. */
    bool own_journal;

    /* The black box, and all that changes the meaning of its answers. A journal that knows another
     * is refused, unless `trust_journal` is set. */
    const char *identity;
    bool trust_journal;

    uint64_t budget; /* the most answers to use, reused ones included */

    /* Unless they are chosen, those of the journal or sheet apply. Failing that, the seed is 0, or
     * random for a verification, and a round is `jobs` questions, or 24 for a sheet. */
    uint64_t seed;
    bool seed_chosen; /* a seed of 0 is meant */
    uint32_t round;

    /* As in inq_plan. */
    uint32_t threads;
    bool reliable;
    inq_status (*progress)(void *context, double done);

    /* Not called for a re-entrant black box without a journal, since threads could then not ask. */
    inq_watcher watcher;

    /* Hears what a user should know at once, such as the path of the runner's own journal. `option`
     * may be null, and is as inq_message_option() gives it. */
    void (*note)(void *context, const char *text, const char *option);

    void *context; /* for all four callbacks */

    /* What the answers depend on. Once any of it has changed, a journal asks again, unless
     * `trust_journal` is set. A command or worker needs neither. */
    const char *const *files; /* in place of those in the black box's facts */
    uint64_t data_digest;     /* of data that the black box holds in memory */

    const inq_input *input; /* if `oracle` is its oracle; the outcome then says how it was read */

    /* With a sheet: the path of a CSV file that lists the plate and well of each item in each open
     * question, and the wells of a plate, if not 96. */
    const char *pipetting;
    uint32_t wells;
} inq_runner_options;

/* Runs one learner, once. */
typedef struct inq_runner inq_runner;

/* Touches no file yet. INQ_BAD_INPUT unless there is exactly one black box. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_new(const inq_runner_options *options,
                                                 inq_runner **runner);

/* Releases the runner, which may be null. Call it once the result is safe, with INQ_OK or else with
 * the failure that kept it from being so: only a run that ends well gives up its answers. Returns
 * `status`, or a failure to mark a sheet as finished. */
INQ_API inq_status inq_runner_close(inq_runner *runner, inq_status status);

/* ---- Learning ----
 * Each is the learner of the same name, with its results and failures, and takes null for default
 * options. If a person takes an answer back, the learner runs again on the journal's other answers.
 * Release the outputs whatever the status: a journal can fail after the learner has finished. */

/* Where the root goes. All zeros leaves the tree unrooted. */
typedef struct {
    const inq_names *outgroup; /* some of the items, or none; checked before any question */
    bool midpoint;
} inq_rooting;

/* `rooting` may be null. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_tree(inq_runner *runner,
                                                  const inq_tree_options *options,
                                                  const inq_rooting *rooting, inq_tree **tree,
                                                  inq_tree_summary *summary);

/* The same, and once the tree is finished its clusters within `threshold`. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_clusters(inq_runner *runner,
                                                      const inq_tree_options *options,
                                                      const inq_rooting *rooting, double threshold,
                                                      inq_tree **tree, inq_clusters **clusters,
                                                      inq_tree_summary *summary);
INQ_API INQ_MUST_CHECK inq_status inq_runner_conflicts(inq_runner *runner,
                                                       const inq_conflicts_options *options,
                                                       inq_conflicts **conflicts);

/* These need their options, which give the kind of question. The vertices of a graph to verify
 * serve as the items; if the runner has some, they must be the same, in the same order. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_graph(inq_runner *runner,
                                                   const inq_graph_options *options,
                                                   inq_graph **graph);
INQ_API INQ_MUST_CHECK inq_status inq_runner_partition(inq_runner *runner,
                                                       const inq_graph_options *options,
                                                       inq_partition **partition);
INQ_API INQ_MUST_CHECK inq_status inq_runner_verify(inq_runner *runner, const inq_graph *graph,
                                                    const inq_graph_options *options,
                                                    inq_graph_verdict *verdict);
INQ_API INQ_MUST_CHECK inq_status inq_runner_degrees(inq_runner *runner, int64_t *degrees);

/* The wires serve as the items, likewise. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_circuit(inq_runner *runner, const inq_wires *wires,
                                                     const inq_circuit_options *options,
                                                     inq_circuit **circuit);

/* Needs its options. Questions are in `format`, as for inq_grammar_translate(), or are terms if
 * that is null. An example that the format cannot hold is refused before any question.
 *
 * With examples that are texts and their own format ("strings", "text", "json", or "xml" without a
 * teacher, an alphabet or `elements_only`), the result is a grammar of such texts. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_grammar(inq_runner *runner,
                                                     const inq_grammar_options *options,
                                                     const char *format, inq_grammar **grammar,
                                                     inq_grammar_evidence *evidence);

/* What kind of grammar that gives. */
INQ_API inq_syntax inq_runner_grammar_syntax(const inq_grammar_options *options,
                                             const char *format);

/* The names that users know the methods and models by, indexed by their enums and ending with
 * null. */
INQ_API extern const char *const inq_tree_method_names[];
INQ_API extern const char *const inq_model_names[];
INQ_API extern const char *const inq_conflicts_method_names[];
INQ_API extern const char *const inq_circuit_method_names[];
INQ_API extern const char *const inq_grammar_method_names[];

/* ---- How the run ended ---- */

/* All zeros if the learner never started. The strings last as long as the runner. */
typedef struct {
    const char *verdict; /* a word or two: "exact", "certified", "differs", "unfinished" */
    const char *shown;   /* what has been shown, and on which assumptions; may be empty */
    const char *summary; /* a few lines: `shown`, the cost, and the rate of wrong answers */
    const char *advice;  /* whole lines, such as the evidence of a contradiction; may be empty */
    const char *report;  /* a JSON object with all of this but the advice, and further details */

    inq_facts facts;
    inq_error_rate errors;
    double brute_force; /* the questions that it would have asked, or 0 if unknown */
    double seconds;
    uint64_t seed;
    uint32_t round;

    bool resumable;          /* a journal or sheet holds what another run needs to go on */
    const char *own_journal; /* its path, if the runner made one */
} inq_outcome;

INQ_API const inq_outcome *inq_runner_outcome(const inq_runner *runner);

#ifdef __cplusplus
}
#endif

#endif
