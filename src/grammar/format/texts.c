/* Files of strings and of documents. A corpus keeps each text, beside the plainest term for it. */
#include "grammar/format/formats.h"

#include "grammar/syntax.h"

#include <jansson.h>
#include <string.h>

static inq_status add_text(inq_corpus *corpus, inq_syntax syntax, const char *text,
                           const inq_source *source, size_t line)
{
    uint32_t term;
    const inq_status status = inq_codec_of(syntax)->encode(NULL, text, &corpus->algebra, &term);
    if (status == INQ_BAD_INPUT && source)
        return INQ_SOURCE_FAIL_AT(source, line, 0, "%s", inq_message());
    INQ_TRY(status);
    INQ_TRY(inq_corpus_push(corpus, term, "", source, line));
    return inq_corpus_set_text(corpus, text);
}

inq_status inq_corpus_add_string(inq_corpus *corpus, const char *string)
{
    if (!g_utf8_validate(string, -1, NULL))
        return INQ_FAIL(INQ_BAD_INPUT, "a string must be UTF-8");
    INQ_TRY(add_text(corpus, INQ_SYNTAX_STRINGS, string, NULL, 0));
    corpus->format = corpus->format ? corpus->format : "text";
    return INQ_OK;
}

/* An empty line is the empty string, but for those that end the file. */
inq_status inq_lines_read(inq_source *source, inq_corpus *corpus)
{
    size_t size = corpus->entries.size;
    inq_status status;
    for (char *line; (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;) {
        INQ_TRY(add_text(corpus, INQ_SYNTAX_STRINGS, line, source, inq_source_line_number(source)));
        size = *line ? corpus->entries.size : size;
    }
    corpus->entries.size = size;
    return status;
}

inq_status inq_whole_text_read(inq_source *source, inq_corpus *corpus)
{
    char *text;
    inq_source_keep_verbatim(source);
    INQ_TRY(inq_source_rest(source, &text, NULL));
    return add_text(corpus, INQ_SYNTAX_STRINGS, text, source, 1);
}

/* As JavaScript has them. JSON has none, but files of settings often do. */
static const char *skip_script_comments(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\n");
        const char *end = g_str_has_prefix(text, "/*") ? strstr(text + 2, "*/") : NULL;
        if (!end && !g_str_has_prefix(text, "//"))
            return text;
        text = end ? end + 2 : text + strcspn(text, "\n");
    }
}

/* A term may begin with a brace as part of a label, or with its marks: [?x] or []. */
bool inq_json_recognises(const char *start)
{
    start = skip_script_comments(start);
    if (*start == '{' && *skip_script_comments(start + 1) == '"')
        return true;
    return g_regex_match_simple("\\{\\s*\\}\\s*(\\n|$)|\\[\\s*+(?!\\?|\\] *+[^\\n])", start,
                                G_REGEX_RAW | G_REGEX_ANCHORED, 0);
}

/* The reader stops behind the first character that it cannot place. */
static const char *describe_error(const char *text, const json_error_t *error)
{
    const char *last = text + INQ_MAX(error->position, 1) - 1;
    const bool is_comment =
        json_error_code(error) == json_error_invalid_syntax &&
        (*last == '#' || g_str_has_prefix(last, "//") || g_str_has_prefix(last, "/*"));
    return is_comment ? "a comment, which JSON does not allow; remove it" : error->text;
}

/* One document, or several in a row as in JSON Lines. */
inq_status inq_json_documents_read(inq_source *source, inq_corpus *corpus)
{
    char *text;
    size_t size, line = 1;
    INQ_TRY(inq_source_rest(source, &text, &size));
    for (const char *at = text, *counted = text; *(at += strspn(at, " \t\n"));) {
        for (; counted < at; counted++)
            line += *counted == '\n';
        json_error_t error;
        json_auto_t *value = json_loadb(at, size - (size_t)(at - text),
                                        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL |
                                            JSON_DECODE_INT_AS_REAL,
                                        &error);
        if (!value)
            return INQ_SOURCE_FAIL_AT(source, line + (size_t)error.line - 1, (size_t)error.column,
                                      "bad JSON: %s", describe_error(at, &error));
        INQ_AUTO inq_text document = {0};
        inq_text_add_bytes(&document, at, (size_t)error.position);
        INQ_TRY(document.status);
        INQ_TRY(add_text(corpus, INQ_SYNTAX_JSON, document.at, source, line));
        at += error.position;
    }
    return INQ_OK;
}

inq_status inq_xml_document_read(inq_source *source, inq_corpus *corpus)
{
    char *text;
    size_t size;
    g_autoptr(inq_source) again = NULL;
    inq_source_limit(source, 1024 * INQ_MIB, 1024 * INQ_MIB);
    INQ_TRY(inq_source_rest(source, &text, &size));
    INQ_TRY(inq_source_from_memory(inq_source_name(source), text, size, &again));
    INQ_TRY(inq_xml_tree_read(again, corpus));
    return inq_corpus_set_text(corpus, text);
}

static inq_status write_line(inq_syntax syntax, const inq_algebra *algebra, uint32_t term,
                             inq_text *text)
{
    const size_t start = text->size;
    INQ_TRY(inq_codec_of(syntax)->decode(NULL, algebra, term, NULL, text));
    if (strpbrk(inq_text_string(text) + start, "\r\n"))
        return INQ_FAIL(INQ_BAD_INPUT, "a string with a line end cannot be written on one line");
    inq_text_add_char(text, '\n');
    return text->status;
}

inq_status inq_string_line_write(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    return write_line(INQ_SYNTAX_STRINGS, algebra, term, text);
}

inq_status inq_json_line_write(const inq_algebra *algebra, uint32_t term, inq_text *text)
{
    return write_line(INQ_SYNTAX_JSON, algebra, term, text);
}
