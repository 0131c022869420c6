#include "grammar/xml/survey.h"

#include "grammar/syntax.h"

#include <string.h>
#include <xxhash.h>

static void clear_index(inq_xml_survey *s)
{
    for (; s->names.size; s->names.size--)
        INQ_FREE(INQ_LAST(s->names).slots.at, INQ_LAST(s->names).profiles.at);
    for (; s->slots.size; s->slots.size--)
        inq_free(INQ_LAST(s->slots).values.at);
    inq_table_clear(&s->name_numbers);
    inq_table_clear(&s->slot_numbers);
}

void inq_xml_survey_clear(inq_xml_survey *s)
{
    clear_index(s);
    for (size_t i = 0; i < s->examples.size; i++)
        inq_xml_document_clear(&s->examples.at[i]);
    INQ_FREE(s->examples.at, s->names.at, s->slots.at, s->verdicts.at);
    inq_table_clear(&s->judged);
    inq_table_clear(&s->profiles);
    inq_xml_document_clear(&s->draft);
    inq_names_free(s->symbols);
    inq_string_pool_clear(&s->pool);
    *s = (inq_xml_survey){s->queries, s->corpus};
}

/* ---- Questions ---- */

inq_status inq_xml_begin_draft(inq_xml_survey *survey, size_t example)
{
    return inq_xml_document_copy(&survey->examples.at[example], &survey->draft);
}

inq_status inq_xml_draft_repeated(inq_xml_survey *survey, inq_xml_place place)
{
    const inq_xml_document *example = &survey->examples.at[place.example];
    const size_t end = inq_xml_subtree_end(example, place.element);
    inq_xml_document *draft = &survey->draft;
    INQ_TRY(inq_xml_begin_draft(survey, place.example));
    draft->elements.size = end;
    INQ_TRY(INQ_APPEND(draft->elements, example->elements.at + place.element,
                       example->elements.size - place.element));
    for (size_t i = place.element; i < end; i++) {
        const inq_xml_element own = example->elements.at[i];
        INQ_TRY(inq_xml_set_fields(draft, i - place.element + end, example->fields.at + own.first,
                                   own.size));
    }
    return INQ_OK;
}

inq_status inq_xml_ask(inq_xml_survey *survey, inq_confidence confidence, bool *accepted)
{
    inq_queries *queries = survey->queries;
    INQ_AUTO inq_text text = {0};
    uint32_t number;
    *accepted = false;
    const inq_status status = inq_xml_mend_links(&survey->draft, survey->symbols, &survey->pool);
    if (status != INQ_OK)
        return status == INQ_BAD_INPUT ? INQ_OK : status;
    INQ_TRY(inq_xml_document_write(&survey->draft, &text));
    const XXH128_hash_t key = XXH3_128bits(text.at, text.size);
    INQ_TRY(inq_queries_enter(queries, &key, sizeof key, &number));
    if (inq_queries_want(queries, number, confidence))
        INQ_TRY(inq_queries_queue(queries, number,
                                  &(inq_question){.ask = INQ_ASK_MEMBER, .text = text.at}));
    INQ_TRY(inq_queries_flush(queries));
    *accepted = inq_queries_reply(queries, number) == INQ_ANSWERED &&
                inq_queries_value(queries, number) != 0;
    return INQ_OK;
}

inq_status inq_xml_refuse_example(inq_xml_survey *survey, size_t example)
{
    bool accepted;
    INQ_TRY(inq_xml_ask(survey, INQ_PROVED, &accepted));
    survey->refused = example + 1;
    inq_message_set("the black box rejects the example %s, as inquest writes it",
                    inq_corpus_name(survey->corpus, example));
    return inq_queries_real_clash(survey->queries);
}

/* ---- One label for each name ---- */

typedef struct {
    inq_xml_survey *survey;
    inq_table names;                /* expanded */
    INQ_ARRAY(const char *) labels; /* by name */
} label_chooser;

static void chooser_clear(label_chooser *c)
{
    inq_table_clear(&c->names);
    inq_free(c->labels.at);
}

static bool is_declared(const char *label, inq_xml_span sought)
{
    inq_xml_span prefix, uri;
    for (const char *rest = inq_xml_label_of(label).rest;
         inq_xml_next_declaration(&rest, &prefix, &uri);)
        if (inq_xml_spans_equal(prefix, sought))
            return true;
    return false;
}

/* A name is written as it first is, and with the declarations that it ever has. */
static inq_status choose_label(label_chooser *c, const char *label, const char ***chosen)
{
    g_autofree char *name = inq_xml_expanded_name(label);
    uint32_t number;
    INQ_TRY(inq_table_add(&c->names, name, strlen(name), &number));
    if (number == c->labels.size)
        INQ_TRY(INQ_PUSH(c->labels, label));
    *chosen = &c->labels.at[number];
    inq_xml_span prefix, uri;
    for (const char *rest = inq_xml_label_of(label).rest, *start = rest;
         inq_xml_next_declaration(&rest, &prefix, &uri); start = rest)
        if (!is_declared(**chosen, prefix))
            INQ_TRY(inq_string_pool_take(
                &c->survey->pool, g_strdup_printf("%s%.*s", **chosen, (int)(rest - start), start),
                *chosen));
    return INQ_OK;
}

static inq_status choose_labels(label_chooser *c, bool applies)
{
    const char **chosen;
    for (size_t i = 0; i < c->survey->examples.size; i++) {
        inq_xml_document *example = &c->survey->examples.at[i];
        for (size_t k = 0; k < example->elements.size + example->fields.size; k++) {
            const size_t size = example->elements.size;
            const char **label =
                k < size ? &example->elements.at[k].label : &example->fields.at[k - size].label;
            INQ_TRY(choose_label(c, *label, &chosen));
            *label = applies ? *chosen : *label;
        }
    }
    return INQ_OK;
}

/* Asks about an example with another root label, and perhaps with a child that no schema has. */
static inq_status ask_under(inq_xml_survey *s, size_t example, const char *root, bool spoiled,
                            bool *accepted)
{
    INQ_TRY(inq_xml_begin_draft(s, example));
    s->draft.elements.at[0].label = root;
    if (spoiled)
        INQ_TRY(inq_xml_document_add(&s->draft, "no-such-element", 1));
    return inq_xml_ask(s, INQ_CONFIRMED, accepted);
}

/* A DOCTYPE may name a file that a question cannot reach, or an address that would be fetched for
 * each. So it is kept only if the black box rejects the example without it, or checks nothing. */
static inq_status choose_doctype(label_chooser *c, size_t number)
{
    inq_xml_survey *s = c->survey;
    const char *bare = s->examples.at[number].elements.at[0].label, *whole, **chosen;
    bool is_accepted, is_lax = false;
    INQ_TRY(ask_under(s, number, bare, false, &is_accepted));
    if (is_accepted)
        INQ_TRY(ask_under(s, number, bare, true, &is_lax));
    if (is_accepted && !is_lax)
        return INQ_OK;
    INQ_TRY(inq_string_pool_take(
        &s->pool, g_strconcat(bare, "\n", s->examples.at[number].doctype, NULL), &whole));
    if (is_lax)
        INQ_TRY(ask_under(s, number, whole, true, &is_lax));
    if (is_lax)
        return INQ_OK;
    INQ_TRY(choose_label(c, bare, &chosen));
    *chosen = whole;
    return choose_labels(c, true);
}

static inq_status ask_example(label_chooser *c, size_t number)
{
    inq_xml_survey *s = c->survey;
    const inq_xml_document *example = &s->examples.at[number];
    bool accepted;
    if (example->doctype && !strchr(example->elements.at[0].label, '\n'))
        INQ_TRY(choose_doctype(c, number));
    INQ_TRY(inq_xml_begin_draft(s, number));
    INQ_TRY(inq_xml_ask(s, INQ_WORKING, &accepted));
    return accepted ? INQ_OK : inq_xml_refuse_example(s, number);
}

/* ---- Names and slots ---- */

uint32_t inq_xml_slot_of(const inq_xml_survey *survey, const char *element, const char *field)
{
    const char *const key[] = {element, field};
    return inq_table_find(&survey->slot_numbers, key, sizeof key);
}

inq_status inq_xml_add_slot(inq_xml_survey *survey, uint32_t name, const char *label,
                            uint32_t *slot)
{
    const char *const key[] = {survey->names.at[name].label, label};
    inq_indices *slots = &survey->names.at[name].slots;
    INQ_TRY(inq_table_add(&survey->slot_numbers, key, sizeof key, slot));
    if (*slot < survey->slots.size)
        return INQ_OK;
    INQ_TRY(INQ_PUSH(survey->slots, (inq_xml_slot){label, name}));
    INQ_TRY(INQ_PUSH(*slots, *slot));
    size_t at = slots->size - 1;
    for (; at && inq_xml_label_compare(survey->slots.at[slots->at[at - 1]].label, label) > 0; at--)
        slots->at[at] = slots->at[at - 1];
    slots->at[at] = *slot;
    return INQ_OK;
}

static inq_status index_element(inq_xml_survey *s, inq_xml_place place, inq_table *values)
{
    const inq_xml_document *example = &s->examples.at[place.example];
    const char *label = example->elements.at[place.element].label;
    uint32_t name, slot, number;
    INQ_TRY(inq_table_add(&s->name_numbers, &label, sizeof label, &name));
    if (name == s->names.size)
        INQ_TRY(INQ_PUSH(s->names, (inq_xml_name){label, place}));
    for (INQ_FIELDS_OF(field, example, place.element)) {
        const char *const key[] = {label, field->label, field->value};
        const uint32_t known = inq_table_size(values);
        INQ_TRY(inq_xml_add_slot(s, name, field->label, &slot));
        INQ_TRY(inq_table_add(values, key, sizeof key, &number));
        if (!s->slots.at[slot].values.size)
            s->slots.at[slot].first = place;
        if (field->value && number == known)
            INQ_TRY(INQ_PUSH(s->slots.at[slot].values, field->value));
    }
    return INQ_OK;
}

inq_status inq_xml_survey_index(inq_xml_survey *s)
{
    INQ_AUTO_CLEAR(inq_table_clear) inq_table values = {0};
    clear_index(s);
    for (uint32_t i = 0; i < s->examples.size; i++)
        for (uint32_t k = 0; k < s->examples.at[i].elements.size; k++)
            INQ_TRY(index_element(s, (inq_xml_place){i, k}, &values));
    return INQ_OK;
}

inq_status inq_xml_markup_at(const inq_xml_survey *survey, inq_xml_place place,
                             inq_xml_fields *fields)
{
    const inq_xml_name *name = inq_xml_name_at(survey, place);
    fields->size = 0;
    for (size_t i = 0; i < name->slots.size; i++) {
        inq_xml_field own = {survey->slots.at[name->slots.at[i]].label};
        for (INQ_FIELDS_OF(field, &survey->examples.at[place.example], place.element))
            own = field->label == own.label ? *field : own;
        INQ_TRY(INQ_PUSH(*fields, own));
    }
    return INQ_OK;
}

inq_status inq_xml_survey_start(inq_xml_survey *s)
{
    INQ_AUTO_CLEAR(chooser_clear) label_chooser chooser = {s};
    INQ_TRY(inq_value_symbols_new(&s->symbols));
    INQ_TRY(INQ_RESIZE(s->examples, inq_corpus_size(s->corpus)));
    for (size_t i = 0; i < s->examples.size; i++)
        INQ_TRY(
            inq_xml_document_parse(inq_corpus_text(s->corpus, i), &s->pool, &s->examples.at[i]));
    INQ_TRY(choose_labels(&chooser, false));
    INQ_TRY(choose_labels(&chooser, true));
    for (size_t i = 0; i < s->examples.size; i++)
        INQ_TRY(ask_example(&chooser, i));
    return inq_xml_survey_index(s);
}
