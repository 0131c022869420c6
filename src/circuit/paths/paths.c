#include "circuit/paths/paths.h"

void inq_paths_clear(inq_paths *paths)
{
    inq_circuit_free(paths->circuit);
    inq_table_clear(&paths->stored);
    inq_classes_clear(&paths->tables);
    inq_table_clear(&paths->decisive);
    *paths = (inq_paths){0};
}

inq_status inq_paths_store(inq_paths *paths, uint32_t *experiment, uint32_t wire)
{
    const uint32_t kept = experiment[wire], size = paths->circuit->size;
    experiment[wire] = INQ_NONE;
    experiment[size] = wire;
    uint32_t number;
    const inq_status status =
        inq_table_add(&paths->stored, experiment, (size + 1) * sizeof *experiment, &number);
    experiment[wire] = kept;
    return status;
}

inq_status inq_paths_rely_on(inq_paths *paths, const uint32_t *experiment)
{
    uint32_t number;
    return inq_table_add(&paths->decisive, experiment, paths->circuit->size * sizeof *experiment,
                         &number);
}

inq_status inq_paths_rely_on_values(inq_paths *paths, uint32_t *experiment, uint32_t wire)
{
    const uint32_t kept = experiment[wire];
    for (experiment[wire] = 0; experiment[wire] < paths->circuit->values[wire]; experiment[wire]++)
        INQ_TRY(inq_paths_rely_on(paths, experiment));
    experiment[wire] = kept;
    return INQ_OK;
}

inq_status inq_paths_load(const inq_paths *paths, uint32_t path, uint32_t *experiment,
                          inq_indices *fixed)
{
    memcpy(experiment, inq_path_at(paths, path), paths->circuit->size * sizeof *experiment);
    fixed->size = 0;
    for (uint32_t wire = 0; wire < paths->circuit->size; wire++)
        if (experiment[wire] != INQ_NONE)
            INQ_TRY(INQ_PUSH(*fixed, wire));
    return INQ_OK;
}

inq_status inq_paths_observe(inq_paths *paths, uint32_t *experiment, uint32_t wire,
                             uint64_t *possible)
{
    uint32_t output, outputs[INQ_SHORTCUTS_MOST_VALUES];
    INQ_TRY(inq_injector_output(paths->injector, experiment, &output));
    INQ_TRY(inq_injector_signature(paths->injector, experiment, wire, outputs));
    *possible = 0;
    for (uint32_t value = 0; value < paths->circuit->values[wire]; value++)
        *possible |= (uint64_t)(outputs[value] == output) << value;
    return INQ_OK;
}
