/* Items that have a state at each of the same sites, and are compared by counting the sites where
 * they differ: allele profiles, genotypes, characters and the columns of an alignment. */
#pragma once

#include "tree/alignment/sequences.h"
#include "tree/input/input.h"

typedef struct {
    double different; /* each site counts 1 at most */
    uint64_t shared;  /* the sites where both items have a state */
} inq_differences;

/* The first member of a struct, which its functions receive as `self`. */
struct inq_sites {
    inq_differences (*compare)(const void *self, uint32_t a, uint32_t b);

    /* Writes `width` codes below `codes`, with 0 for no state. Where two items have different
     * codes, and neither is 0, compare() counts `least_difference` or more. */
    void (*spell)(const void *self, uint32_t item, uint8_t *codes);
    void (*free)(void *self);

    inq_names *names;
    size_t count, width;
    uint32_t codes;
    double least_difference;
    const char *difference; /* what one is called: "allele difference" */
};

/* Takes `sites` over, even before they are filled. Their distance is the count of differences,
 * scaled up from the sites that a pair shares to all sites. */
void inq_input_hold_sites(inq_sites *sites, inq_input *input);

/* Takes over sequences whose letters stand for the states of characters. */
INQ_MUST_CHECK inq_status inq_input_hold_characters(inq_sequences *sequences, inq_input *input);

/* The columns of an alignment, where only plain bases and amino acids are states. Borrows it. */
INQ_MUST_CHECK inq_status inq_sites_from_alignment(const inq_alignment *alignment,
                                                   inq_sites **sites);

/* As in inq_facts. */
INQ_MUST_CHECK inq_status inq_sites_rare_traits(const inq_sites *sites, uint32_t *traits);

static inline void inq_sites_free(inq_sites *sites)
{
    if (sites)
        sites->free(sites);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_sites, inq_sites_free)

/* Defines fastest_NAME(), which returns the comparison NAME, compiled to count bits with the
 * processor's own instruction if it has one. NAME must be always inlined. */
typedef inq_differences (*inq_sites_comparer)(const void *self, uint32_t a, uint32_t b);
#define INQ_ALWAYS_INLINE static inline __attribute__((always_inline))
#ifdef __x86_64__
#define INQ_WITH_POPCOUNT(name)                                               \
    __attribute__((target("popcnt"))) static inq_differences name##_popcount( \
        const void *self, uint32_t a, uint32_t b)                             \
    {                                                                         \
        return name(self, a, b);                                              \
    }                                                                         \
    static inq_sites_comparer fastest_##name(void)                            \
    {                                                                         \
        return __builtin_cpu_supports("popcnt") ? name##_popcount : (name);   \
    }
#else
#define INQ_WITH_POPCOUNT(name)                    \
    static inq_sites_comparer fastest_##name(void) \
    {                                              \
        return name;                               \
    }
#endif
