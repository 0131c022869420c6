/* BoolNet's .bnet format: a line "target, rule" for each node, with ! & | and brackets. Converters
 * nest brackets thousands deep, so operators wait on a stack of our own. */
#include "circuit/format/formats.h"

typedef struct {
    inq_netlist *netlist;
    INQ_ARRAY(char) waiting; /* operators and open brackets */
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
        return INQ_SOURCE_FAIL(r->netlist->source, "the rule ends where %s should follow",
                               expected);
    return INQ_SOURCE_FAIL(r->netlist->source, "expected %s before '%s'", expected, found);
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

/* A name or constant, with the negations and brackets on either side of it. */
static inq_status read_operand(bnet_reader *r, const char **text)
{
    for (skip_spaces(text); **text == '!' || **text == '('; skip_spaces(text))
        INQ_TRY(INQ_PUSH(r->waiting, *(*text)++));
    INQ_TRY(take_word(r, text));
    if (r->word.size == 0)
        return refuse(r, "a name, ! or (", *text);
    uint32_t operand = constant_of(r->word.at);
    const inq_step_kind kind = operand == INQ_NONE ? INQ_STEP_READ : INQ_STEP_NUMBER;
    if (kind == INQ_STEP_READ)
        INQ_TRY(inq_netlist_wire(r->netlist, r->word.at, &operand));
    inq_netlist_step(r->netlist, kind, operand);

    for (skip_spaces(text); **text == ')'; ++*text, skip_spaces(text)) {
        emit(r, "!&|");
        if (r->waiting.size == 0)
            return INQ_SOURCE_FAIL(r->netlist->source, "a ) has no ( before it");
        r->waiting.size--;
    }
    return INQ_OK;
}

static inq_status read_formula(bnet_reader *r, const char *text)
{
    INQ_TRY(read_operand(r, &text));
    while (*text == '&' || *text == '|') {
        emit(r, *text == '&' ? "!&" : "!&|");
        INQ_TRY(INQ_PUSH(r->waiting, *text));
        text += text[1] == text[0] ? 2 : 1;
        INQ_TRY(read_operand(r, &text));
    }
    if (*text == ',')
        return INQ_SOURCE_FAIL(r->netlist->source, "a third column is not read: a node has one "
                                                   "rule, without a probability");
    if (*text)
        return refuse(r, "& or |", text);
    emit(r, "!&|");
    return r->waiting.size ? INQ_SOURCE_FAIL(r->netlist->source, "a ( is never closed") : INQ_OK;
}

static inq_status read_rule(bnet_reader *r, const char *line, bool is_first)
{
    inq_netlist *netlist = r->netlist;
    INQ_TRY(take_word(r, &line));
    skip_spaces(&line);
    if (r->word.size == 0 || *line++ != ',' || constant_of(r->word.at) != INQ_NONE)
        return INQ_SOURCE_FAIL(netlist->source, "expected a node's name, a comma and its rule");
    skip_spaces(&line);
    if (is_first && inq_is_keyword(r->word.at, "targets") &&
        (g_ascii_strncasecmp(line, "factors", 7) == 0 || inq_is_keyword(line, "functions")))
        return INQ_OK;

    uint32_t wire;
    INQ_TRY(inq_netlist_define(netlist, r->word.at, &wire));
    INQ_TRY(read_formula(r, line));
    INQ_TRY(inq_netlist_end(netlist, wire));

    /* "x, x" is how this format declares an input. */
    inq_net *net = &netlist->nets.at[wire];
    const inq_step step = netlist->steps.at[net->first];
    if (net->end == net->first + 1 && step.kind == INQ_STEP_READ && step.operand == wire)
        net->end = net->first;
    return INQ_OK;
}

static void reader_clear(bnet_reader *r)
{
    INQ_FREE(r->waiting.at, r->word.at);
}

inq_status inq_bnet_read(inq_netlist *netlist)
{
    INQ_AUTO_CLEAR(reader_clear) bnet_reader r = {netlist};
    netlist->implicit_inputs = true;
    inq_status status;
    for (char *line; (status = inq_netlist_line(netlist, &line)) == INQ_OK && line;)
        if (*line)
            INQ_TRY(read_rule(&r, line, netlist->steps.size == 0));
    return status;
}
