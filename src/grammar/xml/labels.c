#include "grammar/xml/labels.h"

#include <glib.h>
#include <string.h>

const char *const inq_field_role_names[] = {"", " id ", " local-id ", " ref ", " refs "};

static inq_xml_span span_until(const char *at, const char *stops)
{
    return (inq_xml_span){(int)strcspn(at, stops), at};
}

inq_xml_label inq_xml_label_of(const char *label)
{
    inq_xml_label parts = {.uri = {0, ""}, .prefix = {0, ""}, .space = ""};
    label += *label == '@';
    if (*label == '{' && strchr(label, '}')) {
        parts.uri = span_until(label + 1, "}");
        label += parts.uri.size + 2;
    }
    parts.local = parts.written = span_until(label, " \n");
    parts.rest = label + parts.written.size;
    parts.is_text = inq_xml_spans_equal(parts.written, span_until(INQ_XML_TEXT, ""));
    if (parts.uri.size && memchr(label, ':', (size_t)parts.written.size)) {
        parts.prefix = span_until(label, ":");
        parts.local = span_until(label + parts.prefix.size + 1, " \n");
    }
    for (inq_field_role role = INQ_FIELD_IDENTIFIER; *parts.rest && role <= INQ_FIELD_REFERENCES;
         role++) {
        if (g_str_has_prefix(parts.rest, inq_field_role_names[role])) {
            parts.role = role;
            parts.space = parts.rest + strlen(inq_field_role_names[role]);
        }
    }
    return parts;
}

static int compare_spans(inq_xml_span one, inq_xml_span other)
{
    const int order = memcmp(one.at, other.at, (size_t)INQ_MIN(one.size, other.size));
    return order ? order : INQ_ORDER(one.size, other.size);
}

bool inq_xml_spans_equal(inq_xml_span one, inq_xml_span other)
{
    return compare_spans(one, other) == 0;
}

bool inq_xml_is_unordered(const char *label)
{
    return g_strstr_len(label, (gssize)strcspn(label, "\n"), INQ_XML_UNORDERED) != NULL;
}

char *inq_xml_expanded_name(const char *label)
{
    const inq_xml_label parts = inq_xml_label_of(label);
    return g_strdup_printf("%s{%.*s}%.*s", *label == '@' ? "@" : "", parts.uri.size, parts.uri.at,
                           parts.local.size, parts.local.at);
}

int inq_xml_label_compare(const char *one, const char *other)
{
    const inq_xml_label a = inq_xml_label_of(one), b = inq_xml_label_of(other);
    if (a.is_text != b.is_text)
        return INQ_ORDER(a.is_text, b.is_text);
    const int order = compare_spans(a.uri, b.uri);
    return order ? order : compare_spans(a.local, b.local);
}

bool inq_xml_next_declaration(const char **rest, inq_xml_span *prefix, inq_xml_span *uri)
{
    if (!g_str_has_prefix(*rest, " xmlns") || !strchr(*rest, '='))
        return false;
    const char *after = *rest + strlen(" xmlns");
    *prefix = span_until(after + (*after == ':'), "=");
    *uri = span_until(prefix->at + prefix->size + 1, " \n");
    *rest = uri->at + uri->size;
    return true;
}

void inq_string_pool_clear(inq_string_pool *pool)
{
    for (size_t i = 0; i < pool->copies.size; i++)
        inq_free(pool->copies.at[i]);
    inq_free(pool->copies.at);
    inq_table_clear(&pool->table);
}

inq_status inq_string_pool_add(inq_string_pool *pool, const char *string, const char **stored)
{
    uint32_t number;
    INQ_TRY(inq_table_add(&pool->table, string, strlen(string), &number));
    if (number == pool->copies.size) {
        INQ_TRY(INQ_PUSH(pool->copies, NULL));
        INQ_TRY(inq_string_copy(string, &pool->copies.at[number]));
    }
    *stored = pool->copies.at[number];
    return INQ_OK;
}

inq_status inq_string_pool_take(inq_string_pool *pool, char *string, const char **stored)
{
    g_autofree char *taken = string;
    *stored = NULL;
    return taken ? inq_string_pool_add(pool, taken, stored) : INQ_OK;
}
