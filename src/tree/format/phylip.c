/* PHYLIP alignments: the numbers of sequences and of columns, then the sequences.
 *
 * The file does not say whether a name is a word (relaxed) or ten characters (strict), nor whether
 * sequences take turns (interleaved) or follow each other. So lines are held back and each dialect
 * is tried on them; the one whose lengths come out right is then read. A large file with one
 * line a sequence, the usual kind, is recognized early and streamed. */
#include "tree/format/format.h"

#include <stdlib.h>

enum {
    STRICT_WIDTH = 10,
    SAMPLE_SIZE = 1 << 20, /* bytes to hold before trying to stream */
};

typedef struct {
    inq_sequences *sequences;
    size_t rows, columns; /* as the header claims */
    INQ_ARRAY(char) held; /* lines, each with its zero */
    size_t header_line, held_lines;
} phylip_reader;

/* One pass over the lines, in one dialect. */
typedef struct {
    bool strict, interleaved;
    bool stores;   /* false for a dry run, which only counts */
    bool verified; /* a dry run reached the end, so the header is true */
    size_t named;  /* sequences begun */
    size_t turn;   /* interleaved: the row that comes next */
    size_t filled; /* columns of the current sequence, this block included */
    size_t width;  /* interleaved: of this block */
} phylip_pass;

/* Two counts and perhaps option letters; a matrix has one count, or further numbers. */
bool inq_starts_as_phylip_alignment(const char *head)
{
    head += strspn(head, " \t\n");
    for (int counts = 0; counts < 2; counts++) {
        if (!g_ascii_isdigit(*head) || *head == '0')
            return false;
        head += strspn(head, "0123456789");
        head += strspn(head, " \t");
    }
    head += strspn(head, "IiSs \t");
    return *head == '\n' || !*head;
}

char *inq_phylip_name_end(char *line, bool strict)
{
    if (!strict) {
        line += strspn(line, " \t");
        return line + strcspn(line, " \t");
    }
    for (int i = 0; i < STRICT_WIDTH && *line; i++)
        line = g_utf8_next_char(line);
    return line;
}

static char *after_name(const phylip_reader *p, const phylip_pass *r, char *line)
{
    char *word_end = inq_phylip_name_end(line, false);
    char *strict_end = inq_phylip_name_end(line, true);
    if (r->strict)
        return strict_end;

    /* A streamed file may prove to be strict late, if its early names were all single words. */
    const bool only_strict_fits =
        !r->interleaved && inq_sequences_measure(p->sequences, word_end) != p->columns &&
        p->held_lines == 0 && inq_sequences_measure(p->sequences, strict_end) == p->columns;
    return only_strict_fits ? strict_end : word_end;
}

static inq_status add_row(inq_sequences *sequences, char *line, char *name_end)
{
    const char kept = *name_end;
    *name_end = '\0';
    const inq_status status = inq_sequences_add_row(sequences, g_strstrip(line));
    *name_end = kept;
    return status;
}

/* Counts a line's columns towards the header's. */
static inq_status count_columns(const phylip_reader *p, phylip_pass *r, size_t width)
{
    if (width == SIZE_MAX)
        return INQ_SEQUENCES_FAIL(p->sequences,
                                  "this line holds something other than letters and gaps "
                                  "where its sequence should be; remove it");
    if (r->interleaved && r->turn > 0 && width != r->width)
        return INQ_SEQUENCES_FAIL(p->sequences,
                                  "this line has %zu columns and the one above has %zu; "
                                  "align the sequences first, with MAFFT for instance",
                                  width, r->width);
    if (r->turn == 0)
        r->filled += r->width = width;
    if (r->interleaved)
        r->turn = r->turn + 1 < p->rows ? r->turn + 1 : 0;
    if (r->filled > p->columns)
        return INQ_SEQUENCES_FAIL(p->sequences,
                                  "a sequence here does not have the %zu columns that the "
                                  "header gives; correct that, or align the sequences first",
                                  p->columns);
    return INQ_OK;
}

static bool is_complete(const phylip_reader *p, const phylip_pass *r)
{
    return r->named == p->rows && r->filled == p->columns && r->turn == 0;
}

static inq_status read_line(const phylip_reader *p, phylip_pass *r, char *line)
{
    if (inq_is_blank(line))
        return INQ_OK;
    if (is_complete(p, r))
        return INQ_SEQUENCES_FAIL(p->sequences,
                                  "the header's %zu sequences end before this line; correct "
                                  "the header, and keep one alignment in each file",
                                  p->rows);
    const bool starts = r->interleaved ? r->named < p->rows : !r->named || r->filled == p->columns;
    char *letters = starts ? after_name(p, r, line) : line;
    r->named += starts;
    if (starts && !r->interleaved)
        r->filled = 0;
    const size_t row = r->interleaved ? r->turn : r->named - 1;
    INQ_TRY(count_columns(p, r, inq_sequences_measure(p->sequences, letters)));
    if (!r->stores)
        return INQ_OK;
    if (starts)
        INQ_TRY(add_row(p->sequences, line, letters));
    if (starts && r->interleaved && r->verified)
        INQ_TRY(inq_sequences_reserve(p->sequences, row, p->columns));
    return inq_sequences_extend(p->sequences, row, letters);
}

static inq_status read_held(const phylip_reader *p, phylip_pass *r)
{
    p->sequences->line = p->header_line;
    for (size_t at = 0, size; at < p->held.size; at += size + 1) {
        size = strlen(p->held.at + at);
        p->sequences->line++;
        INQ_TRY(read_line(p, r, p->held.at + at));
    }
    return INQ_OK;
}

/* The dialect that fits the whole file, or else the one that gets furthest. */
static phylip_pass choose_dialect(const phylip_reader *p)
{
    phylip_pass best = {0};
    size_t furthest = 0;
    for (int dialect = 0; dialect < 4; dialect++) {
        const phylip_pass fresh = {.interleaved = dialect & 1, .strict = dialect & 2};
        phylip_pass r = fresh;
        const bool through = read_held(p, &r) == INQ_OK;
        if (through && is_complete(p, &r))
            return (phylip_pass){
                .strict = fresh.strict, .interleaved = fresh.interleaved, .verified = true};
        if (p->sequences->line + through > furthest) {
            furthest = p->sequences->line + through;
            best = fresh;
        }
    }
    return best;
}

/* Holds lines until there are `bytes` of them or the file ends. */
static inq_status hold(phylip_reader *p, size_t bytes, bool *ended)
{
    while (!*ended && p->held.size < bytes) {
        char *line;
        INQ_TRY(inq_sequences_line(p->sequences, &line));
        *ended = !line;
        if (line)
            INQ_TRY(INQ_APPEND(p->held, line, strlen(line) + 1));
        p->held_lines += line && !inq_is_blank(line);
    }
    return INQ_OK;
}

static inq_status read_header(phylip_reader *p)
{
    char *line;
    do
        INQ_TRY(inq_sequences_line(p->sequences, &line));
    while (line && inq_is_blank(line));
    if (line) {
        p->rows = strtoul(line, &line, 10);
        p->columns = strtoul(line, &line, 10);
    }
    p->header_line = p->sequences->line;
    if (p->rows == 0 || p->columns == 0)
        return INQ_SEQUENCES_FAIL(p->sequences,
                                  "PHYLIP must start with the numbers of sequences and of "
                                  "columns");
    return INQ_OK;
}

static bool has_one_line_per_sequence(const phylip_reader *p, phylip_pass *r)
{
    for (int strict = 0; strict < 2; strict++) {
        phylip_pass trial = *r = (phylip_pass){.strict = strict};
        if (read_held(p, &trial) == INQ_OK && trial.named == p->held_lines &&
            trial.filled == p->columns)
            return true;
    }
    return false;
}

static void reader_clear(phylip_reader *p)
{
    inq_free(p->held.at);
}

inq_status inq_phylip_read(inq_sequences *sequences)
{
    INQ_AUTO_CLEAR(reader_clear) phylip_reader p = {.sequences = sequences};
    bool ended = false;
    phylip_pass r;
    INQ_TRY(read_header(&p));
    INQ_TRY(hold(&p, SAMPLE_SIZE, &ended));
    if (ended || !has_one_line_per_sequence(&p, &r)) {
        INQ_TRY(hold(&p, SIZE_MAX, &ended));
        r = choose_dialect(&p);
    }
    r.stores = true;
    INQ_TRY(read_held(&p, &r));
    p.held_lines = 0;
    for (;;) {
        char *line;
        INQ_TRY(inq_sequences_line(sequences, &line));
        if (!line)
            break;
        INQ_TRY(read_line(&p, &r, line));
    }
    if (is_complete(&p, &r))
        return INQ_OK;
    return INQ_SEQUENCES_FAIL(sequences,
                              "the file ends short of the %zu sequences of %zu columns that "
                              "its header gives; correct that, unless the file is cut off",
                              p.rows, p.columns);
}
