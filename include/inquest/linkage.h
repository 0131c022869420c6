/* Record linkage by a judge who is sometimes wrong. */
#ifndef INQUEST_LINKAGE_H
#define INQUEST_LINKAGE_H

#include <inquest/oracle.h>

#endif
