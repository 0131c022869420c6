/* State elimination spells one language in several ways, as it may a number in a list and a number
 * after a key. Small parts are therefore compared by their minimal automata, which come from
 * Glushkov's construction, and each gives way to the lightest that is equal to it. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"

enum {
    POSITIONS = 64 /* a set of them is one word. Position 0 is the start. */
};

typedef struct {
    const inq_expressions *store;
    uint32_t size; /* past POSITIONS if the expression is too large */
    uint32_t sets[POSITIONS];
    uint64_t follow[POSITIONS];
} position_automaton;

static void link_positions(position_automaton *a, uint64_t from, uint64_t to)
{
    for (; from; from &= from - 1)
        a->follow[__builtin_ctzll(from)] |= to;
}

/* Where a part can begin and end. */
typedef struct {
    uint64_t first, last;
} position_ends;

static position_ends add_positions(position_automaton *a, uint32_t expression);

/* Each copy past `least` may be the last one, and the last of an endless repeat loops. */
static position_ends add_repeat(position_automaton *a, inq_expression e)
{
    const bool is_endless = e.most == INQ_UNBOUNDED;
    const bool has_gaps = inq_expression_at(a->store, e.parts[0]).nullable;
    const uint32_t copies = is_endless ? INQ_MAX(e.least, 1) : e.most;
    position_ends whole = {0}, copy = {0};
    for (uint32_t i = 0; i < copies && a->size <= POSITIONS; i++) {
        const uint64_t before = has_gaps ? whole.last : copy.last;
        copy = add_positions(a, e.parts[0]);
        link_positions(a, before, copy.first);
        whole.first |= !i || has_gaps ? copy.first : 0;
        whole.last |= i + 1 >= e.least ? copy.last : 0;
    }
    link_positions(a, is_endless ? copy.last : 0, copy.first);
    return whole;
}

static position_ends add_positions(position_automaton *a, uint32_t expression)
{
    const inq_expression e = inq_expression_at(a->store, expression);
    position_ends whole = {0};
    if (e.kind == INQ_REPEAT)
        return add_repeat(a, e);
    if (e.kind == INQ_ONE_OF) {
        if (a->size < POSITIONS) {
            a->sets[a->size] = expression;
            whole.first = whole.last = UINT64_C(1) << a->size;
        }
        a->size++;
        return whole;
    }
    bool may_begin = true;
    for (uint32_t i = 0; i < e.size && a->size <= POSITIONS; i++) {
        const position_ends part = add_positions(a, e.parts[i]);
        const bool is_passed =
            e.kind == INQ_CHOICE || inq_expression_at(a->store, e.parts[i]).nullable;
        link_positions(a, e.kind == INQ_SEQUENCE ? whole.last : 0, part.first);
        whole.first |= may_begin ? part.first : 0;
        whole.last = part.last | (is_passed ? whole.last : 0);
        may_begin &= is_passed;
    }
    return whole;
}

/* Of these positions, those that read the symbol. */
static uint64_t reading(const position_automaton *a, uint64_t positions, uint32_t symbol)
{
    uint64_t found = 0;
    for (; positions; positions &= positions - 1) {
        const inq_expression set = inq_expression_at(a->store, a->sets[__builtin_ctzll(positions)]);
        found |= inq_is_listed(set.parts, set.size, symbol) ? positions & -positions : 0;
    }
    return found;
}

/* By the subset construction. INQ_TOO_LARGE if the expression is not small. */
static inq_status find_automaton(const inq_expressions *store, uint32_t expression,
                                 inq_word_automaton *words)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table subsets = {0};
    position_automaton a = {store, 1};
    position_ends ends = add_positions(&a, expression);
    uint32_t start;
    a.follow[0] = ends.first;
    ends.last |= inq_expression_at(store, expression).nullable;
    INQ_TRY(inq_table_add(&subsets, &(uint64_t){1}, sizeof(uint64_t), &start));
    for (uint32_t state = 0; state < inq_table_size(&subsets); state++) {
        if (a.size > POSITIONS || state == MOST_COMPARED_STATES)
            return INQ_TOO_LARGE;
        uint64_t subset, next = 0;
        memcpy(&subset, inq_table_key(&subsets, state, NULL), sizeof subset);
        INQ_TRY(inq_word_automaton_add(words, subset & ends.last));
        for (; subset; subset &= subset - 1)
            next |= a.follow[__builtin_ctzll(subset)];
        for (uint32_t symbol = 0; symbol < words->symbols; symbol++) {
            const uint64_t to = reading(&a, next, symbol);
            if (to)
                INQ_TRY(
                    inq_table_add(&subsets, &to, sizeof to, &inq_word_moves(words, state)[symbol]));
        }
    }
    return INQ_OK;
}

typedef struct {
    inq_table languages;  /* each key is a minimal automaton */
    inq_indices lightest; /* by language */
    inq_indices numbers;  /* by expression: its language plus one, or 0 */
} language_index;

static void index_clear(language_index *index)
{
    inq_table_clear(&index->languages);
    INQ_FREE(index->lightest.at, index->numbers.at);
}

static inq_status add_language(inq_ebnf *ebnf, uint32_t expression, language_index *index)
{
    INQ_AUTO_CLEAR(inq_word_automaton_clear)
    inq_word_automaton words = {(uint32_t)(ebnf->classes.size + ebnf->bodies.size)}, minimal = {0};
    uint32_t language;
    const inq_status status = find_automaton(&ebnf->store, expression, &words);
    if (status != INQ_OK)
        return status == INQ_TOO_LARGE ? INQ_OK : status;
    INQ_TRY(inq_word_automaton_minimize(&words, &minimal));
    for (size_t state = 0; state < minimal.accepting.size; state++)
        INQ_TRY(INQ_PUSH(minimal.next, minimal.accepting.at[state]));
    INQ_TRY(inq_table_add(&index->languages, minimal.next.at,
                          minimal.next.size * sizeof *minimal.next.at, &language));
    INQ_TRY(INQ_APPEND(index->lightest, &expression, language == index->lightest.size));
    uint32_t *lightest = &index->lightest.at[language];
    if (inq_expression_at(&ebnf->store, expression).weight <
        inq_expression_at(&ebnf->store, *lightest).weight)
        *lightest = expression;
    index->numbers.at[expression] = language + 1;
    return INQ_OK;
}

inq_status inq_ebnf_unify(inq_ebnf *ebnf)
{
    INQ_AUTO_CLEAR(index_clear) language_index index = {0};
    INQ_AUTO uint32_t *uses = NULL;
    INQ_TRY(inq_ebnf_count_uses(ebnf, &uses));
    INQ_TRY(INQ_RESIZE(index.numbers, inq_table_size(&ebnf->store.nodes)));
    for (uint32_t number = 0; number < index.numbers.size; number++)
        if (uses[number] && inq_expression_at(&ebnf->store, number).weight >= LIGHTEST_SHARED)
            INQ_TRY(add_language(ebnf, number, &index));
    uint32_t *equals = index.numbers.at;
    for (uint32_t number = 0; number < index.numbers.size; number++)
        equals[number] = equals[number] ? index.lightest.at[equals[number] - 1] : number;
    return inq_ebnf_substitute(ebnf, equals);
}
