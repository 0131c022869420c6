/* Conflicts among settings that each take one of several values. */
#ifndef INQUEST_FACTORS_H
#define INQUEST_FACTORS_H

#include <inquest/oracle.h>

#endif
