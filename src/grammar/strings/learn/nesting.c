/* Brackets are found by pumping, as in V-Star (Jia and Tan, 2024). An example u x z y v nests if x
 * and y may be repeated equally often, but not one more often than the other. Then a token of x
 * opens and a token of y closes. The familiar pairs are tried first, since few places can hold
 * them.
 *
 * A quotation shows in an accepted string whose brackets do not balance. */
#include "grammar/strings/learn/nesting.h"

#include "grammar/strings/learn/membership.h"
#include "grammar/strings/learn/tuning.h"

static const char *const familiar[] = {"()", "[]", "{}"};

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
    while (i < lexer->quotation_count && lexer->quotations[i].open != quotation.open)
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
    for (const char *mark = "\"'`#;%/|[<{(\\"; *mark; mark++) {
        const gunichar open = (gunichar)*mark;
        gunichar close = open;
        g_unichar_get_mirror_char(open, &close);
        const inq_quotation kinds[] = {{open, close, '\\'}, {open, close}, {open, '\n'}, {open}};
        const size_t first = open == '\\' ? 3 : 0, end = strchr("#;%/", *mark) ? 3 : 2;
        for (size_t i = first; strchr(accepted, *mark) && i < INQ_MAX(end, first + 1); i++) {
            inq_lexer tried = given;
            if (!set_quotation(&tried, kinds[i]) || !inq_lexer_balances(&tried, accepted))
                continue;
            const size_t count = count_unbalanced(queries, &tried, least);
            *lexer = count < least ? tried : *lexer;
            least = INQ_MIN(least, count);
        }
    }
    return least < before;
}

/* ---- Pumping ---- */

typedef struct {
    inq_queries *queries;
    const inq_names *examples;
    inq_lexer *lexer;
    INQ_ARRAY(const char *) cuts; /* between the tokens of one example, and at its ends */
    inq_text text;
    uint32_t tried;
    bool is_lost;
} bracket_search;

/* x is from cut 0 to cut 1, and y from cut 2 to cut 3. */
typedef struct {
    const char *example, *cuts[4];
} pump;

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

/* Counting modulo a small number fails the later tests. */
static inq_status test_pump(bracket_search *s, const pump *p, bool *nests)
{
    const uint32_t deep = inq_strings_tuning.proving_depth;
    const uint32_t times[][2] = {{2, 2}, {2, 1}, {1, 2},        {3, 3},       {deep, deep},
                                 {3, 1}, {1, 3}, {1, deep + 1}, {deep + 1, 1}};
    s->tried++;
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
    s->is_lost |= !most;
    *s->lexer = best;
}

static inq_lexer with_pair(inq_lexer lexer, const char *pair)
{
    inq_lexer_add(&lexer, pair, 1, INQ_ROLE_OPEN);
    inq_lexer_add(&lexer, pair + 1, 1, INQ_ROLE_CLOSE);
    return lexer;
}

/* Tries the pumps whose x and y have these numbers of tokens. With a `pair`, only those that it
 * explains, and no more once one nests. */
static inq_status try_pumps(bracket_search *s, size_t before, size_t after, const char *pair)
{
    const inq_lexer alone = pair ? with_pair((inq_lexer){0}, pair) : (inq_lexer){0};
    const char *const *cuts = s->cuts.at;
    for (size_t i = 0; i + before + after < s->cuts.size; i++)
        for (size_t j = i + before; j + after < s->cuts.size; j++) {
            const pump p = {cuts[0], {cuts[i], cuts[i + before], cuts[j], cuts[j + after]}};
            bool nests;
            if (s->tried >= inq_strings_tuning.most_candidates)
                return INQ_OK;
            if (pair ? p.cuts[3][-1] != pair[1] || !encloses(&alone, &p, 1)
                     : !encloses(s->lexer, &p, 0))
                continue;
            INQ_TRY(test_pump(s, &p, &nests));
            if (nests && pair) {
                *s->lexer = with_pair(*s->lexer, pair);
                s->tried = inq_strings_tuning.most_candidates;
            } else if (nests) {
                choose_brackets(s, &p);
            }
        }
    return INQ_OK;
}

/* Short pumps come first, in all examples. */
static inq_status search(bracket_search *s, const char *pair)
{
    const size_t most_before = inq_strings_tuning.most_before;
    const size_t most_after = inq_strings_tuning.most_after;
    s->tried = 0;
    for (size_t size = 2; size <= most_before + most_after; size++)
        for (uint32_t i = 0; i < inq_names_size(s->examples); i++) {
            const char *example = inq_names_at(s->examples, i);
            if (pair && !strchr(example, pair[0]))
                continue;
            INQ_TRY(cut_example(s, example));
            for (size_t after = 1; after < size && after <= most_after; after++)
                if (size - after <= most_before)
                    INQ_TRY(try_pumps(s, size - after, after, pair));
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

/* Where something nests, the other familiar pairs are likely to, though no example can show it. */
static void assume_familiar(bracket_search *s)
{
    for (size_t i = 0; s->lexer->bracket_count && i < INQ_COUNT_OF(familiar); i++) {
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

inq_status inq_find_brackets(inq_queries *queries, const inq_names *examples, inq_lexer *lexer,
                             bool *is_lost)
{
    INQ_AUTO_CLEAR(search_clear) bracket_search s = {queries, examples, lexer};
    *lexer = (inq_lexer){0};
    for (size_t i = 0; i < INQ_COUNT_OF(familiar); i++)
        INQ_TRY(search(&s, familiar[i]));
    INQ_TRY(search(&s, NULL));
    INQ_TRY(find_quotations(&s));
    assume_familiar(&s);
    const bool balances = count_balanced(lexer, examples) == inq_names_size(examples);
    if (!balances)
        *lexer = (inq_lexer){0};
    *is_lost = s.is_lost || !balances;
    return INQ_OK;
}
