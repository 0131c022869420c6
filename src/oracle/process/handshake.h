/* The first line that a launched server reads: its black box, and the items that have fields. They
 * do not come as arguments, because ssh splits those again and srun does not. */
#pragma once

#include <inquest/box.h>

#include "base/text.h"

#include <jansson.h>

/* The line with which the server replies, once it is ready for questions. */
#define INQ_HANDSHAKE_REPLY "{\"ready\":true}"

INQ_MUST_CHECK inq_status inq_handshake_write(const inq_process_options *options,
                                              const inq_items *items, inq_text *text);

/* The options borrow from `object` and from *command, which the caller releases even if this
 * fails. */
INQ_MUST_CHECK inq_status inq_handshake_read(json_t *object, inq_process_options *options,
                                             const char ***command, inq_items *items);
