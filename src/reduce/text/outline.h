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

/* Counted within a bracket or block, but not within those that it holds. */
typedef struct {
    uint32_t lines, semicolons, braces;
    uint32_t commas; /* 0 outside brackets */
} inq_separators;

enum {
    INQ_LINES_PER_SEPARATOR = 4 /* with more, it is the lines that separate */
};

/* What they cut a text into, unless it is markup. */
static inline inq_part_kind inq_outline_kind(inq_separators seen)
{
    const uint32_t least = (seen.lines + INQ_LINES_PER_SEPARATOR - 1) / INQ_LINES_PER_SEPARATOR;
    if (seen.semicolons && seen.semicolons + seen.braces >= least)
        return INQ_PART_STATEMENT;
    return seen.commas && seen.commas >= least ? INQ_PART_MEMBER : INQ_PART_LINE;
}

/* Whether the token at `at` goes on with the statement before it, as `else` does. */
bool inq_outline_continues(const char *text, size_t at);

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
