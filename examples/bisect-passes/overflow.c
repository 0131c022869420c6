/* Works without optimisation, and fails with it: the check relies on signed overflow. */
#include <limits.h>

static int overflows(int number)
{
    return number + 100 < number;
}

int main(void)
{
    volatile int largest = INT_MAX;
    return overflows(largest) ? 0 : 1;
}
