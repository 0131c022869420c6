/* Record linkage: grouping records by asking a judge whether two are one thing.
 *
 * The judge may be wrong about some pairs, and stay wrong when asked again. So each answer is
 * checked against other pairs, and is never put to a vote of its own repeats. */
#ifndef INQUEST_LINKAGE_H
#define INQUEST_LINKAGE_H

#include <inquest/runner.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Records in a table ---- */

typedef struct inq_records inq_records;

/* Reads CSV with commas, semicolons or tabs. The first row is a header, unless the source is told
 * INQ_HEADER_NO. At most 256 MiB.
 *
 * The column `id` names the records, and is no part of their text. If `id` is null, the first
 * column names them if its cells all differ, and is left out of their text if its heading is a word
 * such as "id". Failing that they are numbered from 1, and inq_source_note() says so. */
INQ_API INQ_MUST_CHECK inq_status inq_records_read(inq_source *source, const char *id,
                                                   inq_records **records);
INQ_API void inq_records_free(inq_records *records);

/* An item for each record, with its cells as further fields. A blank cell is an empty field, and a
 * tab or line break inside a cell is a space. */
INQ_API const inq_items *inq_records_items(const inq_records *records);

/* ---- Groups of records ---- */

typedef struct inq_linkage inq_linkage;

/* Two records that may be one thing or two, for all that the judge could show. */
typedef struct {
    uint32_t first, second;
    double chance; /* that they are one thing */
} inq_linkage_doubt;

INQ_API void inq_linkage_free(inq_linkage *linkage);
INQ_API const inq_names *inq_linkage_names(const inq_linkage *linkage);

/* The number of groups. */
INQ_API uint32_t inq_linkage_size(const inq_linkage *linkage);

/* The record's group. They are numbered from 0, in the order of their first records. */
INQ_API uint32_t inq_linkage_group(const inq_linkage *linkage, uint32_t record);

/* The most doubtful come first. Each pair stands for one decision to join or part two groups. */
INQ_API size_t inq_linkage_doubt_count(const inq_linkage *linkage);
INQ_API const inq_linkage_doubt *inq_linkage_doubts(const inq_linkage *linkage);

/* Whether every two groups were compared. If not, some were taken to differ by their text. */
INQ_API bool inq_linkage_is_exhaustive(const inq_linkage *linkage);

/* Formats: "lines" (the default: a group a line), "csv" (a record a line) and "json". */
INQ_API INQ_MUST_CHECK inq_status inq_linkage_write(const inq_linkage *linkage, const char *format,
                                                    char **text);

/* The doubts as CSV, with the text of both records. `items` are those that were grouped. */
INQ_API INQ_MUST_CHECK inq_status inq_linkage_write_doubts(const inq_linkage *linkage,
                                                           const inq_items *items, char **text);

/* The table as it was read, with a last column that numbers the groups from 1. */
INQ_API INQ_MUST_CHECK inq_status inq_records_write(const inq_records *records,
                                                    const inq_linkage *linkage, char **text);

/* Reads one group a line, with tabs between its names. Lines that share a name are one group. If
 * `items` is not null they are the records, and those that no line names stand alone. */
INQ_API INQ_MUST_CHECK inq_status inq_linkage_read(inq_source *source, const inq_items *items,
                                                   inq_linkage **linkage);

/* A judge who knows `linkage`, which it borrows, and is always wrong about a share `error` of the
 * pairs. The seed chooses them. */
INQ_API INQ_MUST_CHECK inq_status inq_linkage_simulate(const inq_linkage *linkage, double error,
                                                       uint64_t seed, inq_oracle **oracle);

/* ---- Learning the groups ---- */

/* Gives a number from 0, for records with nothing in common, to 1. It must be symmetric, and the
 * same each time. A status other than INQ_OK stops the learner. */
typedef inq_status (*inq_similarity)(void *context, uint32_t a, uint32_t b, double *similarity);

/* All zeros is a good default. */
typedef struct {
    /* One for each record, in place of its further fields or name. */
    const char *const *texts;

    /* In place of the similarity of texts. It is called for all pairs, a few times over. */
    inq_similarity similarity;
    void *context;

    bool exhaustive; /* compare every two groups, however well the text does */
} inq_linkage_options;

/* Groups the items by questions of the kind INQ_ASK_SAME. `options` may be null.
 *
 * Similar records are compared first, which takes about two questions a record if the text is
 * telling. A sample of other pairs follows, of three to five a record if many records stand alone.
 * If it shows that the text misses matches, every two groups are compared: about n k questions for
 * n records in k groups.
 *
 * Wherever a group could be cut in two, at least two answers of yes hold it together. The
 * exceptions are a group of two, and one of three with a single no, which text and answers decide
 * together. A pair whose text does not bear out its one yes is always among the doubts.
 * Under the plan's promise `reliable`, one answer settles two groups.
 *
 * INQ_BOX_BROKE if the judge is dead or has died, and INQ_CONTRADICTION if it is little better than
 * a coin. After INQ_BUDGET_SPENT, *linkage holds the groups so far, and so it does after
 * INQ_AWAITING once there is an answer. */
INQ_API INQ_MUST_CHECK inq_status inq_linkage_learn(inq_oracle *oracle, const inq_items *items,
                                                    const inq_linkage_options *options,
                                                    const inq_plan *plan, inq_linkage **linkage);

/* The same through a runner; see inquest/runner.h. */
INQ_API INQ_MUST_CHECK inq_status inq_runner_linkage(inq_runner *runner,
                                                     const inq_linkage_options *options,
                                                     inq_linkage **linkage);

#ifdef __cplusplus
}
#endif

#endif
