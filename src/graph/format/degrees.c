#include <inquest/graph.h>

#include "io/format.h"
#include "io/quote.h"

#include <inttypes.h>

typedef struct {
    const char *name, *start, *between, *before_degree, *after_degree, *end;
    void (*add_name)(inq_text *text, const char *name);
} degree_layout;

static const degree_layout layouts[] = {
    {.name = "lines",
     .start = "",
     .between = "",
     .before_degree = "\t",
     .after_degree = "\n",
     .end = "",
     .add_name = inq_text_add},
    {.name = "csv",
     .start = "vertex,degree\n",
     .between = "",
     .before_degree = ",",
     .after_degree = "\n",
     .end = "",
     .add_name = inq_quote_csv},
    {.name = "json",
     .start = "{\"degrees\":{",
     .between = ",",
     .before_degree = ":",
     .after_degree = "",
     .end = "}}\n",
     .add_name = inq_quote_json},
};

inq_status inq_degrees_write(const inq_names *vertices, const int64_t *degrees, const char *format,
                             char **text)
{
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(layouts, format, "degrees are written as", &row));
    const degree_layout *l = &layouts[row];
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
