#include "cli/order.h"
#include "cli/reduce_output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    LARGEST_FILE = 1 << 30,
    CANNOT_TELL = 125
};

static const cli_option options[] = {
    CLI_INPUT("items", "ITEMS", "reduce this list, one item a line, in place of a FILE"),
    CLI_CHOICE("by", inq_reduce_by_names, "what to cut FILE into", .fallback = "auto"),
    CLI_ORDER_OPTIONS,
    CLI_OUTPUT("html", "FILE", "also show the result on a page"),
    {NULL},
};

/* ---- Advice ---- */

static const char *why_no_failure(const cli_call *call, int status)
{
    if (status < 0)
        return "if the hang is the failure, add --on-timeout fail";
    if (cli_given(call, "invert"))
        return "under --invert, it is status 0 that shows the failure";
    if (status == 0)
        return "if that shows the failure, as in a script for C-Reduce or C-Vise, add --invert";
    if (status == CANNOT_TELL)
        return "that means \"cannot tell\"";
    return cli_given(call, "fail-on") ? "its output must also match --fail-on"
                                      : "if that is the failure, name it with --fail-status";
}

/* The letters of the last line that has any, without its paths, which differ from run to run. */
static char *gist_of(const char *errors)
{
    g_autoptr(GRegex) noise = g_regex_new("\\S*/\\S*|[^A-Za-z\\n]", G_REGEX_RAW, 0, NULL);
    g_autofree char *letters = g_regex_replace_literal(noise, errors, -1, 0, "", 0, NULL);
    const char *line = strrchr(g_strchomp(letters), '\n');
    return g_strdup(line ? line + 1 : letters);
}

/* Most programs end every error with one status, which then guards against nothing. */
static void warn_of_slip(const cli_reduce_output *output, const char *errors)
{
    const cli_call *call = output->run->call;
    if (!output->first_errors || cli_given(call, "fail-on") || cli_given(call, "invert") ||
        cli_given(call, "reliable"))
        return;
    g_autofree char *first = gist_of(output->first_errors), *last = gist_of(errors ? errors : "");
    const char *line = errors ? strrchr(errors, '\n') : NULL;
    if (strcmp(first, last) != 0)
        g_string_append_printf(output->run->advice,
                               "this may be another failure than the input's, as %s%s\n"
                               "to hold on to one, give a part of its message to --fail-on\n",
                               errors ? "its last line is now: "
                                      : "it writes nothing on its standard error now",
                               line     ? line + 1
                               : errors ? errors
                                        : "");
}

static inq_status finish(cli_reduce_output *output, inq_status status, inq_reduction *result)
{
    cli_run *run = output->run;
    const inq_facts *facts = &inq_runner_outcome(run->runner)->facts;
    if (cli_run_check(run, status))
        warn_of_slip(output, facts->standard_error);
    if (status == INQ_BOX_BROKE && !output->path && facts->questions && run->call->box &&
        !run->process.worker) {
        g_autofree char *how = g_strdup_printf("status %d", facts->exit_status);
        g_string_append_printf(run->advice, "the command ended with %s; %s\n",
                               facts->exit_status < 0 ? "a time-out" : how,
                               why_no_failure(run->call, facts->exit_status));
    }
    cli_run_check(run, cli_reduce_finish(output, result));
    inq_reduction_free(result);
    return cli_run_end(run);
}

/* ---- A list ---- */

static inq_status simulate(const cli_call *call, const inq_items *items, inq_conflicts **hidden,
                           inq_oracle **oracle)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, cli_text(call, "simulate"), &source));
    CLI_TRY(inq_conflicts_read(source, NULL, inq_items_names(items), hidden));
    return inq_conflicts_simulate(*hidden, oracle);
}

static inq_status reduce_items(cli_call *call, const char *path)
{
    g_autoptr(inq_items) items = NULL;
    g_autoptr(inq_conflicts) hidden = NULL;
    CLI_TRY(cli_read_items(call, path, &items));
    const uint32_t size = inq_names_size(inq_items_names(items));
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t item = 0; item < size; item++)
        g_array_append_val(all, item);
    const inq_question baseline = {INQ_ASK_ANY, .size = size, .items = (void *)all->data};
    cli_box box = {INQ_ASK_ANY, items, .meaning = "reduce", .baseline = &baseline};
    if (cli_given(call, "simulate"))
        CLI_TRY(simulate(call, items, &hidden, &box.builtin));

    g_auto(cli_run) run = {0};
    g_auto(cli_reduce_output) output = {&run, inq_items_names(items), path};
    const inq_reduce_options settings = {.improved = cli_reduce_save, .context = &output};
    inq_reduction *result;
    CLI_TRY(cli_run_begin(&run, call, &box));
    const inq_status status = inq_runner_reduce_items(run.runner, &settings, &result);
    return finish(&output, status, result);
}

/* ---- A file ---- */

/* As it is: the failure may hang on its line ends, its encoding or its compression. */
static inq_status read_bytes(const char *path, GString *bytes)
{
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "re");
    char chunk[1 << 16];
    for (size_t size;
         file && bytes->len <= LARGEST_FILE && (size = fread(chunk, 1, sizeof chunk, file));)
        g_string_append_len(bytes, chunk, (gssize)size);
    const int error = !file || ferror(file) ? errno : 0;
    if (file && file != stdin)
        fclose(file);
    return error ? CLI_FAIL(INQ_IO_FAILED, "cannot read %s: %s", path, g_strerror(error)) : INQ_OK;
}

/* An argument that names the input would have the command read the original for ever. */
static GStrv with_placeholders(const char *const *command, const char *path)
{
    GStrv words = g_strdupv((char **)command);
    for (char **word = words; word && *word; word++) {
        if (inq_file_is_same(*word, path)) {
            g_free(*word);
            *word = g_strdup("{file}");
        }
    }
    return words;
}

static inq_status reduce_file(cli_call *call, const char *path)
{
    for (const char *const *option =
             CLI_WORDS("shuffle", "orders", "victim", "simulate", "encoding");
         *option; option++)
        if (cli_given(call, *option))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s applies only to --items", *option);
    g_autoptr(GString) bytes = g_string_new(NULL);
    g_autoptr(cli_string) text = NULL;
    const inq_reduce_by by = (inq_reduce_by)cli_choice(call, "by");
    inq_question baseline;
    CLI_TRY(read_bytes(path, bytes));
    CLI_TRY(inq_reduce_file_question(bytes->str, bytes->len, by, &baseline, &text));
    g_autofree char *name = g_path_get_basename(strcmp(path, "-") == 0 ? "input" : path);
    g_autofree char *meaning = g_strconcat("reduce ", name, NULL);
    g_auto(GStrv) command = cli_given(call, "worker") ? NULL : with_placeholders(call->box, path);
    const cli_box box = {baseline.ask, .meaning = meaning, .file_name = name, .baseline = &baseline,
                         .command = (const char *const *)command};

    g_auto(cli_run) run = {0};
    g_auto(cli_reduce_output) output = {&run, .input = name};
    const inq_reduce_options settings = {.by = by, .improved = cli_reduce_save, .context = &output};
    inq_reduction *result;
    CLI_TRY(cli_run_begin(&run, call, &box));
    const inq_status status =
        inq_runner_reduce_file(run.runner, bytes->str, bytes->len, &settings, &result);
    return finish(&output, status, result);
}

static inq_status reduce(cli_call *call)
{
    const char *file = cli_operand(call, 0), *items = cli_text(call, "items");
    if (!file == !items)
        return CLI_FAIL(INQ_BAD_INPUT, "name either a FILE to reduce, or a list with --items");
    if (file)
        return reduce_file(call, file);
    if (cli_given(call, "by"))
        return CLI_FAIL(INQ_BAD_INPUT, "--by applies only to a FILE");
    return cli_order_given(call) ? cli_order_reduce(call, items) : reduce_items(call, items);
}

const cli_command cli_reduce_command = {
    .name = "reduce",
    .summary = "find the smallest input that still fails",
    .usage = "FILE -- CMD\n--items ITEMS BOX",
    .description = "Runs a command on ever smaller versions of FILE, and prints the smallest that\n"
                   "still fails with the same status. Text is cut by brackets, indentation, lines\n"
                   "and tokens, a unified diff by files and hunks, and any other file by bytes.\n"
                   "FILE itself is never changed, and the best result so far is always on disk.\n"
                   "\n"
                   "{file} in the command is the path of the smaller version. Without it, the\n"
                   "command runs in a fresh folder that holds that version under FILE's own name.\n"
                   "A run that takes ten times as long as the first, or longer than --timeout,\n"
                   "counts as \"cannot tell\".\n",
    .box = "The command exits with 0 if the failure is gone, and 125 if it cannot tell.\n"
           "Under --items it gets the items at {}, or else at the end.",
    .examples = "inquest reduce crash.c --fail-on 'internal compiler' -- gcc -c {file}\n"
                "inquest reduce crash.c -o small.c -j 8 --invert -- ./cvise-script.sh\n"
                "inquest reduce change.diff -- ./apply-and-test.sh {file}\n"
                "inquest reduce --items options.txt -- gcc -c main.c {}\n",
    .most_operands = 1,
    .options = options,
    .learns = true,
    .omits = "field" CLI_PLATE_OPTIONS,
    .run = reduce,
};
