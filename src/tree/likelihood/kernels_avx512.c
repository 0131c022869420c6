#include "tree/likelihood/kernels.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNELS inq_avx512_pruning
#define WIDTH 16
#define TARGET __attribute__((target("avx512f")))
#define MULTIPLY_ADD(a, b, c) _mm512_fmadd_ps(a, b, c)
#include "tree/likelihood/template/all.h"
#endif
