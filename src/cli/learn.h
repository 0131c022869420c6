/* A run of any learning command. */
#ifndef INQ_CLI_LEARN_H
#define INQ_CLI_LEARN_H

#include "cli/box.h"
#include "cli/report.h"

/* Calls one of the runner's learners, and fills in the result, which arrives empty. */
typedef inq_status (*cli_learner)(void *job, inq_runner *runner, cli_result *result);

/* Makes a runner from the command line, has `learn` use it, and reports. Takes over the box's
 * built-in oracle. */
inq_status cli_learn(cli_call *call, const cli_box *box, cli_learner learn, void *job);

#endif
