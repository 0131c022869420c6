/* The questions of LongestPath and of insertion on the families G_i (d = 4) and G'_i, each beside
 * the rate at which it should grow. Spare pairs are left out. */
#include "tree/targets.h"

#include <math.h>
#include <stdio.h>

static double questions_of(const inq_tree *target, inq_tree_method method)
{
    inq_tree_summary summary;
    uint64_t questions;
    inq_tree_free(test_tree_relearn(target, &(inq_tree_options){method}, 0, &summary, &questions));
    return (double)(questions - summary.checked);
}

int main(void)
{
    puts("| d | i | n | LongestPath | / n^1.5 √d | insertion | / n log2 n |\n"
         "|--:|--:|--:|--:|--:|--:|--:|");
    for (uint32_t degree = 4, least = 32; degree <= 64; degree *= 4, least /= 2) {
        for (uint32_t i = least / 2; i <= 2 * least; i *= 2) {
            inq_tree *target = test_tree_family(i, degree);
            const double size = inq_names_size(target->names);
            const double by_paths = questions_of(target, INQ_TREE_LONGEST_PATH);
            const double insertion = questions_of(target, INQ_TREE_EXACT);
            printf("| %u | %u | %.0f | %.0f | %.2f | %.0f | %.2f |\n", degree, i, size, by_paths,
                   by_paths / pow(size, 1.5) / sqrt(degree), insertion,
                   insertion / size / log2(size));
            inq_tree_free(target);
        }
    }
    return 0;
}
