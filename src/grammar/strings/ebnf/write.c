/* EBNF in the notation of Lark. Each terminal has a fixed length, since Lark takes
 * only the longest match of a pattern, and would then miss some parses. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"
#include "grammar/strings/strings.h"

#include <string.h>

typedef struct {
    inq_ebnf ebnf;
    inq_names *rule_names;
    inq_table used_rules; /* in the order of their first use */
    inq_names *patterns, *terminal_names;
    inq_charset set;
    inq_text word;
} ebnf_writer;

static void writer_clear(ebnf_writer *w)
{
    inq_ebnf_clear(&w->ebnf);
    inq_names_free(w->rule_names);
    inq_table_clear(&w->used_rules);
    inq_names_free(w->patterns);
    inq_names_free(w->terminal_names);
    INQ_FREE(w->set.at, w->word.at);
}

/* ---- Terminals ---- */

static inq_status write_word(ebnf_writer *w, inq_text *text)
{
    INQ_TRY(w->word.status);
    inq_text_add_char(text, '"');
    for (const char *at = w->word.at; at < w->word.at + w->word.size; at = g_utf8_next_char(at))
        inq_character_write(g_utf8_get_char(at), "\\\"", text);
    inq_text_add_char(text, '"');
    inq_text_reset(&w->word);
    return INQ_OK;
}

static inq_status write_terminal(ebnf_writer *w, const inq_text *pattern, const char *name,
                                 inq_text *text)
{
    uint32_t number;
    INQ_TRY(pattern->status);
    INQ_TRY(inq_names_add(w->patterns, pattern->at, &number));
    if (number == inq_names_size(w->terminal_names)) {
        g_autofree char *capitals = g_ascii_strup(name, -1);
        INQ_TRY(inq_ebnf_add_name(w->terminal_names, capitals));
    }
    inq_text_add(text, inq_names_at(w->terminal_names, number));
    return INQ_OK;
}

/* A familiar or a long set gets a name. */
static inq_status write_classes(ebnf_writer *w, const uint32_t *classes, size_t size,
                                inq_text *text)
{
    INQ_TRY(inq_charsets_unite(&w->ebnf.classes, classes, size, &w->set));
    if (inq_charset_single(&w->set) != INQ_NONE) {
        inq_text_add_unichar(&w->word, w->set.at[0]);
        return write_word(w, text);
    }
    INQ_AUTO inq_text pattern = {0};
    inq_charset_write(&w->set, &pattern);
    INQ_TRY(pattern.status);
    const char *familiar = inq_charset_name(&w->set);
    if (!familiar && pattern.size <= LONGEST_INLINE_SET) {
        inq_text_format(text, "/%s/", pattern.at);
        return INQ_OK;
    }
    g_autofree char *name = g_strconcat(familiar && INQ_LAST(w->set) > 0x80 ? "unicode_" : "",
                                        familiar ? familiar : "character", NULL);
    return write_terminal(w, &pattern, name, text);
}

/* Not "nan"i, with which Python would take the Kelvin sign for a k. */
static inq_status write_caseless(ebnf_writer *w, const uint32_t *letters, size_t size,
                                 inq_text *text)
{
    INQ_AUTO inq_text pattern = {0};
    char name[LONGEST_NAME + 1] = "";
    for (size_t i = 0; i < size; i++) {
        const char letter = inq_ebnf_caseless_letter(&w->ebnf, letters[i]);
        inq_text_format(&pattern, "[%c%c]", g_ascii_toupper(letter), letter);
        g_strlcat(name, (char[]){letter, 0}, sizeof name);
    }
    return write_terminal(w, &pattern, name, text);
}

/* ---- Expressions ---- */

static inq_status write_item(ebnf_writer *w, uint32_t expression, bool is_operand, inq_text *text);

/* This, write_symbols() and write_alternatives() give a line for each alternative. */
static inq_status write_keywords(ebnf_writer *w, uint32_t expression, inq_text *text)
{
    for (uint32_t word = 0; word < inq_ebnf_keywords(&w->ebnf, expression); word++) {
        inq_ebnf_spell(&w->ebnf, expression, word, &w->word);
        INQ_TRY(write_word(w, text));
        inq_text_add_char(text, '\n');
    }
    return INQ_OK;
}

static inq_status write_symbols(ebnf_writer *w, inq_expression set, inq_text *text)
{
    const uint32_t classes = inq_ebnf_classes_in(&w->ebnf, set);
    if (classes) {
        INQ_TRY(write_classes(w, set.parts, classes, text));
        inq_text_add_char(text, '\n');
    }
    for (uint32_t i = classes, number; i < set.size; i++) {
        const uint32_t rule = set.parts[i] - (uint32_t)w->ebnf.classes.size;
        INQ_TRY(inq_table_add(&w->used_rules, &rule, sizeof rule, &number));
        inq_text_format(text, "%s\n", inq_names_at(w->rule_names, rule));
    }
    return INQ_OK;
}

/* Fixed characters in a row are one string. */
static inq_status write_sequence(ebnf_writer *w, inq_expression e, inq_text *text)
{
    for (uint32_t i = 0; i < e.size;) {
        inq_text_add(text, i ? " " : "");
        const uint32_t first = i, letters = inq_ebnf_caseless_letters(&w->ebnf, e, i);
        if (letters) {
            INQ_TRY(write_caseless(w, e.parts + i, letters, text));
            i += letters;
            continue;
        }
        while (i < e.size && inq_ebnf_is_fixed(&w->ebnf, e.parts[i]))
            inq_ebnf_spell(&w->ebnf, e.parts[i++], 0, &w->word);
        INQ_TRY(i > first ? write_word(w, text) : write_item(w, e.parts[i++], false, text));
    }
    return INQ_OK;
}

static inq_status write_repeat(ebnf_writer *w, inq_expression e, inq_text *text)
{
    const bool is_endless = e.most == INQ_UNBOUNDED;
    INQ_TRY(write_item(w, e.parts[0], true, text));
    if (e.most == 1 || (is_endless && e.least <= 1)) {
        inq_text_add(text, e.most == 1 ? "?" : e.least ? "+" : "*");
    } else if (is_endless) {
        inq_text_format(text, e.least > 2 ? "~%u " : " ", e.least - 1);
        INQ_TRY(write_item(w, e.parts[0], true, text));
        inq_text_add_char(text, '+');
    } else {
        inq_text_format(text, e.least < e.most ? "~%u..%u" : "~%u", e.least, e.most);
    }
    return INQ_OK;
}

static inq_status write_alternatives(ebnf_writer *w, uint32_t expression, inq_text *text)
{
    const inq_expression e = inq_expression_at(&w->ebnf.store, expression);
    if (e.kind == INQ_ONE_OF)
        return write_symbols(w, e, text);
    if (!e.nullable && inq_ebnf_keywords(&w->ebnf, expression))
        return write_keywords(w, expression, text);
    if (e.kind == INQ_CHOICE) {
        for (uint32_t i = 0; i < e.size; i++)
            INQ_TRY(write_alternatives(w, e.parts[i], text));
        inq_text_add(text, e.size ? "" : "/[^\\s\\S]/\n");
        return INQ_OK;
    }
    const inq_expression alone = {INQ_SEQUENCE, .size = 1, .parts = &expression};
    INQ_TRY(e.kind == INQ_SEQUENCE                    ? write_sequence(w, e, text)
            : inq_ebnf_is_fixed(&w->ebnf, expression) ? write_sequence(w, alone, text)
                                                      : write_repeat(w, e, text));
    inq_text_add_char(text, '\n');
    return INQ_OK;
}

static bool has_several(const inq_text *lines)
{
    return strcspn(inq_text_string(lines), "\n") + 1 < lines->size;
}

static void join_lines(const char *lines, const char *separator, inq_text *text)
{
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        inq_text_add_bytes(text, lines, (size_t)(end - lines));
        inq_text_add(text, end[1] ? separator : "");
    }
}

/* Lark has no operator on top of another, so an operand that repeats is in parentheses too. */
static inq_status write_item(ebnf_writer *w, uint32_t expression, bool is_operand, inq_text *text)
{
    INQ_AUTO inq_text lines = {0};
    INQ_TRY(write_alternatives(w, expression, &lines));
    INQ_TRY(lines.status);
    const inq_expression e = inq_expression_at(&w->ebnf.store, expression);
    const bool is_simple = e.kind == INQ_ONE_OF || inq_ebnf_keywords(&w->ebnf, expression) == 1 ||
                           inq_ebnf_is_fixed(&w->ebnf, expression) ||
                           inq_ebnf_caseless_letters(&w->ebnf, e, 0) == e.size;
    const bool is_grouped = has_several(&lines) || (is_operand && !is_simple);
    inq_text_add(text, is_grouped ? "(" : "");
    join_lines(inq_text_string(&lines), " | ", text);
    inq_text_add(text, is_grouped ? ")" : "");
    return INQ_OK;
}

/* ---- Rules ---- */

static inq_status write_rule(ebnf_writer *w, uint32_t rule, inq_text *text)
{
    const char *name = inq_names_at(w->rule_names, rule);
    INQ_AUTO inq_text lines = {0}, line = {0};
    INQ_TRY(write_alternatives(w, w->ebnf.bodies.at[rule], &lines));
    INQ_TRY(lines.status);
    join_lines(inq_text_string(&lines), " | ", &line);
    INQ_TRY(line.status);
    g_autofree char *new_line = g_strdup_printf("\n%*s| ", (int)strlen(name), "");
    inq_text_format(text, line.size ? "%s: " : "%s:", name);
    join_lines(inq_text_string(&lines),
               strlen(name) + 2 + line.size <= LINE_WIDTH ? " | " : new_line, text);
    inq_text_add_char(text, '\n');
    return INQ_OK;
}

inq_status inq_ebnf_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    INQ_AUTO_CLEAR(writer_clear) ebnf_writer w = {0};
    uint32_t start = 0;
    (void)loosened;
    INQ_TRY(inq_ebnf_of(grammar, &w.ebnf));
    INQ_TRY(inq_ebnf_join_keywords(&w.ebnf));
    if (w.ebnf.states <= FEW_STATES) {
        INQ_TRY(inq_ebnf_unify(&w.ebnf));
        INQ_TRY(inq_ebnf_share(&w.ebnf));
    }
    INQ_TRY(inq_ebnf_shorten(&w.ebnf));
    INQ_TRY(inq_names_new(&w.rule_names));
    INQ_TRY(inq_ebnf_name_rules(&w.ebnf, w.rule_names));
    INQ_TRY(inq_names_new(&w.patterns));
    INQ_TRY(inq_names_new(&w.terminal_names));
    INQ_TRY(inq_table_add(&w.used_rules, &(uint32_t){0}, sizeof start, &start));
    for (uint32_t i = 0; i < inq_table_size(&w.used_rules); i++)
        INQ_TRY(write_rule(&w, inq_number_at(&w.used_rules, i), text));
    for (uint32_t i = 0; i < inq_names_size(w.patterns); i++)
        inq_text_format(text, "%s%s: /%s/\n", i ? "" : "\n", inq_names_at(w.terminal_names, i),
                        inq_names_at(w.patterns, i));
    return text->status;
}
