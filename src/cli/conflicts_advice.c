#include "cli/conflicts_advice.h"

#include "cli/box.h"

/* On the terminal; the report has them all. */
enum {
    MOST_LINES = 30,
    MOST_NAMES = 40,
};

/* Ends a list of which only the first lines were shown. */
static void end_lines(GString *text, size_t lines)
{
    if (lines > MOST_LINES)
        g_string_append_printf(text, "  and %s more (see --report)\n",
                               CLI_COUNTED(lines - MOST_LINES, ""));
}

static void add_names(GString *text, const inq_conflicts *found, const uint32_t *items, size_t size,
                      const char *between)
{
    for (size_t i = 0; i < MIN(size, MOST_NAMES); i++)
        g_string_append_printf(text, "%s%s", i ? between : "",
                               inq_names_at(inq_conflicts_names(found), items[i]));
    if (size > MOST_NAMES)
        g_string_append_printf(text, " and %s more (see --report)",
                               CLI_COUNTED(size - MOST_NAMES, ""));
}

static void show_commands(const cli_call *call, const inq_items *items, const inq_conflicts *found,
                          cli_result *result)
{
    json_t *lines = json_array();
    for (uint32_t i = 0; i < inq_conflicts_size(found); i++) {
        inq_question question = {.ask = INQ_ASK_ANY};
        question.items = inq_conflicts_witness(found, i, &question.size);
        g_autofree char *line = cli_shell_line(call, items, &question);
        if (!line)
            break;
        json_array_append_new(lines, json_string(line));
        if (i < MOST_LINES)
            g_string_append_printf(result->advice, "%s  %s\n", i ? "" : "To reproduce:\n", line);
    }
    end_lines(result->advice, json_array_size(lines));
    json_object_set_new(result->details, "reproduce", lines);
}

/* Returns whether there is any. */
static bool show_masking(const inq_conflicts *found, GString *advice)
{
    uint32_t masked = 0;
    for (uint32_t i = 0; i < inq_conflicts_size(found); i++) {
        size_t size, mask_size;
        const uint32_t *items = inq_conflicts_at(found, i, &size);
        const uint32_t *mask = inq_conflicts_mask(found, i, &mask_size);
        if (mask_size == 0 || masked++ >= MOST_LINES)
            continue;
        g_string_append(advice, "Masking: ");
        add_names(advice, found, items, size, " + ");
        g_string_append(advice, " fails, but passes beside ");
        add_names(advice, found, mask, mask_size, " + ");
        g_string_append_c(advice, '\n');
    }
    end_lines(advice, masked);
    return masked > 0;
}

static void show_untested(const inq_conflicts *found, GString *advice)
{
    size_t size;
    uint32_t count = 0;
    for (const uint32_t *items; (items = inq_conflicts_untested(found, count, &size));) {
        if (count++ >= MOST_LINES)
            continue;
        g_string_append(advice, "Untested, since the black box cannot tell: ");
        add_names(advice, found, items, size, " + ");
        g_string_append_c(advice, '\n');
    }
    end_lines(advice, count);
    if (count > 0)
        g_string_append(advice,
                        "If such an item needs another, say so with --needs or --always.\n");
}

static void show_guessed_needs(const inq_conflicts *found, GString *advice)
{
    size_t pairs;
    const uint32_t *needs = inq_conflicts_guessed_needs(found, &pairs);
    for (size_t i = 0; i < MIN(pairs, MOST_LINES); i++) {
        g_string_append(advice, "Assumed, since the black box cannot tell otherwise: ");
        add_names(advice, found, needs + 2 * i, 2, " needs ");
        g_string_append_c(advice, '\n');
    }
    end_lines(advice, pairs);
}

static void show_drop(const inq_conflicts *found, GString *advice)
{
    size_t size;
    const uint32_t *drop = inq_conflicts_drop(found, &size);
    if (size == 0)
        return;
    g_string_append_printf(advice, "Drop %s and the rest %s: ", CLI_COUNTED(size, "item"),
                           inq_conflicts_shown(found).drop_confirmed
                               ? "pass, as a run confirmed"
                               : "hold no known conflict, though no run has confirmed it");
    add_names(advice, found, drop, size, ", ");
    g_string_append_c(advice, '\n');
}

void cli_conflicts_advise(const cli_call *call, const inq_items *items, const inq_conflicts *found,
                          cli_result *result)
{
    const inq_conflicts_evidence shown = inq_conflicts_shown(found);
    if (shown.none_fails)
        g_string_append(
            result->advice,
            "The black box fails without any item, yet passes with some. It "
            "may take none to mean all, as pytest does, so that answer was set aside.\n");
    show_commands(call, items, found, result);
    const bool masking = show_masking(found, result->advice);
    show_untested(found, result->advice);
    show_guessed_needs(found, result->advice);
    show_drop(found, result->advice);
    if ((masking || shown.all_pass) && !cli_given(call, "masked"))
        g_string_append(result->advice, "An item can mask a conflict between others. Such hidden "
                                        "conflicts were not sought; --masked seeks them.\n");
}
