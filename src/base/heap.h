/* The library's only calls to the allocator. Tests link their own, which count and fail. */
#ifndef INQ_BASE_HEAP_H
#define INQ_BASE_HEAP_H

#include <inquest/base.h>

void *inq_heap_zeroed(size_t bytes);
void *inq_heap_resize(void *memory, size_t bytes);

#endif
