#include "base/status.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[INQ_MESSAGE_SIZE];
static _Thread_local const char *option;

const char *inq_version(void)
{
    return INQ_VERSION;
}

const char *inq_message(void)
{
    return message;
}

const char *inq_message_option(void)
{
    return option;
}

void inq_message_set_option(const char *name)
{
    option = name;
}

void inq_message_set(const char *format, ...)
{
    char draft[INQ_MESSAGE_SIZE]; /* the arguments may point into `message` */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(draft, sizeof draft, format, arguments);
    va_end(arguments);

    /* Quoted input, or a cut in mid-character, must not leave broken UTF-8. */
    for (const char *bad = draft; !g_utf8_validate(bad, -1, &bad);)
        draft[bad - draft] = '?';

    /* A message that quotes the last one has the same remedy. */
    if (option && !strstr(draft, message))
        option = NULL;
    g_strlcpy(message, draft, sizeof message);
}

void inq_failure_save_first(inq_saved_failure *saved, inq_status status)
{
    if (status == INQ_OK || saved->status != INQ_OK)
        return;
    saved->status = status;
    saved->option = option;
    g_strlcpy(saved->message, message, sizeof saved->message);
}

inq_status inq_failure_raise(const inq_saved_failure *saved)
{
    if (saved->status == INQ_OK)
        return INQ_OK;
    return INQ_FAIL_OPTION(saved->status, saved->option, "%s", saved->message);
}
