#include "oracle/process/handshake.h"

#include "io/items.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    HANDSHAKE_VERSION = 1
};

static bool append(json_t *array, const char *string)
{
    return json_array_append_new(array, json_string(string)) == 0;
}

/* An item without fields is left out, since the server takes any name for an item. */
static inq_status append_item(void *array, char *line)
{
    return !strchr(line, '\t') || append(array, line) ? INQ_OK : INQ_BAD_INPUT;
}

inq_status inq_handshake_write(const inq_process_options *options, const inq_items *items,
                               inq_text *text)
{
    g_autofree char *here = g_get_current_dir();
    json_t *object = json_pack(
        "{si s[] s[] ss* sb sf si sb ss* ss* si ss*}", "serve", HANDSHAKE_VERSION, "command",
        "items", "directory", options->directory ? options->directory : here, "worker",
        options->worker, "timeout", options->timeout, "on-timeout", (int)options->on_timeout,
        "invert", options->invert, "fail-status", options->fail_status, "fail-on", options->fail_on,
        "field", (int)options->field, "suffix", options->suffix);
    bool made =
        options->names_only ||
        inq_items_visit_lines(items, append_item, json_object_get(object, "items")) == INQ_OK;
    for (const char *const *word = options->command; made && *word; word++)
        made = append(json_object_get(object, "command"), *word);
    char *line = made ? json_dumps(object, JSON_COMPACT) : NULL;
    json_decref(object);
    if (!line)
        return INQ_FAIL(INQ_BAD_INPUT, "cannot pass the black box to a launcher: is it UTF-8?");
    inq_text_format(text, "%s\n", line);
    free(line);
    return text->status;
}

static inq_status read_items(const json_t *lines, inq_items *items)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        const char *string = json_string_value(json_array_get(lines, i));
        char *line;
        INQ_TRY(inq_string_copy(string ? string : "", &line));
        const inq_status status = inq_items_add_line(items, line);
        inq_free(line);
        INQ_TRY(status);
    }
    return INQ_OK;
}

inq_status inq_handshake_read(json_t *object, inq_handshake *handshake, inq_items *items)
{
    inq_process_options *options = &handshake->options;
    json_t *command, *lines;
    int version, worker, on_timeout, invert, field;
    if (json_unpack(object, "{si so so s?s sb sF si sb s?s s?s si s?s}", "serve", &version,
                    "command", &command, "items", &lines, "directory", &options->directory,
                    "worker", &worker, "timeout", &options->timeout, "on-timeout", &on_timeout,
                    "invert", &invert, "fail-status", &options->fail_status, "fail-on",
                    &options->fail_on, "field", &field, "suffix", &options->suffix) != 0 ||
        version != HANDSHAKE_VERSION)
        return INQ_FAIL(INQ_BAD_INPUT, "serve needs a black box, as in 'inquest serve -- CMD', or "
                                       "must be launched by the same version of inquest");
    options->worker = worker;
    options->on_timeout = (inq_on_timeout)on_timeout;
    options->invert = invert;
    options->field = (uint32_t)field;
    if (options->directory && !g_file_test(options->directory, G_FILE_TEST_IS_DIR))
        options->directory = NULL; /* a host that shares no files with the caller */

    for (size_t i = 0; i <= json_array_size(command); i++)
        INQ_TRY(INQ_PUSH(handshake->command, json_string_value(json_array_get(command, i))));
    options->command = handshake->command.at;
    return read_items(lines, items);
}
