/* Known groups as a judge, whose errors depend on the pair alone. */
#include "base/random.h"
#include "linkage/linkage.h"
#include "oracle/oracle.h"

typedef struct {
    const inq_linkage *linkage;
    double error;
    uint64_t seed;
} simulated_judge;

static inq_status answer_round(void *self, const inq_round *round)
{
    const simulated_judge *s = self;
    for (size_t i = 0; inq_round_seek_open(round, &i); i++) {
        const inq_question *question = &round->questions[i];
        if (question->ask != INQ_ASK_SAME || question->size != 2 ||
            INQ_MAX(question->items[0], question->items[1]) >= inq_names_size(s->linkage->names))
            return INQ_FAIL(INQ_BAD_INPUT, "groups answer only same, about two of their records");
        const uint32_t a = question->items[0], b = question->items[1];
        inq_random random = inq_random_from(inq_mix(s->seed) ^ ((uint64_t)a << 32 | b));
        const bool errs = inq_random_real(&random) < s->error;
        const bool is_same = s->linkage->group[a] == s->linkage->group[b];
        INQ_TRY(inq_round_deliver(round, i, (inq_answer){INQ_ANSWERED, is_same != errs}));
    }
    return INQ_OK;
}

inq_status inq_linkage_simulate(const inq_linkage *linkage, double error, uint64_t seed,
                                inq_oracle **oracle)
{
    static const inq_oracle_type type = {.answer = answer_round, .free = inq_free};
    *oracle = NULL;
    simulated_judge *s;
    INQ_TRY(INQ_NEW(s, 1));
    *s = (simulated_judge){linkage, error, seed};
    return inq_oracle_new(&type, s, oracle);
}
