/* The distances of some pairs, as a file lists them. */
#pragma once

#include "base/table.h"

struct inq_pair_list {
    inq_names *names;
    inq_table pairs;             /* two items, ascending */
    INQ_ARRAY(double) distances; /* by pair; never NAN */
};
