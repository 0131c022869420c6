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
