/* Learning XML in two steps. A survey of the examples finds the identifiers and references, and the
 * kinds of markup that each name has. Then the tree learner takes each kind for a symbol. So its
 * cost does not grow with the attributes, unless they bear on where an element may stand. */
#include "grammar/evidence.h"
#include "grammar/learn/translate.h"
#include "grammar/xml/expand.h"
#include "grammar/xml/order.h"
#include "grammar/xml/profiles.h"
#include "grammar/xml/roles.h"
#include "grammar/xml/terms.h"
#include "grammar/xml/unordered.h"
#include "grammar/xml/xml.h"
#include "oracle/oracle.h"

#include <stdlib.h>

static inq_status take_survey(void *context)
{
    inq_xml_kinds *kinds = context;
    inq_xml_kinds_clear(kinds);
    inq_xml_survey_clear(kinds->survey);
    INQ_TRY(inq_xml_survey_start(kinds->survey));
    INQ_TRY(inq_xml_find_roles(kinds->survey));
    INQ_TRY(inq_xml_find_unordered(kinds->survey));
    INQ_TRY(inq_xml_find_profiles(kinds->survey));
    return inq_xml_find_kinds(kinds);
}

static inq_status write_question(const void *context, const inq_algebra *algebra, uint32_t term,
                                 inq_text *text)
{
    const inq_xml_kinds *kinds = context;
    INQ_AUTO_CLEAR(inq_string_pool_clear) inq_string_pool pool = {0};
    INQ_AUTO_CLEAR(inq_xml_document_clear) inq_xml_document document = {0};
    INQ_TRY(inq_xml_term_document(algebra, term, &pool, &document));
    for (size_t i = 0; i < document.elements.size; i++) {
        const uint32_t kind = (uint32_t)strtoul(document.elements.at[i].label, NULL, 10);
        INQ_TRY(inq_xml_apply_kind(kinds, kind, &document, i));
    }
    INQ_TRY(inq_xml_check_order(&document));
    INQ_TRY(inq_xml_mend_links(&document, kinds->survey->symbols, &pool));
    return inq_xml_document_write(&document, text);
}

static bool have_children(const inq_xml_survey *survey)
{
    for (size_t i = 0; i < survey->examples.size; i++)
        if (survey->examples.at[i].elements.size > 1)
            return true;
    return false;
}

static inq_status learn_trees(inq_oracle *box, const inq_xml_kinds *kinds,
                              inq_grammar_options options, const inq_plan *plan,
                              inq_grammar **trees, inq_grammar_evidence *evidence)
{
    inq_oracle *translator;
    options.examples = kinds->examples;

    /* Without children only the examples are asked about, and the survey has confirmed those. */
    inq_plan own = *plan;
    own.reliable |= !have_children(kinds->survey);
    INQ_TRY(inq_translator_new(box, write_question, kinds, &translator));
    const inq_status status = inq_grammar_learn(translator, &options, &own, trees, evidence);
    inq_oracle_free(translator);
    if (evidence->refused) {
        evidence->refused = 0;
        inq_message_set("the black box now rejects a document that it accepted before");
    }
    return status;
}

static inq_status forward(void *box, const inq_round *round)
{
    return inq_oracle_forward(box, round);
}

static void describe(const void *box, inq_facts *facts)
{
    *facts = inq_oracle_facts(box);
}

/* Whether some field is known to take only single values, of which the examples may lack some. */
static bool has_enumeration(const inq_xml_kinds *kinds)
{
    for (uint32_t i = 0; i < inq_table_size(&kinds->sets); i++) {
        size_t size;
        const uint32_t *set = inq_xml_set_at(&kinds->sets, i, &size);
        const size_t first = set[0] == INQ_VALUE_ABSENT;
        if (first < size && set[first] >= INQ_VALUE_CLASSES)
            return true;
    }
    return false;
}

static void add_evidence(const inq_xml_kinds *kinds, const inq_grammar *grammar,
                         inq_grammar_evidence *evidence)
{
    evidence->states = (uint32_t)grammar->rules.states.size;
    evidence->rules = (uint32_t)grammar->rules.list.size;
    inq_evidence_count_verdicts(evidence, kinds->survey->queries);
    if (has_enumeration(kinds))
        evidence->caveat =
            "An enumeration has only the values that the examples suggest. There may be more.";
}

static inq_status learn(inq_oracle *box, const inq_grammar_options *options, const inq_plan *plan,
                        inq_grammar **grammar, inq_grammar_evidence *evidence)
{
    INQ_AUTO_CLEAR(inq_queries_clear) inq_queries queries = {box, plan, .done = -1};
    INQ_AUTO_CLEAR(inq_xml_survey_clear) inq_xml_survey survey = {&queries, options->examples};
    INQ_AUTO_CLEAR(inq_xml_kinds_clear) inq_xml_kinds kinds = {&survey};
    g_autoptr(inq_grammar) trees = NULL;
    inq_status status = inq_queries_learn(&queries, take_survey, &kinds);
    evidence->refused = survey.refused;
    if (status == INQ_OK)
        status = learn_trees(box, &kinds, *options, plan, &trees, evidence);
    if (trees || status == INQ_BUDGET_SPENT) {
        INQ_TRY(inq_xml_expand(&kinds, trees, grammar));
        add_evidence(&kinds, *grammar, evidence);
    }
    return status;
}

/* The two steps share a cache, so that no document is asked about twice with one attempt. */
inq_status inq_xml_learn(inq_oracle *oracle, const inq_grammar_options *options,
                         const inq_plan *plan, inq_grammar **grammar,
                         inq_grammar_evidence *evidence)
{
    static const inq_oracle_type borrowing = {forward, describe};
    inq_grammar_evidence found = {0};
    inq_oracle *box = NULL;
    *grammar = NULL;
    inq_status status = inq_oracle_new(&borrowing, oracle, &box);
    if (status == INQ_OK)
        status = inq_oracle_add_cache(&box);
    if (status == INQ_OK)
        status = learn(box, options, plan, grammar, &found);
    inq_oracle_free(box);
    if (evidence)
        *evidence = found;
    return status;
}
