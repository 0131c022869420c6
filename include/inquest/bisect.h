/* The first item of a list or history that fails. */
#ifndef INQUEST_BISECT_H
#define INQUEST_BISECT_H

#include <inquest/oracle.h>

#endif
