#include <inquest/graph.h>

#include "io/quote.h"

#include <inttypes.h>
#include <string.h>

typedef struct {
    const char *name, *start, *between, *before_degree, *after_degree, *end;
    void (*add_name)(inq_text *text, const char *name);
} layout;

static const layout layouts[] = {
    {"lines", "", "", "\t", "\n", "", inq_text_add},
    {"csv", "vertex,degree\n", "", ",", "\n", "", inq_quote_csv},
    {"json", "{\"degrees\":{", ",", ":", "", "}}\n", inq_quote_json},
};

inq_status inq_degrees_write(const inq_names *vertices, const int64_t *degrees, const char *format,
                             char **text)
{
    *text = NULL;
    const layout *l = layouts;
    while (format && strcmp(format, l->name) != 0)
        if (++l == layouts + INQ_COUNT_OF(layouts))
            return INQ_FAIL(INQ_BAD_INPUT,
                            "degrees are written as lines, csv or json, not '%.200s'", format);
    inq_text written = {0};
    inq_text_add(&written, l->start);
    for (uint32_t v = 0, count = 0; v < inq_names_size(vertices); v++) {
        if (degrees[v] < 0)
            continue;
        inq_text_add(&written, count++ ? l->between : "");
        l->add_name(&written, inq_names_at(vertices, v));
        inq_text_format(&written, "%s%" PRId64 "%s", l->before_degree, degrees[v], l->after_degree);
    }
    inq_text_add(&written, l->end);
    return inq_text_finish(&written, text);
}
