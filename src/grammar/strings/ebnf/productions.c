/* From a pushdown automaton to rules. Between two brackets of one depth the automaton reads a
 * regular language, if each pair that lies deeper counts as one symbol. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"

void inq_ebnf_clear(inq_ebnf *ebnf)
{
    inq_charsets_clear(&ebnf->classes);
    inq_expressions_clear(&ebnf->store);
    inq_free(ebnf->bodies.at);
}

/* A pair of brackets, read as one symbol. */
typedef struct {
    uint32_t from, rule, to;
} pair_move;

typedef struct {
    inq_pushdown automaton;
    INQ_ARRAY(bool) reached; /* at class * states + state: within a pair that the class opens */
    inq_table pairs;         /* by rule: the opening class, and the states that may close it */
    INQ_ARRAY(pair_move) moves;
} pair_finder;

static void finder_clear(pair_finder *f)
{
    inq_pushdown_clear(&f->automaton);
    inq_table_clear(&f->pairs);
    INQ_FREE(f->reached.at, f->moves.at);
}

static bool *reached_within(const pair_finder *f, uint32_t class)
{
    return f->reached.at + (size_t)inq_pushdown_size(&f->automaton) * class;
}

static bool reach(bool *reached, uint32_t state)
{
    const bool is_new = state != INQ_NONE && !reached[state];
    if (is_new)
        reached[state] = true;
    return is_new;
}

static bool reach_from(const pair_finder *f, bool *reached, uint32_t state)
{
    const inq_pushdown *a = &f->automaton;
    bool grew = false;
    for (uint32_t class = 0; class < a->words.symbols; class ++) {
        const uint32_t to = inq_word_moves(&a->words, state)[class];
        grew |= reach(reached, to);
        if (to == INQ_NONE || a->roles.at[to] != INQ_ROLE_OPEN)
            continue;
        for (uint32_t i = 0; i < a->joined.size; i++)
            if (inq_pushdown_nest(a, i).opened == to &&
                reached_within(f, class)[inq_pushdown_nest(a, i).closed])
                grew |= reach(reached, a->joined.at[i]);
    }
    return grew;
}

static inq_status find_reached(pair_finder *f)
{
    const inq_pushdown *a = &f->automaton;
    INQ_TRY(INQ_RESIZE(f->reached, (size_t)a->words.symbols * inq_pushdown_size(a)));
    for (bool grew = true; grew;) {
        grew = false;
        for (uint32_t class = 0; class < a->words.symbols; class ++) {
            bool *reached = reached_within(f, class);
            grew |= reach(reached, a->entries.at[class]);
            for (uint32_t state = 0; state < inq_pushdown_size(a); state++)
                grew |= reached[state] && reach_from(f, reached, state);
        }
    }
    return INQ_OK;
}

/* The closing states that lead on to one state make one rule. */
static inq_status add_pairs(pair_finder *f, uint32_t from, uint32_t class, uint32_t opened)
{
    const inq_pushdown *a = &f->automaton;
    const bool *reached = reached_within(f, class);
    INQ_AUTO inq_indices closed = {0}, joined = {0}, key = {0};
    for (uint32_t state = 0; state < inq_pushdown_size(a); state++) {
        const uint32_t to = inq_pushdown_join(a, (inq_nest){opened, state});
        if (!reached[state] || to == INQ_NONE)
            continue;
        INQ_TRY(INQ_PUSH(closed, state));
        INQ_TRY(INQ_PUSH(joined, to));
    }
    for (uint32_t first = 0; first < joined.size; first++) {
        pair_move move = {from, .to = joined.at[first]};
        if (inq_is_listed(joined.at, first, move.to))
            continue;
        key.size = 0;
        INQ_TRY(INQ_PUSH(key, class));
        for (size_t i = first; i < joined.size; i++)
            INQ_TRY(INQ_APPEND(key, &closed.at[i], joined.at[i] == move.to));
        INQ_TRY(inq_table_add(&f->pairs, key.at, key.size * sizeof *key.at, &move.rule));
        INQ_TRY(INQ_PUSH(f->moves, move));
    }
    return INQ_OK;
}

static inq_status find_pairs(pair_finder *f)
{
    const inq_pushdown *a = &f->automaton;
    uint32_t start;
    INQ_TRY(inq_table_add(&f->pairs, &(uint32_t){INQ_NONE}, sizeof start, &start));
    INQ_TRY(find_reached(f));
    for (uint32_t state = 0; state < inq_pushdown_size(a); state++)
        for (uint32_t class = 0; class < a->words.symbols; class ++) {
            const uint32_t to = inq_word_moves(&a->words, state)[class];
            if (to != INQ_NONE && a->roles.at[to] == INQ_ROLE_OPEN)
                INQ_TRY(add_pairs(f, state, class, to));
        }
    return INQ_OK;
}

static inq_status add_state_rule(inq_ebnf *ebnf, const inq_word_automaton *words, uint32_t state,
                                 uint32_t first)
{
    INQ_AUTO inq_indices branches = {0};
    uint32_t parts[2], branch;
    for (uint32_t symbol = 0; symbol < words->symbols; symbol++) {
        if (inq_word_moves(words, state)[symbol] == INQ_NONE)
            continue;
        INQ_TRY(inq_expression_one_of(&ebnf->store, &symbol, 1, &parts[0]));
        INQ_TRY(inq_ebnf_refer_to(ebnf, first + inq_word_moves(words, state)[symbol], &parts[1]));
        INQ_TRY(inq_expression_sequence(&ebnf->store, parts, 2, &branch));
        INQ_TRY(INQ_PUSH(branches, branch));
    }
    INQ_TRY(inq_expression_sequence(&ebnf->store, NULL, 0, &branch));
    INQ_TRY(INQ_APPEND(branches, &branch, words->accepting.at[state]));
    INQ_TRY(inq_expression_choice(&ebnf->store, branches.at, branches.size, &branch));
    return INQ_PUSH(ebnf->bodies, branch);
}

/* Lists the symbols that may follow every word, any number of times and with nothing else after
 * them, as spaces often do. State elimination would write them into each alternative. */
static inq_status find_padding(const inq_word_automaton *words, uint32_t last, inq_indices *padding)
{
    padding->size = 0;
    bool pads = words->accepting.at[last];
    for (uint32_t symbol = 0; pads && symbol < words->symbols; symbol++) {
        if (inq_word_moves(words, last)[symbol] == INQ_NONE)
            continue;
        for (uint32_t state = 0; state < words->accepting.size; state++)
            pads &= !words->accepting.at[state] || inq_word_moves(words, state)[symbol] == last;
        INQ_TRY(INQ_PUSH(*padding, symbol));
    }
    padding->size *= pads;
    return INQ_OK;
}

/* Takes the padding out of the automaton, and gives its expression. */
static inq_status take_padding(inq_expressions *store, inq_word_automaton *words, uint32_t *taken)
{
    INQ_AUTO inq_indices padding = {0};
    for (uint32_t state = 0; !padding.size && state < words->accepting.size; state++)
        INQ_TRY(find_padding(words, state, &padding));
    for (uint32_t state = 0; state < words->accepting.size; state++)
        for (size_t i = 0; words->accepting.at[state] && i < padding.size; i++)
            inq_word_moves(words, state)[padding.at[i]] = INQ_NONE;
    INQ_TRY(inq_expression_one_of(store, padding.at, padding.size, taken));
    return inq_expression_repeat(store, *taken, 0, INQ_UNBOUNDED, taken);
}

/* An expression can be exponentially longer than its automaton. Each state then gets a rule. */
static inq_status express(inq_ebnf *ebnf, const inq_word_automaton *words, uint32_t *expression)
{
    size_t moves = 1;
    for (size_t i = 0; i < words->next.size; i++)
        moves += words->next.at[i] != INQ_NONE;
    const inq_status status = inq_expression_of(&ebnf->store, words, expression);
    if (status != INQ_OK && status != INQ_TOO_LARGE)
        return status;
    if (status == INQ_OK &&
        inq_expression_at(&ebnf->store, *expression).weight <= HEAVIEST_PER_MOVE * moves)
        return INQ_OK;
    const uint32_t first = (uint32_t)ebnf->bodies.size;
    for (uint32_t state = 0; state < words->accepting.size; state++)
        INQ_TRY(add_state_rule(ebnf, words, state, first));
    ebnf->states += (uint32_t)words->accepting.size;
    return inq_ebnf_refer_to(ebnf, first, expression);
}

static inq_status set_body(inq_ebnf *ebnf, uint32_t rule, const inq_word_automaton *words)
{
    INQ_AUTO_CLEAR(inq_word_automaton_clear) inq_word_automaton minimal = {0};
    uint32_t parts[2];
    INQ_TRY(inq_word_automaton_minimize(words, &minimal));
    INQ_TRY(take_padding(&ebnf->store, &minimal, &parts[1]));
    INQ_TRY(express(ebnf, &minimal, &parts[0]));
    return inq_expression_sequence(&ebnf->store, parts, 2, &ebnf->bodies.at[rule]);
}

/* The automaton of a pair's rule has a new start, which reads the opening bracket. */
static inq_status find_body(const pair_finder *f, uint32_t rule, inq_ebnf *ebnf)
{
    const inq_pushdown *a = &f->automaton;
    const uint32_t classes = a->words.symbols, shift = rule > 0;
    size_t bytes;
    const uint32_t *key = inq_table_key(&f->pairs, rule, &bytes);
    const uint32_t closing = (uint32_t)(bytes / sizeof *key) - 1;
    INQ_AUTO_CLEAR(inq_word_automaton_clear)
    inq_word_automaton words = {classes + inq_table_size(&f->pairs)};
    if (rule) {
        INQ_TRY(inq_word_automaton_add(&words, false));
        inq_word_moves(&words, 0)[key[0]] = a->entries.at[key[0]] + shift;
    }
    for (uint32_t state = 0; state < inq_pushdown_size(a); state++) {
        const bool accepts = a->words.accepting.at[state] && a->roles.at[state] == INQ_ROLE_PLAIN;
        INQ_TRY(inq_word_automaton_add(&words,
                                       rule ? inq_is_listed(key + 1, closing, state) : accepts));
        for (uint32_t class = 0; class < classes; class ++)
            if (inq_word_moves(&a->words, state)[class] != INQ_NONE)
                inq_word_moves(&words, state + shift)[class] =
                    inq_word_moves(&a->words, state)[class] + shift;
    }
    for (size_t i = 0; i < f->moves.size; i++) {
        const pair_move move = f->moves.at[i];
        inq_word_moves(&words, move.from + shift)[classes + move.rule] = move.to + shift;
    }
    return set_body(ebnf, rule, &words);
}

inq_status inq_ebnf_of(const inq_grammar *grammar, inq_ebnf *ebnf)
{
    INQ_AUTO_CLEAR(finder_clear) pair_finder f = {0};
    *ebnf = (inq_ebnf){0};
    INQ_TRY(inq_strings_classes(grammar, &ebnf->classes));
    INQ_TRY(inq_strings_automaton(grammar, &ebnf->classes, &f.automaton));
    INQ_TRY(find_pairs(&f));
    ebnf->pairs = inq_table_size(&f.pairs);
    INQ_TRY(INQ_RESIZE(ebnf->bodies, ebnf->pairs));
    for (uint32_t rule = 0; rule < ebnf->pairs; rule++)
        INQ_TRY(find_body(&f, rule, ebnf));
    return INQ_OK;
}
