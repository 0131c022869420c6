/* Text in UTF-16 is reduced as UTF-8, and keeps its byte order mark. */
#pragma once

#include "base/text.h"

/* Leaves `utf8` empty unless the file is such a mark and valid UTF-16, without a zero. */
INQ_MUST_CHECK inq_status inq_utf16_decode(const inq_text *file, inq_text *utf8);

/* Sets `file` to the text, with the mark of `original`. An empty text gets no mark. */
INQ_MUST_CHECK inq_status inq_utf16_encode(const inq_text *original, const inq_text *utf8,
                                           inq_text *file);
