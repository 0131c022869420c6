#include "oracle/process/reading.h"

#include "io/number.h"

#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>

enum {
    CANNOT_TELL = 125,
    NOT_RUNNABLE = 126,
    NOT_FOUND = 127,
    SIGNALLED = 128
};

/* Statuses that speak of the surroundings, not of the question. */
static bool is_accident(int status)
{
    return status == NOT_RUNNABLE || status == NOT_FOUND || status == SIGNALLED + SIGINT ||
           status == SIGNALLED + SIGKILL || status == SIGNALLED + SIGTERM;
}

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
        return INQ_FAIL(INQ_BAD_INPUT,
                        "--fail-status takes statuses from 1 to 255, as in 1,3-5; not '%s'", list);
    return INQ_OK;
}

inq_status inq_reading_init(inq_reading *reading, const inq_process_options *options)
{
    reading->options = options;
    if (options->fail_status)
        INQ_TRY(parse_statuses(options->fail_status, reading->failing));
    else
        for (int status = 1; status < 256; status++)
            reading->failing[status] = status != CANNOT_TELL && !is_accident(status);

    g_autoptr(GError) error = NULL;
    if (options->fail_on)
        reading->fail_on =
            g_regex_new(options->fail_on, G_REGEX_RAW | G_REGEX_MULTILINE, 0, &error);
    return error ? INQ_FAIL(INQ_BAD_INPUT, "--fail-on: %s", error->message) : INQ_OK;
}

void inq_reading_clear(inq_reading *reading)
{
    if (reading->fail_on)
        g_regex_unref(reading->fail_on);
}

bool inq_reading_matches(const inq_reading *reading, const inq_stream *stream)
{
    return reading->fail_on && g_regex_match_full(reading->fail_on, inq_text_string(&stream->bytes),
                                                  (gssize)stream->bytes.size, 0, 0, NULL, NULL);
}

/* The `field`th column of the line, from 1, or null. */
static char *cut_field(char *line, uint32_t field)
{
    const bool has_tabs = strchr(line, '\t') != NULL;
    for (char *word; (word = strsep(&line, has_tabs ? "\t" : " "));)
        if ((has_tabs || *word) && --field == 0)
            return word;
    return NULL;
}

static bool means_too_far(const char *word)
{
    static const char *const words[] = {"", "NA", "null", "inf", "infinity"};
    for (size_t i = 0; i < INQ_COUNT_OF(words); i++)
        if (g_ascii_strcasecmp(word, words[i]) == 0)
            return true;
    return false;
}

static inq_status read_number(const inq_reading *reading, const inq_text *output, inq_ask ask,
                              double *value)
{
    const uint32_t field = reading->options->field;
    g_autofree char *copy = g_strdup(inq_text_string(output));
    if (strlen(copy) < output->size)
        return INQ_FAIL(INQ_BOX_BROKE, "the command printed binary data, not a number");
    char *line = g_strchomp(copy + strspn(copy, "\r\n"));
    if (strchr(line, '\n'))
        return INQ_FAIL(INQ_BOX_BROKE, "the command printed several lines, where one with a number "
                                       "was expected; send the others to standard error");
    char *word = field && !means_too_far(line) ? cut_field(line, field) : line;
    if (!word)
        return INQ_FAIL(INQ_BOX_BROKE, "the command's output has no field %" PRIu32, field);
    g_strstrip(word);

    if (means_too_far(word))
        *value = INFINITY;
    else if (!inq_number_parse(word, false, value))
        *value = NAN;
    const char *flaw = inq_answer_flaw(ask, *value);
    if (flaw)
        return INQ_FAIL(INQ_BOX_BROKE, "the command printed '%.100s', where %s was expected%s",
                        word, flaw,
                        !field && strpbrk(word, " \t") ? "; pick a column with --field" : "");
    return INQ_OK;
}

static void explain_end(const inq_child *child, const char *consequence)
{
    inq_text text = {0};
    inq_child_describe_end(child, &text);
    inq_message_set("the command %s, %s", inq_text_string(&text), consequence);
    inq_free(text.at);
}

/* One that --fail-on does not describe. */
static bool is_another_failure(const inq_reading *reading, const inq_child *child, bool matched)
{
    return reading->fail_on && !matched && !inq_reading_matches(reading, &child->output) &&
           !inq_reading_matches(reading, &child->errors);
}

inq_status inq_reading_answer(const inq_reading *reading, const inq_child *child, inq_ask ask,
                              bool matched, inq_answer *answer)
{
    const int status = WIFEXITED(child->wait_status) ? WEXITSTATUS(child->wait_status)
                                                     : SIGNALLED + WTERMSIG(child->wait_status);
    const bool failed = reading->failing[status];
    *answer = (inq_answer){.reply = INQ_OPEN};
    if (failed ? is_another_failure(reading, child, matched) : status == CANNOT_TELL) {
        answer->reply = INQ_CANNOT_TELL;
    } else if (!inq_ask_is_yes_or_no(ask)) {
        if (status != 0) {
            explain_end(child, "but a number counts only with status 0");
            return INQ_OK;
        }
        answer->reply = INQ_ANSWERED;
        return read_number(reading, &child->output.bytes, ask, &answer->value);
    } else if (status != 0 && !failed) {
        explain_end(child, "which is no answer unless --fail-status lists it");
    } else {
        *answer = inq_answer_of_outcome(ask, failed != reading->options->invert);
    }
    return INQ_OK;
}
