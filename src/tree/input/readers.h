/* The readers of single formats, and what they share. */
#pragma once

#include "tree/alignment/sequences.h"
#include "tree/format/rows.h"
#include "tree/input/input.h"

#include <string.h>

typedef bool inq_recognizer(const inq_reading *reading, const char *head);
typedef inq_status inq_reader(const inq_reading *reading, inq_input *input);

inq_recognizer inq_is_nexus, inq_is_clustal, inq_is_a3m, inq_is_characters, inq_is_vcf,
    inq_is_pair_list, inq_is_profiles;
inq_reader inq_input_read_nexus, inq_input_read_clustal, inq_input_read_a3m,
    inq_input_read_characters, inq_input_read_vcf, inq_input_read_pair_list,
    inq_input_read_profiles, inq_input_read_genomes;

/* Both pack sequences into the input; the second as an alignment, unless its layout says not to. */
INQ_MUST_CHECK inq_status inq_input_hold_unaligned(inq_sequences *sequences, inq_input *input);
INQ_MUST_CHECK inq_status inq_input_hold_sequences(inq_sequences *sequences, inq_input *input);

INQ_MUST_CHECK inq_status inq_input_hold_profiles(const inq_reading *reading, inq_csv_start start,
                                                  inq_input *input);

/* Adds a line to the note. */
#define inq_input_add_note(input, ...)                             \
    (inq_text_add(&(input)->note, (input)->note.size ? "\n" : ""), \
     inq_text_format(&(input)->note, __VA_ARGS__))

/* Refuses, at the line last read, a name that is empty or taken. */
static inline INQ_MUST_CHECK inq_status inq_input_add_name(inq_source *source, inq_names *names,
                                                           const char *name, uint32_t *index)
{
    const uint32_t before = inq_names_size(names);
    if (!*name)
        return INQ_SOURCE_FAIL(source, "a name is missing here; give one");
    if (strpbrk(name, "\t\n"))
        return INQ_SOURCE_FAIL(source, "a name cannot hold a tab or a line break");
    INQ_TRY(inq_names_add(names, name, index));
    if (*index < before)
        return INQ_SOURCE_FAIL(source, "the name '%.200s' comes twice; rename one of them", name);
    return INQ_OK;
}

/* Calls inq_reading_advance() at some of the lines. */
static inline INQ_MUST_CHECK inq_status inq_reading_advance_by_line(const inq_reading *reading)
{
    return inq_source_line_number(reading->source) % 256 ? INQ_OK
                                                         : inq_reading_advance(reading, -1);
}

/* Cuts the first field off `rest`, which becomes null after the last. */
static inline char *inq_next_field(char **rest, char delimiter)
{
    char *field = *rest, *end = strchr(field, delimiter);
    if (end)
        *end++ = '\0';
    *rest = end;
    return field;
}
