/* Sketches against plain sets of k-mers, and genomes under threads, faults and interruption. */
#include "support/harness.h"

#include "base/table.h"
#include "tree/genomes/genomes.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <string.h>

enum {
    K = INQ_DEFAULT_KMER,
    FILES = 6
};

static char *random_genome(inq_random *random, size_t size)
{
    char *genome = g_malloc0(size + 1 + INQ_KERNEL_SLACK);
    for (size_t i = 0; i < size; i++)
        genome[i] = "ACGT"[inq_random_below(random, 4)];
    return genome;
}

/* A copy at this Jukes-Cantor distance. */
static char *mutate(inq_random *random, const char *genome, double distance)
{
    char *copy = g_strdup(genome);
    for (char *base = copy; *base; base++)
        if (inq_random_real(random) < 1 - exp(-distance / 0.75))
            *base = "ACGT"[inq_random_below(random, 4)];
    return copy;
}

static uint64_t canonical_kmer(const char *letters, uint32_t k)
{
    static const char bases[] = "ACTG";
    uint64_t forward = 0, reverse = 0;
    for (uint32_t i = 0; i < k; i++) {
        const char letter = g_ascii_toupper(letters[i]);
        const uint64_t code = (uint64_t)(strchr(bases, letter == 'U' ? 'T' : letter) - bases);
        forward = 4 * forward + code;
        reverse += (code ^ 2) << 2 * i;
    }
    return MIN(forward, reverse);
}

/* The hash is spelled out here too, since saved sketches rest on it. */
static void every_kernel_samples_as_a_plain_loop(void **state)
{
    (void)state;
    static uint64_t expected[INQ_MANY_BINS], found[INQ_MANY_BINS];
    inq_random random = inq_random_from(1);
    for (size_t trial = 0; trial < 120; trial++) {
        const uint32_t k = INQ_SHORTEST_KMER + (uint32_t)trial % 23;
        const size_t count = trial < 40 ? trial + 1 : INQ_KERNEL_KMERS - (trial - 40);
        g_autofree char *letters = g_malloc0(count + k - 1 + INQ_KERNEL_SLACK);
        for (size_t i = 0; i < count + k - 1; i++)
            letters[i] = "ACGTUacgtu"[inq_random_below(&random, 10)];
        memset(expected, 0xff, sizeof expected);
        for (size_t i = 0; i < count; i++) {
            uint64_t hash =
                (canonical_kmer(letters + i, k) ^ 0x2d358dccaa6c78a5) * 0x8bb84b93962eacc9;
            hash ^= hash >> 32;
            expected[hash >> 49] = MIN(expected[hash >> 49], hash);
        }
        for (size_t rank = 0; inq_kernels_at(rank); rank++) {
            memset(found, 0xff, sizeof found);
            inq_kernels_at(rank)->sample(letters, count, k, found);
            require(memcmp(found, expected, sizeof found) == 0);
        }
    }
}

static void every_kernel_compares_as_a_plain_loop(void **state)
{
    (void)state;
    static uint16_t a[INQ_MANY_BINS], b[INQ_MANY_BINS];
    inq_random random = inq_random_from(2);
    for (uint32_t tags = 1; tags < 5; tags++) {
        inq_bin_counts expected = {0};
        for (size_t bin = 0; bin < INQ_MANY_BINS; bin++) {
            a[bin] = (uint16_t)(0x4000 * inq_random_below(&random, tags));
            b[bin] = (uint16_t)(0x4000 * inq_random_below(&random, tags));
            expected.equal += a[bin] == b[bin];
            expected.empty += !a[bin] && !b[bin];
        }
        for (size_t rank = 0; inq_kernels_at(rank); rank++) {
            const inq_bin_counts found = inq_kernels_at(rank)->compare(a, b, INQ_MANY_BINS);
            require(found.equal == expected.equal && found.empty == expected.empty);
        }
    }
}

static inq_sketch sketch_of(const char *genome, uint32_t k)
{
    g_autofree inq_sketcher *sketcher = g_new0(inq_sketcher, 1);
    inq_sketch sketch;
    inq_sketcher_begin(sketcher, k);
    require(*inq_sketcher_add(sketcher, genome) == '\0');
    assert_ok(inq_sketcher_finish(sketcher, &sketch));
    require(sketcher->kmers == strlen(genome) - k + 1);
    return sketch;
}

static double sketch_distance(const char *first, const char *second, uint32_t k)
{
    const inq_sketch a = sketch_of(first, k), b = sketch_of(second, k);
    const double distance = inq_sketch_distance(&a, &b, k);
    require(distance == inq_sketch_distance(&b, &a, k));
    INQ_FREE(a.tags, b.tags);
    return distance;
}

/* The number of distinct k-mers in both genomes together. */
static double count_kmers(const char *first, const char *second)
{
    inq_table set = {0};
    for (const char *const *genome = (const char *[]){first, second, NULL}; *genome; genome++) {
        for (size_t i = 0, end = strlen(*genome); i + K <= end; i++) {
            const uint64_t kmer = canonical_kmer(*genome + i, K);
            assert_ok(inq_table_add(&set, &kmer, sizeof kmer, &(uint32_t){0}));
        }
    }
    const double count = inq_table_size(&set);
    inq_table_clear(&set);
    return count;
}

static void distances_are_those_of_the_whole_sets_at_any_sizes(void **state)
{
    (void)state;
    static const size_t sizes[][2] = {{300, 300},      {3000, 2000},     {30000, 30000},
                                      {30000, 300000}, {250000, 280000}, {300000, 300000}};
    inq_random random = inq_random_from(3);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_autofree char *a = random_genome(&random, MAX(sizes[i][0], sizes[i][1]));
        g_autofree char *b = mutate(&random, a, 0.03);
        a[sizes[i][0]] = b[sizes[i][1]] = '\0';
        const double x = count_kmers(a, NULL), y = count_kmers(b, NULL);
        const double intact = (x + y - count_kmers(a, b)) / sqrt(x * y);
        const double expected = -0.75 * log(1 - (1 - pow(intact, 1.0 / K)) / 0.75);
        require(fabs(sketch_distance(a, b, K) / expected - 1) < 0.07);
    }
}

static void distances_follow_the_true_divergence_until_saturated(void **state)
{
    (void)state;
    inq_random random = inq_random_from(4);
    g_autofree char *genome = random_genome(&random, 400000);
    require(sketch_distance(genome, genome, K) == 0);
    static const double distances[] = {0.001, 0.01, 0.1, 0.25};
    for (size_t i = 0; i < G_N_ELEMENTS(distances); i++) {
        g_autofree char *other = mutate(&random, genome, distances[i]);
        require(fabs(sketch_distance(genome, other, K) / distances[i] - 1) < 0.12);
        require(fabs(sketch_distance(genome, other, 14) / distances[i] - 1) < 0.12);
    }
    for (size_t size = 100; size < 1000000; size *= 3) {
        g_autofree char *unrelated = random_genome(&random, size);
        require(isinf(sketch_distance(genome, unrelated, K)));
        require(isinf(sketch_distance(genome, unrelated, 14)));
    }
}

typedef struct {
    char *folder, *store, *paths[FILES];
    inq_input_options options;
    unsigned reports_left;
} collection;

static int write_collection(void **state)
{
    collection *c = *state = g_new0(collection, 1);
    inq_random random = inq_random_from(5);
    g_autofree char *ancestor = random_genome(&random, 2000);
    c->folder = g_dir_make_tmp(NULL, NULL);
    c->store = g_build_filename(c->folder, "saved", NULL);
    for (size_t i = 0; i < FILES; i++) {
        g_autofree char *genome = mutate(&random, ancestor, 0.01);
        g_autofree char *text = g_strconcat(">contig\n", i ? genome : genome + 1500, "\n", NULL);
        c->paths[i] = g_strdup_printf("%s/g%zu.fna", c->folder, i);
        require(g_file_set_contents(c->paths[i], text, -1, NULL));
    }
    return 0;
}

static int remove_collection(void **state)
{
    collection *c = *state;
    for (size_t i = 0; i < FILES; i++) {
        g_unlink(c->paths[i]);
        g_free(c->paths[i]);
    }
    g_unlink(c->store);
    require(g_rmdir(c->folder) == 0);
    g_free(c->store);
    g_free(c->folder);
    g_free(c);
    return 0;
}

static inq_status open_collection(const collection *c, size_t count, inq_input **input)
{
    return inq_input_open((const char *const *)c->paths, count, &c->options, input);
}

static void threads_and_saving_leave_the_sketches_alone(void **state)
{
    collection *c = *state;
    uint64_t digest = 0;
    for (uint32_t threads = 0; threads < 5; threads++) {
        inq_input *input;
        c->options.threads = threads;
        c->options.genomes.sketches = threads > 2 ? c->store : NULL;
        assert_ok(open_collection(c, threads == 4 ? 0 : FILES, &input));
        require(threads == 0 || digest == inq_input_digest(input));
        digest = inq_input_digest(input);
        inq_input_free(input);
    }
}

static inq_status stop_in_time(void *context, double done)
{
    collection *c = context;
    return done >= 0 && c->reports_left-- == 0 ? INQ_FAIL(INQ_INTERRUPTED, "enough") : INQ_OK;
}

static void an_interrupted_run_keeps_its_sketches(void **state)
{
    collection *c = *state;
    inq_input *input;
    c->options =
        (inq_input_options){.genomes.sketches = c->store, .progress = stop_in_time, .context = c};
    c->reports_left = 4;
    assert_fails(open_collection(c, FILES, &input), INQ_INTERRUPTED, "enough");
    assert_ok(open_collection(c, 0, &input));
    assert_int_equal(inq_names_size(inq_input_names(input)), 4);
    inq_input_free(input);
}

/* Half of the genomes are saved beforehand. */
static inq_status open_twice(void *context)
{
    const collection *c = context;
    inq_input *input;
    inq_oracle *oracle;
    g_unlink(c->store);
    INQ_TRY(open_collection(c, 2, &input));
    inq_input_free(input);
    INQ_TRY(open_collection(c, 4, &input));
    const inq_status status = inq_oracle_from_input(input, &oracle);
    inq_oracle_free(oracle);
    inq_input_free(input);
    return status;
}

static void failed_allocations_leak_nothing(void **state)
{
    collection *c = *state;
    c->options.genomes.sketches = c->store;
    test_sweep_allocations(open_twice, c);
}

#define WITH_FILES(test) cmocka_unit_test_setup_teardown(test, write_collection, remove_collection)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_samples_as_a_plain_loop),
        cmocka_unit_test(every_kernel_compares_as_a_plain_loop),
        cmocka_unit_test(distances_are_those_of_the_whole_sets_at_any_sizes),
        cmocka_unit_test(distances_follow_the_true_divergence_until_saturated),
        WITH_FILES(threads_and_saving_leave_the_sketches_alone),
        WITH_FILES(an_interrupted_run_keeps_its_sketches),
        WITH_FILES(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
