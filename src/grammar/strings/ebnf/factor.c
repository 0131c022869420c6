/* Common parts become rules, the one that saves most first, as in the greedy compression of
 * Apostolico and Lonardi. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"

#include <string.h>

static inq_status make_rule(inq_ebnf *ebnf, uint32_t part, bool *is_used)
{
    uint32_t rule = 1, reference;
    while (rule < ebnf->bodies.size && ebnf->bodies.at[rule] != part)
        rule++;
    INQ_TRY(INQ_APPEND(ebnf->bodies, &part, rule == ebnf->bodies.size));
    INQ_TRY(inq_ebnf_refer_to(ebnf, rule, &reference));
    return inq_ebnf_replace(ebnf, part, reference, rule, is_used);
}

/* ---- Parts that occur several times ---- */

typedef struct {
    inq_table runs;   /* each key is a part, or several in a row */
    inq_indices uses; /* by run */
    uint32_t best;
    uint64_t saving;
} run_census;

static void census_clear(run_census *census)
{
    inq_table_clear(&census->runs);
    inq_free(census->uses.at);
}

static inq_status count_run(run_census *census, const uint32_t *parts, uint32_t size,
                            uint32_t weight, uint32_t uses)
{
    uint32_t run;
    if (weight < LIGHTEST_SHARED)
        return INQ_OK;
    INQ_TRY(inq_table_add(&census->runs, parts, size * sizeof *parts, &run));
    INQ_TRY(INQ_RESIZE(census->uses, inq_table_size(&census->runs)));
    census->uses.at[run] += uses;
    const uint64_t saving = (uint64_t)(census->uses.at[run] - 1) * (weight - 1);
    if (saving > census->saving)
        census->best = run, census->saving = saving;
    return INQ_OK;
}

static bool splits_word(const inq_ebnf *ebnf, inq_expression sequence, uint32_t before)
{
    return before > 0 && before < sequence.size &&
           inq_ebnf_keywords(ebnf, sequence.parts[before - 1]) &&
           inq_ebnf_keywords(ebnf, sequence.parts[before]);
}

/* Whether the run has half of a pair of brackets or quotes, of which the sequence has both. */
static bool splits_pair(const inq_ebnf *ebnf, inq_expression sequence, uint32_t first, uint32_t end)
{
    static const char *const pairs[] = {"()", "[]", "{}", "\"", "'"};
    for (size_t pair = 0; pair < INQ_COUNT_OF(pairs); pair++) {
        bool is_odd[2] = {false, false};
        for (uint32_t i = 0; i < sequence.size; i++) {
            const gunichar character = inq_ebnf_character(ebnf, sequence.parts[i]);
            is_odd[i >= first && i < end] ^=
                character && character <= '~' && strchr(pairs[pair], (int)character);
        }
        if (is_odd[0] && is_odd[1])
            return true;
    }
    return false;
}

static inq_status count_runs(const inq_ebnf *ebnf, inq_expression e, uint32_t uses,
                             run_census *census)
{
    for (uint32_t first = 0; first < e.size; first++) {
        uint32_t weight = 0;
        bool is_literal = true;
        for (uint32_t end = first + 1; end <= INQ_MIN(e.size, first + LONGEST_SHARED); end++) {
            weight += inq_expression_at(&ebnf->store, e.parts[end - 1]).weight;
            is_literal &= inq_ebnf_character(ebnf, e.parts[end - 1]) != INQ_NONE;
            if (end > first + 1 && !is_literal && !splits_word(ebnf, e, first) &&
                !splits_word(ebnf, e, end) && !splits_pair(ebnf, e, first, end))
                INQ_TRY(count_run(census, e.parts + first, end - first, weight, uses));
        }
    }
    return INQ_OK;
}

static bool is_optional(inq_expression e)
{
    return e.kind == INQ_REPEAT && e.most == 1;
}

/* A whole has a higher number than its parts, so its uses are known before theirs. */
static inq_status find_shared(inq_ebnf *ebnf, uint32_t *part)
{
    INQ_AUTO_CLEAR(census_clear) run_census census = {0};
    INQ_AUTO uint32_t *uses = NULL;
    INQ_TRY(INQ_NEW(uses, inq_table_size(&ebnf->store.nodes)));
    for (size_t rule = 0; rule < ebnf->bodies.size; rule++)
        uses[ebnf->bodies.at[rule]]++;
    for (uint32_t number = inq_table_size(&ebnf->store.nodes); number--;) {
        const inq_expression e = inq_expression_at(&ebnf->store, number);
        if (!uses[number] || e.kind == INQ_ONE_OF)
            continue;
        const uint32_t keywords = inq_ebnf_keywords(ebnf, number);
        if (keywords != 1 && !is_optional(e) && (keywords || e.kind != INQ_SEQUENCE))
            INQ_TRY(count_run(&census, &number, 1, e.weight, uses[number]));
        if (!keywords && e.kind == INQ_SEQUENCE)
            INQ_TRY(count_runs(ebnf, e, uses[number], &census));
        for (uint32_t i = 0; !keywords && i < e.size; i++)
            uses[e.parts[i]] += uses[number];
    }
    *part = INQ_NONE;
    if (!census.saving)
        return INQ_OK;
    size_t bytes;
    const uint32_t *run = inq_table_key(&census.runs, census.best, &bytes);
    return inq_expression_sequence(&ebnf->store, run, bytes / sizeof *run, part);
}

/* ---- Parts that are too long to stand in another ---- */

static uint32_t count_expansions(const inq_ebnf *ebnf, uint32_t expression)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    if (e.kind == INQ_ONE_OF)
        return inq_ebnf_alternatives_in(ebnf, e);
    uint64_t count = inq_ebnf_keywords(ebnf, expression);
    if (count)
        return (uint32_t)count;
    if (e.kind == INQ_REPEAT && e.most != 1)
        return e.most == INQ_UNBOUNDED ? 1 + !e.least : e.most - e.least + 1;
    count = e.kind != INQ_CHOICE;
    for (uint32_t i = 0; i < e.size; i++) {
        const uint64_t own = count_expansions(ebnf, e.parts[i]);
        count = INQ_MIN(e.kind == INQ_SEQUENCE ? count * own : count + own, (uint64_t)INQ_HEAVIEST);
    }
    return (uint32_t)count;
}

static bool needs_name(const inq_ebnf *ebnf, inq_expression whole, uint32_t part)
{
    const inq_expression e = inq_expression_at(&ebnf->store, part);
    const uint32_t keywords = inq_ebnf_keywords(ebnf, part);
    if (whole.kind == INQ_REPEAT && whole.most != 1 &&
        (whole.most != INQ_UNBOUNDED || whole.least > 1) && count_expansions(ebnf, part) > 1)
        return true;
    if (keywords)
        return whole.kind == INQ_SEQUENCE && keywords > MOST_LETTERS;
    if (whole.kind == INQ_CHOICE && e.weight >= HEAVIEST_GROUP / 2 && whole.weight > HEAVIEST_GROUP)
        return true;
    return e.kind != INQ_REPEAT && e.weight > HEAVIEST_GROUP;
}

/* Divides a sequence with too many ways through it, at the part that makes them too many. */
static inq_status find_prefix(inq_ebnf *ebnf, inq_expression e, uint32_t *part)
{
    uint64_t count = 1;
    for (uint32_t i = 0; i < e.size; i++) {
        const uint32_t own = count_expansions(ebnf, e.parts[i]);
        if (count * own > MOST_EXPANSIONS && count > 1 && own > 1) {
            INQ_AUTO uint32_t *parts = NULL;
            INQ_TRY(INQ_CLONE(parts, e.parts, e.size));
            return own > count ? inq_expression_sequence(&ebnf->store, parts + i, 1, part)
                               : inq_expression_sequence(&ebnf->store, parts, i, part);
        }
        count *= own;
    }
    return INQ_OK;
}

/* Gives the outermost such part, or leaves INQ_NONE. */
static inq_status find_long(inq_ebnf *ebnf, uint32_t expression, uint32_t *part)
{
    const inq_expression e = inq_expression_at(&ebnf->store, expression);
    if (e.kind == INQ_ONE_OF || inq_ebnf_keywords(ebnf, expression))
        return INQ_OK;
    for (uint32_t i = 0; *part == INQ_NONE && i < e.size; i++)
        *part = needs_name(ebnf, e, e.parts[i]) ? e.parts[i] : INQ_NONE;
    for (uint32_t i = 0; *part == INQ_NONE && i < e.size; i++)
        INQ_TRY(find_long(ebnf, e.parts[i], part));
    return *part == INQ_NONE && e.kind == INQ_SEQUENCE ? find_prefix(ebnf, e, part) : INQ_OK;
}

inq_status inq_ebnf_share(inq_ebnf *ebnf)
{
    const uint32_t first = (uint32_t)ebnf->bodies.size;
    for (bool changed = true; changed && ebnf->bodies.size < first + MOST_SHARED;) {
        uint32_t part;
        INQ_TRY(find_shared(ebnf, &part));
        changed = false;
        if (part != INQ_NONE)
            INQ_TRY(make_rule(ebnf, part, &changed));
    }

    /* Occurrences may overlap, or come to lie within one later rule. */
    for (uint32_t rule = first; rule < ebnf->bodies.size; rule++)
        INQ_TRY(inq_ebnf_inline(ebnf, rule));
    return INQ_OK;
}

inq_status inq_ebnf_shorten(inq_ebnf *ebnf)
{
    for (uint32_t rule = 0; rule < ebnf->bodies.size; rule++)
        for (bool changed = !inq_ebnf_is_state(ebnf, rule); changed;) {
            uint32_t part = INQ_NONE;
            INQ_TRY(find_long(ebnf, ebnf->bodies.at[rule], &part));
            changed = false;
            if (part != INQ_NONE)
                INQ_TRY(make_rule(ebnf, part, &changed));
        }
    return INQ_OK;
}
