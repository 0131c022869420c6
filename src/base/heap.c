#include "base/heap.h"

#include <stdlib.h>

void *inq_heap_zeroed(size_t bytes)
{
    return calloc(1, bytes);
}

void *inq_heap_resize(void *memory, size_t bytes)
{
    return realloc(memory, bytes);
}

void inq_free(void *memory)
{
    free(memory);
}
