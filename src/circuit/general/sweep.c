/* Random experiments that test many gates at once.
 *
 * A probe watches one path. Here a whole tree of free wires is grown back from the output, through
 * every input whose value matters to its reader, so that an error in any of those gates would show.
 * That brings the rare settings of a gate within reach. Other experiments free wires at random, as
 * a user of the result might. Where there are no more experiments than tests, all are asked. */
#include "circuit/general/inquiry.h"

#include "oracle/oracle.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTENDERS = 4, /* random rows of a gate, which compete to have most inputs that matter */
    DRAWS = 32,     /* to find them */
    LOOSE_EVERY = 5,
};

typedef struct {
    inq_inquiry *inquiry;
    uint8_t *state; /* a value for every wire */
    bool *settled;  /* those that a free wire reads */
    inq_indices queue, round;
    bool complete; /* every experiment gets its turn */
} sweep;

void inq_inquiry_draw(inq_inquiry *inquiry, uint32_t turn, uint8_t *state)
{
    /* How often, out of 256, a wire is given its highest value or, if negative, its lowest. */
    static const int leanings[] = {0,   256,  -256, 0, 128, -128, 0, 0,
                                   192, -192, 0,    0, 96,  -96,  0, 0};
    const int leaning = leanings[turn % INQ_COUNT_OF(leanings)];
    const uint32_t *values = inquiry->draft.values, weight = (uint32_t)abs(leaning);
    inq_random random = inq_random_from(inq_random_bits(&inquiry->random));
    for (uint32_t wire = 0, size = inquiry->draft.size; wire < size; wire++) {
        const uint64_t bits = inq_random_bits(&random);
        const uint32_t extreme = leaning > 0 ? values[wire] - 1 : 0;
        const uint32_t any = (uint32_t)((bits >> 32) * values[wire] >> 32);
        state[wire] = (uint8_t)(bits % 256 < weight ? extreme : any);
    }
}

/* Whether some other value of one input would change the gate's. */
static bool matters(const sweep *s, uint32_t wire, uint32_t input)
{
    const inq_schematic *draft = &s->inquiry->draft;
    const uint8_t *table = draft->gates[wire].table;
    const uint8_t kept = s->state[input], value = table[inq_schematic_row(draft, wire, s->state)];
    bool changes = false;
    for (s->state[input] = 0; !changes && s->state[input] < draft->values[input]; s->state[input]++)
        changes = table[inq_schematic_row(draft, wire, s->state)] != value;
    s->state[input] = kept;
    return changes;
}

/* Seeks values for the unsettled inputs that make the gate give the value that its wire has. */
static bool justify(sweep *s, uint32_t wire)
{
    const inq_schematic *draft = &s->inquiry->draft;
    const inq_wiring *inputs = &draft->gates[wire].inputs;
    uint32_t best = inq_schematic_row(draft, wire, s->state), most = 0;
    for (uint32_t draw = 0, contenders = 0; draw < DRAWS && contenders < CONTENDERS; draw++) {
        const uint32_t row = inq_schematic_row(draft, wire, s->state);
        if (draft->gates[wire].table[row] == s->state[wire]) {
            uint32_t score = 1;
            for (uint32_t i = 0; i < inputs->size; i++)
                score += matters(s, wire, inputs->wires[i]);
            best = score > most ? row : best;
            most = INQ_MAX(most, score);
            contenders++;
        }
        for (uint32_t i = 0; i < inputs->size; i++)
            if (!s->settled[inputs->wires[i]])
                s->state[inputs->wires[i]] =
                    (uint8_t)inq_random_below(&s->inquiry->random, draft->values[inputs->wires[i]]);
    }
    inq_schematic_select(draft, wire, best, s->state);
    return most > 0;
}

static void grow_tree(sweep *s, uint8_t *experiment)
{
    const inq_schematic *draft = &s->inquiry->draft;
    memset(s->settled, 0, draft->size * sizeof *s->settled);
    memset(experiment, 0, draft->size);
    s->queue.size = 0;
    s->queue.at[s->queue.size++] = draft->observed;
    while (s->queue.size > 0) {
        uint32_t *chosen = &s->queue.at[inq_random_below(&s->inquiry->random, s->queue.size)];
        const uint32_t wire = *chosen;
        const inq_wiring *inputs = &draft->gates[wire].inputs;
        *chosen = s->queue.at[--s->queue.size];
        if (!justify(s, wire))
            continue;
        experiment[wire] = INQ_FREE;
        for (uint32_t i = 0; i < inputs->size; i++) {
            if (!s->settled[inputs->wires[i]] && matters(s, wire, inputs->wires[i]))
                s->queue.at[s->queue.size++] = inputs->wires[i];
            s->settled[inputs->wires[i]] = true;
        }
    }
    for (uint32_t wire = 0; wire < draft->size; wire++)
        if (experiment[wire] != INQ_FREE)
            experiment[wire] = s->state[wire];
}

static void free_at_random(sweep *s, uint8_t *experiment)
{
    inq_random *random = &s->inquiry->random;
    const double share = inq_random_real(random);
    for (uint32_t wire = 0; wire < s->inquiry->draft.size; wire++)
        experiment[wire] = inq_random_real(random) < share * share ? s->state[wire] : INQ_FREE;
}

double inq_inquiry_experiments(const inq_inquiry *inquiry)
{
    double count = 1;
    for (uint32_t wire = 0; wire < inquiry->draft.size; wire++)
        count *= wire == inquiry->draft.observed ? 1 : inquiry->draft.values[wire] + 1;
    return count;
}

static void take_in_turn(const inq_schematic *draft, uint32_t turn, uint8_t *experiment)
{
    for (uint32_t wire = 0; wire < draft->size; wire++) {
        const uint32_t choices = wire == draft->observed ? 1 : draft->values[wire] + 1;
        experiment[wire] = (uint8_t)(turn % choices ? turn % choices - 1 : INQ_FREE);
        turn /= choices;
    }
}

/* Adds an experiment to the round, unless it is an old one. */
static inq_status draw(sweep *s, uint32_t turn)
{
    inq_inquiry *inquiry = s->inquiry;
    if (s->complete) {
        take_in_turn(&inquiry->draft, turn, inquiry->experiment);
    } else {
        inq_inquiry_draw(inquiry, turn, s->state);
        (turn % LOOSE_EVERY == 0 ? free_at_random : grow_tree)(s, inquiry->experiment);
    }
    inquiry->experiment[inquiry->draft.observed] = INQ_FREE;
    const size_t known = inquiry->book.notes.size;
    uint32_t number;
    INQ_TRY(inq_notebook_add(&inquiry->book, inquiry->experiment, &number));
    return number < known ? INQ_OK : INQ_PUSH(s->round, number);
}

inq_status inq_inquiry_sweep(inq_inquiry *inquiry, uint64_t count, uint32_t *counterexample,
                             uint64_t *predicted)
{
    inq_status status;
    sweep s = {inquiry, .complete = (double)count >= inq_inquiry_experiments(inquiry)};
    *counterexample = INQ_NONE;
    *predicted = 0;
    INQ_CHECK(INQ_NEW(s.state, inquiry->draft.size));
    INQ_CHECK(INQ_NEW(s.settled, inquiry->draft.size));
    INQ_CHECK(INQ_RESERVE(s.queue, inquiry->draft.size));
    for (uint64_t drawn = 0; drawn < count && *counterexample == INQ_NONE;) {
        for (s.round.size = 0; s.round.size < inquiry->round && drawn < count; drawn++)
            INQ_CHECK(draw(&s, (uint32_t)drawn));
        INQ_CHECK(inq_notebook_ask(&inquiry->book, s.round.at, s.round.size));
        INQ_CHECK(inq_plan_report(inquiry->plan, -1));
        for (size_t i = 0; i < s.round.size; i++) {
            if (inq_inquiry_is_refuted(inquiry, s.round.at[i]))
                *counterexample = s.round.at[i];
            else
                *predicted += inq_notebook_knows(&inquiry->book, s.round.at[i]);
        }
    }
done:
    inq_free(s.state);
    inq_free(s.settled);
    inq_free(s.queue.at);
    inq_free(s.round.at);
    return status;
}
