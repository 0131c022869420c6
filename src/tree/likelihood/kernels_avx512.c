#include "tree/likelihood/kernels.h"

#ifdef __x86_64__
#define KERNELS inq_avx512_pruning
#define WIDTH 16
#define TARGET __attribute__((target("avx512f")))
#include "tree/likelihood/kernels_template.h"
#endif
