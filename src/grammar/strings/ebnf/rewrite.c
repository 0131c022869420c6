/* Changes to all rules at once, which leave their languages as they are. */
#include "grammar/strings/ebnf/productions.h"
#include "grammar/strings/ebnf/tuning.h"

#include <string.h>

inq_status inq_ebnf_count_uses(const inq_ebnf *ebnf, uint32_t **uses)
{
    INQ_TRY(INQ_NEW(*uses, inq_table_size(&ebnf->store.nodes)));
    for (size_t rule = 0; rule < ebnf->bodies.size; rule++)
        (*uses)[ebnf->bodies.at[rule]]++;
    for (uint32_t number = inq_table_size(&ebnf->store.nodes); number--;) {
        const inq_expression e = inq_expression_at(&ebnf->store, number);
        for (uint32_t i = 0; e.kind != INQ_ONE_OF && i < e.size; i++)
            (*uses)[e.parts[i]] += (*uses)[number];
    }
    return INQ_OK;
}

/* ---- Replacing parts ---- */

typedef struct {
    inq_ebnf *ebnf;
    uint32_t part, other;   /* a part and what takes its place, unless there are `equals` */
    const uint32_t *equals; /* as for inq_ebnf_substitute(), or null */
    uint32_t *results;      /* by expression: what it became plus one, or 0 */
} part_replacement;

/* A sequence also occurs within longer ones. */
static void replace_runs(const part_replacement *r, uint32_t *parts, uint32_t *size)
{
    const inq_expression run = inq_expression_at(&r->ebnf->store, r->part);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *size;) {
        const bool matches = run.kind == INQ_SEQUENCE && run.size <= *size - i &&
                             memcmp(parts + i, run.parts, run.size * sizeof *parts) == 0;
        parts[kept++] = matches ? r->other : parts[i];
        i += matches ? run.size : 1;
    }
    *size = kept;
}

static inq_status replace(part_replacement *r, uint32_t *expression)
{
    inq_expressions *store = &r->ebnf->store;
    *expression = r->equals ? r->equals[*expression] : *expression;
    const inq_expression e = inq_expression_at(store, *expression);
    uint32_t *result = &r->results[*expression], size = e.size;
    if (*result || e.kind == INQ_ONE_OF) {
        *expression = *result ? *result - 1 : *expression;
        return INQ_OK;
    }
    INQ_AUTO uint32_t *parts = NULL;
    INQ_TRY(INQ_CLONE(parts, e.parts, size));
    if (e.kind == INQ_SEQUENCE && !r->equals)
        replace_runs(r, parts, &size);
    for (uint32_t i = 0; i < size; i++)
        INQ_TRY(replace(r, &parts[i]));
    if (size < e.size ||
        memcmp(parts, inq_expression_at(store, *expression).parts, size * sizeof *parts) != 0)
        INQ_TRY(e.kind == INQ_SEQUENCE ? inq_expression_sequence(store, parts, size, expression)
                : e.kind == INQ_CHOICE
                    ? inq_expression_choice(store, parts, size, expression)
                    : inq_expression_repeat(store, parts[0], e.least, e.most, expression));
    *result = *expression + 1;
    return INQ_OK;
}

inq_status inq_ebnf_replace(inq_ebnf *ebnf, uint32_t part, uint32_t other, uint32_t spared,
                            bool *found)
{
    INQ_AUTO uint32_t *results = NULL;
    INQ_TRY(INQ_NEW(results, inq_table_size(&ebnf->store.nodes)));
    results[part] = other + 1;
    part_replacement r = {ebnf, part, other, .results = results};
    *found = false;
    for (uint32_t rule = 0; rule < ebnf->bodies.size; rule++) {
        const uint32_t old = ebnf->bodies.at[rule];
        if (rule != spared)
            INQ_TRY(replace(&r, &ebnf->bodies.at[rule]));
        *found |= ebnf->bodies.at[rule] != old;
    }
    return INQ_OK;
}

inq_status inq_ebnf_substitute(inq_ebnf *ebnf, const uint32_t *equals)
{
    INQ_AUTO uint32_t *results = NULL;
    INQ_TRY(INQ_NEW(results, inq_table_size(&ebnf->store.nodes)));
    part_replacement r = {ebnf, .equals = equals, .results = results};
    for (uint32_t rule = 0; rule < ebnf->bodies.size; rule++)
        INQ_TRY(replace(&r, &ebnf->bodies.at[rule]));
    return INQ_OK;
}

/* ---- The uses of a rule ---- */

typedef struct {
    uint32_t all, alone; /* the latter are not in a set with other symbols */
    uint32_t preceded;   /* by `letter`, in a sequence */
    uint32_t letter;     /* an expression */
} rule_uses;

static inq_status find_uses(const inq_ebnf *ebnf, uint32_t reference, rule_uses *found)
{
    const uint32_t symbol = inq_expression_at(&ebnf->store, reference).parts[0];
    INQ_AUTO uint32_t *uses = NULL;
    INQ_TRY(inq_ebnf_count_uses(ebnf, &uses));
    *found = (rule_uses){.alone = uses[reference]};
    for (uint32_t number = 0; number < inq_table_size(&ebnf->store.nodes); number++) {
        const inq_expression e = inq_expression_at(&ebnf->store, number);
        if (e.kind == INQ_ONE_OF && inq_is_listed(e.parts, e.size, symbol))
            found->all += uses[number];
        for (uint32_t i = 1; uses[number] && e.kind == INQ_SEQUENCE && i < e.size; i++) {
            if (e.parts[i] != reference || inq_ebnf_keywords(ebnf, e.parts[i - 1]) != 1)
                continue;
            found->letter = found->preceded ? found->letter : e.parts[i - 1];
            found->preceded += e.parts[i - 1] == found->letter ? uses[number] : 0;
        }
    }
    return INQ_OK;
}

/* Moves one letter, if it stands before each use of the rule. */
static inq_status move_letter(inq_ebnf *ebnf, uint32_t rule, bool *moved)
{
    const inq_expression body = inq_expression_at(&ebnf->store, ebnf->bodies.at[rule]);
    uint32_t reference, run;
    rule_uses uses;
    *moved = false;
    if (body.kind != INQ_SEQUENCE || inq_ebnf_keywords(ebnf, body.parts[0]) != 1)
        return INQ_OK;
    INQ_TRY(inq_ebnf_refer_to(ebnf, rule, &reference));
    INQ_TRY(find_uses(ebnf, reference, &uses));
    if (!uses.all || uses.preceded < uses.all)
        return INQ_OK;
    INQ_TRY(inq_expression_sequence(&ebnf->store, (uint32_t[]){uses.letter, reference}, 2, &run));
    INQ_TRY(inq_ebnf_replace(ebnf, run, reference, INQ_NONE, moved));
    return inq_expression_sequence(&ebnf->store, (uint32_t[]){uses.letter, ebnf->bodies.at[rule]},
                                   2, &ebnf->bodies.at[rule]);
}

inq_status inq_ebnf_join_keywords(inq_ebnf *ebnf)
{
    for (uint32_t rule = 1; rule < ebnf->pairs; rule++)
        for (bool moved = true; moved;)
            INQ_TRY(move_letter(ebnf, rule, &moved));
    return INQ_OK;
}

inq_status inq_ebnf_inline(inq_ebnf *ebnf, uint32_t rule)
{
    uint32_t reference;
    rule_uses uses;
    bool found;
    INQ_TRY(inq_ebnf_refer_to(ebnf, rule, &reference));
    INQ_TRY(find_uses(ebnf, reference, &uses));
    const inq_expression body = inq_expression_at(&ebnf->store, ebnf->bodies.at[rule]);
    const bool is_short = body.kind == INQ_SEQUENCE && body.weight < LIGHTEST_SHARED;
    if (uses.alone < uses.all || (uses.all > 1 && !is_short))
        return INQ_OK;
    INQ_TRY(inq_ebnf_replace(ebnf, reference, ebnf->bodies.at[rule], rule, &found));
    return inq_expression_choice(&ebnf->store, NULL, 0, &ebnf->bodies.at[rule]);
}
