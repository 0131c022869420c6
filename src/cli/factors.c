#include "cli/factors.h"

#include <inquest/factors.h>

#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_factors, inq_factors_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(inq_factor_conflicts, inq_factor_conflicts_free)

enum {
    MOST_LINES = 30 /* of a list on the terminal; the report has them all */
};

/* ---- Advice ---- */

typedef struct {
    cli_run *run;
    const inq_items *items;
} factor_advice;

typedef const uint32_t *conflict_list(const inq_conflicts *conflicts, uint32_t index, size_t *size);

static char *join_names(const inq_items *items, const uint32_t *values, size_t size,
                        const char *between)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < size; i++)
        g_string_append_printf(text, "%s%s", i ? between : "",
                               inq_names_at(inq_items_names(items), values[i]));
    return g_string_free(text, FALSE);
}

/* The command that runs the configuration, or else its values. */
static char *spell_run(const factor_advice *advice, const uint32_t *values, size_t size)
{
    const inq_question question = {.ask = INQ_ASK_ANY, .size = size, .items = values};
    char *line = cli_shell_line(advice->run->call, advice->items, &question);
    return line ? line : join_names(advice->items, values, size, " ");
}

static void add_line(GString *text, const char *heading, uint32_t index, const char *line)
{
    if (index < MOST_LINES)
        g_string_append_printf(text, "%s  %s\n", index ? "" : heading, line);
    else if (index == MOST_LINES)
        g_string_append(text, "  and more (see --report)\n");
}

static void show_witnesses(const factor_advice *advice, const inq_conflicts *conflicts)
{
    json_t *lines = json_array();
    for (uint32_t i = 0; i < inq_conflicts_size(conflicts); i++) {
        size_t size;
        const uint32_t *values = inq_conflicts_witness(conflicts, i, &size);
        g_autofree char *line = spell_run(advice, values, size);
        add_line(advice->run->advice, "To reproduce:\n", i, line);
        if (advice->run->call->box && !advice->run->process.worker)
            json_array_append_new(lines, json_string(line));
    }
    json_object_set_new(advice->run->details, "reproduce", lines);
}

static void show_list(const factor_advice *advice, const char *heading,
                      const inq_conflicts *conflicts, conflict_list *list_at)
{
    size_t size;
    const uint32_t *values;
    for (uint32_t i = 0; i <= MOST_LINES && (values = list_at(conflicts, i, &size)); i++) {
        g_autofree char *line = join_names(advice->items, values, size, " + ");
        add_line(advice->run->advice, heading, i, line);
    }
}

static void advise(const factor_advice *advice, const inq_factors *factors,
                   const inq_factor_conflicts *found)
{
    GString *text = advice->run->advice;
    const inq_conflicts *conflicts = inq_factor_conflicts_list(found);
    show_witnesses(advice, conflicts);
    show_list(advice, "Untested, since the black box cannot tell:\n", conflicts,
              inq_conflicts_untested);
    show_list(advice, "Implied, since every configuration with these holds one of the above:\n",
              inq_factor_conflicts_implied(found), inq_conflicts_at);
    size_t size;
    const uint32_t *drop = inq_conflicts_drop(conflicts, &size);
    if (size > 0) {
        g_autofree char *names = join_names(advice->items, drop, size, ", ");
        g_string_append_printf(text, "Drop %s and the rest hold no known conflict: %s\n",
                               CLI_COUNTED(size, "value"), names);
    }
    const uint32_t *passing = inq_factor_conflicts_passing(found);
    if (passing) {
        g_autofree char *line = spell_run(advice, passing, inq_factors_size(factors));
        add_line(text, "This passes:\n", 0, line);
    }
    if (inq_conflicts_size(conflicts) == 0 && advice->run->status == INQ_OK &&
        advice->run->call->box)
        g_string_append(text,
                        "If you expected a failure, check that the black box uses the values, "
                        "which come as FACTOR=VALUE.\n");
}

/* ---- The command ---- */

/* Names the options that apply, so that one which the command gains later is not ignored. */
static inq_status check_options(const cli_call *call)
{
    const char *const *fitting = CLI_WORDS("factors", "forbid", "size", "first", "format", "html");
    if (!cli_given(call, "factors"))
        return CLI_FAIL(INQ_BAD_INPUT, "--forbid needs --factors");
    if (cli_operand(call, 0))
        return CLI_FAIL(INQ_BAD_INPUT, "--factors takes the place of ITEMS; give only one");
    for (const cli_option *option = call->command->options; option->name; option++)
        if (cli_given(call, option->name) && !g_strv_contains(fitting, option->name))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s does not go with --factors", option->name);
    return INQ_OK;
}

static inq_status read_combinations(const cli_call *call, const char *option,
                                    const inq_factors *factors, inq_conflicts **combinations)
{
    if (!cli_given(call, option))
        return INQ_OK;
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, option), &source));
    return inq_conflicts_read(source, NULL, inq_factors_names(factors), combinations);
}

inq_status cli_factors_run(cli_call *call)
{
    g_autoptr(inq_source) source = NULL;
    g_autoptr(inq_factors) factors = NULL;
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_conflicts) forbidden = NULL;
    g_autoptr(inq_conflicts) hidden = NULL;
    CLI_TRY(check_options(call));
    CLI_TRY(cli_open(call, cli_text(call, "factors"), &source));
    CLI_TRY(inq_factors_read(source, &factors));
    CLI_TRY(inq_items_from_names(inq_factors_names(factors), &items));
    CLI_TRY(read_combinations(call, "forbid", factors, &forbidden));
    CLI_TRY(read_combinations(call, "simulate", factors, &hidden));

    const inq_factors_options settings = {.size = (uint32_t)cli_whole(call, "size"),
                                          .first = cli_given(call, "first"),
                                          .forbidden = forbidden};
    cli_box box = {.ask = INQ_ASK_ANY, .items = items};
    if (hidden)
        CLI_TRY(inq_conflicts_simulate(hidden, &box.builtin));
    g_auto(cli_run) run = {0};
    g_autoptr(inq_factor_conflicts) found = NULL;
    CLI_TRY(cli_run_begin(&run, call, &box));
    cli_run_check(&run, inq_runner_factor_conflicts(run.runner, factors, &settings, &found));
    if (found) {
        CLI_RUN_WRITE(&run, inq_factor_conflicts_write, found);
        advise(&(factor_advice){&run, items}, factors, found);
    }
    return cli_run_end(&run);
}
