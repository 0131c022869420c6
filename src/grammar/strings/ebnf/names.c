/* A rule is named after what it derives: by its brackets or keywords, by the characters that it
 * holds, or else by its parts. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"

#include <string.h>

#define DIGITS "0123456789"
#define LOWER "abcdefghijklmnopqrstuvwxyz"
#define UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define HEX DIGITS "abcdefABCDEF"
#define SPACES " \t\n\v\f\r"

/* ---- Characters ---- */

/* clang-format off */
static const struct {
    const char *members, *name;
} familiar_sets[] = {
    {DIGITS, "digit"}, {"123456789", "nonzero_digit"}, {"01234567", "octal_digit"},
    {HEX, "hex_digit"}, {DIGITS "abcdef", "hex_digit"}, {DIGITS "ABCDEF", "hex_digit"},
    {LOWER, "lowercase"}, {UPPER, "uppercase"}, {LOWER UPPER, "letter"},
    {LOWER UPPER "_", "name_start"}, {LOWER UPPER DIGITS "_", "word_character"},
    {LOWER UPPER DIGITS, "alphanumeric"}, {"+-", "sign"},
    {" \t", "blank"}, {" \t\n\r", "whitespace"}, {" \t\n\f\r", "whitespace"}, {SPACES, "whitespace"},
    {" ", "space"}, {"\t", "tab"}, {"\n", "newline"}, {"!", "bang"}, {"\"", "quote"}, {"#", "hash"},
    {"$", "dollar"}, {"%", "percent"}, {"&", "ampersand"}, {"'", "apostrophe"}, {"*", "star"},
    {"+", "plus"}, {",", "comma"}, {"-", "dash"}, {".", "dot"}, {"/", "slash"}, {":", "colon"},
    {";", "semicolon"}, {"=", "equals"}, {"?", "question"}, {"@", "at"}, {"\\", "backslash"},
    {"^", "caret"}, {"_", "underscore"}, {"|", "bar"}, {"~", "tilde"},
};

/* What begins and ends with these characters. A null `last` allows any. */
static const struct {
    const char *first, *last, *name;
} delimited[] = {
    {"(", ")", "parentheses"}, {"[", "]", "brackets"}, {"{", "}", "braces"},
    {"<", ">", "angle_brackets"}, {"\"", "\"", "string"}, {"'", "'", "string"},
    {"\\", NULL, "escape"},
};

/* What begins with one of `first`, and holds only `members`, and among them `least` of `needed`. */
static const struct {
    const char *first, *members, *needed;
    size_t least;
    const char *name;
} tokens[] = {
    {SPACES, SPACES, SPACES, 1, "spaces"},
    {DIGITS, DIGITS "_", DIGITS, 1, "integer"},
    {DIGITS "+-", DIGITS "+-", DIGITS, 10, "signed_integer"},
    {".", DIGITS "._", DIGITS, 10, "fraction"},
    {"eE", DIGITS "eE+-_", DIGITS, 10, "exponent"},
    {DIGITS "+-.", DIGITS "+-.eE_", DIGITS, 10, "number"},
    {HEX, HEX, HEX, 16, "hex_digits"},
    {LOWER UPPER, LOWER UPPER, LOWER UPPER, 26, "word"},
    {LOWER UPPER DIGITS "_-", LOWER UPPER DIGITS "_-", LOWER UPPER, 26, "identifier"},
};
/* clang-format on */

/* Whether the set's members in ASCII are among these. It may have others, unless it is negated. */
static bool is_within(const inq_charset *set, const char *members)
{
    for (gunichar character = 0; character < 0x80; character++)
        if (inq_charset_has(set, character) && (!character || !strchr(members, (int)character)))
            return false;
    return set->size && set->at[0] < 0x80 && INQ_LAST(*set) < INQ_CODE_POINTS;
}

static size_t count_members(const inq_charset *set, const char *members)
{
    size_t count = 0;
    for (; *members; members++)
        count += inq_charset_has(set, (gunichar)*members);
    return count;
}

const char *inq_charset_name(const inq_charset *set)
{
    for (size_t i = 0; i < INQ_COUNT_OF(familiar_sets); i++) {
        const char *members = familiar_sets[i].members;
        if (is_within(set, members) && count_members(set, members) == strlen(members))
            return familiar_sets[i].name;
    }
    return NULL;
}

/* ---- The characters of an expression ---- */

typedef enum {
    FIRST,
    LAST,
    ANYWHERE,
    PLACES
} place;

typedef struct {
    const inq_ebnf *ebnf;
    bool *seen;        /* by symbol */
    char **base_names; /* by rule: without a number, or empty while it is being found */
    uint32_t depth;    /* the rules that are being named */
    inq_charset sets[PLACES];
} rule_namer;

static void namer_clear(rule_namer *n)
{
    for (size_t rule = 0; n->base_names && rule < n->ebnf->bodies.size; rule++)
        g_free(n->base_names[rule]);
    INQ_FREE(n->seen, n->base_names, n->sets[FIRST].at, n->sets[LAST].at, n->sets[ANYWHERE].at);
}

/* Follows rules only so deep, which bounds the recursion. */
static void mark_symbols(rule_namer *n, uint32_t expression, place where, uint32_t depth)
{
    const inq_ebnf *ebnf = n->ebnf;
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    for (uint32_t i = 0; i < e.size; i++) {
        const uint32_t part = e.parts[where == LAST ? e.size - 1 - i : i];
        if (e.kind != INQ_ONE_OF) {
            mark_symbols(n, part, where, depth);
        } else if (!n->seen[part] && depth < DEEPEST_NAME) {
            n->seen[part] = true;
            if (part >= ebnf->classes.size)
                mark_symbols(n, ebnf->bodies.at[part - ebnf->classes.size], where, depth + 1);
        }
        if (e.kind == INQ_SEQUENCE && where != ANYWHERE &&
            !inq_expression_at(&ebnf->store, part).nullable)
            return;
    }
}

static inq_status find_characters(rule_namer *n, uint32_t expression)
{
    const inq_charsets *classes = &n->ebnf->classes;
    INQ_AUTO inq_indices chosen = {0};
    for (place where = FIRST; where < PLACES; where++) {
        memset(n->seen, 0, (classes->size + n->ebnf->bodies.size) * sizeof *n->seen);
        mark_symbols(n, expression, where, 0);
        chosen.size = 0;
        for (uint32_t class = 0; class < classes->size; class ++)
            INQ_TRY(INQ_APPEND(chosen, &class, n->seen[class]));
        INQ_TRY(inq_charsets_unite(classes, chosen.at, chosen.size, &n->sets[where]));
    }
    return INQ_OK;
}

/* ---- Names of expressions ----
 * Each of these adds to `name`, or leaves it empty if it has none to give. */

static inq_status name_expression(rule_namer *n, uint32_t expression, GString *name);

/* Passes over a word that is there already, or that makes the name too long. */
static void add_word(GString *name, const char *separator, const char *word)
{
    if (!*word || strstr(name->str, word) ||
        (name->len && name->len + strlen(separator) + strlen(word) > LONGEST_NAME))
        return;
    g_string_append_printf(name, "%s%.*s", name->len ? separator : "", LONGEST_NAME, word);
}

static inq_status add_rule_name(rule_namer *n, uint32_t rule, const char *separator, GString *name)
{
    if (!n->base_names[rule] && n->depth < DEEPEST_NAME) {
        g_autoptr(GString) own = g_string_new(NULL);
        n->base_names[rule] = g_strdup("");
        n->depth++;
        INQ_TRY(name_expression(n, n->ebnf->bodies.at[rule], own));
        n->depth--;
        g_free(n->base_names[rule]);
        n->base_names[rule] = g_strdup(own->str);
    }
    add_word(name, separator, n->base_names[rule] ? n->base_names[rule] : "");
    return INQ_OK;
}

static inq_status name_symbols(rule_namer *n, inq_expression set, GString *name)
{
    const inq_charsets *classes = &n->ebnf->classes;
    const uint32_t count = inq_ebnf_classes_in(n->ebnf, set);
    INQ_TRY(inq_charsets_unite(classes, set.parts, count, &n->sets[ANYWHERE]));
    const char *familiar = inq_charset_name(&n->sets[ANYWHERE]);
    const gunichar single = inq_charset_single(&n->sets[ANYWHERE]);
    add_word(name, "",
             familiar                                       ? familiar
             : is_within(&n->sets[ANYWHERE], DIGITS)        ? "digit"
             : is_within(&n->sets[ANYWHERE], "+-*/%^<>=&|") ? "operator"
             : count && single == INQ_NONE                  ? "character"
                                                            : "");
    for (uint32_t i = count; i < set.size; i++)
        INQ_TRY(add_rule_name(n, set.parts[i] - (uint32_t)classes->size, "_or_", name));
    return INQ_OK;
}

static inq_status add_keyword(const inq_ebnf *ebnf, const uint32_t *parts, uint32_t size,
                              uint32_t word, const char *separator, GString *name)
{
    INQ_AUTO inq_text text = {0};
    for (uint32_t i = 0; i < size; i++)
        if (inq_ebnf_caseless_letter(ebnf, parts[i]))
            inq_text_add_char(&text, inq_ebnf_caseless_letter(ebnf, parts[i]));
        else
            inq_ebnf_spell(ebnf, parts[i], word, &text);
    INQ_TRY(text.status);
    g_autofree char *small = g_ascii_strdown(inq_text_string(&text), -1);
    add_word(name, separator, small);
    return INQ_OK;
}

static inq_status name_keywords(const inq_ebnf *ebnf, uint32_t expression, GString *name)
{
    const uint32_t count = inq_ebnf_keywords(ebnf, expression);
    g_string_append(name, count > MOST_LISTED ? "keyword" : "");
    for (uint32_t word = 0; count <= MOST_LISTED && word < count; word++)
        INQ_TRY(add_keyword(ebnf, &expression, 1, word, "_or_", name));
    return INQ_OK;
}

static inq_status name_by_characters(rule_namer *n, uint32_t expression, GString *name)
{
    const inq_charset *sets = n->sets;
    INQ_TRY(find_characters(n, expression));
    for (size_t i = 0; !name->len && i < INQ_COUNT_OF(delimited); i++)
        if (is_within(&sets[FIRST], delimited[i].first) &&
            (!delimited[i].last || is_within(&sets[LAST], delimited[i].last)))
            g_string_append(name, delimited[i].name);
    for (size_t i = 0; !name->len && i < INQ_COUNT_OF(tokens); i++)
        if (is_within(&sets[FIRST], tokens[i].first) &&
            is_within(&sets[ANYWHERE], tokens[i].members) &&
            count_members(&sets[ANYWHERE], tokens[i].needed) >= tokens[i].least)
            g_string_append(name, tokens[i].name);
    return INQ_OK;
}

static inq_status add_part_name(rule_namer *n, uint32_t part, const char *separator, GString *name)
{
    g_autoptr(GString) own = g_string_new(NULL);
    INQ_TRY(name_expression(n, part, own));
    if (!g_str_has_prefix(own->str, "space"))
        add_word(name, separator, own->str);
    return INQ_OK;
}

/* Whether the sequence ends with a loop that holds its first part again, as in a ("," a)*. */
static bool is_list(const inq_ebnf *ebnf, inq_expression e)
{
    const inq_expression loop = inq_expression_at(&ebnf->store, e.parts[e.size - 1]);
    if (loop.kind != INQ_REPEAT || loop.most == 1)
        return false;
    const inq_expression body = inq_expression_at(&ebnf->store, loop.parts[0]);
    return body.kind == INQ_SEQUENCE && inq_is_listed(body.parts, body.size, e.parts[0]);
}

static bool is_block(const inq_ebnf *ebnf, inq_expression e)
{
    return inq_ebnf_keywords(ebnf, e.parts[0]) == 1 &&
           inq_ebnf_keywords(ebnf, e.parts[e.size - 1]) == 1;
}

/* A block goes by its keywords, as begin_end does. Optional parts count only if the others give no
 * name. */
static inq_status name_sequence(rule_namer *n, inq_expression e, GString *name)
{
    if (is_list(n->ebnf, e)) {
        INQ_TRY(add_part_name(n, e.parts[0], "", name));
        g_string_append(name, g_str_has_suffix(name->str, "list") ? ""
                              : name->len                         ? "_list"
                                                                  : "list");
        return INQ_OK;
    }
    for (int optional = 0; optional < 2 && !name->len; optional++)
        for (uint32_t i = 0, end; i < e.size; i = INQ_MAX(end, i + 1)) {
            end = i + inq_ebnf_caseless_letters(n->ebnf, e, i);
            while (end < e.size && inq_ebnf_keywords(n->ebnf, e.parts[end]) == 1)
                end++;
            if (end > i)
                INQ_TRY(add_keyword(n->ebnf, e.parts + i, end - i, 0, "_", name));
            else if (!is_block(n->ebnf, e) &&
                     inq_expression_at(&n->ebnf->store, e.parts[i]).nullable == optional)
                INQ_TRY(add_part_name(n, e.parts[i], "_", name));
        }
    return INQ_OK;
}

static uint32_t count_alternatives(const inq_ebnf *ebnf, inq_expression e)
{
    if (e.kind == INQ_ONE_OF)
        return inq_ebnf_alternatives_in(ebnf, e);
    uint32_t count = e.kind != INQ_CHOICE;
    for (uint32_t i = 0; e.kind == INQ_CHOICE && i < e.size; i++)
        count += count_alternatives(ebnf, inq_expression_at(&ebnf->store, e.parts[i]));
    return count;
}

static inq_status name_choice(rule_namer *n, inq_expression e, GString *name)
{
    for (uint32_t i = 0; i < e.size; i++)
        INQ_TRY(add_part_name(n, e.parts[i], "_or_", name));
    return INQ_OK;
}

static inq_status name_expression(rule_namer *n, uint32_t expression, GString *name)
{
    const inq_expression e = inq_expression_at(&n->ebnf->store, expression);
    if (!e.nullable && inq_ebnf_keywords(n->ebnf, expression))
        return name_keywords(n->ebnf, expression, name);
    if (e.kind != INQ_ONE_OF)
        INQ_TRY(name_by_characters(n, expression, name));
    if (!name->len && count_alternatives(n->ebnf, e) > MOST_LISTED)
        g_string_append(name, "value");
    if (name->len || !e.size)
        return INQ_OK;
    if (e.kind == INQ_ONE_OF)
        return name_symbols(n, e, name);
    if (e.kind != INQ_REPEAT)
        return e.kind == INQ_SEQUENCE ? name_sequence(n, e, name) : name_choice(n, e, name);
    INQ_TRY(name_expression(n, e.parts[0], name));
    g_string_append(name, e.most > 1 && name->len && !g_str_has_suffix(name->str, "s") ? "s" : "");
    return INQ_OK;
}

/* ---- Names of rules ---- */

inq_status inq_ebnf_add_name(inq_names *names, const char *name)
{
    g_autofree char *distinct = g_strdup(name);
    for (uint32_t number = 2; inq_names_find(names, distinct) != INQ_NONE; number++) {
        g_free(distinct);
        distinct = g_strdup_printf("%s_%u", name, number);
    }
    return inq_names_add(names, distinct, &(uint32_t){0});
}

inq_status inq_ebnf_name_rules(const inq_ebnf *ebnf, inq_names *names)
{
    INQ_AUTO_CLEAR(namer_clear) rule_namer n = {ebnf};
    INQ_TRY(INQ_NEW(n.seen, ebnf->classes.size + ebnf->bodies.size));
    INQ_TRY(INQ_NEW(n.base_names, ebnf->bodies.size));
    INQ_TRY(inq_ebnf_add_name(names, "start"));
    for (uint32_t rule = 1; rule < ebnf->bodies.size; rule++) {
        g_autoptr(GString) name = g_string_new(NULL);
        if (inq_ebnf_is_state(ebnf, rule))
            g_string_printf(name, "state_%u", rule - ebnf->pairs + 1);
        else
            INQ_TRY(add_rule_name(&n, rule, "", name));
        INQ_TRY(inq_ebnf_add_name(names, name->len ? name->str : "part"));
    }
    return INQ_OK;
}
