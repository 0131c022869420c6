#include "grammar/xml/xml.h"

const inq_text_codec inq_xml_codec;

inq_status inq_xml_learn(inq_oracle *oracle, const inq_grammar_options *options,
                         const inq_plan *plan, inq_grammar **grammar,
                         inq_grammar_evidence *evidence)
{
    (void)oracle, (void)options, (void)plan, (void)grammar, (void)evidence;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}

inq_status inq_dtd_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    (void)grammar, (void)text, (void)loosened;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}

inq_status inq_rng_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    (void)grammar, (void)text, (void)loosened;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}
