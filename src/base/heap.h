/* The library's only calls to the allocator. Tests link their own, which count and fail. */
#pragma once

#include <inquest/base.h>

void *inq_heap_zeroed(size_t bytes);
void *inq_heap_resize(void *memory, size_t bytes);
