#include "tree/likelihood/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS inq_avx2_pruning
#define WIDTH 8
#define TARGET __attribute__((target("avx2,fma")))
#define MULTIPLY_ADD(a, b, c) _mm256_fmadd_ps(a, b, c)
#include "tree/likelihood/template/all.h"
#endif
