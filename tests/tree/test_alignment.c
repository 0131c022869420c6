#include "base/text.h"
#include "tree/alignment/compare.h"
#include "tree/targets.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static inq_status parse(const char *text, inq_alignment **alignment)
{
    inq_source *source;
    *alignment = NULL;
    INQ_TRY(inq_source_from_memory("in", text, strlen(text), &source));
    const inq_status status = inq_alignment_read(source, NULL, alignment);
    inq_source_free(source);
    return status;
}

typedef enum {
    FASTA,
    STOCKHOLM,
    RELAXED,
    RELAXED_INTERLEAVED,
    STRICT,
    STRICT_INTERLEAVED,
    DIALECTS
} dialect;

typedef struct {
    dialect dialect;
    size_t rows, columns, wrap;
    char *letters;
} sample;

static const char *name_of(const sample *s, size_t row, char name[32])
{
    snprintf(name, 32, s->dialect >= STRICT ? "sp. %06zu" : "species_no_%zu", row);
    return name;
}

static void write_piece(const sample *s, size_t row, size_t from, inq_text *text)
{
    char name[32];
    if (from == 0 || s->dialect == STOCKHOLM)
        inq_text_format(text,
                        s->dialect == FASTA    ? "> %s etc\n"
                        : s->dialect >= STRICT ? "%s"
                                               : "%s  ",
                        name_of(s, row, name));
    for (size_t i = from; i < INQ_MIN(from + s->wrap, s->columns); i++) {
        if (s->dialect > STOCKHOLM && i > from && i % 10 == 0)
            inq_text_add_char(text, ' ');
        inq_text_add_char(text, s->letters[row * s->columns + i]);
    }
    inq_text_add(text, "\r\n");
}

static char *write_sample(const sample *s)
{
    inq_text text = {0};
    if (s->dialect == STOCKHOLM)
        inq_text_add(&text, "# STOCKHOLM 1.0\n#=GF ID x\n");
    else if (s->dialect != FASTA)
        inq_text_format(&text, " %zu %zu\n", s->rows, s->columns);
    const size_t pieces = (s->columns + s->wrap - 1) / s->wrap;
    for (size_t i = 0; i < pieces * s->rows; i++) {
        const bool by_turns = s->dialect % 2;
        write_piece(s, by_turns ? i % s->rows : i / pieces,
                    s->wrap * (by_turns ? i / s->rows : i % pieces), &text);
        if (by_turns && (i + 1) % s->rows == 0)
            inq_text_add_char(&text, '\n');
    }
    inq_text_add(&text, s->dialect == STOCKHOLM ? "//\n" : "");
    return text.at;
}

/* The two alleles that a letter stands for, or none. */
static bool find_alleles(char letter, bool protein, int alleles[2])
{
    static const char *const codes[] = {"RAG", "YCT", "MAC", "KGT", "SCG", "WAT", "UTT"};
    alleles[0] = alleles[1] = toupper(letter);
    for (size_t i = 0; !protein && i < INQ_COUNT_OF(codes); i++) {
        if (toupper(letter) == codes[i][0]) {
            alleles[0] = (unsigned char)codes[i][1];
            alleles[1] = (unsigned char)codes[i][2];
        }
    }
    return strchr(protein ? INQ_AMINO_LETTERS : "ACGT", alleles[0]);
}

static double plain_distance(const sample *s, bool protein, size_t a, size_t b)
{
    double shared = 0, different = 0;
    for (size_t i = 0; i < s->columns; i++) {
        int x[2], y[2];
        if (!find_alleles(s->letters[a * s->columns + i], protein, x) ||
            !find_alleles(s->letters[b * s->columns + i], protein, y))
            continue;
        shared += 2;
        different += INQ_MIN((x[0] != y[0]) + (x[1] != y[1]), (x[0] != y[1]) + (x[1] != y[0]));
    }
    return different / shared;
}

static void check_sample(sample s, bool protein, inq_random *random)
{
    const char *alphabet = protein ? "ARNDCQEGHILKMFPSTWYVlefX-*" : "ACGTUacgtuACGT-.?NBRyMKSW";
    assert_ok(INQ_NEW(s.letters, s.rows * s.columns));
    for (size_t i = 0; i < s.rows * s.columns; i++)
        s.letters[i] = alphabet[i % s.columns ? inq_random_below(random, strlen(alphabet)) : 6];
    char *text = write_sample(&s), name[32];
    inq_alignment *alignment;
    inq_oracle *oracle;
    assert_ok(parse(text, &alignment));
    assert_ok(inq_oracle_from_alignment(alignment, INQ_MODEL_P, &oracle));
    assert_int_equal(inq_alignment_is_protein(alignment), protein);
    assert_int_equal(inq_alignment_columns(alignment), s.columns);
    assert_int_equal(inq_names_size(inq_alignment_names(alignment)), s.rows);
    for (uint32_t a = 0; a < s.rows; a++) {
        const uint32_t b = inq_random_below(random, s.rows);
        assert_string_equal(inq_names_at(inq_alignment_names(alignment), a), name_of(&s, a, name));
        require(test_tree_ask(oracle, a, b) == plain_distance(&s, protein, a, b));
    }
    inq_oracle_free(oracle);
    inq_alignment_free(alignment);
    inq_free(text);
    inq_free(s.letters);
}

static void every_dialect_gives_the_plain_distances(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    for (size_t trial = 0; trial < 1200; trial++) {
        const size_t rows = 1 + inq_random_below(&random, 7);
        const size_t columns = 1 + inq_random_below(&random, 600);
        const size_t wrap = trial / 12 % 2 ? columns : 1 + inq_random_below(&random, 90);
        check_sample((sample){trial % DIALECTS, rows, columns, wrap}, trial / DIALECTS % 2,
                     &random);
    }
    for (dialect d = RELAXED; d < DIALECTS; d++) /* large enough to be streamed */
        check_sample((sample){d, 1200, 1000, d % 2 ? 600 : 1000}, false, &random);
}

static void the_fastest_comparer_agrees_with_the_portable_one(void **state)
{
    (void)state;
    enum {
        MOST = 100
    };
    static inq_bases a[MOST], b[MOST];
    inq_random random = inq_random_from(0);
    for (int full = 0; full < 2; full++) {
        for (size_t i = 0; i < MOST * INQ_BLOCK_WORDS; i++) {
            for (int side = 0; side < 2; side++) {
                inq_bases *block = (side ? a : b) + i / INQ_BLOCK_WORDS;
                const size_t word = i % INQ_BLOCK_WORDS;
                block->known[word] = full ? UINT64_MAX : inq_random_bits(&random);
                block->pyrimidine[word] = full ? (uint64_t)-side : inq_random_bits(&random);
                block->keto[word] = inq_random_bits(&random);
            }
        }
        for (size_t blocks = 0; blocks <= MOST; blocks++) {
            const inq_comparison fast = inq_fastest_comparer().bases(a, b, blocks);
            const inq_comparison plain = inq_portable_comparer().bases(a, b, blocks);
            assert_memory_equal(&fast, &plain, sizeof fast);
        }
    }
}

static void and_so_it_does_on_amino_acids(void **state)
{
    (void)state;
    inq_random random = inq_random_from(0);
    inq_costs costs = {0};
    for (size_t a = 0; a < INQ_AMINO_ACIDS; a++)
        for (size_t b = 0; b < INQ_AMINO_ACIDS; b++)
            costs.of[a][b] = a == b ? 0 : (uint8_t)inq_random_bits(&random);
    for (size_t trial = 0; trial < 100; trial++) {
        inq_residues both[6];
        for (size_t i = 0; i < INQ_COUNT_OF(both); i++) {
            both[i].known = inq_random_bits(&random);
            for (size_t j = 0; j < 64; j++)
                both[i].residue[j] =
                    (uint8_t)inq_random_below(&random, 1 + trial % INQ_AMINO_ACIDS);
        }
        const inq_comparison fast = inq_fastest_comparer().residues(both, both + 3, 3, &costs);
        const inq_comparison plain = inq_portable_comparer().residues(both, both + 3, 3, &costs);
        assert_memory_equal(&fast, &plain, sizeof fast);
    }
}

static double distance_of(const char *a, const char *b, inq_model model)
{
    char text[128];
    snprintf(text, sizeof text, ">a\n%s\n>b\n%s\n", a, b);
    inq_alignment *alignment;
    inq_oracle *oracle;
    assert_ok(parse(text, &alignment));
    assert_ok(inq_oracle_from_alignment(alignment, model, &oracle));
    const double distance = test_tree_ask(oracle, 0, 1);
    inq_oracle_free(oracle);
    inq_alignment_free(alignment);
    return distance;
}

static void models_follow_their_formulas(void **state)
{
    (void)state;
    const char *a = "AACCGGTTAC", *b = "GATCGGTTAA"; /* two transitions and a transversion */
    require(fabs(distance_of(a, b, INQ_MODEL_DEFAULT) + 0.75 * log(1 - 0.3 / 0.75)) < 1e-12);
    require(fabs(distance_of(a, b, INQ_MODEL_K2P) + log(0.5) / 2 + log(0.8) / 4) < 1e-12);
    require(distance_of(a, a, INQ_MODEL_K2P) == 0 && !signbit(distance_of(a, a, INQ_MODEL_JC)));
    require(isinf(distance_of("ACGT", "CGTA", INQ_MODEL_JC)));
    require(isnan(distance_of("AC--", "--GT", INQ_MODEL_JC)));

    const double mild = distance_of("MKLIEF", "MKLVEF", INQ_MODEL_DEFAULT);
    require(mild > 0 && mild < distance_of("MKLIEF", "MKLWEF", INQ_MODEL_DEFAULT));
    require(distance_of("MKLIEF", "MKLXE-", INQ_MODEL_DEFAULT) == 0);
}

static void a_code_for_two_bases_counts_half(void **state)
{
    (void)state;
    require(distance_of("AAAACCCC", "RRRRCCCC", INQ_MODEL_P) == 0.25);
    require(distance_of("RRRRCCCC", "RRRRCCCC", INQ_MODEL_P) == 0);

    /* Two transitions and a transversion, made of halves. */
    require(distance_of("ACAMGGTTAC", "RYWKGGTTAM", INQ_MODEL_K2P) ==
            distance_of("AACCGGTTAC", "GATCGGTTAA", INQ_MODEL_K2P));
}

static void a_dot_is_a_gap_or_a_ditto(void **state)
{
    (void)state;
    require(distance_of("AACCGGTTAC", "AACG......", INQ_MODEL_P) == 0.25);
    require(distance_of("AACCGGTTAC", "...G......", INQ_MODEL_P) == 0.1);
}

static void names_each_fault_and_its_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {">a\nACGT\n>b\nACG\n>c\nACGT\n", "in:3: the sequences are not aligned"},
        {">a\nACGT\n>b\nACGTT\n", "in pairs"},
        {">a\nAC\n>b\nAC\n>a\nAC\n", "in:5: the name 'a' is already used on line 1"},
        {">E coli\nAC\n> E coli \nAC\n", "in:3: the name 'E coli' is already used"},
        {">a\nAC\n>\nAC\n", "in:3: this sequence has no name"},
        {">a\n>b\nAC\n", "in:1: the sequence 'a' is empty"},
        {">a\nACGTACGTé\n", "in:2: the sequence 'a' holds 'é'"},
        {"3 4\na ACGT\nb ACGT\n", "in:3: the file ends short"},
        {"1 4\na ACGT\nb ACGT\n", "in:3: the header's 1"},
        {"2 4\na ACGT\nb ACGTT\n", "in:3:"},
        {"2 4\na ACGT\na ACGT\n", "in:3: the name 'a'"},
        {"99999999999 99999999999\na ACGT\n", "ends short"},
        {"# STOCKHOLM 1.0\na AC\nb AC\n", "closing //"},
        {"# STOCKHOLM 1.0\na AC\na AC\n//\n", "in:3: the name 'a'"},
        {"# STOCKHOLM 1.0\na AC\n//\n# STOCKHOLM 1.0\n", "in:4: a second alignment"},
        {"# STOCKHOLM 1.0\n//\n", "no sequences"},
        {"hello\n", "not an alignment"},
    };
    inq_alignment *alignment;
    for (size_t i = 0; i < INQ_COUNT_OF(cases); i++)
        assert_fails(parse(cases[i][0], &alignment), INQ_BAD_INPUT, cases[i][1]);
}

static inq_status read_and_open(void *context)
{
    inq_alignment *alignment;
    inq_oracle *oracle;
    INQ_TRY(parse(*(const char **)context, &alignment));
    const inq_status status = inq_oracle_from_alignment(alignment, INQ_MODEL_DEFAULT, &oracle);
    inq_oracle_free(oracle);
    inq_alignment_free(alignment);
    return status;
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    const char *texts[] = {">a x\nAR\nGT\n>b\nACGT\n", "2 4\na EF\nb EL\n\nLL\nLP\n",
                           "# STOCKHOLM 1.0\na AC\nb AC\n\na G\nb U\n//\n"};
    for (size_t i = 0; i < INQ_COUNT_OF(texts); i++)
        test_sweep_allocations(read_and_open, &texts[i]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_gives_the_plain_distances),
        cmocka_unit_test(the_fastest_comparer_agrees_with_the_portable_one),
        cmocka_unit_test(and_so_it_does_on_amino_acids),
        cmocka_unit_test(models_follow_their_formulas),
        cmocka_unit_test(a_code_for_two_bases_counts_half),
        cmocka_unit_test(a_dot_is_a_gap_or_a_ditto),
        cmocka_unit_test(names_each_fault_and_its_line),
        cmocka_unit_test(survives_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
