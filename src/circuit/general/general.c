/* The general learner: any circuit without feedback, shortcuts and wide gates included.
 *
 * It keeps a hypothesis, at first without edges, and works outward from the output. Each gate is
 * probed (probes.c, cover.c). An outcome that the hypothesis cannot explain is traced to one gate
 * (counterexample.c) and becomes a constraint on it, and constraints in conflict reveal an input
 * (conflict.c, inputs.c). The whole is then tested by random experiments (random_tests.c), by all
 * that fix few wires (few_fixed.c), and for inputs that seldom matter (aimed_tests.c). The answers
 * that nothing else bears out are repeated (confirm.c). The hypothesis meets all constraints, so
 * each counterexample gives a new one, and there are only so many: the learner ends.
 *
 * Reyzin (2007, chapter 3) learns through paths too, but only circuits without shortcuts, and by
 * trying every set of k inputs. Here inputs are found by bisection, and k need not be known.
 *
 * The certificate. Suppose that no gate has more than k inputs, and that each gate with p proven
 * inputs has been covered completely at strength k - p. A counterexample with fewest free wires has
 * a gate whose inputs, both true and supposed, are all fixed, and whose true value the hypothesis
 * would tell from the table's (see counterexample.c). Take the last gate in the hypothesis's order
 * for which there is such an experiment. Covering gave it a probe with the same row, true inputs
 * and rival, and the hypothesis predicted its outcome. So with the rival injected that probe is a
 * counterexample, in which only later gates are free. One of those would then be such a gate too,
 * so there is none.
 *
 * Without a promise the same argument bounds what was missed: if every gate has been covered at
 * strength r and the hypothesis is wrong, some true gate has more than r inputs that it lacks. */
#include "circuit/general/inputs.h"
#include "circuit/replay.h"

typedef enum {
    COARSE, /* finds most edges with few probes, since the hypothesis will change anyway */
    THOROUGH,
    CERTIFY,
} probing_stage;

typedef struct {
    inq_circuit_learner learner;
    probing_stage stage;
    uint32_t quota;
    uint32_t widest;    /* the fan-in to certify for, promised or not, or 0 */
    bool seeks_readers; /* some wires seem to have no effect, so constant gates get more probes */
    bool passed_random; /* some hypothesis has passed the random tests, which are not drawn again */
    bool *marks, *connected, *visited;
    inq_indices queue; /* wires to probe, breadth first */
    inq_indices stack; /* those just repaired, which come before them */
} probe_schedule;

static uint32_t proven_inputs(const inq_lut *gate)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < gate->inputs.size; i++)
        count += gate->inputs.proven[i];
    return count;
}

/* The strength at which covering a gate certifies it, or INQ_NONE if that is out of reach. */
static uint32_t certifying_strength(probe_schedule *s, uint32_t wire)
{
    const inq_lut_network *net = &s->learner.hypothesis;
    const inq_lut *gate = &net->gates[wire];
    uint32_t others = 0, literals = 0;
    inq_inputs_further(&s->learner, wire, s->marks);
    for (uint32_t other = 0; other < net->size; other++) {
        others += s->marks[other];
        literals += s->marks[other] ? net->values[other] : 0;
    }
    assert(proven_inputs(gate) <= s->widest);
    const uint32_t strength = INQ_MIN(s->widest - proven_inputs(gate), others);
    double settings = (double)gate->rows * (net->values[wire] - 1), probes = 1;
    for (uint32_t i = 0; i < strength; i++) {
        const double values = (double)literals / others;
        settings *= values * (others - i) / (i + 1);
        probes *= values; /* looked through, a word at a time, before one has the setting */
        if (settings * (1 + probes / 32) > inq_general_tuning.most_steps || i == INQ_MOST_STRENGTH)
            return INQ_NONE;
    }
    return strength;
}

static bool can_certify(probe_schedule *s)
{
    bool within_reach = s->widest > 0;
    for (uint32_t wire = 0; wire < s->learner.hypothesis.size && within_reach; wire++)
        within_reach = !s->connected[wire] || certifying_strength(s, wire) != INQ_NONE;
    return within_reach;
}

/* Pairs of other wires are covered where that takes about a quota, and single wires where it takes
 * no more than a few. With two values that is only the probes that each row has anyway. */
static uint32_t affordable_strength(const probe_schedule *s, uint32_t wire)
{
    const inq_lut_network *net = &s->learner.hypothesis;
    const double values = net->most_values, quota = s->quota;
    const double cases = (double)net->gates[wire].rows * (net->values[wire] - 1);
    const int bits = 32 - __builtin_clz(net->size);
    if (cases * values * values * bits <= inq_general_tuning.quotas_for_pairs * quota)
        return 2;
    return net->most_values == 2 || cases * values <= inq_general_tuning.quotas_for_singles * quota;
}

static inq_probe_effort effort_for(probe_schedule *s, uint32_t wire)
{
    const inq_lut_network *net = &s->learner.hypothesis;
    if (s->stage == COARSE)
        return (inq_probe_effort){.probes = inq_general_tuning.coarse_probes, .random_only = true};
    const uint32_t strength = s->stage == CERTIFY ? certifying_strength(s, wire) : INQ_NONE;
    if (strength != INQ_NONE)
        return (inq_probe_effort){.strength = strength, .certifies = true};

    inq_probe_effort effort = {.probes = s->quota, .strength = affordable_strength(s, wire)};
    if (net->gates[wire].inputs.size == 0) {
        effort.probes *= inq_general_tuning.constant_quotas;
        effort.probes += s->seeks_readers ? INQ_MIN(inq_general_tuning.reader_probes / net->size,
                                                    inq_general_tuning.most_reader_probes)
                                          : 0;
    }
    return effort;
}

static inq_status queue_inputs(probe_schedule *s, uint32_t wire)
{
    const inq_lut_inputs *inputs = &s->learner.hypothesis.gates[wire].inputs;
    for (uint32_t i = 0; i < inputs->size; i++) {
        if (!s->visited[inputs->wires[i]])
            INQ_TRY(INQ_PUSH(s->queue, inputs->wires[i]));
        s->visited[inputs->wires[i]] = true;
    }
    return INQ_OK;
}

/* Repairs the hypothesis, and has the gate that was wrong probed next. */
static inq_status repair(probe_schedule *s, uint32_t counterexample)
{
    const size_t edges = s->learner.hypothesis.readers.size;
    uint32_t wire;
    INQ_TRY(inq_process_counterexample(&s->learner, counterexample, &wire));
    inq_lut_connected(&s->learner.hypothesis, s->connected);
    s->seeks_readers = s->seeks_readers && s->learner.hypothesis.readers.size == edges;
    if (wire == INQ_NONE || (s->stack.size > 0 && INQ_LAST(s->stack) == wire))
        return INQ_OK;
    return INQ_PUSH(s->stack, wire);
}

/* What a gate's probes show depends only on the effort, and on the gates that descend from it. */
static uint64_t dependency_hash(probe_schedule *s, uint32_t wire)
{
    uint64_t hash = inq_mix(1 + s->stage) + effort_for(s, wire).probes;
    inq_lut_descendants(&s->learner.hypothesis, wire, false, s->marks);
    for (uint32_t other = 0; other < s->learner.hypothesis.size; other++)
        if (s->marks[other])
            hash = inq_mix(hash + s->learner.gates[other].revision);
    return hash;
}

static bool is_up_to_date(probe_schedule *s, uint32_t wire)
{
    return s->learner.gates[wire].dependency_hash == dependency_hash(s, wire);
}

static inq_status probe_stack(probe_schedule *s)
{
    while (s->stack.size > 0) {
        const uint32_t wire = INQ_LAST(s->stack);
        inq_gate_state *known = &s->learner.gates[wire];
        if (s->connected[wire] && (known->unanswered || !is_up_to_date(s, wire))) {
            uint32_t counterexample;
            known->dependency_hash = 0;
            INQ_TRY(inq_probe_gate(&s->learner, wire, effort_for(s, wire), &counterexample));
            if (counterexample != INQ_NONE) {
                INQ_TRY(repair(s, counterexample));
                continue;
            }
            known->dependency_hash = dependency_hash(s, wire);
        }
        s->stack.size--;
        INQ_TRY(queue_inputs(s, wire));
    }
    return INQ_OK;
}

/* Probes every connected gate, nearest to the output first. */
static inq_status probe_all(probe_schedule *s)
{
    const inq_lut_network *net = &s->learner.hypothesis;
    memset(s->visited, 0, net->size * sizeof *s->visited);
    s->queue.size = 0;
    INQ_TRY(INQ_PUSH(s->queue, net->observed));
    for (size_t next = 0; next < s->queue.size; next++) {
        INQ_TRY(INQ_PUSH(s->stack, s->queue.at[next]));
        INQ_TRY(probe_stack(s));
    }
    return INQ_OK;
}

/* Checks the hypothesis against every answer so far. */
static inq_status check_old_answers(probe_schedule *s)
{
    inq_circuit_learner *learner = &s->learner;
    for (uint32_t number = 0; number < learner->store.records.size; number++) {
        if (number % inq_general_tuning.most_round == 0)
            INQ_TRY(inq_plan_report(learner->plan, -1));
        if (learner->store.records.at[number].unexplained ||
            !inq_is_counterexample(learner, number))
            continue;
        INQ_TRY(repair(s, number));
        INQ_TRY(probe_stack(s));
    }
    return INQ_OK;
}

static bool has_gaps(const probe_schedule *s)
{
    for (uint32_t wire = 0; wire < s->learner.hypothesis.size; wire++)
        if (s->connected[wire] && s->learner.gates[wire].unanswered > 0)
            return true;
    return false;
}

/* After a change of the black box, a replay soon leaves the old questions behind, and the few that
 * it has overturned pass for slips. So once overturned answers outweigh the outvoted ones, the
 * questions of earlier replays are asked again, and the query layer can tell. */
static inq_status test_earlier(probe_schedule *s, uint32_t *counterexample)
{
    inq_circuit_learner *learner = &s->learner;
    if (learner->store.queries->dissent.excess == 0)
        return INQ_OK;
    s->queue.size = 0;
    INQ_TRY(inq_store_enter_earlier(&learner->store, &s->queue));
    return inq_test_round(learner, &s->queue, counterexample);
}

/* Stops at the first counterexample. A certificate leaves nothing for the later tests to find, but
 * without a promise the black box may yet turn out to have feedback. */
static inq_status test_whole(probe_schedule *s, inq_circuit_summary *summary,
                             uint32_t *counterexample)
{
    inq_circuit_learner *learner = &s->learner;
    const inq_lut_network *net = &learner->hypothesis;
    const bool ask_all =
        !learner->fan_in && inq_lut_count_settings(net, true) <= inq_general_tuning.few_experiments;
    const uint64_t tests =
        ask_all ? inq_general_tuning.few_experiments
                : (uint64_t)net->size * s->quota / inq_general_tuning.quotas_to_a_test;
    *counterexample = INQ_NONE;
    if (!s->passed_random)
        INQ_TRY(inq_random_tests_run(learner, tests, counterexample, &summary->tests));
    s->passed_random = *counterexample == INQ_NONE;
    if (*counterexample != INQ_NONE || (learner->fan_in && s->stage == CERTIFY))
        return INQ_OK;
    INQ_TRY(inq_few_fixed_run(learner, counterexample, &summary->least_fixed));
    if (*counterexample != INQ_NONE || s->stage == CERTIFY)
        return INQ_OK;
    return inq_aimed_tests_run(learner, s->connected,
                               s->quota / inq_general_tuning.quotas_to_an_aim, counterexample);
}

/* Goes on until probes, old answers and fresh experiments all leave the hypothesis as it is. */
static inq_status converge(probe_schedule *s, inq_circuit_summary *summary)
{
    inq_circuit_learner *learner = &s->learner;
    for (uint32_t retries = 0;;) {
        const uint64_t revisions = learner->revisions;
        s->stage = can_certify(s) ? CERTIFY : THOROUGH;
        INQ_TRY(probe_all(s));
        INQ_TRY(check_old_answers(s));
        if (revisions != learner->revisions ||
            (has_gaps(s) && retries++ < inq_general_tuning.gap_passes))
            continue;
        if (learner->gates[learner->hypothesis.observed].probes.size == 0)
            return INQ_FAIL(INQ_BOX_BROKE,
                            "the black box could not tell the outcome of any experiment that "
                            "fixes all wires but the observed one, and this learner needs those");
        if (!s->seeks_readers && memchr(s->connected, false, learner->hypothesis.size)) {
            s->seeks_readers = true;
            continue;
        }
        uint32_t counterexample;
        INQ_TRY(test_whole(s, summary, &counterexample));
        if (counterexample == INQ_NONE)
            INQ_TRY(test_earlier(s, &counterexample));
        if (counterexample == INQ_NONE)
            return INQ_OK;
        INQ_TRY(repair(s, counterexample));
        INQ_TRY(probe_stack(s));
    }
}

/* Fails if "cannot tell" has left the result at odds with an answer. */
static inq_status check_unanswered(probe_schedule *s)
{
    inq_circuit_learner *learner = &s->learner;
    for (uint32_t number = 0; number < learner->store.records.size; number++) {
        if (!learner->store.records.at[number].unexplained ||
            !inq_is_counterexample(learner, number))
            continue;
        INQ_TRY(INQ_PUSH(learner->cited, number));
        return INQ_FAIL(INQ_BOX_BROKE,
                        "one answer cannot be explained, because the black box could "
                        "not tell the outcome of the experiments next to it");
    }
    return INQ_OK;
}

static inq_status ask_given(probe_schedule *s, const inq_experiments *list)
{
    inq_circuit_learner *learner = &s->learner;
    for (size_t i = 0; list && i < list->size; i++) {
        memset(learner->experiment, INQ_FREE, learner->hypothesis.size);
        for (size_t j = 0; j < list->at[i].size; j++)
            learner->experiment[list->at[i].wires[j]] = (uint8_t)list->at[i].values[j];
        INQ_TRY(INQ_RESIZE(s->queue, i + 1));
        INQ_TRY(inq_store_enter(&learner->store, learner->experiment, &s->queue.at[i]));
    }
    return inq_store_ask(&learner->store, s->queue.at, s->queue.size);
}

static inq_status learn(probe_schedule *s, const inq_circuit_options *options,
                        inq_circuit_summary *summary)
{
    INQ_TRY(ask_given(s, options->counterexamples));
    INQ_TRY(probe_all(s));
    INQ_TRY(check_old_answers(s));
    INQ_TRY(converge(s, summary));
    INQ_TRY(check_unanswered(s));
    return s->learner.plan->reliable ? INQ_OK : inq_confirm_result(&s->learner, s->connected);
}

/* A failure that the answers caused counts only once they have been repeated. */
static inq_status check_failure(inq_circuit_learner *learner, inq_status failure,
                                inq_experiments *evidence)
{
    if (failure != INQ_TOO_LARGE && (learner->cited.size == 0 || failure == INQ_NO_MEMORY))
        return failure;
    INQ_TRY(inq_lut_sort(&learner->hypothesis, INQ_NONE)); /* a rewiring may have been under way */
    INQ_TRY(inq_confirm_failure(learner, evidence));
    return failure == INQ_CONTRADICTION ? inq_queries_real_clash(learner->store.queries) : failure;
}

static inq_status summarise(probe_schedule *s, bool finished, inq_circuit_summary *summary)
{
    const inq_lut_network *net = &s->learner.hypothesis;
    bool covered = true, complete = true;
    INQ_TRY(INQ_NEW(summary->unfinished, net->size));
    summary->coverage = INQ_MOST_STRENGTH;
    for (uint32_t wire = 0; wire < net->size; wire++) {
        const inq_gate_state *known = &s->learner.gates[wire];
        if (!s->connected[wire])
            continue;
        summary->presumed += net->gates[wire].inputs.size - proven_inputs(&net->gates[wire]);
        summary->probes += known->probes.size;
        covered = covered && !known->unanswered && !known->undecided;
        summary->coverage = covered ? INQ_MIN(summary->coverage, known->effort.strength) : 0;
        complete = complete && covered && known->effort.certifies;
        if (s->stage == COARSE || !is_up_to_date(s, wire))
            summary->unfinished[summary->unfinished_size++] = wire;
    }
    summary->least_missing = finished && covered ? summary->coverage + 1 : 0;
    summary->least_fixed = finished ? summary->least_fixed : 0;
    summary->uncertain = finished && s->learner.fan_in && !complete;
    summary->exhaustive = finished && !s->learner.fan_in && complete;
    for (uint32_t number = 0; number < s->learner.store.records.size; number++)
        summary->untested += inq_queries_reply(s->learner.store.queries, number) == INQ_CANNOT_TELL;
    if (finished && s->learner.fan_in && complete)
        summary->verdict = INQ_CIRCUIT_CERTIFIED;
    return INQ_OK;
}

static inq_status schedule_init(probe_schedule *s, inq_circuit_replay *replay)
{
    const uint32_t fan_in = replay->options->fan_in;
    INQ_TRY(inq_circuit_learner_init(&s->learner, &replay->queries, replay->wires, fan_in));
    const inq_lut_network *net = &s->learner.hypothesis;
    assert(net->size > 0);
    const uint32_t most =
        INQ_MAX(inq_general_tuning.most_quota, inq_general_tuning.fewest_probes / net->size);
    s->quota =
        CLAMP(inq_general_tuning.shared_probes / net->size, inq_general_tuning.least_quota, most);
    const bool is_small = inq_lut_count_settings(net, false) <= inq_general_tuning.few_settings;
    s->widest = !fan_in && is_small ? net->size : fan_in;
    INQ_TRY(INQ_NEW(s->marks, net->size));
    INQ_TRY(INQ_NEW(s->visited, net->size));
    INQ_TRY(INQ_NEW(s->connected, net->size));
    s->connected[net->observed] = true;
    return INQ_OK;
}

static void schedule_clear(probe_schedule *s)
{
    inq_circuit_learner_clear(&s->learner);
    INQ_FREE(s->marks, s->visited, s->connected, s->queue.at, s->stack.at);
}

inq_status inq_circuit_learn_general(inq_circuit_replay *replay)
{
    inq_circuit_summary *summary = replay->summary;
    INQ_AUTO_CLEAR(schedule_clear) probe_schedule s = {0};
    INQ_TRY(schedule_init(&s, replay));
    const inq_status ending =
        check_failure(&s.learner, learn(&s, replay->options, summary), &summary->evidence);
    if (!inq_has_result(ending))
        return ending;
    INQ_TRY(summarise(&s, ending == INQ_OK, summary));
    INQ_TRY(inq_lut_finish(&s.learner.hypothesis, replay->wires, &replay->circuit));
    return ending;
}
