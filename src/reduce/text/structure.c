#include "reduce/text/structure.h"

#include "reduce/tuning.h"

#include <string.h>

/* ---- Parts ---- */

/* Brackets that hold only brackets are left to the passes that unwrap many at once. */
static bool only_wraps(const inq_lexemes *l, inq_text_part part)
{
    return part.begin > 0 && inq_lexeme_next(l, part.begin) == part.end &&
           inq_lexeme_is_group(l, part.begin) && l->tokens.at[part.begin - 1].last == part.end &&
           inq_lexeme_next(l, part.begin + 1) == part.end - 1;
}

/* Makes edits of a part's children, and hands those that need none on to `waiting`. */
static inq_status add_children(inq_text_editor *e, inq_text_part parent, inq_text_parts *waiting)
{
    inq_draft *draft = &e->search.draft;
    e->parts.size = 0;
    INQ_TRY(inq_outline_add_children(&e->lexemes, parent, &e->parts));
    INQ_TRY(INQ_RESIZE(e->removals, draft->edits.size));
    for (const inq_text_part *part = e->parts.at; part < e->parts.at + e->parts.size; part++) {
        if (!only_wraps(&e->lexemes, *part))
            INQ_TRY(inq_editor_remove(e, part->begin, part->end));
        INQ_TRY(inq_editor_end_edit(e));
        if (draft->edits.size == e->removals.size) {
            INQ_TRY(INQ_PUSH(*waiting, *part));
            continue;
        }
        INQ_LAST(draft->edits).in_comma_list = part->kind == INQ_PART_MEMBER;
        INQ_TRY(INQ_PUSH(e->removals, *part));
    }
    return inq_editor_offer(e, e->has_swept ? inq_reduce_tuning.dense : 0);
}

static inq_status descend(inq_text_editor *e, inq_text_part part)
{
    INQ_AUTO inq_text_parts waiting = {0};
    INQ_TRY(INQ_PUSH(waiting, part));
    for (size_t i = 0; i < waiting.size; i++)
        INQ_TRY(add_children(e, waiting.at[i], &waiting));
    return INQ_OK;
}

inq_status inq_pass_children(inq_text_editor *e, uint32_t edit)
{
    if (edit >= e->removals.size)
        return INQ_OK;
    const inq_text_part part = e->removals.at[edit];
    e->removals.at[edit] = (inq_text_part){0};

    /* Idle jobs have begun on them, and they must go before the earlier parts that they use. */
    if (part.end == 0)
        inq_edit_search_raise(&e->search, edit);
    return descend(e, part);
}

inq_status inq_pass_parts(inq_text_editor *e)
{
    INQ_TRY(descend(e, inq_outline_root(&e->lexemes)));

    /* Statements use earlier declarations, while lines and elements mostly stand alone. */
    e->search.is_independent = e->removals.size && e->removals.at->kind != INQ_PART_STATEMENT;
    return INQ_OK;
}

/* ---- Hoisting ---- */

static inq_status keep_only(inq_text_editor *e, uint32_t begin, uint32_t kept, uint32_t kept_end,
                            uint32_t end)
{
    if (kept == kept_end)
        return INQ_OK;
    const inq_lexeme *tokens = e->lexemes.tokens.at;
    const size_t from = tokens[begin].begin;
    const bool joins = from && inq_is_word_byte(e->lexemes.text[from - 1]);
    INQ_TRY(inq_draft_add_splice(&e->search.draft, from, tokens[kept].begin, joins ? " " : ""));
    INQ_TRY(
        inq_draft_add_splice(&e->search.draft, tokens[kept_end - 1].end, tokens[end - 1].end, ""));
    return inq_editor_end_edit(e);
}

/* The block takes the place and the indentation of its heading. Further clauses go. */
static inq_status hoist_block(inq_text_editor *e, inq_text_part part)
{
    const inq_lexemes *l = &e->lexemes;
    const inq_lexeme *tokens = l->tokens.at;
    const size_t outer = tokens[part.begin].begin - inq_lexeme_line_begin(l, part.begin);
    const size_t inner = tokens[part.body].begin - inq_lexeme_line_begin(l, part.body);
    INQ_TRY(inq_draft_add_splice(&e->search.draft, tokens[part.begin].begin,
                                 tokens[part.body].begin, ""));
    for (uint32_t token = inq_lexeme_next(l, part.body); token < part.end;
         token = inq_lexeme_next(l, token)) {
        const size_t line = inq_lexeme_line_begin(l, token);
        if (!tokens[token].starts_line)
            continue;
        if (tokens[token].begin - line < inner) {
            INQ_TRY(inq_editor_remove(e, token, part.end));
            break;
        }
        INQ_TRY(inq_draft_add_splice(&e->search.draft, line + outer, line + inner, ""));
    }
    return inq_editor_end_edit(e);
}

/* Without the comma or semicolon that ends it. */
static uint32_t bare_end(const inq_lexemes *l, inq_text_part part)
{
    const char last = inq_lexeme_initial(l, part.end - 1);
    return part.end - (last == ',' || last == ';');
}

static bool is_call(const inq_lexemes *l, uint32_t token, inq_text_part part)
{
    return token > part.begin && inq_lexeme_initial(l, token) != '{' &&
           l->tokens.at[token - 1].kind == INQ_LEXEME_WORD;
}

static inq_status hoist_group(inq_text_editor *e, inq_text_part part, uint32_t group)
{
    const inq_lexemes *l = &e->lexemes;
    const uint32_t last = l->tokens.at[group].last;
    if (is_call(l, group, part))
        INQ_TRY(keep_only(e, group - 1, group + 1, last, last + 1));
    if (inq_lexeme_initial(l, group) == '(')
        return part.kind == INQ_PART_MEMBER || part.body == part.end
                   ? INQ_OK
                   : keep_only(e, part.begin, group, last + 1, part.end);
    if (inq_lexeme_initial(l, group) == '{' && group > part.begin)
        INQ_TRY(keep_only(e, part.begin, group + 1, last,
                          part.kind == INQ_PART_MEMBER ? bare_end(l, part) : part.end));
    for (uint32_t inner = group + 1; inner < last; inner = inq_lexeme_next(l, inner))
        if (inq_lexeme_is_group(l, inner) && inq_lexeme_initial(l, inner - 1) == ':')
            INQ_TRY(keep_only(e, group, inner, inq_lexeme_next(l, inner), last + 1));
    return INQ_OK;
}

static inq_status unwrap(inq_text_editor *e, uint32_t group)
{
    const uint32_t last = e->lexemes.tokens.at[group].last;
    INQ_TRY(inq_editor_remove(e, group, group + 1));
    INQ_TRY(inq_editor_remove(e, last, last + 1));
    return inq_editor_end_edit(e);
}

/* Whether the part is a group of the same kind as the one around it. */
static bool repeats_bracket(const inq_lexemes *l, inq_text_part part)
{
    return inq_bracket_closes(l->text + l->tokens.at[part.end].begin,
                              l->text + l->tokens.at[part.begin].begin);
}

inq_status inq_pass_hoist(inq_text_editor *e)
{
    const inq_lexemes *l = &e->lexemes;
    INQ_TRY(inq_outline_list(l, &e->parts));
    for (const inq_text_part *part = e->parts.at; part < e->parts.at + e->parts.size; part++) {
        for (uint32_t token = part->begin; token < part->body; token = inq_lexeme_next(l, token))
            if (inq_lexeme_is_group(l, token))
                INQ_TRY(hoist_group(e, *part, token));
        if (part->body < part->end)
            INQ_TRY(hoist_block(e, *part));
    }
    INQ_TRY(inq_editor_offer(e, 1));
    for (const inq_text_part *part = e->parts.at; part < e->parts.at + e->parts.size; part++)
        if (only_wraps(l, *part) && repeats_bracket(l, *part))
            INQ_TRY(unwrap(e, part->begin));
    return inq_editor_offer(e, 0);
}

inq_status inq_pass_unwrap(inq_text_editor *e)
{
    const inq_lexemes *l = &e->lexemes;
    for (uint32_t token = 0; token < l->tokens.size; token++)
        if (l->tokens.at[token].last > token + 1)
            INQ_TRY(unwrap(e, token));
    return inq_editor_offer(e, inq_reduce_tuning.dense);
}

/* ---- Stubs ---- */

static inq_status add_stub(inq_text_editor *e, uint32_t begin, uint32_t end, const char *stub)
{
    INQ_TRY(inq_editor_replace(e, begin, end, stub));
    return inq_editor_end_edit(e);
}

/* A word beside another is mostly a keyword, a type or what is declared. */
static bool is_operand(const inq_lexemes *l, uint32_t token)
{
    const inq_lexeme *t = &l->tokens.at[token];
    if (t->kind == INQ_LEXEME_STRING)
        return inq_lexeme_initial(l, token + 1) != ':';
    const char first = inq_lexeme_initial(l, token);
    if (t->kind != INQ_LEXEME_WORD || (first <= '9' && first >= '0'))
        return t->kind == INQ_LEXEME_WORD && t->end - t->begin > 1;
    return token > 0 && t[-1].kind == INQ_LEXEME_SIGN && inq_lexeme_initial(l, token - 1) != '.' &&
           !t->starts_line && t[1].kind == INQ_LEXEME_SIGN &&
           strchr(",;)]}:", inq_lexeme_initial(l, token + 1));
}

static inq_status add_group_stubs(inq_text_editor *e, inq_text_part part, uint32_t group)
{
    const inq_lexemes *l = &e->lexemes;
    const inq_lexeme *tokens = l->tokens.at;
    const uint32_t end = inq_lexeme_next(l, group);
    if (only_wraps(l, part))
        return INQ_OK;
    if (l->is_markup) {
        if (end == group + 2)
            INQ_TRY(inq_draft_add_splice(&e->search.draft, tokens[group].end - 1,
                                         tokens[group + 1].end, "/>"));
        return inq_editor_end_edit(e);
    }
    if (inq_lexeme_initial(l, group) == '{' && group && inq_lexeme_initial(l, group - 1) == ')')
        return add_stub(e, group, end, ";");
    if (is_call(l, group, part))
        return add_stub(e, group - 1, end, "0");
    return group && tokens[group - 1].kind == INQ_LEXEME_SIGN ? add_stub(e, group, end, "0")
                                                              : INQ_OK;
}

inq_status inq_pass_stubs(inq_text_editor *e)
{
    const inq_lexemes *l = &e->lexemes;
    INQ_TRY(inq_outline_list(l, &e->parts));
    for (const inq_text_part *part = e->parts.at; part < e->parts.at + e->parts.size; part++) {
        for (uint32_t token = part->begin; token < part->body; token = inq_lexeme_next(l, token)) {
            if (inq_lexeme_is_group(l, token))
                INQ_TRY(add_group_stubs(e, *part, token));
            else if (is_operand(l, token))
                INQ_TRY(add_stub(e, token, token + 1, "0"));
        }
        if (part->end > part->body + 1)
            INQ_TRY(add_stub(e, part->body, part->end, "0"));
    }
    return inq_editor_offer(e, inq_reduce_tuning.dense);
}

/* ---- Windows ---- */

inq_status inq_pass_windows(inq_text_editor *e, uint32_t width)
{
    const inq_lexemes *l = &e->lexemes;
    INQ_TRY(inq_outline_list(l, &e->parts));
    for (const inq_text_part *part = e->parts.at; part < e->parts.at + e->parts.size; part++) {
        for (uint32_t begin = part->begin; begin < part->body; begin = inq_lexeme_next(l, begin)) {
            uint32_t end = begin, size = 0;
            for (; size < width && end < part->body; size++)
                end = inq_lexeme_next(l, end);
            if (size < width || (begin == part->begin && end == part->end) ||
                (width > 1 && end > bare_end(l, *part)))
                continue;
            INQ_TRY(inq_editor_remove(e, begin, end));
            INQ_TRY(inq_editor_end_edit(e));
        }
    }
    return inq_editor_offer(e, width == 1 ? inq_reduce_tuning.dense : 1);
}
