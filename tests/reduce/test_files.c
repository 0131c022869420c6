#include <inquest/reduce.h>

#include "base/text.h"
#include "reduce/text/tokens.h"
#include "support/harness.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

/* A file that fails while it holds the bytes of `needed`, in their order. */
typedef struct {
    const char *bytes;
    size_t size;
    const char *needed;
    inq_reduce_by by;
    uint32_t round;
    uint64_t most_runs; /* 0 for any number */
    bool is_json;       /* or else it does not fail */
    size_t left;
} test_file;

static bool holds(const char *bytes, size_t size, const char *needed)
{
    for (const char *at = bytes; *needed; needed++, at++) {
        at = memchr(at, *needed, size - (size_t)(at - bytes));
        if (!at)
            return false;
    }
    return true;
}

static inq_status run(void *self, const inq_question *question, inq_answer *answer)
{
    const test_file *file = self;
    gsize size = strlen(question->text);
    const bool is_text = question->ask == INQ_ASK_FAILS;
    require(g_utf8_validate(question->text, -1, NULL));
    g_autofree char *bytes = is_text ? NULL : (char *)g_base64_decode(question->text, &size);
    require(size <= file->size);
    answer->value = holds(is_text ? question->text : bytes, size, file->needed);
    if (file->is_json && answer->value != 0) {
        json_t *json = json_loads(question->text, 0, NULL);
        answer->value = json != NULL;
        json_decref(json);
    }
    return INQ_OK;
}

static inq_status reduce(void *self)
{
    test_file *file = self;
    inq_oracle *oracle;
    inq_reduction *result;
    INQ_TRY(inq_oracle_from_callback(run, file, 1, &oracle));
    if (file->most_runs)
        assert_ok(inq_oracle_add_budget(&oracle, file->most_runs));
    const inq_status status =
        inq_reduce_file(oracle, file->bytes, file->size, &(inq_reduce_options){.by = file->by},
                        &(inq_plan){.round = file->round}, &result);
    if (status == INQ_OK) {
        require(holds(result->bytes, result->size, file->needed));
        file->left = result->size;
    }
    inq_reduction_free(result);
    inq_oracle_free(oracle);
    return status;
}

/* Scraps of several languages in any order, so that little is balanced or closed. */
static void write_scraps(inq_random *random, uint32_t size, inq_text *text)
{
    static const char *const scraps[] = {
        "(",       ")",    "{",    "}",    "[",     "]",         ";",  ",",  "\n",
        "\n  ",    "\r\n", " ",    "\"",   "'",     "\"\"\"",    "/*", "*/", "//",
        "#",       "\\",   "<a>",  "</a>", "<b ",   "c=\"d e\"", "/>", "<",  ">",
        "<!--",    "-->",  "else", "name", "12345", ":",         "é",  "語", "\t",
        "f(x, y)", "@@ -", "--- ", "+++ ", "`",     "${",        "=/"};
    inq_text_add(text, inq_random_below(random, 3) ? "" : "<a>");
    for (uint32_t i = 0; i < 3 * size; i++) {
        inq_text_add(text, scraps[inq_random_below(random, INQ_COUNT_OF(scraps))]);
        inq_text_add(text, i == size ? "Q" : i == 2 * size ? "Z" : "");
    }
}

static void any_text_comes_down_to_what_is_needed(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 1000; seed++) {
        inq_random random = inq_random_from(seed);
        INQ_AUTO inq_text text = {0};
        write_scraps(&random, 1 + inq_random_below(&random, 60), &text);
        test_file file = {text.at, text.size, "QZ", INQ_REDUCE_TEXT, seed % 2 ? 8 : 1};
        assert_ok(reduce(&file));
        if (file.left != 2)
            fail_msg("seed %u leaves %zu bytes of: %s", seed, file.left, text.at);
    }
}

static void a_large_text_does_too(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 4; seed++) {
        inq_random random = inq_random_from(seed);
        INQ_AUTO inq_text text = {0};
        write_scraps(&random, 50000, &text);
        test_file file = {text.at, text.size, "QZ", INQ_REDUCE_TEXT, seed % 2 ? 8 : 1};
        assert_ok(reduce(&file));
        assert_int_equal(file.left, 2);
    }
}

/* Over 300 KB of records, of which three hold a needed letter. */
static void write_records(const char *const form[4], inq_text *text)
{
    inq_text_add(text, form[0]);
    for (uint32_t i = 0; i < 3000; i++) {
        inq_text_add(text, form[1]);
        inq_text_format(text, "%0100u%s", i, i % 1000 == 500 ? "Q" : "");
        inq_text_add(text, form[2]);
    }
    inq_text_add(text, form[3]);
}

static void large_texts_take_few_runs(void **state)
{
    (void)state;
    static const char *const forms[][4] = {
        {"{\"v\":1,\"rows\":[", "{\"a\":[\"", "\"]},", "0]}"},
        {"", "{\"a\": \"", "\"}\r\n", ""},
        {"<?xml?>\n<all>\n", " <a b='c'>", "</a>\n", "</all>\n"},
        {"class A:\n", "  def f():\n    return '", "'\n", ""},
        {"namespace {\n", "int f()\n{\n  g(\"", "\");\n}\n", "}\n"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(forms); i++) {
        INQ_AUTO inq_text text = {0};
        write_records(forms[i], &text);
        test_file file = {text.at, text.size, "QQQ", .most_runs = 400, .is_json = i == 0};
        assert_ok(reduce(&file));
        assert_in_range(file.left, 3,
                        file.is_json ? strlen("{\"\":[{\"\":\"Q\"},{\"\":\"Q\"},{\"\":\"Q\"}]}")
                                     : 3);
    }
}

static void any_bytes_do_too(void **state)
{
    (void)state;
    for (uint32_t seed = 0; seed < 12; seed++) {
        inq_random random = inq_random_from(seed);
        char bytes[20000];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)inq_random_below(&random, 256);
        test_file file = {bytes, sizeof bytes, "\xff\x01magic", .round = seed % 2 ? 8 : 1};
        assert_ok(reduce(&file));
        assert_int_equal(file.left, strlen(file.needed));
    }
}

static void utf16_is_reduced_as_text(void **state)
{
    (void)state;
    static const char *const encodings[] = {"UTF-16LE", "UTF-16BE"};
    static const char *const faces[] = {"\x3d\xd8\x01\xde", "\xd8\x3d\xde\x01"};
    for (size_t i = 0; i < INQ_COUNT_OF(encodings); i++) {
        gsize size;
        g_autofree char *bytes = g_convert("\ufeff<a b='é'>\r\n<c>語 \U0001f601</c></a>", -1,
                                           encodings[i], "UTF-8", NULL, &size, NULL);
        test_file file = {bytes, size, faces[i]};
        assert_ok(reduce(&file));
        assert_int_equal(file.left, 2 + strlen(file.needed));

        /* With half a character it is no text, and loses its mark too. */
        file.size--;
        assert_ok(reduce(&file));
        assert_int_equal(file.left, strlen(file.needed));
    }
}

static void deep_brackets_need_no_stack(void **state)
{
    (void)state;
    g_autofree char *open = g_strnfill(50000, '['), *close = g_strnfill(50000, ']');
    g_autofree char *text = g_strconcat(open, "Q", close, NULL);
    test_file file = {text, strlen(text), "[[Q]]"};
    assert_ok(reduce(&file));
    assert_int_equal(file.left, strlen(file.needed));
}

static void deep_empty_brackets_go_many_at_once(void **state)
{
    (void)state;
    g_autofree char *open = g_strnfill(150000, '['), *close = g_strnfill(150000, ']');
    g_autofree char *text = g_strconcat(open, close, NULL);
    test_file file = {text, strlen(text), "[[[[]]]]", .most_runs = 200};
    assert_ok(reduce(&file));
    assert_int_equal(file.left, strlen(file.needed));
}

static void literals_of_javascript_hide_their_marks(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"f(/[/\"(]/g,\"\")", "/[/\"(]/g"},
        {"{return /\\)'/.test(a)}", "/\\)'/"},
        {"f(`can't ${a?`)`:{}} \\``,'')", "`can't ${a?`)`:{}} \\``"},
        {"f(a / b[0] / 2, 'c')", "'c'"},
        {"(a=/usr/{b}/c d=`ls 'e'`)\n", "'e'"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++) {
        INQ_AUTO inq_text text = {0};
        INQ_AUTO_CLEAR(inq_lexemes_clear) inq_lexemes lexemes = {0};
        inq_text_add(&text, cases[i][0]);
        assert_ok(inq_lexemes_read(&lexemes, &text));
        const inq_lexeme *first = lexemes.tokens.at;
        while (first < &INQ_LAST(lexemes.tokens) && first->kind != INQ_LEXEME_STRING)
            first++;
        g_autofree char *literal = g_strndup(text.at + first->begin, first->end - first->begin);
        assert_string_equal(literal, cases[i][1]);
    }
}

static void failed_allocations_leak_nothing(void **state)
{
    (void)state;
    static const char *const texts[] = {"if name:\n  f(Q, \"a Z\") {x;}\n",
                                        "<a b=\"Q\"><c>Z</c></a>", "\xff\x01Q\x02Z",
                                        "--- a\n+++ b\n@@ -1 +1 @@\n-a\n+b\n@@ -5 +5 @@\n-Q\n+Z\n"};
    for (size_t i = 0; i < INQ_COUNT_OF(texts); i++)
        test_sweep_allocations(reduce, &(test_file){texts[i], strlen(texts[i]), "QZ", .round = 3});
}

static void a_broken_diff_is_refused_as_one(void **state)
{
    (void)state;
    static const char cut[] = "--- a\n+++ b\n@@ -1,3 +1,3 @@\n-Q\n+Z\n";
    test_file file = {cut, strlen(cut), "QZ", INQ_REDUCE_HUNKS};
    assert_fails(reduce(&file), INQ_BAD_INPUT, "the hunk at line 3 lacks lines");
    file.by = INQ_REDUCE_AUTO;
    assert_ok(reduce(&file));
    assert_int_equal(file.left, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_text_comes_down_to_what_is_needed),
        cmocka_unit_test(a_large_text_does_too),
        cmocka_unit_test(large_texts_take_few_runs),
        cmocka_unit_test(any_bytes_do_too),
        cmocka_unit_test(utf16_is_reduced_as_text),
        cmocka_unit_test(deep_brackets_need_no_stack),
        cmocka_unit_test(deep_empty_brackets_go_many_at_once),
        cmocka_unit_test(literals_of_javascript_hide_their_marks),
        cmocka_unit_test(failed_allocations_leak_nothing),
        cmocka_unit_test(a_broken_diff_is_refused_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
