#include "grammar/xml/document.h"

#include "io/quote.h"
#include "io/xml.h"

#include <string.h>

void inq_xml_document_clear(inq_xml_document *document)
{
    INQ_FREE(document->elements.at, document->fields.at);
}

inq_status inq_xml_document_copy(const inq_xml_document *document, inq_xml_document *copy)
{
    copy->elements.size = copy->fields.size = 0;
    INQ_TRY(INQ_RESERVE(copy->fields, 1));
    INQ_TRY(INQ_APPEND(copy->fields, document->fields.at, document->fields.size));
    return INQ_APPEND(copy->elements, document->elements.at, document->elements.size);
}

inq_status inq_xml_document_add(inq_xml_document *document, const char *label, uint32_t depth)
{
    INQ_TRY(INQ_RESERVE(document->fields, 1));
    return INQ_PUSH(document->elements,
                    (inq_xml_element){label, depth, (uint32_t)document->fields.size});
}

inq_status inq_xml_set_fields(inq_xml_document *document, size_t element,
                              const inq_xml_field *fields, size_t size)
{
    document->elements.at[element].first = (uint32_t)document->fields.size;
    document->elements.at[element].size = (uint32_t)size;
    return size ? INQ_APPEND(document->fields, fields, size) : INQ_OK;
}

size_t inq_xml_subtree_end(const inq_xml_document *document, size_t element)
{
    const inq_xml_element *at = document->elements.at;
    size_t end = element + 1;
    while (end < document->elements.size && at[end].depth > at[element].depth)
        end++;
    return end;
}

uint32_t inq_xml_parent(const inq_xml_document *document, size_t element)
{
    const inq_xml_element *at = document->elements.at;
    uint32_t parent = (uint32_t)element - 1;
    while (parent != INQ_NONE && at[parent].depth >= at[element].depth)
        parent--;
    return parent;
}

/* ---- Namespaces in scope ---- */

typedef struct {
    inq_xml_span prefix, uri;
    size_t depth;
} namespace_binding;

typedef INQ_ARRAY(namespace_binding) namespace_scope;

static void leave(namespace_scope *scope, size_t depth)
{
    while (scope->size && INQ_LAST(*scope).depth >= depth)
        scope->size--;
}

static namespace_binding binding_of(const namespace_scope *scope, inq_xml_span prefix)
{
    for (size_t i = scope->size; i--;)
        if (inq_xml_spans_equal(scope->at[i].prefix, prefix))
            return scope->at[i];
    return (namespace_binding){prefix, {0, ""}, SIZE_MAX};
}

/* ---- Reading ---- */

typedef struct {
    uint32_t element;
    size_t text; /* where its own begins in the reader's */
} unclosed_element;

typedef struct {
    inq_string_pool *pool;
    inq_xml_document *document;
    INQ_ARRAY(unclosed_element) open;
    namespace_scope scope;
    inq_text text, label, declarations;
} element_reader;

static bool declares(const char *name)
{
    return g_str_has_prefix(name, "xmlns") && (name[5] == ':' || !name[5]);
}

static inq_status read_declaration(element_reader *r, const char *name, const char *uri)
{
    const char *stored, *rest;
    namespace_binding binding = {.depth = r->open.size};
    if (strpbrk(uri, INQ_XML_SPACES "}"))
        return INQ_FAIL(INQ_BAD_INPUT, "the namespace '%.200s' is no URI", uri);
    INQ_TRY(inq_string_pool_take(r->pool, g_strdup_printf(" %s=%s", name, uri), &stored));
    inq_text_add(&r->declarations, rest = stored);
    inq_xml_next_declaration(&rest, &binding.prefix, &binding.uri);
    return INQ_PUSH(r->scope, binding);
}

static inq_status make_label(element_reader *r, const char *name, bool of_element,
                             const char **label)
{
    const char *colon = strchr(name, ':');
    const inq_xml_span uri =
        binding_of(&r->scope, (inq_xml_span){colon ? (int)(colon - name) : 0, name}).uri;
    inq_text_reset(&r->label);
    inq_text_add(&r->label, of_element ? "" : "@");
    if (uri.size && (colon || of_element) && !g_str_has_prefix(name, "xml:"))
        inq_text_format(&r->label, "{%.*s}", uri.size, uri.at);
    inq_text_add(&r->label, name);
    inq_text_add(&r->label, of_element ? inq_text_string(&r->declarations) : "");
    INQ_TRY(r->declarations.status);
    INQ_TRY(r->label.status);
    return inq_string_pool_add(r->pool, r->label.at, label);
}

/* The last field is kept for the text, which is not known until the element closes. */
static inq_status on_open(void *context, const char *name, const char **attributes)
{
    element_reader *r = context;
    inq_xml_document *d = r->document;
    inq_xml_field field = {0};
    inq_text_reset(&r->declarations);
    for (const char **at = attributes; *at; at += 2)
        if (declares(at[0]))
            INQ_TRY(read_declaration(r, at[0], at[1]));
    INQ_TRY(make_label(r, name, true, &field.label));
    INQ_TRY(inq_xml_document_add(d, field.label, (uint32_t)r->open.size));
    for (const char **at = attributes; *at; at += 2) {
        if (declares(at[0]))
            continue;
        INQ_TRY(make_label(r, at[0], false, &field.label));
        INQ_TRY(inq_string_pool_add(r->pool, at[1], &field.value));
        INQ_TRY(INQ_PUSH(d->fields, field));
    }
    INQ_TRY(inq_string_pool_add(r->pool, INQ_XML_TEXT, &field.label));
    INQ_TRY(INQ_PUSH(d->fields, (inq_xml_field){field.label}));
    INQ_LAST(d->elements).size = (uint32_t)d->fields.size - INQ_LAST(d->elements).first;
    return INQ_PUSH(r->open, (unclosed_element){(uint32_t)d->elements.size - 1, r->text.size});
}

static inq_status on_text(void *context, const char *bytes, size_t size)
{
    element_reader *r = context;
    inq_text_add_bytes(&r->text, bytes, size);
    return r->text.status;
}

static inq_status on_close(void *context, const char *name)
{
    (void)name;
    element_reader *r = context;
    const unclosed_element closed = r->open.at[--r->open.size];
    const inq_xml_element element = r->document->elements.at[closed.element];
    leave(&r->scope, r->open.size);
    if (r->text.size == closed.text)
        return INQ_OK;
    char *own = r->text.at + closed.text;
    if (own[strspn(own, INQ_XML_SPACES)])
        INQ_TRY(inq_string_pool_add(
            r->pool, own, &r->document->fields.at[element.first + element.size - 1].value));
    *own = '\0';
    r->text.size = closed.text;
    return INQ_OK;
}

static inq_status on_doctype(void *context, const char *bytes, size_t size)
{
    element_reader *r = context;
    return inq_string_pool_take(r->pool, g_strndup(bytes, size), &r->document->doctype);
}

inq_status inq_xml_document_parse(const char *text, inq_string_pool *pool,
                                  inq_xml_document *document)
{
    static const inq_xml_handlers handlers = {on_open, on_close, on_text,
                                              .may_lose_characters = true, .doctype = on_doctype};
    g_autoptr(inq_source) source = NULL;
    INQ_TRY(inq_source_from_memory("the document", text, strlen(text), &source));
    element_reader r = {pool, document};
    const inq_status status = inq_xml_read(source, &handlers, &r);
    INQ_FREE(r.open.at, r.scope.at, r.text.at, r.label.at, r.declarations.at);
    return status;
}

/* ---- Writing ---- */

typedef struct {
    const inq_xml_document *document;
    inq_text *text;
    namespace_scope scope;
    INQ_ARRAY(inq_xml_span) open;
} element_writer;

/* An element binds a prefix at most once. */
static inq_status declare(element_writer *w, inq_xml_span prefix, inq_xml_span uri, bool always)
{
    const namespace_binding old = binding_of(&w->scope, prefix);
    if (old.depth == w->open.size || (!always && inq_xml_spans_equal(old.uri, uri)))
        return INQ_OK;
    g_autofree char *value = g_strndup(uri.at, (size_t)uri.size);
    inq_text_format(w->text, " xmlns%s%.*s=\"", prefix.size ? ":" : "", prefix.size, prefix.at);
    inq_escape_xml(w->text, value);
    inq_text_add_char(w->text, '"');
    return INQ_PUSH(w->scope, (namespace_binding){prefix, uri, w->open.size});
}

static inq_status write_declarations(element_writer *w, inq_xml_label name)
{
    inq_xml_span prefix, uri;
    for (const char *rest = name.rest; inq_xml_next_declaration(&rest, &prefix, &uri);)
        if (!inq_xml_spans_equal(prefix, name.prefix) || inq_xml_spans_equal(uri, name.uri))
            INQ_TRY(declare(w, prefix, uri, true));
    return declare(w, name.prefix, name.uri, false);
}

static inq_status write_start(element_writer *w, size_t element)
{
    const inq_xml_document *d = w->document;
    const inq_xml_label name = inq_xml_label_of(d->elements.at[element].label);
    const char *own = NULL, *doctype = strchr(name.rest, '\n');
    if (doctype && !element)
        inq_text_format(w->text, "%s\n", doctype + 1);
    inq_text_format(w->text, "<%.*s", name.written.size, name.written.at);
    leave(&w->scope, w->open.size);
    INQ_TRY(write_declarations(w, name));
    for (INQ_FIELDS_OF(field, d, element)) {
        if (*field->label != '@')
            own = field->value;
        if (*field->label != '@' || !field->value)
            continue;
        const inq_xml_label attribute = inq_xml_label_of(field->label);
        if (attribute.uri.size)
            INQ_TRY(declare(w, attribute.prefix, attribute.uri, false));
        inq_text_format(w->text, " %.*s=\"", attribute.written.size, attribute.written.at);
        inq_escape_xml(w->text, field->value);
        inq_text_add_char(w->text, '"');
    }
    const bool is_empty = !own && (element + 1 == d->elements.size ||
                                   d->elements.at[element + 1].depth <= w->open.size);
    inq_text_add(w->text, is_empty ? "/>" : ">");
    inq_escape_xml(w->text, own ? own : "");
    return is_empty ? INQ_OK : INQ_APPEND(w->open, &name.written, 1);
}

inq_status inq_xml_document_write(const inq_xml_document *document, inq_text *text)
{
    element_writer w = {document, text};
    inq_status status = INQ_OK;
    for (size_t i = 0; i <= document->elements.size && status == INQ_OK; i++) {
        const bool ends = i == document->elements.size;
        for (; w.open.size > (ends ? 0 : document->elements.at[i].depth); w.open.size--)
            inq_text_format(text, "</%.*s>", INQ_LAST(w.open).size, INQ_LAST(w.open).at);
        status = ends ? text->status : write_start(&w, i);
    }
    INQ_FREE(w.scope.at, w.open.at);
    return status;
}
