#include "cli/git_worktrees.h"
#include "cli/page.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_culprit, inq_culprit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_history, inq_history_free)

static const cli_option options[] = {
    CLI_TEXT("git", "GOOD..BAD", "bisect these commits, each job in a worktree of its own"),
    CLI_FLAG("first-parent", "with --git, test a merge but not the commits of its branch"),
    CLI_FLAG("measure", "the black box gives a number; find where that steps up or down"),
    CLI_CHOICE("format", CLI_WORDS("text", "json"), "the result's format"),
    CLI_OUTPUT("html", "FILE", "also draw the runs of each version on a page"),
    {NULL},
};

static bool uses_worktrees(const cli_call *call)
{
    return cli_given(call, "git") && call->box && !cli_given(call, "worker");
}

static inq_status read_versions(const cli_call *call, inq_items **items, inq_history **history)
{
    if (cli_given(call, "git") == (cli_operand(call, 0) != NULL))
        return CLI_FAIL(INQ_BAD_INPUT, "give either a file of ITEMS, with one version a line and "
                                       "the oldest first, or --git GOOD..BAD");
    if (uses_worktrees(call) && cli_given(call, "launcher"))
        return CLI_FAIL(INQ_BAD_INPUT, "--launcher cannot reach the worktrees of --git; use a "
                                       "--worker that checks each commit out itself");
    if (cli_given(call, "git"))
        return cli_git_read_range(cli_text(call, "git"), cli_given(call, "first-parent"), items,
                                  history);
    if (cli_given(call, "first-parent"))
        return CLI_FAIL(INQ_BAD_INPUT, "--first-parent needs --git");
    return cli_read_items(call, cli_operand(call, 0), items);
}

static inq_status simulate(const cli_call *call, const inq_names *names, const inq_history *history,
                           inq_oracle **oracle)
{
    const char *path = cli_text(call, "simulate");
    g_autoptr(inq_items) hidden = NULL;
    CLI_TRY(cli_read_items(call, path, &hidden));
    const inq_names *listed = inq_items_names(hidden);
    const uint32_t culprit =
        inq_names_size(listed) == 1 ? inq_names_find(names, inq_names_at(listed, 0)) : INQ_NONE;
    if (culprit == INQ_NONE)
        return CLI_FAIL(INQ_BAD_INPUT, "%s must name one of the items: the first that fails", path);
    return inq_bisect_simulate(history, culprit, oracle);
}

static void write_result(cli_run *run, const inq_culprit *culprit, const inq_names *names)
{
    cli_call *call = run->call;
    const bool is_finished = run->status == INQ_OK;
    CLI_RUN_WRITE(run, inq_culprit_write, culprit, names);
    if (cli_given(call, "git") && g_strcmp0(cli_format(call), "json") != 0) {
        char *described = NULL;
        if (cli_run_check(run, cli_git_describe(culprit, names, is_finished, &described))) {
            inq_free(run->text);
            run->text = described;
        }
    }
    cli_page_add_items(run, names);
    call->says_no = culprit->size > 1;
}

static inq_status learn(cli_call *call)
{
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_history) history = NULL;
    CLI_TRY(read_versions(call, &items, &history));
    const inq_names *names = inq_items_names(items);
    const inq_bisect_options settings = {history, cli_given(call, "measure")};
    cli_box box = {.ask = settings.measure ? INQ_ASK_MEASURE : INQ_ASK_ANY,
                   .items = items,
                   .meaning = uses_worktrees(call) ? "--git" : NULL};
    if (cli_given(call, "simulate"))
        CLI_TRY(simulate(call, names, history, &box.builtin));

    g_auto(cli_worktrees) worktrees = {0}; /* they outlast the jobs */
    g_auto(cli_run) run = {0};
    g_autoptr(inq_culprit) culprit = NULL;
    CLI_TRY(cli_run_begin(&run, call, &box));
    if (uses_worktrees(call)) {
        /* No job has started yet. The journal goes on knowing the user's own command. */
        CLI_TRY(
            cli_worktrees_make(&worktrees, call->box, run.process.jobs, inq_names_at(names, 0)));
        run.process.command = (const char *const *)worktrees.command;
    }
    const inq_status status = inq_runner_bisect(run.runner, &settings, &culprit);
    cli_run_check(&run, status);
    if (status == INQ_CONTRADICTION && uses_worktrees(call))
        g_string_append(run.advice, "each commit is tested in a clean worktree, so the command "
                                    "must build it there, and use no path into your checkout\n");
    else if (status == INQ_CONTRADICTION && inq_runner_outcome(run.runner)->facts.ignores_arguments)
        g_string_append(run.advice, "the script never reads its arguments; its item is \"$1\"\n");
    if (culprit)
        write_result(&run, culprit, names);
    return cli_run_end(&run);
}

const cli_command cli_bisect_command = {
    .name = "bisect",
    .summary = "find the first version that fails, or where a number steps",
    .usage = "ITEMS BOX\n--git GOOD..BAD BOX",
    .description =
        "Runs a black box on one version at a time, and prints the first that fails.\n"
        "ITEMS lists the versions, with the oldest first. A flaky test needs no option:\n"
        "runs are repeated until one version is 99.5% likely. If versions that cannot be\n"
        "tested hide it, all candidates are printed, and the exit status is 1.\n"
        "\n"
        "With --git a command runs in a clean worktree of each commit, beside copies of\n"
        "the untracked files that it names. Your checkout stays as it is.\n",
    .box = "A command gets the item at {} or else at the end; under --git it runs in the\n"
           "commit's worktree. It exits with 0 for a pass, and 125 if it cannot tell. Under\n"
           "--measure it prints a number.",
    .examples = "inquest bisect --git v2.1..HEAD -j 4 -- sh -c 'make || exit 125; make check'\n"
                "inquest bisect --git v2.1..HEAD --measure -- ./seconds.sh\n"
                "inquest bisect nightlies.txt -- ./test-with {}\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .omits = CLI_PLATE_OPTIONS,
    .run = learn,
};
