/* NEXUS: blocks of commands. The first matrix of a DATA, CHARACTERS or DISTANCES block is read. */
#include "tree/input/nexus_matrix.h"
#include "tree/input/readers.h"
#include "tree/input/table.h"

#include <string.h>

typedef struct {
    inq_nexus_scanner scanner;
    inq_input *input;
    inq_names *labels;
    size_t taxa; /* of the block TAXA */
    inq_nexus_format format;
} nexus_reader;

static void nexus_reader_clear(nexus_reader *r)
{
    inq_free(r->scanner.word.at);
    inq_names_free(r->labels);
}

bool inq_is_nexus(const inq_reading *reading, const char *head)
{
    (void)reading;
    return g_ascii_strncasecmp(head + strspn(head, " \t\n"), "#NEXUS", strlen("#NEXUS")) == 0;
}

static inq_status read_count(nexus_reader *r, const char *key, const char *value, size_t *count)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(value, 10, 1, UINT32_MAX, &number, NULL))
        return INQ_NEXUS_FAIL(&r->scanner, "%s must be a positive number, not '%.100s'", key,
                              value);
    *count = number;
    return INQ_OK;
}

/* `value` is empty if the key stands alone. */
static inq_status apply_setting(nexus_reader *r, const char *key, const char *value)
{
    inq_nexus_format *format = &r->format;
    const bool is_on = !inq_word_is_among(value, "no false");
    if (inq_word_is_among(key, "NTAX"))
        return read_count(r, key, value, &format->taxa);
    if (inq_word_is_among(key, "NCHAR"))
        return read_count(r, key, value, &format->columns);
    if (inq_word_is_among(key, "TRANSPOSE TOKENS") && is_on)
        return INQ_NEXUS_FAIL(&r->scanner, "a matrix with %s cannot be read; export it as FASTA",
                              key);
    if (inq_word_is_among(key, "DATATYPE")) {
        format->is_molecular = inq_word_is_among(value, "DNA RNA nucleotide protein");
        format->is_nucleotide = inq_word_is_among(value, "DNA RNA nucleotide");
        if (!format->is_molecular && !inq_word_is_among(value, "standard restriction binary"))
            return INQ_NEXUS_FAIL(&r->scanner,
                                  "the DATATYPE %.40s cannot be read; give DNA, RNA, "
                                  "protein or standard characters, one kind a file",
                                  value);
    } else if (inq_word_is_among(key, "MISSING")) {
        format->missing = *value;
    } else if (inq_word_is_among(key, "GAP")) {
        format->gap = *value;
    } else if (inq_word_is_among(key, "MATCHCHAR")) {
        format->match = *value;
    } else if (inq_word_is_among(key, "SYMBOLS")) {
        g_strlcpy(format->symbols, value, sizeof format->symbols);
    } else if (inq_word_is_among(key, "RESPECTCASE")) {
        format->respects_case = is_on;
    } else if (inq_word_is_among(key, "INTERLEAVE INTERLEAVED")) {
        format->is_interleaved = is_on;
    } else if (inq_word_is_among(key, "LABELS NOLABELS")) {
        format->has_no_labels = is_on == inq_word_is_among(key, "NOLABELS");
    } else if (inq_word_is_among(key, "DIAGONAL NODIAGONAL")) {
        format->has_no_diagonal = is_on == inq_word_is_among(key, "NODIAGONAL");
    } else if (inq_word_is_among(key, "TRIANGLE")) {
        format->triangle = inq_word_is_among(value, "both")    ? INQ_BOTH_TRIANGLES
                           : inq_word_is_among(value, "upper") ? INQ_UPPER_TRIANGLE
                                                               : INQ_LOWER_TRIANGLE;
    }
    return INQ_OK;
}

static inq_status read_settings(nexus_reader *r)
{
    inq_nexus_scanner *s = &r->scanner;
    for (;;) {
        INQ_TRY(inq_nexus_next(s));
        if (inq_nexus_is(s, ";"))
            return INQ_OK;
        char key[20];
        g_strlcpy(key, inq_text_string(&s->word), sizeof key);
        INQ_TRY(inq_nexus_skip(s, false));
        const bool has_value = *s->at == '=';
        s->at += has_value;
        if (has_value)
            INQ_TRY(inq_nexus_next(s));
        INQ_TRY(apply_setting(r, key, has_value ? inq_text_string(&s->word) : ""));
    }
}

static inq_status read_labels(nexus_reader *r)
{
    inq_nexus_scanner *s = &r->scanner;
    for (uint32_t taxon;;) {
        INQ_TRY(inq_nexus_next(s));
        if (inq_nexus_is(s, ";"))
            return INQ_OK;
        INQ_TRY(inq_names_add(r->labels, inq_text_string(&s->word), &taxon));
    }
}

/* The scanner holds the command's first word. */
static inq_status read_command(nexus_reader *r, const char *block)
{
    inq_nexus_scanner *s = &r->scanner;
    const bool has_matrix = inq_word_is_among(block, "DATA CHARACTERS DISTANCES");
    const bool is_wanted = !r->input->kind && (has_matrix || inq_word_is_among(block, "TAXA"));
    if (is_wanted && (inq_nexus_is(s, "DIMENSIONS") || inq_nexus_is(s, "FORMAT")))
        return read_settings(r);
    if (is_wanted && inq_nexus_is(s, "TAXLABELS"))
        return read_labels(r);
    if (is_wanted && has_matrix && inq_nexus_is(s, "MATRIX")) {
        /* A block of characters may hold only some of the taxa. */
        if (!inq_word_is_among(block, "DISTANCES"))
            return inq_nexus_read_characters(s, &r->format, r->input);
        r->format.taxa = r->format.taxa ? r->format.taxa : r->taxa;
        return inq_nexus_read_distances(s, &r->format, r->input);
    }
    if (has_matrix && inq_nexus_is(s, "MATRIX"))
        inq_input_add_note(r->input, "%s:%zu: this further matrix is left out",
                           inq_source_name(s->source), s->line);
    if (inq_nexus_is(s, "ELIMINATE") || inq_nexus_is(s, "EXCLUDE") || inq_nexus_is(s, "EXSET"))
        inq_input_add_note(r->input, "%s:%zu: %s is not applied; all columns are used",
                           inq_source_name(s->source), s->line, s->word.at);
    return inq_nexus_end_command(s);
}

static inq_status read_block(nexus_reader *r)
{
    inq_nexus_scanner *s = &r->scanner;
    char block[20];
    INQ_TRY(inq_nexus_next(s));
    g_strlcpy(block, inq_text_string(&s->word), sizeof block);
    INQ_TRY(inq_nexus_end_command(s));
    r->format = (inq_nexus_format){.labels = r->labels, .missing = '?', .gap = '-'};
    for (;;) {
        INQ_TRY(inq_nexus_next(s));
        if (inq_nexus_is(s, "END") || inq_nexus_is(s, "ENDBLOCK"))
            break;
        INQ_TRY(read_command(r, block));
    }
    if (inq_word_is_among(block, "TAXA"))
        r->taxa = r->format.taxa;
    return INQ_OK;
}

inq_status inq_input_read_nexus(const inq_reading *reading, inq_input *input)
{
    INQ_AUTO_CLEAR(nexus_reader_clear)
    nexus_reader r = {.scanner = {.source = reading->source, .line = 1}, .input = input};
    inq_nexus_scanner *s = &r.scanner;
    char *text;
    inq_source_limit(s->source, 4096 * INQ_MIB, 4096 * INQ_MIB);
    INQ_TRY(inq_source_rest(s->source, &text, NULL));
    INQ_TRY(inq_names_new(&r.labels));
    for (s->at = text;;) {
        INQ_TRY(inq_nexus_skip(s, false));
        if (!*s->at)
            break;
        INQ_TRY(inq_nexus_next(s));
        if (inq_nexus_is(s, "BEGIN"))
            INQ_TRY(read_block(&r));
    }
    if (!input->kind)
        return INQ_SOURCE_FAIL_AT(
            s->source, 0, 0,
            "this NEXUS file has no matrix in a DATA, CHARACTERS or DISTANCES "
            "block. If it holds a tree, export that as Newick");
    return INQ_OK;
}
