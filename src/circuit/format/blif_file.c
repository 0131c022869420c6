#include "circuit/format/blif_file.h"

#include <math.h>

enum {
    DEEPEST = 100 /* nesting of models */
};

static const char *text_of(const inq_blif_file *file, uint32_t line)
{
    return file->text.at + file->lines.at[line].start;
}

const char *inq_blif_argument(const inq_blif_file *file, uint32_t line, const char *command,
                              size_t *length)
{
    const char *at = text_of(file, line);
    if (*at != '.' || strcspn(at, " \t") != strlen(command) || !g_str_has_prefix(at, command))
        return NULL;
    at += strlen(command);
    at += strspn(at, " \t");
    *length = strcspn(at, " \t");
    return at;
}

static bool has_command(const inq_blif_file *file, uint32_t line, const char *command)
{
    size_t length;
    return inq_blif_argument(file, line, command, &length);
}

static inq_status keep_lines(inq_netlist *netlist, inq_blif_file *file)
{
    for (bool continued = false;;) {
        char *line;
        INQ_TRY(inq_netlist_line(netlist, &line));
        if (!line)
            return INQ_PUSH(file->text, '\0');
        if (!continued && (!*line || strcmp(line, "\\") == 0))
            continue;
        if (!continued)
            INQ_TRY(INQ_PUSH(file->lines, (inq_blif_line){(uint32_t)file->text.size, netlist->line,
                                                          .part = INQ_NONE}));
        continued = g_str_has_suffix(line, "\\");
        INQ_TRY(INQ_APPEND(file->text, line, continued ? strlen(line) - 1 : strlen(line) + 1));
    }
}

/* The first model needs no .model line, and none needs its .end. */
static inq_status find_models(inq_netlist *netlist, inq_blif_file *file)
{
    bool is_open = false;
    for (uint32_t line = 0, model; line < file->lines.size; line++) {
        size_t length = 0;
        const char *name = inq_blif_argument(file, line, ".model", &length);
        if (name || line == 0) {
            netlist->line = file->lines.at[line].number;
            INQ_TRY(inq_table_add(&file->names, name ? name : "", length, &model));
            if (model < file->models.size)
                return INQ_NETLIST_FAIL(netlist,
                                        "a second model of this name; keep one of the two");
            INQ_TRY(INQ_PUSH(file->models, (inq_blif_model){line, line}));
            is_open = true;
        }
        is_open &= !has_command(file, line, ".end") && !has_command(file, line, ".exdc");
        if (is_open) {
            INQ_LAST(file->models).end = line + 1;
            INQ_LAST(file->models).is_black_box |= has_command(file, line, ".blackbox");
        }
    }
    return INQ_OK;
}

static void find_parts(inq_blif_file *file)
{
    for (uint32_t line = 0; line < file->lines.size; line++) {
        size_t length;
        const char *name = inq_blif_argument(file, line, ".subckt", &length);
        if (!name)
            name = inq_blif_argument(file, line, ".gate", &length);
        const uint32_t model = name ? inq_table_find(&file->names, name, length) : INQ_NONE;
        if (model != INQ_NONE && !file->models.at[model].is_black_box) {
            file->models.at[model].is_part = true;
            file->lines.at[line].part = model;
        }
    }
}

static inq_status measure(inq_netlist *netlist, inq_blif_file *file, uint32_t number,
                          uint32_t depth)
{
    inq_blif_model *model = &file->models.at[number];
    if (model->is_being_measured)
        return INQ_NETLIST_FAIL(netlist, "this puts a model inside itself");
    if (depth + INQ_MAX(model->height, 1) > DEEPEST)
        return INQ_FAIL(INQ_TOO_LARGE, "%s: models nest deeper than %d, the limit",
                        inq_source_name(netlist->source), DEEPEST);
    if (model->height)
        return INQ_OK;
    model->is_being_measured = true;
    model->height = 1;
    for (uint32_t line = model->first; line < model->end; line++) {
        const uint32_t part = file->lines.at[line].part;
        model->bytes += (double)strlen(text_of(file, line));
        if (part == INQ_NONE)
            continue;
        netlist->line = file->lines.at[line].number;
        INQ_TRY(measure(netlist, file, part, depth + 1));
        model->bytes += file->models.at[part].bytes;
        model->height = INQ_MAX(model->height, file->models.at[part].height + 1);
    }
    model->is_being_measured = false;
    return INQ_OK;
}

/* The top model is a part of no other. Of several such, BLIF means the first. But Yosys, unless it
 * was told the top, sorts its models by name and keeps the parts that it has flattened into the
 * top, which is therefore the largest. */
static double claim_to_top(const inq_blif_file *file, uint32_t model, bool is_from_yosys)
{
    if (model == inq_table_find(&file->names, "top", strlen("top")))
        return INFINITY;
    return is_from_yosys ? file->models.at[model].bytes : 0;
}

static inq_status choose_top(inq_netlist *netlist, inq_blif_file *file, bool is_from_yosys)
{
    const inq_blif_model *models = file->models.at;
    uint32_t candidates = 0;
    for (uint32_t m = 0; m < file->models.size; m++) {
        if (models[m].is_part || models[m].is_black_box)
            continue;
        if (candidates++ == 0 ||
            claim_to_top(file, m, is_from_yosys) > claim_to_top(file, file->top, is_from_yosys))
            file->top = m;
    }
    INQ_TRY(inq_netlist_charge(netlist, models[file->top].bytes));
    if (candidates <= 1)
        return INQ_OK;
    size_t length;
    const char *name = inq_table_key(&file->names, file->top, &length);
    return INQ_SOURCE_NOTE(netlist->source, file->lines.at[models[file->top].first].number,
                           "of the %u models that no other uses, '%.*s' is taken for the circuit",
                           candidates, (int)length, name);
}

inq_status inq_blif_file_read(inq_netlist *netlist, inq_blif_file *file)
{
    const char *head;
    INQ_TRY(inq_source_peek(netlist->source, &head));
    const bool is_from_yosys =
        g_regex_match_simple("^\\s*#.*Generated.*Yosys", head, G_REGEX_RAW, 0);
    INQ_TRY(keep_lines(netlist, file));
    if (file->lines.size == 0)
        return INQ_SOURCE_FAIL_AT(netlist->source, 0, 0, "there is no model");
    INQ_TRY(find_models(netlist, file));
    find_parts(file);
    for (uint32_t model = 0; model < file->models.size; model++)
        INQ_TRY(measure(netlist, file, model, 0));
    return choose_top(netlist, file, is_from_yosys);
}

void inq_blif_file_clear(inq_blif_file *file)
{
    inq_table_clear(&file->names);
    INQ_FREE(file->text.at, file->lines.at, file->models.at);
}
