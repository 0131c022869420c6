/* A Gibbs sampler over partitions. Each step takes one record out of its group, and puts it back
 * alone or into a group from which it has had a yes. Three things weigh that choice, and each is
 * learned from where the other records are:
 *
 * - the sizes of groups, which are independent draws from one unknown distribution (Betancourt,
 *   Zanella and Steorts, "Random partition models for microclustering tasks", 2022);
 * - how alike the texts of a match are, against those of any two records (Fellegi and Sunter,
 *   "A theory for record linkage", 1969);
 * - the judge's two rates of error.
 *
 * We depart from a joint model in one place: a record is taken for a copy of any one member of its
 * group, and all but the most similar count as unlike it.
 *
 * A sampler that has learned that all records stand alone would hardly ever start a group. So a
 * search for new groups first runs with a Chinese restaurant process for its prior, under which
 * groups form readily. */
#include "linkage/sampler.h"

#include "linkage/tuning.h"
#include "oracle/oracle.h"

#include <math.h>

enum {
    LEVELS = 11, /* of similarity: 0 for pairs that the text did not suggest, and then tenths */
    SIZES = 5,   /* that are counted apart; the last stands for all larger ones too */
    NO_LEVEL = LEVELS,
};

/* An answer, as one of its records sees it. */
typedef struct {
    uint32_t other;
    bool is_yes;
    uint8_t level;
} edge;

/* A record's answers about one group. */
typedef struct {
    uint32_t yes, no;
    uint8_t level; /* of its most similar yes */
} affinity;

typedef struct {
    uint32_t group;
    uint8_t level; /* of the yes by which it joined a small group, or NO_LEVEL */
    bool is_fixed;
    bool is_resting; /* it was so sure of its place that it is seldom visited */
} placement;

typedef struct {
    uint32_t size;
    uint32_t members; /* their exclusive or, which names the last one */
    affinity tally;   /* zeros between steps */
} sampled_group;

typedef struct {
    uint32_t group;
    double weight;
} destination;

typedef struct {
    inq_linker *linker;
    size_t *starts; /* of each record's edges */
    edge *edges;
    double pairs, level_pairs[LEVELS]; /* asked or not; by level, none within a large group */

    placement *records;
    sampled_group *groups;
    inq_indices empty;               /* groups */
    double size_counts[SIZES + 1];   /* of groups; that for size 0 is never read */
    double level_counts[LEVELS + 1]; /* of records; nor is that for NO_LEVEL */
    inq_error_counts answers;

    destination *choices;
    bool is_warming; /* groups form readily, and no text counts against one */
} sampler;

static void sampler_clear(sampler *s)
{
    INQ_FREE(s->starts, s->edges, s->records, s->groups, s->empty.at, s->choices);
}

static bool is_answered(const inq_judgement *judgement)
{
    return judgement->judged == INQ_JUDGED_SAME || judgement->judged == INQ_JUDGED_DIFFERENT;
}

/* ---- Setting up ---- */

/* `levels` is by judgement. */
static inq_status measure_levels(sampler *s, uint8_t *levels)
{
    const inq_judge *judge = &s->linker->judge;
    const inq_union_find *sets = &s->linker->groups.sets;
    const inq_neighbours *neighbours = &s->linker->neighbours;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table seen = {0};
    uint32_t distinct = 0, number;
    for (size_t i = 0; i < neighbours->pairs.size; i++) {
        inq_similar_pair similar = neighbours->pairs.at[i];
        inq_indices_sort(similar.pair, 2);
        INQ_TRY(inq_table_add(&seen, similar.pair, sizeof similar.pair, &number));
        if (number < distinct)
            continue;
        distinct++;
        const uint8_t level = (uint8_t)fmin(1 + similar.similarity * (LEVELS - 1.0), LEVELS - 1);
        const uint32_t group = sets->leader[similar.pair[0]];
        s->level_pairs[level] +=
            group != sets->leader[similar.pair[1]] || sets->size[group] < SIZES;
        const inq_judgement *judgement = inq_judge_find(judge, similar.pair[0], similar.pair[1]);
        if (judgement)
            levels[judgement - judge->judgements.at] = level;
    }
    s->pairs = (double)judge->size * (judge->size - 1) / 2;
    s->level_pairs[0] = s->pairs - distinct;
    return INQ_OK;
}

static inq_status list_edges(sampler *s)
{
    const inq_judge *judge = &s->linker->judge;
    const uint32_t *leader = s->linker->groups.sets.leader;
    INQ_AUTO uint8_t *levels = NULL;
    INQ_TRY(INQ_NEW(levels, judge->judgements.size));
    INQ_TRY(measure_levels(s, levels));
    INQ_TRY(INQ_NEW(s->starts, (size_t)judge->size + 1));
    for (size_t i = 0; i < judge->judgements.size; i++)
        for (int end = 0; end < 2 && is_answered(&judge->judgements.at[i]); end++)
            s->starts[judge->judgements.at[i].pair[end]]++;
    for (uint32_t record = 0; record < judge->size; record++)
        s->starts[record + 1] += s->starts[record];
    INQ_TRY(INQ_NEW(s->edges, s->starts[judge->size]));
    for (size_t i = 0; i < judge->judgements.size; i++) {
        const inq_judgement *judgement = &judge->judgements.at[i];
        if (!is_answered(judgement))
            continue;
        const uint32_t *pair = judgement->pair;
        const bool is_yes = judgement->judged == INQ_JUDGED_SAME;
        const bool is_inside = leader[pair[0]] == leader[pair[1]];
        s->answers.all[is_inside]++;
        s->answers.wrong[is_inside] += is_yes != is_inside;
        for (int end = 0; end < 2; end++)
            s->edges[--s->starts[pair[end]]] = (edge){pair[!end], is_yes, levels[i]};
    }
    return INQ_OK;
}

/* A large group has passed a review, which asks few of its pairs. Its members would drift off one
 * by one, and their answers pass for errors. So only those with a no inside it may move. A record
 * without any yes has nowhere to go. */
static bool is_fixed(const sampler *s, uint32_t record)
{
    const inq_union_find *sets = &s->linker->groups.sets;
    const uint32_t group = sets->leader[record];
    if (sets->size[group] <= SIZES)
        return s->linker->judge.latest_yes[record] == INQ_NONE;
    for (size_t i = s->starts[record]; i < s->starts[record + 1]; i++)
        if (!s->edges[i].is_yes && sets->leader[s->edges[i].other] == group)
            return false;
    return true;
}

static inq_status sampler_init(sampler *s)
{
    const inq_union_find *sets = &s->linker->groups.sets;
    const uint32_t size = s->linker->judge.size;
    INQ_TRY(list_edges(s));
    INQ_TRY(INQ_NEW(s->records, size));
    INQ_TRY(INQ_NEW(s->groups, size));
    INQ_TRY(INQ_NEW(s->choices, size));
    INQ_TRY(INQ_RESERVE(s->empty, size));
    for (uint32_t record = 0; record < size; record++) {
        const uint32_t group = sets->leader[record];
        s->records[record] = (placement){group, NO_LEVEL, is_fixed(s, record)};
        s->groups[group].size++;
        s->groups[group].members ^= record;
        if (group == record)
            s->size_counts[INQ_MIN(sets->size[group], SIZES)]++;
        else
            s->empty.at[s->empty.size++] = record;
    }
    return INQ_OK;
}

/* ---- The weights of a choice ---- */

static inq_answer_weights weigh_answers(const sampler *s)
{
    return inq_answer_weights_from(&s->answers, inq_linkage_tuning.prior_errors,
                                   s->is_warming ? inq_linkage_tuning.least_feared_rate : 0);
}

/* How many of the other groups are expected to have this size, if `own` is the size of the group in
 * question. The shares of large sizes fall as their square. */
static double groups_of_size(const sampler *s, uint32_t size, uint32_t own)
{
    const uint32_t kind = INQ_MIN(size, SIZES);
    const double count =
        s->size_counts[kind] - (kind == INQ_MIN(own, SIZES)) + inq_linkage_tuning.prior_groups;
    return kind < SIZES ? count : count * (SIZES - 1) / (size * (size - 1.0));
}

/* The prior odds of joining a group of this size, against standing alone. */
static double odds_by_size(const sampler *s, uint32_t size)
{
    if (s->is_warming)
        return size * inq_linkage_tuning.large_group / s->linker->judge.size;
    return (size + 1) * groups_of_size(s, size + 1, size) / groups_of_size(s, size, size) /
           groups_of_size(s, 1, 0);
}

/* Before any match is seen, its text is expected to be either like any pair's, or at a level whose
 * chance grows with its height. */
static double odds_by_text(const sampler *s, uint8_t level)
{
    const double others = fmax(s->level_pairs[level] - s->level_counts[level] - 1, 0);
    const double if_apart = (others + inq_linkage_tuning.prior_strangers) / s->pairs;
    const double if_telling = 2.0 * level / (LEVELS * (LEVELS - 1));
    const double useless = inq_linkage_tuning.useless_share;
    const double expected = useless * if_apart + (1 - useless) * if_telling;
    double matches = inq_linkage_tuning.prior_texts;
    for (int other = 0; other < LEVELS; other++)
        matches += s->level_counts[other];
    const double if_same =
        (s->level_counts[level] + inq_linkage_tuning.prior_texts * expected) / matches;
    return s->is_warming ? fmax(if_same / if_apart, 1) : if_same / if_apart;
}

/* ---- One step ---- */

/* Adds a record to its group, or removes it. */
static void set_member(sampler *s, uint32_t record, bool is_member)
{
    sampled_group *group = &s->groups[s->records[record].group];
    s->size_counts[INQ_MIN(group->size, SIZES)]--;
    group->size = is_member ? group->size + 1 : group->size - 1;
    group->members ^= record;
    s->size_counts[INQ_MIN(group->size, SIZES)]++;
}

static void set_level(sampler *s, uint32_t record, uint8_t level)
{
    s->level_counts[s->records[record].level]--;
    s->records[record].level = level;
    s->level_counts[level]++;
}

/* Adds or removes a record's answers: `all` of them, of which some are about its own group. */
static void count_answers(sampler *s, affinity all, affinity own, double sign)
{
    s->answers.all[true] += sign * (own.yes + own.no);
    s->answers.wrong[true] += sign * own.no;
    s->answers.all[false] += sign * (all.yes + all.no - own.yes - own.no);
    s->answers.wrong[false] += sign * (all.yes - own.yes);
}

static void take_out(sampler *s, uint32_t record, affinity all)
{
    const uint32_t home = s->records[record].group;
    count_answers(s, all, s->groups[home].tally, -1);
    set_member(s, record, false);
    set_level(s, record, NO_LEVEL);
    if (s->groups[home].size == 1)
        set_level(s, s->groups[home].members, NO_LEVEL);
    if (s->groups[home].size == 0)
        s->empty.at[s->empty.size++] = home;
}

/* Only small groups teach what a match looks like: few pairs of a large one are listed. */
static void put_in(sampler *s, uint32_t record, affinity all, uint32_t home)
{
    const sampled_group *group = &s->groups[home];
    if (group->size == 0)
        s->empty.size--;
    else if (group->size <= inq_linkage_tuning.small_group)
        set_level(s, record, group->tally.level);
    s->records[record].group = home;
    set_member(s, record, true);
    count_answers(s, all, group->tally, 1);
}

/* Draws one of the first `count` choices or an empty group, and gives its chance. */
static uint32_t choose(sampler *s, uint32_t count, double *chance)
{
    const inq_answer_weights weights = weigh_answers(s);
    const double most_evidence = 300; /* whose odds still fit a double */
    const double unlike = odds_by_text(s, 0);
    double total = 1;
    for (destination *choice = s->choices; choice < s->choices + count; choice++) {
        const sampled_group *group = &s->groups[choice->group];
        const double evidence =
            inq_match_evidence(weights, (inq_pair_votes){group->tally.yes, group->tally.no});
        const double by_text =
            unlike + (odds_by_text(s, group->tally.level) - unlike) / group->size;
        choice->weight =
            odds_by_size(s, group->size) * by_text * exp(fmin(evidence, most_evidence));
        total += choice->weight;
    }
    s->choices[count] = (destination){INQ_LAST(s->empty), 1};
    const destination *choice = s->choices;
    for (double left = total * inq_random_real(&s->linker->random);
         choice < s->choices + count && left >= choice->weight; choice++)
        left -= choice->weight;
    *chance = choice->weight / total;
    return choice->group;
}

static void place_again(sampler *s, uint32_t record, bool may_join)
{
    const edge *first = s->edges + s->starts[record], *end = s->edges + s->starts[record + 1];
    affinity all = {0};
    uint32_t count = 0;
    for (const edge *e = first; e < end; e++) {
        const uint32_t group = s->records[e->other].group;
        affinity *tally = &s->groups[group].tally;
        if (e->is_yes) {
            if (tally->yes++ == 0)
                s->choices[count++].group = group;
            tally->level = INQ_MAX(tally->level, e->level);
            all.yes++;
        } else {
            tally->no++;
            all.no++;
        }
    }
    double chance;
    take_out(s, record, all);
    put_in(s, record, all, choose(s, may_join ? count : 0, &chance));
    s->records[record].is_resting = may_join && chance > inq_linkage_tuning.resting_chance;
    for (const edge *e = first; e < end; e++)
        s->groups[s->records[e->other].group].tally = (affinity){0};
}

static inq_status sweep(sampler *s, uint32_t number)
{
    const inq_judge *judge = &s->linker->judge;
    const bool visits_all = number % inq_linkage_tuning.rest_sweeps == 0;
    for (uint32_t record = 0; record < judge->size; record++)
        if (!s->records[record].is_fixed && (visits_all || !s->records[record].is_resting))
            place_again(s, record, true);
    return inq_plan_report(s->linker->plan, -1);
}

/* Among many answers, false ones form cliques that no record would leave by itself. So a group that
 * has just been formed of lone records is dissolved, unless it is likelier than all of them alone.
 */
static inq_status dissolve_chance_groups(sampler *s)
{
    const inq_linker *linker = s->linker;
    const inq_answer_weights weights = weigh_answers(s);
    INQ_AUTO double *log_odds = NULL;  /* by group */
    INQ_AUTO uint32_t *counted = NULL; /* likewise: its lone records so far */
    INQ_TRY(INQ_NEW(log_odds, linker->judge.size));
    INQ_TRY(INQ_NEW(counted, linker->judge.size));
    const double loners = inq_record_groups_loners(&linker->groups, linker->judge.size);
    for (uint32_t record = 0; record < linker->judge.size; record++) {
        const uint32_t group = s->records[record].group;
        const uint32_t size = s->groups[group].size;
        log_odds[group] += log(groups_of_size(s, size, 0)) / size;
        if (inq_record_groups_size(&linker->groups, record) > 1)
            log_odds[group] = INFINITY;
        else
            log_odds[group] += log(++counted[group] / loners);
        for (size_t i = s->starts[record]; i < s->starts[record + 1]; i++)
            if (s->records[s->edges[i].other].group == group)
                log_odds[group] += (s->edges[i].is_yes ? weights.yes : weights.no) / 2;
    }
    for (uint32_t record = 0; record < linker->judge.size; record++) {
        const uint32_t group = s->records[record].group;
        if (s->groups[group].size > 1 && log_odds[group] < 0)
            place_again(s, record, false);
    }
    return INQ_OK;
}

inq_status inq_linker_draw_samples(inq_linker *linker, uint32_t warm_sweeps, uint32_t samples,
                                   double *wrong)
{
    inq_judgement *judgements = linker->judge.judgements.at;
    INQ_AUTO_CLEAR(sampler_clear) sampler s = {linker, .is_warming = true};
    INQ_AUTO inq_indices yeses = {0};
    INQ_TRY(sampler_init(&s));
    for (uint32_t i = 0; i < linker->judge.judgements.size; i++) {
        judgements[i].chance = 0;
        if (judgements[i].judged == INQ_JUDGED_SAME)
            INQ_TRY(INQ_PUSH(yeses, i));
    }
    for (uint32_t number = 0; number < warm_sweeps; number++)
        INQ_TRY(sweep(&s, number));
    s.is_warming = false;
    INQ_TRY(dissolve_chance_groups(&s));
    const uint32_t burn_in = samples / 2;
    for (uint32_t number = 0; number < burn_in + samples; number++) {
        INQ_TRY(sweep(&s, number));
        for (size_t i = 0; i < yeses.size && number >= burn_in; i++) {
            inq_judgement *yes = &judgements[yeses.at[i]];
            yes->chance += s.records[yes->pair[0]].group == s.records[yes->pair[1]].group;
        }
    }
    for (size_t i = 0; i < yeses.size; i++)
        judgements[yeses.at[i]].chance /= (float)samples;
    *wrong = s.answers.wrong[false] + s.answers.wrong[true];
    return INQ_OK;
}
