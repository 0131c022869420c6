#include "grammar/scanner.h"

#include "grammar/print.h"
#include "io/source.h"

#include <glib.h>
#include <string.h>

void inq_scanner_start(inq_scanner *scanner, const char *line)
{
    scanner->line = scanner->at = line;
    scanner->brackets.size = scanner->pending.size = 0;
    inq_postfix_reset(&scanner->postfix);
}

void inq_scanner_clear(inq_scanner *scanner)
{
    inq_postfix_clear(&scanner->postfix);
    INQ_FREE(scanner->brackets.at, scanner->pending.at, scanner->word.at);
}

size_t inq_scanner_column(const inq_scanner *scanner)
{
    return (size_t)g_utf8_strlen(scanner->line, scanner->at - scanner->line) + 1;
}

inq_status inq_scanner_locate(const inq_scanner *scanner, const inq_source *source,
                              inq_status status)
{
    if (status == INQ_BAD_INPUT || status == INQ_TOO_LARGE)
        inq_source_locate(source, inq_source_line_number(source), inq_scanner_column(scanner));
    return status;
}

/* Unicode's spaces count too: a pasted no-break space must not become part of a label. */
static size_t space_at(const char *at)
{
    if ((unsigned char)*at < 0x80)
        return g_ascii_isspace(*at);
    const gunichar character = g_utf8_get_char_validated(at, -1);
    return g_unichar_isspace(character) ? (size_t)(g_utf8_next_char(at) - at) : 0;
}

static size_t bare_length(const char *at)
{
    size_t length = 0;
    while (g_ascii_isalnum(at[length]) ||
           (!strchr("()[],&?#\"", at[length]) && !space_at(at + length)))
        length++;
    return length;
}

char inq_scanner_peek(inq_scanner *scanner)
{
    for (;;) {
        const size_t blank =
            *scanner->at == '#' ? strcspn(scanner->at, "\n") : space_at(scanner->at);
        if (!blank)
            return *scanner->at;
        scanner->at += blank;
    }
}

bool inq_scanner_takes(inq_scanner *scanner, const char *token)
{
    const size_t length = strlen(token);
    if (inq_scanner_peek(scanner) != *token || strncmp(scanner->at, token, length) != 0)
        return false;
    scanner->at += length;
    return true;
}

inq_status inq_scanner_expected(inq_scanner *scanner, const char *what)
{
    if (!inq_scanner_peek(scanner))
        return INQ_FAIL(INQ_BAD_INPUT, "expected %s, but the line ends", what);
    const size_t length = bare_length(scanner->at);
    if (length > 80)
        return INQ_FAIL(INQ_BAD_INPUT, "expected %s", what);
    return INQ_FAIL(INQ_BAD_INPUT, "expected %s, but found '%.*s'", what, (int)INQ_MAX(length, 1),
                    scanner->at);
}

static inq_status read_quoted(inq_scanner *scanner)
{
    for (const char *at = scanner->at + 1;;) {
        const size_t plain = strcspn(at, "\"\\\n");
        inq_text_add_bytes(&scanner->word, at, plain);
        at += plain;
        if (*at == '"') {
            scanner->at = at + 1;
            return scanner->word.status;
        }
        if (*at != '\\' || !at[1])
            return INQ_FAIL(INQ_BAD_INPUT, "this quote is never closed");
        if (strncmp(at, INQ_ESCAPED_MARK, strlen(INQ_ESCAPED_MARK)) == 0) {
            inq_text_add(&scanner->word, INQ_MARK);
            at += strlen(INQ_ESCAPED_MARK);
            continue;
        }
        const char *escape = strchr(INQ_ESCAPES, at[1]);
        if (!escape) {
            scanner->at = at;
            return INQ_FAIL(INQ_BAD_INPUT, "an unknown escape; write \\\\ for a backslash");
        }
        inq_text_add_char(&scanner->word, INQ_ESCAPED[escape - INQ_ESCAPES]);
        at += 2;
    }
}

inq_status inq_scanner_label(inq_scanner *scanner, const char *what)
{
    inq_text_reset(&scanner->word);
    if (inq_scanner_peek(scanner) == '"')
        return read_quoted(scanner);
    const size_t length = bare_length(scanner->at);
    if (!length)
        return inq_scanner_expected(scanner, what);
    inq_text_add_bytes(&scanner->word, scanner->at, length);
    scanner->at += length;
    return scanner->word.status;
}

/* ---- Leaves ---- */

static bool leaf_comes(inq_scanner *scanner)
{
    const char next = inq_scanner_peek(scanner);
    return next == '?' || (next == '_' && bare_length(scanner->at) == 1 && scanner->at[1] != '[');
}

static inq_status read_leaf(inq_scanner *scanner, inq_indices *list)
{
    inq_table *leaves = &scanner->postfix.leaves;
    const size_t length = 1 + bare_length(scanner->at + 1);
    if (*scanner->at == '?' && length == 1)
        return INQ_FAIL(INQ_BAD_INPUT, "a leaf needs a name after its '?'; a label needs quotes "
                                       "around one");
    inq_text *key = &scanner->word;
    uint32_t leaf = inq_table_size(leaves);
    inq_text_reset(key);
    inq_text_add_bytes(key, scanner->at, length);
    inq_text_add_char(key, '\0');
    if (*scanner->at == '_')
        inq_text_add_bytes(key, (const char *)&leaf, sizeof leaf); /* each is a leaf of its own */
    scanner->at += length;
    INQ_TRY(key->status);
    INQ_TRY(inq_table_add(leaves, key->at, key->size, &leaf));
    return INQ_PUSH(*list, leaf);
}

/* After the '['. */
static inq_status read_leaves(inq_scanner *scanner, inq_indices *list)
{
    for (size_t size = 0; !inq_scanner_takes(scanner, "]"); size++) {
        if (size)
            inq_scanner_takes(scanner, ",");
        if (!leaf_comes(scanner))
            return inq_scanner_expected(scanner, "a leaf such as ?x, or ']'");
        if (size == INQ_MOST_LEAVES)
            return INQ_FAIL(INQ_TOO_LARGE, "a rank above %d, the limit", INQ_MOST_LEAVES);
        INQ_TRY(read_leaf(scanner, list));
    }
    return INQ_OK;
}

inq_status inq_scanner_marks(inq_scanner *scanner)
{
    return inq_scanner_takes(scanner, "[") ? read_leaves(scanner, &scanner->postfix.marks) : INQ_OK;
}

/* ---- Edges ---- */

/* Emits an edge whose targets are pending, as a member of the bundle above it. */
static inq_status finish(inq_scanner *scanner, inq_operator_kind kind, inq_open_edge edge)
{
    const uint32_t size = (uint32_t)scanner->pending.size - edge.first;
    const inq_postfix_step step = {
        .kind = kind, .label = edge.label, .size = size, .where = edge.where};
    INQ_TRY(
        inq_postfix_add(&scanner->postfix, step, size ? scanner->pending.at + edge.first : NULL));
    scanner->pending.size = edge.first;
    inq_open_edge *above = &INQ_LAST(scanner->brackets);
    if (above->members++ == 0)
        above->start = edge.where;
    return INQ_OK;
}

static inq_status read_variable(inq_scanner *scanner, inq_open_edge edge)
{
    const bool hole = strcmp(inq_text_string(&scanner->word), INQ_HOLE) == 0;
    if (scanner->variables == INQ_NO_VARIABLES || (scanner->variables == INQ_HOLES && !hole)) {
        scanner->at = scanner->line + edge.where;
        return INQ_FAIL(INQ_BAD_INPUT, "%.80s[...] is a %s, which a graph may not have",
                        inq_text_string(&scanner->word), hole ? "hole" : "nonterminal");
    }
    INQ_TRY(read_leaves(scanner, &scanner->pending));
    return finish(scanner, INQ_VARIABLE, edge);
}

/* Reads a leaf or an edge, or else as far as the edge's opening bracket. */
static inq_status read_start(inq_scanner *scanner, bool *opened)
{
    *opened = false;
    const bool is_target = scanner->brackets.size > 1 && !INQ_LAST(scanner->brackets).members;
    if (leaf_comes(scanner))
        return is_target ? read_leaf(scanner, &scanner->pending)
                         : INQ_FAIL(INQ_BAD_INPUT, "expected an edge, but found a leaf");
    inq_open_edge edge = {.where = (uint32_t)(scanner->at - scanner->line),
                          .first = (uint32_t)scanner->pending.size};
    INQ_TRY(inq_scanner_label(scanner, is_target ? "an edge or a leaf" : "an edge"));
    INQ_TRY(inq_postfix_label(&scanner->postfix, "", scanner->word.at, scanner->word.size,
                              &edge.label));
    if (inq_scanner_takes(scanner, "["))
        return read_variable(scanner, edge);
    *opened = inq_scanner_takes(scanner, "(") && !inq_scanner_takes(scanner, ")");
    if (scanner->brackets.size > INQ_MOST_EDGES)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph has more than %d edges, the limit", INQ_MOST_EDGES);
    if (*opened)
        return INQ_PUSH(scanner->brackets, edge);
    return finish(scanner, INQ_EDGE, edge);
}

/* Ends the target that is being read, be it a leaf, an edge or a bundle. */
static inq_status end_target(inq_scanner *scanner)
{
    inq_open_edge *above = &INQ_LAST(scanner->brackets);
    const inq_postfix_step bundle = {
        .kind = INQ_BUNDLE, .size = above->members, .where = above->start};
    above->members = 0;
    if (bundle.size > 1)
        INQ_TRY(inq_postfix_add(&scanner->postfix, bundle, NULL));
    if (bundle.size)
        INQ_TRY(INQ_PUSH(scanner->pending, INQ_SUBGRAPH));
    if (scanner->pending.size - above->first > INQ_MOST_TARGETS)
        return INQ_FAIL(INQ_TOO_LARGE, "%.80s has more than %d targets, the limit",
                        scanner->postfix.labels.at + above->label, INQ_MOST_TARGETS);
    return INQ_OK;
}

/* Reads closing brackets, up to where something new must start or the graph ends. */
static inq_status read_ends(inq_scanner *scanner, bool *ended)
{
    while (!INQ_LAST(scanner->brackets).members || !inq_scanner_takes(scanner, "&")) {
        INQ_TRY(end_target(scanner));
        if (scanner->brackets.size == 1) {
            *ended = true;
            if (inq_scanner_peek(scanner) == ')')
                return INQ_FAIL(INQ_BAD_INPUT, "this ')' closes nothing");
            return *scanner->at ? inq_scanner_expected(scanner, "the end of the line") : INQ_OK;
        }
        if (inq_scanner_takes(scanner, ","))
            break;
        if (!inq_scanner_takes(scanner, ")"))
            return inq_scanner_expected(scanner, "',' or ')'");
        INQ_TRY(finish(scanner, INQ_EDGE, scanner->brackets.at[--scanner->brackets.size]));
    }
    return INQ_OK;
}

inq_status inq_scanner_edges(inq_scanner *scanner)
{
    inq_status status = INQ_PUSH(scanner->brackets, (inq_open_edge){0});
    for (bool opened, ended = false; status == INQ_OK && !ended;) {
        status = read_start(scanner, &opened);
        if (status == INQ_OK && !opened)
            status = read_ends(scanner, &ended);
    }
    if (status != INQ_BAD_INPUT || *scanner->at || scanner->brackets.size == 1)
        return status;
    const inq_open_edge unclosed = INQ_LAST(scanner->brackets);
    scanner->at = scanner->line + unclosed.where;
    return INQ_FAIL(INQ_BAD_INPUT, "the '(' after %.80s is not closed on this line",
                    scanner->postfix.labels.at + unclosed.label);
}

inq_status inq_scanner_term(inq_scanner *scanner, inq_algebra *algebra, uint32_t *term)
{
    const inq_status status = inq_decompose(&scanner->postfix, INQ_AS_WRITTEN, algebra, term);
    scanner->at = scanner->line + scanner->postfix.failed_at;
    return status;
}

inq_status inq_term_parse(inq_algebra *algebra, const char *string, inq_scan_variables variables,
                          uint32_t *term)
{
    if (strlen(string) > INT32_MAX)
        return INQ_FAIL(INQ_TOO_LARGE, "a graph's text is longer than 2 GiB, the limit");
    if (!g_utf8_validate(string, -1, NULL))
        return INQ_FAIL(INQ_BAD_INPUT, "a graph's text is not UTF-8");
    INQ_AUTO_CLEAR(inq_scanner_clear) inq_scanner scanner = {.variables = variables};
    inq_scanner_start(&scanner, string);
    inq_status status = inq_scanner_marks(&scanner);
    if (status == INQ_OK)
        status = inq_scanner_edges(&scanner);
    if (status == INQ_OK)
        status = inq_scanner_term(&scanner, algebra, term);
    if (status == INQ_BAD_INPUT)
        inq_message_set("column %zu: %s", inq_scanner_column(&scanner), inq_message());
    return status;
}
