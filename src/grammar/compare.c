/* Smallest witnesses of ambiguity and of difference: two goals for one search over sets. */
#include "grammar/dag.h"
#include "grammar/grammar.h"
#include "grammar/subsets.h"
#include "grammar/syntax.h"

/* Nonterminals come before the states of inner parts, so only the second state need be checked. */
static bool has_two_nonterminals(const void *grammar, const uint32_t *states, size_t size)
{
    return size > 1 && states[1] < inq_names_size(((const inq_grammar *)grammar)->names);
}

static inq_status find_witness(inq_subsets *subsets, inq_dag **witness)
{
    INQ_TRY(inq_subsets_search(subsets));
    if (subsets->goal == INQ_NONE)
        return INQ_OK;
    return inq_dag_from_term(&subsets->algebra, subsets->smallest.at[subsets->goal], witness);
}

inq_status inq_grammar_ambiguity(const inq_grammar *grammar, uint32_t most_states,
                                 inq_dag **witness)
{
    INQ_AUTO_CLEAR(inq_subsets_clear)
    inq_subsets subsets = {.rules = &grammar->rules,
                           .most_states = most_states,
                           .keeps_useless = true,
                           .is_goal = has_two_nonterminals,
                           .context = grammar};
    *witness = NULL;
    return find_witness(&subsets, witness);
}

/* The states of the first table come first. */
typedef struct {
    const inq_rules *rules;
    size_t first_states;
} disjoint_union;

static inq_status append(inq_rules *both, inq_algebra *algebra, const inq_rules *rules)
{
    const uint32_t offset = (uint32_t)both->states.size;
    INQ_TRY(INQ_APPEND(both->states, rules->states.at, rules->states.size));
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        uint32_t op, arguments[INQ_MOST_TARGETS];
        for (uint32_t i = 0; i < side.size; i++)
            arguments[i] = offset + side.arguments[i];
        INQ_TRY(inq_operator_copy(algebra, rules->algebra, side.op, &op));
        INQ_TRY(inq_rules_add(both, offset + rules->list.at[rule].head, op, arguments));
    }
    return INQ_OK;
}

static bool accepts(const disjoint_union *both, bool first, const uint32_t *states, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if ((states[i] < both->first_states) == first &&
            both->rules->states.at[states[i]].accepting)
            return true;
    return false;
}

static bool disagree(const void *both, const uint32_t *states, size_t size)
{
    return accepts(both, true, states, size) != accepts(both, false, states, size);
}

static inq_status find_difference(const inq_grammar *first, const inq_grammar *second,
                                  uint32_t most_states, inq_dag **witness, bool *in_first)
{
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    INQ_AUTO_CLEAR(inq_rules_clear) inq_rules rules = {.algebra = &algebra};
    const disjoint_union both = {&rules, first->rules.states.size};
    INQ_AUTO_CLEAR(inq_subsets_clear)
    inq_subsets subsets = {
        .rules = &rules, .most_states = most_states, .is_goal = disagree, .context = &both};
    INQ_TRY(append(&rules, &algebra, &first->rules));
    INQ_TRY(append(&rules, &algebra, &second->rules));
    INQ_TRY(find_witness(&subsets, witness));
    if (*witness) {
        size_t bytes;
        const uint32_t *states = inq_table_key(&subsets.sets, subsets.goal, &bytes);
        *in_first = accepts(&both, true, states, bytes / sizeof *states);
    }
    return INQ_OK;
}

static void grammar_pair_clear(inq_grammar *(*pair)[2])
{
    inq_grammar_free((*pair)[0]);
    inq_grammar_free((*pair)[1]);
}

static inq_status find_text(const inq_text_codec *codec, const inq_grammar *const given[2],
                            inq_dag **witness, bool *in_first)
{
    INQ_AUTO inq_text text = {0};
    g_autoptr(inq_dag) found = NULL;
    INQ_TRY(codec->differ(given, &text, in_first));
    if (!text.size)
        return INQ_OK;
    INQ_TRY(INQ_NEW(found, 1));
    INQ_TRY(codec->encode(NULL, text.at, &found->algebra, &found->term));
    INQ_TRY(inq_text_finish(&text, &found->text));
    *witness = g_steal_pointer(&found);
    return INQ_OK;
}

inq_status inq_grammar_difference(const inq_grammar *first, const inq_grammar *second,
                                  uint32_t most_states, inq_dag **witness, bool *in_first)
{
    *witness = NULL;
    *in_first = false;
    if (first->syntax && second->syntax && first->syntax != second->syntax)
        return INQ_FAIL(INQ_BAD_INPUT, "a grammar of %s cannot be compared with one of %s",
                        inq_syntax_names[first->syntax], inq_syntax_names[second->syntax]);
    const inq_text_codec *codec = inq_codec_of(first->syntax ? first->syntax : second->syntax);
    if (!codec)
        return find_difference(first, second, most_states, witness, in_first);
    if (codec->differ)
        return find_text(codec, (const inq_grammar *const[]){first, second}, witness, in_first);

    INQ_AUTO_CLEAR(grammar_pair_clear) inq_grammar *aligned[2] = {NULL};
    g_autoptr(inq_dag) found = NULL;
    INQ_TRY(codec->align((const inq_grammar *const[]){first, second}, aligned));
    INQ_TRY(find_difference(aligned[0], aligned[1], most_states, &found, in_first));
    if (!found)
        return INQ_OK;
    INQ_AUTO inq_text text = {0};
    const inq_status status =
        codec->decode(aligned[!*in_first], &found->algebra, found->term, NULL, &text);
    if (status != INQ_BAD_INPUT)
        INQ_TRY(status == INQ_OK ? inq_text_finish(&text, &found->text) : status);
    *witness = g_steal_pointer(&found);
    return INQ_OK;
}
