/* Each graph is read twice: first as a list of events, since a reference may come before its
 * variable, and then from those into a postfix form. */
#include "grammar/format/penman.h"

#include "grammar/format/formats.h"
#include "grammar/postfix.h"

#include <glib.h>
#include <string.h>

#define SPACES " \t\n\f\v"

/* A piece of the file. */
typedef struct {
    uint32_t at, size;
} penman_span;

typedef struct {
    enum {
        OPEN,
        ROLE,
        ATOM,
        CLOSE
    } kind;
    penman_span token; /* a concept, a role or an atom */
    uint32_t variable; /* that is declared or mentioned here, or INQ_NONE */
} penman_event;

typedef struct {
    uint32_t at;
    bool mentioned;
    uint32_t handle;
} penman_variable;

typedef struct {
    inq_source *source;
    const char *text, *at;
    const char *counted; /* lines are counted up to here */
    size_t line;
    inq_text comments;

    /* The current graph. */
    INQ_ARRAY(penman_event) events;
    inq_indices open; /* events that are not finished */
    inq_table names;
    INQ_ARRAY(penman_variable) variables;
    inq_postfix postfix;
} penman_reader;

bool inq_penman_recognises(const char *start)
{
    return *start == '(' ||
           g_regex_match_simple("^\\(\\S+ / ", start, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

size_t inq_penman_token(const char *text)
{
    const char *at = text;
    if (*at == '"') {
        for (at++; *at != '"'; at += *at == '\\' && at[1] && at[1] != '\n' ? 2 : 1)
            if (!*at || *at == '\n')
                return 0;
        if (*++at != '~')
            return (size_t)(at - text);
    }
    return (size_t)(at - text) + strcspn(at, SPACES "()\"");
}

/* `at` must not lie before the place last asked about. */
static size_t line_at(penman_reader *self, const char *at)
{
    for (; self->counted < at; self->counted++)
        self->line += *self->counted == '\n';
    return self->line;
}

static void locate(penman_reader *self)
{
    const char *start = self->at;
    while (start > self->text && start[-1] != '\n')
        start--;
    inq_source_locate(self->source, line_at(self, self->at),
                      (size_t)g_utf8_strlen(start, self->at - start) + 1);
}

static void take_comment(penman_reader *self)
{
    const size_t length = strcspn(self->at, "\n");
    inq_text_add_bytes(&self->comments, self->at, length);
    inq_text_add_char(&self->comments, '\n');
    self->at += length;
}

/* Steps over white space and comments. Within a line, a value may start with '#'. */
static char peek(penman_reader *self, bool value_comes)
{
    for (;;) {
        if (strncmp(self->at, "\xc2\xa0", 2) == 0) { /* indentation copied from a web page */
            self->at += 2;
        } else if (g_ascii_isspace(*self->at)) {
            value_comes &= *self->at++ != '\n';
        } else if (*self->at == '#' && !value_comes) {
            take_comment(self);
        } else {
            return *self->at;
        }
    }
}

static penman_span take(penman_reader *self, size_t size)
{
    self->at += size;
    return (penman_span){(uint32_t)(self->at - size - self->text), (uint32_t)size};
}

static inq_status read_value(penman_reader *self, const char *what, penman_span *token)
{
    const char first = peek(self, true);
    const size_t size = inq_penman_token(self->at);
    if (!size && first == '"')
        return INQ_FAIL(INQ_BAD_INPUT, "this quote is not closed on its line");
    if (!size || first == ':' || first == '/')
        return INQ_FAIL(INQ_BAD_INPUT, "expected %s", what);
    *token = take(self, size);
    return INQ_OK;
}

static inq_status read_opening(penman_reader *self)
{
    penman_event opened = {OPEN, .token = take(self, 1)};
    INQ_TRY(INQ_PUSH(self->open, opened.token.at));
    opened.token.size = 0;
    const char first = peek(self, true);
    const size_t size = strcspn(self->at, SPACES "()\"/");
    if (!size || first == ':')
        return INQ_FAIL(INQ_BAD_INPUT, "expected a variable after '('");
    INQ_TRY(inq_table_add(&self->names, self->at, size, &opened.variable));
    if (opened.variable < self->variables.size)
        return INQ_FAIL(
            INQ_BAD_INPUT,
            "the variable %.*s is declared again, after line %zu; rename it, or mention "
            "it without brackets",
            (int)INQ_MIN(size, 80), self->at,
            line_at(self, self->text + self->variables.at[opened.variable].at));
    INQ_TRY(INQ_PUSH(self->variables, (penman_variable){take(self, size).at, false, INQ_NONE}));
    if (peek(self, false) == '/') {
        self->at++;
        INQ_TRY(read_value(self, "a concept after '/'", &opened.token));
    }
    return INQ_PUSH(self->events, opened);
}

static inq_status read_role(penman_reader *self)
{
    INQ_TRY(INQ_PUSH(self->events,
                     (penman_event){ROLE, take(self, inq_penman_token(self->at)), INQ_NONE}));
    if (peek(self, true) == '(')
        return read_opening(self);
    penman_event atom = {ATOM, .variable = INQ_NONE};
    INQ_TRY(read_value(self, "the role's value", &atom.token));
    return INQ_PUSH(self->events, atom);
}

static inq_status read_events(penman_reader *self)
{
    INQ_TRY(read_opening(self));
    while (self->open.size) {
        const char next = peek(self, false);
        if (next == ':') {
            INQ_TRY(read_role(self));
        } else if (next == ')') {
            self->open.size--;
            INQ_TRY(INQ_PUSH(self->events, (penman_event){CLOSE, take(self, 1), INQ_NONE}));
        } else if (!next || (next == '(' && self->at[-1] == '\n')) {
            self->at = self->text + INQ_LAST(self->open);
            return INQ_FAIL(INQ_BAD_INPUT, "this '(' is never closed");
        } else if (next == '"' && !inq_penman_token(self->at)) {
            return INQ_FAIL(INQ_BAD_INPUT, "this quote is not closed on its line");
        } else {
            return INQ_FAIL(INQ_BAD_INPUT, "expected a role such as :ARG0, or ')'");
        }
    }
    return INQ_OK;
}

/* The length of an atom without its alignment. */
static uint32_t unaligned(const penman_reader *self, penman_span atom)
{
    const char *tilde = memchr(self->text + atom.at, '~', atom.size);
    return tilde ? (uint32_t)(tilde - self->text) - atom.at : atom.size;
}

/* Handles are numbered by their variables' first appearance. */
static inq_status make_handles(penman_reader *self)
{
    for (penman_event *at = self->events.at; at <= &INQ_LAST(self->events); at++) {
        if (at->kind == ATOM)
            at->variable =
                inq_table_find(&self->names, self->text + at->token.at, unaligned(self, at->token));
        if (at->kind == ATOM && at->variable != INQ_NONE)
            self->variables.at[at->variable].mentioned = true;
    }
    for (const penman_event *at = self->events.at; at <= &INQ_LAST(self->events); at++)
        if (at->variable != INQ_NONE && self->variables.at[at->variable].mentioned) {
            const uint32_t nameless[] = {0, at->variable};
            INQ_TRY(inq_table_add(&self->postfix.leaves, nameless, sizeof nameless,
                                  &self->variables.at[at->variable].handle));
        }
    return INQ_OK;
}

static uint32_t handle_at(const penman_reader *self, const penman_event *at)
{
    return at->variable == INQ_NONE ? INQ_NONE : self->variables.at[at->variable].handle;
}

/* The edge of a concept, role or constant; `more` if a further role hangs below it. */
static inq_status add_edge(penman_reader *self, const penman_event *at, bool more)
{
    static const char *const prefixes[] = {[OPEN] = "/", [ROLE] = "", [ATOM] = "="};
    inq_postfix *postfix = &self->postfix;
    inq_postfix_step step = {.kind = INQ_EDGE, .where = at->token.at};
    uint32_t targets[2], continued;
    INQ_TRY(inq_postfix_label(postfix, prefixes[at->kind], self->text + at->token.at,
                              at->token.size, &step.label));
    if (at->kind == OPEN && handle_at(self, at) != INQ_NONE)
        targets[step.size++] = handle_at(self, at);
    if (at->kind == ROLE) {
        const penman_event *value = at + 1;
        const bool mention = value->kind == ATOM && value->variable != INQ_NONE;
        targets[step.size++] = mention ? handle_at(self, value) : INQ_SUBGRAPH;
        const uint32_t name = mention ? unaligned(self, value->token) : value->token.size;
        if (name < value->token.size) {
            postfix->labels.size--;
            INQ_TRY(inq_postfix_label(postfix, " ", self->text + value->token.at + name,
                                      value->token.size - name, &continued));
        }
    }
    if (more)
        targets[step.size++] = INQ_SUBGRAPH;
    return inq_postfix_add(postfix, step, targets);
}

/* A variable's roles nest to the right, so its ')' finishes them from the last to the first. */
static inq_status make_postfix(penman_reader *self)
{
    for (uint32_t i = 0; i < self->events.size; i++) {
        const penman_event *at = &self->events.at[i];
        if (at->kind == OPEN || at->kind == ROLE)
            INQ_TRY(INQ_PUSH(self->open, i));
        else if (at->kind == ATOM && at->variable == INQ_NONE)
            INQ_TRY(add_edge(self, at, false));
        else if (at->kind == CLOSE)
            for (bool more = false; at->kind != OPEN; more = true) {
                at = &self->events.at[self->open.at[--self->open.size]];
                INQ_TRY(add_edge(self, at, more));
            }
    }
    return INQ_OK;
}

static inq_status read_graph(penman_reader *self, inq_corpus *corpus)
{
    if (*self->at == ')')
        return INQ_FAIL(INQ_BAD_INPUT, "this ')' closes nothing");
    if (*self->at == ':')
        return INQ_FAIL(INQ_BAD_INPUT,
                        "this role is outside any graph; is there a ')' too many before it?");
    if (*self->at != '(')
        return INQ_FAIL(INQ_BAD_INPUT, "expected a graph, which starts with '('");
    const size_t line = line_at(self, self->at);
    self->events.size = self->variables.size = 0;
    inq_table_clear(&self->names);
    inq_postfix_reset(&self->postfix);
    INQ_TRY(read_events(self));
    self->at += strspn(self->at, " \t");
    if (*self->at == '#')
        take_comment(self);
    INQ_TRY(make_handles(self));
    INQ_TRY(make_postfix(self));
    uint32_t term;
    INQ_TRY(inq_decompose(&self->postfix, INQ_REORDERED, &corpus->algebra, &term));
    INQ_TRY(self->comments.status);
    return inq_corpus_push(corpus, term, inq_text_string(&self->comments), self->source, line);
}

/* Steps over a line of prose between graphs, as in a printed AMR bank, and keeps it as a comment. A
 * line such as "w / want-01" is a graph that lacks its bracket. */
static bool take_prose(penman_reader *self)
{
    const char *second_word = self->at + strcspn(self->at, SPACES);
    const bool starts_line = self->at == self->text || self->at[-1] == '\n';
    if (!starts_line || strchr("():", *self->at) || g_str_has_prefix(second_word, " / "))
        return false;
    inq_text_add(&self->comments, "# ");
    take_comment(self);
    return true;
}

inq_status inq_penman_read(inq_source *source, inq_corpus *corpus)
{
    char *text;
    INQ_TRY(inq_source_rest(source, &text, NULL));
    penman_reader self = {.source = source, .text = text, .at = text, .counted = text, .line = 1};
    inq_status status = INQ_OK;
    while (status == INQ_OK && peek(&self, false)) {
        if (take_prose(&self))
            continue;
        status = read_graph(&self, corpus);
        inq_text_reset(&self.comments);
    }
    if (status == INQ_BAD_INPUT || status == INQ_TOO_LARGE)
        locate(&self);
    inq_table_clear(&self.names);
    inq_postfix_clear(&self.postfix);
    INQ_FREE(self.comments.at, self.events.at, self.open.at, self.variables.at);
    return status;
}
