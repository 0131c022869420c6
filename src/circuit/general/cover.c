/* Testing one gate's table for inputs that it lacks.
 *
 * If a gate has r inputs more than the draft knows, some setting of r other wires makes a row give
 * a rival value. So each row is probed under every such setting, against every rival: a covering
 * array of strength r, built greedily. One probe serves a great many settings, so
 * that few need a probe of their own. Those that do involve wires which most paths hold at one
 * value. They are where shortcuts hide, and why random probes alone will not do. */
#include "circuit/general/study.h"

#include "oracle/oracle.h"

#include <string.h>

enum {
    BLOCK = 64,         /* probes that are looked through at once, as the bits of a word */
    SIFTED_BLOCKS = 64, /* that the search through settings keeps track of */
    SEARCHES = 3,       /* for a probe under one setting, before the prover is called */
    REPEATS = 16,       /* known probes one after another, which suggest that few others exist */
};

/* Some of a row's first probes. */
typedef struct {
    size_t blocks;
    uint64_t bits[SIFTED_BLOCKS];
} probe_set;

typedef struct {
    inq_study *study;
    inq_inquiry *inquiry;
    inq_goal goal;
    inq_indices others; /* the wires that could be further inputs */

    /* The row's probes that tell the goal's rival from the table's value. */
    size_t literals;
    uint32_t size;
    uint32_t *counts;            /* by literal: how many of them have it */
    INQ_ARRAY(uint64_t) holders; /* by block and literal: which of them */

    INQ_ARRAY(inq_setting) impossible; /* for the goal's row and rival */
    bool *cuts;                        /* by literal: known to be impossible for any */
} cover;

static inq_status count_probe(cover *c, const uint8_t *experiment)
{
    const uint32_t *first_literal = c->inquiry->draft.first_literal;
    INQ_TRY(INQ_RESIZE(c->holders, (c->size / BLOCK + 1) * c->literals));
    uint64_t *holders = c->holders.at + c->size / BLOCK * c->literals;
    const uint64_t bit = UINT64_C(1) << (c->size++ % BLOCK);
    for (size_t i = 0, end = c->others.size; i < end; i++) {
        const uint32_t wire = c->others.at[i];
        if (experiment[wire] != INQ_FREE) {
            holders[first_literal[wire] + experiment[wire]] |= bit;
            c->counts[first_literal[wire] + experiment[wire]]++;
        }
    }
    return INQ_OK;
}

/* Starts again from the row's probes that exclude one of `rivals`. */
static inq_status recount(cover *c, inq_values rivals)
{
    const inq_study *study = c->study;
    c->size = 0;
    c->holders.size = c->impossible.size = 0;
    INQ_TRY(INQ_RESIZE(c->holders, c->literals));
    memset(c->counts, 0, c->literals * sizeof *c->counts);
    for (uint32_t p = study->rows[c->goal.row].first_probe; p != INQ_NONE;
         p = study->probes.at[p].next) {
        if (!(rivals & ~study->probes.at[p].shown))
            continue;
        inq_notebook_read(&c->inquiry->book, study->probes.at[p].experiment,
                          c->inquiry->experiment);
        INQ_TRY(count_probe(c, c->inquiry->experiment));
    }
    return INQ_OK;
}

/* Changes each wire to the value that it has had least. */
static void prefer_rare_values(const cover *c, uint8_t *experiment)
{
    const inq_schematic *draft = &c->inquiry->draft;
    for (size_t i = 0, end = c->others.size; i < end; i++) {
        const uint32_t wire = c->others.at[i], values = draft->values[wire];
        const uint32_t *counts = c->counts + draft->first_literal[wire];
        uint32_t best = experiment[wire];
        for (uint32_t step = 1, value = best; step < values; step++) {
            value = value + 1 == values ? 0 : value + 1;
            best = counts[value] < counts[best] ? value : best;
        }
        experiment[wire] = (uint8_t)best;
    }
}

/* Looks for a probe that meets the goal, and leaves it in inquiry->experiment. Rare values are
 * preferred only while single wires are being covered: in the long run, a value that one path needs
 * would never be tried on any other. */
static bool search_quickly(cover *c, uint32_t turn, bool rare)
{
    inq_inquiry *inquiry = c->inquiry;
    for (int i = 0; i < SEARCHES; i++) {
        inq_inquiry_draw(inquiry, turn, inquiry->experiment);
        if (rare)
            prefer_rare_values(c, inquiry->experiment);
        if (inq_pathfinder_search(inquiry->finder, &c->goal, &inquiry->random, inquiry->experiment))
            return true;
    }
    return false;
}

static inq_status adopt(cover *c, bool *planned)
{
    INQ_TRY(inq_study_plan(c->study, c->goal.row, planned));
    if (*planned)
        INQ_TRY(count_probe(c, c->inquiry->experiment));
    return inq_study_ask(c->study, false);
}

static bool is_covered(const cover *c)
{
    const inq_setting *setting = &c->goal.setting;
    for (size_t first = 0; first < c->size; first += BLOCK) {
        const uint64_t *holders = c->holders.at + first / BLOCK * c->literals;
        uint64_t probes = UINT64_MAX;
        for (uint32_t i = 0; i < setting->size; i++)
            probes &= holders[inq_schematic_literal(&c->inquiry->draft, setting->pins[i].wire,
                                                    setting->pins[i].value)];
        if (probes)
            return true;
    }
    return false;
}

static bool includes(const inq_setting *whole, const inq_setting *part)
{
    uint32_t matched = 0;
    for (uint32_t i = 0; i < whole->size && matched < part->size; i++)
        matched += whole->pins[i].wire == part->pins[matched].wire &&
                   whole->pins[i].value == part->pins[matched].value;
    return matched == part->size;
}

static bool is_impossible(const cover *c)
{
    for (size_t i = 0; i < c->impossible.size; i++)
        if (includes(&c->goal.setting, &c->impossible.at[i]))
            return true;
    return false;
}

static bool is_cut(cover *c)
{
    if (c->goal.setting.size != 1)
        return false;
    const inq_pin pin = c->goal.setting.pins[0];
    bool *cut = &c->cuts[inq_schematic_literal(&c->inquiry->draft, pin.wire, pin.value)];
    *cut = *cut || inq_pathfinder_is_cut(c->inquiry->finder, c->goal.wire, pin);
    return *cut;
}

static inq_status search_completely(cover *c, inq_probe_search *result)
{
    inq_inquiry *inquiry = c->inquiry;
    *result = INQ_PROBE_IMPOSSIBLE;
    if (is_cut(c))
        return INQ_OK;
    *result = INQ_PROBE_FOUND;
    if (search_quickly(c, 0, c->goal.setting.size <= 1))
        return INQ_OK;
    return inq_prover_search(&inquiry->prover, &inquiry->draft, inquiry->wires, &c->goal,
                             inquiry->experiment, result);
}

/* Sees to it that the goal's setting has a probe, or is known to have none. */
static inq_status meet_setting(cover *c)
{
    if (is_impossible(c) || is_covered(c))
        return INQ_OK;
    inq_probe_search result;
    bool planned = false;
    INQ_TRY(search_completely(c, &result));
    if (result == INQ_PROBE_FOUND)
        INQ_TRY(adopt(c, &planned));
    if (planned)
        return INQ_OK;
    c->study->care.certifies &= result == INQ_PROBE_IMPOSSIBLE;
    return INQ_PUSH(c->impossible, c->goal.setting);
}

static size_t live_blocks(const cover *c, const probe_set *probes)
{
    return INQ_MIN(probes->blocks, c->holders.size / c->literals);
}

/* Keeps those of some probes that have a literal. False if there are none. */
static bool sift(const cover *c, const probe_set *probes, uint32_t literal, probe_set *kept)
{
    uint64_t any = 0;
    kept->blocks = live_blocks(c, probes);
    for (size_t block = 0; block < kept->blocks; block++)
        any |= kept->bits[block] =
            probes->bits[block] & c->holders.at[block * c->literals + literal];
    return any;
}

/* Meets each setting that adds one pin to the goal's, on others.at[from] and beyond. A certificate
 * spends its time here. */
static inq_status meet_last_pins(cover *c, size_t from, const probe_set *probes)
{
    const uint32_t *first_literal = c->inquiry->draft.first_literal;
    const size_t blocks = live_blocks(c, probes);
    inq_setting *setting = &c->goal.setting;
    for (size_t i = from; i < c->others.size; i++) {
        const uint32_t wire = c->others.at[i];
        for (uint32_t literal = first_literal[wire]; literal < first_literal[wire + 1]; literal++) {
            size_t block = 0;
            while (block < blocks &&
                   !(probes->bits[block] & c->holders.at[block * c->literals + literal]))
                block++;
            if (block < blocks || c->study->upset)
                continue;
            setting->pins[setting->size++] =
                (inq_pin){wire, (uint8_t)(literal - first_literal[wire])};
            INQ_TRY(meet_setting(c));
            setting->size--;
        }
    }
    return INQ_OK;
}

/* The same with `more` pins. `probes` have the goal's setting, and settle nearly every case. */
static inq_status meet_settings(cover *c, uint32_t more, size_t from, const probe_set *probes)
{
    const inq_schematic *draft = &c->inquiry->draft;
    inq_setting *setting = &c->goal.setting;
    if (more == 1)
        return meet_last_pins(c, from, probes);
    if (more > 2)
        INQ_TRY(inq_plan_report(c->inquiry->plan, -1));
    for (size_t i = from; i + more <= c->others.size && !c->study->upset; i++) {
        const uint32_t wire = c->others.at[i];
        for (uint32_t value = 0; value < draft->values[wire]; value++) {
            probe_set kept;
            setting->pins[setting->size++] = (inq_pin){wire, (uint8_t)value};
            if (sift(c, probes, inq_schematic_literal(draft, wire, value), &kept) ||
                !is_impossible(c))
                INQ_TRY(meet_settings(c, more - 1, i + 1, &kept));
            setting->size--;
        }
    }
    return INQ_OK;
}

static inq_status cover_rivals(cover *c, inq_values rivals, uint32_t strength)
{
    probe_set all = {SIFTED_BLOCKS};
    memset(all.bits, 0xff, sizeof all.bits);
    for (; rivals && !c->study->upset; rivals &= rivals - 1) {
        c->goal.rival = inq_values_first(rivals);
        INQ_TRY(recount(c, inq_values_only(c->goal.rival)));
        INQ_TRY(meet_setting(c));
        for (uint32_t more = 1; more <= strength && !is_impossible(c); more++)
            INQ_TRY(meet_settings(c, more, 0, &all));
    }
    return INQ_OK;
}

/* Adds random probes, against each rival in turn, until the row has its quota. */
static inq_status top_up(cover *c, inq_values rivals, uint32_t quota)
{
    const inq_row *row = &c->study->rows[c->goal.row];
    if (!rivals || row->probe_count >= quota)
        return INQ_OK;
    INQ_TRY(recount(c, rivals));
    inq_values left = rivals;
    for (uint32_t turn = 0, repeats = 0;
         row->probe_count < quota && repeats < REPEATS && !c->study->upset; turn++) {
        bool planned = false;
        c->goal.rival = inq_values_first(left);
        left = left & (left - 1) ? left & (left - 1) : rivals;
        if (search_quickly(c, turn, c->size == 1))
            INQ_TRY(adopt(c, &planned));
        repeats = planned ? 0 : repeats + 1;
    }
    return INQ_OK;
}

/* Single wires come first, as complementary probes cover them at once. Larger settings come last,
 * when most of them have been met by chance. */
static inq_status cover_row(cover *c, uint32_t row, uint32_t quota)
{
    const inq_study *study = c->study;
    const inq_schematic *draft = &c->inquiry->draft;
    const inq_values own = inq_values_only(draft->gates[study->wire].table[row]);
    const inq_values rivals = inq_values_below(draft->values[study->wire]) & ~own;
    const uint32_t strength = study->care.strength;
    c->goal = (inq_goal){study->wire, row, .others = rivals};
    const inq_values open = strength > 0 ? rivals : rivals & study->rows[row].permitted;
    if (!study->care.hasty)
        INQ_TRY(cover_rivals(c, open, INQ_MIN(strength, 1)));
    INQ_TRY(top_up(c, rivals & ~study->rows[row].permitted, quota));
    if (strength > 1)
        INQ_TRY(cover_rivals(c, rivals, strength));
    return inq_plan_report(c->inquiry->plan, -1);
}

/* Each value of the table has an equal share of the probes. The one row in which an AND is true is
 * the only one that could show a further input. */
static inq_status cover_rows(cover *c)
{
    const inq_study *study = c->study;
    const inq_schematic_gate *gate = &c->inquiry->draft.gates[study->wire];
    uint32_t rows_with[INQ_SCHEMATIC_MOST_VALUES] = {0}, shares = 0;
    for (uint32_t row = 0; row < gate->rows; row++)
        if (study->rows[row].probe_count > 0)
            shares += rows_with[gate->table[row]]++ == 0;
    for (uint32_t row = 0; row < gate->rows && !study->upset; row++) {
        const uint32_t parts = shares * rows_with[gate->table[row]];
        const uint32_t quota = parts ? study->care.probes / parts : 0;
        INQ_TRY(cover_row(c, row, INQ_MAX(quota, study->care.row_probes)));
    }
    return inq_study_ask(c->study, true);
}

inq_status inq_study_cover(inq_study *study)
{
    inq_status status;
    inq_inquiry *inquiry = study->inquiry;
    const inq_schematic *draft = &inquiry->draft;
    const inq_wiring *inputs = &draft->gates[study->wire].inputs;
    cover c = {study, inquiry, .literals = draft->first_literal[draft->size]};
    bool *candidates = NULL;
    INQ_CHECK(INQ_NEW(candidates, draft->size));
    INQ_CHECK(INQ_NEW(c.counts, c.literals));
    INQ_CHECK(INQ_NEW(c.cuts, c.literals));
    INQ_CHECK(INQ_RESERVE(c.others, draft->size));
    inq_inquiry_candidates(inquiry, study->wire, candidates);
    for (uint32_t i = 0; i < inputs->size; i++)
        candidates[inputs->wires[i]] = false;
    for (uint32_t wire = 0; wire < draft->size; wire++)
        if (candidates[wire])
            c.others.at[c.others.size++] = wire;
    status = cover_rows(&c);
done:
    inq_free(candidates);
    inq_free(c.others.at);
    inq_free(c.counts);
    inq_free(c.cuts);
    inq_free(c.holders.at);
    inq_free(c.impossible.at);
    return status;
}
