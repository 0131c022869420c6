/* Grammars in inquest's own syntax, checked against Definition 1 of Björklund, Björklund and
 * Ericson. We ask less of a rule in two ways: its leaves need an order only where they meet while
 * open, and any associative bundle rules may stand in for clone rules. */
#include "grammar/format/formats.h"

#include "grammar/print.h"
#include "grammar/scanner.h"

#include <string.h>

enum {
    RULE_SHOWN = 200 /* bytes of an offending rule */
};

typedef struct {
    inq_source *source;
    inq_grammar *grammar;
    inq_scanner scanner;
    inq_names *starts; /* null until a start line comes */
} production_reader;

bool inq_productions_recognises(const char *start)
{
    if (strncmp(start, "start", 5) == 0 && (start[5] == ' ' || start[5] == '\t'))
        return !strchr("(&", start[5 + strspn(start + 5, " \t")]);
    if (g_str_has_prefix(start, "syntax ") && g_ascii_isalpha(start[7]))
        return true;
    const char *bracket = start + strcspn(start, "](\n");
    return *start != '[' && *bracket == ']' &&
           strncmp(bracket + 1 + strspn(bracket + 1, " \t"), "->", 2) == 0;
}

static inq_status read_starts(production_reader *self)
{
    inq_scanner *scanner = &self->scanner;
    if (!self->starts)
        INQ_TRY(inq_names_new(&self->starts));
    while (inq_scanner_peek(scanner)) {
        uint32_t start;
        INQ_TRY(inq_scanner_label(scanner, "the name of a nonterminal"));
        INQ_TRY(inq_names_add(self->starts, inq_text_string(&scanner->word), &start));
        INQ_TRY(inq_scanner_marks(scanner));
        inq_scanner_takes(scanner, ",");
    }
    return INQ_OK;
}

static inq_status read_syntax(production_reader *self)
{
    INQ_TRY(inq_scanner_label(&self->scanner, "strings, json or xml"));
    for (inq_syntax syntax = 0; inq_syntax_names[syntax]; syntax++)
        if (strcmp(inq_text_string(&self->scanner.word), inq_syntax_names[syntax]) == 0) {
            self->grammar->syntax = syntax;
            return inq_scanner_peek(&self->scanner)
                       ? inq_scanner_expected(&self->scanner, "the end of the line")
                       : INQ_OK;
        }
    return INQ_FAIL(INQ_BAD_INPUT, "the syntax must be strings, json or xml");
}

/* Declares the nonterminals of the body, and checks where they and the bundles stand. */
static inq_status check_steps(production_reader *self)
{
    inq_postfix *postfix = &self->scanner.postfix;
    const inq_postfix_step *steps = postfix->steps.at;
    const size_t size = postfix->steps.size;
    for (size_t i = 0; i < size; i++) {
        uint32_t state;
        self->scanner.at = self->scanner.line + steps[i].where;
        if (steps[i].kind == INQ_BUNDLE &&
            (size != 3 || steps[0].kind != INQ_VARIABLE || steps[1].kind != INQ_VARIABLE))
            return INQ_FAIL(INQ_BAD_INPUT, "a bundle must be a whole right-hand side, of two "
                                           "nonterminals; give its members rules of their own");
        if (steps[i].kind != INQ_VARIABLE)
            continue;
        if (size == 1)
            return INQ_FAIL(INQ_BAD_INPUT, "a nonterminal alone is no right-hand side; repeat its "
                                           "rules here instead");
        INQ_TRY(inq_grammar_declare(self->grammar, postfix->labels.at + steps[i].label,
                                    steps[i].size, &state));
    }
    return INQ_OK;
}

/* Definition 1 to the letter orders all the leaves of a rule, closed ones too. */
static inq_status note_strictness(production_reader *self)
{
    inq_postfix *postfix = &self->scanner.postfix;
    const uint32_t leaves = inq_table_size(&postfix->leaves);
    if (leaves < 3 || self->grammar->loosely_ordered)
        return INQ_OK;
    INQ_AUTO_CLEAR(inq_algebra_clear) inq_algebra scratch = {0};
    uint32_t term;
    const inq_status status = inq_decompose(postfix, INQ_LEAVES_STAY_OPEN, &scratch, &term);
    self->grammar->loosely_ordered = status == INQ_BAD_INPUT;
    return status == INQ_BAD_INPUT ? INQ_OK : status;
}

static inq_status check_rule(production_reader *self, const char *head, inq_production *production)
{
    inq_scanner *scanner = &self->scanner;
    scanner->at = scanner->line;
    INQ_TRY(inq_grammar_declare(self->grammar, head, (uint32_t)scanner->postfix.marks.size,
                                &production->head));
    INQ_TRY(check_steps(self));
    INQ_TRY(inq_scanner_term(scanner, &self->grammar->algebra, &production->body));
    return note_strictness(self);
}

static inq_status read_line(production_reader *self)
{
    inq_scanner *scanner = &self->scanner;
    INQ_TRY(inq_scanner_label(scanner, "a rule such as S[] -> f(a), or a start line"));
    if (inq_scanner_peek(scanner) != '[' && strcmp(inq_text_string(&scanner->word), "syntax") == 0)
        return read_syntax(self);
    if (inq_scanner_peek(scanner) != '[')
        return strcmp(inq_text_string(&scanner->word), "start") == 0
                   ? read_starts(self)
                   : inq_scanner_expected(scanner, "a nonterminal's brackets, as in S[] -> f(a)");
    INQ_AUTO char *head = NULL;
    INQ_TRY(inq_string_copy(inq_text_string(&scanner->word), &head));
    INQ_TRY(inq_scanner_marks(scanner));
    if (!inq_scanner_takes(scanner, "->"))
        return inq_scanner_expected(scanner, "'->'");
    INQ_TRY(inq_scanner_edges(scanner));

    inq_production production = {.line = inq_source_line_number(self->source)};
    const inq_status status = check_rule(self, head, &production);
    if (status == INQ_BAD_INPUT && strlen(scanner->line) <= RULE_SHOWN)
        inq_message_set("in the rule %s: %s", scanner->line + strspn(scanner->line, " \t"),
                        inq_message());
    INQ_TRY(status);
    return INQ_PUSH(self->grammar->productions, production);
}

static inq_status mark_starts(production_reader *self)
{
    inq_grammar *grammar = self->grammar;
    if (!self->starts)
        return INQ_SOURCE_FAIL_AT(self->source, 0, 0,
                                  "no start nonterminal; add a line such as \"start S\"");
    for (uint32_t i = 0; i < inq_names_size(self->starts); i++) {
        const char *name = inq_names_at(self->starts, i);
        uint32_t state = inq_names_find(grammar->names, name);
        if (state == INQ_NONE)
            INQ_TRY(inq_grammar_declare(grammar, name, 0, &state));
        grammar->rules.states.at[state].accepting = true;
    }
    return INQ_OK;
}

static inq_status check_associativity(const production_reader *self)
{
    const inq_grammar *grammar = self->grammar;
    inq_nonassociative found;
    INQ_TRY(inq_find_nonassociative(&grammar->rules, &found));
    if (found.rule == INQ_NONE)
        return INQ_OK;
    const char *a = inq_names_at(grammar->names, found.a),
               *b = inq_names_at(grammar->names, found.b),
               *c = inq_names_at(grammar->names, found.c);
    return INQ_SOURCE_FAIL_AT(
        self->source, grammar->productions.at[grammar->origins.at[found.rule]].line, 0,
        "the bundle rules are not associative: by this rule %.80s derives (%.80s & %.80s) & %.80s, "
        "but it does not derive %.80s & (%.80s & %.80s); add the rules for that bracketing",
        inq_names_at(grammar->names, found.head), a, b, c, a, b, c);
}

static void reader_clear(production_reader *self)
{
    inq_grammar_free(self->grammar);
    inq_scanner_clear(&self->scanner);
    inq_names_free(self->starts);
}

inq_status inq_productions_read(inq_source *source, inq_grammar **grammar)
{
    INQ_AUTO_CLEAR(reader_clear)
    production_reader self = {.source = source, .scanner = {.variables = INQ_NONTERMINALS}};
    INQ_TRY(inq_grammar_new(&self.grammar));
    inq_status status;
    for (char *line; (status = inq_source_line(source, &line, NULL)) == INQ_OK && line;) {
        inq_scanner_start(&self.scanner, line);
        if (inq_scanner_peek(&self.scanner))
            INQ_TRY(inq_scanner_locate(&self.scanner, source, read_line(&self)));
    }
    INQ_TRY(status);
    INQ_TRY(mark_starts(&self));
    INQ_TRY(inq_grammar_finish(self.grammar));
    INQ_TRY(check_associativity(&self));
    *grammar = g_steal_pointer(&self.grammar);
    return INQ_OK;
}

inq_status inq_productions_write(const inq_grammar *grammar, inq_text *text)
{
    inq_text_add(text, "start");
    for (uint32_t state = 0; state < inq_names_size(grammar->names); state++)
        if (grammar->rules.states.at[state].accepting) {
            inq_text_add_char(text, ' ');
            inq_label_print(inq_names_at(grammar->names, state), text);
        }
    inq_text_add_char(text, '\n');
    if (grammar->syntax != INQ_SYNTAX_GRAPHS)
        inq_text_format(text, "syntax %s\n", inq_syntax_names[grammar->syntax]);
    for (uint32_t i = 0; i < grammar->productions.size; i++)
        INQ_TRY(inq_production_print(grammar, i, text));
    return text->status;
}
