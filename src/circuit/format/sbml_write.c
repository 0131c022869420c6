/* Writing two-valued wires as SBML-qual. A wire that rests at 0 is a constant species without a
 * transition, and each other has one term, which lists the cubes of its cover. */
#include "circuit/format/cover.h"

#include "base/bits.h"
#include "io/quote.h"

#define COMPARTMENT "compartment"

typedef struct {
    const inq_circuit *circuit;
    const inq_names *ids;
    inq_text *text;
} sbml_writer;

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
        const inq_value_set set = inq_cover_set(cover, cube[p]);
        inq_text_format(
            w->text, "        <apply><eq/><ci>%s</ci><cn type=\"integer\">%d</cn></apply>\n",
            inq_names_at(w->ids, inq_gate_inputs(w->circuit, wire)[p]), inq_bits_has(set.has, 1));
    }
    inq_text_add(w->text, conditions > 1 ? "       </apply>\n" : "");
}

static inq_status add_terms(const sbml_writer *w, uint32_t wire)
{
    INQ_AUTO_CLEAR(inq_cover_clear) inq_cover cover = {0};
    INQ_TRY(inq_cover_find(&cover, w->circuit, wire, INQ_COVER_MOST_CELLS));
    const size_t size = inq_cover_size(&cover);
    inq_text_format(w->text, "     <qual:defaultTerm qual:resultLevel=\"%d\"/>\n", !size);
    if (size == 0)
        return INQ_OK;

    /* Some readers take the default for 0 whatever it is, so a cover of the zeros is negated. */
    inq_text_add(w->text, "     <qual:functionTerm qual:resultLevel=\"1\">\n"
                          "      <math xmlns=\"http://www.w3.org/1998/Math/MathML\">\n");
    inq_text_add(w->text, cover.fallback ? "      <apply><not/>\n" : "");
    inq_text_add(w->text, size > 1 ? "      <apply><or/>\n" : "");
    for (size_t cube = 0; cube < size; cube++)
        add_cube(w, wire, &cover, cube);
    inq_text_add(w->text, size > 1 ? "      </apply>\n" : "");
    inq_text_add(w->text, cover.fallback ? "      </apply>\n" : "");
    inq_text_add(w->text, "      </math>\n     </qual:functionTerm>\n");
    return INQ_OK;
}

static inq_status add_transition(const sbml_writer *w, uint32_t wire, const inq_regulation *edges)
{
    static const char *const signs[] = {"unknown", [INQ_INHIBITS] = "negative",
                                        [INQ_ACTIVATES] = "positive", [INQ_EITHER_SIGN] = "dual"};
    const inq_gate gate = w->circuit->gates[wire];
    INQ_AUTO inq_text id = {0};
    inq_text_format(&id, "tr_%s", inq_names_at(w->ids, wire));
    while (id.status == INQ_OK && inq_names_find(w->ids, id.at) != INQ_NONE)
        inq_text_format(&id, "_%u_", wire);
    INQ_TRY(id.status);
    inq_text_format(w->text, "   <qual:transition qual:id=\"%s\">\n", id.at);
    inq_text_add(w->text, gate.fan_in ? "    <qual:listOfInputs>\n" : "");
    for (size_t i = gate.first; i < gate.first + gate.fan_in; i++)
        inq_text_format(w->text,
                        "     <qual:input qual:qualitativeSpecies=\"%s\" qual:sign=\"%s\" "
                        "qual:transitionEffect=\"none\"/>\n",
                        inq_names_at(w->ids, edges[i].source), signs[edges[i].sign]);
    inq_text_add(w->text, gate.fan_in ? "    </qual:listOfInputs>\n" : "");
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
    inq_text_format(w->text, "   <qual:qualitativeSpecies qual:id=\"%s\" qual:name=\"",
                    inq_names_at(w->ids, wire));
    inq_escape_xml(w->text, inq_names_at(w->circuit->names, wire));
    inq_text_format(w->text,
                    "\" qual:compartment=\"" COMPARTMENT "\" qual:constant=\"%s\" "
                    "qual:maxLevel=\"1\" qual:initialLevel=\"0\"/>\n",
                    w->circuit->gates[wire].function ? "false" : "true");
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
    bool has_rules = false;
    for (uint32_t wire = 0; wire < circuit->size; wire++) {
        add_species(&w, wire);
        has_rules |= circuit->gates[wire].function != 0;
    }
    inq_text_add(text, "  </qual:listOfQualitativeSpecies>\n");
    inq_text_add(text, has_rules ? "  <qual:listOfTransitions>\n" : "");
    for (uint32_t wire = 0; wire < circuit->size; wire++)
        if (circuit->gates[wire].function != 0)
            INQ_TRY(add_transition(&w, wire, edges));
    inq_text_add(text, has_rules ? "  </qual:listOfTransitions>\n" : "");
    inq_text_add(text, " </model>\n</sbml>\n");
    return INQ_OK;
}
