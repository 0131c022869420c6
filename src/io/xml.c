#include "io/xml.h"

#include <expat.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    const inq_source *source;
    const inq_xml_handlers *handlers;
    void *context;
    const char *text;
    const char *doctype; /* where it starts */
    size_t depth;
    inq_status status;
} xml_reader;

const char *inq_xml_local(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *inq_xml_attribute(const char **attributes, const char *local)
{
    for (; *attributes; attributes += 2)
        if (strcmp(inq_xml_local(attributes[0]), local) == 0)
            return attributes[1];
    return NULL;
}

static void stop_unless_ok(xml_reader *reader, inq_status status)
{
    if (status == INQ_OK)
        return;
    if (status == INQ_BAD_INPUT || status == INQ_TOO_LARGE)
        inq_source_locate(reader->source, XML_GetCurrentLineNumber(reader->parser),
                          XML_GetCurrentColumnNumber(reader->parser) + 1);
    reader->status = status;
    XML_StopParser(reader->parser, XML_FALSE);
}

static void on_open(void *context, const char *name, const char **attributes)
{
    xml_reader *reader = context;
    if (reader->status != INQ_OK)
        return;
    if (++reader->depth > INQ_XML_DEEPEST)
        stop_unless_ok(reader, INQ_FAIL(INQ_TOO_LARGE, "elements nest deeper than %d, the limit",
                                        INQ_XML_DEEPEST));
    else if (reader->handlers->open)
        stop_unless_ok(reader, reader->handlers->open(reader->context, name, attributes));
}

static void on_close(void *context, const char *name)
{
    xml_reader *reader = context;
    reader->depth--;
    if (reader->status == INQ_OK && reader->handlers->close)
        stop_unless_ok(reader, reader->handlers->close(reader->context, name));
}

static void on_text(void *context, const char *bytes, int size)
{
    xml_reader *reader = context;
    if (reader->status == INQ_OK && reader->handlers->text)
        stop_unless_ok(reader, reader->handlers->text(reader->context, bytes, (size_t)size));
}

/* expat reports a DOCTYPE once it has read the name and identifiers. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    xml_reader *reader = context;
    reader->doctype =
        g_strrstr_len(reader->text, XML_GetCurrentByteIndex(reader->parser), "<!DOCTYPE");
}

static void on_doctype_end(void *context)
{
    xml_reader *reader = context;
    const char *end = reader->text + XML_GetCurrentByteIndex(reader->parser) + 1;
    if (reader->status == INQ_OK && reader->doctype && reader->handlers->doctype)
        stop_unless_ok(reader, reader->handlers->doctype(reader->context, reader->doctype,
                                                         (size_t)(end - reader->doctype)));
}

static int on_external_entity(XML_Parser parser, const char *context, const char *base,
                              const char *system_id, const char *public_id)
{
    (void)context, (void)base, (void)public_id;
    stop_unless_ok(XML_GetUserData(parser),
                   INQ_FAIL(INQ_BAD_INPUT,
                            "an external entity stands here for '%.200s', and other files are not "
                            "read; expand the entities first, as xmllint can",
                            system_id));
    return XML_STATUS_ERROR;
}

/* The commonest of the characters that the DTDs of XHTML, DocBook and JATS name. */
static bool names_a_character(const char *entity)
{
    return g_regex_match_simple(
        "^([A-Za-z](acute|grave|circ|uml|tilde|cedil|ring|slash|caron)|(sz|ae|AE|oe|OE)lig"
        "|(nb|en|em|thin)sp|shy|[mn]dash|hellip|[lr][sda]quo|[lrudh]arr|bull|middot|sect|dagger"
        "|copy|reg|trade|euro|pound|yen|cent|deg|micro|times|divide|minus|plusmn|[lgn]e|infin"
        "|(?i:alpha|beta|gamma|delta|epsilon|theta|kappa|lambda|mu|pi|sigma|tau|phi|chi|omega))$",
        entity, 0, 0);
}

/* An entity that only an external DTD can have declared, and that may hold elements. */
static void on_unknown_entity(void *context, const char *name, int is_parameter)
{
    xml_reader *reader = context;
    if (is_parameter || reader->status != INQ_OK ||
        (reader->handlers->may_lose_characters && names_a_character(name)))
        return;
    stop_unless_ok(reader,
                   INQ_FAIL(INQ_BAD_INPUT,
                            "the entity &%.200s; needs an external DTD, and other files are "
                            "not read; expand the entities first, as xmllint can",
                            name));
}

inq_status inq_xml_read(inq_source *source, const inq_xml_handlers *handlers, void *context)
{
    char *text;
    size_t size;
    inq_source_limit(source, 1024 * INQ_MIB, 1024 * INQ_MIB);
    INQ_TRY(inq_source_rest(source, &text, &size));

    xml_reader reader = {.parser = XML_ParserCreate("UTF-8"),
                         .source = source,
                         .handlers = handlers,
                         .context = context,
                         .text = text};
    if (!reader.parser)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, reading %s", inq_source_name(source));
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    XML_SetDoctypeDeclHandler(reader.parser, on_doctype, on_doctype_end);
    XML_SetExternalEntityRefHandler(reader.parser, on_external_entity);
    XML_SetSkippedEntityHandler(reader.parser, on_unknown_entity);
    if (!XML_Parse(reader.parser, text, (int)size, XML_TRUE) && reader.status == INQ_OK)
        stop_unless_ok(&reader, INQ_FAIL(INQ_BAD_INPUT, "bad XML: %s",
                                         XML_ErrorString(XML_GetErrorCode(reader.parser))));
    XML_ParserFree(reader.parser);
    return reader.status;
}
