/* Which questions the grammar learner repeats, in case their answers were wrong.
 *
 * The final hypothesis agrees with every verdict, so a teacher that accepts it has shown them all
 * to be true. Otherwise the teacher comes to contradict one, which is then repeated. Until then a
 * wrong verdict adds false states, whose questions get more wrong answers, so that the hypothesis
 * may never become consistent. So when the learner's own counterexamples add many states, these are
 * confirmed. Without a teacher the two verdicts behind each split are confirmed, and at the end
 * those that no second test would contradict. */
#include "grammar/learn/confirm.h"

#include "grammar/learn/tuning.h"

inq_status inq_classifier_confirm_head(inq_classifier *c, uint32_t rule)
{
    const inq_hypothesis *h = c->hypothesis;
    const inq_learned_rule r = h->rules.at[rule];
    const bool reliable = c->membership->queries->plan->reliable;
    for (uint32_t other = 0; other < h->states.size && !reliable; other++) {
        uint32_t context, graph;
        if (h->states.at[other].rank != h->states.at[r.head].rank)
            continue;
        INQ_TRY(c->type->discriminator(c, r.head, other == r.head ? INQ_NONE : other, &context));
        INQ_TRY(inq_term_substitute(h->algebra, context, r.graph, &graph));
        INQ_TRY(inq_membership_add(c->membership, graph, INQ_CONFIRMED));
    }
    return INQ_OK;
}

/* A wrong verdict that the tests contradict ends up splitting a state, and its repeat may have been
 * wrong too. So those verdicts must stay confirmed through one answer more. */
static inq_status confirm_splits(inq_membership *membership)
{
    for (size_t i = 0; i < membership->graphs.size; i++) {
        const inq_known_graph known = membership->graphs.at[i];
        if (!known.split_a_state)
            continue;
        INQ_TRY(inq_membership_add(membership, known.term, INQ_AFRESH));
        INQ_TRY(inq_membership_add(membership, known.term, INQ_CONFIRMED));
    }
    return INQ_OK;
}

inq_status inq_classifier_confirm_all(inq_classifier *c)
{
    inq_membership *membership = c->membership;
    const inq_hypothesis *h = c->hypothesis;
    for (uint32_t rule = 0; rule < h->rules.size; rule++)
        if (h->rules.at[rule].head != INQ_NONE)
            INQ_TRY(inq_classifier_confirm_head(c, rule));
    for (uint32_t state = 0; state < h->states.size; state++)
        INQ_TRY(inq_membership_add(membership, h->states.at[state].graph, INQ_CONFIRMED));
    const inq_known_graph *known = membership->graphs.at;
    size_t left = inq_grammar_tuning.smallest_graphs;
    for (uint32_t edges = 1; edges <= inq_grammar_tuning.smallest_edges; edges++)
        for (size_t i = 0; left && i < membership->graphs.size; i++)
            if (inq_term_edges(h->algebra, known[i].term) == edges) {
                INQ_TRY(inq_membership_add(membership, known[i].term, INQ_CONFIRMED));
                left--;
            }
    return confirm_splits(membership);
}

inq_status inq_membership_confirm_latest(inq_membership *membership)
{
    const inq_known_graph *known = membership->graphs.at;
    const size_t size = membership->graphs.size;
    for (size_t i = size - INQ_MIN(size, inq_grammar_tuning.latest_graphs); i < size; i++)
        if (known[i].origin == INQ_ASKED)
            INQ_TRY(inq_membership_add(membership, known[i].term, INQ_CONFIRMED));
    return inq_queries_flush(membership->queries);
}
