/* What every part of inquest shares: statuses, names, and text coming in and going out.
 *
 * Conventions of the whole library:
 * - A function that can fail returns a status and leaves the reason in inq_message(). On failure
 *   its outputs are null, unless its comment promises a partial result.
 * - Every inq_*_free accepts null. Strings handed to the caller are released with inq_free().
 * - An object may be read by many threads at once, and changed by one. Distinct objects share
 *   nothing. */
#ifndef INQUEST_BASE_H
#define INQUEST_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INQ_API __attribute__((visibility("default")))
#define INQ_MUST_CHECK __attribute__((warn_unused_result))

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    INQ_OK,
    INQ_BAD_INPUT,     /* a file or an argument is wrong */
    INQ_TOO_LARGE,     /* past a documented limit */
    INQ_NO_MEMORY,     /* an allocation failed */
    INQ_IO_FAILED,     /* a file could not be read or written */
    INQ_BOX_BROKE,     /* the black box gave no usable answer */
    INQ_CONTRADICTION, /* the answers fit no structure of the kind sought */
    INQ_BUDGET_SPENT,  /* unfinished: no more answers are allowed */
    INQ_AWAITING,      /* unfinished: a person has yet to answer */
    INQ_TAKEN_BACK,    /* an earlier answer was withdrawn: run the learner again */
    INQ_INTERRUPTED,   /* the caller asked to stop */
} inq_status;

/* The index of nothing. */
#define INQ_NONE UINT32_MAX

INQ_API const char *inq_version(void);

/* Why this thread's last failure happened: the input, the position and the remedy. */
INQ_API const char *inq_message(void);

/* The option that would remedy that failure, as the options' structs name it ("similarity",
 * "cut_feedback"), or null. Messages spell no option, since each program has its own spelling. */
INQ_API const char *inq_message_option(void);

/* Sets this thread's message, for callbacks that fail. The arguments may include inq_message(). */
INQ_API __attribute__((format(printf, 1, 2))) void inq_message_set(const char *format, ...);

INQ_API INQ_MUST_CHECK inq_status inq_string_copy(const char *string, char **copy);
INQ_API void inq_free(void *memory);

typedef struct {
    char text[64];
} inq_phrase;

/* A count and its noun as a summary writes them, such as "1,432 questions". A noun whose plural is
 * not made with an s gives both forms: "leaf|leaves". An empty one gives the bare number. */
INQ_API inq_phrase inq_count(double count, const char *noun);

/* Distinct names, numbered from 0 in the order of their arrival. */
typedef struct inq_names inq_names;

INQ_API INQ_MUST_CHECK inq_status inq_names_new(inq_names **names);
INQ_API INQ_MUST_CHECK inq_status inq_names_copy(const inq_names *names, inq_names **copy);
INQ_API void inq_names_free(inq_names *names);
INQ_API uint32_t inq_names_size(const inq_names *names);

/* Gives the name's index, adding the name if it is new. */
INQ_API INQ_MUST_CHECK inq_status inq_names_add(inq_names *names, const char *name,
                                                uint32_t *index);

/* The name's index, or INQ_NONE. */
INQ_API uint32_t inq_names_find(const inq_names *names, const char *name);

/* Valid until the next name is added. */
INQ_API const char *inq_names_at(const inq_names *names, uint32_t index);

/* UTF-8 text on its way to a reader, from memory or from a file, which may be compressed by gzip,
 * xz, zstd or bzip2. Readers see no byte-order mark, and "\n" for every kind of line end. A source
 * is read once. */
typedef struct inq_source inq_source;

/* The path "-" is standard input. Reads the start of the file, and refuses a workbook. */
INQ_API INQ_MUST_CHECK inq_status inq_source_open(const char *path, inq_source **source);

/* Borrows `bytes`. Messages call the text `name`. */
INQ_API INQ_MUST_CHECK inq_status inq_source_from_memory(const char *name, const char *bytes,
                                                         size_t size, inq_source **source);
INQ_API void inq_source_free(inq_source *source);

/* For text that is not UTF-8. Call it once, before the source is read, with a name that iconv
 * knows, such as "UTF-16" or "Windows-1252". Null leaves it UTF-8. */
INQ_API INQ_MUST_CHECK inq_status inq_source_set_encoding(inq_source *source, const char *encoding);

/* Whether the first row of an edge list is a header. docs/formats.md states the automatic rule. */
typedef enum {
    INQ_HEADER_AUTO,
    INQ_HEADER_YES,
    INQ_HEADER_NO,
} inq_header;

/* Call this before the source is read. Borrows `items`, which may be null: under INQ_HEADER_AUTO, a
 * row that could be either is an edge if it names two of them. */
INQ_API void inq_source_set_header(inq_source *source, inq_header header, const inq_names *items);

/* What its reader assumed and a user should be told, such as which row it took for a header; or
 * null. Valid until the source is freed. */
INQ_API const char *inq_source_note(const inq_source *source);

/* Replaces a file whole or not at all, and keeps its mode. A symbolic link is written through, even
 * if it leads to no file yet. Devices and pipes are written in place. */
INQ_API INQ_MUST_CHECK inq_status inq_file_write(const char *path, const char *text);

/* The same for bytes, which may be zero. */
INQ_API INQ_MUST_CHECK inq_status inq_file_write_bytes(const char *path, const char *bytes,
                                                       size_t size);

/* INQ_IO_FAILED if the file is read-only, or cannot be made. For use before questions are paid for.
 */
INQ_API INQ_MUST_CHECK inq_status inq_file_check_writable(const char *path);

/* Whether both paths lead to one regular file, or will once it is written. */
INQ_API bool inq_file_is_same(const char *first, const char *second);

/* The things that questions are about: names, each with further fields that stand for the item in
 * a command. */
typedef struct inq_items inq_items;

/* Reads one item a line, its fields separated by tabs. Blank lines, and spaces around a field, are
 * dropped; a repeated name is refused. At most 256 MiB. inq_source_note() tells if the file looks
 * like CSV, or seems to hold comments. */
INQ_API INQ_MUST_CHECK inq_status inq_items_read(inq_source *source, inq_items **items);

/* Items without further fields. Copies the names. */
INQ_API INQ_MUST_CHECK inq_status inq_items_from_names(const inq_names *names, inq_items **items);
INQ_API void inq_items_free(inq_items *items);
INQ_API const inq_names *inq_items_names(const inq_items *items);

/* The item's further field, counted from 0, or null if it has no more. */
INQ_API const char *inq_items_field(const inq_items *items, uint32_t item, size_t field);

#ifdef __cplusplus
}
#endif

#endif
