/* If a gate has r inputs more than the hypothesis knows, some setting of r other wires makes a row
 * give a rival value. So each row is probed under every such setting, against every rival: a
 * covering array of strength r, built greedily. One probe serves a great many settings, so that few
 * need a probe of their own. Those that do involve wires which most paths hold at one value. Only
 * they reveal some shortcuts, which is why random probes alone will not do. */
#include "circuit/general/probes.h"

#include "circuit/general/inputs.h"

enum {
    BLOCK = 64,          /* probes that are looked through at once, as the bits of a word */
    TRACKED_BLOCKS = 64, /* that the search through settings keeps track of */
};

/* Some of a row's first probes. */
typedef struct {
    size_t blocks;
    uint64_t bits[TRACKED_BLOCKS];
} probe_set;

typedef struct {
    inq_gate_probing *probing;
    inq_circuit_learner *learner;
    inq_probe_goal goal;
    inq_indices others; /* the wires that could be further inputs */

    /* The row's probes that tell the goal's rival from the table's value. */
    size_t literals;
    uint32_t size;
    uint32_t *counts;            /* by literal: how many of them have it */
    INQ_ARRAY(uint64_t) holders; /* by block and literal: which of them */

    INQ_ARRAY(inq_wire_setting) impossible; /* for the goal's row and rival */
    bool *blocking;                         /* by literal: known to be impossible for any */
} row_cover;

static inq_status count_probe(row_cover *c, const uint8_t *experiment)
{
    const uint32_t *first_literal = c->learner->hypothesis.first_literal;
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
static inq_status recount(row_cover *c, inq_value_mask rivals)
{
    const inq_gate_probing *probing = c->probing;
    c->size = 0;
    c->holders.size = c->impossible.size = 0;
    INQ_TRY(INQ_RESIZE(c->holders, c->literals));
    memset(c->counts, 0, c->literals * sizeof *c->counts);
    for (uint32_t p = probing->rows[c->goal.row].first_probe; p != INQ_NONE;
         p = probing->probes.at[p].next) {
        if (!(rivals & ~probing->probes.at[p].shown))
            continue;
        inq_store_read(&c->learner->store, probing->probes.at[p].experiment,
                       c->learner->experiment);
        INQ_TRY(count_probe(c, c->learner->experiment));
    }
    return INQ_OK;
}

/* Changes each wire to the value that it has had least. */
static void prefer_rare_values(const row_cover *c, uint8_t *experiment)
{
    const inq_lut_network *net = &c->learner->hypothesis;
    for (size_t i = 0, end = c->others.size; i < end; i++) {
        const uint32_t wire = c->others.at[i], values = net->values[wire];
        const uint32_t *counts = c->counts + net->first_literal[wire];
        uint32_t best = experiment[wire];
        for (uint32_t step = 1, value = best; step < values; step++) {
            value = value + 1 == values ? 0 : value + 1;
            best = counts[value] < counts[best] ? value : best;
        }
        experiment[wire] = (uint8_t)best;
    }
}

/* Looks for a probe that meets the goal, and leaves it in learner->experiment. Rare values are
 * preferred only while single wires are being covered: in the long run, a value that one path needs
 * would never be tried on any other. */
static bool search_quickly(row_cover *c, uint32_t turn, bool rare)
{
    inq_circuit_learner *learner = c->learner;
    for (uint32_t i = 0; i < inq_general_tuning.searches; i++) {
        inq_random_state(learner, turn, learner->experiment);
        if (rare)
            prefer_rare_values(c, learner->experiment);
        if (inq_sensitiser_search(learner->sensitiser, &c->goal, &learner->random,
                                  learner->experiment))
            return true;
    }
    return false;
}

static inq_status add_probe(row_cover *c, bool *planned)
{
    INQ_TRY(inq_probing_plan(c->probing, c->goal.row, planned));
    if (*planned)
        INQ_TRY(count_probe(c, c->learner->experiment));
    return inq_probing_ask(c->probing, false);
}

static bool is_covered(const row_cover *c)
{
    const inq_wire_setting *setting = &c->goal.setting;
    for (size_t first = 0; first < c->size; first += BLOCK) {
        const uint64_t *holders = c->holders.at + first / BLOCK * c->literals;
        uint64_t probes = UINT64_MAX;
        for (uint32_t i = 0; i < setting->size; i++)
            probes &= holders[inq_lut_literal(&c->learner->hypothesis, setting->at[i].wire,
                                              setting->at[i].value)];
        if (probes)
            return true;
    }
    return false;
}

static bool includes(const inq_wire_setting *whole, const inq_wire_setting *part)
{
    uint32_t matched = 0;
    for (uint32_t i = 0; i < whole->size && matched < part->size; i++)
        matched += whole->at[i].wire == part->at[matched].wire &&
                   whole->at[i].value == part->at[matched].value;
    return matched == part->size;
}

static bool is_impossible(const row_cover *c)
{
    for (size_t i = 0; i < c->impossible.size; i++)
        if (includes(&c->goal.setting, &c->impossible.at[i]))
            return true;
    return false;
}

static bool is_blocked(row_cover *c)
{
    if (c->goal.setting.size != 1)
        return false;
    const inq_injection literal = c->goal.setting.at[0];
    bool *blocked =
        &c->blocking[inq_lut_literal(&c->learner->hypothesis, literal.wire, literal.value)];
    *blocked = *blocked || inq_sensitiser_is_blocked(c->learner->sensitiser, c->goal.wire, literal);
    return *blocked;
}

static inq_status search_completely(row_cover *c, inq_probe_search *result)
{
    inq_circuit_learner *learner = c->learner;
    *result = INQ_PROBE_IMPOSSIBLE;
    if (is_blocked(c))
        return INQ_OK;
    *result = INQ_PROBE_FOUND;
    if (search_quickly(c, 0, c->goal.setting.size <= 1))
        return INQ_OK;
    return inq_probe_solver_search(&learner->solver, &learner->hypothesis, learner->wires, &c->goal,
                                   learner->experiment, result);
}

/* Makes sure that the goal's setting has a probe, or is known to have none. */
static inq_status cover_setting(row_cover *c)
{
    if (is_impossible(c) || is_covered(c))
        return INQ_OK;
    inq_probe_search result;
    bool planned = false;
    INQ_TRY(search_completely(c, &result));
    if (result == INQ_PROBE_FOUND)
        INQ_TRY(add_probe(c, &planned));
    if (planned)
        return INQ_OK;
    c->learner->gates[c->goal.wire].undecided |= result != INQ_PROBE_IMPOSSIBLE;
    return INQ_PUSH(c->impossible, c->goal.setting);
}

static size_t live_blocks(const row_cover *c, const probe_set *probes)
{
    return INQ_MIN(probes->blocks, c->holders.size / c->literals);
}

/* Keeps those of some probes that have a literal. False if there are none. */
static bool filter(const row_cover *c, const probe_set *probes, uint32_t literal, probe_set *kept)
{
    uint64_t any = 0;
    kept->blocks = live_blocks(c, probes);
    for (size_t block = 0; block < kept->blocks; block++)
        any |= kept->bits[block] =
            probes->bits[block] & c->holders.at[block * c->literals + literal];
    return any;
}

/* Covers each setting that adds one literal to the goal's, on others.at[from] and beyond. A
 * certificate spends its time here. */
static inq_status cover_last_literals(row_cover *c, size_t from, const probe_set *probes)
{
    const uint32_t *first_literal = c->learner->hypothesis.first_literal;
    const size_t blocks = live_blocks(c, probes);
    inq_wire_setting *setting = &c->goal.setting;
    for (size_t i = from; i < c->others.size; i++) {
        const uint32_t wire = c->others.at[i];
        for (uint32_t literal = first_literal[wire]; literal < first_literal[wire + 1]; literal++) {
            size_t block = 0;
            while (block < blocks &&
                   !(probes->bits[block] & c->holders.at[block * c->literals + literal]))
                block++;
            if (block < blocks || c->probing->changed)
                continue;
            setting->at[setting->size++] =
                (inq_injection){wire, (uint8_t)(literal - first_literal[wire])};
            INQ_TRY(cover_setting(c));
            setting->size--;
        }
    }
    return INQ_OK;
}

/* The same with `more` literals. `probes` have the goal's setting, and settle nearly every case. */
static inq_status cover_settings(row_cover *c, uint32_t more, size_t from, const probe_set *probes)
{
    const inq_lut_network *net = &c->learner->hypothesis;
    inq_wire_setting *setting = &c->goal.setting;
    if (more == 1)
        return cover_last_literals(c, from, probes);
    if (more > 2)
        INQ_TRY(inq_plan_report(c->learner->plan, -1));
    probe_set kept = {0};
    for (size_t i = from; i + more <= c->others.size && !c->probing->changed; i++) {
        const uint32_t wire = c->others.at[i];
        for (uint32_t value = 0; value < net->values[wire]; value++) {
            setting->at[setting->size++] = (inq_injection){wire, (uint8_t)value};
            if (filter(c, probes, inq_lut_literal(net, wire, value), &kept) || !is_impossible(c))
                INQ_TRY(cover_settings(c, more - 1, i + 1, &kept));
            setting->size--;
        }
    }
    return INQ_OK;
}

static inq_status cover_rivals(row_cover *c, inq_value_mask rivals, uint32_t strength)
{
    probe_set all = {TRACKED_BLOCKS};
    memset(all.bits, 0xff, sizeof all.bits);
    for (; rivals && !c->probing->changed; rivals &= rivals - 1) {
        c->goal.rival = inq_mask_first(rivals);
        INQ_TRY(recount(c, inq_mask_only(c->goal.rival)));
        INQ_TRY(cover_setting(c));
        for (uint32_t more = 1; more <= strength && !is_impossible(c); more++)
            INQ_TRY(cover_settings(c, more, 0, &all));
    }
    return INQ_OK;
}

/* Adds random probes, against each rival in turn, until the row has its quota. */
static inq_status fill_quota(row_cover *c, inq_value_mask rivals, uint32_t quota)
{
    const inq_row_state *row = &c->probing->rows[c->goal.row];
    if (!rivals || row->probe_count >= quota)
        return INQ_OK;
    INQ_TRY(recount(c, rivals));
    inq_value_mask left = rivals;
    for (uint32_t turn = 0, repeats = 0;
         row->probe_count < quota && repeats < inq_general_tuning.known_probes &&
         !c->probing->changed;
         turn++) {
        bool planned = false;
        c->goal.rival = inq_mask_first(left);
        left = left & (left - 1) ? left & (left - 1) : rivals;
        if (search_quickly(c, turn, c->size == 1))
            INQ_TRY(add_probe(c, &planned));
        repeats = planned ? 0 : repeats + 1;
    }
    return INQ_OK;
}

/* Single wires come first, as complementary probes cover them at once. Larger settings come last,
 * when most of them have been met by chance. */
static inq_status cover_row(row_cover *c, uint32_t row, uint32_t quota)
{
    const inq_gate_probing *probing = c->probing;
    const inq_lut_network *net = &c->learner->hypothesis;
    const inq_value_mask own = inq_mask_only(net->gates[probing->wire].table[row]);
    const inq_value_mask rivals = inq_mask_below(net->values[probing->wire]) & ~own;
    const uint32_t strength = probing->effort->strength;
    c->goal = (inq_probe_goal){.wire = probing->wire, .row = row, .others = rivals};
    const inq_value_mask open = strength > 0 ? rivals : rivals & probing->rows[row].permitted;
    if (!probing->effort->random_only)
        INQ_TRY(cover_rivals(c, open, INQ_MIN(strength, 1)));
    INQ_TRY(fill_quota(c, rivals & ~probing->rows[row].permitted, quota));
    if (strength > 1)
        INQ_TRY(cover_rivals(c, rivals, strength));
    return inq_plan_report(c->learner->plan, -1);
}

/* Each value of the table has an equal share of the probes. The one row in which an AND is true is
 * the only one that could show a further input. */
static inq_status cover_rows(row_cover *c)
{
    const inq_gate_probing *probing = c->probing;
    const inq_lut *gate = &c->learner->hypothesis.gates[probing->wire];
    uint32_t rows_with[INQ_LUT_MOST_VALUES] = {0}, shares = 0;
    for (uint32_t row = 0; row < gate->rows; row++)
        if (probing->rows[row].probe_count > 0)
            shares += rows_with[gate->table[row]]++ == 0;
    for (uint32_t row = 0; row < gate->rows && !probing->changed; row++) {
        const uint32_t parts = shares * rows_with[gate->table[row]];
        const uint32_t quota = parts ? probing->effort->probes / parts : 0;
        INQ_TRY(cover_row(c, row, INQ_MAX(quota, inq_general_tuning.row_probes)));
    }
    return inq_probing_ask(c->probing, true);
}

static void cover_clear(row_cover *c)
{
    INQ_FREE(c->others.at, c->counts, c->blocking, c->holders.at, c->impossible.at);
}

/* Adds the probes that the effort calls for. Stops once the table has changed. */
static inq_status cover_gate(inq_gate_probing *probing)
{
    inq_circuit_learner *learner = probing->learner;
    const inq_lut_network *net = &learner->hypothesis;
    INQ_AUTO_CLEAR(cover_clear) row_cover c = {.probing = probing, .learner = learner};
    c.literals = net->first_literal[net->size];
    INQ_AUTO bool *candidates = NULL;
    INQ_TRY(INQ_NEW(candidates, net->size));
    INQ_TRY(INQ_NEW(c.counts, c.literals));
    INQ_TRY(INQ_NEW(c.blocking, c.literals));
    inq_inputs_further(learner, probing->wire, candidates);
    for (uint32_t wire = 0; wire < net->size; wire++)
        if (candidates[wire])
            INQ_TRY(INQ_PUSH(c.others, wire));
    return cover_rows(&c);
}

static void probing_clear(inq_gate_probing *probing)
{
    INQ_FREE(probing->rows, probing->probes.at, probing->waiting.at);
}

inq_status inq_probe_gate(inq_circuit_learner *learner, uint32_t wire, inq_probe_effort effort,
                          uint32_t *counterexample)
{
    inq_gate_state *known = &learner->gates[wire];
    const uint32_t rows = learner->hypothesis.gates[wire].rows;
    known->effort = effort;
    known->undecided = false;
    INQ_AUTO_CLEAR(probing_clear)
    inq_gate_probing probing = {
        .learner = learner, .wire = wire, .effort = &known->effort, .counterexample = INQ_NONE};
    INQ_TRY(INQ_NEW(probing.rows, rows));
    do {
        INQ_TRY(inq_probing_fill_table(&probing));
        probing.changed = false;
        if (probing.counterexample == INQ_NONE)
            INQ_TRY(cover_gate(&probing));
    } while (probing.changed && probing.counterexample == INQ_NONE);
    known->identified = true;
    for (uint32_t row = 0; row < rows; row++)
        known->identified &= __builtin_popcountll(probing.rows[row].permitted) == 1;
    *counterexample = probing.counterexample;
    return INQ_OK;
}
