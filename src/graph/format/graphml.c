/* GraphML: nodes, edges without their direction, and the edge attribute "weight".
 *
 * NetworkX and inquest put a vertex's name in its node's id. igraph, Cytoscape, Gephi and yEd
 * number the nodes, and keep the name in an attribute, called its label here. Nodes are read by
 * their ids, and renamed at the end if the labels are the names. */
#include "graph/format/formats.h"
#include "io/number.h"
#include "io/xml.h"

/* What an attribute holds. Of a node's labels, the last in this order counts. */
typedef enum {
    ROLE_NONE,
    ROLE_WEIGHT,
    ROLE_FORMER_ID, /* which igraph keeps from a file that it read */
    ROLE_DRAWN_LABEL,
    ROLE_LABEL,
    ROLE_NAME,
} key_role;

typedef struct {
    key_role role;
    uint32_t string;
} node_label;

typedef struct {
    inq_graph_builder *builder;
    size_t graphs;
    inq_names *keys, *strings;
    INQ_ARRAY(key_role) roles;    /* of each key */
    INQ_ARRAY(node_label) labels; /* of each vertex, up to the last that has one */
    inq_indices nodes;            /* for each open element, the node that it describes, if any */
    double usual_weight;
    bool in_weight_key, in_edge, has_networkx_keys;

    /* The element whose text is being collected. */
    key_role role;
    size_t text_depth;
    inq_text text;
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

static key_role role_of_key(const char *name, const char *scope)
{
    static const struct {
        const char *name, *scope;
        key_role role;
    } known[] = {
        {"weight", "edge", ROLE_WEIGHT},
        {"id", "node", ROLE_FORMER_ID},
        {"label", "node", ROLE_LABEL},
        {"name", "node", ROLE_NAME},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(known); i++)
        if (is(name, known[i].name) && (!scope || is(scope, "all") || is(scope, known[i].scope)))
            return known[i].role;
    return ROLE_NONE;
}

/* Several keys may share a role: NetworkX declares one for whole weights and one for the others. */
static inq_status open_key(graphml_reader *r, const char **attributes)
{
    const char *id = inq_xml_attribute(attributes, "id");
    const char *name = inq_xml_attribute(attributes, "attr.name");
    const key_role role = role_of_key(name ? name : id, inq_xml_attribute(attributes, "for"));
    if (!id || role == ROLE_NONE)
        return INQ_OK;
    r->in_weight_key = role == ROLE_WEIGHT;
    r->has_networkx_keys |= id[0] == 'd' && g_ascii_isdigit(id[1]);
    uint32_t key;
    INQ_TRY(inq_names_add(r->keys, id, &key));
    return key < r->roles.size ? INQ_OK : INQ_PUSH(r->roles, role);
}

static key_role role_of_element(const graphml_reader *r, const char *name, const char **attributes)
{
    const bool in_node = INQ_LAST(r->nodes) != INQ_NONE;
    if (r->in_weight_key && is(name, "default"))
        return ROLE_WEIGHT;
    if (in_node && is(name, "NodeLabel"))
        return ROLE_DRAWN_LABEL;
    const char *id = is(name, "data") ? inq_xml_attribute(attributes, "key") : NULL;
    const uint32_t key = id ? inq_names_find(r->keys, id) : INQ_NONE;
    const key_role role = key == INQ_NONE ? ROLE_NONE : r->roles.at[key];
    return (role == ROLE_WEIGHT ? r->in_edge : in_node) ? role : ROLE_NONE;
}

static inq_status open_element(void *context, const char *name, const char **attributes)
{
    graphml_reader *r = context;
    name = inq_xml_local(name);
    if (r->nodes.size == 0 && !is(name, "graphml"))
        return INQ_FAIL(INQ_BAD_INPUT, "this XML is not GraphML: it starts with <%.200s>", name);
    if (r->nodes.size == 1 && is(name, "graph") && ++r->graphs > 1)
        return INQ_FAIL(INQ_BAD_INPUT, "a second graph starts here; give each its own file");
    if (is(name, "hyperedge"))
        return INQ_FAIL(INQ_BAD_INPUT, "a graph has no hyperedges");
    if (is(name, "locator"))
        return INQ_FAIL(INQ_BAD_INPUT, "a <locator> refers to another file, which is not read");
    const uint32_t node = r->nodes.size == 0 || is(name, "graph") ? INQ_NONE : INQ_LAST(r->nodes);
    INQ_TRY(INQ_PUSH(r->nodes, node));
    if (is(name, "key"))
        return open_key(r, attributes);
    if (strcmp(name, "node") == 0)
        return vertex_from(r, attributes, "id", &INQ_LAST(r->nodes));
    if (strcmp(name, "edge") == 0) {
        inq_edge edge = {.weight = r->usual_weight};
        INQ_TRY(vertex_from(r, attributes, "source", &edge.first));
        INQ_TRY(vertex_from(r, attributes, "target", &edge.second));
        r->in_edge = true;
        return INQ_PUSH(r->builder->edges, edge);
    }
    if (r->role == ROLE_NONE) {
        r->role = role_of_element(r, name, attributes);
        r->text_depth = r->nodes.size;
        inq_text_reset(&r->text);
    }
    return INQ_OK;
}

static inq_status add_text(void *context, const char *bytes, size_t size)
{
    graphml_reader *r = context;
    if (r->role != ROLE_NONE && r->nodes.size == r->text_depth)
        inq_text_add_bytes(&r->text, bytes, size);
    return r->text.status;
}

static inq_status take_weight(graphml_reader *r, const char *word)
{
    double *weight = r->in_edge ? &INQ_LAST(r->builder->edges).weight : &r->usual_weight;
    if (!inq_number_parse(word, false, weight))
        return INQ_FAIL(INQ_BAD_INPUT, "the weight '%.200s' is not a number", word);
    return INQ_OK;
}

static inq_status take_label(graphml_reader *r, char *words)
{
    const uint32_t vertex = INQ_LAST(r->nodes);
    INQ_TRY(INQ_RESIZE(r->labels, INQ_MAX(r->labels.size, vertex + 1)));
    node_label *label = &r->labels.at[vertex];
    if (label->role >= r->role)
        return INQ_OK;
    label->role = r->role;
    return inq_names_add(r->strings, g_strdelimit(words, "\t\n\r", ' '), &label->string);
}

static inq_status close_element(void *context, const char *name)
{
    graphml_reader *r = context;
    if (r->role != ROLE_NONE && r->nodes.size == r->text_depth) {
        if (r->text.size && *g_strstrip(r->text.at))
            INQ_TRY(r->role == ROLE_WEIGHT ? take_weight(r, r->text.at)
                                           : take_label(r, r->text.at));
        r->role = ROLE_NONE;
    }
    r->nodes.size--;
    r->in_edge &= strcmp(inq_xml_local(name), "edge") != 0;
    r->in_weight_key &= !is(inq_xml_local(name), "key");
    return INQ_OK;
}

/* ---- Ids or labels ---- */

/* A node without a label keeps its id. */
static const char *label_of(const graphml_reader *r, uint32_t vertex)
{
    return vertex < r->labels.size && r->labels.at[vertex].role != ROLE_NONE
               ? inq_names_at(r->strings, r->labels.at[vertex].string)
               : inq_names_at(r->builder->vertices, vertex);
}

/* Such as 7, n7, or n2::n7 in a group of yEd's. */
static bool is_serial(const char *id)
{
    return !id[strspn(id, G_CSET_DIGITS "n:")] && g_ascii_isdigit(id[strlen(id) - 1]);
}

/* The items decide if they can. Otherwise serial ids give way to labels, except the plain numbers
 * that NetworkX writes, which its users take for names. */
static bool labels_are_names(const graphml_reader *r)
{
    const inq_graph_builder *builder = r->builder;
    int64_t lead = 0; /* of the labels among the items, over the ids */
    bool serial = true;
    for (uint32_t v = 0; v < inq_names_size(builder->vertices); v++) {
        const char *id = inq_names_at(builder->vertices, v);
        lead += inq_source_names_item(builder->source, label_of(r, v)) -
                inq_source_names_item(builder->source, id);
        serial &= is_serial(id) && (*id == 'n' || !r->has_networkx_keys);
    }
    return lead ? lead > 0 : serial;
}

static inq_status rename_vertices(const graphml_reader *r)
{
    inq_graph_builder *builder = r->builder;
    g_autoptr(inq_names) names = NULL;
    INQ_TRY(inq_names_new(&names));
    for (uint32_t v = 0, first; v < inq_names_size(builder->vertices); v++) {
        INQ_TRY(inq_names_add(names, label_of(r, v), &first));
        if (first < v)
            return INQ_SOURCE_NOTE(builder->source, 0,
                                   "vertices are named by their ids, since the nodes '%.100s' and "
                                   "'%.100s' are both called '%.100s'",
                                   inq_names_at(builder->vertices, first),
                                   inq_names_at(builder->vertices, v), label_of(r, v));
    }
    inq_names_free(builder->vertices);
    builder->vertices = g_steal_pointer(&names);
    return INQ_OK;
}

static void reader_clear(graphml_reader *r)
{
    inq_names_free(r->keys);
    inq_names_free(r->strings);
    INQ_FREE(r->roles.at, r->labels.at, r->nodes.at, r->text.at);
}

inq_status inq_graphml_read(inq_graph_builder *builder)
{
    static const inq_xml_handlers handlers = {open_element, close_element, add_text};
    INQ_AUTO_CLEAR(reader_clear) graphml_reader r = {builder, .usual_weight = 1};
    INQ_TRY(inq_names_new(&r.keys));
    INQ_TRY(inq_names_new(&r.strings));
    INQ_TRY(inq_xml_read(builder->source, &handlers, &r));
    return r.labels.size && labels_are_names(&r) ? rename_vertices(&r) : INQ_OK;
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
