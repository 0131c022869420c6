/* The nested parts of a text: statements, members of a list, elements, and lines with the indented
 * block below them. */
#pragma once

#include "reduce/text/tokens.h"

typedef enum {
    INQ_PART_LINE,
    INQ_PART_STATEMENT, /* ends with a semicolon or a block in braces */
    INQ_PART_MEMBER,    /* ends with its comma, unless it is the last */
    INQ_PART_ELEMENT,
} inq_part_kind;

/* Tokens. */
typedef struct {
    uint32_t begin, end;
    uint32_t body; /* where its indented block begins; `end` if it has none */
    inq_part_kind kind;
} inq_text_part;

typedef INQ_ARRAY(inq_text_part) inq_text_parts;

/* A part whose block is the whole text. */
static inline inq_text_part inq_outline_root(const inq_lexemes *lexemes)
{
    return (inq_text_part){.end = (uint32_t)lexemes->tokens.size - 1};
}

/* Adds the parts of this one's brackets and block, in their order. */
INQ_MUST_CHECK inq_status inq_outline_add_children(const inq_lexemes *lexemes, inq_text_part part,
                                                   inq_text_parts *parts);

/* All the parts of the text. Inner ones come first, and later ones last. */
INQ_MUST_CHECK inq_status inq_outline_list(const inq_lexemes *lexemes, inq_text_parts *parts);
