#include "grammar/json/json.h"
#include "grammar/strings/strings.h"
#include "grammar/xml/xml.h"

const inq_text_codec *inq_codec_of(inq_syntax syntax)
{
    static const inq_text_codec *const codecs[] = {[INQ_SYNTAX_STRINGS] = &inq_strings_codec,
                                                   [INQ_SYNTAX_JSON] = &inq_json_codec,
                                                   [INQ_SYNTAX_XML] = &inq_xml_codec};
    return codecs[syntax];
}
