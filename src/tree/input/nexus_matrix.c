#include "tree/input/nexus_matrix.h"

#include "tree/input/readers.h"
#include "tree/matrix.h"
#include "tree/sites/sites.h"

#include <string.h>

/* Leaves the name of the next row in the scanner's word. */
static inq_status read_label(inq_nexus_scanner *s, const inq_nexus_format *format, size_t turn)
{
    if (!format->has_no_labels)
        return inq_nexus_next(s);
    if (inq_names_size(format->labels) == 0)
        return INQ_NEXUS_FAIL(s, "a matrix without labels needs TAXLABELS before it");
    inq_text_reset(&s->word);
    inq_text_add(&s->word,
                 inq_names_at(format->labels, (uint32_t)(turn % inq_names_size(format->labels))));
    return s->word.status;
}

/* ---- Characters ---- */

typedef struct {
    inq_nexus_scanner *scanner;
    const inq_nexus_format *format;
    char letters[256]; /* for each symbol: a letter, '-', or 0 if it is none */
    inq_sequences sequences;
    inq_text first, part; /* the letters of the first row, and those being read */
} character_reader;

static void character_reader_clear(character_reader *r)
{
    inq_sequences_clear(&r->sequences);
    INQ_FREE(r->first.at, r->part.at);
}

static inq_status assign_letters(character_reader *r)
{
    const inq_nexus_format *format = r->format;
    char next = 'A';
    for (const char *digit = "0123456789"; !format->is_molecular && *digit; digit++)
        r->letters[(uint8_t)*digit] = next++;
    for (const char *symbol = format->symbols; !format->is_molecular && *symbol; symbol++) {
        if (*symbol == ' ' || r->letters[(uint8_t)*symbol])
            continue;
        if (next > 'Z')
            return INQ_NEXUS_FAIL(r->scanner, "more than 16 symbols beside the digits, the limit");
        if (!format->respects_case)
            r->letters[(uint8_t)g_ascii_tolower(*symbol)] =
                r->letters[(uint8_t)g_ascii_toupper(*symbol)] = next;
        r->letters[(uint8_t)*symbol] = next++;
    }
    for (char letter = 'A'; format->is_molecular && letter <= 'Z'; letter++)
        r->letters[(uint8_t)letter] = r->letters[(uint8_t)g_ascii_tolower(letter)] = letter;
    for (const char *unknown = format->is_molecular ? "?-*~" : "?-"; *unknown; unknown++)
        if (!r->letters[(uint8_t)*unknown])
            r->letters[(uint8_t)*unknown] = '-';
    r->letters[(uint8_t)format->missing] = r->letters[(uint8_t)format->gap] = '-';
    return INQ_OK;
}

/* The code for a set of two bases, as in {AG}. Any other set counts as unknown. */
static char letter_of_set(const inq_nexus_format *format, const char *set, size_t size)
{
    static const char bases[] = "ACGTU", codes[] = "-ACMGRS-TWY-K---"; /* by a bit for each base */
    unsigned members = 0;
    for (size_t i = 0; format->is_nucleotide && i < size; i++) {
        const char *base = strchr(bases, g_ascii_toupper(set[i]));
        if (base)
            members |= 1U << INQ_MIN(base - bases, 3);
        else if (set[i] != ' ' && set[i] != ',')
            return '-';
    }
    return codes[members];
}

/* Steps over one state. */
static inq_status read_state(character_reader *r, uint32_t row, size_t column)
{
    inq_nexus_scanner *s = r->scanner;
    const char symbol = *s->at;
    char letter = r->letters[(uint8_t)symbol];
    if (symbol == '{' || symbol == '(') {
        const size_t size = strcspn(++s->at, "});\n");
        letter = letter_of_set(r->format, s->at, size);
        s->at += size;
        if (*s->at != '}' && *s->at != ')')
            return INQ_NEXUS_FAIL(s, "this set of states is not closed on its line");
    } else if (symbol == r->format->match && row > 0 && column < r->first.size) {
        letter = r->first.at[column];
    } else if (!letter) {
        return INQ_NEXUS_FAIL(s,
                              "column %zu of '%s' holds '%.*s', for which FORMAT does not provide; "
                              "check its DATATYPE, SYMBOLS and MATCHCHAR, and the row's length",
                              column + 1, inq_names_at(r->sequences.names, row),
                              (int)(g_utf8_next_char(s->at) - s->at), s->at);
    }
    s->at++;
    inq_text_add_char(&r->part, letter);
    return INQ_OK;
}

static inq_status refuse_length(const character_reader *r, uint32_t row, size_t line)
{
    return INQ_SOURCE_FAIL_AT(r->scanner->source, line, 0,
                              "the row '%s' does not have the %zu columns that NCHAR gives%s",
                              inq_names_at(r->sequences.names, row), r->format->columns,
                              r->format->is_interleaved ? "" : "; is INTERLEAVE missing?");
}

/* Reads a row to its end or, if the matrix is interleaved, to that of the line. */
static inq_status read_states(character_reader *r, uint32_t row)
{
    inq_nexus_scanner *s = r->scanner;
    const size_t line = s->line;
    size_t column = r->sequences.rows.at[row].columns;
    inq_text_reset(&r->part);
    for (; column < r->format->columns; column++) {
        if (!g_ascii_isalnum(*s->at))
            INQ_TRY(inq_nexus_skip(s, r->format->is_interleaved));
        if (!*s->at || *s->at == '\n' || *s->at == ';')
            break;
        INQ_TRY(read_state(r, row, column));
    }
    INQ_TRY(inq_nexus_skip(s, true));
    const bool is_joined = *s->at && *s->at != ';' && *s->at != '\n';
    if (is_joined && (r->format->is_interleaved || s->line > line || !g_ascii_isspace(s->at[-1])))
        return refuse_length(r, row, line);
    if (row == 0)
        inq_text_add(&r->first, inq_text_string(&r->part));
    INQ_TRY(r->part.status);
    INQ_TRY(r->first.status);
    return inq_sequences_extend(&r->sequences, row, inq_text_string(&r->part));
}

static inq_status read_rows(character_reader *r)
{
    inq_nexus_scanner *s = r->scanner;
    for (size_t turn = 0;; turn++) {
        INQ_TRY(inq_nexus_skip(s, false));
        if (*s->at == ';' || !*s->at)
            return inq_nexus_next(s);
        INQ_TRY(read_label(s, r->format, turn));
        r->sequences.line = s->line;
        const char *name = inq_text_string(&s->word);
        uint32_t row = inq_names_find(r->sequences.names, name);
        if (row == INQ_NONE || !r->format->is_interleaved) {
            row = (uint32_t)r->sequences.rows.size;
            INQ_TRY(inq_sequences_add_row(&r->sequences, name));
        }
        INQ_TRY(read_states(r, row));
    }
}

inq_status inq_nexus_read_characters(inq_nexus_scanner *s, const inq_nexus_format *format,
                                     inq_input *input)
{
    INQ_AUTO_CLEAR(character_reader_clear)
    character_reader r = {.scanner = s, .format = format, .sequences = {.source = s->source}};
    if (!format->columns)
        return INQ_NEXUS_FAIL(s, "DIMENSIONS must give NCHAR before the matrix");
    INQ_TRY(inq_names_new(&r.sequences.names));
    INQ_TRY(assign_letters(&r));
    INQ_TRY(read_rows(&r));
    for (uint32_t row = 0; row < r.sequences.rows.size; row++)
        if (r.sequences.rows.at[row].columns != format->columns)
            return refuse_length(&r, row, r.sequences.rows.at[row].line);
    if (format->taxa && r.sequences.rows.size != format->taxa)
        return INQ_NEXUS_FAIL(s, "the matrix has %s, and NTAX gives %zu",
                              INQ_COUNTED(r.sequences.rows.size, "row"), format->taxa);
    return format->is_molecular ? inq_input_hold_sequences(&r.sequences, input)
                                : inq_input_hold_characters(&r.sequences, input);
}

/* ---- Distances ---- */

static inq_status read_entries(inq_nexus_scanner *s, const inq_nexus_format *format,
                               const inq_matrix_row *row, double *entries)
{
    for (size_t i = 0; i < row->size; i++) {
        INQ_TRY(inq_nexus_next(s));
        const char *word = inq_text_string(&s->word);
        if (*word == format->missing && *word && !word[1])
            entries[i] = NAN;
        else if (!inq_matrix_parse(word, false, &entries[i]))
            return INQ_NEXUS_FAIL(s,
                                  "the row '%s' needs %s, and '%.100s' is none; check TRIANGLE "
                                  "and DIAGONAL",
                                  row->name, INQ_COUNTED(row->size, "distance"), word);
    }
    return INQ_OK;
}

inq_status inq_nexus_read_distances(inq_nexus_scanner *s, const inq_nexus_format *format,
                                    inq_input *input)
{
    const size_t taxa = format->taxa, skipped = format->has_no_diagonal;
    if (!taxa)
        return INQ_NEXUS_FAIL(s, "DIMENSIONS must give NTAX before the matrix");
    if (format->is_interleaved || (skipped && format->triangle == INQ_BOTH_TRIANGLES))
        return INQ_NEXUS_FAIL(s, "distances cannot be read with INTERLEAVE, or with both triangles "
                                 "and no diagonal; export them as CSV");
    g_autoptr(inq_matrix) matrix = NULL;
    INQ_AUTO double *entries = NULL;
    INQ_TRY(inq_matrix_allow(s->source, taxa));
    INQ_TRY(INQ_NEW(entries, taxa));
    INQ_TRY(INQ_NEW(matrix, 1));
    INQ_TRY(inq_names_new(&matrix->names));
    for (size_t i = 0; i < taxa; i++) {
        INQ_AUTO char *name = NULL;
        INQ_TRY(read_label(s, format, i));
        INQ_TRY(inq_string_copy(inq_text_string(&s->word), &name));
        const size_t first = format->triangle == INQ_UPPER_TRIANGLE ? i + skipped : 0;
        const size_t end = format->triangle == INQ_LOWER_TRIANGLE ? i + 1 - skipped : taxa;
        const inq_matrix_row row = {name, entries, first, end - first, s->line};
        INQ_TRY(read_entries(s, format, &row, entries));
        INQ_TRY(inq_matrix_add(matrix, s->source, row));
    }
    INQ_TRY(inq_nexus_next(s));
    if (!inq_nexus_is(s, ";"))
        return INQ_NEXUS_FAIL(s, "the matrix goes on after the %zu rows that NTAX gives", taxa);
    inq_input_hold_matrix(g_steal_pointer(&matrix), input);
    return INQ_OK;
}
