/* Time and memory for 10,000 and 100,000 addresses in groups of 1 to 8, with 3% of pairs wrong.
 * The time is the least of three runs. */
#include "linkage/people.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

int main(void)
{
    printf(
        "| Records | F1 | Questions a record | CPU seconds | Peak MB |\n|--:|--:|--:|--:|--:|\n");
    for (uint32_t size = 10000; size <= 100000; size *= 10) {
        inq_random random = inq_random_from(size);
        test_people *people = test_people_new(&(test_people_settings){1, 8}, &random, size);
        test_linkage_score score;
        double seconds = INFINITY;
        for (int run = 0; run < 3; run++) {
            const clock_t began = clock();
            score = test_people_learn(people, 0.03, &(inq_plan){0});
            seconds = fmin(seconds, (double)(clock() - began) / CLOCKS_PER_SEC);
        }
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        printf("| %s | %.3f | %.2f | %.2f | %ld |\n", inq_count(size, "").text, score.f1,
               (double)score.questions / size, seconds, usage.ru_maxrss / 1024);
        test_people_free(people);
    }
}
