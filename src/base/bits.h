/* Sets of small numbers, as arrays of 64-bit words that the caller owns. */
#pragma once

#include <inquest/base.h>

#include <string.h>

static inline size_t inq_bits_words(size_t universe)
{
    return (universe + 63) / 64;
}

static inline void inq_bits_clear(uint64_t *set, size_t words)
{
    memset(set, 0, words * sizeof *set);
}

static inline bool inq_bits_has(const uint64_t *set, size_t member)
{
    return set[member / 64] >> (member % 64) & 1;
}

static inline bool inq_bits_has_all(const uint64_t *set, const uint32_t *members, size_t size)
{
    while (size > 0 && inq_bits_has(set, members[size - 1]))
        size--;
    return size == 0;
}

static inline void inq_bits_add(uint64_t *set, size_t member)
{
    set[member / 64] |= UINT64_C(1) << (member % 64);
}

static inline void inq_bits_unite(uint64_t *set, const uint64_t *more, size_t words)
{
    for (size_t i = 0; i < words; i++)
        set[i] |= more[i];
}

static inline void inq_bits_remove(uint64_t *set, size_t member)
{
    set[member / 64] &= ~(UINT64_C(1) << (member % 64));
}

static inline size_t inq_bits_count(const uint64_t *set, size_t words)
{
    size_t count = 0;
    for (size_t i = 0; i < words; i++)
        count += (size_t)__builtin_popcountll(set[i]);
    return count;
}

/* The least member that is at least `from`, or INQ_NONE. */
static inline uint32_t inq_bits_next(const uint64_t *set, size_t words, size_t from)
{
    uint64_t mask = UINT64_MAX << (from % 64);
    for (size_t i = from / 64; i < words; i++, mask = UINT64_MAX)
        if (set[i] & mask)
            return (uint32_t)(i * 64 + (size_t)__builtin_ctzll(set[i] & mask));
    return INQ_NONE;
}

/* Writes the members in ascending order and returns their number. */
static inline size_t inq_bits_list(const uint64_t *set, size_t words, uint32_t *members)
{
    size_t size = 0;
    for (size_t i = 0; i < words; i++)
        for (uint64_t word = set[i]; word; word &= word - 1)
            members[size++] = (uint32_t)(i * 64 + (size_t)__builtin_ctzll(word));
    return size;
}
