#include "grammar/xml/terms.h"

#include "grammar/format/formats.h"

inq_status inq_xml_constant(inq_algebra *algebra, const char *label, uint32_t *term)
{
    uint32_t op;
    INQ_TRY(inq_operator_tree(algebra, label, 0, &op));
    return inq_term_make(algebra, op, NULL, term);
}

static inq_status attach(inq_algebra *algebra, const char *label, uint32_t part, uint32_t *element)
{
    uint32_t op;
    INQ_TRY(inq_operator_tree(algebra, label, 2, &op));
    return inq_term_make(algebra, op, (uint32_t[]){*element, part}, element);
}

inq_status inq_xml_document_term(const inq_xml_document *document, const inq_names *symbols,
                                 inq_algebra *algebra, uint32_t *term)
{
    INQ_AUTO inq_indices open = {0};
    for (size_t i = 0;; i++) {
        const bool ends = i == document->elements.size;
        for (; open.size > (ends ? 1 : document->elements.at[i].depth); open.size--)
            INQ_TRY(attach(algebra, "@", INQ_LAST(open), &open.at[open.size - 2]));
        if (ends && open.size)
            *term = open.at[0];
        if (ends)
            return INQ_OK;
        uint32_t element, value;
        INQ_TRY(inq_xml_constant(algebra, document->elements.at[i].label, &element));
        for (INQ_FIELDS_OF(field, document, i)) {
            if (!symbols || !field->value)
                continue;
            const uint32_t symbol = inq_value_read(symbols, field->value);
            INQ_TRY(inq_xml_constant(algebra, inq_names_at(symbols, symbol), &value));
            INQ_TRY(attach(algebra, field->label, value, &element));
        }
        INQ_TRY(INQ_PUSH(open, element));
    }
}

typedef struct {
    uint32_t term, depth;
} pending_element;

typedef struct {
    const inq_algebra *algebra;
    inq_string_pool *pool;
    inq_xml_document *document;
    INQ_ARRAY(pending_element) pending;
    inq_xml_fields fields; /* of one element, the last first */
} term_reader;

static inq_status refuse_term(void)
{
    return INQ_FAIL(INQ_BAD_INPUT, "this graph is no XML document");
}

static inq_status read_field(term_reader *r, const char *label, uint32_t value)
{
    const inq_operator_shape shape = inq_term_operator(r->algebra, value);
    inq_xml_field field = {0};
    if (shape.kind != INQ_EDGE || shape.arity || !inq_is_value_symbol(shape.label) ||
        (r->fields.size && inq_xml_label_compare(label, INQ_LAST(r->fields).label) >= 0))
        return refuse_term();
    INQ_TRY(inq_string_pool_add(r->pool, label, &field.label));
    INQ_TRY(inq_string_pool_add(r->pool, shape.label, &field.value));
    return INQ_PUSH(r->fields, field);
}

static inq_status read_element(term_reader *r, pending_element element)
{
    inq_xml_document *d = r->document;
    inq_operator_shape shape;
    r->fields.size = 0;
    while ((shape = inq_term_operator(r->algebra, element.term)).arguments == 2 && !shape.leaves) {
        const uint32_t *parts = inq_term_at(r->algebra, element.term).arguments;
        if (inq_xml_appends(&shape) && !r->fields.size)
            INQ_TRY(INQ_PUSH(r->pending, (pending_element){parts[1], element.depth + 1}));
        else if (inq_is_field_label(shape.label))
            INQ_TRY(read_field(r, shape.label, parts[1]));
        else
            return refuse_term();
        element.term = parts[0];
    }
    if (shape.kind != INQ_EDGE || shape.arity || inq_is_value_symbol(shape.label))
        return refuse_term();
    const char *label;
    INQ_TRY(inq_string_pool_add(r->pool, shape.label, &label));
    INQ_TRY(inq_xml_document_add(d, label, element.depth));
    INQ_LAST(d->elements).size = (uint32_t)r->fields.size;
    for (size_t i = r->fields.size; i--;)
        INQ_TRY(INQ_PUSH(d->fields, r->fields.at[i]));
    return INQ_OK;
}

inq_status inq_xml_term_document(const inq_algebra *algebra, uint32_t term, inq_string_pool *pool,
                                 inq_xml_document *document)
{
    if (inq_term_edges(algebra, term) > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph has more than %d edges, the limit", INQ_MOST_EDGES);
    term_reader r = {algebra, pool, document};
    inq_status status = read_element(&r, (pending_element){term});
    while (status == INQ_OK && r.pending.size)
        status = read_element(&r, r.pending.at[--r.pending.size]);
    INQ_FREE(r.pending.at, r.fields.at);
    return status;
}

inq_status inq_xml_add_symbols(const inq_algebra *algebra, inq_names *symbols)
{
    for (uint32_t op = 0, number; op < inq_table_size(&algebra->operators); op++) {
        const inq_operator_shape shape = inq_operator_at(algebra, op);
        if (shape.kind == INQ_EDGE && !shape.arity && inq_is_value_symbol(shape.label))
            INQ_TRY(inq_names_add(symbols, shape.label, &number));
    }
    return INQ_OK;
}
