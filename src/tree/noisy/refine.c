/* Nearest-neighbour interchanges under minimum evolution, on a sample of the pairs.
 *
 * Four clades meet at an inner edge. Of the three ways to pair them, the true one has the least sum
 * of distances within the pairs. Desper and Gascuel (2002) average each distance over all leaves;
 * we take a few representatives of each clade, and add more only while the lead is within the
 * noise. The last and largest sample may ask nothing, and use whichever of its pairs are known by
 * then.
 *
 * A pass weighs all stale edges of the frozen tree, in one round for each size of sample, and
 * then makes the interchanges that do not touch each other, the longest edges first. */
#include "tree/noisy/steps.h"

/* Clades 0 and 1 lie below the edge, 2 and 3 above. A pairing is numbered by the partner of clade
 * 0, less one, and pairing p joins the couples p and 5 - p. */
static const uint8_t couples[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};

/* Sums over pairs of representatives. Each distance is less the two offsets, so that pairs without
 * an answer can be left out. */
typedef struct {
    double sum[6], weight[6];
    double full_weight[6]; /* as if each pair had a coverage of 1 */
    float variance[4];
    bool complete; /* every leaf is a representative */
} quartet_sums;

/* What a pair that is yet to be asked will add to a quartet. */
typedef struct {
    uint16_t quartet, couple;
    float weight, offset;
} pending_term;

typedef struct {
    inq_ranked_pairs pairs;
    INQ_ARRAY(pending_term) terms;
} pending_terms;

typedef struct {
    inq_noisy_learner *learner;
    inq_sample_limits most;
    uint32_t sample_size; /* the most representatives of a clade, in this round */
    uint32_t edges[INQ_BLOCK_EDGES];
    size_t size;
    quartet_sums *quartets;
    pending_terms pending[INQ_BLOCK_EDGES / INQ_TASK_SIZE];
    inq_ranked_pairs round;
    inq_interchanges interchanges;
} edge_refinement;

static bool is_inner_edge(const inq_binary_tree *tree, uint32_t node)
{
    return node > 1 && !inq_binary_is_leaf(tree, node);
}

/* At the end of an edge that is a leaf, the first clade is that leaf and the second is empty. */
static void sample_end(const edge_refinement *r, inq_clade end, inq_representatives clades[2])
{
    const inq_binary_tree *tree = &r->learner->tree;
    inq_clade halves[2];
    if (inq_clade_fork(tree, end, halves)) {
        inq_clade_sample(tree, halves[0], r->sample_size, &clades[0]);
        inq_clade_sample(tree, halves[1], r->sample_size, &clades[1]);
        return;
    }
    inq_clade_sample(tree, end, 1, &clades[0]);
    clades[0].offset[0] = 0;
    clades[1].size = 0;
    clades[1].variance = 0;
}

/* A saturated pair is at least as far apart as the tree has it, and may be much farther. */
static inline void add_answer(const edge_refinement *r, size_t edge, int couple,
                              inq_ranked_pair pair, double full_weight, float offset)
{
    const inq_noisy_learner *learner = r->learner;
    const float answer = pair.answer;
    const double weight = full_weight * inq_cache_coverage(&learner->cache, pair.a, pair.b);
    float apart = answer - offset;
    if (answer >= learner->cache.ceiling) {
        const bool crosses = couple != 0 && couple != 5;
        apart = fmaxf(learner->cache.largest_measured - offset,
                      crosses ? learner->tree.nodes[r->edges[edge]].length : 0);
    }
    r->quartets[edge].sum[couple] += weight * apart;
    r->quartets[edge].weight[couple] += weight;
    r->quartets[edge].full_weight[couple] += full_weight;
}

static inq_status sum_couple(const edge_refinement *r, size_t edge, int couple,
                             const inq_representatives clades[4], pending_terms *pending)
{
    const inq_distance_cache *cache = &r->learner->cache;
    const inq_representatives *x = &clades[couples[couple][0]], *y = &clades[couples[couple][1]];
    r->quartets[edge].sum[couple] = r->quartets[edge].weight[couple] =
        r->quartets[edge].full_weight[couple] = 0;
    for (uint32_t i = 0; i < x->size; i++)
        for (uint32_t j = 0; j < y->size; j++)
            inq_cache_prefetch(cache, x->item[i], y->item[j]);
    for (uint32_t i = 0; i < x->size; i++) {
        for (uint32_t j = 0; j < y->size; j++) {
            const float answer = inq_cache_recall(cache, x->item[i], y->item[j]);
            const float weight = x->weight[i] * y->weight[j], offset = x->offset[i] + y->offset[j];
            if (inq_cache_is_usable(cache, answer)) {
                add_answer(r, edge, couple, (inq_ranked_pair){x->item[i], y->item[j], answer},
                           weight, offset);
            } else if (answer == INQ_UNASKED && r->sample_size <= r->most.asked) {
                INQ_TRY(INQ_PUSH(pending->pairs, (inq_ranked_pair){x->item[i], y->item[j]}));
                INQ_TRY(INQ_PUSH(pending->terms, (pending_term){.quartet = (uint16_t)edge,
                                                                .couple = (uint16_t)couple,
                                                                .weight = weight,
                                                                .offset = offset}));
            }
        }
    }
    return INQ_OK;
}

static inq_status sum_task(void *context, size_t task, uint32_t thread)
{
    (void)thread;
    edge_refinement *r = context;
    pending_terms pending = r->pending[task]; /* a copy, since neighbours share a cache line */
    inq_status status = INQ_OK;
    pending.pairs.size = pending.terms.size = 0;
    for (size_t edge = task * INQ_TASK_SIZE; edge < INQ_MIN((task + 1) * INQ_TASK_SIZE, r->size);
         edge++) {
        inq_representatives clades[4];
        sample_end(r, inq_clade_below(r->edges[edge]), &clades[0]);
        sample_end(r, inq_clade_above(r->edges[edge]), &clades[2]);
        uint32_t representatives = 0;
        for (int i = 0; i < 4; i++) {
            r->quartets[edge].variance[i] = clades[i].variance;
            representatives += clades[i].size;
        }
        r->quartets[edge].complete = representatives == r->learner->tree.size / 2 + 1;
        for (int couple = 0; couple < 6 && status == INQ_OK; couple++)
            status = sum_couple(r, edge, couple, clades, &pending);
    }
    r->pending[task] = pending;
    return status;
}

static inq_status sum_quartets(edge_refinement *r)
{
    inq_noisy_learner *learner = r->learner;
    const size_t tasks = (r->size + INQ_TASK_SIZE - 1) / INQ_TASK_SIZE;
    INQ_TRY(inq_pool_run(learner->cache.pool, tasks, sum_task, r));
    inq_ranked_pairs *pairs = &r->round;
    pairs->size = 0;
    for (size_t task = 0; task < tasks; task++)
        INQ_TRY(INQ_APPEND(*pairs, r->pending[task].pairs.at, r->pending[task].pairs.size));
    INQ_TRY(inq_noisy_fetch(learner, pairs->at, pairs->size));
    const inq_ranked_pair *pair = pairs->at;
    for (const pending_terms *pending = r->pending; pending < r->pending + tasks; pending++) {
        for (size_t i = 0; i < pending->terms.size; i++, pair++) {
            const pending_term d = pending->terms.at[i];
            if (inq_cache_is_usable(&learner->cache, pair->answer))
                add_answer(r, d.quartet, d.couple, *pair, d.weight, d.offset);
        }
    }
    return inq_plan_report(learner->plan, learner->done);
}

/* NAN if no pair of the couple has an answer. */
static double mean_distance(const quartet_sums *q, int couple)
{
    return q->weight[couple] > 0 ? q->sum[couple] / q->weight[couple] : NAN;
}

/* The inverse of the couple's mean coverage. */
static double scarcity(const quartet_sums *q, int couple)
{
    return q->weight[couple] > 0 ? q->full_weight[couple] / q->weight[couple]
                                 : inq_noisy_tuning.unanswered_scarcity;
}

/* The variance of the difference between the two pairings other than this, but for a factor.
 *
 * Each clade is in one couple of either pairing. The chance changes along its own edges cancel if
 * both couples were compared on the same sites, and the less so the more their coverage differs. */
static double spread(const inq_noisy_learner *learner, const quartet_sums *q, int pairing)
{
    const uint8_t *near = couples[pairing], *far = couples[5 - pairing];
    const double product = (double)(q->variance[near[0]] + q->variance[near[1]]) *
                           (q->variance[far[0]] + q->variance[far[1]]);
    if (!learner->cache.coverage)
        return product;
    double mean = 0, difference[4] = {0}, uncancelled = 0;
    for (int step = 1; step <= 2; step++) {
        const int other = (pairing + step) % 3;
        for (int half = 0; half < 2; half++) {
            const int couple = half ? 5 - other : other;
            const double value = scarcity(q, couple);
            mean += value / 4;
            difference[couples[couple][0]] += step == 1 ? value : -value;
            difference[couples[couple][1]] += step == 1 ? value : -value;
        }
    }
    for (int clade = 0; clade < 4; clade++)
        uncancelled += q->variance[clade] * fabs(difference[clade]);
    return product * mean + uncancelled / (learner->cache.full_weight * learner->quartet_noise);
}

static void set_length(inq_binary_node *node, double length)
{
    if (!isnan(length))
        node->length = (float)fmax(length, 0);
}

static void measure_pendant(inq_binary_tree *tree, uint32_t node, const quartet_sums *q)
{
    const double twice = node == 1
                             ? mean_distance(q, 1) + mean_distance(q, 3) - mean_distance(q, 0)
                             : mean_distance(q, 1) + mean_distance(q, 2) - mean_distance(q, 5);
    set_length(&tree->nodes[node], twice / 2);
}

typedef struct {
    int best;
    double length;  /* of the edge, under that pairing */
    double lead;    /* over the runner-up, in standard deviations; NAN if answers are lacking */
    bool is_chance; /* the edge lies in a large polytomy */
    double gap;     /* between the other two pairings, squared, for unit variances */
} quartet_fit;

static double deviation(const inq_noisy_learner *learner, const quartet_sums *q, int pairing)
{
    return sqrt(learner->quartet_noise * spread(learner, q, pairing));
}

/* The two greatest sums are equal. So one that is missing equals the greater of the others if they
 * differ, and otherwise is the least, by an amount that nothing shows. */
static void sum_pairings(const inq_noisy_learner *learner, const quartet_sums *q, double sums[3])
{
    for (int p = 0; p < 3; p++)
        sums[p] = mean_distance(q, p) + mean_distance(q, 5 - p);
    for (int p = 0; p < 3; p++) {
        const double a = sums[(p + 1) % 3], b = sums[(p + 2) % 3];
        if (isnan(sums[p]) && !isnan(a + b)) {
            const double noise = deviation(learner, q, p);
            sums[p] = fabs(a - b) > inq_noisy_tuning.clear_lead * noise ? fmax(a, b)
                                                                        : fmin(a, b) - noise / 4;
        }
    }
}

/* Noise always favours one pairing. In a polytomy, the lengths that this gives would add up along
 * each path and mislead later searches, so an edge there has none unless its lead is plain. */
static bool is_chance(const inq_noisy_learner *learner, uint32_t node, double length, double noise)
{
    const inq_binary_node *nodes = learner->tree.nodes;
    return (nodes[node].arbitrary || nodes[nodes[node].parent].arbitrary) &&
           2 * length < inq_noisy_tuning.polytomy_lead * noise;
}

static quartet_fit fit_quartet(const inq_noisy_learner *learner, uint32_t node,
                               const quartet_sums *q, bool fixed)
{
    double sums[3];
    sum_pairings(learner, q, sums);
    if (isnan(sums[0] + sums[1] + sums[2]))
        return (quartet_fit){.length = NAN, .lead = NAN, .gap = NAN};
    const int challenger = sums[2] < sums[1] ? 2 : 1;
    const double rounding = inq_noisy_rounding(learner);
    const int best = !fixed && sums[challenger] < sums[0] - rounding ? challenger : 0;
    const int rest = 3 - challenger, other = challenger - best;
    const int second = sums[rest] < sums[other] ? rest : other, third = 3 - best - second;
    const double gap = sums[third] - sums[second];
    const bool is_polytomy = sums[third] - sums[best] <= 2 * rounding &&
                             learner->quartet_noise < inq_noisy_tuning.polytomy_noise;
    const double length = (sums[second] + sums[third]) / 4 - sums[best] / 2;
    if (is_chance(learner, node, length, deviation(learner, q, best)))
        return (quartet_fit){
            .is_chance = true, .lead = INFINITY, .gap = gap * gap / spread(learner, q, best)};
    return (quartet_fit){
        .best = best,
        .length = length,
        .lead = is_polytomy ? INFINITY : (sums[second] - sums[best]) / deviation(learner, q, third),
        .gap = gap * gap / spread(learner, q, best),
    };
}

/* The odds of each other pairing against this one fall off exponentially with its lag. */
static float support_for(const inq_noisy_learner *learner, const quartet_sums *q, int pairing)
{
    double sums[3], odds = 0;
    sum_pairings(learner, q, sums);
    for (int step = 1; step <= 2; step++) {
        const int rival = (pairing + step) % 3;
        const double lag = sums[rival] - sums[pairing];
        odds +=
            exp(-inq_noisy_tuning.support_rate * lag / deviation(learner, q, 3 - pairing - rival));
    }
    return (float)(1 / (1 + odds));
}

/* The two wrong pairings have equal sums but for noise, which shows its size. A median would
 * see none among close relatives, where most gaps are 0 and a few are one chance mutation. */
static void estimate_noise(edge_refinement *r)
{
    const double prior = inq_noisy_tuning.prior_values, least_noise = 1e-12;
    inq_noisy_learner *learner = r->learner;
    double sum = prior * learner->quartet_noise, count = prior;
    for (size_t i = 0; i < r->size; i++) {
        if (!is_inner_edge(&learner->tree, r->edges[i]))
            continue;
        const double gap = fit_quartet(learner, r->edges[i], &r->quartets[i], false).gap;
        sum += isnan(gap) ? 0 : gap;
        count += !isnan(gap);
    }
    learner->quartet_noise = fmax(sum / count, least_noise);
}

/* Decides the clear edges, and keeps in the block the edges that call for more representatives. */
static inq_status decide_edges(edge_refinement *r)
{
    inq_binary_tree *tree = &r->learner->tree;
    const double enough =
        r->sample_size < r->most.asked ? inq_noisy_tuning.clear_lead : inq_noisy_tuning.plain_lead;
    size_t doubtful = 0;
    for (size_t i = 0; i < r->size; i++) {
        const uint32_t node = r->edges[i];
        const quartet_sums *q = &r->quartets[i];
        if (!is_inner_edge(tree, node)) {
            measure_pendant(tree, node, q);
            continue;
        }
        const bool fixed = inq_noisy_must_keep(r->learner, node);
        const quartet_fit fit = fit_quartet(r->learner, node, q, fixed);
        if (fit.is_chance && r->learner->arbitrary > inq_noisy_tuning.starlike)
            tree->nodes[node].arbitrary = tree->nodes[tree->nodes[node].parent].arbitrary = true;
        const bool is_clear = fixed || q->complete || fit.lead >= enough;
        if (!is_clear && r->sample_size < r->most.read) {
            r->edges[doubtful++] = node;
            continue;
        }
        const inq_interchange move = {
            .node = node,
            .child = fit.best == 1,
            .length = (float)fit.length,
            .support = support_for(r->learner, q, fit.best),
            .merit = (float)fit.length,
        };
        if (fit.best == 0) {
            set_length(&tree->nodes[node], fit.length);
            tree->nodes[node].support = move.support;
        } else {
            INQ_TRY(INQ_PUSH(r->interchanges, move));
        }
    }
    r->size = doubtful;
    return INQ_OK;
}

static inq_status weigh_block(edge_refinement *r, bool estimates_noise)
{
    for (r->sample_size = inq_noisy_tuning.first_sample; r->size; estimates_noise = false) {
        INQ_TRY(sum_quartets(r));
        if (estimates_noise)
            estimate_noise(r);
        INQ_TRY(decide_edges(r));
        r->sample_size = r->sample_size < r->most.asked ? INQ_MIN(2 * r->sample_size, r->most.asked)
                                                        : r->most.read;
    }
    return INQ_OK;
}

/* Under a budget, each block gets its share of the allowance. */
static inq_status weigh_stale(edge_refinement *r, bool estimates_noise)
{
    inq_binary_tree *tree = &r->learner->tree;
    inq_distance_cache *cache = &r->learner->cache;
    const uint64_t allowed = cache->allowed;
    size_t left = 0;
    for (uint32_t node = 1; node < tree->size; node++)
        left += tree->nodes[node].stale;
    r->interchanges.size = 0;
    for (uint32_t node = 1; left; node++) {
        if (!tree->nodes[node].stale)
            continue;
        tree->nodes[node].stale = false;
        r->edges[r->size++] = node;
        if (r->size < INQ_MIN(INQ_BLOCK_EDGES, left))
            continue;
        const double share = (1 - inq_noisy_tuning.refine_savings) * (double)r->size / (double)left;
        cache->allowed = cache->asked + (uint64_t)ceil(share * (double)(allowed - cache->asked));
        left -= r->size;
        INQ_TRY(weigh_block(r, estimates_noise));
    }
    cache->allowed = allowed;
    return INQ_OK;
}

static void refinement_free(edge_refinement *r)
{
    for (size_t i = 0; i < INQ_COUNT_OF(r->pending); i++)
        INQ_FREE(r->pending[i].pairs.at, r->pending[i].terms.at);
    INQ_FREE(r->round.at, r->quartets, r->interchanges.at, r);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(edge_refinement, refinement_free)

inq_status inq_noisy_refine(inq_noisy_learner *learner, inq_sample_limits most)
{
    if (learner->tree.size < 4)
        return INQ_OK;
    g_autoptr(edge_refinement) r = NULL;
    INQ_TRY(INQ_NEW(r, 1));
    r->learner = learner;
    r->most = most;
    INQ_TRY(INQ_NEW(r->quartets, INQ_MIN(INQ_BLOCK_EDGES, learner->tree.size)));
    for (uint32_t pass = 0; pass < inq_noisy_tuning.refine_passes; pass++) {
        INQ_TRY(weigh_stale(r, pass == 0));
        inq_binary_interchange(&learner->tree, &r->interchanges);
        inq_binary_arrange(&learner->tree);
        if (!r->interchanges.size)
            break;
    }
    return INQ_OK;
}
