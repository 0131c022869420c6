/* Seeded random numbers, the same on every machine: Steele, Lea and Flood's SplitMix64. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} inq_random;

/* A bijection that lets every bit of the input reach every bit of the output. */
static inline uint64_t inq_mix(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static inline inq_random inq_random_from(uint64_t seed)
{
    return (inq_random){inq_mix(seed + 1)};
}

static inline uint64_t inq_random_bits(inq_random *random)
{
    return inq_mix(random->state += 0x9e3779b97f4a7c15);
}

/* In [0, bound). The bias is below bound / 2^64. */
static inline uint32_t inq_random_below(inq_random *random, size_t bound)
{
    return (uint32_t)(inq_random_bits(random) % bound);
}

/* In [0, 1). */
static inline double inq_random_real(inq_random *random)
{
    return (double)(inq_random_bits(random) >> 11) * 0x1p-53;
}

static inline void inq_random_shuffle(inq_random *random, uint32_t *indices, size_t size)
{
    for (; size > 1; size--) {
        const uint32_t chosen = inq_random_below(random, size), kept = indices[chosen];
        indices[chosen] = indices[size - 1];
        indices[size - 1] = kept;
    }
}

/* Fills `indices` with 0 to size - 1 in random order. */
static inline void inq_random_order(inq_random *random, uint32_t *indices, size_t size)
{
    for (size_t i = 0; i < size; i++)
        indices[i] = (uint32_t)i;
    inq_random_shuffle(random, indices, size);
}
