#include "support/harness.h"

#include "base/text.h"
#include "io/csv.h"
#include "io/items.h"
#include "io/number.h"
#include "io/xml.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* Reads all lines into `joined`, each followed by '|'. Frees the source. */
static inq_status join_lines(inq_source *source, inq_text *joined)
{
    inq_status status;
    char *line;
    while ((status = inq_source_line(source, &line, NULL)) == INQ_OK && line)
        inq_text_format(joined, "%s|", line);
    inq_source_free(source);
    return status;
}

static inq_source *source_of(const char *text)
{
    inq_source *source;
    assert_ok(inq_source_from_memory("text", text, strlen(text), &source));
    return source;
}

static void every_line_end_reads_alike(void **state)
{
    (void)state;
    const char *const ends[] = {"\n", "\r\n", "\r"};
    inq_random random = inq_random_from(0);
    for (size_t trial = 0; trial < 12; trial++) {
        inq_text text = {0}, expected = {0}, joined = {0};
        inq_text_add(&text, trial % 2 ? "\xef\xbb\xbf" : "");
        while (text.size < 300000) { /* so that chunks end at all sorts of places */
            const char *line = (const char *[]){"", "a", "\xc3\xa9"}[inq_random_below(&random, 3)];
            inq_text_format(&text, "%s%s", line, ends[trial % 3]);
            inq_text_format(&expected, "%s|", line);
        }
        assert_ok(join_lines(source_of(text.at), &joined));
        assert_string_equal(joined.at, expected.at);
        inq_free(text.at);
        inq_free(expected.at);
        inq_free(joined.at);
    }
}

static void joined_files_lose_their_marks(void **state)
{
    (void)state;
    inq_text joined = {0};
    assert_ok(join_lines(source_of("\xef\xbb\xbfx\n\xef\xbb\xbfy\xef\xbc\x81\n"), &joined));
    assert_string_equal(joined.at, "x|y\xef\xbc\x81|");
    inq_free(joined.at);
}

static void other_encodings_are_named(void **state)
{
    (void)state;
    inq_text joined = {0};
    assert_fails(join_lines(source_of("fine\ncaf\xe9\n"), &joined), INQ_BAD_INPUT,
                 "text:2: this is not UTF-8");
    assert_string_equal(inq_message_option(), "encoding");
    inq_free(joined.at);
}

typedef struct {
    const char *encoding, *bytes, *lines;
} encoded_text;

static inq_status read_encoded(void *context)
{
    const encoded_text *text = context;
    g_autoptr(inq_source) source = NULL;
    INQ_AUTO inq_text joined = {0};
    INQ_TRY(inq_source_from_memory("text", text->bytes, strlen(text->bytes), &source));
    INQ_TRY(inq_source_set_encoding(source, text->encoding));
    INQ_TRY(join_lines(g_steal_pointer(&source), &joined));
    INQ_TRY(joined.status);
    assert_string_equal(joined.at, text->lines);
    return INQ_OK;
}

static void a_named_encoding_is_converted(void **state)
{
    (void)state;
    test_sweep_allocations(read_encoded, &(encoded_text){"Windows-1252", "\x80\r\n\xe9", "€|é|"});

    /* In Vietnamese, an accent may yet follow the last letter. */
    assert_ok(read_encoded(&(encoded_text){"Windows-1258", "ba", "ba|"}));
    assert_fails(read_encoded(&(encoded_text){"Shift_JIS", "a\n\x95"}), INQ_BAD_INPUT,
                 "text:2: this is not Shift_JIS");
    assert_fails(read_encoded(&(encoded_text){"Klingon", ""}), INQ_BAD_INPUT, "no encoding");
}

static void gzip_is_read_unless_cut_or_too_large(void **state)
{
    (void)state;
    g_autofree char *path = NULL;
    gzFile file = gzdopen(g_file_open_tmp(NULL, &path, NULL), "wb");
    for (int i = 0; i < 200000; i++)
        gzprintf(file, "line %d\n", i);
    gzclose(file);

    inq_source *source;
    inq_text joined = {0};
    assert_ok(inq_source_open(path, &source));
    assert_ok(join_lines(source, &joined));
    require(g_str_has_suffix(joined.at, "|line 199999|"));
    assert_ok(inq_source_open(path, &source));
    inq_source_limit(source, INQ_MIB, INQ_MIB);
    assert_fails(join_lines(source, &joined), INQ_TOO_LARGE, "more than 1 MiB");
    require(truncate(path, 100000) == 0);
    assert_ok(inq_source_open(path, &source));
    assert_fails(join_lines(source, &joined), INQ_BAD_INPUT, "cut off");
    unlink(path);
    inq_free(joined.at);
}

static inq_status read_items(void *text)
{
    inq_source *source;
    inq_items *items;
    INQ_TRY(inq_source_from_memory("items", text, strlen(text), &source));
    const inq_status status = inq_items_read(source, &items);
    inq_source_free(source);
    INQ_TRY(status);
    assert_int_equal(inq_names_size(inq_items_names(items)), 2);
    assert_string_equal(inq_names_at(inq_items_names(items), 0), "a b");
    assert_null(inq_items_field(items, 0, 0));
    assert_string_equal(inq_items_field(items, 1, 1), "x y");
    assert_null(inq_items_field(items, 1, 2));
    inq_items_free(items);
    return INQ_OK;
}

static void items_have_fields_and_distinct_names(void **state)
{
    (void)state;
    test_sweep_allocations(read_items, (char[]){"\n a b \t\nc\t-I\tx y\n\t\n"});
    assert_fails(read_items((char[]){"a\nb\na\n"}), INQ_BAD_INPUT, "items:3: the name 'a'");
    assert_fails(read_items((char[]){" \n"}), INQ_BAD_INPUT, "no items");
}

static inq_status join_cells(void *joined, char *const *cells, size_t size)
{
    for (size_t i = 0; i < size; i++)
        inq_text_format(joined, "%s%c", cells[i], i + 1 < size ? '|' : '/');
    return INQ_OK;
}

static inq_status read_csv(const char *text, const char *expected)
{
    inq_text joined = {0};
    inq_source *source = source_of(text);
    const inq_status status = inq_csv_read(source, inq_csv_delimiter(text), join_cells, &joined);
    if (status == INQ_OK)
        assert_string_equal(joined.at, expected);
    inq_source_free(source);
    inq_free(joined.at);
    return status;
}

static void csv_is_read_as_spreadsheets_save_it(void **state)
{
    (void)state;
    assert_ok(read_csv("a, \"b;\"\"\n\"\n,,\n1,2", "a|b;\"\n/1|2/"));
    assert_ok(read_csv("Title, with a comma\na;b\n0,5;1,5\n", "Title, with a comma/a|b/0,5|1,5/"));
    assert_ok(read_csv("\tb\nb\t\t1\n", "|b/b||1/"));
    assert_fails(read_csv("a,b\n1,\"2\n3,4\n", ""), INQ_BAD_INPUT, "text:2: a quotation mark");
}

static void numbers_are_whole_words(void **state)
{
    (void)state;
    double number;
    require(inq_number_parse("1,5e1", true, &number) && number == 15);
    const char *const bad[] = {"", "1,5", "1 2", "nan", "inf", "0x10", "1e999"};
    for (size_t i = 0; i < INQ_COUNT_OF(bad); i++)
        require(!inq_number_parse(bad[i], false, &number));
}

static inq_status read_xml(const char *text)
{
    inq_source *source = source_of(text);
    const inq_status status = inq_xml_read(source, &(inq_xml_handlers){0}, NULL);
    inq_source_free(source);
    return status;
}

static void xml_that_multiplies_or_nests_is_refused(void **state)
{
    (void)state;
    assert_fails(read_xml("<a>\n<b></a>"), INQ_BAD_INPUT, "text:2:6: bad XML");
    inq_text text = {0};
    inq_text_add(&text, "<!DOCTYPE a [<!ENTITY e0 'ha'>");
    for (int i = 0; i < 40; i++)
        inq_text_format(&text, "<!ENTITY e%d '&e%d;&e%d;'>", i + 1, i, i);
    inq_text_add(&text, "]><a>&e40;</a>");
    assert_fails(read_xml(text.at), INQ_BAD_INPUT, "amplification");
    inq_text_reset(&text);
    for (int i = 0; i <= INQ_XML_DEEPEST; i++)
        inq_text_add(&text, "<a>");
    assert_fails(read_xml(text.at), INQ_TOO_LARGE, "nest deeper");
    inq_free(text.at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_end_reads_alike),
        cmocka_unit_test(joined_files_lose_their_marks),
        cmocka_unit_test(other_encodings_are_named),
        cmocka_unit_test(a_named_encoding_is_converted),
        cmocka_unit_test(gzip_is_read_unless_cut_or_too_large),
        cmocka_unit_test(items_have_fields_and_distinct_names),
        cmocka_unit_test(csv_is_read_as_spreadsheets_save_it),
        cmocka_unit_test(numbers_are_whole_words),
        cmocka_unit_test(xml_that_multiplies_or_nests_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
