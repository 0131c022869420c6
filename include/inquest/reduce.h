/* The smallest input that still fails. */
#ifndef INQUEST_REDUCE_H
#define INQUEST_REDUCE_H

#include <inquest/oracle.h>

#endif
