/* A picture of a result, as one HTML page that needs no other file. */
#ifndef INQUEST_PAGE_H
#define INQUEST_PAGE_H

#include <inquest/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* `report` is a JSON object as --report writes it. Its member "result" is a tree, conflicts, a
 * graph, a partition or a circuit in the format "json"; the others are optional. */
INQ_API INQ_MUST_CHECK inq_status inq_page_write(const char *report, char **html);

#ifdef __cplusplus
}
#endif

#endif
