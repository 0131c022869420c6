#include "fuzz/targets.h"

#include <inquest/inquest.h>

#include "base/memory.h"
#include "grammar/corpus.h"
#include "grammar/grammar.h"
#include "grammar/texts.h"
#include "grammar/xml/xml.h"
#include "io/source.h"
#include "oracle/protocol.h"
#include "support/harness.h"
#include "tree/genomes/assembly.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_alignment, inq_alignment_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_matrix, inq_matrix_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_needs, inq_needs_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_order, inq_order_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_oracle, inq_oracle_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_factors, inq_factors_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_records, inq_records_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_linkage, inq_linkage_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_reduction, inq_reduction_free)

typedef inq_status (*reader)(inq_source *source, const char *format);

static inq_status read_text(reader read, const char *format, const char *bytes, size_t size)
{
    inq_source *source;
    INQ_TRY(inq_source_from_memory("case", bytes, size, &source));
    const inq_status status = read(source, format);
    inq_source_free(source);
    return status;
}

/* Frees *text. A format may refuse a structure, but what it writes it must read. */
static inq_status read_back(inq_status written, char **text, reader read, const char *format)
{
    inq_status status = written;
    if (written == INQ_OK)
        status = read_text(read, format, *text, strlen(*text));
    if (written == INQ_OK && status == INQ_BAD_INPUT) {
        fprintf(stderr, "cannot read back:\n%s\n%s\n", *text, inq_message());
        abort();
    }
    inq_free(*text);
    *text = NULL;
    return status == INQ_NO_MEMORY ? status : INQ_OK;
}

/* Defines NAME_once, which only reads, and NAME, which also writes in each format and reads back.
 */
#define ROUND_TRIP(name, type, read, write, release, ...)                                       \
    static inq_status name##_once(inq_source *source, const char *format)                       \
    {                                                                                           \
        type *made; /* NOLINT(bugprone-macro-parentheses): a type */                            \
        INQ_TRY(read(source, format, &made));                                                   \
        release(made);                                                                          \
        return INQ_OK;                                                                          \
    }                                                                                           \
    static inq_status name(inq_source *source, const char *format)                              \
    {                                                                                           \
        static const char *const formats[] = {__VA_ARGS__};                                     \
        type *made; /* NOLINT(bugprone-macro-parentheses): a type */                            \
        char *text = NULL;                                                                      \
        inq_status status = read(source, format, &made);                                        \
        for (size_t i = 0; status == INQ_OK && i < INQ_COUNT_OF(formats); i++)                  \
            status = read_back(write(made, formats[i], &text), &text, name##_once, formats[i]); \
        release(made);                                                                          \
        return status;                                                                          \
    }

static inq_status load_circuit(inq_source *source, const char *format, inq_circuit **circuit)
{
    return inq_circuit_read(source, format, &(inq_circuit_reading){.cut_feedback = true}, circuit);
}

static inq_status load_corpus(inq_source *source, const char *format, inq_corpus **corpus)
{
    INQ_TRY(inq_corpus_new(false, corpus));
    const inq_status status = inq_corpus_read(*corpus, source, format);
    if (status != INQ_OK)
        g_clear_pointer(corpus, inq_corpus_free);
    return status;
}

static inq_status load_conflicts(inq_source *source, const char *format, inq_conflicts **conflicts)
{
    return inq_conflicts_read(source, format, NULL, conflicts);
}

ROUND_TRIP(tree, inq_tree, inq_tree_read, inq_tree_write, inq_tree_free, "newick")
ROUND_TRIP(graph, inq_graph, inq_graph_read, inq_graph_write, inq_graph_free, "edges", "csv",
           "graphml", "mtx")
ROUND_TRIP(conflicts, inq_conflicts, load_conflicts, inq_conflicts_write, inq_conflicts_free, "tsv")
ROUND_TRIP(circuit, inq_circuit, load_circuit, inq_circuit_write, inq_circuit_free, "blif",
           "blif-mv", "bnet")
ROUND_TRIP(corpus, inq_corpus, load_corpus, inq_corpus_write, inq_corpus_free, "term", "penman")
ROUND_TRIP(network, inq_network, inq_network_read, inq_network_write, inq_network_free, "bnet",
           "sbml")
ROUND_TRIP(grammar, inq_grammar, inq_grammar_read, inq_grammar_write, inq_grammar_free, "grammar")

/* A grammar of texts may hold any labels. Its writers and its codec may refuse them. */
static inq_status text_grammar(inq_source *source, const char *format)
{
    static const char *const exports[] = {"regex", "ebnf", "json-schema", "dtd", "rng"};
    g_autoptr(inq_grammar) read = NULL;
    g_autoptr(inq_corpus) tests = NULL;
    INQ_TRY(inq_grammar_read(source, format, &read));
    for (size_t i = 0; i < INQ_COUNT_OF(exports); i++) {
        INQ_AUTO char *text = NULL, *loosened = NULL;
        if (inq_grammar_export(read, exports[i], &text, &loosened) == INQ_NO_MEMORY)
            return INQ_NO_MEMORY;
    }
    return inq_grammar_generate(read, &(inq_test_options){.cover = true}, &tests, NULL);
}

/* Strings, judged by a grammar of brackets around any other characters. */
static inq_status strings(inq_source *source, const char *format)
{
    static const char rules[] =
        "start S\nsyntax strings\nS[] -> nest(\"open (\"(nil), C[])\n"
        "I[] -> \"inside (\"\nI[] -> \"[^()]\"(I[])\nC[] -> \"close )\"(I[])\n"
        "I[] -> nest(\"open (\"(I[]), C[])\n";
    g_autoptr(inq_grammar) judge = NULL;
    g_autoptr(inq_corpus) read = NULL;
    inq_parse *parse = NULL;
    INQ_TRY(test_grammar_read(rules, &judge));
    INQ_TRY(load_corpus(source, format, &read));
    const inq_status status = inq_grammar_parse(judge, read, &parse);
    inq_parse_free(parse);
    return status;
}

/* A document with its attributes and namespaces. What is written of it must be read again. */
static inq_status xml_document(inq_source *source, const char *format)
{
    (void)format;
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra algebra = {0};
    INQ_AUTO inq_text written = {0};
    char *text;
    size_t size;
    uint32_t term;
    INQ_TRY(inq_source_rest(source, &text, &size));
    INQ_TRY(inq_xml_codec.encode(NULL, text, &algebra, &term));
    INQ_TRY(inq_xml_codec.decode(NULL, &algebra, term, NULL, &written));
    const inq_status status = inq_xml_codec.encode(NULL, written.at, &algebra, &term);
    require(status != INQ_BAD_INPUT);
    return status;
}

static inq_status json_grammar(inq_source *source, const char *format)
{
    g_autoptr(inq_grammar) grammar = NULL;
    g_autoptr(inq_corpus) tests = NULL;
    INQ_AUTO char *schema = NULL, *loosened = NULL;
    inq_dag *witness;
    INQ_TRY(inq_grammar_read(source, format, &grammar));
    INQ_TRY(inq_grammar_export(grammar, "json-schema", &schema, &loosened));
    INQ_TRY(inq_grammar_generate(grammar, &(inq_test_options){.cover = true}, &tests, NULL));
    INQ_TRY(inq_grammar_difference(grammar, grammar, 0, &witness, &(bool){false}));
    require(!witness);
    return INQ_OK;
}

/* Frees the oracle. */
static inq_status learn_tree(inq_oracle *oracle, const inq_names *names)
{
    inq_tree *learned = NULL;
    inq_tree_summary summary;
    const inq_status status =
        inq_tree_learn(oracle, names, &(inq_tree_options){0}, &(inq_plan){0}, &learned, &summary);
    inq_tree_free(learned);
    inq_oracle_free(oracle);
    return status;
}

static inq_status input(inq_source *source, const char *format)
{
    inq_input *read;
    inq_oracle *oracle;
    INQ_TRY(inq_input_read(source, &(inq_input_options){.format = format}, &read));
    inq_status status = inq_oracle_from_input(read, &oracle);
    if (status == INQ_OK)
        status = learn_tree(oracle, inq_input_names(read));
    inq_input_free(read);
    return status;
}

static inq_status alignment(inq_source *source, const char *format)
{
    g_autoptr(inq_alignment) read = NULL;
    inq_oracle *oracle;
    INQ_TRY(inq_alignment_read(source, format, &read));
    INQ_TRY(inq_oracle_from_alignment(read, INQ_MODEL_DEFAULT, &oracle));
    return learn_tree(oracle, inq_alignment_names(read));
}

static inq_status matrix(inq_source *source, const char *format)
{
    g_autoptr(inq_matrix) read = NULL;
    inq_oracle *oracle;
    INQ_TRY(inq_matrix_read(source, format, &read));
    INQ_TRY(inq_oracle_from_matrix(read, &oracle));
    return learn_tree(oracle, inq_matrix_names(read));
}

static inq_status genome(inq_source *source, const char *format)
{
    (void)format;
    INQ_AUTO inq_sketcher *sketcher = NULL;
    inq_sketch sketch;
    INQ_TRY(INQ_NEW(sketcher, 1));
    INQ_TRY(inq_assembly_sketch(source, &(inq_assembly_options){.k = 11}, sketcher, &sketch));
    require(sketch.kmers > 0 && inq_sketch_distance(&sketch, &sketch, 11) == 0);
    inq_free(sketch.tags);
    return INQ_OK;
}

static inq_status make_abc(inq_names **names)
{
    INQ_TRY(inq_names_new(names));
    for (uint32_t i = 0, index; i < 3; i++)
        INQ_TRY(inq_names_add(*names, (char[]){(char)('a' + i), 0}, &index));
    return INQ_OK;
}

/* The small lists, which name the items a, b and c. */
static inq_status list(inq_source *source, const char *kind)
{
    g_autoptr(inq_names) names = NULL;
    g_autoptr(inq_names) alphabet = NULL;
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_needs) needs = NULL;
    INQ_AUTO_CLEAR(inq_experiments_clear) inq_experiments experiments = {0};
    g_autoptr(inq_order) order = NULL;
    g_autoptr(inq_factors) factors = NULL;
    INQ_AUTO inq_regulations regulations = {0};
    INQ_TRY(make_abc(&names));
    if (g_strcmp0(kind, "sequences") == 0)
        return inq_order_read(source, names, &order);
    if (g_strcmp0(kind, "factors") == 0)
        return inq_factors_read(source, &factors);
    if (g_strcmp0(kind, "regulations") == 0)
        return inq_regulations_read(source, names, &regulations);
    if (g_strcmp0(kind, "needs") == 0)
        return inq_needs_read(source, names, &needs);
    if (g_strcmp0(kind, "alphabet") == 0)
        return inq_alphabet_read(source, &alphabet);
    if (g_strcmp0(kind, "experiments") == 0)
        return inq_experiments_read(source, &(inq_wires){names, (uint32_t[]){2, 3, 4}},
                                    &experiments);
    return inq_items_read(source, &items);
}

/* With a format the wires are those of the table, and without one they are a, b and c. */
static inq_status perturbations(inq_source *source, const char *format)
{
    g_autoptr(inq_names) wires = NULL;
    INQ_AUTO_CLEAR(inq_perturbations_clear) inq_perturbations table = {0};
    INQ_AUTO char *text = NULL;
    INQ_TRY(format ? inq_names_new(&wires) : make_abc(&wires));
    INQ_TRY(inq_perturbations_read(source, wires, &table));
    return inq_perturbations_write(&table, wires, format, &text);
}

static inq_status records(inq_source *source, const char *format)
{
    (void)format;
    g_autoptr(inq_records) read = NULL;
    return inq_records_read(source, NULL, &read);
}

static inq_status metadata(inq_source *source, const char *format)
{
    (void)format;
    g_autoptr(inq_names) leaves = NULL;
    INQ_AUTO char *json = NULL;
    INQ_TRY(make_abc(&leaves));
    return inq_page_read_metadata(source, leaves, "host", &json);
}

static inq_status groups(inq_source *source, const char *format)
{
    (void)format;
    g_autoptr(inq_linkage) read = NULL;
    INQ_AUTO char *text = NULL;
    INQ_TRY(inq_linkage_read(source, NULL, &read));
    return inq_linkage_write(read, "csv", &text);
}

static inq_status has_odd_length(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    answer->value = (double)(strlen(question->text) % 2);
    return INQ_OK;
}

static inq_status reduce(inq_source *source, const char *by)
{
    const inq_reduce_options options = {.by = !by                       ? INQ_REDUCE_AUTO
                                              : g_str_equal(by, "text") ? INQ_REDUCE_TEXT
                                                                        : INQ_REDUCE_HUNKS};
    g_autoptr(inq_oracle) oracle = NULL;
    g_autoptr(inq_reduction) reduction = NULL;
    char *text;
    size_t size;
    INQ_TRY(inq_source_rest(source, &text, &size));
    INQ_TRY(inq_oracle_from_callback(has_odd_length, NULL, 1, &oracle));
    INQ_TRY(inq_oracle_add_budget(&oracle, 50));
    const inq_status status =
        inq_reduce_file(oracle, text, size, &options, &(inq_plan){.reliable = true}, &reduction);
    return status == INQ_BUDGET_SPENT ? INQ_OK : status;
}

/* A file in memory that holds the rest of the source. */
static inq_status spill(inq_source *source, int *file)
{
    char *text;
    size_t size;
    INQ_TRY(inq_source_rest(source, &text, &size));
    *file = memfd_create("case", 0);
    require(pwrite(*file, text, size, 0) == (ssize_t)size);
    return INQ_OK;
}

static inq_status sheet(inq_source *source, const char *format)
{
    (void)format;
    int file;
    INQ_TRY(spill(source, &file));
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    inq_sheet *opened;
    const inq_status status = inq_sheet_open(path, INQ_ASK_DISTANCE, NULL, &(inq_run){0}, &opened);
    inq_sheet_free(opened);
    close(file);
    return status;
}

static inq_status agree(void *context, const inq_question *question, inq_answer *answer)
{
    (void)context;
    answer->value = question->size && question->items[question->size - 1] > 0;
    return INQ_OK;
}

static inq_status open_agreeing(void *known, inq_ask ask, const inq_names **names,
                                inq_oracle **oracle)
{
    (void)ask;
    *names = known;
    return inq_oracle_from_callback(agree, NULL, 1, oracle);
}

/* The protocol as a server reads it. */
static void close_descriptor(const int *descriptor)
{
    close(*descriptor);
}

static inq_status questions(inq_source *source, const char *format)
{
    (void)format;
    g_autoptr(inq_names) names = NULL;
    INQ_AUTO_CLEAR(close_descriptor) int input = -1;
    INQ_AUTO_CLEAR(close_descriptor) const int output = open("/dev/null", O_WRONLY);
    INQ_TRY(make_abc(&names));
    INQ_TRY(spill(source, &input));
    return inq_serve(input, output, open_agreeing, names);
}

/* The protocol as a client reads it: a line is taken for an answer of each kind in turn. */
static inq_status answers(inq_source *source, const char *format)
{
    (void)format;
    for (char *line;;) {
        size_t size;
        json_t *object;
        INQ_TRY(inq_source_line(source, &line, &size));
        if (!line)
            return INQ_OK;
        INQ_TRY(inq_protocol_parse(line, size, &object));
        inq_names *names = NULL;
        inq_status status = inq_names_new(&names);
        for (inq_ask ask = 0; inq_ask_name(ask) && status != INQ_NO_MEMORY; ask++) {
            inq_answer answer, delivered = {INQ_OPEN};
            const inq_round round = {
                .size = 1, .questions = &(inq_question){ask}, .answers = &delivered};
            status = inq_protocol_read_answer(object, (inq_name_scope){names, names}, ask, &answer);
            if (status == INQ_OK)
                assert_ok(inq_round_deliver(&round, 0, answer));
            inq_answer_clear(&delivered);
        }
        inq_names_free(names);
        json_decref(object);
        if (status == INQ_NO_MEMORY)
            return status;
    }
}

const fuzz_target fuzz_targets[] = {
    {"items", list, "items"},
    {"needs", list, "needs"},
    {"alphabet", list, "alphabet"},
    {"experiments", list, "experiments"},
    {"sequences", list, "sequences"},
    {"factors", list, "factors"},
    {"regulations", list, "regulations"},
    {"perturbations", perturbations, "csv"},
    {"records", records},
    {"metadata", metadata},
    {"groups", groups},
    {"reduce-text", reduce, "text"},
    {"reduce-diff", reduce, "hunks"},
    {"sheet", sheet},
    {"questions", questions},
    {"answers", answers},
    {"newick", tree, "newick"},
    {"fasta", alignment, "fasta"},
    {"phylip", alignment, "phylip"},
    {"stockholm", alignment, "stockholm"},
    {"matrix-phylip", matrix, "phylip"},
    {"matrix-csv", matrix, "csv"},
    {"nexus", input, "nexus"},
    {"clustal", input, "clustal"},
    {"a3m", input, "a3m"},
    {"characters", input, "characters"},
    {"vcf", input, "vcf"},
    {"pairs", input, "pairs"},
    {"profiles", input, "profiles"},
    {"any-input", input},
    {"genome", genome},
    {"conflicts", conflicts, "tsv"},
    {"edges", graph, "edges"},
    {"graphml", graph, "graphml"},
    {"mtx", graph, "mtx"},
    {"bench", circuit, "bench"},
    {"blif", circuit, "blif"},
    {"blif-mv", circuit, "blif-mv"},
    {"bnet", circuit, "bnet"},
    {"sbml", circuit, "sbml"},
    {"network", network},
    {"term", corpus, "term"},
    {"penman", corpus, "penman"},
    {"xml", corpus, "xml"},
    {"json", corpus, "json"},
    {"strings", strings, "strings"},
    {"text", strings, "text"},
    {"grammar", grammar, "grammar"},
    {"xml-document", xml_document},
    {"text-grammar", text_grammar, "grammar"},
    {"json-grammar", json_grammar, "grammar"},
    {"timbuk", grammar, "timbuk"},
    {"dfa", grammar, "dfa"},
    {0},
};

inq_status fuzz_run(const fuzz_target *target, const char *bytes, size_t size)
{
    const inq_status status = read_text(target->read, target->format, bytes, size);
    if (target->format && read_text(target->read, NULL, bytes, size) == INQ_NO_MEMORY)
        return INQ_NO_MEMORY;
    return status;
}
