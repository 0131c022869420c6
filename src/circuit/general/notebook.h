/* Every experiment that the learner has thought of, numbered, with its outcome. A Boolean wire
 * takes two bits, which is what lets a circuit of thousands of wires keep them all. */
#ifndef INQ_CIRCUIT_GENERAL_NOTEBOOK_H
#define INQ_CIRCUIT_GENERAL_NOTEBOOK_H

#include "base/table.h"
#include "circuit/general/schematic.h"

/* Outcomes that are not values. */
enum {
    INQ_UNASKED = UINT8_MAX,
    INQ_UNTOLD = UINT8_MAX - 1, /* the black box could not tell */
};

typedef struct {
    uint8_t outcome;
    uint8_t attempts;
    bool repeated;   /* the outcome has been seen twice */
    bool pursued;    /* a counterexample that another was put aside for */
    bool baffling;   /* a counterexample that the black box would not help to explain */
    uint32_t probes; /* the wire whose probes it is filed with, or INQ_NONE */
} inq_note;

typedef struct {
    inq_oracle *oracle;
    const inq_wires *wires;
    uint32_t size;
    uint32_t bits; /* for each wire: 2, 4 or 8 */
    inq_table experiments;
    INQ_ARRAY(inq_note) notes;

    uint8_t *packed, *unpacked;
    inq_indices asked, items, values;
    INQ_ARRAY(inq_question) questions;
    INQ_ARRAY(inq_answer) answers;
} inq_notebook;

/* Borrows the oracle and the wires. Clear the notebook on failure too. */
INQ_MUST_CHECK inq_status inq_notebook_init(inq_notebook *book, inq_oracle *oracle,
                                            const inq_wires *wires, uint32_t most_values);
void inq_notebook_clear(inq_notebook *book);

/* Gives the experiment's number, adding it if it is new. */
INQ_MUST_CHECK inq_status inq_notebook_add(inq_notebook *book, const uint8_t *experiment,
                                           uint32_t *number);

void inq_notebook_read(const inq_notebook *book, uint32_t number, uint8_t *experiment);

/* One wire of an experiment. */
uint8_t inq_notebook_at(const inq_notebook *book, uint32_t number, uint32_t wire);

static inline uint8_t inq_notebook_outcome(const inq_notebook *book, uint32_t number)
{
    return book->notes.at[number].outcome;
}

static inline bool inq_notebook_knows(const inq_notebook *book, uint32_t number)
{
    return inq_notebook_outcome(book, number) < INQ_UNTOLD;
}

/* Asks, in one round, for those outcomes that are unknown and not yet given up on. */
INQ_MUST_CHECK inq_status inq_notebook_ask(inq_notebook *book, const uint32_t *numbers,
                                           size_t size);

/* Adds one experiment and asks for its outcome, several times if the black box cannot tell. */
INQ_MUST_CHECK inq_status inq_notebook_try(inq_notebook *book, const uint8_t *experiment,
                                           uint32_t *number);

/* Asks once more for known outcomes. One that changes is INQ_CONTRADICTION, with evidence. */
INQ_MUST_CHECK inq_status inq_notebook_repeat(inq_notebook *book, const uint32_t *numbers,
                                              size_t size, inq_experiments *evidence);

/* Adds an experiment and its outcome to the evidence. */
INQ_MUST_CHECK inq_status inq_notebook_cite(inq_notebook *book, uint32_t number,
                                            inq_experiments *evidence);

#endif
