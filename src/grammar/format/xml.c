/* XML documents as trees, in the encoding that formats.h describes. */
#include "grammar/format/xml.h"

#include "base/random.h"
#include "io/quote.h"
#include "io/xml.h"

#include <inttypes.h>
#include <string.h>

#define APPEND "@"

bool inq_xml_appends(const inq_operator_shape *shape)
{
    return shape->arity == 2 && !shape->leaves && strcmp(shape->label, APPEND) == 0;
}

uint64_t inq_xml_place_hash(const inq_rules *rules, const inq_uses *uses, uint32_t state)
{
    uint64_t hash = rules->states.at[state].accepting;
    for (INQ_USES_OF(use, uses, state)) {
        const uint64_t parent = inq_rules_side(rules, use->rule).arguments[0];
        if (use->position)
            hash += inq_mix((parent + 1) << 32 | rules->list.at[use->rule].head);
    }
    return hash;
}

/* A term's label may begin with '<' too, but is then a comparison such as <=(a, b). */
bool inq_xml_tree_recognises(const char *start)
{
    return start[0] == '<' && !strchr(" \t\n(=<>", start[1]);
}

/* ---- Reading ---- */

typedef struct {
    uint32_t term;  /* with the children so far */
    uint32_t first; /* its number in the markup, if none of its name came before; or INQ_NONE */
    size_t text;    /* where its own text begins in the reader's */
} open_element;

typedef struct {
    inq_corpus *corpus;
    INQ_ARRAY(open_element) open;
    inq_text text, escaped;
    uint32_t root;
} document_reader;

static inq_status keep_escaped(document_reader *r, uint32_t *string)
{
    INQ_TRY(r->escaped.status);
    INQ_TRY(inq_names_add(r->corpus->strings, inq_text_string(&r->escaped), string));
    inq_text_reset(&r->escaped);
    return INQ_OK;
}

static void add_attribute(inq_text *text, const char **attribute, const char *end)
{
    inq_text_format(text, " %s=\"", attribute[0]);
    inq_escape_xml(text, attribute[1]);
    inq_text_add(text, end);
}

static inq_status keep_markup(document_reader *r, const char *name, const char **attributes,
                              uint32_t *number)
{
    inq_corpus *corpus = r->corpus;
    const char **id = NULL;
    for (; *attributes; attributes += 2) {
        if (!id && g_ascii_strcasecmp(inq_xml_local(attributes[0]), "id") == 0)
            id = attributes;
        else
            add_attribute(&r->escaped, attributes, "\"");
    }
    inq_markup markup;
    INQ_TRY(keep_escaped(r, &markup.attributes));
    if (id)
        add_attribute(&r->escaped, id, "");
    INQ_TRY(keep_escaped(r, &markup.id));
    INQ_TRY(keep_escaped(r, &markup.text));
    INQ_TRY(INQ_RESERVE(corpus->markup, corpus->markup.size + 1));
    INQ_TRY(inq_table_add(&corpus->elements, name, strlen(name), number));
    return INQ_PUSH(corpus->markup, markup);
}

static inq_status on_open(void *context, const char *name, const char **attributes)
{
    document_reader *r = context;
    open_element element = {.first = INQ_NONE, .text = r->text.size};
    uint32_t op;
    INQ_TRY(inq_operator_tree(&r->corpus->algebra, name, 0, &op));
    INQ_TRY(inq_term_make(&r->corpus->algebra, op, NULL, &element.term));
    if (inq_table_find(&r->corpus->elements, name, strlen(name)) == INQ_NONE)
        INQ_TRY(keep_markup(r, name, attributes, &element.first));
    return INQ_PUSH(r->open, element);
}

static inq_status on_text(void *context, const char *bytes, size_t size)
{
    document_reader *r = context;
    if (INQ_LAST(r->open).first != INQ_NONE)
        inq_text_add_bytes(&r->text, bytes, size);
    return r->text.status;
}

static inq_status on_close(void *context, const char *name)
{
    (void)name;
    document_reader *r = context;
    inq_algebra *algebra = &r->corpus->algebra;
    const open_element element = r->open.at[--r->open.size];
    if (r->text.size > element.text) {
        char *own = r->text.at + element.text;
        if (own[strspn(own, " \t\n\r")])
            inq_escape_xml(&r->escaped, own);
        INQ_TRY(keep_escaped(r, &r->corpus->markup.at[element.first].text));
        *own = '\0';
        r->text.size = element.text;
    }
    r->root = element.term;
    if (!r->open.size)
        return INQ_OK;
    uint32_t op, *parent = &INQ_LAST(r->open).term;
    INQ_TRY(inq_operator_tree(algebra, APPEND, 2, &op));
    INQ_TRY(inq_term_make(algebra, op, (uint32_t[]){*parent, element.term}, parent));
    if (inq_term_edges(algebra, *parent) > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a document has more than %d elements, the limit",
                        INQ_MOST_EDGES / 2);
    return INQ_OK;
}

inq_status inq_xml_tree_read(inq_source *source, inq_corpus *corpus)
{
    static const inq_xml_handlers handlers = {on_open, on_close, on_text,
                                              .may_lose_characters = true};
    document_reader r = {.corpus = corpus};
    const inq_status status = inq_xml_read(source, &handlers, &r);
    INQ_FREE(r.open.at, r.text.at, r.escaped.at);
    return status == INQ_OK ? inq_corpus_push(corpus, r.root, "", source, 1) : status;
}

/* ---- Writing ---- */

/* An element to write, or with `closes` the constant whose end tag is due. */
typedef struct {
    uint32_t term;
    bool closes;
} element_task;

typedef struct {
    const inq_corpus *examples;
    const inq_algebra *algebra;
    inq_text *text;
    INQ_ARRAY(element_task) tasks;
    inq_table ids; /* the values given out so far */
} document_writer;

bool inq_xml_is_name(const char *label)
{
    for (const char *at = label; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        const bool follows =
            g_unichar_isdigit(c) || g_unichar_ismark(c) || c == '-' || c == '.' || c == 0xb7;
        if (!g_unichar_isalpha(c) && c != '_' && c != ':' && !(at > label && follows))
            return false;
    }
    return *label;
}

/* Identifiers must differ within a document, so a value that is taken gets a number appended. */
static inq_status write_id(document_writer *w, const char *id)
{
    const size_t value = w->text->size + strcspn(id, "\"");
    const uint32_t given = inq_table_size(&w->ids);
    inq_text_add(w->text, id);
    for (uint32_t number;; inq_text_format(w->text, "%" PRIu32, given)) {
        INQ_TRY(w->text->status);
        INQ_TRY(inq_table_add(&w->ids, w->text->at + value, w->text->size - value, &number));
        if (number == given)
            break;
    }
    inq_text_add_char(w->text, '"');
    return INQ_OK;
}

/* Writes the attributes, and gives the text. */
static inq_status write_markup(document_writer *w, const char *name, const char **text)
{
    const inq_corpus *examples = w->examples;
    const uint32_t number =
        examples ? inq_table_find(&examples->elements, name, strlen(name)) : INQ_NONE;
    *text = "";
    if (number == INQ_NONE)
        return INQ_OK;
    const inq_markup markup = examples->markup.at[number];
    const char *id = inq_names_at(examples->strings, markup.id);
    *text = inq_names_at(examples->strings, markup.text);
    inq_text_add(w->text, inq_names_at(examples->strings, markup.attributes));
    return *id ? write_id(w, id) : INQ_OK;
}

/* Pushes the element's children, the last first, and leaves `term` at the edge with its name. */
static inq_status push_children(document_writer *w, uint32_t *term)
{
    for (;;) {
        const inq_operator_shape shape = inq_term_operator(w->algebra, *term);
        const uint32_t *arguments = inq_term_at(w->algebra, *term).arguments;
        if (shape.kind != INQ_EDGE || shape.leaves)
            return INQ_FAIL(INQ_BAD_INPUT, "XML holds only trees, without leaves or bundles");
        const bool appends = inq_xml_appends(&shape);
        for (uint32_t i = shape.arity; i > appends; i--)
            INQ_TRY(INQ_PUSH(w->tasks, (element_task){arguments[i - 1]}));
        if (!appends)
            return INQ_OK;
        *term = arguments[0];
    }
}

static inq_status write_start(document_writer *w, uint32_t term)
{
    const size_t end_tag = w->tasks.size;
    INQ_TRY(INQ_PUSH(w->tasks, (element_task){.closes = true}));
    INQ_TRY(push_children(w, &term));
    w->tasks.at[end_tag].term = term;

    const char *name = inq_term_operator(w->algebra, term).label, *text;
    if (!inq_xml_is_name(name))
        return INQ_FAIL(INQ_BAD_INPUT, "'%.80s' cannot be the name of an XML element", name);
    inq_text_format(w->text, "<%s", name);
    INQ_TRY(write_markup(w, name, &text));
    const bool is_empty = !*text && w->tasks.size == end_tag + 1;
    inq_text_format(w->text, "%s%s", is_empty ? "/>" : ">", text);
    w->tasks.size -= is_empty;
    return INQ_OK;
}

inq_status inq_xml_tree_write_like(const inq_corpus *examples, const inq_algebra *algebra,
                                   uint32_t term, inq_text *text)
{
    if (inq_term_edges(algebra, term) > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph has more than %d edges, the limit", INQ_MOST_EDGES);
    document_writer w = {.examples = examples, .algebra = algebra, .text = text};
    inq_status status = write_start(&w, term);
    while (status == INQ_OK && w.tasks.size) {
        const element_task next = w.tasks.at[--w.tasks.size];
        if (next.closes)
            inq_text_format(text, "</%s>", inq_term_operator(algebra, next.term).label);
        else
            status = write_start(&w, next.term);
    }
    inq_text_add_char(text, '\n');
    inq_free(w.tasks.at);
    inq_table_clear(&w.ids);
    return status == INQ_OK ? text->status : status;
}

inq_status inq_xml_tree_write(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    return inq_xml_tree_write_like(NULL, algebra, term, text);
}
