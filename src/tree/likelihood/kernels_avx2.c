#include "tree/likelihood/kernels.h"

#ifdef __x86_64__
#define KERNELS inq_avx2_pruning
#define WIDTH 8
#define TARGET __attribute__((target("avx2")))
#include "tree/likelihood/kernels_template.h"
#endif
