/* Stockholm: blocks of "name sequence" lines among annotations that start with "#", up to "//". */
#include "tree/format/format.h"

inq_status inq_block_read_line(inq_sequences *sequences, char *line, size_t block_line)
{
    char *letters = line + strcspn(line, " \t");
    if (*letters)
        *letters++ = '\0';
    size_t row = inq_names_find(sequences->names, line);
    if (row >= sequences->rows.size || sequences->rows.at[row].line > block_line) {
        row = sequences->rows.size;
        INQ_TRY(inq_sequences_add_row(sequences, line));
    }
    return inq_sequences_extend(sequences, row, letters);
}

inq_status inq_stockholm_read(inq_sequences *sequences)
{
    bool ended = false;
    for (size_t block_line = 0;;) {
        char *line;
        INQ_TRY(inq_sequences_line(sequences, &line));
        if (!line)
            break;
        line = g_strstrip(line);
        if (!*line)
            block_line = sequences->line;
        else if (ended)
            return INQ_SEQUENCES_FAIL(sequences,
                                      "a second alignment starts here; keep one in each file");
        else if (strcmp(line, "//") == 0)
            ended = true;
        else if (*line != '#')
            INQ_TRY(inq_block_read_line(sequences, line, block_line));
    }
    if (!ended)
        return INQ_SEQUENCES_FAIL(sequences,
                                  "the closing // is missing; add it, unless the file is cut off");
    return INQ_OK;
}
