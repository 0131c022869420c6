#include "circuit/circuits.h"
#include "circuit/paths/paths.h"

#include <string.h>

enum {
    MOST_WIRES = 16
};

/* Lemma 18: under a path the output depends on its wire alone. Gives that output for each value. */
static void check_path(const inq_circuit *target, const uint32_t *path, uint32_t wire,
                       uint32_t *signature)
{
    uint32_t outside[MOST_WIRES], experiment[MOST_WIRES];
    memset(outside, 0xff, sizeof outside);
    memset(signature, 0xff, target->values[wire] * sizeof *signature);
    do {
        if (outside[wire] == INQ_NONE)
            continue;
        for (uint32_t i = 0; i < target->size; i++)
            experiment[i] = path[i] == INQ_PATH_OUTSIDE || i == wire ? outside[i] : path[i];
        const uint32_t output = test_circuit_output(target, experiment);
        require(signature[outside[wire]] == INQ_NONE || signature[outside[wire]] == output);
        signature[outside[wire]] = output;
    } while (test_experiment_next(target, outside));
}

void test_circuit_check_lemmas(const inq_circuit *target, const inq_circuit_options *options)
{
    require(target->size <= MOST_WIRES);
    const inq_wires wires = inq_circuit_wires(target);
    inq_queries queries = {.plan = &(inq_plan){0}};
    inq_injector injector;
    inq_paths paths = {&injector, options};
    inq_classes shown, truth;
    assert_ok(inq_circuit_simulate(target, NULL, &queries.oracle));
    assert_ok(inq_injector_init(&injector, &queries, &wires, NULL));
    assert_ok(inq_circuit_new(&wires, &paths.circuit));
    assert_ok(inq_paths_find_reduced(&paths));
    assert_ok(inq_classes_new(target->values, target->size, &shown));
    for (uint32_t path = 0; path < inq_table_size(&paths.stored); path++) {
        uint32_t signature[INQ_CIRCUIT_MOST_VALUES];
        check_path(target, inq_path_at(&paths, path), inq_path_wire(&paths, path), signature);
        require(inq_classes_refine(&shown, inq_path_wire(&paths, path), signature));
    }
    assert_memory_equal(paths.tables.least, shown.least, shown.first[target->size]);

    /* Lemma 19: the tables are complete. */
    test_circuit_classes(target, &truth);
    assert_memory_equal(paths.tables.least, truth.least, truth.first[target->size]);

    assert_ok(inq_circuit_finish(paths.circuit));
    require(test_circuits_equivalent(target, paths.circuit));
    inq_classes_clear(&shown);
    inq_classes_clear(&truth);
    inq_paths_clear(&paths);
    inq_injector_clear(&injector);
    inq_oracle_free(queries.oracle);
    inq_queries_clear(&queries);
}
