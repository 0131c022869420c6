/* A cover of the pairs by a transversal design. The vertices stand in rows of a prime length p, and
 * a pool takes one of each row, along a line modulo p. Two vertices lie on exactly one of the p^2
 * lines, unless their rows are alike modulo p; those are covered in the same way among themselves.
 */
#include "graph/pools.h"

void inq_vertex_pools_clear(inq_vertex_pools *pools)
{
    INQ_FREE(pools->vertices.at, pools->ends.at);
}

inq_status inq_vertex_pools_add(inq_vertex_pools *pools, const uint32_t *vertices, size_t size)
{
    INQ_TRY(INQ_APPEND(pools->vertices, vertices, size));
    return INQ_PUSH(pools->ends, pools->vertices.size);
}

static size_t least_prime_from(size_t number)
{
    for (size_t divisor = 2; divisor * divisor <= number; divisor++)
        if (number % divisor == 0)
            return least_prime_from(number + 1);
    return number;
}

static inq_status cover(inq_vertex_pools *pools, const uint32_t *vertices, size_t size, size_t most)
{
    assert(most > 1);
    if (size <= most)
        return size > 1 ? inq_vertex_pools_add(pools, vertices, size) : INQ_OK;
    const size_t prime = least_prime_from((size + most - 1) / most);
    assert(prime > 1);
    INQ_AUTO inq_indices part = {0};
    INQ_TRY(INQ_RESERVE(part, size));
    for (size_t line = 0; line < prime * prime; line++) {
        part.size = 0;
        for (size_t row = 0; row * prime < size; row++) {
            const size_t at = row * prime + (line + line / prime * row) % prime;
            if (at < size)
                part.at[part.size++] = vertices[at];
        }
        INQ_TRY(cover(pools, part.at, part.size, most));
    }
    for (size_t first = 0; first < prime; first++) {
        part.size = 0;
        for (size_t start = first * prime; start < size; start += prime * prime)
            INQ_TRY(INQ_APPEND(part, vertices + start, INQ_MIN(prime, size - start)));
        INQ_TRY(cover(pools, part.at, part.size, most));
    }
    return INQ_OK;
}

inq_status inq_vertex_pools_cover(inq_vertex_pools *pools, inq_graph_learner *g)
{
    INQ_AUTO uint32_t *order = NULL;
    INQ_TRY(INQ_NEW(order, g->size));
    inq_random_order(&g->random, order, g->size);
    return cover(pools, order, g->size, g->most);
}
