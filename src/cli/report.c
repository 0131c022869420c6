#include "cli/report.h"

#include <inquest/page.h>

#include <stdlib.h>
#include <string.h>

/* The result is spliced in as text: as a tree of values, a large one would dwarf the run. */
static char *report_text(const cli_call *call, inq_status status, const inq_outcome *outcome,
                         const cli_result *result)
{
    g_autofree char *message = cli_with_flag(call, inq_message(), inq_message_option());
    json_auto_t *report = json_pack("{ss}", "command", call->command->name);
    if (json_object_update_new(report, json_loads(outcome->report, 0, NULL)) != 0)
        return NULL;
    if (status != INQ_OK)
        json_object_set_new(report, "message", json_string(message));
    json_object_update(report, result->details);
    char *members = json_dumps(report, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    if (!members)
        return NULL;
    char *text = g_strdup_printf("%.*s,\n \"result\": %s\n}\n", (int)strlen(members) - 2, members,
                                 result->json ? g_strchomp(result->json) : "null");
    free(members);
    return text;
}

inq_status cli_report(const cli_call *call, inq_status status, const inq_outcome *outcome,
                      const cli_result *result)
{
    if (result->text)
        CLI_TRY(cli_print(call, result->text));
    g_autofree char *report = NULL;
    g_autoptr(cli_string) page = NULL;
    if (result->wants_json && !(report = report_text(call, status, outcome, result)))
        return CLI_FAIL(INQ_NO_MEMORY, "out of memory, writing the report");
    if (cli_given(call, "report"))
        CLI_TRY(cli_write(cli_text(call, "report"), report));
    if (cli_given(call, "html")) {
        CLI_TRY(inq_page_write(report, &page));
        CLI_TRY(cli_write(cli_text(call, "html"), page));
    }
    g_autofree char *advice = g_strconcat(outcome->advice, result->advice->str, NULL);
    if (*advice)
        cli_say("%s", g_strchomp(advice));
    if (status == INQ_OK || outcome->facts.questions || outcome->facts.reused)
        cli_say("%s", outcome->summary);
    return INQ_OK;
}
