/* Given the stakes, a candidate rule leaves the wire at 0 if it gives 0 on the outcome with the
 * wire at 0, or else at 1 if it gives 1 on the other, or else unsteady. So its cost takes a few
 * operations on slices.
 *
 * A proposal takes some literals out of the rule. It then draws one literal after another, from all
 * literals in all places, by the Gumbel-max trick, until it draws none. */
#include "circuit/network/proposal.h"

#include "circuit/network/tuning.h"

#include <math.h>

typedef struct {
    const inq_proposer *proposer;
    uint32_t wire, wires;
    size_t blocks;
    double temperature;
    uint32_t places; /* so many are tried, on average */
    size_t focus;    /* an experiment that the rule must get right, or SIZE_MAX */

    /* The leader so far, with its cost less its random bonus. */
    inq_wire_rule rule;
    double key;
} rule_draw;

/* A rule with an open place. */
typedef struct {
    inq_wire_rule rule;
    uint32_t position;
    double cost; /* of its other literals */
} open_rule;

INQ_SLICE_INLINE void prepare_place(const rule_draw *draw, open_rule *open)
{
    const inq_proposer *p = draw->proposer;
    for (int literal = 0; literal < 2; literal++) {
        open->rule.nodes[open->position] = inq_constant_literal(draw->wires, literal);
        for (size_t block = 0; block < draw->blocks; block++)
            for (int value = 0; value < 2; value++)
                inq_rule_evaluate(&open->rule,
                                  p->held[value] + block * inq_outcome_size(draw->wires), value,
                                  &p->stakes[block].keeps[value][literal]);
    }
}

/* The experiments that end at 0 with this literal in the place, and those that otherwise end at 1.
 */
INQ_SLICE_INLINE void find_fates(const rule_draw *draw, size_t block, uint32_t literal,
                                 inq_slice *at_0, inq_slice *at_1)
{
    const inq_proposer *p = draw->proposer;
    const inq_block_stakes *stakes = &p->stakes[block];
    const size_t start = block * inq_outcome_size(draw->wires);
    *at_0 = stakes->keeps[0][1] | (stakes->keeps[0][0] & p->held[0][start + (literal ^ 1)]);
    *at_1 = stakes->keeps[1][0] | (stakes->keeps[1][1] & p->held[1][start + literal]);
}

INQ_SLICE_INLINE void find_right(const rule_draw *draw, size_t block, uint32_t literal,
                                 inq_slice *right)
{
    const inq_slice *best = draw->proposer->stakes[block].is_best;
    inq_slice at_0, at_1;
    find_fates(draw, block, literal, &at_0, &at_1);
    *right = INQ_SLICE_SELECT(at_0, best[0], INQ_SLICE_SELECT(at_1, best[1], best[2]));
}

INQ_SLICE_INLINE bool gets_focus_right(const rule_draw *draw, uint32_t literal)
{
    inq_slice right;
    find_right(draw, draw->focus / INQ_SLICE_BITS, literal, &right);
    return inq_slice_has(&right, draw->focus);
}

/* Gives up, with infinity, once the misfits must pass `most`. */
INQ_SLICE_INLINE double count_with(const rule_draw *draw, uint32_t literal, double most)
{
    uint32_t misfits = 0;
    for (size_t block = 0; block < draw->blocks; block++) {
        const inq_block_stakes *stakes = &draw->proposer->stakes[block];
        if (misfits + stakes->least_from_here > most)
            return INFINITY;
        inq_slice at_0, at_1;
        find_fates(draw, block, literal, &at_0, &at_1);
        for (uint32_t plane = 0; plane < stakes->plane_count; plane++) {
            const inq_slice *bit = stakes->planes[plane];
            const inq_slice bits =
                INQ_SLICE_SELECT(at_0, bit[0], INQ_SLICE_SELECT(at_1, bit[1], bit[2]));
            misfits += inq_slice_count(&bits) << plane;
        }
    }
    return misfits;
}

/* Lets the literals from `first` up to `end` compete in the open place. Each one's bonus is
 * -log(-log(1 - u)) temperatures. The leading zeros of u bound that, so that most literals are
 * ruled out before all their misfits are counted. */
INQ_SLICE_INLINE void try_literals_body(rule_draw *draw, open_rule *open, uint32_t first,
                                        uint32_t end)
{
    const inq_network_posterior *posterior = draw->proposer->posterior;
    const float *costs = inq_literal_costs(posterior, draw->wire);
    const double prior_weight = inq_prior_weight(draw->temperature);
    const double misfits_per_cost = 1 / posterior->misfit_cost;
    prepare_place(draw, open);
    for (uint32_t literal = first; literal < end; literal++) {
        if (draw->focus != SIZE_MAX && !gets_focus_right(draw, literal))
            continue;
        const uint64_t u = inq_random_bits(draw->proposer->random) | 1;
        const double most_bonus = draw->temperature * M_LN2 * (__builtin_clzll(u) + 1);
        const double prior = prior_weight * (open->cost + costs[literal]);
        const double most = (draw->key + most_bonus - prior) * misfits_per_cost;
        const double misfits = isinf(prior) ? INFINITY : count_with(draw, literal, most);
        if (!(misfits < most))
            continue;
        const double key = prior + misfits * posterior->misfit_cost +
                           draw->temperature * log(-log1p((double)u * -0x1p-64));
        if (key < draw->key) {
            draw->key = key;
            draw->rule = open->rule;
            draw->rule.nodes[open->position] = (uint16_t)literal;
        }
    }
}

INQ_SLICE_KERNEL(try_literals, (rule_draw * draw, open_rule *open, uint32_t first, uint32_t end),
                 (draw, open, first, end))

/* The rule with its first literal in the open place. */
static open_rule open_first(const rule_draw *draw, const inq_wire_rule *rule)
{
    const inq_network_posterior *posterior = draw->proposer->posterior;
    open_rule open = {*rule};
    open.rule.nodes[0] = inq_constant_literal(draw->wires, false);
    open.cost = inq_rule_cost(posterior, draw->wire, &open.rule);
    return open;
}

/* Starts a draw with this rule as its leader, and returns its key. */
static double draw_cost(rule_draw *draw, const inq_wire_rule *rule)
{
    open_rule open = open_first(draw, rule);
    draw->key = INFINITY;
    draw->rule = *rule;
    try_literals(draw, &open, rule->nodes[0], rule->nodes[0] + 1U);
    return draw->key;
}

/* Draws among the rule and those with one more literal. Returns whether it has grown. */
static bool grow(rule_draw *draw, inq_wire_rule *rule)
{
    const double cost = inq_rule_cost(draw->proposer->posterior, draw->wire, rule);
    const bool is_constant = inq_rule_is_constant(rule, draw->wires);
    open_rule open = open_first(draw, rule);
    draw_cost(draw, rule);
    if (is_constant) {
        const uint32_t constants = draw->focus == SIZE_MAX ? 2 : 0;
        try_literals(draw, &open, 0, 2 * draw->wires + constants);
    }
    const uint32_t places = is_constant || rule->size == INQ_RULE_NODES ? 0 : 2U * rule->size;
    for (uint32_t i = 0; i < places; i++) {
        if (inq_random_below(draw->proposer->random, places) >= draw->places)
            continue;
        open = (open_rule){*rule, i / 2 + 1, cost};
        inq_rule_insert(&open.rule, i / 2, i % 2 ? INQ_RULE_OR : INQ_RULE_AND, 0);
        try_literals(draw, &open, 0, 2 * draw->wires);
    }
    const bool has_grown = is_constant ? !inq_rule_is_constant(&draw->rule, draw->wires)
                                       : draw->rule.size > rule->size;
    *rule = draw->rule;
    return has_grown;
}

/* One of the experiments that the rule gets wrong, or SIZE_MAX. Of a & b, neither literal may pay
 * alone; having to get an experiment right brings in the first. */
static size_t choose_focus(const rule_draw *draw, const inq_wire_rule *rule)
{
    open_rule open = open_first(draw, rule);
    size_t focus = SIZE_MAX, seen = 0;
    prepare_place(draw, &open);
    for (size_t block = 0; block < draw->blocks; block++) {
        inq_slice right;
        find_right(draw, block, rule->nodes[0], &right);
        for (size_t word = 0; word < INQ_SLICE_WORDS; word++)
            for (uint64_t wrong = ~right[word]; wrong; wrong &= wrong - 1)
                if (inq_random_below(draw->proposer->random, ++seen) == 0)
                    focus = block * INQ_SLICE_BITS + word * 64 + (size_t)__builtin_ctzll(wrong);
    }
    return focus;
}

static void shrink(const inq_proposer *p, inq_wire_rule *rule)
{
    if (rule->size == 1)
        *rule = inq_rule_constant(p->dynamics->wires, inq_random_below(p->random, 2));
    else
        inq_rule_remove(rule, inq_rule_random_literal(rule, p->random));
}

/* Takes out no literal, a few or all, or starts from the rule of an input. */
static inq_wire_rule cut_back(const inq_proposer *p, uint32_t wire)
{
    const uint32_t wires = p->dynamics->wires;
    inq_wire_rule rule = p->dynamics->rules[wire];
    static const uint8_t removals[] = {0, 1, 1, 1, 1, 2, 3, INQ_RULE_LITERALS};
    const uint32_t choice = inq_random_below(p->random, INQ_COUNT_OF(removals) + 1);
    if (choice == INQ_COUNT_OF(removals)) {
        const uint32_t literal = rule.nodes[inq_rule_random_literal(&rule, p->random)];
        if (!inq_is_input(literal, wires))
            return rule;
        inq_wire_rule inherited = p->dynamics->rules[literal / 2];
        if (literal % 2 == 0)
            inq_rule_negate(&inherited);
        return isinf(inq_rule_cost(p->posterior, wire, &inherited)) ? rule : inherited;
    }
    for (uint32_t i = 0; i < removals[choice]; i++)
        shrink(p, &rule);
    return rule;
}

static rule_draw begin_draw(const inq_proposer *p, uint32_t wire, double temperature)
{
    inq_simulate_stakes(p, wire);
    return (rule_draw){.proposer = p,
                       .wire = wire,
                       .wires = p->dynamics->wires,
                       .blocks = inq_trials_blocks(&p->posterior->trials),
                       .temperature = temperature,
                       .places = inq_network_tuning.places,
                       .focus = SIZE_MAX};
}

inq_wire_rule inq_propose_rule(const inq_proposer *p, uint32_t wire, double temperature)
{
    rule_draw draw = begin_draw(p, wire, temperature);
    const double margin = inq_network_tuning.margin * temperature;
    const inq_wire_rule *present = &p->dynamics->rules[wire];
    inq_wire_rule rule = cut_back(p, wire);
    if (inq_random_real(p->random) < inq_network_tuning.focus_chance)
        draw.focus = choose_focus(&draw, &rule);
    while (grow(&draw, &rule))
        draw.focus = SIZE_MAX;
    draw.focus = SIZE_MAX;
    if (!inq_rule_equals(&rule, present) &&
        draw_cost(&draw, &rule) > draw_cost(&draw, present) + margin)
        rule = *present;
    inq_restore_held(p);
    return rule;
}

/* As a Gibbs sampler would: the literal that is taken out competes for its place again. */
inq_wire_rule inq_draw_rule(const inq_proposer *p, uint32_t wire)
{
    rule_draw draw = begin_draw(p, wire, 1);
    inq_wire_rule rule = p->dynamics->rules[wire];
    draw.places = 2 * INQ_RULE_NODES;
    if (inq_random_real(p->random) < inq_network_tuning.shrink_chance)
        shrink(p, &rule);
    grow(&draw, &rule);
    inq_restore_held(p);
    return rule;
}
