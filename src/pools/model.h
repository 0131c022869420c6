/* What pooled tests seek, the pools that have been answered, and what is believed after them.
 *
 * A candidate is an item alone or a pair. Each has a weight, which is 0 unless it is a finding. The
 * load of a pool is the total weight of the candidates in it. */
#pragma once

#include "base/memory.h"

typedef struct {
    uint32_t items, max_items;
    bool singles, pairs; /* which candidates there are */
    bool counts;         /* the true answer is the load, and not whether there is any */
    bool weighted;       /* weights may exceed 1 */
    bool reliable;
} inq_pools_model;

/* Candidates stand in the upper triangle of a matrix, or in a vector if there are no pairs. */
static inline size_t inq_pools_cells(const inq_pools_model *model)
{
    return (size_t)model->items * (model->pairs ? model->items : 1);
}

static inline size_t inq_pools_cell(const inq_pools_model *model, uint32_t first, uint32_t second)
{
    return model->pairs ? (size_t)first * model->items + second : first;
}

/* Runs over the candidates among `size` items, as positions a <= b. */
#define INQ_POOLS_EACH(model, size, a, b)     \
    for (uint32_t a = 0; (a) < (size); (a)++) \
        for (uint32_t b = (a) + !(model)->singles; (b) < ((model)->pairs ? (size) : (a) + 1); (b)++)

/* Lists of numbers, one after another. All zeros is none. */
typedef struct {
    inq_indices members;
    INQ_ARRAY(size_t) ends;
} inq_pools_lists;

typedef struct {
    const uint32_t *at;
    uint32_t size;
} inq_pools_list;

static inline inq_pools_list inq_pools_list_at(const inq_pools_lists *lists, size_t index)
{
    const size_t start = index ? lists->ends.at[index - 1] : 0;
    const uint32_t size = (uint32_t)(lists->ends.at[index] - start);
    return (inq_pools_list){size ? lists->members.at + start : NULL, size};
}

static inline inq_status inq_pools_lists_add(inq_pools_lists *lists, inq_pools_list list)
{
    INQ_TRY(INQ_APPEND(lists->members, list.at, list.size));
    return INQ_PUSH(lists->ends, lists->members.size);
}

static inline void inq_pools_lists_clear(inq_pools_lists *lists)
{
    INQ_FREE(lists->members.at, lists->ends.at);
    *lists = (inq_pools_lists){0};
}

/* A pool that was repeated is here once for each answer. Blanks are left out. */
typedef struct {
    inq_pools_lists pools; /* their items, ascending */
    inq_indices values;
    inq_indices numbers; /* in the query layer, so the same for repeats */
} inq_pools_answers;

typedef struct {
    double rate[2]; /* of wrong answers, in pools without a load and with one */
    double spread;  /* a wrong count is off by one more with this chance */
} inq_pools_noise;

/* The posterior. Its arrays go by cell. */
typedef struct {
    float *chance;                /* that the candidate is a finding */
    float *doubt;                 /* that `weight` is wrong */
    uint8_t *weight;              /* the likeliest */
    double findings, total_doubt; /* the sums of the first two */
    inq_pools_noise noise;
    bool is_guess; /* it rests on no answer */
} inq_pools_belief;

static inline void inq_pools_belief_clear(inq_pools_belief *belief)
{
    INQ_FREE(belief->chance, belief->doubt, belief->weight);
    *belief = (inq_pools_belief){0};
}

/* The true answer for a pool, if the likeliest weights are right. */
static inline uint32_t inq_pools_predict(const inq_pools_model *model,
                                         const inq_pools_belief *belief, inq_pools_list pool)
{
    uint32_t load = 0;
    INQ_POOLS_EACH(model, pool.size, a, b)
        load += belief->weight[inq_pools_cell(model, pool.at[a], pool.at[b])];
    return model->counts ? load : load > 0;
}
