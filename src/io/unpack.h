/* The bytes of a file that may be compressed by gzip, xz, zstd or bzip2. */
#pragma once

#include "base/status.h"

typedef struct inq_unpacker inq_unpacker;

/* The path "-" is standard input. Borrows `name`, for messages. Free the unpacker even after a
 * failure. */
INQ_MUST_CHECK inq_status inq_unpacker_open(const char *path, const char *name,
                                            inq_unpacker **unpacker);
void inq_unpacker_free(inq_unpacker *unpacker);

/* Gives the next bytes, after the `*size` at `*bytes` that the caller has left of the last call's.
 * It adds none only at the end of the file. */
INQ_MUST_CHECK inq_status inq_unpacker_read(inq_unpacker *unpacker, const char **bytes,
                                            size_t *size);
