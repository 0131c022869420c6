/* Two records are joined if their yes holds in enough of the sampled partitions. */
#include "linkage/posterior.h"

#include "linkage/cuts.h"
#include "linkage/sampler.h"
#include "linkage/tuning.h"

#include <math.h>

/* Forms the groups anew, from each yes with more than this chance but the judgement `except`. */
static inq_status join_likely(inq_linker *linker, double chance, uint32_t except)
{
    inq_union_find *sets = &linker->groups.sets;
    inq_union_find_clear(sets);
    INQ_TRY(inq_union_find_init(sets, linker->judge.size));
    for (uint32_t i = 0; i < linker->judge.judgements.size; i++) {
        const inq_judgement *judgement = &linker->judge.judgements.at[i];
        if (judgement->judged == INQ_JUDGED_SAME && judgement->chance > chance && i != except)
            inq_union_find_join(sets, judgement->pair[0], judgement->pair[1]);
    }
    return INQ_OK;
}

/* If all answers but one can be true, they are believed whatever the text, and the posterior only
 * chooses the one. Take each yes for true, and count the answers of no that this contradicts. A yes
 * explains them all if it is alone across a cut that they all cross. */
static inq_status believe_judge(inq_linker *linker, double wrong_in_sample, bool *is_believed)
{
    const inq_judgement *judgements = linker->judge.judgements.at;
    INQ_TRY(join_likely(linker, -1, INQ_NONE));
    const uint32_t *leader = linker->groups.sets.leader;
    size_t contradicted = 0;
    for (size_t i = 0; i < linker->judge.judgements.size; i++)
        contradicted += judgements[i].judged == INQ_JUDGED_DIFFERENT &&
                        leader[judgements[i].pair[0]] == leader[judgements[i].pair[1]];
    INQ_AUTO inq_group_cuts cuts = {0};
    if (contradicted &&
        fmin(wrong_in_sample, (double)contradicted) <= inq_linkage_tuning.most_believed)
        INQ_TRY(inq_linker_list_cuts(linker, NULL, &cuts));
    uint32_t wrong = INQ_NONE;
    double least_chance = contradicted == 1 ? 0.5 : INFINITY; /* a single no may itself be wrong */
    for (size_t i = 0; i < cuts.size; i++) {
        const inq_group_cut *cut = &cuts.at[i];
        if (cut->votes.yes == 1 && cut->votes.no == contradicted &&
            judgements[cut->judgement].chance < least_chance) {
            wrong = cut->judgement;
            least_chance = judgements[wrong].chance;
        }
    }
    *is_believed = contradicted <= 1 || wrong != INQ_NONE;
    return wrong == INQ_NONE ? INQ_OK : join_likely(linker, -1, wrong);
}

/* Whether neither of its records has had another yes. */
static bool is_isolated(const inq_judge *judge, uint32_t yes)
{
    const uint32_t *pair = judge->judgements.at[yes].pair;
    for (int end = 0; end < 2; end++)
        if (judge->latest_yes[pair[end]] != yes ||
            inq_judge_next_yes(judge, yes, pair[end]) != INQ_NONE)
            return false;
    return true;
}

/* False answers of yes fall at random, so many of them share a record. If most of those
 * among lone records do not, and far more than by chance, they are true pairs. The sampler must
 * start from those: while it takes them all for errors, no single one is likely enough to begin
 * with. */
static inq_status join_isolated_pairs(inq_linker *linker, bool *has_joined)
{
    const inq_judge *judge = &linker->judge;
    inq_record_groups *groups = &linker->groups;
    INQ_AUTO inq_indices isolated = {0};
    const double loners = inq_record_groups_loners(groups, judge->size);
    double yeses = 0;
    for (uint32_t i = 0; i < judge->judgements.size; i++) {
        const inq_judgement *yes = &judge->judgements.at[i];
        if (yes->judged != INQ_JUDGED_SAME || inq_record_groups_size(groups, yes->pair[0]) > 1 ||
            inq_record_groups_size(groups, yes->pair[1]) > 1)
            continue;
        yeses++;
        if (is_isolated(judge, i))
            INQ_TRY(INQ_PUSH(isolated, i));
    }
    const double share = exp(-4 * yeses / fmax(loners, 1)); /* that chance leaves isolated */
    const double deviation = sqrt(2 * yeses * share * (1 - share));
    const double by_chance = yeses * share + 1 + inq_linkage_tuning.pair_deviations * deviation;
    *has_joined = (double)isolated.size > fmax(by_chance, yeses / 2);
    for (size_t i = 0; i < isolated.size && *has_joined; i++) {
        const uint32_t *pair = judge->judgements.at[isolated.at[i]].pair;
        inq_union_find_join(&groups->sets, pair[0], pair[1]);
    }
    return INQ_OK;
}

static inq_status find_groups(inq_linker *linker, uint32_t warm_sweeps, uint32_t samples,
                              double least_chance)
{
    double wrong;
    bool has_pairs, is_believed;
    INQ_TRY(join_isolated_pairs(linker, &has_pairs));
    INQ_TRY(inq_linker_draw_samples(linker, has_pairs ? 0 : warm_sweeps, samples, &wrong));
    INQ_TRY(believe_judge(linker, wrong, &is_believed));
    return is_believed ? INQ_OK : join_likely(linker, least_chance, INQ_NONE);
}

inq_status inq_linker_find_firm_groups(inq_linker *linker)
{
    return find_groups(linker, inq_linkage_tuning.warm_sweeps, inq_linkage_tuning.survey_samples,
                       inq_linkage_tuning.firm_agreement);
}

inq_status inq_linker_find_likely_groups(inq_linker *linker)
{
    return find_groups(linker, 0, inq_linkage_tuning.final_samples, 0.5);
}
