#include "io/dot.h"

#include "io/quote.h"

#include <string.h>

/* The defaults in force, which a subgraph inherits. Its own changes end with it. */
typedef struct {
    inq_dot_values node, edge;
    unsigned depth;
} dot_defaults;

typedef struct {
    const inq_source *source;
    const char *const *attributes;
    inq_dot *dot;
    const char *at;
    uint32_t line;
    inq_text word;
    inq_indices mentions; /* the nodes that the current outermost statement has named */
} dot_parser;

#define FAIL(p, ...) INQ_SOURCE_FAIL_AT((p)->source, (p)->line, 0, __VA_ARGS__)

static void advance(dot_parser *p, size_t size)
{
    for (; size; size--)
        p->line += *p->at++ == '\n';
}

/* The next character after white space and comments, which it steps over. */
static char peek(dot_parser *p)
{
    for (;;) {
        size_t blank = strspn(p->at, " \t\n\f");
        if (*p->at == '#' || strncmp(p->at, "//", 2) == 0) {
            blank = strcspn(p->at, "\n");
        } else if (strncmp(p->at, "/*", 2) == 0) {
            const char *end = strstr(p->at + 2, "*/");
            blank = end ? (size_t)(end + 2 - p->at) : strlen(p->at);
        }
        if (!blank)
            return *p->at;
        advance(p, blank);
    }
}

static bool takes(dot_parser *p, const char *token)
{
    if (peek(p) != *token || strncmp(p->at, token, strlen(token)) != 0)
        return false;
    p->at += strlen(token);
    return true;
}

/* The length of the name or numeral at the start. */
static size_t bare_length(const char *at)
{
    size_t length = *at == '-' && (g_ascii_isdigit(at[1]) || at[1] == '.');
    while (g_ascii_isalnum(at[length]) || at[length] == '_' || at[length] == '.' ||
           (unsigned char)at[length] >= 0x80)
        length++;
    return length;
}

static bool takes_keyword(dot_parser *p, const char *keyword)
{
    const size_t length = strlen(keyword);
    if (!peek(p) || g_ascii_strncasecmp(p->at, keyword, length) != 0 ||
        bare_length(p->at) != length)
        return false;
    p->at += length;
    return true;
}

static inq_status expected(dot_parser *p, const char *what)
{
    if (!peek(p))
        return FAIL(p, "expected %s, but the file ends", what);
    char found[4 * 20 + 1];
    g_utf8_strncpy(found, p->at, 20);
    return FAIL(p, "expected %s, but found '%.*s'", what, (int)strcspn(found, "\n"), found);
}

static inq_status read_quoted(dot_parser *p)
{
    const char *at = p->at + 1;
    for (; *at != '"'; at++) {
        if (!*at)
            return FAIL(p, "this quote is never closed");
        if (*at == '\\' && at[1] && strchr("\"\\\n", at[1]) && *++at == '\n')
            continue;
        inq_text_add_char(&p->word, *at);
        if (strncmp(at, "&amp;", 5) == 0 && inq_continues_entity(at + 5))
            at += strlen("amp;");
    }
    advance(p, (size_t)(at + 1 - p->at));
    return INQ_OK;
}

static inq_status read_html(dot_parser *p)
{
    size_t size = 1;
    for (size_t open = 1; open; size++) {
        if (!p->at[size])
            return FAIL(p, "this '<' is never closed");
        open = open + (p->at[size] == '<') - (p->at[size] == '>');
    }
    inq_text_add_bytes(&p->word, p->at + 1, size - 2);
    advance(p, size);
    return INQ_OK;
}

static inq_status read_word(dot_parser *p, const char *what)
{
    inq_text_reset(&p->word);
    if (peek(p) == '<') {
        INQ_TRY(read_html(p));
    } else if (*p->at == '"') {
        do
            INQ_TRY(peek(p) == '"' ? read_quoted(p) : expected(p, "a quoted string after '+'"));
        while (takes(p, "+"));
    } else {
        const size_t length = bare_length(p->at);
        if (!length)
            return expected(p, what);
        inq_text_add_bytes(&p->word, p->at, length);
        p->at += length;
    }
    return p->word.status;
}

static inq_status read_attribute(dot_parser *p, inq_dot_values *values)
{
    INQ_TRY(read_word(p, "an attribute or ']'"));
    size_t i = 0;
    while (p->attributes[i] && strcmp(p->attributes[i], inq_text_string(&p->word)) != 0)
        i++;
    if (!takes(p, "="))
        return expected(p, "'='");
    INQ_TRY(read_word(p, "the attribute's value"));
    if (!takes(p, ","))
        takes(p, ";");
    if (!p->attributes[i])
        return INQ_OK;
    return inq_names_add(p->dot->strings, inq_text_string(&p->word), &values->at[i]);
}

static inq_status read_attributes(dot_parser *p, inq_dot_values *values)
{
    while (takes(p, "["))
        while (!takes(p, "]"))
            INQ_TRY(read_attribute(p, values));
    return INQ_OK;
}

static inq_status read_block(dot_parser *p, dot_defaults defaults);

/* Reads a node or a subgraph, and adds its nodes to `mentions`; or skips a graph's attribute. */
static inq_status read_operand(dot_parser *p, const dot_defaults *defaults, bool *is_node)
{
    *is_node = false;
    const bool has_keyword = takes_keyword(p, "subgraph");
    if (has_keyword && peek(p) != '{')
        INQ_TRY(read_word(p, "the subgraph's name"));
    if (has_keyword || peek(p) == '{')
        return read_block(p, *defaults);
    INQ_TRY(read_word(p, "a node"));
    if (takes(p, "="))
        return read_word(p, "the attribute's value");

    uint32_t node;
    INQ_TRY(inq_names_add(p->dot->nodes, inq_text_string(&p->word), &node));
    if (node == p->dot->values.size)
        INQ_TRY(INQ_PUSH(p->dot->values, defaults->node));
    while (takes(p, ":"))
        INQ_TRY(read_word(p, "a port"));
    *is_node = true;
    return INQ_PUSH(p->mentions, node);
}

/* An edge from each mention in [tails, heads) to each from `heads` on. */
static inq_status join(dot_parser *p, size_t tails, size_t heads)
{
    const size_t size = p->mentions.size;
    if ((heads - tails) * (size - heads) > INQ_DOT_MOST_EDGES - p->dot->edges.size)
        return INQ_FAIL(INQ_TOO_LARGE, "%s has more than %d edges, the limit",
                        inq_source_name(p->source), INQ_DOT_MOST_EDGES);
    for (size_t i = tails; i < heads; i++)
        for (size_t k = heads; k < size; k++)
            INQ_TRY(INQ_PUSH(p->dot->edges,
                             (inq_dot_edge){.from = p->mentions.at[i], .to = p->mentions.at[k]}));
    return INQ_OK;
}

static inq_status read_chain(dot_parser *p, const dot_defaults *defaults)
{
    inq_dot *dot = p->dot;
    size_t tails = p->mentions.size;
    bool is_node;
    INQ_TRY(read_operand(p, defaults, &is_node));

    /* The attributes come last, and do not apply to edges inside a subgraph of the chain. Those
     * have their line number by then, so the chain's own edges are known by a line of 0. */
    const size_t first = dot->edges.size;
    const uint32_t line = p->line;
    while (takes(p, dot->directed ? "->" : "--")) {
        const size_t heads = p->mentions.size;
        INQ_TRY(read_operand(p, defaults, &is_node));
        INQ_TRY(join(p, tails, heads));
        tails = heads;
        is_node = false;
    }
    if (takes(p, dot->directed ? "--" : "->"))
        return FAIL(p, "write '->' in a digraph, and '--' in a graph");
    if (is_node)
        return read_attributes(p, &dot->values.at[INQ_LAST(p->mentions)]);
    inq_dot_values values = defaults->edge;
    INQ_TRY(read_attributes(p, &values));
    for (size_t i = first; i < dot->edges.size; i++) {
        inq_dot_edge *edge = &dot->edges.at[i];
        if (!edge->line) {
            edge->line = line;
            edge->values = values;
        }
    }
    return INQ_OK;
}

static inq_status read_block(dot_parser *p, dot_defaults defaults)
{
    if (!takes(p, "{"))
        return expected(p, "'{'");
    if (defaults.depth++ > INQ_DOT_DEEPEST)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: subgraphs nest deeper than %d, the limit",
                        inq_source_name(p->source), INQ_DOT_DEEPEST);
    while (!takes(p, "}")) {
        if (defaults.depth == 1)
            p->mentions.size = 0;
        if (!peek(p))
            return expected(p, "'}'");
        if (takes_keyword(p, "node"))
            INQ_TRY(read_attributes(p, &defaults.node));
        else if (takes_keyword(p, "edge"))
            INQ_TRY(read_attributes(p, &defaults.edge));
        else if (takes_keyword(p, "graph"))
            INQ_TRY(read_attributes(p, &(inq_dot_values){0}));
        else if (!takes(p, ";") && !takes(p, ","))
            INQ_TRY(read_chain(p, &defaults));
    }
    return INQ_OK;
}

static bool takes_head(dot_parser *p, bool *directed)
{
    takes_keyword(p, "strict");
    *directed = takes_keyword(p, "digraph");
    return *directed || takes_keyword(p, "graph");
}

bool inq_dot_recognises(const char *start)
{
    dot_parser p = {.at = start};
    bool directed;
    if (!takes_head(&p, &directed))
        return false;
    if (peek(&p) == '"')
        p.at += 1 + strcspn(p.at + 1, "{\n");
    else
        p.at += bare_length(p.at);
    return peek(&p) == '{';
}

static inq_status read_graph(dot_parser *p)
{
    if (!takes_head(p, &p->dot->directed))
        return expected(p, "'graph' or 'digraph'");
    if (peek(p) != '{')
        INQ_TRY(read_word(p, "'{'"));
    INQ_TRY(read_block(p, (dot_defaults){0}));
    takes(p, ";");
    return peek(p) ? expected(p, "nothing after the graph") : INQ_OK;
}

inq_status inq_dot_read(inq_source *source, const char *const *attributes, inq_dot *dot)
{
    char *text;
    uint32_t unset;
    *dot = (inq_dot){0};
    INQ_TRY(inq_names_new(&dot->nodes));
    INQ_TRY(inq_names_new(&dot->strings));
    INQ_TRY(inq_names_add(dot->strings, "", &unset));
    INQ_TRY(inq_source_rest(source, &text, NULL));
    dot_parser p = {.source = source, .attributes = attributes, .dot = dot, .at = text, .line = 1};
    const inq_status status = read_graph(&p);
    INQ_FREE(p.word.at, p.mentions.at);
    return status;
}

void inq_dot_clear(inq_dot *dot)
{
    inq_names_free(dot->nodes);
    inq_names_free(dot->strings);
    INQ_FREE(dot->values.at, dot->edges.at);
    *dot = (inq_dot){0};
}
