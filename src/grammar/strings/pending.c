#include "grammar/strings/strings.h"

inq_status inq_ebnf_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    (void)grammar, (void)text, (void)loosened;
    return INQ_FAIL(INQ_BAD_INPUT, "not built yet");
}
