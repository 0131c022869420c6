/* FASTA: a line of ">", a name and perhaps a description, then lines of sequence. */
#include "tree/alignment/draft.h"

#include <string.h>

static inq_status start_sequence(inq_draft *draft, char *header)
{
    if (draft->rows.size) /* so that unaligned genomes are refused before all are read */
        INQ_TRY(inq_draft_check_length(draft, draft->rows.size - 1));
    char *name = header + strspn(header, " \t");
    char *end = name + strcspn(name, " \t");
    const bool described = end[strspn(end, " \t")] != '\0';
    *end = '\0';
    const inq_status status = inq_draft_add_row(draft, name);
    if (status == INQ_BAD_INPUT && described)
        inq_message_set("%s (a name ends at the first space, so join its words with _)",
                        inq_message());
    return status;
}

inq_status inq_fasta_read(inq_draft *draft)
{
    for (;;) {
        char *line;
        INQ_TRY(inq_draft_line(draft, &line));
        if (!line)
            return INQ_OK;
        line += strspn(line, " \t");
        if (*line == '\0' || *line == ';')
            continue;
        if (*line == '>')
            INQ_TRY(start_sequence(draft, line + 1));
        else if (draft->rows.size)
            INQ_TRY(inq_draft_extend(draft, draft->rows.size - 1, line));
        else
            return INQ_DRAFT_FAIL(draft, "FASTA must start with a line such as >name");
    }
}
