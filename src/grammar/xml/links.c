/* Identifiers and references. A grammar cannot compare values, so these are checked as a document
 * is read, and put right before it is written. */
#include "grammar/xml/document.h"

#include <string.h>

enum {
    TRIES = 200 /* for a value that is not taken, beyond one for each choice */
};

typedef struct {
    inq_table taken;                /* each space with each of its identifiers */
    inq_table spaces;               /* that have one */
    INQ_ARRAY(const char *) firsts; /* by space */
    uint32_t made;                  /* values so far */

    /* Null if nothing is to be changed. */
    const inq_names *symbols;
    inq_string_pool *pool;
} link_index;

static void index_clear(link_index *index)
{
    inq_table_clear(&index->taken);
    inq_table_clear(&index->spaces);
    inq_free(index->firsts.at);
}

static char *key_of(const char *space, const char *value)
{
    return g_strchomp(g_strconcat(space, " ", value + strspn(value, INQ_XML_SPACES), NULL));
}

static bool is_taken(const link_index *index, const char *space, const char *value)
{
    g_autofree char *key = key_of(space, value);
    return inq_table_find(&index->taken, key, strlen(key)) != INQ_NONE;
}

/* Without choices, the new value is like the old one. */
static char *another_value(link_index *index, const inq_xml_field *field, size_t attempt)
{
    const uint32_t number = ++index->made;
    if (field->choice_count)
        return inq_value_pick(index->symbols, field->choices[attempt % field->choice_count],
                              number);
    g_autofree char *shape = attempt < TRIES / 2 ? inq_value_shape(field->value) : NULL;
    return inq_value_instance(
        shape ? shape : inq_names_at(index->symbols, inq_value_class_of(field->value)), number);
}

static inq_status add_identifier(link_index *index, inq_xml_label label, inq_xml_field *field)
{
    const bool may_repeat = !index->pool && label.role == INQ_FIELD_LOCAL_IDENTIFIER;
    for (size_t attempt = 0; !may_repeat && is_taken(index, label.space, field->value); attempt++) {
        if (!index->pool || attempt == TRIES + field->choice_count)
            return INQ_FAIL(INQ_BAD_INPUT, "the identifier '%.80s' is given twice", field->value);
        INQ_TRY(
            inq_string_pool_take(index->pool, another_value(index, field, attempt), &field->value));
    }
    g_autofree char *key = key_of(label.space, field->value);
    uint32_t number;
    INQ_TRY(inq_table_add(&index->taken, key, strlen(key), &number));
    INQ_TRY(inq_table_add(&index->spaces, label.space, strlen(label.space), &number));
    return number < index->firsts.size ? INQ_OK : INQ_APPEND(index->firsts, &field->value, 1);
}

static bool is_whole(const link_index *index, inq_xml_label label, const char *value)
{
    if (label.role == INQ_FIELD_REFERENCE)
        return is_taken(index, label.space, value);
    g_auto(GStrv) names = g_strsplit_set(value, INQ_XML_SPACES, 0);
    for (char **name = names; *name; name++)
        if (**name && !is_taken(index, label.space, *name))
            return false;
    return inq_value_class_of(value) != INQ_VALUE_EMPTY;
}

static inq_status resolve(const link_index *index, inq_xml_label label, inq_xml_field *field)
{
    if (is_whole(index, label, field->value))
        return INQ_OK;
    const uint32_t space = inq_table_find(&index->spaces, label.space, strlen(label.space));
    if (!index->pool || space >= index->firsts.size)
        return INQ_FAIL(INQ_BAD_INPUT, "the reference '%.80s' names no identifier", field->value);
    field->value = index->firsts.at[space];
    return INQ_OK;
}

static inq_status follow_links(link_index *index, const inq_xml_document *document)
{
    for (int references = 0; references < 2; references++) {
        for (size_t element = 0; element < document->elements.size; element++) {
            for (INQ_FIELDS_OF(field, document, element)) {
                if (!field->value || !strchr(field->label, ' '))
                    continue;
                const inq_xml_label label = inq_xml_label_of(field->label);
                if (!references && inq_field_identifies(label.role))
                    INQ_TRY(add_identifier(index, label, field));
                if (references && inq_field_refers(label.role))
                    INQ_TRY(resolve(index, label, field));
            }
        }
    }
    return INQ_OK;
}

inq_status inq_xml_check_links(const inq_xml_document *document)
{
    INQ_AUTO_CLEAR(index_clear) link_index index = {0};
    return follow_links(&index, document);
}

inq_status inq_xml_mend_links(inq_xml_document *document, const inq_names *symbols,
                              inq_string_pool *pool)
{
    INQ_AUTO_CLEAR(index_clear) link_index index = {.symbols = symbols, .pool = pool};
    return follow_links(&index, document);
}
