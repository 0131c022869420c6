#include "cli/pools.h"

enum {
    MOST_LINES = 20 /* on the terminal; the report has them all */
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_pools, inq_pools_free)

inq_status cli_pools_check(const cli_call *call, const char *const *unfit)
{
    const bool has_rounds = cli_given(call, "rounds");
    for (const char *const *name = has_rounds ? unfit : CLI_WORDS("expect", "probabilities"); *name;
         name++)
        if (cli_given(call, *name))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s %s --rounds", *name,
                            has_rounds ? "does not go with" : "needs");
    return INQ_OK;
}

static void show_doubts(GString *advice, const inq_names *names, const inq_pools *pools)
{
    size_t size, lines = 0;
    const inq_pools_candidate *candidates = inq_pools_candidates(pools, &size);
    for (const inq_pools_candidate *at = candidates; size > 0; at++, size--) {
        if (!at->doubtful || lines++ >= MOST_LINES)
            continue;
        const bool is_pair = at->first != at->second;
        g_string_append_printf(advice, "%s  %2.0f%%  %s%s%s%s\n",
                               lines == 1 ? "In doubt, with the probability of each:\n" : "",
                               100 * at->probability, inq_names_at(names, at->first),
                               is_pair ? " + " : "", is_pair ? inq_names_at(names, at->second) : "",
                               at->found ? "" : " (left out)");
    }
    if (lines > MOST_LINES)
        g_string_append_printf(advice, "  and %s more (see --probabilities)\n",
                               CLI_COUNTED(lines - MOST_LINES, ""));
}

inq_status cli_pools_run(cli_run *run, inq_pools_kind kind, const inq_items *items)
{
    cli_call *call = run->call;
    const inq_pools_options options = {
        .kind = kind,
        .rounds = (uint32_t)cli_whole(call, "rounds"),
        .max_items = (uint32_t)cli_whole(call, "max-items"),
        .expected = (uint32_t)cli_whole(call, "expect"),
        .simple = kind == INQ_POOLS_COUNTS && cli_given(call, "unweighted"),
    };
    g_autoptr(inq_pools) pools = NULL;
    cli_run_check(run, inq_runner_pools(run->runner, &options, &pools));
    if (pools) {
        CLI_RUN_WRITE(run, inq_pools_write, pools);
        if ((run->table_path = cli_text(call, "probabilities")))
            cli_run_check(run, inq_pools_write(pools, "probabilities", &run->table));
        show_doubts(run->advice, inq_items_names(items), pools);
        if (inq_pools_shown(pools).next_round)
            run->resume_rounds = inq_pools_shown(pools).rounds + 1;
    }
    return cli_run_end(run);
}
