#include "oracle/person/words.h"

#include "io/number.h"

#include <string.h>

/* `list` has a space before and after each word. */
static bool is_among(const char *words, const char *list)
{
    g_autofree char *lower = g_ascii_strdown(words, -1);
    g_autofree char *framed = g_strconcat(" ", g_strdelimit(lower, " ", '_'), " ", NULL);
    return strstr(list, framed) != NULL;
}

/* INFINITY for NA, and NaN for what is no number. */
static double read_value(inq_ask ask, const char *words)
{
    if (inq_ask_is_yes_or_no(ask)) {
        /* A spreadsheet saves TRUE and FALSE in its own language. */
        if (is_among(words, " yes y true t wahr vrai verdadero vero waar "))
            return 1;
        if (is_among(words, " no n false falsch faux falso onwaar "))
            return 0;
        if (is_among(words, " fail fails failed rejected "))
            return inq_answer_of_outcome(ask, true).value;
        if (is_among(words, " pass passes passed accepted "))
            return inq_answer_of_outcome(ask, false).value;
    }
    if (is_among(words, " na n/a #n/a null inf "))
        return INFINITY;
    double value;
    return inq_number_parse(words, true, &value) ? value : NAN;
}

static inq_status refuse(const char *words, const inq_kind *kind)
{
    return INQ_FAIL(INQ_BAD_INPUT, "'%.100s' is no answer; write %s, or ? if you cannot tell",
                    words, kind->hint);
}

inq_status inq_words_read_value(const char *words, const inq_names *names, const char *wire,
                                inq_ask ask, inq_answer *answer)
{
    const double value = is_among(words, " no false off low ")   ? 0
                         : is_among(words, " yes true on high ") ? 1
                         : is_among(words, " ? ")                ? INFINITY
                                                                 : read_value(ask, words);
    return inq_answer_set_value(answer, ask, (inq_name_scope){names}, wire, value);
}

/* As in "p53=0, cyclin D = 1 ATM=NA". Only a value ends at a separator, so a name may hold one. */
static inq_status read_values(const char *words, const inq_names *names, inq_ask ask,
                              inq_answer *answer)
{
    static const char separators[] = " \t\n,;";
    INQ_TRY(inq_answer_new_values(answer, inq_name_scope_size((inq_name_scope){names})));
    for (const char *at = is_among(words, " none ") ? "" : words; *at;) {
        const char *sign = strchr(at, '=');
        if (!sign)
            return refuse(at, &inq_kinds[ask]);
        while (memchr(sign + 1, '=', strcspn(sign + 1, separators))) /* the name holds one too */
            sign = strchr(sign + 1, '=');
        const char *start = sign + 1 + strspn(sign + 1, " ");
        const char *end = start + strcspn(start, separators);
        g_autofree char *name = g_strchomp(g_strndup(at, (size_t)(sign - at)));
        g_autofree char *value = g_strndup(start, (size_t)(end - start));
        INQ_TRY(inq_words_read_value(value, names, name, ask, answer));
        at = end + strspn(end, separators);
    }
    return INQ_OK;
}

inq_status inq_words_read(const char *words, const inq_names *names, inq_ask ask,
                          inq_answer *answer)
{
    const inq_kind *kind = &inq_kinds[ask];
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    if (is_among(words, " ? skip cannot_tell ")) {
        answer->reply = INQ_CANNOT_TELL;
        return INQ_OK;
    }
    if (kind->answer == INQ_ANSWER_COUNTEREXAMPLE)
        return is_among(words, " none ") ? INQ_OK : inq_string_copy(words, &answer->counterexample);
    if (kind->answer == INQ_ANSWER_VALUES) {
        const inq_status status = read_values(words, names, ask, answer);
        if (status != INQ_OK)
            inq_answer_clear(answer);
        return status;
    }
    const bool may_be_thousands = kind->answer == INQ_ANSWER_NUMBER && kind->whole && !kind->levels;
    if (may_be_thousands && g_regex_match_simple("^[1-9]\\d{0,2}[.,]\\d{3}$", words, 0, 0))
        return INQ_FAIL(INQ_BAD_INPUT, "'%s' is ambiguous; write it without a separator", words);
    answer->value = read_value(ask, words);
    return inq_kind_allows(kind, answer->value) ? INQ_OK : refuse(words, kind);
}

static void write_values(inq_text *text, const inq_names *names, const inq_answer *answer)
{
    uint32_t written = 0;
    for (uint32_t item = 0; item < answer->size; item++) {
        if (isnan(answer->values[item]))
            continue;
        const char *name = inq_names_at(names, item); /* a journal's ends in its fields */
        inq_text_format(text, "%s%.*s=", written++ ? ", " : "", (int)strcspn(name, "\t"), name);
        inq_text_add_number(text, answer->values[item], 16);
    }
    inq_text_add(text, written ? "" : "none");
}

void inq_words_write(inq_text *text, const inq_names *names, inq_ask ask, const inq_answer *answer)
{
    if (answer->reply == INQ_CANNOT_TELL)
        inq_text_add_char(text, '?');
    else if (answer->values)
        write_values(text, names, answer);
    else if (inq_kinds[ask].answer == INQ_ANSWER_COUNTEREXAMPLE)
        inq_text_add(text, answer->counterexample ? answer->counterexample : "none");
    else if (inq_ask_is_yes_or_no(ask))
        inq_text_add(text, answer->value != 0 ? "yes" : "no");
    else if (isinf(answer->value))
        inq_text_add(text, "NA");
    else
        inq_text_add_number(text, answer->value, 16);
}
