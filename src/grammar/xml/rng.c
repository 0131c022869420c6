/* A grammar as a RELAX NG schema, in the XML syntax. A definition is an element with some of its
 * types: those that one choice of a content model has. */
#include "grammar/xml/groups.h"
#include "grammar/xml/rng_values.h"
#include "grammar/xml/xml.h"
#include "io/quote.h"

#include <string.h>

typedef struct {
    inq_xml_schema schema;
    inq_xml_groups groups;
    const char *id_space;
    inq_xml_span uri; /* the namespace of the whole */
    inq_tags tags;
    inq_string_pool notes;
    inq_table definitions;              /* each key lists types */
    inq_indices names;                  /* of those */
    const inq_xml_declaration *element; /* that is being written; null at the start */
} rng_writer;

static void writer_clear(rng_writer *w)
{
    inq_xml_schema_clear(&w->schema);
    inq_xml_groups_clear(&w->groups);
    inq_string_pool_clear(&w->notes);
    inq_table_clear(&w->definitions);
    INQ_FREE(w->tags.text.at, w->names.at);
}

static inq_status loosen(rng_writer *w, const char *field, const char *what)
{
    const char *stored;
    return inq_string_pool_take(&w->notes, inq_xml_loosening(w->element->label, field, what),
                                &stored);
}

/* ---- Names and fields ---- */

static void write_uri(rng_writer *w, inq_xml_span uri)
{
    g_autofree char *copy = g_strndup(uri.at, (size_t)uri.size);
    inq_text_add(&w->tags.text, " ns=\"");
    inq_escape_xml(&w->tags.text, copy);
    inq_text_add_char(&w->tags.text, '"');
}

static void open_named(rng_writer *w, const char *label, bool is_empty)
{
    const inq_xml_label name = inq_xml_label_of(label);
    inq_tags_indent(&w->tags);
    inq_text_format(&w->tags.text, "<%s name=\"%.*s\"", *label == '@' ? "attribute" : "element",
                    name.local.size, name.local.at);
    if (*label == '@' ? name.uri.size : !inq_xml_spans_equal(name.uri, w->uri))
        write_uri(w, name.uri);
    inq_text_add(&w->tags.text, is_empty ? "/>\n" : ">\n");
    w->tags.depth += !is_empty;
}

static void write_reference(rng_writer *w, const char *name)
{
    inq_tags_indent(&w->tags);
    inq_text_format(&w->tags.text, "<ref name=\"%s\"/>\n", name);
}

static inq_status write_values(rng_writer *w, const char *field, inq_value_set set)
{
    const bool is_exact = inq_rng_write_values(&w->schema, set, &w->tags);
    return is_exact ? INQ_OK : loosen(w, field, "takes further values");
}

static inq_status write_attribute(rng_writer *w, const char *field, inq_value_set set)
{
    const inq_xml_label label = inq_xml_label_of(field);
    const bool is_id = label.role && strcmp(label.space, w->id_space) == 0;
    const bool is_any =
        !is_id && set.classes == (INQ_ANY_TEXT | INQ_CLASS(EMPTY)) && !set.has_exceptions;
    inq_tags_open(&w->tags, set.is_optional ? "optional" : NULL);
    open_named(w, field, is_any);
    if (is_id)
        inq_tags_line(&w->tags, label.role == INQ_FIELD_IDENTIFIER  ? "<data type=\"ID\"/>"
                                : label.role == INQ_FIELD_REFERENCE ? "<data type=\"IDREF\"/>"
                                                                    : "<data type=\"IDREFS\"/>");
    else if (!is_any)
        INQ_TRY(write_values(w, field, set));
    inq_tags_close(&w->tags, is_any ? NULL : "attribute");
    inq_tags_close(&w->tags, set.is_optional ? "optional" : NULL);
    return INQ_OK;
}

/* ---- Content ---- */

/* Refers to the definition for some types of one element. It is named after the element, and after
 * the parent too if it lacks some of the element's types. */
static inq_status refer(rng_writer *w, const uint32_t *types, size_t size)
{
    const inq_xml_declaration *element = &w->schema.elements.at[w->schema.types.at[*types].element];
    const bool is_partial = w->element && size < element->types.size;
    uint32_t number;
    INQ_TRY(inq_table_add(&w->definitions, types, size * sizeof *types, &number));
    if (number == w->names.size) {
        INQ_TRY(INQ_PUSH(w->names, 0));
        INQ_TRY(inq_xml_take_name(&w->groups,
                                  inq_xml_label_of(is_partial ? w->element->label : "").local,
                                  inq_xml_label_of(element->label).local, &w->names.at[number]));
    }
    write_reference(w, inq_names_at(w->groups.taken, w->names.at[number]));
    return INQ_OK;
}

/* The types of one element are neighbours. */
static inq_status write_choice(rng_writer *w, const uint32_t *types, size_t size, bool in_choice)
{
    const inq_xml_type *all = w->schema.types.at;
    const bool is_one = all[types[0]].element == all[types[size - 1]].element;
    inq_tags_open(&w->tags, is_one || in_choice ? NULL : "choice");
    for (size_t first = 0, end = 1; first < size; end++) {
        if (end < size && all[types[end]].element == all[types[first]].element)
            continue;
        INQ_TRY(refer(w, types + first, end - first));
        first = end;
    }
    inq_tags_close(&w->tags, is_one || in_choice ? NULL : "choice");
    return INQ_OK;
}

static inq_status write_pattern(rng_writer *w, uint32_t expression, bool in_choice)
{
    const inq_expression node = inq_expression_at(&w->schema.expressions, expression);
    const char *tag = in_choice ? "group" : NULL, *group;
    if (node.kind == INQ_ONE_OF) {
        INQ_TRY(inq_xml_use_group(&w->groups, expression, node.size, w->element->label, &group));
        if (group)
            write_reference(w, group);
        return group ? INQ_OK : write_choice(w, node.parts, node.size, in_choice);
    }
    if (node.kind != INQ_SEQUENCE)
        tag = node.kind == INQ_CHOICE ? "choice"
              : node.most == 1        ? "optional"
              : node.least            ? "oneOrMore"
                                      : "zeroOrMore";
    inq_tags_open(&w->tags, tag);
    for (uint32_t i = 0; i < node.size; i++)
        INQ_TRY(write_pattern(w, node.parts[i], node.kind == INQ_CHOICE));
    inq_tags_close(&w->tags, tag);
    return INQ_OK;
}

/* Whether two parts of a sequence have an element in common, which an interleave forbids. */
static inq_status find_overlap(const rng_writer *w, inq_expression sequence, bool *overlaps)
{
    INQ_AUTO inq_indices symbols = {0};
    for (uint32_t i = 0; i < sequence.size; i++) {
        const size_t before = symbols.size;
        INQ_TRY(inq_expression_symbols(&w->schema.expressions, sequence.parts[i], &symbols));
        for (size_t k = before; k < symbols.size; k++) {
            symbols.at[k] = w->schema.types.at[symbols.at[k]].element;
            *overlaps |= inq_is_listed(symbols.at, (uint32_t)before, symbols.at[k]);
        }
    }
    return INQ_OK;
}

/* Where children are sorted, only those of one name repeat, and each sequence is an interleave. */
static inq_status write_unordered(rng_writer *w, uint32_t expression)
{
    inq_expressions *store = &w->schema.expressions;
    const inq_expression node = inq_expression_at(store, expression);
    bool overlaps = false;
    if (node.kind == INQ_SEQUENCE)
        INQ_TRY(find_overlap(w, node, &overlaps));
    if (overlaps) {
        INQ_AUTO inq_indices symbols = {0};
        INQ_TRY(loosen(w, NULL, "takes some children in any number"));
        INQ_TRY(inq_expression_symbols(store, expression, &symbols));
        INQ_TRY(inq_expression_one_of(store, symbols.at, symbols.size, &expression));
        INQ_TRY(
            inq_expression_repeat(store, expression, !node.nullable, INQ_UNBOUNDED, &expression));
    }
    if (overlaps || node.kind == INQ_ONE_OF || node.most > 1) {
        INQ_TRY(inq_expression_unroll(store, expression, &expression));
        const bool is_group = inq_expression_at(store, expression).kind == INQ_SEQUENCE;
        return write_pattern(w, expression, is_group);
    }
    const char *tag = node.kind == INQ_SEQUENCE ? "interleave"
                      : node.kind == INQ_CHOICE ? "choice"
                                                : "optional";
    inq_tags_open(&w->tags, tag);
    for (uint32_t i = 0; i < node.size; i++)
        INQ_TRY(write_unordered(w, inq_expression_at(store, expression).parts[i]));
    inq_tags_close(&w->tags, tag);
    return INQ_OK;
}

static inq_status write_children(rng_writer *w, uint32_t content)
{
    if (inq_xml_is_unordered(w->element->label))
        return write_unordered(w, content);
    INQ_TRY(inq_expression_unroll(&w->schema.expressions, content, &content));
    return write_pattern(w, content, false);
}

/* ---- Definitions ---- */

typedef struct {
    inq_xml_form form;
    uint32_t content;
} element_variant;

typedef INQ_ARRAY(element_variant) element_variants;

/* `text` is null if the element has none. */
static inq_status write_content(rng_writer *w, const char *text, inq_value_set set,
                                uint32_t content)
{
    const bool is_any = w->schema.is_plain ||
                        (set.is_optional && set.classes == INQ_ANY_TEXT && !set.has_exceptions);
    const bool has_text = is_any || text;
    if (inq_expression_at(&w->schema.expressions, content).size) {
        if (has_text && !is_any)
            INQ_TRY(loosen(w, text, "may be anything, since it stands among children"));
        inq_tags_open(&w->tags, has_text ? "mixed" : NULL);
        INQ_TRY(write_children(w, content));
        inq_tags_close(&w->tags, has_text ? "mixed" : NULL);
    } else if (is_any || !has_text) {
        inq_tags_line(&w->tags, is_any ? "<text/>" : "<empty/>");
    } else {
        inq_tags_open(&w->tags, set.is_optional ? "optional" : NULL);
        INQ_TRY(write_values(w, text, set));
        inq_tags_close(&w->tags, set.is_optional ? "optional" : NULL);
    }
    return INQ_OK;
}

static inq_status write_variant(rng_writer *w, element_variant variant)
{
    if (w->schema.is_plain)
        inq_tags_line(&w->tags, "<zeroOrMore><attribute><anyName/></attribute></zeroOrMore>");
    for (size_t i = 0; i < w->element->fields.size; i++) {
        const char *field = w->element->fields.at[i];
        const inq_xml_label label = inq_xml_label_of(field);
        const inq_value_set set =
            inq_xml_values(&w->schema, w->schema.form_sets.at[variant.form.first + i]);
        if (set.size == set.is_optional)
            continue;
        if (label.role && strcmp(label.space, w->id_space) != 0)
            INQ_TRY(loosen(w, field, inq_xml_unchecked(label.role)));
        if (label.is_text)
            return write_content(w, field, set, variant.content);
        INQ_TRY(write_attribute(w, field, set));
    }
    return write_content(w, NULL, (inq_value_set){0}, variant.content);
}

/* Merges the new variant with earlier ones of the same content, for as long as that is possible. */
static inq_status add_variant(rng_writer *w, element_variant added, element_variants *variants)
{
    for (size_t i = 0; i < variants->size;) {
        bool merged = false;
        if (variants->at[i].content == added.content)
            INQ_TRY(inq_xml_merge_forms(&w->schema, w->element->fields.size, &added.form,
                                        variants->at[i].form, &merged));
        if (merged)
            variants->at[i] = variants->at[--variants->size];
        i = merged ? 0 : i + 1;
    }
    return INQ_PUSH(*variants, added);
}

static inq_status write_definition(rng_writer *w, uint32_t number)
{
    inq_xml_schema *s = &w->schema;
    INQ_AUTO inq_indices types = {0};
    INQ_AUTO element_variants variants = {0};
    size_t size;
    const uint32_t *key = inq_xml_set_at(&w->definitions, number, &size);
    INQ_TRY(INQ_APPEND(types, key, size));
    w->element = &s->elements.at[s->types.at[*key].element];
    for (size_t i = 0; i < w->element->forms.size; i++) {
        element_variant variant = {w->element->forms.at[i]};
        INQ_TRY(inq_xml_content(s, &variant.form, 1, &types, false, &variant.content));
        const inq_expression content = inq_expression_at(&s->expressions, variant.content);
        if (content.size || content.nullable)
            INQ_TRY(add_variant(w, variant, &variants));
    }
    g_autofree char *tag =
        g_strdup_printf("define name=\"%s\"", inq_names_at(w->groups.taken, w->names.at[number]));
    inq_tags_open(&w->tags, tag);
    open_named(w, w->element->label, false);
    inq_tags_open(&w->tags, variants.size > 1 ? "choice" : NULL);
    for (size_t i = 0; i < variants.size; i++) {
        inq_tags_open(&w->tags, variants.size > 1 ? "group" : NULL);
        INQ_TRY(write_variant(w, variants.at[i]));
        inq_tags_close(&w->tags, variants.size > 1 ? "group" : NULL);
    }
    inq_tags_close(&w->tags, variants.size > 1 ? "choice" : NULL);
    inq_tags_close(&w->tags, "element");
    inq_tags_close(&w->tags, tag);
    return INQ_OK;
}

static inq_status write_groups(rng_writer *w)
{
    for (uint32_t group = 0; group < w->groups.uses.size; group++) {
        if (!inq_xml_group_name(&w->groups, group))
            continue;
        const inq_expression set =
            inq_expression_at(&w->schema.expressions, inq_number_at(&w->groups.sets, group));
        g_autofree char *tag =
            g_strdup_printf("define name=\"%s\"", inq_xml_group_name(&w->groups, group));
        inq_tags_open(&w->tags, tag);
        INQ_TRY(write_choice(w, set.parts, set.size, false));
        inq_tags_close(&w->tags, tag);
    }
    return INQ_OK;
}

static inq_status write_schema(rng_writer *w, const inq_indices *roots)
{
    inq_text_reset(&w->tags.text);
    inq_text_add(&w->tags.text, "<grammar xmlns=\"http://relaxng.org/ns/structure/1.0\"");
    if (w->uri.size)
        write_uri(w, w->uri);
    inq_text_add(&w->tags.text,
                 "\n         datatypeLibrary=\"http://www.w3.org/2001/XMLSchema-datatypes\">\n");
    w->tags.depth = 1;
    w->element = NULL;
    inq_tags_open(&w->tags, "start");
    INQ_TRY(write_choice(w, roots->at, roots->size, false));
    inq_tags_close(&w->tags, "start");
    for (uint32_t number = 0; number < w->names.size; number++)
        INQ_TRY(write_definition(w, number));
    INQ_TRY(write_groups(w));
    inq_tags_close(&w->tags, "grammar");
    return w->tags.text.status;
}

inq_status inq_rng_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    INQ_AUTO_CLEAR(writer_clear) rng_writer w = {0};
    INQ_AUTO inq_indices roots = {0};
    INQ_TRY(inq_xml_schema_read(grammar, "RELAX NG", &w.schema));
    for (uint32_t type = 0; type < w.schema.types.size; type++)
        if (inq_xml_is_root(&w.schema, type))
            INQ_TRY(INQ_PUSH(roots, type));
    if (!roots.size)
        return INQ_FAIL(INQ_BAD_INPUT, "the grammar accepts no element as the root");
    w.uri =
        inq_xml_label_of(w.schema.elements.at[w.schema.types.at[roots.at[0]].element].label).uri;
    w.id_space = inq_xml_id_space(&w.schema);
    INQ_TRY(write_schema(&w, &roots));
    w.groups.are_counted = true;
    INQ_TRY(write_schema(&w, &roots));
    inq_text_add(text, inq_text_string(&w.tags.text));
    for (size_t i = 0; i < w.notes.copies.size; i++)
        inq_text_add(loosened, w.notes.copies.at[i]);
    return loosened->status == INQ_OK ? text->status : loosened->status;
}
