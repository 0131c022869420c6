#include "grammar/algebra.h"

#include "base/random.h"

#include <assert.h>
#include <string.h>
#include <xxhash.h>

void inq_algebra_clear(inq_algebra *algebra)
{
    inq_table_clear(&algebra->operators);
    inq_free(algebra->terms.at);
    inq_free(algebra->words.at);
    inq_table_clear(&algebra->hashed);
    inq_free(algebra->hashed_terms.at);
    inq_free(algebra->measures.at);
    inq_free(algebra->scratch.at);
    *algebra = (inq_algebra){0};
}

static void write_key(const inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                      uint32_t size, uint32_t *key)
{
    const bool swap =
        size == 2 && arguments[0] > arguments[1] && inq_operator_at(algebra, op).kind == INQ_BUNDLE;
    key[0] = op;
    for (uint32_t i = 0; i < size; i++)
        key[1 + i] = arguments[swap ? 1 - i : i];
}

size_t inq_application_key(const inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                           uint32_t *key)
{
    const uint32_t size = inq_operator_at(algebra, op).arguments;
    write_key(algebra, op, arguments, size, key);
    return (1 + size) * sizeof *key;
}

/* A bundle's fingerprint is the sum of its members', which no order or bracketing changes. */
static inq_term_measure measure(const inq_algebra *algebra, inq_application node)
{
    const inq_operator shape = inq_operator_at(algebra, node.op);
    inq_term_measure whole = {.edges = shape.kind == INQ_EDGE};
    if (shape.kind != INQ_BUNDLE) {
        size_t size;
        const void *key = inq_table_key(&algebra->operators, node.op, &size);
        whole.fingerprint = XXH3_64bits(key, size);
    }
    for (uint32_t i = 0; i < node.size; i++) {
        assert(inq_term_rank(algebra, node.arguments[i]) == shape.ranks[i]);
        const inq_term_measure part = algebra->measures.at[node.arguments[i]];
        whole.edges = INQ_MIN(whole.edges + part.edges, INQ_COUNTLESS);
        whole.fingerprint = shape.kind == INQ_BUNDLE
                                ? whole.fingerprint + part.fingerprint
                                : inq_mix(inq_mix(whole.fingerprint) + part.fingerprint);
    }
    return whole;
}

/* Gives the number of the term with this key, or else files the next number under it. */
static inq_status look_up(inq_algebra *algebra, const uint32_t *key, uint32_t size, uint32_t *term)
{
    const size_t bytes = (1 + size) * sizeof *key;
    const uint32_t next = (uint32_t)algebra->terms.size;
    if (size) {
        uint32_t newest = 0;
        for (uint32_t i = 1; i <= size; i++)
            newest = INQ_MAX(newest, key[i]);
        uint32_t *heir = &algebra->terms.at[newest].heir;
        *term = *heir = INQ_MIN(*heir, next);
        if (*heir == next)
            return INQ_OK;
        const inq_application known = inq_term_at(algebra, *heir);
        if (known.op == key[0] && memcmp(known.arguments, key + 1, size * sizeof *key) == 0)
            return INQ_OK;
    }
    uint32_t number;
    INQ_TRY(INQ_RESERVE(algebra->hashed_terms, algebra->hashed_terms.size + 1));
    INQ_TRY(inq_table_add(&algebra->hashed, key, bytes, &number));
    if (number == algebra->hashed_terms.size)
        INQ_TRY(INQ_PUSH(algebra->hashed_terms, next));
    *term = algebra->hashed_terms.at[number];
    return INQ_OK;
}

static inq_status make(inq_algebra *algebra, uint32_t op, const uint32_t *arguments, uint32_t size,
                       uint32_t *term)
{
    uint32_t key[1 + INQ_MOST_TARGETS];
    write_key(algebra, op, arguments, size, key);
    const size_t first = algebra->words.size;
    if (first > INT32_MAX)
        return INQ_FAIL(INQ_TOO_LARGE, "the parts of these graphs fill 8 GiB, the limit");

    /* Nothing may fail once the new number is filed. */
    INQ_TRY(INQ_RESERVE(algebra->words, first + 1 + size));
    INQ_TRY(INQ_RESERVE(algebra->terms, algebra->terms.size + 1));
    INQ_TRY(INQ_RESERVE(algebra->measures, algebra->terms.size + 1));
    INQ_TRY(look_up(algebra, key, size, term));
    if (*term < algebra->terms.size)
        return INQ_OK;
    INQ_TRY(INQ_APPEND(algebra->words, key, 1 + size));
    INQ_TRY(INQ_PUSH(algebra->terms, (inq_term_record){(uint32_t)first, size, INQ_NONE}));
    return INQ_PUSH(algebra->measures, measure(algebra, inq_term_at(algebra, *term)));
}

inq_status inq_term_make(inq_algebra *algebra, uint32_t op, const uint32_t *arguments,
                         uint32_t *term)
{
    return make(algebra, op, arguments, inq_operator_at(algebra, op).arguments, term);
}

inq_status inq_term_join(inq_algebra *algebra, uint32_t left, uint32_t right, uint32_t *term)
{
    uint32_t op;
    INQ_TRY(inq_operator_bundle(algebra, inq_term_rank(algebra, left), &op));
    return make(algebra, op, (const uint32_t[]){left, right}, 2, term);
}

inq_status inq_term_variable(inq_algebra *algebra, const char *name, uint32_t rank, uint32_t *term)
{
    uint32_t op;
    INQ_TRY(inq_operator_add(algebra, &(inq_operator){INQ_VARIABLE, name, rank}, &op));
    return make(algebra, op, NULL, 0, term);
}

inq_status inq_term_subterms(const inq_algebra *algebra, uint32_t term, inq_indices *subterms)
{
    inq_table seen = {0};
    uint32_t number;
    inq_status status;
    subterms->size = 0;
    INQ_CHECK(inq_table_add(&seen, &term, sizeof term, &number));
    for (uint32_t next = 0; next < inq_table_size(&seen); next++) {
        INQ_CHECK(INQ_PUSH(*subterms, *(const uint32_t *)inq_table_key(&seen, next, NULL)));
        const inq_application node = inq_term_at(algebra, INQ_LAST(*subterms));
        for (uint32_t i = 0; i < node.size; i++)
            INQ_CHECK(inq_table_add(&seen, &node.arguments[i], sizeof term, &number));
    }
    inq_indices_sort(subterms->at, subterms->size);
done:
    inq_table_clear(&seen);
    return status;
}

size_t inq_sorted_place(const uint32_t *sorted, size_t size, uint32_t sought)
{
    size_t low = 0, high = size - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (sorted[middle] < sought)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Builds a term of `from` again in `algebra`, with `replacement` for its subterm `replaced`. */
static inq_status rebuild(inq_algebra *algebra, const inq_algebra *from, uint32_t original,
                          uint32_t replaced, uint32_t replacement, uint32_t *term)
{
    inq_indices subterms = {0};
    uint32_t *images = NULL, arguments[INQ_MOST_TARGETS];
    inq_status status;
    INQ_CHECK(inq_term_subterms(from, original, &subterms));
    INQ_CHECK(INQ_NEW(images, subterms.size));
    for (size_t i = 0; i < subterms.size; i++) {
        const inq_application node = inq_term_at(from, subterms.at[i]);
        uint32_t op = node.op, size = node.size;
        for (uint32_t k = 0; k < size; k++)
            arguments[k] = images[inq_subterms_place(&subterms, node.arguments[k])];
        if (algebra != from)
            INQ_CHECK(inq_operator_copy(algebra, from, node.op, &op));
        if (subterms.at[i] == replaced)
            images[i] = replacement;
        else
            INQ_CHECK(make(algebra, op, arguments, size, &images[i]));
    }
    *term = images[subterms.size - 1];
done:
    inq_free(subterms.at);
    inq_free(images);
    return status;
}

inq_status inq_term_copy(inq_algebra *algebra, const inq_algebra *from, uint32_t theirs,
                         uint32_t *term)
{
    return rebuild(algebra, from, theirs, INQ_NONE, INQ_NONE, term);
}

inq_status inq_term_substitute(inq_algebra *algebra, uint32_t context, uint32_t part,
                               uint32_t *term)
{
    uint32_t hole;
    INQ_TRY(inq_term_variable(algebra, INQ_HOLE, inq_term_rank(algebra, part), &hole));
    return rebuild(algebra, algebra, context, hole, part, term);
}
