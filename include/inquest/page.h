/* A picture of a result, as one HTML page that needs no other file. */
#ifndef INQUEST_PAGE_H
#define INQUEST_PAGE_H

#include <inquest/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `report` is a JSON object as --report writes it. Its member "result" is a learner's
 * result in the format "json", other than a grammar or degrees. The others are optional, and so are
 * these, which only a page has:
 *
 *   "messages"    a text: the advice and the closing line
 *   "files"       what the page offers to save: objects with a "name", and a "text" or its "base64"
 *   "item_names"  all the items, in order, of a bisection or of a list that was reduced
 *   "records"     an object with the text of each record that was grouped, by its name
 *   "metadata"    from inq_page_read_metadata() */
INQ_API INQ_MUST_CHECK inq_status inq_page_write(const char *report, char **html);

/* Reads a table in CSV or TSV, with a header and a column that names leaves. Rows about other names
 * are left out, and the source's note tells of leaves without a row. `colour_by` is the heading of
 * the column that colours the tree at first, or null. Release `json` with inq_free(). */
INQ_API INQ_MUST_CHECK inq_status inq_page_read_metadata(inq_source *source,
                                                         const inq_names *leaves,
                                                         const char *colour_by, char **json);

#ifdef __cplusplus
}
#endif

#endif
