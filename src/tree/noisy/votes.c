#include "tree/noisy/votes.h"

#include "tree/noisy/median.h"

/* ---- Counting ---- */

/* As a share of the lesser answer. A short distance counts as somewhat longer, since its noise does
 * not shrink with it. */
static float difference(const inq_distance_votes *votes, float x, float y)
{
    if (x == y)
        return 0;
    if (x < 0 || y < 0 || isinf(x) || isinf(y))
        return INFINITY;
    return (float)(fabsf(x - y) / (fminf(x, y) + inq_noisy_tuning.of_typical * votes->typical));
}

static bool agree(const inq_distance_votes *votes, float x, float y)
{
    return difference(votes, x, y) <=
           inq_noisy_tuning.least_difference + inq_noisy_tuning.agreement * votes->spread;
}

/* By the lower quartile, which a run of gross errors does not move. A first answer was chosen for
 * fitting badly, so it counts only if the second agreed with it. */
static inq_status estimate_spread(inq_distance_votes *votes)
{
    INQ_AUTO float *differences = NULL;
    size_t size = 0;
    INQ_TRY(INQ_NEW(differences, votes->by_pair.size * INQ_MOST_VOTES));
    for (size_t i = 0; i < votes->by_pair.size; i++) {
        const inq_distance_vote *vote = &votes->by_pair.at[i];
        const float *answers = vote->answers;
        for (uint32_t k = 1; k < vote->size; k++)
            if (k > 1 || agree(votes, answers[0], answers[1]))
                differences[size++] = difference(votes, answers[k - 1], answers[k]);
    }
    const float quartile = inq_select(differences, size, size / 4);
    const bool is_known = size >= inq_noisy_tuning.fewest_differences && !isinf(quartile);
    votes->spread = is_known ? quartile : 0;
    return INQ_OK;
}

static void count_vote(inq_distance_votes *votes, inq_distance_vote *vote)
{
    vote->agreeing = 0;
    for (uint32_t i = 0; i < vote->size; i++) {
        uint32_t agreeing = 0;
        for (uint32_t k = 0; k < vote->size && inq_is_answered(vote->answers[i]); k++)
            agreeing += agree(votes, vote->answers[i], vote->answers[k]);
        if (agreeing > vote->agreeing) {
            vote->agreeing = agreeing;
            vote->winner = vote->answers[i];
        }
    }
    const uint32_t wrong = 2 * vote->agreeing > vote->size ? vote->size - vote->agreeing : 0;
    votes->wrong = votes->wrong - vote->wrong + wrong;
    vote->wrong = wrong;
}

/* It holds even if all wrong answers are alike. */
uint32_t inq_votes_safe_lead(const inq_distance_votes *votes)
{
    const inq_error_rate errors = inq_votes_errors(votes);
    const double wrong = (double)errors.wrong, all = (double)errors.checked;
    const inq_noise noise = {.erratic = errors.wrong > 0, .seen = {{wrong, wrong}, {all, all}}};
    const uint32_t lead = inq_noise_shortfall(&noise, true, 0, inq_noisy_tuning.risk / all);
    return INQ_MAX(lead, INQ_CONFIRMING_LEAD);
}

static bool is_decided(const inq_distance_vote *vote, uint32_t lead)
{
    return 2 * vote->agreeing >= vote->size + lead || vote->attempts == INQ_MOST_VOTES;
}

bool inq_votes_are_decided(const inq_distance_votes *votes, uint32_t a, uint32_t b, uint32_t lead)
{
    const uint32_t key[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    const uint32_t index = inq_table_find(&votes->pairs, key, sizeof key);
    return index != INQ_NONE && is_decided(&votes->by_pair.at[index], lead);
}

/* ---- Asking ---- */

/* Lists the pair's vote, which starts with the answer that the cache holds. */
static inq_status open_vote(inq_distance_votes *votes, uint32_t a, uint32_t b, inq_indices *open)
{
    const float answer = inq_cache_recall(votes->cache, a, b);
    if (!inq_is_answered(answer))
        return INQ_OK;
    const uint32_t key[] = {INQ_MIN(a, b), INQ_MAX(a, b)};
    const inq_distance_vote vote = {
        .a = a,
        .b = b,
        .attempts = 1,
        .size = 1,
        .answers = {answer},
        .winner = answer,
        .agreeing = 1,
    };
    uint32_t index;
    INQ_TRY(inq_table_add(&votes->pairs, key, sizeof key, &index));
    if (index == votes->by_pair.size)
        INQ_TRY(INQ_PUSH(votes->by_pair, vote));
    return INQ_PUSH(*open, index);
}

/* Asks each undecided vote once more, and keeps in `open` only those that were asked. */
static inq_status ask_round(inq_distance_votes *votes, inq_indices *open, uint32_t lead,
                            inq_ranked_pairs *round)
{
    inq_distance_cache *cache = votes->cache;
    round->size = 0;
    for (size_t i = 0; i < open->size; i++) {
        const inq_distance_vote *vote = &votes->by_pair.at[open->at[i]];
        if (!is_decided(vote, lead) && cache->asked + round->size < cache->allowed) {
            open->at[round->size] = open->at[i];
            INQ_TRY(INQ_PUSH(*round, (inq_ranked_pair){vote->a, vote->b}));
        } else if (vote->wrong &&
                   !agree(votes, vote->winner, inq_cache_recall(cache, vote->a, vote->b))) {
            inq_cache_correct(cache, vote->a, vote->b, vote->winner);
        }
    }
    open->size = round->size;
    INQ_TRY(inq_cache_attempt(cache, round->at, round->size));
    for (size_t i = 0; i < round->size; i++) {
        inq_distance_vote *vote = &votes->by_pair.at[open->at[i]];
        vote->attempts++;
        if (!isnan(round->at[i].answer))
            vote->answers[vote->size++] = round->at[i].answer;
        count_vote(votes, vote);
    }
    return INQ_OK;
}

static inq_status take(inq_distance_votes *votes, const inq_ranked_pair *pairs, size_t size,
                       uint32_t lead)
{
    INQ_AUTO inq_indices open = {0};
    INQ_AUTO inq_ranked_pairs round = {0};
    const bool learns_spread = votes->by_pair.size < inq_noisy_tuning.spread_sample;
    for (size_t i = 0; i < size; i++)
        INQ_TRY(open_vote(votes, pairs[i].a, pairs[i].b, &open));
    while (open.size) {
        INQ_TRY(ask_round(votes, &open, lead, &round));
        if (!learns_spread)
            continue;
        INQ_TRY(estimate_spread(votes));
        for (size_t i = 0; i < votes->by_pair.size; i++)
            count_vote(votes, &votes->by_pair.at[i]);
    }
    return INQ_OK;
}

/* Until the spread is known, any noise calls for a third answer. So a few pairs go first. */
inq_status inq_votes_take(inq_distance_votes *votes, const inq_ranked_pair *pairs, size_t size,
                          uint32_t lead)
{
    const size_t few = inq_noisy_tuning.fewest_differences;
    if (votes->by_pair.size < few && size > few)
        INQ_TRY(take(votes, pairs, few, lead));
    return take(votes, pairs, size, lead);
}

inq_status inq_votes_fetch(inq_distance_votes *votes, inq_ranked_pair *pairs, size_t size)
{
    inq_distance_cache *cache = votes->cache;
    INQ_TRY(inq_cache_fetch(cache, pairs, size));
    const inq_error_rate errors = inq_votes_errors(votes);
    if (cache->budget_limited ||
        (double)errors.wrong <= inq_noisy_tuning.frequent_errors * (double)errors.checked)
        return INQ_OK;
    INQ_TRY(inq_votes_take(votes, cache->fresh.at, cache->fresh.size, INQ_CONFIRMING_LEAD));
    for (size_t i = 0; i < size; i++)
        pairs[i].answer = inq_cache_recall(cache, pairs[i].a, pairs[i].b);
    return INQ_OK;
}

inq_status inq_votes_refuse_coin(const inq_distance_votes *votes)
{
    if (votes->by_pair.size >= inq_noisy_tuning.coin_votes &&
        votes->spread > inq_noisy_tuning.coin_spread)
        return INQ_FAIL(INQ_CONTRADICTION,
                        "the black box is too erratic to learn from: three repeats in four changed "
                        "a distance by more than %.0f%%",
                        100 * inq_noisy_tuning.coin_spread);
    size_t split = 0;
    for (size_t i = 0; i < votes->by_pair.size; i++) {
        const inq_distance_vote *vote = &votes->by_pair.at[i];
        split += vote->size == INQ_MOST_VOTES && 2 * vote->agreeing <= vote->size;
    }
    if (split < inq_noisy_tuning.fewest_split ||
        (double)split < inq_noisy_tuning.split_share * (double)votes->by_pair.size)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: %zu of %zu repeated distances had "
                    "no majority among %d answers",
                    split, votes->by_pair.size, INQ_MOST_VOTES);
}

void inq_votes_clear(inq_distance_votes *votes)
{
    inq_table_clear(&votes->pairs);
    inq_free(votes->by_pair.at);
}
