/* An expression is deterministic if no two occurrences of a symbol compete at any point of a word.
 * This is checked from the outside in: each part is given the occurrences that may come after it.
 */
#include "grammar/expression/expression.h"

typedef struct {
    const inq_expressions *store;
    bool deterministic;
} determinism_check;

/* A symbol, and which of the expression's sets it stands in. Sets are numbered by the weight that
 * comes before them. */
typedef struct {
    uint32_t symbol, place;
} symbol_occurrence;

typedef INQ_ARRAY(symbol_occurrence) occurrence_list;

static inq_status add_occurrence(determinism_check *check, symbol_occurrence added,
                                 occurrence_list *list)
{
    for (size_t i = 0; i < list->size; i++) {
        if (list->at[i].symbol == added.symbol) {
            check->deterministic &= list->at[i].place == added.place;
            return INQ_OK;
        }
    }
    return INQ_PUSH(*list, added);
}

/* Adds the occurrences that can begin a word. */
static inq_status add_firsts(determinism_check *check, uint32_t expression, uint32_t place,
                             occurrence_list *list)
{
    const inq_expression node = inq_expression_at(check->store, expression);
    for (uint32_t i = 0; i < node.size; i++) {
        if (node.kind == INQ_ONE_OF) {
            INQ_TRY(add_occurrence(check, (symbol_occurrence){node.parts[i], place}, list));
            continue;
        }
        const inq_expression part = inq_expression_at(check->store, node.parts[i]);
        INQ_TRY(add_firsts(check, node.parts[i], place, list));
        if (node.kind == INQ_SEQUENCE && !part.nullable)
            break;
        place += part.weight;
    }
    return INQ_OK;
}

static inq_status visit(determinism_check *check, uint32_t expression, uint32_t place,
                        const occurrence_list *after)
{
    const inq_expression node = inq_expression_at(check->store, expression);
    INQ_AUTO occurrence_list next = {0};
    if (after->size)
        INQ_TRY(INQ_APPEND(next, after->at, after->size));
    if (node.kind == INQ_REPEAT) {
        /* The copies of a bounded repeat are other occurrences than the part's own. */
        const bool has_copies = node.most == INQ_UNBOUNDED ? node.least > 1 : node.most > 1;
        INQ_AUTO occurrence_list copy = {0};
        if (has_copies) {
            check->deterministic &= !inq_expression_at(check->store, node.parts[0]).nullable;
            INQ_TRY(add_firsts(check, node.parts[0], place + INQ_HEAVIEST, &copy));
            INQ_TRY(visit(check, node.parts[0], place, &copy));
        }
        if (node.most > INQ_MAX(node.least, 1U))
            INQ_TRY(add_firsts(check, node.parts[0], place, &next));
        return visit(check, node.parts[0], place, &next);
    }
    place += node.weight - (node.kind == INQ_CHOICE);
    for (uint32_t i = node.size; node.kind != INQ_ONE_OF && check->deterministic && i--;) {
        const inq_expression part = inq_expression_at(check->store, node.parts[i]);
        place -= part.weight;
        INQ_TRY(visit(check, node.parts[i], place, &next));
        if (node.kind == INQ_SEQUENCE) {
            next.size = part.nullable ? next.size : 0;
            INQ_TRY(add_firsts(check, node.parts[i], place, &next));
        }
    }
    return INQ_OK;
}

inq_status inq_expression_is_deterministic(const inq_expressions *store, uint32_t expression,
                                           bool *deterministic)
{
    determinism_check check = {store, inq_expression_at(store, expression).weight < INQ_HEAVIEST};
    INQ_AUTO occurrence_list firsts = {0};
    if (check.deterministic) {
        INQ_TRY(add_firsts(&check, expression, 0, &firsts));
        INQ_TRY(visit(&check, expression, 0, &(occurrence_list){0}));
    }
    *deterministic = check.deterministic;
    return INQ_OK;
}
