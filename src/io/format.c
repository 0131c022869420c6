#include "io/format.h"

#include <string.h>

static const char *name_at(const char *const *first, size_t stride, size_t index)
{
    return *(const char *const *)((const char *)first + index * stride);
}

inq_status inq_format_find(const char *const *first, size_t count, size_t stride,
                           const char *wanted, const char *phrase, size_t *index)
{
    for (*index = 0; *index < count; ++*index)
        if (!wanted || strcmp(wanted, name_at(first, stride, *index)) == 0)
            return INQ_OK;
    inq_message_set("%s %s", phrase, *first);
    for (size_t i = 1; i < count; i++)
        inq_message_set("%s%s%s", inq_message(), i + 1 < count ? ", " : " or ",
                        name_at(first, stride, i));
    return INQ_FAIL(INQ_BAD_INPUT, "%s, not '%.200s'", inq_message(), wanted);
}

const char *inq_format_skip_comments(const char *head)
{
    while (*(head += strspn(head, " \t\n")) == '#')
        head += strcspn(head, "\n");
    return head;
}
