/* libFuzzer's entry points. The target is chosen by --target=NAME, a form that libFuzzer ignores.
 */
#include "fuzz/targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const fuzz_target *target;

int LLVMFuzzerInitialize(const int *count, char ***arguments)
{
    static const char option[] = "--target=";
    for (int i = 1; i < *count; i++)
        if (strncmp((*arguments)[i], option, strlen(option)) == 0)
            for (target = fuzz_targets; target->name; target++)
                if (strcmp(target->name, (*arguments)[i] + strlen(option)) == 0)
                    return 0;
    fputs("give --target=NAME, a folder of tests/fuzz/cases\n", stderr);
    exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    fuzz_run(target, (const char *)bytes, size);
    return 0;
}
