/* Nearest-neighbour interchanges under minimum evolution, on a sample of the pairs.
 *
 * Four clades meet at an inner edge. Of the three ways to pair them, the true one has the least sum
 * of distances within the pairs. Desper and Gascuel (2002) average each distance over all leaves;
 * we take a few delegates of each clade, and call more only while the lead is within the noise. The
 * last and largest delegation may ask nothing, and use whichever of its pairs are known by then.
 *
 * A pass weighs all stale edges of the frozen draft, in one round for each number of delegates, and
 * then makes the interchanges that do not touch each other, the longest edges first. */
#include "tree/noisy/learner.h"

enum {
    WAVE = 4096,       /* edges weighed at once, which bounds the memory */
    THREAD_SHARE = 64, /* edges in one thread's task */
    SHARES = WAVE / THREAD_SHARE,
    FEWEST_DELEGATES = 2,
    MOST_PASSES = 8, /* edges are weighed on different samples, so interchanges can go round */
};

/* A lead of this many standard deviations is worth no more questions, and the second not even a
 * look at the answers at hand. */
static const double CLEAR_LEAD = 2.5, PLAIN_LEAD = 3.5;

/* With less noise than this, a three-way tie is no accident. */
static const double EXACT = 1e-8;

/* Of what may still be asked, a pass leaves this share for those that follow. */
static const double SAVINGS = 0.3;

/* Clades 0 and 1 lie below the edge, 2 and 3 above. A pairing is numbered by the mate of clade 0,
 * less one, and pairing p joins the couples p and 5 - p. */
static const uint8_t couples[6][2] = {{0, 1}, {0, 2}, {0, 3}, {1, 2}, {1, 3}, {2, 3}};

/* Sums over pairs of delegates. Each distance is less the two reaches, so that pairs without an
 * answer can be left out. */
typedef struct {
    double sum[6], weight[6];
    float resistance[4];
    bool complete; /* every leaf is a delegate */
} quartet;

/* What a pair that is yet to be asked will add to a quartet. */
typedef struct {
    uint16_t quartet, couple;
    float weight, reach;
} debt;

typedef struct {
    inq_pairs pairs;
    INQ_ARRAY(debt) debts;
} ledger;

typedef struct {
    inq_learner *learner;
    inq_delegates most;
    uint32_t delegates;
    uint32_t edges[WAVE];
    size_t size;
    quartet *quartets;
    ledger ledgers[SHARES];
    inq_pairs round;
    inq_interchanges interchanges;
} refinery;

static bool is_inner_edge(const inq_draft *draft, uint32_t node)
{
    return node > 1 && !inq_draft_is_leaf(draft, node);
}

/* At the end of an edge that is a leaf, the first clade is that leaf and the second is empty. */
static void delegate_end(const refinery *r, inq_clade end, inq_delegation clades[2])
{
    const inq_draft *draft = &r->learner->draft;
    inq_clade halves[2];
    if (inq_clade_fork(draft, end, halves)) {
        inq_clade_delegate(draft, halves[0], r->delegates, &clades[0]);
        inq_clade_delegate(draft, halves[1], r->delegates, &clades[1]);
        return;
    }
    inq_clade_delegate(draft, end, 1, &clades[0]);
    clades[0].reach[0] = 0;
    clades[1].size = 0;
    clades[1].resistance = 0;
}

/* A saturated pair is at least as far apart as the draft has it, and may be much farther. */
static inline void add_answer(const refinery *r, size_t edge, int couple, float answer,
                              double weight, float reach)
{
    const inq_learner *learner = r->learner;
    float apart = answer - reach;
    if (answer >= learner->answers.ceiling) {
        const bool crosses = couple != 0 && couple != 5;
        apart = fmaxf(learner->answers.horizon - reach,
                      crosses ? learner->draft.nodes[r->edges[edge]].length : 0);
    }
    r->quartets[edge].sum[couple] += weight * apart;
    r->quartets[edge].weight[couple] += weight;
}

static inq_status sum_couple(const refinery *r, size_t edge, int couple,
                             const inq_delegation clades[4], ledger *owed)
{
    const inq_answers *answers = &r->learner->answers;
    const inq_delegation *x = &clades[couples[couple][0]], *y = &clades[couples[couple][1]];
    r->quartets[edge].sum[couple] = r->quartets[edge].weight[couple] = 0;
    for (uint32_t i = 0; i < x->size; i++) {
        for (uint32_t j = 0; j < y->size; j++) {
            const float answer = inq_answers_recall(answers, x->item[i], y->item[j]);
            const float weight = x->weight[i] * y->weight[j], reach = x->reach[i] + y->reach[j];
            if (inq_answers_rely_on(answers, answer)) {
                add_answer(r, edge, couple, answer, weight, reach);
            } else if (answer == INQ_UNASKED && r->delegates <= r->most.asked) {
                INQ_TRY(INQ_PUSH(owed->pairs, (inq_pair){x->item[i], y->item[j]}));
                INQ_TRY(
                    INQ_PUSH(owed->debts, (debt){(uint16_t)edge, (uint16_t)couple, weight, reach}));
            }
        }
    }
    return INQ_OK;
}

static inq_status sum_share(void *context, size_t task, uint32_t thread)
{
    (void)thread;
    refinery *r = context;
    ledger owed = r->ledgers[task]; /* a copy, since neighbours share a cache line */
    inq_status status = INQ_OK;
    owed.pairs.size = owed.debts.size = 0;
    for (size_t edge = task * THREAD_SHARE; edge < INQ_MIN((task + 1) * THREAD_SHARE, r->size);
         edge++) {
        inq_delegation clades[4];
        delegate_end(r, inq_clade_below(r->edges[edge]), &clades[0]);
        delegate_end(r, inq_clade_above(r->edges[edge]), &clades[2]);
        uint32_t delegates = 0;
        for (int i = 0; i < 4; i++) {
            r->quartets[edge].resistance[i] = clades[i].resistance;
            delegates += clades[i].size;
        }
        r->quartets[edge].complete = delegates == r->learner->draft.size / 2 + 1;
        for (int couple = 0; couple < 6; couple++)
            INQ_CHECK(sum_couple(r, edge, couple, clades, &owed));
    }
done:
    r->ledgers[task] = owed;
    return status;
}

static inq_status sum_quartets(refinery *r)
{
    inq_learner *learner = r->learner;
    const size_t tasks = (r->size + THREAD_SHARE - 1) / THREAD_SHARE;
    INQ_TRY(inq_pool_run(learner->pool, tasks, sum_share, r));
    inq_pairs *pairs = &r->round;
    pairs->size = 0;
    for (size_t task = 0; task < tasks; task++)
        INQ_TRY(INQ_APPEND(*pairs, r->ledgers[task].pairs.at, r->ledgers[task].pairs.size));
    INQ_TRY(inq_answers_fetch(&learner->answers, pairs->at, pairs->size));
    const inq_pair *pair = pairs->at;
    for (const ledger *owed = r->ledgers; owed < r->ledgers + tasks; owed++) {
        for (size_t i = 0; i < owed->debts.size; i++, pair++) {
            const debt d = owed->debts.at[i];
            if (inq_answers_rely_on(&learner->answers, pair->answer))
                add_answer(r, d.quartet, d.couple, pair->answer, d.weight, d.reach);
        }
    }
    return inq_plan_report(learner->plan, learner->done);
}

/* NAN if no pair of the couple has an answer. */
static double apart(const quartet *q, int couple)
{
    return q->weight[couple] > 0 ? q->sum[couple] / q->weight[couple] : NAN;
}

/* The variance of the difference between the two pairings other than this, but for a factor. */
static double spread(const quartet *q, int pairing)
{
    const uint8_t *near = couples[pairing], *far = couples[5 - pairing];
    return (double)(q->resistance[near[0]] + q->resistance[near[1]]) *
           (q->resistance[far[0]] + q->resistance[far[1]]);
}

static void set_length(inq_node *node, double length)
{
    if (!isnan(length))
        node->length = (float)fmax(length, 0);
}

static void measure_twig(inq_draft *draft, uint32_t node, const quartet *q)
{
    const double twice = node == 1 ? apart(q, 1) + apart(q, 3) - apart(q, 0)
                                   : apart(q, 1) + apart(q, 2) - apart(q, 5);
    set_length(&draft->nodes[node], twice / 2);
}

typedef struct {
    int best;
    double length; /* of the edge, under that pairing */
    double lead;   /* over the runner-up, in standard deviations; NAN if answers are lacking */
    double gap;    /* between the other two pairings, squared, for unit resistances */
} ruling;

static double deviation(const inq_learner *learner, const quartet *q, int pairing)
{
    return sqrt(learner->quartet_noise * spread(q, pairing));
}

/* The two greatest sums are equal. So one that is missing equals the greater of the others if they
 * differ, and otherwise is the least, by an amount that nothing shows. */
static void sum_pairings(const inq_learner *learner, const quartet *q, double sums[3])
{
    for (int p = 0; p < 3; p++)
        sums[p] = apart(q, p) + apart(q, 5 - p);
    for (int p = 0; p < 3; p++) {
        const double a = sums[(p + 1) % 3], b = sums[(p + 2) % 3];
        if (isnan(sums[p]) && !isnan(a + b)) {
            const double noise = deviation(learner, q, p);
            sums[p] = fabs(a - b) > CLEAR_LEAD * noise ? fmax(a, b) : fmin(a, b) - noise / 4;
        }
    }
}

static ruling rule(const inq_learner *learner, const quartet *q, bool fixed)
{
    double sums[3];
    sum_pairings(learner, q, sums);
    if (isnan(sums[0] + sums[1] + sums[2]))
        return (ruling){0, NAN, NAN, NAN};
    const int challenger = sums[2] < sums[1] ? 2 : 1;
    const double rounding = inq_learner_rounding(learner);
    const int best = !fixed && sums[challenger] < sums[0] - rounding ? challenger : 0;
    const int rest = 3 - challenger, other = challenger - best;
    const int second = sums[rest] < sums[other] ? rest : other, third = 3 - best - second;
    const double gap = sums[third] - sums[second];
    const bool is_polytomy =
        sums[third] - sums[best] <= 2 * rounding && learner->quartet_noise < EXACT;
    return (ruling){
        .best = best,
        .length = (sums[second] + sums[third]) / 4 - sums[best] / 2,
        .lead = is_polytomy ? INFINITY : (sums[second] - sums[best]) / deviation(learner, q, third),
        .gap = gap * gap / spread(q, best),
    };
}

/* Each rival's odds against the pairing fall off exponentially with its lag. The rate is fitted so
 * that, on sequences evolved along random trees, a split with support s is true with chance s. */
static float support_for(const inq_learner *learner, const quartet *q, int pairing)
{
    const double RATE = 1.5;
    double sums[3], odds = 0;
    sum_pairings(learner, q, sums);
    for (int step = 1; step <= 2; step++) {
        const int rival = (pairing + step) % 3;
        const double lag = sums[rival] - sums[pairing];
        odds += exp(-RATE * lag / deviation(learner, q, 3 - pairing - rival));
    }
    return (float)(1 / (1 + odds));
}

/* The two wrong pairings have equal sums but for noise, which shows its size. A median would
 * see none among close relatives, where most gaps are 0 and a few are one chance mutation. */
static void gauge_noise(refinery *r)
{
    const double WORTH_OF_ESTIMATE = 8, ROUNDING = 1e-12;
    inq_learner *learner = r->learner;
    double sum = WORTH_OF_ESTIMATE * learner->quartet_noise, count = WORTH_OF_ESTIMATE;
    for (size_t i = 0; i < r->size; i++) {
        if (!is_inner_edge(&learner->draft, r->edges[i]))
            continue;
        const double gap = rule(learner, &r->quartets[i], false).gap;
        sum += isnan(gap) ? 0 : gap;
        count += !isnan(gap);
    }
    learner->quartet_noise = fmax(sum / count, ROUNDING);
}

/* Settles what can be, and keeps in the wave the edges that call for more delegates. */
static inq_status judge(refinery *r)
{
    inq_draft *draft = &r->learner->draft;
    const double enough = r->delegates < r->most.asked ? CLEAR_LEAD : PLAIN_LEAD;
    size_t doubtful = 0;
    for (size_t i = 0; i < r->size; i++) {
        const uint32_t node = r->edges[i];
        const quartet *q = &r->quartets[i];
        if (!is_inner_edge(draft, node)) {
            measure_twig(draft, node, q);
            continue;
        }
        const bool fixed = inq_learner_must_keep(r->learner, node);
        const ruling verdict = rule(r->learner, q, fixed);
        const bool is_clear = fixed || q->complete || verdict.lead >= enough;
        if (!is_clear && r->delegates < r->most.read) {
            r->edges[doubtful++] = node;
            continue;
        }
        const float support = support_for(r->learner, q, verdict.best);
        if (verdict.best == 0) {
            set_length(&draft->nodes[node], verdict.length);
            draft->nodes[node].support = support;
        } else {
            const float length = (float)verdict.length;
            INQ_TRY(INQ_PUSH(r->interchanges, (inq_interchange){node, verdict.best == 1, length,
                                                                support, .merit = length}));
        }
    }
    r->size = doubtful;
    return INQ_OK;
}

static inq_status weigh_wave(refinery *r, bool gauging)
{
    for (r->delegates = FEWEST_DELEGATES; r->size; gauging = false) {
        INQ_TRY(sum_quartets(r));
        if (gauging)
            gauge_noise(r);
        INQ_TRY(judge(r));
        r->delegates =
            r->delegates < r->most.asked ? INQ_MIN(2 * r->delegates, r->most.asked) : r->most.read;
    }
    return INQ_OK;
}

/* Under a budget, each wave gets its share of the allowance. */
static inq_status weigh_stale(refinery *r, bool gauging)
{
    inq_draft *draft = &r->learner->draft;
    inq_answers *answers = &r->learner->answers;
    const uint64_t allowed = answers->allowed;
    size_t left = 0;
    for (uint32_t node = 1; node < draft->size; node++)
        left += draft->nodes[node].stale;
    r->interchanges.size = 0;
    for (uint32_t node = 1; left; node++) {
        if (!draft->nodes[node].stale)
            continue;
        draft->nodes[node].stale = false;
        r->edges[r->size++] = node;
        if (r->size < INQ_MIN(WAVE, left))
            continue;
        const double share = (1 - SAVINGS) * (double)r->size / (double)left;
        answers->allowed =
            answers->asked + (uint64_t)ceil(share * (double)(allowed - answers->asked));
        left -= r->size;
        INQ_TRY(weigh_wave(r, gauging));
    }
    answers->allowed = allowed;
    return INQ_OK;
}

inq_status inq_learner_refine(inq_learner *learner, inq_delegates most)
{
    inq_status status = INQ_OK;
    if (learner->draft.size < 4)
        return INQ_OK;
    refinery *r;
    INQ_TRY(INQ_NEW(r, 1));
    r->learner = learner;
    r->most = most;
    INQ_CHECK(INQ_NEW(r->quartets, INQ_MIN(WAVE, learner->draft.size)));
    for (uint32_t pass = 0; pass < MOST_PASSES; pass++) {
        INQ_CHECK(weigh_stale(r, pass == 0));
        inq_draft_interchange(&learner->draft, &r->interchanges);
        inq_draft_arrange(&learner->draft);
        if (!r->interchanges.size)
            break;
    }
done:
    for (size_t i = 0; i < SHARES; i++) {
        inq_free(r->ledgers[i].pairs.at);
        inq_free(r->ledgers[i].debts.at);
    }
    inq_free(r->round.at);
    inq_free(r->quartets);
    inq_free(r->interchanges.at);
    inq_free(r);
    return status;
}
