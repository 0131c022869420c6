/* Conformance testing for trees of elements, in which @(parent, child) appends a child.
 *
 * The children of an element are a word, and the hypothesis holds a small automaton for them. Each
 * of these is tested on its own, by Chow's W-method: a word that reaches a state, then a few more
 * children, then a word that would complete the element. The hypothesis merges elements that seem
 * alike, so tests go by element and not by state. They leave out what no schema allows, such as a
 * child that is incomplete, and so are far fewer than those for any graphs. */
#include "grammar/format/xml.h"
#include "grammar/learn/tester.h"
#include "grammar/learn/tuning.h"

/* A term, and the state that it leads to. */
typedef struct {
    uint32_t term, state;
} reached_state;

typedef INQ_ARRAY(reached_state) reached_states;

typedef struct {
    inq_tester *tester;
    uint32_t append;      /* the operator */
    uint64_t *roles;      /* by state: a hash of what it does as a child or root; 0 if nothing */
    inq_indices shortest; /* by state: the rule of its next step to one with a role, or INQ_NONE */
    reached_states children; /* for each element and role, the smallest tree */

    /* The element under test. */
    reached_states states;
    inq_indices contexts;      /* one for each of its roles */
    inq_table endings;         /* contexts that append what a state lacks */
    reached_states own, kinds; /* the children that it takes, and one of those that act alike */
} element_tester;

static void element_tester_clear(element_tester *e)
{
    INQ_FREE(e->roles, e->shortest.at, e->children.at, e->states.at, e->contexts.at, e->own.at,
             e->kinds.at);
    inq_table_clear(&e->endings);
}

static uint32_t step(const element_tester *e, uint32_t state, uint32_t child)
{
    return inq_rules_step(e->tester->live, e->append, (uint32_t[]){state, child});
}

static inq_status append(element_tester *e, uint32_t parent, uint32_t child, uint32_t *term)
{
    return inq_term_make(e->tester->algebra, e->append, (uint32_t[]){parent, child}, term);
}

/* Whether the key is new to the table, which then has it. */
static inq_status note(inq_table *table, uint64_t key, bool *is_new)
{
    const uint32_t size = inq_table_size(table);
    uint32_t number;
    INQ_TRY(inq_table_add(table, &key, sizeof key, &number));
    *is_new = number == size;
    return INQ_OK;
}

/* ---- What the hypothesis says ---- */

static inq_status find_roles(element_tester *e)
{
    const inq_rules *live = e->tester->live;
    INQ_AUTO inq_indices queue = {0};
    INQ_TRY(INQ_NEW(e->roles, live->states.size));
    INQ_TRY(INQ_RESIZE(e->shortest, live->states.size));
    for (uint32_t state = 0; state < live->states.size; state++) {
        e->roles[state] = inq_xml_place_hash(live, &e->tester->uses, state);
        e->shortest.at[state] = INQ_NONE;
        if (e->roles[state])
            INQ_TRY(INQ_PUSH(queue, state));
    }
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses heads = {0};
    INQ_TRY(inq_uses_index_heads(live, &heads));
    for (size_t i = 0; i < queue.size; i++) {
        for (INQ_USES_OF(use, &heads, queue.at[i])) {
            const inq_application side = inq_rules_side(live, use->rule);
            if (!side.size || e->roles[side.arguments[0]] ||
                e->shortest.at[side.arguments[0]] != INQ_NONE)
                continue;
            e->shortest.at[side.arguments[0]] = use->rule;
            INQ_TRY(INQ_PUSH(queue, side.arguments[0]));
        }
    }
    return INQ_OK;
}

/* Appends the children that a term in this state lacks. */
static inq_status complete(element_tester *e, uint32_t state, uint32_t *term)
{
    for (uint32_t rule; state != INQ_NONE && (rule = e->shortest.at[state]) != INQ_NONE;
         state = inq_tester_head(e->tester, rule))
        INQ_TRY(inq_tester_step(e->tester, (inq_use){rule, 0}, *term, term));
    return INQ_OK;
}

/* Lists the states of the element whose constant has this rule, and calls them by short words. */
static inq_status explore(element_tester *e, uint32_t rule)
{
    inq_tester *t = e->tester;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table met = {0};
    bool is_new;
    e->states.size = 0;
    INQ_TRY(note(&met, inq_tester_head(t, rule), &is_new));
    INQ_TRY(INQ_PUSH(e->states, (reached_state){t->graphs[rule], inq_tester_head(t, rule)}));
    for (size_t i = 0; i < e->states.size; i++) {
        const reached_state from = e->states.at[i];
        for (INQ_USES_OF(use, &t->uses, from.state)) {
            reached_state to = {.state = inq_tester_head(t, use->rule)};
            if (use->position)
                continue;
            INQ_TRY(note(&met, to.state, &is_new));
            if (!is_new)
                continue;
            INQ_TRY(inq_tester_step(t, *use, from.term, &to.term));
            INQ_TRY(INQ_PUSH(e->states, to));
        }
    }
    return INQ_OK;
}

/* Adds the first of the element's states for each role. */
static inq_status list_roles(element_tester *e, reached_states *list)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table met = {0};
    for (size_t i = 0; i < e->states.size; i++) {
        bool is_new;
        INQ_TRY(note(&met, e->roles[e->states.at[i].state], &is_new));
        if (is_new && e->roles[e->states.at[i].state])
            INQ_TRY(INQ_PUSH(*list, e->states.at[i]));
    }
    return INQ_OK;
}

static inq_status list_own_children(element_tester *e)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table met = {0};
    e->own.size = e->kinds.size = 0;
    for (size_t i = 0; i < e->children.size; i++) {
        uint64_t moves = 0;
        for (size_t k = 0; k < e->states.size; k++) {
            const uint32_t to = step(e, e->states.at[k].state, e->children.at[i].state);
            moves += to == INQ_NONE ? 0 : inq_mix((k + 1) << 32 | to);
        }
        bool is_new;
        INQ_TRY(note(&met, moves, &is_new));
        if (moves)
            INQ_TRY(INQ_PUSH(e->own, e->children.at[i]));
        if (moves && is_new)
            INQ_TRY(INQ_PUSH(e->kinds, e->children.at[i]));
    }
    return INQ_OK;
}

static inq_status choose_element(element_tester *e, uint32_t rule)
{
    INQ_AUTO reached_states roles = {0};
    INQ_TRY(explore(e, rule));
    INQ_TRY(list_roles(e, &roles));
    e->contexts.size = 0;
    for (size_t i = 0; i < roles.size; i++)
        INQ_TRY(INQ_PUSH(e->contexts, inq_tester_final_context(e->tester, roles.at[i].state)));
    inq_table_clear(&e->endings);
    for (size_t i = 0; i < e->states.size; i++) {
        uint32_t ending, number;
        INQ_TRY(inq_term_hole(e->tester->algebra, 0, &ending));
        INQ_TRY(complete(e, e->states.at[i].state, &ending));
        INQ_TRY(inq_table_add(&e->endings, &ending, sizeof ending, &number));
    }
    return list_own_children(e);
}

/* ---- Tests of one element ---- */

static inq_status try_element(element_tester *e, uint32_t term)
{
    for (size_t i = 0; i < e->contexts.size; i++)
        INQ_TRY(inq_tester_try(e->tester, e->contexts.at[i], term));
    return INQ_OK;
}

static inq_status try_completed(element_tester *e, uint32_t state, uint32_t term)
{
    INQ_TRY(complete(e, state, &term));
    return try_element(e, term);
}

static inq_status try_endings(element_tester *e, uint32_t term)
{
    for (uint32_t i = 0, whole; i < inq_table_size(&e->endings); i++) {
        INQ_TRY(
            inq_term_substitute(e->tester->algebra, inq_number_at(&e->endings, i), term, &whole));
        INQ_TRY(try_element(e, whole));
    }
    return INQ_OK;
}

/* The state as it is, and as the root: once an element is known to be one, its tests are smaller.
 */
static inq_status test_alone(element_tester *e, reached_state from)
{
    if (e->roles[from.state])
        INQ_TRY(inq_tester_try(e->tester, INQ_NONE, from.term));
    return try_endings(e, from.term);
}

/* Any one child, and then what the state lacked before, or would lack. */
static inq_status test_insertions(element_tester *e, reached_state from)
{
    for (size_t i = 0; i < e->children.size; i++) {
        const uint32_t to = step(e, from.state, e->children.at[i].state);
        uint32_t term;
        INQ_TRY(append(e, from.term, e->children.at[i].term, &term));
        INQ_TRY(try_completed(e, to == INQ_NONE ? from.state : to, term));
    }
    return INQ_OK;
}

/* Any one child, and then what any state lacks. */
static inq_status test_replacements(element_tester *e, reached_state from)
{
    for (size_t i = 0; i < e->children.size; i++) {
        uint32_t term;
        INQ_TRY(append(e, from.term, e->children.at[i].term, &term));
        INQ_TRY(try_endings(e, term));
    }
    return INQ_OK;
}

/* Each child that may come next, followed by each kind of child, and by itself. Finds that <prefer>
 * was merged with <default>, although only the latter must be the last child of an <alias>. */
static inq_status test_moves(element_tester *e, reached_state from)
{
    for (size_t i = 0; i < e->own.size; i++) {
        const reached_state child = e->own.at[i];
        const uint32_t to = step(e, from.state, child.state);
        uint32_t once, term;
        if (to == INQ_NONE)
            continue;
        INQ_TRY(append(e, from.term, child.term, &once));
        for (size_t k = 0; k < e->kinds.size; k++) {
            const uint32_t then = step(e, to, e->kinds.at[k].state);
            INQ_TRY(append(e, once, e->kinds.at[k].term, &term));
            INQ_TRY(try_completed(e, then == INQ_NONE ? to : then, term));
        }
        term = once;
        for (uint32_t turn = to == from.state ? inq_grammar_tuning.loop_turns : 2; --turn;)
            INQ_TRY(append(e, term, child.term, &term));
        INQ_TRY(try_completed(e, to, term));
    }
    return INQ_OK;
}

/* The shortest sequences of these children, all of a length or none. Each is tried as it is, and
 * followed by what the state lacks, and the shorter ones also by what any state lacks. */
static inq_status try_sequences(element_tester *e, reached_state from,
                                const reached_states *children, size_t most)
{
    INQ_AUTO inq_indices words = {0}; /* by length */
    INQ_TRY(INQ_PUSH(words, from.term));
    for (size_t length = 1, next = 0; length <= inq_grammar_tuning.most_children; length++) {
        const size_t end = words.size;
        const size_t tests = (end - 1 + (end - next) * children->size) * e->contexts.size;
        const bool are_few = tests * inq_table_size(&e->endings) <= most / 2;
        if (tests > most)
            break;
        for (; next < end && inq_tester_passing(e->tester); next++) {
            for (size_t i = 0; i < children->size; i++) {
                uint32_t word;
                INQ_TRY(append(e, words.at[next], children->at[i].term, &word));
                INQ_TRY(INQ_PUSH(words, word));
                INQ_TRY(try_element(e, word));
                INQ_TRY(are_few ? try_endings(e, word) : try_completed(e, from.state, word));
            }
        }
    }
    return INQ_OK;
}

/* A small schema hides less, and its user expects a short run. */
static size_t tests_for(const element_tester *e, size_t most)
{
    const size_t size = INQ_MIN(e->children.size, most);
    return INQ_MIN(most, inq_grammar_tuning.tests_per_triple * size * size * size);
}

/* Finds a branch (b, a, c) that no example takes, of children that the element is known to have. */
static inq_status test_own_sequences(element_tester *e, reached_state from)
{
    const bool are_few = e->own.size <= inq_grammar_tuning.few_children;
    const size_t most = tests_for(e, inq_grammar_tuning.own_sequences);
    return try_sequences(e, from, are_few ? &e->own : &e->kinds, most);
}

static size_t most_for_any(const element_tester *e)
{
    return tests_for(e, inq_grammar_tuning.most_sequences / e->children.size);
}

/* The same with any children, which only a small schema affords. */
static inq_status test_any_sequences(element_tester *e, reached_state from)
{
    return try_sequences(e, from, &e->children, most_for_any(e) / e->states.size);
}

/* Any children, `length` of them, and then a move to the state `to`. */
static inq_status try_before(element_tester *e, uint32_t term, uint32_t length, uint32_t child,
                             uint32_t to)
{
    if (!length) {
        INQ_TRY(append(e, term, child, &term));
        return try_completed(e, to, term);
    }
    for (size_t i = 0; i < e->children.size && inq_tester_passing(e->tester); i++) {
        uint32_t longer;
        INQ_TRY(append(e, term, e->children.at[i].term, &longer));
        INQ_TRY(try_before(e, longer, length - 1, child, to));
    }
    return INQ_OK;
}

/* Any one or two children before each way to leave the state. Finds the a of (a?, b, c)?, which the
 * shortest ending misses since it is empty. */
static inq_status test_prefixes(element_tester *e, reached_state from)
{
    const size_t size = e->children.size;
    const bool takes_pairs = size * size * e->states.size <= most_for_any(e);
    for (size_t k = 0; k < e->kinds.size; k++) {
        const uint32_t to = step(e, from.state, e->kinds.at[k].state);
        if (to == INQ_NONE || to == from.state)
            continue;
        for (uint32_t length = 1; length <= 1U + takes_pairs; length++)
            INQ_TRY(try_before(e, from.term, length, e->kinds.at[k].term, to));
    }
    return INQ_OK;
}

inq_status inq_try_elements(inq_tester *t)
{
    static inq_status (*const stages[])(element_tester *, reached_state) = {
        test_alone,         test_insertions, test_replacements, test_moves,
        test_own_sequences, test_prefixes,   test_any_sequences};
    INQ_AUTO_CLEAR(element_tester_clear) element_tester e = {t};
    const uint32_t constants = (uint32_t)t->live->states.size; /* where `uses` files them */
    INQ_TRY(inq_operator_tree(t->algebra, "@", 2, &e.append));
    INQ_TRY(find_roles(&e));
    for (INQ_USES_OF(constant, &t->uses, constants)) {
        INQ_TRY(explore(&e, constant->rule));
        INQ_TRY(list_roles(&e, &e.children));
    }
    for (size_t stage = 0; stage < INQ_COUNT_OF(stages) && inq_tester_passing(t); stage++) {
        for (INQ_USES_OF(constant, &t->uses, constants)) {
            if (inq_tester_passing(t))
                INQ_TRY(choose_element(&e, constant->rule));
            for (size_t i = 0; i < e.states.size && inq_tester_passing(t); i++)
                INQ_TRY(stages[stage](&e, e.states.at[i]));
        }
        INQ_TRY(inq_tester_flush(t));
    }
    return INQ_OK;
}
