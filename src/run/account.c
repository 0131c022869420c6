#include "run/account.h"

#include "base/status.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_WIDTH = 90
};

void inq_account_init(inq_account *account)
{
    *account = (inq_account){.shown = g_string_new(NULL),
                             .advice = g_string_new(NULL),
                             .summary = g_string_new(NULL),
                             .details = json_object()};
}

void inq_account_clear(inq_account *account)
{
    g_string_free(account->shown, TRUE);
    g_string_free(account->advice, TRUE);
    g_string_free(account->summary, TRUE);
    json_decref(account->details);
    free(account->report);
}

void inq_account_show(inq_account *account, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(account->shown, format, arguments);
    va_end(arguments);
}

void inq_account_add(inq_account *account, const char *key, json_t *value)
{
    account->incomplete |= json_object_set_new(account->details, key, value) != 0;
}

void inq_account_add_count(inq_account *account, const char *key, uint64_t count)
{
    inq_account_add(account, key, json_integer((json_int_t)count));
}

void inq_account_advise_of(inq_account *account, const char *words, const json_t *names)
{
    const size_t size = json_array_size(names), most = 5; /* the report has them all */
    for (size_t i = 0; i < size && i < most; i++)
        g_string_append_printf(account->advice, "%s%s", i ? ", " : words,
                               json_string_value(json_array_get(names, i)));
    if (size)
        g_string_append(account->advice,
                        size > most ? " and more, which the report lists\n" : "\n");
}

static void add_cost(GString *line, const inq_account *account)
{
    const inq_outcome *outcome = &account->outcome;
    const inq_facts *facts = &outcome->facts;
    g_string_append(line, INQ_COUNTED(facts->questions - facts->equivalences, "question"));
    if (facts->equivalences)
        g_string_append_printf(line, " and %s",
                               INQ_COUNTED(facts->equivalences, "equivalence question"));
    if (!facts->cheap && facts->rounds < facts->questions)
        g_string_append_printf(line, " in %s", INQ_COUNTED(facts->rounds, "round"));
    if (facts->reused)
        g_string_append_printf(line, " and %s", INQ_COUNTED(facts->reused, "reused answer"));
    if (outcome->brute_force > 0)
        g_string_append_printf(line, " (brute force: %s)", INQ_COUNTED(outcome->brute_force, ""));
    else if (account->brute_force_digits > 0)
        g_string_append_printf(line, " (brute force: about 10^%.0f)", account->brute_force_digits);
}

/* Adds clauses that are parted by semicolons, and starts a line where the next would not fit. */
static void add_lines(GString *lines, const char *text)
{
    g_auto(GStrv) clauses = g_strsplit(text, "; ", -1);
    size_t column = 0;
    for (char **clause = clauses; *clause; clause++) {
        const bool fits = column > 0 && column + strlen("; ") + strlen(*clause) <= LINE_WIDTH;
        g_string_append(lines, fits ? "; " : lines->len ? "\n" : "");
        g_string_append(lines, *clause);
        column = (fits ? column + strlen("; ") : 0) + strlen(*clause);
    }
}

static void add_error_rate(GString *line, const inq_account *account, bool finished)
{
    const inq_error_rate errors = account->outcome.errors;
    if (errors.wrong)
        g_string_append_printf(line, "; %sabout %.2g%% of answers were wrong (%s of %s checked)%s",
                               account->rates_split ? "taken together, " : "",
                               100 * (double)errors.wrong / (double)errors.checked,
                               INQ_COUNTED(errors.wrong, ""), INQ_COUNTED(errors.checked, ""),
                               finished ? ", and were outvoted" : "");
    else if (errors.checked)
        g_string_append_printf(line, "; %s checked, none wrong",
                               INQ_COUNTED(errors.checked, "answer"));
}

static inq_status write_report(inq_account *account, inq_status status, bool reliable)
{
    inq_outcome *outcome = &account->outcome;
    const inq_facts *facts = &outcome->facts;
    g_autofree char *shown = g_utf8_make_valid(outcome->shown, -1); /* it may quote names */
    json_auto_t *report = json_pack(
        "{ss ss sI sI sI sI sf sI sI sb sI sI ss*}", "verdict", outcome->verdict, "shown", shown,
        "questions", (json_int_t)facts->questions, "equivalences", (json_int_t)facts->equivalences,
        "reused", (json_int_t)facts->reused, "rounds", (json_int_t)facts->rounds, "seconds",
        outcome->seconds, "seed", (json_int_t)outcome->seed, "round", (json_int_t)outcome->round,
        "reliable", reliable, "answers_checked", (json_int_t)outcome->errors.checked,
        "answers_wrong", (json_int_t)outcome->errors.wrong, "message",
        status == INQ_OK ? NULL : inq_message());
    if (outcome->errors.doubtful)
        inq_account_add_count(account, "answers_in_doubt", outcome->errors.doubtful);
    if (outcome->brute_force > 0)
        inq_account_add(account, "brute_force", json_real(outcome->brute_force));
    if (!account->incomplete && json_object_update(report, account->details) == 0)
        outcome->report = account->report = json_dumps(report, JSON_REAL_PRECISION(15));
    return account->report ? INQ_OK : INQ_FAIL(INQ_NO_MEMORY, "out of memory, writing the report");
}

inq_status inq_account_write(inq_account *account, inq_status status, bool reliable)
{
    static const char *const verdicts[INQ_INTERRUPTED + 1] = {
        [INQ_BOX_BROKE] = "black box broke", [INQ_CONTRADICTION] = "contradicted",
        [INQ_BUDGET_SPENT] = "unfinished",   [INQ_AWAITING] = "awaiting answers",
        [INQ_INTERRUPTED] = "interrupted",
    };
    inq_outcome *outcome = &account->outcome;
    if (!outcome->verdict)
        outcome->verdict = verdicts[status] ? verdicts[status] : "failed";

    if (reliable && status == INQ_CONTRADICTION)
        g_string_append(account->advice, "one wrong answer could cause this; without the promise "
                                         "of true answers, it is outvoted\n");
    g_autoptr(GString) cost = g_string_new(NULL);
    add_cost(cost, account);
    if (reliable)
        g_string_append(cost, "; answers were taken on trust");
    else
        add_error_rate(cost, account, status == INQ_OK);
    add_lines(account->summary, account->shown->str);
    add_lines(account->summary, cost->str);
    outcome->shown = account->shown->str;
    outcome->advice = account->advice->str;
    outcome->summary = account->summary->str;
    return write_report(account, status, reliable);
}
