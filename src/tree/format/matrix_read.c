/* Telling the formats of a distance matrix apart. */
#include "io/csv.h"
#include "io/format.h"
#include "tree/format/format.h"

/* A line that holds only a count, which a lower triangle's first name could also be. */
static bool starts_as_phylip(const char *head)
{
    head += strspn(head, " \t\n");
    const size_t digits = strspn(head, "0123456789");
    const char *rest = head + digits + strspn(head + digits, " \t");
    if (!digits || *head == '0' || (*rest && *rest != '\n'))
        return false;
    rest += strspn(rest, "\n");
    const size_t name = strcspn(rest, ",;\t\n");
    const bool entry_follows = rest[name] && rest[name] != '\n' && g_ascii_isdigit(rest[name + 1]);
    return !entry_follows || rest[name] == '\t';
}

/* Whether the second line has three words or more and ends in a number, as in R's write.table(). */
static bool is_spaced_table(const char *head)
{
    const char *line = head + strcspn(head, "\n");
    const char *end = *line ? line + 1 + strcspn(line + 1, "\n") : line;
    const char *space = g_strrstr_len(line, end - line, " ");
    if (!space || strchr(line, ' ') == space)
        return false;
    char *number_end;
    g_ascii_strtod(space, &number_end);
    return number_end == end;
}

static inq_status read_rows(inq_source *source, const char *format, inq_matrix *matrix)
{
    static const struct {
        const char *name;
        bool is_table;
        char delimiter; /* 0 leaves it to the text */
    } readers[] = {{"phylip"}, {"csv", true}, {"tsv", true, '\t'}};
    size_t row;
    const char *head;
    INQ_TRY(INQ_FORMAT_FIND(readers, format, "matrices are read from", &row));
    INQ_TRY(inq_source_peek(source, &head));
    if (!head[strspn(head, " \t\n")])
        return INQ_SOURCE_FAIL_AT(source, 0, 0, "the file is empty");
    if (format ? !readers[row].is_table : starts_as_phylip(head))
        return inq_phylip_matrix_read(source, matrix);

    if (!format)
        INQ_TRY(inq_refuse_other_formats(source, head));
    char delimiter = readers[row].delimiter ? readers[row].delimiter : inq_csv_delimiter(head);
    if (!delimiter && is_spaced_table(head))
        delimiter = ' ';
    if (!format && !delimiter)
        return INQ_FAIL_OPTION(
            INQ_BAD_INPUT, "genomes",
            "%s:1: this is neither an alignment nor a matrix, nor in another format that holds "
            "distances. A list of items needs a black box that measures their distances; if they "
            "are genomes' files, say so",
            inq_source_name(source));
    return inq_csv_matrix_read(source, (inq_csv_start){delimiter ? delimiter : ','}, matrix);
}

static inq_status begin_matrix(inq_source *source, inq_matrix **matrix)
{
    inq_source_limit(source, 16384 * INQ_MIB, 64 * INQ_MIB);
    INQ_TRY(INQ_NEW(*matrix, 1));
    return inq_names_new(&(*matrix)->names);
}

inq_status inq_matrix_read(inq_source *source, const char *format, inq_matrix **matrix)
{
    *matrix = NULL;
    g_autoptr(inq_matrix) read = NULL;
    INQ_TRY(begin_matrix(source, &read));
    INQ_TRY(read_rows(source, format, read));
    *matrix = g_steal_pointer(&read);
    return INQ_OK;
}

inq_status inq_matrix_read_table(inq_source *source, inq_csv_start start, inq_matrix **matrix)
{
    *matrix = NULL;
    g_autoptr(inq_matrix) read = NULL;
    INQ_TRY(begin_matrix(source, &read));
    INQ_TRY(inq_csv_matrix_read(source, start, read));
    *matrix = g_steal_pointer(&read);
    return INQ_OK;
}
