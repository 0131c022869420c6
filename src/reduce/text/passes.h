/* Reducing a text in any language. */
#pragma once

#include "reduce/text/editor.h"

typedef struct {
    uint32_t tier;
    inq_status (*offer)(inq_text_editor *editor);
} inq_text_pass;

enum {
    INQ_TEXT_PASSES = 16
};

extern const inq_text_pass inq_text_passes[INQ_TEXT_PASSES];

INQ_MUST_CHECK inq_status inq_text_reduce(inq_candidates *candidates);
