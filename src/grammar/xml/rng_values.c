#include "grammar/xml/rng_values.h"

#include "io/quote.h"

typedef struct {
    const inq_xml_schema *schema;
    inq_tags *tags;
} value_writer;

/* The wider come first. */
static const struct {
    uint32_t classes;
    const char *type, *parameter, *value;
} datatypes[] = {
    {INQ_ANY_TEXT, "token", "minLength", "1"},
    {INQ_NAME_TOKENS | INQ_CLASS(UNSPACED), "token", "pattern", "\\S+"},
    {INQ_NAME_TOKENS | INQ_CLASS(TOKENS), "NMTOKENS"},
    {INQ_NAME_TOKENS, "NMTOKEN"},
    {INQ_DECIMALS, "decimal"},
    {INQ_CLASS(ZERO) | INQ_CLASS(POSITIVE) | INQ_CLASS(DECIMAL), "decimal", "minInclusive", "0"},
    {INQ_INTEGERS, "integer"},
    {INQ_CLASS(ZERO) | INQ_CLASS(POSITIVE), "nonNegativeInteger"},
    {INQ_CLASS(POSITIVE), "positiveInteger"},
    {INQ_CLASS(NEGATIVE), "negativeInteger"},
    {INQ_CLASS(ZERO), "token", "pattern", "[+\\-]?0+"},
    {INQ_CLASS(DECIMAL), "decimal", "pattern", "\\+?[0-9]*\\.[0-9]*"},
    {INQ_CLASS(NEGATIVE_DECIMAL), "decimal", "pattern", "-[0-9]*\\.[0-9]*"},
    {INQ_CLASS(DATE), "date"},
    {INQ_CLASS(DATE_TIME), "dateTime"},
    {INQ_CLASS(NAME), "NCName"},
    {INQ_CLASS(EMPTY), "token", "length", "0"},
};

/* The datatypes for some classes, as bits. `classes` gains what they allow beyond those. */
static uint32_t choose_datatypes(uint32_t *classes)
{
    uint32_t chosen = 0, left = *classes;
    for (size_t i = 0; i < INQ_COUNT_OF(datatypes); i++) {
        if (datatypes[i].classes & ~*classes || !(datatypes[i].classes & left))
            continue;
        chosen |= 1U << i;
        left &= ~datatypes[i].classes;
    }
    if (!left)
        return chosen;
    size_t narrowest = INQ_COUNT_OF(datatypes) - 1;
    while (left & ~datatypes[narrowest].classes)
        narrowest--;
    *classes |= datatypes[narrowest].classes;
    return choose_datatypes(classes);
}

static void write_parameter(value_writer *w, const char *name, const char *value)
{
    inq_tags_indent(w->tags);
    inq_text_format(&w->tags->text, "<param name=\"%s\">", name);
    inq_escape_xml(&w->tags->text, value);
    inq_text_add(&w->tags->text, "</param>\n");
}

static char *pattern_of(const char *shape)
{
    GString *pattern = g_string_new(NULL);
    for (size_t run; *shape; shape += INQ_MAX(run, 1)) {
        run = strspn(shape, "9");
        if (run)
            g_string_append_printf(pattern, run > 1 ? "[0-9]{%zu}" : "[0-9]", run);
        else if (!g_ascii_isspace(*shape))
            g_string_append_printf(pattern, "%s%c", strchr("\\|.?*+(){}[]^", *shape) ? "\\" : "",
                                   *shape);
        else if (!g_ascii_isspace(shape[1]))
            g_string_append(pattern, "\\s+");
    }
    return g_string_free(pattern, FALSE);
}

static void write_symbol(value_writer *w, inq_value_set set, uint32_t symbol);

/* `shape` limits the exceptions to its literals, unless it is INQ_NONE. */
static void write_exceptions(value_writer *w, inq_value_set set, uint32_t shape)
{
    const inq_names *symbols = w->schema->symbols;
    bool is_open = false;
    for (uint32_t symbol = 0; set.has_exceptions && symbol < inq_names_size(symbols); symbol++) {
        if (inq_xml_deviation(w->schema, set, symbol) >= 0 ||
            (shape != INQ_NONE && inq_value_wider(symbols, inq_names_at(symbols, symbol)) != shape))
            continue;
        inq_tags_open(w->tags, is_open ? NULL : "except");
        is_open = true;
        write_symbol(w, (inq_value_set){0}, symbol);
    }
    inq_tags_close(w->tags, is_open ? "except" : NULL);
}

static void write_symbol(value_writer *w, inq_value_set set, uint32_t symbol)
{
    const char *label = inq_names_at(w->schema->symbols, symbol);
    if (*label == '=') {
        inq_tags_indent(w->tags);
        inq_text_add(&w->tags->text, "<value>");
        inq_escape_xml(&w->tags->text, label + 1);
        inq_text_add(&w->tags->text, "</value>\n");
        return;
    }
    g_autofree char *pattern = pattern_of(label + 1);
    inq_tags_open(w->tags, "data type=\"token\"");
    write_parameter(w, "pattern", pattern);
    write_exceptions(w, set, symbol);
    inq_tags_close(w->tags, "data");
}

static void write_datatype(value_writer *w, inq_value_set set, size_t i)
{
    const bool is_empty = !datatypes[i].parameter && !set.has_exceptions;
    inq_tags_indent(w->tags);
    inq_text_format(&w->tags->text, "<data type=\"%s\"%s>\n", datatypes[i].type,
                    is_empty ? "/" : "");
    if (is_empty)
        return;
    w->tags->depth++;
    if (datatypes[i].parameter)
        write_parameter(w, datatypes[i].parameter, datatypes[i].value);
    write_exceptions(w, set, INQ_NONE);
    inq_tags_close(w->tags, "data");
}

bool inq_rng_write_values(const inq_xml_schema *schema, inq_value_set set, inq_tags *tags)
{
    value_writer *w = &(value_writer){schema, tags};
    uint32_t classes = set.classes;
    const uint32_t chosen = choose_datatypes(&classes);
    int branches = __builtin_popcount(chosen);
    for (size_t i = 0; i < set.size; i++)
        branches += inq_xml_deviation(w->schema, set, set.symbols[i]) > 0;
    inq_tags_open(w->tags, branches > 1 ? "choice" : NULL);
    for (size_t i = 0; i < INQ_COUNT_OF(datatypes); i++)
        if (chosen >> i & 1)
            write_datatype(w, set, i);
    for (size_t i = 0; i < set.size; i++)
        if (inq_xml_deviation(w->schema, set, set.symbols[i]) > 0)
            write_symbol(w, set, set.symbols[i]);
    inq_tags_close(w->tags, branches > 1 ? "choice" : NULL);
    return classes == set.classes;
}
