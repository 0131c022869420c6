/* The observation table of Björklund, Björklund and Ericson, "On the regularity and learnability
 * of ordered DAG languages", Algorithms 3 and 4. Every rule is tried in every context of its rank,
 * and its head is the state with the same row of verdicts.
 *
 * Where no state has a rule's row, Algorithm 3 takes any state, even one of another rank, which
 * gives no grammar. Here such a rule becomes a state, since its row shows it to be a new one. A row
 * without an acceptance is the dead state's, so a live rule's accepting context joins the table.
 * And Algorithm 4 moves only rules that shared the new state's head, whereas here a new context is
 * tried on all rules, so that each keeps the row of its head. */
#include "grammar/learn/classifier.h"

typedef struct {
    uint32_t context, rank;
} table_column;

/* A row is a linked list of the columns that accept. Equal lists share their links, so the number
 * of the last link identifies the row. The empty row is INQ_NONE. */
typedef struct {
    uint32_t earlier, column;
} row_link;

typedef struct {
    INQ_ARRAY(table_column) columns;
    inq_table links;
    inq_indices rows;   /* by rule */
    inq_indices owners; /* by row: its state plus one, or 0 */
    inq_indices graphs; /* one column's questions */
    inq_indices asked;  /* the rules that they are about */
} observation_table;

static void release(void *self)
{
    observation_table *t = self;
    inq_table_clear(&t->links);
    INQ_FREE(t->columns.at, t->rows.at, t->owners.at, t->graphs.at, t->asked.at, t);
}

/* Fills in one column for the rules from `first` on. */
static inq_status fill(inq_classifier *c, observation_table *t, uint32_t number, uint32_t first)
{
    const inq_hypothesis *h = c->hypothesis;
    const table_column filled = t->columns.at[number];
    t->graphs.size = t->asked.size = 0;
    for (uint32_t rule = first; rule < t->rows.size; rule++) {
        if (inq_hypothesis_rank(h, rule) != filled.rank)
            continue;
        uint32_t graph;
        INQ_TRY(inq_term_substitute(h->algebra, filled.context, h->rules.at[rule].graph, &graph));
        INQ_TRY(INQ_PUSH(t->graphs, graph));
        INQ_TRY(INQ_PUSH(t->asked, rule));
    }
    INQ_TRY(inq_membership_ask_all(c->membership, t->graphs.at, t->graphs.size, INQ_WORKING));
    for (size_t i = 0; i < t->asked.size; i++) {
        uint32_t *row = &t->rows.at[t->asked.at[i]];
        if (inq_membership_accepts(c->membership, t->graphs.at[i]))
            INQ_TRY(inq_table_add(&t->links, &(row_link){*row, number}, sizeof(row_link), row));
    }
    return INQ_OK;
}

/* Gives each rule the state that has its row, making one if none has. */
static inq_status close_table(inq_classifier *c, observation_table *t)
{
    inq_hypothesis *h = c->hypothesis;
    t->owners.size = 0;
    INQ_TRY(INQ_RESIZE(t->owners, inq_table_size(&t->links)));
    for (uint32_t state = 0; state < h->states.size; state++) {
        const uint32_t row = t->rows.at[h->states.at[state].rule];
        assert(row != INQ_NONE && !t->owners.at[row]);
        t->owners.at[row] = state + 1;
    }
    for (uint32_t rule = 0; rule < t->rows.size; rule++) {
        if (t->rows.at[rule] == INQ_NONE)
            continue;
        uint32_t *owner = &t->owners.at[t->rows.at[rule]];
        if (!*owner) {
            INQ_TRY(inq_classifier_promote(c, rule));
            *owner = (uint32_t)h->states.size;
        }
        inq_hypothesis_set_head(h, rule, *owner - 1);
    }
    return INQ_OK;
}

static inq_status classify(inq_classifier *c, uint32_t first)
{
    observation_table *t = c->self;
    while (t->rows.size < c->hypothesis->rules.size)
        INQ_TRY(INQ_PUSH(t->rows, INQ_NONE));
    for (uint32_t number = 0; number < t->columns.size; number++)
        INQ_TRY(fill(c, t, number, first));
    return close_table(c, t);
}

static inq_status refine(inq_classifier *c, uint32_t rule, uint32_t context)
{
    observation_table *t = c->self;
    INQ_TRY(
        INQ_PUSH(t->columns, (table_column){context, inq_hypothesis_rank(c->hypothesis, rule)}));
    INQ_TRY(fill(c, t, (uint32_t)t->columns.size - 1, 0));
    return close_table(c, t);
}

static inq_status discriminator(inq_classifier *c, uint32_t one, uint32_t other, uint32_t *context)
{
    const observation_table *t = c->self;
    for (const table_column *at = t->columns.at;; at++) {
        assert(at <= &INQ_LAST(t->columns));
        if (at->rank != c->hypothesis->states.at[one].rank)
            continue;
        bool first, second;
        *context = at->context;
        INQ_TRY(inq_classifier_ask(c, *context, one, &first));
        INQ_TRY(inq_classifier_ask(c, *context, other, &second));
        if (first != second)
            return INQ_OK;
    }
}

const inq_classifier_type inq_observation_table = {
    .size = sizeof(observation_table),
    .free = release,
    .classify = classify,
    .refine = refine,
    .discriminator = discriminator,
    .backtracks = true,
};
