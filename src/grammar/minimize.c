/* The minimal unambiguous grammar (Theorem 13 of Björklund, Björklund and Ericson).
 *
 * After the subset construction every state is live. Seen from one of its arguments, a rule is a
 * move of a word automaton whose letter is the operator with all the other arguments, and two
 * states are Nerode-equivalent if that automaton cannot tell them apart. It is minimised in
 * m log n steps by Valmari and Lehtinen's method for partial automata: states and moves are both
 * kept in blocks, and each kind splits the other.
 *
 * The paper's contexts have no hole beside parallel edges and its bundles come from clone rules
 * alone. The theorem needs both restrictions lifted, so here the bundle is an ordinary operator. */
#include "grammar/grammar.h"
#include "grammar/subsets.h"

typedef struct {
    uint32_t first, past, marked;
} partition_block;

/* Each block's members lie together, the marked ones first. */
typedef struct {
    uint32_t *members, *place, *block_of;
    partition_block *blocks;
    uint32_t *touched;
    uint32_t size, block_count, touched_count;
} refinable_partition;

static inq_status partition_new(refinable_partition *self, uint32_t size)
{
    self->size = size;
    INQ_TRY(INQ_NEW(self->members, size));
    INQ_TRY(INQ_NEW(self->place, size));
    INQ_TRY(INQ_NEW(self->block_of, size));
    INQ_TRY(INQ_NEW(self->blocks, size));
    return INQ_NEW(self->touched, size);
}

static void partition_clear(refinable_partition *self)
{
    INQ_FREE(self->members, self->place, self->block_of, self->blocks, self->touched);
}

/* Lays out the blocks once `block_of` is filled in. */
static void arrange(refinable_partition *self, uint32_t block_count)
{
    self->block_count = block_count;
    for (uint32_t i = 0; i < self->size; i++)
        self->blocks[self->block_of[i]].past++;
    for (uint32_t i = 0, start = 0; i < block_count; i++) {
        const uint32_t size = self->blocks[i].past;
        self->blocks[i].first = self->blocks[i].past = start;
        start += size;
    }
    for (uint32_t i = 0; i < self->size; i++) {
        self->place[i] = self->blocks[self->block_of[i]].past++;
        self->members[self->place[i]] = i;
    }
}

static void mark(refinable_partition *self, uint32_t member)
{
    partition_block *home = &self->blocks[self->block_of[member]];
    const uint32_t from = self->place[member], to = home->first + home->marked;
    if (from < to)
        return;
    self->members[from] = self->members[to];
    self->place[self->members[from]] = from;
    self->members[to] = member;
    self->place[member] = to;
    if (!home->marked++)
        self->touched[self->touched_count++] = self->block_of[member];
}

/* Splits each touched block into marked and unmarked. The smaller part becomes the new block, so a
 * member changes its block at most log n times. */
static void split(refinable_partition *self)
{
    while (self->touched_count) {
        partition_block *old = &self->blocks[self->touched[--self->touched_count]];
        const uint32_t middle = old->first + old->marked;
        old->marked = 0;
        if (middle == old->past)
            continue;
        partition_block *new = &self->blocks[self->block_count];
        if (middle - old->first <= old->past - middle) {
            *new = (partition_block){old->first, middle};
            old->first = middle;
        } else {
            *new = (partition_block){middle, old->past};
            old->past = middle;
        }
        for (uint32_t i = new->first; i < new->past; i++)
            self->block_of[self->members[i]] = self->block_count;
        self->block_count++;
    }
}

typedef struct {
    const inq_rules *rules;
    inq_uses heads;
    uint32_t *first_move; /* of each rule, which has one for each argument */
    inq_indices tails;    /* the state that each move leaves */
    refinable_partition states, moves;
} state_refiner;

static inq_status add_pair(inq_table *table, uint32_t left, uint32_t right, uint32_t *number)
{
    const uint32_t pair[] = {left, right};
    return inq_table_add(table, pair, sizeof pair, number);
}

/* A letter is the list of what stands left of the argument and the list of what stands right of
 * it. Lists are numbered pair by pair, which keeps a wide rule linear. */
static inq_status name_letters(state_refiner *self, uint32_t rule, inq_table *lists,
                               inq_table *letters)
{
    const inq_application side = inq_rules_side(self->rules, rule);
    const bool bundle = inq_operator_at(self->rules->algebra, side.op).kind == INQ_BUNDLE;
    uint32_t *letter = self->moves.block_of + self->first_move[rule], left, right = INQ_NONE;
    INQ_TRY(add_pair(lists, INQ_NONE, side.op, &left));
    for (uint32_t i = side.size; i-- > 0;) {
        letter[i] = bundle ? side.arguments[1 - i] : right;
        if (i && !bundle)
            INQ_TRY(add_pair(lists, right, side.arguments[i], &right));
    }
    for (uint32_t i = 0; i < side.size; i++) {
        INQ_TRY(add_pair(letters, left, letter[i], &letter[i]));
        if (i + 1 < side.size && !bundle)
            INQ_TRY(add_pair(lists, left, side.arguments[i], &left));
    }
    return INQ_OK;
}

static inq_status start_blocks(state_refiner *self)
{
    const inq_rules *rules = self->rules;
    INQ_AUTO_CLEAR(inq_table_clear) inq_table kinds = {0};
    INQ_AUTO_CLEAR(inq_table_clear) inq_table lists = {0};
    INQ_AUTO_CLEAR(inq_table_clear) inq_table letters = {0};
    INQ_TRY(INQ_NEW(self->first_move, rules->list.size + 1));
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        INQ_TRY(INQ_APPEND(self->tails, side.arguments, side.size));
        self->first_move[rule + 1] = (uint32_t)self->tails.size;
    }
    INQ_TRY(partition_new(&self->states, (uint32_t)rules->states.size));
    INQ_TRY(partition_new(&self->moves, (uint32_t)self->tails.size));
    for (uint32_t state = 0; state < rules->states.size; state++)
        INQ_TRY(add_pair(&kinds, rules->states.at[state].rank, rules->states.at[state].accepting,
                         &self->states.block_of[state]));
    for (uint32_t rule = 0; rule < rules->list.size; rule++)
        INQ_TRY(name_letters(self, rule, &lists, &letters));
    arrange(&self->states, inq_table_size(&kinds));
    arrange(&self->moves, inq_table_size(&letters));
    return INQ_OK;
}

static void split_moves_into(state_refiner *self, partition_block heads)
{
    for (uint32_t i = heads.first; i < heads.past; i++)
        for (INQ_USES_OF(use, &self->heads, self->states.members[i]))
            for (uint32_t move = self->first_move[use->rule];
                 move < self->first_move[use->rule + 1]; move++)
                mark(&self->moves, move);
    split(&self->moves);
}

/* The first block of states need not split any moves: those that remain lead into it. */
static void refine(state_refiner *self)
{
    for (uint32_t next_moves = 0, next_states = 1; next_moves < self->moves.block_count;) {
        const partition_block moves = self->moves.blocks[next_moves++];
        for (uint32_t i = moves.first; i < moves.past; i++)
            mark(&self->states, self->tails.at[self->moves.members[i]]);
        split(&self->states);
        while (next_states < self->states.block_count)
            split_moves_into(self, self->states.blocks[next_states++]);
    }
}

static inq_status merge_blocks(const inq_rules *rules, const refinable_partition *states,
                               inq_rules *merged)
{
    for (uint32_t i = 0; i < states->block_count; i++)
        INQ_TRY(
            INQ_PUSH(merged->states, rules->states.at[states->members[states->blocks[i].first]]));
    for (uint32_t rule = 0; rule < rules->list.size; rule++)
        INQ_TRY(inq_rules_add_mapped(merged, states->block_of[rules->list.at[rule].head],
                                     inq_rules_side(rules, rule), states->block_of));
    return INQ_OK;
}

static void refiner_clear(state_refiner *self)
{
    inq_uses_clear(&self->heads);
    partition_clear(&self->states);
    partition_clear(&self->moves);
    INQ_FREE(self->first_move, self->tails.at);
}

inq_status inq_grammar_minimize(const inq_grammar *grammar, uint32_t most_states,
                                inq_grammar **minimal)
{
    INQ_AUTO_CLEAR(inq_rules_clear) inq_rules deterministic = {.algebra = &grammar->algebra};
    INQ_AUTO_CLEAR(inq_rules_clear) inq_rules merged = {.algebra = &grammar->algebra};
    INQ_AUTO_CLEAR(inq_subsets_clear)
    inq_subsets subsets = {
        .rules = &grammar->rules, .most_states = most_states, .deterministic = &deterministic};
    INQ_AUTO_CLEAR(refiner_clear) state_refiner self = {.rules = &deterministic};
    *minimal = NULL;
    if (grammar->syntax == INQ_SYNTAX_JSON)
        return INQ_FAIL(INQ_BAD_INPUT, "a grammar of JSON cannot be minimised, since its symbols "
                                       "stand for sets of values that overlap");
    INQ_TRY(inq_subsets_search(&subsets));
    INQ_TRY(inq_uses_index_heads(&deterministic, &self.heads));
    INQ_TRY(start_blocks(&self));
    refine(&self);
    INQ_TRY(merge_blocks(&deterministic, &self.states, &merged));
    inq_rules_clear(&deterministic);
    INQ_TRY(inq_grammar_canonical(&merged, minimal));
    (*minimal)->syntax = grammar->syntax;
    return INQ_OK;
}
