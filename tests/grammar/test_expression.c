/* Expressions are checked by building their automata again, in another way. */
#include "support/harness.h"

#include "base/text.h"
#include "grammar/expression/automaton.h"

#include <string.h>

enum {
    SYMBOLS = 5
};

/* Glushkov's automaton of a pattern of letters, brackets, '|', '?', '*' and '+'. A set of positions
 * is a word of bits, and position 0 is the start. */
typedef struct {
    const char *at;
    uint32_t size;
    char letters[64];
    uint64_t follow[64];
} position_automaton;

typedef struct {
    uint64_t first, last;
    bool nullable;
} fragment;

static void link(position_automaton *p, uint64_t from, uint64_t to)
{
    for (uint32_t i = 0; i <= p->size; i++)
        p->follow[i] |= from >> i & 1 ? to : 0;
}

static fragment read_choice(position_automaton *p)
{
    fragment all = {0}, branch = {.nullable = true};
    for (;;) {
        const char c = *p->at++;
        if (!c || c == '|' || c == ')') {
            all = (fragment){all.first | branch.first, all.last | branch.last,
                             all.nullable || branch.nullable};
            branch = (fragment){.nullable = true};
            if (c != '|')
                return all;
            continue;
        }
        if (c != '(')
            p->letters[++p->size] = c;
        const uint64_t own = UINT64_C(1) << p->size;
        fragment part = c == '(' ? read_choice(p) : (fragment){own, own};
        for (; *p->at && strchr("?*+", *p->at); p->at++) {
            part.nullable |= *p->at != '+';
            link(p, *p->at == '?' ? 0 : part.last, part.first);
        }
        link(p, branch.last, part.first);
        branch = (fragment){branch.first | (branch.nullable ? part.first : 0),
                            part.last | (part.nullable ? branch.last : 0),
                            branch.nullable && part.nullable};
    }
}

/* Gives the minimal automaton, and says whether the pattern is deterministic. */
static bool compile(const char *pattern, inq_word_automaton *minimal)
{
    position_automaton p = {pattern};
    const fragment whole = read_choice(&p);
    INQ_AUTO_CLEAR(inq_table_clear) inq_table sets = {0};
    INQ_AUTO_CLEAR(inq_word_automaton_clear) inq_word_automaton a = {SYMBOLS};
    uint64_t set = 1;
    uint32_t start;
    bool deterministic = true;
    p.follow[0] = whole.first;
    assert_ok(inq_table_add(&sets, &set, sizeof set, &start));
    for (uint32_t state = 0; state < inq_table_size(&sets); state++) {
        memcpy(&set, inq_table_key(&sets, state, NULL), sizeof set);
        assert_ok(inq_word_automaton_add(&a, set & (whole.last | whole.nullable)));
        uint64_t after = 0, next[SYMBOLS] = {0};
        for (uint32_t i = 0; i <= p.size; i++)
            after |= set >> i & 1 ? p.follow[i] : 0;
        for (uint32_t i = 1; i <= p.size; i++)
            next[p.letters[i] - 'a'] |= after & UINT64_C(1) << i;
        for (uint32_t i = 0; i < SYMBOLS; i++) {
            deterministic &= !(next[i] & (next[i] - 1));
            assert_ok(inq_table_add(&sets, &next[i], sizeof set, &inq_word_moves(&a, state)[i]));
        }
    }
    assert_ok(inq_word_automaton_minimize(&a, minimal));
    return deterministic;
}

static void print(const inq_expressions *store, uint32_t expression, bool bare, inq_text *text);

static void print_repeat(const inq_expressions *store, inq_expression e, inq_text *text)
{
    const bool endless = e.most == INQ_UNBOUNDED;
    for (uint32_t i = 0; i < (endless ? INQ_MAX(e.least, 1) : e.most); i++) {
        inq_text_add(text, !endless && i >= e.least && i + 1 < e.most ? "(" : "");
        print(store, e.parts[0], false, text);
    }
    inq_text_add(text, !endless ? "" : e.least ? "+" : "*");
    for (uint32_t i = e.least; !endless && i < e.most; i++)
        inq_text_add(text, i == e.least ? "?" : ")?");
}

static void print(const inq_expressions *store, uint32_t expression, bool bare, inq_text *text)
{
    const inq_expression e = inq_expression_at(store, expression);
    bare |= e.kind == INQ_ONE_OF && e.size == 1;
    inq_text_add(text, bare ? "" : "(");
    for (uint32_t i = 0; i < e.size; i++) {
        inq_text_add(text, i && e.kind != INQ_SEQUENCE ? "|" : "");
        if (e.kind == INQ_ONE_OF)
            inq_text_add_char(text, (char)('a' + e.parts[i]));
        else if (e.kind == INQ_REPEAT)
            print_repeat(store, e, text);
        else
            print(store, e.parts[i],
                  e.kind == INQ_CHOICE || inq_expression_at(store, e.parts[i]).kind == INQ_REPEAT,
                  text);
    }
    inq_text_add(text, bare ? "" : ")");
}

static size_t letters_in(const char *pattern)
{
    size_t count = 0;
    for (; *pattern; pattern++)
        count += *pattern >= 'a' && *pattern != '|';
    return count;
}

/* Writes the expression of the pattern's automaton, checks it, and says if it is deterministic. */
static bool rewrite(const char *pattern, inq_text *text)
{
    INQ_AUTO_CLEAR(inq_expressions_clear) inq_expressions store = {0};
    INQ_AUTO_CLEAR(inq_word_automaton_clear) inq_word_automaton given = {0}, found = {0};
    uint32_t expression;
    bool deterministic;
    compile(pattern, &given);
    assert_ok(inq_expression_of(&store, &given, &expression));
    assert_ok(inq_expression_is_deterministic(&store, expression, &deterministic));
    inq_text_reset(text);
    print(&store, expression, true, text);
    if (letters_in(inq_text_string(text)) < 64) {
        assert_int_equal(compile(inq_text_string(text), &found), deterministic);
        assert_int_equal(found.next.size, given.next.size);
        assert_memory_equal(found.next.at, given.next.at, given.next.size * sizeof(uint32_t));
        assert_memory_equal(found.accepting.at, given.accepting.at, given.accepting.size);
    }
    return deterministic;
}

static void usual_patterns_come_back_as_they_were_written(void **state)
{
    (void)state;
    static const char *const patterns[] = {
        "",         "a?b?c?d?e?", "ab+c+d?",        "a?b*c?d?",   "(a|b|c)*",     "(ab?c?)*",
        "(a+|b+)c", "a(ba)*",     "a(a(aa?)?)?",    "(ab)+c",     "a?b+(cb+)?",   "(a|bc)+d*",
        "(a+b)*",   "aaa+",       "a+(ba+)*(cd+)?", "(a(b|c)*)?", "a+ba+ba+(cd)?"};
    INQ_AUTO inq_text text = {0};
    for (size_t i = 0; i < INQ_COUNT_OF(patterns); i++) {
        require(rewrite(patterns[i], &text));
        assert_string_equal(inq_text_string(&text), patterns[i]);
    }
    require(!rewrite("(a|b)*a(a|b)", &text));
}

static void draw(inq_random *random, uint32_t letters, inq_text *text)
{
    if (letters == 1) {
        inq_text_add_char(text, (char)('a' + inq_random_below(random, SYMBOLS)));
    } else {
        const uint32_t left = 1 + inq_random_below(random, letters - 1);
        inq_text_add(text, "(");
        draw(random, left, text);
        inq_text_add(text, inq_random_below(random, 3) ? "" : "|");
        draw(random, letters - left, text);
        inq_text_add(text, ")");
    }
    inq_text_add(text,
                 (const char *[]){"", "", "", "", "?", "*", "+"}[inq_random_below(random, 7)]);
}

static void random_patterns_keep_their_language_and_stay_short(void **state)
{
    (void)state;
    INQ_AUTO inq_text pattern = {0}, text = {0};
    inq_random random = inq_random_from(0);
    size_t before = 0, after = 0, lost = 0;
    for (uint32_t trial = 0; trial < 3000; trial++) {
        INQ_AUTO_CLEAR(inq_word_automaton_clear) inq_word_automaton a = {0};
        inq_text_reset(&pattern);
        draw(&random, 2 + trial % 6, &pattern);
        const bool deterministic = rewrite(pattern.at, &text);
        if (!compile(pattern.at, &a))
            continue;
        lost += !deterministic;
        before += letters_in(pattern.at);
        after += letters_in(text.at);
    }
    require(before > 3000 && 20 * after < 21 * before && lost < 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usual_patterns_come_back_as_they_were_written),
        cmocka_unit_test(random_patterns_keep_their_language_and_stay_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
