/* Hoare's selection. */
#include "tree/noisy/learner.h"

float inq_median(float *values, size_t size)
{
    const ptrdiff_t middle = (ptrdiff_t)size / 2;
    for (ptrdiff_t low = 0, high = (ptrdiff_t)size - 1; low < high;) {
        const float pivot = values[middle];
        ptrdiff_t left = low, right = high;
        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                const float swapped = values[left];
                values[left++] = values[right];
                values[right--] = swapped;
            }
        }
        low = right < middle ? left : low;
        high = middle < left ? right : high;
    }
    return size ? values[middle] : 0;
}

double inq_median_blend(double estimate, float *values, size_t size)
{
    const double WORTH_OF_ESTIMATE = 8; /* in values */
    const double share = (double)size / ((double)size + WORTH_OF_ESTIMATE);
    return estimate + share * (inq_median(values, size) - estimate);
}
