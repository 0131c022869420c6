/* Clustal: a title, then blocks of "name sequence" lines, each perhaps with a running count. A line
 * that starts with a space marks the conserved columns. */
#include "tree/format/format.h"

static void drop_count(char *line)
{
    char *end = line + strlen(line);
    while (end > line && g_ascii_isdigit(end[-1]))
        end--;
    if (end > line && g_ascii_isspace(end[-1]))
        *end = '\0';
}

inq_status inq_clustal_read(inq_sequences *sequences)
{
    bool has_title = false;
    for (size_t block_line = 0;;) {
        char *line;
        INQ_TRY(inq_sequences_line(sequences, &line));
        if (!line)
            return INQ_OK;
        if (!line[strspn(line, " \t*:.")]) {
            block_line = sequences->line;
        } else if (!has_title) {
            has_title = true;
        } else {
            drop_count(g_strstrip(line));
            INQ_TRY(inq_block_read_line(sequences, line, block_line));
        }
    }
}
