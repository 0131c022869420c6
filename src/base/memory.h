/* Allocations and arrays that report failure. All are released with inq_free(). The macros
 * evaluate their first argument more than once. */
#pragma once

#include "base/status.h"

#define INQ_COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define INQ_MIN(a, b) ((a) < (b) ? (a) : (b))
#define INQ_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Points `pointer` at `count` zeroed elements; it is not null even if `count` is 0. */
#define INQ_NEW(pointer, count) inq_allocate(&(pointer), (count), sizeof *(pointer))

/* Points `pointer` at a copy of `count` elements. */
#define INQ_CLONE(pointer, elements, count) \
    inq_clone(&(pointer), 1 ? (elements) : (pointer), (count), sizeof *(pointer))

/* A growing array. All zeros is an empty one; release it with inq_free(array.at). */
#define INQ_ARRAY(type)        \
    struct {                   \
        type *at;              \
        size_t size, capacity; \
    }

/* Makes room for `count` elements in all. */
#define INQ_RESERVE(array, count) \
    inq_reserve(&(array).at, &(array).capacity, (count), sizeof *(array).at)

/* Sets the size; new elements are zeroed. */
#define INQ_RESIZE(array, count) \
    inq_resize(&(array).at, &(array).size, &(array).capacity, (count), sizeof *(array).at)

/* Adds one element, which is evaluated after the array has grown. */
#define INQ_PUSH(array, ...)                                                           \
    ((array).size < (array).capacity || INQ_RESERVE(array, (array).size + 1) == INQ_OK \
         ? ((array).at[(array).size] = (__VA_ARGS__), (array).size++, INQ_OK)          \
         : INQ_NO_MEMORY)

/* Adds `count` elements, which must lie outside the array. */
#define INQ_APPEND(array, elements, count)                                                        \
    inq_append(&(array).at, &(array).size, &(array).capacity, 1 ? (elements) : (array).at, count, \
               sizeof *(array).at)

#define INQ_LAST(array) ((array).at[(array).size - 1])

typedef INQ_ARRAY(uint32_t) inq_indices;

/* On a local pointer, array or text: releases it when its scope ends. It must be initialised. */
#define INQ_AUTO __attribute__((cleanup(inq_free_slot)))

/* The same for a struct, with the function that clears it. */
#define INQ_AUTO_CLEAR(function) __attribute__((cleanup(function)))

/* Releases each of its arguments. */
#define INQ_FREE(...) \
    inq_free_all((void *const[]){__VA_ARGS__}, INQ_COUNT_OF(((void *const[]){__VA_ARGS__})))

/* Sorts ascending. */
void inq_indices_sort(uint32_t *indices, size_t size);

/* Sorts stably. `compare` gets pointers to two indices, and then the context. */
void inq_indices_sort_by(uint32_t *indices, size_t size,
                         int (*compare)(const void *, const void *, void *), void *context);

static inline bool inq_is_listed(const uint32_t *list, uint32_t size, uint32_t number)
{
    while (size > 0 && list[size - 1] != number)
        size--;
    return size > 0;
}

/* For comparison functions. */
#define INQ_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* Behind the macros. `slot` is the address of a pointer of any type. */
void inq_free_slot(void *slot);
void inq_free_all(void *const *blocks, size_t count);
INQ_MUST_CHECK inq_status inq_allocate(void *slot, size_t count, size_t width);
INQ_MUST_CHECK inq_status inq_clone(void *slot, const void *elements, size_t count, size_t width);
INQ_MUST_CHECK inq_status inq_reserve(void *slot, size_t *capacity, size_t count, size_t width);
INQ_MUST_CHECK inq_status inq_resize(void *slot, size_t *size, size_t *capacity, size_t count,
                                     size_t width);
INQ_MUST_CHECK inq_status inq_append(void *slot, size_t *size, size_t *capacity,
                                     const void *elements, size_t count, size_t width);
