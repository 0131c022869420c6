#include "oracle/process/process.h"

inq_status inq_oracle_from_process(const inq_process_options *options, const inq_items *items,
                                   inq_oracle **oracle)
{
    *oracle = NULL;
    if (!options->command || !options->command[0])
        return INQ_FAIL(INQ_BAD_INPUT, "the command is empty");
    if (options->worker)
        return inq_worker_new(options, items, oracle);

    /* Made here even if it is to run elsewhere, so that a mistake in it shows at once. */
    INQ_TRY(inq_command_new(options, items, oracle));
    if (!options->launchers || !options->launchers[0])
        return INQ_OK;
    inq_oracle_free(*oracle);
    *oracle = NULL;
    return inq_worker_new(options, items, oracle);
}

inq_status inq_process_broke(const inq_child *child, const inq_items *items,
                             const inq_question *question)
{
    inq_text text = {0};
    inq_text_add(&text, inq_message());
    if (question) {
        inq_text_add(&text, "\n  the question: ");
        inq_question_describe(question, inq_items_names(items), 12, &text);
    }
    inq_stream_quote(&child->output, "its output ended with:", &text);
    inq_stream_quote(&child->errors, "its last words:", &text);
    if (text.status == INQ_OK)
        inq_message_set("%s", text.at);
    inq_free(text.at);
    return text.status == INQ_OK ? INQ_BOX_BROKE : text.status;
}

inq_status inq_process_timed_out(const inq_process_options *options, inq_ask ask,
                                 inq_answer *answer)
{
    if (options->on_timeout == INQ_TIMEOUT_SKIP)
        *answer = (inq_answer){.reply = INQ_CANNOT_TELL};
    else if (options->on_timeout == INQ_TIMEOUT_FAIL && inq_ask_is_yes_or_no(ask))
        *answer = inq_answer_of_outcome(ask, !options->invert);
    else
        return INQ_FAIL(INQ_BOX_BROKE,
                        "the black box gave no answer in %g s; raise --timeout, or say what a hang "
                        "means with --on-timeout %s",
                        options->timeout, inq_ask_is_yes_or_no(ask) ? "fail or skip" : "skip");
    return INQ_OK;
}

double inq_process_backoff(unsigned failures)
{
    return 0.1 * (failures - 1) * (failures - 1);
}
