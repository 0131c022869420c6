/* Learning the components by edge detection. */
#ifndef INQ_GRAPH_ANY_CLASSES_H
#define INQ_GRAPH_ANY_CLASSES_H

#include "graph/learner.h"

inq_partition_method inq_partition_by_classes;

#endif
