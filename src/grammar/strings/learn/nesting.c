/* Brackets are found by pumping, as in V-Star (Jia and Tan, 2024). An example u x z y v nests if x
 * and y may be repeated equally often, but not one more often than the other. Then a token of x
 * opens and a token of y closes. The familiar pairs are tried first, since few places can hold
 * them.
 *
 * A quotation shows in an accepted string whose brackets do not balance. */
#include "grammar/strings/learn/nesting.h"

#include "grammar/strings/learn/membership.h"
#include "grammar/strings/learn/tuning.h"

static const char *const familiar[] = {"()", "[]", "{}", "<>"};

/* Of those that explain as many strings, the first is taken. */
/* clang-format off */
static const inq_quotation quotations[] = {
    {"\"", "\"", '\\'}, {"\"", "\""}, {"'", "'", '\\'}, {"'", "'"}, {"`", "`", '\\'}, {"`", "`"},
    {"/*", "*/"}, {"//", "\n"}, {"--", "\n"}, {"#", "\n"}, {";", "\n"}, {"%", "\n"},
    {"\\"}, {"/", "/", '\\'}, {"|", "|", '\\'}, {"|", "|"},
    {"[", "]", '\\'}, {"[", "]"}, {"<", ">"}, {"{", "}"}, {"(", ")"},
};
/* clang-format on */

const char *inq_token_end(const char *string)
{
    const char *end = string;
    while (inq_is_word_character((guchar)*end))
        end++;
    return end > string ? end : g_utf8_next_char(string);
}

/* ---- Quotations ---- */

static size_t count_unbalanced(const inq_queries *queries, const inq_lexer *lexer, size_t enough)
{
    size_t count = 0;
    for (uint32_t i = 0; i < inq_queries_size(queries) && count < enough; i++)
        count += inq_string_is_accepted(queries, i) &&
                 !inq_lexer_balances(lexer, inq_queries_key(queries, i, NULL));
    return count;
}

static bool set_quotation(inq_lexer *lexer, inq_quotation quotation)
{
    uint32_t i = 0;
    while (i < lexer->quotation_count && !g_str_equal(lexer->quotations[i].open, quotation.open))
        i++;
    if (i == INQ_MOST_QUOTES)
        return false;
    lexer->quotations[i] = quotation;
    lexer->quotation_count += i == lexer->quotation_count;
    return true;
}

bool inq_find_quotation(const inq_queries *queries, const char *accepted, inq_lexer *lexer)
{
    const inq_lexer given = *lexer;
    const size_t before = count_unbalanced(queries, lexer, SIZE_MAX);
    size_t least = before;
    for (size_t i = 0; i < INQ_COUNT_OF(quotations); i++) {
        inq_lexer tried = given;
        if (!set_quotation(&tried, quotations[i]) || !inq_lexer_balances(&tried, accepted))
            continue;
        const size_t count = count_unbalanced(queries, &tried, least);
        *lexer = count < least ? tried : *lexer;
        least = INQ_MIN(least, count);
    }
    return least < before;
}

/* ---- Pumping ---- */

/* x is from cut 0 to cut 1, and y from cut 2 to cut 3. */
typedef struct {
    const char *example, *cuts[4];
} pump;

typedef struct {
    inq_queries *queries;
    const inq_names *examples;
    inq_lexer *lexer;
    INQ_ARRAY(const char *) cuts; /* between the tokens of one example, and at its ends */
    inq_text text;
    uint32_t end;     /* the search stops when so many strings have been asked */
    pump unexplained; /* the first that nests without brackets, if it has an example */
} bracket_search;

static void search_clear(bracket_search *s)
{
    INQ_FREE(s->cuts.at, s->text.at);
}

/* An example that is a single word is cut between its characters. */
static inq_status cut_example(bracket_search *s, const char *example)
{
    const bool is_word = *example && !*inq_token_end(example);
    s->cuts.size = 0;
    for (const char *at = example;; at = is_word ? g_utf8_next_char(at) : inq_token_end(at)) {
        INQ_TRY(INQ_PUSH(s->cuts, at));
        if (!*at || s->cuts.size > inq_strings_tuning.most_tokens)
            return INQ_OK;
    }
}

static inq_status ask_pumped(bracket_search *s, const pump *p, const uint32_t times[2],
                             inq_confidence confidence, bool *accepted)
{
    inq_text_reset(&s->text);
    inq_text_add_bytes(&s->text, p->example, (size_t)(p->cuts[0] - p->example));
    for (int part = 0; part < 3; part++)
        for (uint32_t i = 0; i < (part == 1 ? 1 : times[part / 2]); i++)
            inq_text_add_bytes(&s->text, p->cuts[part],
                               (size_t)(p->cuts[part + 1] - p->cuts[part]));
    inq_text_add(&s->text, p->cuts[3]);
    INQ_TRY(s->text.status);
    return inq_string_ask(s->queries, s->text.at, confidence, accepted);
}

/* The later tests tell nesting from a checksum, or other counting modulo a divisor of 60. */
static inq_status test_pump(bracket_search *s, const pump *p, bool *nests)
{
    const uint32_t deep = inq_strings_tuning.proving_depth;
    const uint32_t times[][2] = {{2, 2}, {2, 1}, {1, 2},  {3, 3}, {deep, deep},
                                 {3, 1}, {1, 3}, {1, 61}, {61, 1}};
    *nests = true;
    for (size_t i = 0; *nests && i < 2 * INQ_COUNT_OF(times); i++) {
        const uint32_t *pair = times[i % INQ_COUNT_OF(times)];
        bool accepted;
        INQ_TRY(ask_pumped(s, p, pair, i < INQ_COUNT_OF(times) ? INQ_WORKING : INQ_CONFIRMED,
                           &accepted));
        *nests = accepted == (pair[0] == pair[1]);
    }
    return INQ_OK;
}

static inq_imbalance imbalance_of(const inq_lexer *lexer, const pump *p, int part)
{
    return inq_lexer_imbalance(lexer, p->cuts[part], (size_t)(p->cuts[part + 1] - p->cuts[part]));
}

/* Whether x opens so many brackets, and y closes them. */
static bool encloses(const inq_lexer *lexer, const pump *p, size_t count)
{
    const inq_imbalance x = imbalance_of(lexer, p, 0), y = imbalance_of(lexer, p, 2);
    if (x.opens != count || x.closes || y.closes != count || y.opens)
        return false;
    const inq_imbalance z = imbalance_of(lexer, p, 1);
    return !z.opens && !z.closes;
}

static uint32_t count_balanced(const inq_lexer *lexer, const inq_names *examples)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < inq_names_size(examples); i++)
        count += inq_lexer_balances(lexer, inq_names_at(examples, i));
    return count;
}

/* The tokens between two cuts and then all of it, each without spaces around. False after those. */
static bool next_bracket(const char *const cuts[2], const char *span[2])
{
    if (span[0] == cuts[0] && span[1] == cuts[1])
        return false;
    span[0] = span[1] == cuts[1] ? cuts[0] : span[1];
    span[1] = span[1] == cuts[1] ? cuts[1] : INQ_MIN(inq_token_end(span[0]), cuts[1]);
    return true;
}

static bool add_trimmed(inq_lexer *lexer, const char *const span[2], inq_string_role role)
{
    const char *start = span[0], *end = span[1];
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    return inq_lexer_add(lexer, start, (size_t)(end - start), role);
}

/* Of the pairs that explain the pump, takes the one that balances most examples: the first token of
 * x and the last of y among equals. */
static void choose_brackets(bracket_search *s, const pump *p)
{
    inq_lexer best = *s->lexer;
    uint32_t most = 0;
    for (const char *x[2] = {p->cuts[0], p->cuts[0]}; next_bracket(p->cuts, x);) {
        const uint32_t earlier = most;
        for (const char *y[2] = {p->cuts[2], p->cuts[2]}; next_bracket(p->cuts + 2, y);) {
            inq_lexer tried = *s->lexer;
            if (!add_trimmed(&tried, x, INQ_ROLE_OPEN) || !add_trimmed(&tried, y, INQ_ROLE_CLOSE) ||
                !encloses(&tried, p, 1))
                continue;
            const uint32_t score = 1 + count_balanced(&tried, s->examples);
            if (score > earlier && score >= most) {
                most = score;
                best = tried;
            }
        }
    }
    if (!most && !s->unexplained.example)
        s->unexplained = *p;
    *s->lexer = best;
}

static inq_lexer with_pair(inq_lexer lexer, const char *pair)
{
    inq_lexer_add(&lexer, pair, 1, INQ_ROLE_OPEN);
    inq_lexer_add(&lexer, pair + 1, 1, INQ_ROLE_CLOSE);
    return lexer;
}

/* Spaces may as well stand at the inner ends of x and y, so only such pumps are tried. */
static bool is_candidate(const bracket_search *s, const pump *p, const char *pair)
{
    if (g_ascii_isspace(*p->cuts[0]) || g_ascii_isspace(p->cuts[3][-1]))
        return false;
    if (!pair)
        return encloses(s->lexer, p, 0);
    const inq_lexer alone = with_pair((inq_lexer){0}, pair);
    return p->cuts[3][-1] == pair[1] && encloses(&alone, p, 1);
}

/* With a `pair`, the search ends once a pump nests. */
static inq_status try_pump(bracket_search *s, const pump *p, const char *pair)
{
    bool nests = false;
    if (is_candidate(s, p, pair))
        INQ_TRY(test_pump(s, p, &nests));
    if (nests && pair) {
        *s->lexer = with_pair(*s->lexer, pair);
        s->end = 0;
    } else if (nests) {
        choose_brackets(s, p);
    }
    return INQ_OK;
}

/* Tries the pumps whose x and y have these numbers of tokens, the narrow ones first. `whole` takes
 * only the one that spans the example. */
static inq_status try_pumps(bracket_search *s, size_t before, size_t after, bool whole,
                            const char *pair)
{
    const char *const *cuts = s->cuts.at;
    const size_t tokens = s->cuts.size - 1;
    const uint32_t end = inq_queries_size(s->queries) + inq_strings_tuning.pumps_of_a_size;
    for (size_t width = INQ_MAX(before + after, whole ? tokens : 0); width <= tokens; width++)
        for (size_t i = 0, j = width; j <= tokens; i++, j++) {
            if (inq_queries_size(s->queries) >= INQ_MIN(end, s->end))
                return INQ_OK;
            const pump p = {cuts[0], {cuts[i], cuts[i + before], cuts[j - after], cuts[j]}};
            INQ_TRY(try_pump(s, &p, pair));
        }
    return INQ_OK;
}

/* Short pumps come first, in all examples. With a `pair`, only those that it explains. */
static inq_status search(bracket_search *s, bool whole, const char *pair)
{
    const size_t most_before = inq_strings_tuning.most_before;
    const size_t most_after = inq_strings_tuning.most_after;
    s->end = inq_queries_size(s->queries) + inq_strings_tuning.most_pumps;
    for (size_t size = 2; size <= most_before + most_after; size++)
        for (uint32_t i = 0; i < inq_names_size(s->examples); i++) {
            const char *example = inq_names_at(s->examples, i);
            if (pair && !strchr(example, pair[0]))
                continue;
            INQ_TRY(cut_example(s, example));
            for (size_t after = 1; after < size && after <= most_after; after++)
                if (size - after <= most_before)
                    INQ_TRY(try_pumps(s, size - after, after, whole, pair));
        }
    return INQ_OK;
}

/* ---- Both together ---- */

static inq_status explain(bracket_search *s, const char *string)
{
    bool accepted = false;
    if (!inq_lexer_balances(s->lexer, string))
        INQ_TRY(inq_string_ask(s->queries, string, INQ_WORKING, &accepted));
    if (accepted)
        INQ_TRY(inq_string_ask(s->queries, string, INQ_CONFIRMED, &accepted));
    if (accepted)
        inq_find_quotation(s->queries, string, s->lexer);
    return INQ_OK;
}

/* Puts an opening bracket after each mark of the examples. */
static inq_status find_quotations(bracket_search *s)
{
    uint32_t left = s->lexer->bracket_count ? inq_strings_tuning.most_insertions : 0;
    for (uint32_t i = 0; i < inq_names_size(s->examples); i++) {
        const char *example = inq_names_at(s->examples, i);
        INQ_TRY(explain(s, example));
        for (const char *at = example; *at && left; at++) {
            if (!g_ascii_ispunct(*at))
                continue;
            left--;
            inq_text_reset(&s->text);
            inq_text_add_bytes(&s->text, example, (size_t)(at + 1 - example));
            for (const gunichar *c = s->lexer->brackets[0].characters; *c; c++)
                inq_text_add_unichar(&s->text, *c);
            inq_text_add(&s->text, at + 1);
            INQ_TRY(s->text.status);
            INQ_TRY(explain(s, s->text.at));
        }
    }
    return INQ_OK;
}

/* Where something nests, the other familiar pairs are likely to, though no example can show it. The
 * last pair is left out, since it may as well compare. */
static void assume_familiar(bracket_search *s)
{
    for (size_t i = 0; s->lexer->bracket_count && i + 1 < INQ_COUNT_OF(familiar); i++) {
        const inq_lexer tried = with_pair(*s->lexer, familiar[i]);
        inq_lexer alone = *s->lexer;
        alone.bracket_count = 0;
        inq_lexer_add(&alone, familiar[i], 1, INQ_ROLE_OPEN);
        const uint32_t size = inq_names_size(s->examples);
        if (count_balanced(&alone, s->examples) < size &&
            count_unbalanced(s->queries, &tried, SIZE_MAX) <=
                count_unbalanced(s->queries, s->lexer, SIZE_MAX))
            *s->lexer = tried;
    }
}

static inq_status refuse_pump(const pump *p)
{
    const int most = 40;
    return INQ_FAIL(INQ_TOO_LARGE,
                    "'%.*s' and '%.*s' must repeat equally often in the example '%.200s', but are "
                    "no pair of brackets; " INQ_BEYOND_STRINGS,
                    (int)INQ_MIN(p->cuts[1] - p->cuts[0], most), p->cuts[0],
                    (int)INQ_MIN(p->cuts[3] - p->cuts[2], most), p->cuts[2], p->example);
}

inq_status inq_find_brackets(inq_queries *queries, const inq_names *examples, inq_lexer *lexer)
{
    INQ_AUTO_CLEAR(search_clear) bracket_search s = {queries, examples, lexer};
    *lexer = (inq_lexer){0};
    for (size_t i = 0; i < INQ_COUNT_OF(familiar); i++)
        INQ_TRY(search(&s, false, familiar[i]));
    INQ_TRY(search(&s, true, NULL));
    INQ_TRY(search(&s, false, NULL));
    INQ_TRY(find_quotations(&s));
    assume_familiar(&s);
    if (s.unexplained.example && encloses(lexer, &s.unexplained, 0))
        return refuse_pump(&s.unexplained);
    for (uint32_t i = 0; i < inq_names_size(examples); i++)
        if (!inq_lexer_balances(lexer, inq_names_at(examples, i)))
            return INQ_FAIL(INQ_TOO_LARGE,
                            "the strings nest, but their brackets do not pair up in the example "
                            "'%.200s'; " INQ_BEYOND_STRINGS,
                            inq_names_at(examples, i));
    return INQ_OK;
}
