/* Failures that depend on the order of the items. */
#ifndef INQUEST_ORDER_H
#define INQUEST_ORDER_H

#include <inquest/oracle.h>

#endif
