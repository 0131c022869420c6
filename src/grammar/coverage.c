#include "grammar/coverage.h"

#include <string.h>

/* Applies a rule to the lowest terms, but for `part` in the place of `use`, if it has that place.
 */
static inq_status apply(inq_coverage *c, inq_use use, uint32_t part, uint32_t *term)
{
    const inq_application side = inq_rules_side(c->rules, use.rule);
    uint32_t arguments[INQ_MOST_TARGETS];
    for (uint32_t i = 0; i < side.size; i++)
        arguments[i] = i == use.position ? part : c->lowest[side.arguments[i]];
    return inq_term_make_like(c->algebra, c->rules->algebra, side.op, arguments, term);
}

/* Breadth first from the leaves. Leaves in `missing` how many arguments of a rule derive nothing.
 */
static inq_status find_lowest(inq_coverage *c, uint32_t *missing)
{
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses uses = {0};
    INQ_AUTO inq_indices ready = {0};
    INQ_TRY(inq_uses_index(c->rules, &uses));
    for (uint32_t rule = 0; rule < c->rules->list.size; rule++)
        if ((missing[rule] = inq_rules_side(c->rules, rule).size) == 0)
            INQ_TRY(INQ_PUSH(ready, rule));
    for (size_t next = 0; next < ready.size; next++) {
        const uint32_t rule = ready.at[next], head = c->rules->list.at[rule].head;
        if (c->lowest[head] != INQ_NONE)
            continue;
        INQ_TRY(apply(c, (inq_use){rule, INQ_NONE}, INQ_NONE, &c->lowest[head]));
        for (INQ_USES_OF(use, &uses, head))
            if (--missing[use->rule] == 0)
                INQ_TRY(INQ_PUSH(ready, use->rule));
    }
    return INQ_OK;
}

/* Breadth first from the starts. */
static inq_status find_parents(inq_coverage *c, const uint32_t *missing)
{
    const inq_rules *rules = c->rules;
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses heads = {0};
    INQ_AUTO inq_indices reached = {0};
    INQ_TRY(inq_uses_index_heads(rules, &heads));
    for (uint32_t state = 0; state < rules->states.size; state++)
        if (rules->states.at[state].accepting)
            INQ_TRY(INQ_PUSH(reached, state));
    for (size_t next = 0; next < reached.size; next++) {
        const uint32_t head = reached.at[next];
        for (INQ_USES_OF(use, &heads, head)) {
            if (missing[use->rule])
                continue;
            INQ_TRY(INQ_PUSH(c->useful, use->rule));
            const inq_application side = inq_rules_side(rules, use->rule);
            for (uint32_t i = 0; i < side.size; i++) {
                const uint32_t state = side.arguments[i];
                if (rules->states.at[state].accepting || c->parent[state].rule != INQ_NONE)
                    continue;
                c->parent[state] = (inq_use){use->rule, i};
                INQ_TRY(INQ_PUSH(reached, state));
            }
        }
    }
    return INQ_OK;
}

inq_status inq_coverage_init(inq_coverage *coverage, const inq_rules *rules, inq_algebra *algebra)
{
    *coverage = (inq_coverage){rules, algebra};
    INQ_AUTO uint32_t *missing = NULL;
    INQ_TRY(INQ_NEW(missing, rules->list.size));
    INQ_TRY(INQ_NEW(coverage->lowest, rules->states.size));
    INQ_TRY(INQ_NEW(coverage->parent, rules->states.size));
    memset(coverage->lowest, 0xff, rules->states.size * sizeof *coverage->lowest);
    memset(coverage->parent, 0xff, rules->states.size * sizeof *coverage->parent);
    INQ_TRY(find_lowest(coverage, missing));
    return find_parents(coverage, missing);
}

void inq_coverage_clear(inq_coverage *coverage)
{
    INQ_FREE(coverage->lowest, coverage->parent, coverage->useful.at);
}

inq_status inq_coverage_member(inq_coverage *coverage, uint32_t rule, uint32_t *term)
{
    *term = INQ_NONE;
    for (inq_use use = {rule, INQ_NONE}; use.rule != INQ_NONE;
         use = coverage->parent[coverage->rules->list.at[use.rule].head])
        INQ_TRY(apply(coverage, use, *term, term));
    return INQ_OK;
}
