#include "grammar/json/value.h"

#include "grammar/strings/characters.h"
#include "io/quote.h"

#include <math.h>
#include <string.h>

enum {
    LINE_WIDTH = 100,
    BYTES_SHOWN = 200
};

inq_status inq_json_parse(const char *text, json_t **value)
{
    const size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_error_t error;
    *value = json_loads(text, flags, &error);
    if (!*value && json_error_code(&error) == json_error_numeric_overflow)
        *value = json_loads(text, flags | JSON_DECODE_INT_AS_REAL, &error);
    if (*value)
        return INQ_OK;
    if (json_error_code(&error) == json_error_out_of_memory)
        return inq_json_out_of_memory();
    return INQ_FAIL(INQ_BAD_INPUT, "bad JSON: %s", error.text);
}

/* ---- Writing ---- */

static int add_bytes(const char *bytes, size_t size, void *text)
{
    inq_text_add_bytes(text, bytes, size);
    return 0;
}

static void write_real(double number, inq_text *text)
{
    static const char *const formats[] = {"%.15g", "%.16g", "%.17g"};
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (size_t i = 0; i < INQ_COUNT_OF(formats); i++)
        if (g_ascii_strtod(g_ascii_formatd(digits, sizeof digits, formats[i], number), NULL) ==
            number)
            break;
    inq_text_format(text, "%s%s", digits, strpbrk(digits, ".e") ? "" : ".0");
}

static void write_scalar(json_t *value, inq_text *text)
{
    if (json_is_real(value))
        write_real(json_real_value(value), text);
    else if (!value || json_dump_callback(value, add_bytes, text, JSON_ENCODE_ANY) != 0)
        text->status = inq_json_out_of_memory();
}

static void write_value(json_t *value, int indent, inq_text *text);

/* A negative `indent` keeps to one line. */
static void write_members(json_t *value, int indent, inq_text *text)
{
    void *member = json_object_iter(value);
    inq_text_add_char(text, json_is_array(value) ? '[' : '{');
    for (size_t i = 0; i < inq_json_length(value); i++) {
        if (indent >= 0)
            inq_text_format(text, "%s\n%*s", i ? "," : "", indent + 2, "");
        else if (i)
            inq_text_add(text, ", ");
        if (member) {
            inq_quote_json(text, json_object_iter_key(member));
            inq_text_add(text, ": ");
        }
        write_value(member ? json_object_iter_value(member) : json_array_get(value, i),
                    indent < 0 ? indent : indent + 2, text);
        member = json_object_iter_next(value, member);
    }
    if (indent >= 0)
        inq_text_format(text, "\n%*s", indent, "");
    inq_text_add_char(text, json_is_array(value) ? ']' : '}');
}

static void write_value(json_t *value, int indent, inq_text *text)
{
    const size_t start = text->size;
    if (!inq_json_is_container(value)) {
        write_scalar(value, text);
        return;
    }
    write_members(value, -1, text);
    if (indent < 0 || text->status != INQ_OK || !inq_json_length(value))
        return;
    size_t line = start;
    while (line && text->at[line - 1] != '\n')
        line--;
    if (indent == 0 || text->size - line >= LINE_WIDTH) {
        text->size = start;
        write_members(value, indent, text);
    }
}

void inq_json_write(json_t *value, inq_text *text)
{
    write_value(value, -1, text);
}

void inq_json_write_indented(json_t *value, inq_text *text)
{
    write_value(value, 0, text);
}

void inq_json_write_briefly(json_t *value, inq_text *text)
{
    const size_t end = text->size + BYTES_SHOWN;
    inq_json_write(value, text);
    if (text->status == INQ_OK && text->size > end) {
        text->size = (size_t)(g_utf8_prev_char(text->at + end) - text->at);
        inq_text_add(text, "...");
    }
}

/* ---- Comparing ---- */

bool inq_json_equal(json_t *one, json_t *other)
{
    if (!one || !other)
        return false;
    if (json_typeof(one) != json_typeof(other))
        return json_is_number(one) && json_is_number(other) &&
               json_number_value(one) == json_number_value(other);
    if (!inq_json_is_container(one) || one == other)
        return json_equal(one, other);
    if (inq_json_length(one) != inq_json_length(other))
        return false;
    for (size_t i = 0; i < json_array_size(one); i++)
        if (!inq_json_equal(json_array_get(one, i), json_array_get(other, i)))
            return false;
    for (INQ_JSON_MEMBERS(key, one))
        if (!inq_json_equal(json_object_get(one, key), json_object_get(other, key)))
            return false;
    return true;
}

static bool is_among_first(json_t *value, json_t *array, size_t size)
{
    while (size && !inq_json_equal(value, json_array_get(array, size - 1)))
        size--;
    return size > 0;
}

bool inq_json_is_among(json_t *value, json_t *array)
{
    return is_among_first(value, array, json_array_size(array));
}

bool inq_json_has_repeats(json_t *array)
{
    for (size_t i = 1; i < json_array_size(array); i++)
        if (is_among_first(json_array_get(array, i), array, i))
            return true;
    return false;
}

size_t inq_json_length(json_t *value)
{
    const char *bytes = json_string_value(value);
    size_t length = json_array_size(value) + json_object_size(value);
    for (size_t i = json_string_length(value); i-- > 0;)
        length += (bytes[i] & 0xc0) != 0x80;
    return length;
}

/* ---- Making ---- */

json_t *inq_json_number(double number)
{
    return number == floor(number) && fabs(number) < 0x1p63 ? json_integer((json_int_t)number)
                                                            : json_real(number);
}

inq_status inq_json_characters(json_t *string, inq_indices *characters)
{
    const char *at = json_string_value(string), *end = at + json_string_length(string);
    for (; at < end; at = g_utf8_next_char(at))
        INQ_TRY(INQ_PUSH(*characters, g_utf8_get_char(at)));
    return INQ_OK;
}

json_t *inq_json_string_of(const uint32_t *characters, size_t size)
{
    INQ_AUTO inq_text text = {0};
    for (size_t i = 0; i < size; i++)
        inq_text_add_unichar(&text, g_unichar_validate(characters[i]) ? characters[i] : 0xfffd);
    return text.status == INQ_OK ? json_stringn(inq_text_string(&text), text.size) : NULL;
}

json_t *inq_json_with(json_t *object, const char *key, json_t *value)
{
    json_auto_t *copy = json_object();
    if (json_object_update(copy, object) != 0 || (value && json_object_set(copy, key, value) != 0))
        return NULL;
    if (!value)
        json_object_del(copy, key);
    return json_incref(copy);
}

json_t *inq_json_cycle(json_t *array, size_t size)
{
    json_auto_t *made = json_array();
    for (size_t i = 0; i < size && json_array_size(array); i++)
        if (json_array_append(made, json_array_get(array, i % json_array_size(array))) != 0)
            return NULL;
    return json_incref(made);
}
