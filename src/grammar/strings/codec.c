/* Strings as terms, in the form that pushdown.h describes. */
#include "grammar/strings/pushdown.h"
#include "grammar/strings/strings.h"

#include <string.h>

enum {
    ODD_ONE_IN = 16 /* of the random characters may be other than printable ASCII */
};

/* ---- Encoding ----
 * The grammar reads the string from the left, and keeps one term for each state that it can be in.
 */

typedef struct {
    uint32_t op;
    inq_string_role role;
    inq_charset set;
} string_symbol;

typedef struct {
    uint32_t state, term;
} partial_parse;

typedef struct {
    const inq_grammar *grammar;
    inq_algebra *algebra;
    INQ_ARRAY(string_symbol) symbols;
    INQ_ARRAY(partial_parse) parses; /* of each open pair, and then the current ones */
    inq_indices outer;               /* where those of each open pair begin */
    size_t current;                  /* likewise */
    size_t fresh;                    /* where those that are being made begin */
    inq_string_role role;            /* of the latest symbol that applied */
} string_encoder;

static void encoder_clear(string_encoder *e)
{
    for (size_t i = 0; i < e->symbols.size; i++)
        inq_free(e->symbols.at[i].set.at);
    INQ_FREE(e->symbols.at, e->parses.at, e->outer.at);
}

static inq_status read_symbols(string_encoder *e)
{
    for (uint32_t op = 0; op < inq_table_size(&e->grammar->algebra.operators); op++) {
        const inq_operator_shape shape = inq_operator_at(&e->grammar->algebra, op);
        const char *characters;
        if (shape.kind == INQ_VARIABLE)
            continue;
        INQ_TRY(INQ_PUSH(e->symbols, (string_symbol){op}));
        INQ_TRY(inq_string_symbol(&shape, &INQ_LAST(e->symbols).role, &characters));
        if (characters)
            INQ_TRY(inq_charset_read(characters, &INQ_LAST(e->symbols).set));
    }
    return INQ_OK;
}

static inq_status apply(string_encoder *e, const string_symbol *symbol, partial_parse first,
                        partial_parse second)
{
    const inq_rules *rules = &e->grammar->rules;
    for (uint32_t rule = inq_rules_find(rules, symbol->op, (uint32_t[]){first.state, second.state});
         rule != INQ_NONE; rule = rules->list.at[rule].next) {
        partial_parse made = {rules->list.at[rule].head};
        size_t i = e->fresh;
        while (i < e->parses.size && e->parses.at[i].state != made.state)
            i++;
        if (i < e->parses.size)
            continue;
        INQ_TRY(inq_term_make_like(e->algebra, rules->algebra, symbol->op,
                                   (uint32_t[]){first.term, second.term}, &made.term));
        INQ_TRY(INQ_PUSH(e->parses, made));
        e->role = symbol->role;
    }
    return INQ_OK;
}

/* Makes the fresh parses the current ones, in place of all from `first` on. */
static void replace_from(string_encoder *e, size_t first)
{
    const size_t count = e->parses.size - e->fresh;
    if (count)
        memmove(e->parses.at + first, e->parses.at + e->fresh, count * sizeof *e->parses.at);
    e->current = first;
    e->fresh = e->parses.size = first + count;
}

static inq_status begin(string_encoder *e, inq_string_role role, gunichar opening)
{
    for (size_t k = 0; k < e->symbols.size; k++) {
        const string_symbol *s = &e->symbols.at[k];
        if (s->role == role && (role == INQ_ROLE_START || inq_charset_has(&s->set, opening)))
            INQ_TRY(apply(e, s, (partial_parse){0}, (partial_parse){0}));
    }
    replace_from(e, e->fresh);
    return INQ_OK;
}

static inq_status join(string_encoder *e)
{
    const size_t outer = e->outer.size ? e->outer.at[--e->outer.size] : e->current;
    for (size_t k = 0; k < e->symbols.size; k++) {
        const string_symbol *s = &e->symbols.at[k];
        for (size_t i = outer; s->role == INQ_ROLE_NEST && i < e->current; i++)
            for (size_t j = e->current; j < e->fresh; j++)
                INQ_TRY(apply(e, s, e->parses.at[i], e->parses.at[j]));
    }
    replace_from(e, outer);
    return INQ_OK;
}

static inq_status read_character(string_encoder *e, gunichar character)
{
    e->role = INQ_ROLE_PLAIN;
    for (size_t k = 0; k < e->symbols.size; k++) {
        const string_symbol *s = &e->symbols.at[k];
        if (s->role < INQ_ROLE_INSIDE && inq_charset_has(&s->set, character))
            for (size_t i = e->current; i < e->fresh; i++)
                INQ_TRY(apply(e, s, e->parses.at[i], (partial_parse){0}));
    }
    replace_from(e, e->current);
    if (e->role != INQ_ROLE_OPEN)
        return e->role == INQ_ROLE_CLOSE ? join(e) : INQ_OK;
    INQ_TRY(INQ_PUSH(e->outer, (uint32_t)e->current));
    return begin(e, INQ_ROLE_INSIDE, character);
}

static inq_status encode_plainly(const char *text, inq_algebra *algebra, uint32_t *term)
{
    uint32_t op;
    INQ_TRY(inq_operator_tree(algebra, INQ_EMPTY_STRING, 0, &op));
    INQ_TRY(inq_term_make(algebra, op, NULL, term));
    for (; *text; text = g_utf8_next_char(text)) {
        char label[8] = "";
        g_unichar_to_utf8(g_utf8_get_char(text), label);
        INQ_TRY(inq_operator_tree(algebra, label, 1, &op));
        INQ_TRY(inq_term_make(algebra, op, (uint32_t[]){*term}, term));
    }
    return INQ_OK;
}

static inq_status refuse_character(const char *at, size_t number)
{
    INQ_AUTO inq_text shown = {0};
    inq_character_write(g_utf8_get_char(at), "", &shown);
    INQ_TRY(shown.status);
    return INQ_FAIL(INQ_BAD_INPUT, "'%s' cannot stand at character %zu", shown.at, number);
}

static inq_status encode(const inq_grammar *grammar, const char *text, inq_algebra *algebra,
                         uint32_t *term)
{
    if (!g_utf8_validate(text, -1, NULL))
        return INQ_FAIL(INQ_BAD_INPUT, "a string must be UTF-8");
    if (!grammar || grammar->syntax != INQ_SYNTAX_STRINGS)
        return encode_plainly(text, algebra, term);
    INQ_AUTO_CLEAR(encoder_clear) string_encoder e = {grammar, algebra};
    INQ_TRY(read_symbols(&e));
    INQ_TRY(begin(&e, INQ_ROLE_START, 0));
    for (size_t number = 1; *text; text = g_utf8_next_char(text), number++) {
        INQ_TRY(read_character(&e, g_utf8_get_char(text)));
        if (e.current == e.parses.size)
            return refuse_character(text, number);
    }
    for (size_t i = 0; !e.outer.size && i < e.parses.size; i++) {
        *term = e.parses.at[i].term;
        if (inq_rules_accepts(&grammar->rules, e.parses.at[i].state))
            return INQ_OK;
    }
    return INQ_FAIL(INQ_BAD_INPUT, "the string ends too soon");
}

/* ---- Decoding ---- */

/* A member from `first` up to but without `end`, or 0. */
static gunichar member_between(const inq_charset *set, gunichar first, gunichar end,
                               inq_random *random)
{
    gunichar chosen = 0;
    for (size_t i = 0, seen = 0; i < set->size && (random || !chosen); i += 2) {
        const gunichar low = INQ_MAX(set->at[i], first), high = INQ_MIN(set->at[i + 1], end);
        if (low >= high)
            continue;
        seen += high - low;
        const uint32_t drawn = random ? inq_random_below(random, seen) : 0;
        chosen = drawn < high - low ? low + drawn : chosen;
    }
    return chosen;
}

static gunichar choose_member(const inq_charset *set, inq_random *random)
{
    static const gunichar plainest[][2] = {{'a', 'z' + 1}, {'0', '9' + 1},
                                           {'!', 0x7f},    {' ', 0x7f},
                                           {1, 0xd800},    {0xe000, INQ_CODE_POINTS}};
    gunichar chosen = 0;
    size_t i = !random ? 0 : inq_random_below(random, ODD_ONE_IN) ? 3 : 4;
    for (; !chosen && i < INQ_COUNT_OF(plainest); i++)
        chosen = member_between(set, plainest[i][0], plainest[i][1], random);
    return chosen;
}

static inq_status add_member(const char *characters, inq_random *random, inq_charset *set,
                             inq_text *text)
{
    INQ_TRY(inq_charset_read(characters, set));
    const gunichar chosen = choose_member(set, random);
    if (!chosen)
        return INQ_FAIL(INQ_BAD_INPUT, "a string cannot hold a zero character");
    inq_text_add_unichar(text, chosen);
    return INQ_OK;
}

/* Visits the symbols from the last character to the first. */
static inq_status decode(const inq_grammar *grammar, const inq_algebra *algebra, uint32_t term,
                         inq_random *random, inq_text *text)
{
    const bool has_classes = grammar && grammar->syntax == INQ_SYNTAX_STRINGS;
    INQ_AUTO inq_indices pending = {0};
    INQ_AUTO INQ_ARRAY(const char *) labels = {0};
    INQ_AUTO inq_charset set = {0};
    INQ_TRY(INQ_PUSH(pending, term));
    while (pending.size) {
        const inq_application node = inq_term_at(algebra, pending.at[--pending.size]);
        const inq_operator_shape shape = inq_operator_at(algebra, node.op);
        inq_string_role role;
        const char *characters;
        INQ_TRY(inq_string_symbol(&shape, &role, &characters));
        if (role == INQ_ROLE_START && !has_classes && !g_str_equal(shape.label, INQ_EMPTY_STRING))
            return INQ_FAIL(INQ_BAD_INPUT, "a string begins with " INQ_EMPTY_STRING ", not '%.80s'",
                            shape.label);
        if (node.size == 1)
            INQ_TRY(INQ_PUSH(labels, has_classes ? characters : shape.label));
        INQ_TRY(INQ_APPEND(pending, node.arguments, node.size));
    }
    while (labels.size--)
        if (has_classes)
            INQ_TRY(add_member(labels.at[labels.size], random, &set, text));
        else
            inq_text_add(text, labels.at[labels.size]);
    return text->status;
}

const inq_text_codec inq_strings_codec = {encode, decode, inq_strings_align};
