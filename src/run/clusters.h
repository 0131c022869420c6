#pragma once

#include "run/account.h"

/* Adds the clusters, and what is guaranteed of them, to the words and the report. */
void inq_account_clusters(inq_account *account, const inq_names *names,
                          const inq_clusters *clusters);
