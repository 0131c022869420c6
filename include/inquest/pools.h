/* Pooled tests in few rounds. */
#ifndef INQUEST_POOLS_H
#define INQUEST_POOLS_H

#include <inquest/oracle.h>

#endif
