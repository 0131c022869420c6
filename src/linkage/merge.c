/* Agglomeration with a sequential test for each proposed merger. The test asks about one new pair
 * of the two groups in each round, until the odds are high enough to merge, or too low to be worth
 * a question. What a question must promise is set by what questions have yielded so far, so poor
 * text makes the search more patient.
 *
 * Many tests share a round. Each occupies the smaller of its groups, so the round's questions form
 * a forest, and none would follow from a yes to the others. */
#include "linkage/merge.h"

#include "linkage/proposals.h"
#include "linkage/tuning.h"

#include <math.h>

typedef struct {
    inq_linker *linker;
    inq_merge_proposals proposals;
    INQ_ARRAY(inq_similar_pair) open; /* the tests under way, and those that wait for a group */
    uint32_t *occupied;               /* by leader: the last round in which it was */
    uint32_t round;
} merge_pass;

static void merge_pass_clear(merge_pass *pass)
{
    INQ_FREE(pass->open.at, pass->occupied);
}

/* Two groups as they stand. */
typedef struct {
    uint32_t pair[2];
    uint32_t smaller; /* its leader */
    inq_match_features features;
    inq_pair_votes votes;
    double prior;
} comparison;

typedef enum {
    ASK,
    MERGE,
    LEAVE_APART
} decision;

/* Leaves out the votes, which take longest to find. */
static comparison compare(const inq_linker *linker, const inq_similar_pair *proposal)
{
    const inq_record_groups *groups = &linker->groups;
    const uint32_t *size = groups->sets.size, *rank = groups->ranks;
    const uint32_t a = groups->sets.leader[proposal->pair[0]];
    const uint32_t b = groups->sets.leader[proposal->pair[1]];
    comparison c = {
        .pair = {proposal->pair[0], proposal->pair[1]},
        .smaller = size[a] == size[b]  ? INQ_MAX(a, b)
                   : size[a] < size[b] ? a
                                       : b,
        .features = {proposal->similarity, proposal->similarity > 0 ? INQ_MIN(rank[a], rank[b]) : 0,
                     INQ_MAX(size[a], size[b]), INQ_MIN(size[a], size[b])},
    };
    c.prior = inq_match_prior(&linker->model, &c.features);
    return c;
}

static void add_votes(const inq_linker *linker, comparison *c)
{
    const inq_group_link *link = inq_record_groups_find(&linker->groups, c->pair[0], c->pair[1]);
    c->votes = link ? link->votes : c->votes;
}

static decision decide(const inq_linker *linker, const comparison *c)
{
    const inq_match_model *model = &linker->model;
    const inq_pair_votes votes = c->votes;
    const double smaller = c->features.smaller;
    const uint64_t pairs = (uint64_t)c->features.larger * c->features.smaller;
    if (linker->plan->reliable && votes.yes + votes.no > 0)
        return votes.no ? LEAVE_APART : MERGE;
    if (inq_match_is_exhausted(votes, pairs))
        return inq_match_holds(model, c->prior, votes, pairs) ? MERGE : LEAVE_APART;
    const double log_odds = c->prior + inq_match_evidence(model->feared, votes);
    if (votes.yes > votes.no)
        return log_odds >= log(inq_linkage_tuning.merge_odds * smaller * smaller) ? MERGE : ASK;
    if (c->features.similarity == 0)
        return votes.no == votes.yes ? ASK : LEAVE_APART; /* a probe takes no for an answer */
    const double gain = inq_match_chance(log_odds) * sqrt((double)pairs);
    return gain >= inq_linkage_tuning.least_yield * inq_match_yield(model) ? ASK : LEAVE_APART;
}

/* ---- Choosing the pair ---- */

/* The first question is about the most similar records, which the judge finds easiest. Later ones
 * are about random members, since one of those two may be in its group by mistake. */
static inq_status ask_new_pair(inq_linker *linker, const comparison *c)
{
    const bool is_first = inq_pair_votes_total(c->votes) == 0 &&
                          !inq_judge_find(&linker->judge, c->pair[0], c->pair[1]);
    inq_judgement judgement = {
        {c->pair[0], c->pair[1]}, c->features, is_first, c->features.larger > 1};
    for (int end = 0; end < 2 && !is_first; end++)
        judgement.pair[end] = inq_linker_random_member(linker, c->pair[end]);
    return inq_linker_queue_across(linker, judgement);
}

/* ---- Rounds ---- */

static inq_status leave_apart(inq_linker *linker, const comparison *c)
{
    inq_record_groups *groups = &linker->groups;
    inq_group_link *link;
    INQ_TRY(inq_record_groups_link(groups, c->pair[0], c->pair[1], &link));
    for (int end = 0; end < 2 && !link->is_settled; end++)
        groups->ranks[groups->sets.leader[c->pair[end]]]++;
    link->is_settled = true;
    return INQ_OK;
}

/* Takes a test one step further, and sets *is_open unless that ends it. Most similar pairs are not
 * worth a first question. A pair that `is_new` may be passed over at once, since any answer about
 * its groups makes a proposal of its own. */
static inq_status advance(merge_pass *pass, const inq_similar_pair *proposal, bool is_new,
                          bool *is_open)
{
    inq_linker *linker = pass->linker;
    const uint32_t *leader = linker->groups.sets.leader;
    *is_open = false;
    if (leader[proposal->pair[0]] == leader[proposal->pair[1]])
        return INQ_OK;
    comparison c = compare(linker, proposal);
    if (is_new && decide(linker, &c) == LEAVE_APART)
        return INQ_OK;
    add_votes(linker, &c);
    const decision choice = decide(linker, &c);
    if (choice == MERGE)
        return inq_record_groups_join(&linker->groups, c.pair[0], c.pair[1]);
    if (choice == LEAVE_APART)
        return leave_apart(linker, &c);
    const bool has_room =
        inq_judge_queued(&linker->judge) < inq_queries_round(&linker->judge.queries);
    *is_open = true;
    if (!has_room || pass->occupied[c.smaller] == pass->round)
        return INQ_OK;
    pass->occupied[c.smaller] = pass->round;
    return ask_new_pair(linker, &c);
}

static inq_status fill_round(merge_pass *pass)
{
    const inq_judge *judge = &pass->linker->judge;
    const size_t round = inq_queries_round(&judge->queries);
    size_t kept = 0;
    bool is_open;
    pass->round++;
    for (size_t i = 0; i < pass->open.size; i++) {
        INQ_TRY(advance(pass, &pass->open.at[i], false, &is_open));
        if (is_open)
            pass->open.at[kept++] = pass->open.at[i];
    }
    pass->open.size = kept;
    while (inq_judge_queued(judge) < round &&
           pass->open.size < round * inq_linkage_tuning.lookahead) {
        inq_similar_pair proposal;
        const bool is_new = pass->proposals.similar < pass->linker->neighbours.pairs.size;
        if (!inq_merge_proposals_next(&pass->proposals, &proposal))
            break;
        INQ_TRY(advance(pass, &proposal, is_new, &is_open));
        if (is_open)
            INQ_TRY(INQ_PUSH(pass->open, proposal));
    }
    return INQ_OK;
}

/* Where the round has room to spare, each test gets a further pair, which often saves a round. */
static inq_status fill_spare_room(merge_pass *pass)
{
    inq_linker *linker = pass->linker;
    const uint32_t *leader = linker->groups.sets.leader;
    const size_t round = inq_queries_round(&linker->judge.queries);
    for (size_t i = 0; i < pass->open.size && inq_judge_queued(&linker->judge) < round; i++) {
        const uint32_t *pair = pass->open.at[i].pair;
        if (leader[pair[0]] == leader[pair[1]])
            continue;
        comparison c = compare(linker, &pass->open.at[i]);
        add_votes(linker, &c);
        INQ_TRY(ask_new_pair(linker, &c));
    }
    return INQ_OK;
}

/* Acts on the answers that have arrived, even if the round was cut short. */
static inq_status merge_decided(merge_pass *pass)
{
    inq_linker *linker = pass->linker;
    const uint32_t *leader = linker->groups.sets.leader;
    INQ_TRY(inq_record_groups_count(&linker->groups, &linker->judge));
    for (size_t i = 0; i < pass->open.size; i++) {
        const uint32_t *pair = pass->open.at[i].pair;
        if (leader[pair[0]] == leader[pair[1]])
            continue;
        comparison c = compare(linker, &pass->open.at[i]);
        add_votes(linker, &c);
        if (decide(linker, &c) == MERGE)
            INQ_TRY(inq_record_groups_join(&linker->groups, pair[0], pair[1]));
    }
    return INQ_OK;
}

inq_status inq_linker_merge(inq_linker *linker, bool looks_beyond_text)
{
    inq_judge *judge = &linker->judge;
    INQ_AUTO_CLEAR(merge_pass_clear)
    merge_pass pass = {linker, {linker, judge->judgements.size, looks_beyond_text}};
    INQ_TRY(INQ_NEW(pass.occupied, judge->size));
    INQ_TRY(inq_record_groups_recount(&linker->groups, judge));
    for (;;) {
        INQ_TRY(fill_round(&pass));
        if (inq_judge_queued(judge) == 0)
            return INQ_OK;
        if (!linker->plan->reliable)
            INQ_TRY(fill_spare_room(&pass));
        const inq_status asked = inq_judge_ask(judge);
        INQ_TRY(merge_decided(&pass));
        INQ_TRY(asked);
        inq_linker_refit(linker, inq_linkage_tuning.refit_growth);
    }
}
