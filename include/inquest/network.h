/* Boolean networks, fitted to perturbation experiments. */
#ifndef INQUEST_NETWORK_H
#define INQUEST_NETWORK_H

#include <inquest/oracle.h>

#endif
