/* Writing two-valued wires as SBML-qual. Each wire has a transition with one term, which lists the
 * cubes of its cover. An input keeps its own value, as in .bnet, so that other tools can set it. */
#include "circuit/format/cover.h"

#include "base/bits.h"
#include "io/quote.h"

#define COMPARTMENT "compartment"

typedef struct {
    const inq_circuit *circuit;
    const inq_names *ids;
    inq_text *text;
} sbml_writer;

static void add_test(const sbml_writer *w, uint32_t wire, bool value)
{
    inq_text_format(w->text,
                    "        <apply><eq/><ci>%s</ci><cn type=\"integer\">%d</cn></apply>\n",
                    inq_names_at(w->ids, wire), value);
}

static void add_cube(const sbml_writer *w, uint32_t wire, const inq_cover *cover, size_t number)
{
    const uint32_t *cube = inq_cover_cube(cover, number);
    uint32_t conditions = 0;
    for (uint32_t p = 0; p < cover->fan_in; p++)
        conditions += cube[p] != INQ_COVER_ANY;
    inq_text_add(w->text, conditions > 1 ? "       <apply><and/>\n" : "");
    for (uint32_t p = 0; p < cover->fan_in; p++) {
        if (cube[p] == INQ_COVER_ANY)
            continue;
        const inq_level_set set = inq_cover_set(cover, cube[p]);
        add_test(w, inq_gate_inputs(w->circuit, wire)[p], inq_bits_has(set.has, 1));
    }
    inq_text_add(w->text, conditions > 1 ? "       </apply>\n" : "");
}

/* The default level is always 0, so a cover of the zeros is negated. */
static inq_status add_condition(const sbml_writer *w, uint32_t wire)
{
    INQ_AUTO_CLEAR(inq_cover_clear) inq_cover cover = {0};
    INQ_TRY(inq_cover_find(&cover, w->circuit, wire, INQ_COVER_MOST_CELLS));
    const size_t size = inq_cover_size(&cover);
    inq_text_add(w->text, cover.fallback ? "      <apply><not/>\n" : "");
    inq_text_add(w->text, size > 1 ? "      <apply><or/>\n" : "");
    for (size_t cube = 0; cube < size; cube++)
        add_cube(w, wire, &cover, cube);
    if (size == 0)
        add_test(w, wire, true);
    inq_text_add(w->text, size > 1 ? "      </apply>\n" : "");
    inq_text_add(w->text, cover.fallback ? "      </apply>\n" : "");
    return INQ_OK;
}

static inq_status add_terms(const sbml_writer *w, uint32_t wire)
{
    const bool is_always_on = w->circuit->gates[wire].function == 1;
    inq_text_format(w->text, "     <qual:defaultTerm qual:resultLevel=\"%d\"/>\n", is_always_on);
    if (is_always_on)
        return INQ_OK;
    inq_text_add(w->text, "     <qual:functionTerm qual:resultLevel=\"1\">\n"
                          "      <math xmlns=\"http://www.w3.org/1998/Math/MathML\">\n");
    INQ_TRY(add_condition(w, wire));
    inq_text_add(w->text, "      </math>\n     </qual:functionTerm>\n");
    return INQ_OK;
}

static void add_inputs(const sbml_writer *w, const inq_regulation *edges, size_t size)
{
    static const char *const signs[] = {"unknown", [INQ_INHIBITS] = "negative",
                                        [INQ_ACTIVATES] = "positive", [INQ_EITHER_SIGN] = "dual"};
    inq_text_add(w->text, size ? "    <qual:listOfInputs>\n" : "");
    for (size_t i = 0; i < size; i++)
        inq_text_format(w->text,
                        "     <qual:input qual:qualitativeSpecies=\"%s\" qual:sign=\"%s\" "
                        "qual:transitionEffect=\"none\"/>\n",
                        inq_names_at(w->ids, edges[i].source), signs[edges[i].sign]);
    inq_text_add(w->text, size ? "    </qual:listOfInputs>\n" : "");
}

static inq_status add_transition(const sbml_writer *w, uint32_t wire, const inq_regulation *edges)
{
    const inq_gate gate = w->circuit->gates[wire];
    INQ_AUTO inq_text id = {0};
    inq_text_format(&id, "tr_%u", wire + 1);
    while (id.status == INQ_OK && inq_names_find(w->ids, id.at) != INQ_NONE)
        inq_text_add_char(&id, '_');
    INQ_TRY(id.status);
    inq_text_format(w->text, "   <qual:transition qual:id=\"%s\">\n", id.at);
    if (gate.function == 0)
        add_inputs(w, &(inq_regulation){wire, wire, INQ_ACTIVATES}, 1);
    else
        add_inputs(w, edges + gate.first, gate.fan_in);
    inq_text_format(w->text,
                    "    <qual:listOfOutputs>\n"
                    "     <qual:output qual:qualitativeSpecies=\"%s\" "
                    "qual:transitionEffect=\"assignmentLevel\"/>\n"
                    "    </qual:listOfOutputs>\n"
                    "    <qual:listOfFunctionTerms>\n",
                    inq_names_at(w->ids, wire));
    INQ_TRY(add_terms(w, wire));
    inq_text_add(w->text, "    </qual:listOfFunctionTerms>\n   </qual:transition>\n");
    return INQ_OK;
}

static void add_species(const sbml_writer *w, uint32_t wire)
{
    const char *name = inq_names_at(w->circuit->names, wire);
    inq_text_format(w->text, "   <qual:qualitativeSpecies qual:id=\"%s\" qual:name=\"%s",
                    inq_names_at(w->ids, wire), inq_boolnet_misreads(name) ? "_" : "");
    inq_escape_xml(w->text, name);
    inq_text_add(w->text, "\" qual:compartment=\"" COMPARTMENT "\" qual:constant=\"false\" "
                          "qual:maxLevel=\"1\" qual:initialLevel=\"0\"/>\n");
}

static bool is_id(const char *name)
{
    return inq_bnet_holds_name(name) && strcmp(name, COMPARTMENT) != 0;
}

inq_status inq_sbml_write(const inq_circuit *circuit, const inq_regulation *edges, inq_text *text)
{
    g_autoptr(inq_names) ids = NULL;
    INQ_AUTO inq_text comments = {0}; /* not needed, since each species has its name */
    INQ_TRY(inq_aliases_write(circuit, is_id, &comments, &ids));
    const sbml_writer w = {circuit, ids, text};
    inq_text_add(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                       "<sbml xmlns=\"http://www.sbml.org/sbml/level3/version1/core\" level=\"3\" "
                       "version=\"1\" xmlns:qual=\"http://www.sbml.org/sbml/level3/version1/qual/"
                       "version1\" qual:required=\"true\">\n"
                       " <model metaid=\"" INQ_SBML_NAMES_MARK "\">\n"
                       "  <listOfCompartments>\n"
                       "   <compartment id=\"" COMPARTMENT "\" constant=\"true\"/>\n"
                       "  </listOfCompartments>\n"
                       "  <qual:listOfQualitativeSpecies>\n");
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        add_species(&w, wire);
    inq_text_add(text, "  </qual:listOfQualitativeSpecies>\n  <qual:listOfTransitions>\n");
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        INQ_TRY(add_transition(&w, wire, edges));
    inq_text_add(text, "  </qual:listOfTransitions>\n </model>\n</sbml>\n");
    return INQ_OK;
}
