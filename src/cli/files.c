#include "cli/files.h"

#include "cli/output.h"

#include <string.h>

inq_status cli_open(const cli_call *call, const char *path, inq_source **source)
{
    if (cli_given(call, "encoding"))
        CLI_TRY(cli_check_update(call, path, "its encoding, since results are UTF-8"));
    CLI_TRY(inq_source_open(path, source));
    return inq_source_set_encoding(*source, cli_text(call, "encoding"));
}

inq_status cli_read_items(const cli_call *call, const char *path, inq_items **items)
{
    g_autoptr(inq_source) source = NULL;
    CLI_TRY(cli_open(call, path, &source));
    CLI_TRY(inq_items_read(source, items));
    if (inq_source_note(source))
        cli_say("%s", inq_source_note(source));
    return INQ_OK;
}

static bool is_written(const cli_file *file)
{
    return file->use == CLI_FILE_OUTPUT || file->use == CLI_FILE_RECORD;
}

static bool is_standard_stream(const cli_file *file)
{
    return strcmp(file->path, "-") == 0;
}

static bool is_standard_input(const cli_file *file)
{
    return !is_written(file) && (is_standard_stream(file) || strcmp(file->path, "/dev/stdin") == 0);
}

bool cli_reads_standard_input(const cli_call *call)
{
    for (size_t i = 0; cli_file_at(call, i); i++)
        if (is_standard_input(cli_file_at(call, i)))
            return true;
    return false;
}

/* Standard input may come from a file, too. */
static bool overwrites(const cli_file *written, const cli_file *other)
{
    if (other == written || (is_written(other) && is_standard_stream(other)))
        return false;
    return inq_file_is_same(written->path, is_standard_input(other) ? "/dev/stdin" : other->path);
}

const char *cli_updated_input(const cli_call *call)
{
    const char *output = cli_text(call, "output");
    const cli_file *file;
    for (size_t i = 0; output && (file = cli_file_at(call, i)); i++)
        if (file->use == CLI_FILE_UPDATED && !is_standard_stream(file) &&
            inq_file_is_same(output, file->path))
            return file->path;
    return NULL;
}

inq_status cli_check_update(const cli_call *call, const char *path, const char *part)
{
    if (g_strcmp0(path, cli_updated_input(call)) != 0)
        return INQ_OK;
    return CLI_FAIL(INQ_BAD_INPUT, "--output would overwrite the input %s, and lose %s", path,
                    part);
}

static inq_status check_name(const cli_file *file)
{
    if (!*file->path || is_standard_stream(file) || g_file_test(file->path, G_FILE_TEST_IS_DIR))
        return CLI_FAIL(INQ_IO_FAILED, "--%s needs the name of a file, not '%s'", file->option,
                        file->path);
    if (g_regex_match_simple("\\.(xlsx?|ods)$", file->path, G_REGEX_RAW | G_REGEX_CASELESS, 0))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "--%s %s: inquest neither reads nor writes a workbook (.xlsx, .xls, .ods); "
                        "use CSV",
                        file->option, file->path);
    if (g_regex_match_simple(CLI_COMPRESSED_SUFFIX "$", file->path, G_REGEX_RAW, 0))
        return CLI_FAIL(INQ_BAD_INPUT,
                        "--%s %s: inquest writes no compressed files; name a plain one",
                        file->option, file->path);
    return INQ_OK;
}

static inq_status check_written(const cli_call *call, const cli_file *file)
{
    CLI_TRY(check_name(file));
    const bool is_result = strcmp(file->option, "output") == 0;
    const cli_file *other;
    for (size_t i = 0; (other = cli_file_at(call, i)); i++) {
        if (!overwrites(file, other) || (is_result && other->path == cli_updated_input(call)))
            continue;
        if (is_written(other))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s and --%s name the same file", file->option,
                            other->option);
        return CLI_FAIL(INQ_BAD_INPUT, "--%s would overwrite the input %s", file->option,
                        file->path);
    }

    /* A finished journal or sheet may be read-only, and says so itself if that matters. */
    return file->use == CLI_FILE_OUTPUT ? inq_file_check_writable(file->path) : INQ_OK;
}

inq_status cli_check_files(const cli_call *call)
{
    size_t standard_inputs = 0;
    const cli_file *file;
    for (size_t i = 0; (file = cli_file_at(call, i)); i++) {
        standard_inputs += is_standard_input(file);
        if (is_written(file) && !(file->use == CLI_FILE_OUTPUT && is_standard_stream(file)))
            CLI_TRY(check_written(call, file));
    }
    if (standard_inputs > 1)
        return CLI_FAIL(INQ_BAD_INPUT, "standard input can be read only once; name a file");
    return INQ_OK;
}

inq_status cli_check_listed_input(const cli_call *call, const char *path)
{
    const cli_file *file;
    for (size_t i = 0; (file = cli_file_at(call, i)); i++)
        if (is_written(file) && g_file_test(file->path, G_FILE_TEST_IS_REGULAR) &&
            inq_file_is_same(file->path, path))
            return CLI_FAIL(INQ_BAD_INPUT, "--%s would overwrite the input %s", file->option, path);
    return INQ_OK;
}

/* A journal or sheet needs no such check, since it refuses a file that holds anything else. */
inq_status cli_check_box_files(const cli_call *call, const inq_process_options *process,
                               const inq_items *items)
{
    const cli_file *file;
    for (size_t i = 0; call->box && (file = cli_file_at(call, i)); i++)
        if (file->use == CLI_FILE_OUTPUT && g_file_test(file->path, G_FILE_TEST_IS_REGULAR) &&
            inq_process_check_unnamed(process, items, file->path) != INQ_OK)
            return CLI_FAIL(INQ_BAD_INPUT, "--%s would overwrite %s", file->option, inq_message());
    return INQ_OK;
}
