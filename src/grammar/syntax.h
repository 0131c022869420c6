/* Grammars of texts. A string, a JSON value or an XML document is read as a term, and its grammar
 * is an ordinary one over those terms, which also names its syntax. A symbol may stand for many
 * texts, as one for any digit does, so it takes the grammar to read a text. */
#pragma once

#include "base/random.h"
#include "grammar/grammar.h"

typedef struct {
    /* Reads a text as a term in the grammar's symbols. The grammar derives the term exactly if the
     * text is in its language. Without a grammar, the symbols are the plainest. INQ_BAD_INPUT, with
     * the reason, if there is no such term. */
    inq_status (*encode)(const inq_grammar *grammar, const char *text, inq_algebra *algebra,
                         uint32_t *term);

    /* Adds a text that reads as the term, which need not be a member. `random` chooses among such
     * texts; null gives the plainest. INQ_BAD_INPUT if there is none. */
    inq_status (*decode)(const inq_grammar *grammar, const inq_algebra *algebra, uint32_t term,
                         inq_random *random, inq_text *text);

    /* The same two languages over common symbols, so that a text is one term for both. */
    inq_status (*align)(const inq_grammar *const given[2], inq_grammar *aligned[2]);

    /* In place of `align`: adds a text that is in just one of the languages, if there is one. */
    inq_status (*differ)(const inq_grammar *const given[2], inq_text *text, bool *in_first);

    /* Optional. Changes a text a little, also in ways that no change of its term would. */
    inq_status (*change)(inq_random *random, inq_text *text);
} inq_text_codec;

/* Null for INQ_SYNTAX_GRAPHS. */
const inq_text_codec *inq_codec_of(inq_syntax syntax);
