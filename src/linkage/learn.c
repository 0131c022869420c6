/* Passes that merge groups take turns with reviews that check and split them, until the groups
 * stand still. Only then do the passes look beyond the text, so that what they find there is what
 * the text has really missed. If many records then stand alone, an audit looks further. If the text
 * misses much, or the list is short, a survey of all groups follows. */
#include "linkage/audit.h"
#include "linkage/doubts.h"
#include "linkage/linkage.h"
#include "linkage/merge.h"
#include "linkage/move.h"
#include "linkage/posterior.h"
#include "linkage/review.h"
#include "linkage/survey.h"
#include "linkage/tuning.h"

#include <math.h>

/* Only after a review, since until then one wrong merger makes many answers look wrong. */
static inq_status refuse_coin(inq_linker *linker)
{
    const inq_match_model *model = &linker->model;
    inq_linker_fit(linker);
    if (model->errors.checked < inq_linkage_tuning.coin_checks ||
        (double)model->errors.wrong < inq_linkage_tuning.coin_rate * (double)model->errors.checked)
        return INQ_OK;
    return INQ_FAIL(INQ_CONTRADICTION,
                    "the black box is too erratic to learn from: %s of %s go against the others",
                    INQ_COUNTED(model->errors.wrong, ""),
                    INQ_COUNTED(model->errors.checked, "answer"));
}

static inq_status settle(inq_linker *linker)
{
    const inq_judge *judge = &linker->judge;
    for (uint32_t idle_passes = 0; idle_passes < 2;) {
        const size_t asked = judge->judgements.size;
        const uint32_t before = linker->groups.sets.count;
        INQ_TRY(
            inq_neighbours_refresh(&linker->neighbours, linker->groups.sets.leader, linker->plan));
        INQ_TRY(inq_linker_merge(linker, idle_passes > 0));
        INQ_TRY(inq_linker_move(linker));
        INQ_TRY(inq_linker_review(linker, true));
        INQ_TRY(refuse_coin(linker));
        const double change = fabs((double)linker->groups.sets.count - before) / before;
        const bool is_idle =
            judge->judgements.size == asked || !(change > inq_linkage_tuning.least_change);
        idle_passes = is_idle ? idle_passes + 1 : 0;
    }
    return INQ_OK;
}

static inq_status group_records(inq_linker *linker)
{
    const inq_judge *judge = &linker->judge;
    inq_linker_fit(linker);
    INQ_TRY(settle(linker));
    linker->is_past_text = true;
    INQ_TRY(inq_linker_audit(linker));
    INQ_TRY(inq_linker_survey(linker));
    INQ_TRY(refuse_coin(linker));
    if (judge->votes.unsure && !judge->votes.yes && !judge->votes.no)
        return INQ_FAIL(INQ_BOX_BROKE, "the black box could not tell any pair");
    return inq_judge_check_alive(&linker->judge);
}

static inq_status conclude(inq_linker *linker, bool is_finished, inq_linkage **result)
{
    g_autoptr(inq_linkage) linkage = NULL;
    if (!linker->is_sampled)
        INQ_TRY(inq_linker_review(linker, false));
    else if (!is_finished)
        INQ_TRY(inq_linker_find_likely_groups(linker));
    inq_linker_fit(linker);
    INQ_TRY(inq_linkage_from_sets(linker->judge.queries.names, &linker->groups.sets, &linkage));
    INQ_TRY(inq_linker_list_doubts(linker, linkage));
    *result = g_steal_pointer(&linkage);
    return INQ_OK;
}

/* The errors to report are those that other pairs showed, and not those of the few repeats. Before
 * the end, an answer that goes against the groups may just be ahead of them. */
static void report_errors(inq_linker *linker, bool is_final)
{
    inq_error_rate *errors = &linker->judge.queries.errors;
    const bool is_known = is_final && !linker->plan->reliable;
    errors->checked = is_known ? linker->model.errors.checked : 0;
    errors->wrong = is_known ? linker->model.errors.wrong : 0;
}

static void linker_clear(inq_linker *linker)
{
    inq_judge_clear(&linker->judge);
    inq_record_groups_clear(&linker->groups);
    inq_neighbours_clear(&linker->neighbours);
}

inq_status inq_linkage_learn(inq_oracle *oracle, const inq_items *items,
                             const inq_linkage_options *options, const inq_plan *plan,
                             inq_linkage **linkage)
{
    static const inq_linkage_options defaults = {0};
    const inq_names *names = inq_items_names(items);
    *linkage = NULL;
    INQ_AUTO_CLEAR(linker_clear)
    inq_linker linker = {options ? options : &defaults, plan, inq_random_from(plan->seed)};
    INQ_TRY(inq_judge_init(&linker.judge, oracle, names, plan));
    INQ_TRY(inq_record_groups_init(&linker.groups, inq_names_size(names)));
    INQ_TRY(inq_neighbours_init(&linker.neighbours, items, linker.options));
    const inq_status status = group_records(&linker);
    if (inq_has_result(status) || (status == INQ_AWAITING && linker.judge.queries.replies))
        INQ_TRY(conclude(&linker, status == INQ_OK, linkage));
    report_errors(&linker, status == INQ_OK || status == INQ_CONTRADICTION);
    return status;
}
