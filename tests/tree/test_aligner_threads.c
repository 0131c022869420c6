#include "base/text.h"
#include "tree/targets.h"
#include "tree/unaligned/codons.h"

#include <inquest/input.h>
#include <string.h>

enum {
    MOST = 70,
    HOPELESS = -100000,
};

typedef struct {
    uint8_t at[4000 + INQ_CODE_PADDING];
    int32_t size;
} sequence;

static inq_codes codes_of(const sequence *s)
{
    return (inq_codes){s->at, s->size};
}

static uint8_t draw_code(inq_random *random, bool protein)
{
    return (uint8_t)inq_random_below(random, protein ? INQ_AMINO_ACIDS : 4);
}

static sequence draw(inq_random *random, bool protein, uint32_t size)
{
    sequence s = {.size = (int32_t)size};
    for (uint32_t i = 0; i < size; i++)
        s.at[i] = draw_code(random, protein);
    return s;
}

/* Changes this share of the letters; one change in ten is an insertion, deletion or unknown. */
static sequence mutate(inq_random *random, bool protein, const sequence *parent, double share)
{
    sequence s = {0};
    for (int32_t i = 0; i < parent->size; i++) {
        const uint32_t change =
            inq_random_real(random) < share ? 1 + inq_random_below(random, 30) : 0;
        if (change == 1)
            s.at[s.size++] = draw_code(random, protein);
        if (change != 2)
            s.at[s.size++] = change == 3 ? INQ_UNKNOWN
                             : change    ? draw_code(random, protein)
                                         : parent->at[i];
    }
    return s;
}

/* The best score of each pair of prefixes, by trying every gap of every length. */
static void score_plainly(const inq_scoring *scoring, inq_codes a, inq_codes b, inq_start start,
                          int32_t score[2 * MOST][2 * MOST])
{
    const int32_t clipped[] = {HOPELESS, -scoring->tuning.clip, 0};
    const int32_t overhung[] = {HOPELESS, -scoring->tuning.overhang, 0};
    for (int32_t i = 0; i <= a.size; i++) {
        for (int32_t j = 0; j <= b.size; j++) {
            int32_t best = i && j ? clipped[start] : i || j ? overhung[start] : 0;
            if (i && j)
                best = INQ_MAX(best, score[i - 1][j - 1] + scoring->of[a.at[i - 1]][b.at[j - 1]]);
            for (int32_t gap = 1; gap <= i; gap++)
                best = INQ_MAX(best, score[i - gap][j] - inq_gap_cost(scoring, gap));
            for (int32_t gap = 1; gap <= j; gap++)
                best = INQ_MAX(best, score[i][j - gap] - inq_gap_cost(scoring, gap));
            score[i][j] = best;
        }
    }
}

static int compare_segments(const void *left, const void *right)
{
    const inq_segment *x = left, *y = right;
    return x->a != y->a ? x->a - y->a : x->b != y->b ? x->b - y->b : x->size - y->size;
}

/* The score of a path through both whole sequences. Its segments must not cross. */
static int32_t score_path(const inq_scoring *scoring, inq_codes a, inq_codes b, inq_path *path)
{
    if (path->segments.size)
        qsort(path->segments.at, path->segments.size, sizeof(inq_segment), compare_segments);
    int32_t score = 0, i = 0, j = 0;
    for (size_t k = 0; k < path->segments.size; k++) {
        const inq_segment s = path->segments.at[k];
        if (!s.size)
            continue;
        assert_true(s.a >= i && s.b >= j && s.a + s.size <= a.size && s.b + s.size <= b.size);
        score -= inq_gap_cost(scoring, s.a - i) + inq_gap_cost(scoring, s.b - j);
        for (i = s.a, j = s.b; i < s.a + s.size; i++, j++)
            score += scoring->of[a.at[i]][b.at[j]];
    }
    return score - inq_gap_cost(scoring, a.size - i) - inq_gap_cost(scoring, b.size - j);
}

static void vectors_agree_with_the_plain_recurrence(void **state)
{
    (void)state;
    static int32_t plain[2 * MOST][2 * MOST];
    inq_random random = inq_random_from(1);
    inq_gotoh gotoh = {0};
    inq_path path = {0};
    for (uint32_t trial = 0; trial < 600; trial++) {
        const bool protein = trial % 2;
        const inq_start start = (inq_start)(trial % 3);
        const inq_scoring scoring = inq_scoring_for(protein);
        const sequence a = draw(&random, protein, inq_random_below(&random, MOST));
        const sequence b = trial % 5 ? mutate(&random, protein, &a, 0.5)
                                     : draw(&random, protein, inq_random_below(&random, MOST));
        score_plainly(&scoring, codes_of(&a), codes_of(&b), start, plain);
        assert_int_equal(inq_gotoh_fill(&gotoh, &scoring, codes_of(&a), codes_of(&b), start),
                         INQ_OK);
        const inq_scored_cell corner = inq_gotoh_corner(&gotoh), peak = inq_gotoh_peak(&gotoh);
        assert_int_equal(corner.score, plain[a.size][b.size]);
        assert_int_equal(peak.score, plain[peak.a][peak.b]);
        for (int32_t i = 0; i <= a.size; i++)
            for (int32_t j = 0; j <= b.size; j++)
                assert_true(plain[i][j] <= peak.score);

        path.segments.size = 0;
        assert_int_equal(inq_gotoh_trace(&gotoh, corner, 0, 0, &path), INQ_OK);
        const int32_t traced = score_path(&scoring, codes_of(&a), codes_of(&b), &path);
        assert_true(start != INQ_START_FIXED || traced == corner.score);
    }
    INQ_FREE(gotoh.memory.at, path.segments.at);
}

static void anchors_lose_little_of_the_best_score(void **state)
{
    (void)state;
    inq_random random = inq_random_from(2);
    int32_t lost = 0, total = 0;
    for (uint32_t trial = 0; trial < 120; trial++) {
        const bool protein = trial % 2;
        const inq_scoring scoring = inq_scoring_for(protein);
        INQ_AUTO_CLEAR(inq_aligner_clear) inq_aligner aligner = {&scoring};
        const sequence a = draw(&random, protein, 600);
        const sequence b = mutate(&random, protein, &a, 0.003 * trial);
        assert_int_equal(inq_aligner_align(&aligner, codes_of(&a), codes_of(&b)), INQ_OK);
        const int32_t found = score_path(&scoring, aligner.a, aligner.b, &aligner.path);
        assert_int_equal(
            inq_gotoh_fill(&aligner.gotoh, &scoring, aligner.a, aligner.b, INQ_START_FIXED),
            INQ_OK);
        const int32_t best = inq_gotoh_corner(&aligner.gotoh).score;
        assert_in_range(found, best - best / 10, best);
        lost += best - found;
        total += best;
    }
    assert_in_range(lost, 0, total / 200);
}

static sequence from_letters(const char *letters, const char *alphabet)
{
    sequence s = {0};
    for (; *letters; letters++) {
        const char *place = strchr(alphabet, *letters);
        s.at[s.size++] = place ? (uint8_t)(place - alphabet) : INQ_UNKNOWN;
    }
    return s;
}

static void translates_by_the_standard_code(void **state)
{
    (void)state;
    const sequence expected = /* NCBI's table 1 */
        from_letters("FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG",
                     INQ_AMINO_LETTERS);
    const sequence order = from_letters("TCAG", INQ_BASE_LETTERS);
    for (int i = 0; i < 64; i++) {
        const uint8_t codon[] = {order.at[i / 16], order.at[i / 4 % 4], order.at[i % 4]};
        uint8_t residue;
        assert_int_equal(inq_translate((inq_codes){codon, 3}, &residue).size, 1);
        assert_int_equal(residue, expected.at[i]);
    }
}

/* Has no stop in its first frame. */
static sequence draw_gene(inq_random *random, uint32_t codons)
{
    sequence gene = draw(random, false, 3 * codons), protein;
    inq_translate(codes_of(&gene), protein.at);
    for (size_t i = 0; i < codons; i++)
        if (protein.at[i] == INQ_UNKNOWN)
            gene.at[3 * i] = 0;
    return gene;
}

static void a_whole_gene_shows_the_frame_of_its_fragments(void **state)
{
    (void)state;
    enum {
        CODONS = 400,
        FRAGMENTS = 30,
        SIZE = 60
    };
    inq_random random = inq_random_from(4);
    sequence all = draw_gene(&random, CODONS);
    size_t starts[FRAGMENTS + 2] = {0, (size_t)all.size};
    for (int32_t i = 1; i <= FRAGMENTS; i++) {
        inq_reverse_complement(inq_codes_between(codes_of(&all), 31 * i, 31 * i + SIZE),
                               all.at + starts[i]);
        starts[i + 1] = starts[i] + SIZE;
    }
    inq_frame frames[FRAGMENTS + 1];
    assert_int_equal(inq_find_frames(all.at, starts, FRAGMENTS + 1, frames), INQ_OK);
    for (int32_t i = 0; i <= FRAGMENTS; i++) {
        assert_true(frames[i].is_open && frames[i].is_reversed == (i > 0));
        assert_int_equal((31 * i + frames[i].offset) % 3, 0);
    }
}

/* Relatives of one length with insertions, one of them reversed, and a stranger. */
static void write_family(uint32_t count, uint32_t size, inq_text *text)
{
    inq_random random = inq_random_from(3);
    const sequence ancestor = draw(&random, false, size + 50);
    for (uint32_t row = 0; row < count; row++) {
        const sequence s = mutate(&random, false, &ancestor, row == 2 ? 1 : 0.2);
        inq_text_format(text, ">s%u\n", row);
        for (uint32_t i = 0; i < size; i++) {
            const uint8_t code = row == 1 ? s.at[size - 1 - i] ^ 3 : s.at[i];
            inq_text_add_bytes(text, code < 4 ? &INQ_BASE_LETTERS[code] : "N", 1);
        }
        inq_text_add(text, "\n");
    }
}

typedef struct {
    inq_text fasta;
    uint32_t threads;
    char *newick;
} job;

static inq_status learn(void *context)
{
    job *j = context;
    inq_source *source = NULL;
    inq_input *input = NULL;
    inq_oracle *oracle = NULL;
    inq_tree *tree = NULL;
    inq_tree_summary summary;
    inq_free(g_steal_pointer(&j->newick));
    inq_status status = inq_source_from_memory("in", j->fasta.at, j->fasta.size, &source);
    if (status == INQ_OK && (status = inq_input_read(source, NULL, &input)) == INQ_OK) {
        assert_null(inq_input_alignment(input));
        status = inq_oracle_from_input(input, &oracle);
    }
    if (status == INQ_OK)
        status = inq_tree_learn(oracle, inq_input_names(input), &(inq_tree_options){0},
                                &(inq_plan){.threads = j->threads}, &tree, &summary);
    if (status == INQ_OK && j->threads)
        status = inq_tree_write(tree, NULL, &j->newick);
    inq_tree_free(tree);
    inq_oracle_free(oracle);
    inq_input_free(input);
    inq_source_free(source);
    return status;
}

static void threads_do_not_change_the_tree(void **state)
{
    (void)state;
    job j = {.threads = 1};
    write_family(80, 200, &j.fasta);
    assert_int_equal(learn(&j), INQ_OK);
    char *alone = g_steal_pointer(&j.newick);
    j.threads = 4;
    assert_int_equal(learn(&j), INQ_OK);
    assert_string_equal(j.newick, alone);
    INQ_FREE(j.fasta.at, j.newick, alone);
}

static void survives_failing_allocations(void **state)
{
    (void)state;
    job j = {0};
    write_family(4, 200, &j.fasta);
    test_sweep_allocations(learn, &j);

    /* Genes whose third bases all differ, so that they are translated. */
    j.fasta.size = 0;
    inq_random random = inq_random_from(5);
    sequence gene = draw_gene(&random, 100);
    for (int32_t row = 0; row < 2; row++) {
        inq_text_format(&j.fasta, "\n>s%d\n", row);
        for (int32_t i = 3 * row; i < gene.size; i++)
            inq_text_add_bytes(&j.fasta, i % 3 == 2 ? &"CT"[row] : &INQ_BASE_LETTERS[gene.at[i]],
                               1);
    }
    test_sweep_allocations(learn, &j);
    inq_free(j.fasta.at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_agree_with_the_plain_recurrence),
        cmocka_unit_test(anchors_lose_little_of_the_best_score),
        cmocka_unit_test(translates_by_the_standard_code),
        cmocka_unit_test(a_whole_gene_shows_the_frame_of_its_fragments),
        cmocka_unit_test(threads_do_not_change_the_tree),
        cmocka_unit_test(survives_failing_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
