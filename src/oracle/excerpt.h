/* The end of what a black box wrote, for a message. */
#pragma once

#include <stddef.h>

/* Its last few lines as UTF-8, with no control character but the line ends between them. */
typedef struct {
    char text[800];
} inq_excerpt;

/* Leaves the excerpt as it was if the bytes are all white space. */
void inq_excerpt_take(inq_excerpt *excerpt, const char *bytes, size_t size);

/* These add an excerpt to the message, indented under a heading, unless there is none or the
 * message quotes that stream already. */
void inq_message_quote_output(const char *bytes, size_t size);
void inq_message_quote_errors(const char *bytes, size_t size);
