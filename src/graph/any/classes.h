/* Learning the components by edge detection. */
#pragma once

#include "graph/learner.h"

inq_partition_method inq_partition_by_classes;
