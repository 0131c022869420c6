/* What each learner's file needs of the runner. They all go:
 *
 *     INQ_TRY(inq_runner_begin(runner, ask, false));
 *     while (inq_runner_is_due(runner))
 *         runner->status = learn(runner->oracle, ..., &runner->plan, result);
 *     ...describe the result to runner->account...
 *     return inq_runner_end(runner);
 */
#pragma once

#include "base/memory.h"
#include "run/account.h"

struct inq_runner {
    inq_runner_options options; /* with both `names` and `items`, once a record is open */
    inq_items *own_items;
    inq_oracle *own_box; /* the callback's or the sheet's */
    inq_sheet *sheet;
    inq_journal *journal;
    char *own_journal;

    inq_oracle *oracle; /* the stack, while the learner runs */
    inq_plan plan;
    inq_status status; /* the learner's */
    gint64 began;
    inq_account account;
};

/* For a learner whose input has names of its own: they serve as the items, or must equal them. */
INQ_MUST_CHECK inq_status inq_runner_match_items(inq_runner *runner, const inq_names *names);

/* Opens the sheet or journal, and settles the plan. A check draws a new seed, and reuses no answer
 * of a finished run. */
INQ_MUST_CHECK inq_status inq_runner_begin(inq_runner *runner, inq_ask ask, bool is_check);

/* The same for a learner whose result an update may start from. */
INQ_MUST_CHECK inq_status inq_runner_begin_map(inq_runner *runner, inq_ask ask);

/* The same for a learner that finds what has changed since a known structure. It too reuses no
 * answer of a finished run from a journal, but keeps the usual seed. */
INQ_MUST_CHECK inq_status inq_runner_begin_update(inq_runner *runner, inq_ask ask);

/* Whether the learner is to run: at first, and after each answer that is taken back. */
bool inq_runner_is_due(inq_runner *runner);

/* Fails a finished run whose result is just what a dead black box gives, unless answers are taken
 * on trust. `sign` says what is wrong with it. Returns whether it did. */
bool inq_runner_suspect(inq_runner *runner, const char *sign);

/* Returns the learner's status, with its message. */
INQ_MUST_CHECK inq_status inq_runner_end(inq_runner *runner);

/* Brute force asks about each pair of items. */
static inline void inq_runner_count_pairs(inq_runner *runner)
{
    const double size = inq_names_size(runner->options.names);
    runner->account.outcome.brute_force = size * (size - 1) / 2;
}
