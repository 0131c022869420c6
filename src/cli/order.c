#include "cli/order.h"

#include "cli/page.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_order, inq_order_free)

enum {
    MOST_LINES = 30 /* on the terminal; the report has them all */
};

bool cli_order_given(const cli_call *call)
{
    return cli_given(call, "shuffle") || cli_given(call, "orders") || cli_given(call, "victim");
}

static inq_status check_options(const cli_call *call)
{
    if (!cli_given(call, "shuffle"))
        return CLI_FAIL(INQ_BAD_INPUT, "--%s needs --shuffle",
                        cli_given(call, "victim") ? "victim" : "orders");
    const char *const *apply =
        CLI_WORDS("shuffle", "orders", "victim", "items", "first", "format", "html");
    for (const cli_option *option = call->command->options; option->name; option++)
        if (cli_given(call, option->name) && !g_strv_contains(apply, option->name))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s does not go with --shuffle", option->name);
    return INQ_OK;
}

static void show_commands(cli_run *run, const inq_items *items, const inq_order *found)
{
    json_t *lines = json_array();
    for (uint32_t i = 0; i < inq_order_size(found); i++) {
        const inq_order_finding finding = inq_order_at(found, i);
        const inq_question question = {INQ_ASK_ANY, .size = finding.size, .items = finding.items};
        g_autofree char *line = cli_shell_line(run->call, items, &question);
        if (!line || finding.role == INQ_ORDER_UNEXPLAINED)
            break;
        json_array_append_new(lines, json_string(line));
        const char *heading = finding.role == INQ_ORDER_BRITTLE ? "It passes in:" : "To reproduce:";
        if (i == 0)
            g_string_append_printf(run->advice, "%s\n", heading);
        if (i < MOST_LINES)
            g_string_append_printf(run->advice, "  %s\n", line);
        else if (i == MOST_LINES)
            g_string_append(run->advice, "  and more (see --report)\n");
    }
    json_object_set_new(run->details, "reproduce", lines);
}

/* A reduction stops at one sequence, and has no result without one. */
static inq_status shuffle(cli_call *call, const char *items_path, bool reduces)
{
    CLI_TRY(check_options(call));
    if (!items_path)
        return CLI_FAIL(INQ_BAD_INPUT, "--shuffle needs the file of ITEMS, with one name a line");
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_order) hidden = NULL;
    CLI_TRY(cli_read_items(call, items_path, &items));
    cli_box box = {.ask = INQ_ASK_ANY, .items = items};
    if (cli_given(call, "simulate")) {
        g_autoptr(inq_source) source = NULL;
        CLI_TRY(cli_open(call, cli_text(call, "simulate"), &source));
        CLI_TRY(inq_order_read(source, inq_items_names(items), &hidden));
        CLI_TRY(inq_order_simulate(hidden, &box.builtin));
    }

    const inq_shuffle_options settings = {.orders = (uint32_t)cli_whole(call, "orders"),
                                          .first = reduces || cli_given(call, "first"),
                                          .victim = cli_text(call, "victim")};
    g_auto(cli_run) run = {0};
    g_autoptr(inq_order) found = NULL;
    CLI_TRY(cli_run_begin(&run, call, &box));
    const bool is_finished = cli_run_check(&run, inq_runner_shuffle(run.runner, &settings, &found));
    if (found && reduces && inq_order_size(found) == 0) {
        if (is_finished)
            cli_run_check(&run, CLI_FAIL(INQ_BOX_BROKE,
                                         "no order failed, so there is nothing to reduce; try "
                                         "more --orders, or another --seed"));
    } else if (found) {
        const char *format = reduces ? "lines" : cli_format(call);
        if (cli_run_check(&run, inq_order_write(found, format, &run.text)) && run.wants_json)
            cli_run_check(&run, inq_order_write(found, "json", &run.json));
        show_commands(&run, items, found);
        cli_page_add_items(&run, inq_items_names(items));
    }
    return cli_run_end(&run);
}

inq_status cli_order_conflicts(cli_call *call)
{
    return shuffle(call, cli_operand(call, 0), false);
}

inq_status cli_order_reduce(cli_call *call, const char *items_path)
{
    return shuffle(call, items_path, true);
}
