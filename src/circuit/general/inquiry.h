/* What the general learner knows, and the steps that it takes. general.c tells the whole story. */
#ifndef INQ_CIRCUIT_GENERAL_INQUIRY_H
#define INQ_CIRCUIT_GENERAL_INQUIRY_H

#include "circuit/general/notebook.h"
#include "circuit/general/prover.h"

/* In this experiment the wire's true inputs are all fixed, and its gate does not give this value:
 * the witness injects the value, and has another outcome. A fact owes nothing to the draft. */
typedef struct {
    uint32_t experiment, witness;
    uint8_t excluded;
} inq_fact;

/* How hard a wire is questioned. */
typedef struct {
    uint32_t probes;     /* at least, over all rows */
    uint32_t row_probes; /* at least, for each row */
    uint32_t strength;   /* each row meets every setting of this many other wires */
    bool hasty;          /* only the random probes */
    bool certifies;      /* the strength is enough for the promised fan-in */
} inq_care;

typedef struct {
    INQ_ARRAY(inq_fact) facts;
    inq_indices probes;
    uint64_t revision; /* the last one that changed its gate */

    /* From its latest study. */
    uint64_t outlook;    /* a digest of the gates from here to the output; 0 if it was cut short */
    inq_care care;       /* that it got */
    uint32_t unanswered; /* probes whose outcome the black box could not tell */
} inq_dossier;

/* The draft has no cycle, and agrees with every fact, whenever a question is asked. */
typedef struct {
    const inq_wires *wires;
    const inq_plan *plan;
    uint32_t fan_in; /* as promised, or 0 */
    uint32_t round;
    uint32_t ways; /* into how many parts one round of a search splits what is left */
    inq_experiments *evidence;

    inq_random random;
    inq_schematic draft;
    uint64_t revisions; /* of the draft */
    inq_notebook book;
    inq_dossier *dossiers;
    inq_pathfinder *finder;
    inq_prover prover;
    uint8_t *experiment; /* scratch, which any step may spoil */
} inq_inquiry;

static inline void inq_inquiry_revised(inq_inquiry *inquiry, uint32_t wire)
{
    inquiry->dossiers[wire].revision = ++inquiry->revisions;
    inq_prover_forget(&inquiry->prover);
}

/* Whether the draft mispredicts an experiment whose outcome is known. */
static inline bool inq_inquiry_is_refuted(inq_inquiry *inquiry, uint32_t number)
{
    if (!inq_notebook_knows(&inquiry->book, number))
        return false;
    inq_notebook_read(&inquiry->book, number, inquiry->experiment);
    return inq_schematic_predict(&inquiry->draft, inquiry->experiment) !=
           inq_notebook_outcome(&inquiry->book, number);
}

/* ---- study.c ---- */

/* Fills in and tests the table of a wire that is connected to the observed one. Stops early at a
 * counterexample that no choice of table explains; there is none if that is INQ_NONE. */
INQ_MUST_CHECK inq_status inq_inquiry_study(inq_inquiry *inquiry, uint32_t wire, inq_care care,
                                            uint32_t *counterexample);

/* ---- blame.c ---- */

/* Turns a counterexample into a new fact, and mends the draft. `wire` is the one that was wrong, or
 * INQ_NONE if the black box could not tell an outcome that was needed. */
INQ_MUST_CHECK inq_status inq_inquiry_blame(inq_inquiry *inquiry, uint32_t counterexample,
                                            uint32_t *wire);

/* ---- conflict.c ---- */

/* Adds a fact and makes the wire's gate agree with it, finding inputs if it must. If an error
 * nearer to the output gets in the way, nothing changes and `surprise` is a counterexample that
 * shows it. Otherwise that is INQ_NONE. */
INQ_MUST_CHECK inq_status inq_inquiry_mend(inq_inquiry *inquiry, uint32_t wire, inq_fact fact,
                                           uint32_t *surprise);

/* ---- wiring.c ---- */

/* Marks exactly the wires that could be inputs of this one, for all that is proven. */
void inq_inquiry_candidates(inq_inquiry *inquiry, uint32_t wire, bool *marks);

/* Whether two experiments agree on these inputs. */
bool inq_inquiry_same_row(const inq_inquiry *inquiry, const inq_wiring *inputs, uint32_t first,
                          uint32_t second);

/* The values that the wire's facts exclude, in the row of one of them. */
inq_values inq_inquiry_excluded(const inq_inquiry *inquiry, uint32_t wire, const inq_wiring *inputs,
                                uint32_t experiment);

/* The experiment of the latest fact whose row has no value left, or INQ_NONE. */
uint32_t inq_inquiry_conflict(const inq_inquiry *inquiry, uint32_t wire, const inq_wiring *inputs);

/* Fails if the gate outgrows the promised fan-in, or a table. */
INQ_MUST_CHECK inq_status inq_inquiry_add_input(inq_inquiry *inquiry, uint32_t wire,
                                                inq_wiring *inputs, uint32_t input, bool proven);

/* Changes those rows of the wire's table that a fact excludes. There must be no conflict. */
void inq_inquiry_obey(inq_inquiry *inquiry, uint32_t wire);

/* Gives the wire the proven ones of these inputs, and revises the presumed inputs of any gate until
 * there is neither conflict nor cycle. INQ_CONTRADICTION if that cannot be done. */
INQ_MUST_CHECK inq_status inq_inquiry_rewire(inq_inquiry *inquiry, uint32_t wire,
                                             const inq_wiring *inputs);

/* ---- sweep.c ---- */

/* A random value for each wire. At turn 0 all values are alike; other turns lean to the lowest or
 * the highest, since a wide gate wakes up only when nearly all of its inputs agree. */
void inq_inquiry_draw(inq_inquiry *inquiry, uint32_t turn, uint8_t *state);

/* How many experiments there are that leave the observed wire free. */
double inq_inquiry_experiments(const inq_inquiry *inquiry);

/* Asks `count` random experiments that leave many wires free, stopping after a round that holds a
 * counterexample. Counts the new ones that the draft predicted. */
INQ_MUST_CHECK inq_status inq_inquiry_sweep(inq_inquiry *inquiry, uint64_t count,
                                            uint32_t *counterexample, uint64_t *predicted);

#endif
