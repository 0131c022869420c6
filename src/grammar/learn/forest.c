#include "grammar/learn/forest.h"

#include <assert.h>

static inq_status add_leaf(inq_forest *forest, uint32_t state, uint32_t parent)
{
    return INQ_PUSH(*forest, (inq_forest_node){INQ_NONE, state, parent});
}

inq_status inq_forest_add_root(inq_forest *forest, uint32_t state)
{
    return add_leaf(forest, state, INQ_NONE);
}

inq_status inq_forest_split(inq_forest *forest, uint32_t leaf, uint32_t context, bool accepted,
                            uint32_t new_state)
{
    const inq_forest_node old = forest->at[leaf];
    const uint32_t first = (uint32_t)forest->size;
    assert(old.context == INQ_NONE);
    INQ_TRY(add_leaf(forest, accepted ? new_state : old.state, leaf));
    INQ_TRY(add_leaf(forest, accepted ? old.state : new_state, leaf));
    forest->at[leaf] = (inq_forest_node){context, INQ_NONE, old.parent, {first, first + 1}};
    return INQ_OK;
}

inq_status inq_forest_sift(const inq_forest *forest, inq_sifted_rules *rules, inq_sifter sifter)
{
    while (rules->size) {
        size_t kept = 0;
        for (size_t i = 0; i < rules->size; i++) {
            const inq_sifted_rule r = rules->at[i];
            if (forest->at[r.node].context == INQ_NONE)
                INQ_TRY(sifter.reach_leaf(sifter.self, r.rule, r.node));
            else
                rules->at[kept++] = r;
        }
        rules->size = kept;
        INQ_TRY(sifter.ask(sifter.self, rules));
        for (size_t i = 0; i < rules->size; i++) {
            inq_sifted_rule *r = &rules->at[i];
            r->node = forest->at[r->node].children[r->accepted];
        }
    }
    return INQ_OK;
}
