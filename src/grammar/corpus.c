#include "grammar/corpus.h"

#include "base/text.h"
#include "grammar/dag.h"

#include <string.h>

inq_status inq_corpus_new(bool keeps_invalid, inq_corpus **corpus)
{
    g_autoptr(inq_corpus) made = NULL;
    *corpus = NULL;
    INQ_TRY(INQ_NEW(made, 1));
    made->keeps_invalid = keeps_invalid;
    INQ_TRY(inq_names_new(&made->strings));
    *corpus = g_steal_pointer(&made);
    return INQ_OK;
}

void inq_corpus_free(inq_corpus *corpus)
{
    if (!corpus)
        return;
    inq_algebra_clear(&corpus->algebra);
    inq_names_free(corpus->strings);
    inq_table_clear(&corpus->elements);
    INQ_FREE(corpus->entries.at, corpus->markup.at, corpus);
}

/* The word after "::id" in the last comment line that has one, or "". */
static const char *find_id(const char *comments)
{
    const char *id = "";
    for (const char *at = comments; (at = strstr(at, "::id")); at++)
        if (strchr("# \t", at[-1]) && (at[4] == ' ' || at[4] == '\t'))
            id = at + 4 + strspn(at + 4, " \t");
    return id;
}

inq_status inq_corpus_push(inq_corpus *corpus, uint32_t term, const char *comments,
                           const inq_source *source, size_t line)
{
    inq_corpus_entry entry = {.term = term, .text = INQ_NONE};
    INQ_TRY(inq_names_add(corpus->strings, term == INQ_NONE ? inq_message() : "", &entry.reason));
    INQ_TRY(inq_names_add(corpus->strings, comments, &entry.comments));

    INQ_AUTO inq_text name = {0};
    const char *id = find_id(comments);
    inq_text_add_bytes(&name, id, strcspn(id, " \t\n"));
    if (!name.size && source)
        inq_text_format(&name, "%s:%zu", inq_source_name(source), line);
    else if (!name.size)
        inq_text_format(&name, "graph %zu", corpus->entries.size + 1);
    INQ_TRY(name.status);
    INQ_TRY(inq_names_add(corpus->strings, name.at, &entry.name));
    return INQ_PUSH(corpus->entries, entry);
}

inq_status inq_corpus_add(inq_corpus *corpus, const inq_dag *dag)
{
    for (uint32_t op = 0; op < inq_table_size(&dag->algebra.operators); op++)
        if (inq_operator_at(&dag->algebra, op).kind == INQ_VARIABLE)
            return INQ_FAIL(INQ_BAD_INPUT, "a corpus cannot hold a graph with a hole");
    uint32_t term;
    INQ_TRY(inq_term_copy(&corpus->algebra, &dag->algebra, dag->term, &term));
    return inq_corpus_push(corpus, term, "", NULL, 0);
}

inq_status inq_corpus_term(const inq_corpus *corpus, size_t index, uint32_t *term)
{
    const inq_corpus_entry *entry = &corpus->entries.at[index];
    *term = entry->term;
    if (*term != INQ_NONE)
        return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT, "%s: %s", inq_corpus_name(corpus, index),
                    inq_names_at(corpus->strings, entry->reason));
}

inq_status inq_corpus_get(const inq_corpus *corpus, size_t index, inq_dag **dag)
{
    uint32_t term;
    *dag = NULL;
    INQ_TRY(inq_corpus_term(corpus, index, &term));
    return inq_dag_from_term(&corpus->algebra, term, dag);
}

size_t inq_corpus_size(const inq_corpus *corpus)
{
    return corpus->entries.size;
}

const char *inq_corpus_name(const inq_corpus *corpus, size_t index)
{
    return inq_names_at(corpus->strings, corpus->entries.at[index].name);
}

const char *inq_corpus_text(const inq_corpus *corpus, size_t index)
{
    const uint32_t text = corpus->entries.at[index].text;
    return text == INQ_NONE ? NULL : inq_names_at(corpus->strings, text);
}

const char *inq_corpus_format(const inq_corpus *corpus)
{
    return corpus->format;
}
