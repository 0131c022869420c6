#include "grammar/json/json.h"

const inq_text_codec inq_json_codec;

inq_status inq_json_learn(inq_oracle *oracle, const inq_grammar_options *options,
                          const inq_plan *plan, inq_grammar **grammar,
                          inq_grammar_evidence *evidence)
{
    (void)oracle, (void)options, (void)plan, (void)grammar, (void)evidence;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}

inq_status inq_json_schema_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    (void)grammar, (void)text, (void)loosened;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}
