#include "oracle/process/failure.h"

#include "oracle/question.h"

#include <glib.h>
#include <sys/wait.h>

inq_status inq_process_broke(const inq_child *child, const inq_items *items,
                             const inq_question *question)
{
    INQ_AUTO inq_text text = {0};
    inq_text_add(&text, inq_message());
    if (question) {
        inq_text_add(&text, "\n  the question: ");
        inq_question_describe(question, inq_items_names(items), 12, &text);
    }
    INQ_TRY(text.status);
    inq_message_set("%s", text.at);
    inq_message_quote_output(child->output.bytes.at, child->output.bytes.size);
    inq_message_quote_errors(child->errors.bytes.at, child->errors.bytes.size);
    return INQ_BOX_BROKE;
}

void inq_process_explain_exit(const inq_child *child, const char *subject, const char *rest)
{
    const int status = child->wait_status;
    if (WIFEXITED(status))
        inq_message_set("the %s exited with status %d%s", subject, WEXITSTATUS(status), rest);
    else
        inq_message_set("the %s was ended by signal %d (%s)%s", subject, WTERMSIG(status),
                        g_strsignal(WTERMSIG(status)), rest);
}

inq_status inq_process_timed_out(const inq_process_options *options, inq_ask ask,
                                 inq_answer *answer)
{
    if (options->on_timeout == INQ_TIMEOUT_SKIP)
        *answer = (inq_answer){.reply = INQ_CANNOT_TELL};
    else if (options->on_timeout == INQ_TIMEOUT_FAIL && inq_ask_is_yes_or_no(ask))
        *answer = inq_answer_of_outcome(ask, !options->invert);
    else
        return INQ_FAIL_OPTION(
            INQ_BOX_BROKE, "on_timeout",
            "the black box gave no answer in %g s; raise the time-out, or say that a hang "
            "means %s",
            options->timeout, inq_ask_is_yes_or_no(ask) ? "fail or skip" : "skip");
    return INQ_OK;
}

inq_status inq_process_retry(unsigned failures, double *due)
{
    const unsigned most_tries = 4;
    if (failures >= most_tries)
        return INQ_FAIL(INQ_BOX_BROKE, "%s (tried %u times)", inq_message(), most_tries);
    *due = inq_seconds() + 0.1 * (failures - 1) * (failures - 1);
    return INQ_OK;
}
