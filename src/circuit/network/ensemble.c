/* The chains are heated and cooled apart, so that they disagree wherever the experiments leave
 * room. Each has its own random numbers, so threads change nothing. */
#include "circuit/network/ensemble.h"

#include "oracle/oracle.h"

#include <math.h>
#include <string.h>

inq_status inq_ensemble_init(inq_ensemble *e, uint32_t wires, const inq_network_options *options,
                             const inq_plan *plan)
{
    *e = (inq_ensemble){.sample_count = INQ_NETWORK_CHAINS * inq_network_tuning.samples};
    INQ_TRY(inq_network_posterior_init(&e->posterior, wires, options));
    for (uint32_t i = 0; i < INQ_NETWORK_CHAINS; i++)
        INQ_TRY(inq_chain_init(&e->chains[i], &e->posterior, inq_mix(plan->seed) + i + 1));
    INQ_TRY(INQ_NEW(e->samples, (size_t)e->sample_count * wires));
    return inq_pool_new(INQ_MIN(INQ_MAX(plan->threads, 1), INQ_NETWORK_CHAINS), &e->pool);
}

void inq_ensemble_clear(inq_ensemble *e)
{
    inq_pool_free(e->pool);
    for (uint32_t i = 0; i < INQ_NETWORK_CHAINS; i++)
        inq_chain_clear(&e->chains[i]);
    inq_network_posterior_clear(&e->posterior);
    inq_free(e->samples);
}

enum {
    WANDERING = 0 /* in place of a temperature */
};

typedef struct {
    inq_ensemble *ensemble;
    const inq_plan *plan;
    double done, temperature;
} annealing;

static inq_status sweep_chain(void *context, size_t chain, uint32_t thread)
{
    (void)thread;
    const annealing *a = context;
    if (a->temperature == WANDERING)
        inq_chain_wander(&a->ensemble->chains[chain]);
    else
        inq_chain_sweep(&a->ensemble->chains[chain], a->temperature);
    return INQ_OK;
}

static inq_status sweep(annealing *a, double temperature)
{
    a->temperature = temperature;
    INQ_TRY(inq_plan_report(a->plan, a->done));
    return inq_pool_run(a->ensemble->pool, INQ_NETWORK_CHAINS, sweep_chain, a);
}

static inq_network_chain *cheapest(inq_ensemble *e)
{
    inq_network_chain *best = e->chains;
    for (uint32_t i = 1; i < INQ_NETWORK_CHAINS; i++)
        best = e->chains[i].cost < best->cost ? &e->chains[i] : best;
    return best;
}

static inq_status draw_samples(annealing *a)
{
    inq_ensemble *e = a->ensemble;
    const size_t wires = e->posterior.trials.wires;
    for (uint32_t i = 0; i < e->sample_count; i++) {
        if (i % INQ_NETWORK_CHAINS == 0)
            INQ_TRY(sweep(a, WANDERING));
        memcpy(e->samples + i * wires, e->chains[i % INQ_NETWORK_CHAINS].rules,
               wires * sizeof *e->samples);
    }
    return INQ_OK;
}

/* Fewer for a few more experiments, and for a large network, where each takes long. */
static uint32_t count_sweeps(const inq_trials *trials, size_t added)
{
    const double news = fmin(1, (double)(added * inq_network_tuning.rounds) / (double)trials->size);
    const double room = fmin(1, inq_network_tuning.full_effort_wires / trials->wires);
    return (uint32_t)ceil(inq_network_tuning.sweeps * news * room);
}

inq_status inq_ensemble_fit(inq_ensemble *e, const inq_perturbations *list, size_t first,
                            size_t end, const inq_plan *plan, double done)
{
    annealing a = {e, plan, done};
    INQ_TRY(inq_trials_add(&e->posterior.trials, list, first, end));
    for (uint32_t i = 0; i < INQ_NETWORK_CHAINS; i++)
        INQ_TRY(inq_chain_refresh(&e->chains[i]));

    const uint32_t sweeps = count_sweeps(&e->posterior.trials, end - first);
    for (uint32_t i = 0; i < sweeps; i++)
        INQ_TRY(sweep(&a, pow(inq_network_tuning.hot, 1 - (double)i / sweeps)));
    INQ_TRY(draw_samples(&a));
    for (uint32_t i = 0; i < inq_network_tuning.closing_sweeps; i++)
        INQ_TRY(sweep(&a, inq_network_tuning.cold));

    /* The best chain may still lack what another has found. */
    inq_network_chain *best = cheapest(e);
    for (uint32_t i = 0; i < e->sample_count; i++)
        inq_chain_borrow(best, inq_ensemble_sample(e, i), inq_network_tuning.cold);
    inq_chain_prune(best, inq_network_tuning.cold);
    e->best = best;
    const inq_wire_tally tally = inq_ensemble_tally(e);
    inq_network_posterior_set_noise(&e->posterior, (tally.misfits + 1.0) / (tally.readings + 2.0));
    return INQ_OK;
}

inq_wire_tally inq_ensemble_tally(const inq_ensemble *e)
{
    inq_wire_tally all = {0};
    for (uint32_t wire = 0; wire < e->posterior.trials.wires; wire++) {
        const inq_wire_tally own = inq_tally_wire(&e->posterior.trials, wire, e->best->outcomes);
        all.readings += own.readings;
        all.misfits += own.misfits;
    }
    return all;
}

double inq_ensemble_firmness(const inq_ensemble *e, uint32_t source, uint32_t target)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < e->sample_count; i++)
        count += inq_rule_reads(inq_ensemble_sample(e, i) + target, source);
    return (double)count / e->sample_count;
}
