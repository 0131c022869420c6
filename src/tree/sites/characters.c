/* Characters with a few states each, such as 0 and 1, compared in the bit planes in which they were
 * read. */
#include "base/bits.h"
#include "tree/sites/sites.h"

typedef struct {
    inq_sites sites;
    inq_sequence *rows;
    inq_letters *words;
} characters;

static inline uint64_t known_columns(const inq_letters *word)
{
    uint64_t known = 0;
    for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
        known |= word->plane[bit];
    return known;
}

INQ_ALWAYS_INLINE inq_differences compare(const void *self, uint32_t a, uint32_t b)
{
    const characters *c = self;
    const inq_letters *x = c->words + c->rows[a].start, *y = c->words + c->rows[b].start;
    uint64_t different = 0, shared = 0;
    for (size_t i = 0; i < inq_bits_words(c->sites.count); i++) {
        const uint64_t both = known_columns(&x[i]) & known_columns(&y[i]);
        uint64_t unequal = 0;
        for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
            unequal |= x[i].plane[bit] ^ y[i].plane[bit];
        shared += (uint64_t)__builtin_popcountll(both);
        different += (uint64_t)__builtin_popcountll(both & unequal);
    }
    return (inq_differences){(double)different, shared};
}

INQ_WITH_POPCOUNT(compare)

static void spell(const void *self, uint32_t item, uint8_t *codes)
{
    const characters *c = self;
    const inq_letters *words = c->words + c->rows[item].start;
    for (size_t i = 0; i < c->sites.width; i++) {
        codes[i] = 0;
        for (size_t bit = 0; bit < INQ_LETTER_BITS; bit++)
            codes[i] |= (uint8_t)((words[i / 64].plane[bit] >> i % 64 & 1) << bit);
    }
}

static void release(void *self)
{
    characters *c = self;
    inq_names_free(c->sites.names);
    INQ_FREE(c->rows, c->words, c);
}

inq_status inq_input_hold_characters(inq_sequences *sequences, inq_input *input)
{
    if (sequences->rows.size == 0)
        return INQ_SOURCE_FAIL_AT(sequences->source, 0, 0, "the file holds no sequences");
    for (size_t row = 0; row < sequences->rows.size; row++)
        INQ_TRY(inq_sequences_check_length(sequences, row));
    characters *c;
    INQ_TRY(INQ_NEW(c, 1));
    c->sites = (inq_sites){.compare = fastest_compare(),
                           .spell = spell,
                           .free = release,
                           .names = g_steal_pointer(&sequences->names),
                           .count = sequences->rows.at->columns,
                           .width = sequences->rows.at->columns,
                           .codes = 1 << INQ_LETTER_BITS,
                           .least_difference = 1,
                           .difference = "differing character"};
    c->rows = g_steal_pointer(&sequences->rows.at);
    c->words = g_steal_pointer(&sequences->words.at);
    inq_input_hold_sites(&c->sites, input);
    inq_text_add(&input->description, INQ_COUNTED(c->sites.count, "discrete character"));
    return INQ_OK;
}
