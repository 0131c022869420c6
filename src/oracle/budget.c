/* Stands above the journal, so that a resumed run stops where an unbroken one would have. */
#include "base/memory.h"
#include "oracle/oracle.h"

#include <inttypes.h>
#include <stdatomic.h>

typedef struct {
    inq_oracle *inner;
    uint64_t limit;
    _Atomic uint64_t wanted; /* open questions so far, those past the limit included */
} budget_wrapper;

static inq_status budget_answer(void *self, const inq_round *round)
{
    budget_wrapper *b = self;
    uint64_t open = 0;
    for (size_t i = 0; i < round->size; i++)
        open += round->answers[i].reply == INQ_OPEN;
    const uint64_t used = atomic_fetch_add(&b->wanted, open);
    if (used + open <= b->limit)
        return inq_oracle_forward(b->inner, round);

    inq_round allowed = *round;
    allowed.size = 0;
    for (uint64_t next = used; next < b->limit; allowed.size++)
        next += round->answers[allowed.size].reply == INQ_OPEN;
    INQ_TRY(inq_oracle_forward(b->inner, &allowed));
    return INQ_FAIL(INQ_BUDGET_SPENT, "the budget of %" PRIu64 " answer%s is spent", b->limit,
                    inq_plural(b->limit));
}

static void budget_describe(const void *self, inq_facts *facts)
{
    facts->budget = ((const budget_wrapper *)self)->limit;
}

inq_status inq_oracle_add_budget(inq_oracle **oracle, uint64_t limit)
{
    static const inq_oracle_type type = {budget_answer, budget_describe, inq_free};
    if (limit == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "a budget must allow at least one answer");
    budget_wrapper *b;
    INQ_TRY(INQ_NEW(b, 1));
    b->inner = *oracle;
    b->limit = limit;
    return inq_oracle_wrap(oracle, &type, b);
}
