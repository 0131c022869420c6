/* Searches advance in lockstep. At each step the threads take every search as far as the known
 * answers allow, and what they then wait for is asked as one round. No search sees another, so
 * neither the threads nor the order of the answers can change the result. */
#include "tree/noisy/steps.h"

typedef struct {
    inq_search_job *job;         /* null while the slot is free */
    inq_tree_search search;      /* all zeros until it starts */
    inq_representatives source;  /* the item, or leaves that stand for the subtree */
    uint32_t steps, blind_steps; /* since some distance was measured, and before */
    float least_answer;
    bool has_measured; /* some leaf has been near enough to measure */
    bool has_hints;    /* it began with some relatives */
    uint8_t look_ups;  /* of its relatives, by their traits */
    uint32_t awaited[INQ_MOST_AWAITED + INQ_MOST_SUGGESTED], waits;
} search_slot;

typedef struct {
    inq_noisy_learner *learner;
    search_slot *slots;
    uint32_t *order;    /* of the slots: the busy ones first */
    size_t width, busy; /* the slots in all, and those in use */
    uint32_t most_awaited;
    inq_ranked_pairs round;
    inq_partners *partners; /* by item, if subtrees are searching and answers are costly */
} search_batch;

static bool is_known(const inq_noisy_learner *learner, const search_slot *s, uint32_t leaf)
{
    for (uint32_t i = 0; i < s->source.size; i++)
        if (inq_cache_recall(&learner->cache, s->source.item[i], learner->tree.nodes[leaf].item) ==
            INQ_UNASKED)
            return false;
    return true;
}

static inq_status skip_leaf(search_slot *s, uint32_t leaf)
{
    return inq_search_add(&s->search, leaf, 0, 0);
}

/* The weight of an answer about a leaf that covers only part of what the searching item does. */
static double overlap_weight(const inq_distance_cache *cache, uint32_t item, uint32_t other)
{
    if (!cache->coverage)
        return 1;
    const double lack = fmax(cache->coverage[item] / inq_cache_coverage(cache, item, other) - 1, 0);
    return 1 / (1 + inq_noisy_tuning.overlap_noise * lack);
}

/* How much noisier the source's answers are than those of a full item. */
static double noise_factor(const inq_noisy_learner *learner, const search_slot *s)
{
    if (!learner->cache.coverage)
        return 1;
    double coverage = 0;
    for (uint32_t i = 0; i < s->source.size; i++)
        coverage += s->source.weight[i] * learner->cache.coverage[s->source.item[i]];
    return 1 / coverage;
}

/* Tells the search what is known of the distance from the top of the source to a leaf. */
static inq_status add_leaf(const inq_noisy_learner *learner, search_slot *s, uint32_t leaf)
{
    const inq_distance_cache *cache = &learner->cache;
    const inq_representatives *source = &s->source;
    const uint32_t item = learner->tree.nodes[leaf].item;
    double sum = 0, weight = 0, full_weight = 0;
    for (uint32_t i = 0; i < source->size; i++) {
        const float answer = inq_cache_recall(cache, source->item[i], item);
        if (!inq_is_answered(answer))
            continue;
        if (answer == 0)
            s->job->copy = item;
        s->least_answer = fminf(s->least_answer, answer);
        s->has_measured |= answer < cache->ceiling;
        const double share =
            source->weight[i] * overlap_weight(cache, source->item[i], item) *
            (inq_cache_is_usable(cache, answer) ? 1 : inq_noisy_tuning.unreliable_weight);
        sum += share * (inq_cache_distance(cache, answer) - source->offset[i]);
        weight += share;
        full_weight += source->weight[i];
    }
    s->blind_steps += !s->has_measured;
    if (weight == 0)
        return skip_leaf(s, leaf);
    return inq_search_add(&s->search, leaf, sum / weight, weight / full_weight);
}

/* Less effort mostly lowers the temperature, and this limit only a little: a few long searches cost
 * less than the items that cutting them off would misplace. */
static double step_limit(const inq_noisy_learner *learner)
{
    return inq_noisy_tuning.most_steps * fmin(2 * learner->effort, 1);
}

/* An item that was deferred goes on from the answers of its earlier search. */
static inq_status start_item(const inq_noisy_learner *learner, search_slot *s)
{
    s->source.size = 1;
    s->source.item[0] = s->job->item;
    s->source.weight[0] = 1;
    INQ_TRY(inq_search_start(&s->search, &learner->tree, 0));
    s->search.uses_heights = inq_cache_is_costly(&learner->cache);
    for (inq_cache_walk w = {.pair.b = s->job->item}; inq_cache_next_in_row(&learner->cache, &w);)
        if (learner->tree.leaf_of[w.pair.a] != INQ_NONE)
            INQ_TRY(add_leaf(learner, s, learner->tree.leaf_of[w.pair.a]));
    s->steps = (uint32_t)fmax(
        fmin(s->search.known, step_limit(learner) - inq_noisy_tuning.resumed_steps), 0);
    return INQ_OK;
}

/* The items that came later have asked about the source too, and their answers are free. */
static inq_status add_partners(const inq_noisy_learner *learner, search_slot *s,
                               const inq_partners *list)
{
    for (uint32_t i = 0; i < list->size; i++) {
        const uint32_t leaf = learner->tree.leaf_of[list->item[i]];
        if (leaf != INQ_NONE && !inq_binary_holds(&learner->tree, s->job->node, leaf))
            INQ_TRY(add_leaf(learner, s, leaf));
    }
    return INQ_OK;
}

/* A subtree starts from its present neighbours, so that the fit of its present place is known. */
static inq_status start_subtree(const search_batch *b, search_slot *s)
{
    const inq_noisy_learner *learner = b->learner;
    const inq_binary_tree *tree = &learner->tree;
    const uint32_t node = s->job->node;
    inq_clade_sample(tree, inq_clade_below(node), inq_cache_is_costly(&learner->cache) ? 1 : 2,
                     &s->source);
    for (uint32_t i = 0; i < s->source.size; i++)
        s->source.offset[i] -= tree->nodes[node].length;
    INQ_TRY(inq_search_start(&s->search, tree, node));
    INQ_TRY(skip_leaf(s, tree->nodes[node].tip));
    if (b->partners)
        INQ_TRY(add_partners(learner, s, &b->partners[s->source.item[0]]));
    inq_clade neighbours[2];
    inq_clade_fork(tree, inq_clade_above(node), neighbours);
    for (int side = 0; side < 2; side++) {
        inq_representatives near;
        inq_clade_sample(tree, neighbours[side], inq_noisy_tuning.neighbours, &near);
        for (uint32_t i = 0; i < near.size; i++)
            if (i == 0 || is_known(learner, s, tree->leaf_of[near.item[i]]))
                INQ_TRY(add_leaf(learner, s, tree->leaf_of[near.item[i]]));
    }
    s->has_measured = true;
    return INQ_OK;
}

/* The search's own noise, drawn towards that of earlier ones while it has few answers. */
static double noise(const inq_noisy_learner *learner, const search_slot *s)
{
    const inq_tree_search *search = &s->search;
    const double prior = inq_noisy_tuning.prior_answers;
    return (search->misfit + prior * learner->search_noise * noise_factor(learner, s)) /
           (INQ_MAX(search->known, 2) - 2 + prior);
}

/* An item that has found a close relative has little reason to look elsewhere, and one whose
 * edge would be unusually long has more. A subtree has been through that once already. */
static double temperature_factor(const inq_noisy_learner *learner, const search_slot *s)
{
    if (s->job->item == INQ_NONE)
        return inq_cache_is_costly(&learner->cache) ? inq_noisy_tuning.costly_subtree : 1;
    const double padding =
        inq_noisy_tuning.pendant_padding * learner->pendant + 1e-9 * learner->typical;
    const double most =
        learner->tree.short_searches ? inq_noisy_tuning.most_if_short : inq_noisy_tuning.most_ratio;
    const double pendant = inq_search_attachment(&s->search).pendant;
    return fmin((pendant + padding) / (learner->pendant + padding), most) *
           (s->has_hints ? inq_noisy_tuning.hinted_item : 1);
}

/* Looks for anything near enough to measure, in the largest groups first. On a tight budget, an
 * item of a small group gives up for now: for the same cost, several others find their places. */
static inq_suggestion next_blind_leaf(const inq_noisy_learner *learner, const search_slot *s)
{
    s->job->cut_short = learner->tree.short_searches && learner->stage == INQ_FIRST_TRY &&
                        s->blind_steps >= inq_noisy_tuning.short_blind_steps * learner->effort;
    if (s->job->cut_short || s->blind_steps >= inq_noisy_tuning.most_blind_steps)
        return (inq_suggestion){0};
    return inq_search_suggest(&s->search, 1, noise(learner, s), inq_noisy_tuning.blind_temperature,
                              true);
}

/* A fit takes time in the number of answers so far. Where that outweighs their cost, a long search
 * takes several steps for each fit. */
static uint32_t stride(const inq_noisy_learner *learner, const search_slot *s)
{
    if (inq_cache_is_costly(&learner->cache))
        return 1;
    return CLAMP(s->steps / inq_noisy_tuning.stride_divisor, 1, INQ_MOST_SUGGESTED);
}

/* An item's relatives in a polytomy of d branches take d answers to find. A few searches can afford
 * the most steps for that. The more end there in vain, the fewer each gets. */
static double polytomy_step_limit(const inq_noisy_learner *learner)
{
    return inq_noisy_tuning.most_steps * (1 - learner->arbitrary);
}

/* Do more places tie than the search could try? */
static bool is_in_polytomy(const inq_noisy_learner *learner, const search_slot *s)
{
    if (s->steps < inq_noisy_tuning.polytomy_steps)
        return false;
    const double radius = inq_noisy_tuning.tie_radius * s->least_answer;
    return inq_search_steps_needed(&s->search, noise(learner, s), radius) >
           fmax(polytomy_step_limit(learner), inq_noisy_tuning.polytomy_branches);
}

/* A new item looks its relatives up at once, and any search does when it grows long. */
static inq_suggestion next_relatives(const inq_noisy_learner *learner, search_slot *s)
{
    if (s->look_ups == 0) {
        s->look_ups++;
        if (s->job->item != INQ_NONE) {
            const inq_suggestion nearest = inq_noisy_nearest_relatives(learner, s->job->item);
            s->has_hints = nearest.size > 0;
            return nearest;
        }
    }
    if (s->look_ups == 1 && s->steps >= inq_noisy_tuning.polytomy_steps) {
        s->look_ups++;
        return inq_noisy_all_relatives(learner, s->source.item[0], s->search.excluded);
    }
    return (inq_suggestion){0};
}

/* Real errors have long tails, so a search goes on while any subtree is plausible at a high
 * temperature, and chooses among them at a lower one. Both cool towards the step limit, so that a
 * long search narrows down instead of being cut off. */
static inq_suggestion next_leaves(const inq_noisy_learner *learner, search_slot *s)
{
    inq_tree_search *search = &s->search;
    inq_search_fit(search);
    if (!s->has_measured)
        return next_blind_leaf(learner, s);
    const inq_suggestion relatives = next_relatives(learner, s);
    if (relatives.size)
        return relatives;
    const double left = 1 - s->steps / step_limit(learner);
    if (left <= 0 || (s->steps >= polytomy_step_limit(learner) && is_in_polytomy(learner, s)))
        return (inq_suggestion){0};
    const uint32_t most = stride(learner, s);
    const bool is_subtree = s->job->item == INQ_NONE;
    const double unit = noise(learner, s);
    const double coldest = inq_noisy_tuning.least_temperature;
    const double high = inq_noisy_tuning.stop_temperature * learner->effort * left * left + coldest;
    const double low = inq_noisy_tuning.choice_temperature * sqrt(learner->effort) * left + coldest;
    inq_suggestion next = inq_search_suggest(search, is_subtree ? most : 1, unit,
                                             high * temperature_factor(learner, s), false);
    if (next.size && !is_subtree)
        next = inq_search_suggest(search, most, unit, low, true);
    s->steps += next.size;
    return next;
}

static void conclude(const inq_noisy_learner *learner, search_slot *s)
{
    inq_tree_search *search = &s->search;
    inq_search_job *job = s->job;
    job->attachment = inq_search_attachment(search);
    job->attachment.arbitrary = is_in_polytomy(learner, s);
    job->noise = search->known > 2
                     ? (float)(search->misfit / (search->known - 2) / noise_factor(learner, s))
                     : NAN;
    if (job->item == INQ_NONE) {
        const inq_binary_tree *tree = &learner->tree;
        const double staying =
            fmin(inq_search_misfit_at(search, tree->nodes[job->node].parent),
                 inq_search_misfit_at(search, inq_binary_sibling(tree, job->node)));
        job->gain = (float)((staying - search->misfit) / (2 * noise(learner, s)));
    }
    inq_search_close(search); /* or every slot would keep the room of its longest search */
    s->job = NULL;
}

static inq_status advance(const search_batch *b, search_slot *s)
{
    const inq_noisy_learner *learner = b->learner;
    if (!s->search.tree)
        INQ_TRY(s->job->item == INQ_NONE ? start_subtree(b, s) : start_item(learner, s));
    for (uint32_t i = 0; i < s->waits; i++)
        INQ_TRY(add_leaf(learner, s, s->awaited[i]));
    for (s->waits = 0; s->waits < b->most_awaited;) {
        const inq_suggestion next = next_leaves(learner, s);
        if (!next.size)
            break;
        for (const uint32_t *leaf = next.leaf; leaf < next.leaf + next.size; leaf++) {
            if (is_known(learner, s, *leaf)) {
                INQ_TRY(add_leaf(learner, s, *leaf));
                continue;
            }
            s->awaited[s->waits++] = *leaf;
            if (s->waits < b->most_awaited)
                INQ_TRY(skip_leaf(s, *leaf));
        }
    }
    if (!s->waits)
        conclude(learner, s);
    return INQ_OK;
}

static inq_status advance_task(void *context, size_t task, uint32_t thread)
{
    (void)thread;
    const search_batch *b = context;
    const size_t size = inq_noisy_tuning.search_task;
    for (size_t i = task * size; i < INQ_MIN((task + 1) * size, b->busy); i++)
        INQ_TRY(advance(b, &b->slots[b->order[i]]));
    return INQ_OK;
}

/* Frees the slots that have finished, and asks what the others wait for. */
static inq_status ask_round(search_batch *b)
{
    inq_noisy_learner *learner = b->learner;
    inq_distance_cache *cache = &learner->cache;
    const bool spent = cache->asked >= cache->allowed;
    size_t busy = 0;
    b->round.size = 0;
    for (size_t i = 0; i < b->busy; i++) {
        const uint32_t index = b->order[i];
        search_slot *s = &b->slots[index];
        if (s->job && spent) {
            cache->budget_limited = s->job->cut_short = true;
            inq_search_fit(&s->search);
            conclude(learner, s);
        }
        if (!s->job)
            continue;
        for (uint32_t w = 0; w < s->waits; w++)
            for (uint32_t d = 0; d < s->source.size; d++)
                INQ_TRY(
                    INQ_PUSH(b->round, (inq_ranked_pair){s->source.item[d],
                                                         learner->tree.nodes[s->awaited[w]].item}));
        b->order[i] = b->order[busy];
        b->order[busy++] = index;
    }
    b->busy = busy;
    INQ_TRY(inq_noisy_fetch(learner, b->round.at, b->round.size));
    return inq_plan_report(learner->plan, learner->done);
}

static void batch_clear(search_batch *b)
{
    for (size_t i = 0; b->slots && i < b->width; i++)
        inq_search_close(&b->slots[i].search);
    INQ_FREE(b->slots, b->order, b->partners, b->round.at);
}

inq_status inq_noisy_search_all(inq_noisy_learner *learner, inq_search_job *jobs, size_t size)
{
    const size_t wanted = learner->cache.facts.cheap ? 0 : learner->plan->round;
    const size_t most = inq_cache_is_costly(&learner->cache) ? inq_noisy_tuning.costly_searches
                                                             : inq_noisy_tuning.cheap_searches;
    const size_t width = INQ_MIN(size, INQ_MAX(most, wanted));
    INQ_AUTO_CLEAR(batch_clear) search_batch b = {.learner = learner, .width = width};
    INQ_TRY(inq_noisy_index_traits(learner));
    INQ_TRY(INQ_NEW(b.slots, width));
    INQ_TRY(INQ_NEW(b.order, width));
    if (size && jobs->item == INQ_NONE && inq_cache_is_costly(&learner->cache))
        INQ_TRY(inq_cache_list_partners(&learner->cache, &b.partners));
    for (uint32_t i = 0; i < width; i++)
        b.order[i] = i;
    for (size_t next = 0; b.busy || next < size;) {
        for (; b.busy < width && next < size; b.busy++) {
            search_slot *s = &b.slots[b.order[b.busy]];
            *s = (search_slot){.job = &jobs[next++], .least_answer = INFINITY};
            s->job->copy = INQ_NONE;
        }
        assert(b.busy > 0);
        b.most_awaited = (uint32_t)INQ_MAX(1, INQ_MIN(wanted / b.busy, INQ_MOST_AWAITED));
        const size_t tasks = (b.busy - 1) / inq_noisy_tuning.search_task + 1;
        INQ_TRY(inq_pool_run(learner->cache.pool, tasks, advance_task, &b));
        INQ_TRY(ask_round(&b));
    }
    return INQ_OK;
}
