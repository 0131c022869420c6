#include "base/table.h"

#include <string.h>

struct inq_names {
    inq_table table; /* keys include their terminating zero */
};

inq_status inq_names_new(inq_names **names)
{
    return INQ_NEW(*names, 1);
}

inq_status inq_names_copy(const inq_names *names, inq_names **copy)
{
    inq_status status = inq_names_new(copy);
    for (uint32_t i = 0, index; status == INQ_OK && i < inq_names_size(names); i++)
        status = inq_names_add(*copy, inq_names_at(names, i), &index);
    if (status != INQ_OK) {
        inq_names_free(*copy);
        *copy = NULL;
    }
    return status;
}

void inq_names_free(inq_names *names)
{
    if (names)
        inq_table_clear(&names->table);
    inq_free(names);
}

uint32_t inq_names_size(const inq_names *names)
{
    return inq_table_size(&names->table);
}

inq_status inq_names_add(inq_names *names, const char *name, uint32_t *index)
{
    return inq_table_add(&names->table, name, strlen(name) + 1, index);
}

uint32_t inq_names_find(const inq_names *names, const char *name)
{
    return inq_table_find(&names->table, name, strlen(name) + 1);
}

const char *inq_names_at(const inq_names *names, uint32_t index)
{
    return inq_table_key(&names->table, index, NULL);
}
