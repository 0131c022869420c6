#include "grammar/evidence.h"

void inq_evidence_count_verdicts(inq_grammar_evidence *evidence, const inq_queries *queries)
{
    for (uint32_t number = 0; number < inq_queries_size(queries); number++) {
        const inq_reply reply = inq_queries_reply(queries, number);
        const bool accepted = reply == INQ_ANSWERED && inq_queries_value(queries, number) != 0;
        evidence->accepted += accepted;
        evidence->rejected += reply != INQ_OPEN && !accepted;
        evidence->undecided += reply == INQ_CANNOT_TELL;
    }
}
