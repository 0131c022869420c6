/* Every distance asked so far, and the way to ask more.
 *
 * Items go by their rank, the order in which they join the tree. A pair is kept in a small hash
 * table that belongs to its later item, so the early items, which everyone is compared with, hold
 * no more than the rest, and an item's own table tells what is known of it when its turn comes. */
#ifndef INQ_TREE_NOISY_ANSWERS_H
#define INQ_TREE_NOISY_ANSWERS_H

#include <inquest/oracle.h>

#include "base/memory.h"
#include "base/pool.h"

#include <math.h>

/* An answer is a distance, INFINITY, NAN for "cannot tell", or this. */
#define INQ_UNASKED (-1.0F)

typedef struct {
    uint32_t a, b;
    float answer;
} inq_pair;

typedef INQ_ARRAY(inq_pair) inq_pairs;

typedef struct {
    uint32_t partner; /* the earlier item plus one, so that 0 is an empty slot */
    float answer;
} inq_answer_slot;

typedef struct {
    inq_answer_slot *slots;
    uint32_t size, capacity;
} inq_answer_row;

/* One thread's round, in the oracle's terms. */
typedef struct {
    INQ_ARRAY(inq_question) questions;
    INQ_ARRAY(inq_answer) answers;
    inq_indices items;
} inq_envelope;

typedef struct {
    inq_oracle *oracle;
    inq_facts facts;
    const inq_names *names;
    const uint32_t *items; /* by rank */
    uint32_t size;
    inq_pool *pool;

    inq_answer_row *rows;
    inq_envelope *envelopes; /* one a thread */
    inq_pairs fresh;         /* the pairs of the present round */

    uint64_t asked;
    uint64_t allowed; /* inq_answers_fetch() stops when `asked` gets here */
    bool stinted;     /* the budget has kept us from asking something */

    float largest, runner_up;      /* the two largest distinct finite answers */
    uint64_t at_largest, infinite; /* how many answers are that, and how many INFINITY */

    /* Set by inq_answers_find_ceiling(). */
    float ceiling;    /* answers from here up are saturated: "too far to measure" */
    float horizon;    /* the largest answer below the ceiling */
    float stand_in;   /* what a saturated answer is read as */
    double saturated; /* their share of all answers */
    bool suspect;     /* they come from near pairs too, and so say little */
} inq_answers;

/* Completes a struct whose first six fields are set and whose others are zero. */
INQ_MUST_CHECK inq_status inq_answers_open(inq_answers *answers);
void inq_answers_close(inq_answers *answers);

/* Fills in each pair's answer, from memory or else in one round. Past the allowance, pairs are left
 * INQ_UNASKED. */
INQ_MUST_CHECK inq_status inq_answers_fetch(inq_answers *answers, inq_pair *pairs, size_t size);

/* The allowance that would let this share of the remaining budget be spent. */
uint64_t inq_answers_share(const inq_answers *answers, double share);

/* INQ_BAD_INPUT if the answers look like similarities. Those from item 0 to itself and to the next
 * few should be known. */
INQ_MUST_CHECK inq_status inq_answers_refuse_similarities(inq_answers *answers);

/* Judges by the answers so far, and may ask a few more. */
INQ_MUST_CHECK inq_status inq_answers_find_ceiling(inq_answers *answers);

/* Some of the items whose distance to one item is known, the latest first. */
typedef struct {
    uint32_t size;
    uint32_t item[63];
} inq_circle;

/* One circle an item. Release the array with inq_free(). */
INQ_MUST_CHECK inq_status inq_answers_circles(const inq_answers *answers, inq_circle **circles);

/* Is it worth time and memory to save a question? */
static inline bool inq_answers_are_dear(const inq_answers *answers)
{
    return !answers->facts.cheap || answers->facts.budget;
}

/* The partner's slot, or the empty one where it belongs. */
static inline inq_answer_slot *inq_answer_row_seek(const inq_answer_row *row, uint32_t earlier)
{
    const uint32_t hash = earlier * 0x9e3779b9U;
    uint32_t at = (uint32_t)((uint64_t)hash * row->capacity >> 32);
    while (row->slots[at].partner != earlier + 1 && row->slots[at].partner)
        at = at + 1 == row->capacity ? 0 : at + 1;
    return &row->slots[at];
}

static inline float inq_answers_recall(const inq_answers *answers, uint32_t a, uint32_t b)
{
    const inq_answer_row *row = &answers->rows[INQ_MAX(a, b)];
    if (!row->capacity)
        return INQ_UNASKED;
    const inq_answer_slot *slot = inq_answer_row_seek(row, INQ_MIN(a, b));
    return slot->partner ? slot->answer : INQ_UNASKED;
}

/* All zeros stands before the first answer. */
typedef struct {
    inq_pair pair; /* `a` is the earlier item */
    uint32_t slot;
} inq_answer_walk;

/* Steps to the next answer between two different items. False at the end. */
static inline bool inq_answers_next(const inq_answers *answers, inq_answer_walk *walk)
{
    for (; walk->pair.b < answers->size; walk->pair.b++, walk->slot = 0) {
        const inq_answer_row *row = &answers->rows[walk->pair.b];
        while (walk->slot < row->capacity) {
            const inq_answer_slot slot = row->slots[walk->slot++];
            if (slot.partner && slot.partner - 1 != walk->pair.b) {
                walk->pair = (inq_pair){slot.partner - 1, walk->pair.b, slot.answer};
                return true;
            }
        }
    }
    return false;
}

/* False for INQ_UNASKED and for "cannot tell". */
static inline bool inq_answer_tells(float answer)
{
    return answer >= 0;
}

/* The same, and false for a saturated answer. */
static inline bool inq_answers_measure(const inq_answers *answers, float answer)
{
    return inq_answer_tells(answer) && answer < answers->ceiling;
}

/* One or the other, as saturated answers are suspect or not. */
static inline bool inq_answers_rely_on(const inq_answers *answers, float answer)
{
    return answers->suspect ? inq_answers_measure(answers, answer) : inq_answer_tells(answer);
}

static inline float inq_answers_distance(const inq_answers *answers, float answer)
{
    return answer < answers->ceiling ? answer : answers->stand_in;
}

#endif
