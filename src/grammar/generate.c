/* Inputs for testing a parser: members that cover the rules, random ones, and near misses.
 *
 * Not every term has a text, and not every change makes a miss. So candidates come in batches, and
 * the grammar's verdict on each text decides whether it is kept. */
#include "grammar/coverage.h"
#include "grammar/sample.h"
#include "grammar/syntax.h"

#include <string.h>

enum {
    SIZES = 40,        /* of random members, beyond twice the smallest */
    LEAST_BATCH = 64,  /* of random candidates */
    IDLE_BATCHES = 8,  /* in a row without a new input, after which there seem to be none */
    TRIES_A_RULE = 16, /* for a text, or for a change that makes a miss */
};

typedef struct {
    const inq_grammar *grammar;
    const inq_text_codec *codec;
    const inq_test_options *options;
    inq_random random;
    inq_coverage coverage;
    inq_corpus *batch, *tests;
    inq_table kept;  /* their texts, or else the fingerprints of their graphs */
    inq_indices fit; /* the candidates of the latest batch that have the wanted verdict */
} test_generator;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_parse, inq_parse_free)

/* ---- Changes ---- */

static bool have_same_ranks(const inq_operator_shape *a, const inq_operator_shape *b)
{
    return b->kind == INQ_EDGE && a->rank == b->rank && a->arguments == b->arguments &&
           (!a->arguments || memcmp(a->ranks, b->ranks, a->arguments * sizeof *a->ranks) == 0);
}

/* Drops the top symbol, doubles it, exchanges it, or puts another part in its place. Leaves the
 * term as it is where the ranks do not allow the change that was drawn. */
static inq_status change_top(test_generator *g, uint32_t *term)
{
    inq_algebra *algebra = &g->batch->algebra;
    const inq_algebra *symbols = &g->grammar->algebra;
    const inq_application node = inq_term_at(algebra, *term);
    const inq_operator_shape shape = inq_operator_at(algebra, node.op);
    uint32_t arguments[INQ_MOST_TARGETS];
    memcpy(arguments, node.arguments, node.size * sizeof *arguments);
    const uint32_t place = node.size ? inq_random_below(&g->random, node.size) : 0;
    const bool nests = node.size && shape.ranks[place] == shape.rank;
    const uint32_t change = inq_random_below(&g->random, 4);
    if (nests && change == 0) {
        *term = arguments[place];
    } else if (nests && change == 1) {
        arguments[place] = *term;
        return inq_term_make(algebra, node.op, arguments, term);
    } else if (change == 2) {
        const uint32_t op = inq_random_below(&g->random, inq_table_size(&symbols->operators));
        const inq_operator_shape other = inq_operator_at(symbols, op);
        if (have_same_ranks(&shape, &other))
            return inq_term_make_like(algebra, symbols, op, arguments, term);
    } else {
        const uint32_t part =
            g->coverage.lowest[inq_random_below(&g->random, g->grammar->rules.states.size)];
        if (part != INQ_NONE && inq_term_rank(algebra, part) == shape.rank)
            *term = part;
    }
    return INQ_OK;
}

typedef struct {
    uint32_t term, position;
} path_step;

/* Changes the term at one edge, each being equally likely. */
static inq_status change_term(test_generator *g, uint32_t *term)
{
    inq_algebra *algebra = &g->batch->algebra;
    INQ_AUTO INQ_ARRAY(path_step) path = {0};
    uint64_t edge = inq_random_bits(&g->random) % inq_term_edges(algebra, *term);
    for (uint32_t i = 0; i < inq_term_at(algebra, *term).size;) {
        const uint32_t part = inq_term_at(algebra, *term).arguments[i];
        if (edge >= inq_term_edges(algebra, part)) {
            edge -= inq_term_edges(algebra, part);
            i++;
            continue;
        }
        INQ_TRY(INQ_PUSH(path, (path_step){*term, i}));
        *term = part;
        i = 0;
    }
    INQ_TRY(change_top(g, term));
    while (path.size) {
        const path_step step = path.at[--path.size];
        const inq_application node = inq_term_at(algebra, step.term);
        uint32_t arguments[INQ_MOST_TARGETS];
        memcpy(arguments, node.arguments, node.size * sizeof *arguments);
        arguments[step.position] = *term;
        INQ_TRY(inq_term_make(algebra, node.op, arguments, term));
    }
    return INQ_OK;
}

/* A grammar has no symbol for a character that it never allows, so no change of a term brings one.
 */
static void insert_character(test_generator *g, inq_text *text)
{
    const char *old = inq_text_string(text);
    const size_t length = (size_t)g_utf8_strlen(old, -1);
    const char *place = g_utf8_offset_to_pointer(old, inq_random_below(&g->random, length + 1));
    g_autofree char *rest = g_strdup(place);
    text->size = (size_t)(place - old);
    inq_text_format(text, "%c%s", (char)(' ' + inq_random_below(&g->random, '~' - ' ' + 1)), rest);
}

/* ---- Batches ---- */

/* Makes a candidate of a member. One without a text is left without a term. */
static inq_status prepare(test_generator *g, inq_corpus_entry *entry)
{
    const bool misses = g->options->near_misses;
    const bool inserts =
        misses && g->grammar->syntax == INQ_SYNTAX_STRINGS && inq_random_below(&g->random, 4) == 0;
    const bool changes = misses && g->codec && g->codec->change && inq_random_below(&g->random, 4);
    if (misses && !inserts && !changes)
        INQ_TRY(change_term(g, &entry->term));
    if (!g->codec)
        return INQ_OK;
    INQ_AUTO inq_text text = {0};
    const inq_status status =
        g->codec->decode(g->grammar, &g->batch->algebra, entry->term, &g->random, &text);
    if (status == INQ_BAD_INPUT ||
        (g->options->one_line && strpbrk(inq_text_string(&text), "\r\n"))) {
        entry->term = INQ_NONE;
        return INQ_OK;
    }
    INQ_TRY(status);
    if (inserts)
        insert_character(g, &text);
    if (changes)
        INQ_TRY(g->codec->change(&g->random, &text));
    INQ_TRY(text.status);
    return inq_names_add(g->batch->strings, inq_text_string(&text), &entry->text);
}

static inq_status judge_batch(test_generator *g)
{
    g_autoptr(inq_parse) parse = NULL;
    for (size_t i = 0; i < g->batch->entries.size; i++)
        INQ_TRY(prepare(g, &g->batch->entries.at[i]));
    INQ_TRY(inq_grammar_parse(g->grammar, g->batch, &parse));
    g->fit.size = 0;
    for (uint32_t i = 0; i < g->batch->entries.size; i++)
        if (g->batch->entries.at[i].term != INQ_NONE &&
            inq_parse_accepted(parse, i) != g->options->near_misses)
            INQ_TRY(INQ_PUSH(g->fit, i));
    return INQ_OK;
}

/* Passes over a candidate that is there already. */
static inq_status keep(test_generator *g, size_t candidate)
{
    const char *text = inq_corpus_text(g->batch, candidate);
    uint32_t term = g->batch->entries.at[candidate].term, number;
    const uint64_t *fingerprint = &g->batch->algebra.measures.at[term].fingerprint;
    INQ_TRY(text ? inq_table_add(&g->kept, text, strlen(text), &number)
                 : inq_table_add(&g->kept, fingerprint, sizeof *fingerprint, &number));
    if (number < g->tests->entries.size)
        return INQ_OK;
    INQ_TRY(inq_term_copy(&g->tests->algebra, &g->batch->algebra, term, &term));
    INQ_TRY(inq_corpus_push(g->tests, term, "", NULL, 0));
    return text ? inq_corpus_set_text(g->tests, text) : INQ_OK;
}

/* ---- The inputs ---- */

static inq_status add_member_of(test_generator *g, uint32_t rule)
{
    uint32_t term;
    INQ_TRY(inq_coverage_member(&g->coverage, rule, &term));
    if (inq_term_edges(&g->batch->algebra, term) > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a rule needs a member of over %d edges", INQ_MOST_EDGES);
    return inq_corpus_push(g->batch, term, "", NULL, 0);
}

/* From the rules farthest from a start, whose members use others on the way. */
static inq_status add_cover(test_generator *g, size_t *uncovered)
{
    const inq_coverage *coverage = &g->coverage;
    INQ_AUTO inq_indices open = {0};
    INQ_AUTO bool *is_covered = NULL;
    INQ_TRY(INQ_APPEND(open, coverage->useful.at, coverage->useful.size));
    INQ_TRY(INQ_NEW(is_covered, g->grammar->rules.list.size));
    for (int tries = 0; tries < TRIES_A_RULE && open.size; tries++) {
        g->batch->entries.size = 0;
        for (size_t i = 0; i < open.size; i++)
            INQ_TRY(add_member_of(g, open.at[i]));
        INQ_TRY(judge_batch(g));
        for (size_t i = g->fit.size; i-- > 0;) {
            uint32_t rule = open.at[g->fit.at[i]];
            if (!is_covered[rule])
                INQ_TRY(keep(g, g->fit.at[i]));
            for (; rule != INQ_NONE && !is_covered[rule]; rule = inq_coverage_above(coverage, rule))
                is_covered[rule] = true;
        }
        size_t left = 0;
        for (size_t i = 0; i < open.size; i++)
            if (!is_covered[open.at[i]])
                open.at[left++] = open.at[i];
        open.size = left;
    }
    *uncovered = open.size;
    return INQ_OK;
}

static uint32_t largest_size(const test_generator *g)
{
    uint64_t least = INQ_MOST_EDGES;
    for (uint32_t state = 0; state < g->grammar->rules.states.size; state++)
        if (g->grammar->rules.states.at[state].accepting && g->coverage.lowest[state] != INQ_NONE)
            least = INQ_MIN(least, inq_term_edges(&g->batch->algebra, g->coverage.lowest[state]));
    return 2 * (uint32_t)least + SIZES;
}

static inq_status draw_batch(test_generator *g, size_t count)
{
    const uint64_t seed = inq_random_bits(&g->random);
    g->batch->entries.size = 0;
    if (!g->options->edges)
        return inq_sample_up_to(g->grammar, largest_size(g), count, seed, g->batch);
    return inq_sample_exactly(g->grammar, g->options->edges, count, seed, g->batch);
}

static inq_status add_random(test_generator *g)
{
    const size_t *size = &g->tests->entries.size, wanted = *size + g->options->count;
    for (int idle = 0; *size < wanted && idle < IDLE_BATCHES;) {
        const size_t before = *size;
        INQ_TRY(draw_batch(g, INQ_MAX(wanted - before, LEAST_BATCH)));
        INQ_TRY(judge_batch(g));
        for (size_t i = 0; i < g->fit.size && *size < wanted; i++)
            INQ_TRY(keep(g, g->fit.at[i]));
        idle = *size - before > g->batch->entries.size / LEAST_BATCH / 2 ? 0 : idle + 1;
    }
    return INQ_OK;
}

static void generator_clear(test_generator *g)
{
    inq_coverage_clear(&g->coverage);
    inq_corpus_free(g->batch);
    inq_corpus_free(g->tests);
    inq_table_clear(&g->kept);
    inq_free(g->fit.at);
}

inq_status inq_grammar_generate(const inq_grammar *grammar, const inq_test_options *options,
                                inq_corpus **tests, size_t *uncovered)
{
    INQ_AUTO_CLEAR(generator_clear)
    test_generator g = {grammar, inq_codec_of(grammar->syntax), options,
                        inq_random_from(options->seed)};
    size_t left = 0;
    *tests = NULL;
    INQ_TRY(inq_corpus_new(true, &g.batch));
    INQ_TRY(inq_corpus_new(false, &g.tests));
    INQ_TRY(inq_coverage_init(&g.coverage, &grammar->rules, &g.batch->algebra));
    if (g.coverage.useful.size == 0)
        return INQ_FAIL(INQ_BAD_INPUT, "the grammar has no member");
    if (options->cover)
        INQ_TRY(add_cover(&g, &left));
    INQ_TRY(add_random(&g));
    if (uncovered)
        *uncovered = left;
    *tests = g_steal_pointer(&g.tests);
    return INQ_OK;
}
