/* From a grammar to its automaton, by the subset construction. A grammar that a person wrote may be
 * ambiguous, and its classes may overlap. */
#include "grammar/strings/pushdown.h"

#include <stdlib.h>

enum {
    MOST_STATES = 100000
};

/* The moves that begin a string, and the inside of a pair, come from these. */
enum {
    FROM_START,
    FROM_OPENING,
    FIRST_STATE
};

typedef struct {
    uint32_t class, role, to;
} letter_move;

typedef struct {
    const inq_grammar *grammar;
    const inq_charsets *classes;
    inq_pushdown *automaton;
    INQ_ARRAY(INQ_ARRAY(letter_move)) moves; /* by state, which includes those within a letter */
    uint32_t nest;                           /* the operator, or INQ_NONE */
    inq_table subsets;
} determinizer;

static void determinizer_clear(determinizer *d)
{
    for (size_t i = 0; i < d->moves.size; i++)
        inq_free(d->moves.at[i].at);
    inq_free(d->moves.at);
    inq_table_clear(&d->subsets);
}

/* In a plain grammar a label is a word, and never a class or a bracket. */
static inq_status read_symbol(const inq_grammar *grammar, uint32_t op, inq_string_role *role,
                              const char **characters)
{
    const inq_operator_shape shape = inq_operator_at(&grammar->algebra, op);
    INQ_TRY(inq_string_symbol(&shape, role, characters));
    if (grammar->syntax == INQ_SYNTAX_STRINGS)
        return INQ_OK;
    if (shape.arguments ? *role == INQ_ROLE_NEST || !*shape.label
                        : !g_str_equal(shape.label, INQ_EMPTY_STRING))
        return INQ_FAIL(INQ_BAD_INPUT,
                        "strings are words such as b(a(" INQ_EMPTY_STRING
                        ")), and '%.80s' is no letter of one",
                        shape.label);
    *role = shape.arguments ? INQ_ROLE_PLAIN : INQ_ROLE_START;
    *characters = shape.arguments ? shape.label : NULL;
    return INQ_OK;
}

/* Takes the next set from the characters of a label, and leaves null after the last. */
static inq_status take_set(const inq_grammar *grammar, const char **characters, inq_charset *set)
{
    const char *label = g_steal_pointer(characters);
    if (grammar->syntax == INQ_SYNTAX_STRINGS)
        return inq_charset_read(label, set);
    *characters = *g_utf8_next_char(label) ? g_utf8_next_char(label) : NULL;
    set->size = 0;
    return inq_charset_extend(set, g_utf8_get_char(label), g_utf8_get_char(label) + 1);
}

inq_status inq_strings_classes(const inq_grammar *grammar, inq_charsets *classes)
{
    INQ_AUTO inq_charset set = {0};
    for (uint32_t op = 0; op < inq_table_size(&grammar->algebra.operators); op++) {
        inq_string_role role;
        const char *characters = NULL;
        if (inq_operator_at(&grammar->algebra, op).kind != INQ_VARIABLE)
            INQ_TRY(read_symbol(grammar, op, &role, &characters));
        while (characters) {
            INQ_TRY(take_set(grammar, &characters, &set));
            INQ_TRY(inq_charsets_refine(classes, &set));
        }
    }
    return INQ_OK;
}

static inq_status add_moves(determinizer *d, uint32_t rule)
{
    const inq_application side = inq_rules_side(&d->grammar->rules, rule);
    const uint32_t head = FIRST_STATE + d->grammar->rules.list.at[rule].head;
    INQ_AUTO inq_charset set = {0};
    inq_string_role role;
    const char *characters;
    INQ_TRY(read_symbol(d->grammar, side.op, &role, &characters));
    if (role == INQ_ROLE_START)
        return INQ_PUSH(d->moves.at[FROM_START], (letter_move){0, INQ_ROLE_PLAIN, head});
    d->nest = role == INQ_ROLE_NEST ? side.op : d->nest;
    for (uint32_t from = side.size ? FIRST_STATE + side.arguments[0] : FROM_OPENING; characters;) {
        INQ_TRY(take_set(d->grammar, &characters, &set));
        const uint32_t to = characters ? (uint32_t)d->moves.size : head;
        INQ_TRY(INQ_RESIZE(d->moves, d->moves.size + (characters != NULL)));
        for (uint32_t class = 0; class < d->classes->size; class ++)
            if (inq_charset_has(&set, d->classes->at[class].at[0]))
                INQ_TRY(INQ_PUSH(d->moves.at[from],
                                 (letter_move){class, side.size ? role : INQ_ROLE_PLAIN, to}));
        from = to;
    }
    return INQ_OK;
}

/* `members` is the role and then the states, in any order. */
static inq_status add_subset(determinizer *d, inq_indices *members, uint32_t *state)
{
    const inq_rules *rules = &d->grammar->rules;
    size_t size = 1;
    bool accepting = false;
    inq_indices_sort(members->at + 1, members->size - 1);
    for (size_t i = 1; i < members->size; i++) {
        const uint32_t own = members->at[i] - FIRST_STATE;
        accepting |= own < rules->states.size && rules->states.at[own].accepting;
        if (i == 1 || members->at[i] != members->at[size - 1])
            members->at[size++] = members->at[i];
    }
    INQ_TRY(inq_table_add(&d->subsets, members->at, size * sizeof *members->at, state));
    if (*state == MOST_STATES)
        return INQ_FAIL(INQ_TOO_LARGE, "the automaton has over %d states", MOST_STATES);
    const bool is_new = *state == inq_pushdown_size(d->automaton);
    return is_new ? inq_pushdown_add(d->automaton, members->at[0], accepting) : INQ_OK;
}

/* Replaces what `states` held. */
static inq_status read_subset(const determinizer *d, uint32_t state, inq_indices *states)
{
    size_t bytes;
    const uint32_t *key = inq_table_key(&d->subsets, state, &bytes);
    states->size = 0;
    return INQ_APPEND(*states, key + 1, bytes / sizeof *key - 1);
}

/* The start is a state even if it has no members. */
static inq_status follow(determinizer *d, const inq_indices *from, uint32_t class, uint32_t *state)
{
    INQ_AUTO inq_indices members = {0};
    INQ_TRY(INQ_PUSH(members, INQ_ROLE_PLAIN));
    for (size_t i = 0; i < from->size; i++)
        for (size_t j = 0; j < d->moves.at[from->at[i]].size; j++) {
            const letter_move move = d->moves.at[from->at[i]].at[j];
            if (move.class != class)
                continue;
            if (members.size > 1 && members.at[0] != move.role)
                return INQ_FAIL(INQ_BAD_INPUT, "the grammar leaves it open whether a character is "
                                               "a bracket; what stands before it must decide that");
            members.at[0] = move.role;
            INQ_TRY(INQ_PUSH(members, move.to));
        }
    *state = INQ_NONE;
    const bool is_dead = members.size == 1 && inq_pushdown_size(d->automaton);
    return is_dead ? INQ_OK : add_subset(d, &members, state);
}

static inq_status add_nest(determinizer *d, inq_nest nest)
{
    const inq_rules *rules = &d->grammar->rules;
    INQ_AUTO inq_indices opened = {0}, closed = {0}, members = {0};
    uint32_t state;
    INQ_TRY(read_subset(d, nest.opened, &opened));
    INQ_TRY(read_subset(d, nest.closed, &closed));
    INQ_TRY(INQ_PUSH(members, INQ_ROLE_PLAIN));
    for (size_t i = 0; i < opened.size * closed.size; i++) {
        const uint32_t pair[] = {opened.at[i / closed.size] - FIRST_STATE,
                                 closed.at[i % closed.size] - FIRST_STATE};
        for (uint32_t rule = inq_rules_find(rules, d->nest, pair); rule != INQ_NONE;
             rule = rules->list.at[rule].next)
            INQ_TRY(INQ_PUSH(members, FIRST_STATE + rules->list.at[rule].head));
    }
    if (members.size == 1)
        return INQ_OK;
    INQ_TRY(add_subset(d, &members, &state));
    return inq_pushdown_set_nest(d->automaton, nest, state);
}

static inq_status expand(determinizer *d, uint32_t state)
{
    inq_pushdown *a = d->automaton;
    const uint32_t role = a->roles.at[state];
    INQ_AUTO inq_indices members = {0};
    INQ_TRY(read_subset(d, state, &members));
    for (uint32_t class = 0, to; role == INQ_ROLE_PLAIN && class < a->words.symbols; class ++) {
        INQ_TRY(follow(d, &members, class, &to));
        inq_word_moves(&a->words, state)[class] = to;
    }
    for (uint32_t other = 0; role != INQ_ROLE_PLAIN && d->nest != INQ_NONE && other < state;
         other++)
        if (a->roles.at[other] != INQ_ROLE_PLAIN && a->roles.at[other] != role)
            INQ_TRY(add_nest(d, role == INQ_ROLE_OPEN ? (inq_nest){state, other}
                                                      : (inq_nest){other, state}));
    return INQ_OK;
}

inq_status inq_strings_automaton(const inq_grammar *grammar, const inq_charsets *classes,
                                 inq_pushdown *automaton)
{
    const inq_rules *rules = &grammar->rules;
    INQ_AUTO_CLEAR(determinizer_clear)
    determinizer d = {grammar, classes, automaton, .nest = INQ_NONE};
    INQ_AUTO bool *useful = NULL;
    uint32_t state;
    *automaton = (inq_pushdown){.words.symbols = (uint32_t)classes->size};
    INQ_TRY(inq_rules_useful(rules, &useful));
    INQ_TRY(INQ_RESIZE(d.moves, FIRST_STATE + rules->states.size));
    for (uint32_t rule = 0; rule < rules->list.size; rule++)
        if (inq_rules_is_useful(rules, useful, rule))
            INQ_TRY(add_moves(&d, rule));
    INQ_TRY(follow(&d, &(inq_indices){(uint32_t[]){FROM_START}, 1}, 0, &state));
    for (uint32_t class = 0; class < classes->size; class ++) {
        INQ_TRY(follow(&d, &(inq_indices){(uint32_t[]){FROM_OPENING}, 1}, class, &state));
        automaton->entries.at[class] = state;
    }
    for (state = 0; state < inq_pushdown_size(automaton); state++)
        INQ_TRY(expand(&d, state));
    return INQ_OK;
}
