/* The symbols that stand for the value of an attribute or the text of an element. A value is read
 * as the narrowest symbol that a grammar has: a literal such as "=P042", a shape such as "~P999",
 * in which 9 is any digit, or a class such as "#name". White space around a value does not count.
 *
 * Each `char *` that is returned is released with g_free(). */
#pragma once

#include "base/table.h"

#include <glib.h>

/* A value is of the first class that fits. These are the first numbers in any list of symbols. */
typedef enum {
    INQ_VALUE_ABSENT, /* in no grammar; a text that is empty is absent */
    INQ_VALUE_EMPTY,
    INQ_VALUE_ZERO,
    INQ_VALUE_POSITIVE,
    INQ_VALUE_NEGATIVE,
    INQ_VALUE_DECIMAL,
    INQ_VALUE_NEGATIVE_DECIMAL,
    INQ_VALUE_DATE,
    INQ_VALUE_DATE_TIME,
    INQ_VALUE_NAME,
    INQ_VALUE_TOKEN,
    INQ_VALUE_TOKENS,
    INQ_VALUE_UNSPACED,
    INQ_VALUE_TEXT,
    INQ_VALUE_CLASSES
} inq_value_class;

#define INQ_XML_SPACES " \t\r\n"

/* A list that has just the classes. */
INQ_MUST_CHECK inq_status inq_value_symbols_new(inq_names **symbols);
bool inq_is_value_symbol(const char *label);

/* Null is absent. */
inq_value_class inq_value_class_of(const char *value);
char *inq_value_literal(const char *value);
char *inq_value_shape(const char *value); /* null if it has none */
uint32_t inq_value_read(const inq_names *symbols, const char *value);

/* The next wider symbol of the list, or INQ_NONE for a class. `label` need not be in it. */
uint32_t inq_value_wider(const inq_names *symbols, const char *label);

/* Values of a symbol, small ones first, and a large one. A literal has only one. */
char *inq_value_instance(const char *label, uint32_t number);
char *inq_value_large_instance(const char *label);

/* An instance from `number` on that reads as the symbol, and not as a narrower one, if one does. */
char *inq_value_pick(const inq_names *symbols, uint32_t symbol, uint32_t number);

/* Reads a table whose keys are lists of numbers, such as sets of symbols. */
static inline const uint32_t *inq_xml_set_at(const inq_table *sets, uint32_t set, size_t *size)
{
    const uint32_t *symbols = inq_table_key(sets, set, size);
    *size /= sizeof *symbols;
    return symbols;
}
