/* What the stages of tests share. Most strings are rejected whatever their middle is, so a test
 * puts what it doubts into a context that accepts something similar. */
#include "grammar/strings/learn/tester.h"

#include "grammar/strings/learn/tuning.h"

#include <string.h>

void inq_string_tester_clear(inq_string_tester *t)
{
    inq_names_free(t->tests);
    INQ_FREE(t->rules.at, t->contexts, t->middle.at, t->text.at);
}

/* ---- Contexts ---- */

static size_t length_of(const inq_string_hypothesis *h, inq_string_context context)
{
    return strlen(inq_names_at(h->strings, context.left)) +
           strlen(inq_names_at(h->strings, context.right));
}

/* Offers a state the context that has `before` and `after` inside `outer`. */
static inq_status offer(inq_string_tester *t, uint32_t state, inq_string_context outer,
                        const char *before, const char *after, bool *changed)
{
    inq_string_hypothesis *h = t->hypothesis;
    if (inq_string_is_live(t, state) &&
        length_of(h, t->contexts[state]) <= length_of(h, outer) + strlen(before) + strlen(after))
        return INQ_OK;
    inq_text_reset(&t->text);
    inq_text_format(&t->text, "%s%s", after, inq_names_at(h->strings, outer.right));
    inq_text_format(&h->text, "%s%s", inq_names_at(h->strings, outer.left), before);
    INQ_TRY(t->text.status);
    INQ_TRY(inq_string_keep(h, &t->contexts[state].left));
    *changed = true;
    return inq_names_add(h->strings, inq_text_string(&t->text), &t->contexts[state].right);
}

static inq_status offer_arguments(inq_string_tester *t, inq_string_rule rule, bool *changed)
{
    const inq_string_hypothesis *h = t->hypothesis;
    const inq_string_context outer = t->contexts[inq_string_rule_head(h, rule)];
    if (inq_string_rule_nests(h, rule)) {
        INQ_TRY(offer(t, rule.state, outer, "", inq_string_of(h, rule.next), changed));
        return offer(t, rule.next, outer, inq_string_of(h, rule.state), "", changed);
    }
    char character[8] = "";
    g_unichar_to_utf8(h->alphabet.representatives.at[rule.next], character);
    return offer(t, rule.state, outer, "", character, changed);
}

inq_status inq_string_tester_prepare(inq_string_tester *t)
{
    const inq_string_hypothesis *h = t->hypothesis;
    INQ_TRY(inq_names_new(&t->tests));
    INQ_TRY(inq_string_rules_list(h, &t->rules));
    INQ_TRY(INQ_NEW(t->contexts, h->states.size));
    for (uint32_t state = 0; state < h->states.size; state++) {
        const uint32_t side =
            h->automaton.words.accepting.at[state] ? h->states.at[0].string : INQ_NONE;
        t->contexts[state] = (inq_string_context){side, side};
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = t->rules.size; i-- > 0;)
            if (inq_string_is_live(t, inq_string_rule_head(h, t->rules.at[i])))
                INQ_TRY(offer_arguments(t, t->rules.at[i], &changed));
    }
    size_t live = 0;
    for (size_t i = 0; i < t->rules.size; i++)
        if (inq_string_is_live(t, inq_string_rule_head(h, t->rules.at[i])))
            t->rules.at[live++] = t->rules.at[i];
    t->rules.size = live;
    return INQ_OK;
}

inq_status inq_string_keep_shortest(const inq_string_tester *t, inq_string_contexts *list,
                                    size_t first, size_t most, uint32_t state)
{
    if (!inq_string_is_live(t, state))
        return INQ_OK;
    const inq_string_context context = t->contexts[state];
    for (size_t i = 0; i < list->size; i++)
        if (list->at[i].left == context.left && list->at[i].right == context.right)
            return INQ_OK;
    size_t place = list->size;
    INQ_TRY(INQ_PUSH(*list, context));
    for (; place > first &&
           length_of(t->hypothesis, list->at[place - 1]) > length_of(t->hypothesis, context);
         place--)
        list->at[place] = list->at[place - 1];
    list->at[place] = context;
    list->size = INQ_MIN(list->size, first + most);
    return INQ_OK;
}

inq_status inq_string_near_contexts(const inq_string_tester *t, uint32_t state,
                                    inq_string_contexts *near)
{
    const inq_string_hypothesis *h = t->hypothesis;
    near->size = 0;
    INQ_TRY(INQ_PUSH(*near, t->contexts[state]));
    for (uint32_t i = 0; i < inq_string_classes(h); i++) {
        const uint32_t next = inq_word_moves(&h->automaton.words, state)[i];
        if (next != INQ_NONE && h->automaton.roles.at[next] == INQ_ROLE_PLAIN)
            INQ_TRY(inq_string_keep_shortest(t, near, 1, inq_strings_tuning.near_contexts, next));
    }
    return INQ_OK;
}

/* ---- Making tests ---- */

inq_status inq_string_test(inq_string_tester *t, inq_string_context context)
{
    uint32_t number;
    inq_text_reset(&t->text);
    inq_string_surround(t->hypothesis, context, inq_text_string(&t->middle), &t->text);
    INQ_TRY(t->middle.status);
    INQ_TRY(t->text.status);
    return inq_names_add(t->tests, inq_text_string(&t->text), &number);
}

inq_status inq_string_test_all(inq_string_tester *t, const inq_string_contexts *contexts)
{
    for (size_t i = 0; i < contexts->size; i++)
        INQ_TRY(inq_string_test(t, contexts->at[i]));
    return INQ_OK;
}

void inq_string_test_start(inq_string_tester *t, uint32_t state, gunichar then)
{
    inq_text_reset(&t->middle);
    inq_text_add(&t->middle, inq_string_of(t->hypothesis, state));
    if (then)
        inq_text_add_unichar(&t->middle, then);
}
