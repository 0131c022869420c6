/* Filling in one gate's table.
 *
 * A probe frees the gate and a path from it to the output, and fixes everything else. If the draft
 * is right along the path, the outcome shows which values the gate may have given. That is taken on
 * trust, at no further cost, until a row has no value left; only then is the probe handed over as a
 * counterexample. What a probe shows is worked out afresh in each study, since the draft moves. */
#include "circuit/general/study.h"

#include <string.h>

enum {
    SEARCHES = 3, /* for a probe that tells two values apart, before they are taken to be alike */
};

static inq_schematic_gate *gate_of(const inq_study *study)
{
    return &study->inquiry->draft.gates[study->wire];
}

static inq_status file_probe(inq_study *study, uint32_t row, uint32_t number, inq_values shown)
{
    inq_row *r = &study->rows[row];
    INQ_TRY(INQ_PUSH(study->probes, (inq_probe){number, r->first_probe, shown}));
    r->first_probe = (uint32_t)study->probes.size - 1;
    r->probe_count++;
    return INQ_OK;
}

/* Narrows a row down to what a probe shows. False if nothing would be left. */
static bool narrow(inq_study *study, uint32_t row, uint32_t number, inq_values shown)
{
    inq_row *r = &study->rows[row];
    if (r->permitted & shown) {
        r->permitted &= shown;
        return true;
    }
    if (!study->inquiry->book.notes.at[number].baffling && study->counterexample == INQ_NONE) {
        study->counterexample = number;
        study->upset = true;
    }
    return false;
}

static void settle_row(inq_study *study, uint32_t row)
{
    uint8_t *value = &gate_of(study)->table[row];
    if (!inq_values_has(study->rows[row].permitted, *value)) {
        *value = inq_values_first(study->rows[row].permitted);
        study->upset = true;
        inq_inquiry_revised(study->inquiry, study->wire);
    }
}

/* Whether the experiment last run frees only the gate and its descendants. Once it did. */
static bool is_still_a_probe(const inq_schematic *draft, const bool *descendants)
{
    for (size_t i = 0; i < draft->free.size; i++)
        if (!descendants[draft->free.at[i]])
            return false;
    return true;
}

static inq_status recall(inq_study *study, bool *descendants)
{
    inq_inquiry *inquiry = study->inquiry;
    inq_schematic *draft = &inquiry->draft;
    const inq_dossier *dossier = &inquiry->dossiers[study->wire];
    uint8_t *experiment = inquiry->experiment;
    for (uint32_t row = 0; row < gate_of(study)->rows; row++)
        study->rows[row] = (inq_row){inq_values_below(draft->values[study->wire]), 0, INQ_NONE};
    for (size_t i = 0; i < dossier->facts.size; i++) {
        inq_notebook_read(&inquiry->book, dossier->facts.at[i].experiment, experiment);
        study->rows[inq_schematic_row(draft, study->wire, experiment)].permitted &=
            ~inq_values_only(dossier->facts.at[i].excluded);
    }

    inq_schematic_descendants(draft, study->wire, false, descendants);
    for (size_t i = 0; i < dossier->probes.size && study->counterexample == INQ_NONE; i++) {
        const uint32_t number = dossier->probes.at[i];
        inq_notebook_read(&inquiry->book, number, experiment);
        const inq_values shown = inq_schematic_permits(
            draft, experiment, study->wire, inq_notebook_outcome(&inquiry->book, number));
        if (!is_still_a_probe(draft, descendants))
            continue;
        const uint32_t row = inq_schematic_row(draft, study->wire, experiment);
        if (narrow(study, row, number, shown))
            INQ_TRY(file_probe(study, row, number, shown));
    }
    for (uint32_t row = 0; row < gate_of(study)->rows; row++)
        settle_row(study, row);
    return INQ_OK;
}

inq_status inq_study_plan(inq_study *study, uint32_t row, bool *planned)
{
    inq_inquiry *inquiry = study->inquiry;
    uint32_t number;
    INQ_TRY(inq_notebook_add(&inquiry->book, inquiry->experiment, &number));
    inq_note *note = &inquiry->book.notes.at[number];
    *planned = note->probes != study->wire;
    if (!*planned)
        return INQ_OK;
    note->probes = study->wire;
    const uint8_t expected = inq_schematic_predict(&inquiry->draft, inquiry->experiment);
    INQ_TRY(INQ_PUSH(study->waiting, number));
    return file_probe(
        study, row, number,
        inq_schematic_permits(&inquiry->draft, inquiry->experiment, study->wire, expected));
}

static inq_status absorb(inq_study *study, inq_probe *probe)
{
    inq_inquiry *inquiry = study->inquiry;
    inq_dossier *dossier = &inquiry->dossiers[study->wire];
    inq_note *note = &inquiry->book.notes.at[probe->experiment];
    if (!inq_notebook_knows(&inquiry->book, probe->experiment)) {
        note->probes = INQ_NONE;
        dossier->unanswered++;
        return INQ_OK;
    }
    INQ_TRY(INQ_PUSH(dossier->probes, probe->experiment));
    inq_notebook_read(&inquiry->book, probe->experiment, inquiry->experiment);
    const uint32_t row = inq_schematic_row(&inquiry->draft, study->wire, inquiry->experiment);
    probe->shown =
        inq_schematic_permits(&inquiry->draft, inquiry->experiment, study->wire, note->outcome);
    if (narrow(study, row, probe->experiment, probe->shown))
        settle_row(study, row);
    return INQ_OK;
}

inq_status inq_study_ask(inq_study *study, bool all)
{
    const size_t size = study->waiting.size;
    if (size < study->inquiry->round && !all)
        return INQ_OK;
    const inq_status status = inq_notebook_ask(&study->inquiry->book, study->waiting.at, size);
    study->waiting.size = 0;
    for (size_t i = study->probes.size - size; i < study->probes.size; i++)
        INQ_TRY(absorb(study, &study->probes.at[i]));
    return status;
}

/* Plans a probe that tells some of a row's remaining values apart, if there is one. */
static inq_status split_row(inq_study *study, uint32_t row, bool *planned)
{
    inq_inquiry *inquiry = study->inquiry;
    inq_row *r = &study->rows[row];
    const inq_values own = inq_values_only(gate_of(study)->table[row]);
    *planned = false;
    for (inq_values rivals; !*planned && (rivals = r->permitted & ~r->untold & ~own);) {
        const inq_goal goal = {study->wire, row, inq_values_first(rivals), rivals};
        for (int search = 0; search < SEARCHES && !*planned; search++) {
            inq_inquiry_draw(inquiry, 0, inquiry->experiment);
            if (inq_pathfinder_search(inquiry->finder, &goal, &inquiry->random,
                                      inquiry->experiment))
                INQ_TRY(inq_study_plan(study, row, planned));
        }
        if (!*planned)
            r->untold |= inq_values_only(goal.rival);
    }
    return INQ_OK;
}

/* Each answered probe takes a value from its row, so as many turns as values are enough. */
static inq_status identify(inq_study *study)
{
    const uint32_t turns = study->inquiry->draft.values[study->wire];
    bool busy = true;
    for (uint32_t turn = 0; turn < turns && busy; turn++) {
        busy = false;
        for (uint32_t row = 0; row < gate_of(study)->rows && study->counterexample == INQ_NONE;
             row++) {
            bool planned;
            INQ_TRY(split_row(study, row, &planned));
            INQ_TRY(inq_study_ask(study, false));
            busy |= planned;
        }
        INQ_TRY(inq_study_ask(study, true));
    }
    return INQ_OK;
}

inq_status inq_inquiry_study(inq_inquiry *inquiry, uint32_t wire, inq_care care,
                             uint32_t *counterexample)
{
    inq_status status;
    inq_study study = {inquiry, wire, care, .counterexample = INQ_NONE};
    bool *descendants = NULL;
    INQ_CHECK(INQ_NEW(study.rows, gate_of(&study)->rows));
    INQ_CHECK(INQ_NEW(descendants, inquiry->draft.size));
    do {
        study.probes.size = 0;
        inquiry->dossiers[wire].unanswered = 0;
        INQ_CHECK(recall(&study, descendants));
        INQ_CHECK(identify(&study));
        if (study.counterexample != INQ_NONE)
            break;
        study.upset = false;
        INQ_CHECK(inq_study_cover(&study));
    } while (study.upset && study.counterexample == INQ_NONE);
done:
    *counterexample = study.counterexample;
    inquiry->dossiers[wire].care = study.care;
    inq_free(study.rows);
    inq_free(study.probes.at);
    inq_free(study.waiting.at);
    inq_free(descendants);
    return status;
}
