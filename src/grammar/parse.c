/* Parsing: the set of states that derive each subterm, bottom-up.
 *
 * A graph has one term up to the bracketing of its bundles, and bundle rules are associative, so
 * any one term decides. Sets are numbered and steps between them remembered, which is the subset
 * construction done only where the input leads. Most edges then cost one look-up, where the
 * paper's bound is quadratic in the graph. */
#include "grammar/corpus.h"
#include "grammar/dag.h"
#include "grammar/grammar.h"
#include "grammar/print.h"
#include "grammar/syntax.h"
#include "io/quote.h"

#include <assert.h>

enum {
    EMPTY_SET,
    NAMES_SHOWN = 8,
    CHARACTERS_SHOWN = 60,
    MOST_SET_BYTES = 1 << 28
};

/* A rule that applies; `swapped` if to a bundle's arguments the other way round. */
typedef struct {
    uint32_t rule;
    bool swapped;
} rule_match;

typedef INQ_ARRAY(rule_match) match_list;

struct inq_parse {
    const inq_grammar *grammar;
    const inq_corpus *corpus;
    inq_corpus *encoded;        /* takes its place, if the grammar reads texts in its own symbols */
    const inq_algebra *algebra; /* of the graphs */
    uint32_t *operators;        /* the grammar's number for each of that algebra's */
    inq_table sets;
    uint32_t *set_of; /* for each term */

    /* The rules by their operator and first argument, as chains. */
    inq_table chain_keys;
    inq_indices chains;
    uint32_t *next;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_parse, inq_parse_free)

typedef struct {
    const uint32_t *states;
    size_t size;
} state_set;

static state_set states_of(const inq_parse *parse, uint32_t term)
{
    size_t bytes;
    const uint32_t *states = inq_table_key(&parse->sets, parse->set_of[term], &bytes);
    return (state_set){states, bytes / sizeof *states};
}

static bool derives(const inq_parse *parse, uint32_t state, uint32_t term)
{
    const state_set set = states_of(parse, term);
    return set.size && set.states[inq_sorted_place(set.states, set.size, state)] == state;
}

static inq_status index_rules(inq_parse *parse)
{
    const inq_rules *rules = &parse->grammar->rules;
    INQ_TRY(INQ_NEW(parse->next, rules->list.size));
    for (uint32_t rule = (uint32_t)rules->list.size; rule-- > 0;) {
        const inq_application side = inq_rules_side(rules, rule);
        const uint32_t key[] = {side.op, side.size ? side.arguments[0] : INQ_NONE};
        uint32_t chain;
        INQ_TRY(inq_table_add(&parse->chain_keys, key, sizeof key, &chain));
        if (chain == parse->chains.size)
            INQ_TRY(INQ_PUSH(parse->chains, INQ_NONE));
        parse->next[rule] = parse->chains.at[chain];
        parse->chains.at[chain] = rule;
    }
    return INQ_OK;
}

static inq_status match_in_order(const inq_parse *parse, inq_application node, bool swapped,
                                 match_list *matches)
{
    const state_set firsts =
        node.size ? states_of(parse, node.arguments[0]) : (state_set){&(uint32_t){INQ_NONE}, 1};
    for (size_t i = 0; i < firsts.size; i++) {
        const uint32_t key[] = {parse->operators[node.op], firsts.states[i]};
        const uint32_t chain = inq_table_find(&parse->chain_keys, key, sizeof key);
        for (uint32_t rule = chain == INQ_NONE ? INQ_NONE : parse->chains.at[chain];
             rule != INQ_NONE; rule = parse->next[rule]) {
            const inq_application side = inq_rules_side(&parse->grammar->rules, rule);
            uint32_t k = 1;
            while (k < node.size && derives(parse, side.arguments[k], node.arguments[k]))
                k++;
            if (k >= node.size)
                INQ_TRY(INQ_PUSH(*matches, (rule_match){rule, swapped}));
        }
    }
    return INQ_OK;
}

/* The rules that apply at the top of a term whose arguments have their sets. */
static inq_status match_rules(const inq_parse *parse, uint32_t term, match_list *matches)
{
    const inq_application node = inq_term_at(parse->algebra, term);
    matches->size = 0;
    INQ_TRY(match_in_order(parse, node, false, matches));
    if (inq_operator_at(parse->algebra, node.op).kind != INQ_BUNDLE)
        return INQ_OK;
    const uint32_t swapped[] = {node.arguments[1], node.arguments[0]};
    return match_in_order(parse, (inq_application){node.op, 2, swapped}, true, matches);
}

typedef struct {
    inq_table steps; /* each key is an operator and sets */
    inq_indices outcomes;
    match_list matches;
    inq_indices heads;
} step_cache;

static inq_status find_set(inq_parse *parse, step_cache *known, uint32_t term)
{
    const inq_application node = inq_term_at(parse->algebra, term);
    uint32_t key[1 + INQ_MOST_TARGETS], step;
    key[0] = parse->operators[node.op];
    if (key[0] == INQ_NONE)
        return INQ_OK;
    for (uint32_t i = 0; i < node.size; i++)
        key[1 + i] = parse->set_of[node.arguments[i]];
    INQ_TRY(inq_table_add(&known->steps, key, (1 + node.size) * sizeof *key, &step));
    if (step < known->outcomes.size) {
        parse->set_of[term] = known->outcomes.at[step];
        return INQ_OK;
    }

    if (parse->sets.bytes.size > MOST_SET_BYTES)
        return INQ_FAIL(
            INQ_TOO_LARGE,
            "the grammar is so ambiguous that the sets of nonterminals for these graphs "
            "fill %d MiB, the limit; parse fewer graphs at a time",
            MOST_SET_BYTES >> 20);
    INQ_TRY(match_rules(parse, term, &known->matches));
    INQ_TRY(INQ_RESIZE(known->heads, known->matches.size));
    uint32_t *heads = known->heads.at;
    for (size_t i = 0; i < known->matches.size; i++)
        heads[i] = parse->grammar->rules.list.at[known->matches.at[i].rule].head;
    inq_indices_sort(heads, known->heads.size);
    size_t distinct = 0;
    for (size_t i = 0; i < known->heads.size; i++)
        if (!distinct || heads[i] != heads[distinct - 1])
            heads[distinct++] = heads[i];
    INQ_TRY(inq_table_add(&parse->sets, heads, distinct * sizeof *heads, &parse->set_of[term]));
    return INQ_PUSH(known->outcomes, parse->set_of[term]);
}

static void step_cache_clear(step_cache *known)
{
    inq_table_clear(&known->steps);
    INQ_FREE(known->outcomes.at, known->matches.at, known->heads.at);
}

static inq_status parse_algebra(const inq_grammar *grammar, const inq_algebra *algebra,
                                inq_parse **result)
{
    INQ_AUTO_CLEAR(step_cache_clear) step_cache known = {0};
    g_autoptr(inq_parse) parse = NULL;
    uint32_t empty;
    *result = NULL;
    INQ_TRY(INQ_NEW(parse, 1));
    *parse = (inq_parse){.grammar = grammar, .algebra = algebra};
    INQ_TRY(inq_table_add(&parse->sets, "", 0, &empty));
    INQ_TRY(index_rules(parse));
    INQ_TRY(INQ_NEW(parse->operators, inq_table_size(&algebra->operators)));
    for (uint32_t op = 0; op < inq_table_size(&algebra->operators); op++)
        parse->operators[op] = inq_operator_find(&grammar->algebra, algebra, op);
    INQ_TRY(INQ_NEW(parse->set_of, algebra->terms.size));
    for (uint32_t term = 0; term < algebra->terms.size; term++)
        INQ_TRY(find_set(parse, &known, term));
    *result = g_steal_pointer(&parse);
    return INQ_OK;
}

static inq_status encode_entry(const inq_grammar *grammar, const inq_corpus *corpus, size_t index,
                               inq_corpus *encoded)
{
    const char *text = inq_corpus_text(corpus, index);
    uint32_t term;
    inq_status status =
        text ? inq_codec_of(grammar->syntax)->encode(grammar, text, &encoded->algebra, &term)
             : inq_corpus_term(corpus, index, &term);
    if (status == INQ_OK && !text)
        status = inq_term_copy(&encoded->algebra, &corpus->algebra, term, &term);
    if (status != INQ_BAD_INPUT)
        INQ_TRY(status);
    return inq_corpus_push(encoded, status == INQ_OK ? term : INQ_NONE, "", NULL, 0);
}

inq_status inq_grammar_parse(const inq_grammar *grammar, const inq_corpus *corpus,
                             inq_parse **parse)
{
    g_autoptr(inq_corpus) encoded = NULL;
    *parse = NULL;
    if (grammar->syntax != INQ_SYNTAX_GRAPHS) {
        INQ_TRY(inq_corpus_new(true, &encoded));
        for (size_t i = 0; i < corpus->entries.size; i++)
            INQ_TRY(encode_entry(grammar, corpus, i, encoded));
        corpus = encoded;
    }
    INQ_TRY(parse_algebra(grammar, &corpus->algebra, parse));
    (*parse)->corpus = corpus;
    (*parse)->encoded = g_steal_pointer(&encoded);
    return INQ_OK;
}

void inq_parse_free(inq_parse *parse)
{
    if (!parse)
        return;
    inq_corpus_free(parse->encoded);
    inq_table_clear(&parse->sets);
    inq_table_clear(&parse->chain_keys);
    INQ_FREE(parse->operators, parse->set_of, parse->chains.at, parse->next, parse);
}

/* A start state that derives the term, or INQ_NONE. */
static uint32_t start_of(const inq_parse *parse, uint32_t term)
{
    const state_set set = states_of(parse, term);
    for (size_t i = 0; i < set.size; i++)
        if (parse->grammar->rules.states.at[set.states[i]].accepting)
            return set.states[i];
    return INQ_NONE;
}

bool inq_parse_accepted(const inq_parse *parse, size_t index)
{
    const uint32_t term = parse->corpus->entries.at[index].term;
    return term != INQ_NONE && start_of(parse, term) != INQ_NONE;
}

inq_status inq_grammar_accepts(const inq_grammar *grammar, const inq_dag *dag, bool *accepted)
{
    g_autoptr(inq_parse) parse = NULL;
    *accepted = false;
    INQ_TRY(parse_algebra(grammar, &dag->algebra, &parse));
    *accepted = start_of(parse, dag->term) != INQ_NONE;
    return INQ_OK;
}

/* ---- Explanations ---- */

typedef struct {
    uint32_t state, term;
} subgoal;

static inq_status write_derivation(const inq_parse *parse, subgoal whole, inq_text *text)
{
    const inq_grammar *grammar = parse->grammar;
    INQ_AUTO INQ_ARRAY(subgoal) goals = {0};
    INQ_AUTO match_list matches = {0};
    INQ_TRY(INQ_PUSH(goals, whole));
    while (goals.size) {
        const subgoal next = goals.at[--goals.size];
        INQ_TRY(match_rules(parse, next.term, &matches));
        assert(matches.size);
        const rule_match *used = matches.at;
        while (grammar->rules.list.at[used->rule].head != next.state)
            used++;
        if (grammar->origins.at[used->rule] != INQ_NONE)
            INQ_TRY(inq_production_print(grammar, grammar->origins.at[used->rule], text));
        const inq_application side = inq_rules_side(&grammar->rules, used->rule);
        const uint32_t *parts = inq_term_at(parse->algebra, next.term).arguments;
        for (uint32_t i = side.size; i-- > 0;)
            INQ_TRY(
                INQ_PUSH(goals, (subgoal){side.arguments[i], parts[used->swapped ? 1 - i : i]}));
    }
    return INQ_OK;
}

static inq_status write_underived(const inq_parse *parse, uint32_t term, inq_text *text)
{
    INQ_AUTO inq_indices subterms = {0};
    INQ_TRY(inq_term_subterms(parse->algebra, term, &subterms));
    for (size_t i = subterms.size; i-- > 0;)
        if (parse->set_of[subterms.at[i]] == EMPTY_SET &&
            inq_term_edges(parse->algebra, subterms.at[i]) <= inq_term_edges(parse->algebra, term))
            term = subterms.at[i];
    inq_text_add(text, "nothing derives ");
    const inq_text_codec *codec = inq_codec_of(parse->grammar->syntax);
    INQ_AUTO inq_text part = {0};
    const inq_status status =
        codec ? codec->decode(parse->grammar, parse->algebra, term, NULL, &part) : INQ_BAD_INPUT;
    if (status == INQ_BAD_INPUT)
        return inq_term_print(parse->algebra, term, text);

    /* The part is a smallest one, so its fault is at its end. */
    const char *whole = inq_text_string(&part);
    const glong cut = MAX(g_utf8_strlen(whole, -1) - CHARACTERS_SHOWN, 0);
    inq_text_add(text, cut ? "a part that ends like " : "a part like ");
    inq_quote_json(text, g_utf8_offset_to_pointer(whole, cut));
    return status;
}

static void write_no_start(const inq_parse *parse, uint32_t term, inq_text *text)
{
    const inq_names *names = parse->grammar->names;
    state_set set = states_of(parse, term);
    while (set.size && set.states[set.size - 1] >= inq_names_size(names))
        set.size--;
    inq_text_add(text, "no start nonterminal derives it; ");
    inq_text_add_names(text, names, set.states, set.size, NAMES_SHOWN);
    if (set.size)
        inq_text_add(text, set.size == 1 ? " does" : " do");
    else
        inq_text_add(text, "it is only part of a rule");
}

inq_status inq_parse_explain(const inq_parse *parse, size_t index, char **text)
{
    const inq_corpus_entry *entry = &parse->corpus->entries.at[index];
    INQ_AUTO inq_text said = {0};
    *text = NULL;
    if (entry->term == INQ_NONE)
        inq_text_format(&said, "%s%s", parse->encoded ? "" : "no grammar generates it: ",
                        inq_names_at(parse->corpus->strings, entry->reason));
    else if (inq_parse_accepted(parse, index))
        INQ_TRY(
            write_derivation(parse, (subgoal){start_of(parse, entry->term), entry->term}, &said));
    else if (parse->set_of[entry->term] == EMPTY_SET)
        INQ_TRY(write_underived(parse, entry->term, &said));
    else if (parse->encoded)
        inq_text_add(&said, "it is incomplete, or can only be a part of a member");
    else
        write_no_start(parse, entry->term, &said);
    return inq_text_finish(&said, text);
}
