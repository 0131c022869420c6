#include "base/memory.h"

#include "base/heap.h"

#include <assert.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Pointers go through memcpy, since a T ** may not be used as a void **. */
static char *load(const void *slot)
{
    char *memory;
    memcpy(&memory, slot, sizeof memory);
    return memory;
}

static inq_status store(void *slot, void *memory, size_t count, size_t width)
{
    if (!memory)
        return INQ_FAIL(INQ_NO_MEMORY, "out of memory, asking for %.0f MB more",
                        (double)count * (double)width / 1e6 + 0.5);
    memcpy(slot, &memory, sizeof memory);
    return INQ_OK;
}

static bool fits(size_t count, size_t width)
{
    return count <= PTRDIFF_MAX / width;
}

void inq_free_slot(void *slot)
{
    inq_free(load(slot));
}

void inq_free_all(void *const *blocks, size_t count)
{
    for (size_t i = 0; i < count; i++)
        inq_free(blocks[i]);
}

inq_status inq_allocate(void *slot, size_t count, size_t width)
{
    void *memory = fits(count, width) ? inq_heap_zeroed(INQ_MAX(count * width, 1)) : NULL;
    memcpy(slot, &memory, sizeof memory);
    return store(slot, memory, count, width);
}

inq_status inq_clone(void *slot, const void *elements, size_t count, size_t width)
{
    INQ_TRY(inq_allocate(slot, count, width));
    if (count)
        memcpy(load(slot), elements, count * width);
    return INQ_OK;
}

inq_status inq_reserve(void *slot, size_t *capacity, size_t count, size_t width)
{
    if (count <= *capacity)
        return INQ_OK;
    count = INQ_MAX(count, *capacity + *capacity / 2 + 8);
    void *memory = fits(count, width) ? inq_heap_resize(load(slot), count * width) : NULL;
    INQ_TRY(store(slot, memory, count, width));
    *capacity = count;
    return INQ_OK;
}

inq_status inq_resize(void *slot, size_t *size, size_t *capacity, size_t count, size_t width)
{
    INQ_TRY(inq_reserve(slot, capacity, count, width));
    if (count > *size)
        memset(load(slot) + *size * width, 0, (count - *size) * width);
    *size = count;
    return INQ_OK;
}

inq_status inq_append(void *slot, size_t *size, size_t *capacity, const void *elements,
                      size_t count, size_t width)
{
    INQ_TRY(inq_reserve(slot, capacity, *size + count, width));
    if (count)
        memcpy(load(slot) + *size * width, elements, count * width);
    *size += count;
    return INQ_OK;
}

inq_status inq_string_copy(const char *string, char **copy)
{
    return INQ_CLONE(*copy, string, strlen(string) + 1);
}

static int compare_indices(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

void inq_indices_sort(uint32_t *indices, size_t size)
{
    if (size > 1)
        qsort(indices, size, sizeof *indices, compare_indices);
}

void inq_indices_sort_by(uint32_t *indices, size_t size,
                         int (*compare)(const void *, const void *, void *), void *context)
{
    assert(size <= INT_MAX);
    if (size > 1)
        g_qsort_with_data(indices, (int)size, sizeof *indices, compare, context);
}
