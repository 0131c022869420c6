#include "grammar/strings/strings.h"

inq_status inq_strings_learn(inq_oracle *oracle, const inq_grammar_options *options,
                             const inq_plan *plan, inq_grammar **grammar,
                             inq_grammar_evidence *evidence)
{
    (void)oracle, (void)options, (void)plan, (void)grammar, (void)evidence;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}

inq_status inq_ebnf_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    (void)grammar, (void)text, (void)loosened;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}
