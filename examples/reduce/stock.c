/* Counts the parts in stock. One line makes gcc warn. */
#include <stdio.h>
#include <string.h>

struct part {
    char name[32];
    int count;
};

static int read_part(FILE *file, struct part *part)
{
    memset(part, 0, sizeof part); /* NOLINT: the mistake that the example reduces to */
    /* NOLINTNEXTLINE(cert-err34-c) */
    return fscanf(file, "%31s %d", part->name, &part->count) == 2;
}

int main(void)
{
    struct part part;
    int total = 0;
    while (read_part(stdin, &part)) {
        if (part.count == 0)
            printf("%s is out of stock\n", part.name);
        total += part.count;
    }
    printf("%d parts\n", total);
    return 0;
}
