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
#include "grammar/canonical.h"
#include "grammar/subsets.h"

typedef struct {
    uint32_t first, past, marked;
} block;

/* Each block's members lie together, the marked ones first. */
typedef struct {
    uint32_t *members, *place, *block_of;
    block *blocks;
    uint32_t *touched;
    uint32_t size, block_count, touched_count;
} partition;

static inq_status partition_new(partition *self, uint32_t size)
{
    self->size = size;
    INQ_TRY(INQ_NEW(self->members, size));
    INQ_TRY(INQ_NEW(self->place, size));
    INQ_TRY(INQ_NEW(self->block_of, size));
    INQ_TRY(INQ_NEW(self->blocks, size));
    return INQ_NEW(self->touched, size);
}

static void partition_clear(partition *self)
{
    inq_free(self->members);
    inq_free(self->place);
    inq_free(self->block_of);
    inq_free(self->blocks);
    inq_free(self->touched);
}

/* Lays out the blocks once `block_of` is filled in. */
static void arrange(partition *self, uint32_t block_count)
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

static void mark(partition *self, uint32_t member)
{
    block *home = &self->blocks[self->block_of[member]];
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
static void split(partition *self)
{
    while (self->touched_count) {
        block *old = &self->blocks[self->touched[--self->touched_count]];
        const uint32_t middle = old->first + old->marked;
        old->marked = 0;
        if (middle == old->past)
            continue;
        block *new = &self->blocks[self->block_count];
        if (middle - old->first <= old->past - middle) {
            *new = (block){old->first, middle};
            old->first = middle;
        } else {
            *new = (block){middle, old->past};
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
    partition states, moves;
} refiner;

static inq_status add_pair(inq_table *table, uint32_t left, uint32_t right, uint32_t *number)
{
    const uint32_t pair[] = {left, right};
    return inq_table_add(table, pair, sizeof pair, number);
}

/* A letter is the list of what stands left of the argument and the list of what stands right of
 * it. Lists are numbered pair by pair, which keeps a wide rule linear. */
static inq_status name_letters(refiner *self, uint32_t rule, inq_table *lists, inq_table *letters)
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

static inq_status start_blocks(refiner *self)
{
    const inq_rules *rules = self->rules;
    inq_table kinds = {0}, lists = {0}, letters = {0};
    inq_status status;
    INQ_CHECK(INQ_NEW(self->first_move, rules->list.size + 1));
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        INQ_CHECK(INQ_APPEND(self->tails, side.arguments, side.size));
        self->first_move[rule + 1] = (uint32_t)self->tails.size;
    }
    INQ_CHECK(partition_new(&self->states, (uint32_t)rules->states.size));
    INQ_CHECK(partition_new(&self->moves, (uint32_t)self->tails.size));
    for (uint32_t state = 0; state < rules->states.size; state++)
        INQ_CHECK(add_pair(&kinds, rules->states.at[state].rank, rules->states.at[state].accepting,
                           &self->states.block_of[state]));
    for (uint32_t rule = 0; rule < rules->list.size; rule++)
        INQ_CHECK(name_letters(self, rule, &lists, &letters));
    arrange(&self->states, inq_table_size(&kinds));
    arrange(&self->moves, inq_table_size(&letters));
done:
    inq_table_clear(&kinds);
    inq_table_clear(&lists);
    inq_table_clear(&letters);
    return status;
}

static void split_moves_into(refiner *self, block heads)
{
    for (uint32_t i = heads.first; i < heads.past; i++)
        for (INQ_USES_OF(use, &self->heads, self->states.members[i]))
            for (uint32_t move = self->first_move[use->rule];
                 move < self->first_move[use->rule + 1]; move++)
                mark(&self->moves, move);
    split(&self->moves);
}

/* The first block of states need not split any moves: those that remain lead into it. */
static void refine(refiner *self)
{
    for (uint32_t next_moves = 0, next_states = 1; next_moves < self->moves.block_count;) {
        const block moves = self->moves.blocks[next_moves++];
        for (uint32_t i = moves.first; i < moves.past; i++)
            mark(&self->states, self->tails.at[self->moves.members[i]]);
        split(&self->states);
        while (next_states < self->states.block_count)
            split_moves_into(self, self->states.blocks[next_states++]);
    }
}

static inq_status merge_blocks(const inq_rules *rules, const partition *states, inq_rules *merged)
{
    for (uint32_t i = 0; i < states->block_count; i++)
        INQ_TRY(
            INQ_PUSH(merged->states, rules->states.at[states->members[states->blocks[i].first]]));
    for (uint32_t rule = 0; rule < rules->list.size; rule++) {
        const inq_application side = inq_rules_side(rules, rule);
        uint32_t arguments[INQ_MOST_TARGETS];
        for (uint32_t i = 0; i < side.size; i++)
            arguments[i] = states->block_of[side.arguments[i]];
        INQ_TRY(
            inq_rules_add(merged, states->block_of[rules->list.at[rule].head], side.op, arguments));
    }
    return INQ_OK;
}

inq_status inq_grammar_minimize(const inq_grammar *grammar, uint32_t most_states,
                                inq_grammar **minimal)
{
    inq_rules deterministic = {.algebra = &grammar->algebra},
              merged = {.algebra = &grammar->algebra};
    const inq_subset_search search = {
        .rules = &grammar->rules, .most_states = most_states, .deterministic = &deterministic};
    inq_subsets subsets = {0};
    refiner self = {.rules = &deterministic};
    inq_status status;
    *minimal = NULL;
    INQ_CHECK(inq_subsets_search(&search, &subsets));
    INQ_CHECK(inq_uses_index_heads(&deterministic, &self.heads));
    INQ_CHECK(start_blocks(&self));
    refine(&self);
    INQ_CHECK(merge_blocks(&deterministic, &self.states, &merged));
    inq_rules_clear(&deterministic);
    status = inq_grammar_canonical(&merged, minimal);
done:
    inq_subsets_clear(&subsets);
    inq_rules_clear(&deterministic);
    inq_rules_clear(&merged);
    inq_uses_clear(&self.heads);
    inq_free(self.first_move);
    inq_free(self.tails.at);
    partition_clear(&self.states);
    partition_clear(&self.moves);
    return status;
}
