/* FASTA: a line of ">", a name and perhaps a description, then lines of sequence.
 *
 * By custom a name is the line's first word, but people also write ">Homo sapiens 2". So sequences
 * go by their whole lines, which are cut to first words at the end if those tell them apart. */
#include "base/text.h"
#include "tree/alignment/draft.h"

#include <glib.h>
#include <string.h>

static inq_status start_sequence(inq_draft *draft, char *header)
{
    if (draft->rows.size) /* so that unaligned genomes are refused before all are read */
        INQ_TRY(inq_draft_check_length(draft, draft->rows.size - 1));
    return inq_draft_add_row(draft, g_strstrip(g_strdelimit(header, "\t", ' ')));
}

static inq_status read_sequences(inq_draft *draft)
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

static inq_status drop_descriptions(inq_draft *draft)
{
    inq_status status;
    inq_names *words;
    inq_text word = {0};
    INQ_TRY(inq_names_new(&words));
    for (uint32_t row = 0; row < draft->rows.size; row++) {
        const char *header = inq_names_at(draft->names, row);
        uint32_t index;
        inq_text_reset(&word);
        inq_text_add_bytes(&word, header, strcspn(header, " "));
        INQ_CHECK(word.status);
        INQ_CHECK(inq_names_add(words, word.at, &index));
        if (index < row)
            goto done;
    }
    inq_names_free(draft->names);
    draft->names = g_steal_pointer(&words);
    status = INQ_OK;
done:
    inq_names_free(words);
    inq_free(word.at);
    return status;
}

inq_status inq_fasta_read(inq_draft *draft)
{
    INQ_TRY(read_sequences(draft));
    for (uint32_t row = 0; row < draft->rows.size; row++)
        if (strchr(inq_names_at(draft->names, row), ' '))
            return drop_descriptions(draft);
    return INQ_OK;
}
