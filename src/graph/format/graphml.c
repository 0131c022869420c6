/* GraphML: nodes by their ids, edges without their direction, and the edge attribute "weight". */
#include "graph/format/formats.h"
#include "io/number.h"
#include "io/xml.h"

typedef struct {
    inq_graph_builder *builder;
    size_t depth, graphs;
    inq_names *weight_keys; /* NetworkX declares one for whole weights and one for the others */
    double usual_weight;
    bool in_weight_key, in_edge, in_number;
    inq_text number;
} graphml_reader;

static bool is(const char *string, const char *wanted)
{
    return string && g_ascii_strcasecmp(string, wanted) == 0;
}

static inq_status vertex_from(graphml_reader *r, const char **attributes, const char *attribute,
                              uint32_t *vertex)
{
    const char *name = inq_xml_attribute(attributes, attribute);
    if (!name)
        return INQ_FAIL(INQ_BAD_INPUT, "the attribute '%s' is missing", attribute);
    return inq_graph_builder_vertex(r->builder, name, vertex);
}

static inq_status open_key(graphml_reader *r, const char **attributes)
{
    const char *id = inq_xml_attribute(attributes, "id");
    const char *name = inq_xml_attribute(attributes, "attr.name");
    const char *scope = inq_xml_attribute(attributes, "for");
    r->in_weight_key =
        id && is(name ? name : id, "weight") && (!scope || is(scope, "edge") || is(scope, "all"));
    uint32_t index;
    return r->in_weight_key ? inq_names_add(r->weight_keys, id, &index) : INQ_OK;
}

static inq_status open_element(void *context, const char *name, const char **attributes)
{
    graphml_reader *r = context;
    name = inq_xml_local(name);
    inq_edge edge = {.weight = r->usual_weight};
    if (++r->depth == 1 && !is(name, "graphml"))
        return INQ_FAIL(INQ_BAD_INPUT, "this XML is not GraphML: it starts with <%.200s>", name);
    if (r->depth == 2 && is(name, "graph") && ++r->graphs > 1)
        return INQ_FAIL(INQ_BAD_INPUT, "a second graph starts here; give each its own file");
    if (is(name, "hyperedge"))
        return INQ_FAIL(INQ_BAD_INPUT, "a graph has no hyperedges");
    if (is(name, "key"))
        return open_key(r, attributes);
    if (strcmp(name, "node") == 0)
        return vertex_from(r, attributes, "id", &edge.first);
    if (strcmp(name, "edge") == 0) {
        r->in_edge = true;
        INQ_TRY(vertex_from(r, attributes, "source", &edge.first));
        INQ_TRY(vertex_from(r, attributes, "target", &edge.second));
        return INQ_PUSH(r->builder->edges, edge);
    }
    const char *key = r->in_edge && is(name, "data") ? inq_xml_attribute(attributes, "key") : NULL;
    r->in_number = key ? inq_names_find(r->weight_keys, key) != INQ_NONE
                       : r->in_weight_key && is(name, "default");
    inq_text_reset(&r->number);
    return INQ_OK;
}

static inq_status add_text(void *context, const char *bytes, size_t size)
{
    graphml_reader *r = context;
    inq_text_add_bytes(&r->number, bytes, r->in_number ? size : 0);
    return r->number.status;
}

static inq_status close_element(void *context, const char *name)
{
    graphml_reader *r = context;
    r->depth--;
    if (r->in_number) {
        const char *word = r->number.size ? g_strstrip(r->number.at) : "";
        double *weight = r->in_edge ? &INQ_LAST(r->builder->edges).weight : &r->usual_weight;
        if (*word && !inq_number_parse(word, false, weight))
            return INQ_FAIL(INQ_BAD_INPUT, "the weight '%.200s' is not a number", word);
    }
    r->in_number = false;
    r->in_edge &= strcmp(inq_xml_local(name), "edge") != 0;
    r->in_weight_key &= !is(inq_xml_local(name), "key");
    return INQ_OK;
}

inq_status inq_graphml_read(inq_graph_builder *builder)
{
    static const inq_xml_handlers handlers = {open_element, close_element, add_text};
    graphml_reader reader = {builder, .usual_weight = 1};
    INQ_TRY(inq_names_new(&reader.weight_keys));
    const inq_status status = inq_xml_read(builder->source, &handlers, &reader);
    inq_names_free(reader.weight_keys);
    inq_free(reader.number.at);
    return status;
}

void inq_graphml_write(const inq_graph *graph, inq_text *text)
{
    const bool weighted = inq_graph_is_weighted(graph);
    inq_text_add(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                       "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    if (weighted)
        inq_text_add(text, "  <key id=\"weight\" for=\"edge\" attr.name=\"weight\" "
                           "attr.type=\"double\"/>\n");
    inq_text_add(text, "  <graph edgedefault=\"undirected\">\n");
    inq_spell_vertices(text, graph, inq_escape_xml, "    <node id=\"$1\"/>\n", "");
    const char *edge =
        weighted ? "    <edge source=\"$1\" target=\"$2\"><data key=\"weight\">$w</data></edge>\n"
                 : "    <edge source=\"$1\" target=\"$2\"/>\n";
    inq_spell_edges(text, graph, inq_escape_xml, edge, "");
    inq_text_add(text, "  </graph>\n</graphml>\n");
}
