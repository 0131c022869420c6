/* The tests' allocator, which stands in for src/base/heap.c. */
#ifndef INQ_TESTS_HEAP_H
#define INQ_TESTS_HEAP_H

#include <stdbool.h>

/* Fails the nth allocation from now, counted from 1, and if `lasting` every later one. */
void test_heap_arm(long nth, bool lasting);

/* Ends the faults, and tells whether one struck. */
bool test_heap_disarm(void);

/* While paused, allocations neither fail nor count. */
void test_heap_pause(bool pause);

/* Blocks not yet released. */
long test_heap_live(void);

#endif
