#include "io/quote.h"

#include "io/dot.h"
#include "support/harness.h"

#include <string.h>

static void only_formulas_get_an_apostrophe_in_results(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"=1+1", "\"'=1+1\""}, {"-O2", "\"'-O2\""},  {"+1", "\"'+1\""},  {"@a", "\"'@a\""},
        {"-1+1", "\"'-1+1\""}, {"'=a", "\"''=a\""},  {"a=1", "\"a=1\""}, {"-1.5", "\"-1.5\""},
        {"007", "\"007\""},    {"'tis", "\"'tis\""},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        INQ_AUTO inq_text cell = {0};
        inq_quote_csv_name(&cell, cases[i][0]);
        assert_string_equal(cell.at, cases[i][1]);
        cell.at[cell.size - 1] = '\0';
        assert_string_equal(inq_csv_name(cell.at + 1), cases[i][0]);
    }
}

static void cells_that_spreadsheets_alter_are_known(void **state)
{
    (void)state;
    static const char *const altered[] = {
        "=1+1", "-O2",  "007", "1E5",   "2310009E13", "1.10",  "1-2",   "3/4",  "12:30",
        "5%",   "(12)", ".5",  "SEPT2", "MARCH1",     "Oct-4", "2-Sep", "true", "123456789012",
    };
    static const char *const kept[] = {
        "", "0", "7", "12345678901", "p53", "MARK2", "E5", "1a", "May", "'007", "'=1+1", "a=1",
    };
    for (size_t i = 0; i < INQ_COUNT_OF(altered); i++)
        if (!inq_spreadsheet_alters(altered[i]))
            fail_msg("a spreadsheet alters %s", altered[i]);
    for (size_t i = 0; i < INQ_COUNT_OF(kept); i++)
        if (inq_spreadsheet_alters(kept[i]))
            fail_msg("a spreadsheet keeps %s", kept[i]);
}

static void labels_in_dot_read_back_alike(void **state)
{
    (void)state;
    static const char *const labels[] = {"%a", "a & b", "&lt;", "&amp;lt;", "&#37;", "\\N", "\"\\"};
    for (size_t i = 0; i < INQ_COUNT_OF(labels); i++) {
        INQ_AUTO inq_text text = {0};
        inq_text_add(&text, "graph { a [label=");
        inq_quote_dot(&text, labels[i]);
        inq_text_add(&text, "] }");
        g_autoptr(inq_source) source = NULL;
        INQ_AUTO_CLEAR(inq_dot_clear) inq_dot dot = {0};
        assert_ok(inq_source_from_memory("in", text.at, text.size, &source));
        assert_ok(inq_dot_read(source, (const char *[]){"label", NULL}, &dot));
        assert_string_equal(inq_names_at(dot.strings, dot.values.at[0].at[0]), labels[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_formulas_get_an_apostrophe_in_results),
        cmocka_unit_test(cells_that_spreadsheets_alter_are_known),
        cmocka_unit_test(labels_in_dot_read_back_alike),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
