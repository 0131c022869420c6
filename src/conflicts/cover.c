/* The clean cover: sets without a known finding that between them hold every other combination.
 * If they all pass, no conflict of that size is left; a set that fails leads to a new one.
 *
 * Each set is built by Bryce and Colbourn's density method for covering arrays. A combination that
 * is owed counts double for each of its units already chosen, and the next unit is the one that
 * gains most beyond what its rivals lose. */
#include "conflicts/debts.h"

#include <math.h>

enum {
    DEAD = UINT8_MAX, /* a combination with a unit that cannot join the set */
    MOST_TRIALS = 40, /* sets built for each that is asked */
    EFFORT = 1 << 19, /* combinations looked at for each, if that allows several trials */

    /* Each item of a thinned set stays with a chance of size / (size + MASKERS), which best shows a
     * conflict that so many items hide. */
    MASKERS = 2,
    THINNINGS = 144, /* in all, at least: few sets leave room to look harder */
};

#define JITTER 0.5          /* of a unit's score, from trial to trial */
#define UNMASKING_MISS 0.01 /* the chance to miss a conflict that one item hides */

typedef struct {
    inq_sleuth *s;
    uint32_t times;
    inq_debts debts;
    uint32_t version; /* of the findings behind the debts */
    size_t next;      /* the debts before it are paid */
    bool spent;       /* sets have been handed out since the debts were listed */

    uint8_t *joined; /* by debt: how many of its units are in the set, or DEAD */
    inq_indices touched;
    double *owed, *score, *jitter; /* by unit; `owed` is the score before any has joined */
    bool *decided;
    inq_indices chosen, best; /* units */

    inq_indices whole;  /* the set that is being thinned */
    uint32_t thinnings; /* that are left of it */
} cover;

static void clear_plan(cover *c)
{
    inq_free(c->joined);
    inq_free(c->owed);
    inq_free(c->decided);
    c->joined = NULL;
    c->owed = NULL;
    c->decided = NULL;
}

static void clear_cover(cover *c)
{
    clear_plan(c);
    inq_debts_clear(&c->debts);
    inq_free(c->touched.at);
    inq_free(c->chosen.at);
    inq_free(c->best.at);
    inq_free(c->whole.at);
}

static void add_to_units(const cover *c, const inq_debt *debt, double *scores, double amount)
{
    for (uint32_t i = 0; i < debt->size; i++)
        scores[c->debts.members.at[debt->start + i]] += amount;
}

static inq_status plan(cover *c, bool afresh)
{
    clear_plan(c);
    INQ_TRY(inq_debts_list(&c->debts, c->s, c->times, afresh));
    const size_t units = c->debts.units;
    INQ_TRY(INQ_NEW(c->joined, c->debts.all.size));
    INQ_TRY(INQ_NEW(c->owed, 3 * units));
    INQ_TRY(INQ_NEW(c->decided, units));
    INQ_TRY(INQ_RESERVE(c->touched, c->debts.all.size));
    INQ_TRY(INQ_RESERVE(c->chosen, units));
    INQ_TRY(INQ_RESERVE(c->best, units));
    c->score = c->owed + units;
    c->jitter = c->score + units;
    for (size_t i = 0; i < c->debts.all.size; i++)
        add_to_units(c, &c->debts.all.at[i], c->owed, c->debts.all.at[i].owed);
    c->version = c->s->findings.version;
    c->next = c->touched.size = c->thinnings = 0;
    c->spent = false;
    return INQ_OK;
}

static void decide(cover *c, uint32_t unit, bool joins)
{
    c->decided[unit] = true;
    if (joins)
        c->chosen.at[c->chosen.size++] = unit;
    const inq_indices debts = c->debts.of_unit[unit];
    for (size_t i = 0; i < debts.size; i++) {
        const inq_debt *debt = &c->debts.all.at[debts.at[i]];
        uint8_t *joined = &c->joined[debts.at[i]];
        if (debt->owed == 0 || *joined == DEAD)
            continue;
        if (*joined == 0)
            c->touched.at[c->touched.size++] = debts.at[i];
        const double value = (double)(debt->owed << *joined);
        add_to_units(c, debt, c->score, joins ? value : -value);
        *joined = joins ? *joined + 1 : DEAD;
    }
}

static uint32_t first_item(const cover *c, uint32_t unit)
{
    return c->debts.items.at[c->debts.starts.at[unit]];
}

static void try_unit(cover *c, uint32_t unit)
{
    const inq_findings *findings = &c->s->findings;
    const uint32_t item = first_item(c, unit);
    const bool joins = inq_debts_blend(&c->debts, &c->s->blend, unit) == INQ_BLEND_FITS;
    decide(c, unit, joins);
    for (size_t i = 0; joins && i < findings->of_item[item].size; i++) {
        const uint32_t rival = inq_findings_rival(findings, findings->of_item[item].at[i], item);
        if (rival != INQ_NONE && !c->decided[c->debts.unit_of[rival]])
            decide(c, c->debts.unit_of[rival], false);
    }
}

/* A rival that has several of its own might have been lost anyway. */
static double advantage(const cover *c, uint32_t unit)
{
    const inq_findings *findings = &c->s->findings;
    const uint32_t item = first_item(c, unit);
    double gain = (c->score[unit] + 1) * c->jitter[unit];
    for (size_t i = 0; i < findings->of_item[item].size; i++) {
        const uint32_t rival = inq_findings_rival(findings, findings->of_item[item].at[i], item);
        if (rival != INQ_NONE && !c->decided[c->debts.unit_of[rival]])
            gain -= c->score[c->debts.unit_of[rival]] / (double)findings->of_item[rival].size;
    }
    return gain;
}

static uint32_t choose_unit(const cover *c)
{
    uint32_t best = INQ_NONE;
    double most = -INFINITY;
    for (uint32_t unit = 0; unit < c->debts.units && c->s->blend.room > 0; unit++) {
        const double gain = c->decided[unit] ? -INFINITY : advantage(c, unit);
        if (gain > most) {
            best = unit;
            most = gain;
        }
    }
    return best;
}

static void restart(cover *c)
{
    while (c->touched.size > 0)
        c->joined[c->touched.at[--c->touched.size]] = 0;
    for (uint32_t unit = 0; unit < c->debts.units; unit++) {
        c->score[unit] = c->owed[unit];
        c->decided[unit] = false;
    }
    c->chosen.size = 0;
    inq_blend_restart(&c->s->blend);
}

/* Builds a set around a debt, and returns how much it would pay. */
static uint64_t build(cover *c, const inq_debt *seed, double jitter)
{
    restart(c);
    for (uint32_t unit = 0; unit < c->debts.units; unit++)
        c->jitter[unit] = 1 + jitter * inq_random_real(&c->s->random);
    for (uint32_t i = 0; i < seed->size; i++)
        try_unit(c, c->debts.members.at[seed->start + i]);
    for (uint32_t unit; (unit = choose_unit(c)) != INQ_NONE;)
        try_unit(c, unit);
    uint64_t paid = 0;
    for (size_t i = 0; i < c->touched.size; i++)
        if (c->joined[c->touched.at[i]] == c->debts.all.at[c->touched.at[i]].size)
            paid += c->debts.all.at[c->touched.at[i]].owed;
    return paid;
}

static void pay(cover *c, inq_debt *debt)
{
    debt->owed--;
    add_to_units(c, debt, c->owed, -1);
}

/* Leaves in the blend a set that pays as much as it can, and writes that off. False if all is paid.
 */
static bool next_set(cover *c)
{
    const inq_debts *debts = &c->debts;
    while (c->next < debts->all.size && debts->all.at[c->next].owed == 0)
        c->next++;
    if (c->next == debts->all.size)
        return false;
    const size_t trials = EFFORT / (debts->all.size + (size_t)debts->units * debts->units + 1);
    uint64_t most = 0;
    for (size_t trial = 0; trial == 0 || trial < INQ_MIN(trials, MOST_TRIALS); trial++) {
        const uint64_t paid =
            build(c, &debts->all.at[c->next], JITTER * (double)(trial + 1) / MOST_TRIALS);
        if (trial == 0 || paid > most) {
            const inq_indices worse = c->best;
            c->best = c->chosen;
            c->chosen = worse;
            most = paid;
        }
    }
    restart(c);
    for (size_t i = 0; i < c->best.size; i++)
        try_unit(c, c->best.at[i]);
    inq_blend_add(&c->s->blend, debts->base.at, debts->base.size);
    for (size_t i = 0; i < c->touched.size; i++)
        if (c->joined[c->touched.at[i]] == debts->all.at[c->touched.at[i]].size)
            pay(c, &debts->all.at[c->touched.at[i]]);
    if (debts->all.at[0].size == 0 && debts->all.at[0].owed > 0)
        pay(c, &debts->all.at[0]);
    return c->spent = true;
}

static inq_status open_cover(inq_sleuth *s, void *context, inq_chase *chase)
{
    cover *c = context;
    if (inq_chase_is_crowded(s))
        return INQ_OK;
    if (c->version != s->findings.version)
        INQ_TRY(plan(c, false));
    if (!next_set(c))
        return INQ_OK;
    INQ_TRY(INQ_APPEND(chase->items, s->blend.items.at, s->blend.items.size));
    inq_random_shuffle(&s->random, chase->items.at, chase->items.size);
    uint32_t entry;
    INQ_TRY(inq_logbook_enter(&s->logbook, chase->items.at, chase->items.size, &entry));
    inq_tally *tally = &s->logbook.tallies.at[entry];
    inq_tally_enrol(tally);
    chase->covering = true;
    chase->rigour =
        (inq_rigour){tally->passes + tally->failures + tally->excused + 1, 1, INQ_ODDS_ROUGH};
    return INQ_OK;
}

/* A set is written off when it is handed out, so the logbook has the last word. */
inq_status inq_sleuth_cover(inq_sleuth *s, uint32_t times)
{
    inq_status status;
    cover c = {s, times};
    do {
        INQ_CHECK(plan(&c, false));
        INQ_CHECK(inq_chase_all(s, open_cover, &c));
    } while (c.spent);
    s->evidence.oversized = c.debts.oversized;
done:
    clear_cover(&c);
    return status;
}

static double staying_chance(const inq_sleuth *s)
{
    return (double)s->options.size / (s->options.size + MASKERS);
}

static uint32_t count_thinnings(const inq_sleuth *s, const inq_debts *debts)
{
    const double stays = staying_chance(s), shows = pow(stays, s->options.size) * (1 - stays);
    const uint32_t needed = (uint32_t)ceil(log(UNMASKING_MISS) / log1p(-shows));
    return INQ_MAX(needed, THINNINGS / (debts->units + 1));
}

static inq_status open_thinned(inq_sleuth *s, void *context, inq_chase *chase)
{
    cover *c = context;
    if (inq_chase_is_crowded(s))
        return INQ_OK;
    if (c->version != s->findings.version)
        INQ_TRY(plan(c, true));
    while (chase->items.size == 0) {
        if (c->thinnings == 0) {
            if (!next_set(c))
                return INQ_OK;
            c->whole.size = 0;
            INQ_TRY(INQ_APPEND(c->whole, s->blend.items.at, s->blend.items.size));
            c->thinnings = count_thinnings(s, &c->debts);
        }
        c->thinnings--;
        for (size_t i = 0; i < c->whole.size; i++)
            if (inq_random_real(&s->random) < staying_chance(s))
                INQ_TRY(INQ_PUSH(chase->items, c->whole.at[i]));
    }
    chase->covering = true;
    return INQ_OK;
}

inq_status inq_sleuth_unmask(inq_sleuth *s)
{
    inq_status status;
    cover c = {s, 1};
    INQ_CHECK(plan(&c, true));
    status = inq_chase_all(s, open_thinned, &c);
done:
    clear_cover(&c);
    return status;
}
