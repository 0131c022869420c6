/* Expressions are simplified as they are built: a sequence joins neighbours that repeat one thing,
 * and a choice takes out what its branches begin or end with. */
#include "grammar/expression/expression.h"

#include <string.h>

/* The words of a node's key. Its parts follow. */
enum {
    KIND,
    LEAST,
    MOST,
    NULLABLE,
    WEIGHT,
    HEADER
};

void inq_expressions_clear(inq_expressions *store)
{
    inq_table_clear(&store->nodes);
}

inq_expression inq_expression_at(const inq_expressions *store, uint32_t expression)
{
    size_t bytes;
    const uint32_t *key = inq_table_key(&store->nodes, expression, &bytes);
    return (inq_expression){
        .kind = (inq_expression_kind)key[KIND],
        .least = key[LEAST],
        .most = key[MOST],
        .nullable = key[NULLABLE],
        .weight = key[WEIGHT],
        .size = (uint32_t)(bytes / sizeof *key) - HEADER,
        .parts = key + HEADER,
    };
}

/* Stores a node as it is. A sequence or choice of one part is that part. */
static inq_status store_node(inq_expressions *store, inq_expression node, uint32_t *expression)
{
    if (node.size == 1 && (node.kind == INQ_SEQUENCE || node.kind == INQ_CHOICE)) {
        *expression = node.parts[0];
        return INQ_OK;
    }
    uint32_t nullable = 0, weight = node.kind != INQ_SEQUENCE;
    for (uint32_t i = 0; node.kind != INQ_ONE_OF && i < node.size; i++) {
        const inq_expression part = inq_expression_at(store, node.parts[i]);
        nullable += part.nullable;
        weight = INQ_MIN(weight + part.weight, (uint32_t)INQ_HEAVIEST);
    }
    nullable = node.kind == INQ_SEQUENCE ? nullable == node.size
                                         : nullable || (node.kind == INQ_REPEAT && !node.least);
    const uint32_t header[HEADER] = {node.kind, node.least, node.most, nullable, weight};
    INQ_AUTO inq_indices key = {0};
    INQ_TRY(INQ_APPEND(key, header, HEADER));
    if (node.size)
        INQ_TRY(INQ_APPEND(key, node.parts, node.size));
    return inq_table_add(&store->nodes, key.at, key.size * sizeof *key.at, expression);
}

static inq_status store_list(inq_expressions *store, inq_expression_kind kind,
                             const uint32_t *parts, size_t size, uint32_t *expression)
{
    return store_node(store, (inq_expression){kind, .size = (uint32_t)size, .parts = parts},
                      expression);
}

/* Adds the parts of an expression of that kind, or else the expression. */
static inq_status spread(const inq_expressions *store, inq_expression_kind kind,
                         uint32_t expression, inq_indices *list)
{
    const inq_expression node = inq_expression_at(store, expression);
    return node.kind == kind ? INQ_APPEND(*list, node.parts, node.size)
                             : INQ_APPEND(*list, &expression, 1);
}

inq_status inq_expression_one_of(inq_expressions *store, const uint32_t *symbols, size_t size,
                                 uint32_t *expression)
{
    if (!size)
        return store_list(store, INQ_CHOICE, NULL, 0, expression);
    INQ_AUTO uint32_t *sorted = NULL;
    INQ_TRY(INQ_CLONE(sorted, symbols, size));
    inq_indices_sort(sorted, size);
    size_t distinct = 1;
    for (size_t i = 1; i < size; i++)
        if (sorted[i] != sorted[distinct - 1])
            sorted[distinct++] = sorted[i];
    return store_list(store, INQ_ONE_OF, sorted, distinct, expression);
}

inq_status inq_expression_symbols(const inq_expressions *store, uint32_t expression,
                                  inq_indices *symbols)
{
    const inq_expression node = inq_expression_at(store, expression);
    if (node.kind == INQ_ONE_OF)
        return INQ_APPEND(*symbols, node.parts, node.size);
    for (uint32_t i = 0; i < node.size; i++)
        INQ_TRY(inq_expression_symbols(store, node.parts[i], symbols));
    return INQ_OK;
}

/* ---- Repeats ---- */

/* Any expression, seen as a repeat. */
typedef struct {
    uint32_t body, least, most;
} repetition;

static repetition repetition_of(const inq_expressions *store, uint32_t expression)
{
    const inq_expression node = inq_expression_at(store, expression);
    return node.kind == INQ_REPEAT ? (repetition){node.parts[0], node.least, node.most}
                                   : (repetition){expression, 1, 1};
}

static uint32_t bounded(uint64_t count)
{
    return (uint32_t)INQ_MIN(count, INQ_UNBOUNDED);
}

/* What is left of an expression below a star: (a* | b)* and (a? b?)* are both (a | b)*. */
static inq_status below_star(inq_expressions *store, uint32_t expression, uint32_t *plain)
{
    const inq_expression node = inq_expression_at(store, expression);
    *plain = expression;
    if (node.kind == INQ_REPEAT && node.least <= 1)
        return below_star(store, node.parts[0], plain);
    if (node.kind != INQ_CHOICE && !(node.kind == INQ_SEQUENCE && node.nullable))
        return INQ_OK;
    INQ_AUTO uint32_t *parts = NULL;
    INQ_TRY(INQ_CLONE(parts, node.parts, node.size));
    for (uint32_t i = 0; i < node.size; i++)
        INQ_TRY(below_star(store, parts[i], &parts[i]));
    return inq_expression_choice(store, parts, node.size, plain);
}

inq_status inq_expression_repeat(inq_expressions *store, uint32_t part, uint32_t least,
                                 uint32_t most, uint32_t *expression)
{
    const inq_expression node = inq_expression_at(store, part);
    *expression = part;
    if (!most || (!node.size && !least))
        return store_list(store, INQ_SEQUENCE, NULL, 0, expression);
    if (!node.size || (most == 1 && (least || node.nullable)))
        return INQ_OK;
    least = node.nullable ? 0 : least;
    if (most == INQ_UNBOUNDED)
        INQ_TRY(below_star(store, part, &part));

    /* Two repeats are one if the counts that they allow have no gap. */
    const repetition inner = repetition_of(store, part);
    if (least == most || (uint64_t)inner.least * (least + 1) <= (uint64_t)inner.most * least + 1) {
        part = inner.body;
        least *= inner.least;
        most = bounded((uint64_t)most * inner.most);
    }
    return store_node(store, (inq_expression){INQ_REPEAT, least, most, .size = 1, .parts = &part},
                      expression);
}

/* Adds the copies of a part that make up a repeat. */
static inq_status add_copies(inq_expressions *store, repetition run, inq_indices *list)
{
    const bool is_endless = run.most == INQ_UNBOUNDED;
    inq_expression last = {INQ_REPEAT, is_endless && run.least, is_endless ? INQ_UNBOUNDED : 1,
                           .size = 1};
    for (uint32_t i = last.least; i < run.least; i++)
        INQ_TRY(spread(store, INQ_SEQUENCE, run.body, list));
    uint32_t rest = INQ_NONE, inner;
    for (uint32_t i = is_endless ? 1 : run.most - run.least; i--;) {
        INQ_AUTO inq_indices parts = {0};
        INQ_TRY(spread(store, INQ_SEQUENCE, run.body, &parts));
        INQ_TRY(INQ_APPEND(parts, &rest, rest != INQ_NONE));
        INQ_TRY(store_list(store, INQ_SEQUENCE, parts.at, parts.size, &inner));
        last.parts = &inner;
        INQ_TRY(store_node(store, last, &rest));
    }
    return INQ_APPEND(*list, &rest, rest != INQ_NONE);
}

inq_status inq_expression_unroll(inq_expressions *store, uint32_t expression, uint32_t *unrolled)
{
    const inq_expression node = inq_expression_at(store, expression);
    const inq_expression_kind kind = node.kind == INQ_REPEAT ? INQ_SEQUENCE : node.kind;
    INQ_AUTO inq_indices list = {0};
    *unrolled = expression;
    for (uint32_t i = 0, part; kind != INQ_ONE_OF && i < node.size; i++) {
        INQ_TRY(inq_expression_unroll(store, inq_expression_at(store, expression).parts[i], &part));
        INQ_TRY(node.kind == INQ_REPEAT
                    ? add_copies(store, (repetition){part, node.least, node.most}, &list)
                    : spread(store, kind, part, &list));
    }
    return list.size ? store_list(store, kind, list.at, list.size, unrolled) : INQ_OK;
}

/* ---- Sequences ---- */

/* Whether the list ends with these parts, but for its last `skipped`. */
static bool ends_with(const inq_indices *list, size_t skipped, const uint32_t *parts, size_t size)
{
    return size + skipped <= list->size &&
           memcmp(list->at + list->size - skipped - size, parts, size * sizeof *parts) == 0;
}

/* How many of the last parts repeat one thing: a a*, or a b (a b)*, or (a b)* a b. Or 0. */
static size_t find_run(const inq_expressions *store, const inq_indices *list, repetition *run)
{
    for (size_t length = 1; length < list->size; length++) {
        for (size_t trailing = 0; trailing < 2; trailing++) {
            *run = repetition_of(store, list->at[list->size - 1 - (trailing ? 0 : length)]);
            const inq_expression body = inq_expression_at(store, run->body);
            repetition more = {run->body, 1, 1};
            if (length == 1 && !ends_with(list, trailing, &run->body, 1))
                more = repetition_of(store, list->at[list->size - 1 - trailing]);
            if (length == 1 ? more.body != run->body
                            : body.kind != INQ_SEQUENCE || body.size != length ||
                                  !ends_with(list, trailing, body.parts, length))
                continue;
            run->least += more.least;
            run->most = bounded((uint64_t)run->most + more.most);
            return length + 1;
        }
    }
    return 0;
}

/* If the list ends with a (b? a)*, drops that and gives a+ (b a+)*, which shows b as a separator.
 * Otherwise leaves `separated` alone. */
static inq_status find_separator(inq_expressions *store, inq_indices *list, uint32_t *separated)
{
    const repetition loop = repetition_of(store, INQ_LAST(*list));
    const inq_expression body = inq_expression_at(store, loop.body);
    if (loop.least || loop.most != INQ_UNBOUNDED || body.kind != INQ_SEQUENCE)
        return INQ_OK;
    const repetition first = repetition_of(store, body.parts[0]);
    if (first.least || !ends_with(list, 1, body.parts + 1, body.size - 1))
        return INQ_OK;
    uint32_t items[2], pair[2];
    list->size -= body.size;
    INQ_TRY(inq_expression_sequence(store, list->at + list->size, body.size - 1, &items[0]));
    INQ_TRY(inq_expression_repeat(store, items[0], 1, INQ_UNBOUNDED, &items[0]));
    INQ_TRY(inq_expression_repeat(store, first.body, 1, first.most, &pair[0]));
    pair[1] = items[0];
    INQ_TRY(inq_expression_sequence(store, pair, 2, &items[1]));
    INQ_TRY(inq_expression_repeat(store, items[1], 0, INQ_UNBOUNDED, &items[1]));
    return inq_expression_sequence(store, items, 2, separated);
}

/* Adds an expression to the parts of a sequence. */
static inq_status extend(inq_expressions *store, inq_indices *list, uint32_t expression)
{
    INQ_AUTO inq_indices parts = {0};
    INQ_TRY(spread(store, INQ_SEQUENCE, expression, &parts));
    for (size_t i = 0; i < parts.size; i++) {
        uint32_t separated = INQ_NONE;
        repetition run;
        INQ_TRY(INQ_PUSH(*list, parts.at[i]));
        for (size_t length; (length = find_run(store, list, &run));) {
            list->size -= length - 1;
            INQ_TRY(inq_expression_repeat(store, run.body, run.least, run.most, &INQ_LAST(*list)));
        }
        INQ_TRY(find_separator(store, list, &separated));
        if (separated != INQ_NONE)
            INQ_TRY(extend(store, list, separated));
    }
    return INQ_OK;
}

inq_status inq_expression_sequence(inq_expressions *store, const uint32_t *parts, size_t size,
                                   uint32_t *expression)
{
    INQ_AUTO inq_indices list = {0};
    for (size_t i = 0; i < size; i++) {
        const inq_expression part = inq_expression_at(store, parts[i]);
        if (part.kind == INQ_CHOICE && !part.size)
            return store_list(store, INQ_CHOICE, NULL, 0, expression);
        INQ_TRY(extend(store, &list, parts[i]));
    }
    return store_list(store, INQ_SEQUENCE, list.at, list.size, expression);
}

/* ---- Choices ---- */

/* Takes from the first or last parts of two sequences what they have in common, or gives INQ_NONE.
 * A repeat is divided only at the start, since a b+ | b is deterministic and (a b*)? b is not. */
static inq_status take_common(inq_expressions *store, uint32_t *const ends[2], bool at_end,
                              uint32_t *common)
{
    const repetition runs[] = {repetition_of(store, *ends[0]), repetition_of(store, *ends[1])};
    const uint32_t count = INQ_MIN(runs[0].least, runs[1].least);
    *common = *ends[0] == *ends[1] ? *ends[0] : INQ_NONE;
    if (*common != INQ_NONE) {
        INQ_TRY(store_list(store, INQ_SEQUENCE, NULL, 0, ends[0]));
        *ends[1] = *ends[0];
        return INQ_OK;
    }
    if (at_end || runs[0].body != runs[1].body || !count)
        return INQ_OK;
    for (int i = 0; i < 2; i++) {
        const uint32_t most = runs[i].most == INQ_UNBOUNDED ? INQ_UNBOUNDED : runs[i].most - count;
        INQ_TRY(inq_expression_repeat(store, runs[i].body, runs[i].least - count, most, ends[i]));
    }
    return inq_expression_repeat(store, runs[0].body, count, count, common);
}

/* Makes a b | a c into a (b | c), or the same at the end. Leaves `whole` alone if it cannot. */
static inq_status factor(inq_expressions *store, const uint32_t branches[2], bool at_end,
                         uint32_t *whole)
{
    INQ_AUTO inq_indices one = {0}, other = {0};
    INQ_TRY(spread(store, INQ_SEQUENCE, branches[0], &one));
    INQ_TRY(spread(store, INQ_SEQUENCE, branches[1], &other));
    uint32_t *const ends[] = {at_end ? &INQ_LAST(one) : one.at,
                              at_end ? &INQ_LAST(other) : other.at};
    uint32_t halves[2], rests[2];
    INQ_TRY(take_common(store, ends, at_end, &halves[at_end]));
    if (halves[at_end] == INQ_NONE)
        return INQ_OK;
    INQ_TRY(inq_expression_sequence(store, one.at, one.size, &rests[0]));
    INQ_TRY(inq_expression_sequence(store, other.at, other.size, &rests[1]));
    INQ_TRY(inq_expression_choice(store, rests, 2, &halves[!at_end]));
    return inq_expression_sequence(store, halves, 2, whole);
}

/* One branch for two, or INQ_NONE. */
static inq_status merge(inq_expressions *store, const uint32_t branches[2], uint32_t *merged)
{
    const inq_expression one = inq_expression_at(store, branches[0]),
                         other = inq_expression_at(store, branches[1]);
    *merged = INQ_NONE;
    if (one.kind == INQ_ONE_OF && other.kind == INQ_ONE_OF) {
        INQ_AUTO inq_indices symbols = {0};
        INQ_TRY(INQ_APPEND(symbols, one.parts, one.size));
        INQ_TRY(INQ_APPEND(symbols, other.parts, other.size));
        return inq_expression_one_of(store, symbols.at, symbols.size, merged);
    }
    INQ_TRY(factor(store, branches, false, merged));
    return *merged == INQ_NONE ? factor(store, branches, true, merged) : INQ_OK;
}

/* Adds the branches of an expression, without the empty word where that stands apart. */
static inq_status add_branches(inq_expressions *store, uint32_t expression, inq_indices *branches)
{
    const inq_expression node = inq_expression_at(store, expression);
    if (node.kind == INQ_REPEAT && !node.least)
        INQ_TRY(inq_expression_repeat(store, node.parts[0], 1, node.most, &expression));
    return node.size ? spread(store, INQ_CHOICE, expression, branches) : INQ_OK;
}

inq_status inq_expression_choice(inq_expressions *store, const uint32_t *parts, size_t size,
                                 uint32_t *expression)
{
    INQ_AUTO inq_indices given = {0}, kept = {0};
    bool nullable = false;
    for (size_t i = 0; i < size; i++) {
        nullable |= inq_expression_at(store, parts[i]).nullable;
        INQ_TRY(add_branches(store, parts[i], &given));
    }
    while (given.size) {
        const uint32_t branch = given.at[--given.size];
        uint32_t merged = INQ_NONE;
        size_t i = 0;
        while (i < kept.size && merged == INQ_NONE)
            INQ_TRY(merge(store, (uint32_t[]){kept.at[i++], branch}, &merged));
        if (merged == INQ_NONE) {
            INQ_TRY(INQ_PUSH(kept, branch));
            continue;
        }
        kept.at[i - 1] = kept.at[--kept.size];
        INQ_TRY(spread(store, INQ_CHOICE, merged, &given));
    }
    if (kept.size)
        inq_indices_sort(kept.at, kept.size);
    INQ_TRY(store_list(store, INQ_CHOICE, kept.at, kept.size, expression));
    return inq_expression_repeat(store, *expression, !nullable, 1, expression);
}
