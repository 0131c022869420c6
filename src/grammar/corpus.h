/* The graphs of some files. */
#pragma once

#include <inquest/grammar.h>

#include "grammar/algebra.h"
#include "io/source.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_corpus, inq_corpus_free)

/* What the tree leaves out of an XML element, as numbers in the corpus's strings. */
typedef struct {
    uint32_t attributes; /* escaped, each after a space */
    uint32_t id;         /* likewise, but without its closing quote; "" if there is none */
    uint32_t text;       /* escaped */
} inq_markup;

typedef struct {
    uint32_t term;     /* INQ_NONE for a graph outside the class */
    uint32_t name;     /* these three are in `strings` */
    uint32_t comments; /* the comment lines before it, each with its '#' and its end */
    uint32_t reason;   /* why it is outside the class */
    uint32_t text;     /* in `strings` too, or INQ_NONE */
} inq_corpus_entry;

struct inq_corpus {
    inq_algebra algebra;
    INQ_ARRAY(inq_corpus_entry) entries;
    inq_names *strings;
    inq_table elements;           /* the names of XML elements */
    INQ_ARRAY(inq_markup) markup; /* of each, where it was first read */
    const char *format;
    bool is_guessed; /* that format went by content */
    bool keeps_invalid;
};

/* Adds a term of the corpus's own algebra, which began at that line of `source`. Without a source
 * the graph is called by its number. INQ_NONE adds a graph outside the class, with inq_message() as
 * its reason. */
INQ_MUST_CHECK inq_status inq_corpus_push(inq_corpus *corpus, uint32_t term, const char *comments,
                                          const inq_source *source, size_t line);

/* Says which text the latest graph stands for. */
static inline inq_status inq_corpus_set_text(inq_corpus *corpus, const char *text)
{
    return inq_names_add(corpus->strings, text, &INQ_LAST(corpus->entries).text);
}

/* INQ_BAD_INPUT, with the reason, for a graph outside the class. */
INQ_MUST_CHECK inq_status inq_corpus_term(const inq_corpus *corpus, size_t index, uint32_t *term);
