#include "cli/reduce_output.h"

#include "cli/page.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BRIEF_SECONDS = 60 /* a longer run keeps its copy, in case the printed one is lost */
};

static GBytes *contents_of(const cli_reduce_output *o, const inq_reduction *result)
{
    if (!result->items)
        return g_bytes_new_static(result->bytes, result->size);
    GString *lines = g_string_new(NULL);
    for (size_t i = 0; i < result->size; i++)
        g_string_append_c(g_string_append(lines, inq_names_at(o->names, result->items[i])), '\n');
    return g_string_free_to_bytes(lines);
}

static bool is_standard_output(const char *path)
{
    return !path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0;
}

/* A stream can take only one result. */
static bool is_replaceable(const char *path)
{
    return !is_standard_output(path) &&
           !g_regex_match_simple("^/(dev/(std|fd/)|proc/self/fd/)", path, G_REGEX_RAW, 0) &&
           (g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_test(path, G_FILE_TEST_EXISTS));
}

static inq_status choose_path(cli_reduce_output *o)
{
    const char *output = cli_text(o->run->call, "output");
    if (is_replaceable(output)) {
        o->path = g_strdup(output);
        return INQ_OK;
    }
    g_autofree char *parent = g_build_filename(g_get_user_state_dir(), "inquest", NULL);
    g_autofree char *folder = g_build_filename(parent, "reduced-XXXXXX", NULL);
    if (g_mkdir_with_parents(parent, 0700) != 0 || !g_mkdtemp(folder))
        return CLI_FAIL(INQ_IO_FAILED,
                        "cannot keep the best result so far in %s: %s; name a file with -o", parent,
                        g_strerror(errno));
    g_autofree char *name = g_path_get_basename(o->input);
    o->path = g_build_filename(folder, name, NULL);
    o->folder = g_steal_pointer(&folder);
    g_autofree char *note = g_strconcat("keeping the best result so far in ", o->path, NULL);
    cli_progress_note(&o->run->progress, note, NULL);
    return INQ_OK;
}

static inq_status write_bytes(const char *path, GBytes *contents)
{
    gsize size;
    const char *bytes = g_bytes_get_data(contents, &size);
    if (!is_standard_output(path))
        return inq_file_write_bytes(path, bytes, size);
    const bool leaves_line_open = size && bytes[size - 1] != '\n' && isatty(STDOUT_FILENO);
    if (fwrite(bytes, 1, size, stdout) != size || (leaves_line_open && putchar('\n') == EOF) ||
        fflush(stdout) != 0)
        return CLI_FAIL(INQ_IO_FAILED, "cannot write the result: %s", g_strerror(errno));
    return INQ_OK;
}

inq_status cli_reduce_save(void *output, const inq_reduction *best)
{
    cli_reduce_output *o = output;
    if (!o->path) {
        CLI_TRY(choose_path(o));
        if (o->run->oracle)
            o->first_errors = g_strdup(inq_oracle_facts(o->run->oracle).standard_error);
    }
    g_autoptr(GBytes) contents = contents_of(o, best);
    return write_bytes(o->path, contents);
}

/* The items' names, the text, or an object with any other bytes in Base64. */
static inq_status write_json(const cli_reduce_output *o, const inq_reduction *result, char **text)
{
    json_auto_t *value = result->items ? json_array() : json_stringn(result->bytes, result->size);
    for (size_t i = 0; result->items && i < result->size; i++)
        json_array_append_new(value, json_string(inq_names_at(o->names, result->items[i])));
    if (!result->items && (!value || result->by == INQ_REDUCE_BYTES)) {
        g_autofree char *base64 = g_base64_encode((const guchar *)result->bytes, result->size);
        json_decref(value);
        value = json_pack("{ss}", "base64", base64);
    }
    g_autofree char *json = json_dumps(value, JSON_ENCODE_ANY);
    return json ? inq_string_copy(json, text)
                : CLI_FAIL(INQ_NO_MEMORY, "out of memory, writing the report");
}

static void add_to_page(const cli_reduce_output *o, const inq_reduction *result)
{
    g_autoptr(GBytes) contents = contents_of(o, result);
    g_autofree char *input = g_path_get_basename(o->input);
    g_autofree char *name = g_strconcat("reduced-", input, NULL);
    gsize size;
    const char *bytes = g_bytes_get_data(contents, &size);
    cli_page_add_file(o->run, name, size ? bytes : "", size);
    if (result->items)
        cli_page_add_items(o->run, o->names);
}

inq_status cli_reduce_finish(cli_reduce_output *o, const inq_reduction *result)
{
    cli_run *run = o->run;
    const char *output = cli_text(run->call, "output");
    const bool prints =
        result && o->folder && (output || result->by != INQ_REDUCE_BYTES || !isatty(STDOUT_FILENO));
    if (result && run->wants_json)
        CLI_TRY(write_json(o, result, &run->json));
    if (result && run->page)
        add_to_page(o, result);
    if (prints) {
        g_autoptr(GBytes) contents = contents_of(o, result);
        cli_progress_end(&run->progress);
        CLI_TRY(write_bytes(output, contents));
    }
    if (prints && run->status == INQ_OK &&
        inq_runner_outcome(run->runner)->seconds < BRIEF_SECONDS) {
        unlink(o->path);
        rmdir(o->folder);
    } else if (o->path && (o->folder || run->status != INQ_OK)) {
        g_string_append_printf(run->advice, "the %s is in %s\n",
                               run->status == INQ_OK ? "result" : "best result so far", o->path);
    }
    return INQ_OK;
}

void cli_reduce_output_clear(cli_reduce_output *o)
{
    g_free(o->path);
    g_free(o->folder);
    g_free(o->first_errors);
}
