/* What is learned about attributes and text before the tree of elements is. Each question is an
 * example with a small change, so that everything else stays valid, whatever the schema demands. */
#pragma once

#include "grammar/corpus.h"
#include "grammar/xml/document.h"
#include "query/queries.h"

/* An element of an example. */
typedef struct {
    uint32_t example, element;
} inq_xml_place;

/* A field of all elements of one name. */
typedef struct {
    const char *label;
    uint32_t element;               /* its number among the names */
    INQ_ARRAY(const char *) values; /* the distinct ones of the examples */
    inq_xml_place first;            /* where the first of these is */
} inq_xml_slot;

/* The markups that one place takes: a verdict on some symbols for each slot, which holds for the
 * narrower symbols too. */
typedef struct {
    uint32_t probe; /* under which the verdicts are filed */
    inq_xml_place place;
} inq_xml_profile;

typedef struct {
    const char *label;
    inq_xml_place first;
    inq_indices slots; /* in the order of their labels, so that the text is the last */
    INQ_ARRAY(inq_xml_profile) profiles;
} inq_xml_name;

/* Release it with inq_xml_survey_clear(). All but the first two members start as zeros. */
typedef struct {
    inq_queries *queries;
    const inq_corpus *corpus;
    size_t refused; /* as in inq_grammar_evidence */

    inq_string_pool pool;
    inq_names *symbols;
    INQ_ARRAY(inq_xml_document) examples; /* with one label for each name and slot */
    INQ_ARRAY(inq_xml_name) names;
    INQ_ARRAY(inq_xml_slot) slots;
    inq_table name_numbers, slot_numbers; /* by the addresses of labels */
    inq_xml_document draft;               /* of the next question */

    inq_table judged; /* each key is a probe, a slot and a symbol */
    INQ_ARRAY(bool) verdicts;
    inq_table profiles; /* each key lists the verdicts of one */
    uint32_t probes;
} inq_xml_survey;

void inq_xml_survey_clear(inq_xml_survey *survey);

/* Reads the examples, and has the black box accept them. */
INQ_MUST_CHECK inq_status inq_xml_survey_start(inq_xml_survey *survey);

/* Lists the names and slots anew, after a change to the examples. */
INQ_MUST_CHECK inq_status inq_xml_survey_index(inq_xml_survey *survey);

/* Fails for an example that is rejected as the draft has it, unless repeats say otherwise. */
INQ_MUST_CHECK inq_status inq_xml_refuse_example(inq_xml_survey *survey, size_t example);

static inline inq_xml_name *inq_xml_name_at(const inq_xml_survey *survey, inq_xml_place place)
{
    const char *const *label = &survey->examples.at[place.example].elements.at[place.element].label;
    return &survey->names.at[inq_table_find(&survey->name_numbers, label, sizeof *label)];
}

/* INQ_NONE if elements with that label have no such field. */
uint32_t inq_xml_slot_of(const inq_xml_survey *survey, const char *element, const char *field);

/* Gives the slot, adding it if it is new. */
INQ_MUST_CHECK inq_status inq_xml_add_slot(inq_xml_survey *survey, uint32_t name, const char *label,
                                           uint32_t *slot);

/* Replaces what `fields` held by one for each slot of the place's name. */
INQ_MUST_CHECK inq_status inq_xml_markup_at(const inq_xml_survey *survey, inq_xml_place place,
                                            inq_xml_fields *fields);

/* Makes the draft a copy of an example. */
INQ_MUST_CHECK inq_status inq_xml_begin_draft(inq_xml_survey *survey, size_t example);

/* The same, with an element twice. The copies of its fields come last, in their order. */
INQ_MUST_CHECK inq_status inq_xml_draft_repeated(inq_xml_survey *survey, inq_xml_place place);

/* Mends the draft's links, and asks about it. If they cannot be mended it counts as rejected. */
INQ_MUST_CHECK inq_status inq_xml_ask(inq_xml_survey *survey, inq_confidence confidence,
                                      bool *accepted);
