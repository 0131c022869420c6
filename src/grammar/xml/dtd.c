/* A grammar as a DTD. That has one declaration for each name, so it allows an element everything
 * that the grammar allows it anywhere. It is never stricter than the grammar. */
#include "grammar/xml/groups.h"
#include "grammar/xml/schema.h"
#include "grammar/xml/xml.h"

#include <string.h>

typedef struct {
    inq_xml_schema schema;
    inq_xml_groups groups;
    const char *id_space;
    inq_text body, notes;
    bool needs_rng; /* for something that was loosened */
    bool has_namespaces;

    const inq_xml_declaration *element; /* that is being written */
    inq_xml_span name;
} dtd_writer;

static void writer_clear(dtd_writer *w)
{
    inq_xml_schema_clear(&w->schema);
    inq_xml_groups_clear(&w->groups);
    INQ_FREE(w->body.at, w->notes.at);
}

static void note(dtd_writer *w, const char *field, const char *what)
{
    g_autofree char *line = inq_xml_loosening(w->element->label, field, what);
    inq_text_add(&w->notes, line);
}

static void loosen(dtd_writer *w, const char *field, const char *what)
{
    note(w, field, what);
    w->needs_rng = true;
}

/* ---- Content ---- */

static void write_names(dtd_writer *w, uint32_t set, inq_text *text)
{
    const inq_expression node = inq_expression_at(&w->schema.expressions, set);
    for (uint32_t i = 0; i < node.size; i++) {
        const inq_xml_span name =
            inq_xml_label_of(w->schema.elements.at[node.parts[i]].label).written;
        inq_text_format(text, "%s%.*s", i ? " | " : "", name.size, name.at);
    }
}

static inq_status write_set(dtd_writer *w, uint32_t set)
{
    const char *group;
    INQ_TRY(inq_xml_use_group(&w->groups, set, inq_expression_at(&w->schema.expressions, set).size,
                              w->element->label, &group));
    if (group)
        inq_text_format(&w->body, "%%%s;", group);
    else
        write_names(w, set, &w->body);
    return INQ_OK;
}

/* A whole model must be in brackets, and a particle takes one mark. */
static inq_status write_particle(dtd_writer *w, uint32_t expression, bool is_whole)
{
    const inq_expressions *store = &w->schema.expressions;
    inq_expression node = inq_expression_at(store, expression);
    const char *mark = node.kind != INQ_REPEAT ? "" : node.most == 1 ? "?" : node.least ? "+" : "*";
    if (*mark)
        node = inq_expression_at(store, expression = node.parts[0]);
    const bool has_brackets = is_whole || node.kind != INQ_ONE_OF || node.size > 1;
    inq_text_add(&w->body, has_brackets ? "(" : "");
    if (node.kind == INQ_ONE_OF)
        INQ_TRY(write_set(w, expression));
    if (node.kind == INQ_REPEAT)
        INQ_TRY(write_particle(w, expression, false));
    for (uint32_t i = 0; (node.kind == INQ_SEQUENCE || node.kind == INQ_CHOICE) && i < node.size;
         i++) {
        const bool joins =
            node.kind == INQ_CHOICE && inq_expression_at(store, node.parts[i]).kind == INQ_ONE_OF;
        inq_text_add(&w->body, !i ? "" : node.kind == INQ_CHOICE ? " | " : ", ");
        INQ_TRY(joins ? write_set(w, node.parts[i]) : write_particle(w, node.parts[i], false));
    }
    inq_text_format(&w->body, "%s%s", has_brackets ? ")" : "", mark);
    return INQ_OK;
}

static inq_status write_content(dtd_writer *w, bool has_text)
{
    const inq_xml_declaration *e = w->element;
    inq_expressions *store = &w->schema.expressions;
    INQ_AUTO inq_indices children = {0};
    uint32_t content, set, any;
    bool is_deterministic;
    INQ_TRY(inq_xml_content(&w->schema, e->forms.at, e->forms.size, &e->types, true, &content));
    INQ_TRY(inq_expression_symbols(store, content, &children));
    if (!children.size) {
        inq_text_add(&w->body, has_text || w->schema.is_plain ? "(#PCDATA)" : "EMPTY");
        return INQ_OK;
    }
    INQ_TRY(inq_expression_one_of(store, children.at, children.size, &set));
    INQ_TRY(inq_expression_repeat(
        store, set, !has_text && !inq_expression_at(store, content).nullable, INQ_UNBOUNDED, &any));
    INQ_TRY(inq_expression_is_deterministic(store, content, &is_deterministic));
    const bool is_unordered = inq_xml_is_unordered(e->label);
    if (is_unordered)
        loosen(w, NULL, "takes its children in any number, since it takes them in any order");
    else if (has_text && content != any)
        loosen(w, NULL, "takes its children in any order and number, since it may hold text");
    else if (!is_deterministic)
        loosen(w, NULL,
               "takes its children in any order and number, for want of a deterministic "
               "content model");
    if (has_text ||
        (w->schema.is_plain && content == any && inq_expression_at(store, any).nullable)) {
        inq_text_add(&w->body, "(#PCDATA | ");
        INQ_TRY(write_set(w, set));
        inq_text_add(&w->body, ")*");
        return INQ_OK;
    }
    INQ_TRY(
        inq_expression_unroll(store, is_deterministic && !is_unordered ? content : any, &content));
    return write_particle(w, content, true);
}

/* ---- Attributes ---- */

static bool is_enumeration(const inq_xml_schema *s, inq_value_set set)
{
    for (size_t i = set.is_optional; i < set.size; i++) {
        const char *label = inq_names_at(s->symbols, set.symbols[i]);
        if (*label != '=' || strchr(label, '+') ||
            !(1U << inq_value_class_of(label + 1) & INQ_NAME_TOKENS))
            return false;
    }
    return true;
}

static void write_type(dtd_writer *w, const char *field, inq_value_set set)
{
    const inq_xml_label label = inq_xml_label_of(field);
    const bool is_exact = !set.has_extras && !set.has_exceptions;
    if (label.role && strcmp(label.space, w->id_space) == 0) {
        inq_text_add(&w->body, label.role == INQ_FIELD_IDENTIFIER  ? "ID"
                               : label.role == INQ_FIELD_REFERENCE ? "IDREF"
                                                                   : "IDREFS");
    } else if (is_enumeration(&w->schema, set)) {
        for (size_t i = set.is_optional; i < set.size; i++)
            inq_text_format(&w->body, "%s%s", i == set.is_optional ? "(" : " | ",
                            inq_names_at(w->schema.symbols, set.symbols[i]) + 1);
        inq_text_add(&w->body, ")");
    } else if (is_exact && (set.classes & ~INQ_CLASS(TOKENS)) == INQ_NAME_TOKENS) {
        inq_text_add(&w->body, set.classes == INQ_NAME_TOKENS ? "NMTOKEN" : "NMTOKENS");
    } else {
        inq_text_add(&w->body, "CDATA");
        if (!is_exact || set.classes != (INQ_ANY_TEXT | INQ_CLASS(EMPTY)))
            loosen(w, field, "takes any value");
    }
}

static void begin_attribute(dtd_writer *w, bool *is_first, const char *stem, inq_xml_span name)
{
    if (*is_first)
        inq_text_format(&w->body, "<!ATTLIST %.*s", w->name.size, w->name.at);
    inq_text_format(&w->body, "\n    %s%.*s ", stem, name.size, name.at);
    *is_first = false;
}

/* To a DTD, the declaration of a namespace is an attribute. */
static inq_status write_declarations(dtd_writer *w, bool *is_first)
{
    const inq_xml_label own = inq_xml_label_of(w->element->label);
    INQ_AUTO INQ_ARRAY(inq_xml_span) prefixes = {0};
    inq_xml_span prefix, uri;
    for (const char *rest = own.rest; inq_xml_next_declaration(&rest, &prefix, &uri);)
        INQ_TRY(INQ_PUSH(prefixes, prefix));
    for (size_t i = 0; i <= w->element->fields.size; i++) {
        const inq_xml_label label = i ? inq_xml_label_of(w->element->fields.at[i - 1]) : own;
        if (label.uri.size)
            INQ_TRY(INQ_PUSH(prefixes, label.prefix));
    }
    for (size_t i = 0; i < prefixes.size; i++) {
        size_t first = 0;
        while (!inq_xml_spans_equal(prefixes.at[first], prefixes.at[i]))
            first++;
        if (first < i)
            continue;
        begin_attribute(w, is_first, prefixes.at[i].size ? "xmlns:" : "xmlns", prefixes.at[i]);
        inq_text_add(&w->body, "CDATA #IMPLIED");
        w->has_namespaces = true;
    }
    return INQ_OK;
}

/* ---- Elements ---- */

/* All that any form allows in a field. */
static inq_status values_of(dtd_writer *w, size_t field, inq_value_set *set)
{
    inq_xml_schema *s = &w->schema;
    uint32_t all = s->form_sets.at[w->element->forms.at[0].first + field];
    for (size_t i = 1; i < w->element->forms.size; i++)
        INQ_TRY(inq_xml_unite_sets(s, all, s->form_sets.at[w->element->forms.at[i].first + field],
                                   &all));
    *set = inq_xml_values(s, all);
    return INQ_OK;
}

static inq_status write_fields(dtd_writer *w)
{
    bool is_first = true;
    INQ_TRY(write_declarations(w, &is_first));
    for (size_t i = 0; i < w->element->fields.size; i++) {
        const char *field = w->element->fields.at[i];
        const inq_xml_label label = inq_xml_label_of(field);
        inq_value_set set;
        INQ_TRY(values_of(w, i, &set));
        if (label.role && strcmp(label.space, w->id_space) != 0)
            note(w, field, inq_xml_unchecked(label.role));
        if (label.is_text &&
            (!set.is_optional || set.has_exceptions || set.classes != INQ_ANY_TEXT))
            loosen(w, field, "may be anything");
        if (label.is_text)
            continue;
        begin_attribute(w, &is_first, "", label.written);
        write_type(w, field, set);
        inq_text_add(&w->body, set.is_optional ? " #IMPLIED" : " #REQUIRED");
    }
    inq_text_add(&w->body, is_first ? "" : ">\n");
    return INQ_OK;
}

static inq_status write_element(dtd_writer *w, const inq_xml_declaration *element)
{
    w->element = element;
    w->name = inq_xml_label_of(element->label).written;
    if (element->types.size > 1)
        loosen(w, NULL, "has several meanings, and is allowed the content of each in every place");
    else if (element->forms.size > 1)
        loosen(w, NULL, "takes its attributes, text and children in any combination");
    inq_text_format(&w->body, "<!ELEMENT %.*s ", w->name.size, w->name.at);
    INQ_TRY(write_content(w, element->fields.size &&
                                 inq_xml_label_of(INQ_LAST(element->fields)).is_text));
    inq_text_add(&w->body, ">\n");
    return write_fields(w);
}

/* A DTD has no root of its own, since the DOCTYPE of a document names that. */
static void write_roots(const dtd_writer *w, inq_text *text)
{
    const inq_xml_schema *s = &w->schema;
    size_t roots = 0;
    for (uint32_t type = 0; type < s->types.size; type++)
        roots += inq_xml_is_root(s, type);
    if (roots == s->types.size)
        return;
    inq_text_add(text, "<!-- Root:");
    for (uint32_t type = 0, last = INQ_NONE; type < s->types.size; type++) {
        const uint32_t element = s->types.at[type].element;
        const inq_xml_span name = inq_xml_label_of(s->elements.at[element].label).written;
        if (!inq_xml_is_root(s, type) || element == last)
            continue;
        g_autofree char *copy = g_strndup(name.at, (size_t)name.size);
        inq_text_format(text, " %s",
                        strstr(copy, "-"
                                     "-")
                            ? g_strdelimit(copy, "-", '_')
                            : copy);
        last = element;
    }
    inq_text_add(text, " -->\n");
}

inq_status inq_dtd_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    INQ_AUTO_CLEAR(writer_clear) dtd_writer w = {0};
    INQ_TRY(inq_xml_schema_read(grammar, "a DTD", &w.schema));
    w.id_space = inq_xml_id_space(&w.schema);
    for (int pass = 0; pass < 2; pass++) {
        w.groups.are_counted = pass;
        inq_text_reset(&w.body);
        inq_text_reset(&w.notes);
        for (size_t i = 0; i < w.schema.elements.size; i++)
            INQ_TRY(write_element(&w, &w.schema.elements.at[i]));
    }
    INQ_TRY(w.body.status);
    INQ_TRY(w.notes.status);
    write_roots(&w, text);
    for (uint32_t group = 0; group < w.groups.uses.size; group++) {
        if (!inq_xml_group_name(&w.groups, group))
            continue;
        inq_text_format(text, "<!ENTITY %% %s \"", inq_xml_group_name(&w.groups, group));
        write_names(&w, inq_number_at(&w.groups.sets, group), text);
        inq_text_add(text, "\">\n");
    }
    inq_text_add(text, inq_text_string(&w.body));
    inq_text_add(loosened, inq_text_string(&w.notes));
    if (w.has_namespaces)
        inq_text_add(loosened,
                     "a DTD knows no namespaces, so documents must keep these prefixes\n");
    if (w.needs_rng || w.has_namespaces)
        inq_text_add(loosened, "the format rng can say more of this than a DTD\n");
    if (w.schema.is_plain)
        inq_text_add(loosened, "the grammar knows only elements, so the DTD allows no attributes, "
                               "and text only where order does not matter; the format rng leaves "
                               "both open\n");
    return loosened->status == INQ_OK ? text->status : loosened->status;
}
