#include "conflicts/group/search.h"

#include "conflicts/group/size_limit.h"

enum {
    MOST_SEARCHES = 1024
};

inq_status inq_group_searches_init(inq_group_searches *searches, inq_group_testing *testing,
                                   bool ddmin)
{
    *searches = (inq_group_searches){
        .testing = testing,
        .ddmin = ddmin,
        .asks_every_part = testing->findings.first_only || testing->masked,
        .prior = {.testing = testing, .log_position = -1},
        .padding = {.testing = testing, .tries = inq_conflicts_tuning.neighbours},
    };
    INQ_TRY(inq_independent_init(&searches->padding.padded, &testing->findings));
    return inq_item_set_init(&searches->part, &testing->rules);
}

void inq_group_searches_clear(inq_group_searches *searches)
{
    assert(searches->running.size == 0);
    inq_free(searches->running.at);
    inq_independent_clear(&searches->padding.padded);
    inq_item_set_clear(&searches->part);
}

inq_status inq_group_searches_record(inq_group_searches *searches, inq_finding_kind kind,
                                     inq_indices items)
{
    inq_group_testing *testing = searches->testing;
    INQ_TRY(searches->admit(searches->context, kind, items));
    INQ_TRY(inq_findings_add(&testing->findings, kind, items));
    if (kind == INQ_FOUND_CONFLICT)
        inq_conflict_model_count(&testing->model, items);
    inq_conflict_model_close(&testing->model, items);
    return INQ_OK;
}

bool inq_group_searches_are_saturated(const inq_group_searches *searches)
{
    uint32_t count = 0;
    for (size_t i = 0; i < searches->running.size; i++) {
        const inq_group_stage stage = searches->running.at[i]->stage;
        count += stage != INQ_GROUP_TESTING && stage != INQ_GROUP_DONE;
    }
    return count >= inq_cut_prior_conflicts(&searches->prior);
}

/* ---- One search ---- */

static inq_status replace_items(const inq_constraints *rules, inq_group *group, inq_indices items)
{
    group->items.size = 0;
    inq_constraints_close(rules, items, group->bits);
    return INQ_APPEND(group->items, items.at, items.size);
}

static inq_status record_group(inq_group_searches *s, inq_group_search *search)
{
    search->stage = INQ_GROUP_DONE;
    return inq_group_searches_record(s, search->group.sought, search->group.items);
}

/* The failure has not held up. If that goes on without any question, the source is giving the same
 * group again and again, and no answer will change. */
static inq_status abandon(inq_group_searches *s, inq_group_search *search)
{
    search->stage = INQ_GROUP_DONE;
    if (++s->abandoned <= MOST_SEARCHES)
        return INQ_OK;
    return inq_group_testing_fail(s->testing, INQ_CONTRADICTION, "the answers clash on whether ",
                                  search->group.items, " fail together");
}

static inq_status start_narrowing(inq_group_searches *s, inq_group_search *search)
{
    inq_group_testing *testing = s->testing;
    inq_group *group = &search->group;
    search->stage = s->ddmin ? INQ_GROUP_MINIMISING : INQ_GROUP_BISECTING;
    if (s->ddmin)
        return inq_ddmin(&s->padding, group);
    if (!testing->rules.plain) { /* the needed items are candidates too */
        INQ_TRY(INQ_RESIZE(group->items, inq_bits_count(group->bits, testing->rules.words)));
        inq_bits_list(group->bits, testing->rules.words, group->items.at);
        inq_random_shuffle(&testing->random, group->items.at, group->items.size);
    }
    if (!testing->rules.many || group->items.size > inq_conflicts_tuning.hub_partners + 1)
        inq_conflict_model_refresh(&testing->model);
    search->bisection =
        (inq_bisection){.cuts = {.prior = &s->prior, .group = group}, .padding = &s->padding};
    return inq_cuts_prepare(&search->bisection.cuts);
}

/* The group has passed, or other sets have in its place. */
static inq_status accept_pass(inq_group_searches *s, inq_group_search *search)
{
    inq_tests *tests = &s->testing->tests;
    uint32_t number;
    INQ_TRY(inq_tests_enter(tests, search->group.items, &number));
    const uint32_t answered = inq_queries_at(&tests->queries, number)->answered;
    if (answered + tests->all.at[number].stand_ins < search->bound.answers) {
        tests->all.at[number].stand_ins = search->bound.answers - answered;
        inq_conflict_model_pass(&s->testing->model, search->group.bits);
    }
    search->stage = INQ_GROUP_DONE;
    s->passes_in_a_row++;
    return INQ_OK;
}

static inq_status test_group(inq_group_searches *s, inq_group_search *search)
{
    inq_group *group = &search->group;
    switch (inq_padding_test(&s->padding, group->items, search->bound)) {
    case INQ_TEST_PENDING:
        search->waiting = true;
        break;
    case INQ_TEST_NO:
        return accept_pass(s, search);
    case INQ_TEST_SKIPPED:
        inq_constraints_reduce(&s->testing->rules, &group->items, s->part.bits);
        search->stage = INQ_GROUP_LEAVING_OUT;
        break;
    case INQ_TEST_YES:
        s->passes_in_a_row = 0;
        if (!search->overlaps || !inq_group_searches_are_saturated(s))
            return start_narrowing(s, search);
        search->stage = INQ_GROUP_DONE;
    }
    return INQ_OK;
}

/* If size + 1 sets pass, each without another item, every combination of that size is in one. */
static inq_status leave_one_out(inq_group_searches *s, inq_group_search *search)
{
    inq_group_testing *testing = s->testing;
    inq_group *group = &search->group;
    uint32_t passes = 0, skipped = 0;
    for (size_t i = 0; i < group->items.size && skipped < s->padding.tries * (passes + 1); i++) {
        inq_constraints_part(&testing->rules, group->items, i, &s->part);
        const inq_indices part = s->part.list;
        if (part.size == 0)
            break;
        const inq_test verdict = inq_tests_verdict(&testing->tests, part, search->bound);
        search->waiting = verdict == INQ_TEST_PENDING;
        if (search->waiting)
            return INQ_OK;
        if (verdict == INQ_TEST_YES) {
            INQ_TRY(replace_items(&testing->rules, group, part));
            return start_narrowing(s, search);
        }
        if (verdict == INQ_TEST_SKIPPED)
            skipped++;
        else if (++passes > testing->size)
            return accept_pass(s, search);
    }
    group->sought = INQ_FOUND_UNTESTABLE;
    return start_narrowing(s, search);
}

static inq_status bisect(inq_group_searches *s, inq_group_search *search, uint32_t ways)
{
    INQ_TRY(inq_bisection_step(&search->bisection, ways));
    const inq_bisection_state state = search->bisection.state;
    search->waiting = state == INQ_BISECTION_WAITING;
    if (state == INQ_BISECTION_CORE)
        search->stage = INQ_GROUP_MINIMISING;
    if (state == INQ_BISECTION_SPURIOUS)
        return abandon(s, search);
    return state == INQ_BISECTION_INFERRED ? record_group(s, search) : INQ_OK;
}

/* An item of a pair need not be asked alone if it has passed within a larger set. That pass may
 * have been masked, and then the item would fail with every other. So the item that was found first
 * must have passed in this search, and an item that is in two findings already is asked. */
static bool is_known_to_pass(const inq_group_searches *s, const inq_group_search *search,
                             inq_indices part, size_t left_out)
{
    if (s->asks_every_part || search->group.sought != INQ_FOUND_CONFLICT ||
        search->group.items.size != 2 || part.size != 1)
        return false;
    return !inq_bits_has(s->testing->model.singles, *part.at) &&
           (left_out == 0 || search->bisection.passed) &&
           s->testing->findings.of_item[*part.at].size < 2;
}

/* A conflict that hid when it was asked would be found again with every other item added. So the
 * more findings share the part, the more answers it needs. */
static inq_error_bound bound_for_part(const inq_group_testing *testing, inq_indices items,
                                      size_t left_out)
{
    uint32_t sharing = 0;
    for (size_t i = 0; i < items.size; i++) {
        const inq_indices findings = testing->findings.of_item[items.at[i]];
        if (i != left_out && (sharing == 0 || findings.size < sharing))
            sharing = (uint32_t)findings.size + 1;
    }
    inq_error_bound bound = INQ_BOUND_FIRM;
    if (inq_group_noise(testing)->erratic)
        bound.answers = INQ_MIN(sharing, inq_conflicts_tuning.most_part_answers);
    else
        for (; sharing > 2; sharing /= 2)
            bound.answers++;
    return bound;
}

static inq_status minimise(inq_group_searches *s, inq_group_search *search)
{
    const inq_constraints *rules = &s->testing->rules;
    inq_group *group = &search->group;
    inq_constraints_reduce(rules, &group->items, s->part.bits);
    const inq_indices items = group->items;
    inq_test verdict = inq_padding_seek(&s->padding, group->sought, items, INQ_BOUND_FIRM);
    if (verdict == INQ_TEST_NO)
        return abandon(s, search);
    search->waiting = verdict == INQ_TEST_PENDING;
    for (size_t i = 0; i < items.size; i++) {
        inq_constraints_part(rules, items, i, &s->part);
        const inq_indices part = s->part.list;
        if (part.size == 0 || is_known_to_pass(s, search, part, i))
            continue;
        verdict = inq_padding_seek(&s->padding, group->sought, part,
                                   bound_for_part(s->testing, items, i));
        if (verdict == INQ_TEST_YES) {
            search->bisection.passed = search->waiting = false;
            return replace_items(rules, group, part);
        }
        search->waiting |= verdict == INQ_TEST_PENDING;
    }
    return search->waiting ? INQ_OK : record_group(s, search);
}

/* The items that the group's failure is known to take, which are its first. */
static size_t core_size(const inq_group_search *search)
{
    if (search->group.sought != INQ_FOUND_CONFLICT)
        return 0;
    return search->stage == INQ_GROUP_MINIMISING ? search->group.items.size
                                                 : search->bisection.cuts.core;
}

static inq_status test_size(inq_group_searches *s, inq_group_search *search)
{
    inq_group *group = &search->group;
    search->probed = core_size(search);
    INQ_TRY(inq_size_limit_test(s->testing, group->items, search->probed));
    inq_constraints_close(&s->testing->rules, group->items, group->bits);
    return INQ_OK;
}

/* Whether its size or a new finding explains the group's answer, or no more findings are wanted. */
static bool is_obsolete(const inq_group_testing *testing, inq_group_search *search)
{
    const inq_findings *findings = &testing->findings;
    const bool failing =
        search->stage >= INQ_GROUP_BISECTING && search->group.sought == INQ_FOUND_CONFLICT;
    for (; search->seen < findings->all.size; search->seen++)
        if ((!failing || findings->all.at[search->seen].kind == INQ_FOUND_CONFLICT) &&
            inq_findings_within(findings, search->seen, search->group.bits))
            return true;
    return inq_findings_suffice(findings) || inq_group_is_too_large(testing, search->group.bits);
}

/* Goes on until the search waits or is done; with no `ways`, only until it would choose cuts. */
static inq_status advance(inq_group_searches *s, inq_group_search *search, uint32_t ways)
{
    while (!search->waiting && search->stage != INQ_GROUP_DONE) {
        const size_t core = core_size(search);
        if (is_obsolete(s->testing, search))
            search->stage = INQ_GROUP_DONE;
        else if (core >= 2 * search->probed && inq_size_limit_is_suspected(s->testing, core))
            INQ_TRY(test_size(s, search));
        else if (search->stage == INQ_GROUP_TESTING)
            INQ_TRY(test_group(s, search));
        else if (search->stage == INQ_GROUP_LEAVING_OUT)
            INQ_TRY(leave_one_out(s, search));
        else if (search->stage == INQ_GROUP_MINIMISING)
            INQ_TRY(minimise(s, search));
        else if (ways > 0 || search->bisection.asked.size > 0)
            INQ_TRY(bisect(s, search, ways));
        else
            break;
    }
    return INQ_OK;
}

/* ---- Rounds ---- */

static void clear_search(inq_group_search *search)
{
    INQ_FREE(search->group.items.at, search->group.bits, search->bisection.cuts.all.at,
             search->bisection.asked.at);
}

/* Removes the searches that are done, or else all. */
static void remove_searches(inq_group_searches *s, bool all)
{
    size_t kept = 0;
    for (size_t i = 0; i < s->running.size; i++) {
        inq_group_search *search = s->running.at[i];
        if (!all && search->stage != INQ_GROUP_DONE) {
            s->running.at[kept++] = search;
            continue;
        }
        clear_search(search);
        inq_free(search);
    }
    s->running.size = kept;
}

static inq_status take_answers(inq_group_searches *s)
{
    for (size_t i = 0; i < s->running.size; i++) {
        s->running.at[i]->waiting = false;
        INQ_TRY(advance(s, s->running.at[i], 0));
    }
    remove_searches(s, false);
    return INQ_OK;
}

static size_t round_size(const inq_group_searches *s)
{
    return INQ_MIN(inq_queries_round(&s->testing->tests.queries), MOST_SEARCHES);
}

static inq_status start_searches(inq_group_searches *s, inq_group_source source, void *context)
{
    const inq_group_testing *testing = s->testing;
    for (bool more = true;
         more && s->running.size < round_size(s) && !inq_findings_suffice(&testing->findings);) {
        inq_group_search *search;
        INQ_TRY(INQ_RESERVE(s->running, s->running.size + 1));
        INQ_TRY(INQ_NEW(search, 1));
        s->running.at[s->running.size++] = search;
        search->bound = INQ_BOUND_ROUGH;
        search->seen = (uint32_t)testing->findings.all.size;
        inq_group *group = &search->group;
        INQ_TRY(INQ_NEW(group->bits, testing->rules.words));
        INQ_TRY(source(context, search));
        inq_constraints_close(&testing->rules, group->items, group->bits);
        more = group->items.size > 0;
        search->stage = more ? INQ_GROUP_TESTING : INQ_GROUP_DONE;
        INQ_TRY(advance(s, search, 0));
        remove_searches(s, false);
    }
    return INQ_OK;
}

/* The searches that are ready to cut share what is left of the round. */
static inq_status share_round(inq_group_searches *s)
{
    const inq_question_list *queue = &s->testing->tests.queries.queue;
    size_t ready = 0;
    for (size_t i = 0; i < s->running.size; i++)
        ready += !s->running.at[i]->waiting;
    for (size_t i = 0; ready > 0; i++) {
        if (s->running.at[i]->waiting)
            continue;
        const size_t left = round_size(s) - INQ_MIN(queue->questions.size, round_size(s));
        INQ_TRY(advance(s, s->running.at[i], (uint32_t)INQ_MAX(left / ready, 1)));
        ready--;
    }
    return INQ_OK;
}

static inq_status run_rounds(inq_group_searches *s, inq_group_source source, void *context)
{
    for (bool more = true; more;) {
        if (s->before_round)
            INQ_TRY(s->before_round(s->context));
        INQ_TRY(take_answers(s));
        INQ_TRY(start_searches(s, source, context));
        more = s->running.size > 0;
        INQ_TRY(share_round(s));
        if (s->testing->tests.queries.queue.questions.size > 0)
            s->abandoned = 0;
        INQ_TRY(inq_tests_ask(&s->testing->tests));
    }
    return INQ_OK;
}

inq_status inq_group_searches_run(inq_group_searches *searches, inq_group_source source,
                                  void *context)
{
    assert(searches->running.size == 0);
    const inq_status status = run_rounds(searches, source, context);

    /* The last answers within the budget may complete a finding. */
    const inq_status last =
        status == INQ_BUDGET_SPENT && !searches->ddmin ? take_answers(searches) : INQ_OK;
    remove_searches(searches, true);
    return last == INQ_OK ? status : last;
}

static inq_status give_once(void *context, inq_group_search *search)
{
    inq_group_search *only = context;
    search->bound = only->bound;
    search->group.items = only->group.items;
    only->group.items = (inq_indices){0};
    return INQ_OK;
}

inq_status inq_group_searches_run_one(inq_group_searches *searches, inq_indices items,
                                      inq_error_bound bound)
{
    INQ_AUTO_CLEAR(clear_search) inq_group_search only = {.bound = bound};
    INQ_TRY(INQ_APPEND(only.group.items, items.at, items.size));
    return inq_group_searches_run(searches, give_once, &only);
}
