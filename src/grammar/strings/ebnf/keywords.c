/* The parts of an expression that a person writes as words in quotes. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"

gunichar inq_ebnf_character(const inq_ebnf *ebnf, uint32_t expression)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    return e.kind == INQ_ONE_OF && e.size == 1 && inq_ebnf_classes_in(ebnf, e)
               ? inq_charset_single(&ebnf->classes.at[e.parts[0]])
               : INQ_NONE;
}

bool inq_ebnf_is_fixed(const inq_ebnf *ebnf, uint32_t expression)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    if (e.kind == INQ_ONE_OF)
        return inq_ebnf_character(ebnf, expression) != INQ_NONE;
    bool is_fixed = e.kind == INQ_SEQUENCE || (e.kind == INQ_REPEAT && e.least == 2 && e.most == 2);
    for (uint32_t i = 0; is_fixed && i < e.size; i++)
        is_fixed = inq_ebnf_is_fixed(ebnf, e.parts[i]);
    return is_fixed;
}

char inq_ebnf_caseless_letter(const inq_ebnf *ebnf, uint32_t expression)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    if (e.kind != INQ_ONE_OF || inq_ebnf_classes_in(ebnf, e) < e.size)
        return 0;
    gunichar members[2] = {0};
    size_t count = 0;
    for (uint32_t i = 0; i < e.size; i++) {
        const inq_charset *set = &ebnf->classes.at[e.parts[i]];
        for (size_t k = 0; k < set->size; k += 2) {
            if (count == 2 || set->at[k + 1] > set->at[k] + 1 || set->at[k] > 'z')
                return 0;
            members[count++] = set->at[k];
        }
    }
    const char small = g_ascii_tolower((char)members[0]);
    return (char)(count == 2 && small == g_ascii_tolower((char)members[1]) ? small : 0);
}

uint32_t inq_ebnf_caseless_letters(const inq_ebnf *ebnf, inq_expression sequence, uint32_t first)
{
    uint32_t end = first;
    while (sequence.kind == INQ_SEQUENCE && end < sequence.size &&
           inq_ebnf_caseless_letter(ebnf, sequence.parts[end]))
        end++;
    return end - first > 1 ? end - first : 0;
}

static uint32_t count_letters(const inq_ebnf *ebnf, inq_expression set)
{
    uint32_t seen = 0;
    if (set.size > MOST_LETTERS || inq_ebnf_classes_in(ebnf, set) < set.size)
        return 0;
    for (uint32_t i = 0; i < set.size; i++) {
        const gunichar letter = inq_charset_single(&ebnf->classes.at[set.parts[i]]);
        if (letter > 'z' || !g_ascii_isalpha(letter))
            return 0;

        /* [Tt][Rr][Uu][Ee] is one word in any case, and no list. */
        const uint32_t bit = 1U << (g_ascii_tolower((char)letter) - 'a');
        if (seen & bit)
            return 0;
        seen |= bit;
    }
    return set.size;
}

uint32_t inq_ebnf_keywords(const inq_ebnf *ebnf, uint32_t expression)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    if (e.kind == INQ_ONE_OF)
        return count_letters(ebnf, e);
    uint32_t count = e.kind == INQ_SEQUENCE;
    for (uint32_t i = 0; i < e.size; i++) {
        const uint32_t words = inq_ebnf_keywords(ebnf, e.parts[i]);
        if (e.kind != INQ_REPEAT)
            count = e.kind == INQ_SEQUENCE ? count * words : count + words;
        else if (e.most == 1 || (e.least == e.most && words == 1))
            count = words + !e.least;
        if (!words || count > MOST_KEYWORDS)
            return 0;
    }
    return count;
}

void inq_ebnf_spell(const inq_ebnf *ebnf, uint32_t expression, uint32_t word, inq_text *text)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    if (e.kind == INQ_ONE_OF) {
        inq_text_add_unichar(text, ebnf->classes.at[e.parts[word]].at[0]);
        return;
    }
    for (uint32_t i = 0; i < e.size; i++) {
        const uint32_t own = inq_ebnf_keywords(ebnf, e.parts[i]), words = INQ_MAX(own, 1);
        for (uint32_t copy = 0; copy < (e.kind == INQ_REPEAT ? e.most : 1); copy++)
            if (e.kind == INQ_SEQUENCE || word < words)
                inq_ebnf_spell(ebnf, e.parts[i], word % words, text);
        if (e.kind != INQ_SEQUENCE && word < words)
            return;
        word = e.kind == INQ_SEQUENCE ? word / words : word - words;
    }
}
