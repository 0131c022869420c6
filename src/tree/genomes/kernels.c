#include "tree/genomes/kernels.h"

#include "base/memory.h"

#include <endian.h>
#include <string.h>

static inline uint64_t eight_letters(const char *letters)
{
    uint64_t word;
    memcpy(&word, letters, sizeof word);
    return le64toh(word);
}

static inline void keep_least(const uint64_t *hashes, size_t count, size_t stride, uint64_t *least)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        const uint64_t hash = hashes[i * stride];
        if (hash < least[hash >> INQ_BIN_SHIFT])
            least[hash >> INQ_BIN_SHIFT] = hash;
    }
}

#define NAMED(name) name##_portable
#define TARGET
#define BYTES 16
#include "tree/genomes/kernels.inc"

#ifdef __x86_64__
#define NAMED(name) name##_avx2
#define TARGET __attribute__((target("avx2")))
#define BYTES 32
#include "tree/genomes/kernels.inc"

#define NAMED(name) name##_avx512
#define TARGET __attribute__((target("avx512dq,avx512bw")))
#define BYTES 64
#include "tree/genomes/kernels.inc"
#endif

const inq_kernels *inq_kernels_at(size_t rank)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw") && rank-- == 0)
        return &kernels_avx512;
    if (__builtin_cpu_supports("avx2") && rank-- == 0)
        return &kernels_avx2;
#endif
    return rank == 0 ? &kernels_portable : NULL;
}
