/* The characters that questions are made of, and their classes. Each printable or blank ASCII
 * character stands for itself, as does any other that is in an example. The rest of Unicode falls
 * into a few kinds, such as digits and capitals, and one character stands for each kind. */
#pragma once

#include "grammar/strings/learn/lexer.h"

typedef struct {
    inq_table characters;        /* the plainest first, and those for the kinds last */
    inq_indices classes;         /* by the number of a character */
    inq_indices representatives; /* by class: one of its characters, which it never loses */
} inq_string_alphabet;

void inq_string_alphabet_clear(inq_string_alphabet *alphabet);

/* Starts with classes of digits, small letters, capitals and all else. Zero, which may or may not
 * lead a number, has its own, as do the lexer's characters. */
INQ_MUST_CHECK inq_status inq_string_alphabet_init(inq_string_alphabet *alphabet,
                                                   const inq_names *examples,
                                                   const inq_lexer *lexer);

/* The number of the character that stands for this one. */
uint32_t inq_string_alphabet_find(const inq_string_alphabet *alphabet, gunichar character);

static inline gunichar inq_string_alphabet_at(const inq_string_alphabet *alphabet, uint32_t number)
{
    return inq_number_at(&alphabet->characters, number);
}

static inline uint32_t inq_string_alphabet_class(const inq_string_alphabet *alphabet,
                                                 gunichar character)
{
    return alphabet->classes.at[inq_string_alphabet_find(alphabet, character)];
}

/* Shares out all of Unicode among `sets`, in which each class has the place that `places` says. */
INQ_MUST_CHECK inq_status inq_string_alphabet_sets(const inq_string_alphabet *alphabet,
                                                   const uint32_t *places, inq_charsets *sets);
