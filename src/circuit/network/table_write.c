#include "circuit/network/trials.h"
#include "io/format.h"
#include "io/quote.h"

static void add_csv_row(const inq_perturbations *list, size_t row, const inq_names *wires,
                        inq_text *text)
{
    INQ_AUTO inq_text fixed = {0};
    for (uint32_t wire = 0; wire < list->wires; wire++)
        if (inq_fixed_row(list, row)[wire] != INQ_NO_LEVEL)
            inq_text_format(&fixed, "%s%s=%d", fixed.size ? " " : "", inq_names_at(wires, wire),
                            inq_fixed_row(list, row)[wire]);
    text->status = fixed.status ? fixed.status : text->status;
    inq_quote_csv_name(text, fixed.size ? fixed.at : "none");
    for (uint32_t wire = 0; wire < list->wires; wire++) {
        static const char *const cells[] = {",0", ",1", [INQ_NO_LEVEL] = ",NA"};
        inq_text_add(text, cells[inq_read_row(list, row)[wire]]);
    }
    inq_text_add_char(text, '\n');
}

static void write_csv(const inq_perturbations *list, const inq_names *wires, inq_text *text)
{
    inq_text_add(text, "fixed");
    for (uint32_t wire = 0; wire < list->wires; wire++) {
        inq_text_add_char(text, ',');
        inq_quote_csv_name(text, inq_names_at(wires, wire));
    }
    inq_text_add_char(text, '\n');
    for (size_t row = 0; row < list->size; row++)
        add_csv_row(list, row, wires, text);
}

/* `none` stands for a wire without a level, which is left out if that is null. */
static void add_object(const uint8_t *levels, const inq_names *wires, const char *none,
                       inq_text *text)
{
    const char *const words[] = {"0", "1", [INQ_NO_LEVEL] = none};
    inq_text_add_char(text, '{');
    for (uint32_t wire = 0, written = 0; wire < inq_names_size(wires); wire++) {
        if (!words[levels[wire]])
            continue;
        inq_text_add(text, written++ ? "," : "");
        inq_quote_json(text, inq_names_at(wires, wire));
        inq_text_format(text, ":%s", words[levels[wire]]);
    }
    inq_text_add_char(text, '}');
}

static void write_json(const inq_perturbations *list, const inq_names *wires, inq_text *text)
{
    inq_text_add_char(text, '[');
    for (size_t row = 0; row < list->size; row++) {
        inq_text_add(text, row ? ",\n{\"fixed\":" : "{\"fixed\":");
        add_object(inq_fixed_row(list, row), wires, NULL, text);
        inq_text_add(text, ",\"values\":");
        add_object(inq_read_row(list, row), wires, "null", text);
        inq_text_add_char(text, '}');
    }
    inq_text_add(text, "]\n");
}

static const struct {
    const char *name;
    void (*write)(const inq_perturbations *list, const inq_names *wires, inq_text *text);
} writers[] = {{"csv", write_csv}, {"json", write_json}};

inq_status inq_perturbations_write(const inq_perturbations *list, const inq_names *wires,
                                   const char *format, char **text)
{
    inq_text written = {0};
    size_t row;
    *text = NULL;
    INQ_TRY(INQ_FORMAT_FIND(writers, format, "experiments are written as", &row));
    writers[row].write(list, wires, &written);
    return inq_text_finish(&written, text);
}
