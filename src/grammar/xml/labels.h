/* The labels of elements and of their fields. A field is an attribute, or the text of an element.
 *
 *   element    {uri}prefix:name xmlns:p=uri ... any-order    and, after a line end, a DOCTYPE
 *   attribute  @{uri}prefix:name role space
 *   text       #text role space
 *
 * All but the name may be missing. An element is always written with those declarations, and as the
 * root with that DOCTYPE. The identifiers of one space differ, and its references name them. */
#pragma once

#include "base/table.h"

#define INQ_XML_TEXT "#text"
#define INQ_XML_UNORDERED " any-order" /* see order.h */

/* Part of a label. It prints with "%.*s". */
typedef struct {
    int size;
    const char *at;
} inq_xml_span;

typedef enum {
    INQ_FIELD_PLAIN,
    INQ_FIELD_IDENTIFIER,
    INQ_FIELD_LOCAL_IDENTIFIER, /* unique in a part of a document, so reading does not check it */
    INQ_FIELD_REFERENCE,
    INQ_FIELD_REFERENCES, /* with spaces between */
} inq_field_role;

extern const char *const inq_field_role_names[];

typedef struct {
    inq_xml_span uri, written, prefix, local; /* a name without a namespace has no prefix */
    const char *rest;                         /* all that follows the name */
    bool is_text;
    inq_field_role role;
    const char *space;
} inq_xml_label;

inq_xml_label inq_xml_label_of(const char *label);

bool inq_xml_spans_equal(inq_xml_span one, inq_xml_span other);

static inline bool inq_field_identifies(inq_field_role role)
{
    return role == INQ_FIELD_IDENTIFIER || role == INQ_FIELD_LOCAL_IDENTIFIER;
}

static inline bool inq_field_refers(inq_field_role role)
{
    return role >= INQ_FIELD_REFERENCE;
}

static inline bool inq_is_field_label(const char *label)
{
    return (label[0] == '@' && label[1]) || inq_xml_label_of(label).is_text;
}

bool inq_xml_is_unordered(const char *label);

/* What an element's or field's name is, whatever its prefix. Release it with g_free(). */
char *inq_xml_expanded_name(const char *label);

/* The order of an element's fields: by name, and the text last. */
int inq_xml_label_compare(const char *one, const char *other);

/* Reads the declaration at `*rest`, if there is one, and moves on. */
bool inq_xml_next_declaration(const char **rest, inq_xml_span *prefix, inq_xml_span *uri);

/* Strings that are stored once and never move, so that equal ones are one pointer. */
typedef struct {
    inq_table table;
    INQ_ARRAY(char *) copies;
} inq_string_pool;

void inq_string_pool_clear(inq_string_pool *pool);
INQ_MUST_CHECK inq_status inq_string_pool_add(inq_string_pool *pool, const char *string,
                                              const char **stored);

/* The same, and releases `string` with g_free(). Null stays null. */
INQ_MUST_CHECK inq_status inq_string_pool_take(inq_string_pool *pool, char *string,
                                               const char **stored);
