#include "tree/alignment/sequences.h"

#include "base/bits.h"

enum {
    MOST_ROWS = 1 << 24,
    MOST_COLUMNS = 1 << 28,
};

static const uint64_t each_byte = 0x0101010101010101;

inq_status inq_sequences_line(inq_sequences *sequences, char **line)
{
    INQ_TRY(inq_source_line(sequences->source, line, NULL));
    sequences->line = inq_source_line_number(sequences->source);
    return INQ_OK;
}

inq_status inq_sequences_add_row(inq_sequences *sequences, const char *name)
{
    if (!*name)
        return INQ_SEQUENCES_FAIL(sequences, "this sequence has no name; give it one");
    if (sequences->rows.size == MOST_ROWS)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: more than %d sequences, the limit",
                        inq_source_name(sequences->source), MOST_ROWS);
    uint32_t row;
    INQ_TRY(inq_names_add(sequences->names, name, &row));
    if (row < sequences->rows.size)
        return INQ_SEQUENCES_FAIL(sequences,
                                  "the name '%s' is already used on line %zu; rename one of them",
                                  name, sequences->rows.at[row].line);
    return INQ_PUSH(sequences->rows, (inq_sequence){.line = sequences->line});
}

static bool is_column(const inq_sequences *sequences, char symbol)
{
    if (sequences->has_digits)
        return g_ascii_isdigit(symbol) || symbol == '-' || symbol == '?';
    return g_ascii_isalpha(symbol) || symbol == '-' || symbol == '.' || symbol == '?' ||
           symbol == '*' || symbol == '~' || symbol == '!';
}

static uint64_t encode(char symbol)
{
    if (g_ascii_isdigit(symbol))
        return (uint64_t)(symbol - '0') + 1;
    return g_ascii_isalpha(symbol) ? (uint64_t)symbol & 31 : symbol == '.' ? INQ_DOT : 0;
}

size_t inq_sequences_measure(const inq_sequences *sequences, const char *text)
{
    size_t columns = 0;
    for (; *text; text++) {
        if (is_column(sequences, *text))
            columns++;
        else if (!g_ascii_isspace(*text))
            return SIZE_MAX;
    }
    return columns;
}

/* Bit 0 of each byte is set where the byte, which is below 128, is at least `least`. */
static uint64_t at_least(uint64_t bytes, unsigned least)
{
    return (bytes + (128 - least) * each_byte) >> 7 & each_byte;
}

/* The codes of eight symbols at once, if all are letters, dashes or dots, as nearly all are. */
static bool encode_eight(const char *text, uint64_t *codes)
{
    uint64_t bytes;
    memcpy(&bytes, text, sizeof bytes);
    bytes = GUINT64_FROM_LE(bytes);
    const uint64_t lower = bytes | 0x20 * each_byte;
    const uint64_t letters = at_least(lower, 'a') & ~at_least(lower, 'z' + 1);
    const uint64_t gaps = at_least(bytes, '-') & ~at_least(bytes, '.' + 1);
    *codes = (bytes & letters * 31) | (gaps & at_least(bytes, '.')) * INQ_DOT;
    return (letters | gaps) == each_byte && !(bytes & 0x80 * each_byte);
}

/* Appends up to eight codes, one a byte. */
static inline void append(inq_letters *words, inq_sequence *row, uint64_t codes, size_t count)
{
    inq_letters *word = &words[row->columns / 64];
    const size_t offset = row->columns % 64;
#pragma GCC unroll 5
    for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++) {
        const uint64_t gathered = (codes >> bit & each_byte) * 0x0102040810204080 >> 56;
        word->plane[bit] |= gathered << offset;
        if (offset + count > 64)
            word[1].plane[bit] |= gathered >> (64 - offset);
    }
    row->columns += count;
}

/* The last run of words grows in place. Any other moves to the end, with room to double. */
inq_status inq_sequences_reserve(inq_sequences *sequences, size_t index, size_t more)
{
    inq_sequence *row = &sequences->rows.at[index];
    if (more > MOST_COLUMNS - row->columns)
        return INQ_FAIL(INQ_TOO_LARGE, "%s:%zu: more than %d columns, the limit",
                        inq_source_name(sequences->source), sequences->line, MOST_COLUMNS);
    const size_t needed = inq_bits_words(row->columns + more);
    if (needed <= row->room)
        return INQ_OK;
    const bool is_last = row->start + row->room == sequences->words.size;
    const size_t start = is_last ? row->start : sequences->words.size;
    const size_t room = is_last ? needed : INQ_MAX(needed, 2 * row->room);
    INQ_TRY(INQ_RESIZE(sequences->words, start + room));
    if (!is_last)
        memcpy(sequences->words.at + start, sequences->words.at + row->start,
               row->room * sizeof *sequences->words.at);
    row->start = start;
    row->room = room;
    return INQ_OK;
}

inq_status inq_sequences_extend(inq_sequences *sequences, size_t index, const char *text)
{
    inq_sequence *row = &sequences->rows.at[index];
    const char *end = text + strlen(text);
    INQ_TRY(inq_sequences_reserve(sequences, index, (size_t)(end - text)));
    while (text < end) {
        uint64_t codes;
        if (end - text >= 8 && !sequences->has_digits && encode_eight(text, &codes)) {
            append(sequences->words.at + row->start, row, codes, 8);
            text += 8;
            continue;
        }
        if (is_column(sequences, *text))
            append(sequences->words.at + row->start, row, encode(*text), 1);
        else if (!g_ascii_isspace(*text))
            return INQ_SEQUENCES_FAIL(sequences,
                                      "the sequence '%s' holds '%.*s', which is neither a %s nor a "
                                      "gap; remove it, or write - for a gap",
                                      inq_names_at(sequences->names, (uint32_t)index),
                                      (int)(g_utf8_next_char(text) - text), text,
                                      sequences->has_digits ? "digit" : "letter");
        text++;
    }
    return INQ_OK;
}

inq_status inq_sequences_check_filled(const inq_sequences *sequences, size_t index)
{
    const inq_sequence *row = &sequences->rows.at[index];
    if (row->columns)
        return INQ_OK;
    return INQ_SOURCE_FAIL_AT(sequences->source, row->line, 0,
                              "the sequence '%s' is empty; fill it in or remove it",
                              inq_names_at(sequences->names, (uint32_t)index));
}

inq_status inq_sequences_check_length(const inq_sequences *sequences, size_t index)
{
    const inq_sequence *first = sequences->rows.at, *row = first + index;
    INQ_TRY(inq_sequences_check_filled(sequences, index));
    if (row->columns == first->columns)
        return INQ_OK;
    const inq_status status = INQ_SOURCE_FAIL_AT(
        sequences->source, row->line, 0,
        "the sequences are not aligned: '%s' has %zu columns and '%s' has %zu. Mend the alignment, "
        "or have them compared in pairs, without their gaps",
        inq_names_at(sequences->names, (uint32_t)index), row->columns,
        inq_names_at(sequences->names, 0), first->columns);
    inq_message_set_option("unaligned");
    return status;
}

void inq_sequences_clear(inq_sequences *sequences)
{
    INQ_FREE(sequences->words.at, sequences->rows.at);
    inq_names_free(sequences->names);
}
