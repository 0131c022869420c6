/* The smallest input that still fails: a part of a list, or of a file. docs/reduce.md has the
 * methods.
 *
 * Both learners first check that the whole input fails, and learn how often. They fail with
 * INQ_BOX_BROKE if it does not, if it stops failing, or if every input fails. "Cannot tell" marks a
 * candidate as invalid. After INQ_BUDGET_SPENT the result is the best so far, or null if the input
 * was not yet seen to fail. */
#ifndef INQUEST_REDUCE_H
#define INQUEST_REDUCE_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a file is cut into. */
typedef enum {
    INQ_REDUCE_AUTO,  /* hunks for a unified diff, else text if it looks so, else bytes */
    INQ_REDUCE_TEXT,  /* brackets, indented blocks, lines and tokens; names are shortened */
    INQ_REDUCE_BYTES, /* any bytes */
    INQ_REDUCE_HUNKS, /* the files and hunks of a unified diff */
} inq_reduce_by;

/* By inq_reduce_by, ending with null. */
INQ_API extern const char *const inq_reduce_by_names[];

typedef struct {
    uint32_t *items;            /* of a list, in their order; null for a file */
    char *bytes;                /* of a file, followed by a zero; null for a list */
    size_t size, original_size; /* in items or bytes */

    inq_reduce_by by;                 /* of a file */
    size_t hunks, original_hunks;     /* of a diff */
    uint64_t repeats, repeats_failed; /* runs of inputs that are known to fail */
    uint64_t invalid;                 /* runs that could not tell */
} inq_reduction;

INQ_API void inq_reduction_free(inq_reduction *reduction);

/* All zeros is a good default. */
typedef struct {
    /* Of a list: the items to start from, in the order that questions are to keep. If null, all. */
    const uint32_t *items;
    size_t size;

    inq_reduce_by by; /* of a file */

    /* Optional. Gets the input once it has failed, and then each better result, which it borrows.
     * A result can grow again, if a failure turns out to have been chance. */
    inq_status (*improved)(void *context, const inq_reduction *best);
    void *context;
} inq_reduce_options;

/* Asks INQ_ASK_ANY. Leaves at least one item, and none that can be removed alone. To keep k of n
 * items it asks about k (log2(n / k) + 3) + 13 questions. `options` may be null. */
INQ_API INQ_MUST_CHECK inq_status inq_reduce_items(inq_oracle *oracle, const inq_names *names,
                                                   const inq_reduce_options *options,
                                                   const inq_plan *plan, inq_reduction **reduction);

/* Asks INQ_ASK_FAILS if the file is UTF-8 without a zero and is not cut into bytes, and else
 * INQ_ASK_FAILS_BASE64. INQ_TOO_LARGE past 1 GiB. */
INQ_API INQ_MUST_CHECK inq_status inq_reduce_file(inq_oracle *oracle, const char *bytes,
                                                  size_t size, const inq_reduce_options *options,
                                                  const inq_plan *plan, inq_reduction **reduction);

/* The question about the whole file, for a command's `baseline`. Release `text`, which the question
 * borrows, with inq_free(). */
INQ_API INQ_MUST_CHECK inq_status inq_reduce_file_question(const char *bytes, size_t size,
                                                           inq_reduce_by by, inq_question *question,
                                                           char **text);

INQ_API INQ_MUST_CHECK inq_status inq_runner_reduce_items(inq_runner *runner,
                                                          const inq_reduce_options *options,
                                                          inq_reduction **reduction);

/* The runner needs no items. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_reduce_file(inq_runner *runner, const char *bytes,
                                                         size_t size,
                                                         const inq_reduce_options *options,
                                                         inq_reduction **reduction);

#ifdef __cplusplus
}
#endif

#endif
