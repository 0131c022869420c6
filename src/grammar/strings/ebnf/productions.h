/* A grammar of strings in extended Backus-Naur form. */
#pragma once

#include "grammar/strings/pushdown.h"

/* A symbol of an expression is a class of characters, or past those a rule. Rule 0 is the start. */
typedef struct {
    inq_charsets classes;
    inq_expressions store;
    inq_indices bodies; /* by rule */
    uint32_t pairs;     /* the rules after the start and below this one are pairs of brackets */
    uint32_t states;    /* so many follow, each for a state of an automaton */
} inq_ebnf;

void inq_ebnf_clear(inq_ebnf *ebnf);

/* The start, and a rule for each pair of brackets. Clear `ebnf` even after a failure. */
INQ_MUST_CHECK inq_status inq_ebnf_of(const inq_grammar *grammar, inq_ebnf *ebnf);

/* The last letter of "begin" opens its pair. This moves the others into the pair's rule. */
INQ_MUST_CHECK inq_status inq_ebnf_join_keywords(inq_ebnf *ebnf);

/* Spells small parts alike if they have one language. */
INQ_MUST_CHECK inq_status inq_ebnf_unify(inq_ebnf *ebnf);

/* Gives rules of their own to the parts that occur several times, and to those that are long. */
INQ_MUST_CHECK inq_status inq_ebnf_share(inq_ebnf *ebnf);
INQ_MUST_CHECK inq_status inq_ebnf_shorten(inq_ebnf *ebnf);

/* A name for each rule, in small letters. They are distinct. */
INQ_MUST_CHECK inq_status inq_ebnf_name_rules(const inq_ebnf *ebnf, inq_names *names);

/* ---- What those steps share ---- */

static inline bool inq_ebnf_is_state(const inq_ebnf *ebnf, uint32_t rule)
{
    return rule >= ebnf->pairs && rule - ebnf->pairs < ebnf->states;
}

static inline inq_status inq_ebnf_refer_to(inq_ebnf *ebnf, uint32_t rule, uint32_t *reference)
{
    const uint32_t symbol = (uint32_t)ebnf->classes.size + rule;
    return inq_expression_one_of(&ebnf->store, &symbol, 1, reference);
}

/* By expression: how often the rules have it. */
INQ_MUST_CHECK inq_status inq_ebnf_count_uses(const inq_ebnf *ebnf, uint32_t **uses);

/* Puts `other` in the place of `part`, in each rule but `spared`, which may be INQ_NONE. */
INQ_MUST_CHECK inq_status inq_ebnf_replace(inq_ebnf *ebnf, uint32_t part, uint32_t other,
                                           uint32_t spared, bool *found);

/* Replaces each expression, from the outside in, by its entry in `equals`, which is no heavier. */
INQ_MUST_CHECK inq_status inq_ebnf_substitute(inq_ebnf *ebnf, const uint32_t *equals);

/* Puts a rule's body in its place, if it is used only once or is short. */
INQ_MUST_CHECK inq_status inq_ebnf_inline(inq_ebnf *ebnf, uint32_t rule);

/* What a character or a familiar set is called, in small letters, or null. Members beyond ASCII,
 * such as the digits of other scripts, do not count. */
const char *inq_charset_name(const inq_charset *set);

/* Adds `name`, with a number if it is taken. */
INQ_MUST_CHECK inq_status inq_ebnf_add_name(inq_names *names, const char *name);

/* How many of the symbols of a set are classes. They come first. */
static inline uint32_t inq_ebnf_classes_in(const inq_ebnf *ebnf, inq_expression set)
{
    uint32_t count = 0;
    while (count < set.size && set.parts[count] < ebnf->classes.size)
        count++;
    return count;
}

/* How many alternatives a set is written as. Its classes are one. */
static inline uint32_t inq_ebnf_alternatives_in(const inq_ebnf *ebnf, inq_expression set)
{
    const uint32_t classes = inq_ebnf_classes_in(ebnf, set);
    return set.size - classes + (classes > 0);
}

/* The character, if the expression is just that. Otherwise INQ_NONE. */
gunichar inq_ebnf_character(const inq_ebnf *ebnf, uint32_t expression);

/* How many words the expression has, if it is a short list of keywords such as "true" | "false",
 * which an expression holds as ("tru" | "fals") "e". Otherwise 0. */
uint32_t inq_ebnf_keywords(const inq_ebnf *ebnf, uint32_t expression);

/* The small letter, if the expression is that in either case. Otherwise 0. */
char inq_ebnf_caseless_letter(const inq_ebnf *ebnf, uint32_t expression);

/* How many such letters a sequence has in a row from its part `first`, if that is two or more. */
uint32_t inq_ebnf_caseless_letters(const inq_ebnf *ebnf, inq_expression sequence, uint32_t first);

/* Whether the expression is one string. A doubled character is spelled out, but not "a"~3. */
bool inq_ebnf_is_fixed(const inq_ebnf *ebnf, uint32_t expression);

/* Adds one of those words, or with 0 that string. */
void inq_ebnf_spell(const inq_ebnf *ebnf, uint32_t expression, uint32_t word, inq_text *text);
