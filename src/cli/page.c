#include "cli/page.h"

#include <inquest/page.h>

#include <string.h>

void cli_page_add(cli_run *run, const char *key, json_t *value)
{
    json_object_set_new(run->page, key, value);
}

void cli_page_add_items(cli_run *run, const inq_names *names)
{
    if (!run->page)
        return;
    json_t *list = json_array();
    for (uint32_t item = 0; item < inq_names_size(names); item++)
        json_array_append_new(list, json_string(inq_names_at(names, item)));
    cli_page_add(run, "item_names", list);
}

static json_t *valid_string(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

void cli_page_add_file(cli_run *run, const char *path, const char *bytes, size_t size)
{
    if (!run->page)
        return;
    g_autofree char *name = g_path_get_basename(path);
    json_t *text = json_stringn(bytes, size);
    g_autofree char *base64 = text ? NULL : g_base64_encode((const guchar *)bytes, size);
    json_array_append_new(
        json_object_get(run->page, "files"),
        json_pack("{so so* ss*}", "name", valid_string(name), "text", text, "base64", base64));
}

/* Of a file that holds the printed result. */
static const char *extension_of(const cli_run *run)
{
    static const struct {
        const char *format, *extension;
    } unlike[] = {{"newick", "nwk"}, {"lines", "txt"}, {"text", "txt"}, {"blif-mv", "mv"}};
    const char *format = run->format;
    for (const cli_option *option = run->call->command->options; !format && option->name; option++)
        if (g_str_equal(option->name, "format"))
            format = cli_format(run->call) ? cli_format(run->call) : option->words[0];
    for (size_t i = 0; i < G_N_ELEMENTS(unlike); i++)
        if (g_strcmp0(format, unlike[i].format) == 0)
            return unlike[i].extension;
    return format ? format : "txt";
}

static void add_printed_files(cli_run *run)
{
    g_autofree char *name = g_strconcat("result.", extension_of(run), NULL);
    if (run->text)
        cli_page_add_file(run, name, run->text, strlen(run->text));
    if (run->table)
        cli_page_add_file(run, run->table_path ? run->table_path : "table.tsv", run->table,
                          strlen(run->table));
}

inq_status cli_page_write(cli_run *run, const char *report, const char *closing)
{
    g_autofree char *messages = g_strconcat(cli_said(), closing, NULL);
    cli_page_add(run, "messages", valid_string(messages));
    add_printed_files(run);
    g_autofree char *members = json_dumps(run->page, JSON_COMPACT);
    if (!members)
        return CLI_FAIL(INQ_NO_MEMORY, "out of memory, writing the page");

    /* Two objects become one. */
    g_autofree char *both =
        g_strdup_printf("%.*s,%s", (int)strlen(members) - 1, members, report + 1);
    g_autoptr(cli_string) html = NULL;
    CLI_TRY(inq_page_write(both, &html));
    return cli_write(cli_text(run->call, "html"), html);
}
