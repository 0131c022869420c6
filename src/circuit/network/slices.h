/* Bit slices: one bit for each of 256 experiments, which are simulated together as a block. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    INQ_SLICE_WORDS = 4,
    INQ_SLICE_BITS = 64 * INQ_SLICE_WORDS,
};

/* Functions take slices by pointer, since their place among arguments depends on the processor. */
typedef uint64_t inq_slice __attribute__((vector_size(8 * INQ_SLICE_WORDS), aligned(8)));

#define INQ_SLICE_NONE ((inq_slice){0})
#define INQ_SLICE_ALL (~INQ_SLICE_NONE)
#define INQ_SLICE_SELECT(mask, yes, no) (((mask) & (yes)) | (~(mask) & (no)))

#define INQ_SLICE_INLINE static inline __attribute__((always_inline))

/* Defines `name`, which runs `name##_body` with the widest instructions that the processor has.
 * The results are the same on all. */
#ifdef __x86_64__
#define INQ_SLICE_KERNEL(name, parameters, arguments)                                   \
    __attribute__((target("avx2,popcnt"))) static void name##_avx2 parameters           \
    {                                                                                   \
        name##_body arguments;                                                          \
    }                                                                                   \
    static void name parameters                                                         \
    {                                                                                   \
        __builtin_cpu_supports("avx2") ? name##_avx2 arguments : name##_body arguments; \
    }
#else
#define INQ_SLICE_KERNEL(name, parameters, arguments) \
    static void name parameters                       \
    {                                                 \
        name##_body arguments;                        \
    }
#endif

static inline size_t inq_slice_blocks(size_t experiments)
{
    return (experiments + INQ_SLICE_BITS - 1) / INQ_SLICE_BITS;
}

INQ_SLICE_INLINE bool inq_slice_any(const inq_slice *slice)
{
    return ((*slice)[0] | (*slice)[1] | (*slice)[2] | (*slice)[3]) != 0;
}

INQ_SLICE_INLINE uint32_t inq_slice_count(const inq_slice *slice)
{
    return (uint32_t)(__builtin_popcountll((*slice)[0]) + __builtin_popcountll((*slice)[1]) +
                      __builtin_popcountll((*slice)[2]) + __builtin_popcountll((*slice)[3]));
}

/* These two take an experiment's number, and ignore its block. */
INQ_SLICE_INLINE bool inq_slice_has(const inq_slice *slice, size_t experiment)
{
    return (*slice)[experiment / 64 % INQ_SLICE_WORDS] >> experiment % 64 & 1;
}

INQ_SLICE_INLINE void inq_slice_add(inq_slice *slice, size_t experiment)
{
    (*slice)[experiment / 64 % INQ_SLICE_WORDS] |= UINT64_C(1) << experiment % 64;
}
