/* The kernels for vectors of BYTES bytes. kernels.c includes this once for each TARGET. */

/* Each lane rolls along its own stretch of the letters. Bits 1 and 2 of a letter tell the bases
 * apart, and bit 2 flips to give the complement. */
TARGET static void NAMED(sample)(const char *letters, size_t count, uint32_t k, uint64_t *least)
{
    typedef uint64_t words __attribute__((vector_size(BYTES)));
    enum {
        LANES = BYTES / sizeof(uint64_t)
    };
    const size_t stretch = (count + LANES - 1) / LANES;
    const uint64_t top = 2 * k - 2, mask = (UINT64_C(4) << top) - 1;
    uint64_t hashes[INQ_KERNEL_KMERS + LANES * 40];
    words forward = {0}, reverse = {0};
    for (size_t first = 0; first < stretch + k - 1; first += 8) {
        words ahead = {0};
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LANES; lane++)
            ahead[lane] = eight_letters(letters + lane * stretch + first) >> 1;
#pragma GCC unroll 8
        for (size_t step = first; step < first + 8; step++, ahead >>= 8) {
            forward = (forward << 2 | (ahead & 3)) & mask;
            reverse = reverse >> 2 | ((ahead & 3) ^ 2) << top;
            const words gap = forward - reverse, lesser = reverse + (gap & -(gap >> 63));
            words hash = (lesser ^ 0x2d358dccaa6c78a5) * 0x8bb84b93962eacc9;
            hash ^= hash >> 32;
            memcpy(&hashes[step * LANES], &hash, sizeof hash);
        }
    }

    /* The first k - 1 steps hold no whole k-mer, and the last lanes may run past the end. */
    for (size_t lane = 0; lane * stretch < count; lane++)
        keep_least(&hashes[(k - 1) * LANES + lane], INQ_MIN(stretch, count - lane * stretch), LANES,
                   least);
}

/* A comparison that holds is -1. */
TARGET static inq_bin_counts NAMED(compare)(const uint16_t *a, const uint16_t *b, size_t bins)
{
    int16_t __attribute__((vector_size(BYTES))) x, y, equal = {0}, empty = {0};
    for (size_t bin = 0; bin < bins; bin += BYTES / sizeof *a) {
        memcpy(&x, a + bin, BYTES);
        memcpy(&y, b + bin, BYTES);
        equal -= x == y;
        empty -= (x | y) == 0;
    }
    inq_bin_counts counts = {0};
    for (size_t lane = 0; lane < BYTES / sizeof *a; lane++) {
        counts.equal += (uint16_t)equal[lane];
        counts.empty += (uint16_t)empty[lane];
    }
    return counts;
}

static const inq_kernels NAMED(kernels) = {NAMED(sample), NAMED(compare)};

#undef NAMED
#undef TARGET
#undef BYTES
