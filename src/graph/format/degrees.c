#include <inquest/graph.h>

#include "io/format.h"
#include "io/quote.h"

#include <inttypes.h>

static const struct {
    const char *name, *start, *before_degree;
    void (*quote)(inq_text *text, const char *name);
} formats[] = {
    {"lines", .start = "", .before_degree = "\t", .quote = inq_text_add},
    {"csv", .start = "vertex,degree\n", .before_degree = ",", .quote = inq_quote_csv_name},
    {"json", .start = "{\"degrees\":{", .before_degree = ":", .quote = inq_quote_json},
};

inq_status inq_degrees_write(const inq_names *vertices, const int64_t *degrees, const char *format,
                             char **text)
{
    *text = NULL;
    size_t row;
    INQ_TRY(INQ_FORMAT_FIND(formats, format, "degrees are written as", &row));
    const bool json = formats[row].quote == inq_quote_json;
    inq_text written = {0};
    inq_text_add(&written, formats[row].start);
    for (uint32_t v = 0, count = 0; v < inq_names_size(vertices); v++) {
        if (degrees[v] < 0)
            continue;
        inq_text_add(&written, json && count++ ? "," : "");
        formats[row].quote(&written, inq_names_at(vertices, v));
        inq_text_format(&written, "%s%" PRId64 "%s", formats[row].before_degree, degrees[v],
                        json ? "" : "\n");
    }
    inq_text_add(&written, json ? "}}\n" : "");
    return inq_text_finish(&written, text);
}
