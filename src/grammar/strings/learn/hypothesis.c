/* The tree learner's lazy method, on the terms of pushdown.h. Each state has a string, a rule finds
 * its state by being sifted through a discrimination tree, and a counterexample is searched by
 * bisection for the one step at fault (Rivest and Schapire).
 *
 * Two things are particular to strings. A step may be at fault because its character differs from
 * the one that represents its class; the class is then split, by the same context. And there is no
 * dead leaf: most rules are dead, and to sift one there would take a question for each state. */
#include "grammar/strings/learn/hypothesis.h"

#include "grammar/strings/learn/membership.h"
#include "grammar/strings/learn/nesting.h"

void inq_string_hypothesis_clear(inq_string_hypothesis *h)
{
    inq_string_alphabet_clear(&h->alphabet);
    inq_pushdown_clear(&h->automaton);
    inq_names_free(h->strings);
    inq_table_clear(&h->sorts);
    INQ_FREE(h->states.at, h->nodes.at, h->roots.at, h->discriminators.at, h->text.at, h->run.at);
    *h = (inq_string_hypothesis){h->queries, h->lexer, h->most_states};
}

static uint32_t class_of(const inq_string_hypothesis *h, gunichar character)
{
    return inq_string_alphabet_class(&h->alphabet, character);
}

inq_status inq_string_hypothesis_accepts(inq_string_hypothesis *h, const char *string,
                                         bool *accepted)
{
    h->run.size = 0;
    INQ_TRY(INQ_PUSH(h->run, 0));
    for (; *string && h->run.size; string = g_utf8_next_char(string))
        INQ_TRY(inq_pushdown_step(&h->automaton, class_of(h, g_utf8_get_char(string)), &h->run));
    *accepted = h->run.size == 1 && h->automaton.words.accepting.at[h->run.at[0]];
    return INQ_OK;
}

/* ---- Rules ---- */

uint32_t inq_string_rule_head(const inq_string_hypothesis *h, inq_string_rule rule)
{
    if (inq_string_rule_nests(h, rule))
        return inq_pushdown_join(&h->automaton, (inq_nest){rule.state, rule.next});
    return inq_word_moves(&h->automaton.words, rule.state)[rule.next];
}

static inq_status set_head(inq_string_hypothesis *h, inq_string_rule rule, uint32_t head)
{
    if (inq_string_rule_nests(h, rule))
        return inq_pushdown_set_nest(&h->automaton, (inq_nest){rule.state, rule.next}, head);
    inq_word_moves(&h->automaton.words, rule.state)[rule.next] = head;
    return INQ_OK;
}

inq_string_sort inq_string_rule_sort(const inq_string_hypothesis *h, inq_string_rule rule)
{
    inq_string_sort sort = inq_string_sort_of(h, rule.state);
    if (inq_string_rule_nests(h, rule))
        return (inq_string_sort){.within = sort.within};
    const gunichar character = h->alphabet.representatives.at[rule.next];
    sort.role = inq_lexer_step(h->lexer, &sort.lexer, character);
    sort.opens = sort.role == INQ_ROLE_OPEN ? character : 0;
    return sort;
}

void inq_string_rule_write(const inq_string_hypothesis *h, inq_string_rule rule, inq_text *text)
{
    inq_text_add(text, inq_string_of(h, rule.state));
    inq_string_rule_write_end(h, rule, text);
}

void inq_string_rule_write_end(const inq_string_hypothesis *h, inq_string_rule rule, inq_text *text)
{
    if (inq_string_rule_nests(h, rule))
        inq_text_add(text, inq_string_of(h, rule.next));
    else
        inq_text_add_unichar(text, h->alphabet.representatives.at[rule.next]);
}

inq_status inq_string_rules_list(const inq_string_hypothesis *h, inq_string_rules *rules)
{
    rules->size = 0;
    for (uint32_t state = 0; state < h->states.size; state++)
        for (uint32_t i = 0; i < inq_string_classes(h); i++)
            if (inq_word_moves(&h->automaton.words, state)[i] != INQ_NONE)
                INQ_TRY(INQ_PUSH(*rules, (inq_string_rule){state, i}));
    for (uint32_t i = 0; i < h->automaton.joined.size; i++) {
        const inq_nest nest = inq_pushdown_nest(&h->automaton, i);
        INQ_TRY(INQ_PUSH(*rules, (inq_string_rule){nest.opened, nest.closed}));
    }
    return INQ_OK;
}

/* ---- Questions ---- */

static inq_status add_question(inq_string_hypothesis *h, inq_string_context context,
                               inq_string_rule rule, inq_confidence confidence, uint32_t *number)
{
    INQ_AUTO inq_text text = {0};
    inq_text_add(&text, inq_names_at(h->strings, context.left));
    inq_string_rule_write(h, rule, &text);
    inq_text_add(&text, inq_names_at(h->strings, context.right));
    INQ_TRY(text.status);
    return inq_string_add(h->queries, text.at, confidence, number);
}

static inq_status ask_rule(inq_string_hypothesis *h, inq_string_context context,
                           inq_string_rule rule, inq_confidence confidence, bool *accepted)
{
    uint32_t number;
    INQ_TRY(add_question(h, context, rule, confidence, &number));
    INQ_TRY(inq_queries_flush(h->queries));
    *accepted = inq_string_is_accepted(h->queries, number);
    return INQ_OK;
}

static inq_status ask_state(inq_string_hypothesis *h, inq_string_context context, uint32_t state,
                            inq_confidence confidence, bool *accepted)
{
    INQ_AUTO inq_text text = {0};
    inq_string_surround(h, context, inq_string_of(h, state), &text);
    INQ_TRY(text.status);
    return inq_string_ask(h->queries, inq_text_string(&text), confidence, accepted);
}

/* ---- States ---- */

/* Makes a state of the scratch text. The first of its sort is the root of a new tree. */
static inq_status add_state(inq_string_hypothesis *h, inq_string_sort sort)
{
    const uint32_t number = (uint32_t)h->states.size;
    inq_string_state state = {.leaf = (uint32_t)h->nodes.size};
    bool accepting = false;
    if (number >= h->most_states)
        return INQ_FAIL_OPTION(INQ_TOO_LARGE, "most_states",
                               "the grammar has grown past %s, as it does if the black box counts "
                               "or compares parts of a string; " INQ_BEYOND_STRINGS,
                               INQ_COUNTED(number, "nonterminal"));
    INQ_TRY(inq_string_keep(h, &state.string));
    if (sort.role == INQ_ROLE_PLAIN && !sort.within)
        INQ_TRY(inq_string_ask(h->queries, inq_names_at(h->strings, state.string), INQ_CONFIRMED,
                               &accepting));
    INQ_TRY(inq_table_add(&h->sorts, &sort, sizeof sort, &state.sort));
    if (state.sort == h->roots.size) {
        INQ_TRY(INQ_PUSH(h->roots, state.leaf));
        INQ_TRY(inq_forest_add_root(&h->nodes, number));
    }
    INQ_TRY(INQ_PUSH(h->states, state));
    return inq_pushdown_add(&h->automaton, sort.role, accepting);
}

inq_status inq_string_hypothesis_start(inq_string_hypothesis *h, const inq_names *examples)
{
    INQ_TRY(inq_names_new(&h->strings));
    INQ_TRY(inq_string_alphabet_init(&h->alphabet, examples, h->lexer));
    h->automaton.words.symbols = (uint32_t)h->alphabet.classes.size;
    INQ_TRY(add_state(h, (inq_string_sort){0}));
    for (uint32_t i = 0; i < h->lexer->bracket_count; i++) {
        const gunichar *last = h->lexer->brackets[i].characters;
        while (last[1])
            last++;
        uint32_t *entry = &h->automaton.entries.at[class_of(h, *last)];
        if (h->lexer->brackets[i].role != INQ_ROLE_OPEN || *entry != INQ_NONE)
            continue;
        INQ_TRY(add_state(h, (inq_string_sort){.within = *last}));
        *entry = (uint32_t)h->states.size - 1;
    }
    return INQ_OK;
}

static uint32_t root_of(const inq_string_hypothesis *h, inq_string_rule rule)
{
    const inq_string_sort sort = inq_string_rule_sort(h, rule);
    const uint32_t number = inq_table_find(&h->sorts, &sort, sizeof sort);
    return number == INQ_NONE ? INQ_NONE : h->roots.at[number];
}

typedef struct {
    inq_string_hypothesis *hypothesis;
    const inq_string_rule *rules;
    uint32_t *questions; /* the latest about each */
} string_sifting;

static inq_status ask_level(void *self, inq_sifted_rules *level)
{
    const string_sifting *s = self;
    inq_string_hypothesis *h = s->hypothesis;
    for (size_t i = 0; i < level->size; i++)
        INQ_TRY(add_question(h, h->discriminators.at[h->nodes.at[level->at[i].node].context],
                             s->rules[level->at[i].rule], INQ_WORKING, &s->questions[i]));
    INQ_TRY(inq_queries_flush(h->queries));
    for (size_t i = 0; i < level->size; i++)
        level->at[i].accepted = inq_string_is_accepted(h->queries, s->questions[i]);
    return INQ_OK;
}

static inq_status reach_leaf(void *self, uint32_t rule, uint32_t leaf)
{
    const string_sifting *s = self;
    return set_head(s->hypothesis, s->rules[rule], s->hypothesis->nodes.at[leaf].state);
}

/* Finds the rules' heads, from the node `first` or else from their roots. */
static inq_status sift(inq_string_hypothesis *h, const inq_string_rule *rules, size_t size,
                       uint32_t first)
{
    INQ_AUTO uint32_t *questions = NULL;
    INQ_AUTO inq_sifted_rules sifted = {0};
    INQ_TRY(INQ_NEW(questions, size));
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(INQ_PUSH(sifted,
                         (inq_sifted_rule){i, first == INQ_NONE ? root_of(h, rules[i]) : first}));
    string_sifting s = {h, rules, questions};
    return inq_forest_sift(&h->nodes, &sifted, (inq_sifter){ask_level, reach_leaf, &s});
}

static inq_status add_rule(inq_string_hypothesis *h, inq_string_rule rule)
{
    if (root_of(h, rule) == INQ_NONE) {
        inq_string_rule_write(h, rule, &h->text);
        INQ_TRY(add_state(h, inq_string_rule_sort(h, rule)));
    }
    return sift(h, &rule, 1, INQ_NONE);
}

/* Makes a state of a rule that the context tells from its head. */
static inq_status split_state(inq_string_hypothesis *h, inq_string_rule rule,
                              inq_string_context context)
{
    const uint32_t old = inq_string_rule_head(h, rule), new = (uint32_t)h->states.size;
    const uint32_t split = h->states.at[old].leaf, number = (uint32_t)h->discriminators.size;
    INQ_AUTO inq_string_rules rules = {0};
    bool accepted;
    INQ_TRY(ask_state(h, context, old, INQ_CONFIRMED, &accepted));
    INQ_TRY(ask_rule(h, context, rule, INQ_CONFIRMED, &accepted));
    inq_string_rule_write(h, rule, &h->text);
    INQ_TRY(add_state(h, inq_string_sort_of(h, old)));
    INQ_TRY(INQ_PUSH(h->discriminators, context));
    INQ_TRY(inq_forest_split(&h->nodes, split, number, !accepted, new));
    h->states.at[new].leaf = h->nodes.at[split].children[accepted];
    h->states.at[old].leaf = h->nodes.at[split].children[!accepted];

    size_t moved = 0;
    INQ_TRY(inq_string_rules_list(h, &rules));
    for (size_t i = 0; i < rules.size; i++)
        if (inq_string_rule_head(h, rules.at[i]) == old)
            rules.at[moved++] = rules.at[i];
    return sift(h, rules.at, moved, split);
}

/* ---- Classes ---- */

static inq_status add_members(inq_string_hypothesis *h, inq_string_rule rule,
                              inq_string_context context, uint32_t *numbers)
{
    for (uint32_t i = 0; i < h->alphabet.classes.size; i++) {
        if (h->alphabet.classes.at[i] != rule.next)
            continue;
        inq_text_add(&h->text, inq_names_at(h->strings, context.left));
        inq_text_add(&h->text, inq_string_of(h, rule.state));
        inq_text_add_unichar(&h->text, inq_string_alphabet_at(&h->alphabet, i));
        inq_text_add(&h->text, inq_names_at(h->strings, context.right));
        INQ_TRY(h->text.status);
        INQ_TRY(inq_string_add(h->queries, h->text.at, INQ_CONFIRMED, &numbers[i]));
        inq_text_reset(&h->text);
    }
    return inq_queries_flush(h->queries);
}

/* The characters of the rule's class that have this verdict in its place become a class. That gets
 * a rule wherever the old class has one. */
static inq_status split_class(inq_string_hypothesis *h, inq_string_rule rule,
                              inq_string_context context, bool accepted)
{
    const uint32_t class = inq_string_classes(h);
    INQ_AUTO uint32_t *numbers = NULL;
    INQ_AUTO inq_string_rules rules = {0};
    INQ_TRY(INQ_NEW(numbers, h->alphabet.classes.size));
    INQ_TRY(add_members(h, rule, context, numbers));
    for (uint32_t i = 0; i < h->alphabet.classes.size; i++) {
        if (h->alphabet.classes.at[i] != rule.next ||
            inq_string_is_accepted(h->queries, numbers[i]) != accepted)
            continue;
        if (class == inq_string_classes(h))
            INQ_TRY(INQ_PUSH(h->alphabet.representatives, inq_string_alphabet_at(&h->alphabet, i)));
        h->alphabet.classes.at[i] = class;
    }
    for (uint32_t state = 0; state < h->states.size; state++)
        if (inq_word_moves(&h->automaton.words, state)[rule.next] != INQ_NONE)
            INQ_TRY(INQ_PUSH(rules, (inq_string_rule){state, class}));
    return sift(h, rules.at, rules.size, INQ_NONE);
}

/* ---- Counterexamples ---- */

typedef struct {
    inq_string_rule rule;
    uint32_t head;
    uint32_t outer;   /* the step that opened the pair around it, or INQ_NONE */
    const char *rest; /* of the string */
} run_step;

typedef INQ_ARRAY(run_step) run_steps;

/* Only the last step may lack a head. */
static inq_status trace(const inq_string_hypothesis *h, const char *string, run_steps *steps)
{
    for (uint32_t state = 0, outer = INQ_NONE; state != INQ_NONE;) {
        const bool joins = h->automaton.roles.at[state] == INQ_ROLE_CLOSE;
        inq_string_rule rule;
        if (joins) {
            assert(outer != INQ_NONE); /* the string is balanced */
            rule = (inq_string_rule){steps->at[outer].head, state};
            outer = steps->at[outer].outer;
        } else if (*string) {
            rule = (inq_string_rule){state, class_of(h, g_utf8_get_char(string))};
            string = g_utf8_next_char(string);
        } else {
            break;
        }
        state = inq_string_rule_head(h, rule);
        INQ_TRY(INQ_PUSH(*steps, (run_step){rule, state, outer, string}));
        if (state != INQ_NONE && h->automaton.roles.at[state] == INQ_ROLE_OPEN) {
            outer = (uint32_t)steps->size - 1;
            state = h->automaton.entries.at[rule.next];
        }
    }
    return INQ_OK;
}

static inq_status context_of(inq_string_hypothesis *h, const run_step *steps, size_t step,
                             inq_string_context *context)
{
    INQ_AUTO inq_indices opened = {0};
    for (uint32_t i = steps[step].outer; i != INQ_NONE; i = steps[i].outer)
        INQ_TRY(INQ_PUSH(opened, steps[i].head));
    while (opened.size)
        inq_text_add(&h->text, inq_string_of(h, opened.at[--opened.size]));
    INQ_TRY(inq_string_keep(h, &context->left));
    return inq_names_add(h->strings, steps[step].rest, &context->right);
}

/* The verdict holds while the steps before `low` are replaced by their states' strings, and no
 * longer once step `high` is, or that step has no rule. */
inq_status inq_string_hypothesis_repair(inq_string_hypothesis *h, const char *string, bool accepted)
{
    INQ_AUTO run_steps steps = {0};
    inq_string_context context;
    bool verdict;
    INQ_TRY(trace(h, string, &steps));
    assert(steps.size);
    size_t low = 0, high = steps.size - 1;
    for (size_t middle = high - 1; low < high; middle = (low + high) / 2) {
        INQ_TRY(context_of(h, steps.at, middle, &context));
        INQ_TRY(ask_state(h, context, steps.at[middle].head, INQ_WORKING, &verdict));
        if (verdict == accepted)
            low = middle + 1;
        else
            high = middle;
    }
    const run_step step = steps.at[low];
    INQ_TRY(context_of(h, steps.at, low, &context));
    INQ_TRY(ask_rule(h, context, step.rule, INQ_CONFIRMED, &verdict));
    if (verdict != accepted)
        return split_class(h, step.rule, context, accepted);
    return step.head == INQ_NONE ? add_rule(h, step.rule) : split_state(h, step.rule, context);
}
