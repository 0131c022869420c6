/* A file of saved sketches, by the genomes' names. docs/genomes.md describes its format. */
#pragma once

#include "tree/genomes/sketch.h"

typedef struct inq_store inq_store;

/* A sketch, and the file that it was made from. All zeros is none. */
typedef struct {
    char *path;     /* absolute; release it with inq_free() */
    uint64_t stamp; /* as the file had just before it was read, or 0 if that proves nothing */
    inq_sketch sketch;
} inq_stored;

void inq_stored_clear(inq_stored *stored);

/* Makes no file yet. `*k` is the length of k-mers that the file must have, or 0 for any; it is set
 * to that in use. Borrows `path`. Close the store even after a failure. */
INQ_MUST_CHECK inq_status inq_store_open(const char *path, uint32_t *k, inq_store **store);

/* Drops what was put and not committed. */
void inq_store_close(inq_store *store);
bool inq_store_is_read_only(const inq_store *store);

/* Adds the names of all its genomes, in the order of their bytes. */
INQ_MUST_CHECK inq_status inq_store_list(inq_store *store, inq_names *names);

/* `stored` arrives as none, and stays so if the name is unknown. A damaged sketch has no tags. */
INQ_MUST_CHECK inq_status inq_store_get(inq_store *store, const char *name, inq_stored *stored);

/* All that is put reaches the file at the commit, or none of it does. */
INQ_MUST_CHECK inq_status inq_store_put(inq_store *store, const char *name,
                                        const inq_stored *stored);
INQ_MUST_CHECK inq_status inq_store_commit(inq_store *store);
