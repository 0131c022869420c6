/* BoolNet's .bnet format: a line "target, rule" for each node, with ! & |, brackets and functions
 * such as maj(). Converters nest brackets thousands deep, so operators wait on a stack of our own.
 */
#include "circuit/format/formats.h"

typedef enum {
    BOUND_ALL,
    BOUND_NONE,
    BOUND_HALF,
    BOUND_GIVEN, /* as the last argument */
} bnet_bound;

/* Each compares the number of true arguments with a bound. */
typedef struct {
    const char *name;
    inq_operator comparison;
    bnet_bound bound;
} bnet_function;

static const bnet_function functions[] = {
    {"all", INQ_OP_EQUAL, BOUND_ALL},    {"any", INQ_OP_GREATER, BOUND_NONE},
    {"maj", INQ_OP_GREATER, BOUND_HALF}, {"sumgt", INQ_OP_GREATER, BOUND_GIVEN},
    {"sumlt", INQ_OP_LESS, BOUND_GIVEN}, {"sumis", INQ_OP_EQUAL, BOUND_GIVEN},
};

typedef struct {
    const bnet_function *function;
    uint32_t arguments; /* so far; their sum is on the stack */
} bnet_call;

enum {
    CALL = 'f' /* the open bracket of a function */
};

typedef struct {
    inq_netlist *netlist;
    INQ_ARRAY(char) waiting; /* operators and open brackets */
    INQ_ARRAY(bnet_call) calls;
    inq_text word;
} bnet_reader;

static bool is_name_character(const char *at)
{
    return *at && (g_unichar_isalnum(g_utf8_get_char(at)) || strchr("_.@", *at));
}

/* Takes a name from the front of *text, if there is one. It may hold a hyphen, as IL-2 does. */
static inq_status take_word(bnet_reader *r, const char **text)
{
    const char *start = *text;
    while (is_name_character(*text) || (*text > start && **text == '-'))
        *text = g_utf8_next_char(*text);
    inq_text_reset(&r->word);
    inq_text_add_bytes(&r->word, start, (size_t)(*text - start));
    return r->word.status;
}

static uint32_t constant_of(const char *word)
{
    if (inq_is_keyword(word, "1") || inq_is_keyword(word, "true"))
        return 1;
    return inq_is_keyword(word, "0") || inq_is_keyword(word, "false") ? 0 : INQ_NONE;
}

static inq_status refuse(const bnet_reader *r, const char *expected, const char *found)
{
    if (!*found)
        return INQ_NETLIST_FAIL(r->netlist, "the rule ends where %s should follow", expected);
    if (*found == '[')
        return INQ_NETLIST_FAIL(r->netlist, "the time in '%s' is not read: a circuit has no steps",
                                found);
    return INQ_NETLIST_FAIL(r->netlist, "expected %s before '%s'", expected, found);
}

/* Emits the waiting operators as long as they are among `operators`. */
static void emit(bnet_reader *r, const char *operators)
{
    for (; r->waiting.size && strchr(operators, INQ_LAST(r->waiting)); r->waiting.size--) {
        if (INQ_LAST(r->waiting) == '!')
            inq_netlist_negate(r->netlist);
        else
            inq_netlist_step(r->netlist, INQ_STEP_APPLY,
                             INQ_LAST(r->waiting) == '&' ? INQ_OP_AND : INQ_OP_OR);
    }
}

static void skip_spaces(const char **text)
{
    *text += strspn(*text, " \t");
}

static inq_status open_call(bnet_reader *r)
{
    for (size_t i = 0; i < INQ_COUNT_OF(functions); i++) {
        if (inq_is_keyword(r->word.at, functions[i].name)) {
            inq_netlist_step(r->netlist, INQ_STEP_NUMBER, 0);
            INQ_TRY(INQ_PUSH(r->waiting, CALL));
            return INQ_PUSH(r->calls, (bnet_call){&functions[i]});
        }
    }
    return INQ_NETLIST_FAIL(r->netlist,
                            "%s() is not read; the functions are all, any, maj, sumgt, sumlt and "
                            "sumis",
                            r->word.at);
}

static inq_status end_argument(bnet_reader *r)
{
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, INQ_OP_SUM);
    if (++INQ_LAST(r->calls).arguments == INQ_CIRCUIT_MOST_VALUES)
        return INQ_NETLIST_FAIL(r->netlist, "a function has more than %d arguments, the limit",
                                INQ_CIRCUIT_MOST_VALUES - 1);
    return INQ_OK;
}

/* A given bound is on the stack already. */
static inq_status close_call(bnet_reader *r, bool ends_in_number)
{
    const bnet_function *function = INQ_LAST(r->calls).function;
    if (function->bound != BOUND_GIVEN) {
        INQ_TRY(end_argument(r));
        const uint32_t count = INQ_LAST(r->calls).arguments;
        const uint32_t bounds[] = {[BOUND_ALL] = count, [BOUND_NONE] = 0, [BOUND_HALF] = count / 2};
        inq_netlist_step(r->netlist, INQ_STEP_NUMBER, bounds[function->bound]);
    } else if (!ends_in_number) {
        return INQ_NETLIST_FAIL(r->netlist, "the last argument of %s() must be a number up to %d",
                                function->name, INQ_CIRCUIT_MOST_VALUES);
    }
    inq_netlist_step(r->netlist, INQ_STEP_APPLY, function->comparison);
    r->calls.size--;
    return INQ_OK;
}

/* Takes the next name or constant, and the negations and open brackets before it. */
static inq_status take_operand(bnet_reader *r, const char **text)
{
    for (;; ++*text) {
        for (skip_spaces(text); **text == '!' || **text == '('; skip_spaces(text))
            INQ_TRY(INQ_PUSH(r->waiting, *(*text)++));
        INQ_TRY(take_word(r, text));
        if (r->word.size == 0)
            return refuse(r, "a name, ! or (", *text);
        skip_spaces(text);
        if (**text != '(')
            return INQ_OK;
        INQ_TRY(open_call(r));
    }
}

static bool is_in_call(const bnet_reader *r)
{
    return r->waiting.size && INQ_LAST(r->waiting) == CALL;
}

/* A name or constant, with the negations and brackets on either side of it. */
static inq_status read_operand(bnet_reader *r, const char **text)
{
    INQ_TRY(take_operand(r, text));
    guint64 bound;
    bool is_bound =
        **text == ')' && is_in_call(r) && INQ_LAST(r->calls).function->bound == BOUND_GIVEN &&
        g_ascii_string_to_unsigned(r->word.at, 10, 0, INQ_CIRCUIT_MOST_VALUES, &bound, NULL);
    uint32_t operand = is_bound ? (uint32_t)bound : constant_of(r->word.at);
    const inq_step_kind kind = operand == INQ_NONE ? INQ_STEP_READ : INQ_STEP_NUMBER;
    if (kind == INQ_STEP_READ)
        INQ_TRY(inq_netlist_wire(r->netlist, r->word.at, &operand));
    inq_netlist_step(r->netlist, kind, operand);

    for (; **text == ')'; ++*text, skip_spaces(text), is_bound = false) {
        emit(r, "!&|");
        if (r->waiting.size == 0)
            return INQ_NETLIST_FAIL(r->netlist, "a ) has no ( before it");
        if (is_in_call(r))
            INQ_TRY(close_call(r, is_bound));
        r->waiting.size--;
    }
    return INQ_OK;
}

static inq_status read_formula(bnet_reader *r, const char *text)
{
    INQ_TRY(read_operand(r, &text));
    while (*text == '&' || *text == '|' || (*text == ',' && r->calls.size)) {
        emit(r, *text == '&' ? "!&" : "!&|");
        if (*text == ',')
            INQ_TRY(is_in_call(r) ? end_argument(r) : refuse(r, ")", text));
        else
            INQ_TRY(INQ_PUSH(r->waiting, *text));
        text += text[1] == text[0] && *text != ',' ? 2 : 1;
        INQ_TRY(read_operand(r, &text));
    }
    if (*text == ',')
        return INQ_NETLIST_FAIL(r->netlist, "a third column is not read: a node has one rule, "
                                            "without a probability");
    if (*text)
        return refuse(r, "& or |", text);
    emit(r, "!&|");
    return r->waiting.size ? INQ_NETLIST_FAIL(r->netlist, "a ( is never closed") : INQ_OK;
}

static inq_status read_rule(bnet_reader *r, const char *line, bool is_first)
{
    inq_netlist *netlist = r->netlist;
    INQ_TRY(take_word(r, &line));
    skip_spaces(&line);
    if (r->word.size == 0 || *line++ != ',' || constant_of(r->word.at) != INQ_NONE)
        return INQ_NETLIST_FAIL(netlist, "expected a node's name, a comma and its rule");
    skip_spaces(&line);
    if (is_first && inq_is_keyword(r->word.at, "targets") &&
        (g_ascii_strncasecmp(line, "factors", 7) == 0 || inq_is_keyword(line, "functions")))
        return INQ_OK;

    uint32_t wire;
    INQ_TRY(inq_netlist_define(netlist, r->word.at, &wire));
    INQ_TRY(read_formula(r, line));
    return inq_netlist_end(netlist, wire);
}

static void reader_clear(bnet_reader *r)
{
    INQ_FREE(r->waiting.at, r->calls.at, r->word.at);
}

inq_status inq_bnet_read(inq_netlist *netlist)
{
    INQ_AUTO_CLEAR(reader_clear) bnet_reader r = {netlist};
    netlist->is_gene_network = true;
    inq_status status;
    for (char *line; (status = inq_netlist_line(netlist, &line)) == INQ_OK && line;)
        if (*line)
            INQ_TRY(read_rule(&r, line, netlist->steps.size == 0));
    return status;
}
