/* Graphs as terms, one a line. Comment lines belong to the graph that follows them. */
#include "grammar/format/formats.h"

#include "grammar/print.h"
#include "grammar/scanner.h"

#include <string.h>

static inq_status read_graph(inq_scanner *scanner, const inq_source *source, const char *comments,
                             inq_corpus *corpus)
{
    uint32_t term;
    INQ_TRY(inq_scanner_marks(scanner));
    INQ_TRY(inq_scanner_edges(scanner));
    const inq_status status = inq_scanner_term(scanner, &corpus->algebra, &term);
    if (status == INQ_BAD_INPUT && corpus->keeps_invalid) {
        inq_message_set("column %zu: %s", inq_scanner_column(scanner), inq_message());
        term = INQ_NONE;
    } else if (status != INQ_OK) {
        return status;
    }
    return inq_corpus_push(corpus, term, comments, source, inq_source_line_number(source));
}

inq_status inq_terms_read(inq_source *source, inq_corpus *corpus)
{
    INQ_AUTO_CLEAR(inq_scanner_clear) inq_scanner scanner = {.variables = INQ_NO_VARIABLES};
    INQ_AUTO inq_text comments = {0};
    inq_status status;
    for (char *line; (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;) {
        inq_scanner_start(&scanner, line);
        if (inq_scanner_peek(&scanner)) {
            status = read_graph(&scanner, source, inq_text_string(&comments), corpus);
            INQ_TRY(inq_scanner_locate(&scanner, source, status));
            inq_text_reset(&comments);
        } else if (strchr(line, '#')) {
            inq_text_format(&comments, "%s\n", strchr(line, '#'));
            INQ_TRY(comments.status);
        }
    }
    return status;
}

inq_status inq_terms_write(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    INQ_TRY(inq_term_print(algebra, term, text));
    inq_text_add_char(text, '\n');
    return text->status;
}
