#include "graph/format/formats.h"

inq_status inq_graph_builder_vertex(inq_graph_builder *builder, const char *name, uint32_t *index)
{
    if (!name[strspn(name, " ")])
        return INQ_FAIL(INQ_BAD_INPUT, "a vertex needs a name, and this one is empty");
    if (strpbrk(name, "\t\n\v\f\r"))
        return INQ_FAIL(INQ_BAD_INPUT, "a vertex's name cannot hold a tab or line break");
    INQ_TRY(inq_names_add(builder->vertices, name, index));
    if (*index >= INQ_MOST_VERTICES)
        return INQ_FAIL(INQ_TOO_LARGE, "there are more than %d vertices, the limit",
                        INQ_MOST_VERTICES);
    return INQ_OK;
}
