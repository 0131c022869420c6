/* Stockholm: blocks of "name sequence" lines among annotations that start with "#", up to "//". */
#include "tree/alignment/draft.h"

#include <glib.h>
#include <string.h>

/* A name first seen in the block that starts at `block_line` may not come again in that block. */
static inq_status read_sequence(inq_draft *draft, char *line, size_t block_line)
{
    char *letters = line + strcspn(line, " \t");
    if (*letters)
        *letters++ = '\0';
    size_t row = inq_names_find(draft->names, line);
    if (row >= draft->rows.size || draft->rows.at[row].line > block_line) {
        row = draft->rows.size;
        INQ_TRY(inq_draft_add_row(draft, line));
    }
    return inq_draft_extend(draft, row, letters);
}

inq_status inq_stockholm_read(inq_draft *draft)
{
    bool ended = false;
    for (size_t block_line = 0;;) {
        char *line;
        INQ_TRY(inq_draft_line(draft, &line));
        if (!line)
            break;
        line = g_strstrip(line);
        if (!*line)
            block_line = draft->line;
        else if (ended)
            return INQ_DRAFT_FAIL(draft, "a second alignment starts here; keep one in each file");
        else if (strcmp(line, "//") == 0)
            ended = true;
        else if (*line != '#')
            INQ_TRY(read_sequence(draft, line, block_line));
    }
    if (!ended)
        return INQ_DRAFT_FAIL(draft,
                              "the closing // is missing; add it, unless the file is cut off");
    return INQ_OK;
}
