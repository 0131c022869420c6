/* The values that the fields of a schema take. */
#include "grammar/xml/schema.h"

#include <string.h>

static bool has(inq_value_set set, uint32_t symbol)
{
    return set.symbols[inq_sorted_place(set.symbols, set.size, symbol)] == symbol;
}

inq_status inq_xml_unite_sets(inq_xml_schema *schema, uint32_t one, uint32_t other, uint32_t *both)
{
    const inq_value_set sets[] = {inq_xml_values(schema, one), inq_xml_values(schema, other)};
    INQ_AUTO inq_indices symbols = {0};
    INQ_TRY(INQ_APPEND(symbols, sets[0].symbols, sets[0].size));
    for (size_t i = 0; i < sets[1].size; i++)
        if (!has(sets[0], sets[1].symbols[i]))
            INQ_TRY(INQ_PUSH(symbols, sets[1].symbols[i]));
    inq_indices_sort(symbols.at, symbols.size);
    return inq_table_add(&schema->sets, symbols.at, symbols.size * sizeof *symbols.at, both);
}

inq_status inq_xml_merge_forms(inq_xml_schema *schema, size_t fields, inq_xml_form *form,
                               inq_xml_form other, bool *merged)
{
    inq_indices *sets = &schema->form_sets;
    size_t differences = 0;
    for (size_t i = 0; i < fields; i++)
        differences += sets->at[form->first + i] != sets->at[other.first + i];
    *merged = differences <= 1;
    if (!*merged)
        return INQ_OK;
    for (uint32_t i = 0, both; i < fields; i++) {
        INQ_TRY(inq_xml_unite_sets(schema, sets->at[form->first + i], sets->at[other.first + i],
                                   &both));
        INQ_TRY(INQ_PUSH(*sets, both));
    }
    form->first = (uint32_t)(sets->size - fields);
    return INQ_OK;
}

int inq_xml_deviation(const inq_xml_schema *schema, inq_value_set set, uint32_t symbol)
{
    const uint32_t wider = inq_value_wider(schema->symbols, inq_names_at(schema->symbols, symbol));
    return wider == INQ_NONE ? 0 : has(set, symbol) - has(set, wider);
}

inq_value_set inq_xml_values(const inq_xml_schema *schema, uint32_t number)
{
    inq_value_set set = {0};
    set.symbols = inq_xml_set_at(&schema->sets, number, &set.size);
    set.is_optional = has(set, INQ_VALUE_ABSENT);
    for (uint32_t symbol = 1; symbol < inq_names_size(schema->symbols); symbol++) {
        const int deviation = inq_xml_deviation(schema, set, symbol);
        set.classes |= symbol < INQ_VALUE_CLASSES && has(set, symbol) ? 1U << symbol : 0;
        set.has_extras |= deviation > 0;
        set.has_exceptions |= deviation < 0;
    }
    return set;
}

char *inq_xml_loosening(const char *element, const char *field, const char *what)
{
    const inq_xml_span name = inq_xml_label_of(element).written;
    const inq_xml_label label = inq_xml_label_of(field ? field : INQ_XML_TEXT);
    if (!label.is_text)
        return g_strdup_printf("the attribute %.*s of <%.*s> %s\n", label.written.size,
                               label.written.at, name.size, name.at, what);
    return g_strdup_printf("%s<%.*s> %s\n", field ? "the text of " : "", name.size, name.at, what);
}

/* An ID is an attribute that takes just names, is unique in the whole document, and is the only
 * one of its element. */
static bool can_be_id(const inq_xml_schema *s, const char *space)
{
    for (size_t e = 0; e < s->elements.size; e++) {
        const inq_xml_declaration *element = &s->elements.at[e];
        for (size_t i = 0, ids = 0; i < element->fields.size; i++) {
            const inq_xml_label label = inq_xml_label_of(element->fields.at[i]);
            if (strcmp(label.space, space) != 0)
                continue;
            ids += inq_field_identifies(label.role);
            if (label.is_text || label.role == INQ_FIELD_LOCAL_IDENTIFIER || ids > 1)
                return false;
            for (size_t k = 0; inq_field_identifies(label.role) && k < element->forms.size; k++) {
                const inq_value_set set =
                    inq_xml_values(s, s->form_sets.at[element->forms.at[k].first + i]);
                if (set.size > set.is_optional &&
                    (set.classes != INQ_CLASS(NAME) || set.has_extras))
                    return false;
            }
        }
    }
    return true;
}

const char *inq_xml_id_space(const inq_xml_schema *schema)
{
    for (size_t e = 0; e < schema->elements.size; e++) {
        for (size_t i = 0; i < schema->elements.at[e].fields.size; i++) {
            const inq_xml_label label = inq_xml_label_of(schema->elements.at[e].fields.at[i]);
            if (label.role == INQ_FIELD_IDENTIFIER && can_be_id(schema, label.space))
                return label.space;
        }
    }
    return "";
}
