#include "cli/conflicts_advice.h"

#include <inttypes.h>
#include <string.h>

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

/* Adds the words, and then the items' names with something between them. */
static void add_names(GString *text, const char *words, const inq_conflicts *found,
                      const uint32_t *items, size_t size, const char *between)
{
    for (size_t i = 0; i < MIN(size, MOST_NAMES); i++)
        g_string_append_printf(text, "%s%s", i ? between : words,
                               inq_names_at(inq_conflicts_names(found), items[i]));
    if (size > MOST_NAMES)
        g_string_append_printf(text, " and %s more (see --report)",
                               CLI_COUNTED(size - MOST_NAMES, ""));
}

static void show_commands(cli_run *run, const inq_items *items, const inq_conflicts *found)
{
    json_t *lines = json_array();
    for (uint32_t i = 0; i < inq_conflicts_size(found); i++) {
        inq_question question = {.ask = INQ_ASK_ANY};
        question.items = inq_conflicts_witness(found, i, &question.size);
        g_autofree char *line = cli_shell_line(run->call, items, &question);
        if (!line)
            break;
        json_array_append_new(lines, json_string(line));
        if (i < MOST_LINES)
            g_string_append_printf(run->advice, "%s  %s\n", i ? "" : "To reproduce:\n", line);
    }
    end_lines(run->advice, json_array_size(lines));
    json_object_set_new(run->details, "reproduce", lines);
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
        add_names(advice, "Masking: ", found, items, size, " + ");
        add_names(advice, " fails, but passes beside ", found, mask, mask_size, " + ");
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
        add_names(advice, "Untested, since the black box cannot tell: ", found, items, size, " + ");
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
        add_names(advice, "Assumed, since the black box cannot tell otherwise: ", found,
                  needs + 2 * i, 2, " needs ");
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
    add_names(advice, "", found, drop, size, ", ");
    g_string_append_c(advice, '\n');
}

static void show_comments(const inq_conflicts *found, GString *advice)
{
    size_t size;
    const uint32_t *item;
    for (uint32_t i = 0; (item = inq_conflicts_at(found, i, &size)) && size == 1; i++) {
        const char *name = inq_names_at(inq_conflicts_names(found), *item);
        if (!strchr("#;", *name) && !g_str_has_prefix(name, "// "))
            continue;
        g_string_append_printf(advice,
                               "'%s' fails alone, and looks like a comment. Every line of ITEMS "
                               "is an item, so remove the comments.\n",
                               name);
        return;
    }
}

void cli_conflicts_advise(cli_run *run, const inq_items *items, const inq_conflicts *found)
{
    const inq_conflicts_evidence shown = inq_conflicts_shown(found);
    if (shown.none_fails)
        g_string_append(
            run->advice,
            "The black box fails without any item, yet passes with some. It "
            "may take none to mean all, as pytest does, so that answer was set aside.\n");
    show_commands(run, items, found);
    const bool masking = show_masking(found, run->advice);
    show_untested(found, run->advice);
    show_guessed_needs(found, run->advice);
    show_drop(found, run->advice);
    show_comments(found, run->advice);
    if (shown.size_limit)
        g_string_append_printf(run->advice,
                               "Large sets fail whatever they hold, as when time or memory runs "
                               "out. Next time, --max-items %" PRIu32
                               " spares the search for that.\n",
                               shown.size_limit);
    if (shown.all_pass && inq_conflicts_size(found) == 0 && run->call->box && !run->process.worker)
        g_string_append(run->advice,
                        "If you expected a failure, check that the command passes the items on, "
                        "starts afresh, and exits with a status other than 0 when it fails.\n");
    if (masking && !shown.unmasked)
        g_string_append(run->advice, "An item can mask a conflict between others. Such hidden "
                                     "conflicts were not sought; --masked seeks them.\n");
}
