/* A group grows by the item that brings the most open weight and still fits. Pairs that a running
 * search is about bring none, since its answers will resolve them. */
#include "conflicts/group/screening.h"

#include "oracle/oracle.h"

#include <math.h>

typedef struct {
    inq_group_searches *searches;
    inq_conflict_model *model;
    size_t words;
    inq_independent_set group;
    double weight, target; /* of the group */
    uint32_t hub;          /* the one that is being screened apart, or INQ_NONE */
    double *gain;          /* by item: the weight that it would bring */
    double *tie_break;     /* by item: a factor just above 1, which depends on the seed */
    uint64_t *available;   /* the items that may yet be added */
    uint64_t *isolated;    /* items that have no open pair with an available one */
    uint64_t *searched;    /* room for unite_searches() */
} group_builder;

static bool is_nearly_done(const inq_group_search *search)
{
    const inq_cuts *cuts = &search->bisection.cuts;
    const size_t left = cuts->all.size ? cuts->high - cuts->low : search->group.items.size;
    return cuts->core > 0 || left < inq_conflicts_tuning.few_cuts;
}

/* The items of the running searches that hold `item`, or with INQ_NONE of all. */
static const uint64_t *unite_searches(group_builder *s, uint32_t item, bool only_nearly_done)
{
    inq_bits_clear(s->searched, s->words);
    for (size_t i = 0; i < s->searches->running.size; i++) {
        const inq_group_search *search = s->searches->running.at[i];
        if ((item == INQ_NONE || inq_bits_has(search->group.bits, item)) &&
            (!only_nearly_done || is_nearly_done(search)))
            inq_bits_unite(s->searched, search->group.bits, s->words);
    }
    return s->searched;
}

static void take(group_builder *s, uint32_t item)
{
    s->weight += s->gain[item];
    inq_bits_remove(s->available, item);
    for (size_t i = 0; i < s->group.findings->of_item[item].size; i++) {
        const uint32_t neighbour = inq_findings_neighbour(s->group.findings, item, i);
        if (neighbour != INQ_NONE)
            inq_bits_remove(s->available, neighbour);
    }
}

/* Counts the item's open pairs towards the gains of the others, so many times. */
static void add_gains(group_builder *s, uint32_t item, uint32_t times)
{
    const inq_conflict_model *model = s->model;
    if (model->partners[item] == 0)
        return;
    const uint64_t *partners = inq_conflict_model_partners(model, item);
    const uint64_t *likely = unite_searches(s, item, true);
    for (size_t word = 0; word < s->words; word++)
        s->available[word] &= ~(partners[word] & likely[word]);
    const uint64_t *searched = unite_searches(s, item, false);
    const double factor = model->pair.rate * model->propensity[item] * times;
    for (size_t word = 0; word < s->words; word++) {
        for (uint64_t bits = partners[word] & s->available[word] & ~searched[word]; bits;
             bits &= bits - 1) {
            const size_t partner = word * 64 + (size_t)__builtin_ctzll(bits);
            s->gain[partner] += factor * model->propensity[partner];
        }
    }
}

/* Among many items, the next ones mostly have been in the very same sets. Takes those too, and
 * returns how many. */
static uint32_t take_alike(group_builder *s, uint32_t item)
{
    const inq_conflict_model *model = s->model;
    const inq_constraints *rules = model->rules;
    if (!rules->many || !rules->plain || s->gain[item] == 0)
        return 0;
    const uint32_t batch = rules->items / inq_conflicts_tuning.batches;
    const uint32_t first = item - item % batch;
    uint32_t taken = 0;
    for (uint32_t other = first; other < INQ_MIN(first + batch, rules->items); other++) {
        if (s->weight + s->gain[other] <= s->target && inq_bits_has(s->available, other) &&
            s->gain[other] == s->gain[item] && model->partners[other] == model->partners[item] &&
            inq_independent_add(&s->group, &other, 1) == INQ_SET_FITS) {
            take(s, other);
            taken++;
        }
    }
    return taken;
}

/* An item that does not fit alone, or beside only one other, never will: that is resolved too. */
static void try_item(group_builder *s, uint32_t item, uint32_t only_other)
{
    const size_t before = s->group.items.size;
    inq_bits_remove(s->available, item);
    if (inq_independent_add(&s->group, &item, 1) != INQ_SET_FITS) {
        if (before == 0 || only_other != INQ_NONE)
            inq_conflict_model_close(s->model,
                                     (inq_indices){(uint32_t[]){item, only_other}, before ? 2 : 1});
        return;
    }
    for (size_t i = before, end = s->group.items.size; i < end; i++) {
        const uint32_t added = s->group.items.at[i];
        take(s, added);
        add_gains(s, added, 1 + take_alike(s, added));
    }
}

static bool has_available_partner(group_builder *s, uint32_t item)
{
    const uint64_t *partners = inq_conflict_model_partners(s->model, item);
    const uint64_t *searched = unite_searches(s, item, false);
    for (size_t word = 0; word < s->words; word++)
        if (partners[word] & s->available[word] & ~searched[word])
            return true;
    return false;
}

/* For when no item brings any weight: the one whose open pairs weigh the most. */
static uint32_t choose_seed(group_builder *s)
{
    const inq_conflict_model *model = s->model;
    uint32_t seed = INQ_NONE;
    double best = 0;
    for (uint32_t item = 0; (item = inq_bits_next(s->available, s->words, item)) != INQ_NONE;
         item++) {
        const double open = model->partners[item] * model->propensity[item] * s->tie_break[item];
        if (open <= best || inq_bits_has(s->isolated, item))
            continue;
        if (has_available_partner(s, item)) {
            seed = item;
            best = open;
        } else {
            inq_bits_add(s->isolated, item);
        }
    }
    return seed;
}

/* The item with the greatest gain within `room`; or else the one with the least, if that comes
 * nearer than adding none. Sets *full if there are gains, but all are too large. */
static uint32_t choose_gain(const group_builder *s, double room, bool *full)
{
    uint32_t fitting = INQ_NONE, least = INQ_NONE;
    double best = 0, least_gain = INFINITY;
    for (size_t word = 0; word < s->words; word++) {
        for (uint64_t bits = s->available[word]; bits; bits &= bits - 1) {
            const uint32_t item = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(bits);
            const double gain = s->gain[item];
            if (gain <= room && gain * s->tie_break[item] > best) {
                fitting = item;
                best = gain * s->tie_break[item];
            } else if (gain > room && gain < least_gain) {
                least = item;
                least_gain = gain;
            }
        }
    }
    if (fitting != INQ_NONE || least == INQ_NONE)
        return fitting;
    *full = least_gain > 2 * room && s->weight > 0;
    return *full ? INQ_NONE : least;
}

static void restart(group_builder *s)
{
    inq_independent_restart(&s->group);
    inq_bits_clear(s->available, s->words);
    inq_bits_clear(s->isolated, s->words);
    const uint64_t *searched = unite_searches(s, INQ_NONE, false);
    s->weight = 0;
    for (uint32_t item = 0; item < s->model->rules->items; item++) {
        const double alone = inq_conflict_model_single(s->model, item);
        s->gain[item] = inq_bits_has(searched, item) ? 0 : alone;
        if (alone > 0 || s->model->partners[item] > 0)
            inq_bits_add(s->available, item);
    }
}

static void grow_group(group_builder *s)
{
    const double target = s->target;
    const inq_independent_set *group = &s->group;
    restart(s);
    uint32_t first = INQ_NONE;
    size_t first_size = 0;
    for (bool full = false;
         s->weight < target * inq_conflicts_tuning.near_enough && group->room > 0;) {
        uint32_t item = choose_gain(s, target - s->weight, &full);
        if (item == INQ_NONE && !full)
            item = choose_seed(s);
        if (item == INQ_NONE)
            return;
        try_item(s, item, group->items.size == first_size ? first : INQ_NONE);
        if (first_size == 0) {
            first = item;
            first_size = group->items.size;
        }
    }
    /* The first item fills a question, so it has no pairs but with what it needs. */
    if (s->weight == 0 && first_size > 0 && group->items.size == first_size)
        inq_conflict_model_close(s->model, (inq_indices){&first, 1});
}

/* Makes the group a large hub with a few of its open partners, without a look at other items. */
static bool grow_around_hub(group_builder *s, uint32_t hub)
{
    const inq_conflict_model *model = s->model;
    const double rate = inq_conflict_model_hub_rate(model, hub);
    if (model->degree[hub] < inq_conflicts_tuning.large_hub || model->partners[hub] == 0 ||
        rate * inq_conflicts_tuning.hub_partners < s->target)
        return false;
    const uint64_t *partners = inq_conflict_model_partners(model, hub);
    const uint64_t *searched = unite_searches(s, hub, false);
    inq_independent_restart(&s->group);
    s->weight = 0;
    bool fits = inq_independent_add(&s->group, &hub, 1) == INQ_SET_FITS;
    for (uint32_t item = 0; fits && (s->weight == 0 || s->weight + rate / 2 < s->target) &&
                            (item = inq_bits_next(partners, s->words, item)) != INQ_NONE;
         item++) {
        if (inq_bits_has(searched, item))
            continue;
        fits = inq_independent_add(&s->group, &item, 1) == INQ_SET_FITS;
        s->weight += fits ? rate : 0;
    }
    return s->weight > 0;
}

static bool grow_around_any_hub(group_builder *s)
{
    if (!s->model->rules->many)
        return false;
    if (s->hub != INQ_NONE && grow_around_hub(s, s->hub))
        return true;
    for (s->hub = 0; (s->hub = inq_bits_next(s->model->hubs, s->words, s->hub)) != INQ_NONE;
         s->hub++)
        if (grow_around_hub(s, s->hub))
            return true;
    return false;
}

static inq_status next_group(void *context, inq_group_search *search)
{
    group_builder *s = context;
    const uint32_t passes = s->searches->passes_in_a_row, even = inq_conflicts_tuning.even_passes;
    const int doublings = passes > even ? (int)INQ_MIN(passes - even, 64) : 0;
    s->target = ldexp(inq_conflicts_tuning.even_weight, doublings);
    if (grow_around_any_hub(s))
        return INQ_APPEND(search->group.items, s->group.items.at, s->group.items.size);
    inq_conflict_model_refresh(s->model);
    uint64_t open;
    do {
        open = s->model->open_pairs;
        INQ_TRY(inq_plan_report(s->searches->testing->plan, inq_conflict_model_progress(s->model)));
        grow_group(s);
    } while (s->weight == 0 && s->model->open_pairs < open);
    return INQ_APPEND(search->group.items, s->group.items.at,
                      s->weight > 0 ? s->group.items.size : 0);
}

inq_status inq_screen_all_items(inq_group_searches *searches)
{
    const inq_group_testing *testing = searches->testing;
    if (testing->rules.limited || testing->findings.all.size > 0)
        return INQ_OK;
    return inq_group_searches_run_one(searches, testing->rules.order, INQ_BOUND_ROUGH);
}

static void clear(group_builder *s)
{
    inq_independent_clear(&s->group);
    INQ_FREE(s->gain, s->tie_break, s->available, s->isolated, s->searched);
}

inq_status inq_screen_open(inq_group_searches *searches)
{
    const inq_constraints *rules = &searches->testing->rules;
    INQ_AUTO_CLEAR(clear)
    group_builder s = {.searches = searches,
                       .model = &searches->testing->model,
                       .words = rules->words,
                       .hub = INQ_NONE};
    INQ_TRY(inq_independent_init(&s.group, &searches->testing->findings));
    INQ_TRY(INQ_NEW(s.gain, rules->items));
    INQ_TRY(INQ_NEW(s.tie_break, rules->items));
    INQ_TRY(INQ_NEW(s.available, s.words));
    INQ_TRY(INQ_NEW(s.isolated, s.words));
    INQ_TRY(INQ_NEW(s.searched, s.words));
    for (size_t i = 0; i < rules->order.size; i++)
        s.tie_break[rules->order.at[i]] = 1 + 1e-12 * (double)i;
    return inq_group_searches_run(searches, next_group, &s);
}
