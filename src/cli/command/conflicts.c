#include "cli/conflicts_advice.h"
#include "cli/factors.h"
#include "cli/order.h"
#include "cli/pools.h"

static const cli_option options[] = {
    CLI_WHOLE("size", "N", "be complete up to combinations of N items", .fallback = "2", .least = 1,
              .most = INQ_CONFLICTS_MOST_SIZE),
    CLI_TEXT("always", "NAME", "put this item into every question, at its place in ITEMS",
             .repeats = true),
    CLI_INPUT("needs", "FILE", "lines of ITEM<tab>NEEDED...: no item comes without these"),
    CLI_WHOLE("max-items", "N", "put at most N items into a question", .least = 1,
              .most = UINT32_MAX),
    CLI_FLAG("first", "stop at one conflict"),
    CLI_FLAG("masked", "seek conflicts that other items hide, even if some are found"),
    CLI_POOLS_OPTIONS,
    CLI_FACTORS_OPTIONS,
    CLI_ORDER_OPTIONS,
    CLI_CHOICE("method", inq_conflicts_method_names, "how to search", .fallback = "weighted"),
    CLI_CHOICE("format", CLI_WORDS("tsv", "json"), "the result's format"),
    CLI_OUTPUT("html", "FILE", "also draw the conflicts on a page"),
    {NULL},
};

static inq_status read_hidden(const cli_call *call, const char *path, inq_items **items,
                              inq_conflicts **hidden)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    CLI_TRY(inq_conflicts_read(source, NULL, inq_items_names(*items), hidden));
    if (*items)
        return INQ_OK;
    if (inq_conflicts_size(*hidden) == 0)
        return CLI_FAIL(INQ_BAD_INPUT, "%s names no items; give a file of ITEMS too", path);
    return inq_items_from_names(inq_conflicts_names(*hidden), items);
}

static inq_status find_always(const cli_call *call, const inq_names *names, GArray *always)
{
    for (const char *const *name = cli_list(call, "always"); *name; name++) {
        const uint32_t item = inq_names_find(names, *name);
        if (item == INQ_NONE)
            return CLI_FAIL(INQ_BAD_INPUT,
                            "--always '%s' is not among the items; list it there, at its place, "
                            "and give --always once for each name",
                            *name);
        g_array_append_val(always, item);
    }
    return INQ_OK;
}

static inq_status learn(cli_call *call)
{
    CLI_TRY(cli_pools_check(call, CLI_WORDS("round", "always", "needs", "first", "masked", "method",
                                            "factors", "forbid", "shuffle", "orders", "victim")));
    if (cli_given(call, "rounds") && cli_whole(call, "size") > 2)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "--rounds finds single items and pairs, so --size is 1 or 2");
    if (cli_given(call, "factors") || cli_given(call, "forbid"))
        return cli_factors_run(call);
    if (cli_order_given(call))
        return cli_order_conflicts(call);
    const char *simulated = cli_text(call, "simulate");
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_conflicts) hidden = NULL;
    g_autoptr(inq_needs) needs = NULL;
    g_autoptr(GArray) always = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    if (cli_operand(call, 0))
        CLI_TRY(cli_read_items(call, cli_operand(call, 0), &items));
    else if (!simulated)
        return CLI_FAIL(INQ_BAD_INPUT, "name the file of ITEMS, which lists one name a line");
    if (simulated)
        CLI_TRY(read_hidden(call, simulated, &items, &hidden));
    if (cli_given(call, "needs")) {
        g_autoptr(inq_source) source = NULL;
        CLI_TRY(cli_open(call, cli_text(call, "needs"), &source));
        CLI_TRY(inq_needs_read(source, inq_items_names(items), &needs));
    }
    CLI_TRY(find_always(call, inq_items_names(items), always));

    const inq_conflicts_options settings = {
        .method = (inq_conflicts_method)cli_choice(call, "method"),
        .size = (uint32_t)cli_whole(call, "size"),
        .max_items = (uint32_t)cli_whole(call, "max-items"),
        .first = cli_given(call, "first"),
        .masked = cli_given(call, "masked"),
        .always = (const uint32_t *)(void *)always->data,
        .always_size = always->len,
        .needs = needs,
    };
    cli_box box = {.ask = INQ_ASK_ANY, .items = items};
    if (hidden)
        CLI_TRY(inq_conflicts_simulate(hidden, &box.builtin));
    g_auto(cli_run) run = {0};
    g_autoptr(inq_conflicts) found = NULL;
    CLI_TRY(cli_run_begin(&run, call, &box));
    if (cli_given(call, "rounds"))
        return cli_pools_run(&run, settings.size == 1 ? INQ_POOLS_ITEMS : INQ_POOLS_CONFLICTS,
                             items);
    const inq_status status = inq_runner_conflicts(run.runner, &settings, &found);
    if (status == INQ_CONTRADICTION && g_str_has_prefix(inq_message(), "the black box fails"))
        g_string_append(
            run.advice,
            "--always puts an item into every run, and --invert swaps pass and failure.\n");
    cli_run_check(&run, status);
    if (found) {
        CLI_RUN_WRITE(&run, inq_conflicts_write, found);
        cli_conflicts_advise(&run, items, found);
    }
    return cli_run_end(&run);
}

const cli_command cli_conflicts_command = {
    .name = "conflicts",
    .summary = "find every minimal combination of items that fails",
    .usage = "ITEMS BOX",
    .description =
        "Runs a black box on subsets of the items, and prints each minimal combination\n"
        "that makes it fail: one a line, with tabs between the items. The list is\n"
        "complete up to --size, and larger combinations met on the way are printed too.\n"
        "It then names a few items to drop so that the rest pass, and the command that\n"
        "shows each conflict.\n",
    .box = "A command gets the items as arguments, at {} or else at the end, or one a line\n"
           "in the file at {file}. It exits with 0 if they pass, and 125 if it cannot tell.",
    .examples = "inquest conflicts options.txt -- gcc -c main.c {}\n"
                "inquest conflicts test-ids.txt --masked -- pytest -q\n"
                "inquest conflicts plugins.txt --needs needs.tsv -j 8 -- ./start.sh {file}\n"
                "inquest conflicts primers.txt --max-items 12 --rounds 3 --sheet plate.csv\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .omits = "field",
    .run = learn,
};
