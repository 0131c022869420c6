#include "oracle/person/words.h"

#include "io/number.h"

#include <glib.h>
#include <math.h>
#include <string.h>

static const struct {
    const char *heading, *expected;
} kinds[] = {
    [INQ_ASK_DISTANCE] = {"distance", "a number, or NA if too far to measure"},
    [INQ_ASK_ANY] = {"fails", "yes or no"},
    [INQ_ASK_COUNT] = {"count", "a whole number"},
    [INQ_ASK_INJECT] = {"value", "a whole number from 0"},
    [INQ_ASK_MEMBER] = {"accepted", "yes or no"},
    [INQ_ASK_EQUIVALENT] = {"counterexample", "a graph that the grammar gets wrong, or none"},
};

const char *inq_words_heading(inq_ask ask)
{
    return kinds[ask].heading;
}

const char *inq_words_expected(inq_ask ask)
{
    return kinds[ask].expected;
}

/* `list` has a space before and after each word. */
static bool is_among(const char *words, const char *list)
{
    g_autofree char *lower = g_ascii_strdown(words, -1);
    g_autofree char *framed = g_strconcat(" ", g_strdelimit(lower, " ", '_'), " ", NULL);
    return strstr(list, framed) != NULL;
}

static double read_value(inq_ask ask, const char *words)
{
    /* A spreadsheet saves TRUE and FALSE in its own language. */
    if (inq_ask_is_yes_or_no(ask) &&
        is_among(words, " yes y true t wahr vrai verdadero vero waar "))
        return 1;
    if (inq_ask_is_yes_or_no(ask) && is_among(words, " no n false falsch faux falso onwaar "))
        return 0;
    if (inq_ask_is_yes_or_no(ask) && is_among(words, " fail fails failed rejected "))
        return inq_answer_of_outcome(ask, true).value;
    if (inq_ask_is_yes_or_no(ask) && is_among(words, " pass passes passed accepted "))
        return inq_answer_of_outcome(ask, false).value;
    if (is_among(words, " na n/a #n/a null inf "))
        return INFINITY;
    double value;
    return inq_number_parse(words, true, &value) ? value : NAN;
}

inq_status inq_words_read(inq_ask ask, const char *words, inq_answer *answer)
{
    *answer = (inq_answer){.reply = INQ_ANSWERED};
    if (is_among(words, " ? skip cannot_tell ")) {
        answer->reply = INQ_CANNOT_TELL;
        return INQ_OK;
    }
    if (ask == INQ_ASK_EQUIVALENT)
        return is_among(words, " none ") ? INQ_OK : inq_string_copy(words, &answer->counterexample);
    if (ask == INQ_ASK_COUNT && g_regex_match_simple("^[1-9]\\d{0,2}[.,]\\d{3}$", words, 0, 0))
        return INQ_FAIL(INQ_BAD_INPUT, "'%s' is ambiguous; write it without a separator", words);
    answer->value = read_value(ask, words);
    if (inq_answer_flaw(ask, answer->value))
        return INQ_FAIL(INQ_BAD_INPUT, "'%.100s' is no answer; write %s, or ? if you cannot tell",
                        words, inq_words_expected(ask));
    return INQ_OK;
}

void inq_words_write(inq_ask ask, const inq_answer *answer, inq_text *text)
{
    if (answer->reply == INQ_CANNOT_TELL)
        inq_text_add_char(text, '?');
    else if (ask == INQ_ASK_EQUIVALENT)
        inq_text_add(text, answer->counterexample ? answer->counterexample : "none");
    else if (inq_ask_is_yes_or_no(ask))
        inq_text_add(text, answer->value != 0 ? "yes" : "no");
    else if (isinf(answer->value))
        inq_text_add(text, "NA");
    else
        inq_text_add_number(text, answer->value, 16);
}
