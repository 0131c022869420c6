#include "base/status.h"

#include <glib.h>
#include <stdarg.h>
#include <stdio.h>

static _Thread_local char message[INQ_MESSAGE_SIZE];

const char *inq_version(void)
{
    return INQ_VERSION;
}

const char *inq_message(void)
{
    return message;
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
    g_strlcpy(message, draft, sizeof message);
}
