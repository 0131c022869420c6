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

/* A line of sequence has two words. */
static bool is_title(const char *line)
{
    const char *second = line + strcspn(line, " \t");
    second += strspn(second, " \t");
    return g_str_has_prefix(line, "CLUSTAL") || !*second || strpbrk(second, " \t");
}

inq_status inq_clustal_read(inq_sequences *sequences)
{
    bool has_begun = false;
    for (size_t block_line = 0;;) {
        char *line;
        INQ_TRY(inq_sequences_line(sequences, &line));
        if (!line)
            return INQ_OK;
        if (!line[strspn(line, " \t*:.")]) {
            block_line = sequences->line;
            continue;
        }
        drop_count(g_strstrip(line));
        if (has_begun || !is_title(g_strchomp(line)))
            INQ_TRY(inq_block_read_line(sequences, line, block_line));
        has_begun = true;
    }
}
