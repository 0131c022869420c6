#include "support/heap.h"

#include "base/heap.h"

#include <stdatomic.h>
#include <stdlib.h>

static atomic_long live, made, failing_from;
static atomic_bool fault_lasts, paused;

void test_heap_arm(long nth, bool lasting)
{
    made = 0;
    fault_lasts = lasting;
    failing_from = nth;
}

bool test_heap_disarm(void)
{
    return atomic_exchange(&failing_from, 0) <= made;
}

void test_heap_pause(bool pause)
{
    paused = pause;
}

long test_heap_live(void)
{
    return live;
}

static bool must_fail(void)
{
    if (!failing_from || paused)
        return false;
    const long nth = ++made;
    return nth == failing_from || (fault_lasts && nth > failing_from);
}

void *inq_heap_zeroed(size_t bytes)
{
    void *memory = must_fail() ? NULL : calloc(1, bytes);
    live += memory != NULL;
    return memory;
}

void *inq_heap_resize(void *memory, size_t bytes)
{
    const bool is_new = !memory;
    void *resized = must_fail() ? NULL : realloc(memory, bytes);
    live += is_new && resized;
    return resized;
}

void inq_free(void *memory)
{
    live -= memory != NULL;
    free(memory);
}
