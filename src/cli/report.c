#include "cli/report.h"

#include <inquest/page.h>

#include <stdlib.h>
#include <string.h>

static const char *verdict_of(const cli_ending *ending)
{
    if (ending->outcome.verdict)
        return ending->outcome.verdict;
    switch (ending->status) {
    case INQ_OK:
        return "finished";
    case INQ_CONTRADICTION:
        return "contradicted";
    case INQ_BUDGET_SPENT:
        return "unfinished";
    case INQ_AWAITING:
        return "awaiting answers";
    case INQ_INTERRUPTED:
        return "interrupted";
    case INQ_BOX_BROKE:
        return "black box broke";
    default:
        return "failed";
    }
}

static void add_count(GString *line, const char *before, double count, const char *noun)
{
    g_string_append(line, before);
    cli_count(line, count, noun);
}

static void add_error_rate(GString *line, const cli_ending *ending)
{
    const double checked = (double)ending->errors.checked, wrong = (double)ending->errors.wrong;
    if (ending->plan.reliable) {
        g_string_append(line, "; answers were taken on trust");
    } else if (wrong > 0) {
        g_string_append_printf(line, "; about %.2g%% of answers were wrong", 100 * wrong / checked);
        add_count(line, " (", wrong, "");
        add_count(line, " of ", checked, "");
        g_string_append(line,
                        ending->status == INQ_OK ? " checked), and were outvoted" : " checked)");
    } else if (checked > 0) {
        add_count(line, "; none of ", checked, "");
        g_string_append(line, " checked answers was wrong");
    }
}

static void say_closing_line(const cli_ending *ending)
{
    const inq_facts *facts = &ending->facts;
    g_autoptr(GString) line = g_string_new(NULL);
    add_count(line, "", (double)(facts->questions - facts->equivalences), "question");
    if (facts->equivalences)
        add_count(line, " and ", (double)facts->equivalences, "equivalence question");
    if (!facts->cheap && facts->rounds < facts->questions)
        add_count(line, " in ", (double)facts->rounds, "round");
    if (facts->reused)
        add_count(line, " and ", (double)facts->reused, "reused answer");
    if (ending->outcome.brute_force > 0) {
        add_count(line, " (brute force: ", ending->outcome.brute_force, "");
        g_string_append_c(line, ')');
    }
    if (ending->outcome.shown->len)
        g_string_append_printf(line, "; %s", ending->outcome.shown->str);
    add_error_rate(line, ending);
    cli_say("%s", line->str);
}

static json_t *make_report(const cli_call *call, const cli_ending *ending)
{
    const cli_outcome *outcome = &ending->outcome;
    json_t *report = json_pack(
        "{ss ss ss sI sI sI sI sf sI sI}", "command", call->command->name, "verdict",
        verdict_of(ending), "shown", outcome->shown->str, "questions",
        (json_int_t)ending->facts.questions, "equivalences", (json_int_t)ending->facts.equivalences,
        "reused", (json_int_t)ending->facts.reused, "rounds", (json_int_t)ending->facts.rounds,
        "seconds", ending->seconds, "seed", (json_int_t)ending->plan.seed, "round",
        (json_int_t)ending->plan.round);
    json_object_set_new(report, "reliable", json_boolean(ending->plan.reliable));
    json_object_set_new(report, "answers_checked",
                        json_integer((json_int_t)ending->errors.checked));
    json_object_set_new(report, "answers_wrong", json_integer((json_int_t)ending->errors.wrong));
    if (outcome->brute_force > 0)
        json_object_set_new(report, "brute_force", json_real(outcome->brute_force));
    if (ending->status != INQ_OK) {
        g_autofree char *message = cli_message(call);
        json_object_set_new(report, "message", json_string(message));
    }
    json_object_update(report, outcome->details);
    return report;
}

/* The result is spliced in as text: as a tree of values, a large one would dwarf the run. */
static char *report_text(const cli_call *call, const cli_ending *ending)
{
    json_auto_t *report = make_report(call, ending);
    char *members = json_dumps(report, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    if (!members)
        return NULL;
    char *result = ending->outcome.json;
    char *text = g_strdup_printf("%.*s,\n \"result\": %s\n}\n", (int)strlen(members) - 2, members,
                                 result ? g_strchomp(result) : "null");
    free(members);
    return text;
}

inq_status cli_report(const cli_call *call, const cli_ending *ending)
{
    const cli_outcome *outcome = &ending->outcome;
    if (outcome->result)
        CLI_TRY(cli_print(call, outcome->result));
    if (outcome->wants_json) {
        g_autofree char *report = report_text(call, ending);
        if (!report)
            return CLI_FAIL(INQ_NO_MEMORY, "out of memory, writing the report");
        if (cli_given(call, "report"))
            CLI_TRY(cli_write(cli_text(call, "report"), report));
        if (cli_given(call, "html")) {
            g_autoptr(cli_string) page = NULL;
            CLI_TRY(inq_page_write(report, &page));
            CLI_TRY(cli_write(cli_text(call, "html"), page));
        }
    }
    if (outcome->advice->len)
        cli_say("%s", g_strchomp(outcome->advice->str));
    if (ending->status == INQ_OK || ending->facts.questions || ending->facts.reused)
        say_closing_line(ending);
    return INQ_OK;
}
