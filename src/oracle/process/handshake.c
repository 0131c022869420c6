#include "oracle/process/handshake.h"

#include "io/items.h"

#include <glib.h>
#include <string.h>

enum {
    HANDSHAKE_VERSION = 1
};

static bool append(json_t *array, const char *string)
{
    return json_array_append_new(array, json_string(string)) == 0;
}

inq_status inq_handshake_write(const inq_process_options *options, const inq_items *items,
                               inq_text *text)
{
    g_autofree char *here = g_get_current_dir();
    json_auto_t *object = json_pack(
        "{si s[] s[] ss* sb sf si sb ss* ss* si ss* ss* sb}", "serve", HANDSHAKE_VERSION, "command",
        "items", "directory", options->directory ? options->directory : here, "worker",
        options->worker, "timeout", options->timeout, "on-timeout", (int)options->on_timeout,
        "invert", options->invert, "fail-status", options->fail_status, "fail-on", options->fail_on,
        "field", (int)options->field, "suffix", options->suffix, "file-name", options->file_name,
        "baseline", options->baseline != NULL);

    /* An item without fields is left out, since the server takes any name for an item. */
    g_autoptr(inq_names) lines = NULL;
    INQ_TRY(inq_items_lines(options->names_only ? NULL : items, &lines));
    bool made = true;
    for (uint32_t item = 0; made && item < inq_names_size(lines); item++)
        if (strchr(inq_names_at(lines, item), '\t'))
            made = append(json_object_get(object, "items"), inq_names_at(lines, item));
    for (const char *const *word = options->command; made && *word; word++)
        made = append(json_object_get(object, "command"), *word);
    g_autofree char *line = made ? json_dumps(object, JSON_COMPACT) : NULL;
    if (!line)
        return INQ_FAIL(INQ_BAD_INPUT, "cannot pass the black box to a launcher: is it UTF-8?");
    inq_text_format(text, "%s\n", line);
    return text->status;
}

inq_status inq_handshake_read(json_t *object, inq_process_options *options, const char ***command,
                              inq_items *items)
{
    json_t *words, *lines;
    int version, worker, on_timeout, invert, field, has_baseline = false;
    if (json_unpack(object, "{si so so s?s sb sF si sb s?s s?s si s?s s?s s?b}", "serve", &version,
                    "command", &words, "items", &lines, "directory", &options->directory, "worker",
                    &worker, "timeout", &options->timeout, "on-timeout", &on_timeout, "invert",
                    &invert, "fail-status", &options->fail_status, "fail-on", &options->fail_on,
                    "field", &field, "suffix", &options->suffix, "file-name", &options->file_name,
                    "baseline", &has_baseline) != 0 ||
        version != HANDSHAKE_VERSION)
        return INQ_FAIL(INQ_BAD_INPUT, "serve needs a black box, as in 'inquest serve -- CMD', or "
                                       "must be launched by the same version of inquest");
    static const inq_question stand_in; /* the client has the baseline itself */
    options->baseline = has_baseline ? &stand_in : NULL;
    options->worker = worker;
    options->on_timeout = (inq_on_timeout)on_timeout;
    options->invert = invert;
    options->field = (uint32_t)field;
    if (options->directory && !g_file_test(options->directory, G_FILE_TEST_IS_DIR))
        options->directory = NULL; /* a host that shares no files with the caller */

    INQ_TRY(INQ_NEW(*command, json_array_size(words) + 1));
    for (size_t i = 0; i < json_array_size(words); i++)
        (*command)[i] = json_string_value(json_array_get(words, i));
    options->command = *command;
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_is_string(json_array_get(lines, i)))
            INQ_TRY(inq_items_add_line(items, json_string_value(json_array_get(lines, i))));
    return INQ_OK;
}
