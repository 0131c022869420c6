/* Random circuits, and plain ways to judge them. */
#ifndef INQ_TESTS_CIRCUITS_H
#define INQ_TESTS_CIRCUITS_H

#include "circuit/measures.h"
#include "support/harness.h"

typedef struct {
    uint32_t wires;
    uint32_t fan_in; /* at most; most gates have this many inputs */
    uint32_t values;
    bool mixed;   /* each wire has from 2 to `values` values */
    bool reduced; /* no shortcuts */
} test_circuit_shape;

/* Wires v0, v1 and so on, in an order that gives nothing away. All are connected to the observed
 * one, and each gate's random table depends on all of its inputs. */
inq_circuit *test_circuit_random(const test_circuit_shape *shape, inq_random *random);

/* From text in any format. */
inq_circuit *test_circuit_parse(const char *text);

/* Tries every experiment on two circuits whose wires are numbered alike: (values + 1)^wires. */
bool test_circuits_equivalent(const inq_circuit *a, const inq_circuit *b);

/* The classes of values that none of all the experiments tells apart. */
void test_circuit_classes(const inq_circuit *circuit, inq_classes *classes);

/* Runs Distinguishing Paths on a circuit without shortcuts, and checks by brute force its paths
 * (Lemma 18), its tables (Lemma 19) and its result. The options give the method and the fan-in. */
void test_circuit_check_lemmas(const inq_circuit *target, const inq_circuit_options *options);

/* Steps through every experiment, from all wires free (INQ_NONE); false after the last. */
bool test_experiment_next(const inq_circuit *circuit, uint32_t *experiment);

/* The observed value, leaving the experiment as it was. For circuits of up to 64 wires. */
uint32_t test_circuit_output(const inq_circuit *circuit, const uint32_t *experiment);

#endif
