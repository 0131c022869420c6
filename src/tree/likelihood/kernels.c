#define KERNELS inq_portable_pruning
#define WIDTH 4
#define TARGET
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#include "tree/likelihood/template/all.h"

const inq_pruning_kernels *inq_fastest_pruning(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return &inq_avx512_pruning;
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
        return &inq_avx2_pruning;
#endif
    return &inq_portable_pruning;
}
