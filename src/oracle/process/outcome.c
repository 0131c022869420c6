#include "oracle/process/outcome.h"

#include "io/number.h"
#include "oracle/answer.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <sysexits.h>

enum {
    CANNOT_TELL = 125,
    NOT_RUNNABLE = 126,
    NOT_FOUND = 127,
    SIGNALLED = 128,
    UNREACHABLE = 255 /* ssh's own failure */
};

/* Statuses that tell of an outage, a missing program or a signal from outside, and so answer no
 * question. Schedulers send SIGUSR1 and SIGUSR2 before they end a job. */
static const bool is_no_answer[256] = {
    [EX_TEMPFAIL] = true,         [NOT_RUNNABLE] = true,        [NOT_FOUND] = true,
    [SIGNALLED + SIGHUP] = true,  [SIGNALLED + SIGINT] = true,  [SIGNALLED + SIGQUIT] = true,
    [SIGNALLED + SIGKILL] = true, [SIGNALLED + SIGUSR1] = true, [SIGNALLED + SIGUSR2] = true,
    [SIGNALLED + SIGTERM] = true, [UNREACHABLE] = true,
};

static inq_status parse_statuses(const char *list, bool failing[256])
{
    g_auto(GStrv) parts = g_strsplit(list, ",", -1);
    bool valid = parts[0] != NULL;
    for (char **part = parts; valid && *part; part++) {
        char *rest = *part, *from = g_strstrip(strsep(&rest, "-"));
        guint64 first = 0, last = 0;
        valid = g_ascii_string_to_unsigned(from, 10, 1, 255, &first, NULL) &&
                g_ascii_string_to_unsigned(rest ? rest : from, 10, first, 255, &last, NULL);
        for (; valid && first <= last; first++)
            failing[first] = true;
    }
    if (!valid)
        return INQ_FAIL_OPTION(INQ_BAD_INPUT, "fail_status",
                               "failing statuses are from 1 to 255, as in 1,3-5; not '%s'", list);
    return INQ_OK;
}

inq_status inq_outcome_rules_init(inq_outcome_rules *rules, const inq_process_options *options,
                                  const inq_items *items)
{
    rules->items = items;
    rules->options = options;
    if (options->fail_status)
        INQ_TRY(parse_statuses(options->fail_status, rules->failing));
    else
        for (int status = 1; status < 256; status++)
            rules->failing[status] = status != CANNOT_TELL && !is_no_answer[status];

    if (!options->fail_on)
        return INQ_OK;
    g_autoptr(GError) error = NULL;
    g_autofree char *pattern = g_utf8_make_valid(options->fail_on, -1);
    rules->fail_on = g_regex_new(pattern, G_REGEX_MULTILINE, 0, &error);
    return error ? INQ_FAIL_OPTION(INQ_BAD_INPUT, "fail_on", "%s", error->message) : INQ_OK;
}

void inq_outcome_rules_clear(inq_outcome_rules *rules)
{
    if (rules->fail_on)
        g_regex_unref(rules->fail_on);
}

bool inq_outcome_matches(const inq_outcome_rules *rules, const inq_stream *stream)
{
    if (!rules->fail_on)
        return false;
    g_autofree char *text =
        g_utf8_make_valid(inq_text_string(&stream->bytes), (gssize)stream->bytes.size);
    return g_regex_match(rules->fail_on, text, 0, NULL);
}

/* Columns are split on tabs if there are any, and else on runs of spaces. */
static GStrv split_columns(const char *line)
{
    if (strchr(line, '\t'))
        return g_strsplit(line, "\t", -1);
    return g_regex_split_simple(" +", line + strspn(line, " "), G_REGEX_RAW, 0);
}

static bool means_missing(const char *word)
{
    static const char *const words[] = {"", "NA", "null", "inf", "infinity", "nan", "-nan"};
    for (size_t i = 0; i < INQ_COUNT_OF(words); i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return true;
    return false;
}

/* INFINITY for a missing value, and NaN for what is no number. */
static double number_of(const char *word)
{
    double value;
    if (means_missing(word))
        return INFINITY;
    return inq_number_parse(word, false, &value) ? value : NAN;
}

/* Whether each column is a word that can only be a heading: no number, path or item. */
static bool is_header(GStrv columns, const inq_items *items)
{
    for (char **column = columns; *column; column++)
        if (!isnan(number_of(g_strstrip(*column))) ||
            (items && inq_names_find(inq_items_names(items), *column) != INQ_NONE) ||
            !g_regex_match_simple("^[#%]?[A-Za-z][\\w ()%-]*$", *column, G_REGEX_RAW, 0))
            return false;
    return true;
}

/* A table may have one row below its header, or none, as skani's has for distant genomes. With no
 * row to bear it out, a header must look unlike a complaint: three headings or more, and no space.
 */
static char *skip_header(const inq_outcome_rules *rules, char *output)
{
    char *end = output + strcspn(output, "\n"), *row = end + (*end != '\0');
    if (!*row && !(rules->options->field && strchr(output, '\t')))
        return output;
    g_autofree char *first = g_strndup(output, (size_t)(end - output));
    g_auto(GStrv) headings = split_columns(first);
    g_auto(GStrv) values = split_columns(row);
    const bool fits =
        *row ? g_strv_length(headings) == g_strv_length(values)
             : g_strv_length(headings) >= MAX(rules->options->field, 3) && !strchr(first, ' ');
    return fits && is_header(headings, rules->items) ? row : output;
}

static inq_status read_number(const inq_outcome_rules *rules, char *output, const inq_kind *kind,
                              double *value)
{
    char *line = skip_header(rules, g_strchomp(output + strspn(output, "\r\n")));
    if (strchr(line, '\n'))
        return INQ_FAIL(INQ_BOX_BROKE, "the command printed several lines, where one with a number "
                                       "was expected; send the others to standard error");
    const uint32_t field = rules->options->field;
    g_auto(GStrv) columns = field && !means_missing(line) ? split_columns(line) : NULL;
    if (columns && g_strv_length(columns) < field)
        return INQ_FAIL(INQ_BOX_BROKE, "the command's output has no field %" PRIu32, field);
    char *word = columns ? columns[field - 1] : line;
    *value = number_of(g_strstrip(word));
    if (inq_kind_allows(kind, *value))
        return INQ_OK;
    inq_message_set("the command printed '%.100s', where %s was expected", word, kind->expected);
    if (!field && strpbrk(word, " \t"))
        return INQ_FAIL_OPTION(INQ_BOX_BROKE, "field", "%s; pick a column", inq_message());
    return INQ_BOX_BROKE;
}

/* From lines of a name, a tab and a value. */
static inq_status read_values(inq_name_scope scope, char *output, inq_ask ask, inq_answer *answer)
{
    INQ_TRY(inq_answer_new_values(answer, inq_name_scope_size(scope)));
    for (char *line; (line = strsep(&output, "\n"));) {
        char *value = line, *name = g_strstrip(strsep(&value, "\t"));
        if (!value && *name)
            return INQ_FAIL(INQ_BAD_INPUT, "'%.100s' is not a name, a tab and a value", name);
        if (value)
            INQ_TRY(inq_answer_set_value(answer, ask, scope, name, number_of(g_strstrip(value))));
    }
    return INQ_OK;
}

static inq_status read_output(const inq_outcome_rules *rules, const inq_text *output, inq_ask ask,
                              inq_answer *answer)
{
    g_autofree char *copy = g_strdup(inq_text_string(output));
    if (strlen(copy) < output->size)
        return INQ_FAIL(INQ_BOX_BROKE, "the command printed binary data, not a number");
    answer->reply = INQ_ANSWERED;
    if (inq_kinds[ask].answer != INQ_ANSWER_VALUES)
        return read_number(rules, copy, &inq_kinds[ask], &answer->value);
    const inq_status status = read_values(inq_items_scope(rules->items), copy, ask, answer);
    if (status != INQ_OK)
        inq_answer_clear(answer);
    if (status == INQ_BAD_INPUT)
        return INQ_FAIL(INQ_BOX_BROKE, "in the command's output, %s", inq_message());
    return status;
}

/* A failure whose output does not match `fail_on`. */
static bool is_another_failure(const inq_outcome_rules *rules, const inq_child *child, bool matched)
{
    return rules->fail_on && !matched && !inq_outcome_matches(rules, &child->output) &&
           !inq_outcome_matches(rules, &child->errors);
}

int inq_outcome_status(const inq_child *child)
{
    return WIFEXITED(child->wait_status) ? WEXITSTATUS(child->wait_status)
                                         : SIGNALLED + WTERMSIG(child->wait_status);
}

/* Beside a baseline, any odd status may come from a malformed question. One asks for another try.
 */
static bool cannot_tell(const inq_outcome_rules *rules, int status)
{
    return status == CANNOT_TELL ||
           (rules->options->baseline && status != 0 && status != EX_TEMPFAIL);
}

inq_status inq_outcome_read(const inq_outcome_rules *rules, const inq_child *child, inq_ask ask,
                            bool matched, inq_answer *answer)
{
    const int status = inq_outcome_status(child);
    const bool failed = rules->failing[status];
    *answer = (inq_answer){.reply = INQ_OPEN};
    if (failed ? is_another_failure(rules, child, matched) : cannot_tell(rules, status)) {
        answer->reply = INQ_CANNOT_TELL;
    } else if (!inq_ask_is_yes_or_no(ask)) {
        if (status == 0)
            return read_output(rules, &child->output.bytes, ask, answer);
        inq_process_explain_exit(child, "command", ", but a number counts only with status 0");
    } else if (status != 0 && !failed) {
        inq_process_explain_exit(child, "command",
                                 status == UNREACHABLE
                                     ? ", as ssh does in an outage; if that is how it fails, list "
                                       "the statuses of a failure, as in 1-124,255"
                                     : ", which is no answer unless it is listed as a failure");
        inq_message_set_option("fail_status");
    } else {
        *answer = inq_answer_of_outcome(ask, failed != rules->options->invert);
    }
    return INQ_OK;
}
