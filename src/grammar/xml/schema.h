/* A grammar of XML, taken apart as a schema has it: elements, with their fields and content. */
#pragma once

#include "grammar/expression/expression.h"
#include "grammar/grammar.h"
#include "grammar/xml/labels.h"
#include "grammar/xml/values.h"

/* Some markups of an element, and what may follow them. */
typedef struct {
    uint32_t state; /* from which its children are read */
    uint32_t first; /* in `form_sets`: a set of symbols for each field of the element */
} inq_xml_form;

typedef struct {
    const char *label;
    uint32_t state;                 /* before its fields */
    INQ_ARRAY(const char *) fields; /* in their order */
    INQ_ARRAY(inq_xml_form) forms;
    inq_indices types;
} inq_xml_declaration;

/* The elements of one name that may stand in the same places. */
typedef struct {
    uint32_t element;
    uint32_t state; /* of one of them */
} inq_xml_type;

/* Needs clearing even after a failure. */
typedef struct {
    inq_grammar *minimal;
    bool is_plain;   /* the grammar is one of trees, which says nothing of fields */
    uint32_t append; /* the operator */
    inq_uses uses;
    uint64_t *places; /* by state: a hash of where it may stand; 0 if nowhere */
    inq_names *symbols;
    inq_table sets; /* each key lists symbols, ascending */
    inq_indices form_sets;
    INQ_ARRAY(inq_xml_declaration) elements;
    INQ_ARRAY(inq_xml_type) types;
    inq_expressions expressions;
} inq_xml_schema;

/* INQ_BAD_INPUT, naming `format`, for a grammar that is not of XML or accepts nothing. */
INQ_MUST_CHECK inq_status inq_xml_schema_read(const inq_grammar *grammar, const char *format,
                                              inq_xml_schema *schema);
void inq_xml_schema_clear(inq_xml_schema *schema);

static inline bool inq_xml_is_root(const inq_xml_schema *schema, uint32_t type)
{
    return schema->minimal->rules.states.at[schema->types.at[type].state].accepting;
}

/* The children that take any of these forms to any of these types. The expression's symbols are
 * types, or with `by_name` elements. */
INQ_MUST_CHECK inq_status inq_xml_content(inq_xml_schema *schema, const inq_xml_form *forms,
                                          size_t size, const inq_indices *types, bool by_name,
                                          uint32_t *expression);

INQ_MUST_CHECK inq_status inq_xml_unite_sets(inq_xml_schema *schema, uint32_t one, uint32_t other,
                                             uint32_t *both);

/* Makes `form` stand for both, if their fields differ in at most one. */
INQ_MUST_CHECK inq_status inq_xml_merge_forms(inq_xml_schema *schema, size_t fields,
                                              inq_xml_form *form, inq_xml_form other, bool *merged);

/* A set of values, as a schema would put it. */
typedef struct {
    const uint32_t *symbols;
    size_t size;
    uint32_t classes; /* as bits, without that of absence */
    bool is_optional;
    bool has_extras;     /* a literal or shape outside those classes */
    bool has_exceptions; /* a literal or shape inside them that it lacks */
} inq_value_set;

#define INQ_CLASS(name) (1U << INQ_VALUE_##name)

enum {
    INQ_INTEGERS = INQ_CLASS(ZERO) | INQ_CLASS(POSITIVE) | INQ_CLASS(NEGATIVE),
    INQ_DECIMALS = INQ_INTEGERS | INQ_CLASS(DECIMAL) | INQ_CLASS(NEGATIVE_DECIMAL),
    INQ_NAME_TOKENS =
        INQ_DECIMALS | INQ_CLASS(DATE) | INQ_CLASS(DATE_TIME) | INQ_CLASS(NAME) | INQ_CLASS(TOKEN),
    INQ_ANY_TEXT = INQ_NAME_TOKENS | INQ_CLASS(TOKENS) | INQ_CLASS(UNSPACED) | INQ_CLASS(TEXT),
};

/* Valid until the next set is made. */
inq_value_set inq_xml_values(const inq_xml_schema *schema, uint32_t number);

/* 1 if the set has the symbol but not the next wider one, -1 if the reverse, and otherwise 0. */
int inq_xml_deviation(const inq_xml_schema *schema, inq_value_set set, uint32_t symbol);

/* A line on what a format cannot say of an element, or of its field if that is not null. Release
 * it with g_free(). */
char *inq_xml_loosening(const char *element, const char *field, const char *what);

static inline const char *inq_xml_unchecked(inq_field_role role)
{
    return inq_field_refers(role) ? "need not name an identifier" : "need not be unique";
}

/* The one space whose identifiers can be of XML's type ID, or "" if there is none. */
const char *inq_xml_id_space(const inq_xml_schema *schema);
