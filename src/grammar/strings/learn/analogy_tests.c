/* Tests by analogy. A number or a quotation has its own states in each place where it may stand,
 * and what was learned of it in one place is likely to hold in the others.
 *
 * A state lacks a rule that a similar state, its model, has. Strings that both states take pair
 * each of the model's successors with a counterpart. The test follows the model's rule, goes on to
 * the nearest state that has a counterpart, and ends as the counterpart would. */
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"

#include <string.h>

typedef struct {
    inq_string_tester *tester;
    const inq_string_hypothesis *h;
    uint32_t size;          /* the number of states */
    uint32_t *by_state;     /* the live rules' numbers, in the order of their states */
    uint32_t *firsts;       /* where each state's rules begin in that, and the last one's end */
    uint32_t *counterparts; /* by state, or INQ_NONE */
    uint32_t *arrivals;     /* by state: the rule by which a search reached it, or INQ_NONE */
    uint32_t *queue;
    uint32_t *tries; /* by class */
    inq_indices models;
} analogy_search;

static void search_clear(analogy_search *s)
{
    INQ_FREE(s->by_state, s->firsts, s->counterparts, s->arrivals, s->queue, s->tries,
             s->models.at);
}

static inq_status search_init(analogy_search *s)
{
    const inq_string_rules *rules = &s->tester->rules;
    INQ_TRY(INQ_NEW(s->by_state, rules->size));
    INQ_TRY(INQ_NEW(s->firsts, s->size + 1));
    INQ_TRY(INQ_NEW(s->counterparts, s->size));
    INQ_TRY(INQ_NEW(s->arrivals, s->size));
    INQ_TRY(INQ_NEW(s->queue, s->size));
    INQ_TRY(INQ_NEW(s->tries, inq_string_classes(s->h)));
    for (size_t i = 0; i < rules->size; i++)
        s->firsts[rules->at[i].state]++;
    for (uint32_t state = 0; state < s->size; state++)
        s->firsts[state + 1] += s->firsts[state];
    for (uint32_t i = (uint32_t)rules->size; i-- > 0;)
        s->by_state[--s->firsts[rules->at[i].state]] = i;
    return INQ_OK;
}

static inq_string_rule rule_at(const analogy_search *s, uint32_t place)
{
    return s->tester->rules.at[s->by_state[place]];
}

/* Where the same class, or the same inside of a pair, leads another state. INQ_NONE if nowhere. */
static uint32_t head_from(const analogy_search *s, uint32_t state, inq_string_rule rule)
{
    if (s->h->automaton.roles.at[state] != s->h->automaton.roles.at[rule.state])
        return INQ_NONE;
    const uint32_t head = inq_string_rule_head(s->h, (inq_string_rule){state, rule.next});
    return inq_string_is_live(s->tester, head) ? head : INQ_NONE;
}

/* Sorts the other states by the Jaccard distance between the classes that they take. Each entry is
 * that distance in thousandths, times the number of states, plus the state. */
static inq_status find_models(analogy_search *s, uint32_t state)
{
    s->models.size = 0;
    for (uint32_t model = 0; model < s->size; model++) {
        uint32_t common = 0, all = s->firsts[state + 1] - s->firsts[state];
        for (uint32_t i = s->firsts[model]; i < s->firsts[model + 1]; i++)
            ++*(head_from(s, state, rule_at(s, i)) == INQ_NONE ? &all : &common);
        if (common && model != state)
            INQ_TRY(INQ_PUSH(s->models, 1000 * (all - common) / all * s->size + model));
    }
    inq_indices_sort(s->models.at, s->models.size);
    return INQ_OK;
}

static void find_counterparts(analogy_search *s, uint32_t model, uint32_t state)
{
    memset(s->counterparts, 0xff, s->size * sizeof *s->counterparts);
    s->counterparts[s->queue[0] = model] = state;
    for (uint32_t next = 0, end = 1; next < end; next++) {
        const uint32_t from = s->queue[next];
        for (uint32_t i = s->firsts[from]; i < s->firsts[from + 1]; i++) {
            const uint32_t to = inq_string_rule_head(s->h, rule_at(s, i));
            const uint32_t counterpart = head_from(s, s->counterparts[from], rule_at(s, i));
            if (counterpart != INQ_NONE && s->counterparts[to] == INQ_NONE)
                s->counterparts[s->queue[end++] = to] = counterpart;
        }
    }
}

/* The nearest state that has a counterpart, from the head of a rule on. INQ_NONE if there is none.
 */
static uint32_t find_way_back(analogy_search *s, uint32_t first)
{
    memset(s->arrivals, 0xff, s->size * sizeof *s->arrivals);
    s->arrivals[s->queue[0] = inq_string_rule_head(s->h, rule_at(s, first))] = first;
    for (uint32_t next = 0, end = 1; next < end; next++) {
        const uint32_t from = s->queue[next];
        if (s->counterparts[from] != INQ_NONE)
            return from;
        for (uint32_t i = s->firsts[from]; i < s->firsts[from + 1]; i++) {
            const uint32_t to = inq_string_rule_head(s->h, rule_at(s, i));
            if (s->arrivals[to] == INQ_NONE)
                s->arrivals[s->queue[end++] = to] = i;
        }
    }
    return INQ_NONE;
}

/* The test begins with `state`'s string, and then with the class of `step`, unless that is null. */
static inq_status test_rule(analogy_search *s, uint32_t state, const inq_string_rule *step,
                            uint32_t first)
{
    inq_string_tester *t = s->tester;
    const uint32_t last = find_way_back(s, first);
    if (last == INQ_NONE)
        return INQ_OK;
    uint32_t steps = 0;
    for (uint32_t i = s->arrivals[last]; i != first; i = s->arrivals[rule_at(s, i).state])
        s->queue[steps++] = i;
    inq_string_test_start(t, state, step ? s->h->alphabet.representatives.at[step->next] : 0);
    inq_string_rule_write_end(s->h, rule_at(s, first), &t->middle);
    while (steps)
        inq_string_rule_write_end(s->h, rule_at(s, s->queue[--steps]), &t->middle);
    return inq_string_test(t, t->contexts[s->counterparts[last]]);
}

static inq_status test_by_model(analogy_search *s, uint32_t state, uint32_t model)
{
    bool is_paired = false;
    for (uint32_t i = s->firsts[model]; i < s->firsts[model + 1]; i++) {
        const inq_string_rule rule = rule_at(s, i);
        if (head_from(s, state, rule) != INQ_NONE ||
            s->tries[rule.next]++ >= inq_strings_tuning.analogies)
            continue;
        if (!is_paired)
            find_counterparts(s, model, state);
        is_paired = true;
        INQ_TRY(test_rule(s, state, NULL, i));
    }
    return INQ_OK;
}

/* The same a step later. That step may lead to the wrong state, which only its own string shows. */
static inq_status test_successors(analogy_search *s, uint32_t state, uint32_t model)
{
    for (uint32_t i = s->firsts[model], before = INQ_NONE; i < s->firsts[model + 1]; i++) {
        const inq_string_rule step = rule_at(s, i);
        const uint32_t next = head_from(s, state, step);
        const uint32_t next_model = inq_string_rule_head(s->h, step);
        if (!inq_string_takes_characters(s->tester, next) || next_model == before)
            continue;
        find_counterparts(s, before = next_model, next);
        for (uint32_t j = s->firsts[next_model]; j < s->firsts[next_model + 1]; j++)
            if (head_from(s, next, rule_at(s, j)) == INQ_NONE)
                INQ_TRY(test_rule(s, state, &step, j));
    }
    return INQ_OK;
}

inq_status inq_test_string_analogies(inq_string_tester *t)
{
    INQ_AUTO_CLEAR(search_clear)
    analogy_search s = {t, t->hypothesis, (uint32_t)t->hypothesis->states.size};
    INQ_TRY(search_init(&s));
    for (uint32_t state = 0; state < s.size; state++) {
        if (!inq_string_takes_characters(t, state))
            continue;
        memset(s.tries, 0, inq_string_classes(s.h) * sizeof *s.tries);
        INQ_TRY(find_models(&s, state));
        for (size_t i = 0; i < s.models.size; i++)
            INQ_TRY(test_by_model(&s, state, s.models.at[i] % s.size));
        for (size_t i = 0; i < INQ_MIN(s.models.size, inq_strings_tuning.analogies); i++)
            INQ_TRY(test_successors(&s, state, s.models.at[i] % s.size));
    }
    return INQ_OK;
}
