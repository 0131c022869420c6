#include "cli/box.h"

#include "cli/output.h"

#include <inttypes.h>
#include <string.h>
#include <sys/resource.h>

bool cli_has_outside_box(const cli_call *call)
{
    return call->box || cli_given(call, "worker") || cli_given(call, "sheet") ||
           cli_given(call, "interactive");
}

static inq_status refuse(const cli_call *call, const char *const *options, const char *reason)
{
    for (; *options; options++)
        if (cli_given(call, *options))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s %s", *options, reason);
    return INQ_OK;
}

inq_status cli_box_check(const cli_call *call, bool has_builtin)
{
    if (call->box ? !call->box[0] : cli_given(call, "worker"))
        return CLI_FAIL(INQ_BAD_INPUT, "give the black box's command after --");
    const int boxes = has_builtin + (call->box != NULL) + cli_given(call, "sheet") +
                      cli_given(call, "interactive");
    if (boxes != 1)
        return CLI_FAIL(INQ_BAD_INPUT,
                        "name %s black box: -- CMD, --worker -- CMD, --simulate FILE, --sheet FILE "
                        "or --interactive",
                        boxes ? "only one" : "a");
    if (!call->box)
        CLI_TRY(refuse(call, CLI_WORDS("launcher", "timeout", "on-timeout", "invert"),
                       "applies only to a command or a worker"));
    if (!call->box || cli_given(call, "worker"))
        CLI_TRY(refuse(call, CLI_WORDS("fail-status", "fail-on", "field"),
                       "applies only to a command that runs once a question"));
    if (!cli_given(call, "timeout"))
        CLI_TRY(refuse(call, CLI_WORDS("on-timeout"), "needs --timeout"));
    if (cli_given(call, "sheet"))
        CLI_TRY(refuse(call, CLI_WORDS("journal"), "is not needed: a sheet is its own journal"));
    return INQ_OK;
}

inq_status cli_box_check_kind(const cli_call *call, inq_ask ask)
{
    if (inq_ask_answer_type(ask) == INQ_ANSWER_YES_OR_NO)
        return refuse(call, CLI_WORDS("field"), "applies only where the answer is a number");
    if (cli_choice(call, "on-timeout") == INQ_TIMEOUT_FAIL)
        return CLI_FAIL(INQ_BAD_INPUT, "a number cannot fail: use --on-timeout skip or stop");
    return refuse(call, CLI_WORDS("fail-status", "fail-on", "invert"),
                  "applies only where the answer is yes or no");
}

static inq_on_timeout on_timeout_of(const cli_call *call, const cli_box *box)
{
    const bool skips =
        box->baseline && cli_given(call, "timeout") && !cli_given(call, "on-timeout");
    return skips ? INQ_TIMEOUT_SKIP : (inq_on_timeout)cli_choice(call, "on-timeout");
}

inq_process_options cli_box_process(const cli_call *call, const cli_box *box)
{
    const char *const *launchers = cli_list(call, "launcher");
    return (inq_process_options){
        .command = box->command ? box->command : call->box,
        .worker = cli_given(call, "worker"),
        .jobs = cli_given(call, "jobs") ? (uint32_t)cli_whole(call, "jobs")
                                        : MAX(g_strv_length((char **)launchers), 1),
        .timeout = cli_real(call, "timeout"),
        .on_timeout = on_timeout_of(call, box),
        .invert = cli_given(call, "invert"),
        .fail_status = cli_text(call, "fail-status"),
        .fail_on = cli_text(call, "fail-on"),
        .field = (uint32_t)cli_whole(call, "field"),
        .suffix = box->suffix,
        .file_name = box->file_name,
        .baseline = box->baseline,
        .names_only = box->names_only,
        .launchers = launchers,
        .program = call->words[0], /* found as we were: on the PATH, or from this folder */
    };
}

void cli_box_allow_jobs(uint32_t jobs)
{
    /* No more than they need: children inherit the limit, and some cannot cope with a high one. */
    const rlim_t needed = 4 * (rlim_t)jobs + 64;
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0 && limit.rlim_cur < needed) {
        limit.rlim_cur = MIN(needed, limit.rlim_max);
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

char *cli_shell_line(const cli_call *call, const inq_items *items, const inq_question *question)
{
    const inq_process_options options = cli_box_process(call, &(cli_box){0});
    g_autoptr(cli_string) line = NULL;
    if (!call->box || options.worker ||
        inq_process_shell_line(&options, items, question, &line) != INQ_OK)
        return NULL;
    return g_strdup(line);
}

static void add_option(GString *identity, const cli_call *call, const char *option)
{
    if (!cli_given(call, option))
        return;
    g_string_append_printf(identity, "%s--%s", identity->len ? " " : "", option);
    if (*cli_text(call, option))
        cli_add_shell_word(identity, cli_text(call, option));
}

/* A file that answers is known by what it holds, since that is what changes. */
static void add_file(GString *identity, const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : g_bytes_new(NULL, 0);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    g_string_append_printf(identity, "%sthe file with SHA-256 %s", identity->len ? " " : "",
                           digest);
}

char *cli_box_identity(const cli_call *call, const cli_box *box)
{
    GString *identity = g_string_new(box->meaning);
    if (box->builtin) {
        const uint64_t digest = box->input ? inq_input_digest(box->input) : 0;
        if (digest)
            g_string_append_printf(identity, " the files with digest %016" PRIx64, digest);
        else
            add_file(identity, box->input ? cli_operand(call, 0) : cli_text(call, "simulate"));
        add_option(identity, call, "header");
    }
    const char *const *option =
        CLI_WORDS("interactive", "worker", "fail-status", "fail-on", "invert", "field");
    for (; *option; option++)
        add_option(identity, call, *option);
    if (on_timeout_of(call, box) != INQ_TIMEOUT_STOP) {
        add_option(identity, call, "timeout");
        add_option(identity, call, "on-timeout");
    }
    if (call->box && box->suffix && *box->suffix) {
        cli_add_shell_word(identity, "--suffix");
        cli_add_shell_word(identity, box->suffix);
    }
    for (const char *const *word = call->box ? call->box - 1 : NULL; word && *word; word++)
        cli_add_shell_word(identity, *word);
    return g_string_free(identity, FALSE);
}
