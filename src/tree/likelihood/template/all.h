/* The kernels, for vectors of WIDTH floats. The file that includes this also defines KERNELS, their
 * name; TARGET, their attribute; and MULTIPLY_ADD, which is fused if the processor can. */
#pragma once

#include "tree/likelihood/template/fitch.h"
#include "tree/likelihood/template/gradient.h"

const inq_pruning_kernels KERNELS = {send, join, derive, score, graft, add_gradient, fitch};
