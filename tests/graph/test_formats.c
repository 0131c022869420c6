#include "graph/graphs.h"

#include "io/source.h"

#include <string.h>

static const char *const readable[] = {"edges", "csv", "graphml", "mtx"};

static inq_status parse(const char *text, inq_graph **graph)
{
    inq_source *source;
    *graph = NULL;
    INQ_TRY(inq_source_from_memory("in", text, strlen(text), &source));
    const inq_status status = inq_graph_read(source, NULL, graph);
    inq_source_free(source);
    return status;
}

static void expect(const char *text, const char *edges)
{
    inq_graph *graph;
    char *written;
    assert_ok(parse(text, &graph));
    assert_ok(inq_graph_write(graph, NULL, &written));
    assert_string_equal(written, edges);
    inq_free(written);
    inq_graph_free(graph);
}

static void edge_lists_as_people_save_them(void **state)
{
    (void)state;
    static const char *const plain[] = {
        "a b\nb c\nd\n",
        "# a remark, with a comma\n% another\n  a   b # why\n\nb c\nc b\nd",
        "a\tb\nb\t\tc\nd\n",
        "# FromNodeId\tToNodeId\na\tb\nb\tc\nd\n",
        "#source\ttarget\na\tb\nb\tc\nd\n",
        "\"from\"\t\"to\"\n\"a\"\t\"b\"\n\"b\"\t\"c\"\n\"d\"\n",
        "a,b\nb,c\nd\n",
        "sep=;\na;b\nb;c\nd\n",
        "Source,Target\r\na,b\r\nb,c\r\nd,\r\n,\r\n",
        "Links of Tuesday;\n;\nGene A;Gene B\na;b\nb;c\nd;\n",
        "Source,Target,Type,Id\na,b,Undirected,7\nb,c,Undirected,8\nd,,,\n",
        ",source,target\n0,a,b\n1,b,c\n2,d,\n",
        "\"V1\",\"V2\"\n\"a\",\"b\"\n\"b\",\"c\"\n\"d\",\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n\"3\",\"d\",\n",
        "Target,Source\na,b\nb,c\nd,\n",
        "a b {}\nb c {'colour': 'red', 'size': 2}\nd\n",
        "a b 1\nb c 1\nd\n",
        "Network\nparent\tchild\na\tb\nb\tc\nd\n",
    };
    for (size_t i = 0; i < INQ_COUNT_OF(plain); i++)
        expect(plain[i], "a\tb\nb\tc\nd\n");
    static const char *const weighted[] = {
        "a b 2.5\nb c\n",
        "a b 2,5\nb c 1\n",
        "a;b;2,5\nb;c;1\n",
        "u,v,weight\na,b,2.5\nb,c,1\n",
        "weight,target,source\n2.5,b,a\n1,c,b\n",
        "a b {'weight': 2.5, 'x': 1}\nb c {}\n",
    };
    for (size_t i = 0; i < INQ_COUNT_OF(weighted); i++)
        expect(weighted[i], "a\tb\t2.5\nb\tc\t1\n");
    expect("node1,node2\nnode2,node3\n", "node1\tnode2\nnode2\tnode3\n");
    expect("node1 node2\nnode3 node4\n", "node1\tnode2\nnode3\tnode4\n");
    expect("source1,target1\nx,y\n", "source1\ttarget1\nx\ty\n");
    expect("src/a.c target/a.o\nx y\n", "src/a.c\ttarget/a.o\nx\ty\n");
    expect("alone\na b\n", "a\tb\nalone\n");
    expect("a b 0\n", "a\tb\t0\n");
    expect("u,v\n1,2\n2,3\n", "1\t2\n2\t3\n");
    expect("\"New York\" Boston\n", "New York\tBoston\n");
}

typedef struct {
    const char *text;
    size_t edges;
    const char *note; /* its start, or null if there is none */
    inq_header header;
    const char *items;
} first_row_case;

static inq_status read_first_row(void *context)
{
    const first_row_case *c = context;
    inq_status status;
    inq_source *list = NULL, *source = NULL;
    inq_items *items = NULL;
    inq_graph *graph = NULL;
    if (c->items) {
        TEST_CHECK(inq_source_from_memory("items", c->items, strlen(c->items), &list));
        TEST_CHECK(inq_items_read(list, &items));
    }
    TEST_CHECK(inq_source_from_memory("in", c->text, strlen(c->text), &source));
    inq_source_set_header(source, c->header, inq_items_names(items));
    TEST_CHECK(inq_graph_read(source, NULL, &graph));
    const char *note = inq_source_note(source);
    if (graph->edges.size != c->edges || !note != !c->note ||
        (note && strncmp(note, c->note, strlen(c->note)) != 0))
        fail_msg("%zu edges and the note \"%s\" from:\n%s", graph->edges.size, note ? note : "",
                 c->text);
done:
    inq_graph_free(graph);
    inq_source_free(source);
    inq_items_free(items);
    inq_source_free(list);
    return status;
}

static void a_doubtful_first_row_draws_a_note(void **state)
{
    (void)state;
    static const char genes[] = "SRC\tDST\nEGFR\tGRB2\nTP53\tMDM2\n";
    first_row_case cases[] = {
        {genes, 2, "in:1: the row with 'SRC' and 'DST' is taken for a header"},
        {genes, 2, "in:1: the row with 'SRC'", .items = "SRC\nEGFR\n"},
        {genes, 3, .items = "DST\nSRC\n"},
        {genes, 3, .header = INQ_HEADER_NO},
        {genes, 2, .header = INQ_HEADER_YES, .items = "DST\nSRC\n"},
        {"SRC DST\nSRC EGFR\n", 2},
        {"source,target\nsource,target\n", 1, "in:1: the row with", .items = "source\ntarget\n"},
        {"source,target\na,b\n", 2, .header = INQ_HEADER_NO},
        {"Title\nfrom to\na b\n", 1,
         "in:2: the row with 'from' and 'to' is taken for a header, and"},
        {"Who,Knows\na,b\nb,c\n", 3, "in:1: 'Who' and 'Knows' are in no other row"},
        {"Who,Knows\na,b\nb,c\n", 2, .header = INQ_HEADER_YES},
        {"Tuesday\n\na b\nb c\n", 2, "in:1: 'Tuesday' is taken for a vertex"},
        {"a\nb\nz\na b\n", 1},
        {"v1 v2\nv3 v4\n", 2},
        {",0,1\n0,a,b\n1,b,c\n", 2, .header = INQ_HEADER_YES},
        {"4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", 6, .header = INQ_HEADER_YES},
        {"4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", 7, .header = INQ_HEADER_NO},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        test_sweep_allocations(read_first_row, &cases[i]);
}

static void other_formats(void **state)
{
    (void)state;
    expect("%%MatrixMarket matrix coordinate pattern general\n% x\n4 4 3\n1 2\n2 1\n3 2\n",
           "1\t2\n2\t3\n4\n");
    expect("%%MatrixMarket matrix array real general\n2 2\n0\n4\n4\n0\n", "1\t2\t4\n");
    expect("%%MatrixMarket matrix array real general\n2 2\n0\n4\n0\n0\n", "1\t2\t4\n");
    expect("%%MatrixMarket matrix array integer symmetric\n2 2\n5\n-3\n0\n", "1\t1\t5\n1\t2\t-3\n");
    expect("<graphml><key id='d0' for='edge' attr.name='weight'><default>2</default></key>"
           "<key id='d1' for='node' attr.name='weight'/><graph edgedefault='directed'>"
           "<node id='a'><data key='d1'>heavy</data></node><node id='z'/>"
           "<edge source='b' target='a'/>"
           "<edge source='b' target='c'><data key='d0'> 7 </data></edge></graph></graphml>",
           "a\tb\t2\nb\tc\t7\nz\n");
}

#define KEY(id, name) "<key id='" id "' for='node' attr.name='" name "'/>"
#define NODE(id, key, label) "<node id='" id "'><data key='" key "'>" label "</data></node>"
#define DRAWN(label)                                                                    \
    "<y:ShapeNode><y:NodeLabel>" label "<y:LabelModel>x</y:LabelModel></y:NodeLabel></" \
    "y:ShapeNode>"
#define PAIR(keys, key, a, b, first, second)                                            \
    "<graphml>" keys "<graph><edge source='" a "' target='" b "'/>" NODE(a, key, first) \
        NODE(b, key, second) "</graph></graphml>"

typedef struct {
    const char *text, *edges, *item, *note;
} naming_case;

static inq_status read_named(void *context)
{
    const naming_case *c = context;
    g_autoptr(inq_names) items = NULL;
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_graph) graph = NULL;
    INQ_AUTO char *written = NULL;
    uint32_t index;
    INQ_TRY(inq_names_new(&items));
    INQ_TRY(inq_names_add(items, c->item ? c->item : "other", &index));
    INQ_TRY(inq_source_from_memory("in", c->text, strlen(c->text), &source));
    inq_source_set_header(source, INQ_HEADER_AUTO, items);
    INQ_TRY(inq_graph_read(source, NULL, &graph));
    INQ_TRY(inq_graph_write(graph, NULL, &written));
    assert_string_equal(written, c->edges);
    const char *note = inq_source_note(source);
    assert_true(c->note ? note && strstr(note, c->note) : !note);
    return INQ_OK;
}

static void graphml_names_come_from_ids_or_labels(void **state)
{
    (void)state;
    static const char igraph[] = PAIR(KEY("v_name", "name"), "v_name", "n0", "n1", "web", "db");
    static const char networkx[] = PAIR(KEY("d0", "name"), "d0", "0", "1", "web", "db");
    naming_case cases[] = {
        {igraph, "web\tdb\n"},
        {igraph, "n0\tn1\n", .item = "n1"},
        {networkx, "0\t1\n"},
        {networkx, "web\tdb\n", .item = "db"},
        /* Gephi, Cytoscape and yEd */
        {PAIR(KEY("label", "label"), "label", "11", "12", "web", "db"), "web\tdb\n"},
        {PAIR(KEY("label", "label"), "label", "w", "d", "Web", "Store"), "w\td\n"},
        {PAIR(KEY("name", "name"), "name", "80", "82", "web", ""), "web\t82\n"},
        {PAIR("<key id='d6' for='node' yfiles.type='nodegraphics'/>", "d6", "n0", "n1::n0",
              DRAWN("web\nserver"), DRAWN("db")),
         "web server\tdb\n"},
        {PAIR(KEY("v_name", "name"), "v_name", "n0", "n1", "web", "web"), "n0\tn1\n",
         .note = "'n0' and 'n1' are both called 'web'"},
    };
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        test_sweep_allocations(read_named, &cases[i]);
}

static void bad_files_name_their_fault(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "no vertices"},
        {"a b\nb c x\n", "in:2: the weight 'x'"},
        {"a b c d\n", "in:1: this row has 4 fields"},
        {"a\tb\nb c\n", "in:2: this line has spaces"},
        {"My links\na,b\nb,c\n", "in:1: this line has spaces"},
        {"My links\t\n\t\na\tb\nb\tc\n", "in:1: this line has spaces"},
        {"a\tb\n#b\tc\n", "in:2: '#b' may be a name"},
        {"4 6\n1 2\n1 3\n1 4\n2 3\n2 4\n3 4\n", "in:1: this row may count"},
        {"\"from\" \"to\"\n\"1\" 5 7\n\"2\" 7 8\n",
         "in:2: this row has 3 fields, and the header 2"},
        {",0,1\n0,a,b\n", "or say that this row is a header"},
        {"%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 5\n3 1 5\n",
         "not symmetric: row 1, column 2"},
        {"u,v,weight\na,b,\n", "in:2: this edge has no weight"},
        {"a b 1\nb a 2\n", "two weights"},
        {"a;b;1,250\n", "thousands"},
        {"a;b;1.250\n", "thousands"},
        {"a,b\n,c\n", "in:2: a vertex needs a name"},
        {"graph {\n a -- b\n}\n", "not 'dot'"},
        {"<graphml><graph><edge source='a'/></graph></graphml>", "'target' is missing"},
        {"<?xml version='1.0'?><gexf/>", "not GraphML"},
        {"%%MatrixMarket matrix coordinate real general\n2 3 0\n",
         "in:2: a graph's matrix is square"},
        {"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 3 1\n", "in:3: rows and columns"},
        {"%%MatrixMarket matrix coordinate real general\n2 2 9000000000\n1 2 1\n", "cut off"},
        {"%%MatrixMarket matrix coordinate complex general\n", "not complex"},
    };
    inq_graph *graph;
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        assert_fails(parse(cases[i][0], &graph), INQ_BAD_INPUT, cases[i][1]);
    assert_fails(parse("%%MatrixMarket matrix array real general\n4e9 4e9\n", &graph),
                 INQ_TOO_LARGE, "the limit");
}

static inq_status round_trip(void *context)
{
    const inq_graph *graph = context;
    inq_status status = INQ_OK;
    for (size_t i = 0; i < INQ_COUNT_OF(readable) && status == INQ_OK; i++) {
        char *text = NULL;
        inq_graph *read = NULL, *ordered = NULL;
        TEST_CHECK(inq_graph_write(graph, readable[i], &text));
        TEST_CHECK(parse(text, &read));
        TEST_CHECK(inq_graph_over(read, graph->vertices, false, &ordered));
        if (read->size != graph->size || !test_graph_equal(graph, ordered))
            fail_msg("this was misread:\n%s", text);
done:
        inq_graph_free(ordered);
        inq_graph_free(read);
        inq_free(text);
    }
    return status;
}

static void awkward_names_survive(void **state)
{
    (void)state;
    static const char *const awkward[] = {
        "source",
        "target",
        "#tag",
        "%",
        "New York",
        "a,b",
        "x;y",
        "\"q\"",
        "\"r\"",
        "it's",
        "007",
        "7",
        "<b>&",
        "{x}",
        "na\xc3\xafve",
        "say \"hi\"",
        "graph {",
        "node1",
        "node2",
        "weight",
        "% yield",
        "# cases",
        "S. Mari\xc3\xa0",
        " pad",
        "pad ",
        "pad",
        "=1+1",
        "'=1+1",
        "''-O2",
        "-5",
        "'-5",
        "'",
    };
    static const double weights[] = {1, 1, 1, 1, 1, 1, 1, -3, 0.1, 1e300, 9007199254740991};
    for (uint32_t seed = 0; seed < 3000; seed++) {
        inq_random random = inq_random_from(seed);
        inq_names *names;
        assert_ok(inq_names_new(&names));
        for (uint32_t i = 0, index; i <= seed % 5; i++)
            assert_ok(inq_names_add(
                names, awkward[inq_random_below(&random, INQ_COUNT_OF(awkward))], &index));
        const uint32_t size = inq_names_size(names);
        inq_edge edges[5];
        size_t count = 0;
        for (uint32_t v = 0; v < size; v++)
            if (inq_random_below(&random, 2))
                edges[count++] =
                    (inq_edge){v, inq_random_below(&random, v + 1),
                               weights[inq_random_below(&random, INQ_COUNT_OF(weights))]};
        inq_graph *graph;
        assert_ok(inq_graph_new(names, edges, count, &graph));
        assert_ok(round_trip(graph));
        inq_graph_free(graph);
        inq_names_free(names);
    }
}

static void a_first_edge_like_a_header_survives(void **state)
{
    (void)state;
    static const char *const texts[] = {"source,target\nfrom,to\na,b\n",
                                        "source,target\nu,v\n1,2\n"};
    for (size_t i = 0; i < INQ_COUNT_OF(texts); i++) {
        inq_graph *graph;
        assert_ok(parse(texts[i], &graph));
        assert_int_equal(graph->edges.size, 2);
        assert_ok(round_trip(graph));
        inq_graph_free(graph);
    }
}

static void formats_survive_faults(void **state)
{
    (void)state;
    inq_random random = inq_random_from(1);
    inq_graph *graph = test_graph_weighted(test_graph(TEST_RANDOM, 8, 5, &random), 9, 1, &random);
    test_sweep_allocations(round_trip, graph);
    inq_graph_free(graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_lists_as_people_save_them),
        cmocka_unit_test(other_formats),
        cmocka_unit_test(graphml_names_come_from_ids_or_labels),
        cmocka_unit_test(bad_files_name_their_fault),
        cmocka_unit_test(awkward_names_survive),
        cmocka_unit_test(a_first_edge_like_a_header_survives),
        cmocka_unit_test(a_doubtful_first_row_draws_a_note),
        cmocka_unit_test(formats_survive_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
