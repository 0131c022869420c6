/* XML through expat, with its errors as statuses. Nothing outside the text is ever fetched, so an
 * entity that needs another file is refused. expat's own guard stops entities that multiply. */
#pragma once

#include "io/source.h"

enum {
    INQ_XML_DEEPEST = 10000
};

/* Names are as written, with any prefix. Each function is optional. A handler that returns
 * INQ_BAD_INPUT gives only its reason: the file, line and column are put in front. */
typedef struct {
    inq_status (*open)(void *context, const char *name, const char **attributes);
    inq_status (*close)(void *context, const char *name);
    inq_status (*text)(void *context, const char *bytes, size_t size); /* may come in pieces */
    bool may_lose_characters; /* text may lack those that only a DTD names, such as &mdash; */
    inq_status (*doctype)(void *context, const char *bytes, size_t size); /* as it is written */
} inq_xml_handlers;

INQ_MUST_CHECK inq_status inq_xml_read(inq_source *source, const inq_xml_handlers *handlers,
                                       void *context);

/* The name without its prefix. */
const char *inq_xml_local(const char *name);

/* The value of the attribute with this local name, or null. */
const char *inq_xml_attribute(const char **attributes, const char *local);
