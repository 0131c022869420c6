#include "io/xml.h"

#include <expat.h>
#include <string.h>

typedef struct {
    XML_Parser parser;
    const inq_source *source;
    const inq_xml_handlers *handlers;
    void *context;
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

inq_status inq_xml_read(inq_source *source, const inq_xml_handlers *handlers, void *context)
{
    char *text;
    size_t size;
    inq_source_limit(source, 1024 * INQ_MIB, 1024 * INQ_MIB);
    INQ_TRY(inq_source_rest(source, &text, &size));

    xml_reader reader = {.parser = XML_ParserCreate("UTF-8"),
                         .source = source,
                         .handlers = handlers,
                         .context = context};
    if (!reader.parser)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, reading %s", inq_source_name(source));
    XML_SetUserData(reader.parser, &reader);
    XML_SetElementHandler(reader.parser, on_open, on_close);
    XML_SetCharacterDataHandler(reader.parser, on_text);
    if (!XML_Parse(reader.parser, text, (int)size, XML_TRUE) && reader.status == INQ_OK)
        stop_unless_ok(&reader, INQ_FAIL(INQ_BAD_INPUT, "bad XML: %s",
                                         XML_ErrorString(XML_GetErrorCode(reader.parser))));
    XML_ParserFree(reader.parser);
    return reader.status;
}
