/* A regular expression, in what PCRE and Python's re have in common. */
#include "grammar/strings/pushdown.h"
#include "grammar/strings/strings.h"

typedef struct {
    inq_charsets classes;
    inq_expressions store;
    inq_charset set;
    inq_text *text;
} regex_writer;

static void writer_clear(regex_writer *w)
{
    inq_charsets_clear(&w->classes);
    inq_expressions_clear(&w->store);
    inq_free(w->set.at);
}

static void write_bounds(inq_expression repeat, inq_text *text)
{
    if (repeat.most == INQ_UNBOUNDED && repeat.least <= 1)
        inq_text_add_char(text, repeat.least ? '+' : '*');
    else if (repeat.most == INQ_UNBOUNDED)
        inq_text_format(text, "{%u,}", repeat.least);
    else if (repeat.least == repeat.most)
        inq_text_format(text, "{%u}", repeat.least);
    else if (repeat.most == 1)
        inq_text_add_char(text, '?');
    else
        inq_text_format(text, "{%u,%u}", repeat.least, repeat.most);
}

static inq_status write_expression(regex_writer *w, uint32_t number, inq_expression_kind within)
{
    const inq_expression e = inq_expression_at(&w->store, number);
    if (e.kind == INQ_ONE_OF) {
        INQ_TRY(inq_charsets_unite(&w->classes, e.parts, e.size, &w->set));
        if (inq_charset_single(&w->set) == INQ_NONE)
            inq_charset_write(&w->set, w->text);
        else
            inq_character_write(w->set.at[0], "\\^$.|?*+()[]{}", w->text);
        return INQ_OK;
    }
    const bool is_grouped = within == INQ_REPEAT || e.kind == INQ_CHOICE;
    inq_text_add(w->text, !is_grouped ? "" : e.size ? "(?:" : "(?!");
    for (uint32_t i = 0; i < e.size; i++) {
        inq_text_add(w->text, i && e.kind == INQ_CHOICE ? "|" : "");
        INQ_TRY(write_expression(w, e.parts[i], e.kind));
    }
    if (e.kind == INQ_REPEAT)
        write_bounds(e, w->text);
    inq_text_add(w->text, is_grouped ? ")" : "");
    return INQ_OK;
}

inq_status inq_regex_write(const inq_grammar *grammar, inq_text *text, inq_text *loosened)
{
    INQ_AUTO_CLEAR(writer_clear) regex_writer w = {.text = text};
    INQ_AUTO_CLEAR(inq_pushdown_clear) inq_pushdown automaton = {0};
    INQ_AUTO_CLEAR(inq_word_automaton_clear) inq_word_automaton flat = {0};
    uint32_t expression;
    (void)loosened;
    INQ_TRY(inq_strings_classes(grammar, &w.classes));
    INQ_TRY(inq_strings_automaton(grammar, &w.classes, &automaton));
    INQ_TRY(inq_pushdown_flatten(&automaton, &flat));
    INQ_TRY(inq_expression_of(&w.store, &flat, &expression));
    inq_text_add_char(text, '^');
    INQ_TRY(write_expression(&w, expression, INQ_SEQUENCE));
    inq_text_add(text, "$(?!\\n)\n"); /* $ alone also matches before a final line end */
    return text->status;
}
