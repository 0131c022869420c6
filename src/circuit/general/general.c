/* The general learner: any circuit without feedback, shortcuts and wide gates included.
 *
 * It keeps a draft, at first without edges, and works outward from the output. Each gate is studied
 * with probes (study.c, cover.c). An outcome that the draft cannot explain is traced to one gate
 * (blame.c) and becomes a fact about it, and facts in conflict reveal an input (conflict.c,
 * wiring.c). Random experiments (sweep.c) then try the whole. The draft agrees with all facts, so
 * each counterexample gives a new one, and there are only so many: the learner ends.
 *
 * Reyzin (2007, chapter 3) learns through paths too, but only circuits without shortcuts, and by
 * trying every set of k inputs. Here inputs are found by bisection, and k need not be known.
 *
 * The certificate. Suppose that no gate has more than k inputs, and that each gate with p proven
 * inputs has been covered completely at strength k - p. A counterexample with fewest free wires has
 * a gate whose inputs, both true and drafted, are all fixed, and whose true value the draft would
 * tell from the table's (see blame.c). Take the last gate in the draft's order for which there is
 * such an experiment. Covering gave it a probe with the same row, true inputs and rival, and the
 * draft predicted its outcome. So with the rival injected that probe is a counterexample, in which
 * only later gates are free. One of those would then be such a gate too, so there is none. */
#include "circuit/general/general.h"

#include "circuit/general/route.h"
#include "oracle/oracle.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

enum {
    MOST_ROUND = 1024, /* more would only take memory */
    RETRIES = 3,       /* passes spent on probes that got no answer */

    SKETCH_PROBES = 8,
    ROW_PROBES = 2, /* one to fill the row in, and one to test it */

    /* Care is cheap in a small circuit, so a wire's quota of probes is its share of a total. */
    SHARED_PROBES = 4000,
    LEAST_QUOTA = 20,
    GENEROUS_QUOTA = 80,
    FEWEST_PROBES = 1000, /* in all, even if that is more than generous */

    /* A gate that is true in one row of many looks constant, and no other probe passes through it.
     * A wire that seems to have no effect suggests that there is such a gate. */
    CONSTANT_QUOTAS = 3,
    HUNT_PROBES = 24000, /* divided by the number of wires */
    MOST_HUNT_PROBES = 800,

    /* Up to this many settings of all wires but the observed one, which is 11 Boolean wires, it is
     * affordable to allow that any gate reads all of them. Then nothing is left to chance. */
    FEW_SETTINGS = 1024,

    /* Up to this many, as with 7 Boolean wires, all are asked, so that no feedback can hide. */
    FEW_EXPERIMENTS = 750,

    QUOTAS_TO_A_TEST = 4, /* the final sweep costs this many times less than the quotas */
};

/* Past this many steps for one gate, some seconds' worth, a certificate is out of reach. */
static const double MOST_STEPS = 1e9;

typedef enum {
    SKETCH, /* enough to find most edges, so that care is not spent on a draft that will not last */
    CAREFUL,
    CERTIFY,
} stage;

typedef struct {
    inq_inquiry inquiry;
    stage stage;
    uint32_t quota;
    uint32_t widest; /* the fan-in to certify for, promised or not, or 0 */
    bool hunting;    /* for the readers of wires that seem to have no effect */
    bool *marks, *connected, *visited;
    inq_indices queue, urgent;
} learner;

static uint32_t proven_inputs(const inq_schematic_gate *gate)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < gate->inputs.size; i++)
        count += gate->inputs.proven[i];
    return count;
}

/* The strength at which covering a gate certifies it, or INQ_NONE if that is out of reach. */
static uint32_t certifying_strength(learner *l, uint32_t wire)
{
    const inq_schematic *draft = &l->inquiry.draft;
    const inq_schematic_gate *gate = &draft->gates[wire];
    uint32_t others = 0, literals = 0;
    inq_inquiry_candidates(&l->inquiry, wire, l->marks);
    for (uint32_t i = 0; i < gate->inputs.size; i++)
        l->marks[gate->inputs.wires[i]] = false;
    for (uint32_t other = 0; other < draft->size; other++) {
        others += l->marks[other];
        literals += l->marks[other] ? draft->values[other] : 0;
    }
    const uint32_t strength = INQ_MIN(l->widest - proven_inputs(gate), others);
    double settings = (double)gate->rows * (draft->values[wire] - 1), probes = 1;
    for (uint32_t i = 0; i < strength; i++) {
        const double values = (double)literals / others;
        settings *= values * (others - i) / (i + 1);
        probes *= values; /* looked through, a word at a time, before one has the setting */
        if (settings * (1 + probes / 32) > MOST_STEPS || i == INQ_MOST_PINS)
            return INQ_NONE;
    }
    return strength;
}

static bool can_certify(learner *l)
{
    bool within_reach = l->widest > 0;
    for (uint32_t wire = 0; wire < l->inquiry.draft.size && within_reach; wire++)
        within_reach = !l->connected[wire] || certifying_strength(l, wire) != INQ_NONE;
    return within_reach;
}

/* Pairs of other wires are covered where that takes about a quota, and single wires where it takes
 * no more than a few. With two values that is only the probes that each row has anyway. */
static uint32_t affordable_strength(const learner *l, uint32_t wire)
{
    const inq_schematic *draft = &l->inquiry.draft;
    const double values = draft->most_values, quota = l->quota;
    const double cases = (double)draft->gates[wire].rows * (draft->values[wire] - 1);
    const int bits = 32 - __builtin_clz(draft->size);
    if (cases * values * values * bits <= 1.5 * quota)
        return 2;
    return draft->most_values == 2 || cases * values <= 8 * quota;
}

static inq_care care_for(learner *l, uint32_t wire)
{
    const inq_schematic *draft = &l->inquiry.draft;
    if (l->stage == SKETCH)
        return (inq_care){SKETCH_PROBES, ROW_PROBES, .hasty = true};
    const uint32_t strength = l->stage == CERTIFY ? certifying_strength(l, wire) : INQ_NONE;
    if (strength != INQ_NONE)
        return (inq_care){0, ROW_PROBES, strength, .certifies = true};

    inq_care care = {l->quota, ROW_PROBES, affordable_strength(l, wire)};
    if (draft->gates[wire].inputs.size == 0) {
        care.probes *= CONSTANT_QUOTAS;
        care.probes += l->hunting ? INQ_MIN(HUNT_PROBES / draft->size, MOST_HUNT_PROBES) : 0;
    }
    return care;
}

static inq_status push_inputs(learner *l, uint32_t wire, inq_indices *list)
{
    const inq_wiring *inputs = &l->inquiry.draft.gates[wire].inputs;
    for (uint32_t i = 0; i < inputs->size; i++) {
        if (!l->visited[inputs->wires[i]])
            INQ_TRY(INQ_PUSH(*list, inputs->wires[i]));
        l->visited[inputs->wires[i]] = true;
    }
    return INQ_OK;
}

/* Mends the draft, and has the gate that was wrong studied next. */
static inq_status mend(learner *l, uint32_t counterexample)
{
    const size_t edges = l->inquiry.draft.readers.size;
    uint32_t wire;
    INQ_TRY(inq_inquiry_blame(&l->inquiry, counterexample, &wire));
    inq_schematic_connected(&l->inquiry.draft, l->connected);
    l->hunting = l->hunting && l->inquiry.draft.readers.size == edges;
    if (wire == INQ_NONE || (l->urgent.size > 0 && INQ_LAST(l->urgent) == wire))
        return INQ_OK;
    return INQ_PUSH(l->urgent, wire);
}

/* What a study finds depends only on its care, and on the gates that descend from the wire. */
static uint64_t outlook_from(learner *l, uint32_t wire)
{
    uint64_t digest = inq_mix(1 + l->stage) + care_for(l, wire).probes;
    inq_schematic_descendants(&l->inquiry.draft, wire, false, l->marks);
    for (uint32_t other = 0; other < l->inquiry.draft.size; other++)
        if (l->marks[other])
            digest = inq_mix(digest + l->inquiry.dossiers[other].revision);
    return digest;
}

static bool is_up_to_date(learner *l, uint32_t wire)
{
    return l->inquiry.dossiers[wire].outlook == outlook_from(l, wire);
}

static inq_status study_urgent(learner *l)
{
    while (l->urgent.size > 0) {
        const uint32_t wire = INQ_LAST(l->urgent);
        inq_dossier *dossier = &l->inquiry.dossiers[wire];
        if (l->connected[wire] && (dossier->unanswered || !is_up_to_date(l, wire))) {
            uint32_t counterexample;
            dossier->outlook = 0;
            INQ_TRY(inq_inquiry_study(&l->inquiry, wire, care_for(l, wire), &counterexample));
            if (counterexample != INQ_NONE) {
                INQ_TRY(mend(l, counterexample));
                continue;
            }
            dossier->outlook = outlook_from(l, wire);
        }
        l->urgent.size--;
        INQ_TRY(push_inputs(l, wire, &l->queue));
    }
    return INQ_OK;
}

/* Studies every connected gate, nearest to the output first. */
static inq_status study_all(learner *l)
{
    const inq_schematic *draft = &l->inquiry.draft;
    memset(l->visited, 0, draft->size * sizeof *l->visited);
    l->queue.size = 0;
    INQ_TRY(INQ_PUSH(l->queue, draft->observed));
    for (size_t next = 0; next < l->queue.size; next++) {
        INQ_TRY(INQ_PUSH(l->urgent, l->queue.at[next]));
        INQ_TRY(study_urgent(l));
    }
    return INQ_OK;
}

/* Holds the draft against every answer so far. */
static inq_status review(learner *l)
{
    inq_inquiry *inquiry = &l->inquiry;
    for (uint32_t number = 0; number < inquiry->book.notes.size; number++) {
        if (number % MOST_ROUND == 0)
            INQ_TRY(inq_plan_report(inquiry->plan, -1));
        if (inquiry->book.notes.at[number].baffling || !inq_inquiry_is_refuted(inquiry, number))
            continue;
        INQ_TRY(mend(l, number));
        INQ_TRY(study_urgent(l));
    }
    return INQ_OK;
}

static bool has_gaps(const learner *l)
{
    for (uint32_t wire = 0; wire < l->inquiry.draft.size; wire++)
        if (l->connected[wire] && l->inquiry.dossiers[wire].unanswered > 0)
            return true;
    return false;
}

/* Goes on until studies, old answers and fresh experiments all leave the draft as it is. */
static inq_status converge(learner *l, inq_circuit_summary *summary)
{
    inq_inquiry *inquiry = &l->inquiry;
    const bool ask_all = !inquiry->fan_in && inq_inquiry_experiments(inquiry) <= FEW_EXPERIMENTS;
    const uint64_t tests =
        ask_all ? FEW_EXPERIMENTS : (uint64_t)inquiry->draft.size * l->quota / QUOTAS_TO_A_TEST;
    for (uint32_t retries = 0;;) {
        const uint64_t revisions = inquiry->revisions;
        l->stage = can_certify(l) ? CERTIFY : CAREFUL;
        INQ_TRY(study_all(l));
        INQ_TRY(review(l));
        if (revisions != inquiry->revisions || (has_gaps(l) && retries++ < RETRIES))
            continue;
        if (!l->hunting && memchr(l->connected, false, inquiry->draft.size)) {
            l->hunting = true;
            continue;
        }
        uint32_t counterexample;
        INQ_TRY(inq_inquiry_sweep(inquiry, tests, &counterexample, &summary->tests));
        if (counterexample == INQ_NONE)
            return INQ_OK;
        INQ_TRY(mend(l, counterexample));
        INQ_TRY(study_urgent(l));
    }
}

/* A result must never disagree with an answer in silence, nor rest on none. */
static inq_status check_answers(learner *l)
{
    inq_inquiry *inquiry = &l->inquiry;
    if (inquiry->dossiers[inquiry->draft.observed].probes.size == 0)
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box could not tell the outcome of any experiment");
    for (uint32_t number = 0; number < inquiry->book.notes.size; number++) {
        if (!inquiry->book.notes.at[number].baffling || !inq_inquiry_is_refuted(inquiry, number))
            continue;
        INQ_TRY(inq_notebook_cite(&inquiry->book, number, inquiry->evidence));
        return INQ_FAIL(INQ_BOX_BROKE,
                        "one answer cannot be explained, because the black box could "
                        "not tell the outcome of the experiments next to it");
    }
    return INQ_OK;
}

static inq_status try_experiments(inq_inquiry *inquiry, const inq_experiments *list)
{
    inq_status status = INQ_OK;
    const inq_schematic *draft = &inquiry->draft;
    inq_indices numbers = {0};
    for (size_t i = 0; i < list->size; i++) {
        const inq_experiment *given = &list->at[i];
        memset(inquiry->experiment, INQ_FREE, draft->size);
        for (size_t j = 0; j < given->size; j++)
            inquiry->experiment[given->wires[j]] = (uint8_t)given->values[j];
        INQ_CHECK(INQ_RESIZE(numbers, numbers.size + 1));
        INQ_CHECK(inq_notebook_add(&inquiry->book, inquiry->experiment, &INQ_LAST(numbers)));
        if (numbers.size == inquiry->round || i + 1 == list->size) {
            INQ_CHECK(inq_notebook_ask(&inquiry->book, numbers.at, numbers.size));
            numbers.size = 0;
        }
    }
done:
    inq_free(numbers.at);
    return status;
}

static inq_status learn(learner *l, const inq_circuit_options *options,
                        inq_circuit_summary *summary)
{
    if (options->counterexamples)
        INQ_TRY(try_experiments(&l->inquiry, options->counterexamples));
    INQ_TRY(study_all(l));
    INQ_TRY(review(l));
    INQ_TRY(converge(l, summary));
    return check_answers(l);
}

static inq_status summarise(learner *l, bool finished, inq_circuit_summary *summary)
{
    const inq_schematic *draft = &l->inquiry.draft;
    bool complete = true;
    INQ_TRY(INQ_NEW(summary->unfinished, draft->size));
    summary->coverage = INQ_MOST_PINS;
    for (uint32_t wire = 0; wire < draft->size; wire++) {
        const inq_dossier *dossier = &l->inquiry.dossiers[wire];
        if (!l->connected[wire])
            continue;
        summary->presumed += draft->gates[wire].inputs.size - proven_inputs(&draft->gates[wire]);
        summary->probes += dossier->probes.size;
        summary->coverage =
            dossier->unanswered ? 0 : INQ_MIN(summary->coverage, dossier->care.strength);
        complete = complete && dossier->care.certifies && !dossier->unanswered;
        if (l->stage == SKETCH || !is_up_to_date(l, wire))
            summary->unfinished[summary->unfinished_size++] = wire;
    }
    summary->uncertain = finished && l->inquiry.fan_in && !complete;
    summary->exhaustive = finished && !l->inquiry.fan_in && complete;
    for (size_t number = 0; number < l->inquiry.book.notes.size; number++)
        summary->untested += l->inquiry.book.notes.at[number].outcome == INQ_UNTOLD;
    if (finished && l->inquiry.fan_in && complete)
        summary->verdict = INQ_CIRCUIT_CERTIFIED;
    return INQ_OK;
}

static bool has_few_settings(const inq_wires *wires)
{
    uint32_t settings = 1;
    for (uint32_t wire = 0; wire < inq_names_size(wires->names) && settings <= FEW_SETTINGS; wire++)
        settings *= wire == wires->observed ? 1 : wires->values[wire];
    return settings <= FEW_SETTINGS;
}

static inq_status prepare(learner *l, inq_oracle *oracle)
{
    inq_inquiry *inquiry = &l->inquiry;
    const inq_wires *wires = inquiry->wires;
    const uint32_t size = inq_names_size(wires->names);
    assert(size > 0);
    for (uint32_t wire = 0; wire < size; wire++)
        if (wires->values[wire] > INQ_SCHEMATIC_MOST_VALUES)
            return INQ_FAIL(
                INQ_TOO_LARGE,
                "'%s' has %" PRIu32 " values, and the general learner takes at most %d; "
                "Distinguishing Paths takes more",
                inq_names_at(wires->names, wire), wires->values[wire], INQ_SCHEMATIC_MOST_VALUES);

    inquiry->round = INQ_MAX(1, INQ_MIN(inquiry->plan->round, MOST_ROUND));
    inquiry->ways =
        inq_oracle_facts(oracle).cheap ? 2 : INQ_MIN(inquiry->round + 1, INQ_ROUTE_MOST_WAYS);
    inquiry->random = inq_random_from(inquiry->plan->seed);
    l->quota = INQ_MIN(SHARED_PROBES / size, INQ_MAX(GENEROUS_QUOTA, FEWEST_PROBES / size));
    l->quota = INQ_MAX(l->quota, LEAST_QUOTA);
    l->widest = !inquiry->fan_in && has_few_settings(wires) ? size : inquiry->fan_in;

    INQ_TRY(inq_schematic_init(&inquiry->draft, wires));
    INQ_TRY(inq_notebook_init(&inquiry->book, oracle, wires, inquiry->draft.most_values));
    INQ_TRY(inq_pathfinder_new(&inquiry->draft, &inquiry->finder));
    INQ_TRY(INQ_NEW(inquiry->dossiers, size));
    INQ_TRY(INQ_NEW(inquiry->experiment, size));
    INQ_TRY(INQ_NEW(l->marks, size));
    INQ_TRY(INQ_NEW(l->visited, size));
    INQ_TRY(INQ_NEW(l->connected, size));
    l->connected[wires->observed] = true;
    return INQ_OK;
}

static void release(learner *l)
{
    inq_inquiry *inquiry = &l->inquiry;
    for (uint32_t wire = 0; inquiry->dossiers && wire < inquiry->draft.size; wire++) {
        inq_free(inquiry->dossiers[wire].facts.at);
        inq_free(inquiry->dossiers[wire].probes.at);
    }
    inq_schematic_clear(&inquiry->draft);
    inq_notebook_clear(&inquiry->book);
    inq_pathfinder_free(inquiry->finder);
    inq_prover_forget(&inquiry->prover);
    inq_free(inquiry->dossiers);
    inq_free(inquiry->experiment);
    inq_free(l->marks);
    inq_free(l->visited);
    inq_free(l->connected);
    inq_free(l->queue.at);
    inq_free(l->urgent.at);
}

inq_status inq_circuit_learn_general(inq_oracle *oracle, const inq_wires *wires,
                                     const inq_circuit_options *options, const inq_plan *plan,
                                     inq_circuit **circuit, inq_circuit_summary *summary)
{
    inq_status status;
    learner l = {{wires, plan, options->fan_in, .evidence = &summary->evidence}};
    *circuit = NULL;
    INQ_CHECK(prepare(&l, oracle));
    const inq_status ending = learn(&l, options, summary);
    if (ending != INQ_BUDGET_SPENT)
        INQ_CHECK(ending);
    INQ_CHECK(summarise(&l, ending == INQ_OK, summary));
    INQ_CHECK(inq_schematic_finish(&l.inquiry.draft, wires, circuit));
    status = ending;
done:
    release(&l);
    return status;
}
