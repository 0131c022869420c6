/* From a grammar back to its model. */
#include "grammar/json/rules.h"

#include "io/number.h"

#include <string.h>

/* ---- Labels ---- */

/* An empty word leaves the bound as it is. */
static bool read_bound(const char *word, double *bound)
{
    return !*word || inq_number_parse(word, false, bound);
}

static bool read_range(char *word, inq_json_range *range)
{
    char *dots = strstr(word, "..");
    if (!dots)
        return false;
    range->excludes_least = dots > word && dots[-1] == '<';
    range->excludes_most = dots[2] == '<';
    *(dots - range->excludes_least) = '\0';
    return read_bound(word, &range->least) &&
           read_bound(dots + 2 + range->excludes_most, &range->most) && range->least <= range->most;
}

static bool is_count(inq_json_range range)
{
    return range.least >= 0 && range.least <= UINT32_MAX && range.least == floor(range.least) &&
           range.most == floor(range.most) && !range.excludes_least && !range.excludes_most;
}

static bool read_name(const char *word, inq_json_shape *shape)
{
    for (inq_json_kind kind = INQ_JSON_NUMBER; kind <= INQ_JSON_OBJECT; kind++)
        if (g_str_equal(word, inq_json_kind_names[kind]))
            *shape = inq_json_shape_of(kind);
    for (const inq_json_format *format = inq_json_formats; format->name; format++)
        if (g_str_equal(word, format->name)) {
            *shape = inq_json_shape_of(INQ_JSON_STRING);
            shape->format = format;
        }
    if (g_str_equal(word, "integer")) {
        *shape = inq_json_shape_of(INQ_JSON_NUMBER);
        shape->step = 1;
    }
    return shape->kind != INQ_JSON_LITERAL;
}

static bool read_words(char **words, inq_json_shape *shape)
{
    if (!*words || !read_name(*words++, shape))
        return false;
    if (*words && strstr(*words, "..") && (shape->format || !read_range(*words++, &shape->range)))
        return false;
    if (shape->kind == INQ_JSON_NUMBER)
        return !*words || (words[1] && read_bound(words[1], &shape->step) && shape->step >= 1e-9);
    shape->is_unique = *words && shape->kind == INQ_JSON_ARRAY;
    return is_count(shape->range);
}

static inq_status refuse_label(const char *label)
{
    return INQ_FAIL(INQ_BAD_INPUT, "\"%.80s\" is no symbol for this place in a grammar of JSON",
                    label);
}

/* A text is read as a term with the labels that are written, so no other spelling would match. */
static inq_status check_spelling(const char *label, const inq_text *written)
{
    INQ_TRY(written->status);
    if (g_str_equal(label, written->at))
        return INQ_OK;
    return INQ_FAIL(INQ_BAD_INPUT, "write the symbol \"%.80s\" as \"%.80s\"", label, written->at);
}

inq_status inq_json_label_read(const char *label, inq_json_shape *shape)
{
    g_auto(GStrv) words = *label == '=' ? NULL : g_strsplit(label, " ", -1);
    INQ_AUTO inq_text written = {0};
    *shape = inq_json_shape_of(INQ_JSON_LITERAL);
    if (!words)
        INQ_TRY(inq_json_parse(label + 1, &shape->literal));
    else if (!read_words(words, shape))
        return refuse_label(label);
    inq_json_label_write(shape, &written);
    return check_spelling(label, &written);
}

inq_status inq_json_run_read(const char *label, inq_json_shape *string)
{
    g_auto(GStrv) words = g_strsplit(label, " of ", 2);
    INQ_AUTO inq_text written = {0};
    inq_json_range count = INQ_JSON_ANY_COUNT;
    if (string->kind != INQ_JSON_STRING || string->format || g_strv_length(words) != 2 ||
        !read_range(words[0], &count) || !is_count(count))
        return refuse_label(label);
    INQ_TRY(INQ_PUSH(string->runs, (inq_json_run){.count = count}));
    INQ_TRY(inq_charset_read(words[1], &INQ_LAST(string->runs).characters));
    inq_json_run_write(&INQ_LAST(string->runs), &written);
    return check_spelling(label, &written);
}

/* ---- Rules ---- */

typedef struct {
    const inq_rules *rules;
    inq_json_model *model;
    inq_uses heads;
    uint32_t *types;     /* by state; 0 until it has one */
    inq_indices reached; /* the states that have */
} rule_reader;

static const char *label_of(const rule_reader *r, uint32_t rule)
{
    return inq_rules_operator(r->rules, rule).label;
}

static inq_status type_of(rule_reader *r, uint32_t state, uint32_t *type)
{
    for (INQ_USES_OF(use, &r->heads, state))
        if (g_str_equal(label_of(r, use->rule), "any") && !inq_rules_side(r->rules, use->rule).size)
            r->types[state] = INQ_JSON_ANY;
    if (!r->types[state] && inq_uses_count(&r->heads, state)) {
        INQ_TRY(inq_json_new_type(r->model, &r->types[state]));
        INQ_TRY(INQ_PUSH(r->reached, state));
    }
    *type = r->types[state];
    return INQ_OK;
}

static inq_status read_member(rule_reader *r, uint32_t state, inq_json_shape *shape)
{
    inq_json_member member = {.is_required = true};
    for (INQ_USES_OF(use, &r->heads, state)) {
        const inq_application side = inq_rules_side(r->rules, use->rule);
        const char *label = label_of(r, use->rule);
        const char *prefix = side.size ? INQ_JSON_PRESENT : INQ_JSON_ABSENT;
        if (side.size > 1 || !g_str_has_prefix(label, prefix) || (side.size && member.type) ||
            (member.key && !g_str_equal(member.key, label + strlen(prefix))))
            return refuse_label(label);
        member.key = label + strlen(prefix);
        member.is_required &= side.size;
        if (side.size)
            INQ_TRY(type_of(r, side.arguments[0], &member.type));
    }
    if (!member.key || inq_json_member_of(shape, member.key))
        return INQ_FAIL(INQ_BAD_INPUT, "each member needs a rule, and a key of its own");
    return inq_json_add_member(r->model, shape, member);
}

static inq_status read_rest(rule_reader *r, uint32_t state, inq_json_shape *shape)
{
    const bool is_array = shape->kind == INQ_JSON_ARRAY;
    shape->rest = INQ_JSON_NEVER;
    for (INQ_USES_OF(use, &r->heads, state)) {
        const inq_application side = inq_rules_side(r->rules, use->rule);
        const char *label = label_of(r, use->rule);
        if (g_str_equal(label, "end") && !side.size)
            continue;
        if (!g_str_equal(label, is_array ? "item" : "other") || side.size != 3U - is_array ||
            shape->rest != INQ_JSON_NEVER)
            return refuse_label(label);
        if (!is_array)
            INQ_TRY(type_of(r, side.arguments[0], &shape->keys));
        INQ_TRY(type_of(r, side.arguments[!is_array], &shape->rest));
    }
    return INQ_OK;
}

static inq_status read_run(rule_reader *r, uint32_t state, inq_json_shape *shape)
{
    if (inq_uses_count(&r->heads, state) != 1)
        return INQ_FAIL(INQ_BAD_INPUT, "each part of a string needs exactly one rule");
    return inq_json_run_read(label_of(r, r->heads.at[r->heads.first[state]].rule), shape);
}

static inq_status read_shape(rule_reader *r, uint32_t rule, uint32_t type)
{
    INQ_AUTO_CLEAR(inq_json_shape_clear) inq_json_shape shape = {0};
    const inq_application side = inq_rules_side(r->rules, rule);
    INQ_TRY(inq_json_label_read(label_of(r, rule), &shape));
    if (shape.kind >= INQ_JSON_ARRAY && !side.size)
        return refuse_label(label_of(r, rule));
    for (uint32_t i = 0; i < side.size; i++)
        INQ_TRY((shape.kind < INQ_JSON_ARRAY ? read_run
                 : i + 1 < side.size         ? read_member
                                             : read_rest)(r, side.arguments[i], &shape));
    return inq_json_add_shape(r->model, &shape, &r->model->types.at[type].shapes);
}

static inq_status find_start(const inq_grammar *grammar, uint32_t *start)
{
    size_t count = 0;
    if (grammar->syntax != INQ_SYNTAX_JSON)
        return INQ_FAIL(INQ_BAD_INPUT, "this grammar is one of %s, and not of JSON",
                        inq_syntax_names[grammar->syntax]);
    for (uint32_t state = 0; state < grammar->rules.states.size; state++)
        if (grammar->rules.states.at[state].accepting && count++ == 0)
            *start = state;
    return count == 1 ? INQ_OK : INQ_FAIL(INQ_BAD_INPUT, "a grammar of JSON has one start");
}

static void reader_clear(rule_reader *r)
{
    inq_uses_clear(&r->heads);
    INQ_FREE(r->types, r->reached.at);
}

inq_status inq_json_from_grammar(const inq_grammar *grammar, inq_json_model *model, uint32_t *root)
{
    INQ_AUTO_CLEAR(reader_clear) rule_reader r = {&grammar->rules, model};
    uint32_t start = 0;
    INQ_TRY(find_start(grammar, &start));
    INQ_TRY(inq_uses_index_heads(r.rules, &r.heads));
    INQ_TRY(INQ_NEW(r.types, r.rules->states.size));
    INQ_TRY(type_of(&r, start, root));
    for (size_t next = 0; next < r.reached.size; next++) {
        const uint32_t state = r.reached.at[next];
        for (INQ_USES_OF(use, &r.heads, state))
            INQ_TRY(read_shape(&r, use->rule, r.types[state]));
    }
    return INQ_OK;
}

inq_status inq_grammar_doubts(const inq_grammar *grammar, char **text)
{
    INQ_AUTO inq_text lines = {0};
    const uint32_t doubt = inq_names_find(grammar->names, INQ_JSON_DOUBT);
    for (uint32_t i = 0; grammar->syntax == INQ_SYNTAX_JSON && i < grammar->rules.list.size; i++)
        if (grammar->rules.list.at[i].head == doubt)
            inq_text_format(&lines, "%s\n", inq_rules_operator(&grammar->rules, i).label);
    return inq_text_finish(&lines, text);
}
