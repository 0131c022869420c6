/* Whether bundle rules define a language of graphs.
 *
 * Parallel edges have no order and no brackets, so a table of rules A -> B & C must give the same
 * states however a bundle is folded. That holds if whatever derives (a & b) & c also derives
 * a & (b & c): pairs are unordered, so the converse follows by renaming. The paper allows only
 * clone rules A -> A & A, which always pass but miss languages of finite index. */
#include "grammar/rules.h"

enum {
    MOST_PAIRS = 200 * 1000 * 1000 /* some seconds of work */
};

static bool derives_rebracketed(const inq_rules *rules, uint32_t op,
                                const inq_nonassociative *triple)
{
    const inq_rule *list = rules->list.at;
    for (uint32_t inner = inq_rules_find(rules, op, (const uint32_t[]){triple->b, triple->c});
         inner != INQ_NONE; inner = list[inner].next) {
        const uint32_t outer =
            inq_rules_find(rules, op, (const uint32_t[]){triple->a, list[inner].head});
        if (outer == INQ_NONE)
            continue;
        const uint32_t pair[] = {triple->head, list[outer].side};
        if (inq_table_find(&rules->known, pair, sizeof pair) != INQ_NONE)
            return true;
    }
    return false;
}

/* Tries the bundle rule `inner` below each bundle rule that uses its head. */
static bool find_above(const inq_rules *bundles, const inq_uses *uses, uint32_t inner,
                       inq_nonassociative *found)
{
    const inq_application pair = inq_rules_side(bundles, inner);
    for (INQ_USES_OF(use, uses, bundles->list.at[inner].head))
        for (uint32_t first = 0; first < 2; first++) {
            *found = (inq_nonassociative){
                .rule = use->rule,
                .head = bundles->list.at[use->rule].head,
                .a = pair.arguments[first],
                .b = pair.arguments[1 - first],
                .c = inq_rules_side(bundles, use->rule).arguments[1 - use->position],
            };
            if (!derives_rebracketed(bundles, pair.op, found))
                return true;
        }
    return false;
}

inq_status inq_find_nonassociative(const inq_rules *rules, inq_nonassociative *found)
{
    INQ_AUTO_CLEAR(inq_rules_clear) inq_rules bundles = {.algebra = rules->algebra};
    INQ_AUTO inq_indices originals = {0};
    INQ_AUTO_CLEAR(inq_uses_clear) inq_uses uses = {0};
    INQ_TRY(INQ_APPEND(bundles.states, rules->states.at, rules->states.size));
    for (uint32_t rule = 0; rule < rules->list.size; rule++)
        if (inq_rules_operator(rules, rule).kind == INQ_BUNDLE) {
            const inq_application side = inq_rules_side(rules, rule);
            INQ_TRY(inq_rules_add(&bundles, rules->list.at[rule].head, side.op, side.arguments));
            INQ_TRY(INQ_PUSH(originals, rule));
        }
    INQ_TRY(inq_uses_index(&bundles, &uses));

    uint64_t pairs = 0;
    for (size_t rule = 0; rule < originals.size; rule++)
        pairs += inq_uses_count(&uses, bundles.list.at[rule].head);
    if (pairs > MOST_PAIRS)
        return INQ_FAIL(INQ_TOO_LARGE,
                        "to check %zu bundle rules for associativity takes more than %d "
                        "comparisons, the limit",
                        originals.size, MOST_PAIRS);
    for (uint32_t rule = 0; rule < originals.size; rule++)
        if (find_above(&bundles, &uses, rule, found)) {
            found->rule = originals.at[found->rule];
            return INQ_OK;
        }
    *found = (inq_nonassociative){.rule = INQ_NONE};
    return INQ_OK;
}
