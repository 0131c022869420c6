/* The passes over the spans of a text that is too large to be read whole for each pass. */
#pragma once

#include "reduce/search.h"

/* Bytes of a large text, which would themselves be a small one. */
typedef struct {
    uint32_t begin, end;
    bool in_list; /* whose members end with commas */
} inq_text_section;

typedef INQ_ARRAY(inq_text_section) inq_text_sections;

bool inq_text_is_large(const inq_text *text);

/* Hoists and removes spans of the best text. If it is still large, cuts all of it into sections. */
INQ_MUST_CHECK inq_status inq_large_text_cut(inq_edit_search *search, bool afresh,
                                             inq_text_sections *sections);
