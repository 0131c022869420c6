/* Tests by analogy. A number or a quotation has its own states in each place where it may stand,
 * and what was learned of it in one place is likely to hold in the others.
 *
 * A state lacks a rule that a similar state, its model, has. Strings that both states take pair
 * each of the model's successors with a counterpart. The test follows the model's rule, goes on to
 * the nearest state that has a counterpart, and ends as the counterpart would. */
#include "grammar/strings/learn/tester.h"
#include "grammar/strings/learn/tuning.h"

#include <string.h>

enum {
    FARTHEST = 1000
};

typedef struct {
    uint32_t *states, size; /* in the order in which they were reached */
    uint32_t *arrivals;     /* by state: the place of the rule that reached it first */
} breadth_first;

typedef struct {
    inq_string_tester *tester;
    const inq_string_hypothesis *h;
    uint32_t size;          /* the number of states */
    uint32_t *by_state;     /* the live rules' numbers, in the order of their states */
    uint32_t *firsts;       /* where each state's rules begin in that, and the last one's end */
    uint32_t *counterparts; /* by state, or INQ_NONE */
    breadth_first paired;   /* the states that have one */
    breadth_first detour;
    uint32_t *tries; /* by class */
    inq_indices models;
} analogy_search;

static void search_clear(analogy_search *s)
{
    INQ_FREE(s->by_state, s->firsts, s->counterparts, s->tries, s->models.at);
    INQ_FREE(s->paired.states, s->paired.arrivals, s->detour.states, s->detour.arrivals);
}

static inq_status search_init(analogy_search *s)
{
    const inq_string_rules *rules = &s->tester->rules;
    INQ_TRY(INQ_NEW(s->by_state, rules->size));
    INQ_TRY(INQ_NEW(s->firsts, s->size + 1));
    INQ_TRY(INQ_NEW(s->counterparts, s->size));
    INQ_TRY(INQ_NEW(s->paired.states, s->size));
    INQ_TRY(INQ_NEW(s->paired.arrivals, s->size));
    INQ_TRY(INQ_NEW(s->detour.states, s->size));
    INQ_TRY(INQ_NEW(s->detour.arrivals, s->size));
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

/* The Jaccard distance between the classes that two states take, from 0 to FARTHEST. */
static uint32_t distance_between(const analogy_search *s, uint32_t state, uint32_t model)
{
    uint32_t common = 0, all = s->firsts[state + 1] - s->firsts[state];
    for (uint32_t i = s->firsts[model]; i < s->firsts[model + 1]; i++)
        ++*(head_from(s, state, rule_at(s, i)) == INQ_NONE ? &all : &common);
    return common ? FARTHEST * (all - common) / all : FARTHEST;
}

/* The nearest first. */
static inq_status find_models(analogy_search *s, uint32_t state)
{
    s->models.size = 0;
    for (uint32_t model = 0; model < s->size; model++) {
        const uint32_t distance = distance_between(s, state, model);
        if (distance < FARTHEST && model != state)
            INQ_TRY(INQ_PUSH(s->models, distance * s->size + model));
    }
    inq_indices_sort(s->models.at, s->models.size);
    for (size_t i = 0; i < s->models.size; i++)
        s->models.at[i] %= s->size;
    return INQ_OK;
}

/* ---- Paths ---- */

static void start_at(const analogy_search *s, breadth_first *search, uint32_t state)
{
    memset(search->arrivals, 0xff, s->size * sizeof *search->arrivals);
    search->states[0] = state;
    search->size = 1;
}

/* Whether the rule leads to a new state. */
static bool reach(const analogy_search *s, breadth_first *search, uint32_t place)
{
    const uint32_t head = inq_string_rule_head(s->h, rule_at(s, place));
    if (head == search->states[0] || search->arrivals[head] != INQ_NONE)
        return false;
    search->arrivals[search->states[search->size++] = head] = place;
    return true;
}

static void write_path(const analogy_search *s, const breadth_first *search, uint32_t end)
{
    if (end == search->states[0])
        return;
    const inq_string_rule last = rule_at(s, search->arrivals[end]);
    write_path(s, search, last.state);
    inq_string_rule_write_end(s->h, last, &s->tester->middle);
}

static void find_counterparts(analogy_search *s, uint32_t model, uint32_t state)
{
    memset(s->counterparts, 0xff, s->size * sizeof *s->counterparts);
    s->counterparts[model] = state;
    start_at(s, &s->paired, model);
    for (uint32_t next = 0; next < s->paired.size; next++) {
        const uint32_t from = s->paired.states[next];
        for (uint32_t i = s->firsts[from]; i < s->firsts[from + 1]; i++) {
            const uint32_t counterpart = head_from(s, s->counterparts[from], rule_at(s, i));
            if (counterpart != INQ_NONE && reach(s, &s->paired, i))
                s->counterparts[s->paired.states[s->paired.size - 1]] = counterpart;
        }
    }
}

/* The nearest state that has a counterpart, or INQ_NONE. */
static uint32_t find_detour(analogy_search *s, uint32_t start)
{
    start_at(s, &s->detour, start);
    for (uint32_t next = 0; next < s->detour.size; next++) {
        const uint32_t from = s->detour.states[next];
        if (s->counterparts[from] != INQ_NONE)
            return from;
        for (uint32_t i = s->firsts[from]; i < s->firsts[from + 1]; i++)
            reach(s, &s->detour, i);
    }
    return INQ_NONE;
}

/* ---- Tests ---- */

/* Tests a rule of the model or of one of its successors, after the state's string and `then`. */
static inq_status test_rule(analogy_search *s, uint32_t state, gunichar then, inq_string_rule rule)
{
    inq_string_tester *t = s->tester;
    const uint32_t end = find_detour(s, inq_string_rule_head(s->h, rule));
    if (end == INQ_NONE)
        return INQ_OK;
    inq_string_test_start(t, state, then);
    write_path(s, &s->paired, rule.state);
    inq_string_rule_write_end(s->h, rule, &t->middle);
    write_path(s, &s->detour, end);
    return inq_string_test(t, t->contexts[s->counterparts[end]]);
}

static inq_status test_state(analogy_search *s, uint32_t state, uint32_t model)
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
        INQ_TRY(test_rule(s, state, 0, rule));
    }
    return INQ_OK;
}

/* A step may lead to the wrong state, which only the step's own string shows. Tests all that its
 * head lacks of the model, and up to `deeper` rules that the head's successors lack. */
static inq_status test_step(analogy_search *s, inq_string_rule step, uint32_t model,
                            uint32_t deeper)
{
    const gunichar character = s->h->alphabet.representatives.at[step.next];
    find_counterparts(s, model, inq_string_rule_head(s->h, step));
    for (uint32_t next = 0; next < s->paired.size; next++) {
        const uint32_t from = s->paired.states[next];
        for (uint32_t i = s->firsts[from]; i < s->firsts[from + 1]; i++) {
            if (head_from(s, s->counterparts[from], rule_at(s, i)) != INQ_NONE)
                continue;
            if (next && !deeper--)
                return INQ_OK;
            INQ_TRY(test_rule(s, step.state, character, rule_at(s, i)));
        }
    }
    return INQ_OK;
}

/* The model of a step is where it leads the state's model. */
static inq_status test_steps(analogy_search *s, uint32_t state, uint32_t model)
{
    for (uint32_t i = s->firsts[model], before = INQ_NONE; i < s->firsts[model + 1]; i++) {
        const inq_string_rule step = rule_at(s, i);
        const uint32_t head = inq_string_rule_head(s->h, step);
        if (head == before || !inq_string_takes_characters(s->tester, head_from(s, state, step)))
            continue;
        INQ_TRY(test_step(s, (inq_string_rule){state, step.next}, head, 0));
        before = head;
    }
    return INQ_OK;
}

static bool is_digit(const analogy_search *s, uint32_t class)
{
    return g_unichar_isdigit(s->h->alphabet.representatives.at[class]);
}

/* The model of a step is where another class leads, if the two classes or their heads are similar:
 * May is one for April. */
static inq_status test_siblings(analogy_search *s, inq_string_rule step)
{
    const uint32_t *moves = inq_word_moves(&s->h->automaton.words, step.state);
    const uint32_t head = moves[step.next];
    for (uint32_t i = 0, left = inq_strings_tuning.analogies; left && i < inq_string_classes(s->h);
         i++) {
        if (moves[i] == head || !inq_string_takes_characters(s->tester, moves[i]) ||
            inq_is_listed(moves, i, moves[i]))
            continue;
        if (!(is_digit(s, i) && is_digit(s, step.next)) &&
            distance_between(s, head, moves[i]) > FARTHEST / 2)
            continue;
        left--;
        INQ_TRY(test_step(s, step, moves[i], inq_strings_tuning.deeper_analogies));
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
            INQ_TRY(test_state(&s, state, s.models.at[i]));
        for (size_t i = 0; i < INQ_MIN(s.models.size, inq_strings_tuning.analogies); i++)
            INQ_TRY(test_steps(&s, state, s.models.at[i]));
        for (uint32_t i = s.firsts[state]; i < s.firsts[state + 1]; i++)
            INQ_TRY(test_siblings(&s, rule_at(&s, i)));
    }
    return INQ_OK;
}
